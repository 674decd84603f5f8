//! What each pass does.

mod chambers;
mod channels;
mod climate;
mod growth;
mod lakes;
mod land;
mod links;
mod ore;
mod patterns;
mod rubble;
mod ruins;
mod settlements;

use super::recipe::Pass;
use super::work::Work;

pub(super) fn run(pass: &Pass, work: &mut Work<'_>) {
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
        Pass::Branchwork(pass) => patterns::branchwork(work, pass),
        Pass::Network(pass) => patterns::network(work, pass),
        Pass::Anastomotic(pass) => patterns::anastomotic(work, pass),
        Pass::Spongework(pass) => patterns::spongework(work, pass),
        Pass::Ramiform(pass) => patterns::ramiform(work, pass),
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
