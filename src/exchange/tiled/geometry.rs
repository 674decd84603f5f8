//! Converts between Tiled's pixels and hexes.

use hexx::Hex;

use super::model::Document;
use crate::grid::{Coord, Grid, Layout, Point, Wrap};

/// A point farther from the origin than this many hexes is on no map.
const MAX_DISTANCE: f32 = 1e7;

/// The shape and the size of a Tiled map's hexes.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub layout: Layout,
    /// The width and height of a hex, in pixels.
    pub tile: Point,
    /// The length of the two sides of a hex that are parallel to an axis.
    pub side: f32,
}

impl Geometry {
    pub fn of(document: &Document, layout: Layout) -> Self {
        let version = [document.tiledversion.as_str(), document.version.as_str().unwrap_or_default()]
            .into_iter()
            .find(|version| !version.is_empty())
            .map(|version| version.split('.').map_while(|part| part.parse().ok()).collect::<Vec<u32>>());
        let mut tile = Point::new(document.tilewidth as f32, document.tileheight as f32);
        // Up to 1.10.0, Tiled began by rounding a tile's width and height down to even numbers.
        if version.is_some_and(|version| version[..] < [1, 10][..]) || document.tiledversion == "1.10.0" {
            tile = (tile / 2.0).floor() * 2.0;
        }
        Self { layout, tile, side: document.hexsidelength as f32 }
    }

    /// The side's length on the staggered axis, and zero on the other.
    fn sides(self) -> Point {
        self.side * if self.layout.is_pointy() { Point::Y } else { Point::X }
    }

    /// The size of a hex as Tiled lays it out. Tiled halves lengths in whole pixels, so an odd one loses a pixel.
    pub fn hex_size(self) -> Point {
        ((self.tile - self.sides()) / 2.0).trunc() * 2.0 + self.sides()
    }

    /// The distances from one column to the next, and from one row to the next.
    pub fn pitch(self) -> Point {
        let size = self.hex_size();
        let staggered = (size + self.sides()) / 2.0;
        let pitch = if self.layout.is_pointy() {
            Point::new(size.x, staggered.y)
        } else {
            Point::new(staggered.x, size.y)
        };
        pitch.max(Point::ONE)
    }

    /// How many pixels one of the grid's units is, and where the centre of hex (0, 0) lies.
    fn scale_and_origin(self) -> [Point; 2] {
        let along = if self.layout.is_pointy() { Point::X } else { Point::Y };
        let shift = if self.layout.shifts_odd() { Point::ZERO } else { along * self.pitch() / 2.0 };
        [self.pitch() / self.layout.spacing(), self.hex_size() / 2.0 + shift]
    }

    pub fn centre(self, grid: Grid, at: Coord) -> Point {
        let [scale, origin] = self.scale_and_origin();
        (grid.centre(at) * scale + origin).round()
    }

    /// The hex whose centre is nearest to `pixel`, which is how Tiled picks one.
    pub fn hex_at(self, pixel: Point) -> Option<Hex> {
        let [scale, origin] = self.scale_and_origin();
        let point = (pixel - origin) / scale;
        if !point.is_finite() || point.abs().max_element() > MAX_DISTANCE {
            return None;
        }
        // Tiled's hexes need not be regular, so a neighbour of the regular hex may be nearer.
        let regular = self.layout.hex_at(point);
        let distance = |hex: &Hex| ((self.layout.centre(*hex) - point) * scale).length_squared();
        [regular]
            .into_iter()
            .chain(regular.all_neighbors())
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    /// A grid whose only use is to convert between hexes, and columns and rows.
    pub fn converter(self) -> Option<Grid> {
        Grid::new(1, 1, self.layout, Wrap::None).ok()
    }

    /// Tiled's column and row at `pixel`. They may lie off the map.
    pub fn offset_at(self, pixel: Point) -> Option<[i32; 2]> {
        Some(self.converter()?.offset(self.hex_at(pixel)?))
    }

    /// Where a layer's offset in `pixels` takes each of its cells. `None` if the offset is absurdly large.
    pub fn cell_mover(self, pixels: Point) -> Option<impl Fn([i32; 2]) -> [i32; 2]> {
        // An offset of exactly half a hex leaves a cell where it is.
        let pixels = pixels - pixels.clamp(Point::splat(-0.01), Point::splat(0.01));
        let [_, origin] = self.scale_and_origin();
        let grid = self.converter()?;
        let step = self.hex_at(origin + pixels)?;
        // The same step changes the column and row differently on even and on odd lines.
        let changes = [0, 1]
            .map(|parity| grid.offset(grid.hex_of_offset([parity; 2]) + step).map(|line| line - parity));
        let staggered_axis = usize::from(self.layout.is_pointy());
        Some(move |cell: [i32; 2]| {
            let change = changes[(cell[staggered_axis] & 1) as usize];
            [cell[0].saturating_add(change[0]), cell[1].saturating_add(change[1])]
        })
    }
}

/// The part of Tiled's columns and rows that becomes Doline's map.
#[derive(Clone, Copy)]
pub(super) struct MapArea {
    pub grid: Grid,
    /// Tiled's column and row of the map's hex (0, 0).
    pub origin: [i32; 2],
}

impl MapArea {
    #[inline]
    pub fn coord(self, offset: [i32; 2]) -> Option<Coord> {
        let place = |axis: usize| u32::try_from(offset[axis].checked_sub(self.origin[axis])?).ok();
        Some(Coord::new(place(0)?, place(1)?)).filter(|at| self.grid.contains(*at))
    }
}
