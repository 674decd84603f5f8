//! The control for each type of value that a recipe's parameter can have.

use std::collections::BTreeMap;

use egui::{Align, ComboBox, Label, Layout, Response, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::file_controls::{file_drop_down, file_list};
use super::formula_control::{formula_field, phrase_menu};
use super::number_controls::{number_control, whole_number_control};
use crate::editor::EditorContext;
use crate::generate::{FormulaText, IdKind, NamedFileKind, Parameter, ParameterContext, Value};
use crate::id::Id;
use crate::map::Properties;
use crate::script::{DeclaredValue, ScriptValue};
use crate::ui::properties::edit_free_properties;
use crate::ui::widgets::{icon, icon_button};

/// A value whose control is too large for its label's line, and goes under it.
enum LargeValue<'a> {
    Table(&'a mut Vec<Vec<Id>>),
    /// A formula, with the phrase that has just been chosen for it and with its label.
    Formula(&'a mut FormulaText, Option<String>, egui::Id),
    List(&'a mut Vec<Id>, IdKind),
    Files(&'a mut Vec<String>, NamedFileKind),
    Properties(&'a mut Properties),
}

/// Adds a label that takes `width`, or more if it is longer.
fn label_of_width(ui: &mut Ui, name: &str, help: &str, width: f32) -> egui::Id {
    let start = ui.cursor().left();
    let label = ui.add(Label::new(Id::new(name).title()).extend()).on_hover_text(help);
    ui.add_space((start + width - ui.cursor().left()).max(0.0));
    label.id
}

/// The width of a text field that lines up with the sliders.
fn field_width(ui: &Ui) -> f32 {
    ui.spacing().slider_width + 44.0
}

/// Adds a parameter's label, which is `label_width` wide, and the control for its value. A script's values have
/// [`script_value_controls`].
pub(in crate::ui) fn parameter_control(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    parameter: Parameter<'_>,
    context: ParameterContext<'_>,
    label_width: f32,
) {
    let Parameter { name, help, value } = parameter;
    let choices_or_none =
        |kind: IdKind| -> Vec<Id> { [Id::NONE].into_iter().chain(kind.choices(context)).collect() };
    let line = ui.horizontal(|ui| {
        let label = label_of_width(ui, name, help, label_width);
        let response = match value {
            Value::Number(number, range) => number_control(ui, number, range),
            Value::Whole(number, range) => whole_number_control(ui, number, range),
            Value::Flag(flag) => ui.checkbox(flag, ""),
            Value::Name(id) => word_field(ui, name, id, |text, old| {
                Id::from_name(text, "field", |other| other != old && context.fields.contains(other))
            }),
            Value::Word(id) => word_field(ui, name, id, |text, _| {
                if Id::new(text).is_none() { Id::NONE } else { Id::from_name(text, name, |_| false) }
            }),
            Value::One(id, kind) => id_drop_down(ui, name, id, &kind.choices(context)),
            Value::Optional(id, kind) => id_drop_down(ui, name, id, &choices_or_none(kind)),
            Value::Text(text) => ui.add(TextEdit::singleline(text).desired_width(field_width(ui))),
            Value::File(file, kind) => file_drop_down(ui, editor, name, file, kind),
            Value::Formula(formula) => {
                let menu =
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| phrase_menu(ui, name, context));
                return Some(LargeValue::Formula(formula, menu.inner, label));
            }
            // An empty list is only the button that adds to it, which fits on the label's line.
            Value::List(ids, kind) if ids.is_empty() => {
                id_list(ui, name, ids, &kind.choices(context));
                return None;
            }
            Value::Files(files, kind) if files.is_empty() => {
                file_list(ui, editor, name, files, kind);
                return None;
            }
            Value::List(ids, kind) => return Some(LargeValue::List(ids, kind)),
            Value::Files(files, kind) => return Some(LargeValue::Files(files, kind)),
            Value::Table(rows) => return Some(LargeValue::Table(rows)),
            Value::Properties(properties) => return Some(LargeValue::Properties(properties)),
            Value::ScriptValues(_) => return None,
        };
        response.labelled_by(label).on_hover_text(help);
        None
    });
    ui.push_id(name, |ui| match line.inner {
        Some(LargeValue::List(ids, kind)) => {
            ui.horizontal_wrapped(|ui| id_list(ui, name, ids, &kind.choices(context)));
        }
        Some(LargeValue::Files(files, kind)) => {
            ui.horizontal_wrapped(|ui| file_list(ui, editor, name, files, kind));
        }
        Some(LargeValue::Formula(formula, phrase, label)) => {
            formula_field(ui, formula, phrase, (label, help), context);
        }
        Some(LargeValue::Properties(properties)) => edit_free_properties(ui, properties),
        Some(LargeValue::Table(rows)) => climate_table(ui, rows, &choices_or_none(IdKind::Climates)),
        None => ui.add_space(-ui.spacing().item_spacing.y),
    });
}

/// Adds a control for each value that a script declares. `given` holds those that the recipe sets, and each of them that
/// the script does not declare gets a button to remove it.
pub(super) fn script_value_controls(
    ui: &mut Ui,
    declared_values: &[DeclaredValue],
    given: &mut BTreeMap<String, ScriptValue>,
    label_width: f32,
) {
    for declared in declared_values {
        let key = given
            .keys()
            .find(|key| key.eq_ignore_ascii_case(&declared.name))
            .unwrap_or(&declared.name)
            .clone();
        let accepted = given.get(&key).and_then(|value| declared.accept(value).ok());
        let mut value = accepted.unwrap_or_else(|| declared.default.clone());
        let help = if declared.help.is_empty() {
            format!("The script expects {}", declared.expected())
        } else {
            declared.help.clone()
        };
        let line = ui.horizontal(|ui| {
            let label = label_of_width(ui, &declared.name, &help, label_width);
            let range = declared.range.clone();
            let response = match &mut value {
                ScriptValue::Number(number) => number_control(ui, number, range),
                ScriptValue::Whole(number) => {
                    whole_number_control(ui, number, *range.start() as i64..=*range.end() as i64)
                }
                ScriptValue::Flag(flag) => ui.checkbox(flag, ""),
                ScriptValue::Text(text) => ui.add(TextEdit::singleline(text).desired_width(field_width(ui))),
            };
            response.labelled_by(label).on_hover_text(&help).changed()
        });
        if line.inner {
            given.insert(key, value);
        }
    }
    given.retain(|name, _| {
        if declared_values.iter().any(|declared| declared.name.eq_ignore_ascii_case(name)) {
            return true;
        }
        let line = ui.horizontal(|ui| {
            label_of_width(ui, name, "The script has no parameter of this name", label_width);
            icon_button(ui, Icon::X, &format!("Remove {name}")).clicked()
        });
        !line.inner
    });
}

/// Adds a text field for an id that the user makes up. The id changes only when the field loses the keyboard, so that no
/// half-typed one can clash with another. `parse` is given the text and the old id.
fn word_field(ui: &mut Ui, parameter: &str, word: &mut Id, parse: impl FnOnce(&str, &Id) -> Id) -> Response {
    let key = ui.scope_id().with((parameter, word.as_str()));
    let stored = || if word.is_none() { String::new() } else { word.to_string() };
    let mut text = ui.data(|data| data.get_temp(key)).unwrap_or_else(stored);
    let response =
        ui.add(TextEdit::singleline(&mut text).id(key).hint_text("None").desired_width(field_width(ui)));
    if response.lost_focus() && Id::new(&text) != *word {
        *word = parse(&text, word);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(key, text));
    } else {
        ui.data_mut(|data| data.remove::<String>(key));
    }
    response
}

fn id_drop_down(ui: &mut Ui, name: &str, id: &mut Id, choices: &[Id]) -> Response {
    let list = ComboBox::from_id_salt(name)
        .selected_text(id.title())
        .width(ui.spacing().slider_width + 52.0)
        .truncate();
    let shown = list.show_ui(ui, |ui| {
        for choice in choices {
            ui.selectable_value(id, choice.clone(), choice.title());
        }
    });
    shown.response
}

/// Adds a menu item for each of `choices`, and returns the one that was clicked.
fn id_menu_items(ui: &mut Ui, choices: &[Id]) -> Option<Id> {
    let mut clicked = None;
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for choice in choices {
            if ui.button(choice.title()).clicked() {
                clicked = Some(choice.clone());
            }
        }
    });
    clicked
}

/// Adds a button for each id, with a menu to replace it or to remove it, and then a button that adds an id.
fn id_list(ui: &mut Ui, name: &str, ids: &mut Vec<Id>, choices: &[Id]) {
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
    ui.spacing_mut().button_padding.x = 4.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let mut removed = None;
    for (index, id) in ids.iter_mut().enumerate() {
        let menu = ui.menu_button(RichText::new(id.title()).small(), |ui| {
            if ui.button("Remove").clicked() {
                removed = Some(index);
            }
            ui.separator();
            if let Some(choice) = id_menu_items(ui, choices) {
                *id = choice;
            }
        });
        menu.response.on_hover_text("Click to change it, or to remove it");
    }
    if let Some(index) = removed {
        ids.remove(index);
    }
    let menu = ui.menu_button(icon(Icon::Plus).size(11.0), |ui| {
        if let Some(choice) = id_menu_items(ui, choices) {
            ids.push(choice);
        }
    });
    menu.response.accessible_name(format!("Add to {name}")).on_hover_text("Add an item to this list");
}

fn climate_table(ui: &mut Ui, rows: &mut Vec<Vec<Id>>, choices: &[Id]) {
    let mut removed = None;
    for (index, row) in rows.iter_mut().enumerate() {
        let number = index + 1;
        let row_contents = |ui: &mut Ui| {
            id_list(ui, &format!("row {number}"), row, choices);
            if icon_button(ui, Icon::X, &format!("Remove row {number}")).clicked() {
                removed = Some(index);
            }
        };
        egui::Frame::group(ui.style()).inner_margin(3).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.push_id(number, |ui| ui.horizontal_wrapped(row_contents));
        });
    }
    if let Some(index) = removed {
        rows.remove(index);
    }
    if ui
        .small_button("Add a hotter row")
        .on_hover_text("Add a row at the end. The rows go from the coldest climate to the hottest")
        .clicked()
    {
        rows.push(rows.last().cloned().unwrap_or_default());
    }
}
