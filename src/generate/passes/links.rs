//! Ways down to a layer from the one above. It is the last word on whether every cave can be reached.

use crate::generate::layer_draft::{Brush, Stratum, Traits};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::{Crowding, Work};
use crate::generate::pathfinding::Search;
use crate::generate::recipe::pass_kinds::Links;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Class, Plane};

const UNSAFE: Traits = Traits::WATER.union(Traits::HOT).union(Traits::SEALED);

const EDGE_COST: u8 = 200;

struct Shafts<'a> {
    above: &'a Stratum,
    kind: &'a Id,
    /// By site, whether a walker from the surface gets there on the layer above.
    reached: Vec<bool>,
    spade: Brush,
}

/// Where nothing leads down to the layer above yet, all of it will have to do.
fn reached(work: &Work<'_>, above: &Stratum) -> Vec<bool> {
    let is_walkable = |site| above.is(site, Traits::PASSABLE, Traits::SEALED);
    let mut frontier: Vec<_> = above.ways_in.iter().copied().filter(|site| is_walkable(*site)).collect();
    // A layer that was made whole has been through this pass itself.
    let is_all_linked = above.free == work.mesh.sites().len() && !above.objects.is_empty();
    if !above.is_underground() || frontier.is_empty() || is_all_linked {
        return work.mesh.sites().map(is_walkable).collect();
    }
    let mut reached = vec![false; work.mesh.sites().len()];
    while let Some(site) = frontier.pop() {
        if is_walkable(site) && !std::mem::replace(&mut reached[site], true) {
            frontier.extend(work.mesh.around(site));
        }
    }
    reached
}

