//! Chooses the places of a `Place` pass.
//!
//! The hexes of the mask fall into groups, each with a count of its own: the whole map, each player's surroundings, or
//! each separate area. A group's hexes are tried from the best down, and in a random order where they are equally good.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fitting::Thing;
use crate::error::Cancelled;
use crate::generate::exclusion::Exclusion;
use crate::generate::fields::{FAR, distances_to, holds};
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Obstacle;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Place;
use crate::generate::sampling::{SiteValues, share_of};
use crate::grid::{Hex, HexTransform, Site};

/// The most places of one pass, without their copies.
const MAX_PLACES: usize = 100_000;
/// The search for room ends when it has looked at each hex of the map this many times on average.
const MAX_CHECKS_PER_HEX: usize = 400;

/// The places of one pass may cover each hex of the map this many times on average.
const MAX_COVERS_PER_HEX: usize = 8;
/// The objects that one pass puts down may take about this much memory, with their names and properties.
const MAX_OBJECT_BYTES: usize = 256 << 20;

pub(super) struct ChosenPlace {
    pub site: Site,
    pub turn: HexTransform,
    /// The number of the start of the player that the place is for, if the pass places for each player.
    pub start: Option<usize>,
}

pub(super) struct Chosen {
    pub places: Vec<ChosenPlace>,
    /// The number of things that were asked for, with their copies.
    pub wanted: usize,
    /// The obstacle that was met most often.
    pub obstacle: Option<Obstacle>,
}

