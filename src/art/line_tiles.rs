//! Tiles for roads, rivers and veins, which run from hex to hex, and for borders and washes.

use std::collections::BTreeSet;

use resvg::tiny_skia::{LineCap, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::contour_tiles::{Rgba, WHITE};
use super::tile_geometry::{HexMask, Pixels, TILE_RADIUS, TILE_SIDE, pixel_points};
use crate::grid::{Hex, Layout, Point};
use crate::rules::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Line {
    Stream,
    Road,
    Rail,
    Vein,
    /// A solid line along the edges in the mask's directions.
    Selection,
    /// A row of boundary stones along the edges in the mask's directions.
    Border,
    /// A veil over the whole hex.
    Wash,
}

impl Line {
    /// The line that an extra with this shape is drawn as.
    pub fn of(shape: Shape) -> Option<Self> {
        match shape {
            Shape::Stream => Some(Self::Stream),
            Shape::Road => Some(Self::Road),
            Shape::Rail => Some(Self::Rail),
            Shape::Flat | Shape::Cover | Shape::Pool | Shape::Glowing | Shape::Pit | Shape::Vein => None,
        }
    }

    /// A number below 16 that no other line has.
    pub fn key(self) -> usize {
        match self {
            Self::Stream => 0,
            Self::Road => 1,
            Self::Rail => 2,
            Self::Vein => 3,
            Self::Selection => 4,
            Self::Border => 5,
            Self::Wash => 6,
        }
    }

    /// The line's strokes from the bottom up. Each is a width in pixels, a brightness, an opacity, and the lengths of a
    /// dash and a gap.
    fn strokes(self) -> &'static [(f32, u8, u8, Option<[f32; 2]>)] {
        match self {
            Self::Stream => &[(18.0, 120, 220, None), (13.0, 255, 255, None)],
            Self::Road => &[(12.0, 110, 230, None), (8.0, 255, 255, None)],
            Self::Rail => &[(17.0, 200, 255, Some([3.0, 7.0])), (6.0, 150, 255, None)],
            Self::Vein => &[(34.0, 255, 34, None), (16.0, 255, 50, None), (4.0, 255, 170, Some([9.0, 6.0]))],
            Self::Selection | Self::Border | Self::Wash => &[],
        }
    }
}

pub(super) fn draw(line: Line, mask: HexMask, layout: Layout) -> Pixels {
    match line {
        Line::Selection => selection(mask, layout),
        Line::Border => border(mask, layout),
        Line::Wash => vec![[200; 4]; TILE_SIDE * TILE_SIDE],
        Line::Stream | Line::Road | Line::Rail | Line::Vein => {
            stroked(line, mask, layout).unwrap_or_else(|| vec![[0; 4]; TILE_SIDE * TILE_SIDE])
        }
    }
}

/// One stretch of a line through its hex, in pixels from the hex's centre.
pub(super) struct Curve {
    /// Two cubic Bézier curves, which share the middle point.
    controls: [Point; 7],
    /// The factor by which the line runs on past its last point.
    overshoot: f32,
}

fn middle_of_edge(direction: usize, layout: Layout) -> Point {
    layout.centre(Hex::NEIGHBORS_COORDS[direction]) * TILE_RADIUS / 2.0
}

/// The pairs of edges that a line with two links or more joins. A line that runs straight through the hex stays
/// straight. Any other edge is joined to the end that is most nearly opposite it, so that a branch bends as little as
/// it can.
pub(super) fn joined_edges(mask: HexMask) -> BTreeSet<(usize, usize)> {
    let apart = |one: usize, other: usize| one.abs_diff(other).min(6 - one.abs_diff(other));
    let mut pairs = BTreeSet::new();
    for end in mask.directions() {
        let farthest = mask.directions().max_by_key(|other| apart(end, *other)).unwrap_or(end);
        pairs.insert((end.min(farthest), end.max(farthest)));
    }
    pairs
}

impl Curve {
    /// Makes a curve that crosses the hex's edge at a right angle and runs on past it, so that it joins the next hex's
    /// curve.
    fn new(line: Line, from: Point, to: Point, overshoot: f32) -> Self {
        let sway = if line == Line::Road || line == Line::Rail { 0.0 } else { 0.11 };
        let middle = (from + to) / 4.0 + (to - from).perp() * sway;
        let heading = (to - from) / 7.0;
        Self {
            controls: [from, from * 0.72, middle - heading, middle, middle + heading, to * 0.72, to],
            overshoot,
        }
    }

    /// The curve between the edges in two directions.
    pub fn between(line: Line, (from, to): (usize, usize), layout: Layout) -> Self {
        Self::new(line, middle_of_edge(from, layout), middle_of_edge(to, layout), 1.2)
    }

