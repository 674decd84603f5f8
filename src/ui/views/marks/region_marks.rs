//! Draws the outlines of regions over a map, each with its name on its top edge.
//!
//! A frame reads at most [`MAX_HEXES`] border hexes, whatever the map holds. From far away, or where there are more, a border is
//! drawn as dots.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::art::{BorderHex, RegionOutlines};
use crate::editor::EditorContext;
use crate::grid::Point;
use crate::id::Id;
use crate::ui::render::Viewport;
use crate::ui::theme::colour;

const MAX_HEXES: usize = 6000;
const MAX_NAMES: usize = 100;
const MAX_NAME_LETTERS: usize = 40;
/// The edges of a hex with a smaller radius, in points, cannot be told apart.
const MIN_RADIUS_FOR_EDGES: f32 = 2.0;
/// A region that is narrower on screen, in points, gets no name.
const MIN_NAMED_WIDTH: f32 = 16.0;

pub(in crate::ui::views) fn outlines_and_names(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    outlines: Option<&RegionOutlines>,
    layer: &Id,
) {
    let Some(outlines) = outlines.filter(|_| editor.shows_regions()) else { return };
    let radius = viewport.camera.radius;
    let finest_level = (1.0 / radius).log2().ceil().max(0.0) as usize;
    let (level, mut hexes) = outlines.in_chunks(layer, &viewport.chunk_lines(), finest_level, MAX_HEXES);
    hexes.retain(|hex| viewport.sees(hex.at));
    if level == 0 && radius >= MIN_RADIUS_FOR_EDGES {
        edges(painter, viewport, outlines, &hexes);
    } else {
        let mut dots = Mesh::default();
        for hex in &hexes {
            let dot = Rect::from_center_size(viewport.centre(hex.at), Vec2::splat(2.5));
            dots.add_colored_rect(dot, colour(outlines.regions[hex.region as usize].colour));
        }
        painter.add(dots);
    }
    names(painter, viewport, outlines, &hexes);
}

/// A line lies just inside its region, so that those of two neighbours both show. A glow fades from it to the inside.
fn edges(painter: &Painter, viewport: &Viewport, outlines: &RegionOutlines, hexes: &[BorderHex]) {
    const GLOW_DEPTH: f32 = 0.5;
    let (layout, radius) = (viewport.grid.layout(), viewport.camera.radius);
    let width = (radius / 9.0).clamp(1.25, 3.0);
    let mut glow = Mesh::default();
    let mut lines = Vec::new();
    for hex in hexes {
        let tint = colour(outlines.regions[hex.region as usize].colour);
        let centre = viewport.centre(hex.at);
        let on_screen = |end: Point| centre + viewport.step_on_screen(end);
        for (outer, inner) in hex.edges(layout, 0.6 * width / radius).zip(hex.edges(layout, GLOW_DEPTH)) {
            let first = glow.vertices.len() as u32;
            for (ends, tint) in [(outer, tint.gamma_multiply(0.4)), (inner, Color32::TRANSPARENT)] {
                glow.colored_vertex(on_screen(ends[0]), tint);
                glow.colored_vertex(on_screen(ends[1]), tint);
            }
            glow.add_triangle(first, first + 1, first + 2);
            glow.add_triangle(first + 1, first + 2, first + 3);
            // Each line runs on a little, which closes the gap at the outside of a corner.
            let [from, to] = outer.map(on_screen);
            let overlap = (to - from).normalized() * 0.28 * width;
            lines.push(([from - overlap, to + overlap], tint));
        }
    }
    painter.add(glow);
    let shadow = Stroke::new(width + 1.5, Color32::from_black_alpha(110));
    painter.extend(lines.iter().map(|(ends, _)| Shape::line_segment(*ends, shadow)));
    painter.extend(lines.iter().map(|(ends, tint)| Shape::line_segment(*ends, Stroke::new(width, *tint))));
}

/// A region whose top is out of view is named on the highest part of its border that shows. Where two names would overlap, the
/// second moves up by a line, or else is left out.
fn names(painter: &Painter, viewport: &Viewport, outlines: &RegionOutlines, hexes: &[BorderHex]) {
    let radius = viewport.camera.radius;
    let mut highest = FxHashMap::<u32, Pos2>::default();
    for hex in hexes {
        let centre = viewport.centre(hex.at);
        let best = highest.entry(hex.region).or_insert(centre);
        if centre.y < best.y {
            *best = centre;
        }
    }
    let region = |number: u32| &outlines.regions[number as usize];
    let mut named: Vec<_> = highest.into_iter().collect();
    named.retain(|(number, _)| 1.7 * radius * region(*number).extent as f32 >= MIN_NAMED_WIDTH);
    named.sort_unstable_by_key(|(number, _)| (std::cmp::Reverse(region(*number).extent), *number));
    let font = FontId::proportional((radius * 0.25 + 8.0).clamp(10.0, 13.0).round());
    let mut occupied: Vec<Rect> = Vec::new();
    for (number, highest) in named.into_iter().take(MAX_NAMES) {
        let region = region(number);
        let centre = if viewport.sees(region.name_hex) { viewport.centre(region.name_hex) } else { highest };
        let ink = if region.colour.is_bright() { Color32::BLACK } else { Color32::WHITE };
        let title =
            region.title.chars().take(MAX_NAME_LETTERS).filter(|letter| !letter.is_control()).collect();
        let galley = painter.layout_no_wrap(title, font.clone(), ink);
        let size = galley.size() + vec2(10.0, 2.0);
        let corner = Align2::CENTER_BOTTOM.anchor_size(centre - vec2(0.0, 0.7 * radius), size).min;
        let plate = Rect::from_min_size(corner.min(viewport.rect.max - size).max(viewport.rect.min), size);
        let places = [plate, plate.translate(vec2(0.0, -size.y - 1.0))];
        let Some(plate) =
            places.into_iter().find(|plate| !occupied.iter().any(|other| other.intersects(*plate)))
        else {
            continue;
        };
        occupied.push(plate);
        painter.rect_filled(plate.expand(1.0), 5, Color32::from_black_alpha(110));
        painter.rect_filled(plate, 4, colour(region.colour));
        painter.galley(plate.center() - galley.size() / 2.0, galley, ink);
    }
}
