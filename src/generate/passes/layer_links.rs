//! The `Links` pass: the connections that lead down to a layer from the one above.
//!
//! It runs once the layer above is finished, and makes the last repairs. Afterwards every new cave that is not sealed
//! can be reached, unless no place at all suits a connection. No connection ends in water, in lava or in a pocket.

use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::{Brush, HexFlags, LayerDraft};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::LocalNoise;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Links;
use crate::grid::{CheapestFirst, Site, winding_cost};
use crate::id::Id;
use crate::map::Class;

const UNSAFE: HexFlags = HexFlags::WATER.union(HexFlags::HOT).union(HexFlags::SEALED);
const FLOOR_OR_ROCK: HexFlags = HexFlags::PASSABLE.union(HexFlags::ROCK);

pub(super) fn links(context: &mut PassContext<'_>, pass: &Links) -> Outcome {
    without_dead_entrances(context, |context| place_links(context, pass))
}

/// Runs `work` with the layer's dead entrances set aside. An entrance is dead if a general pass has led it down from a
/// place that cannot be reached, such as a sealed pocket, so that it is no way into the layer.
fn without_dead_entrances<T>(
    context: &mut PassContext<'_>,
    work: impl FnOnce(&mut PassContext<'_>) -> T,
) -> T {
    let Some(above) = context.above.filter(|_| !context.draft.guarded.is_empty()) else {
        return work(context);
    };
    let is_reachable = reachable_sites(context, above);
    let entrances = std::mem::take(&mut context.draft.entrances).into_iter();
    let (dead, alive): (Vec<_>, Vec<_>) =
        entrances.partition(|site| !is_reachable[*site] && context.draft.guarded.contains(site));
    context.draft.entrances = alive;
    let result = work(context);
    context.draft.entrances.extend(dead);
    result
}

fn place_links(context: &mut PassContext<'_>, pass: &Links) -> Outcome {
    let Some(above) = context.above else { return Outcome::Nothing(Obstacle::NoLayerAbove) };
    let count_before = context.draft.entrances.len();
    context.draft.link_kind = pass.kind.clone();
    context.draft.link_mask.clone_from(&context.inputs.mask);
    let mut placer = EntrancePlacer::new(context, above, &pass.kind);
    let causes = &context.draft.causes;
    let is_divided = causes.has_barriers && !causes.is_joined && context.walkable_components().count() > 1;
    if context.draft.needs_linking || is_divided {
        placer.lay_causeways(context);
    }
    placer.place_near_starts(context);
    let wanted = context.wanted_count(pass.density, context.settings.entrances) * context.world.copies;
    placer.place_at_mouths(context, wanted);
    placer.scatter(context, wanted);
    placer.ensure_two_far_apart(context);
    // Fitting looks at every hex, so it is done only if the passages to the entrances have made a difference.
    if context.draft.hollow_count.abs_diff(context.draft.hollow_target) > context.draft.free_count / 200 {
        context.fit_to_target();
    }
    placer.link_remaining_caves(context);
    if is_divided {
        placer.give_large_caves_two_entrances(context);
    }
    let obstacle = if !placer.is_reachable_above.contains(&true) {
        Obstacle::LayerAboveUnreachable
    } else if count_before > 0 {
        Obstacle::AlreadyLinked
    } else {
        Obstacle::NoPlaceForEntrance
    };
    let new = &context.draft.entrances[count_before..];
    let are_placed_by_recipe =
        context.draft.entrances.iter().any(|site| context.draft.guarded.contains(site));
    if new.is_empty() && are_placed_by_recipe {
        return Outcome::NoneWanted;
    }
    if !new.is_empty() && !new.iter().any(|site| is_in_mask(context, *site)) {
        return Outcome::counted(0, new.len(), Some(Obstacle::EntrancesOutsideMask));
    }
    let wanted = wanted.saturating_sub(count_before).max(new.len());
    Outcome::Tallied { placed: new.len(), wanted, things: ["entrance", "entrances"], obstacle }
}

/// Whether the mask of the layer's `Links` pass holds at the site. The mask applies in later repairs too.
fn is_in_mask(context: &PassContext<'_>, site: Site) -> bool {
    context.draft.link_mask.as_ref().is_none_or(|mask| mask[site])
}

/// Gives entrances to the caves that general passes or masks have made or parted. It does nothing before `Links` has run.
pub(in crate::generate) fn link_reshaped_caves(context: &mut PassContext<'_>) {
    let kind = context.draft.link_kind.clone();
    let Some(above) = context.above.filter(|_| !kind.is_none()) else { return };
    let mut placer = EntrancePlacer::new(context, above, &kind);
    without_dead_entrances(context, |context| {
        placer.lay_causeways(context);
        placer.link_remaining_caves(context);
        placer.give_large_caves_two_entrances(context);
    });
    context.draft.needs_linking = false;
}

/// Whether a walker from the surface can reach each site of the layer above. If nothing leads down to that layer, all
/// of its floor counts.
fn reachable_sites(context: &PassContext<'_>, above: &LayerDraft) -> Vec<bool> {
    let is_walkable = |site| above.is(site, HexFlags::PASSABLE, HexFlags::SEALED);
    let mut frontier: Vec<_> = above.entrances.iter().copied().filter(|site| is_walkable(*site)).collect();
    // A layer that was generated whole has been through this pass itself, so it needs no search.
    let is_all_linked = above.free_count == context.mesh.sites().len() && !above.objects.is_empty();
    if !above.is_underground() || frontier.is_empty() || is_all_linked {
        return context.mesh.sites().map(is_walkable).collect();
    }
    let mut is_reachable = vec![false; context.mesh.sites().len()];
    while let Some(site) = frontier.pop() {
        if is_walkable(site) && !is_reachable[site] {
            is_reachable[site] = true;
            frontier.extend(context.mesh.around(site));
        }
    }
    is_reachable
}

struct EntrancePlacer<'a> {
    above: &'a LayerDraft,
    /// The kind of connection to place.
    kind: &'a Id,
    is_reachable_above: Vec<bool>,
    dig_brush: Brush,
}

