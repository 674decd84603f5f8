//! The line tool paints a straight line between the two ends of a drag.

use lucide_icons::Icon;

use super::common::areas;
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::ink::Ink;
use super::common::operation::Operation;
use super::common::pen::Pen;
use super::common::tool_info::ToolInfo;
use super::common::warnings::filter_warning;
use crate::editor::document::draft::Draft;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LineTool;

impl Behaviour for LineTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Line",
            help: "Paint a straight line, by dragging from one end to the other.",
            keys: &["L"],
            icon: Icon::Slash,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, context: ToolContext<'_>) -> String {
        format!("Drag to draw a straight line of {}", context.ink.name(context.map))
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        pen.paint(&areas::stroke(pen.grid, &pen.operation.ends(), pen.operation.radius()));
    }

    fn undo_name(&self, context: ToolContext<'_>) -> Option<String> {
        Some(context.ink.undo_name(context.map))
    }

    fn has_radius(&self, ink: &Ink) -> bool {
        !ink.is_object()
    }

    fn warning(&self, operation: &Operation, result: &Draft) -> Option<String> {
        filter_warning(operation, result)
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_line_keeps_only_its_last_shape_and_shift_draws_from_the_last_stroke() {
        let row =
            |columns: std::ops::RangeInclusive<u32>| columns.map(|column| Coord::new(column, 4)).collect();
        let mut editor = editor_on_l1(Grid::default());
        editor.choose_tool_and_ink(Tool::Line, state("raw_cavern"));
        editor.drag(&[(2, 4), (9, 20), (6, 4)]);
        assert_eq!(editor.hollows(), row(2..=6));
        editor.tools.set_tool(Tool::Brush);
        editor.drag_holding(SHIFT, &[(11, 4)]);
        assert_eq!(editor.hollows(), row(2..=11));
    }
}
