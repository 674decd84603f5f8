//! Turns, flips and shifts that keep every distance, and the symmetries of a map that are made of them.

use super::{Coord, Grid, Hex, Layout};

/// A turn or a flip about hex (0, 0), as what it makes of the two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HexTransform([Hex; 2]);

impl Default for HexTransform {
    fn default() -> Self {
        Self([Hex::new(1, 0), Hex::new(0, 1)])
    }
}

impl HexTransform {
    /// By 60° so many times, clockwise on screen.
    pub fn clockwise(sixths: usize) -> Self {
        Self([0, 1].map(|axis| Hex::NEIGHBORS_COORDS[(axis + sixths) % 6]))
    }

    pub fn left_to_right(layout: Layout) -> Self {
        Self(if layout.is_pointy() {
            [Hex::new(-1, 0), Hex::new(-1, 1)]
        } else {
            [Hex::new(-1, 1), Hex::new(0, 1)]
        })
    }

    pub fn top_to_bottom(layout: Layout) -> Self {
        Self::left_to_right(layout).then(Self::clockwise(3))
    }

    pub fn apply(self, hex: Hex) -> Hex {
        self.0[0] * hex.x + self.0[1] * hex.y
    }

    pub fn inverse(self) -> Self {
        let [one, other] = self.0;
        let sign = one.x * other.y - one.y * other.x;
        Self([Hex::new(other.y, -one.y) * sign, Hex::new(-other.x, one.x) * sign])
    }

    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|axis| next.apply(axis)))
    }
}

/// The mean position of some hexes. It is kept as an exact fraction, so that a shape has the same centre wherever
/// it lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Centroid {
    sum: [i64; 2],
    count: i64,
}

impl Centroid {
    /// Returns `None` if there are no hexes.
    pub fn of(hexes: impl IntoIterator<Item = Hex>) -> Option<Self> {
        let mut centroid = Self { sum: [0, 0], count: 0 };
        for hex in hexes {
            centroid.sum[0] += i64::from(hex.x);
            centroid.sum[1] += i64::from(hex.y);
            centroid.count += 1;
        }
        (centroid.count > 0).then_some(centroid)
    }

    /// The centroid of the same hexes after `turn` is applied to each.
    pub fn turned(self, HexTransform([x_axis, y_axis]): HexTransform) -> Self {
        let [x, y] = self.sum;
        let sum = [
            i64::from(x_axis.x) * x + i64::from(y_axis.x) * y,
            i64::from(x_axis.y) * x + i64::from(y_axis.y) * y,
        ];
        Self { sum, ..self }
    }

    /// The hex that holds the centroid. On a border between hexes, the earlier row wins, or with flat tops the
    /// earlier column. A flipped block then stays in its own rows or columns.
    pub fn nearest_hex(self, layout: Layout) -> Hex {
        let [x, y] = self.sum.map(|sum| sum.div_euclid(self.count) as i32);
        let rank = |hex: &Hex| {
            let dx = i64::from(hex.x) * self.count - self.sum[0];
            let dy = i64::from(hex.y) * self.count - self.sum[1];
            let order = if layout.is_pointy() { (hex.y, hex.x) } else { (hex.x, hex.y) };
            (dx * dx + dx * dy + dy * dy, order)
        };
        let candidates = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Hex::new(x + dx, y + dy));
        candidates.into_iter().min_by_key(rank).unwrap_or_default()
    }
}

/// Takes each hex of a map to its partner in one copy of a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isometry {
    pub turn: HexTransform,
    shift: Hex,
    /// A turn by 60° does not agree with a wrap, and so stops at the seam.
    crosses_seams: bool,
}

impl Isometry {
    pub fn hex(self, hex: Hex) -> Hex {
        self.turn.apply(hex) + self.shift
    }

    pub fn coord(self, grid: Grid, at: Coord) -> Option<Coord> {
        let hex = self.hex(grid.hex(at));
        if self.crosses_seams { grid.coord(hex) } else { grid.coord_within(hex) }
    }
}

/// The rectangle that a symmetry is about: the whole map, or some part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SymmetryArea {
    pub grid: Grid,
    /// Where its hex (0, 0) lies on the map.
    pub origin: Hex,
}

