//! What each kind of pass does. `recipe/pass_kinds.rs` defines their parameters.
//!
//! A pass changes one layer through its `PassContext`, and returns whether it placed anything and, if not, why. It must
//! not panic for any values that the recipe's checks accept, in any order of passes and on a map of any size.

mod cave_patterns;
mod caverns;
mod chasms;
mod climate_and_poles;
mod collapses;
mod dolines;
mod galleries;
mod holds;
mod joints;
mod lairs;
mod lakes_and_patches;
mod landmarks;
pub(super) mod layer_links;
mod names;
mod ore_veins;
mod paint;
mod path;
mod place;
pub(super) mod plant_growth;
mod player_starts;
mod pockets;
mod rivers_and_lava_tubes;
mod ruined_towns;
mod ruins;
mod script;
mod seas_and_ranges;
mod specials;
mod straits;
mod streams;
mod villages;
mod volcanoes;
mod watercourses;

use super::masking;
use super::notes::{Obstacle, Outcome};
use super::pass_context::PassContext;
use super::recipe::Pass;
use crate::error::Result;

/// Runs one pass. It fails only if generation is cancelled, or if a script fails.
pub(super) fn run(pass: &Pass, context: &mut PassContext<'_>) -> Result<Outcome> {
    if !pass.is_requested(context.settings) {
        return Ok(Outcome::NoneWanted);
    }
    let is_mask_empty = context.inputs.mask.as_ref().is_some_and(|mask| !mask.contains(&true));
    let unknown_owner =
        pass.paints().map(|paints| paints.owner).filter(|owner| context.inputs.owners.is_unknown(owner));
    let outcome = if is_mask_empty && !matches!(pass, Pass::Place(_) | Pass::Starts(_) | Pass::Links(_)) {
        Outcome::Nothing(context.empty_mask_obstacle())
    } else if let Some(owner) = unknown_owner {
        Outcome::Nothing(Obstacle::UnknownOwner(owner.clone()))
    } else if pass.is_general() {
        dispatch(pass, context)?
    } else {
        masking::within_mask(pass, context, |context| dispatch(pass, context))?
    };
    Ok(if !outcome.is_nothing() {
        outcome
    } else if is_switched_off(pass, context) {
        Outcome::NoneWanted
    } else if context.draft.free_count == 0 {
        Outcome::Nothing(Obstacle::LayerFixed)
    } else {
        outcome
    })
}

/// Whether the recipe itself asks for nothing of this pass.
fn is_switched_off(pass: &Pass, context: &PassContext<'_>) -> bool {
    let settings = context.settings;
    // A cave that grows from a sketch takes its shape from the sketch, and not from a pattern.
    let pattern = |share: f64| if context.draft.sketch.is_some() { 0.0 } else { share };
    let amount = match pass {
        Pass::Seas(_) => 1.0 - settings.land,
        Pass::Ranges(_) => settings.mountains,
        Pass::Streams(pass) => pass.density,
        Pass::Poles(pass) => pass.share,
        Pass::Specials(pass) => pass.share,
        Pass::Villages(pass) => pass.density,
        Pass::LavaTubes(pass) => pass.density * settings.lava,
        Pass::Rivers(pass) => pass.density * settings.water,
        Pass::Straits(_) | Pass::Watercourses(_) => settings.water,
        Pass::Craters(pass) => pass.density * settings.lava,
        Pass::Vents(_) => settings.lava,
        Pass::Dolines(pass) => pass.density * settings.water,
        Pass::Galleries(pass) => pattern(pass.share) * settings.water,
        Pass::RuinedTowns(pass) => pass.density,
        Pass::Lairs(pass) => pass.density,
        Pass::Names(pass) => pass.density,
        Pass::Ruins(pass) => pass.density,
        Pass::Landmarks(pass) => pass.density,
        Pass::Branchwork(pass) => pattern(pass.share),
        Pass::Network(pass) => pattern(pass.share),
        Pass::Anastomotic(pass) => pattern(pass.share),
        Pass::Spongework(pass) => pattern(pass.share),
        Pass::Ramiform(pass) => pattern(pass.share),
        Pass::Pockets(pass) => pass.density * settings.pockets,
        Pass::Patches(pass) => pass.share,
        Pass::Lakes(pass) => pass.share * lakes_and_patches::lake_setting(context, pass),
        Pass::Chasms(pass) => pass.density,
        Pass::Collapses(pass) => pass.density,
        Pass::Ore(pass) => pass.density * settings.ore,
        Pass::Growth(pass) => pass.amount * settings.growth,
        Pass::Paint(pass) => pass.share,
        Pass::Climate(_)
        | Pass::Starts(_)
        | Pass::Holds(_)
        | Pass::Caverns(_)
        | Pass::Links(_)
        | Pass::Path(_)
        | Pass::Place(_)
        | Pass::Script(_) => 1.0,
    };
    amount == 0.0
}

