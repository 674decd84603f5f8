//! The Objects tab, which lists every object and region in a table that can be filtered, sorted and edited.
//!
//! A job of the Paint workspace filters and sorts the rows, so for a few frames after an edit they are the old ones. A
//! click selects a row, and a click on a value of a selected row edits that value for all the selected objects.

mod cell_editing;
mod filter_bar;

use std::sync::Arc;

use cell_editing::{TypedCell, list_for};
use egui::{Button, Label, Popup, Response, ScrollArea, SetOpenCommand, Ui};
use egui_extras::{Column, TableRow};
use lucide_icons::Icon;

use super::{ROW_HEIGHT, clickable_table};
use crate::editor::{
    EditorContext, MapEdit, ObjectColumn, ObjectFilter, ObjectQuery, ObjectRequest, ObjectRow, ViewRequest,
};
use crate::map::{Object, ObjectSet};
use crate::ui::object_menus::selection_items;
use crate::ui::widgets::{icon, offer, tick};

/// What the table remembers from one frame to the next.
#[derive(Clone, Default)]
struct TableState {
    /// The row that was last clicked without Shift, where a range begins.
    anchor: usize,
    typed: Option<TypedCell>,
    /// The objects that were selected in the last frame.
    selected: ObjectSet,
}

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let rows = tab.paint.object_rows.value().map_or(&[][..], |(_, rows)| rows);
    let selected = tab.document.selected_objects();
    let id = ui.scope_id().with("object table");
    let mut state: TableState = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    state.typed.take_if(|typed| !typed.selected.is_copy_of(selected));
    let is_selected_elsewhere =
        !state.selected.is_copy_of(selected) && !ui.rect_contains_pointer(ui.max_rect());
    state.selected = selected.clone();

    let mut query = tab.paint.object_query.clone();
    filter_bar::show(ui, editor, &mut query, rows);
    let mut row_to_show = None;
    if is_selected_elsewhere && let Some(only) = selected.only() {
        row_to_show = rows.iter().position(|row| row.object() == Some(only));
        state.anchor = row_to_show.unwrap_or(state.anchor);
    }
    let rules = tab.document.map().rules();
    let columns = ObjectColumn::all(rules);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let mut table = clickable_table(ui).id_salt("objects");
        if let Some(index) = row_to_show {
            table = table.scroll_to_row(index, None).animate_scrolling(false);
        }
        for column in &columns {
            table = table.column(width_of(*column).clip(true));
        }
        let table = table.header(ROW_HEIGHT, |mut header| {
            for column in &columns {
                header.col(|ui| sort_button(ui, &mut query, *column, column.title(rules)));
            }
        });
        table.body(|mut body| {
            if rows.is_empty() {
                body.ui_mut().weak(why_empty(editor));
            }
            body.rows(ROW_HEIGHT, rows.len(), |mut row| state.show_row(&mut row, editor, rows, &columns));
        });
    });
    if query != tab.paint.object_query {
        editor.send(ViewRequest::SetObjectQuery(query));
    }
    ui.data_mut(|data| data.insert_temp(id, state));
}

