//! Marks a timed plan on its preview: the routes that units will take, the reach and the range of the chosen one, the
//! fights of the present beat, and the order that a click would give.

use egui::{Align2, Color32, FontId, Painter, Shape, Stroke, vec2};

use super::lab_marks::{self, MAX_MARKS};
use crate::editor::{EditorContext, Tab};
use crate::grid::Coord;
use crate::map::{LayerIndex, Map, Object, Order};
use crate::siege::{Lane, TimedEvent};
use crate::survey::Spot;
use crate::text::counted;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

/// The number of turns for which the chosen unit's reach is shaded.
const SHADED_TURNS: u32 = 3;
/// The most units whose routes are drawn, besides the chosen unit.
const MAX_ROUTES: usize = 100;

fn colour_of(map: &Map, lane: &Lane) -> Color32 {
    crate::ui::theme::colour(map.owner_colour(&lane.owner)).lerp_to_gamma(Color32::WHITE, 0.35)
}

/// Writes the number of its turn on the last hex that a unit enters in each.
fn turn_numbers(painter: &Painter, viewport: &Viewport, trail: &[(Spot, u32)]) {
    let radius = (0.42 * viewport.camera.radius).min(10.0);
    let turn_ends = trail.chunk_by(|(_, one), (_, next)| one == next).filter_map(<[_]>::last);
    for ((_, at), turn) in
        turn_ends.filter(|((_, at), _)| radius >= 4.0 && viewport.sees(*at)).take(MAX_MARKS)
    {
        let radius = radius.max(7.0);
        painter.circle(viewport.centre(*at), radius, ON_MAP.plate, Stroke::new(1.0, ON_MAP.cursor));
        painter.text(
            viewport.centre(*at),
            Align2::CENTER_CENTER,
            turn,
            FontId::proportional(1.25 * radius),
            ON_MAP.text,
        );
    }
}

/// Draws the route that each unit has still to go in this run. That of the chosen one is bold, and shows its turns.
fn routes(painter: &Painter, tab: &Tab, viewport: &Viewport, layer: LayerIndex) {
    let timeline = tab.siege.timeline();
    let Some(record) = timeline.turns() else { return };
    let map = timeline.start();
    let is_known = |lane: &&Lane| tab.viewer().is_none_or(|viewer| !map.are_hostile(viewer, &lane.owner));
    let chosen = tab.siege.commanding.chosen.as_ref().and_then(|id| record.lane(id));
    let others = record.lanes.iter().filter(|lane| chosen.is_none_or(|chosen| chosen.id != lane.id));
    let is_playing = tab.siege.preview.is_playing();
    for lane in others.filter(|_| !is_playing).take(MAX_ROUTES).chain(chosen).filter(is_known) {
        let passed = lane.trail.partition_point(|(_, turn)| *turn <= timeline.turn());
        let Some(ahead) =
            passed.checked_sub(1).map(|here| &lane.trail[here..]).filter(|ahead| ahead.len() > 1)
        else {
            continue;
        };
        let spots: Vec<_> = ahead.iter().map(|(spot, _)| *spot).collect();
        if chosen.is_some_and(|chosen| chosen.id == lane.id) {
            lab_marks::route(painter, viewport, layer, &spots, ON_MAP.cursor);
            turn_numbers(painter, viewport, &ahead[1..]);
        } else {
            let mut faint = painter.clone();
            faint.multiply_opacity(if chosen.is_some() { 0.3 } else { 0.55 });
            lab_marks::route(&faint, viewport, layer, &spots, colour_of(map, lane));
        }
    }
}

