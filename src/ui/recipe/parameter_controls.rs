//! The control for each type of value that a recipe's parameter can have.
//!
//! Merely showing a slider leaves its value as it is, even one outside its range, so that it changes no world.

use egui::{
    ComboBox, DragValue, Label, Response, RichText, ScrollArea, Slider, SliderClamping, TextEdit, Ui,
};
use lucide_icons::Icon;

use crate::generate::{IdKind, Parameter, ParameterContext, Value};
use crate::id::Id;
use crate::ui::widgets::{icon, icon_button};

/// A value whose control is too large for its label's line, and goes under it.
enum LargeValue<'a> {
    List(&'a mut Vec<Id>, IdKind),
    Table(&'a mut Vec<Vec<Id>>),
}

/// Adds a parameter's label, which is `label_width` wide, and the control for its value.
pub(in crate::ui) fn parameter_control(
    ui: &mut Ui,
    parameter: Parameter<'_>,
    context: ParameterContext<'_>,
    label_width: f32,
) {
    let Parameter { name, help, value } = parameter;
    let choices_or_none =
        |kind: IdKind| -> Vec<Id> { [Id::NONE].into_iter().chain(kind.choices(context)).collect() };
    let line = ui.horizontal(|ui| {
        let start = ui.cursor().left();
        let label = ui.add(Label::new(Id::new(name).title()).extend()).on_hover_text(help);
        ui.add_space((start + label_width - ui.cursor().left()).max(0.0));
        let response = match value {
            Value::Number(number, range) => {
                let is_wide = range.end() - range.start() > 10.0;
                let slider = Slider::new(number, range)
                    .logarithmic(is_wide)
                    .smallest_positive(0.05)
                    .clamping(SliderClamping::Edits);
                ui.add(slider.min_decimals(if is_wide { 1 } else { 2 }).max_decimals(2))
            }
            Value::Whole(number, range) if *range.end() > 1000 => {
                ui.add(DragValue::new(number).range(range).speed(0.05))
            }
            Value::Whole(number, range) => ui.add(Slider::new(number, range).clamping(SliderClamping::Edits)),
            Value::Flag(flag) => ui.checkbox(flag, ""),
            Value::Name(id) => name_field(ui, id, context.fields),
            Value::One(id, kind) => id_drop_down(ui, name, id, &kind.choices(context)),
            Value::Optional(id, kind) => id_drop_down(ui, name, id, &choices_or_none(kind)),
            Value::Word(id) => name_field(ui, id, &[]),
            Value::Text(text) | Value::File(text, _) => ui.text_edit_singleline(text),
            Value::Formula(formula) => ui.text_edit_singleline(&mut formula.0),
            Value::Files(..) | Value::ScriptValues(_) => return None,
            Value::List(ids, kind) => return Some(LargeValue::List(ids, kind)),
            Value::Table(rows) => return Some(LargeValue::Table(rows)),
        };
        response.labelled_by(label.id).on_hover_text(help);
        None
    });
    ui.push_id(name, |ui| match line.inner {
        Some(LargeValue::List(ids, kind)) => {
            ui.horizontal_wrapped(|ui| id_list(ui, name, ids, &kind.choices(context)));
        }
        Some(LargeValue::Table(rows)) => climate_table(ui, rows, &choices_or_none(IdKind::Climates)),
        None => ui.add_space(-ui.spacing().item_spacing.y),
    });
}

/// Adds a text field for a noise field's name. The name changes only when the text field loses the keyboard, so that
/// no half-typed name can clash with one that is `taken`.
fn name_field(ui: &mut Ui, name: &mut Id, taken: &[Id]) -> Response {
    let key = ui.scope_id().with(name.as_str());
    let mut text = ui.data(|data| data.get_temp(key)).unwrap_or_else(|| name.to_string());
    let response =
        ui.add(TextEdit::singleline(&mut text).id(key).desired_width(ui.spacing().slider_width + 44.0));
    if response.lost_focus() && Id::new(&text) != *name {
        *name = Id::from_name(&text, "field", |other| other != name && taken.contains(other));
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
    menu.response.accessible_name(format!("Add to {name}")).on_hover_text("Add one");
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
    if ui.small_button("Add a hotter row").on_hover_text("The rows go from cold to hot").clicked() {
        rows.push(rows.last().cloned().unwrap_or_default());
    }
}
