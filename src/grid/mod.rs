//! Hex geometry on top of `hexx`: layouts, wrapping, sets of hexes, paths, noise, and storage in shared chunks.
//!
//! Geometry is done in axial coordinates ([`Hex`]), which may lie off the map. Storage, files and users see a column
//! and a row ([`Coord`]). A [`Grid`] converts between the two. Each side of a grid is from 1 to [`MAX_MAP_SIDE`]
//! hexes long, and a grid that wraps across its staggered lines has an even number of them, so that its edges meet.

mod chunks;
mod error;
mod flood_fill;
mod hex_set;
mod mesh;
mod noise;
mod pathfinding;
mod reachability;
mod symmetry;
mod transform;
mod union_find;

use std::fmt;

pub(crate) use chunks::{CHUNK_AREA, CHUNK_SIDE, ChunkBits, ChunkCoord, Chunks, slot, split_at_chunks};
pub(crate) use error::{GridError, OutsideMap, ParseError};
pub(crate) use hex_set::{HexSet, Run};
pub(crate) use hexx::Hex;
use hexx::{HexLayout, HexOrientation, OffsetHexMode};
pub(crate) use mesh::{Components, Mesh, Site};
pub(crate) use noise::{Lattice, Noise, NoisePoint, fractal};
pub(crate) use pathfinding::{CheapestFirst, DistanceField, winding_cost};
pub(crate) use reachability::add_reached_weights;
use serde::{Deserialize, Serialize};
pub(crate) use symmetry::{Isometry, Symmetry, SymmetryArea};
pub(crate) use transform::{Centroid, HexTransform};
pub(crate) use union_find::UnionFind;

pub(crate) const MAX_MAP_SIDE: u32 = 4096;
pub(crate) const SQRT_3: f32 = 1.732_050_8;

/// A place in the plane, in hex radii from the centre of hex (0, 0), with y pointing down.
pub(crate) type Point = hexx::Vec2;

/// The column and row of a hex, from (0, 0) at the top left. Coords sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub(crate) struct Coord {
    pub row: u32,
    pub column: u32,
}

impl Coord {
    pub const fn new(column: u32, row: u32) -> Self {
        Self { row, column }
    }

    /// Parses a hex as a user types it: `12, 8` or `(12, 8)`.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let numbers = text.split([' ', ',', ';', '(', ')']).filter(|word| !word.is_empty());
        match numbers.map(|number| number.parse().ok()).collect::<Vec<_>>()[..] {
            [Some(column), Some(row)] => Ok(Self::new(column, row)),
            _ => Err(ParseError::Coord),
        }
    }

    /// Grows a block, given by its first and last hex, so that it holds this hex.
    pub fn grow_block(self, [first, last]: [Self; 2]) -> [Self; 2] {
        [
            Self::new(first.column.min(self.column), first.row.min(self.row)),
            Self::new(last.column.max(self.column), last.row.max(self.row)),
        ]
    }

    /// The number that stands for this hex in the key of a roll. It does not depend on the map's size.
    pub fn key(self) -> u64 {
        u64::from(self.row) << 32 | u64::from(self.column)
    }
}

impl From<(u32, u32)> for Coord {
    fn from((column, row): (u32, u32)) -> Self {
        Self::new(column, row)
    }
}

impl From<Coord> for (u32, u32) {
    fn from(at: Coord) -> Self {
        (at.column, at.row)
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.column, self.row)
    }
}

