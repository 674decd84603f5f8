//! The rows of the properties that no mod declares. What is typed decides a value's type, and a menu converts it.

use std::collections::BTreeMap;

use egui::{Label, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::summary::Shown;
use super::text_entry::{TextEntry, label_width};
use crate::map::{Properties, PropertyChange, Value};
use crate::ui::widgets::{flat_icon, icon_button};

/// The form has a row for at most this many free properties.
const MAX_ROWS: usize = 200;

const HELP: &str = "The type follows from what you type: 30 is a whole number, 0.5 a number, true a boolean, [1, 2] a list and {\"a\": 1} a map. Anything else, or anything in quotes, is text";

pub(super) fn show(
    ui: &mut Ui,
    rows: &BTreeMap<&str, Shown<'_>>,
    is_field: &dyn Fn(&str) -> bool,
) -> Option<PropertyChange> {
    let id = ui.scope_id().with("new property");
    let key_width = label_width(ui);
    // A property is added below its list, so its value's field exists only in the next frame.
    let just_added: Option<String> = ui.data_mut(|data| data.remove_temp(id.with("added")));
    let mut change = None;
    for (key, shown) in rows.iter().take(MAX_ROWS) {
        let value_id = id.with(("value", key));
        if just_added.as_deref() == Some(key) {
            ui.memory_mut(|memory| memory.request_focus(value_id));
        }
        let row = ui.push_id(key, |ui| ui.horizontal(|ui| row(ui, key, *shown, value_id, key_width)).inner);
        change = change.or(row.inner);
    }
    if rows.len() > MAX_ROWS {
        ui.weak(format!("and {} more", rows.len() - MAX_ROWS));
    }
    let added = new_key(ui, id).filter(|key| !rows.contains_key(key.as_str()) && !is_field(key));
    change.or(added.map(|key| PropertyChange::free(key, Some(Value::default()), false)))
}

fn row(ui: &mut Ui, key: &str, shown: Shown<'_>, id: egui::Id, key_width: f32) -> Option<PropertyChange> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.allocate_ui(vec2(key_width, 20.0), |ui| {
        ui.set_width(key_width);
        ui.add(Label::new(key).truncate())
    });
    let entry = TextEntry {
        id,
        shown,
        hint: "",
        width: ui.available_width() - 72.0,
        is_multiline: false,
        format: &Value::to_typed,
        parse: &|text| Ok(Some(Value::from_typed(text))),
        can_refuse: false,
    };
    let (response, entered) = entry.show(ui);
    response.accessible_name(format!("Value of {key}")).on_hover_text(HELP);
    let converted = shown.value().and_then(|value| type_menu(ui, key, value));
    if shown.value().is_none() {
        ui.add_space(26.0);
    }
    if icon_button(ui, Icon::X, &format!("Remove {key}")).clicked() {
        Some(PropertyChange::free(key, None, false))
    } else if converted.is_some() {
        Some(PropertyChange::free(key, converted, false))
    } else {
        entered.is_changed.then(|| PropertyChange::free(key, entered.value, true))
    }
}

fn icon_and_name(value: &Value) -> (Icon, &'static str) {
    match value {
        Value::Text(_) => (Icon::Type, "Text"),
        Value::Integer(_) => (Icon::Hash, "Whole number"),
        Value::Float(_) => (Icon::DecimalsArrowRight, "Number"),
        Value::Boolean(_) => (Icon::ToggleLeft, "Boolean"),
        Value::List(_) => (Icon::Brackets, "List"),
        Value::Map(_) => (Icon::Braces, "Map"),
    }
}

/// `value` as each of the types, with as much of it as that type can hold.
fn conversions(value: &Value) -> [Value; 6] {
    let meant = value.as_str().map_or_else(|| value.clone(), Value::from_typed);
    let number = meant.as_number().or(meant.as_boolean().map(f64::from)).unwrap_or_default();
    let list = match &meant {
        Value::List(items) => items.clone(),
        Value::Map(entries) => entries.values().cloned().collect(),
        Value::Text(text) if text.is_empty() => Vec::new(),
        Value::Text(_) | Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => vec![meant.clone()],
    };
    [
        value.to_string().into(),
        Value::Integer(meant.as_integer().unwrap_or(number.round() as i64)),
        Value::float(number).unwrap_or_default(),
        Value::Boolean(number != 0.0),
        Value::List(list),
        if let Value::Map(_) = meant { meant } else { Value::Map(Properties::new()) },
    ]
}

/// Shows a value's type, and returns the value converted if the user chooses another.
fn type_menu(ui: &mut Ui, key: &str, value: &Value) -> Option<Value> {
    let (picture, own_name) = icon_and_name(value);
    let button = ui.add(flat_icon(picture)).accessible_name(format!("Type of {key}"));
    let button = button.on_hover_text(format!("{own_name}. Click to change its type"));
    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        for converted in conversions(value) {
            let (_, name) = icon_and_name(&converted);
            let item = ui.selectable_label(name == own_name, name).on_hover_text(converted.quoted());
            if item.clicked() {
                chosen = Some(converted);
            }
        }
    });
    chosen
}

/// Draws the field for a new key, and returns the key once the user has entered it.
fn new_key(ui: &mut Ui, id: egui::Id) -> Option<String> {
    let mut key: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field =
        TextEdit::singleline(&mut key).id(id).hint_text("Add a property…").desired_width(f32::INFINITY);
    let field = ui.add(field).accessible_name("Name of a new property").on_hover_text(
        "Type the name of a property of your own, for a game or a script to read, and press Enter",
    );
    let mut added = None;
    if field.lost_focus() && !key.trim().is_empty() {
        let name = std::mem::take(&mut key).trim().to_owned();
        // The Enter that ended the name is not one for the dialog.
        let is_entered = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        if is_entered
            || !ui.input(|input| input.pointer.any_pressed() || input.key_pressed(egui::Key::Escape))
        {
            // The keyboard stays in a text field meanwhile, so that no key of the value runs a command.
            field.request_focus();
            ui.data_mut(|data| data.insert_temp(id.with("added"), name.clone()));
            ui.ctx().request_repaint();
        }
        added = Some(name);
    }
    ui.data_mut(|data| data.insert_temp(id, key));
    added
}
