//! The `Straits` pass: rivers that join a layer's lakes into one web, as far as the layer's cap on water allows.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Straits;
use crate::generate::sampling::share_of;
use crate::map::Plane;

const MIN_LAKE_SIZE: usize = 6;
/// This extra cost makes a strait cut through rock rather than drown a passage or run along the map's edge.
const AVOIDANCE_COST: u8 = 24;

pub(super) fn straits(context: &mut PassContext<'_>, pass: &Straits) -> Outcome {
    let mut costs = context.winding_costs(7.0);
    if context.inputs.weight().is_some() {
        let weights = context.weights();
        for (site, cost) in costs.iter_mut().enumerate() {
            *cost =
                ((f64::from(*cost) / weights.over_highest(site)) as u8).clamp(1, u8::MAX - AVOIDANCE_COST);
        }
    }
    let mut brush = Brush::new(Plane::Terrain, &pass.terrain);
    let flags = context.draft.flags_of(&brush);
    let waters = context.mesh.components(|site| context.draft.has(site, HexFlags::WATER));
    let is_lake = |site| waters.of(site).is_some_and(|body| waters.get(body).len() >= MIN_LAKE_SIZE);
    let lakes = context.mesh.components(is_lake);
    let cost = |site| {
        let is_free = context.draft.is(
            site,
            HexFlags::ROCK | HexFlags::BARE,
            HexFlags::OUT_OF_BOUNDS | HexFlags::ANCHOR,
        );
        if !is_free || context.touches(site, flags.incompatible()) {
            0
        } else if context.draft.has(site, HexFlags::HOLLOW) || context.touches(site, HexFlags::RIM) {
            costs[site] + AVOIDANCE_COST
        } else {
            costs[site]
        }
    };
    let paths = context.paths_between(&lakes, cost);
    let loop_count = share_of(paths.loops.len(), 0.6 * context.settings.passages);
    let mut made = 0;
    for path in paths.needed.iter().chain(&paths.loops[..loop_count]) {
        if path.len() * context.world.copies <= context.hexes_allowed(flags) {
            context.put_all(path, &mut brush);
            made += 1;
        }
    }
    let obstacle = if lakes.count() < 2 {
        Obstacle::TooFewLakes { min_size: MIN_LAKE_SIZE }
    } else {
        Obstacle::NoPathBetweenLakes
    };
    let outcome = context.tally([made, paths.needed.len() + loop_count], ["strait", "straits"], obstacle);
    context.reconnect_and_fit();
    outcome
}
