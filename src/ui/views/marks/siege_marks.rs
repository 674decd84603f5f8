//! Marks a siege on its preview: the targets, the damage so far, and the present beat as it happens.

use egui::{Align2, Color32, Painter, Stroke, Vec2, vec2};

use super::lab_marks::{self, MAX_MARKS};
use crate::editor::{EditorContext, LabPage, Tab};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::{Class, LayerIndex, Map};
use crate::siege::{
    Event, EventKind, FallCause, Impact, Step, StepInput, Target, TimedEvent, Timeline, hit_chance,
};
use crate::survey::is_sunk;
use crate::text::{counted, percent};
use crate::ui::render::{CORNER_CONTROLS, Viewport};
use crate::ui::theme::ON_MAP;

/// Draws a crosshair on each hex that the plan aims at, and only a dot where that has fallen on the map `shown`.
pub(super) fn targets(painter: &Painter, tab: &Tab, shown: &Map, viewport: &Viewport) {
    let map = tab.document.map();
    let size = (0.55 * viewport.camera.radius).max(5.0);
    // One player does not know where another means to fire.
    let is_secret = tab.viewer().is_some() && tab.document.plan().is_timed();
    let attacks = tab.steps().iter().filter(|step| step.verb.is_structural() && !is_secret);
    for barrage in attacks.clone().filter(|step| step.radius > 0).take(20) {
        viewport.outline(painter, barrage.hexes(map).iter().copied(), Stroke::new(1.2, ON_MAP.cursor));
    }
    let splash_areas = attacks.clone().map(|step| step.splash_area(map)).filter(|area| !area.is_empty());
    for area in splash_areas.take(20) {
        viewport.outline(painter, area, Stroke::new(1.0, ON_MAP.cursor.gamma_multiply(0.55)));
    }
    let hexes = attacks.flat_map(|step| step.at.hexes(map).unwrap_or_default());
    for at in hexes.filter(|at| viewport.sees(**at)).take(MAX_MARKS) {
        let centre = viewport.centre(*at);
        if shown.grid().contains(*at) && is_sunk(shown, *at) {
            painter.circle_filled(centre, 0.3 * size, ON_MAP.cursor);
            continue;
        }
        for stroke in [Stroke::new(3.0, Color32::from_black_alpha(140)), Stroke::new(1.2, ON_MAP.cursor)] {
            painter.circle_stroke(centre, size, stroke);
            for arm in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
                painter.line_segment([centre + arm * size * 0.6, centre + arm * size * 1.4], stroke);
            }
        }
    }
}

/// How badly an event damages its column.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Damage {
    Crack,
    Partial,
    Fall,
}

impl Damage {
    fn of(event: &Event) -> Option<Self> {
        match event.kind {
            EventKind::Crack => Some(Self::Crack),
            EventKind::PartialCollapse { .. } | EventKind::Demolition { .. } => Some(Self::Partial),
            EventKind::Fall { .. } => Some(Self::Fall),
            EventKind::Shot { .. }
            | EventKind::Critical { .. }
            | EventKind::CascadeTest { .. }
            | EventKind::Breach(_)
            | EventKind::Hurt { .. }
            | EventKind::Lost { .. }
            | EventKind::Refused { .. }
            | EventKind::Done(_)
            | EventKind::KeeperChanged(_)
            | EventKind::Timed(_)
            | EventKind::Sunk { .. }
            | EventKind::FloorChanged { .. }
            | EventKind::Painted { .. }
            | EventKind::Placed { .. }
            | EventKind::Removed { .. } => None,
        }
    }

    fn colour(self) -> Color32 {
        match self {
            Self::Crack => ON_MAP.crack,
            Self::Partial => ON_MAP.partial,
            Self::Fall => ON_MAP.fall,
        }
    }

    /// Gives how far the ring of the animation spreads, in hex radii.
    fn spread(self) -> f32 {
        match self {
            Self::Crack => 0.5,
            Self::Partial => 1.0,
            Self::Fall => 1.5,
        }
    }
}

