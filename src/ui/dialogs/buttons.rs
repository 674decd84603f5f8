//! The row of buttons at the foot of a dialog.

use egui::{Align, Key, Layout, Ui};

use super::Answer;
use crate::ui::widgets::{button, offer, primary};

/// The row of buttons at a dialog's foot, from the right.
pub(super) fn buttons<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(6.0);
    ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// Enter presses it too, unless another control has the keyboard.
pub(super) fn default_button(ui: &mut Ui, label: &str, disabled_reason: Option<&str>) -> bool {
    let response = offer(ui, primary(ui, label), [label, "Or press Enter"], disabled_reason);
    let entered =
        ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    response.clicked() || entered && disabled_reason.is_none()
}

pub(super) fn cancel_button(ui: &mut Ui) -> bool {
    button(ui, "Cancel", "Change nothing. Esc does the same")
}

pub(super) fn confirm(ui: &mut Ui, label: &str, disabled_reason: Option<&str>, act: impl FnOnce()) -> Answer {
    match buttons(ui, |ui| (default_button(ui, label, disabled_reason), cancel_button(ui))) {
        (_, true) => Answer::Cancelled,
        (true, _) => {
            act();
            Answer::Done
        }
        _ => Answer::Pending,
    }
}
