//! Draws what lies over the hexes of a map: names, the tokens of small objects, the counts of stacks, and an overlay's marks and legend.
//!
//! Objects are found through an index, and each kind has a limit on its count, so that a large or crowded map costs a frame little.

use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

use super::layer_drawing::UNPARTNERED;
use super::name_cache::NameCache;
use super::{ArtCache, LayerDrawing, Viewport};
use crate::art::{self, Motif, Scene};
use crate::editor::Command;
use crate::exchange::picture::landmarks::{Landmark, LandmarkIndex, Landmarks, Placer, name_and_look};
use crate::grid::{Point, Symmetry};
use crate::ui::theme::{ON_MAP, colour};
use crate::ui::widgets::WHOLE_PICTURE;

/// What is kept from frame to frame, for all panes together.
#[derive(Default)]
struct Caches {
    /// An index for each layer of a map that a pane shows, with the frame in which it was last used.
    indices: Vec<(LandmarkIndex, u64)>,
    names: NameCache,
}

fn caches(painter: &Painter) -> Arc<Mutex<Caches>> {
    painter
        .ctx()
        .data_mut(|data| Arc::clone(data.get_temp_mut_or_default::<Arc<Mutex<Caches>>>(egui::Id::NULL)))
}

/// The chief landmarks that a viewport sees, in order. One search serves the names, the tokens and the counts.
pub(super) fn landmarks_in_view(painter: &Painter, viewport: &Viewport, scene: &Scene<'_>) -> Landmarks {
    let frame = painter.ctx().cumulative_frame_nr();
    let caches = caches(painter);
    let indices = &mut caches.lock().indices;
    indices.retain(|(_, last_frame)| last_frame + 1 >= frame);
    // An index that no pane has used in this frame is most likely that of this map before its last edit.
    let current = indices.iter().position(|(index, _)| index.suits(scene) && index.is_of(scene.map));
    let stale = || indices.iter().position(|(index, last_frame)| index.suits(scene) && *last_frame < frame);
    let place = current.or_else(stale).unwrap_or(indices.len());
    if place == indices.len() {
        indices.push((LandmarkIndex::new(scene), frame));
    }
    let (index, last_frame) = &mut indices[place];
    *last_frame = frame;
    // A long name reaches into the pane although its hex lies outside.
    let mut wider = viewport.clone();
    wider.rect = viewport.rect.expand((8.0 * viewport.camera.radius).max(60.0));
    let (mut found, is_complete) =
        index.search(scene, wider.chunk_lines(), &|landmark| wider.sees(landmark.object.at));
    let reach = viewport.rect.expand(viewport.camera.radius);
    for list in [&mut found.tokens, &mut found.stacks] {
        list.retain(|landmark| reach.contains(viewport.centre(landmark.object.at)));
    }
    if !is_complete {
        painter.ctx().request_repaint();
    }
    found
}

fn with_placer<T>(viewport: &Viewport, scene: &Scene<'_>, use_placer: impl FnOnce(&Placer<'_>) -> T) -> T {
    let centre_of = |at| {
        let Pos2 { x, y } = viewport.object_centre(at);
        Point::new(x, y)
    };
    let radius = viewport.camera.radius;
    use_placer(&Placer {
        scene,
        radius,
        text_point: 1.0,
        token_point: 1.0,
        keeps_names_level: viewport.is_3d(),
        centre_of: &centre_of,
        bounds: None,
    })
}

/// Draws labels and the names of cities.
pub(super) fn object_names(
    painter: &Painter,
    viewport: &Viewport,
    scene: &Scene<'_>,
    landmarks: &[Landmark],
) {
    const MAX_NAMES: usize = 200;
    let caches = caches(painter);
    let names = &mut caches.lock().names;
    names.begin_frame(painter.ctx().cumulative_frame_nr());
    let rules = scene.map.rules();
    let placed = with_placer(viewport, scene, |placer| {
        placer.names(landmarks, MAX_NAMES, &mut |object| {
            names.lettering(painter.ctx(), name_and_look(object, rules))
        })
    });
    for name in &placed {
        names.paint(painter, &name_and_look(name.object, rules), name);
    }
}

/// The number of units on a hex, with its place on screen.
pub(super) type StackCount = (u32, Pos2);

/// Places a count on each hex that has several units, once hexes are large enough to carry one.
pub(super) fn place_counts(viewport: &Viewport, scene: &Scene<'_>, stacks: &[Landmark]) -> Vec<StackCount> {
    const MAX_COUNTS: usize = 400;
    with_placer(viewport, scene, |placer| {
        let place = |stack: &Landmark| Some((stack.units, Pos2::from(placer.count_place(stack)?.to_array())));
        stacks.iter().take(MAX_COUNTS).filter_map(place).collect()
    })
}

pub(super) fn stack_counts(painter: &Painter, viewport: &Viewport, counts: &[StackCount]) {
    let font = FontId::proportional((viewport.camera.radius * 0.42).clamp(9.0, 16.0).round());
    for &(units, centre) in counts {
        let galley = painter.layout_no_wrap(units.to_string(), font.clone(), ON_MAP.text);
        let size = galley.size();
        let badge = Rect::from_center_size(centre, vec2((size.x + 6.0).max(size.y + 1.0), size.y + 1.0));
        painter.rect(badge, size.y, ON_MAP.plate, (1.0, ON_MAP.text), egui::StrokeKind::Outside);
        painter.galley(centre - size / 2.0, galley, ON_MAP.text);
    }
}

/// Draws cities, units, starts and connections larger than their hexes, where those are too small to show them.
pub(super) fn tokens(
    painter: &Painter,
    viewport: &Viewport,
    scene: &Scene<'_>,
    landmarks: &[Landmark],
    art: &mut ArtCache,
) {
    const MAX_TOKENS: usize = 400;
    /// Pictures are made at this size and shrunk, so that zooming makes no new ones.
    const PICTURE_SIDE: f32 = 42.0;
    for token in with_placer(viewport, scene, |placer| placer.tokens(landmarks, MAX_TOKENS)) {
        let centre = Pos2::from(token.centre.to_array());
        for (radius, fill) in token.discs() {
            painter.circle_filled(centre, radius, colour(fill));
        }
        let stack = art::motif_stack(scene.map, Motif::Object(&token.landmark.object), &mut art.tiles);
        let picture = art.swatch(painter.ctx(), stack, PICTURE_SIDE);
        let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * token.art_radius));
        painter.image(picture, rect, WHOLE_PICTURE, Color32::WHITE);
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
        options.viewer.iter().map(|viewer| (None, format!("As known to {}", map.owner_title(viewer))));
    let title = options
        .overlay
        .filter(|_| options.heatmap.is_none())
        .map(|overlay| (None, Command::Overlay(Some(overlay)).label().to_owned()));
    let unpartnered =
        (options.symmetry != Symmetry::Off).then(|| (Some(UNPARTNERED), "No symmetric partner".to_owned()));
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
