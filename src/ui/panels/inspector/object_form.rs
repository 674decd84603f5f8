//! The form that edits the selected objects together. A value in which they differ shows as "Mixed".
//!
//! A row is shown if any of the objects has its value, and a change goes to all that do.

use egui::{Button, ComboBox, DragValue, TextEdit, Ui};

use super::form::grid;
use crate::editor::{
    Common, EditorContext, MAX_COUNT, ObjectChange, ObjectRequest, ObjectSummary, ViewRequest,
};
use crate::map::{Class, FULL_HP, Object};
use crate::ui::object_menus::{ListedValue, stack_items};
use crate::ui::properties::{id_field, selected_objects_form};
use crate::ui::widgets::{heading, offer};

const MIXED: &str = "Mixed";

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, summary: &ObjectSummary) {
    let selected = editor.tab().document.selected_objects();
    if summary.counts.len() > 1 {
        kind_buttons(ui, editor, summary);
    }
    grid(ui, "object").show(ui, |ui| rows(ui, editor, summary));
    if let Some(city) = selected.only().filter(|object| object.class == Class::City) {
        super::city_slots::show(ui, editor, city);
    }
    if let Some(change) = selected_objects_form(ui, editor) {
        editor.send(ObjectRequest::Change(ObjectChange::Property(change)));
    }
    stack(ui, editor, summary);
}

fn rows(ui: &mut Ui, editor: EditorContext<'_>, summary: &ObjectSummary) {
    let document = &editor.tab().document;
    let row = |ui: &mut Ui, label: &str, control: &dyn Fn(&mut Ui) -> Option<ObjectChange>| {
        ui.weak(label);
        if let Some(change) = control(ui) {
            editor.send(ObjectRequest::Change(change));
        }
        ui.end_row();
    };
    let list = |ui: &mut Ui, words: [&str; 2], value| list_field(ui, editor, summary, words, value);
    let label = if summary.class == Common::Same(Class::Label) { "Text" } else { "Name" };
    row(ui, label, &|ui| name_field(ui, editor, label, &summary.name));
    if let Some(object) = document.selected_objects().only().filter(|object| !object.id.is_none()) {
        row(ui, "Id", &|ui| {
            id_field(ui, editor, &object.id);
            None
        });
    }
    for class in summary.kinds.keys().copied() {
        let (label, name) = if summary.kinds.len() == 1 {
            ("Kind", "Its kind".to_owned())
        } else {
            (class.name(), format!("Kind of the {}", class.plural()))
        };
        row(ui, label, &|ui| list(ui, [&name, "The kind of object that this is"], ListedValue::Kind(class)));
    }
    if summary.owner.first().is_some() {
        row(ui, "Owner", &|ui| list(ui, ["Its owner", "The player who owns the object"], ListedValue::Owner));
    }
    row(ui, "Layer", &|ui| list(ui, ["Its layer", "The layer that the object is on"], ListedValue::Layer));
    super::label_form::rows(ui, editor, &summary.look);
    let number = |ui: &mut Ui, name: &str, value: &Common<u8>, max: u8| {
        let help = format!("From 1 to {max}");
        let new = number_field(ui, [name, &help], value.same().copied().map(u32::from), max.into())?;
        u8::try_from(new).ok()
    };
    if summary.level.first().is_some() {
        row(ui, "Level", &|ui| {
            number(ui, "Its level", &summary.level, summary.highest_level).map(ObjectChange::Level)
        });
    }
    if summary.hp.first().is_some() {
        row(ui, "HP", &|ui| number(ui, "Its HP", &summary.hp, FULL_HP).map(ObjectChange::Hp));
    }
    if let Some(unit) = document.selected_objects().first().filter(|_| summary.is_one_stack) {
        let count = document.map().like_units(unit).count() as u32;
        row(ui, "Count", &|ui| {
            // A number that is half typed must not reach the next stack that is selected.
            let field = ui.push_id((unit.at, &unit.kind), |ui| count_field(ui, count));
            field.inner.map(ObjectChange::Count)
        });
    }
}

