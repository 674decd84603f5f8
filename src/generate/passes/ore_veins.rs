//! The `Ore` pass: veins that start at the wall of a cave.
//!
//! A vein runs through rock and bare floor alike, so that a player who sees it in a cave can follow it into the wall.
//! The first veins start at the mines of the layer's towns.
//! The pass moves no wall. On a layer without caves, or in a mask without any, veins start anywhere in the rock.

use crate::dice::Dice;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::along_ridge;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Ore;
use crate::grid::Site;
use crate::map::Plane;

/// Each vein is tried this many times, and the attempt with the most hexes in rock is kept.
const ATTEMPTS: u64 = 3;
/// A vein of at least this many hexes forks, and ends in a lode.
const LONG_VEIN: usize = 9;
/// The width of a district, in which the veins that follow ridges are of one ore.
const DISTRICT_SIZE: u32 = 16;
/// A vein that follows a ridge prefers to start more than this many hexes from other veins.
const OUTCROP_CLEARANCE: u32 = 3;
/// The share of its hexes at which a vein that follows a ridge swells.
const LODE_CHANCE: f64 = 0.15;

pub(super) fn ore(context: &mut PassContext<'_>, pass: &Ore) -> Outcome {
    if pass.ores.is_empty() {
        return Outcome::Nothing(Obstacle::NoOres);
    }
    let mut outcrops = context.site_picker(&pass.field, |site| is_at_wall(context, site));
    if context.draft.hollow_count == 0 || (outcrops.is_empty() && context.is_masked()) {
        outcrops = context.site_picker(&pass.field, |site| context.is_free_rock(site));
    }
    let mut brushes: Vec<_> = pass.ores.iter().map(|ore| Brush::new(Plane::Resource, ore)).collect();
    let wanted = context.wanted_count(pass.density, context.settings.ore);
    let mut mines = std::mem::take(&mut context.draft.causes.mines);
    mines.retain(|site| is_at_wall(context, *site));
    let mut made = 0;
    for number in 0..wanted as u64 {
        let dice = context.dice.with(number);
        let Some(mut outcrop) = mines.pop().or_else(|| outcrops.pick(dice)) else { break };
        if !pass.along.is_empty() && !is_clear_of_ore(context, outcrop, OUTCROP_CLEARANCE) {
            let mut others = (0..4 * ATTEMPTS).filter_map(|attempt| outcrops.pick(dice.with(attempt)));
            outcrop =
                others.find(|site| is_clear_of_ore(context, *site, OUTCROP_CLEARANCE)).unwrap_or(outcrop);
        }
        let length = pass.length.div_ceil(2) + dice.named("length").below(pass.length as usize) as u32;
        let (vein, ore_dice) = match context.formula("along") {
            Some(values) => {
                (follow_ridge(context, values, outcrop, length, dice), district_dice(context, outcrop))
            }
            None => (trace_vein(context, outcrop, length, dice), dice),
        };
        made += usize::from(!vein.is_empty());
        context.put_all(&vein, &mut brushes[ore_dice.named("ore").below(pass.ores.len())]);
    }
    context.tally([made, wanted], ["vein", "veins"], Obstacle::NoWallForVein)
}

fn is_at_wall(context: &PassContext<'_>, site: Site) -> bool {
    context.is_free_ground(site) && context.touches(site, HexFlags::ROCK)
}

fn can_hold_ore(context: &PassContext<'_>, site: Site) -> bool {
    context.draft.is(site, HexFlags::ROCK | HexFlags::BARE, HexFlags::FIXED | HexFlags::RIM)
        && context.draft.hex(site).content[Plane::Resource].is_none()
}

/// Whether there is no ore within `radius` of the site. Without this check, the veins on one ridge would lie side by
/// side.
fn is_clear_of_ore(context: &PassContext<'_>, site: Site, radius: u32) -> bool {
    context.mesh.within(site, radius).all(|near| context.draft.hex(near).content[Plane::Resource].is_none())
}

/// Dice that are the same for all sites of a district, on every layer.
fn district_dice(context: &PassContext<'_>, site: Site) -> Dice {
    let at = context.mesh.coord(context.world.all_copies(site).fold(site, Site::min));
    context
        .world
        .dice
        .named("district")
        .with((at.column / DISTRICT_SIZE).into())
        .with((at.row / DISTRICT_SIZE).into())
}

/// A vein that runs both ways from `outcrop` along a ridge of `values`, and swells here and there.
fn follow_ridge(
    context: &PassContext<'_>,
    values: &[f32],
    outcrop: Site,
    length: u32,
    dice: Dice,
) -> Vec<Site> {
    let can_hold_ore = |site| can_hold_ore(context, site) && is_clear_of_ore(context, site, 1);
    if !can_hold_ore(outcrop) {
        return Vec::new();
    }
    let mut vein =
        along_ridge(context.mesh, values, outcrop, length.div_ceil(2), dice, can_hold_ore).concat();
    let lodes = vein.iter().filter(|site| dice.named("lode").with(**site as u64).roll() < LODE_CHANCE);
    let swellings: Vec<_> =
        lodes.flat_map(|site| context.mesh.around(*site).into_iter().skip(dice.below(5)).take(2)).collect();
    vein.extend(swellings.into_iter().filter(|site| can_hold_ore(*site)));
    vein
}

fn trace_vein(context: &PassContext<'_>, outcrop: Site, length: u32, dice: Dice) -> Vec<Site> {
    let draft = &*context.draft;
    let can_hold_ore = |site| can_hold_ore(context, site);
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
