//! Chooses the place of each hold, and founds its city on the surface.

use rustc_hash::FxHashMap;

use super::building::{can_dig, claim, place};
use crate::generate::causes::{FeatureKind, Hold};
use crate::generate::floor_plan::{FloorPlan, PlanOutline};
use crate::generate::generated_regions::HOLD_OF;
use crate::generate::layer_draft::{HexFlags, LayerDraft};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::border;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Holds;
use crate::generate::sampling::share_of;
use crate::grid::{CheapestFirst, Site};
use crate::id::{Id, PlayerId};
use crate::map::Class;

/// The number of suitable plans among which the pass's weight chooses.
const CANDIDATES: usize = 4;
/// The greatest share of a floor's hollow that all holds together may take.
const MAX_HOLLOW_SHARE: f64 = 0.25;

/// The requirements that the place of a hold must meet.
#[derive(Clone, Copy)]
struct Siting {
    /// The most steps on foot from the player's start to the city.
    max_walk: u32,
    /// The least share of its size that the hold must reach.
    min_fullness: f64,
    /// Whether the whole hold must lie under land, with rock all round it on the first floor.
    is_walled: bool,
    /// The number of floors that must have room for the hold's square.
    floor_count: usize,
}

/// The requirements in the order in which they are tried. Each is tried only if no place meets the one before it.
const SITINGS: [Siting; 6] = [
    Siting { max_walk: 6, min_fullness: 0.85, is_walled: true, floor_count: usize::MAX },
    Siting { max_walk: 6, min_fullness: 0.85, is_walled: false, floor_count: usize::MAX },
    Siting { max_walk: 14, min_fullness: 0.85, is_walled: false, floor_count: usize::MAX },
    Siting { max_walk: 20, min_fullness: 0.5, is_walled: false, floor_count: usize::MAX },
    Siting { max_walk: 20, min_fullness: 0.0, is_walled: false, floor_count: usize::MAX },
    Siting { max_walk: 20, min_fullness: 0.0, is_walled: false, floor_count: 1 },
];

pub(super) fn found_cities(context: &mut PassContext<'_>, pass: &Holds) -> Outcome {
    let (world, mesh) = (context.world, context.mesh);
    let owned = |class| {
        let objects = context
            .draft
            .objects_on_layer()
            .filter(move |object| object.class == class && !object.owner.is_none());
        objects.map(|object| (mesh.grid.index(object.at), object.owner.clone()))
    };
    let with_city: Vec<_> = owned(Class::City).map(|(_, owner)| owner).collect();
    let starts: FxHashMap<_, _> = owned(Class::Start).collect();
    let mut waiting: Vec<_> = starts
        .keys()
        .copied()
        .filter(|site| world.is_canonical(*site) && !with_city.contains(&starts[site]))
        .collect();
    waiting.sort_unstable();
    if waiting.is_empty() {
        return if starts.is_empty() { Outcome::Nothing(Obstacle::NoStarts) } else { Outcome::NoneWanted };
    }
    let first_floor = context.stack.lower.first();
    let room = first_floor
        .map_or(usize::MAX, |floor| share_of(floor.hollow_target, MAX_HOLLOW_SHARE) / starts.len());
    let mut made = 0;
    for &start in &waiting {
        let owners: Option<Vec<_>> = world.all_copies(start).map(|copy| starts.get(&copy).cloned()).collect();
        let size = room.min(pass.size as usize);
        let plan = SITINGS.into_iter().find_map(|siting| best_plan(context, start, &starts, size, siting));
        let Some((owners, plan)) = owners.zip(plan) else { continue };
        let city = plan.parts[0].floor[0];
        let mut land: Vec<_> = plan.sites().collect();
        land.extend(
            border(mesh, &land).into_iter().filter(|site| !context.draft.has(*site, HexFlags::WATER)),
        );
        land.retain(|site| context.draft.hex(*site).owner.is_none());
        claim(context, &land, &owners, &[]);
        place(context, &owners, Class::City, &Id::NONE, city);
        if let Some(building) = pass.buildings.first() {
            place(context, &owners, Class::Building, building, city);
        }
        for unit in &pass.garrison {
            place(context, &owners, Class::Unit, unit, city);
        }
        add_regions(context, &owners, &land);
        context.draft.causes.add_feature(FeatureKind::Hold, vec![city]);
        context.draft.causes.holds.push(Hold { owners, plan });
        made += 1;
    }
    Outcome::counted(made * world.copies, waiting.len() * world.copies, Some(Obstacle::NoRoomForHold))
}

