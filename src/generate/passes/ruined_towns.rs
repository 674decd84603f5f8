//! The `RuinedTowns` pass: towns that were built near water, and have decayed since.
//!
//! A town's main gate faces its water, and its mine ends where `Ore` starts a vein. Only whole rooms are flooded or fall
//! in, and a room is a dead end, so decay cuts nothing off.

use super::ruins::paved_state;
use crate::dice::Dice;
use crate::generate::causes::FeatureKind;
use crate::generate::floor_plan::{FloorPlan, Part, PartKind, PlanOutline};
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::{LocalNoise, border, nearest_hex};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::RuinedTowns;
use crate::generate::sampling::share_of;
use crate::grid::{CheapestFirst, Hex, Site};
use crate::id::Id;
use crate::map::Plane;

const ATTEMPTS_PER_TOWN: u64 = 48;
/// For this many of its first attempts, a town must have water near it.
const ATTEMPTS_NEAR_WATER: u64 = 40;
/// Water is near a town if it is within this many hexes of its edge.
const WATER_REACH: u32 = 4;
/// Towns are built only until the layer has this share of its hollow.
const MAX_HOLLOW_SHARE: f64 = 0.64;

pub(super) fn ruined_towns(context: &mut PassContext<'_>, pass: &RuinedTowns) -> Outcome {
    let wanted = context.wanted_count(pass.density, NEUTRAL_SETTING);
    let picker = context.site_picker(&Id::NONE, |site| context.is_free_rock(site));
    let max_hollow = context.draft.hollow_limit(MAX_HOLLOW_SHARE);
    let mut made = 0;
    for number in 0..wanted as u64 {
        let dice = context.dice.with(number);
        let room = max_hollow.saturating_sub(context.draft.hollow_count) / context.world.copies;
        let size = share_of(pass.size as usize, 0.6 + 0.8 * dice.roll()).min(room * 3 / 4);
        if 3 * size < pass.size as usize {
            break;
        }
        let attempt = |number| {
            let dice = dice.with(number);
            let needs_water = number < ATTEMPTS_NEAR_WATER && context.draft.water_count > 0;
            plan_at(context, picker.pick(dice)?, size, needs_water, dice)
        };
        if let Some(plan) = (0..ATTEMPTS_PER_TOWN).find_map(attempt) {
            build(context, pass, &plan, dice);
            made += 1;
        }
    }
    let obstacle = if context.draft.hollow_count + pass.size as usize * context.world.copies / 2 < max_hollow
    {
        Obstacle::RuinDoesNotFit
    } else if made > 0 || context.draft.shape_field.is_empty() {
        Obstacle::HollowUsedUp
    } else {
        Obstacle::NoHollowForRuins
    };
    let outcome = context.tally([made, wanted], ["town", "towns"], obstacle);
    context.reconnect_and_fit();
    outcome
}

/// A plan around `centre`, if there is room for most of its `size`.
fn plan_at(
    context: &PassContext<'_>,
    centre: Site,
    size: usize,
    needs_water: bool,
    dice: Dice,
) -> Option<FloorPlan> {
    let (world, mesh) = (context.world, context.mesh);
    let can_build = |site: Site| {
        let is_far_from = |copy| mesh.distance(site, copy) > mesh.distance(site, centre) + 3;
        context.is_free_rock(site)
            && !context.draft.has(site, HexFlags::FIRM)
            && !context.touches(site, HexFlags::HOLLOW)
            && world.partners(centre).all(is_far_from)
    };
    if !mesh.within(centre, 3).all(can_build) {
        return None;
    }
    let reach = (0.75 * (size as f64).sqrt()) as u32 + WATER_REACH;
    let rings = (4..=reach).flat_map(|radius| mesh.hex(centre).ring(radius));
    let water = rings.filter_map(|hex| mesh.site(hex)).find(|site| context.draft.has(*site, HexFlags::WATER));
    if needs_water && water.is_none() {
        return None;
    }
    let gate_direction = water.map_or(dice.below(6), |water| {
        let water = nearest_hex(mesh, centre, water);
        let distance =
            |direction: &usize| (mesh.hex(centre) + Hex::NEIGHBORS_COORDS[*direction] * 4).distance_to(water);
        (0..6).min_by_key(distance).unwrap_or(0)
    });
    let plan = FloorPlan::grow(
        mesh,
        &PlanOutline { centre, size, gate_direction, has_mine: true },
        dice,
        &can_build,
    )?;
    (3 * plan.sites().count() >= 2 * size).then_some(plan)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Standing,
    Overgrown,
    Flooded,
    FallenIn,
}

