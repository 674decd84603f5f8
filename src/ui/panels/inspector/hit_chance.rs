//! The part of the inspector that works out the chance that a shot harms a column.

use egui::{Label, RichText, Ui};

use crate::grid::Coord;
use crate::map::Map;
use crate::siege::{ChanceTerm, Impact, TechOverrides, hit_chance};
use crate::survey;
use crate::text::percent;
use crate::ui::terms::explained;
use crate::ui::theme::Colours;
use crate::ui::widgets::{heading, term};

/// The most weapons with a power or a splash that get lines of their own.
const MAX_WEAPONS: usize = 6;

pub(super) fn show(ui: &mut Ui, map: &Map, techs: &TechOverrides, at: Coord) {
    heading(ui, "Chance of a hit");
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    let colours = Colours::of(ui);
    if let Some(breach) = survey::breach(map, at) {
        explained(ui, Label::new(RichText::new(format!("Breached: {breach}.")).color(colours.danger)));
    } else if survey::is_sunk(map, at) {
        explained(ui, Label::new(RichText::new("The surface has sunk.").color(colours.danger)));
    }
    let Some(hit) = hit_chance(map, techs, at) else {
        explained(
            ui,
            Label::new(RichText::new("No floor here is undermined, so a shot does nothing.").weak()),
        );
        return;
    };
    for ChanceTerm { name, value, has_effect } in hit.terms(map, at, Impact::PLAIN) {
        let colour = if has_effect { colours.text } else { colours.weak };
        term(ui, RichText::new(name).color(colour), RichText::new(value).color(colour));
    }
    let total = RichText::new(percent(hit.chance(Impact::PLAIN))).size(18.0).color(colours.accent);
    term(ui, RichText::new("Each shot").strong(), total);
    let special =
        map.rules().weapons.iter().filter(|weapon| weapon.power.is_some() || weapon.splash.radius > 0);
    for weapon in special.take(MAX_WEAPONS) {
        let line = |ui: &mut Ui, name: String, impact| {
            term(ui, RichText::new(name), RichText::new(percent(hit.chance(impact))));
        };
        if let Some(power) = weapon.power {
            line(ui, format!("{}, power {power}", weapon.name), Impact::direct(weapon));
        }
        if weapon.splash.radius > 0 {
            line(ui, format!("{} splash", weapon.name), Impact::splash(weapon));
        }
    }
    let effect = match hit.damage {
        0 => "The next hit cracks this column",
        1 => "The next hit collapses one floor of this column",
        _ => "The next hit collapses the whole column",
    };
    let outlook = if hit.chance(Impact::PLAIN) > 0.0 { effect } else { "No shot can damage this column" };
    let owner = &map.hex(hit.keeper_layer, at).owner;
    let layer = &map.layer(hit.keeper_layer).kind.name;
    let keeper = if owner.is_none() {
        format!("It has no keeper, since nobody owns this hex on {layer}")
    } else {
        format!("Its keeper is {}, the owner of this hex on {layer}", map.owner_title(owner))
    };
    explained(ui, Label::new(RichText::new(format!("{outlook}. {keeper}.")).small().weak()));
}
