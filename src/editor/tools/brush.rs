//! The brush paints the hexes that it is dragged over, or places one object.

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::operation::Operation;
use super::common::pen::Pen;
use super::common::placement::PlacementOptions;
use super::common::tool_info::ToolInfo;
use super::common::warnings::blocked_connection_warning;
use crate::editor::document::draft::Draft;
use crate::map::{Class, Map, Object};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BrushTool;

impl Behaviour for BrushTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Brush",
            help: "Paint what is chosen in the palette, by clicking or dragging.",
            keys: &["B"],
            icon: Icon::Brush,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        let ink = context.ink.name(context.map);
        if matches!(context.ink, Ink::Object(Class::Unit, _)) {
            format!("Click to place {ink}, and again to add another · right click picks from the map")
        } else if context.ink.is_object() {
            format!("Click to place {ink} · right click picks from the map")
        } else {
            format!(
                "Drag to paint {ink} · Shift+click draws a line · right click picks from the map · right drag copies"
            )
        }
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        if pen.operation.ink.is_object() {
            // An object follows the pointer until the button is let go.
            let operation = pen.operation;
            let placing = PlacementOptions { stacks_units: true, ..operation.settings.placing.clone() };
            let at = pen.grid.coord(operation.ends()[1]);
            pen.paint_with(operation.layer, at.as_slice(), &operation.ink, placing);
        } else {
            pen.paint(&pen.stroke());
        }
    }

    fn undo_name(&self, context: ToolContext<'_>) -> Option<String> {
        Some(context.ink.undo_name(context.map))
    }

    fn has_radius(&self, ink: &Ink) -> bool {
        !ink.is_object()
    }

    fn is_incremental(&self, ink: &Ink) -> bool {
        !ink.is_object()
    }

    fn warning(&self, operation: &Operation, result: &Draft) -> Option<String> {
        if matches!(operation.ink, Ink::Object(Class::Connection, _)) {
            blocked_connection_warning(result)
        } else {
            None
        }
    }

    /// The object is the new one, or else the one that was there already and kept a new one from being placed.
    fn placed_object(&self, operation: &Operation, before: &Map, result: &Draft) -> Option<Object> {
        let Ink::Object(class, kind) = &operation.ink else { return None };
        let at = before.grid().coord(operation.ends()[1])?;
        let of_ink = result
            .map
            .stack(operation.layer, at)
            .filter(|object| object.class == *class && object.kind == *kind);
        let placed = of_ink.min_by_key(|object| before.objects.at(at).binary_search(object).is_ok())?;
        Some(Object::clone(placed))
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_fast_drag_gives_a_connected_line_and_one_step() {
        for layout in Layout::ALL {
            let mut editor = editor_on_l1(Grid::new(40, 40, layout, Wrap::None).unwrap());
            editor.drag(&[(2, 3), (33, 28)]);
            let length = editor.map().grid().distance((2, 3).into(), (33, 28).into()) as usize + 1;
            assert_eq!((networks(editor.map(), L1), editor.undo_steps()), (vec![length], 1));
        }
    }

    #[test]
    fn a_wide_brush_covers_all_within_its_radius_of_its_way_across_seams_too() {
        for grid in every_grid(12, 10) {
            let [thin, wide] = [0, 2].map(|radius| {
                let mut editor = editor_on_l1(grid);
                editor.tools.settings.radius = radius;
                editor.drag(&[(0, 1), (6, 4), (6, 8)]);
                editor.hollows()
            });
            assert_eq!(
                wide,
                grid.coords()
                    .filter(|at| thin.iter().any(|centre| grid.distance(*at, *centre) <= 2))
                    .collect(),
                "{grid:?}"
            );
        }
    }

    #[test]
    fn a_connection_lands_where_it_is_let_go_hollows_its_ends_and_is_erased_from_either() {
        for (upwards, upper, lower) in [(false, "l1", 2), (true, "surface", 1)] {
            let mut editor = editor_on_l1(Grid::default());
            editor.choose_tool_and_ink(Tool::Brush, Ink::Object(Class::Connection, "mine_shaft".into()));
            editor.tools.settings.placing.upwards = upwards;
            editor.drag(&[(3, 3), (4, 3)]);
            let placed: Vec<_> =
                editor.map().objects.iter().map(|object| (object.layer.as_str(), object.at)).collect();
            assert_eq!(placed, [(upper, Coord::new(4, 3))]);
            assert!(editor.map().hex(LayerIndex::new(lower), Coord::new(4, 3)).hollow);
            editor.tools.options.eraser.target = EraseTarget::Objects;
            editor.run(Command::Tool(Tool::Eraser));
            editor.click((4, 3));
            assert_eq!((editor.map().objects.iter().count(), editor.hollows().len()), (0, 1));
        }
    }
}
