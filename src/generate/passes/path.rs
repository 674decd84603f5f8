//! The `Path` pass: winding paths from each part of one set to another set, between the parts of one set, or outwards.
//!
//! A path goes round what it cannot paint, and a ray ends there. Neither paints a hex of its own ends that cannot be
//! walked on, so a tube that leaves a pool of magma starts beside the pool.

use rustc_hash::FxHashSet;

use crate::generate::fields::{direction_at, holds, thickened};
use crate::generate::ink::Ink;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Path;
use crate::grid::{Centroid, Components, DistanceField, SQRT_3, Site};
use crate::id::PlayerId;

/// The rays of one pass may try this many steps for each hex of the map. Any further rays are left out.
const MAX_RAY_STEPS_PER_HEX: usize = 20;
/// No step costs more than this, however low its weight is.
const MAX_COST: f32 = 250.0;

/// The paths that were found for one copy of the symmetry, and how many were wanted.
struct Found {
    paths: Vec<Vec<Site>>,
    wanted: usize,
}

pub(super) fn path(context: &mut PassContext<'_>, pass: &Path) -> Outcome {
    let mut ink = Ink::new(pass.paints(), context.rules);
    let inputs = context.inputs;
    let Some(from) = inputs.values.get("from") else { return Outcome::Nothing(Obstacle::NoBeginning) };
    if ink.is_empty() && pass.plane.is_none() && pass.owner.is_none() && pass.region.is_none() {
        return Outcome::Nothing(Obstacle::NothingChosen);
    }
    let to = inputs.values.get("to");
    let parts = context.mesh.components(|site| holds(from[site]));
    if parts.count() == 0 {
        return Outcome::Nothing(Obstacle::SetIsEmpty { name: "from" });
    }
    let is_end = |site: Site| holds(from[site]) || to.is_some_and(|to| holds(to[site]));
    let mut is_open = Vec::new();
    for site in context.mesh.sites() {
        let is_blocked_end = is_end(site) && !context.draft.has(site, HexFlags::PASSABLE | HexFlags::ROCK);
        let would_spoil_stamp = !pass.terrain.is_none() && context.draft.stamped.contains(&site);
        is_open.push(
            inputs.allows(site)
                && !is_blocked_end
                && !would_spoil_stamp
                && context.can_take_ink(site, &mut ink),
        );
    }

    let blank = context.draft.blank();
    let on_blank = ink.on(context.draft, blank, &PlayerId::NONE);
    let makes_channel = on_blank.is_some_and(|cell| context.draft.flags_of_cell(cell).is_channel());
    let found = match to {
        None => rays(context, pass, &parts, &is_open, makes_channel),
        Some(to) if context.mesh.sites().all(|site| holds(to[site]) == holds(from[site])) => {
            between_parts(context, &parts, &step_costs(context, pass, &is_open))
        }
        Some(to) if !to.iter().copied().any(holds) => {
            return Outcome::Nothing(Obstacle::SetIsEmpty { name: "to" });
        }
        Some(to) => to_nearest(context, &parts, to, &step_costs(context, pass, &is_open)),
    };
    let middle = found.paths.iter().flatten().copied().filter(|site| is_open[*site]);
    let sites = thickened(context.mesh, middle, pass.width).into_iter().filter(|site| is_open[*site]);
    let repainted = context.apply_ink(sites, &mut ink, &pass.owner);
    context.paint_custom_plane(pass.paints(), &repainted.sites);
    if pass.protects && ink.shapes_ground {
        context.protect(&repainted.sites);
        context.protect_walls(&repainted.sites);
    }
    context.add_region(&pass.region, &repainted.sites);

    let painted: FxHashSet<_> = repainted.sites.iter().collect();
    let placed = found.paths.iter().filter(|path| path.iter().any(|site| painted.contains(site))).count();
    let obstacle =
        repainted.obstacle.filter(|_| placed < found.paths.len()).unwrap_or(Obstacle::NoWayForPath);
    if let Some(limit) = repainted.reached_limit.filter(|_| placed == found.wanted) {
        return Outcome::Incomplete(limit);
    }
    Outcome::counted(placed, found.wanted, Some(obstacle))
}

/// The cost of entering each site, which is 0 where a path may not go.
fn step_costs(context: &PassContext<'_>, pass: &Path, is_open: &[bool]) -> Vec<u8> {
    let bends = context.winding_costs(8.0);
    let weight = context.inputs.weight();
    let top_weight = weight.map_or(1.0, |weight| weight.iter().copied().fold(f32::MIN_POSITIVE, f32::max));
    let cost = |site: Site| {
        let cost = 4.0 + pass.winding as f32 * f32::from(bends[site]);
        let preference = weight.map_or(1.0, |weight| weight[site] / top_weight);
        if is_open[site] { (cost / preference).min(MAX_COST) as u8 } else { 0 }
    };
    context.mesh.sites().map(cost).collect()
}

