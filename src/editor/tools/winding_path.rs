//! The winding path tool draws a tunnel, a river, a vein or a road through two or more points.

use lucide_icons::Icon;

use super::common::areas;
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::operation::Operation;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{PointerInput, ToolGroup, ToolInfo};
use super::common::warnings::filter_warning;
use crate::dice::Dice;
use crate::editor::document::draft::Draft;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{LayerIndex, Map, Paint, Plane};

/// Where a narrow river runs through a hall, it gets a bridge about once in this many hexes.
const BRIDGE_SPACING: usize = 9;
/// A crossing no longer than this may be a corridor that the river has taken over, and is bridged whole.
const MAX_CORRIDOR_CROSSING: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PathTool {
    /// How far the path strays from the straight line, from 0 to 1.
    pub winding: f32,
    /// Whether bridges are built where a river and a passage cross.
    pub builds_bridges: bool,
}

impl Default for PathTool {
    fn default() -> Self {
        Self { winding: 0.6, builds_bridges: true }
    }
}

impl Behaviour for PathTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Winding path",
            help: "Draw a winding tunnel, lava tube, river, vein or road between two points.",
            keys: &["T"],
            icon: Icon::Route,
            group: ToolGroup::Caves,
            input: PointerInput::Waypoints,
            is_random: true,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        format!(
            "Drag from start to end to draw a path of {}, or click its points one by one",
            context.ink.name(context.map)
        )
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let operation = pen.operation;
        let base = &pen.base.map;
        let layer = operation.layer;
        let path = crate::generate::winding_path(
            pen.grid,
            &operation.points,
            self.winding,
            Dice::new(operation.settings.seed),
        );
        let hexes = areas::brushed(pen.grid, path, operation.radius());
        pen.paint(&hexes);
        let ends_at_shore = ends_at_shore(&operation.ink, base);
        let needs_bridges =
            self.builds_bridges && matches!(operation.ink, Ink::Value(Plane::State | Plane::Terrain, _));
        pen.for_each_copy(layer, &hexes, |map, hexes, _| {
            if ends_at_shore {
                for at in hexes.iter().filter(|at| base.hex(layer, **at).water) {
                    map.set_cell(layer, *at, base.layer(layer).cell(*at));
                }
            }
            if needs_bridges {
                build_bridges(map, base, layer, &hexes, operation.radius());
            }
        });
    }

    fn undo_name(&self, context: ToolContext<'_>) -> Option<String> {
        Some(format!("Draw a path of {}", context.ink.name(context.map)))
    }

    fn options(&mut self, form: &mut dyn OptionsForm, _: &mut Settings, context: ToolContext<'_>) {
        form.percentage(
            "Winding",
            "How far the path strays from a straight line",
            &mut self.winding,
            0..=100,
        );
        if context.map.layer(context.layer).is_underground() {
            form.checkbox(
                "Bridges",
                "Build a bridge wherever a river and a passage cross",
                &mut self.builds_bridges,
            );
        }
    }

    fn has_radius(&self, ink: &Ink) -> bool {
        !ink.is_object()
    }

    fn warning(&self, operation: &Operation, result: &Draft) -> Option<String> {
        filter_warning(operation, result)
    }
}

/// Whether the ink is an extra that cannot lie on water, as a road or a stream cannot.
fn ends_at_shore(ink: &Ink, map: &Map) -> bool {
    let Ink::Value(Plane::Extras, id) = ink else { return false };
    map.rules().extras.find(id.as_str()).is_some_and(|extra| !extra.afloat)
}

/// The extra that bridges a hex, if the hex is a river that can be bridged.
fn bridge_for(map: &Map, layer: LayerIndex, at: Coord) -> Option<Id> {
    let hex = map.hex(layer, at);
    if !hex.hollow || hex.passable {
        return None;
    }
    Some(map.rules().terrains[hex.terrain?].crossed_by.clone()).filter(|extra| !extra.is_none())
}

/// Bridges an old river that a new tunnel crosses, or a new river where it cuts an old passage. A narrow river
/// through a hall gets a bridge now and then, and a wide one is bridged wherever it has cut the passage.
fn build_bridges(map: &mut Map, base: &Map, layer: LayerIndex, path: &[Coord], radius: u32) {
    let is_tunnel = path.iter().any(|at| map.hex(layer, *at).passable);
    let mut bridges = Vec::new();
    for at in path {
        let must_be_passable = is_tunnel || base.hex(layer, *at).passable;
        bridges.push((*at, bridge_for(map, layer, *at).filter(|_| must_be_passable)));
    }
    for crossing in bridges.chunk_by(|(_, one), (_, next)| one == next) {
        let is_bridged_whole = is_tunnel || radius > 0 || crossing.len() <= MAX_CORRIDOR_CROSSING;
        let (first, spacing) =
            if is_bridged_whole { (0, 1) } else { (crossing.len().min(BRIDGE_SPACING) / 2, BRIDGE_SPACING) };
        for (at, bridge) in crossing.iter().skip(first).step_by(spacing) {
            if let Some(bridge) = bridge {
                map.paint(layer, [*at], &Paint::Put(Plane::Extras, bridge.clone()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_path_goes_through_its_points_and_escape_takes_it_back() {
        let mut editor = editor_on_l1(Grid::default());
        let points = [(5, 5), (30, 10), (20, 40)];
        editor.choose_tool_and_ink(Tool::Path, terrain("lava_tube"));
        for ending in [Command::Cancel, Command::Finish] {
            for at in points {
                editor.click(at);
            }
            assert!(editor.hollows().len() > 50 && editor.undo_steps() == 0);
            editor.run_and_settle(&[ending]);
            assert_eq!(editor.undo_steps(), usize::from(ending == Command::Finish));
        }
        assert!(
            networks(editor.map(), L1).len() == 1
                && points.iter().all(|at| editor.hollows().contains(&(*at).into()))
        );
    }

    #[test]
    fn a_river_and_a_way_that_cross_are_bridged_on_request_whichever_came_first() {
        for (seed, bridges, river_first) in
            (0..10).flat_map(|seed| [(seed, true, true), (seed, true, false), (seed, false, false)])
        {
            let mut editor = editor_on_l1(Grid::default());
            editor.tools.options.path.builds_bridges = bridges;
            editor.tools.settings.seed = seed;
            let mut paths = [
                (state("raw_cavern"), [(5, 24), (58, 24)]),
                (terrain("underground_river"), [(32, 2), (32, 45)]),
            ];
            if river_first {
                paths.reverse();
            }
            for (ink, ends) in paths {
                editor.choose_tool_and_ink(Tool::Path, ink);
                editor.drag(&ends);
            }
            let mut ways = areas(editor.map().grid(), |at| editor.map().hex(L1, at).passable);
            let joins_ends =
                ways.any(|way| way.contains(&Coord::new(5, 24)) && way.contains(&Coord::new(58, 24)));
            assert_eq!(joins_ends, bridges, "seed {seed}");
        }
    }
}