impl<'a> EntrancePlacer<'a> {
    fn new(context: &PassContext<'_>, above: &'a LayerDraft, kind: &'a Id) -> Self {
        Self {
            above,
            kind,
            is_reachable_above: reachable_sites(context, above),
            dig_brush: context.dig_brush(),
        }
    }

    /// Whether an entrance at the site would be reachable and safe at both ends.
    fn is_possible(&self, context: &PassContext<'_>, site: Site) -> bool {
        self.is_reachable_above[site]
            && !self.above.has(site, UNSAFE)
            && !context.draft.has(site, UNSAFE | HexFlags::FIXED)
    }

    /// Whether an entrance is possible, lies in the mask, shares neither hex with an object, and ends on a hex with one of `below`.
    fn is_good(&self, context: &PassContext<'_>, site: Site, below: HexFlags) -> bool {
        self.is_possible(context, site)
            && is_in_mask(context, site)
            && !self.above.has(site, HexFlags::OCCUPIED)
            && context.draft.is(site, below, HexFlags::OCCUPIED | HexFlags::RIM)
    }

    /// Places an entrance and its copies. An entrance that ends in rock gets a passage to the nearest cave.
    fn place(&mut self, context: &mut PassContext<'_>, site: Site) {
        if !context.draft.has(site, HexFlags::PASSABLE) {
            let is_wide = context.draft.passage_width > 1.0;
            // A wide passage winds too, since it would show if it ran straight.
            let bends = is_wide.then(|| LocalNoise::new(context.mesh, context.dice, 6.0));
            let cost = |next| {
                let winding = bends.as_ref().map_or(0, |bends| winding_cost(bends.at(next) as f32));
                context.opening_cost(
                    next,
                    2 + winding + context.world.dice_at(context.dice, next).below(5) as u8,
                )
            };
            let path = CheapestFirst::new(context.mesh, site, cost)
                .path_to(|next| context.draft.has(next, HexFlags::PASSABLE))
                .unwrap_or_else(|| vec![site]);
            context.open_path(&path, &mut self.dig_brush);
            if is_wide {
                // The rock along the passage is hard, so the passage would otherwise be the first to be narrowed again.
                for wall in context.widen_passage(&path).into_iter().chain(path) {
                    if let Some(weakness) = context.draft.shape_field.get_mut(wall) {
                        *weakness = 1.0;
                    }
                }
            }
        }
        for copy in context.world.all_copies(site) {
            if self.is_possible(context, copy)
                && context.draft.has(copy, HexFlags::PASSABLE)
                && !context.draft.entrances.contains(&copy)
            {
                context.place_object(Class::Connection, self.kind, self.above.id(), copy);
                context.draft.entrances.push(copy);
            }
        }
    }

