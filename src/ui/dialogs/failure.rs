//! The dialog that reports an error.

use egui::{Label, ScrollArea, Ui};

use super::{DialogStatus, buttons};
use crate::error::Error;

pub(super) fn show(ui: &mut Ui, title: &str, error: &Error) -> DialogStatus {
    ui.set_width(520.0);
    ui.heading(title);
    ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| ui.add(Label::new(error.to_string()).selectable(true)));
    ui.weak("Your open maps have not been changed.");
    buttons::close(ui, "OK")
}
