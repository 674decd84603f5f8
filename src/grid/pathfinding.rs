//! Cheapest paths across a map. Over costs that follow noise, the paths wind as natural ones do.
//!
//! A cost belongs to the hex that is entered, and a cost of 0 means that the hex cannot be entered. So the first path
//! that reaches a hex is its cheapest, and neither search ever visits a hex twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Mesh, Site};

/// The cost of a hex at which noise has this value. Cheap paths follow the noise's zero line, which meanders.
pub(crate) fn winding_cost(noise: f32) -> u8 {
    1 + (noise.abs() * 36.0).min(40.0) as u8
}

/// How one hex is reached from its nearest source.
#[derive(Clone, Copy, Default)]
struct Arrival {
    /// The source's label plus one, or 0 if the hex is not reached.
    label: u32,
    cost: u32,
    /// The next site on the path back to the source.
    previous: u32,
}

/// The cheapest path from every hex to the nearest of many labelled sources, by Dijkstra's algorithm.
pub(crate) struct DistanceField {
    arrivals: Vec<Arrival>,
    /// The sites that were reached, without the sources. Each comes after the site that it was reached from.
    pub reached: Vec<u32>,
}

impl DistanceField {
    /// `sources` gives each source with its label. No path continues from a hex that costs more than `max_cost` to reach.
    pub fn new(
        mesh: &Mesh,
        sources: impl IntoIterator<Item = (Site, usize)>,
        max_cost: u32,
        cost: impl Fn(Site) -> u8,
    ) -> Self {
        /// Every step costs less than this, so a ring of this many buckets is a priority queue.
        const BUCKETS: usize = 256;
        let mut arrivals = vec![Arrival::default(); mesh.sites().len()];
        let mut reached = Vec::new();
        let mut buckets = vec![Vec::new(); BUCKETS];
        // This table is separate from `arrivals` to keep it small, since it is read six times for each hex.
        let mut is_seen = vec![false; arrivals.len()];
        for (site, label) in sources {
            arrivals[site] = Arrival { label: label as u32 + 1, cost: 0, previous: site as u32 };
            is_seen[site] = true;
            buckets[0].push((site as u32, label as u32 + 1));
        }
        let mut spent = 0;
        let mut queued_count = buckets[0].len();
        while queued_count > 0 && spent <= max_cost {
            let mut bucket = std::mem::take(&mut buckets[spent as usize % BUCKETS]);
            queued_count -= bucket.len();
            for (previous, label) in bucket.drain(..) {
                for next in mesh.around(previous as Site) {
                    if is_seen[next] {
                        continue;
                    }
                    is_seen[next] = true;
                    let step = u32::from(cost(next));
                    if step > 0 {
                        arrivals[next] = Arrival { label, cost: spent + step, previous };
                        buckets[(spent + step) as usize % BUCKETS].push((next as u32, label));
                        reached.push(next as u32);
                        queued_count += 1;
                    }
                }
            }
            // The empty bucket goes back, so that its memory is used again.
            buckets[spent as usize % BUCKETS] = bucket;
            spent += 1;
        }
        Self { arrivals, reached }
    }

    /// The label of the nearest source and the cost from it, if any source reaches `site`.
    pub fn nearest(&self, site: Site) -> Option<(usize, u32)> {
        let Arrival { label, cost, .. } = self.arrivals[site];
        Some(((label as usize).checked_sub(1)?, cost))
    }

    /// The path from `site` to its source, without the source. It is empty if no source reaches `site`.
    pub fn path_to_source(&self, mut site: Site) -> impl Iterator<Item = Site> {
        std::iter::from_fn(move || {
            let arrival = self.arrivals[site];
            if arrival.cost == 0 {
                return None;
            }
            Some(std::mem::replace(&mut site, arrival.previous as Site))
        })
    }
}

/// An iterator over the sites that can be reached from one site, cheapest first, each with the cost of reaching it.
/// Its time and memory depend on the number of sites visited, and not on the size of the map.
pub(crate) struct CheapestFirst<'a, Cost> {
    mesh: &'a Mesh,
    cost: Cost,
    /// Each entry is a cost and a site.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    came_from: FxHashMap<u32, u32>,
}

impl<'a, Cost: Fn(Site) -> u8> CheapestFirst<'a, Cost> {
    pub fn new(mesh: &'a Mesh, start: Site, cost: Cost) -> Self {
        let start = start as u32;
        // Most searches meet a few hundred hexes, and growing to that size would take longer than the search.
        let mut came_from = FxHashMap::with_capacity_and_hasher(400, rustc_hash::FxBuildHasher);
        came_from.insert(start, start);
        Self { mesh, cost, frontier: [Reverse((0, start))].into(), came_from }
    }

    /// The path from the nearest goal back to the start, including both.
    pub fn path_to(mut self, is_goal: impl Fn(Site) -> bool) -> Option<Vec<Site>> {
        let (goal, _) = self.find(|(site, _)| is_goal(*site))?;
        let previous = |site: &Site| {
            let previous = self.came_from[&(*site as u32)] as Site;
            (previous != *site).then_some(previous)
        };
        Some(std::iter::successors(Some(goal), previous).collect())
    }
}

impl<Cost: Fn(Site) -> u8> Iterator for CheapestFirst<'_, Cost> {
    type Item = (Site, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let Reverse((spent, site)) = self.frontier.pop()?;
        for next in self.mesh.around(site as Site) {
            if let Entry::Vacant(entry) = self.came_from.entry(next as u32) {
                entry.insert(site);
                let step = u32::from((self.cost)(next));
                if step > 0 {
                    self.frontier.push(Reverse((spent + step, next as u32)));
                }
            }
        }
        Some((site as Site, spent))
    }
}
