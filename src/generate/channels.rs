//! Underground rivers and lava tubes, traced as paths so that each is one run.

use super::field::share;
use super::trail::{trail, winding_cost};
use super::work::Work;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Plane;

pub(super) const SHORTEST: u32 = 12;
/// The most of a floor's hollow that one pass may fill.
const MOST_SHARE: f64 = 0.14;
const TRIES: usize = 12;

pub(super) fn channels(work: &mut Work<'_>, terrain: &Id, count: usize, length: u32) {
    let (grid, noise) = (work.grid, work.noise("bends", 7.0, 1));
    let mut room = share(grid.area(), work.settings.openness * MOST_SHARE);
    for number in 0..count {
        // Keeping a hex away from all others keeps water off lava, and each one hex wide.
        let taken = |at: Coord| work.hex(at).water || work.is_hot(work.hex(at));
        let cost = |at| {
            (work.is_inside(at) && !taken(at) && !grid.neighbours(at).any(taken))
                .then(|| winding_cost(noise.at(at)))
        };
        let attempt = |attempt: usize| {
            let dice = work.dice.with(number as u64).with(attempt as u64);
            // Later attempts are shorter, so that a small or crowded map still gets one.
            let span =
                (length as usize * 2 / 3 + dice.below(length as usize * 2 / 3)) * (TRIES - attempt) / TRIES;
            let span = (span as u32).max(SHORTEST);
            trail(grid, work.ends(dice, span)?, span / 3, cost)
                .filter(|way| (SHORTEST as usize..=room).contains(&way.len()))
        };
        if let Some(way) = (0..TRIES).find_map(attempt) {
            room -= way.len();
            work.paint(way, Plane::Terrain, terrain.clone());
        }
    }
}
