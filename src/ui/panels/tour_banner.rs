//! The banner that says what to do at the current stage of the tour.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use crate::editor::{EditorContext, TourStage, ViewRequest};
use crate::ui::theme::Colours;
use crate::ui::widgets::{button, primary};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, stage: TourStage) {
    let frame = Frame::new().fill(Colours::of(ui).selected).inner_margin(Margin::symmetric(14, 7));
    Panel::top("tour").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, editor, stage);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| instructions(ui, stage));
            });
        });
    });
}

fn buttons(ui: &mut Ui, editor: EditorContext<'_>, stage: TourStage) {
    if matches!(stage, TourStage::End | TourStage::SecondEnd) {
        if ui
            .add(primary(ui, "Finish"))
            .on_hover_text("End the tour. The Help menu has the tour and more examples")
            .clicked()
        {
            editor.send(ViewRequest::EndTour);
        }
        if stage == TourStage::End
            && button(ui, "Part two", "Place a unit, give it orders in turns, and generate a world")
        {
            editor.send(ViewRequest::NextTourStage);
        }
    } else if button(ui, "Skip the tour", "End the tour. You can take it later from the Help menu") {
        editor.send(ViewRequest::EndTour);
    } else if button(ui, "Next", "Skip this step") {
        editor.send(ViewRequest::NextTourStage);
    }
}

fn instructions(ui: &mut Ui, stage: TourStage) {
    let [title, text] = stage.words();
    ui.label(format!("{} of {}", stage.index() % TourStage::IN_PART + 1, TourStage::IN_PART));
    ui.label(RichText::new(title).size(17.0).strong());
    ui.add(Label::new(RichText::new(text).size(15.0).strong()).truncate());
}