fn dispatch(pass: &Pass, context: &mut PassContext<'_>) -> Result<Outcome> {
    Ok(match pass {
        Pass::Seas(pass) => seas_and_ranges::seas(context, pass),
        Pass::Ranges(pass) => seas_and_ranges::ranges(context, pass),
        Pass::Streams(pass) => streams::streams(context, pass),
        Pass::Poles(pass) => climate_and_poles::poles(context, pass),
        Pass::Climate(pass) => climate_and_poles::climate(context, pass),
        Pass::Specials(pass) => specials::specials(context, pass),
        Pass::Villages(pass) => villages::villages(context, pass),
        Pass::Starts(_) => player_starts::starts(context),
        Pass::LavaTubes(pass) => rivers_and_lava_tubes::lava_tubes(context, pass),
        Pass::Rivers(pass) => rivers_and_lava_tubes::rivers(context, pass),
        Pass::Craters(pass) => volcanoes::craters(context, pass),
        Pass::Vents(pass) => volcanoes::vents(context, pass),
        Pass::Dolines(pass) => dolines::dolines(context, pass),
        Pass::Watercourses(pass) => watercourses::watercourses(context, pass),
        Pass::Galleries(pass) => galleries::galleries(context, pass),
        Pass::Holds(pass) => holds::holds(context, pass),
        Pass::RuinedTowns(pass) => ruined_towns::ruined_towns(context, pass),
        Pass::Lairs(pass) => lairs::lairs(context, pass),
        Pass::Names(pass) => names::names(context, pass),
        Pass::Straits(pass) => straits::straits(context, pass),
        Pass::Ruins(pass) => ruins::ruins(context, pass),
        Pass::Landmarks(pass) => landmarks::landmarks(context, pass),
        Pass::Branchwork(pass) => cave_patterns::branchwork(context, pass),
        Pass::Network(pass) => cave_patterns::network(context, pass),
        Pass::Anastomotic(pass) => cave_patterns::anastomotic(context, pass),
        Pass::Spongework(pass) => cave_patterns::spongework(context, pass),
        Pass::Ramiform(pass) => cave_patterns::ramiform(context, pass),
        Pass::Caverns(pass) => caverns::caverns(context, pass),
        Pass::Pockets(pass) => pockets::pockets(context, pass),
        Pass::Patches(pass) => lakes_and_patches::patches(context, pass),
        Pass::Lakes(pass) => lakes_and_patches::lakes(context, pass),
        Pass::Chasms(pass) => chasms::chasms(context, pass),
        Pass::Collapses(pass) => collapses::collapses(context, pass),
        Pass::Ore(pass) => ore_veins::ore(context, pass),
        Pass::Growth(pass) => plant_growth::growth(context, pass),
        Pass::Links(pass) => layer_links::links(context, pass),
        Pass::Paint(pass) => paint::paint(context, pass),
        Pass::Path(pass) => path::path(context, pass),
        Pass::Place(pass) => place::place(context, pass)?,
        Pass::Script(pass) => script::script(context, pass)?,
    })
}
