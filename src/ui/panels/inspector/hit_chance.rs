//! The part of the inspector that works out the chance that a shot harms a column.

use egui::{RichText, Ui};

use crate::grid::Coord;
use crate::map::Map;
use crate::siege::{ChanceTerm, TechOverrides, hit_chance};
use crate::survey;
use crate::text::percent;
use crate::ui::theme::Colours;
use crate::ui::widgets::{heading, term};

pub(super) fn chance(ui: &mut Ui, map: &Map, techs: &TechOverrides, at: Coord) {
    heading(ui, "Chance of a hit");
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
    let colours = Colours::of(ui);
    match survey::breach(map, at) {
        Some(breach) => _ = ui.colored_label(colours.danger, format!("Breached: {breach}.")),
        None if survey::is_sunk(map, at) => _ = ui.colored_label(colours.danger, "The surface has sunk."),
        None => {}
    }
    let Some(terms) = hit_chance(map, techs, at) else {
        ui.weak("No floor here is undermined, so a shot does nothing.");
        return;
    };
    for ChanceTerm { name, value, has_effect } in terms.terms(map, at) {
        let colour = if has_effect { colours.text } else { colours.weak };
        term(ui, RichText::new(name).color(colour), RichText::new(value).color(colour));
    }
    term(
        ui,
        RichText::new("Each shot").strong(),
        RichText::new(percent(terms.chance())).size(18.0).color(colours.accent),
    );
    let keeper = map.owner_title(&map.hex(terms.keeper_layer, at).owner);
    let next = ["cracks it", "collapses a floor", "brings it all down"][usize::from(terms.damage.min(2))];
    let layer = &map.layer(terms.keeper_layer).kind.name;
    let next =
        if terms.chance() > 0.0 { format!("The next hit {next}") } else { "No shot can harm it".into() };
    ui.label(RichText::new(format!("{next}. Kept by {keeper}, on {layer}.")).small().weak());
}
