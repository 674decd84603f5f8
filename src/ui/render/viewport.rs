//! Converts between hexes and positions on screen, and draws fills, outlines and text over a map.
//!
//! On a wrapping map a hex has many copies on screen, but a mark is drawn on one of them only.

use std::rc::Rc;

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use rustc_hash::FxHashSet;

use crate::editor::Camera;
use crate::grid::{CHUNK_SIDE, ChunkCoord, Coord, Grid, Hex, Point};
use crate::map::LayerIndex;
use crate::solid::{Model, UPRIGHT_LIFT, Vec3};
use crate::ui::theme::ON_MAP;

/// The room that the switch to 3D takes in the bottom right corner of a pane.
pub(in crate::ui) const CORNER_CONTROLS: Vec2 = vec2(76.0, 44.0);

/// A map as one pane sees it.
#[derive(Clone, Debug)]
pub(in crate::ui) struct Viewport {
    pub rect: Rect,
    pub camera: Camera,
    pub grid: Grid,
    /// On a wrapping map, marks are drawn on the copy of their hex that is nearest to this, or else to the centre.
    near: Option<Point>,
    /// What the pane shows, if it is in 3D. Marks are then drawn on the model's current layer.
    pub model: Option<Rc<Model>>,
}

impl Viewport {
    pub fn new(rect: Rect, camera: Camera, grid: Grid) -> Self {
        Self { rect, camera, grid, near: None, model: None }
    }

    /// Makes the viewport of a pane, which is in 3D if it has a model, and fits the camera to that pane.
    pub fn framed(rect: Rect, mut camera: Camera, grid: Grid, model: Option<Model>) -> Self {
        let size = Point::new(rect.width(), rect.height());
        match &model {
            Some(model) => camera.frame_model(model, size),
            None => camera.frame(grid, size),
        }
        Self { model: model.map(Rc::new), ..Self::new(rect, camera, grid) }
    }

    pub fn is_3d(&self) -> bool {
        self.model.is_some()
    }

    /// Gives a viewport that draws marks on the copies nearest to `hex`.
    pub fn around(&self, hex: Hex) -> Self {
        Self { near: Some(self.grid.layout().centre(hex)), ..self.clone() }
    }

    /// Gives a position on screen relative to the pane's centre, which is how the camera takes it.
    pub fn offset_from_centre(&self, position: Pos2) -> Point {
        let offset = position - self.rect.center();
        Point::new(offset.x, offset.y)
    }

    /// The hex of the current layer at a position. It may lie off the map.
    pub fn hex_at(&self, position: Pos2) -> Hex {
        let offset = self.offset_from_centre(position);
        let picked = self.model.as_ref().and_then(|model| {
            model.pick_on(model.current, &self.camera.projection(model), offset / self.camera.radius)
        });
        picked.unwrap_or_else(|| self.grid.layout().hex_at(self.camera.point(offset)))
    }

    /// The hex that is drawn at a position, with its layer if that is not the current one. In 3D there may be none.
    pub fn drawn_hex_at(&self, position: Pos2) -> Option<(Hex, Option<LayerIndex>)> {
        let Some(model) = &self.model else { return Some((self.hex_at(position), None)) };
        let offset = self.offset_from_centre(position) / self.camera.radius;
        let projection = self.camera.projection(model);
        let picked = model.pick(&projection, offset);
        // Hidden rock is not drawn, but must be there to be dug.
        let in_hidden_rock = || {
            let hex = self.grid.layout().hex_at(projection.point_at(offset, model.ground(model.current)));
            (model.hides_rock && model.block.coord(self.grid, hex).is_some()).then_some((model.current, hex))
        };
        let (layer, hex) = picked.or_else(in_hidden_rock)?;
        Some((hex, (layer != model.current).then_some(layer)))
    }

    fn place_to_screen(&self, model: &Model, place: Vec3) -> Pos2 {
        let position = self.camera.projection(model).project(place).truncate() * self.camera.radius;
        self.rect.center() + Vec2::from(position.to_array())
    }

    pub fn to_screen(&self, point: Point) -> Pos2 {
        self.rect.center() + Vec2::from(self.camera.position(point).to_array())
    }

    /// How a step over the map is seen on screen.
    pub fn step_on_screen(&self, step: Point) -> Vec2 {
        Vec2::from(self.camera.step_in_pane(step).to_array())
    }

    pub fn centre(&self, at: Coord) -> Pos2 {
        if let Some(model) = &self.model {
            return self.place_to_screen(model, model.top_of(model.current, model.hex_of(at)));
        }
        self.to_screen(self.grid.nearest_point(self.grid.centre(at), self.near.unwrap_or(self.camera.centre)))
    }

    /// The middle of the picture of an object on a hex. In 3D that stands above the ground.
    pub fn object_centre(&self, at: Coord) -> Pos2 {
        let Some(model) = &self.model else { return self.centre(at) };
        self.place_to_screen(model, model.top_of(model.current, model.hex_of(at)) + Vec3::Z * UPRIGHT_LIFT)
    }

    /// Whether a hex is in view. In 3D it must not be cut away, nor lie under another layer.
    pub fn sees(&self, at: Coord) -> bool {
        let shows = |model: &Rc<Model>| model.shows(model.current, at, &self.camera.projection(model));
        self.model.as_ref().is_none_or(shows)
            && self.rect.expand(self.camera.radius).contains(self.centre(at))
    }

    /// Lists the columns and the rows of the chunks in view, from the top left, and on across any seam.
    pub fn chunk_lines(&self) -> [Vec<u32>; 2] {
        let grid = self.grid;
        let [low, high] = self
            .camera
            .corners_in(Point::new(self.rect.width(), self.rect.height()))
            .map(|corner| corner / grid.layout().spacing());
        [
            chunks_along_axis(low.x, high.x, grid.width(), grid.wrap().x()),
            chunks_along_axis(low.y, high.y, grid.height(), grid.wrap().y()),
        ]
    }

    pub fn chunks(&self) -> Vec<ChunkCoord> {
        let [columns, rows] = self.chunk_lines();
        rows.into_iter().flat_map(|y| columns.iter().map(move |x| ChunkCoord { x: *x, y })).collect()
    }

    fn edge(&self, centre: Pos2, direction: usize) -> [Pos2; 2] {
        self.grid.layout().edge(Hex::ZERO, direction).map(|end| centre + self.step_on_screen(end))
    }

    pub fn fill(&self, painter: &Painter, hexes: impl IntoIterator<Item = Coord>, colour: Color32) {
        let mut mesh = Mesh::default();
        for at in hexes.into_iter().filter(|at| self.sees(*at)) {
            let first = mesh.vertices.len() as u32;
            let centre = self.centre(at);
            for direction in 0..6 {
                mesh.colored_vertex(self.edge(centre, direction)[0], colour);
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
            let centre = self.centre(*at);
            edges.extend((0..6).filter(outside).map(|direction| self.edge(centre, direction)));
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
