//! Ways down to a layer from the one above. It is the last word on whether every cave can be reached.

use crate::generate::layer_draft::{Brush, HexFlags, LayerDraft};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::{Exclusion, PassContext};
use crate::generate::pathfinding::CheapestFirst;
use crate::generate::recipe::pass_kinds::Links;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Class, Plane};

const UNSAFE: HexFlags = HexFlags::WATER.union(HexFlags::HOT).union(HexFlags::SEALED);

const EDGE_COST: u8 = 200;

struct Shafts<'a> {
    above: &'a LayerDraft,
    kind: &'a Id,
    /// By site, whether a walker from the surface gets there on the layer above.
    reached: Vec<bool>,
    dig_brush: Brush,
}

/// Where nothing leads down to the layer above yet, all of it will have to do.
fn reached(context: &PassContext<'_>, above: &LayerDraft) -> Vec<bool> {
    let is_walkable = |site| above.is(site, HexFlags::PASSABLE, HexFlags::SEALED);
    let mut frontier: Vec<_> = above.entrances.iter().copied().filter(|site| is_walkable(*site)).collect();
    // A layer that was made whole has been through this pass itself.
    let is_all_linked = above.free_count == context.mesh.sites().len() && !above.objects.is_empty();
    if !above.is_underground() || frontier.is_empty() || is_all_linked {
        return context.mesh.sites().map(is_walkable).collect();
    }
    let mut reached = vec![false; context.mesh.sites().len()];
    while let Some(site) = frontier.pop() {
        if is_walkable(site) && !std::mem::replace(&mut reached[site], true) {
            frontier.extend(context.mesh.around(site));
        }
    }
    reached
}