fn reach_and_range(painter: &Painter, tab: &Tab, viewport: &Viewport, layer: LayerIndex, actor: &Object) {
    let map = tab.siege.timeline().map();
    if let Some(reach) = tab.siege.commanding.current_reach() {
        for turns in 1..=SHADED_TURNS {
            let within = reach.within(turns).filter(|(on, _)| *on == layer).map(|(_, at)| at).take(MAX_MARKS);
            let hexes: Vec<_> = within.collect();
            viewport.fill(painter, hexes.iter().copied(), ON_MAP.held.gamma_multiply(0.13));
            viewport.outline(painter, hexes, Stroke::new(1.0, ON_MAP.held.gamma_multiply(0.7)));
        }
    }
    let rules = map.rules();
    if let Some(weapon) = rules.units.find(actor.kind.as_str()).and_then(|kind| rules.weapon_of(kind)) {
        let in_range = map.grid().hex(actor.at).range(weapon.range).filter_map(|hex| map.grid().coord(hex));
        viewport.outline(painter, in_range, Stroke::new(2.0, ON_MAP.partial));
    }
    viewport.outline(painter, [actor.at], Stroke::new(3.0, ON_MAP.held));
}

/// Draws an arrow for each fight of the present beat, from the attacker to the defender.
fn fights(painter: &Painter, tab: &Tab, viewport: &Viewport) {
    for event in tab.siege.timeline().known_current_events(tab.viewer()) {
        let Some(TimedEvent::Fight { from: (_, from), .. }) = event.timed() else { continue };
        let [start, end] = [*from, event.at].map(|at| viewport.centre(at));
        viewport.outline(painter, [event.at], Stroke::new(3.0, ON_MAP.fall));
        if start.distance(end) < 2.0 * viewport.camera.radius {
            for stroke in [Stroke::new(5.0, ON_MAP.plate), Stroke::new(3.0, ON_MAP.fall)] {
                painter.arrow(start.lerp(end, 0.2), (end - start) * 0.6, stroke);
            }
        }
    }
}

/// Shows the order that a click on `at` would give, with the route and the turns of a march.
fn hovered_order(painter: &Painter, tab: &Tab, viewport: &Viewport, layer: LayerIndex, at: Coord) {
    let commanding = &tab.siege.commanding;
    let timeline = tab.siege.timeline();
    let Some(actor) = commanding.actor() else { return };
    let is_queued = painter.ctx().input(|input| input.modifiers.shift);
    let map = timeline.map();
    let is_ally = |object: &Object| {
        object.class.has_id() && map.touches(object, layer) && !map.are_hostile(&object.owner, &actor.owner)
    };
    // A plain click on an ally chooses it.
    if commanding.next.is_none() && !is_queued && map.objects.at(at).iter().any(|object| is_ally(object)) {
        return;
    }
    let Some(order) = commanding.order_at(timeline, (layer, at), is_queued) else { return };
    let mut text = tab.names().describe(&order);
    if is_queued {
        text = format!("Then: {text}");
    } else if let (Order::March { .. }, Some(reach)) = (&order, commanding.current_reach()) {
        let mut route = reach.route_to((layer, at));
        text += &route.last().map_or(": out of reach".into(), |(_, turns)| {
            format!(": {}", counted(*turns as usize, "turn", "turns"))
        });
        lab_marks::route(
            painter,
            viewport,
            layer,
            &route.iter().map(|(spot, _)| *spot).collect::<Vec<_>>(),
            ON_MAP.held,
        );
        for (_, turn) in &mut route {
            *turn += timeline.turn();
        }
        turn_numbers(painter, viewport, route.get(1..).unwrap_or_default());
    } else {
        let ends = [viewport.centre(actor.at), viewport.centre(at)];
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, ON_MAP.partial), 5.0, 4.0));
    }
    viewport.plate(
        painter,
        viewport.centre(at) - vec2(0.0, viewport.camera.radius + 6.0),
        Align2::CENTER_BOTTOM,
        text,
        ON_MAP.text,
    );
}

pub(in crate::ui::views) fn draw(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
    hover: Option<Coord>,
) {
    let tab = editor.tab();
    let is_paused = !tab.siege.preview.is_playing();
    if let Some(actor) = tab.siege.commanding.actor().filter(|_| is_paused) {
        reach_and_range(painter, tab, viewport, layer, actor);
    }
    routes(painter, tab, viewport, layer);
    fights(painter, tab, viewport);
    if let Some(at) = hover.filter(|_| is_paused && tab.siege.pick.is_none()) {
        hovered_order(painter, tab, viewport, layer, at);
    }
}
