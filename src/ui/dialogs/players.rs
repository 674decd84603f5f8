//! The map's players, with their colours and techs.

use egui::{ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::Answer;
use super::buttons::confirm;
use crate::colour::Colour;
use crate::editor::Editor;
use crate::id::Id;
use crate::map::Player;
use crate::ui::widgets::{choice, icon, icon_button, properties_editor};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, players: &mut Vec<Player>) -> Answer {
    ui.set_width(520.0);
    ui.heading("Players");
    let mut map = editor.tab().document.map().clone();
    let listed = std::mem::replace(&mut map.metadata_mut().players, players.clone());
    let mut removed = None;
    // Of one height, so that the buttons stay put as players come and go.
    let height = (ui.ctx().content_rect().height() * 0.6).min(560.0);
    let has_grown = players.len() > listed.len();
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).stick_to_bottom(has_grown).show(ui, |ui| {
        if players.is_empty() {
            ui.weak("A player owns territory, units and buildings. Their techs protect the caves that they keep.");
        }
        for (number, player) in players.iter_mut().enumerate() {
            ui.push_id(number, |ui| {
                ui.horizontal(|ui| {
                    let Colour(mut colour) = map.owner_colour(&player.id);
                    if ui.color_edit_button_srgb(&mut colour).accessible_name("Colour").on_hover_text("That of their borders, flags and units").changed() {
                        player.colour = Some(Colour(colour));
                    }
                    ui.add(TextEdit::singleline(&mut player.name).hint_text(player.id.title()))
                        .accessible_name("Name").on_hover_text(format!("Files and plans call them “{}”", player.id));
                    let factions =
                        map.rules().factions.iter().map(|faction| (faction.id.clone(), faction.name.clone()));
                    let unknown = map
                        .rules()
                        .factions
                        .find(player.faction.as_str())
                        .is_none()
                        .then(|| player.faction.clone());
                    let others = [Id::NONE]
                        .into_iter()
                        .chain(unknown.filter(|id| !id.is_none()))
                        .map(|id| (id.clone(), if id.is_none() { "No faction".into() } else { id.title() }));
                    choice(ui, ["Faction", "Only a dwarf player’s cities reach below ground"], &mut player.faction, factions.chain(others));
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
                properties_editor(ui, &mut player.properties);
            });
            ui.separator();
        }
    });
    if let Some(number) = removed {
        // A colour that followed from a place in the list must not change with it.
        players[number..].iter_mut().for_each(|player| player.colour = Some(map.owner_colour(&player.id)));
        players.remove(number);
    }
    ui.horizontal(|ui| {
        if ui
            .button((icon(Icon::Plus), "Add a player"))
            .accessible_name("Add a player")
            .on_hover_text("The palette then offers their territory")
            .clicked()
        {
            players.push(map.new_player(players.iter().chain(&listed)));
        }
        let gone: Vec<_> =
            listed.iter().filter(|old| players.iter().all(|it| it.id != old.id)).map(Player::title).collect();
        if !gone.is_empty() {
            let text = format!("All that is held by {} will be unclaimed.", gone.join(", "));
            ui.add(egui::Label::new(egui::RichText::new(text).color(ui.visuals().warn_fg_color)).truncate());
        }
    });
    confirm(ui, "OK", None, || editor.set_players(players.clone()))
}
