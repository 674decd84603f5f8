//! The form that edits the chosen object.

use egui::{DragValue, Grid, TextEdit, Ui};

use super::city_slots::slots;
use super::form::{field, kinds};
use crate::editor::Editor;
use crate::map::{Class, FULL_HP, Map, Object};
use crate::ui::widgets::{choice, player_choices, properties_editor};

pub(super) fn object(ui: &mut Ui, editor: &mut Editor, map: &Map, old: &Object) {
    let (mut new, mut changed, rules) = (old.clone(), None, map.rules());
    let wants_name = std::mem::take(&mut editor.tab_mut().paint.wants_name);
    Grid::new("object").num_columns(2).min_col_width(50.0).show(ui, |ui| {
        let name = if old.class == Class::Label { "Text" } else { "Name" };
        field(ui, &mut changed, name, |ui| {
            let hint = Object { name: String::new(), ..old.clone() }.title(rules);
            let response = ui
                .add(TextEdit::singleline(&mut new.name).hint_text(hint))
                .accessible_name(name)
                .on_hover_text("What lists and pictures call it");
            if wants_name {
                response.request_focus();
            }
            response.changed()
        });
        let kinds = match old.class {
            Class::Building => kinds(&rules.buildings),
            Class::Unit => kinds(&rules.units),
            Class::Connection => kinds(&rules.connections),
            _ => Vec::new(),
        };
        if !kinds.is_empty() {
            let unknown =
                old.class.entry(rules, &old.kind).is_none().then(|| (old.kind.clone(), old.kind.title()));
            field(ui, &mut changed, "Kind", |ui| {
                choice(ui, ["Its kind", "What it is"], &mut new.kind, kinds.into_iter().chain(unknown))
            });
        }
        if !matches!(old.class, Class::Label | Class::Connection) {
            field(ui, &mut changed, "Owner", |ui| {
                choice(
                    ui,
                    ["Its owner", "The player that it belongs to"],
                    &mut new.owner,
                    player_choices(map),
                )
            });
        }
        let number = |ui: &mut Ui, name, value, most| {
            ui.add(DragValue::new(value).range(1..=most).clamp_existing_to_range(false).speed(0.2))
                .accessible_name(name)
                .on_hover_text(format!("From 1 to {most}"))
                .changed()
        };
        let levels = rules
            .buildings
            .find(old.kind.as_str())
            .filter(|_| old.class == Class::Building)
            .map_or(1, |it| it.highest_level());
        if levels > 1 || old.level != 1 {
            field(ui, &mut changed, "Level", |ui| number(ui, "Its level", &mut new.level, levels));
        }
        if matches!(old.class, Class::Building | Class::Unit) {
            field(ui, &mut changed, "HP", |ui| number(ui, "Its HP", &mut new.hp, FULL_HP));
        }
    });
    if old.class == Class::City {
        slots(ui, editor, map, old);
    }
    if let Some(field) = changed.or(properties_editor(ui, &mut new.properties).then_some("properties")) {
        editor.change_object(old, new, &field.to_lowercase());
    }
}
