//! Draws the outlines of regions on a picture, each with its name on its top edge.

use resvg::tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::page_layout::Crop;
use super::text_line::TextLine;
use super::{PAPER, solid_paint};
use crate::art::{BorderHex, OutlinedRegion, RegionOutlines};
use crate::colour::Colour;
use crate::grid::{Coord, Grid, Point};
use crate::id::Id;

/// Any further regions of a layer are outlined without a name.
const MAX_NAMES: usize = 1000;
/// A long border is stroked in pieces of this many hexes, since one path takes more than linear time.
const HEXES_PER_PATH: usize = 256;

/// How a layer lies on the page.
pub(super) struct Panel<'a> {
    pub grid: Grid,
    pub crop: Crop,
    /// A hex's radius, and the size of text, in pixels.
    pub radius: f32,
    pub em: f32,
    /// Converts a point in the plane of the hexes into pixels of the page.
    pub on_page: &'a dyn Fn(Point) -> Point,
}

pub(super) fn draw(page: &mut Pixmap, panel: &Panel<'_>, outlines: &RegionOutlines, layer: &Id) {
    let mut hexes = outlines.on_layer(layer);
    hexes.retain(|hex| panel.crop.contains(hex.at));
    let borders = || hexes.chunk_by(|one, next| one.region == next.region);
    let region_of = |border: &[BorderHex]| &outlines.regions[border[0].region as usize];
    for border in borders() {
        draw_border(page, panel, border, region_of(border).colour);
    }
    let mut occupied = Vec::new();
    for border in borders().take(MAX_NAMES) {
        let region = region_of(border);
        let hex = if panel.crop.contains(region.name_hex) { region.name_hex } else { border[0].at };
        draw_name(page, panel, region, hex, &mut occupied);
    }
}

/// Draws a region's border. The line lies just inside the region, so that the borders of two neighbouring regions both
/// show.
fn draw_border(page: &mut Pixmap, panel: &Panel<'_>, border: &[BorderHex], colour: Colour) {
    let width = (panel.radius / 8.0).max(1.25);
    let inset = (0.6 * width / panel.radius).min(0.5);
    let paths = |band| {
        border.chunks(HEXES_PER_PATH).filter_map(move |piece| edge_path(panel, piece, inset, band).finish())
    };
    let paint = |Colour([red, green, blue]), opacity| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, opacity);
        paint
    };
    // Bands that get narrower add up to a glow, which fades from the line to the inside.
    for band in [0.45, 0.33, 0.22].into_iter().flat_map(|depth| paths(Some(depth))) {
        page.fill_path(&band, &paint(colour, 32), FillRule::Winding, Transform::identity(), None);
    }
    for (width, paint) in [(1.7 * width, paint(PAPER, 130)), (width, paint(colour, 255))] {
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        for line in paths(None) {
            page.stroke_path(&line, &paint, &stroke, Transform::identity(), None);
        }
    }
}

/// The edges of `hexes`, `inset` radii inside their region. With a `band`, each edge is an area that reaches that many
/// radii further in.
fn edge_path(panel: &Panel<'_>, hexes: &[BorderHex], inset: f32, band: Option<f32>) -> PathBuilder {
    let layout = panel.grid.layout();
    let mut path = PathBuilder::new();
    for hex in hexes {
        for (outer, inner) in hex.edges(layout, inset).zip(hex.edges(layout, band.unwrap_or(inset))) {
            let corners = [outer[0], outer[1], inner[1], inner[0]]
                .map(|end| (panel.on_page)(panel.grid.centre(hex.at) + end));
            path.move_to(corners[0].x, corners[0].y);
            for corner in &corners[1..if band.is_some() { 4 } else { 2 }] {
                path.line_to(corner.x, corner.y);
            }
        }
    }
    path
}

/// Draws a region's name. A name that would overlap one of those `occupied` moves up by a line or two, or else is left
/// out.
fn draw_name(
    page: &mut Pixmap,
    panel: &Panel<'_>,
    region: &OutlinedRegion,
    hex: Coord,
    occupied: &mut Vec<Rect>,
) {
    let text_size = (0.45 * panel.radius).max(0.8 * panel.em);
    let line = TextLine::new(&region.title, text_size);
    let size = Point::new(line.width + 0.9 * text_size, 1.4 * text_size);
    let top = (panel.on_page)(panel.grid.centre(hex) - 0.7 * Point::Y);
    let room = Point::new(page.width() as f32, page.height() as f32) - size;
    let place = |lines: f32| {
        let corner = (top - size * Point::new(0.5, lines)).min(room).max(Point::ZERO);
        Rect::from_xywh(corner.x, corner.y, size.x, size.y)
    };
    let is_free = |plate: &Rect| occupied.iter().all(|other| other.intersect(plate).is_none());
    let Some(plate) = [1.0, 2.15, 3.3].into_iter().filter_map(place).find(is_free) else { return };
    occupied.push(plate);
    // A smaller rectangle with a wide, round stroke is the plate with its round corners.
    let rounding = 0.3 * text_size;
    let Some(core) = plate.inset(rounding, rounding).map(PathBuilder::from_rect) else { return };
    for (colour, width) in [(PAPER, 2.0 * rounding + 1.5), (region.colour, 2.0 * rounding)] {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        page.stroke_path(&core, &solid_paint(colour), &stroke, Transform::identity(), None);
    }
    page.fill_path(&core, &solid_paint(region.colour), FillRule::Winding, Transform::identity(), None);
    let ink = if region.colour.is_bright() { PAPER } else { Colour::WHITE };
    line.draw(page, Point::new(plate.x(), plate.y()) + size / 2.0, 0.5, ink);
}
