//! What differs from the file that the map is compared with. A click goes to the place.

use egui::{Button, Label, Ui};
use egui_extras::Column;

use super::{ROW_HEIGHT, table};
use crate::editor::{Command, Editor};
use crate::survey::Overlay;
use crate::text::counted;
use crate::ui::widgets::command_button;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        command_button(ui, editor, Command::CompareWithFile, Button::new("Choose a file…"));
        let tab = editor.tab_mut();
        if tab.exchanges.compared_map.is_some()
            && crate::ui::widgets::button(ui, "Stop comparing", "Forget the other file")
        {
            tab.exchanges.compared_map = None;
            tab.view.overlay.take_if(|overlay| *overlay == Overlay::Changes);
        }
        ui.weak(match (&tab.exchanges.compared_map, tab.exchanges.changes.value()) {
            (None, _) => "Compare the map with a file, such as its own as it was last saved.".into(),
            (_, None) => "Comparing…".into(),
            (Some(rival), Some((_, changes))) => {
                let count = counted(changes.listed.len(), "change", "changes");
                format!("{}{count} since {}", if changes.is_whole { "" } else { "The first " }, rival.0.name)
            }
        });
    });
    let (Some((_, changes)), mut clicked) = (editor.tab().exchanges.changes.value(), None) else { return };
    table(ui).column(Column::exact(150.0).clip(true)).column(Column::remainder().clip(true)).body(|body| {
        body.rows(ROW_HEIGHT, changes.listed.len(), |mut row| {
            let change = &changes.listed[row.index()];
            row.col(|ui| {
                _ = ui.weak(
                    change
                        .place
                        .as_ref()
                        .map_or("The whole map".into(), |(layer, at)| format!("{} {at}", layer.title())),
                )
            });
            row.col(|ui| _ = ui.add(Label::new(change.abridged().to_string()).truncate()));
            clicked = clicked.take().or(change.place.clone().filter(|_| row.response().clicked()));
        });
    });
    if let Some((layer, at)) = clicked.filter(|(_, at)| editor.tab().document.map().grid().contains(*at)) {
        editor.go_to(&layer, at);
    }
}
