//! The top of the inspector: the chosen object or region, and the picture being traced.

use egui::Ui;
use lucide_icons::Icon;

use super::object_form::object;
use super::region_form::region;
use super::tracing_form::tracing;
use crate::editor::{ChosenItem, Editor};
use crate::ui::widgets::{icon_button, title_line};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    tracing(ui, editor);
    let Some(chosen) = editor.tab().chosen().cloned() else { return };
    let map = editor.tab().document.map().clone();
    let title = match &chosen {
        ChosenItem::Object(object) => format!("{} at {}", object.class.name(), object.at),
        ChosenItem::Region(_) => "Region".into(),
    };
    if title_line(ui, &title, |ui| icon_button(ui, Icon::Trash2, "Delete it").clicked()) {
        return editor.delete_chosen();
    }
    ui.spacing_mut().combo_width = ui.available_width() - 66.0;
    ui.push_id("chosen", |ui| match &chosen {
        ChosenItem::Object(old) => object(ui, editor, &map, old),
        ChosenItem::Region(id) => map
            .metadata()
            .regions
            .iter()
            .filter(|it| it.id == *id)
            .for_each(|old| region(ui, editor, &map, old)),
    });
    ui.separator();
}
