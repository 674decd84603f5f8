//! A siege drawn over its preview: targets, damage, and the present beat as it happens.

use egui::{Align2, Color32, Painter, Stroke, Vec2, vec2};

use super::lab_marks::{self, MAX_MARKS};
use crate::editor::{Editor, LabPage, Tab};
use crate::grid::Coord;
use crate::map::{Class, LayerIndex};
use crate::siege::{Event, EventKind, FallCause, Step, StepInput, Target, hit_chance};
use crate::survey::is_sunk;
use crate::text::{counted, percent};
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

/// A crosshair on each hex that the plan aims at, and only a dot where that has fallen on the map `shown`.
pub(super) fn targets(painter: &Painter, tab: &Tab, shown: &crate::map::Map, viewport: &Viewport) {
    let (map, size) = (tab.document.map(), (0.55 * viewport.camera.radius).max(5.0));
    let attacks = tab.document.plan().steps.iter().filter(|step| step.verb.is_structural());
    for barrage in attacks.clone().filter(|step| step.radius > 0).take(20) {
        viewport.outline(painter, barrage.hexes(map).iter().copied(), Stroke::new(1.2, ON_MAP.cursor));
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

/// How bad it is, and its colour.
fn severity(event: &Event) -> Option<(u8, Color32)> {
    match event.kind {
        EventKind::Crack => Some((1, ON_MAP.crack)),
        EventKind::PartialCollapse { .. } | EventKind::Demolition { .. } => Some((2, ON_MAP.partial)),
        EventKind::Fall { .. } => Some((3, ON_MAP.fall)),
        _ => None,
    }
}

pub(super) fn show(
    painter: &Painter,
    editor: &Editor,
    viewport: &Viewport,
    layer: LayerIndex,
    hover: Option<Coord>,
) {
    let (tab, next) = (editor.tab(), Some(&editor.tab().siege.preview.next).filter(|_| editor.is_aiming()));
    let (timeline, phase) = (tab.siege.timeline(), tab.siege.preview.phase());
    // Outlined, because damage below does not always show on the layer in view.
    for level in 1..=3 {
        let marked = || {
            timeline
                .past_events()
                .iter()
                .rev()
                .take(20 * MAX_MARKS)
                .filter_map(|it| Some((it.at, severity(it)?)))
        };
        if let Some((_, (_, colour))) = marked().find(|(_, (other, _))| *other == level) {
            let hexes = marked().filter(|(_, (other, _))| *other == level).map(|(at, _)| at);
            let has_fallen = |at: &Coord| level < 3 && is_sunk(timeline.map(), *at);
            viewport.outline(
                painter,
                hexes.filter(|at| !has_fallen(at)).take(MAX_MARKS),
                Stroke::new(1.5, colour),
            );
        }
    }
    lab_marks::causes(painter, timeline, viewport, hover.or(tab.focus));
    for event in timeline.past_events().iter().rev().take(MAX_MARKS) {
        if let EventKind::Done(deed) = &event.kind {
            let colour = if event.beat == timeline.beat() {
                ON_MAP.cursor
            } else {
                ON_MAP.cursor.gamma_multiply(0.55)
            };
            lab_marks::route(painter, viewport, layer, &deed.route, colour);
        }
    }
    let marcher = next
        .filter(|next| next.verb.takes(StepInput::Unit))
        .and_then(|it| timeline.map().require_object(Class::Unit, &it.actor).ok());
    viewport.outline(painter, marcher.map(|unit| unit.at), Stroke::new(2.5, ON_MAP.held));
    for event in timeline
        .current_events()
        .iter()
        .filter(|event| event.is_logged())
        .filter(|event| viewport.sees(event.at))
        .take(MAX_MARKS)
    {
        animate(painter, viewport, event, phase);
    }

    let foot = viewport.rect.center_bottom() - vec2(0.0, 10.0);
    // Side by side, only the previewed layer's pane has the caption.
    let previewed = timeline.map().layer_index(tab.previewed_layer());
    let has_caption = previewed.is_none_or(|previewed| previewed == layer);
    if has_caption && tab.document.plan().steps.is_empty() {
        next.into_iter().for_each(|next| {
            viewport.plate(
                painter,
                foot,
                Align2::CENTER_BOTTOM,
                next.verb.help(timeline.map().rules()),
                ON_MAP.text,
            )
        });
    } else if let Some((text, colour)) =
        caption(tab, layer).filter(|_| has_caption && matches!(editor.page(), None | Some(LabPage::Plan)))
    {
        viewport.plate(painter, foot, Align2::CENTER_BOTTOM, text, colour);
    }
    if let Some((at, next)) = hover
        .zip(next)
        .filter(|(_, next)| next.verb.takes(StepInput::Weapon) && !tab.siege.preview.is_playing())
    {
        let area = Step { at: Target::Hex(at), ..next.trimmed() };
        viewport.outline(
            painter,
            area.hexes(timeline.map()).iter().copied().filter(|_| area.radius > 0),
            Stroke::new(1.0, ON_MAP.cursor),
        );
        let nothing = if is_sunk(timeline.map(), at) { "Fallen" } else { "No cave below" };
        let terms = hit_chance(timeline.map(), &tab.document.plan().techs, at);
        let text = terms.map_or(nothing.into(), |terms| format!("{} to hit", percent(terms.chance())));
        let anchor = viewport.centre(at) - vec2(0.0, viewport.camera.radius + 6.0);
        viewport.plate(painter, anchor, Align2::CENTER_BOTTOM, text, ON_MAP.text);
    }
}

fn animate(painter: &Painter, viewport: &Viewport, event: &Event, phase: f32) {
    let (centre, radius, fading) = (viewport.centre(event.at), viewport.camera.radius.max(8.0), 1.0 - phase);
    if let Some((level, colour)) = severity(event) {
        viewport.fill(painter, [event.at], colour.gamma_multiply(0.85 * fading));
        let reach = radius * (0.8 + phase * f32::from(level) * 0.5);
        painter.circle_stroke(centre, reach, Stroke::new(2.5, colour.gamma_multiply(fading)));
    }
    match event.kind {
        EventKind::Done(_) | EventKind::Refused { .. } => {
            viewport.fill(painter, [event.at], ON_MAP.held.gamma_multiply(0.7 * fading))
        }
        EventKind::Shot { .. } => {
            painter.circle_filled(
                centre,
                radius * (0.2 + 0.5 * phase),
                ON_MAP.cursor.gamma_multiply(0.8 * fading),
            );
        }
        // Not across a seam, where the two ends lie a map apart.
        EventKind::CascadeTest { from, roll, .. }
            if viewport.centre(from).distance(centre) < 2.0 * radius =>
        {
            let (start, colour) =
                (viewport.centre(from), if roll.success { ON_MAP.fall } else { ON_MAP.held });
            let (way, stroke) = (centre - start, Stroke::new((radius / 9.0).clamp(1.2, 3.0), colour));
            if roll.success {
                painter.arrow(start + way * 0.2, way * 0.65 * (3.0 * phase).min(1.0), stroke);
            } else {
                let (middle, across) = (start + way * 0.6, way.rot90() * 0.18);
                painter.line_segment([middle - across, middle + across], stroke);
            }
        }
        _ => {}
    }
}

/// The present beat in one line.
fn caption(tab: &Tab, layer: LayerIndex) -> Option<(String, Color32)> {
    let (timeline, present) = (tab.siege.timeline(), tab.siege.timeline().current_events());
    let count = |test: fn(&EventKind) -> bool| present.iter().filter(|event| test(&event.kind)).count();
    let breaches = match count(|it| matches!(it, EventKind::Breach(_))) {
        0 => String::new(),
        _ if layer == timeline.map().surface() => ", and the surface is breached".into(),
        breaches => format!(", with {} above", counted(breaches, "breach", "breaches")),
    };
    if let EventKind::CascadeTest { wave, .. } = present.first()?.kind {
        return Some(match count(|it| matches!(it, EventKind::Fall { cause: FallCause::Cascade { .. } })) {
            0 => (format!("Cascade, wave {wave}: everything holds"), ON_MAP.held),
            falls => (
                format!("Cascade, wave {wave}: {}{breaches}", counted(falls, "column falls", "columns fall")),
                ON_MAP.fall,
            ),
        });
    }
    let event = present
        .iter()
        .find(|event| severity(event).is_some())
        .or(present.iter().rfind(|it| it.effort(timeline.start().rules()).is_some()))
        .or(present.first())?;
    Some((
        event.describe(timeline.start()) + &breaches,
        severity(event).map_or(ON_MAP.text, |(_, colour)| colour),
    ))
}
