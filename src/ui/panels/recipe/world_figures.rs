//! The right panel of the Generate workspace while no part of the recipe is chosen: the generator's notes on the
//! previewed world, the counts of the recipe's and the mods' own ids, and the world's figures.

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::editor::EditorContext;
use crate::generate::{Note, Recipe};
use crate::id::Id;
use crate::rules::Rules;
use crate::survey::{Figures, LAYER_FIGURES, WORLD_FIGURES};
use crate::ui::widgets::{format_figure, heading, term};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    if let Some(generator) = &tab.generator
        && let Some((_, figures)) = generator.figures.value()
    {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            note_list(ui, generator.notes());
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 17.0;
            let ids = counted_ids(&generator.spec.recipe, tab.document.map().rules(), figures);
            count_table(ui, figures, &ids, tab.previewed_layer());
            figure_table(ui, figures, tab.previewed_layer());
        });
    } else {
        ui.weak("Figures about the world appear here once it is generated.");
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

/// The ids that general passes place, and then those that mods add and the world has.
fn counted_ids<'a>(recipe: &'a Recipe, rules: &'a Rules, figures: &Figures) -> Vec<&'a Id> {
    const MAX_LISTED: usize = 40;
    let of_mods =
        rules.mods.iter().flat_map(|applied| &applied.added).filter(|id| figures.count(None, id) > 0);
    let mut ids = Vec::new();
    for id in recipe.placed_ids().into_iter().chain(of_mods) {
        if ids.len() < MAX_LISTED && !ids.contains(&id) {
            ids.push(id);
        }
    }
    ids
}

fn count_table(ui: &mut Ui, figures: &Figures, ids: &[&Id], layer: &Id) {
    if ids.is_empty() {
        return;
    }
    heading(ui, &format!("Counts on {}, of the total", layer.title()));
    for id in ids {
        let counts = format!("{} of {}", figures.count(Some(layer), id), figures.count(None, id));
        let row = ui.scope(|ui| term(ui, RichText::new(id.title()), RichText::new(counts).strong()));
        row.response.on_hover_text(format!("The number of hexes or objects on this layer, and on all layers. In “doline generate --where” they are {layer}.{id} and {id}"));
    }
    ui.add_space(6.0);
}

fn figure_table(ui: &mut Ui, figures: &Figures, layer: &Id) {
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
