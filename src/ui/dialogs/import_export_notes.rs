//! The dialog that lists the notes of the last import or export.

use egui::{Label, ScrollArea, Ui};

use super::{DialogStatus, buttons};
use crate::editor::{EditorContext, ViewRequest};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) -> DialogStatus {
    let Some((title, notes)) = &editor.tab().import_export.report else { return DialogStatus::Done };
    ui.set_width(560.0);
    ui.heading(title);
    ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        for note in notes {
            ui.add(Label::new(format!("•  {note}")).selectable(true));
        }
    });
    let status = buttons::close(ui, "OK");
    if status == DialogStatus::Done {
        editor.send(ViewRequest::DismissReport);
    }
    status
}
