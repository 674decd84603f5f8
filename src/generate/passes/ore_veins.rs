//! The `Ore` pass: veins that start at the wall of a cave.
//!
//! A vein runs through rock and bare floor alike, so that a player who sees it in a cave can follow it into the wall.
//! The pass moves no wall. On a layer without caves, or in a mask without any, veins start anywhere in the rock.

use crate::dice::Dice;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Ore;
use crate::grid::Site;
use crate::map::Plane;

/// Each vein is the one of this many attempts that has the most hexes in rock.
const ATTEMPTS: u64 = 3;
/// A vein of at least this many hexes forks, and ends in a lode.
const LONG_VEIN: usize = 9;

pub(super) fn ore(context: &mut PassContext<'_>, pass: &Ore) -> Outcome {
    if pass.ores.is_empty() {
        return Outcome::Nothing(Obstacle::NoOres);
    }
    let is_at_wall = |site| context.is_free_ground(site) && context.touches(site, HexFlags::ROCK);
    let mut outcrops = context.site_picker(&pass.field, is_at_wall);
    if context.draft.hollow_count == 0 || (outcrops.is_empty() && context.is_masked()) {
        outcrops = context.site_picker(&pass.field, |site| context.is_free_rock(site));
    }
    let mut brushes: Vec<_> = pass.ores.iter().map(|ore| Brush::new(Plane::Resource, ore)).collect();
    let wanted = context.wanted_count(pass.density, context.settings.ore);
    let mut made = 0;
    for number in 0..wanted as u64 {
        let dice = context.dice.with(number);
        let Some(outcrop) = outcrops.pick(dice) else { break };
        let length = pass.length.div_ceil(2) + dice.named("length").below(pass.length as usize) as u32;
        let vein = trace_vein(context, outcrop, length, dice);
        made += usize::from(!vein.is_empty());
        context.put_all(&vein, &mut brushes[dice.named("ore").below(pass.ores.len())]);
    }
    context.tally([made, wanted], ["vein", "veins"], Obstacle::NoWallForVein)
}

fn trace_vein(context: &PassContext<'_>, outcrop: Site, length: u32, dice: Dice) -> Vec<Site> {
    let draft = &*context.draft;
    let can_hold_ore = |site: Site| {
        draft.is(site, HexFlags::ROCK | HexFlags::BARE, HexFlags::FIXED | HexFlags::RIM)
            && draft.hex(site).content[Plane::Resource].is_none()
    };
    let trace = |from: Site, length: u32, dice: Dice| {
        let from = context.mesh.hex(from);
        context.winding_path(&[from, context.hex_at_distance(from, length, dice)], 0.7, dice, can_hold_ore)
    };
    let mut vein = (0..ATTEMPTS)
        .map(|attempt| trace(outcrop, length, dice.with(attempt)))
        .max_by_key(|vein| vein.iter().filter(|site| draft.has(**site, HexFlags::ROCK)).count())
        .unwrap_or_default();
    if vein.len() >= LONG_VEIN {
        let end = vein[vein.len() - 1];
        vein.extend(trace(vein[vein.len() / 2], length / 3, dice.named("fork")));
        let lode = context.mesh.around(end).into_iter().skip(dice.below(5)).take(2);
        vein.extend(lode.filter(|site| can_hold_ore(*site)));
    }
    vein
}
