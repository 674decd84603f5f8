//! The tests of timed plans, and the small maps and plans that they share. The expected turns and amounts are worked out
//! from the rules.

mod files;
mod jobs;
mod limits;
mod moving_and_fighting;
mod odds;
mod properties;
mod scenarios;

use std::sync::Arc;

use super::{at, modded, place};
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::{Class, Map, Object, Paint, Plane, Player, Scenario};
use crate::progress::Progress;
use crate::rules::{Rules, Stock};
use crate::siege::{Event, Odds, Plan, Rolls, Timeline};
use crate::text::{Syntax, ron_options};

const KARAK_VORN_MAP: &str = include_str!("../../../../maps/karak-vorn.map.ron");
const KARAK_VORN_PLAN: &str = include_str!("../../../../maps/karak-vorn.siege.ron");

fn parse(text: &str) -> Map {
    crate::file::parse_map(text, Syntax::Ron, &Rules::built_in()).unwrap()
}

/// Makes a plain of 24×9 hexes on solid rock, with the players "red" and "blue".
fn field_with(rules: &Arc<Rules>) -> Map {
    let mut map = Map::new(Grid::new(24, 9, Layout::default(), Wrap::default()).unwrap(), rules);
    map.metadata_mut().players =
        ["red", "blue"].map(|id| Player { id: id.into(), ..Player::default() }).into();
    map
}

fn field() -> Map {
    field_with(&Rules::built_in())
}

fn row(columns: std::ops::RangeInclusive<u32>) -> impl Iterator<Item = Coord> + Clone {
    columns.map(|column| at(column, 4))
}

fn paint(map: &mut Map, layer: &str, hexes: impl IntoIterator<Item = Coord>, plane: Plane, value: &str) {
    map.paint(map.layer_index(&layer.into()).unwrap(), hexes, &Paint::put(plane, value));
}

/// Makes a field with a tunnel along its middle row on L1.
fn tunnel_with(rules: &Arc<Rules>, columns: std::ops::RangeInclusive<u32>) -> Map {
    let mut map = field_with(rules);
    paint(&mut map, "l1", row(columns), Plane::State, "raw_cavern");
    map
}

fn tunnel(columns: std::ops::RangeInclusive<u32>) -> Map {
    tunnel_with(&Rules::built_in(), columns)
}

fn add(map: &mut Map, class: Class, kind: &str, owner: &str, layer: &str, at: Coord) {
    let id = if class == Class::City { "town" } else { "" };
    map.objects.add(Object {
        id: id.into(),
        owner: owner.into(),
        ..Object::new(class, kind.into(), layer.into(), at)
    });
}

fn red(map: &mut Map) -> &mut Player {
    &mut map.metadata_mut().players[0]
}

fn set_scenario(map: &mut Map, fields: &str) {
    map.metadata_mut().scenario = ron_options().from_str::<Scenario>(&format!("({fields})")).unwrap();
}

fn timed_plan(turns: u32, orders: &str) -> Plan {
    Plan::parse(&format!("(format: 4, map: \"\", turns: {turns}, orders: {{{orders}}})")).unwrap()
}

fn play(map: &Map, turns: u32, orders: &str) -> Timeline {
    Timeline::play_uncancelled(map, &timed_plan(turns, orders))
}

/// Plays a plan in which every attack wins every round, and every shot hits.
fn play_always(map: &Map, turns: u32, orders: &str) -> Timeline {
    Timeline::play_uncancelled(map, &Plan { rolls: Rolls::Always, ..timed_plan(turns, orders) })
}

fn odds(map: &Map, plan: &Plan, runs: u64) -> Odds {
    Odds::of(map, &Plan { runs, ..plan.clone() }, &Progress::default()).unwrap()
}

/// Lists the turn on which each order of an actor ended: negative if it was refused, and 0 if it has not ended.
fn ends(timeline: &Timeline, actor: &str) -> Vec<i32> {
    let results = &timeline.turns().unwrap().lane(&actor.into()).unwrap().results;
    results
        .iter()
        .map(|result| {
            result.map_or(0, |result| result.moment.turn as i32 * if result.is_done { 1 } else { -1 })
        })
        .collect()
}

fn events<'a>(timeline: &'a Timeline, kind: &'a str) -> impl Iterator<Item = Event> {
    timeline.events().iter().filter(move |event| event.kind_name() == kind)
}

fn turns_of(timeline: &Timeline, kind: &str) -> Vec<u32> {
    events(timeline, kind).filter_map(|event| event.turn()).collect()
}

fn texts(timeline: &Timeline, kind: &str) -> String {
    events(timeline, kind).map(|event| event.describe(timeline.start())).collect::<Vec<_>>().join("\n")
}

fn log(timeline: &Timeline) -> Vec<(Option<u32>, String)> {
    let events = timeline.log().iter().map(|index| timeline.events().at(*index));
    events.map(|event| (event.turn(), event.line(timeline.start()))).collect()
}

fn unit<'a>(timeline: &'a Timeline, id: &str) -> Option<&'a Object> {
    timeline.map().require_object(Class::Unit, &id.into()).ok().map(AsRef::as_ref)
}

fn value(timeline: &Timeline, layer: &str, at: Coord, plane: Plane) -> String {
    let map = timeline.map();
    map.hex(map.layer_index(&layer.into()).unwrap(), at).content[plane].to_string()
}

fn red_stock(timeline: &Timeline) -> Stock {
    timeline.turns().unwrap().stocks.last().unwrap()[&"red".into()]
}