impl Shafts<'_> {
    fn is_top(&self, work: &Work<'_>, site: Site) -> bool {
        self.reached[site] && !self.above.has(site, UNSAFE) && !work.here.has(site, UNSAFE | Traits::FIXED)
    }

    /// Whether it can go here without crowding anything, on the floor or else in rock.
    fn is_good(&self, work: &Work<'_>, site: Site, below: Traits) -> bool {
        self.is_top(work, site)
            && !self.above.has(site, Traits::TAKEN)
            && work.here.is(site, below, Traits::TAKEN | Traits::RIM)
    }

    /// One that ends in rock gets a passage to the nearest cave.
    fn sink(&mut self, work: &mut Work<'_>, site: Site) {
        if !work.here.has(site, Traits::PASSABLE) {
            let (dice, world) = (work.dice, work.world);
            let search = Search::new(work.mesh, site, |it| {
                work.opening_cost(it, 2 + world.dice_at(dice, it).below(5) as u8)
            });
            let way = search.way_to(|it| work.here.has(it, Traits::PASSABLE));
            work.open(&way.unwrap_or(vec![site]), &mut self.spade);
        }
        for copy in work.world.orbit(site) {
            if self.is_top(work, copy)
                && work.here.has(copy, Traits::PASSABLE)
                && !work.here.ways_in.contains(&copy)
            {
                work.place(Class::Connection, self.kind, self.above.id(), copy);
                work.here.ways_in.push(copy);
            }
        }
    }

    /// Each player gets an entrance the same short walk away.
    fn serve_starts(&mut self, work: &mut Work<'_>) {
        const WALK: std::ops::RangeInclusive<u32> = 4..=5;
        let above = self.above;
        let starts = above.objects.iter().filter(|object| object.class == Class::Start);
        for start in
            starts.map(|start| work.mesh.grid.index(start.at)).filter(|site| work.world.is_original(*site))
        {
            let cost =
                |site| u8::from(above.has(site, Traits::PASSABLE)) + u8::from(above.has(site, Traits::HIGH));
            let near = Search::new(work.mesh, start, cost).take_while(|(_, steps)| steps <= WALK.end());
            let merit = |(site, steps): &(Site, u32)| {
                (
                    *steps.min(WALK.start()),
                    work.here.has(*site, Traits::PASSABLE),
                    above.has(*site, Traits::HIGH),
                )
            };
            let best = near
                .filter(|(site, _)| self.is_good(work, *site, Traits::PASSABLE | Traits::ROCK))
                .max_by_key(merit);
            best.into_iter().for_each(|(site, _)| self.sink(work, site));
        }
    }

    /// Over the network, well apart, and likelier in the hills.
    fn scatter(&mut self, work: &mut Work<'_>, wanted: usize) {
        const HILL_ODDS: u64 = 5;
        let spacing = ((work.here.free / wanted.max(2)) as f64).sqrt() as u32 / 2;
        let mut crowding = Crowding::new(work.mesh);
        work.here.ways_in.iter().for_each(|site| crowding.add(work.world, *site, spacing));
        let tops = work.mesh.sites().filter(|site| {
            work.here.has(*site, Traits::PASSABLE) && self.is_good(work, *site, Traits::PASSABLE)
        });
        let lot = |site: Site| {
            work.dice.with(site as u64).bits()
                / if self.above.has(site, Traits::HIGH) { HILL_ODDS } else { 1 }
        };
        let mut tops: Vec<_> = tops.map(|site| (lot(site), site)).collect();
        let considered = tops.len().min(12 * wanted + 100);
        if considered < tops.len() {
            tops.select_nth_unstable(considered);
        }
        tops[..considered].sort_unstable();
        let standing = work.here.ways_in.iter().filter(|site| work.here.has(**site, Traits::FIXED)).count();
        for &(_, site) in &tops[..considered] {
            if work.here.ways_in.len() - standing < wanted && crowding.admit(work.world, site, spacing) {
                self.sink(work, site);
            }
        }
    }

    /// So that two players can find the network, two of its ways in are far apart, even if one must be dug to.
    fn spread(&mut self, work: &mut Work<'_>) {
        let far = work.mesh.grid.width().max(work.mesh.grid.height()) / 4;
        for _ in 0..2 {
            let first = work.here.ways_in.first().copied();
            let distance = |site: Site| first.map_or(far, |first| work.mesh.distance(first, site).min(far));
            if work.here.ways_in.iter().skip(1).any(|site| distance(*site) == far) {
                return;
            }
            let tops =
                work.mesh.sites().filter(|site| self.is_good(work, *site, Traits::PASSABLE | Traits::ROCK));
            let merit = |site: &Site| {
                (distance(*site), work.here.has(*site, Traits::PASSABLE), work.dice.with(*site as u64).bits())
            };
            let is_gain = |site: &Site| work.here.ways_in.len() < 2 || distance(*site) == far;
            tops.max_by_key(merit).filter(is_gain).into_iter().for_each(|site| self.sink(work, site));
        }
    }

    /// A cave that still has no way in is dug to one, or given one, or else filled.
    fn repair(&mut self, work: &mut Work<'_>) {
        // Or each cave would search the whole map in vain.
        if work.here.ways_in.is_empty() && !work.mesh.sites().any(|site| self.is_top(work, site)) {
            return;
        }
        let parts = work.walkable_parts();
        let mut is_linked = vec![false; parts.count()];
        work.here.ways_in.iter().filter_map(|site| parts.of(*site)).for_each(|part| is_linked[part] = true);
        let mut fill = Brush::new(Plane::State, &work.here.table.layer(work.here.layer).kind.state);
        for (number, part) in parts.iter().enumerate() {
            let is_new = || part.iter().any(|site| !work.here.has(*site, Traits::FIXED));
            if is_linked[number] || !is_new() || part.iter().any(|site| work.here.ways_in.contains(site)) {
                continue;
            }
            let is_open = |site| parts.of(site).is_some_and(|part| is_linked[part]);
            // Land that lies only at the map's very edge must do, too.
            let is_edge =
                |site| work.here.is(site, Traits::RIM, Traits::FIXED | Traits::SEALED | Traits::HOLLOW);
            let cost = |site| if is_edge(site) { EDGE_COST } else { work.opening_cost(site, 4) };
            match Search::new(work.mesh, part[0], cost)
                .way_to(|site| is_open(site) || self.is_top(work, site))
            {
                Some(way) => {
                    work.open(&way, &mut self.spade);
                    if !is_open(way[0]) {
                        self.sink(work, way[0]);
                    }
                    is_linked[number] = true;
                }
                None if work.here.ways_in.is_empty() => {}
                None => {
                    for &site in part.iter() {
                        if !work.here.has(site, Traits::FIXED | Traits::ANCHOR) {
                            let rock = work.here.painted(site, &mut fill);
                            work.here.set(site, rock);
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn links(work: &mut Work<'_>, pass: &Links) -> Outcome {
    let Some(above) = work.above else { return Outcome::nothing("there is no layer above") };
    let ways_before = work.here.ways_in.len();
    let mut shafts = Shafts { above, kind: &pass.kind, reached: reached(work, above), spade: work.spade() };
    shafts.serve_starts(work);
    shafts.scatter(work, work.count(pass.density, work.settings.entrances) * work.world.copies);
    shafts.spread(work);
    // Only when the passages to them have made a difference, since it takes a look at every hex.
    if work.here.hollow.abs_diff(work.here.target) > work.here.free / 200 {
        work.fit();
    }
    shafts.repair(work);
    let cause = if !shafts.reached.contains(&true) {
        "the layer above has no ground that can be walked to"
    } else if ways_before > 0 {
        "the layer has its ways in already"
    } else {
        "no free hex lies under safe ground of the layer above"
    };
    Outcome::placed_or(work.here.ways_in.len() > ways_before, cause)
}
