//! The form that edits the chosen region.

use egui::{Grid, Ui};

use super::form::field;
use crate::editor::Editor;
use crate::id::Id;
use crate::map::{Map, Region};
use crate::text::counted;
use crate::ui::widgets::{choice, properties_editor};

pub(super) fn region(ui: &mut Ui, editor: &mut Editor, map: &Map, old: &Region) {
    let (mut new, mut changed, selection) = (old.clone(), None, editor.tab().document.selection());
    Grid::new("region").num_columns(2).min_col_width(50.0).show(ui, |ui| {
        field(ui, &mut changed, "Name", |ui| {
            ui.text_edit_singleline(&mut new.name)
                .accessible_name("Name")
                .on_hover_text("What lists call it")
                .changed()
        });
        field(ui, &mut changed, "Id", |ui| {
            (ui.label(old.id.as_str()).on_hover_text("What a siege plan calls it"), false).1
        });
        let layers = map.layers().iter().map(|layer| (layer.id().clone(), layer.kind.name.as_str()));
        field(ui, &mut changed, "Layer", |ui| {
            choice(
                ui,
                ["Its layer", "The layer that the region lies on"],
                &mut new.layer,
                [(Id::NONE, "All")].into_iter().chain(layers),
            )
        });
        field(ui, &mut changed, "Area", |ui| {
            let words = [
                "Use the selection",
                &format!("In place of its {}", counted(old.hexes.len(), "hex", "hexes")),
            ];
            let pressed = crate::ui::widgets::offer(
                ui,
                egui::Button::new(words[0]),
                words,
                selection.is_empty().then_some("Nothing is selected"),
            )
            .clicked();
            if pressed {
                new.hexes = std::collections::BTreeSet::from_iter(selection.iter()).into_iter().collect();
            }
            pressed
        });
    });
    if let Some(field) = changed.or(properties_editor(ui, &mut new.properties).then_some("properties")) {
        editor.change_region(new, &field.to_lowercase());
    }
}
