//! The Objects tab, which lists every object and region in a table that can be searched and sorted.
//!
//! A job of the Paint workspace filters and sorts the rows. This file shows them and edits the query.

use egui::{Align, Button, Label, Layout, TextEdit, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::{ROW_HEIGHT, clickable_table};
use crate::editor::{EditorContext, ObjectColumn, ObjectQuery, ViewRequest};
use crate::ui::widgets::icon;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let objects = tab.paint.object_rows.value().map_or(&[][..], |(_, rows)| rows);
    let chosen = tab.chosen();
    let mut table = clickable_table(ui);
    for width in [200.0, 90.0, 120.0, 90.0, 90.0] {
        table = table.column(Column::exact(width).clip(true));
    }
    let mut query = tab.paint.object_query.clone();
    let table = table.column(Column::remainder().clip(true)).header(ROW_HEIGHT + 3.0, |mut header| {
        for column in ObjectColumn::ALL {
            header.col(|ui| {
                sort_button(ui, &mut query, column);
                if column == ObjectColumn::Details {
                    search_field(ui, &mut query.search, objects.len());
                }
            });
        }
    });
    if query != tab.paint.object_query {
        editor.send(ViewRequest::SetObjectQuery(query));
    }
    table.body(|mut body| {
        if objects.is_empty() {
            body.ui_mut().weak("Nothing to list. Place cities, units and labels from the palette, or name a selection as a region.");
        }
        body.rows(ROW_HEIGHT, objects.len(), |mut row| {
            let object = &objects[row.index()];
            row.set_selected(chosen == Some(&object.item));
            for column in ObjectColumn::ALL {
                row.col(|ui| {
                    ui.add(Label::new(object.cell(column)).truncate());
                });
            }
            if row.response().clicked() {
                editor.send(ViewRequest::Choose(object.item.clone()));
            }
        });
    });
}

fn sort_button(ui: &mut Ui, query: &mut ObjectQuery, column: ObjectColumn) {
    let name = column.title();
    let is_sorted = query.sorted_by == column;
    let arrow = icon(if query.descending { Icon::ChevronDown } else { Icon::ChevronUp });
    let button = if is_sorted { Button::new((name, arrow)) } else { Button::new(name) };
    ui.spacing_mut().button_padding.x = 0.0;
    let response = ui
        .add(button.frame(false))
        .accessible_name(format!("Sort by {name}"))
        .on_hover_text("Click to sort by it, and again to turn the order round");
    if response.clicked() {
        query.descending = is_sorted && !query.descending;
        query.sorted_by = column;
    }
}

fn search_field(ui: &mut Ui, search: &mut String, listed: usize) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let field = TextEdit::singleline(search)
            .hint_text("Search")
            .desired_width(160.0)
            .margin(egui::vec2(6.0, 2.0));
        ui.add(field)
            .accessible_name("Search the objects")
            .on_hover_text("List only those with all these words");
        ui.weak(format!("{listed} listed"));
    });
}
