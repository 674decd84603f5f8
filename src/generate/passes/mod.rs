//! What each pass does.

mod cave_patterns;
mod chambers;
mod channels;
mod climate;
mod growth;
mod lakes;
mod land;
mod links;
mod ore;
mod rubble;
mod ruins;
mod settlements;

use super::notes::Outcome;
use super::pass_context::Work;
use super::recipe::Pass;

pub(super) fn run(pass: &Pass, work: &mut Work<'_>) -> Outcome {
    match dispatch(pass, work) {
        Outcome::Nothing(_) if is_switched_off(pass, work) => Outcome::NoneWanted,
        Outcome::Nothing(_) if work.here.free == 0 => {
            Outcome::nothing("every hex of the layer is locked or kept")
        }
        outcome => outcome,
    }
}

/// Whether the recipe itself asks for nothing of this pass.
fn is_switched_off(pass: &Pass, work: &Work<'_>) -> bool {
    let settings = work.settings;
    // A cave that grows from a sketch takes its shape from that, and not from a pattern.
    let pattern = |share: f64| if work.here.sketch.is_some() { 0.0 } else { share };
    let amount = match pass {
        Pass::Seas(_) => 1.0 - settings.land,
        Pass::Ranges(_) => settings.mountains,
        Pass::Streams(pass) => pass.density,
        Pass::Poles(pass) => pass.share,
        Pass::Specials(pass) => pass.share,
        Pass::Villages(pass) => pass.density,
        Pass::LavaTubes(pass) => pass.density * settings.lava,
        Pass::Rivers(pass) => pass.density * settings.water,
        Pass::Straits(_) => settings.water,
        Pass::Ruins(pass) => pass.density,
        Pass::Landmarks(pass) => pass.density,
        Pass::Branchwork(pass) => pattern(pass.share),
        Pass::Network(pass) => pattern(pass.share),
        Pass::Anastomotic(pass) => pattern(pass.share),
        Pass::Spongework(pass) => pattern(pass.share),
        Pass::Ramiform(pass) => pattern(pass.share),
        Pass::Pockets(pass) => pass.density * settings.pockets,
        Pass::Patches(pass) => pass.share,
        Pass::Lakes(pass) => pass.share * lakes::slider(work, pass),
        Pass::Chasms(pass) => pass.density,
        Pass::Collapses(pass) => pass.density,
        Pass::Ore(pass) => pass.density * settings.ore,
        Pass::Growth(pass) => pass.amount * settings.growth,
        Pass::Climate(_) | Pass::Starts(_) | Pass::Caverns(_) | Pass::Links(_) => 1.0,
    };
    amount == 0.0
}

fn dispatch(pass: &Pass, work: &mut Work<'_>) -> Outcome {
    match pass {
        Pass::Seas(pass) => land::seas(work, pass),
        Pass::Ranges(pass) => land::ranges(work, pass),
        Pass::Streams(pass) => land::streams(work, pass),
        Pass::Poles(pass) => climate::poles(work, pass),
        Pass::Climate(pass) => climate::climate(work, pass),
        Pass::Specials(pass) => settlements::specials(work, pass),
        Pass::Villages(pass) => settlements::villages(work, pass),
        Pass::Starts(_) => settlements::starts(work),
        Pass::LavaTubes(pass) => channels::lava_tubes(work, pass),
        Pass::Rivers(pass) => channels::rivers(work, pass),
        Pass::Straits(pass) => channels::straits(work, pass),
        Pass::Ruins(pass) => ruins::ruins(work, pass),
        Pass::Landmarks(pass) => ruins::landmarks(work, pass),
        Pass::Branchwork(pass) => cave_patterns::branchwork(work, pass),
        Pass::Network(pass) => cave_patterns::network(work, pass),
        Pass::Anastomotic(pass) => cave_patterns::anastomotic(work, pass),
        Pass::Spongework(pass) => cave_patterns::spongework(work, pass),
        Pass::Ramiform(pass) => cave_patterns::ramiform(work, pass),
        Pass::Caverns(pass) => chambers::caverns(work, pass),
        Pass::Pockets(pass) => chambers::pockets(work, pass),
        Pass::Patches(pass) => lakes::patches(work, pass),
        Pass::Lakes(pass) => lakes::lakes(work, pass),
        Pass::Chasms(pass) => rubble::chasms(work, pass),
        Pass::Collapses(pass) => rubble::collapses(work, pass),
        Pass::Ore(pass) => ore::ore(work, pass),
        Pass::Growth(pass) => growth::growth(work, pass),
        Pass::Links(pass) => links::links(work, pass),
    }
}
