//! Cheapest ways across a map. Over a cost that follows noise, they wind as nature does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::grid::{Mesh, Site};

/// The cost of a hex where noise has this value. Ways follow its zero line, which meanders.
pub(super) fn winding_cost(noise: f32) -> u8 {
    1 + (noise.abs() * 36.0).min(40.0) as u8
}

#[derive(Clone, Copy, Default)]
struct Reach {
    /// The source's label plus one, or 0.
    label: u32,
    cost: u32,
    towards: u32,
}

/// For every hex, the cheapest way to the nearest of many sources.
pub(super) struct DistanceField {
    reaches: Vec<Reach>,
    /// Those reached that are no source, each after the one that it leads to.
    pub reached: Vec<u32>,
}

impl DistanceField {
    /// `cost` is that of entering a hex, and 0 where the way is barred. No way goes on from a cost past `farthest`.
    pub fn new(
        mesh: &Mesh,
        sources: impl IntoIterator<Item = (Site, usize)>,
        farthest: u32,
        cost: impl Fn(Site) -> u8,
    ) -> Self {
        let (mut reaches, mut reached) = (vec![Reach::default(); mesh.sites().len()], Vec::new());
        // No step costs 256, so a ring of that many buckets is a priority queue.
        let mut buckets = vec![Vec::new(); 256];
        // A small table of its own, since it is read six times for each hex.
        let mut is_seen = vec![false; reaches.len()];
        for (site, label) in sources {
            (reaches[site], is_seen[site]) =
                (Reach { label: label as u32 + 1, cost: 0, towards: site as u32 }, true);
            buckets[0].push((site as u32, label as u32 + 1));
        }
        let (mut spent, mut waiting) = (0, buckets[0].len());
        while waiting > 0 && spent <= farthest {
            let mut bucket = std::mem::take(&mut buckets[spent as usize % 256]);
            waiting -= bucket.len();
            for (towards, label) in bucket.drain(..) {
                for next in mesh.around(towards as Site) {
                    // A cost belongs to the hex entered, so the first way to reach a hex is its cheapest.
                    let step =
                        if std::mem::replace(&mut is_seen[next], true) { 0 } else { u32::from(cost(next)) };
                    if step > 0 {
                        reaches[next] = Reach { label, cost: spent + step, towards };
                        buckets[(spent + step) as usize % 256].push((next as u32, label));
                        reached.push(next as u32);
                        waiting += 1;
                    }
                }
            }
            buckets[spent as usize % 256] = bucket;
            spent += 1;
        }
        Self { reaches, reached }
    }

    /// The label of the nearest source, and the cost from it.
    pub fn nearest(&self, site: Site) -> Option<(usize, u32)> {
        let Reach { label, cost, .. } = self.reaches[site];
        Some(((label as usize).checked_sub(1)?, cost))
    }

    /// From `site` to just before its source.
    pub fn path_to_source(&self, mut site: Site) -> impl Iterator<Item = Site> {
        std::iter::from_fn(move || {
            let reach = Some(self.reaches[site]).filter(|reach| reach.cost > 0)?;
            Some(std::mem::replace(&mut site, reach.towards as Site))
        })
    }
}

/// The hexes around one, cheapest first. It costs what it visits, whatever the map's size.
pub(super) struct CheapestFirst<'a, Cost> {
    mesh: &'a Mesh,
    cost: Cost,
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    came_from: FxHashMap<u32, u32>,
}

impl<'a, Cost: Fn(Site) -> u8> CheapestFirst<'a, Cost> {
    pub fn new(mesh: &'a Mesh, from: Site, cost: Cost) -> Self {
        let from = from as u32;
        Self {
            mesh,
            cost,
            frontier: [Reverse((0, from))].into(),
            came_from: FxHashMap::from_iter([(from, from)]),
        }
    }

    /// From the nearest hex that is a `goal` back to the start, ends included.
    pub fn path_to(mut self, goal: impl Fn(Site) -> bool) -> Option<Vec<Site>> {
        let (end, _) = self.find(|(site, _)| goal(*site))?;
        let back =
            |site: &Site| Some(self.came_from[&(*site as u32)] as Site).filter(|before| before != site);
        Some(std::iter::successors(Some(end), back).collect())
    }
}

impl<Cost: Fn(Site) -> u8> Iterator for CheapestFirst<'_, Cost> {
    type Item = (Site, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let Reverse((spent, site)) = self.frontier.pop()?;
        for next in self.mesh.around(site as Site) {
            if let Entry::Vacant(way) = self.came_from.entry(next as u32) {
                way.insert(site);
                let step = u32::from((self.cost)(next));
                self.frontier.extend((step > 0).then_some(Reverse((spent + step, next as u32))));
            }
        }
        Some((site as Site, spent))
    }
}
