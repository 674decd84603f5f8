//! Hexes that hang together.

use std::collections::BTreeSet;

use crate::grid::{Coord, Grid};
use crate::map::{LayerIndex, Map};

/// Visits every hex that can be reached from `start`. `claim` says whether a hex belongs, and must say so
/// only once for each.
pub(crate) fn flood(grid: Grid, start: Coord, mut claim: impl FnMut(Coord) -> bool) {
    let mut frontier = Vec::from_iter(claim(start).then_some(start));
    while let Some(at) = frontier.pop() {
        frontier.extend(grid.neighbours(at).filter(|next| claim(*next)));
    }
}

/// Each connected group of the hexes that pass `test`. A group starts with its first hex in reading order.
pub(crate) fn areas<Test: Fn(Coord) -> bool>(grid: Grid, test: Test) -> impl Iterator<Item = Vec<Coord>> {
    let mut unvisited: Vec<_> = grid.coords().map(test).collect();
    (0..grid.area()).filter_map(move |index| {
        let mut area = unvisited[index].then(Vec::new)?;
        flood(grid, grid.coord_of_index(index), |at| {
            let claimed = std::mem::take(&mut unvisited[grid.index(at)]);
            area.extend(claimed.then_some(at));
            claimed
        });
        Some(area)
    })
}

/// As `areas`, for a few hexes: its cost does not grow with the map.
pub(crate) fn groups(grid: Grid, mut hexes: BTreeSet<Coord>) -> impl Iterator<Item = Vec<Coord>> {
    std::iter::from_fn(move || {
        let mut group = Vec::new();
        flood(grid, *hexes.first()?, |at| {
            let claimed = hexes.remove(&at);
            group.extend(claimed.then_some(at));
            claimed
        });
        Some(group)
    })
}

/// The size of each connected hollow of a layer, largest first.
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
    numbers: Vec<u32>,
    pub count: u32,
}

impl NetworkNumbers {
    pub fn of(map: &Map, layer: LayerIndex) -> Self {
        let mut this = Self { grid: map.grid(), numbers: vec![0; map.grid().area()], count: 0 };
        for area in areas(map.grid(), |at| map.hex(layer, at).hollow) {
            this.count += 1;
            area.into_iter().for_each(|at| this.numbers[this.grid.index(at)] = this.count);
        }
        this
    }

    pub fn at(&self, at: Coord) -> Option<u32> {
        self.grid.contains(at).then(|| self.numbers[self.grid.index(at)]).filter(|number| *number > 0)
    }
}
