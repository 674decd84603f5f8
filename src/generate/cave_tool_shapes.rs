//! The shapes of the cave tools: winding paths, and networks of chambers. They cost what their own size does,
//! whatever the map's. Hexes may lie past a seam, but never off a side that does not wrap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dice::Dice;
use crate::grid::{Grid, Hex, Point};

/// A path through `points`, one hex wide. `winding` is from 0, for straight, to 1.
pub(crate) fn winding_path(grid: Grid, points: &[Hex], winding: f32, dice: Dice) -> Vec<Hex> {
    let layout = grid.layout();
    let mut path = Vec::from_iter(points.first().map(|first| grid.nearest(*first)));
    for (number, ends) in (0..).zip(points.windows(2)) {
        let mut bends = vec![layout.centre(ends[0])];
        meander(&mut bends, layout.centre(ends[1]), winding, dice.with(number));
        let bends: Vec<_> = bends.into_iter().map(|bend| grid.nearest(layout.hex_at(bend))).collect();
        let leg = bends.windows(2).flat_map(|pair| pair[0].line_to(pair[1])).map(|hex| grid.nearest(hex));
        path.extend(without_knots(leg.collect()).into_iter().skip(1));
    }
    path
}

/// Goes on from the last bend to `to`, pushing the middle of each stretch aside.
fn meander(bends: &mut Vec<Point>, to: Point, winding: f32, dice: Dice) {
    /// In hex radii. Longer stretches swing no wider, so that a path stays near the line that was drawn.
    const WIDEST_SWING: f32 = 16.0;
    let from = bends.last().copied().unwrap_or(to);
    let length = from.distance(to);
    if length < 4.5 {
        return bends.push(to);
    }
    let swing = (0.35 + 0.65 * dice.roll() as f32) * if dice.bits() & 1 == 0 { 1.0 } else { -1.0 };
    let middle =
        (from + to) / 2.0 + (to - from).perp() / length * swing * winding * (0.36 * length).min(WIDEST_SWING);
    meander(bends, middle, winding, dice.with(1));
    meander(bends, to, winding, dice.with(2));
}

/// Wherever the way comes back beside itself, the loop is cut out.
fn without_knots(way: Vec<Hex>) -> Vec<Hex> {
    let latest: FxHashMap<_, _> = way.iter().zip(0_usize..).collect();
    let onwards = |place: &usize| {
        way[*place]
            .all_neighbors()
            .iter()
            .filter_map(|next| latest.get(next).copied())
            .max()
            .filter(|next| next > place)
    };
    let places = std::iter::successors((!way.is_empty()).then_some(0), |place| {
        onwards(place).filter(|_| way[*place] != way[way.len() - 1])
    });
    places.map(|place| way[place]).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NetworkShape {
    /// How many chambers there are, beside those along the line that was dragged.
    pub size: u32,
    /// From 0, for one chain of chambers, to 1, for a bush with loops.
    pub branching: f32,
}

/// Chambers from `from` to `to` and around them, joined into one network.
pub(crate) fn cavern_network(grid: Grid, [from, to]: [Hex; 2], shape: NetworkShape, dice: Dice) -> Vec<Hex> {
    const SPACING: u32 = 7;
    let line: Vec<_> = from.line_to(to).collect();
    let stretches = (line.len() - 1).div_ceil(SPACING as usize + 2);
    let mut chambers: Vec<_> =
        (0..=stretches).map(|it| grid.nearest(line[it * (line.len() - 1) / stretches.max(1)])).collect();
    let mut passages: Vec<_> = chambers.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    for number in 1..u64::from(shape.size) {
        let dice = dice.named("chamber").with(number);
        let forks = dice.named("forks").roll() < shape.branching.into();
        let parent = chambers[if forks { dice.below(chambers.len()) } else { chambers.len() - 1 }];
        let ring: Vec<_> = parent
            .ring(SPACING - 1 + dice.named("far").below(4) as u32)
            .map(|hex| grid.nearest(hex))
            .collect();
        let room = |hex: &Hex| chambers.iter().map(|other| other.unsigned_distance_to(*hex)).min();
        let Some(chamber) = (0..5).map(|attempt| ring[dice.with(attempt).below(ring.len())]).max_by_key(room)
        else {
            continue;
        };
        let near = chambers
            .iter()
            .find(|other| **other != parent && other.unsigned_distance_to(chamber) <= SPACING + 3);
        passages.extend(
            near.filter(|_| dice.named("loop").roll() < 0.7 * f64::from(shape.branching))
                .map(|other| [*other, chamber]),
        );
        passages.push([parent, chamber]);
        chambers.push(chamber);
    }
    let rooms = (0..)
        .zip(&chambers)
        .flat_map(|(number, centre)| chamber(grid, *centre, dice.named("room").with(number)));
    rooms
        .chain(
            (0..)
                .zip(&passages)
                .flat_map(|(number, ends)| winding_path(grid, ends, 0.7, dice.named("way").with(number))),
        )
        .collect()
}

/// Grown from its centre through rock of uneven hardness, so that it has lobes, and now and then a pillar.
fn chamber(grid: Grid, centre: Hex, dice: Dice) -> Vec<Hex> {
    let (mut frontier, mut seen) =
        (BinaryHeap::from([Reverse((0, 0, 0))]), FxHashSet::from_iter([Hex::ZERO]));
    let grown = std::iter::from_fn(|| {
        let Reverse((spent, x, y)) = frontier.pop()?;
        for next in Hex::new(x, y).all_neighbors() {
            if grid.nearest(centre + next) == centre + next && seen.insert(next) {
                let hardness = 1 + dice.with(next.x as u64).with(next.y as u64).below(10).pow(2);
                frontier.push(Reverse((spent + hardness + 4 * next.ulength() as usize, next.x, next.y)));
            }
        }
        Some(centre + Hex::new(x, y))
    });
    grown.take(8 + dice.below(5).pow(2) + dice.with(1).below(8)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::HexSet;
    use crate::grid::tests::every_grid;
    use crate::survey::flood;

    #[test]
    fn paths_are_one_hex_wide_and_networks_hang_together_even_at_the_edge() {
        for (grid, seed) in every_grid(30, 24).flat_map(|grid| (0..40).map(move |seed| (grid, seed))) {
            let dice = Dice::new(seed);
            let along_an_edge = [0, if seed % 8 == 0 { 29 } else { 690 }];
            let ends = if seed % 4 == 0 {
                along_an_edge
            } else {
                [1, 2].map(|end| dice.with(end).below(grid.area()))
            };
            let ends = ends.map(|index| grid.hex(grid.coord_of_index(index)));
            let path = winding_path(grid, &ends, 1.0, dice);
            assert_eq!([path[0], path[path.len() - 1]], ends, "{grid:?} {seed}");
            for (place, hex) in path.iter().enumerate() {
                let touching = path.iter().filter(|other| other.distance_to(*hex) == 1).count();
                assert_eq!(
                    touching,
                    usize::from(place > 0) + usize::from(place + 1 < path.len()),
                    "{grid:?} {seed}"
                );
            }
            let network = cavern_network(grid, ends, NetworkShape { size: 6, branching: 0.5 }, dice);
            let network =
                HexSet::of(grid, network.into_iter().chain(path).map(|hex| grid.coord(hex).unwrap()));
            let mut reached = HexSet::new(grid);
            flood(grid, grid.coord(ends[0]).unwrap(), |at| network.contains(at) && reached.insert(at));
            assert!(reached == network && network.len() > 30, "{grid:?} {seed}");
        }
    }
}
