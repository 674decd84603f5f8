//! The part of the inspector that shows the selected objects or the chosen region: a title, its buttons and a form.

use egui::Ui;
use lucide_icons::Icon;

use super::{form, object_form, region_form};
use crate::editor::{ChosenItem, Command, EditorContext, MapEdit};
use crate::ui::object_menus::summary;
use crate::ui::widgets::{command_icon, icon_button, title_line};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    if !editor.tab().has_chosen() {
        return;
    }
    let summary = summary(ui, editor);
    let chosen = editor.tab().chosen();
    let title = match &chosen {
        Some(ChosenItem::Object(object)) => format!("{} at {}", object.class.name(), object.at),
        Some(ChosenItem::Region(_)) => "Region".into(),
        None => summary.title.clone(),
    };
    let is_deleted = title_line(ui, &title, |ui| {
        let delete =
            icon_button(ui, Icon::Trash2, if chosen.is_some() { "Delete it" } else { "Delete them" });
        if !matches!(chosen, Some(ChosenItem::Region(_))) {
            command_icon(ui, editor, Command::Duplicate, Icon::CopyPlus);
        }
        delete.clicked()
    });
    if is_deleted {
        editor.send(MapEdit::DeleteChosen);
        return;
    }
    ui.spacing_mut().combo_width = form::control_width(ui);
    ui.push_id("chosen", |ui| match &chosen {
        Some(ChosenItem::Object(_)) | None => object_form::show(ui, editor, &summary),
        Some(ChosenItem::Region(id)) => {
            let regions = &editor.tab().document.map().metadata().regions;
            for region in regions.iter().filter(|region| region.id == *id) {
                region_form::show(ui, editor, region);
            }
        }
    });
    ui.separator();
}
