//! Finds where Tiled's objects lie, and which hexes its polygons, lines, rectangles and ellipses cover.
//!
//! All the shapes of one map together may cover at most [`MAX_SHAPE_HEXES`] hexes.

use std::ops::Range;

use super::error::ImportError;
use super::geometry::{Geometry, MapArea};
use super::model::{Object, Vertex};
use super::tileset_import::FoundTile;
use crate::grid::{Coord, Point};

/// The most hexes that all of a map's shapes may cover. A hex on an outline counts once more.
const MAX_SHAPE_HEXES: usize = 20_000_000;
const ELLIPSE_CORNERS: u16 = 128;

/// Converts a point that is relative to an object into the pixels of its layer.
fn placed(object: &Object, point: Point) -> Point {
    Point::new(object.x, object.y) + Point::from_angle(object.rotation.to_radians()).rotate(point)
}

fn points(vertices: &[Vertex]) -> Vec<Point> {
    vertices.iter().map(|vertex| Point::new(vertex.x, vertex.y)).collect()
}

/// The point of a tile object that its position refers to, as shares of its width and height.
fn anchor(alignment: &str) -> Point {
    match alignment {
        "topleft" => Point::new(0.0, 0.0),
        "top" => Point::new(0.5, 0.0),
        "topright" => Point::new(1.0, 0.0),
        "left" => Point::new(0.0, 0.5),
        "center" => Point::new(0.5, 0.5),
        "right" => Point::new(1.0, 0.5),
        "bottom" => Point::new(0.5, 1.0),
        "bottomright" => Point::new(1.0, 1.0),
        _ => Point::new(0.0, 1.0),
    }
}

/// The middle of an object as Tiled draws it, in the pixels of its layer.
pub(super) fn centre(object: &Object, tile: Option<FoundTile<'_>>) -> Point {
    let size = Point::new(object.width, object.height);
    let corners = points(if object.polygon.is_empty() { &object.polyline } else { &object.polygon });
    let middle = if let Some(tile) = tile {
        let set = tile.set();
        let natural = tile.size();
        // Old maps give a tile object no size, which means the size of its tile.
        let size = if size == Point::ZERO { natural } else { size };
        let nudge = Point::new(set.tileoffset.x, set.tileoffset.y) * size / natural.max(Point::ONE);
        (Point::splat(0.5) - anchor(&set.objectalignment)) * size + nudge
    } else if object.gid != 0 {
        (Point::splat(0.5) - anchor("bottomleft")) * size
    } else if let Some(first) = corners.first() {
        let least = corners.iter().copied().fold(*first, Point::min);
        (least + corners.iter().copied().fold(*first, Point::max)) / 2.0
    } else {
        size / 2.0
    };
    placed(object, middle)
}

/// Finds the hexes of a map's shapes, within one limit for all of them.
pub(super) struct Rasterizer {
    geometry: Geometry,
    area: MapArea,
    hex_count: usize,
}

impl Rasterizer {
    pub fn new(geometry: Geometry, area: MapArea) -> Self {
        Self { geometry, area, hex_count: 0 }
    }

    fn count_hexes(&mut self, hexes: usize) -> Result<(), ImportError> {
        self.hex_count = self.hex_count.saturating_add(hexes);
        if self.hex_count > MAX_SHAPE_HEXES {
            return Err(ImportError::ShapesTooLarge { max: MAX_SHAPE_HEXES });
        }
        Ok(())
    }

