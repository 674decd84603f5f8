//! Where the rock has given way: chasms, and collapsed tunnels.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::{Exclusion, PassContext};
use crate::generate::recipe::pass_kinds::Chasms;
use crate::id::Id;
use crate::map::Plane;

pub(super) fn chasms(context: &mut PassContext<'_>, pass: &Chasms) -> Outcome {
    let brush = Brush::new(Plane::Terrain, &pass.terrain);
    let (foes, wanted) = (
        PassContext::incompatible_with(context.draft.flags_of(&brush)) | HexFlags::WATER | HexFlags::HOT,
        context.wanted_count(pass.density, 0.5),
    );
    let suits = |site| {
        context.can_cover(site, foes)
            || context.is_free_rock(site)
                && !context.draft.has(site, HexFlags::FIRM)
                && !context.touches(site, foes)
    };
    let picker = context.site_picker(&Id::NONE, |site| {
        context.is_free_ground(site) && context.count_around(site, HexFlags::BARE) == 6
    });
    let mut exclusion = Exclusion::new(context.mesh);
    let draws = (0..4 * wanted as u64)
        .map(|number| context.dice.with(number))
        .filter_map(|dice| Some((picker.pick(dice)?, dice)));
    let mut rifts = Vec::new();
    for (middle, dice) in
        draws.filter(|(site, _)| exclusion.try_reserve(context.world, *site, pass.length)).take(wanted)
    {
        let middle = context.mesh.hex(middle);
        let tip = context.hex_at_distance(
            middle,
            (f64::from(pass.length) * (0.35 + 0.3 * dice.named("length").roll())) as u32,
            dice,
        );
        for (half, tip) in [(0, tip), (1, middle * 2 - tip)] {
            let rift = context.winding_path(&[middle, tip], 0.45, dice.with(half), suits);
            // It gapes in the middle.
            let sides =
                rift[..rift.len() * 2 / 3].iter().map(|site| context.mesh.around(*site)[dice.below(6)]);
            rifts.extend(sides.filter(|site| suits(*site)).chain(rift.iter().copied()));
        }
    }
    rifts.truncate(context.draft.hollow_target / 8 / context.world.copies);
    context.dig(rifts.iter().copied(), &mut context.dig_brush());
    let cause = if context.draft.hollow_count == 0 {
        NO_CAVES
    } else if rifts.is_empty() {
        "it found no bare floor three hexes across, away from water and lava"
    } else {
        "it would have cut off a part of the cave"
    };
    let is_placed = context.obstruct_with(rifts, brush);
    context.fit_to_target();
    Outcome::placed_or(is_placed, cause)
}
