//! The form that edits the chosen object.

use egui::{DragValue, TextEdit, Ui};

use super::form::{Form, grid, kind_choices};
use crate::editor::{EditorContext, MapEdit, ViewRequest};
use crate::id::Id;
use crate::map::{Class, FULL_HP, Object};
use crate::rules::Rules;
use crate::ui::widgets::{choice, player_choices};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, old: &Object) {
    let map = editor.tab().document.map();
    let mut new = old.clone();
    let mut form = Form::default();
    grid("object").show(ui, |ui| {
        let label = if old.class == Class::Label { "Text" } else { "Name" };
        form.row(ui, label, |ui| name_field(ui, editor, label, &mut new));
        let kinds = kinds_for(old, map.rules());
        if !kinds.is_empty() {
            form.row(ui, "Kind", |ui| choice(ui, ["Its kind", "What it is"], &mut new.kind, kinds));
        }
        if !matches!(old.class, Class::Label | Class::Connection) {
            form.row(ui, "Owner", |ui| {
                choice(
                    ui,
                    ["Its owner", "The player that it belongs to"],
                    &mut new.owner,
                    player_choices(map),
                )
            });
        }
        let building = map.rules().buildings.find(old.kind.as_str()).filter(|_| old.class == Class::Building);
        let max_level = building.map_or(1, |building| building.highest_level());
        if max_level > 1 || old.level != 1 {
            form.row(ui, "Level", |ui| number_field(ui, "Its level", &mut new.level, max_level));
        }
        if matches!(old.class, Class::Building | Class::Unit) {
            form.row(ui, "HP", |ui| number_field(ui, "Its HP", &mut new.hp, FULL_HP));
        }
    });
    if old.class == Class::City {
        super::city_slots::show(ui, editor, old);
    }
    form.properties(ui, &mut new.properties);
    if let Some(field) = form.changed_field() {
        editor.send(MapEdit::ChangeObject { old: Box::new(old.clone()), new: Box::new(new), field });
    }
}

/// Returns whether the name was changed. The field takes the keyboard when a new object asks to be named.
fn name_field(ui: &mut Ui, editor: EditorContext<'_>, label: &str, object: &mut Object) -> bool {
    let tab = editor.tab();
    let default_title = Object { name: String::new(), ..object.clone() }.title(tab.document.map().rules());
    let response = ui
        .add(TextEdit::singleline(&mut object.name).hint_text(default_title))
        .accessible_name(label)
        .on_hover_text("What lists and pictures call it");
    if tab.paint.wants_name {
        response.request_focus();
        editor.send(ViewRequest::NameFieldFocused);
    }
    response.changed()
}

/// The kinds that an object can be changed to. Its own kind is among them even if the ruleset lacks it.
fn kinds_for(object: &Object, rules: &Rules) -> Vec<(Id, String)> {
    let mut kinds = match object.class {
        Class::Building => kind_choices(&rules.buildings),
        Class::Unit => kind_choices(&rules.units),
        Class::Connection => kind_choices(&rules.connections),
        Class::Start | Class::City | Class::Label | Class::Intended | Class::Conflict => Vec::new(),
    };
    if !kinds.is_empty() && object.class.entry(rules, &object.kind).is_none() {
        kinds.push((object.kind.clone(), object.kind.title()));
    }
    kinds
}

/// Returns whether the number was changed. A number that is out of range stays so until the user changes it.
fn number_field(ui: &mut Ui, name: &str, value: &mut u8, max: u8) -> bool {
    ui.add(DragValue::new(value).range(1..=max).clamp_existing_to_range(false).speed(0.2))
        .accessible_name(name)
        .on_hover_text(format!("From 1 to {max}"))
        .changed()
}