impl Shafts<'_> {
    fn is_top(&self, context: &PassContext<'_>, site: Site) -> bool {
        self.reached[site]
            && !self.above.has(site, UNSAFE)
            && !context.draft.has(site, UNSAFE | HexFlags::FIXED)
    }

    /// Whether it can go here without crowding anything, on the floor or else in rock.
    fn is_good(&self, context: &PassContext<'_>, site: Site, below: HexFlags) -> bool {
        self.is_top(context, site)
            && !self.above.has(site, HexFlags::OCCUPIED)
            && context.draft.is(site, below, HexFlags::OCCUPIED | HexFlags::RIM)
    }

    /// One that ends in rock gets a passage to the nearest cave.
    fn sink(&mut self, context: &mut PassContext<'_>, site: Site) {
        if !context.draft.has(site, HexFlags::PASSABLE) {
            let (dice, world) = (context.dice, context.world);
            let search = CheapestFirst::new(context.mesh, site, |it| {
                context.opening_cost(it, 2 + world.dice_at(dice, it).below(5) as u8)
            });
            let way = search.path_to(|it| context.draft.has(it, HexFlags::PASSABLE));
            context.open_path(&way.unwrap_or(vec![site]), &mut self.dig_brush);
        }
        for copy in context.world.all_copies(site) {
            if self.is_top(context, copy)
                && context.draft.has(copy, HexFlags::PASSABLE)
                && !context.draft.entrances.contains(&copy)
            {
                context.place_object(Class::Connection, self.kind, self.above.id(), copy);
                context.draft.entrances.push(copy);
            }
        }
    }

    /// Each player gets an entrance the same short walk away.
    fn serve_starts(&mut self, context: &mut PassContext<'_>) {
        const WALK: std::ops::RangeInclusive<u32> = 4..=5;
        let above = self.above;
        let starts = above.objects.iter().filter(|object| object.class == Class::Start);
        for start in starts
            .map(|start| context.mesh.grid.index(start.at))
            .filter(|site| context.world.is_canonical(*site))
        {
            let cost = |site| {
                u8::from(above.has(site, HexFlags::PASSABLE)) + u8::from(above.has(site, HexFlags::HIGH))
            };
            let near =
                CheapestFirst::new(context.mesh, start, cost).take_while(|(_, steps)| steps <= WALK.end());
            let merit = |(site, steps): &(Site, u32)| {
                (
                    *steps.min(WALK.start()),
                    context.draft.has(*site, HexFlags::PASSABLE),
                    above.has(*site, HexFlags::HIGH),
                )
            };
            let best = near
                .filter(|(site, _)| self.is_good(context, *site, HexFlags::PASSABLE | HexFlags::ROCK))
                .max_by_key(merit);
            best.into_iter().for_each(|(site, _)| self.sink(context, site));
        }
    }

    /// Over the network, well apart, and likelier in the hills.
    fn scatter(&mut self, context: &mut PassContext<'_>, wanted: usize) {
        const HILL_ODDS: u64 = 5;
        let spacing = ((context.draft.free_count / wanted.max(2)) as f64).sqrt() as u32 / 2;
        let mut exclusion = Exclusion::new(context.mesh);
        context.draft.entrances.iter().for_each(|site| exclusion.reserve(context.world, *site, spacing));
        let tops = context.mesh.sites().filter(|site| {
            context.draft.has(*site, HexFlags::PASSABLE) && self.is_good(context, *site, HexFlags::PASSABLE)
        });
        let lot = |site: Site| {
            context.dice.with(site as u64).bits()
                / if self.above.has(site, HexFlags::HIGH) { HILL_ODDS } else { 1 }
        };
        let mut tops: Vec<_> = tops.map(|site| (lot(site), site)).collect();
        let considered = tops.len().min(12 * wanted + 100);
        if considered < tops.len() {
            tops.select_nth_unstable(considered);
        }
        tops[..considered].sort_unstable();
        let standing =
            context.draft.entrances.iter().filter(|site| context.draft.has(**site, HexFlags::FIXED)).count();
        for &(_, site) in &tops[..considered] {
            if context.draft.entrances.len() - standing < wanted
                && exclusion.try_reserve(context.world, site, spacing)
            {
                self.sink(context, site);
            }
        }
    }

    /// So that two players can find the network, two of its ways in are far apart, even if one must be dug to.
    fn spread(&mut self, context: &mut PassContext<'_>) {
        let far = context.mesh.grid.width().max(context.mesh.grid.height()) / 4;
        for _ in 0..2 {
            let first = context.draft.entrances.first().copied();
            let distance =
                |site: Site| first.map_or(far, |first| context.mesh.distance(first, site).min(far));
            if context.draft.entrances.iter().skip(1).any(|site| distance(*site) == far) {
                return;
            }
            let tops = context
                .mesh
                .sites()
                .filter(|site| self.is_good(context, *site, HexFlags::PASSABLE | HexFlags::ROCK));
            let merit = |site: &Site| {
                (
                    distance(*site),
                    context.draft.has(*site, HexFlags::PASSABLE),
                    context.dice.with(*site as u64).bits(),
                )
            };
            let is_gain = |site: &Site| context.draft.entrances.len() < 2 || distance(*site) == far;
            tops.max_by_key(merit).filter(is_gain).into_iter().for_each(|site| self.sink(context, site));
        }
    }

    /// A cave that still has no way in is dug to one, or given one, or else filled.
    fn repair(&mut self, context: &mut PassContext<'_>) {
        // Or each cave would search the whole map in vain.
        if context.draft.entrances.is_empty() && !context.mesh.sites().any(|site| self.is_top(context, site))
        {
            return;
        }
        let parts = context.walkable_parts();
        let mut is_linked = vec![false; parts.count()];
        context
            .draft
            .entrances
            .iter()
            .filter_map(|site| parts.of(*site))
            .for_each(|part| is_linked[part] = true);
        let mut fill =
            Brush::new(Plane::State, &context.draft.kind_table.layer(context.draft.index).kind.state);
        for (number, part) in parts.iter().enumerate() {
            let is_new = || part.iter().any(|site| !context.draft.has(*site, HexFlags::FIXED));
            if is_linked[number]
                || !is_new()
                || part.iter().any(|site| context.draft.entrances.contains(site))
            {
                continue;
            }
            let is_open = |site| parts.of(site).is_some_and(|part| is_linked[part]);
            // Land that lies only at the map's very edge must do, too.
            let is_edge = |site| {
                context.draft.is(site, HexFlags::RIM, HexFlags::FIXED | HexFlags::SEALED | HexFlags::HOLLOW)
            };
            let cost = |site| if is_edge(site) { EDGE_COST } else { context.opening_cost(site, 4) };
            match CheapestFirst::new(context.mesh, part[0], cost)
                .path_to(|site| is_open(site) || self.is_top(context, site))
            {
                Some(way) => {
                    context.open_path(&way, &mut self.dig_brush);
                    if !is_open(way[0]) {
                        self.sink(context, way[0]);
                    }
                    is_linked[number] = true;
                }
                None if context.draft.entrances.is_empty() => {}
                None => {
                    for &site in part.iter() {
                        if !context.draft.has(site, HexFlags::FIXED | HexFlags::ANCHOR) {
                            let rock = context.draft.painted(site, &mut fill);
                            context.draft.set(site, rock);
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn links(context: &mut PassContext<'_>, pass: &Links) -> Outcome {
    let Some(above) = context.above else { return Outcome::nothing("there is no layer above") };
    let ways_before = context.draft.entrances.len();
    let mut shafts =
        Shafts { above, kind: &pass.kind, reached: reached(context, above), dig_brush: context.dig_brush() };
    shafts.serve_starts(context);
    shafts.scatter(
        context,
        context.wanted_count(pass.density, context.settings.entrances) * context.world.copies,
    );
    shafts.spread(context);
    // Only when the passages to them have made a difference, since it takes a look at every hex.
    if context.draft.hollow_count.abs_diff(context.draft.hollow_target) > context.draft.free_count / 200 {
        context.fit_to_target();
    }
    shafts.repair(context);
    let cause = if !shafts.reached.contains(&true) {
        "the layer above has no ground that can be walked to"
    } else if ways_before > 0 {
        "the layer has its ways in already"
    } else {
        "no free hex lies under safe ground of the layer above"
    };
    Outcome::placed_or(context.draft.entrances.len() > ways_before, cause)
}