    /// Gives each new start an entrance at about the same short walk from it.
    fn place_near_starts(&mut self, context: &mut PassContext<'_>) {
        const MIN_WALK: u32 = 4;
        const MAX_WALK: u32 = 5;
        let above = self.above;
        let walking_cost =
            |site| u8::from(above.has(site, HexFlags::PASSABLE)) + u8::from(above.has(site, HexFlags::HIGH));
        for start in above.objects.iter().filter(|object| object.class == Class::Start) {
            let start = context.mesh.grid.index(start.at);
            if !context.world.is_canonical(start) {
                continue;
            }
            let merit = |&(site, walk): &(Site, u32)| {
                (
                    walk.min(MIN_WALK),
                    context.draft.has(site, HexFlags::PASSABLE),
                    above.has(site, HexFlags::HIGH),
                )
            };
            let best = CheapestFirst::new(context.mesh, start, walking_cost)
                .take_while(|(_, walk)| *walk <= MAX_WALK)
                .filter(|(site, _)| self.is_good(context, *site, FLOOR_OR_ROCK))
                .max_by_key(merit);
            if let Some((site, _)) = best {
                self.place(context, site);
            }
        }
    }

    /// Places entrances beside the waterfalls and at the ends of old courses, until there are `wanted`.
    fn place_at_mouths(&mut self, context: &mut PassContext<'_>, wanted: usize) {
        const SPACING: u32 = 6;
        let mesh = context.mesh;
        let mouths = std::mem::take(&mut context.draft.causes.mouths);
        if mouths.is_empty() {
            return;
        }
        let mut exclusion = Exclusion::new(mesh);
        for &site in &context.draft.entrances {
            exclusion.reserve(context.world, site, SPACING);
        }
        for mouth in mouths {
            let rings = [2, 1].into_iter().flat_map(|radius| mesh.hex(mouth).ring(radius));
            let good = rings
                .filter_map(|hex| mesh.site(hex))
                .filter(|site| self.is_good(context, *site, HexFlags::PASSABLE));
            let best = good.max_by_key(|site| {
                (self.above.has(*site, HexFlags::HIGH), context.dice.with(*site as u64).bits())
            });
            if let Some(site) = best.filter(|_| context.draft.entrances.len() < wanted)
                && exclusion.try_reserve(context.world, site, SPACING)
            {
                self.place(context, site);
            }
        }
    }

    /// Places entrances on existing floor until there are `wanted`. They lie well apart, and more often in the hills.
    fn scatter(&mut self, context: &mut PassContext<'_>, wanted: usize) {
        /// How many times likelier an entrance is on high ground.
        const HILL_ODDS: u64 = 5;
        let spacing = ((context.masked_count() / wanted.max(2)) as f64).sqrt() as u32 / 2;
        let mut exclusion = Exclusion::new(context.mesh);
        for &site in &context.draft.entrances {
            exclusion.reserve(context.world, site, spacing);
        }
        let is_candidate = |site: &Site| {
            context.draft.has(*site, HexFlags::PASSABLE) && self.is_good(context, *site, HexFlags::PASSABLE)
        };
        // The candidates are tried from the lowest random key up.
        let weights = context.inputs.weight().map(|_| context.weights());
        let key = |site: Site| {
            let mut bits = context.dice.with(site as u64).bits();
            if let Some(weights) = &weights {
                // The key is made smaller first, so that it has room to grow where the weight is low.
                bits = ((bits >> 24) as f64 / weights.over_highest(site)) as u64;
            }
            if self.above.has(site, HexFlags::HIGH) { bits / HILL_ODDS } else { bits }
        };
        let mut candidates: Vec<_> =
            context.mesh.sites().filter(is_candidate).map(|site| (key(site), site)).collect();
        let max_candidates = 12 * wanted + 100;
        if candidates.len() > max_candidates {
            candidates.select_nth_unstable(max_candidates);
            candidates.truncate(max_candidates);
        }
        candidates.sort_unstable();
        let fixed_count =
            context.draft.entrances.iter().filter(|site| context.draft.has(**site, HexFlags::FIXED)).count();
        for (_, site) in candidates {
            if context.draft.entrances.len() - fixed_count < wanted
                && exclusion.try_reserve(context.world, site, spacing)
            {
                self.place(context, site);
            }
        }
    }

