//! The eraser clears everything on the hexes under the brush, or one kind of thing.
//!
//! While the current ink is a region, the eraser removes hexes from that region instead of clearing everything.

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{ToolInfo, ToolKind};
use crate::generate::Scope;
use crate::grid::HexSet;
use crate::id::Id;
use crate::map::{Paint, Plane, Region};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum EraseTarget {
    #[default]
    Everything,
    Objects,
    /// Every region that lies on the layer.
    Regions,
    Plane(Plane),
    /// A plane that a mod adds.
    CustomPlane(Id),
}

const TARGETS: [(EraseTarget, &str); 9] = [
    (EraseTarget::Everything, "Everything"),
    (EraseTarget::Objects, "Objects"),
    (EraseTarget::Regions, "Regions"),
    (EraseTarget::Plane(Plane::Terrain), "Terrain"),
    (EraseTarget::Plane(Plane::Resource), "Ore, loot and specials"),
    (EraseTarget::Plane(Plane::Extras), "Extras"),
    (EraseTarget::Plane(Plane::Biome), "Biome"),
    (EraseTarget::Plane(Plane::Owner), "Territory"),
    (EraseTarget::Plane(Plane::Discovered), "Discoveries"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EraserTool {
    pub target: EraseTarget,
}

impl Behaviour for EraserTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Eraser",
            help: "Erase everything on a hex, or only one kind of thing.",
            keys: &["E"],
            icon: Icon::Eraser,
            kind: ToolKind::ChangesHexes,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Drag to erase · Shift+click erases a line · [ and ] change the radius".into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let layer = pen.operation.layer;
        let ink = &pen.operation.ink;
        let layer_id = pen.base.map.layer(layer).id();
        let grid = pen.grid;
        pen.for_each_copy(layer, &pen.stroke(), |map, hexes, _| match &self.target {
            EraseTarget::Everything => {
                if let Ink::Region(id) = ink {
                    map.remove_from_regions(|region| region.id == *id, &HexSet::of(grid, hexes));
                } else {
                    map.clear(layer, hexes);
                }
            }
            EraseTarget::Regions => {
                let is_erased = |region: &Region| region.lies_on(layer_id) && !Scope::is_lock(region);
                map.remove_from_regions(is_erased, &HexSet::of(grid, hexes));
            }
            EraseTarget::Plane(plane) => map.paint(layer, hexes, &Paint::Reset(*plane)),
            EraseTarget::CustomPlane(plane) => map.paint_custom(layer, plane, hexes, None),
            EraseTarget::Objects => {
                for at in hexes {
                    map.remove_objects(layer, at);
                }
            }
        });
    }

    fn undo_name(&self, _: ToolContext<'_>) -> Option<String> {
        Some("Erase".into())
    }

    fn options(&mut self, form: &mut dyn OptionsForm, _: &mut Settings, context: ToolContext<'_>) {
        let mut targets = TARGETS.map(|(target, name)| (target, name.to_owned())).to_vec();
        for plane in context.map.custom_plane_ids() {
            let name = context.map.custom_plane_name(&plane);
            targets.push((EraseTarget::CustomPlane(plane), name));
        }
        if matches!(context.ink, Ink::Region(_)) {
            targets[0].1 = format!("From {}", context.ink.name(context.map));
        }
        if let Some(target) = form.choice(
            "What is erased",
            "Erase only this kind of thing, and leave the rest of each hex",
            &self.target,
            &targets,
        ) {
            self.target = target;
        }
    }

    fn has_radius(&self, _: &Ink) -> bool {
        true
    }

    fn is_incremental(&self, _: &Ink) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn erasing_one_plane_leaves_the_others() {
        let mut editor = editor_on_l1(Grid::default());
        editor.add_players(&["a"]);
        let territory = Ink::Value(Plane::Owner, "a".into());
        for ink in [state("raw_cavern"), territory.clone()] {
            editor.choose_ink(ink);
            editor.drag(&[(2, 2), (4, 2)]);
        }
        editor.run(Command::Tool(Tool::Eraser));
        editor.click((2, 2));
        editor.tools.options.eraser.target = EraseTarget::Plane(Plane::Owner);
        editor.click((3, 2));
        assert_eq!(editor.hollows(), [Coord::new(3, 2), Coord::new(4, 2)].into());
        assert_eq!(editor.hexes_with(&territory), [Coord::new(4, 2)].into());
    }
}
