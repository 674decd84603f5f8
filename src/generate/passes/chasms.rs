//! The `Chasms` pass: rifts that cross chambers and run on into the rock. A path round each rift is always left.

use crate::generate::exclusion::Exclusion;
use crate::generate::fields::holds;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::along_ridge;
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::Chasms;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

pub(super) fn chasms(context: &mut PassContext<'_>, pass: &Chasms) -> Outcome {
    let brush = Brush::new(Plane::Terrain, &pass.terrain);
    let incompatible = context.draft.flags_of(&brush).incompatible() | HexFlags::WATER | HexFlags::HOT;
    let is_over_set = |site: Site| context.formula("over").is_none_or(|set| holds(set[site]));
    let can_split = |site| {
        let is_open_rock = context.is_free_rock(site) && !context.draft.has(site, HexFlags::FIRM);
        is_over_set(site)
            && (context.can_cover(site, incompatible) || is_open_rock && !context.touches(site, incompatible))
    };
    let picker = context.site_picker(&Id::NONE, |site| {
        context.is_free_ground(site) && context.count_around(site, HexFlags::BARE) == 6 && is_over_set(site)
    });
    let wanted = context.wanted_count(pass.density, NEUTRAL_SETTING);
    let mut exclusion = Exclusion::new(context.mesh);
    let middles = (0..4 * wanted as u64)
        .map(|attempt| context.dice.with(attempt))
        .filter_map(|dice| Some((picker.pick(dice)?, dice)))
        .filter(|(site, _)| exclusion.try_reserve(context.world, *site, pass.length))
        .take(wanted);
    let mut sites = Vec::new();
    let mut first_positions = Vec::new();
    for (middle, dice) in middles {
        first_positions.push(sites.len());
        let half_length = (f64::from(pass.length) * (0.35 + 0.3 * dice.named("length").roll())) as u32;
        let halves = if let Some(values) = context.formula("along") {
            along_ridge(context.mesh, values, middle, half_length, dice, can_split)
        } else {
            let middle = context.mesh.hex(middle);
            let tip = context.hex_at_distance(middle, half_length, dice);
            [(0, tip), (1, middle * 2 - tip)]
                .map(|(half, tip)| context.winding_path(&[middle, tip], 0.45, dice.with(half), can_split))
        };
        for mut rift in halves {
            if rift.first().is_some_and(|middle| !can_split(*middle)) {
                rift.clear();
            }
            // A rift is two hexes wide in its middle.
            let sides =
                rift[..rift.len() * 2 / 3].iter().map(|site| context.mesh.around(*site)[dice.below(6)]);
            sites.extend(sides.filter(|site| can_split(*site)));
            sites.extend(rift);
        }
    }
    // The rifts take at most an eighth of the hollow.
    sites.truncate(context.draft.hollow_target / 8 / context.world.copies);
    context.dig(sites.iter().copied(), &mut context.dig_brush());
    let made = first_positions.iter().filter(|position| **position < sites.len()).count();
    let has_sites = !sites.is_empty();
    let obstacle =
        if context.draft.hollow_count == 0 { Obstacle::NoCaves } else { Obstacle::NoFloorForChasm };
    let outcome = if !context.obstruct_with(sites, brush) && has_sites {
        Outcome::Nothing(Obstacle::ChasmRejected)
    } else {
        context.tally([made, wanted], ["chasm", "chasms"], obstacle)
    };
    context.fit_to_target();
    outcome
}