/// Makes a region of each copy of a hold's land. The region identifies the hold when a part of the map is generated
/// again.
fn add_regions(context: &mut PassContext<'_>, owners: &[PlayerId], land: &[Site]) {
    for (copy, owner) in owners.iter().enumerate() {
        let sites: Vec<_> =
            land.iter().filter_map(|site| context.world.all_copies(*site).nth(copy)).collect();
        context.add_region(&Id::new(&format!("hold_of_{owner}")), &sites);
        if let Some(region) = context.draft.regions.last_mut() {
            region.properties.insert(HOLD_OF.into(), owner.to_string().into());
        }
    }
}

/// A plan at one of the nearest places to `start` that suit the `siting`.
fn best_plan(
    context: &PassContext<'_>,
    start: Site,
    starts: &FxHashMap<Site, PlayerId>,
    size: usize,
    siting: Siting,
) -> Option<FloorPlan> {
    let mesh = context.mesh;
    let surface = &*context.draft;
    let floors =
        || context.stack.lower.iter().filter(|floor| floor.layer_kind().floor && floor.free_count > 0);
    let is_walled = |floor: &LayerDraft, site| {
        let has_walls = || mesh.around(site).iter().all(|next| floor.has(*next, HexFlags::ROCK));
        !siting.is_walled || !surface.has(site, HexFlags::WATER) && has_walls()
    };
    let can_build = |site: Site| {
        let is_farther =
            |other: &Site| *other == start || mesh.distance(site, *other) > mesh.distance(site, start) + 3;
        !surface.has(site, HexFlags::OUT_OF_BOUNDS)
            && surface.hex(site).owner.is_none()
            && floors().take(1).all(|floor| can_dig(context, floor, site) && is_walled(floor, site))
            && starts.keys().all(is_farther)
    };
    let is_free_below = |site| floors().take(siting.floor_count).all(|floor| can_dig(context, floor, site));
    let suits_city = |site: &Site| {
        let terrain = surface.hex(*site).terrain;
        (*site == start || !surface.has(*site, HexFlags::OCCUPIED))
            && terrain.is_some_and(|terrain| !context.rules.terrains[terrain].no_cities)
            && mesh.within(*site, 1).all(is_free_below)
    };
    let walks = CheapestFirst::new(mesh, start, |site| surface.has(site, HexFlags::PASSABLE).into());
    let places =
        walks.take_while(|(_, walk)| *walk <= siting.max_walk).map(|(site, _)| site).filter(suits_city);
    let plans = places.filter_map(|centre| {
        let dice = context.dice.with(centre as u64);
        let outline = PlanOutline { centre, size, gate_direction: dice.below(6), has_mine: false };
        let plan = FloorPlan::grow(mesh, &outline, dice, &can_build)?;
        let is_full = plan.sites().count() >= share_of(size, siting.min_fullness);
        let square = &plan.parts[0].floor;
        (is_full && square[0] == centre && square.iter().copied().all(is_free_below)).then_some(plan)
    });
    let weights = context.weights();
    let weight = |plan: &FloorPlan| weights.over_highest(plan.parts[0].floor[0]);
    plans.take(CANDIDATES).min_by(|one, other| weight(other).total_cmp(&weight(one)))
}
