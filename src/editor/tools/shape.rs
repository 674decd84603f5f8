//! The shape tool paints a hexagon or a ring from its centre, or a rectangle from its corner.

use lucide_icons::Icon;

use super::common::areas;
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::operation::Operation;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::ToolInfo;
use super::common::warnings::filter_warning;
use crate::editor::document::draft::Draft;
use crate::grid::{Coord, Grid, Hex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    #[default]
    Hexagon,
    Ring,
    Rectangle,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ShapeTool {
    pub kind: ShapeKind,
}

impl Behaviour for ShapeTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Shape",
            help: "Paint a hexagon, a ring or a rectangle by dragging.",
            keys: &["P"],
            icon: Icon::Shapes,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        let ink = context.ink.name(context.map);
        match self.kind {
            ShapeKind::Rectangle => format!("Drag from corner to corner to draw a rectangle of {ink}"),
            ShapeKind::Hexagon | ShapeKind::Ring => {
                format!("Drag outwards from the centre to draw a shape of {ink}")
            }
        }
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let [from, to] = pen.operation.ends();
        let hexes = match self.kind {
            ShapeKind::Hexagon => hexagon(pen.grid, from, from.distance_to(to)),
            ShapeKind::Ring => {
                areas::brushed(pen.grid, from.ring(from.unsigned_distance_to(to)), pen.operation.radius())
            }
            ShapeKind::Rectangle => areas::rectangle(pen.grid, [from, to]),
        };
        pen.paint(&hexes);
    }

    fn undo_name(&self, context: ToolContext<'_>) -> Option<String> {
        Some(context.ink.undo_name(context.map))
    }

    fn options(&mut self, form: &mut dyn OptionsForm, _: &mut Settings, _: ToolContext<'_>) {
        let kinds =
            [(ShapeKind::Hexagon, "Hexagon"), (ShapeKind::Ring, "Ring"), (ShapeKind::Rectangle, "Rectangle")];
        let help = "Drag a hexagon or a ring from its centre, and a rectangle from a corner";
        if let Some(kind) = form.choice("Which shape", help, &self.kind, &kinds) {
            self.kind = kind;
        }
    }

    fn has_radius(&self, ink: &Ink) -> bool {
        self.kind == ShapeKind::Ring && !ink.is_object()
    }

    fn warning(&self, operation: &Operation, result: &Draft) -> Option<String> {
        filter_warning(operation, result)
    }
}

fn hexagon(grid: Grid, centre: Hex, radius: i32) -> Vec<Coord> {
    let [column, row] = grid.offset(centre);
    let corners = [[column - radius, row - radius], [column + radius, row + radius]];
    areas::in_block(grid, corners, |hex| hex.distance_to(centre) <= radius)
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn shapes_have_the_sizes_of_their_geometry() {
        use super::ShapeKind;
        for layout in Layout::ALL {
            for (kind, to, size) in [
                (ShapeKind::Hexagon, (29, 25), 61),
                (ShapeKind::Ring, (29, 25), 24),
                (ShapeKind::Rectangle, (21, 27), 15),
            ] {
                let mut editor = editor_on_l1(Grid::new(50, 50, layout, Wrap::None).unwrap());
                editor.tools.set_tool(Tool::Shape);
                editor.tools.options.shape.kind = kind;
                editor.drag(&[(25, 25), (1, 1), to]);
                assert_eq!(editor.hollows().len(), size, "{kind:?} on {layout:?}");
            }
        }
    }
}
