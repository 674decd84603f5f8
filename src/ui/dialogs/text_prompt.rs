//! The dialog that asks for one line of text: the name of a stamp or a region, or a hex to go to.

use egui::{TextEdit, Ui};

use super::{DialogStatus, buttons};
use crate::editor::{DialogRequest, EditorContext, TextPrompt, ToolRequest};

pub(super) fn show(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    prompt: TextPrompt,
    text: &mut String,
) -> DialogStatus {
    let (title, hint, button_label) = match prompt {
        TextPrompt::StampName => ("Keep the selection as a stamp", "Its name", "Keep"),
        TextPrompt::RegionName => ("Name the selection as a region", "Its name", "Name it"),
        TextPrompt::NewRegionName => ("Paint a new region", "Its name", "Paint it"),
        TextPrompt::Hex => ("Go to a hex", "Column, row", "Go"),
    };
    ui.heading(title);
    let field = ui
        .add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY))
        .accessible_name(hint)
        .on_hover_text("Type here, and press Enter");
    if !field.lost_focus() && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let objection = prompt.objection(text, editor.tab().document.map().grid());
    if let Some(objection) = &objection
        && !text.is_empty()
    {
        ui.weak(objection);
    } else if matches!(prompt, TextPrompt::StampName | TextPrompt::RegionName | TextPrompt::NewRegionName) {
        through_all_layers_checkbox(ui, editor);
    }
    let status = buttons::confirm(ui, button_label, objection.as_deref());
    if status == DialogStatus::Done {
        editor.send(DialogRequest::AnswerPrompt(prompt, text.clone()));
    }
    status
}

fn through_all_layers_checkbox(ui: &mut Ui, editor: EditorContext<'_>) {
    let mut settings = editor.tools.settings.clone();
    let checkbox = ui.checkbox(&mut settings.through_all, "Through all layers");
    if checkbox.on_hover_text("Include every layer, not only the current one").changed() {
        editor.send(ToolRequest::SetSettings(Box::new(settings)));
    }
}
