//! Veins run through rock and bare floor alike, so that one seen in a cave can be followed into its wall.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Ore;
use crate::grid::Site;
use crate::map::Plane;

pub(super) fn ore(context: &mut PassContext<'_>, pass: &Ore) -> Outcome {
    const TRIES: u64 = 3;
    let is_wall = |site| context.is_free_ground(site) && context.touches(site, HexFlags::ROCK);
    let has_caves = context.draft.hollow_count > 0;
    let outcrops = context
        .site_picker(&pass.field, |site| if has_caves { is_wall(site) } else { context.is_free_rock(site) });
    let mut brushes: Vec<_> = pass.ores.iter().map(|ore| Brush::new(Plane::Resource, ore)).collect();
    for number in 0..context.wanted_count(pass.density, context.settings.ore) {
        let dice = context.dice.with(number as u64);
        let Some((outcrop, brush)) =
            outcrops.pick(dice).zip(brushes.get_mut(dice.named("ore").below(pass.ores.len())))
        else {
            break;
        };
        let suits = |site: Site| {
            context.draft.is(site, HexFlags::ROCK | HexFlags::BARE, HexFlags::FIXED | HexFlags::RIM)
                && context.draft.hex(site).content[Plane::Resource].is_none()
        };
        let in_rock =
            |vein: &Vec<Site>| vein.iter().filter(|site| context.draft.has(**site, HexFlags::ROCK)).count();
        let run = |from: Site, length: u32, dice: crate::dice::Dice| {
            let from = context.mesh.hex(from);
            context.winding_path(&[from, context.hex_at_distance(from, length, dice)], 0.7, dice, suits)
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
                context.mesh.around(last).into_iter().skip(dice.below(5)).take(2).filter(|site| suits(*site)),
            );
        }
        vein.into_iter().for_each(|site| context.put(site, brush));
    }
    context.outcome(if pass.ores.is_empty() {
        "its list of `ores` is empty"
    } else {
        "it found no bare wall for a vein to start at"
    })
}
