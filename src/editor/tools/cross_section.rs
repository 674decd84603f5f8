//! The cross-section tool sets the line along which the Section tab cuts through all layers.

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, ToolContext};
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{ToolGroup, ToolInfo, ToolKind};
use crate::editor::panel::Panel;
use crate::editor::tabs::tab::Tab;
use crate::grid::Hex;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SectionTool;

impl Behaviour for SectionTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Cut a cross-section",
            help: "Drag a line across the map, to see all layers along it from the side.",
            keys: &["U"],
            icon: Icon::Slice,
            group: ToolGroup::Inspecting,
            kind: ToolKind::Other,
            uses_symmetry: false,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Drag a line across the map. The Section panel shows all layers along it".into()
    }

    /// The line belongs to the view, so the map stays as it is.
    fn apply(&self, _: &mut Pen<'_>) {}

    fn activate(&mut self, _: &mut Settings) -> Option<Panel> {
        Some(Panel::Section)
    }

    fn show_drag(&self, tab: &mut Tab, [from, to]: [Hex; 2]) -> bool {
        if from != to {
            tab.view.section = Some([from, to]);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn a_drag_sets_the_line_and_a_click_keeps_it() {
        let mut editor = editor_on_l1(Grid::default());
        editor.run(Command::Tool(Tool::Section));
        editor.drag(&[(2, 3), (5, 9), (8, 3)]);
        editor.click((1, 1));
        assert_eq!(editor.tab().section_line(), [editor.hex((2, 3)), editor.hex((8, 3))]);
        assert!(editor.shows(Panel::Section));
        assert_eq!(editor.undo_steps(), 0);
    }
}