/// Which lines of hexes are shifted by half a hex: the odd or the even rows (`R`), or the odd or the even columns
/// (`Q`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    #[default]
    OddR,
    EvenR,
    OddQ,
    EvenQ,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::OddR, Self::EvenR, Self::OddQ, Self::EvenQ];

    pub fn id(self) -> &'static str {
        match self {
            Self::OddR => "odd-r",
            Self::EvenR => "even-r",
            Self::OddQ => "odd-q",
            Self::EvenQ => "even-q",
        }
    }

    /// The layout of the same hexes after they are moved by this many staggered lines. An odd number swaps which
    /// lines are shifted.
    pub fn moved_by_lines(self, lines: i32) -> Self {
        if lines % 2 == 0 {
            return self;
        }
        match self {
            Self::OddR => Self::EvenR,
            Self::EvenR => Self::OddR,
            Self::OddQ => Self::EvenQ,
            Self::EvenQ => Self::OddQ,
        }
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let found = Self::ALL.into_iter().find(|layout| layout.id().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| ParseError::Layout(text.to_owned()))
    }

    pub fn is_pointy(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    pub fn shifts_odd(self) -> bool {
        matches!(self, Self::OddR | Self::OddQ)
    }

    fn orientation(self) -> HexOrientation {
        if self.is_pointy() { HexOrientation::Pointy } else { HexOrientation::Flat }
    }

    fn offset_mode(self) -> OffsetHexMode {
        if self.shifts_odd() { OffsetHexMode::Odd } else { OffsetHexMode::Even }
    }

    fn hex_layout(self) -> HexLayout {
        HexLayout { orientation: self.orientation(), origin: Point::ZERO, scale: Point::ONE }
    }

    pub fn centre(self, hex: Hex) -> Point {
        self.hex_layout().hex_to_world_pos(hex)
    }

    pub fn hex_at(self, point: Point) -> Hex {
        self.hex_layout().world_pos_to_hex(point)
    }

    /// The two ends of the edge that `hex` shares with its neighbour in `direction`.
    pub fn edge(self, hex: Hex, direction: usize) -> [Point; 2] {
        let towards = self.centre(Hex::NEIGHBORS_COORDS[direction]);
        let (middle, along) = (self.centre(hex) + towards / 2.0, towards.perp() / (2.0 * SQRT_3));
        [middle - along, middle + along]
    }

    /// The distance from one column to the next, and from one row to the next.
    pub fn spacing(self) -> Point {
        if self.is_pointy() { Point::new(SQRT_3, 1.5) } else { Point::new(1.5, SQRT_3) }
    }
}

/// The axes along which a map's opposite edges are joined. The line where they join is a seam.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wrap {
    #[default]
    None,
    X,
    Y,
    Both,
}

impl Wrap {
    pub const ALL: [Self; 4] = [Self::None, Self::X, Self::Y, Self::Both];

    pub fn new(x: bool, y: bool) -> Self {
        match (x, y) {
            (false, false) => Self::None,
            (true, false) => Self::X,
            (false, true) => Self::Y,
            (true, true) => Self::Both,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::X => "x",
            Self::Y => "y",
            Self::Both => "xy",
        }
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let found = Self::ALL.into_iter().find(|wrap| wrap.id().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| ParseError::Wrap(text.to_owned()))
    }

    pub fn x(self) -> bool {
        matches!(self, Self::X | Self::Both)
    }

    pub fn y(self) -> bool {
        matches!(self, Self::Y | Self::Both)
    }
}

/// The size and shape that all layers of a map share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    width: u32,
    height: u32,
    layout: Layout,
    wrap: Wrap,
}

impl Default for Grid {
    fn default() -> Self {
        Self { width: 64, height: 48, layout: Layout::OddR, wrap: Wrap::None }
    }
}

impl Grid {
    pub fn new(width: u32, height: u32, layout: Layout, wrap: Wrap) -> Result<Self, GridError> {
        if !(1..=MAX_MAP_SIDE).contains(&width) {
            return Err(GridError::WidthOutOfRange(width));
        }
        if !(1..=MAX_MAP_SIDE).contains(&height) {
            return Err(GridError::HeightOutOfRange(height));
        }
        if layout.is_pointy() && wrap.y() && height % 2 == 1 {
            return Err(GridError::OddWrappingHeight { layout, height });
        }
        if !layout.is_pointy() && wrap.x() && width % 2 == 1 {
            return Err(GridError::OddWrappingWidth { layout, width });
        }
        Ok(Self { width, height, layout, wrap })
    }

    pub fn width(self) -> u32 {
        self.width
    }

    pub fn height(self) -> u32 {
        self.height
    }

    pub fn layout(self) -> Layout {
        self.layout
    }

