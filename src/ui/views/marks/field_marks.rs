//! Draws the hexes, paths and references of fields, and the value that is being picked.
//!
//! The links of what is selected are bold and named. The others are faint, and are left out in a view from far away.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};

use crate::editor::{ChosenItem, Link, Tab};
use crate::grid::{Coord, Hex};
use crate::map::{LayerIndex, Map, Record};
use crate::rules::FieldKind;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

/// A pane draws at most this many hexes of links, and names at most this many links.
const MAX_POINTS: usize = 4000;
const MAX_NAMES: usize = 12;
/// The least radius of a hex, in points, at which the faint links are drawn.
const MIN_RADIUS: f32 = 6.0;

/// The places of hexes on screen. Each is the copy nearest to the one before, so that a line takes the short way.
fn points(viewport: &Viewport, hexes: impl IntoIterator<Item = Coord>) -> Vec<Pos2> {
    let mut last = viewport.camera.centre;
    let place = |at| {
        last = viewport.grid.nearest_point(viewport.grid.centre(at), last);
        viewport.to_screen(last)
    };
    hexes.into_iter().map(place).collect()
}

/// Draws a line through `points`, with a head at its end that stops `gap` short of the last point.
fn arrow(painter: &Painter, points: &[Pos2], stroke: Stroke, gap: f32) {
    let [.., before, end] = *points else { return };
    let direction = (end - before).normalized();
    let tip = end - direction * gap.min(before.distance(end) / 2.0);
    let line = [&points[..points.len() - 1], &[tip]].concat();
    let back = direction * (4.0 + 2.5 * stroke.width);
    let head = [tip - back + back.rot90() * 0.55, tip, tip - back - back.rot90() * 0.55];
    for stroke in [Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(stroke.color.a() / 2)), stroke] {
        for pair in line.windows(2).chain(head.windows(2)) {
            painter.add(Shape::line_segment([pair[0], pair[1]], stroke));
        }
    }
}

fn path(painter: &Painter, points: &[Pos2], stroke: Stroke) {
    arrow(painter, points, stroke, 2.0 + stroke.width);
    for point in points {
        painter.circle(*point, 1.0 + stroke.width, stroke.color, (1.0, Color32::from_black_alpha(160)));
    }
}

pub(in crate::ui::views) fn links(painter: &Painter, tab: &Tab, viewport: &Viewport, layer: LayerIndex) {
    let Some((map, found)) = tab.paint.links.value().filter(|(map, _)| map.grid() == viewport.grid) else {
        return;
    };
    let layer_id = tab.document.shown().layer(layer).id();
    let chosen = tab.chosen();
    let mut points_left = MAX_POINTS;
    let mut bold = Vec::new();
    for link in &found.links {
        let own_layer = link.holder.layer();
        let is_on_layer = own_layer.is_none() || own_layer == *layer_id || link.to_layer == *layer_id;
        let is_in_view = || link.from.iter().chain(&link.to).any(|at| viewport.sees(*at));
        if link.to.len() > points_left || !is_on_layer || !is_in_view() {
            continue;
        }
        let is_chosen = match &link.holder {
            Record::Object(object) => tab.document.selected_objects().contains(object),
            Record::Region { id, .. } => chosen == Some(ChosenItem::Region(id.clone())),
            Record::Map | Record::Layer(_) | Record::Player(_) => false,
        };
        // Many objects may name one player, and arrows from all of them would hide the map.
        let is_faint =
            viewport.camera.radius >= MIN_RADIUS && map.rules().fields[link.field].kind != FieldKind::Player;
        if is_chosen {
            bold.push(link);
        } else if is_faint {
            draw(painter, viewport, map, link, false);
        } else {
            continue;
        }
        points_left -= link.to.len();
    }
    for link in &bold {
        draw(painter, viewport, map, link, true);
    }
    let placeless =
        found.links.iter().filter(|link| link.from.is_none() && viewport.camera.radius >= MIN_RADIUS);
    let placeless = placeless.filter(|link| {
        [&link.holder.layer(), &link.to_layer].iter().all(|id| id.is_none() || *id == layer_id)
    });
    let named = bold.iter().copied().filter(|_| bold.len() <= MAX_NAMES).chain(placeless.take(MAX_NAMES));
    for link in named {
        let Some(end) = link.to.last().filter(|end| viewport.sees(**end)) else { continue };
        let mut name = map.rules().fields[link.field].name.clone();
        if let Record::Player(id) = &link.holder {
            name = format!("{name} of {}", map.owner_title(id));
        }
        if !link.to_layer.is_none() && link.to_layer != *layer_id {
            name = format!("{name}, on {}", link.to_layer.title());
        }
        let anchor = viewport.centre(*end) - vec2(0.0, viewport.camera.radius.max(6.0));
        viewport.plate(painter, anchor, Align2::CENTER_BOTTOM, name, colour_of(link));
    }
}

/// Each field has a colour of its own, but never the white of the cursor, which is the first of the routes' colours.
fn colour_of(link: &Link) -> Color32 {
    ON_MAP.routes[1 + link.field % (ON_MAP.routes.len() - 1)]
}

fn draw(painter: &Painter, viewport: &Viewport, map: &Map, link: &Link, is_bold: bool) {
    let colour = colour_of(link);
    let stroke =
        if is_bold { Stroke::new(2.2, colour) } else { Stroke::new(1.2, colour.gamma_multiply(0.65)) };
    let points = points(viewport, link.from.iter().chain(&link.to).copied());
    let kind = map.rules().fields[link.field].kind;
    if kind == FieldKind::Path {
        let (lead, own) = points.split_at(usize::from(link.from.is_some()));
        if let ([from], [first, ..]) = (lead, own) {
            painter.line_segment([*from, *first], Stroke::new(1.0, stroke.color.gamma_multiply(0.6)));
        }
        path(painter, own, stroke);
        return;
    }
    arrow(painter, &points, stroke, 0.55 * viewport.camera.radius);
    if kind == FieldKind::Hex || link.from.is_none() {
        viewport.outline(painter, link.to.iter().copied(), stroke);
    }
}

/// Draws what has been picked so far, with what a click on the `hover` hex would add, and says what to do.
pub(in crate::ui::views) fn pick(painter: &Painter, tab: &Tab, viewport: &Viewport, hover: Option<Hex>) {
    let Some(pick) = &tab.paint.pick else { return };
    let stroke = Stroke::new(2.2, ON_MAP.focus);
    let hover = hover.and_then(|hex| viewport.grid.coord(hex));
    let hexes = pick.picked.iter().map(|(at, _)| *at);
    if pick.field.kind == FieldKind::Path {
        let next = hover.filter(|at| hexes.clone().next_back() != Some(*at));
        path(painter, &points(viewport, hexes.chain(next)), stroke);
    } else {
        viewport.outline(painter, hexes, stroke);
    }
    viewport.outline(painter, hover, stroke);
    viewport.plate(painter, viewport.rect.center_top(), Align2::CENTER_TOP, pick.hint(), ON_MAP.focus);
}
