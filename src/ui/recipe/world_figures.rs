//! The right panel of the Generate workspace while no part of the recipe is chosen: the generator's notes on the
//! previewed world, and the world's figures.

use egui::{Align, Layout, ScrollArea, Ui};

use crate::editor::EditorContext;
use crate::generate::Note;
use crate::id::Id;
use crate::survey::{Figures, LAYER_FIGURES, WORLD_FIGURES};
use crate::ui::widgets::{format_figure, heading};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    if let Some(generator) = &tab.generator
        && let Some((_, figures)) = generator.figures.value()
    {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            note_list(ui, generator.notes());
            figure_table(ui, figures, tab.previewed_layer());
        });
    } else {
        ui.weak("The world's figures will be here.");
    }
    ui.take_available_space();
}

fn note_list(ui: &mut Ui, notes: &[Note]) {
    const MAX_LISTED: usize = 20;
    if notes.is_empty() {
        return;
    }
    heading(ui, "Notes");
    for note in notes.iter().take(MAX_LISTED) {
        ui.colored_label(ui.visuals().warn_fg_color, note.to_string());
    }
    if notes.len() > MAX_LISTED {
        ui.weak(format!("and {} more", notes.len() - MAX_LISTED));
    }
    ui.add_space(6.0);
}

fn figure_table(ui: &mut Ui, figures: &Figures, layer: &Id) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 17.0;
    for (title, keys) in [(layer.title(), &LAYER_FIGURES[..]), ("The world".into(), &WORLD_FIGURES[..])] {
        let mut found =
            keys.iter().filter_map(|(key, help)| Some((key, help, figures.get(layer, key)?))).peekable();
        if found.peek().is_some() {
            heading(ui, &format!("Figures of {title}"));
        }
        for (key, help, value) in found {
            let row = ui.horizontal(|ui| {
                ui.label(Id::new(key).title());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.strong(format_figure(value)));
            });
            row.response.on_hover_text(*help);
        }
        ui.add_space(6.0);
    }
}
