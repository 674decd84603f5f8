//! The part of a map that a model shows: a rectangle of hexes, less those in front of a cut.
//!
//! Columns and rows here may lie past a seam. A wrapping map is shown once, and its block follows the camera, so the seam
//! can be brought to the middle.

use crate::grid::{Coord, Grid, Hex, Point};

/// A wrapping map's block moves by this many hexes at a time, since each move rebuilds two of its sides.
const WRAP_STEP: i32 = 8;
/// A side or a cut lies this far outside the centres of the last hexes that it keeps.
const SIDE_MARGIN: f32 = 0.43;

/// A vertical plane. What lies on the side that `outwards` points to is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Side {
    outwards: Point,
    distance: f32,
}

impl Side {
    fn beyond(point: Point, outwards: Point) -> Self {
        Self { outwards, distance: point.dot(outwards) + SIDE_MARGIN }
    }

    /// How far outside the plane `point` is. The result is negative inside.
    fn excess(self, point: Point) -> f32 {
        point.dot(self.outwards) - self.distance
    }

    fn nearest_point(self, point: Point) -> Point {
        point - self.outwards * self.excess(point)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    /// The first column and row, and the last.
    pub offsets: [[i32; 2]; 2],
    /// The top left and bottom right corners of the rectangle that holds the centres of those hexes.
    centres: [Point; 2],
    cut: Option<Side>,
}

impl Block {
    pub fn whole(grid: Grid) -> Self {
        Self::starting_at(grid, [0, 0])
    }

    /// The whole map, moved along each axis that wraps so that `centre` is near its middle.
    pub fn around(grid: Grid, centre: Point) -> Self {
        let middle = centre / grid.layout().spacing();
        let first = |middle: f32, side: u32, wraps: bool| {
            let steps = ((middle - side as f32 / 2.0) / WRAP_STEP as f32).round() as i32;
            if wraps { steps * WRAP_STEP } else { 0 }
        };
        let column = first(middle.x, grid.width(), grid.wrap().x());
        Self::starting_at(grid, [column, first(middle.y, grid.height(), grid.wrap().y())])
    }

    fn starting_at(grid: Grid, first: [i32; 2]) -> Self {
        Self::between(
            grid,
            [first, [first[0] + grid.width() as i32 - 1, first[1] + grid.height() as i32 - 1]],
        )
    }

    /// The hexes from a first column and row to a last.
    pub fn between(grid: Grid, [first, last]: [[i32; 2]; 2]) -> Self {
        let centre = |offset| grid.layout().centre(grid.hex_of_offset(offset));
        // Every other row or column is shifted by half a hex, so the second hex from a corner may reach further out
        // than the corner.
        let second = [0, 1].map(|axis| (first[axis] + 1).min(last[axis]));
        let second_last = [0, 1].map(|axis| (last[axis] - 1).max(first[axis]));
        let low = centre(first).min(centre([first[0], second[1]])).min(centre([second[0], first[1]]));
        let high = centre(last).max(centre([last[0], second_last[1]])).max(centre([second_last[0], last[1]]));
        Self { offsets: [first, last], centres: [low, high], cut: None }
    }

    /// Takes away all that is between the line through `ends` and a viewer in the direction `towards_viewer`.
    pub fn cut_along(self, grid: Grid, ends: [Point; 2], towards_viewer: Point) -> Self {
        let across = (ends[1] - ends[0]).perp().try_normalize().unwrap_or(Point::Y);
        let outwards = if across.dot(towards_viewer) < 0.0 { -across } else { across };
        let on_line = grid.nearest_point(ends[0].midpoint(ends[1]), self.middle());
        Self { cut: Some(Side::beyond(on_line, outwards)), ..self }
    }

    pub fn middle(&self) -> Point {
        self.centres[0].midpoint(self.centres[1])
    }

    fn sides(&self) -> impl Iterator<Item = Side> {
        let [low, high] = self.centres;
        let outer = [(low, Point::NEG_X), (low, Point::NEG_Y), (high, Point::X), (high, Point::Y)];
        self.cut.into_iter().chain(outer.map(|(corner, outwards)| Side::beyond(corner, outwards)))
    }

    pub fn contains_point(&self, point: Point) -> bool {
        self.sides().all(|side| side.excess(point) <= 0.0)
    }

    /// Where a line from `point` in the given direction leaves the block.
    pub fn exit_towards(&self, point: Point, direction: Point) -> Point {
        let ahead = self.sides().filter(|side| side.outwards.dot(direction) > 0.01);
        let distances = ahead.map(|side| -side.excess(point) / side.outwards.dot(direction));
        point + direction * distances.reduce(f32::min).unwrap_or(0.0)
    }

    /// The map's hex at `hex`, if the block holds it.
    pub fn coord(&self, grid: Grid, hex: Hex) -> Option<Coord> {
        grid.coord(hex).filter(|_| self.contains_point(grid.layout().centre(hex)))
    }

    /// The copy of `at`, across any seam, that is in the block's rectangle.
    pub fn offset_of(&self, grid: Grid, at: Coord) -> [i32; 2] {
        let [column, row] = self.offsets[0];
        [
            column + (at.column as i32 - column).rem_euclid(grid.width() as i32),
            row + (at.row as i32 - row).rem_euclid(grid.height() as i32),
        ]
    }

    /// Moves `point` onto each side that one of `neighbours` is outside of. That makes the block's faces flat, although
    /// it keeps or leaves out whole hexes.
    pub fn onto_sides(&self, mut point: Point, neighbours: &[Point]) -> Point {
        for side in self.sides() {
            if neighbours.iter().any(|neighbour| side.excess(*neighbour) > 0.0) {
                point = side.nearest_point(point);
            }
        }
        point
    }

    /// Whether the block holds nothing of the rectangle between `low` and `high`.
    pub fn misses(&self, [low, high]: [Point; 2]) -> bool {
        self.sides().any(|side| side.excess(Point::select(side.outwards.cmplt(Point::ZERO), high, low)) > 0.0)
    }

    /// The sides that pass through the rectangle between `low` and `high`. A mesh of that rectangle depends on no other
    /// sides.
    pub fn sides_through(&self, [low, high]: [Point; 2]) -> impl Iterator<Item = Side> {
        let farthest = move |side: &Side| Point::select(side.outwards.cmplt(Point::ZERO), low, high);
        self.sides().filter(move |side| side.excess(farthest(side)) > 0.0)
    }

    /// The corners of what the block holds of the rectangle between `low` and `high`, in order round it.
    pub fn outline_within(&self, [low, high]: [Point; 2]) -> Vec<Point> {
        let (low, high) = (low.max(self.centres[0] - 1.0), high.min(self.centres[1] + 1.0));
        let corners = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)];
        let Some(cut) = self.cut else { return corners.into() };
        let mut outline = Vec::new();
        for (index, corner) in corners.into_iter().enumerate() {
            let next = corners[(index + 1) % 4];
            let (here, there) = (cut.excess(corner), cut.excess(next));
            if here <= 0.0 {
                outline.push(corner);
            }
            if (here <= 0.0) != (there <= 0.0) {
                outline.push(corner.lerp(next, here / (here - there)));
            }
        }
        if outline.is_empty() { corners.into() } else { outline }
    }
}