    pub fn wrap(self) -> Wrap {
        self.wrap
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn contains(self, at: Coord) -> bool {
        at.column < self.width && at.row < self.height
    }

    /// Refuses a hex that is off the map.
    pub fn check(self, at: Coord) -> Result<Coord, OutsideMap> {
        let last = Coord::new(self.width - 1, self.height - 1);
        if self.contains(at) { Ok(at) } else { Err(OutsideMap { at, last }) }
    }

    /// The position of `at` in [`Grid::coords`].
    pub fn index(self, at: Coord) -> usize {
        at.row as usize * self.width as usize + at.column as usize
    }

    pub fn coord_of_index(self, index: usize) -> Coord {
        Coord::new(index as u32 % self.width, index as u32 / self.width)
    }

    /// Every hex, in reading order.
    pub fn coords(self) -> impl Iterator<Item = Coord> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |column| Coord::new(column, row)))
    }

    pub fn hex(self, at: Coord) -> Hex {
        self.hex_of_offset([at.column as i32, at.row as i32])
    }

    /// The axial position of a column and a row, which may lie off the map.
    pub fn hex_of_offset(self, offset: [i32; 2]) -> Hex {
        Hex::from_offset_coordinates(offset, self.layout.offset_mode(), self.layout.orientation())
    }

    pub fn offset(self, hex: Hex) -> [i32; 2] {
        hex.to_offset_coordinates(self.layout.offset_mode(), self.layout.orientation())
    }

    /// The map's hex at `hex`, across the seam if the map wraps.
    pub fn coord(self, hex: Hex) -> Option<Coord> {
        let fit = |value: i32, side: u32, wraps: bool| {
            if (0..side as i32).contains(&value) {
                Some(value as u32)
            } else if wraps {
                Some(value.rem_euclid(side as i32) as u32)
            } else {
                None
            }
        };
        let [column, row] = self.offset(hex);
        Some(Coord::new(fit(column, self.width, self.wrap.x())?, fit(row, self.height, self.wrap.y())?))
    }

    /// Clamps `hex` to the map along each axis that does not wrap.
    pub fn nearest(self, hex: Hex) -> Hex {
        let fit =
            |value: i32, side: u32, wraps: bool| if wraps { value } else { value.clamp(0, side as i32 - 1) };
        let [column, row] = self.offset(hex);
        self.hex_of_offset([fit(column, self.width, self.wrap.x()), fit(row, self.height, self.wrap.y())])
    }

    /// How far the map's picture goes before it repeats, along each axis that wraps; 0 along the others.
    pub fn period(self) -> Point {
        let side = |side: u32, wraps: bool| if wraps { side as f32 } else { 0.0 };
        Point::new(side(self.width, self.wrap.x()), side(self.height, self.wrap.y())) * self.layout.spacing()
    }

    /// The copy of `point`, across any seam, that lies nearest to `to`.
    pub fn nearest_point(self, point: Point, to: Point) -> Point {
        point + ((to - point) / self.period().max(Point::ONE)).round() * self.period()
    }

    /// The map's hex at `hex`, without crossing a seam.
    pub fn coord_within(self, hex: Hex) -> Option<Coord> {
        Self { wrap: Wrap::None, ..self }.coord(hex)
    }

    /// The map's hex under a point, without crossing a seam. Pictures call this millions of times, so it avoids the
    /// cost of rounding.
    #[inline]
    pub fn coord_at(self, point: Point) -> Option<Coord> {
        /// An even offset that keeps all points near the map above 0, where truncating a number gives its floor.
        const LIFT: i32 = 4;
        let is_pointy = self.layout.is_pointy();
        let (along, across) = if is_pointy { (point.x, point.y) } else { (point.y, point.x) };
        let (along, across) = (along * (1.0 / SQRT_3) + LIFT as f32, across * (1.0 / 1.5) + LIFT as f32);
        // The answer is the nearest hex of either the line before the point or the line after it.
        let nearest_in = |line: i32| {
            let shift = (line & 1) as f32 * if self.layout.shifts_odd() { 0.5 } else { -0.5 };
            let place = (along - shift + 0.5) as i32;
            let (x, y) = (along - shift - place as f32, across - line as f32);
            (3.0 * x * x + 2.25 * y * y, [place.wrapping_sub(LIFT) as u32, line.wrapping_sub(LIFT) as u32])
        };
        let (before, after) = (nearest_in(across as i32), nearest_in((across as i32).wrapping_add(1)));
        let [place, line] = if before.0 <= after.0 { before.1 } else { after.1 };
        Some(if is_pointy { Coord::new(place, line) } else { Coord::new(line, place) })
            .filter(|at| self.contains(*at))
    }

    /// The neighbour in each direction, clockwise in the order of [`Hex::NEIGHBORS_COORDS`].
    #[inline]
    pub fn around(self, at: Coord) -> [Option<Coord>; 6] {
        let is_inner = |place: u32, side: u32| place > 0 && place + 1 < side;
        if !is_inner(at.column, self.width) || !is_inner(at.row, self.height) {
            return self.around_at_edge(at);
        }
        // Every search and flood comes here for each hex, so an inner hex is not taken through axial coordinates.
        let Coord { column, row } = at;
        let some = |column, row| Some(Coord::new(column, row));
        let shift = |line: u32| u32::from((line % 2 == 1) == self.layout.shifts_odd());
        if self.layout.is_pointy() {
            let right = column + shift(row);
            let (left, above, below) = (right - 1, row - 1, row + 1);
            [
                some(column + 1, row),
                some(right, below),
                some(left, below),
                some(column - 1, row),
                some(left, above),
                some(right, above),
            ]
        } else {
            let below = row + shift(column);
            let (above, left, right) = (below - 1, column - 1, column + 1);
            [
                some(right, below),
                some(column, row + 1),
                some(left, below),
                some(left, above),
                some(column, row - 1),
                some(right, above),
            ]
        }
    }

    fn around_at_edge(self, at: Coord) -> [Option<Coord>; 6] {
        let hex = self.hex(at);
        Hex::NEIGHBORS_COORDS.map(|step| self.coord(hex + step))
    }

    /// Each other hex that touches `at`, once, even on a wrapping map so narrow that it touches twice.
    #[inline]
    pub fn neighbours(self, at: Coord) -> impl Iterator<Item = Coord> {
        let around = self.around(at);
        let narrow = self.width < 3 || self.height < 3;
        (0..6).filter_map(move |direction| {
            around[direction]
                .filter(|next| !narrow || *next != at && !around[..direction].contains(&Some(*next)))
        })
    }

    /// The copy of `to`, across any seam, that lies nearest to `from`.
    pub fn nearest_copy(self, from: Coord, to: Coord) -> Hex {
        let copies = |wraps: bool| if wraps { -1..=1 } else { 0..=0 };
        let across = self.hex(Coord::new(self.width, 0));
        let down = self.hex(Coord::new(0, self.height));
        let (from, to) = (self.hex(from), self.hex(to));
        copies(self.wrap.x())
            .flat_map(|x| copies(self.wrap.y()).map(move |y| to + across * x + down * y))
            .min_by_key(|copy| copy.unsigned_distance_to(from))
            .unwrap_or(to)
    }

    pub fn distance(self, from: Coord, to: Coord) -> u32 {
        self.hex(from).unsigned_distance_to(self.nearest_copy(from, to))
    }

    pub fn centre(self, at: Coord) -> Point {
        self.layout.centre(self.hex(at))
    }

    /// The top left and bottom right corners of the map's picture.
    pub fn bounds(self) -> [Point; 2] {
        let spacing = self.layout.spacing();
        let (half, stagger, staggered) = if self.layout.is_pointy() {
            (Point::new(SQRT_3 / 2.0, 1.0), Point::X, self.height > 1)
        } else {
            (Point::new(1.0, SQRT_3 / 2.0), Point::Y, self.width > 1)
        };
        let stagger = if staggered { stagger * spacing / 2.0 } else { Point::ZERO };
        let last = Point::new(self.width as f32 - 1.0, self.height as f32 - 1.0) * spacing;
        if self.layout.shifts_odd() { [-half, last + half + stagger] } else { [-half - stagger, last + half] }
    }

    /// The first and last hex of the block of the map that covers a rectangle of the plane.
    pub fn block_over(self, [top_left, bottom_right]: [Point; 2]) -> [Coord; 2] {
        let fit = |point: Point, margin: f32| {
            let place = point / self.layout.spacing() + margin;
            Coord::new((place.x as u32).min(self.width - 1), (place.y as u32).min(self.height - 1))
        };
        [fit(top_left, -1.0), fit(bottom_right, 2.0)]
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// Settings for a property test that runs the same cases every time, and writes no file.
    pub fn seeded(cases: u32) -> proptest::test_runner::Config {
        proptest::test_runner::Config {
            cases,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..proptest::test_runner::Config::default()
        }
    }

    /// Every layout with every wrap. The sides must be even.
    pub fn every_grid(width: u32, height: u32) -> impl Iterator<Item = Grid> {
        Layout::ALL
            .into_iter()
            .flat_map(move |layout| Wrap::ALL.map(|wrap| Grid::new(width, height, layout, wrap).unwrap()))
    }

    #[test]
    fn touching_is_mutual_and_one_step_away() {
        for grid in every_grid(6, 4).chain(every_grid(2, 2)) {
            for at in grid.coords() {
                assert_eq!(
                    grid.around(at),
                    grid.hex(at).all_neighbors().map(|hex| grid.coord(hex)),
                    "{grid:?} {at}"
                );
                for next in grid.neighbours(at) {
                    assert_eq!(grid.neighbours(next).filter(|back| *back == at).count(), 1, "{grid:?} {at}");
                    assert_eq!(grid.distance(at, next), 1, "{grid:?} {at} {next}");
                }
            }
        }
    }

    #[test]
    fn each_layout_shifts_the_lines_that_it_names() {
        let touches = |layout, other| {
            Grid::new(3, 3, layout, Wrap::None)
                .unwrap()
                .neighbours(Coord::new(1, 1))
                .any(|next| next == other)
        };
        assert!(touches(Layout::OddR, Coord::new(2, 0)) && !touches(Layout::OddR, Coord::new(0, 0)));
        assert!(touches(Layout::EvenR, Coord::new(0, 0)) && !touches(Layout::EvenR, Coord::new(2, 0)));
        assert!(touches(Layout::OddQ, Coord::new(0, 2)) && !touches(Layout::OddQ, Coord::new(0, 0)));
        assert!(touches(Layout::EvenQ, Coord::new(0, 0)) && !touches(Layout::EvenQ, Coord::new(0, 2)));
    }

    #[test]
    fn every_hex_lies_inside_the_bounds_and_is_found_at_its_centre() {
        for grid in every_grid(6, 4) {
            let [low, high] = grid.bounds();
            for at in grid.coords() {
                assert_eq!(grid.coord(grid.layout().hex_at(grid.centre(at))), Some(at));
                for [corner, _] in (0..6).map(|direction| grid.layout().edge(grid.hex(at), direction)) {
                    assert!(
                        corner.cmpge(low - 0.001).all() && corner.cmple(high + 0.001).all(),
                        "{grid:?} {at}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_point_lies_in_the_hex_that_hexx_finds() {
        for grid in every_grid(6, 4) {
            for step in 0..5000 {
                let point = Point::new((step % 70) as f32 * 0.4137, (step / 70) as f32 * 0.3719) - 12.003;
                assert_eq!(
                    grid.coord_at(point),
                    grid.coord_within(grid.layout().hex_at(point)),
                    "{grid:?} {point}"
                );
            }
        }
    }

    #[test]
    fn an_impossible_size_or_wrap_is_refused_with_its_reason() {
        let odd_height = Grid::new(4, 5, Layout::OddR, Wrap::Y).unwrap_err();
        assert_eq!(odd_height, GridError::OddWrappingHeight { layout: Layout::OddR, height: 5 });
        assert!(odd_height.to_string().contains("even height"));
        let odd_width = Grid::new(5, 4, Layout::EvenQ, Wrap::X).unwrap_err();
        assert_eq!(odd_width, GridError::OddWrappingWidth { layout: Layout::EvenQ, width: 5 });
        assert!(odd_width.to_string().contains("even width"));
        let too_wide = Grid::new(4097, 4, Layout::OddR, Wrap::None).unwrap_err();
        assert_eq!(too_wide, GridError::WidthOutOfRange(4097));
        assert!(too_wide.to_string().contains("4096"));
        assert!(Grid::new(5, 5, Layout::OddR, Wrap::X).is_ok());
    }
}
