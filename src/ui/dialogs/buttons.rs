//! The row of buttons at the foot of a dialog.

use egui::{Align, Key, Layout, Ui, vec2};

use super::DialogStatus;
use crate::ui::widgets::{button, offer, primary};

/// Lays out the row. Its buttons are added from the right to the left.
pub(super) fn row<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(6.0);
    ui.spacing_mut().button_padding = vec2(14.0, 5.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// Returns whether the dialog's main button was pressed. Enter presses it too, unless a control has the keyboard.
pub(super) fn default_button(ui: &mut Ui, label: &str, disabled_reason: Option<&str>) -> bool {
    let response = offer(ui, primary(ui, label), [label, "You can also press Enter"], disabled_reason);
    let is_entered =
        ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    response.clicked() || (is_entered && disabled_reason.is_none())
}

/// Returns whether the button was pressed.
pub(super) fn cancel_button(ui: &mut Ui) -> bool {
    button(ui, "Cancel", "Close this dialog without changing anything. You can also press Esc")
}

/// Draws a row with one button, which closes the dialog.
pub(super) fn close(ui: &mut Ui, label: &str) -> DialogStatus {
    DialogStatus::done_if(row(ui, |ui| default_button(ui, label, None)))
}

/// Draws a row with a main button and Cancel. The status is `Done` if the main button was pressed.
pub(super) fn confirm(ui: &mut Ui, label: &str, disabled_reason: Option<&str>) -> DialogStatus {
    row(ui, |ui| {
        let is_confirmed = default_button(ui, label, disabled_reason);
        if cancel_button(ui) { DialogStatus::Cancelled } else { DialogStatus::done_if(is_confirmed) }
    })
}
