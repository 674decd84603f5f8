//! The strip of tool buttons at the left edge of the window.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Button, ScrollArea, Separator, Ui, vec2};

use crate::editor::{Command, EditorContext, Tool, ToolGroup};
use crate::ui::widgets::{command_button, icon};

/// The groups of tools from top to bottom. A separator stands between two sections.
const SECTIONS: [&[ToolGroup]; 3] =
    [&[ToolGroup::Painting], &[ToolGroup::Caves], &[ToolGroup::Selecting, ToolGroup::Inspecting]];

pub(in crate::ui) fn tool_strip(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 8.0;
    ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
        for (index, groups) in SECTIONS.into_iter().enumerate() {
            if index > 0 {
                ui.add(Separator::default().spacing(9.0));
            }
            for &tool in Tool::ALL.iter().filter(|tool| groups.contains(&tool.info().group)) {
                let button = Button::new(icon(tool.info().icon).size(18.0))
                    .min_size(vec2(34.0, 30.0))
                    .frame_when_inactive(editor.tools.tool() == tool);
                command_button(ui, editor, Command::Tool(tool), button);
            }
        }
    });
}
