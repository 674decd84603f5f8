//! Rivers between lakes.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Straits;
use crate::generate::sampling::share_of;
use crate::map::Plane;

pub(super) fn straits(context: &mut PassContext<'_>, pass: &Straits) -> Outcome {
    const SMALLEST_LAKE: usize = 6;
    let (bends, mut brush) = (context.winding_costs(7.0), Brush::new(Plane::Terrain, &pass.terrain));
    let (flags, waters) = (
        context.draft.flags_of(&brush),
        context.mesh.components(|site| context.draft.has(site, HexFlags::WATER)),
    );
    let lakes = context
        .mesh
        .components(|site| waters.of(site).is_some_and(|body| waters.get(body).len() >= SMALLEST_LAKE));
    let cost = |site| match () {
        () if !context.draft.is(
            site,
            HexFlags::ROCK | HexFlags::BARE,
            HexFlags::OUT_OF_BOUNDS | HexFlags::ANCHOR,
        ) =>
        {
            0
        }
        () if context.touches(site, PassContext::incompatible_with(flags)) => 0,
        // It would rather cut through rock than drown a passage.
        () => {
            bends[site]
                + if context.draft.has(site, HexFlags::HOLLOW) || context.touches(site, HexFlags::RIM) {
                    24
                } else {
                    0
                }
        }
    };
    let ways = context.paths_between(&lakes, cost);
    let loops = share_of(ways.loops.len(), 0.6 * context.settings.passages);
    for way in ways.needed.iter().chain(&ways.loops[..loops]) {
        if way.len() * context.world.copies <= context.hexes_allowed(flags) {
            way.iter().for_each(|site| context.put(*site, &mut brush));
        }
    }
    let outcome = if lakes.count() < 2 {
        context.outcome(&format!(
            "the layer has fewer than two lakes of {SMALLEST_LAKE} hexes to join; put it after Lakes"
        ))
    } else {
        context.outcome("no way between the lakes is free, or the layer's `water_cap` is used up")
    };
    context.reconnect_and_fit();
    outcome
}
