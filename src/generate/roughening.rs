//! Turns the straight or blocky borders between drawn areas into natural ones.
//!
//! Noise moves each border by at most a given reach, and less beside a narrow area. The middle line of every area stays, so
//! an island, a strait or a ridge that is one hex wide is never lost or cut. Time and memory are linear in the map's area.

use super::sampling::{FIELD_DEVIATION, SiteValues};
use crate::grid::{DistanceField, Mesh, Site};

/// Noise of this many deviations moves a border as far as it may go.
const FULL_NOISE: f32 = 1.6;

/// The areas after their borders have moved.
pub(super) struct RoughAreas {
    /// For each site, a site that was drawn as the area to which it now belongs.
    pub models: Vec<u32>,
    /// About how many hexes each site lies from its area's new border. It is above 0, and stops growing far from the border.
    pub depths: SiteValues,
}

/// How the drawn areas lie around one site.
#[derive(Clone, Copy)]
struct Place {
    /// The number of steps to `across`, which is the nearest site of another area.
    depth: u32,
    across: u32,
    /// The greatest depth that can be reached from here by always going deeper.
    thickness: u32,
}

/// `areas` has a number for each site's area, and `noise` is a standardised field. A site that `is_pinned` stays in its
/// area, and joined to it.
pub(super) fn roughen(
    mesh: &Mesh,
    areas: &[u32],
    is_pinned: impl Fn(Site) -> bool,
    noise: &[f32],
    reach: f32,
) -> RoughAreas {
    let (places, from_border_inwards) = measure(mesh, areas, 2 * reach as u32 + 4);
    let is_kept = kept_sites(mesh, areas, &places, &from_border_inwards, is_pinned);
    let mut rough = RoughAreas {
        models: mesh.sites().map(|site| site as u32).collect(),
        depths: places.iter().map(|place| place.depth as f32 - 0.5).collect(),
    };
    for &site in &from_border_inwards {
        let Place { across, thickness, .. } = places[site];
        let other = across as Site;
        let swing = reach.min(0.8 * (thickness as f32 - 0.5)).min(1.0 + places[other].thickness as f32);
        // High noise favours the area with the higher number, so both sides of a border agree on where it goes.
        let favour = if areas[site] > areas[other] { noise[site] } else { -noise[site] };
        let depth = rough.depths[site] + swing * (favour / (FULL_NOISE * FIELD_DEVIATION)).clamp(-1.0, 1.0);
        if depth < 0.0 && !is_kept[site] {
            rough.models[site] = across;
            rough.depths[site] = -depth;
        } else {
            rough.depths[site] = depth.max(0.1);
        }
    }
    rough
}

/// Gives the place of each site, and the sites that are less than `max_depth` deep, in the order of their depths.
fn measure(mesh: &Mesh, areas: &[u32], max_depth: u32) -> (Vec<Place>, Vec<Site>) {
    let across_border = |site: Site| mesh.around(site).into_iter().find(|next| areas[*next] != areas[site]);
    let border: Vec<_> = mesh.sites().filter_map(|site| Some((site, across_border(site)?))).collect();
    let distances = DistanceField::new(mesh, border.iter().copied(), max_depth - 3, |_| 1);
    let place = |site: Site| {
        let (across, depth) =
            distances.nearest(site).map_or((site, max_depth), |(across, steps)| (across, steps + 1));
        Place { depth, across: across as u32, thickness: depth }
    };
    let mut places: Vec<_> = mesh.sites().map(place).collect();
    let inner = distances.reached.iter().map(|site| *site as Site);
    let order: Vec<_> = border.iter().map(|(site, _)| *site).chain(inner).collect();
    for &site in order.iter().rev() {
        for next in mesh.around(site) {
            if places[next].depth > places[site].depth {
                places[site].thickness = places[site].thickness.max(places[next].thickness);
            }
        }
    }
    (places, order)
}

/// Marks the middle lines of the areas and the pinned sites, with a way from each into the depth of its area.
fn kept_sites(
    mesh: &Mesh,
    areas: &[u32],
    places: &[Place],
    from_border_inwards: &[Site],
    is_pinned: impl Fn(Site) -> bool,
) -> Vec<bool> {
    let mut is_kept: Vec<_> = mesh.sites().map(is_pinned).collect();
    for &site in from_border_inwards {
        if places[site].depth == places[site].thickness {
            for next in mesh.around(site) {
                is_kept[next] |= areas[next] == areas[site] && places[next].depth == places[site].depth;
            }
            is_kept[site] = true;
        }
    }
    for &site in from_border_inwards {
        let deeper = mesh.around(site).into_iter().filter(|next| places[*next].depth > places[site].depth);
        if is_kept[site]
            && let Some(next) = deeper.max_by_key(|next| places[*next].thickness)
        {
            is_kept[next] = true;
        }
    }
    is_kept
}
