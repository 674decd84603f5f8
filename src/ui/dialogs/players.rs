//! The dialog that edits the map's players, with their colours, factions, teams, stocks and techs. Nothing changes before OK.

use egui::{DragValue, Label, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::{DialogStatus, buttons};
use crate::colour::Colour;
use crate::editor::{EditorContext, MapEdit, PickTarget};
use crate::id::Id;
use crate::map::{Controller, Holder, Map, Player};
use crate::rules::{Commodity, Rules, Stock};
use crate::ui::properties::edit_properties;
use crate::ui::widgets::{choice, icon, icon_button};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, players: &mut Vec<Player>) -> DialogStatus {
    ui.set_width(520.0);
    ui.heading("Players");
    let original_players = &editor.tab().document.map().metadata().players;
    // A player's default colour depends on the list of players, so colours are read from a map with the edited list.
    let mut map = editor.tab().document.map().clone();
    map.metadata_mut().players.clone_from(players);
    let mut removed = None;
    // The list has a fixed height, so that the buttons stay put as players come and go.
    let height = (ui.ctx().content_rect().height() * 0.6).min(560.0);
    let list = ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
    list.stick_to_bottom(players.len() > original_players.len()).show(ui, |ui| {
        if players.is_empty() {
            ui.weak(
                "A player owns territory, units and buildings. A player’s techs protect the caves that they own.",
            );
        }
        for (index, player) in players.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    colour_and_name(ui, &map, player);
                    faction_choice(ui, map.rules(), &mut player.faction);
                    if icon_button(ui, Icon::Trash2, "Remove the player").clicked() {
                        removed = Some(index);
                    }
                });
                ui.horizontal(|ui| side_controls(ui, player));
                ui.horizontal(|ui| stock_controls(ui, map.rules(), &mut player.stock));
                ui.horizontal_wrapped(|ui| tech_checkboxes(ui, map.rules(), player));
                let target = PickTarget::Player(player.id.clone());
                edit_properties(ui, editor, (Holder::Player, &mut player.properties), target);
            });
            ui.separator();
        }
    });
    if let Some(index) = removed {
        // The later players move up in the list, and must keep the default colours that they had.
        for player in &mut players[index..] {
            player.colour = Some(map.owner_colour(&player.id));
        }
        players.remove(index);
    }
    ui.horizontal(|ui| {
        let add_button = ui.button((icon(Icon::Plus), "Add a player")).accessible_name("Add a player");
        if add_button
            .on_hover_text("Add a player. You can then paint their territory from the palette")
            .clicked()
        {
            players.push(map.new_player(players.iter().chain(original_players)));
        }
        removal_warning(ui, original_players, players);
    });
    let status = buttons::confirm(ui, "OK", None);
    if status == DialogStatus::Done {
        editor.send(MapEdit::SetPlayers(players.clone()));
    }
    status
}

fn colour_and_name(ui: &mut Ui, map: &Map, player: &mut Player) {
    let Colour(mut colour) = map.owner_colour(&player.id);
    let colour_button = ui.color_edit_button_srgb(&mut colour).accessible_name("Colour");
    if colour_button.on_hover_text("The colour of this player’s borders, flags and units").changed() {
        player.colour = Some(Colour(colour));
    }
    ui.add(TextEdit::singleline(&mut player.name).hint_text(player.id.title()))
        .accessible_name("Name")
        .on_hover_text(format!("The player’s name. Files and siege plans use the id “{}”", player.id));
}

/// The player's own faction is among the choices even if the ruleset lacks it.
fn faction_choice(ui: &mut Ui, rules: &Rules, faction: &mut Id) {
    let mut choices: Vec<_> =
        rules.factions.iter().map(|known| (known.id.clone(), known.name.clone())).collect();
    choices.push((Id::NONE, "No faction".into()));
    if !faction.is_none() && rules.factions.find(faction.as_str()).is_none() {
        choices.push((faction.clone(), faction.title()));
    }
    choice(ui, ["Faction", "Only a dwarf player’s cities reach below ground"], faction, choices);
}

fn side_controls(ui: &mut Ui, player: &mut Player) {
    let controllers = [(Controller::Human, "Human"), (Controller::Computer, "Computer")];
    choice(
        ui,
        ["Played by", "Doline only stores this for your game. In a timed plan every unit follows its orders"],
        &mut player.controller,
        controllers,
    );
    let mut team = if player.team.is_none() { String::new() } else { player.team.to_string() };
    let field = ui.add(TextEdit::singleline(&mut team).hint_text("No team").desired_width(120.0));
    if field
        .accessible_name("Team")
        .on_hover_text("Players of one team are allies, and win or lose together")
        .changed()
    {
        player.team = Id::new(&team.replace(' ', "_"));
    }
}

fn stock_controls(ui: &mut Ui, rules: &Rules, own: &mut Option<Stock>) {
    let usual = rules.timed.starting_stock;
    let mut stock = own.unwrap_or(usual);
    for commodity in Commodity::ALL {
        let field = DragValue::new(stock.amount_mut(commodity)).suffix(format!(" {}", commodity.name()));
        if ui
            .add(field)
            .accessible_name(Id::new(commodity.name()).title())
            .on_hover_text("The amount that the player has at the start of a timed plan")
            .changed()
        {
            *own = (stock != usual).then_some(stock);
        }
    }
}

fn tech_checkboxes(ui: &mut Ui, rules: &Rules, player: &mut Player) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for tech in rules.techs.iter() {
        let mut is_known = player.techs.contains(&tech.id);
        if ui.checkbox(&mut is_known, &tech.name).on_hover_text(&tech.description).changed() {
            if is_known {
                player.techs.push(tech.id.clone());
            } else {
                player.techs.retain(|known| *known != tech.id);
            }
        }
    }
}

fn removal_warning(ui: &mut Ui, original_players: &[Player], players: &[Player]) {
    let removed: Vec<_> = original_players
        .iter()
        .filter(|original| players.iter().all(|player| player.id != original.id))
        .map(Player::title)
        .collect();
    if !removed.is_empty() {
        let text = format!("Everything that belongs to {} will have no owner.", removed.join(", "));
        ui.add(Label::new(RichText::new(text).color(ui.visuals().warn_fg_color)).truncate());
    }
}