fn why_empty(editor: EditorContext<'_>) -> &'static str {
    let paint = &editor.tab().paint;
    if paint.object_rows.value().is_none() {
        "Listing…"
    } else if paint.object_query.filter != ObjectFilter::default() || !paint.object_query.search.is_empty() {
        "Nothing matches the search and the filters."
    } else {
        "The map has no objects yet. Place cities, units and labels from the Palette, or name a selection as a region."
    }
}

fn width_of(column: ObjectColumn) -> Column {
    match column {
        ObjectColumn::Name => Column::exact(150.0),
        ObjectColumn::Kind | ObjectColumn::Owner => Column::exact(115.0),
        ObjectColumn::Class | ObjectColumn::Layer | ObjectColumn::Hex => Column::exact(80.0),
        ObjectColumn::Hp => Column::exact(44.0),
        ObjectColumn::Field(_) => Column::exact(96.0),
        ObjectColumn::Details => Column::remainder().at_least(120.0),
    }
}

impl TableState {
    fn show_row(
        &mut self,
        row: &mut TableRow<'_, '_>,
        editor: EditorContext<'_>,
        rows: &[ObjectRow],
        columns: &[ObjectColumn],
    ) {
        let index = row.index();
        let listed = &rows[index];
        let is_selected = match listed.object() {
            Some(object) => self.selected.contains(object),
            None => editor.tab().chosen().as_ref() == Some(&listed.item),
        };
        row.set_selected(is_selected);
        let mut has_begun_editing = false;
        for column in columns.iter().copied() {
            let (_, cell) = row.col(|ui| self.show_cell(ui, editor, listed, column));
            if let Some(object) = listed.object().filter(|_| is_selected) {
                has_begun_editing |= self.offer_editing(&cell, editor, object, column);
            }
        }
        let response = row.response();
        if response.clicked() && !has_begun_editing {
            self.select(&response, editor, rows, index);
        } else if response.secondary_clicked() && !is_selected {
            self.select_only(editor, listed, index);
        }
        Popup::context_menu(&response).show(|ui| context_menu(ui, editor, listed));
    }

    fn show_cell(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        listed: &ObjectRow,
        column: ObjectColumn,
    ) {
        if let Some(typed) = &mut self.typed
            && typed.column == column
            && listed.object() == Some(&typed.object)
        {
            if !typed.show(ui, editor) {
                self.typed = None;
            }
        } else {
            ui.add(Label::new(listed.cell(column)).truncate());
        }
    }

    /// Lets a cell of a selected row be edited. Returns whether a click has just begun that.
    fn offer_editing(
        &mut self,
        cell: &Response,
        editor: EditorContext<'_>,
        object: &Arc<Object>,
        column: ObjectColumn,
    ) -> bool {
        let is_clicked = cell.clicked() && cell.ctx.input(|input| input.modifiers.is_none());
        if let Some(value) = list_for(editor, column, object) {
            let menu = Popup::menu(cell).open_memory(is_clicked.then_some(SetOpenCommand::Toggle));
            menu.show(|ui| value.menu_items(ui, editor));
            return is_clicked;
        }
        if is_clicked {
            self.typed = TypedCell::begin(editor, column, object);
        }
        is_clicked && self.typed.is_some()
    }

    /// Shift selects from the last clicked row to this one, and Ctrl adds to what is selected or takes from it.
    fn select(&mut self, row: &Response, editor: EditorContext<'_>, rows: &[ObjectRow], index: usize) {
        let held = row.ctx.input(|input| input.modifiers);
        if !held.shift && !held.command || rows[index].object().is_none() {
            return self.select_only(editor, &rows[index], index);
        }
        self.anchor = if held.shift { self.anchor.min(rows.len() - 1) } else { index };
        let range = &rows[self.anchor.min(index)..=self.anchor.max(index)];
        let clicked: ObjectSet = range.iter().filter_map(ObjectRow::object).cloned().collect();
        editor.send(ObjectRequest::Select(match (held.shift, held.command) {
            (true, true) => self.selected.union(&clicked),
            (true, false) => clicked,
            (false, _) => self.selected.symmetric_difference(&clicked),
        }));
    }

    fn select_only(&mut self, editor: EditorContext<'_>, listed: &ObjectRow, index: usize) {
        self.anchor = index;
        if let Some(object) = listed.object() {
            editor.send(ObjectRequest::Select(ObjectSet::from_iter([Arc::clone(object)])));
        }
        editor.send(ViewRequest::Choose(listed.item.clone()));
    }
}

fn context_menu(ui: &mut Ui, editor: EditorContext<'_>, listed: &ObjectRow) {
    let item = |ui: &mut Ui, words: [&str; 2]| {
        offer(ui, Button::new((tick(false), words[0])), words, None).clicked()
    };
    let Some(object) = listed.object() else {
        if item(ui, ["Delete the region", "Remove the region’s name and outline. Its hexes stay as they are"])
        {
            editor.send(MapEdit::DeleteChosen);
        }
        return;
    };
    if item(ui, ["Show on the map", "Move the view to this object’s layer and hex"]) {
        editor.send(ViewRequest::GoTo { layer: object.layer.clone(), at: object.at });
    }
    if !editor.tab().document.selected_objects().is_empty() {
        ui.separator();
        selection_items(ui, editor);
    }
}

fn sort_button(ui: &mut Ui, query: &mut ObjectQuery, column: ObjectColumn, name: &str) {
    let is_sorted = query.sorted_by == column;
    let arrow = icon(if query.descending { Icon::ChevronDown } else { Icon::ChevronUp });
    let button = if is_sorted { Button::new((name, arrow)) } else { Button::new(name) };
    ui.spacing_mut().button_padding.x = 0.0;
    let response = ui
        .add(button.frame(false))
        .accessible_name(format!("Sort by {name}"))
        .on_hover_text("Click to sort the table by this heading. Click again to reverse the order");
    if response.clicked() {
        query.descending = is_sorted && !query.descending;
        query.sorted_by = column;
    }
}
