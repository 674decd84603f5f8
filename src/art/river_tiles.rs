//! Rivers, which widen from their sources to their mouths.
//!
//! A map does not store which way a river flows. So a hex follows its river a few steps each way: an end in a sink or beside
//! the sea is a mouth, one beside a lake may lead in or out, and any other end is a source.

use resvg::tiny_skia::{LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::contour_tiles::{Rgba, WHITE, smoothstep};
use super::line_links::LINK_REACH;
use super::line_tiles::{Curve, Line, joined_edges};
use super::tile_geometry::{HexMask, Pixels, TILE_RADIUS, TILE_SIDE, pixel_points};
use crate::grid::{Coord, Grid, Hex, Layout, Point, SQRT_3};

/// How many steps a hex follows its river.
const MAX_STEPS: u32 = 5;
/// The look of a river's hex depends on no hex that is farther away than this.
pub(super) const RIVER_REACH: u32 = 1 + MAX_STEPS + LINK_REACH;
/// The width of the water for each size of river, in pixels.
const WIDTHS: [f32; 6] = [5.0, 8.5, 12.0, 16.5, 22.0, 32.0];
/// The size of a river where it meets the sea.
pub(super) const MOUTH_SIZE: u8 = 5;
const BANK_WIDTH: f32 = 2.2;
/// How far from the middle of its hex a river begins to darken as it runs into a sink, and where it is lost, in pixels.
const SINK_FADE: [f32; 2] = [34.0, 10.0];

/// What lies at one end of a river.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RiverEnd {
    Source,
    /// A lake or a spring, at which the river has its middle size.
    Level,
    Mouth,
}

/// The size of the river on the hex at `at`, which is less than [`MOUTH_SIZE`].
pub(super) fn river_size(
    grid: Grid,
    at: Coord,
    links: &dyn Fn(Coord) -> HexMask,
    end_at: &dyn Fn(Coord) -> RiverEnd,
) -> u8 {
    let arms = |at: Coord| {
        let around = grid.around(at);
        links(at).directions().filter_map(move |direction| around[direction])
    };
    let (mut to_source, mut to_mouth) = (u32::MAX, u32::MAX);
    let mut note_end = |end: Coord, steps: u32| match end_at(end) {
        RiverEnd::Source => to_source = to_source.min(steps),
        RiverEnd::Mouth => to_mouth = to_mouth.min(steps),
        RiverEnd::Level => {}
    };
    let arm_count = arms(at).count();
    if arm_count < 2 {
        note_end(at, 0);
    }
    for arm in arms(at) {
        let (mut last, mut here) = (at, arm);
        for steps in 1..=MAX_STEPS {
            let mut onwards = arms(here).filter(|next| *next != last);
            match (onwards.next(), onwards.next()) {
                (Some(next), None) => {
                    (last, here) = (here, next);
                    continue;
                }
                (None, _) => note_end(here, steps),
                // What lies beyond a junction belongs to another stretch.
                (Some(_), Some(_)) => {}
            }
            break;
        }
    }
    let growth = if arm_count > 2 { 2 } else { u8::from(to_source > 1) + u8::from(to_source > 4) };
    growth + u8::from(to_mouth <= 5) + u8::from(to_mouth <= 2)
}

/// A river in one hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct River {
    /// The river's size at each edge that it crosses.
    pub sizes: [Option<u8>; 6],
    /// Whether the river is lost in the middle of the hex.
    pub sinks: bool,
}

