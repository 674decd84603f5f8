//! Tiles of things that run from hex to hex, and of borders.

use std::collections::BTreeSet;

use resvg::tiny_skia::{LineCap, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::tile_geometry::{Mask, Pixels, TILE_RADIUS, TILE_SIDE, pixel_points};
use crate::grid::{Hex, Layout, Point};
use crate::rules::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Stream,
    Road,
    Rail,
    Vein,
    /// Along the edges of the mask's directions.
    Selection,
    Border,
    /// A veil over the whole hex.
    Wash,
}

impl Line {
    /// That of an extra with this shape.
    pub fn of(shape: Shape) -> Option<Self> {
        match shape {
            Shape::Stream => Some(Self::Stream),
            Shape::Road => Some(Self::Road),
            Shape::Rail => Some(Self::Rail),
            _ => None,
        }
    }

    pub const COUNT: usize = Self::Wash as usize + 1;

    /// From the bottom up: width in pixels, brightness, opacity, and the lengths of dash and gap.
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

pub(super) fn draw(line: Line, mask: Mask, layout: Layout) -> Pixels {
    match line {
        Line::Selection => border(mask, layout, 0.22, [0.0, 1.0]),
        // Dashed, so that a blue one is not taken for a river.
        Line::Border => border(mask, layout, 0.05, [0.24, 0.76]),
        Line::Wash => vec![[200; 4]; TILE_SIDE * TILE_SIDE],
        _ => stroked(line, mask, layout).unwrap_or_else(|| vec![[0; 4]; TILE_SIDE * TILE_SIDE]),
    }
}

fn stroked(line: Line, mask: Mask, layout: Layout) -> Option<Pixels> {
    let middle_of_edge = |direction| layout.centre(Hex::NEIGHBORS_COORDS[direction]) * TILE_RADIUS / 2.0;
    let directions: Vec<usize> = mask.directions().collect();
    let mut path = PathBuilder::new();
    // Each curve crosses its edge at a right angle and runs on past it, so it joins the next hex's.
    let mut curve = |from: Point, to: Point, overshoot: f32| {
        let sway = if line == Line::Road || line == Line::Rail { 0.0 } else { 0.11 };
        let (middle, heading) = ((from + to) / 4.0 + (to - from).perp() * sway, (to - from) / 7.0);
        path.move_to(from.x * 1.2, from.y * 1.2);
        path.line_to(from.x, from.y);
        let (before, after) = (middle - heading, middle + heading);
        path.cubic_to(from.x * 0.72, from.y * 0.72, before.x, before.y, middle.x, middle.y);
        path.cubic_to(after.x, after.y, to.x * 0.72, to.y * 0.72, to.x, to.y);
        path.line_to(to.x * overshoot, to.y * overshoot);
    };
    // A line that runs straight through the hex stays straight. Any other leaves the end that is most nearly
    // opposite it, so that a branch bends as little as it can.
    let apart = |one: usize, other: usize| one.abs_diff(other).min(6 - one.abs_diff(other));
    match directions[..] {
        [] => curve(Point::new(-22.0, 9.0), Point::new(22.0, -9.0), 1.2),
        [only] => curve(middle_of_edge(only), middle_of_edge(only) * -0.1, 1.0),
        _ => {
            let mut pairs = BTreeSet::new();
            for &end in &directions {
                let farthest =
                    directions.iter().copied().max_by_key(|other| apart(end, *other)).unwrap_or(end);
                pairs.insert((end.min(farthest), end.max(farthest)));
            }
            for (from, to) in pairs {
                curve(middle_of_edge(from), middle_of_edge(to), 1.2);
            }
        }
    }
    let (path, mut pixmap) = (path.finish()?, Pixmap::new(TILE_SIDE as u32, TILE_SIDE as u32)?);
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

/// `veil` is its opacity away from the edges, and `dash` the part of each edge that has a line.
fn border(mask: Mask, layout: Layout, veil: f32, dash: [f32; 2]) -> Pixels {
    let edges: Vec<_> = mask.directions().map(|direction| layout.edge(Hex::ZERO, direction)).collect();
    let pixel = |point: Point| {
        let pixels = |[start, end]: [f32; 2]| {
            let distance = |[from, to]: &[Point; 2]| {
                point.distance(from.lerp(*to, (point - *from).dot(*to - *from).clamp(start, end)))
            };
            edges.iter().map(distance).fold(2.0, f32::min) * TILE_RADIUS
        };
        let (line, wash) =
            ((5.0 - pixels(dash)).clamp(0.0, 0.9), veil + 0.25 * (1.0 - pixels([0.0, 1.0]) / 22.0).max(0.0));
        [(line.max(wash) * 255.0) as u8; 4]
    };
    pixel_points().map(pixel).collect()
}