    /// The hexes of the area or the line that an object marks, with its layer moved by `shift`. The list is empty
    /// for an object that only marks a place, and for one that is off the map.
    pub fn hexes(&mut self, object: &Object, shift: Point) -> Result<Vec<Coord>, ImportError> {
        let place = |corners: Vec<Point>| -> Vec<Point> {
            corners.into_iter().map(|corner| placed(object, corner) + shift).collect()
        };
        let size = Point::new(object.width, object.height);
        let mut hexes = if !object.polyline.is_empty() {
            self.trace(&place(points(&object.polyline)))?
        } else if !object.polygon.is_empty() {
            let corners = place(points(&object.polygon));
            let inside = self.fill(&corners)?;
            // A thin polygon may pass between the centres of all hexes.
            if inside.is_empty() { self.trace(&corners)? } else { inside }
        } else {
            let corners = if object.ellipse {
                let angle = |step: u16| f32::from(step) * std::f32::consts::TAU / f32::from(ELLIPSE_CORNERS);
                (0..ELLIPSE_CORNERS).map(|step| (Point::from_angle(angle(step)) + 1.0) * size / 2.0).collect()
            } else {
                vec![Point::ZERO, size * Point::X, size, size * Point::Y]
            };
            let inside = self.fill(&place(corners))?;
            // A box or a circle around one hex marks a place.
            if inside.len() > 1 { inside } else { Vec::new() }
        };
        hexes.sort_unstable();
        hexes.dedup();
        Ok(hexes)
    }

    /// The hexes along a path.
    fn trace(&mut self, path: &[Point]) -> Result<Vec<Coord>, ImportError> {
        let Some(converter) = self.geometry.converter() else { return Ok(Vec::new()) };
        let stops: Vec<_> = path.iter().filter_map(|point| self.geometry.hex_at(*point)).collect();
        let mut hexes = Vec::new();
        for (index, from) in stops.iter().enumerate() {
            let to = *stops.get(index + 1).unwrap_or(from);
            self.count_hexes(from.unsigned_distance_to(to) as usize + 1)?;
            hexes.extend(from.line_to(to).filter_map(|hex| self.area.coord(converter.offset(hex))));
        }
        Ok(hexes)
    }

    /// Tiled's columns (on axis 0) or rows (on axis 1) of the map whose centres lie from `start` up to `end`.
    fn between(&self, axis: usize, start: f32, end: f32) -> Range<i32> {
        let first_centre = self.geometry.hex_size()[axis] / 2.0;
        let pitch = self.geometry.pitch()[axis];
        let count = [self.area.grid.width(), self.area.grid.height()][axis];
        let first = self.area.origin[axis];
        let index = |pixel: f32| {
            (((pixel - first_centre) / pitch).ceil() as i32)
                .clamp(first, first.saturating_add_unsigned(count))
        };
        index(start)..index(end)
    }

    /// The hexes whose centres lie inside a polygon, by the even-odd rule.
    ///
    /// Centres lie on straight lines: rows where hexes are pointy-topped, and otherwise columns. Each line is
    /// filled between pairs of the places where the polygon's edges cross it.
    fn fill(&mut self, corners: &[Point]) -> Result<Vec<Coord>, ImportError> {
        let layout = self.geometry.layout;
        let (along, across) = if layout.is_pointy() { (0, 1) } else { (1, 0) };
        let first_centre = self.geometry.hex_size() / 2.0;
        let pitch = self.geometry.pitch();
        let mut crossings = Vec::new();
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let lines = self.between(across, from[across].min(to[across]), from[across].max(to[across]));
            self.count_hexes(lines.len())?;
            for line in lines {
                let level = first_centre[across] + line as f32 * pitch[across];
                let share = (level - from[across]) / (to[across] - from[across]);
                crossings.push((line, from[along] + share * (to[along] - from[along])));
            }
        }
        crossings.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        let mut hexes = Vec::new();
        for [(line, start), (_, end)] in crossings.as_chunks().0.iter().copied() {
            let is_shifted = (line & 1 == 1) == layout.shifts_odd();
            let shift = if is_shifted { pitch[along] / 2.0 } else { 0.0 };
            let places = self.between(along, start - shift, end - shift);
            self.count_hexes(places.len())?;
            let offsets = places.map(|place| if layout.is_pointy() { [place, line] } else { [line, place] });
            hexes.extend(offsets.filter_map(|offset| self.area.coord(offset)));
        }
        Ok(hexes)
    }
}
