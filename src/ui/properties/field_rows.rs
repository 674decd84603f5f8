//! The row of one field: its name, the control of its value or of each item of its list, and what is wrong with it.

use egui::{Label, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::PropertyEdit;
use super::item_controls::{Item, ItemEdit, first_value};
use super::summary::{FieldRow, Shown};
use super::text_entry::{MIXED, complaint, label_width};
use crate::editor::{EditorContext, PickOrder, PickTarget};
use crate::map::{PropertyChange, Value};
use crate::rules::{Field, FieldKind};
use crate::text::counted;
use crate::ui::theme::Colours;
use crate::ui::widgets::{flat_icon, icon_button, offer};

/// A list has a row for at most this many of its items.
const MAX_ITEM_ROWS: usize = 50;
/// The room at the end of a row for the button that clears it.
const BUTTON_WIDTH: f32 = 36.0;

/// What the tooltips say of a field.
fn help(field: &Field) -> String {
    let mut sentences = vec![field.description.trim_end_matches('.').to_owned()];
    sentences.push(match (field.min, field.max) {
        (Some(min), Some(max)) => format!("From {min} to {max}"),
        (Some(min), None) => format!("At least {min}"),
        (None, Some(max)) => format!("At most {max}"),
        (None, None) => String::new(),
    });
    sentences.extend(field.default.as_ref().map(|default| format!("The default is {}", default.quoted())));
    sentences.extend(field.required.then(|| "A value is required".to_owned()));
    sentences.push(format!("Its id in files is “{}”", field.id));
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(". ")
}

fn change(field: &Field, value: Option<Value>, is_gradual: bool) -> PropertyEdit {
    PropertyEdit::Change(PropertyChange { key: field.id.to_string(), value, is_field: true, is_gradual })
}

pub(super) fn show(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    row: &FieldRow,
    target: &PickTarget,
) -> Option<PropertyEdit> {
    let field = &row.field;
    let help = help(field);
    let is_picking = editor
        .tab()
        .paint
        .pick
        .as_ref()
        .is_some_and(|pick| pick.field.id == field.id && pick.target == *target);
    let item =
        Item { editor, field, name: field.name.clone(), help: &help, shown: row.value.shown(), is_picking };
    let is_below = field.kind == FieldKind::LongText && !field.list;
    let mut edits = Vec::new();
    let mut refusal = None;
    let mut single = |ui: &mut Ui, edits: &mut Vec<PropertyEdit>, width: f32| match item.show(ui, width) {
        ItemEdit::Pick => edits.push(PropertyEdit::Pick(PickOrder::whole(field))),
        ItemEdit::Entered(entered) => {
            refusal = entered.refusal;
            edits.extend(entered.is_changed.then(|| change(field, entered.value, entered.is_gradual)));
        }
    };
    let width = label_width(ui);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        label(ui, row, &help, width);
        let width = (ui.available_width() - BUTTON_WIDTH).max(40.0);
        ui.allocate_ui(vec2(width, 22.0), |ui| {
            ui.set_width(width);
            if field.list {
                edits.extend(list_summary(ui, &item));
            } else if !is_below {
                single(ui, &mut edits, width);
            }
        });
        if row.is_set {
            let (picture, verb) =
                if field.default.is_some() { (Icon::RotateCcw, "Reset") } else { (Icon::X, "Clear") };
            if icon_button(ui, picture, &format!("{verb} {}", field.name)).clicked() {
                edits.push(change(field, None, false));
            }
        }
    });
    if is_below {
        single(ui, &mut edits, f32::INFINITY);
    }
    if field.list {
        edits.extend(list_items(ui, &item, &mut refusal));
    }
    if let Some(text) = refusal.or_else(|| problem(editor, row)) {
        complaint(ui, &text);
    }
    edits.pop()
}

/// A field that has its default is greyed, and a required one has a star.
fn label(ui: &mut Ui, row: &FieldRow, help: &str, width: f32) {
    let mut text = RichText::new(format!("{}{}", row.field.name, if row.field.required { " *" } else { "" }));
    if row.is_missing {
        text = text.color(Colours::of(ui).warning);
    } else if !row.is_set {
        text = text.weak();
    }
    ui.allocate_ui(vec2(width, 20.0), |ui| {
        ui.set_width(width);
        ui.add(Label::new(text).truncate().show_tooltip_when_elided(false))
            .on_hover_text(format!("{}. {help}", row.field.name));
    });
}

