//! The banner that says what to do at the current stage of the tour.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use crate::editor::{Editor, TourStage};
use crate::ui::theme::Colours;
use crate::ui::widgets::{button, primary};

pub(super) fn tour(ui: &mut Ui, editor: &mut Editor, stop: TourStage) {
    let ([title, text], colours) = (stop.words(), Colours::of(ui));
    let contents = |ui: &mut Ui| {
        let ends = match stop {
            TourStage::End => {
                ui.add(primary(ui, "Finish")).on_hover_text("Help has the tour, and more examples").clicked()
            }
            _ => button(ui, "Skip the tour", "Help has it, whenever you like"),
        };
        if ends {
            editor.end_tour();
        } else if stop != TourStage::End && button(ui, "Next", "Go on without doing this") {
            editor.next_stop();
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(format!("{} of {}", stop as usize + 1, TourStage::ALL.len()));
            ui.label(RichText::new(title).size(17.0).strong());
            ui.add(Label::new(RichText::new(text).size(15.0).strong()).truncate());
        });
    };
    let frame = Frame::new().fill(colours.selected).inner_margin(Margin::symmetric(14, 7));
    Panel::top("tour")
        .frame(frame)
        .show(ui, |ui| ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents)));
}
