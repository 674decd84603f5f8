//! The dialog that lists the notes of the last import or export.

use egui::{Label, ScrollArea, Ui};

use super::Answer;
use super::buttons::{buttons, default_button};
use crate::editor::Editor;

pub(super) fn notes(ui: &mut Ui, editor: &mut Editor) -> Answer {
    let Some((title, notes)) = &editor.tab().exchanges.report else { return Answer::Done };
    ui.set_width(560.0);
    ui.heading(title);
    ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        notes.iter().for_each(|note| _ = ui.add(Label::new(format!("•  {note}")).selectable(true)));
    });
    let is_read = buttons(ui, |ui| default_button(ui, "OK", None));
    editor.tab_mut().exchanges.report.take_if(|_| is_read).map_or(Answer::Pending, |_| Answer::Done)
}