impl From<Grid> for SymmetryArea {
    fn from(grid: Grid) -> Self {
        Self { grid, origin: Hex::ZERO }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Symmetry {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    BothMirrors,
    HalfTurn,
    ThreeWay,
    SixWay,
}

impl Symmetry {
    /// One for each copy, in the order that players get them. The first moves nothing.
    pub fn motions(self, SymmetryArea { grid, origin }: SymmetryArea) -> Vec<Isometry> {
        let (layout, last) = (grid.layout(), Coord::new(grid.width() - 1, grid.height() - 1));
        let taking = |turn: HexTransform, from: Coord, to: Coord, crosses_seams| Isometry {
            turn,
            shift: origin + grid.hex(to) - turn.apply(origin + grid.hex(from)),
            crosses_seams,
        };
        // A mirror across the staggered axis must swap lines that are shifted alike.
        let (right, bottom) =
            if layout.is_pointy() { (last.column, last.row & !1) } else { (last.column & !1, last.row) };
        let corner = |turn, column, row| taking(turn, Coord::default(), Coord::new(column, row), true);
        let still = corner(HexTransform::default(), 0, 0);
        let across = corner(HexTransform::left_to_right(layout), right, 0);
        let down = corner(HexTransform::top_to_bottom(layout), 0, bottom);
        let centre = Coord::new(grid.width() / 2, grid.height() / 2);
        let turns = |step| {
            (0..6)
                .step_by(step)
                .map(|sixths| taking(HexTransform::clockwise(sixths), centre, centre, false))
                .collect()
        };
        match self {
            Self::Off => vec![still],
            Self::LeftRight => vec![still, across],
            Self::TopBottom => vec![still, down],
            Self::BothMirrors => vec![still, across, corner(HexTransform::clockwise(3), right, bottom), down],
            Self::HalfTurn => vec![still, corner(HexTransform::clockwise(3), last.column, last.row)],
            Self::ThreeWay => turns(2),
            Self::SixWay => turns(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Symmetry::*;
    use super::*;
    use crate::grid::Wrap;

    fn unpartnered(symmetry: Symmetry, grid: Grid) -> usize {
        grid.coords()
            .filter(|at| symmetry.motions(grid.into()).iter().any(|it| it.coord(grid, *at).is_none()))
            .count()
    }

    #[test]
    fn a_rectangle_fits_the_symmetries_that_its_parity_allows() {
        for (layout, width) in [(Layout::OddR, 9), (Layout::EvenR, 10)] {
            let [even, odd] = [8, 7].map(|height| Grid::new(width, height, layout, Wrap::None).unwrap());
            assert_eq!([unpartnered(HalfTurn, even), unpartnered(TopBottom, odd)], [0, 0]);
            // One hex of each shifted row, and the whole of the odd row out.
            assert_eq!([unpartnered(LeftRight, even), unpartnered(TopBottom, even)], [4, width as usize]);
        }
    }

    #[test]
    fn the_copies_of_a_symmetry_keep_distances_and_lead_to_one_another() {
        for (layout, side) in Layout::ALL.into_iter().flat_map(|layout| [(layout, 7), (layout, 8)]) {
            let grid = Grid::new(side, side + 3, layout, Wrap::None).unwrap();
            for symmetry in [LeftRight, TopBottom, BothMirrors, HalfTurn, ThreeWay, SixWay] {
                let (motions, one, other) = (symmetry.motions(grid.into()), Hex::new(1, 2), Hex::new(4, -7));
                let orbit: Vec<_> = motions.iter().map(|motion| motion.hex(one)).collect();
                for motion in &motions {
                    assert_eq!(motion.hex(one).distance_to(motion.hex(other)), one.distance_to(other));
                    assert!(
                        orbit.iter().all(|hex| orbit.contains(&motion.hex(*hex))),
                        "{symmetry:?} {grid:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn flips_and_turns_do_on_screen_what_they_are_called() {
        for layout in Layout::ALL {
            let (hex, seen) = (Hex::new(3, -1), |turn: HexTransform, hex| layout.centre(turn.apply(hex)));
            let point = layout.centre(hex);
            assert!(seen(HexTransform::left_to_right(layout), hex).abs_diff_eq(point.with_x(-point.x), 1e-4));
            assert!(seen(HexTransform::top_to_bottom(layout), hex).abs_diff_eq(point.with_y(-point.y), 1e-4));
            assert!((point.angle_to(seen(HexTransform::clockwise(1), hex)).to_degrees() - 60.0).abs() < 1e-2);
        }
    }
}
