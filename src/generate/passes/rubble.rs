//! Where the rock has given way: chasms, and collapsed tunnels.

use crate::generate::layer_draft::{Brush, Traits};
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::{Crowding, Work};
use crate::generate::recipe::pass_kinds::{Chasms, Collapses};
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

pub(super) fn chasms(work: &mut Work<'_>, pass: &Chasms) -> Outcome {
    let brush = Brush::new(Plane::Terrain, &pass.terrain);
    let (foes, wanted) = (
        Work::foes_of(work.here.traits_of(&brush)) | Traits::WATER | Traits::HOT,
        work.count(pass.density, 0.5),
    );
    let suits = |site| {
        work.can_flood(site, foes)
            || work.is_free_rock(site) && !work.here.has(site, Traits::FIRM) && !work.touches(site, foes)
    };
    let lottery = work
        .lottery(&Id::NONE, |site| work.is_free_ground(site) && work.count_around(site, Traits::BARE) == 6);
    let mut crowding = Crowding::new(work.mesh);
    let draws = (0..4 * wanted as u64)
        .map(|number| work.dice.with(number))
        .filter_map(|dice| Some((lottery.draw(dice)?, dice)));
    let mut rifts = Vec::new();
    for (middle, dice) in
        draws.filter(|(site, _)| crowding.admit(work.world, *site, pass.length)).take(wanted)
    {
        let middle = work.mesh.hex(middle);
        let tip = work.away(
            middle,
            (f64::from(pass.length) * (0.35 + 0.3 * dice.named("length").roll())) as u32,
            dice,
        );
        for (half, tip) in [(0, tip), (1, middle * 2 - tip)] {
            let rift = work.wander(&[middle, tip], 0.45, dice.with(half), suits);
            // It gapes in the middle.
            let sides = rift[..rift.len() * 2 / 3].iter().map(|site| work.mesh.around(*site)[dice.below(6)]);
            rifts.extend(sides.filter(|site| suits(*site)).chain(rift.iter().copied()));
        }
    }
    rifts.truncate(work.here.target / 8 / work.world.copies);
    work.dig(rifts.iter().copied(), &mut work.spade());
    let cause = if work.here.hollow == 0 {
        NO_CAVES
    } else if rifts.is_empty() {
        "it found no bare floor three hexes across, away from water and lava"
    } else {
        "it would have cut off a part of the cave"
    };
    let is_placed = work.obstruct_with(rifts, brush);
    work.fit();
    Outcome::placed_or(is_placed, cause)
}

pub(super) fn collapses(work: &mut Work<'_>, pass: &Collapses) -> Outcome {
    /// Rubble is not hollow, so much of it would leave the layer short.
    const MAX_SHARE: usize = 250;
    let is_tunnel = |site: Site| {
        let ways = work.mesh.ring(site, |next| work.here.has(next, Traits::HOLLOW));
        (ways.count(), ways.arcs()) == (2, 2) && work.can_flood(site, Traits::WATER | Traits::HOT)
    };
    let lottery = work.lottery(&Id::NONE, |site| work.is_free_ground(site) && is_tunnel(site));
    let wanted = work.count(pass.density, 0.5).min(work.here.free / MAX_SHARE / 2 / work.world.copies);
    let mut crowding = Crowding::new(work.mesh);
    let draws = (0..3 * wanted as u64).filter_map(|number| lottery.draw(work.dice.with(number)));
    let falls = draws.filter(|site| crowding.admit(work.world, *site, 8)).take(wanted);
    let falls: Vec<_> = falls
        .flat_map(|site| {
            work.mesh.around(site).into_iter().find(|next| is_tunnel(*next)).into_iter().chain([site])
        })
        .collect();
    let cause = if work.here.hollow == 0 {
        NO_CAVES
    } else if wanted == 0 {
        "the layer is too small to spare any tunnel"
    } else if falls.is_empty() {
        "it found no tunnel one hex wide"
    } else {
        "the tunnels that it drew have no way round; raise its `density` or the setting `passages`"
    };
    let rubble = Brush::new(Plane::State, &work.rules.siege.rubble_state);
    Outcome::placed_or(work.obstruct_with(falls, rubble), cause)
}
