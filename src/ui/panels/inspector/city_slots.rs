//! The building slots of the chosen city. Each city has one on the surface, and a dwarf city has one on each floor too.

use egui::Ui;

use super::form::grid;
use crate::editor::{EditorContext, MapEdit};
use crate::id::Id;
use crate::map::{Class, LayerIndex, Object};
use crate::ui::object_menus::kinds_of;
use crate::ui::widgets::{button, choice, heading};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, city: &Object) {
    let map = editor.tab().document.map();
    let reaches_underground = map.delving_city(city.at).is_some();
    heading(ui, "Building slots");
    grid(ui, "slots").show(ui, |ui| {
        slot_row(ui, editor, city, map.surface());
        if reaches_underground {
            for floor in map.floors() {
                slot_row(ui, editor, city, floor);
            }
        }
    });
    ui.small(match map.descent(city.at).next_back() {
        Some(upper) => {
            format!("The city’s own descent leads down to {}.", map.layer(upper.below()).kind.name)
        }
        None if reaches_underground => {
            "The city gets a descent, its own way down, when the floor under it is hollow.".into()
        }
        None => "Only a dwarf player’s city reaches below ground.".into(),
    });
}

/// Shows the tech that a slot needs, or a button that digs the slot out, or the choice of its building.
fn slot_row(ui: &mut Ui, editor: EditorContext<'_>, city: &Object, layer: LayerIndex) {
    let map = editor.tab().document.map();
    let layer_name = &map.layer(layer).kind.name;
    let objects = map.objects.at(city.at);
    let building = objects
        .iter()
        .find(|object| object.class == Class::Building && object.layer == *map.layer(layer).id());
    let mut kind = building.map_or(Id::NONE, |building| building.kind.clone());
    ui.weak(layer_name);
    if kind.is_none()
        && let Some(tech) = map.missing_tech(&city.owner, layer)
    {
        ui.weak(format!("Needs {}", tech.title()))
            .on_hover_text("Give the player this tech under “Players…” in the Map menu");
    } else if map.layer(layer).is_underground() && !map.hex(layer, city.at).hollow {
        if button(
            ui,
            &format!("Hollow {layer_name}"),
            "Dig out the hex under the city, so that the city can build there",
        ) {
            editor.send(MapEdit::HollowCityFloor { city: Box::new(city.clone()), layer });
        }
    } else {
        let name = format!("Building on {layer_name}");
        let choices = [(Id::NONE, "Empty".into())].into_iter().chain(kinds_of(Class::Building, map.rules()));
        if choice(ui, [&name, "What the city has built on this layer"], &mut kind, choices) {
            editor.send(MapEdit::SetCityBuilding { city: Box::new(city.clone()), layer, kind });
        }
    }
    ui.end_row();
}
