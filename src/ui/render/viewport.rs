//! Converts between hexes and positions on screen, and draws fills, outlines and text over a map.
//!
//! On a wrapping map a hex has many copies on screen, but a mark is drawn on one of them only.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use rustc_hash::FxHashSet;

use crate::editor::Camera;
use crate::grid::{CHUNK_SIDE, ChunkCoord, Coord, Grid, Hex, Point};
use crate::ui::theme::ON_MAP;

/// A map as one pane sees it.
#[derive(Clone, Copy, Debug)]
pub(in crate::ui) struct Viewport {
    pub rect: Rect,
    pub camera: Camera,
    pub grid: Grid,
    /// On a wrapping map, marks are drawn on the copy of their hex that is nearest to this, or else to the centre.
    near: Option<Point>,
}

impl Viewport {
    pub fn new(rect: Rect, camera: Camera, grid: Grid) -> Self {
        Self { rect, camera, grid, near: None }
    }

    /// Gives a viewport that draws marks on the copies nearest to `hex`.
    pub fn around(self, hex: Hex) -> Self {
        Self { near: Some(self.grid.layout().centre(hex)), ..self }
    }

    /// Gives a position on screen relative to the pane's centre, which is how the camera takes it.
    pub fn offset_from_centre(&self, position: Pos2) -> Point {
        let offset = position - self.rect.center();
        Point::new(offset.x, offset.y)
    }

    pub fn hex_at(&self, position: Pos2) -> Hex {
        self.grid.layout().hex_at(self.camera.point(self.offset_from_centre(position)))
    }

    pub fn to_screen(self, point: Point) -> Pos2 {
        self.rect.center() + Vec2::from(self.camera.position(point).to_array())
    }

    pub fn centre(&self, at: Coord) -> Pos2 {
        self.to_screen(self.grid.nearest_point(self.grid.centre(at), self.near.unwrap_or(self.camera.centre)))
    }

    pub fn sees(&self, at: Coord) -> bool {
        self.rect.expand(self.camera.radius).contains(self.centre(at))
    }

    /// Lists the columns and the rows of the chunks in view, from the top left, and on across any seam.
    pub fn chunk_lines(&self) -> [Vec<u32>; 2] {
        let grid = self.grid;
        let [low, high] = [self.rect.min, self.rect.max]
            .map(|corner| self.camera.point(self.offset_from_centre(corner)) / grid.layout().spacing());
        [
            chunks_along_axis(low.x, high.x, grid.width(), grid.wrap().x()),
            chunks_along_axis(low.y, high.y, grid.height(), grid.wrap().y()),
        ]
    }

    pub fn chunks(&self) -> Vec<ChunkCoord> {
        let [columns, rows] = self.chunk_lines();
        rows.into_iter().flat_map(|y| columns.iter().map(move |x| ChunkCoord { x: *x, y })).collect()
    }

    fn edge(&self, at: Coord, direction: usize) -> [Pos2; 2] {
        let centre = self.centre(at);
        self.grid
            .layout()
            .edge(Hex::ZERO, direction)
            .map(|end| centre + Vec2::from(end.to_array()) * self.camera.radius)
    }

    pub fn fill(&self, painter: &Painter, hexes: impl IntoIterator<Item = Coord>, colour: Color32) {
        let mut mesh = Mesh::default();
        for at in hexes.into_iter().filter(|at| self.sees(*at)) {
            let first = mesh.vertices.len() as u32;
            for direction in 0..6 {
                mesh.colored_vertex(self.edge(at, direction)[0], colour);
            }
            for corner in 1..5 {
                mesh.add_triangle(first, first + corner, first + corner + 1);
            }
        }
        painter.add(mesh);
    }

    /// Draws the border of a set of hexes, over a dark line so that it shows on any ground.
    pub fn outline(&self, painter: &Painter, hexes: impl IntoIterator<Item = Coord>, stroke: Stroke) {
        let hexes: FxHashSet<_> = hexes.into_iter().filter(|at| self.sees(*at)).collect();
        let mut edges = Vec::new();
        for at in &hexes {
            let outside = |direction: &usize| {
                let next = self.grid.coord(self.grid.hex(*at) + Hex::NEIGHBORS_COORDS[*direction]);
                next.is_none_or(|next| !hexes.contains(&next))
            };
            edges.extend((0..6).filter(outside).map(|direction| self.edge(*at, direction)));
        }
        let shadow = Stroke::new(stroke.width + 1.5, Color32::from_black_alpha(stroke.color.a() / 2));
        for stroke in [shadow, stroke] {
            painter.extend(edges.iter().map(|edge| Shape::line_segment(*edge, stroke)));
        }
    }

    /// Draws text on a dark plate, and keeps it inside the pane.
    pub fn plate(&self, painter: &Painter, anchor: Pos2, align: Align2, text: String, colour: Color32) {
        let padding = vec2(7.0, 3.0);
        let galley = painter.layout(text, FontId::proportional(13.0), colour, self.rect.width() - 40.0);
        let plate = align.anchor_size(anchor, galley.size() + 2.0 * padding);
        let room = self.rect.shrink(4.0);
        let plate = Rect::from_min_size(plate.min.min(room.max - plate.size()).max(room.min), plate.size());
        painter.rect_filled(plate, 5, ON_MAP.plate);
        painter.galley(plate.min + padding, galley, colour);
    }
}

/// Lists the chunks that cover the hexes from `low` to `high`, and one more hex each way, on an axis of `length` hexes.
fn chunks_along_axis(low: f32, high: f32, length: u32, wraps: bool) -> Vec<u32> {
    let side = length as i32;
    let chunk = CHUNK_SIDE as i32;
    let first = low.floor() as i32 - 1;
    let last = high.ceil() as i32 + 1;
    let (first, last) = if wraps {
        (first, last.min(first + side - 1))
    } else {
        (first.clamp(0, side - 1), last.clamp(0, side - 1))
    };
    let start_of_next_chunk = |line: &i32| {
        let within = line.rem_euclid(side);
        Some(line + (chunk - within % chunk).min(side - within)).filter(|next| *next <= last)
    };
    let chunks = std::iter::successors(Some(first), start_of_next_chunk)
        .map(|line| (line.rem_euclid(side) / chunk) as u32);
    chunks.take(length.div_ceil(CHUNK_SIDE) as usize).collect()
}
