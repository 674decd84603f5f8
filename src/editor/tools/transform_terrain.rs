//! The transform tool turns surface terrain into what working it would make, by the ruleset's terrain table.

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{ToolInfo, ToolKind};
use crate::editor::layer_shortcuts::shortcut_to;
use crate::grid::Coord;
use crate::map::{LayerIndex, Map};
use crate::rules::{Job as TerrainJob, Realm};
use crate::survey::terrain_change;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TransformTool {
    /// The column of the terrain table that is followed. `Other` is transformation proper.
    pub job: TerrainJob,
}

impl Default for TransformTool {
    fn default() -> Self {
        Self { job: TerrainJob::Other }
    }
}

impl Behaviour for TransformTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Transform terrain",
            help: "Change surface terrain as a worker would: by transforming, irrigating or mining it.",
            keys: &["G"],
            icon: Icon::Shovel,
            kind: ToolKind::ChangesHexes,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        match shortcut_to(Realm::Surface) {
            Some(surface) if context.layer != context.map.surface() => {
                format!("This tool works only on the surface. Press {} to go there", surface.key)
            }
            Some(_) | None => {
                "Drag to change each terrain into the one that the chosen job makes of it".into()
            }
        }
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let base = &pen.base.map;
        let layer = pen.operation.layer;
        pen.for_each_copy(layer, &pen.stroke(), |map, hexes, _| {
            for at in hexes {
                self.transform(map, base, layer, at);
            }
        });
    }

    fn undo_name(&self, _: ToolContext<'_>) -> Option<String> {
        Some("Transform the terrain".into())
    }

    fn options(&mut self, form: &mut dyn OptionsForm, _: &mut Settings, _: ToolContext<'_>) {
        let jobs = [
            (TerrainJob::Other, "By transforming"),
            (TerrainJob::Irrigation, "By irrigating"),
            (TerrainJob::Mining, "By mining"),
        ];
        let help = "The job to apply. The ruleset says what each job makes of each terrain";
        if let Some(job) = form.choice("Which job", help, &self.job, &jobs) {
            self.job = job;
        }
    }

    fn has_radius(&self, _: &Ink) -> bool {
        true
    }

    fn is_incremental(&self, _: &Ink) -> bool {
        true
    }
}

impl TransformTool {
    /// Transforms one hex, and removes the extras that its new terrain cannot carry. The old terrain is read from
    /// `base`, so that a stroke transforms each hex only once.
    fn transform(&self, map: &mut Map, base: &Map, layer: LayerIndex, at: Coord) {
        let rules = base.rules();
        let Some(old) = base.hex(layer, at).terrain.map(|terrain| &rules.terrains[terrain]) else { return };
        let work = old.work(self.job).unwrap_or(&old.transform);
        let Some(new) = rules.terrains.find(work.into.as_str()) else { return };
        for paint in terrain_change(base, (layer, at), work, new).unwrap_or_default() {
            map.paint(layer, [at], &paint);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn terrain_is_transformed_by_the_table_once_in_a_stroke() {
        let mut editor = editor();
        let results = |editor: &mut Editor, job| {
            editor.tools.options.transform.job = job;
            editor.run(Command::Tool(Tool::Transform));
            editor.drag(&[(1, 5), (30, 5), (1, 5)]);
            let found =
                [2, 10, 20, 25].map(|column| editor.map().hex(TOP, Coord::new(column, 5)).content.clone());
            editor.run(Command::Undo);
            found.map(|content| format!("{} {}", content[Plane::Terrain], content[Plane::Resource]))
        };
        for (ink, at, radius) in [
            (terrain("ocean"), (10, 5), 0),
            (terrain("ocean"), (20, 5), 1),
            (terrain("swamp"), (25, 5), 0),
            (Ink::Value(Plane::Resource, "fish".into()), (10, 5), 0),
        ] {
            editor.tools.settings.radius = radius;
            editor.choose_ink(ink);
            editor.click(at);
        }
        // Open sea has no land beside it, and the swamp no sea.
        assert_eq!(
            results(&mut editor, super::TerrainJob::Other),
            ["grassland none", "swamp none", "ocean none", "swamp none"]
        );
        assert_eq!(
            results(&mut editor, super::TerrainJob::Mining),
            ["forest none", "ocean fish", "ocean none", "forest none"]
        );
    }
}