fn build(context: &mut PassContext<'_>, pass: &RuinedTowns, plan: &FloorPlan, dice: Dice) {
    let mesh = context.mesh;
    let mut dig_brush = context.dig_brush();
    let mut paving = Brush::new(Plane::State, paved_state(context.rules));
    // Decay is uneven, so one quarter of a town stands while another is lost.
    let quarters = LocalNoise::new(mesh, dice.named("decay"), 9.0);
    let decay_at = |site: Site| (pass.decay * (1.0 + 2.5 * quarters.at(site))).clamp(0.0, 1.0);
    let roll = |name: &str, site: Site| dice.named(name).with(site as u64).roll();
    for part in &plan.parts {
        context.dig(part.floor.iter().copied(), &mut dig_brush);
        let is_paved =
            |site: &Site| part.kind != PartKind::Mine && decay_at(*site) + 0.3 * roll("paving", *site) < 0.95;
        let paved: Vec<_> = part.floor.iter().copied().filter(is_paved).collect();
        if part.kind == PartKind::Room {
            let fate = fate_of_room(context, pass, part, decay_at(part.floor[0]), dice);
            furnish_room(context, pass, part, fate, dice);
        } else {
            context.put_all(&paved, &mut paving);
        }
        if part.kind == PartKind::Mine {
            context.draft.causes.mines.extend(part.floor.last());
        }
        if !pass.walls.is_none() {
            context.dig(part.pillars.iter().copied(), &mut dig_brush);
            context.paint(&part.pillars, Plane::Terrain, &pass.walls);
        }
    }
    let sites: Vec<_> = plan.sites().collect();
    // A wall between two parts is masonry. Where it has decayed, it is a heap of stones or a gap.
    for wall in border(mesh, &sites) {
        let is_inner = mesh.ring(wall, |next| context.draft.has(next, HexFlags::PASSABLE)).arcs() > 1;
        let loss = decay_at(wall) - roll("wall", wall);
        if is_inner
            && loss > 0.0
            && context.is_free_rock(wall)
            && mesh
                .around(wall)
                .iter()
                .all(|next| sites.contains(next) || !context.draft.has(*next, HexFlags::HOLLOW))
        {
            context.dig([wall], &mut dig_brush);
            if loss < 0.45 {
                context.paint(&[wall], Plane::Terrain, &pass.walls);
            }
        }
    }
    let walled = plan.parts.iter().filter(|part| part.kind != PartKind::Gate).flat_map(Part::sites);
    context.protect_walls(&walled.collect::<Vec<_>>());
    for &site in &sites {
        if !context.draft.has(site, HexFlags::BARE) {
            context.mark(site, HexFlags::ANCHOR);
        }
    }
    context.draft.causes.has_barriers = true;
    context.draft.causes.add_feature(FeatureKind::Town, sites);
}

fn fate_of_room(context: &PassContext<'_>, pass: &RuinedTowns, room: &Part, decay: f64, dice: Dice) -> Fate {
    let dice = dice.named("fate").with(room.floor[0] as u64);
    if dice.roll() >= 0.85 * decay {
        return Fate::Standing;
    }
    let can_flood = || {
        let flags = context.draft.flags_of(&Brush::new(Plane::Terrain, &pass.flood));
        let is_apart = |site| !context.touches(site, flags.incompatible());
        let has_water = context.settings.water > 0.0 || !flags.contains(HexFlags::WATER);
        has_water
            && room.sites().all(is_apart)
            && 3 * room.floor.len() * context.world.copies <= context.hexes_allowed(flags)
    };
    match dice.named("kind").below(3) {
        0 if !pass.flood.is_none() && can_flood() => Fate::Flooded,
        0 | 1 if !pass.overgrowth.is_none() => Fate::Overgrown,
        _ => Fate::FallenIn,
    }
}

fn furnish_room(context: &mut PassContext<'_>, pass: &RuinedTowns, room: &Part, fate: Fate, dice: Dice) {
    let rules = context.rules;
    let (door, inside) = room.floor.split_at(1);
    let dice = dice.named("loot").with(door[0] as u64);
    match fate {
        Fate::Overgrown => context.paint(inside, Plane::Terrain, &pass.overgrowth),
        Fate::Flooded => context.paint(inside, Plane::Terrain, &pass.flood),
        Fate::Standing | Fate::FallenIn => {
            context.paint(&room.floor, Plane::State, paved_state(rules));
            context.paint(inside, Plane::Terrain, &pass.terrain);
        }
    }
    if fate == Fate::FallenIn {
        // The hexes nearest to the door stay, so that what is left of the room can be walked into.
        let from_door = CheapestFirst::new(context.mesh, door[0], |site| inside.contains(&site).into());
        let far_end: Vec<_> = from_door.skip(1 + inside.len() / 3).map(|(site, _)| site).collect();
        context.paint(&far_end, Plane::State, &rules.siege.rubble_state);
    } else if fate == Fate::Standing
        && dice.roll() < 0.04 * inside.len() as f64
        && let Some(loot) = pass.loot.get(dice.named("kind").below(pass.loot.len()))
    {
        context.paint(&inside[inside.len() - 1..], Plane::Resource, loot);
    }
}
