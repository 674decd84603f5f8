//! The dialog that reports an error.

use egui::{Label, ScrollArea, Ui};

use super::Answer;
use super::buttons::{buttons, default_button};
use crate::error::Error;

pub(super) fn failure(ui: &mut Ui, title: &str, error: &Error) -> Answer {
    ui.set_width(520.0);
    ui.heading(title);
    ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| ui.add(Label::new(error.to_string()).selectable(true)));
    ui.weak("Your open maps are as they were.");
    if buttons(ui, |ui| default_button(ui, "OK", None)) { Answer::Done } else { Answer::Pending }
}
