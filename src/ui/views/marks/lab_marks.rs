//! Marks what the siege lab has found: the causes of falls, routes, and the hexes that a page points at.

use egui::{Align2, Color32, Painter, Shape, Stroke};

use crate::editor::{EditorContext, LabPage, Playback, RouteResult};
use crate::grid::Coord;
use crate::map::LayerIndex;
use crate::siege::{EventKind, FallCause, Timeline, cascade_path};
use crate::survey::Spot;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

/// No kind of mark is drawn more often than this, so that a siege of any size costs a frame little.
pub(super) const MAX_MARKS: usize = 3000;
const SHADOW: Color32 = Color32::from_black_alpha(170);

/// Gives the ends of a step on screen, unless it is out of view or crosses a seam, where the ends lie a map apart.
fn step_ends(viewport: &Viewport, from: Coord, to: Coord) -> Option<[egui::Pos2; 2]> {
    let ends = [from, to].map(|at| viewport.centre(at));
    (viewport.sees(to) && ends[0].distance(ends[1]) < 2.0 * viewport.camera.radius).then_some(ends)
}

fn arrow(painter: &Painter, viewport: &Viewport, [from, to]: [Coord; 2], stroke: Stroke) {
    if let Some([from, to]) = step_ends(viewport, from, to) {
        painter.arrow(from.lerp(to, 0.18), (to - from) * 0.66, stroke);
    }
}

/// Draws a faint arrow for each fall that another caused.
pub(in crate::ui::views) fn cascade_arrows(painter: &Painter, playback: &Playback, viewport: &Viewport) {
    let timeline = playback.timeline();
    let stroke = Stroke::new(1.0, ON_MAP.fall.gamma_multiply(0.6 * playback.marks_opacity()));
    let falls = timeline.past_events().iter().rev().take(20 * MAX_MARKS).filter_map(|event| {
        let EventKind::Fall { cause: FallCause::Cascade { from, .. } } = event.kind else { return None };
        Some([from, event.at])
    });
    for pair in falls.take(if viewport.camera.radius < 6.0 { 0 } else { MAX_MARKS }) {
        arrow(painter, viewport, pair, stroke);
    }
}

/// Draws bold arrows from the shot to `at`, along the falls that led to its own.
pub(super) fn chain_of_causes(
    painter: &Painter,
    timeline: &Timeline,
    viewport: &Viewport,
    at: Option<Coord>,
) {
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

/// Draws a route, solid on the layer in view, and dashed where it runs on another. A ring marks each change of layer.
pub(super) fn route(
    painter: &Painter,
    viewport: &Viewport,
    layer: LayerIndex,
    spots: &[Spot],
    colour: Color32,
) {
    let width = (viewport.camera.radius / 6.0).clamp(1.5, 3.5);
    for pair in spots.windows(2).filter(|pair| viewport.sees(pair[1].1)).take(MAX_MARKS) {
        let Some(ends) = step_ends(viewport, pair[0].1, pair[1].1) else { continue };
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
    if let Some((_, at)) = spots.last() {
        painter.circle(viewport.centre(*at), 1.5 * width, colour, (1.0, SHADOW));
    }
}

fn ways_in(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
    in_preview: bool,
) {
    let lab = &editor.tab().siege.lab;
    let Some((_, RouteResult::WaysIn(ways))) = lab.routes.of_pane(in_preview).value() else { return };
    let shown = ways
        .iter()
        .zip(ON_MAP.routes)
        .filter(|(way, _)| lab.shown_vector.is_none_or(|vector| vector == way.vector));
    for (found, colour) in shown.filter_map(|(way, colour)| Some((way.route.as_ref()?, colour))) {
        let spots: Vec<_> = found.legs.iter().map(|leg| leg.spot).collect();
        route(painter, viewport, layer, &spots, colour);
    }
}

/// Rings the columns that fall in `this` run and not in the `other`.
fn falls_only_in(painter: &Painter, viewport: &Viewport, this: &Timeline, other: &Timeline, name: &str) {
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

/// Draws the marks of the lab's page that is open.
pub(in crate::ui::views) fn open_page(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
    in_preview: bool,
) {
    let Some(page) = editor.page() else { return };
    let tab = editor.tab();
    viewport.outline(
        painter,
        tab.siege.lab.marked.iter().copied().take(MAX_MARKS),
        Stroke::new(2.5, ON_MAP.held),
    );
    if page == LabPage::WaysIn {
        ways_in(painter, editor, viewport, layer, in_preview);
    } else if page == LabPage::Compare
        && let Some(baseline) = tab.siege.baseline_playback.as_ref().map(Playback::timeline)
    {
        let current = tab.siege.timeline();
        if in_preview {
            falls_only_in(painter, viewport, current, baseline, "B");
        } else {
            falls_only_in(painter, viewport, baseline, current, "A");
        }
    }
}