/// Draws the siege up to the present beat, and the chain of causes of the hex at `hover`.
pub(in crate::ui::views) fn playback(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
    hover: Option<Coord>,
) {
    let tab = editor.tab();
    let preview = &tab.siege.preview;
    let timeline = preview.timeline();
    let next = editor.is_aiming().then_some(&preview.next);
    let mut faded = painter.clone();
    // The outlines never quite go, since on some layers they are all that shows of a collapse.
    faded.set_opacity(preview.playback.marks_opacity().max(0.25));
    outline_damage(&faded, timeline, viewport);
    faded.set_opacity(preview.playback.marks_opacity());
    lab_marks::cascade_arrows(painter, &preview.playback, viewport);
    lab_marks::chain_of_causes(painter, timeline, viewport, hover.or(tab.focus));
    for (index, event) in timeline.past_events().iter().enumerate().rev().take(MAX_MARKS) {
        if event.beat == timeline.beat() && timeline.is_known_to(tab.viewer(), index) {
            lab_marks::route(painter, viewport, layer, event.route(), ON_MAP.cursor);
        } else if event.turn().is_none() {
            lab_marks::route(painter, viewport, layer, event.route(), ON_MAP.cursor.gamma_multiply(0.55));
        }
    }
    let actor = next
        .filter(|next| next.verb.takes(StepInput::Unit))
        .and_then(|next| timeline.map().require_object(Class::Unit, &next.actor).ok());
    viewport.outline(painter, actor.map(|unit| unit.at), Stroke::new(2.5, ON_MAP.held));
    let in_view = timeline
        .known_current_events(tab.viewer())
        .filter(|event| event.is_logged() && viewport.sees(event.at));
    for event in in_view.take(MAX_MARKS) {
        if preview.playback.is_stepped() {
            flash_damage(painter, viewport, &event, preview.playback.phase());
        }
        mark_event(&faded, viewport, &event, preview.playback.phase());
    }
}

/// Says what happens in the present beat, and shows what a click at `hover` would add to the plan.
pub(in crate::ui::views) fn caption_and_aim(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
    hover: Option<Coord>,
) {
    let tab = editor.tab();
    let preview = &tab.siege.preview;
    let timeline = preview.timeline();
    let next = editor.is_aiming().then_some(&preview.next);
    // When layers are side by side, only the previewed one has the caption.
    if timeline.map().layer_index(tab.previewed_layer()).is_none_or(|previewed| previewed == layer) {
        let caption = if tab.document.plan().is_timed() && timeline.beat() == 0 {
            let hint = if tab.siege.commanding.actor().is_some() {
                "Click a destination or a target · Shift+click adds an order · Esc deselects"
            } else {
                "Click a unit to give it orders"
            };
            Some((hint.into(), ON_MAP.text))
        } else if !tab.document.plan().has_play() {
            next.map(|next| (next.verb.help(timeline.map().rules()), ON_MAP.text))
        } else if matches!(editor.page(), None | Some(LabPage::Plan | LabPage::Playtest)) {
            describe_beat(timeline, tab.viewer(), layer)
        } else {
            None
        };
        if let Some((text, colour)) = caption {
            let foot = viewport.rect.center_bottom() - vec2(0.0, CORNER_CONTROLS.y);
            viewport.plate(painter, foot, Align2::CENTER_BOTTOM, text, colour);
        }
    }
    if let Some((at, next)) = hover.zip(next)
        && next.verb.takes(StepInput::Weapon)
        && !preview.is_playing()
    {
        aim(painter, tab, viewport, next, at);
    }
}

/// Outlines the damaged columns, because damage below does not always show on the layer in view.
fn outline_damage(painter: &Painter, timeline: &Timeline, viewport: &Viewport) {
    for damage in [Damage::Crack, Damage::Partial, Damage::Fall] {
        let recent = timeline.past_events().iter().rev().take(20 * MAX_MARKS);
        let hexes = recent.filter(|event| Damage::of(event) == Some(damage)).map(|event| event.at);
        let still_so = hexes.filter(|at| damage == Damage::Fall || !is_sunk(timeline.map(), *at));
        viewport.outline(painter, still_so.take(MAX_MARKS), Stroke::new(1.5, damage.colour()));
    }
}

/// Shows the area that the `next` shot would cover if it were aimed at `at`, and its chance to hit.
fn aim(painter: &Painter, tab: &Tab, viewport: &Viewport, next: &Step, at: Coord) {
    let map = tab.siege.timeline().map();
    let shot = Step { at: Target::Hex(at), ..next.trimmed() };
    if shot.radius > 0 {
        viewport.outline(painter, shot.hexes(map).iter().copied(), Stroke::new(1.0, ON_MAP.cursor));
    }
    let splash_area = shot.splash_area(map);
    viewport.fill(painter, splash_area.iter().copied(), ON_MAP.cursor.gamma_multiply(0.18));
    viewport.outline(painter, splash_area, Stroke::new(1.0, ON_MAP.cursor));
    let impact = map.rules().weapons.find(shot.weapon.as_str()).map_or(Impact::PLAIN, Impact::direct);
    let text = match hit_chance(map, &tab.document.plan().techs, at) {
        Some(terms) => format!("{} to hit", percent(terms.chance(impact))),
        None if is_sunk(map, at) => "Fallen".into(),
        None => "No cave below".into(),
    };
    let anchor = viewport.centre(at) - vec2(0.0, viewport.camera.radius + 6.0);
    viewport.plate(painter, anchor, Align2::CENTER_BOTTOM, text, ON_MAP.text);
}

