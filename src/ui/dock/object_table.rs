//! Every object and region, in a table that can be searched and sorted.

use egui::{Button, Label, TextEdit, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::{ROW_HEIGHT, table};
use crate::editor::{Editor, OBJECT_COLUMNS};
use crate::ui::widgets::icon;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let tab = editor.tab_mut();
    let (rows, chosen) =
        (tab.paint.object_rows.value().map_or(&[][..], |(_, rows)| rows), tab.chosen().cloned());
    let (query, mut clicked) = (&mut tab.paint.object_query, None);
    let widths = [200.0, 90.0, 120.0, 90.0, 90.0].map(|width| Column::exact(width).clip(true));
    let table = widths
        .into_iter()
        .fold(table(ui), |table, column| table.column(column))
        .column(Column::remainder().clip(true));
    let table = table.header(ROW_HEIGHT + 3.0, |mut header| {
        for (column, name) in OBJECT_COLUMNS.into_iter().enumerate() {
            header.col(|ui| {
                let arrow = icon(if query.descending { Icon::ChevronDown } else { Icon::ChevronUp });
                let button =
                    if query.sorted_by == column { Button::new((name, arrow)) } else { Button::new(name) };
                ui.spacing_mut().button_padding.x = 0.0;
                if ui
                    .add(button.frame(false))
                    .accessible_name(format!("Sort by {name}"))
                    .on_hover_text("Click to sort by it, and again to turn the order round")
                    .clicked()
                {
                    (query.descending, query.sorted_by) =
                        (query.sorted_by == column && !query.descending, column);
                }
                if column + 1 == OBJECT_COLUMNS.len() {
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        let field = TextEdit::singleline(&mut query.search)
                            .hint_text("Search")
                            .desired_width(160.0)
                            .margin(egui::vec2(6.0, 2.0));
                        ui.add(field)
                            .accessible_name("Search the objects")
                            .on_hover_text("List only those with all these words");
                        ui.weak(format!("{} listed", rows.len()));
                    });
                }
            });
        }
    });
    table.body(|mut body| {
        if rows.is_empty() {
            body.ui_mut().weak("Nothing to list. Place cities, units and labels from the palette, or name a selection as a region.");
        }
        body.rows(ROW_HEIGHT, rows.len(), |mut line| {
            let row = &rows[line.index()];
            line.set_selected(chosen.as_ref() == Some(&row.subject));
            row.cells.iter().for_each(|cell| _ = line.col(|ui| _ = ui.add(Label::new(cell).truncate())));
            clicked = clicked.take().or(line.response().clicked().then(|| row.subject.clone()));
        });
    });
    clicked.into_iter().for_each(|subject| editor.choose(subject));
}
