//! The building slots of the chosen city.

use egui::{Grid, Ui};

use super::form::kinds;
use crate::editor::{Editor, MapEdit};
use crate::id::Id;
use crate::map::{Class, Map, Object};
use crate::ui::widgets::{choice, heading};

/// One for the surface, and for a dwarf city one on each floor.
pub(super) fn slots(ui: &mut Ui, editor: &mut Editor, map: &Map, city: &Object) {
    let (at, delves) = (city.at, map.delving_city(city.at).is_some());
    heading(ui, "Building slots");
    Grid::new("slots").num_columns(2).min_col_width(50.0).show(ui, |ui| {
        for layer in [map.surface()].into_iter().chain(map.floors().filter(|_| delves)) {
            let (id, name) = (map.layer(layer).id(), &map.layer(layer).kind.name);
            let is_here = |it: &Object| it.class == Class::Building && it.layer == *id;
            let mut kind = map
                .objects
                .at(at)
                .iter()
                .find(|it| is_here(it))
                .map(|it| it.kind.clone())
                .unwrap_or_default();
            let choices = [(Id::NONE, "Empty".into())].into_iter().chain(kinds(&map.rules().buildings));
            ui.weak(name);
            if let Some(tech) = map.missing_tech(&city.owner, layer).filter(|_| kind.is_none()) {
                ui.weak(format!("Needs {}", tech.title()))
                    .on_hover_text("Techs are given under Map, Players");
            } else if map.layer(layer).is_underground() && !map.hex(layer, at).hollow {
                if ui
                    .button(format!("Hollow {name}"))
                    .on_hover_text("Dig out the hex under the city, so that it can be built in")
                    .clicked()
                {
                    editor.send(MapEdit::HollowCityFloor { city: Box::new(city.clone()), layer });
                }
            } else if choice(
                ui,
                [&format!("Building on {name}"), "What the city has built on this layer"],
                &mut kind,
                choices,
            ) {
                editor.send(MapEdit::SetCityBuilding { city: Box::new(city.clone()), layer, kind });
            }
            ui.end_row();
        }
    });
    ui.small(match map.descent(at).last() {
        Some(upper) => format!("Its own descent leads down to {}.", map.layer(upper.below()).kind.name),
        None if delves => "It gets a descent when the floor under it is hollow.".into(),
        None => "Only a dwarf player’s city reaches below ground.".into(),
    });
}
