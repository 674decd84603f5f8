//! The dialog that asks for one line of text.

use egui::Ui;

use super::Answer;
use super::buttons::confirm;
use crate::editor::{Editor, TextPrompt};

pub(super) fn ask(ui: &mut Ui, editor: &mut Editor, question: TextPrompt, text: &mut String) -> Answer {
    let (title, hint, verb) = match question {
        TextPrompt::StampName => ("Keep the selection as a stamp", "Its name", "Keep"),
        TextPrompt::RegionName => ("Name the selection as a region", "Its name", "Name it"),
        TextPrompt::Hex => ("Go to a hex", "Column, row", "Go"),
    };
    ui.heading(title);
    let field = ui
        .add(egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY))
        .accessible_name(hint)
        .on_hover_text("Type it, and press Enter");
    let objection = editor.objection(question, text);
    if !field.lost_focus() && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    match (&objection, question) {
        (Some(objection), _) if !text.is_empty() => _ = ui.weak(objection),
        (_, TextPrompt::Hex) => {}
        _ => {
            _ = ui
                .checkbox(&mut editor.tools.settings.through_all, "Through all layers")
                .on_hover_text("Whole columns, and not only this layer")
        }
    }
    confirm(ui, verb, objection.as_deref(), || editor.take_answer(question, text))
}
