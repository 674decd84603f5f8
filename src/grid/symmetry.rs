//! The symmetries of a map, each as a list of isometries: one for each copy of what is drawn or generated.
//!
//! A rectangle of hexes is not exactly symmetric, so a hex near an edge may have no partner on the map.

use super::{Coord, Grid, Hex, HexTransform};

/// A rotation or a reflection followed by a shift, which takes each hex to its partner in one copy of a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isometry {
    pub turn: HexTransform,
    shift: Hex,
    /// Whether a partner may lie across a seam. A rotation by 60° does not agree with a wrap, so it stops at the
    /// seam.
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
    /// The hex of the map at which the area's own hex (0, 0) lies.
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
    /// The isometry of each copy, in the order that players get them. The first is the identity.
    pub fn motions(self, SymmetryArea { grid, origin }: SymmetryArea) -> Vec<Isometry> {
        let layout = grid.layout();
        let last = Coord::new(grid.width() - 1, grid.height() - 1);
        let isometry = |turn: HexTransform, from: Coord, to: Coord, crosses_seams| Isometry {
            turn,
            shift: origin + grid.hex(to) - turn.apply(origin + grid.hex(from)),
            crosses_seams,
        };
        // A mirror across the staggered axis must swap lines that are shifted alike.
        let (right, bottom) =
            if layout.is_pointy() { (last.column, last.row & !1) } else { (last.column & !1, last.row) };
        let corner = |turn, column, row| isometry(turn, Coord::default(), Coord::new(column, row), true);
        let identity = corner(HexTransform::default(), 0, 0);
        let across = corner(HexTransform::left_to_right(layout), right, 0);
        let down = corner(HexTransform::top_to_bottom(layout), 0, bottom);
        let centre = Coord::new(grid.width() / 2, grid.height() / 2);
        let turns = |step| {
            (0..6)
                .step_by(step)
                .map(|sixths| isometry(HexTransform::clockwise(sixths), centre, centre, false))
                .collect()
        };
        match self {
            Self::Off => vec![identity],
            Self::LeftRight => vec![identity, across],
            Self::TopBottom => vec![identity, down],
            Self::BothMirrors => {
                vec![identity, across, corner(HexTransform::clockwise(3), right, bottom), down]
            }
            Self::HalfTurn => vec![identity, corner(HexTransform::clockwise(3), last.column, last.row)],
            Self::ThreeWay => turns(2),
            Self::SixWay => turns(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Symmetry::{BothMirrors, HalfTurn, LeftRight, SixWay, ThreeWay, TopBottom};
    use super::*;
    use crate::grid::{Layout, Wrap};

    fn unpartnered(symmetry: Symmetry, grid: Grid) -> usize {
        grid.coords()
            .filter(|at| {
                symmetry.motions(grid.into()).iter().any(|isometry| isometry.coord(grid, *at).is_none())
            })
            .count()
    }

    #[test]
    fn a_rectangle_fits_the_symmetries_that_its_parity_allows() {
        for (layout, width) in [(Layout::OddR, 9), (Layout::EvenR, 10)] {
            let [even, odd] = [8, 7].map(|height| Grid::new(width, height, layout, Wrap::None).unwrap());
            assert_eq!([unpartnered(HalfTurn, even), unpartnered(TopBottom, odd)], [0, 0]);
            // The hexes without a partner are one of each shifted row, and the whole of the row that is left over.
            assert_eq!([unpartnered(LeftRight, even), unpartnered(TopBottom, even)], [4, width as usize]);
        }
    }

    #[test]
    fn the_copies_of_a_symmetry_keep_distances_and_lead_to_one_another() {
        for (layout, side) in Layout::ALL.into_iter().flat_map(|layout| [(layout, 7), (layout, 8)]) {
            let grid = Grid::new(side, side + 3, layout, Wrap::None).unwrap();
            for symmetry in [LeftRight, TopBottom, BothMirrors, HalfTurn, ThreeWay, SixWay] {
                let motions = symmetry.motions(grid.into());
                let (one, other) = (Hex::new(1, 2), Hex::new(4, -7));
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
            let hex = Hex::new(3, -1);
            let seen = |turn: HexTransform, hex| layout.centre(turn.apply(hex));
            let point = layout.centre(hex);
            assert!(seen(HexTransform::left_to_right(layout), hex).abs_diff_eq(point.with_x(-point.x), 1e-4));
            assert!(seen(HexTransform::top_to_bottom(layout), hex).abs_diff_eq(point.with_y(-point.y), 1e-4));
            assert!((point.angle_to(seen(HexTransform::clockwise(1), hex)).to_degrees() - 60.0).abs() < 1e-2);
        }
    }
}