/// Stands in for the motion of a shot or of damage, when that is turned down. `phase` runs from 0 to 1 in a beat.
fn flash_damage(painter: &Painter, viewport: &Viewport, event: &Event, phase: f32) {
    let centre = viewport.centre(event.at);
    let radius = viewport.camera.radius.max(8.0);
    let fading = 1.0 - phase;
    if let Some(damage) = Damage::of(event) {
        let colour = damage.colour();
        viewport.fill(painter, [event.at], colour.gamma_multiply(0.85 * fading));
        let reach = radius * (0.8 + phase * damage.spread());
        painter.circle_stroke(centre, reach, Stroke::new(2.5, colour.gamma_multiply(fading)));
    }
    if let EventKind::Shot { aimed_at, .. } = event.kind {
        let size = if aimed_at == event.at { radius } else { 0.5 * radius };
        painter.circle_filled(centre, size * (0.2 + 0.5 * phase), ON_MAP.cursor.gamma_multiply(0.8 * fading));
    }
}

/// Marks an action or a cascade's test in the present beat. `phase` runs from 0 to 1 in the course of the beat.
fn mark_event(painter: &Painter, viewport: &Viewport, event: &Event, phase: f32) {
    let centre = viewport.centre(event.at);
    let radius = viewport.camera.radius.max(8.0);
    if matches!(event.kind, EventKind::Done(_) | EventKind::Refused { .. }) {
        viewport.fill(painter, [event.at], ON_MAP.held.gamma_multiply(0.7 * (1.0 - phase)));
    }
    // A test across a seam is not drawn, since its two ends lie a map apart.
    if let EventKind::CascadeTest { from, roll, .. } = event.kind
        && viewport.centre(from).distance(centre) < 2.0 * radius
    {
        let start = viewport.centre(from);
        let colour = if roll.success { ON_MAP.fall } else { ON_MAP.held };
        let way = centre - start;
        let stroke = Stroke::new((radius / 9.0).clamp(1.2, 3.0), colour);
        if roll.success {
            painter.arrow(start + way * 0.2, way * 0.65 * (3.0 * phase).min(1.0), stroke);
        } else {
            let middle = start + way * 0.6;
            let across = way.rot90() * 0.18;
            painter.line_segment([middle - across, middle + across], stroke);
        }
    }
}

/// Describes the present beat in one line, and gives the colour for it.
fn describe_beat(
    timeline: &Timeline,
    viewer: Option<&PlayerId>,
    layer: LayerIndex,
) -> Option<(String, Color32)> {
    let present = timeline.known_current_events(viewer);
    let first = present.clone().find(|event| event.is_logged());
    let is_news = |event: &Event| {
        matches!(
            event.timed(),
            Some(TimedEvent::Message { .. } | TimedEvent::Ends { .. } | TimedEvent::Stopped(_))
        )
    };
    if let Some(news) = present.clone().find(is_news) {
        return Some((news.describe(timeline.start()), ON_MAP.focus));
    }
    let count = |test: fn(&EventKind) -> bool| present.clone().filter(|event| test(&event.kind)).count();
    let breaches = match count(|kind| matches!(kind, EventKind::Breach(_))) {
        0 => String::new(),
        _ if layer == timeline.map().surface() => ", and the surface is breached".into(),
        breaches => format!(", with {} above", counted(breaches, "breach", "breaches")),
    };
    if let EventKind::CascadeTest { wave, .. } = first.as_ref()?.kind {
        let falls = count(|kind| matches!(kind, EventKind::Fall { cause: FallCause::Cascade { .. } }));
        if falls == 0 {
            return Some((format!("Cascade, wave {wave}: no more columns fall"), ON_MAP.held));
        }
        let falls = counted(falls, "column falls", "columns fall");
        return Some((format!("Cascade, wave {wave}: {falls}{breaches}"), ON_MAP.fall));
    }
    let event = present
        .clone()
        .find(|event| Damage::of(event).is_some())
        .or(present.clone().rfind(|event| event.effort(timeline.start().rules()).is_some()))
        .or(first)?;
    Some((
        event.describe(timeline.start()) + &breaches,
        Damage::of(&event).map_or(ON_MAP.text, Damage::colour),
    ))
}
