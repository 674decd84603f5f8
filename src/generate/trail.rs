//! Cheapest ways across a map. Over a cost that follows noise, they wind as nature does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::grid::{Coord, Grid};

/// The cost of a hex where noise has this value. Trails follow its zero line, which meanders.
pub(super) fn winding_cost(noise: f32) -> u32 {
    1 + (noise.abs() * 36.0) as u32
}

/// The cheapest way between two hexes, ends included, that is at most `detour` steps longer than a straight
/// one could be. `cost` is at least 1, and `None` where the way is barred.
pub(super) fn trail(
    grid: Grid,
    [from, to]: [Coord; 2],
    detour: u32,
    cost: impl Fn(Coord) -> Option<u32>,
) -> Option<Vec<Coord>> {
    cost(from).and(cost(to))?;
    let longest = grid.distance(from, to) + detour;
    let mut came_from = FxHashMap::from_iter([(from, from)]);
    let mut frontier = BinaryHeap::from([Reverse((0, from))]);
    // A cost belongs to the hex entered, so the first way to reach a hex is its cheapest.
    while let Some(Reverse((spent, at))) = frontier.pop() {
        if at == to {
            let mut way: Vec<_> =
                std::iter::successors(Some(to), |at| (*at != from).then(|| came_from[at])).collect();
            way.reverse();
            return Some(way);
        }
        for next in grid.neighbours(at) {
            if let Entry::Vacant(way) = came_from.entry(next) {
                way.insert(at);
                let near = grid.distance(from, next) + grid.distance(next, to) <= longest;
                frontier.extend(near.then(|| cost(next)).flatten().map(|cost| Reverse((spent + cost, next))));
            }
        }
    }
    None
}

/// For every hex, the cheapest way to the nearest of many sources.
pub(super) struct Catchments {
    grid: Grid,
    /// By hex: the source's label, the cost from it, and the index of the next hex towards it.
    reached: Vec<Option<(u32, u32, u32)>>,
}

impl Catchments {
    /// `costs` is by [`Grid::index`], with 0 where the way is barred.
    pub fn new(grid: Grid, sources: impl Iterator<Item = (Coord, u32)>, costs: &[u8]) -> Self {
        let mut reached = vec![None; grid.area()];
        // No step costs 256, so a ring of that many buckets is a priority queue.
        let mut buckets = vec![Vec::new(); 256];
        for (at, label) in sources {
            reached[grid.index(at)] = Some((label, 0, grid.index(at) as u32));
            buckets[0].push((at, label));
        }
        let (mut spent, mut waiting) = (0, buckets[0].len());
        while waiting > 0 {
            for (at, label) in std::mem::take(&mut buckets[spent as usize % 256]) {
                waiting -= 1;
                for next in grid.neighbours(at) {
                    let index = grid.index(next);
                    if costs[index] > 0 && reached[index].is_none() {
                        let total = spent + u32::from(costs[index]);
                        reached[index] = Some((label, total, grid.index(at) as u32));
                        buckets[total as usize % 256].push((next, label));
                        waiting += 1;
                    }
                }
            }
            spent += 1;
        }
        Self { grid, reached }
    }

    /// The label of the nearest source, and the cost from it.
    pub fn nearest(&self, at: Coord) -> Option<(u32, u32)> {
        self.reached[self.grid.index(at)].map(|(label, cost, _)| (label, cost))
    }

    /// From `at` to just before its source.
    pub fn way(&self, mut at: Coord) -> impl Iterator<Item = Coord> {
        std::iter::from_fn(move || {
            let (_, _, next) = self.reached[self.grid.index(at)].filter(|(_, cost, _)| *cost > 0)?;
            Some(std::mem::replace(&mut at, self.grid.coord_of_index(next as usize)))
        })
    }
}
