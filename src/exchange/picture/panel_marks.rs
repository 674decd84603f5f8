//! Draws what lies on and beside one panel of a poster: coordinates, an overlay's marks, tokens, names, and the lines of a stack.

use std::collections::BTreeMap;
use std::sync::Arc;

use resvg::tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::landmarks::{Landmarks, Lettering, Placer, name_and_look};
use super::page_layout::{PageLayout, numbering_step};
use super::text_line::TextLine;
use super::{INK, PAPER, draw_pixels, draw_text_with_halo, solid_paint};
use crate::art::{self, Motif, Scene, TileCache};
use crate::colour::Colour;
use crate::grid::{ChunkCoord, Point};
use crate::map::{Class, LayerIndex, Map};
use crate::survey::OverlaySource;

/// A panel has at most this many names, and as many tokens.
const MAX_LANDMARKS: usize = 50_000;

/// Numbers the columns along the top of a panel and the rows along its left, as densely as the numbers fit.
pub(super) fn draw_coordinates(page: &mut Pixmap, layout: &PageLayout, panel: usize) {
    let (crop, top_left) = (layout.crop, layout.crop.bounds[0]);
    let size = 0.8 * layout.em;
    let spacing = layout.grid.layout().spacing();
    let on_page = |point| layout.on_page(panel, point);
    let step = numbering_step(2.6 * size, (on_page(spacing * Point::X) - on_page(Point::ZERO)).x);
    for column in (crop.first.column.next_multiple_of(step as u32)..=crop.last.column).step_by(step) {
        let at = on_page(Point::new(column as f32 * spacing.x, top_left.y))
            - Point::Y * (0.7 * size + layout.band());
        layout.text(&column.to_string(), size).draw(page, at, 0.5, layout.faint_ink());
    }
    let step = numbering_step(1.5 * size, (on_page(spacing) - on_page(Point::ZERO)).y);
    for row in (crop.first.row.next_multiple_of(step as u32)..=crop.last.row).step_by(step) {
        let at =
            on_page(Point::new(top_left.x, row as f32 * spacing.y)) - Point::X * (0.5 * size + layout.band());
        layout.text(&row.to_string(), size).draw(page, at, 1.0, layout.faint_ink());
    }
}

/// Draws the tokens of the objects that are too small to be seen. If `has_labels`, it also writes the labels, the names of cities and
/// the count of each stack of units.
pub(super) fn draw_landmarks(
    page: &mut Pixmap,
    layout: &PageLayout,
    panel: usize,
    scene: &Scene<'_>,
    has_labels: bool,
    art: &mut TileCache,
) {
    let map = scene.map;
    let mut landmarks = Landmarks::default();
    let [first, last] = [layout.crop.first, layout.crop.last].map(ChunkCoord::of);
    for chunk in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkCoord { x, y })) {
        let found = Landmarks::of_chunk(scene, chunk);
        landmarks.add_from(&found, usize::MAX, &|landmark| layout.crop.contains(landmark.object.at));
    }
    landmarks.keep_first(usize::MAX);
    let placer = Placer {
        scene,
        radius: layout.radius(),
        text_point: layout.em / 12.5,
        token_point: layout.shrinkage(),
        keeps_names_level: false,
        centre_of: &|at| layout.on_page(panel, map.grid().centre(at)),
        bounds: Some(layout.panel_corners(panel)),
    };
    for token in placer.tokens(&landmarks.tokens, MAX_LANDMARKS) {
        let side = (2.0 * token.art_radius).round().max(1.0);
        let corner = (token.centre - side / 2.0).round();
        for (radius, colour) in token.discs() {
            if let Some(disc) = PathBuilder::from_circle(corner.x + side / 2.0, corner.y + side / 2.0, radius)
            {
                page.fill_path(&disc, &solid_paint(colour), FillRule::Winding, Transform::identity(), None);
            }
        }
        let stack = art::motif_stack(map, Motif::Object(&token.landmark.object), art);
        draw_pixels(page, art::swatch(&stack, art, side as usize), [side as u32; 2], corner.to_array());
    }
    if !has_labels {
        return;
    }
    let count_size = (0.6 * placer.radius).max(9.0 * placer.token_point);
    for stack in &landmarks.tokens {
        if let Some(at) = placer.count_place(stack) {
            draw_text_with_halo(page, &stack.units.to_string(), count_size, at, INK);
        }
    }
    let names = placer.names(&landmarks.names, MAX_LANDMARKS, &mut |object| {
        let (text, look) = name_and_look(object, map.rules());
        Some(Arc::new(Lettering::new(&text, look)))
    });
    for name in names {
        name.lettering.draw(page, name.centre, name.size, name.angle);
    }
}

/// Writes an overlay's mark on each hex that it colours, so that nothing differs by colour alone.
pub(super) fn draw_overlay_marks(
    page: &mut Pixmap,
    layout: &PageLayout,
    panel: usize,
    overlay: &dyn OverlaySource,
) {
    let mut lines = BTreeMap::new();
    for at in layout.crop.coords() {
        let Some(wash) = overlay.colour(at) else { continue };
        let line = lines
            .entry(overlay.mark(at).unwrap_or_default())
            .or_insert_with_key(|mark| TextLine::new(mark, 0.7 * layout.radius()));
        let colour = if wash.is_bright() { PAPER } else { Colour::WHITE };
        line.draw(page, layout.on_page(panel, layout.grid.centre(at)), 0.5, colour);
    }
}

/// Draws a dashed line from each connection on `layer` to the same hex in the next panel of a stack.
pub(super) fn draw_connections(
    page: &mut Pixmap,
    layout: &PageLayout,
    panel: usize,
    map: &Map,
    layer: LayerIndex,
) {
    const MAX_CONNECTIONS: usize = 200;
    let layer_id = map.layer(layer).id();
    let connections =
        map.objects.iter().filter(|object| object.class == Class::Connection && object.layer == *layer_id);
    let mut path = PathBuilder::new();
    for connection in connections.filter(|object| layout.crop.contains(object.at)).take(MAX_CONNECTIONS) {
        let centre = map.grid().centre(connection.at);
        let [top, bottom] = [panel, panel + 1].map(|panel| layout.on_page(panel, centre));
        path.move_to(top.x, top.y);
        path.line_to(bottom.x, bottom.y);
    }
    let Some(path) = path.finish() else { return };
    let mut paint = Paint::default();
    let Colour([red, green, blue]) =
        if layout.is_framed { layout.faint_ink() } else { Colour([0xff, 0xf0, 0xc0]) };
    paint.set_color_rgba8(red, green, blue, 0xb0);
    let stroke = Stroke {
        width: layout.em / 10.0,
        dash: StrokeDash::new(vec![layout.em / 3.0; 2], 0.0),
        ..Stroke::default()
    };
    page.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
}
