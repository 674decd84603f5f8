//! Hexes that hang together.

use crate::grid::{Coord, Grid};
use crate::map::Map;

/// Visits every hex that can be reached from `start`. `claim` says whether a hex belongs, and must say so
/// only once for each.
pub(crate) fn flood(grid: Grid, start: Coord, mut claim: impl FnMut(Coord) -> bool) {
    let mut frontier = Vec::from_iter(claim(start).then_some(start));
    while let Some(at) = frontier.pop() {
        frontier.extend(grid.neighbours(at).filter(|next| claim(*next)));
    }
}

/// The size of each connected hollow of a layer, largest first.
pub(crate) fn networks(map: &Map, layer: usize) -> Vec<usize> {
    let grid = map.grid();
    let mut unvisited: Vec<_> = grid.coords().map(|at| map.hex(layer, at).hollow).collect();
    let mut sizes = Vec::new();
    for start in grid.coords() {
        let mut size = 0;
        flood(grid, start, |at| {
            let claimed = std::mem::take(&mut unvisited[grid.index(at)]);
            size += usize::from(claimed);
            claimed
        });
        sizes.extend((size > 0).then_some(size));
    }
    sizes.sort_unstable_by(|one, other| other.cmp(one));
    sizes
}
