//! The part of the inspector that shows the chosen object or region: its title, its delete button and its form.

use egui::Ui;
use lucide_icons::Icon;

use super::{form, object_form, region_form};
use crate::editor::{ChosenItem, EditorContext, MapEdit};
use crate::ui::widgets::{icon_button, title_line};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let Some(chosen) = editor.tab().chosen() else { return };
    let title = match chosen {
        ChosenItem::Object(object) => format!("{} at {}", object.class.name(), object.at),
        ChosenItem::Region(_) => "Region".into(),
    };
    if title_line(ui, &title, |ui| icon_button(ui, Icon::Trash2, "Delete it").clicked()) {
        editor.send(MapEdit::DeleteChosen);
        return;
    }
    ui.spacing_mut().combo_width = form::control_width(ui);
    ui.push_id("chosen", |ui| match chosen {
        ChosenItem::Object(object) => object_form::show(ui, editor, object),
        ChosenItem::Region(id) => {
            let regions = &editor.tab().document.map().metadata().regions;
            for region in regions.iter().filter(|region| region.id == *id) {
                region_form::show(ui, editor, region);
            }
        }
    });
    ui.separator();
}
