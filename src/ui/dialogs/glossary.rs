//! The dialog that lists every term of the glossary, for those who use no pointer.

use egui::{Grid, Label, ScrollArea, Ui};

use super::{DialogStatus, buttons};
use crate::editor::GLOSSARY;

pub(super) fn show(ui: &mut Ui) -> DialogStatus {
    ui.set_width(620.0);
    ui.heading("Glossary");
    let height = ui.ctx().content_rect().height() * 0.6;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
        Grid::new("glossary").num_columns(2).spacing([16.0, 6.0]).show(ui, |ui| {
            for term in GLOSSARY {
                // A row that takes the focus lets the keyboard scroll the list.
                let name = ui.add(
                    Label::new(egui::RichText::new(term.name()).strong())
                        .sense(egui::Sense::focusable_noninteractive()),
                );
                if name.gained_focus() {
                    name.scroll_to_me(None);
                }
                ui.add(Label::new(term.meaning).wrap());
                ui.end_row();
            }
        });
    });
    buttons::close(ui, "Close")
}
