//! The shapes that the editor's cave tools draw: winding paths, and networks of chambers. Passes use the paths too.
//!
//! The time that a shape takes depends on its own size, and not on the map's. Its hexes may lie past the seam of a map
//! that wraps, but never past a side that does not wrap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dice::Dice;
use crate::grid::{Grid, Hex, Point};

/// The usual distance between the centres of two chambers of a network.
const CHAMBER_SPACING: u32 = 7;

/// A path through `points`, one hex wide. `winding` is from 0, for a straight path, to 1.
pub(crate) fn winding_path(grid: Grid, points: &[Hex], winding: f32, dice: Dice) -> Vec<Hex> {
    let Some(first) = points.first() else { return Vec::new() };
    let layout = grid.layout();
    let mut path = vec![grid.nearest(*first)];
    for (number, ends) in (0..).zip(points.windows(2)) {
        let mut bends = vec![layout.centre(ends[0])];
        meander(&mut bends, layout.centre(ends[1]), winding, dice.with(number));
        let bends: Vec<_> = bends.into_iter().map(|bend| grid.nearest(layout.hex_at(bend))).collect();
        let leg: Vec<_> =
            bends.windows(2).flat_map(|pair| pair[0].line_to(pair[1])).map(|hex| grid.nearest(hex)).collect();
        path.extend(without_loops(&leg).into_iter().skip(1));
    }
    path
}

/// Extends `bends` from its last point to `to`. The middle of each stretch is pushed aside, so that the line winds.
fn meander(bends: &mut Vec<Point>, to: Point, winding: f32, dice: Dice) {
    /// The widest swing, in hex radii. The limit keeps a long path near the line that was drawn.
    const MAX_SWING: f32 = 16.0;
    let from = bends.last().copied().unwrap_or(to);
    let length = from.distance(to);
    if length < 4.5 {
        bends.push(to);
        return;
    }
    let side = if dice.bits() & 1 == 0 { 1.0 } else { -1.0 };
    let swing = (0.35 + 0.65 * dice.roll() as f32) * side;
    let middle =
        (from + to) / 2.0 + (to - from).perp() / length * swing * winding * (0.36 * length).min(MAX_SWING);
    meander(bends, middle, winding, dice.with(1));
    meander(bends, to, winding, dice.with(2));
}

