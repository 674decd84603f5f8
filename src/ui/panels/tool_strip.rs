//! The strip of tool buttons at the left edge of the window.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Button, ScrollArea, Separator, Ui, vec2};

use crate::editor::{Command, EditorContext, Tool, ToolGroup};
use crate::ui::widgets::{command_button, icon};

/// The section of the strip that a group of tools is in, counted from the top. A separator stands between two sections.
fn section_of(tool: Tool) -> u8 {
    match tool.info().group {
        ToolGroup::Painting => 0,
        ToolGroup::Caves => 1,
        ToolGroup::Selecting | ToolGroup::Inspecting => 2,
    }
}

pub(in crate::ui) fn tool_strip(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let mut tools = Tool::ALL.to_vec();
    tools.sort_by_key(|tool| section_of(*tool));
    ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
        for (index, section) in tools.chunk_by(|one, next| section_of(*one) == section_of(*next)).enumerate()
        {
            if index > 0 {
                ui.add(Separator::default().spacing(9.0));
            }
            for &tool in section {
                let button = Button::new(icon(tool.info().icon).size(18.0))
                    .min_size(vec2(34.0, 30.0))
                    .frame_when_inactive(editor.tools.tool() == tool);
                command_button(ui, editor, Command::Tool(tool), button);
            }
        }
    });
}
