//! Draws the words and numbers on a map: labels, the names of cities, the counts of stacks, and an overlay's marks and legend.
//!
//! Each kind has a limit on its count, so that a crowded map costs a frame little.

use egui::{Align2, Color32, FontId, Painter, Rect, vec2};

use super::layer_drawing::UNPARTNERED;
use super::{LayerDrawing, Viewport};
use crate::art::Scene;
use crate::editor::Command;
use crate::grid::Symmetry;
use crate::map::Class;
use crate::ui::theme::{ON_MAP, colour};

/// Draws labels and the names of cities, once hexes are large enough for them not to crowd.
pub(super) fn object_names(painter: &Painter, viewport: &Viewport, scene: &Scene<'_>) {
    const MAX_NAMES: usize = 200;
    let map = scene.map;
    let radius = viewport.camera.radius;
    if radius < 7.0 {
        return;
    }
    let objects = viewport.chunks().into_iter().flat_map(|chunk| map.objects.in_chunk(chunk));
    let named = objects.filter(|object| {
        matches!(object.class, Class::Label | Class::City) && scene.shows(object) && viewport.sees(object.at)
    });
    let font = FontId::proportional((radius * 0.5 + 5.0).clamp(10.0, 16.0).round());
    let mut named: Vec<_> = named.take(MAX_NAMES).collect();
    let mut occupied: Vec<Rect> = Vec::new();
    // Of two names that would overlap, a city's stays.
    named.sort_by_key(|object| object.class != Class::City);
    for object in named {
        let galley = painter.layout(object.title(map.rules()), font.clone(), ON_MAP.text, 180.0);
        let drop = if object.class == Class::City { 0.8 * radius + galley.size().y / 2.0 } else { 0.0 };
        let rect = Rect::from_center_size(viewport.centre(object.at) + vec2(0.0, drop), galley.size());
        if occupied.iter().any(|other| other.intersects(rect)) {
            continue;
        }
        occupied.push(rect.expand2(vec2(6.0, 1.0)));
        painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 4, ON_MAP.plate.gamma_multiply(0.75));
        painter.galley(rect.min, galley, ON_MAP.text);
    }
}

/// Draws the number of units on each hex that has several, once hexes are large enough to carry one.
pub(in crate::ui) fn stack_counts(painter: &Painter, viewport: &Viewport, scene: &Scene<'_>) {
    const MAX_COUNTS: usize = 400;
    let radius = viewport.camera.radius;
    if radius < 7.0 {
        return;
    }
    let font = FontId::proportional((radius * 0.42).clamp(9.0, 16.0).round());
    let counts = viewport.chunks().into_iter().flat_map(|chunk| scene.unit_counts(chunk));
    for (at, count) in counts.filter(|(at, _)| viewport.sees(*at)).take(MAX_COUNTS) {
        let galley = painter.layout_no_wrap(count.to_string(), font.clone(), ON_MAP.text);
        let centre = viewport.centre(at) + vec2(0.5, -0.5) * radius;
        let size = galley.size();
        let badge = Rect::from_center_size(centre, vec2((size.x + 6.0).max(size.y + 1.0), size.y + 1.0));
        painter.rect(badge, size.y, ON_MAP.plate, (1.0, ON_MAP.text), egui::StrokeKind::Outside);
        painter.galley(centre - size / 2.0, galley, ON_MAP.text);
    }
}

/// Draws rings round the starts and cities, where their own pictures are too small to find.
pub(super) fn owner_rings(painter: &Painter, viewport: &Viewport, scene: &Scene<'_>) {
    const MAX_RINGS: usize = 300;
    if !(1.0..10.0).contains(&viewport.camera.radius) {
        return;
    }
    let objects = viewport.chunks().into_iter().flat_map(|chunk| scene.map.objects.in_chunk(chunk));
    for object in objects
        .filter(|object| matches!(object.class, Class::Start | Class::City) && scene.shows(object))
        .take(MAX_RINGS)
    {
        let centre = viewport.centre(object.at);
        let owner = colour(scene.map.owner_colour(&object.owner));
        let radius = viewport.camera.radius.max(3.0) + if object.class == Class::City { 3.0 } else { 0.0 };
        painter.circle_stroke(centre, radius, (3.5, Color32::from_black_alpha(150)));
        painter.circle_stroke(centre, radius, (2.0, owner));
    }
}

/// Draws the overlay's number or sign in each hex, once hexes are large enough to hold one.
pub(super) fn overlay_marks(painter: &Painter, viewport: &Viewport, drawing: &LayerDrawing<'_>) {
    const MAX_MARKS: f32 = 2000.0;
    let radius = viewport.camera.radius;
    let Some(overlay_source) = drawing
        .overlay_source()
        .filter(|_| radius >= 12.0 && viewport.rect.area() / (2.6 * radius * radius) < MAX_MARKS)
    else {
        return;
    };
    let font = FontId::proportional((radius * 0.55).clamp(9.0, 16.0).round());
    let hexes = viewport
        .chunks()
        .into_iter()
        .flat_map(|chunk| chunk.coords(viewport.grid))
        .filter(|at| drawing.reveals(*at));
    for (at, wash) in
        hexes.filter_map(|at| Some((at, overlay_source.colour(at)?))).filter(|(at, _)| viewport.sees(*at))
    {
        let ink = if colour(wash).intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
        painter.text(
            viewport.centre(at),
            Align2::CENTER_CENTER,
            overlay_source.mark(at).unwrap_or_default(),
            font.clone(),
            ink,
        );
    }
}

/// Draws the key to the colours of `drawing` in the bottom left corner of `rect`.
pub(in crate::ui) fn legend(painter: &Painter, rect: Rect, drawing: &LayerDrawing<'_>) {
    const LINE: f32 = 17.0;
    let LayerDrawing { map, options, .. } = drawing;
    let viewer =
        options.viewer.iter().map(|viewer| (None, format!("As {} know it", map.owner_title(viewer))));
    let title = options
        .overlay
        .filter(|_| options.heatmap.is_none())
        .map(|overlay| (None, Command::Overlay(Some(overlay)).label().to_owned()));
    let unpartnered =
        (options.symmetry != Symmetry::Off).then(|| (Some(UNPARTNERED), "No partner".to_owned()));
    let entries = viewer
        .chain(title)
        .chain(drawing.overlay_source().into_iter().flat_map(|source| source.legend()))
        .chain(unpartnered);
    let lines: Vec<_> = entries
        .map(|(swatch, text)| (swatch, painter.layout_no_wrap(text, FontId::proportional(12.0), ON_MAP.text)))
        .collect();
    let indent = |swatch: &Option<_>| if swatch.is_some() { LINE } else { 0.0 };
    let Some(width) = lines.iter().map(|(swatch, text)| indent(swatch) + text.size().x).reduce(f32::max)
    else {
        return;
    };
    let plate = Align2::LEFT_BOTTOM
        .anchor_size(rect.left_bottom() + vec2(14.0, -12.0), vec2(width, LINE * lines.len() as f32));
    painter.rect_filled(plate.expand2(vec2(7.0, 4.0)), 5, ON_MAP.plate);
    for (line, (swatch, text)) in lines.into_iter().enumerate() {
        let corner = plate.min + vec2(0.0, LINE * line as f32 + 2.0);
        if let Some(swatch) = swatch {
            painter.rect_filled(Rect::from_min_size(corner, vec2(12.0, 12.0)), 2, colour(swatch));
        }
        painter.galley(corner + vec2(indent(&swatch), -1.0), text, ON_MAP.text);
    }
}
