//! Veins run through rock and bare floor alike, so that one seen in a cave can be followed into its wall.

use crate::generate::layer_draft::{Brush, Traits};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::Work;
use crate::generate::recipe::pass_kinds::Ore;
use crate::grid::Site;
use crate::map::Plane;

pub(super) fn ore(work: &mut Work<'_>, pass: &Ore) -> Outcome {
    const TRIES: u64 = 3;
    let is_wall = |site| work.is_free_ground(site) && work.touches(site, Traits::ROCK);
    let has_caves = work.here.hollow > 0;
    let outcrops =
        work.lottery(&pass.field, |site| if has_caves { is_wall(site) } else { work.is_free_rock(site) });
    let mut brushes: Vec<_> = pass.ores.iter().map(|ore| Brush::new(Plane::Resource, ore)).collect();
    for number in 0..work.count(pass.density, work.settings.ore) {
        let dice = work.dice.with(number as u64);
        let Some((outcrop, brush)) =
            outcrops.draw(dice).zip(brushes.get_mut(dice.named("ore").below(pass.ores.len())))
        else {
            break;
        };
        let suits = |site: Site| {
            work.here.is(site, Traits::ROCK | Traits::BARE, Traits::FIXED | Traits::RIM)
                && work.here.hex(site).content[Plane::Resource].is_none()
        };
        let in_rock =
            |vein: &Vec<Site>| vein.iter().filter(|site| work.here.has(**site, Traits::ROCK)).count();
        let run = |from: Site, length: u32, dice: crate::dice::Dice| {
            let from = work.mesh.hex(from);
            work.wander(&[from, work.away(from, length, dice)], 0.7, dice, suits)
        };
        let length = pass.length.div_ceil(2) + dice.named("length").below(pass.length as usize) as u32;
        let mut vein = (0..TRIES)
            .map(|attempt| run(outcrop, length, dice.with(attempt)))
            .max_by_key(in_rock)
            .unwrap_or_default();
        // A long vein forks, and ends in a lode.
        if let [.., last] = vein[..]
            && vein.len() >= 9
        {
            vein.extend(run(vein[vein.len() / 2], length / 3, dice.named("fork")));
            vein.extend(
                work.mesh.around(last).into_iter().skip(dice.below(5)).take(2).filter(|site| suits(*site)),
            );
        }
        vein.into_iter().for_each(|site| work.put(site, brush));
    }
    work.outcome(if pass.ores.is_empty() {
        "its list of `ores` is empty"
    } else {
        "it found no bare wall for a vein to start at"
    })
}