    /// The curves of a line that has the links in `mask`.
    pub fn all(line: Line, mask: HexMask, layout: Layout) -> Vec<Self> {
        match mask.directions().collect::<Vec<_>>()[..] {
            [] => vec![Self::new(line, Point::new(-22.0, 9.0), Point::new(22.0, -9.0), 1.2)],
            [only] => {
                vec![Self::new(line, middle_of_edge(only, layout), middle_of_edge(only, layout) * -0.1, 1.0)]
            }
            _ => joined_edges(mask).into_iter().map(|edges| Self::between(line, edges, layout)).collect(),
        }
    }

    /// `count` points along the curve, from its first to its last.
    pub fn points(&self, count: usize) -> Vec<Point> {
        let point = |index: usize| {
            let place = 2.0 * index as f32 / (count - 1) as f32;
            let (half, share) =
                if place < 1.0 { (&self.controls[..4], place) } else { (&self.controls[3..], place - 1.0) };
            let [first, second, third] =
                [0, 1, 2].map(|control| half[control].lerp(half[control + 1], share));
            first.lerp(second, share).lerp(second.lerp(third, share), share)
        };
        (0..count).map(point).collect()
    }
}

fn stroked(line: Line, mask: HexMask, layout: Layout) -> Option<Pixels> {
    let mut path = PathBuilder::new();
    for Curve { controls, overshoot } in Curve::all(line, mask, layout) {
        let [from, leaving, before, middle, after, arriving, to] = controls;
        path.move_to(from.x * 1.2, from.y * 1.2);
        path.line_to(from.x, from.y);
        path.cubic_to(leaving.x, leaving.y, before.x, before.y, middle.x, middle.y);
        path.cubic_to(after.x, after.y, arriving.x, arriving.y, to.x, to.y);
        path.line_to(to.x * overshoot, to.y * overshoot);
    }
    let path = path.finish()?;
    let mut pixmap = Pixmap::new(TILE_SIDE as u32, TILE_SIDE as u32)?;
    for &(width, brightness, opacity, dashes) in line.strokes() {
        let mut paint = Paint::default();
        paint.set_color_rgba8(brightness, brightness, brightness, opacity);
        let dash = dashes.and_then(|dashes| StrokeDash::new(dashes.to_vec(), 0.0));
        let line_cap = if dash.is_some() { LineCap::Butt } else { LineCap::Round };
        let centre = Transform::from_translate(TILE_SIDE as f32 / 2.0, TILE_SIDE as f32 / 2.0);
        pixmap.stroke_path(
            &path,
            &paint,
            &Stroke { width, line_cap, dash, ..Stroke::default() },
            centre,
            None,
        );
    }
    Some(pixmap.data().as_chunks().0.to_vec())
}

/// The distance from `point` to the nearest of `edges`, which are each one radius long, in pixels.
fn pixels_to_edges(point: Point, edges: &[[Point; 2]]) -> f32 {
    let distance = |[from, to]: &[Point; 2]| {
        point.distance(from.lerp(*to, (point - *from).dot(*to - *from).clamp(0.0, 1.0)))
    };
    edges.iter().map(distance).fold(2.0, f32::min) * TILE_RADIUS
}

fn selection(mask: HexMask, layout: Layout) -> Pixels {
    let edges: Vec<_> = mask.directions().map(|direction| layout.edge(Hex::ZERO, direction)).collect();
    let pixel = |point: Point| {
        let distance = pixels_to_edges(point, &edges);
        let line = (5.0 - distance).clamp(0.0, 0.9);
        let veil = 0.22 + 0.25 * (1.0 - distance / 22.0).max(0.0);
        [(line.max(veil) * 255.0) as u8; 4]
    };
    pixel_points().map(pixel).collect()
}

/// Draws a border as a row of round stones with dark rims, so that a blue one is not taken for a river.
fn border(mask: HexMask, layout: Layout) -> Pixels {
    const STONE_RADIUS: f32 = 5.0;
    let edges: Vec<_> = mask.directions().map(|direction| layout.edge(Hex::ZERO, direction)).collect();
    let stones: Vec<_> = edges
        .iter()
        .flat_map(|[from, to]| [0.17, 0.5, 0.83].map(|share| from.lerp(*to, share) * 0.85))
        .collect();
    let pixel = |point: Point| {
        let to_stone = stones.iter().map(|stone| stone.distance(point)).fold(2.0, f32::min) * TILE_RADIUS;
        let veil = 0.03 + 0.27 * (1.0 - pixels_to_edges(point, &edges) / 30.0).max(0.0);
        Rgba::default()
            .overlay(WHITE, veil)
            .overlay([0.14; 3], 0.9 * (STONE_RADIUS + 2.6 - to_stone).clamp(0.0, 1.0))
            .overlay(WHITE, (STONE_RADIUS + 0.5 - to_stone).clamp(0.0, 1.0))
            .bytes()
    };
    pixel_points().map(pixel).collect()
}