/// What is wrong with the value that the holders have, such as one from a file.
fn problem(editor: EditorContext<'_>, row: &FieldRow) -> Option<String> {
    let (map, value) = (editor.tab().document.map(), row.value.shown().value()?);
    if let Err(error) = row.field.check(value, map.rules()) {
        return Some(error.to_string());
    }
    let targets = &editor.tab().paint.links.current(map, &())?.targets;
    // A player may have been added in the dialog that shows this row.
    let is_checked = row.field.kind != FieldKind::Player || editor.dialogs.is_empty();
    let items = row.field.items(value).iter().filter(|_| is_checked);
    items.map(|item| targets.check(&row.field, item)).find_map(Result::err).map(|error| error.to_string())
}

fn items_of<'a>(list: &Item<'a>) -> &'a [Value] {
    list.shown.value().and_then(Value::as_list).unwrap_or_default()
}

/// Says how many items a list has, and offers to add one.
fn list_summary(ui: &mut Ui, list: &Item<'_>) -> Option<PropertyEdit> {
    let (field, items) = (list.field, items_of(list));
    let is_mixed = list.shown == Shown::Mixed;
    let first = first_value(list.editor.tab().document.map(), field);
    let name = format!("Add to {}", field.name);
    let help = match (is_mixed, first.is_some()) {
        (true, _) => "Replace the differing lists of the selected objects with one new list",
        (false, true) => "Add an item at the end",
        (false, false) => "Add items by clicking them on the map",
    };
    let button = flat_icon(Icon::Plus).selected(list.is_picking);
    let is_added = offer(ui, button, [&name, help], None).clicked();
    ui.weak(if is_mixed { MIXED.into() } else { counted(items.len(), "item", "items") });
    if !is_added {
        return None;
    }
    Some(match first {
        Some(first) => change(field, Some(Value::List([items, &[first]].concat())), false),
        None => PropertyEdit::Pick(PickOrder::item(field, items, items.len())),
    })
}

fn list_items(ui: &mut Ui, list: &Item<'_>, refusal: &mut Option<String>) -> Option<PropertyEdit> {
    let (field, items) = (list.field, items_of(list));
    let mut edit = None;
    let edited = |edit_items: &dyn Fn(&mut Vec<Value>), is_gradual| {
        let mut items = items.to_vec();
        edit_items(&mut items);
        Some(change(field, Some(Value::List(items)), is_gradual))
    };
    for (index, value) in items.iter().enumerate().take(MAX_ITEM_ROWS) {
        let name = format!("{} {}", field.name, index + 1);
        let item = Item { name, shown: Shown::Same(value), is_picking: false, ..*list };
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.add_space(12.0);
                let width = (ui.available_width() - 2.0 * BUTTON_WIDTH).max(40.0);
                let shown = ui.allocate_ui(vec2(width, 22.0), |ui| {
                    ui.set_width(width);
                    item.show(ui, width)
                });
                match shown.inner {
                    ItemEdit::Pick => edit = Some(PropertyEdit::Pick(PickOrder::item(field, items, index))),
                    ItemEdit::Entered(entered) => {
                        *refusal = refusal.take().or(entered.refusal);
                        if let Some(new) = entered.value.filter(|_| entered.is_changed) {
                            edit = edited(&|items| items[index] = new.clone(), entered.is_gradual);
                        }
                    }
                }
                let words: [&str; 2] = [&format!("Move {} up", item.name), "Swap it with the item above"];
                if offer(
                    ui,
                    flat_icon(Icon::ArrowUp),
                    words,
                    (index == 0).then_some("This item is already first"),
                )
                .clicked()
                {
                    edit = edited(&|items| items.swap(index - 1, index), false);
                }
                if icon_button(ui, Icon::Minus, &format!("Remove {}", item.name)).clicked() {
                    edit = edited(&|items| drop(items.remove(index)), false);
                }
            });
        });
    }
    if items.len() > MAX_ITEM_ROWS {
        ui.weak(format!("and {} more", items.len() - MAX_ITEM_ROWS));
    }
    edit
}
