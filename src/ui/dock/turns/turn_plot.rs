//! The empty plot that the odds of a timed plan draw in: turns along it, and the share of the runs up its side.

use egui::Ui;
use egui_plot::Plot;

use crate::ui::dock::page_widgets::share_plot;
use crate::ui::theme::Colours;

pub(super) fn turn_plot<'a>(ui: &Ui, turns: u32) -> Plot<'a> {
    share_plot(f64::from(turns) + 0.5, Colours::of(ui).line).include_x(0.5)
}
