//! Wears the passages of a layer's rivers, and fills their pools and lakes. Passages, pools and lakes all grow with the
//! volume of their water.

use super::routing::{Course, Drainage, Ending};
use crate::generate::causes::{Feature, FeatureKind};
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::outlines::{LocalNoise, Side, beside, blob, border};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Watercourses;
use crate::generate::sampling::share_of;
use crate::grid::Site;
use crate::map::Plane;

/// A river with this volume has a bank on both sides.
const VOLUME_FOR_TWO_BANKS: u32 = 2;
/// A river with this volume is two hexes wide.
const VOLUME_FOR_WIDE_RIVER: u32 = 3;
const POOL_SIZE: usize = 5;
/// Banks and halls are dug only until the layer has this share of its hollow.
const MAX_HOLLOW_SHARE: f64 = 0.55;
/// The share of the layer's cap on water that this pass may reach.
const MAX_WATER_SHARE: f64 = 0.9;

pub(super) fn erode(context: &mut PassContext<'_>, pass: &Watercourses, drainage: &Drainage) {
    let mut springs = Vec::new();
    for &site in &drainage.stranded_springs {
        if !flood(context, pass, site, POOL_SIZE).is_empty() {
            springs.push(site);
        }
    }
    for &site in &drainage.unfed_outlets {
        flood(context, pass, site, POOL_SIZE);
    }
    let mut lakes_left = drainage.courses.iter().filter(|course| course.ending == Ending::Lake).count();
    for course in &drainage.courses {
        let (end, volume) = (course.sites[course.sites.len() - 1], course.volumes[course.sites.len() - 1]);
        springs.push(course.sites[0]);
        match course.ending {
            Ending::Sump => context.paint(&[end], Plane::Extras, &pass.sink),
            Ending::Pool => {
                flood(context, pass, end, POOL_SIZE);
            }
            Ending::Lake => {
                let wanted = share_of(pass.lake_size as usize, f64::from(volume).sqrt());
                let fair_share = share_of(water_left(context), 0.8 / lakes_left as f64);
                let sites = flood(context, pass, end, wanted.min(fair_share).max(POOL_SIZE));
                context.draft.causes.features.push(Feature {
                    kind: if drainage.is_lowest { FeatureKind::Sea } else { FeatureKind::Lake },
                    sites,
                    name: Some(course.name),
                });
                lakes_left -= 1;
            }
            Ending::Junction { .. } => {}
        }
    }
    context.paint(&springs, Plane::Extras, &pass.source);
    for course in &drainage.courses {
        wear_passage(context, pass, course, drainage.flags);
        let causes = &mut context.draft.causes;
        causes.courses.push(course.sites.clone());
        if !matches!(course.ending, Ending::Junction { .. }) {
            let sites = course.sites.clone();
            causes.features.push(Feature { kind: FeatureKind::Watercourse, sites, name: Some(course.name) });
        }
    }
    context.draft.causes.mouths.extend(springs);
}

/// How many more hexes of each copy may become water.
fn water_left(context: &PassContext<'_>) -> usize {
    let draft = &*context.draft;
    let limit =
        draft.fixed_water + share_of(draft.max_water.saturating_sub(draft.fixed_water), MAX_WATER_SHARE);
    limit.saturating_sub(draft.water_count) / context.world.copies
}

fn can_flood(context: &PassContext<'_>, site: Site, incompatible: HexFlags) -> bool {
    context
        .world
        .all_copies(site)
        .all(|copy| context.draft.is_unclaimed(copy) && !context.touches(copy, incompatible | HexFlags::RIM))
}