/// Says how many of each kind are selected. A button keeps only its kind, or with Ctrl drops it.
fn kind_buttons(ui: &mut Ui, editor: EditorContext<'_>, summary: &ObjectSummary) {
    const MAX_KINDS: usize = 12;
    let document = &editor.tab().document;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        for ((class, kind), count) in summary.counts.iter().take(MAX_KINDS) {
            let label = format!("{count} × {}", class.kind_name(document.map().rules(), kind));
            let help = "Keep only these objects selected. Ctrl+click deselects them instead";
            if offer(ui, Button::new(&label).small(), [&label, help], None).clicked() {
                let drops = ui.input(|input| input.modifiers.command);
                let selected = document.selected_objects().iter();
                let kept =
                    selected.filter(|object| (object.class == *class && object.kind == *kind) != drops);
                editor.send(ObjectRequest::Select(kept.cloned().collect()));
            }
        }
        if summary.counts.len() > MAX_KINDS {
            ui.weak(format!("and {} more", summary.counts.len() - MAX_KINDS));
        }
    });
}

/// Lists all that shares a hex with the selected objects, if they are on one hex.
fn stack(ui: &mut Ui, editor: EditorContext<'_>, summary: &ObjectSummary) {
    const MAX_HEIGHT: f32 = 130.0;
    let map = editor.tab().document.map();
    let selected = editor.tab().document.selected_objects();
    let layer = summary.layer.same().and_then(|id| map.layer_index(id));
    let (Some(layer), Some(first), Some(last)) = (layer, selected.first(), selected.last()) else { return };
    if first.at != last.at {
        return;
    }
    let stack: Vec<_> = map.stack(layer, first.at).collect();
    if stack.len() > 1 {
        heading(ui, "On this hex");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            stack_items(ui, editor, &stack, MAX_HEIGHT);
        });
    }
}

/// The field takes the keyboard when a new object asks to be named.
fn name_field(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    label: &str,
    name: &Common<String>,
) -> Option<ObjectChange> {
    let tab = editor.tab();
    let hint = match tab.document.selected_objects().only() {
        Some(object) => {
            Object { name: String::new(), ..Object::clone(object) }.title(tab.document.map().rules())
        }
        None if name.same().is_none() => MIXED.into(),
        None => "None".into(),
    };
    let mut name = name.same().cloned().unwrap_or_default();
    let response = ui
        .add(TextEdit::singleline(&mut name).hint_text(hint).desired_width(ui.spacing().combo_width))
        .accessible_name(label)
        .on_hover_text("The name that lists and pictures show");
    if tab.paint.wants_name {
        response.request_focus();
        editor.send(ViewRequest::NameFieldFocused);
    }
    response.changed().then_some(ObjectChange::Name(name))
}

fn list_field(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    summary: &ObjectSummary,
    [name, help]: [&str; 2],
    value: ListedValue,
) -> Option<ObjectChange> {
    let map = editor.tab().document.map();
    let (current, text) = value.current(map, summary).unzip();
    let text = text.map_or_else(|| egui::RichText::new(MIXED).italics().weak(), egui::RichText::new);
    let mut chosen = None;
    let list = ComboBox::from_id_salt(name).selected_text(text).truncate().show_ui(ui, |ui| {
        for (change, label) in value.choices(map) {
            if ui.selectable_label(current.as_ref() == Some(&change), label).clicked() {
                chosen = Some(change);
            }
        }
    });
    list.response.accessible_name(name).on_hover_text(help);
    chosen
}

/// `value` is `None` if it is mixed. A number that is out of range stays so until the user changes it.
fn number_field(ui: &mut Ui, [name, help]: [&str; 2], value: Option<u32>, max: u32) -> Option<u32> {
    let mut number = value.unwrap_or(0);
    let mut field = DragValue::new(&mut number).range(1..=max).clamp_existing_to_range(false).speed(0.2);
    if value.is_none() {
        field = field.custom_formatter(|_, _| MIXED.into());
    }
    let is_changed = ui.add(field).accessible_name(name).on_hover_text(help).changed();
    (is_changed && number > 0).then_some(number)
}

/// A lower count deletes units, so the number counts only once it is entered, or its drag has ended.
fn count_field(ui: &mut Ui, count: u32) -> Option<u32> {
    let memory = ui.scope_id().with("dragged count");
    let dragged: Option<u32> = ui.data_mut(|data| data.remove_temp(memory));
    let mut number = dragged.unwrap_or(count);
    let field = DragValue::new(&mut number).range(1..=MAX_COUNT).clamp_existing_to_range(false);
    let response = ui
        .add(field.speed(0.2).update_while_editing(false))
        .accessible_name("Its count")
        .on_hover_text("The number of units of this kind and owner on the hex. Each is a separate unit");
    if response.dragged() {
        ui.data_mut(|data| data.insert_temp(memory, number));
        return None;
    }
    (number != count).then_some(number)
}