/// A number whose order is that of `value`, for a value that is not NaN.
fn sortable(value: f32) -> i32 {
    let bits = (value + 0.0).to_bits() as i32;
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

/// How good each site is by the pass's `nearest`, `farthest` and `highest`. With none of these and no weight, a
/// player's things lie as near to that player's start as they can.
fn merits(context: &PassContext<'_>, pass: &Place) -> SiteValues {
    let inputs = context.inputs;
    let given = |name| inputs.values.get(name);
    let mut merits =
        given("highest").map_or_else(|| vec![0.0; context.mesh.sites().len()], |values| values.to_vec());
    for (name, sign) in [("nearest", -1.0), ("farthest", 1.0)] {
        let Some(set) = given(name) else { continue };
        for (merit, distance) in merits.iter_mut().zip(distances_to(context.mesh, |site| holds(set[site]))) {
            *merit += if distance == FAR { 0.0 } else { sign * distance };
        }
    }
    if pass.per == "player"
        && ["highest", "nearest", "farthest", "weight"].into_iter().all(|name| given(name).is_none())
    {
        for (site, merit) in merits.iter_mut().enumerate() {
            *merit = inputs.owners.nearest_start(site).map_or(0.0, |(_, distance)| -(distance as f32));
        }
    }
    merits
}

/// The hexes of the mask, by group.
fn groups(context: &PassContext<'_>, pass: &Place) -> Vec<Vec<Site>> {
    let inputs = context.inputs;
    let is_candidate = |site: Site| inputs.allows(site) && !context.draft.has(site, HexFlags::FIXED);
    if pass.per == "area" {
        return context.mesh.components(is_candidate).iter().map(<[_]>::to_vec).collect();
    }
    if pass.per != "player" {
        return vec![context.sites_where(is_candidate)];
    }
    let mut groups = vec![Vec::new(); inputs.owners.starts.len()];
    for site in context.sites_where(is_candidate) {
        if let Some((start, _)) = inputs.owners.nearest_start(site) {
            groups[start].push(site);
        }
    }
    groups
}

struct Chooser<'a, 'b> {
    thing: &'a mut Thing<'b>,
    /// The most places that this pass may have.
    max_places: usize,
    is_per_player: bool,
    /// The group of each site, or `usize::MAX` for a site that is in none.
    group_of: Vec<usize>,
    /// How many more things each group wants.
    missing: Vec<usize>,
    exclusion: Exclusion,
    places: Vec<ChosenPlace>,
    /// How often each obstacle was met.
    obstacles: Vec<(Obstacle, usize)>,
}

pub(super) fn choose_places(
    context: &mut PassContext<'_>,
    pass: &Place,
    thing: &mut Thing<'_>,
) -> Result<Chosen, Cancelled> {
    let groups = groups(context, pass);
    let count_for = |group: &Vec<Site>| {
        if pass.density > 0.0 { share_of(group.len(), pass.density / 1000.0) } else { pass.count as usize }
    };
    let mut chooser = Chooser {
        max_places: MAX_PLACES.min(MAX_OBJECT_BYTES.div_ceil(context.world.copies * thing.object_bytes())),
        thing,
        is_per_player: pass.per == "player",
        group_of: vec![usize::MAX; context.mesh.sites().len()],
        missing: groups.iter().map(count_for).collect(),
        exclusion: Exclusion::new(context.mesh),
        places: Vec::new(),
        obstacles: Vec::new(),
    };
    for (number, group) in groups.iter().enumerate() {
        for &site in group {
            chooser.group_of[site] = number;
        }
    }
    let wanted = chooser.missing.iter().sum();
    let merits = merits(context, pass);
    let weight = context.inputs.weight();
    for (number, group) in groups.iter().enumerate() {
        if chooser.missing[number] == 0 {
            continue;
        }
        // Each hex waits for a random time whose rate is its weight, so its chance to be first is in proportion to its
        // weight.
        let rank = |site: Site| {
            let roll = context.dice.with(site as u64).roll();
            let wait = weight.map_or(roll, |weight| -libm::log(1.0 - roll) / f64::from(weight[site]));
            (sortable(merits[site]), Reverse(wait.to_bits()), site as u32)
        };
        let mut candidates: BinaryHeap<_> = group.iter().map(|site| rank(*site)).collect();
        let best_first = std::iter::from_fn(|| candidates.pop().map(|(.., site)| site as Site));
        chooser.fill_group(context, number, best_first)?;
    }
    let obstacle = if chooser.has_given_up(context) {
        Some(Obstacle::SearchTooLong { max_places: chooser.max_places })
    } else {
        chooser.obstacles.into_iter().max_by_key(|(_, count)| *count).map(|(obstacle, _)| obstacle)
    };
    Ok(Chosen { places: chooser.places, wanted, obstacle })
}

impl Chooser<'_, '_> {
    fn has_given_up(&self, context: &PassContext<'_>) -> bool {
        let hexes = context.mesh.sites().len().max(10_000);
        let covered_by_each = self.thing.columns.len() + Hex::range_count(self.thing.pass.radius) as usize;
        self.places.len() == self.max_places
            || self.places.len() * covered_by_each > MAX_COVERS_PER_HEX * hexes
            || self.thing.checked_count > MAX_CHECKS_PER_HEX * hexes
    }

    /// The group of each different copy of a place at `site`.
    fn groups_of_copies(&self, context: &PassContext<'_>, site: Site) -> Vec<usize> {
        let world = context.world;
        let group = |(copy, image): (usize, Site)| {
            if self.is_per_player {
                context.inputs.owners.copy_of_start(world, self.group_of[site], copy)
            } else {
                self.group_of[image]
            }
        };
        world.distinct_copies(site).map(group).collect()
    }

    /// Chooses the places of one group. A place whose copies would exceed the group's count is tried last.
    fn fill_group(
        &mut self,
        context: &mut PassContext<'_>,
        group: usize,
        candidates: impl Iterator<Item = Site>,
    ) -> Result<(), Cancelled> {
        let mut too_many = Vec::new();
        for site in candidates {
            if self.missing[group] == 0 || self.has_given_up(context) {
                return Ok(());
            }
            context.progress.check_cancelled()?;
            let has_copies = context.world.copies > 1;
            if has_copies
                && self.groups_of_copies(context, site).iter().filter(|other| **other == group).count()
                    > self.missing[group]
            {
                too_many.push(site);
            } else {
                self.try_place(context, site);
            }
        }
        for site in too_many {
            if self.missing[group] > 0 && !self.has_given_up(context) {
                self.try_place(context, site);
            }
        }
        Ok(())
    }

    /// The rotations of the stamp to try at a site, in sixths of a full turn.
    fn turns(&self, context: &PassContext<'_>, site: Site) -> std::ops::Range<usize> {
        let turn = &self.thing.pass.turn;
        if *turn == "random" && !self.thing.columns.is_empty() {
            let first = context.dice.named("turn").with(site as u64).below(6);
            return first..first + 6;
        }
        let sixths = turn.as_str().parse().map_or(0, |degrees: usize| degrees / 60);
        sixths..sixths + 1
    }

    fn try_place(&mut self, context: &mut PassContext<'_>, site: Site) {
        let pass = self.thing.pass;
        // Sealed hollows need a wall between them.
        let min_spacing = if pass.joined { 1 } else { 2 * pass.radius + 3 };
        let mut obstacle = Obstacle::TooClose;
        let has_owner = self.is_per_player || !pass.owner.is_none();
        if has_owner && context.world.distinct_copies(site).count() < context.world.copies {
            // A thing on an axis of the symmetry could go to only one of the players who share that axis.
            obstacle = Obstacle::MeetsItsCopy;
        } else if !self.exclusion.excludes(site) {
            for turn in self.turns(context, site).map(HexTransform::clockwise) {
                if let Some(refusal) = self.thing.refusal(context, site, turn) {
                    obstacle = refusal;
                } else if self.exclusion.try_reserve(context.world, site, pass.spacing.max(min_spacing) - 1) {
                    return self.accept(context, site, turn);
                }
            }
        }
        // Once a place is found, the spacing is the cause that the user can best do something about.
        let importance = if obstacle == Obstacle::TooClose { 1000 } else { 1 };
        match self.obstacles.iter_mut().find(|(known, _)| *known == obstacle) {
            Some((_, count)) => *count += importance,
            None => self.obstacles.push((obstacle, importance)),
        }
    }

    fn accept(&mut self, context: &mut PassContext<'_>, site: Site, turn: HexTransform) {
        for group in self.groups_of_copies(context, site) {
            if let Some(missing) = self.missing.get_mut(group) {
                *missing = missing.saturating_sub(1);
            }
        }
        if !self.thing.columns.is_empty() {
            let footprint = self.thing.footprint(context, site, turn);
            let world = context.world;
            context.draft.stamped.extend(footprint.into_iter().flat_map(|column| world.all_copies(column)));
        }
        self.places.push(ChosenPlace { site, turn, start: self.is_per_player.then(|| self.group_of[site]) });
    }
}
