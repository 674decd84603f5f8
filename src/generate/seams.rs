//! Hides the seam between the part of a map that is generated and the part that stays.

use super::layer_draft::{HexFlags, LayerDraft, has_stream};
use super::pass_context::PassContext;
use super::world_context::WorldContext;
use crate::grid::{DistanceField, HexSet, Site};

/// The most hexes by which the edge of a part moves inwards.
const MAX_FRINGE: u32 = 6;
/// The size of the largest lake, ruin or chasm that is kept whole. A larger one may be cut by a seam.
const MAX_KEPT_SIZE: usize = 400;

/// The columns of `selection` and of its copies, less a ragged fringe that stays as it is.
pub(super) fn ragged_part(world: &WorldContext<'_>, selection: &HexSet) -> HexSet {
    let mesh = &world.mesh;
    let is_selected = |site: Site| world.all_copies(site).any(|copy| selection.contains(mesh.coord(copy)));
    let outside = mesh.sites().filter(|site| !is_selected(*site) && world.is_partnered(*site));
    let depths = DistanceField::new(mesh, outside.map(|site| (site, 0)), u32::MAX, |_| 1);
    let depth = |site: Site| depths.nearest(site).map_or(u32::MAX, |(_, depth)| depth);
    // The fringe of a small selection is narrow, so that most of it is still generated.
    let deepest = mesh.sites().map(depth).max().unwrap_or_default();
    let widest = (deepest / 3).min(MAX_FRINGE) as f32;
    let raggedness = world.noise(world.dice.named("fringe"), 6.0, 2);
    let is_inside = |site: &Site| {
        let fringe = widest * (0.4 + 1.6 * raggedness[*site]).clamp(0.0, 1.0);
        is_selected(*site) && world.all_copies(*site).all(|copy| depth(copy) as f32 > fringe)
    };
    HexSet::of(mesh.grid, mesh.sites().filter(is_inside).map(|site| mesh.coord(site)))
}

/// Keeps the whole of each river, lake, pool, ruin and chasm that has a fixed hex, and the streams that feed such rivers.
pub(super) fn anchor_cut_features(drafts: &mut [LayerDraft], world: &WorldContext<'_>) {
    let mesh = &world.mesh;
    // The layers go from the bottom up, since the rivers that are kept on one layer need the water of the layer above.
    for layer in (0..drafts.len()).rev() {
        let (upper, lower) = drafts.split_at_mut(layer + 1);
        let draft = &mut upper[layer];
        let rules = draft.kind_table.rules();
        let is_underground = draft.is_underground();
        let streams_by_cell: Vec<_> =
            draft.kind_table.kinds().iter().map(|kind| has_stream(kind, rules)).collect();
        let features = mesh.components(|site| {
            streams_by_cell[draft.cells[site].index()] || draft.is(site, HexFlags::HOLLOW, HexFlags::BARE)
        });
        let feeds_kept_river = |site: Site| {
            let is_kept_river =
                |below: &LayerDraft| below.has(site, HexFlags::RIVER) && below.has(site, HexFlags::ANCHOR);
            !is_underground && lower.first().is_some_and(is_kept_river)
        };
        for feature in features.iter().filter(|feature| feature.len() <= MAX_KEPT_SIZE) {
            if !feature.iter().any(|site| draft.has(*site, HexFlags::FIXED) || feeds_kept_river(*site)) {
                continue;
            }
            for &site in feature {
                draft.mark(site, HexFlags::ANCHOR);
                // A stream keeps its banks, and the sea at its mouth.
                for bank in mesh.around(site).into_iter().filter(|_| !is_underground) {
                    draft.mark(bank, HexFlags::ANCHOR);
                }
            }
        }
    }
}

/// Pulls the values near each fixed hex above `threshold` if that hex has `flags`, and otherwise below it.
pub(super) fn blend_into_fixed(
    context: &PassContext<'_>,
    values: &mut [f32],
    flags: HexFlags,
    threshold: f32,
) {
    const REACH: u32 = 5;
    const ABOVE: usize = 1;
    const BELOW: usize = 0;
    if context.draft.free_count == values.len() && !context.is_masked() {
        return;
    }
    let fixed = context.mesh.sites().filter(|site| context.draft.has(*site, HexFlags::FIXED));
    let sources = fixed.map(|site| (site, if context.draft.has(site, flags) { ABOVE } else { BELOW }));
    let distances = DistanceField::new(context.mesh, sources, REACH - 1, |_| 1);
    for &site in &distances.reached {
        let site = site as Site;
        let Some((label, distance)) = distances.nearest(site) else { continue };
        let goal = threshold + if label == ABOVE { 0.25 } else { -0.25 };
        values[site] += (goal - values[site]) * (1.0 - distance as f32 / (REACH + 1) as f32);
    }
}
