//! The tool that selects a block of columns and rows.

use lucide_icons::Icon;

use super::common::areas;
use super::common::behaviour::{Behaviour, ToolContext};
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{ToolGroup, ToolInfo, ToolKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RectangleTool;

impl Behaviour for RectangleTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Rectangle select",
            help: "Drag to select a rectangle of hexes. Then drag the selection to move it.",
            keys: &["R"],
            icon: Icon::SquareDashed,
            group: ToolGroup::Selecting,
            kind: ToolKind::Selects,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Drag to select a rectangle".into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let grid = pen.grid;
        let corners = pen.operation.ends();
        pen.select_drawn(|| areas::rectangle(grid, corners));
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, _: ToolContext<'_>) {
        settings.selection_options(form);
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_drag_selects_its_block_and_a_plain_click_selects_nothing() {
        let mut editor = editor_on_l1(Grid::default());
        assert_eq!(editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(5, 4), (2, 2)]), 4 * 3);
        assert_eq!(editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(9, 9)]), 0);
    }
}
