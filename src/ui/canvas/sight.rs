//! Between hexes and the screen, and the sparse marks that are drawn over a map.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use rustc_hash::FxHashSet;

use crate::editor::Camera;
use crate::grid::{ChunkPlace, Coord, Grid, Hex, Point};
use crate::map::{Class, Map};
use crate::ui::theme::ON_MAP;

/// A map as one pane sees it.
#[derive(Clone, Copy, Debug)]
pub(in crate::ui) struct Sight {
    pub rect: Rect,
    pub camera: Camera,
    pub grid: Grid,
}

impl Sight {
    /// A position on screen, as the camera counts it.
    pub fn in_pane(&self, position: Pos2) -> Point {
        let offset = position - self.rect.center();
        Point::new(offset.x, offset.y)
    }

    pub fn hex_at(&self, position: Pos2) -> Hex {
        self.grid.layout().hex_at(self.camera.point(self.in_pane(position)))
    }

    pub fn screen(&self, point: Point) -> Pos2 {
        self.rect.center() + Vec2::from(self.camera.position(point).to_array())
    }

    pub fn centre(&self, at: Coord) -> Pos2 {
        self.screen(self.grid.centre(at))
    }

    pub fn sees(&self, at: Coord) -> bool {
        self.rect.expand(self.camera.radius).contains(self.centre(at))
    }

    /// The first and last hex of a block that covers the pane.
    pub fn block(&self) -> [Coord; 2] {
        self.grid
            .block_over([self.rect.min, self.rect.max].map(|corner| self.camera.point(self.in_pane(corner))))
    }

    fn edge(&self, at: Coord, direction: usize) -> [Pos2; 2] {
        self.grid.layout().edge(self.grid.hex(at), direction).map(|end| self.screen(end))
    }

    pub fn fill(&self, painter: &Painter, hexes: impl IntoIterator<Item = Coord>, colour: Color32) {
        let mut mesh = Mesh::default();
        for at in hexes.into_iter().filter(|at| self.sees(*at)) {
            let first = mesh.vertices.len() as u32;
            (0..6).for_each(|direction| mesh.colored_vertex(self.edge(at, direction)[0], colour));
            (1..5).for_each(|corner| mesh.add_triangle(first, first + corner, first + corner + 1));
        }
        painter.add(mesh);
    }

    /// Draws the border of a set of hexes, over a dark line so that it shows on any ground.
    pub fn outline(&self, painter: &Painter, hexes: impl IntoIterator<Item = Coord>, stroke: Stroke) {
        let hexes: FxHashSet<_> = hexes.into_iter().filter(|at| self.sees(*at)).collect();
        let mut edges = Vec::new();
        for at in &hexes {
            let outside = |direction: &usize| {
                let next = self.grid.coord_within(self.grid.hex(*at) + Hex::NEIGHBORS_COORDS[*direction]);
                next.is_none_or(|next| !hexes.contains(&next))
            };
            edges.extend((0..6).filter(outside).map(|direction| self.edge(*at, direction)));
        }
        let shadow = Stroke::new(stroke.width + 1.5, Color32::from_black_alpha(stroke.color.a() / 2));
        for stroke in [shadow, stroke] {
            painter.extend(edges.iter().map(|edge| Shape::line_segment(*edge, stroke)));
        }
    }

    /// Text on a dark plate, kept inside the pane.
    pub fn plate(&self, painter: &Painter, anchor: Pos2, align: Align2, text: String, colour: Color32) {
        let padding = vec2(7.0, 3.0);
        let galley = painter.layout(text, FontId::proportional(13.0), colour, self.rect.width() - 40.0);
        let plate = align.anchor_size(anchor, galley.size() + 2.0 * padding);
        let room = self.rect.shrink(4.0);
        let plate = Rect::from_min_size(plate.min.min(room.max - plate.size()).max(room.min), plate.size());
        painter.rect_filled(plate, 5, ON_MAP.plate);
        painter.galley(plate.min + padding, galley, colour);
    }

    /// Labels and the names of cities, once hexes are large enough for them not to crowd.
    pub(super) fn names(&self, painter: &Painter, map: &Map, layer: usize) {
        const MOST_NAMES: usize = 200;
        if self.camera.radius < 7.0 {
            return;
        }
        let [first, last] = self.block().map(ChunkPlace::of);
        let chunks = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkPlace { x, y }));
        let named = chunks.flat_map(|place| map.objects.in_chunk(place)).filter(|object| {
            matches!(object.class, Class::Label | Class::City)
                && map.touches(object, layer)
                && self.sees(object.at)
        });
        let font = FontId::proportional((self.camera.radius * 0.5 + 5.0).clamp(10.0, 16.0).round());
        for object in named.take(MOST_NAMES) {
            let galley = painter.layout(object.title(map.rules()), font.clone(), ON_MAP.text, 180.0);
            let drop = if object.class == Class::City {
                0.8 * self.camera.radius + galley.size().y / 2.0
            } else {
                0.0
            };
            let rect = Rect::from_center_size(self.centre(object.at) + vec2(0.0, drop), galley.size());
            painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 4, ON_MAP.plate.gamma_multiply(0.75));
            painter.galley(rect.min, galley, ON_MAP.text);
        }
    }
}