impl River {
    pub fn draw(self, layout: Layout) -> Option<Pixels> {
        /// A curve is drawn as this many points, with a straight stroke between each two.
        const POINTS: usize = 25;
        let links = HexMask((0..6).map(|edge| u8::from(self.sizes[edge].is_some()) << edge).sum());
        let width = |edge: usize| WIDTHS[usize::from(self.sizes[edge].unwrap_or(0))];
        // These are in the order of the curves. A river with one link dwindles to its source.
        let end_widths: Vec<_> = match links.directions().collect::<Vec<_>>()[..] {
            [] => vec![(WIDTHS[2], WIDTHS[2])],
            [only] if self.sinks => vec![(width(only), WIDTHS[2])],
            [only] => vec![(width(only), 2.0)],
            _ => joined_edges(links).into_iter().map(|(from, to)| (width(from), width(to))).collect(),
        };
        let curves = Curve::all(Line::Stream, links, layout);
        let mut pixmap = Pixmap::new(TILE_SIDE as u32, TILE_SIDE as u32)?;
        let centre = Transform::from_translate(TILE_SIDE as f32 / 2.0, TILE_SIDE as f32 / 2.0);
        for (margin, brightness) in [(2.0 * BANK_WIDTH, 128), (0.0, 255)] {
            let mut paint = Paint::default();
            paint.set_color_rgba8(brightness, brightness, brightness, 255);
            for (curve, (first, last)) in curves.iter().zip(&end_widths) {
                let mut points = curve.points(POINTS);
                // A river runs on past each edge, so that it joins the river of the next hex.
                points.insert(0, points[0] * 1.2);
                if links.directions().count() > 1 {
                    points.push(points[POINTS] * 1.2);
                }
                for (number, ends) in points.windows(2).enumerate() {
                    let share = ((number as f32 - 1.0) / (POINTS - 2) as f32).clamp(0.0, 1.0);
                    let width = first + (last - first) * share * share * (3.0 - 2.0 * share) + margin;
                    let mut path = PathBuilder::new();
                    path.move_to(ends[0].x, ends[0].y);
                    path.line_to(ends[1].x, ends[1].y);
                    let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
                    pixmap.stroke_path(&path.finish()?, &paint, &stroke, centre, None);
                }
            }
        }
        let mut pixels: Pixels = pixmap.data().as_chunks().0.to_vec();
        if self.sinks {
            for (pixel, point) in pixels.iter_mut().zip(pixel_points()) {
                let left = 1.0 - smoothstep(point.length() * TILE_RADIUS, SINK_FADE[0], SINK_FADE[1]);
                *pixel = pixel.map(|channel| (f32::from(channel) * left) as u8);
            }
        }
        Some(pixels)
    }
}

/// The water of a river of this size, as it fans out into the sea from the edge in `direction`.
pub(super) fn draw_outflow(direction: u8, size: u8, layout: Layout) -> Pixels {
    let upstream = layout.centre(Hex::NEIGHBORS_COORDS[usize::from(direction)]) / SQRT_3;
    let pixel = |point: Point| {
        let out = (SQRT_3 / 2.0 - point.dot(upstream)).max(0.0);
        let half_width = WIDTHS[usize::from(size)] / TILE_RADIUS / 2.0 + 2.0 * out * out;
        let bank =
            smoothstep(point.perp_dot(upstream).abs(), half_width - 0.01 - out / 2.0, half_width + 0.01);
        Rgba::default().overlay(WHITE, (1.0 - bank) * (1.0 - smoothstep(out, 0.08, 0.55))).bytes()
    };
    pixel_points().map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::line_links;

    #[test]
    fn a_river_widens_towards_the_sea_whichever_way_that_lies_and_looks_no_farther_than_its_reach() {
        let grid = Grid::default();
        for (sea, source) in [(4, 20), (21, 5)] {
            let size = |column: u32| {
                let at = Coord::new(column, 9);
                let is_river = |other: Coord| {
                    assert!(grid.distance(at, other) < RIVER_REACH);
                    other.row == 9 && (5..=20).contains(&other.column)
                };
                let links = |at| HexMask(line_links(grid, at, is_river));
                let end_at = |end: Coord| {
                    if end.column.abs_diff(sea) == 1 { RiverEnd::Mouth } else { RiverEnd::Source }
                };
                river_size(grid, at, &links, &end_at)
            };
            let mut columns: Vec<u32> = (5..=20).collect();
            columns.sort_by_key(|column| column.abs_diff(source));
            let sizes: Vec<_> = columns.into_iter().map(size).collect();
            assert!(sizes.is_sorted() && sizes[0] == 0 && sizes[15] == MOUTH_SIZE - 1, "{sizes:?}");
        }
    }
}
