//! The Changes tab, which lists how the map differs from another file. A click on a change goes to its place.

use egui::{Button, Label, Ui};
use egui_extras::Column;

use super::{ROW_HEIGHT, clickable_table};
use crate::editor::{Command, EditorContext, Tab, ViewRequest};
use crate::text::counted;
use crate::ui::widgets::{button, command_button};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    ui.horizontal(|ui| {
        command_button(ui, editor, Command::CompareWithFile, Button::new("Choose a file…"));
        if tab.import_export.compared_map.is_some()
            && button(ui, "Stop comparing", "Stop showing the differences from the other file")
        {
            editor.send(ViewRequest::StopComparing);
        }
        ui.weak(summary(tab));
    });
    let Some((_, changes)) = tab.import_export.changes.value() else { return };
    let table =
        clickable_table(ui).column(Column::exact(150.0).clip(true)).column(Column::remainder().clip(true));
    table.body(|body| {
        body.rows(ROW_HEIGHT, changes.listed.len(), |mut row| {
            let change = &changes.listed[row.index()];
            row.col(|ui| {
                ui.weak(match &change.place {
                    Some((layer, at)) => format!("{} {at}", layer.title()),
                    None => "The whole map".into(),
                });
            });
            row.col(|ui| {
                ui.add(Label::new(change.abridged().to_string()).truncate());
            });
            if row.response().clicked()
                && let Some((layer, at)) = &change.place
                && tab.document.map().grid().contains(*at)
            {
                editor.send(ViewRequest::GoTo { layer: layer.clone(), at: *at });
            }
        });
    });
}

fn summary(tab: &Tab) -> String {
    let Some(compared) = &tab.import_export.compared_map else {
        return "Choose a map file to compare this map with. Choose the map’s own file to see what you have changed since you saved it.".into();
    };
    let Some((_, changes)) = tab.import_export.changes.value() else { return "Comparing…".into() };
    let prefix = if changes.is_whole { "" } else { "The first " };
    let count = counted(changes.listed.len(), "change", "changes");
    format!("{prefix}{count} since {}", compared.0.name)
}
