//! The History tab, which lists the undo steps with the newest first. A click goes back or forward to a step.

use egui::{RichText, Ui};
use egui_extras::Column;

use super::{ROW_HEIGHT, clickable_table};
use crate::editor::{EditorContext, ViewRequest};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let history = editor.tab().document.history();
    let (done, total) = history.position();
    clickable_table(ui).column(Column::exact(40.0)).column(Column::remainder().clip(true)).body(|body| {
        body.rows(ROW_HEIGHT, total + 1, |mut row| {
            // A row stands for the document after this many steps.
            let position = total - row.index();
            let name = position.checked_sub(1).and_then(|step| history.name(step));
            let name = RichText::new(name.unwrap_or("The beginning"));
            row.set_selected(position == done);
            row.col(|ui| {
                ui.weak(position.to_string());
            });
            row.col(|ui| {
                ui.label(if position > done { name.weak().italics() } else { name });
            });
            if row.response().clicked() {
                editor.send(ViewRequest::GoToHistoryPosition(position));
            }
        });
    });
}
