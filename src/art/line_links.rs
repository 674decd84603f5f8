//! Which neighbours a road, railroad, river or vein is drawn to.
//!
//! A map stores only which hexes have a road. Joining all that touch would draw a knot wherever three hexes meet, and
//! a ladder between two roads that run side by side. So each link has a strength, which is how steadily the road keeps
//! its course through it. A link gives way if it is the weakest side of a triangle, or lies between two stronger roads.
//! Both ends of a link come to the same answer, and a hex that has a neighbour always keeps a link.

use crate::grid::{Coord, Grid, Hex};

/// The links of a hex depend on no hex that is farther away than this.
pub(crate) const LINK_REACH: u32 = 4;

/// The offset to the neighbour in `direction`, which counts modulo 6.
fn step(direction: usize) -> Hex {
    Hex::NEIGHBORS_COORDS[direction % 6]
}

/// The links of the hex `at`, as one bit for each direction. `has_line` says which hexes have the same line.
pub(crate) fn line_links(grid: Grid, at: Coord, has_line: impl Fn(Coord) -> bool) -> u8 {
    let touches = grid.around(at).map(|next| next.is_some_and(|next| next != at && has_line(next)));
    let mut surroundings = None;
    let mut links = 0;
    for direction in (0..6).filter(|direction| touches[*direction]) {
        // Only a link that is the side of a triangle can give way.
        if touches[(direction + 1) % 6] || touches[(direction + 5) % 6] {
            let surroundings = surroundings.get_or_insert_with(|| Surroundings::of(grid, at, &has_line));
            if surroundings.gives_way(direction) {
                continue;
            }
        }
        links |= 1 << direction;
    }
    links
}

/// Which hexes within [`LINK_REACH`] of one hex have the line. Positions are relative to that hex, and a link is
/// given by the hex where it starts and its direction.
struct Surroundings {
    bits: u128,
    /// The axis of a row of pointy hexes, or of a column of flat ones.
    main_axis: usize,
}

impl Surroundings {
    fn of(grid: Grid, at: Coord, has_line: impl Fn(Coord) -> bool) -> Self {
        let centre = grid.hex(at);
        let mut bits = 0;
        for offset in Hex::ZERO.range(LINK_REACH) {
            if grid.coord(centre + offset).is_some_and(&has_line) {
                bits |= Self::bit(offset);
            }
        }
        Self { bits, main_axis: usize::from(!grid.layout().is_pointy()) }
    }

    fn bit(hex: Hex) -> u128 {
        const REACH: i32 = LINK_REACH as i32;
        1 << ((hex.y + REACH) * (2 * REACH + 1) + hex.x + REACH)
    }

    fn has(&self, hex: Hex) -> bool {
        self.bits & Self::bit(hex) != 0
    }

    /// Whether a link has the line on both sides of it.
    fn is_inner(&self, from: Hex, direction: usize) -> bool {
        self.has(from + step(direction + 1)) && self.has(from + step(direction + 5))
    }

    /// How many hexes, up to two, follow `end` in a straight line.
    fn straight_run(&self, end: Hex, direction: usize) -> usize {
        (1..=2).take_while(|count| self.has(end + step(direction) * *count)).count()
    }

    /// Whether the line goes on from `end` along its own edge, by a step `turn` sixths off `direction` and then one
    /// in that direction again.
    fn zigzags(&self, end: Hex, direction: usize, turn: usize) -> bool {
        let corner = end + step(direction + turn);
        self.has(corner)
            && self.has(corner + step(direction))
            && !self.is_inner(end, direction + turn)
            && !self.is_inner(corner, direction)
    }

    /// How steadily the line keeps its course through a link. A line across the grain of the grid, such as a row of
    /// flat hexes, keeps its course by a zigzag. Where two such lines run side by side, the zigzag must count for more
    /// than the short straight lines that cross from one to the other.
    fn strength(&self, from: Hex, direction: usize) -> usize {
        const ZIGZAG: usize = 4;
        let to = from + step(direction);
        let mut strength = self.straight_run(to, direction) + self.straight_run(from, direction + 3);
        if !self.is_inner(from, direction) {
            for turn in [1, 5] {
                let ends = usize::from(self.zigzags(to, direction, turn))
                    + usize::from(self.zigzags(from, direction + 3, turn));
                strength = strength.max(ZIGZAG * ends);
            }
        }
        strength
    }

    /// Orders the three links of a triangle. Of two that are equally strong, the axis decides.
    fn rank(&self, from: Hex, direction: usize) -> (usize, usize) {
        (self.strength(from, direction), (self.main_axis + 8 - direction % 3) % 3)
    }

