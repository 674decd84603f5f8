//! Connected groups of hexes on one layer, such as the networks of caves. A group crosses the seam of a map that wraps.

use crate::grid::{Coord, Grid, HexSet};
use crate::map::{LayerIndex, Map};

/// Visits every hex that can be reached from `start`. `claim` says whether a hex belongs to the group, and must return
/// true at most once for each hex.
pub(crate) fn flood(grid: Grid, start: Coord, mut claim: impl FnMut(Coord) -> bool) {
    if !claim(start) {
        return;
    }
    let mut frontier = vec![start];
    while let Some(at) = frontier.pop() {
        frontier.extend(grid.neighbours(at).filter(|next| claim(*next)));
    }
}

/// Collects the hexes that a [`flood`] from `start` claims, in the order in which it claims them.
fn flooded_hexes(grid: Grid, start: Coord, mut claim: impl FnMut(Coord) -> bool) -> Vec<Coord> {
    let mut hexes = Vec::new();
    flood(grid, start, |at| {
        let is_claimed = claim(at);
        if is_claimed {
            hexes.push(at);
        }
        is_claimed
    });
    hexes
}

/// Finds each connected group of the hexes that pass `test`. A group starts with its first hex in reading order.
pub(crate) fn areas<Test: Fn(Coord) -> bool>(grid: Grid, test: Test) -> impl Iterator<Item = Vec<Coord>> {
    let mut unvisited: Vec<_> = grid.coords().map(test).collect();
    (0..grid.area()).filter_map(move |index| {
        if !unvisited[index] {
            return None;
        }
        let start = grid.coord_of_index(index);
        Some(flooded_hexes(grid, start, |at| std::mem::take(&mut unvisited[grid.index(at)])))
    })
}

/// Splits a set of hexes into connected groups. Unlike [`areas`], this takes no longer on a larger map.
pub(crate) fn groups(grid: Grid, hexes: impl IntoIterator<Item = Coord>) -> impl Iterator<Item = Vec<Coord>> {
    let mut starts: Vec<_> = hexes.into_iter().collect();
    starts.sort_unstable();
    let mut left = HexSet::of(grid, starts.iter().copied());
    starts.into_iter().filter_map(move |start| {
        if !left.contains(start) {
            return None;
        }
        Some(flooded_hexes(grid, start, |at| {
            let is_left = left.contains(at);
            left.remove(at);
            is_left
        }))
    })
}

/// Gives the size of each connected hollow of a layer, largest first.
pub(crate) fn networks(map: &Map, layer: LayerIndex) -> Vec<usize> {
    let mut sizes: Vec<_> =
        areas(map.grid(), |at| map.hex(layer, at).hollow).map(|area| area.len()).collect();
    sizes.sort_unstable_by(|one, other| other.cmp(one));
    sizes
}

/// The hollow networks of a layer, numbered from 1 in reading order.
#[derive(Debug)]
pub(crate) struct NetworkNumbers {
    grid: Grid,
    /// For each hex, the number of its network, or 0 if it is in none.
    numbers: Vec<u32>,
    pub count: u32,
}

impl NetworkNumbers {
    pub fn of(map: &Map, layer: LayerIndex) -> Self {
        let grid = map.grid();
        let mut numbers = vec![0; grid.area()];
        let mut count = 0;
        for area in areas(grid, |at| map.hex(layer, at).hollow) {
            count += 1;
            for at in area {
                numbers[grid.index(at)] = count;
            }
        }
        Self { grid, numbers, count }
    }

    pub fn at(&self, at: Coord) -> Option<u32> {
        if !self.grid.contains(at) {
            return None;
        }
        Some(self.numbers[self.grid.index(at)]).filter(|number| *number > 0)
    }
}
