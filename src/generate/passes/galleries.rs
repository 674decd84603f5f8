//! The `Galleries` pass: dry passages over the rivers of the layer below, where those rivers ran before they cut deeper.
//!
//! The far end of each gallery is a likely place for an entrance.

use crate::dice::Dice;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::{LocalNoise, Side, beside, hex_towards, nearest_hex};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Galleries;
use crate::generate::sampling::share_of;
use crate::grid::Site;

/// A gallery has one bend for every this many hexes of its river.
const BEND_SPACING: usize = 5;
const MIN_LENGTH: usize = 8;
/// Galleries are dug only until the layer has this share of its hollow.
const MAX_HOLLOW_SHARE: f64 = 0.7;

pub(super) fn galleries(context: &mut PassContext<'_>, pass: &Galleries) -> Outcome {
    let mesh = context.mesh;
    let rivers = context.stack.lower.first().map_or(&[][..], |below| &below.causes.courses);
    let weights = context.weights();
    let is_chosen = |river: &&Vec<Site>| {
        river.len() >= MIN_LENGTH
            && context.dice.with(river[0] as u64).roll() < weights.over_highest(river[0])
    };
    let mut rivers: Vec<_> = rivers.iter().filter(is_chosen).collect();
    if rivers.is_empty() {
        return Outcome::Nothing(Obstacle::NoRiverBelow);
    }
    // If the hollow runs out, the galleries are still spread over the whole layer.
    rivers.sort_by_key(|river| context.dice.named("order").with(river[0] as u64).bits());
    let max_hollow = (context.draft.hollow_count + share_of(context.masked_hollow(), pass.share))
        .min(context.draft.hollow_limit(MAX_HOLLOW_SHARE));
    let mut dig_brush = context.dig_brush();
    let mut made = 0;
    for (strand, river) in
        (0..pass.strands).flat_map(|strand| rivers.iter().map(move |river| (strand, river)))
    {
        if context.draft.hollow_count >= max_hollow {
            break;
        }
        let dice = context.dice.with(river[0] as u64).with(strand.into());
        let path = old_course(context, river, strand, dice);
        let width = LocalNoise::new(mesh, dice, 6.0);
        let side = Side::random(dice);
        let mut sites = Vec::new();
        for (position, &site) in path.iter().enumerate() {
            sites.push(site);
            for (side, least_width) in [(side, -0.35), (side.opposite(), 0.15)] {
                if width.at(site) > least_width {
                    sites.extend(beside(mesh, &path, position, side));
                }
            }
        }
        sites.retain(|site| context.is_free_rock(*site) && !context.draft.has(*site, HexFlags::FIRM));
        sites.truncate(context.remaining_hollow() / (4 * context.world.copies));
        context.dig(sites, &mut dig_brush);
        context.draft.causes.mouths.extend(path.last());
        made += 1;
    }
    let wanted = rivers.len() * pass.strands as usize;
    let outcome = context.tally([made, wanted], ["gallery", "galleries"], Obstacle::NoHollowForPattern);
    context.reconnect_and_fit();
    outcome
}

/// A path that sets out over the river's spring, and keeps near its course. Each later `strand` strays further.
fn old_course(context: &PassContext<'_>, river: &[Site], strand: u32, dice: Dice) -> Vec<Site> {
    let mesh = context.mesh;
    let mut bends = vec![mesh.hex(river[0])];
    for &site in river.iter().step_by(BEND_SPACING).skip(1).chain(river.last()) {
        let dice = dice.with(site as u64);
        let stray = (1.5 + 2.5 * f64::from(strand)) * (0.5 + 0.5 * dice.roll());
        bends.push(hex_towards(mesh, nearest_hex(mesh, river[0], site), dice.named("angle").roll(), stray));
    }
    context.winding_path(&bends, 0.4, dice, |_| true)
}
