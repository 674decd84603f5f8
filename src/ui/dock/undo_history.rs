//! The undo steps, newest first. A click goes back or forward to one.

use egui::{RichText, Ui};
use egui_extras::Column;

use super::{ROW_HEIGHT, table};
use crate::editor::Editor;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let history = editor.tab().document.history();
    let ((done, all), mut clicked) = (history.position(), None);
    table(ui).column(Column::exact(40.0)).column(Column::remainder().clip(true)).body(|body| {
        body.rows(ROW_HEIGHT, all + 1, |mut row| {
            let steps = all - row.index();
            let name = RichText::new(
                steps.checked_sub(1).and_then(|step| history.name(step)).unwrap_or("The beginning"),
            );
            row.set_selected(steps == done);
            row.col(|ui| _ = ui.weak(steps.to_string()));
            row.col(|ui| _ = ui.label(if steps > done { name.weak().italics() } else { name }));
            clicked = clicked.or(row.response().clicked().then_some(steps));
        });
    });
    clicked.into_iter().for_each(|steps| editor.travel_to(steps));
}
