//! The map's players, with their colours and techs.

use egui::{ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::{Answer, confirm};
use crate::colour::Colour;
use crate::editor::Editor;
use crate::id::Id;
use crate::map::Player;
use crate::ui::widgets::{icon, icon_button};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, players: &mut Vec<Player>) -> Answer {
    ui.set_width(520.0);
    ui.heading("Players");
    if players.is_empty() {
        ui.weak(
            "A player owns territory, units and buildings. Their techs protect the caves that they keep.",
        );
    }
    let mut map = editor.tab().document.map().clone();
    let listed = std::mem::replace(&mut map.about_mut().players, players.clone());
    let mut removed = None;
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6).show(ui, |ui| {
        for (number, player) in players.iter_mut().enumerate() {
            ui.push_id(number, |ui| {
                ui.horizontal(|ui| {
                    let Colour(mut colour) = map.owner_colour(&player.id);
                    if ui.color_edit_button_srgb(&mut colour).accessible_name("Colour").changed() {
                        player.colour = Some(Colour(colour));
                    }
                    ui.add(TextEdit::singleline(&mut player.name).hint_text(player.id.title()))
                        .accessible_name("Name");
                    removed = removed
                        .or(icon_button(ui, Icon::Trash2, "Remove the player").clicked().then_some(number));
                });
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for tech in map.rules().techs.iter() {
                        let mut known = player.techs.contains(&tech.id);
                        if ui.checkbox(&mut known, &tech.name).on_hover_text(&tech.description).changed() {
                            player.techs.retain(|other| *other != tech.id);
                            player.techs.extend(known.then(|| tech.id.clone()));
                        }
                    }
                });
            });
            ui.separator();
        }
    });
    removed.into_iter().for_each(|number| _ = players.remove(number));
    if ui.button((icon(Icon::Plus), "Add a player")).accessible_name("Add a player").clicked() {
        let is_free = |id: &Id| players.iter().chain(&listed).all(|player| player.id != *id);
        let id = (1..).map(|number| Id::new(&format!("player_{number}"))).find(is_free);
        players.push(Player { id: id.unwrap_or_default(), ..Player::default() });
    }
    confirm(ui, "OK", None, || editor.set_players(players.clone()))
}