    /// Whether the middle hex's link in `direction` is left undrawn.
    fn gives_way(&self, direction: usize) -> bool {
        let (from, to) = (Hex::ZERO, step(direction));
        let rank = self.rank(from, direction);
        // The third hex of a triangle lies in these directions from the two ends.
        let is_weakest_of = |(from_start, from_end): (usize, usize)| {
            self.has(step(from_start)) && self.rank(from, from_start) > rank && self.rank(to, from_end) > rank
        };
        if is_weakest_of((direction + 1, direction + 2)) || is_weakest_of((direction + 5, direction + 4)) {
            return true;
        }
        let is_stronger =
            |end: Hex, side: usize| self.has(end + step(side)) && self.strength(end, side) > rank.0;
        let is_rung = (0..6).any(|side| is_stronger(from, side) && is_stronger(to, side));
        let is_on_stronger_line = |end: Hex| (0..6).filter(|side| is_stronger(end, *side)).count() >= 2;
        is_rung || self.is_inner(from, direction) && is_on_stronger_line(from) && is_on_stronger_line(to)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grid::tests::every_grid;
    use crate::grid::{HexSet, HexTransform};

    /// Asserts which pairs of `hexes` are drawn joined, by their indices, in each layout, rotation and reflection.
    fn assert_joins(hexes: &[(i32, i32)], expected: &[(usize, usize)]) {
        for grid in every_grid(30, 30) {
            for sixths in 0..6 {
                for flip in [HexTransform::default(), HexTransform::left_to_right(grid.layout())] {
                    let turn = flip.then(HexTransform::clockwise(sixths));
                    let place =
                        |(x, y): &(i32, i32)| grid.hex(Coord::new(15, 15)) + turn.apply(Hex::new(*x, *y));
                    let coords: Vec<_> = hexes.iter().map(|hex| grid.coord(place(hex)).unwrap()).collect();
                    let mut joined = Vec::new();
                    for (one, at) in coords.iter().enumerate() {
                        let links = line_links(grid, *at, |at| coords.contains(&at));
                        for direction in (0..6).filter(|direction| links >> direction & 1 == 1) {
                            let other =
                                coords.iter().position(|other| Some(*other) == grid.around(*at)[direction]);
                            if let Some(other) = other
                                && one < other
                            {
                                joined.push((one, other));
                            }
                        }
                    }
                    joined.sort_unstable();
                    let mut expected = expected.to_vec();
                    expected.sort_unstable();
                    assert_eq!(joined, expected, "{grid:?} {turn:?}");
                }
            }
        }
    }

    fn row(y: i32, columns: std::ops::Range<i32>) -> Vec<(i32, i32)> {
        columns.map(|x| (x, y)).collect()
    }

    /// The links along a line whose hexes have these places in the list.
    fn chain(places: std::ops::Range<usize>) -> Vec<(usize, usize)> {
        (places.start + 1..places.end).map(|place| (place - 1, place)).collect()
    }

    #[test]
    fn roads_side_by_side_stay_straight_and_apart() {
        assert_joins(&[row(0, 0..7), row(1, 0..7)].concat(), &[chain(0..7), chain(7..14)].concat());
        assert_joins(&[row(0, 0..8), row(1, 2..5)].concat(), &[chain(0..8), chain(8..11)].concat());
        let three = [row(0, 0..7), row(1, 0..7), row(2, -1..6)].concat();
        assert_joins(&three, &[chain(0..7), chain(7..14), chain(14..21)].concat());
    }

    #[test]
    fn roads_side_by_side_across_the_grain_stay_apart_too() {
        let zigzag = |line: i32, length: i32| (0..length).map(|x| (x, line - x / 2)).collect::<Vec<_>>();
        assert_joins(&[zigzag(0, 8), zigzag(1, 8)].concat(), &[chain(0..8), chain(8..16)].concat());
        assert_joins(&[zigzag(0, 7), zigzag(1, 7)].concat(), &[chain(0..7), chain(7..14)].concat());
    }

    #[test]
    fn junctions_crossings_and_bends_join() {
        let branch = [row(0, 0..7), vec![(3, 1), (3, 2), (3, 3)]].concat();
        assert_joins(&branch, &[chain(0..7), chain(7..10), vec![(3, 7)]].concat());
        let crossing = [branch, vec![(3, -1), (3, -2)]].concat();
        assert_joins(&crossing, &[chain(0..7), chain(7..10), vec![(3, 7), (3, 10), (10, 11)]].concat());
        assert_joins(&[row(0, 0..4), vec![(3, 1), (3, 2)]].concat(), &chain(0..6));
        assert_joins(&[row(0, 0..4), vec![(2, 1), (1, 2), (0, 3)]].concat(), &chain(0..7));
    }

    const SIDE: u32 = 12;

    /// Whether each hex of a grid has a road. Roads are sparse, common or nearly everywhere.
    fn any_roads() -> impl Strategy<Value = Vec<bool>> {
        let with_share = |share| prop::collection::vec(prop::bool::weighted(share), (SIDE * SIDE) as usize);
        prop_oneof![with_share(0.3), with_share(0.6), with_share(0.9)]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 9,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn links_are_mutual_leave_no_hex_alone_and_depend_only_on_hexes_within_reach(has_road in any_roads()) {
            for grid in every_grid(SIDE, SIDE) {
                let roads = HexSet::of(grid, grid.coords().filter(|at| has_road[grid.index(*at)]));
                let links = |from: Coord| {
                    line_links(grid, from, |at| {
                        assert!(grid.distance(from, at) <= LINK_REACH);
                        roads.contains(at)
                    })
                };
                for at in roads.iter() {
                    let own_links = links(at);
                    prop_assert_eq!(own_links != 0, grid.neighbours(at).any(|next| roads.contains(next)));
                    for direction in (0..6).filter(|direction| own_links >> direction & 1 == 1) {
                        let next = grid.around(at)[direction].unwrap();
                        prop_assert_eq!(links(next) >> ((direction + 3) % 6) & 1, 1, "{:?} {}", grid, at);
                    }
                }
            }
        }
    }
}