/// Cuts out each stretch of a path after which the path comes back beside itself.
fn without_loops(path: &[Hex]) -> Vec<Hex> {
    let Some(end) = path.last() else { return Vec::new() };
    let last_visit: FxHashMap<_, _> = path.iter().zip(0_usize..).collect();
    let mut index = 0;
    let mut result = vec![path[index]];
    while path[index] != *end {
        let neighbours = path[index].all_neighbors();
        let furthest = neighbours.iter().filter_map(|next| last_visit.get(next).copied()).max();
        let Some(next) = furthest.filter(|next| *next > index) else { break };
        index = next;
        result.push(path[index]);
    }
    result
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NetworkShape {
    /// The number of chambers, if the line that was dragged has only one. A longer line adds more.
    pub size: u32,
    /// How much the network forks: from 0, for one chain of chambers, to 1, for a bush with loops.
    pub branching: f32,
}

/// Chambers from `from` to `to` and around them, joined into one network. A hex may be listed more than once.
pub(crate) fn cavern_network(grid: Grid, [from, to]: [Hex; 2], shape: NetworkShape, dice: Dice) -> Vec<Hex> {
    let line: Vec<_> = from.line_to(to).collect();
    let stretches = (line.len() - 1).div_ceil(CHAMBER_SPACING as usize + 2);
    let mut centres: Vec<_> = (0..=stretches)
        .map(|number| grid.nearest(line[number * (line.len() - 1) / stretches.max(1)]))
        .collect();
    let mut passages: Vec<_> = centres.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    for number in 1..u64::from(shape.size) {
        let dice = dice.named("chamber").with(number);
        let forks = dice.named("forks").roll() < shape.branching.into();
        let parent = centres[if forks { dice.below(centres.len()) } else { centres.len() - 1 }];
        let distance = CHAMBER_SPACING - 1 + dice.named("far").below(4) as u32;
        let ring: Vec<_> = parent.ring(distance).map(|hex| grid.nearest(hex)).collect();
        let clearance = |hex: &Hex| centres.iter().map(|other| other.unsigned_distance_to(*hex)).min();
        let candidates = (0..5).map(|attempt| ring[dice.with(attempt).below(ring.len())]);
        let Some(centre) = candidates.max_by_key(clearance) else { continue };
        let is_near =
            |other: &&Hex| **other != parent && other.unsigned_distance_to(centre) <= CHAMBER_SPACING + 3;
        if dice.named("loop").roll() < 0.7 * f64::from(shape.branching)
            && let Some(near) = centres.iter().find(is_near)
        {
            passages.push([*near, centre]);
        }
        passages.push([parent, centre]);
        centres.push(centre);
    }
    let mut hexes = Vec::new();
    for (number, centre) in (0..).zip(&centres) {
        hexes.extend(chamber(grid, *centre, dice.named("room").with(number)));
    }
    for (number, ends) in (0..).zip(&passages) {
        hexes.extend(winding_path(grid, ends, 0.7, dice.named("way").with(number)));
    }
    hexes
}

/// One chamber. It grows from its centre through rock of uneven hardness, which gives it lobes and sometimes a pillar.
fn chamber(grid: Grid, centre: Hex, dice: Dice) -> Vec<Hex> {
    let size = 8 + dice.below(5).pow(2) + dice.with(1).below(8);
    let mut frontier = BinaryHeap::from([Reverse((0, 0, 0))]);
    let mut seen = FxHashSet::default();
    seen.insert(Hex::ZERO);
    let mut hexes = Vec::with_capacity(size);
    while hexes.len() < size
        && let Some(Reverse((spent, x, y))) = frontier.pop()
    {
        for next in Hex::new(x, y).all_neighbors() {
            if grid.nearest(centre + next) == centre + next && seen.insert(next) {
                let hardness = 1 + dice.with(next.x as u64).with(next.y as u64).below(10).pow(2);
                frontier.push(Reverse((spent + hardness + 4 * next.ulength() as usize, next.x, next.y)));
            }
        }
        hexes.push(centre + Hex::new(x, y));
    }
    hexes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grid::HexSet;
    use crate::grid::tests::every_grid;
    use crate::survey::flood;

    const WIDTH: u32 = 30;
    const HEIGHT: u32 = 24;

    /// The indices of two hexes. A quarter of the pairs lie along the top or the left edge.
    fn any_ends() -> impl Strategy<Value = [usize; 2]> {
        let index = || 0..(WIDTH * HEIGHT) as usize;
        prop_oneof![1 => Just([0, 29]), 1 => Just([0, 690]), 6 => [index(), index()]]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 40,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn paths_are_one_hex_wide_and_networks_hang_together_even_at_the_edge(
            seed in any::<u64>(),
            ends in any_ends(),
        ) {
            let dice = Dice::new(seed);
            for grid in every_grid(WIDTH, HEIGHT) {
                let ends = ends.map(|index| grid.hex(grid.coord_of_index(index)));
                let path = winding_path(grid, &ends, 1.0, dice);
                prop_assert_eq!([path[0], path[path.len() - 1]], ends, "{:?}", grid);
                for (index, hex) in path.iter().enumerate() {
                    let touching = path.iter().filter(|other| other.distance_to(*hex) == 1).count();
                    let expected = usize::from(index > 0) + usize::from(index + 1 < path.len());
                    prop_assert_eq!(touching, expected, "{:?}", grid);
                }
                let network = cavern_network(grid, ends, NetworkShape { size: 6, branching: 0.5 }, dice);
                let network =
                    HexSet::of(grid, network.into_iter().chain(path).map(|hex| grid.coord(hex).unwrap()));
                let mut reached = HexSet::new(grid);
                flood(grid, grid.coord(ends[0]).unwrap(), |at| network.contains(at) && reached.insert(at));
                prop_assert!(reached == network && network.len() > 30, "{:?}", grid);
            }
        }
    }
}
