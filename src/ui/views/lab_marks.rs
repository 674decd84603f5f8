//! What the siege lab draws over a pane: causes, routes, and the hexes that a page points at.

use egui::{Align2, Color32, Painter, Shape, Stroke};

use crate::editor::{Editor, LabPage, RouteResult};
use crate::grid::Coord;
use crate::map::LayerIndex;
use crate::siege::{EventKind, FallCause, Timeline, cascade_path};
use crate::survey::Spot;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

/// So that a siege of any size costs a frame little.
pub(super) const MAX_MARKS: usize = 3000;
const SHADOW: Color32 = Color32::from_black_alpha(170);

/// Not across a seam, where the two ends lie a map apart.
fn ends(viewport: &Viewport, from: Coord, to: Coord) -> Option<[egui::Pos2; 2]> {
    let ends = [from, to].map(|at| viewport.centre(at));
    (viewport.sees(to) && ends[0].distance(ends[1]) < 2.0 * viewport.camera.radius).then_some(ends)
}

fn arrow(painter: &Painter, viewport: &Viewport, [from, to]: [Coord; 2], stroke: Stroke) {
    if let Some([from, to]) = ends(viewport, from, to) {
        painter.arrow(from.lerp(to, 0.18), (to - from) * 0.66, stroke);
    }
}

/// A faint arrow for each fall that another caused, and bold ones from the shot to `at`.
pub(super) fn causes(painter: &Painter, timeline: &Timeline, viewport: &Viewport, at: Option<Coord>) {
    let falls =
        timeline.past_events().iter().rev().take(20 * MAX_MARKS).filter_map(|event| match event.kind {
            EventKind::Fall { cause: FallCause::Cascade { from, .. } } => Some([from, event.at]),
            _ => None,
        });
    for pair in falls.take(if viewport.camera.radius < 6.0 { 0 } else { MAX_MARKS }) {
        arrow(painter, viewport, pair, Stroke::new(1.0, ON_MAP.fall.gamma_multiply(0.6)));
    }
    let chain: Vec<_> = at.into_iter().flat_map(|at| cascade_path(timeline, at)).take(MAX_MARKS).collect();
    for pair in chain.windows(2) {
        arrow(
            painter,
            viewport,
            [pair[1], pair[0]],
            Stroke::new((viewport.camera.radius / 7.0).clamp(1.5, 3.0), ON_MAP.focus),
        );
    }
}

/// Solid on the layer in view, and dashed where it runs on another. A ring marks each change of layer.
pub(super) fn route(
    painter: &Painter,
    viewport: &Viewport,
    layer: LayerIndex,
    spots: &[Spot],
    colour: Color32,
) {
    let width = (viewport.camera.radius / 6.0).clamp(1.5, 3.5);
    for pair in spots.windows(2).filter(|pair| viewport.sees(pair[1].1)).take(MAX_MARKS) {
        let Some(ends) = ends(viewport, pair[0].1, pair[1].1) else { continue };
        if pair[0].0 != pair[1].0 {
            painter.circle_stroke(ends[0], (0.6 * viewport.camera.radius).max(4.0), (width + 2.0, SHADOW));
            painter.circle_stroke(ends[0], (0.6 * viewport.camera.radius).max(4.0), (width, colour));
        } else if pair[1].0 == layer {
            painter.line_segment(ends, (width + 2.0, SHADOW));
            painter.line_segment(ends, (width, colour));
        } else {
            painter.extend(Shape::dashed_line(&ends, (0.6 * width, colour.gamma_multiply(0.85)), 3.0, 3.0));
        }
    }
    spots
        .last()
        .into_iter()
        .for_each(|(_, at)| _ = painter.circle(viewport.centre(*at), 1.5 * width, colour, (1.0, SHADOW)));
}

fn ways_in(painter: &Painter, editor: &Editor, viewport: &Viewport, layer: LayerIndex, in_preview: bool) {
    let lab = &editor.tab().siege.lab;
    let Some((_, RouteResult::WaysIn(ways))) = lab.routes[usize::from(in_preview)].value() else { return };
    let shown = ways
        .iter()
        .zip(ON_MAP.routes)
        .filter(|(way, _)| lab.shown_vector.is_none_or(|vector| vector == way.vector));
    for (found, colour) in shown.filter_map(|(way, colour)| Some((way.route.as_ref()?, colour))) {
        route(painter, viewport, layer, &Vec::from_iter(found.legs.iter().map(|leg| leg.spot)), colour);
    }
}

/// Rings the columns that fall in `this` run and not in the `other`.
fn difference(painter: &Painter, viewport: &Viewport, this: &Timeline, other: &Timeline, name: &str) {
    let has_fallen = |at: Coord| other.map().grid().contains(at) && crate::survey::is_sunk(other.map(), at);
    let falls = this.past_events().iter().filter(|event| matches!(event.kind, EventKind::Fall { .. }));
    let own: Vec<_> = falls.map(|event| event.at).filter(|at| !has_fallen(*at)).take(MAX_MARKS).collect();
    viewport.outline(painter, own.iter().copied(), Stroke::new(2.5, ON_MAP.held));
    let only = if own.is_empty() { String::new() } else { format!(", {} of them only here", own.len()) };
    viewport.plate(
        painter,
        viewport.rect.left_top(),
        Align2::LEFT_TOP,
        format!("{name}: {} fallen{only}", this.losses().fallen),
        ON_MAP.held,
    );
}

pub(super) fn show(
    painter: &Painter,
    editor: &Editor,
    viewport: &Viewport,
    layer: LayerIndex,
    in_preview: bool,
) {
    let (tab, Some(page)) = (editor.tab(), editor.page()) else { return };
    viewport.outline(
        painter,
        tab.siege.lab.marked.iter().copied().take(MAX_MARKS),
        Stroke::new(2.5, ON_MAP.held),
    );
    match (page, tab.siege.lab.baseline_run.value()) {
        (LabPage::WaysIn, _) => ways_in(painter, editor, viewport, layer, in_preview),
        (LabPage::Compare, Some((_, kept))) if in_preview => {
            difference(painter, viewport, tab.siege.timeline(), kept, "B")
        }
        (LabPage::Compare, Some((_, kept))) => difference(painter, viewport, kept, tab.siege.timeline(), "A"),
        _ => {}
    }
}