/// The parts that are not the symmetric copy of an earlier part.
fn first_copies<'a>(context: &PassContext<'_>, parts: &'a Components) -> Vec<&'a [Site]> {
    let is_first = |(number, part): &(usize, &[Site])| {
        context.world.partners(part[0]).all(|copy| parts.of(copy).is_none_or(|other| other >= *number))
    };
    parts.iter().enumerate().filter(is_first).map(|(_, part)| part).collect()
}

fn to_nearest(context: &PassContext<'_>, parts: &Components, to: &[f32], costs: &[u8]) -> Found {
    let mesh = context.mesh;
    let goals = mesh.sites().filter(|site| holds(to[*site])).map(|site| (site, site));
    let distances = DistanceField::new(mesh, goals, u32::MAX, |site| costs[site]);
    let mut found = Found { paths: Vec::new(), wanted: 0 };
    for part in first_copies(context, parts) {
        let nearest_among = |sites: &mut dyn Iterator<Item = Site>| {
            sites.filter_map(|site| distances.nearest(site).map(|(goal, cost)| (cost, site, goal))).min()
        };
        let nearest = nearest_among(&mut part.iter().copied())
            .or_else(|| nearest_among(&mut part.iter().flat_map(|site| mesh.around(*site))));
        // A part that is at its goal already needs no path.
        if nearest.is_some_and(|(cost, ..)| cost == 0) {
            continue;
        }
        found.wanted += 1;
        found
            .paths
            .extend(nearest.map(|(_, site, goal)| distances.path_to_source(site).chain([goal]).collect()));
    }
    found
}

/// The cheapest paths that join all parts.
fn between_parts(context: &PassContext<'_>, parts: &Components, costs: &[u8]) -> Found {
    let mut paths = context.paths_between(parts, |site| costs[site]).needed;
    for path in &mut paths {
        let beside = path.iter().flat_map(|site| context.mesh.around(*site));
        let ends: Vec<_> = beside.filter(|site| parts.of(*site).is_some()).collect();
        path.extend(ends);
    }
    let wanted = if context.world.copies > 1 { paths.len() } else { parts.count() - 1 };
    Found { paths, wanted }
}

/// Rays at even angles from the middle of each part. A ray begins where it leaves its part. With `keep_apart`, a ray
/// ends before it would touch another, past its first hex.
fn rays(
    context: &PassContext<'_>,
    pass: &Path,
    parts: &Components,
    is_open: &[bool],
    keep_apart: bool,
) -> Found {
    /// A ray that is cut short is tried again this many times, each time bent another way.
    const ATTEMPTS: u64 = 8;
    let mesh = context.mesh;
    let (grid, layout) = (mesh.grid, mesh.grid.layout());
    let mut found = Found { paths: Vec::new(), wanted: 0 };
    let length = pass.length.min(grid.width() + grid.height());
    let mut steps_left = MAX_RAY_STEPS_PER_HEX * is_open.len().max(10_000);
    let mut is_on_ray = vec![false; is_open.len()];
    for part in first_copies(context, parts) {
        let hexes = || part.iter().map(|site| grid.nearest_copy(mesh.coord(part[0]), mesh.coord(*site)));
        let Some(middle) = Centroid::of(hexes()).map(|centroid| centroid.nearest_hex(layout)) else {
            continue;
        };
        let radius = hexes().map(|hex| hex.unsigned_distance_to(middle)).max().unwrap_or_default();
        let is_in_part = |site: &Site| parts.of(*site) == parts.of(part[0]);
        // The rays of a part that is its own copy are repeated by the symmetry.
        let own_copies = context.world.all_copies(part[0]).filter(is_in_part).count();
        let dice = context.dice.with(part[0] as u64);
        for ray in 0..(pass.rays as usize).div_ceil(own_copies) {
            let direction = direction_at(dice.roll() + ray as f64 / f64::from(pass.rays));
            let end = layout.hex_at(layout.centre(middle) + direction * SQRT_3 * (radius + length) as f32);
            let mut best = Vec::new();
            for attempt in 0..ATTEMPTS {
                steps_left = steps_left.saturating_sub((radius + length) as usize);
                if steps_left == 0 || context.progress.check_cancelled().is_err() {
                    break;
                }
                let ray_dice = dice.with(ray as u64).with(attempt);
                let mut line = context.winding_path(&[middle, end], pass.winding as f32, ray_dice, |_| true);
                line.drain(..line.iter().rposition(is_in_part).map_or(0, |last| last + 1));
                let is_free = |(index, site): &(usize, &Site)| {
                    let touches_ray = *index > 0 && mesh.around(**site).iter().any(|next| is_on_ray[*next]);
                    is_open[**site] && !is_on_ray[**site] && !touches_ray
                };
                line.truncate(line.iter().enumerate().take(length as usize).take_while(is_free).count());
                if line.len() > best.len() {
                    best = line;
                }
                if best.len() == length as usize {
                    break;
                }
            }
            found.wanted += 1;
            for copy in best.iter().flat_map(|site| context.world.all_copies(*site)) {
                is_on_ray[copy] = keep_apart;
            }
            found.paths.push(best);
        }
    }
    found.paths.retain(|path| !path.is_empty());
    found
}