/// Makes a lake with a shore at `origin`, which may be the end of a river. Returns its sites.
fn flood(context: &mut PassContext<'_>, pass: &Watercourses, origin: Site, size: usize) -> Vec<Site> {
    let mut brush = Brush::new(Plane::Terrain, &pass.lake);
    let flags = context.draft.flags_of(&brush);
    let is_allowed = |site| can_flood(context, site, flags.incompatible());
    let ends_river = context.draft.has(origin, HexFlags::RIVER);
    if !ends_river && !is_allowed(origin) {
        return Vec::new();
    }
    let dice = context.dice.named("lake").with(origin as u64);
    let mut lake = blob(context.mesh, origin, size, dice, is_allowed);
    // The end of a river is water already, so it becomes a lake however little more the cap allows.
    lake.truncate((context.hexes_allowed(flags) / context.world.copies).saturating_add(ends_river.into()));
    context.put_all(&lake, &mut brush);
    context.draft.causes.has_barriers = true;
    context.draft.causes.river_ends.extend(context.world.all_copies(origin));
    for &site in &lake {
        context.mark(site, HexFlags::ANCHOR);
    }
    let beaches = LocalNoise::new(context.mesh, dice.named("shore"), 7.0);
    let mut shore = border(context.mesh, &lake);
    shore.retain(|site| beaches.at(*site) > -0.3);
    let inland: Vec<_> =
        border(context.mesh, &shore).into_iter().filter(|site| beaches.at(*site) > 0.05).collect();
    dig(context, shore.into_iter().chain(inland));
    lake
}

fn dig(context: &mut PassContext<'_>, sites: impl IntoIterator<Item = Site>) {
    let mut dig_brush = context.dig_brush();
    let max_hollow = context.draft.hollow_limit(MAX_HOLLOW_SHARE);
    for site in sites {
        if context.draft.hollow_count < max_hollow && context.is_free_rock(site) {
            context.put(site, &mut dig_brush);
        }
    }
}

/// Widens a river and digs its banks. One bank is unbroken, so that the river can be followed on foot.
fn wear_passage(context: &mut PassContext<'_>, pass: &Watercourses, course: &Course, flags: HexFlags) {
    let mesh = context.mesh;
    let dice = context.dice.named("banks").with(course.sites[0] as u64);
    let path_side = Side::random(dice);
    let mut river_brush = Brush::new(Plane::Terrain, &pass.terrain);
    let mut banks = Vec::new();
    for (position, &volume) in course.volumes.iter().enumerate() {
        banks.extend(beside(mesh, &course.sites, position, path_side).map(|site| (site, volume)));
        // The river narrows at its ends, where it falls.
        let is_wide =
            volume >= VOLUME_FOR_WIDE_RIVER && (2..course.sites.len().saturating_sub(2)).contains(&position);
        for site in beside(mesh, &course.sites, position, path_side.opposite()) {
            if is_wide && water_left(context) > 0 && can_flood(context, site, flags.incompatible()) {
                context.put(site, &mut river_brush);
                banks.extend(mesh.around(site).map(|next| (next, volume)));
            } else if volume >= VOLUME_FOR_TWO_BANKS {
                banks.push((site, volume));
            }
        }
    }
    dig(context, banks.iter().map(|(site, _)| *site));

    let bays = LocalNoise::new(mesh, dice, 5.0);
    let mut alcoves = Vec::new();
    for &(bank, volume) in &banks {
        if context.draft.has(bank, HexFlags::PASSABLE)
            && bays.at(bank) > 0.5 - 0.22 * f64::from(volume).sqrt()
        {
            alcoves.extend(mesh.around(bank));
        }
    }
    dig(context, alcoves);

    // Falling water wears a hall at each end.
    let last = course.sites.len() - 1;
    let ends = if course.ending == Ending::Sump { &[0, last][..] } else { &[0] };
    for &position in ends {
        let size = 12 + (7.0 * f64::from(course.volumes[position]).sqrt()) as usize;
        let is_open = |site| context.draft.is_unclaimed(site) || context.draft.has(site, HexFlags::RIVER);
        let mut hall = mesh.around(course.sites[position]).to_vec();
        hall.extend(blob(mesh, course.sites[position], size, dice.with(position as u64), is_open));
        dig(context, hall);
    }
}
