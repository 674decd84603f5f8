//! The form that edits properties: first the fields that mods declare, each with its own control, and then the free ones.
//!
//! The form shows any number of holders at once, and a value in which they differ as "Mixed". It changes nothing
//! itself, but returns the edit that the user has made in this frame. It never returns a value that its field refuses.

mod field_rows;
mod free_rows;
mod id_row;
mod item_controls;
mod reference_lists;
mod summary;
mod text_entry;

use std::sync::Arc;

use egui::Ui;
pub(in crate::ui) use id_row::id_field;
use summary::{CachedSummary, Summary};
pub(in crate::ui) use text_entry::label_width;

use crate::editor::{EditorContext, FieldRequest, PickOrder, PickTarget};
use crate::map::{Holder, Properties, PropertyChange};

pub(in crate::ui) enum PropertyEdit {
    Change(PropertyChange),
    /// The user wants to choose the value on the map.
    Pick(PickOrder),
}

/// Draws the form for `holders`. If the user asks to pick a value on the map, it is picked for `target`.
pub(in crate::ui) fn properties_form<'a>(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    holders: impl IntoIterator<Item = (Holder<'a>, &'a Properties)>,
    target: PickTarget,
) -> Option<PropertyChange> {
    let rules = editor.tab().document.map().rules();
    form(ui, editor, &Summary::of(rules, holders), target)
}

/// Draws the form for the selected objects. They may be very many, so they are read only when they have changed.
pub(in crate::ui) fn selected_objects_form(ui: &mut Ui, editor: EditorContext<'_>) -> Option<PropertyChange> {
    let document = &editor.tab().document;
    let (rules, selected) = (document.map().rules(), document.selected_objects());
    let id = egui::Id::unique("properties of the selected objects");
    let cached = ui
        .data(|data| data.get_temp::<Arc<CachedSummary>>(id))
        .filter(|cached| cached.is_of(rules, selected));
    let cached = cached.unwrap_or_else(|| Arc::new(CachedSummary::of(rules, selected)));
    ui.data_mut(|data| data.insert_temp(id, Arc::clone(&cached)));
    form(ui, editor, &cached.summary, PickTarget::SelectedObjects)
}

fn form(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    summary: &Summary,
    target: PickTarget,
) -> Option<PropertyChange> {
    let mut edit = None;
    for row in &summary.fields {
        let shown = ui.push_id(row.field.id.as_str(), |ui| field_rows::show(ui, editor, row, &target));
        edit = edit.or(shown.inner);
    }
    let is_field = |key: &str| summary.fields.iter().any(|row| row.field.id == key);
    let rows = summary.free.iter().map(|(key, value)| (key.as_str(), value.shown())).collect();
    let free = free_rows::show(ui, &rows, &is_field);
    match edit {
        Some(PropertyEdit::Change(change)) => Some(change),
        Some(PropertyEdit::Pick(order)) => {
            editor.send(FieldRequest::Pick(target, order));
            None
        }
        None => free,
    }
}

/// Draws the form for one holder of a dialog, and makes the change in `properties`.
pub(in crate::ui) fn edit_properties(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    (holder, properties): (Holder<'_>, &mut Properties),
    target: PickTarget,
) {
    let Some(change) = properties_form(ui, editor, [(holder, &*properties)], target) else { return };
    change.apply_to(properties);
}

/// Edits keys and values that belong to no holder yet, and so have no fields.
pub(in crate::ui) fn edit_free_properties(ui: &mut Ui, properties: &mut Properties) {
    let rows = properties.iter().map(|(key, value)| (key.as_str(), summary::Shown::Same(value))).collect();
    if let Some(change) = free_rows::show(ui, &rows, &|_| false) {
        change.apply_to(properties);
    }
}