    /// Makes sure that two entrances are far apart, so that two players can find the caves. This may take digging.
    fn ensure_two_far_apart(&mut self, context: &mut PassContext<'_>) {
        let mesh = context.mesh;
        let far = mesh.grid.width().max(mesh.grid.height()) / 4;
        for _ in 0..2 {
            let entrances = &context.draft.entrances;
            let distance =
                |site: Site| entrances.first().map_or(far, |first| mesh.distance(*first, site).min(far));
            if entrances.iter().skip(1).any(|site| distance(*site) == far) {
                return;
            }
            let merit = |&site: &Site| {
                (
                    distance(site),
                    context.draft.has(site, HexFlags::PASSABLE),
                    context.dice.with(site as u64).bits(),
                )
            };
            let best =
                mesh.sites().filter(|site| self.is_good(context, *site, FLOOR_OR_ROCK)).max_by_key(merit);
            if let Some(site) = best
                && (entrances.len() < 2 || distance(site) == far)
            {
                self.place(context, site);
            }
        }
    }

    /// Makes a way over chasms, lakes or magma from each cave that could otherwise have no way in.
    fn lay_causeways(&self, context: &mut PassContext<'_>) {
        let caves = context.walkable_components();
        let can_enter = |context: &PassContext<'_>, site| {
            self.is_possible(context, site) && context.draft.has(site, FLOOR_OR_ROCK)
        };
        let mut has_way_in: Vec<_> =
            caves.iter().map(|cave| cave.iter().any(|site| can_enter(context, *site))).collect();
        for cave in context.draft.entrances.iter().filter_map(|site| caves.of(*site)) {
            has_way_in[cave] = true;
        }
        if !has_way_in.contains(&true) {
            return;
        }
        for (number, cave) in caves.iter().enumerate() {
            if has_way_in[number] || cave.iter().all(|site| context.draft.has(*site, HexFlags::FIXED)) {
                continue;
            }
            let cost = |site| causeway_cost(context, site);
            let is_goal =
                |site| caves.of(site).map_or_else(|| can_enter(context, site), |cave| has_way_in[cave]);
            if let Some(path) = CheapestFirst::new(context.mesh, cave[0], cost).path_to(is_goal) {
                context.force_floor(&path);
                has_way_in[number] = true;
            }
        }
    }

    /// Adds entrances to each large cave whose present entrances are not far apart. The new entrances go on the cave's
    /// floor, as far from the others as they can, or else at the end of a new passage.
    fn give_large_caves_two_entrances(&mut self, context: &mut PassContext<'_>) {
        const LARGE_CAVE: usize = 100;
        const TRIES_ON_FLOOR: usize = 2;
        let mesh = context.mesh;
        let far = mesh.grid.width().max(mesh.grid.height()) / 4;
        let caves = context.walkable_components();
        for (number, cave) in caves.iter().enumerate().filter(|(_, cave)| cave.len() >= LARGE_CAVE) {
            for attempt in 0..=TRIES_ON_FLOOR {
                let entrances = context.draft.entrances.iter().copied();
                let own: Vec<_> = entrances.filter(|site| caves.of(*site) == Some(number)).collect();
                let reach = |site: Site| {
                    own.iter().map(|other| mesh.distance(*other, site)).max().unwrap_or_default()
                };
                if own.is_empty() || own.iter().any(|site| reach(*site) >= far) {
                    break;
                }
                if attempt == TRIES_ON_FLOOR {
                    self.dig_to_new_entrance(context, own[0], |site| reach(site) >= far);
                    break;
                }
                let span = own.iter().map(|site| reach(*site)).max().unwrap_or_default();
                let good =
                    cave.iter().copied().filter(|site| self.is_good(context, *site, HexFlags::PASSABLE));
                if let Some(site) = good.max_by_key(|site| reach(*site)).filter(|site| reach(*site) > span) {
                    self.place(context, site);
                }
            }
        }
    }

    /// Digs from `start` to the nearest site that suits an entrance and that `is_wanted` accepts, and places one there.
    /// If digging leads to none, a causeway may.
    fn dig_to_new_entrance(
        &mut self,
        context: &mut PassContext<'_>,
        start: Site,
        is_wanted: impl Fn(Site) -> bool,
    ) {
        let is_goal = |site| self.is_good(context, site, FLOOR_OR_ROCK) && is_wanted(site);
        let digging_cost =
            |site| context.opening_cost(site, 4 + context.world.dice_at(context.dice, site).below(5) as u8);
        let path = CheapestFirst::new(context.mesh, start, digging_cost).path_to(is_goal).or_else(|| {
            CheapestFirst::new(context.mesh, start, |site| causeway_cost(context, site)).path_to(is_goal)
        });
        if let Some(path) = path {
            context.force_floor(&path);
            self.place(context, path[0]);
        }
    }

    /// Digs from each cave that still has no entrance to a cave that has one, or to a new entrance. A cave from which
    /// neither can be reached is filled.
    fn link_remaining_caves(&mut self, context: &mut PassContext<'_>) {
        /// The cost of digging the rim. The rim may be dug as a last resort, since the only land above may lie at the
        /// map's very edge.
        const RIM_COST: u8 = 200;
        // If no entrance is possible, each cave would search the whole map in vain.
        if context.draft.entrances.is_empty()
            && !context.mesh.sites().any(|site| self.is_possible(context, site))
        {
            return;
        }
        let caves = context.walkable_components();
        let mut is_linked = vec![false; caves.count()];
        for cave in context.draft.entrances.iter().filter_map(|site| caves.of(*site)) {
            is_linked[cave] = true;
        }
        let mut fill_brush = context.fill_brush();
        for (number, cave) in caves.iter().enumerate() {
            if is_linked[number]
                || cave.iter().all(|site| context.draft.has(*site, HexFlags::FIXED))
                || cave.iter().any(|site| context.draft.entrances.contains(site))
            {
                continue;
            }
            let is_in_linked_cave = |site| caves.of(site).is_some_and(|cave| is_linked[cave]);
            let is_rim_rock = |site| {
                context.draft.is(site, HexFlags::RIM, HexFlags::FIXED | HexFlags::SEALED | HexFlags::HOLLOW)
            };
            let cost = |site| if is_rim_rock(site) { RIM_COST } else { context.opening_cost(site, 4) };
            let can_enter = |site| self.is_possible(context, site);
            let mut path = CheapestFirst::new(context.mesh, cave[0], cost)
                .path_to(|site| is_in_linked_cave(site) || (can_enter(site) && is_in_mask(context, site)));
            if path.is_none() && context.draft.link_mask.is_some() {
                path = CheapestFirst::new(context.mesh, cave[0], cost).path_to(can_enter);
            }
            if let Some(path) = path {
                context.open_path(&path, &mut self.dig_brush);
                if !is_in_linked_cave(path[0]) {
                    self.place(context, path[0]);
                }
                is_linked[number] = true;
            } else if !context.draft.entrances.is_empty() {
                fill_cave(context.draft, cave, &mut fill_brush);
            }
        }
    }
}

/// The cost of making a hex walkable by any means. A chasm, a lake or magma costs so much that it is crossed only where
/// digging cannot go round it.
fn causeway_cost(context: &PassContext<'_>, site: Site) -> u8 {
    const CAUSEWAY_COST: u8 = 250;
    match context.opening_cost(site, 2) {
        0 if !context.draft.has(site, HexFlags::OUT_OF_BOUNDS) => CAUSEWAY_COST,
        cost => cost,
    }
}

/// Turns a cave back into rock, without its copies, and except where it must stay.
fn fill_cave(draft: &mut LayerDraft, cave: &[Site], fill_brush: &mut Brush) {
    for &site in cave {
        if !draft.has(site, HexFlags::FIXED | HexFlags::ANCHOR) {
            let rock = draft.painted(site, fill_brush);
            draft.set(site, rock);
        }
    }
}
