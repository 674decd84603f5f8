//! The strip of tool buttons at the left edge of the window.

use egui::{Button, ScrollArea, Ui, vec2};

use crate::editor::{Command, Editor, Tool, ToolGroup};
use crate::ui::widgets::{command_button, icon};

pub(in crate::ui) fn tool_strip(ui: &mut Ui, editor: &mut Editor) {
    let groups: [&[_]; 3] =
        [&[ToolGroup::Painting], &[ToolGroup::Caves], &[ToolGroup::Selecting, ToolGroup::Inspecting]];
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (1.0, 8.0);
    ScrollArea::vertical().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden).show(
        ui,
        |ui| {
            for (number, group) in groups.into_iter().enumerate() {
                if number > 0 {
                    ui.add(egui::Separator::default().spacing(9.0));
                }
                for tool in Tool::ALL.iter().filter(|tool| group.contains(&tool.info().group)) {
                    let button = Button::new(icon(tool.info().icon).size(18.0)).min_size(vec2(34.0, 30.0));
                    command_button(
                        ui,
                        editor,
                        Command::Tool(*tool),
                        button.frame_when_inactive(editor.tools.tool() == *tool),
                    );
                }
            }
        },
    );
}
