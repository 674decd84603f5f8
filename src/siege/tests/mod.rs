//! The tests of sieges, and the maps and plans that they share. This file checks what the collapse cases in `tests/`
//! leave out: objects, breaches, beats, the keys of rolls and the plan's file.

mod actions;
mod analysis;
mod blocked_routes;
mod cancelling;
mod city_costs;
mod keeper_changes;
mod motion;
mod movement;
mod open_rules;
mod pinned_results;
mod properties;
mod ruleset_names;
mod timed;
mod worst_attack;

use std::sync::Arc;

use super::refusal::Refusal;
use super::*;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::standard_layers::L1;
use crate::map::{Class, LayerIndex, Map, Names, Object, Paint, Plane};
use crate::rules::Rules;
use crate::survey::{self, Breach};

const AT: Coord = Coord::new(20, 20);
const HERE: Target = Target::Hex(AT);

/// Makes a map with a hexagonal cavern round [`AT`] on each of the `layers`.
fn hall(layers: &[usize], radius: u32) -> Map {
    let mut map = Map::new(Grid::default(), &Rules::built_in());
    let grid = map.grid();
    for layer in layers {
        let hexes = grid.hex(AT).range(radius).filter_map(|hex| grid.coord(hex));
        map.paint(LayerIndex::new(*layer), hexes, &Paint::put(Plane::State, "raw_cavern"));
    }
    map
}

fn at(column: u32, row: u32) -> Coord {
    Coord::new(column, row)
}

fn place(map: &mut Map, id: &str, kind: &str, owner: &str, layer: &str, at: Coord) {
    let unit = Object::new(Class::Unit, kind.into(), layer.into(), at);
    map.objects.add(Object { id: id.into(), owner: owner.into(), ..unit });
}

fn fire(at: Coord, shots: u32) -> Step {
    Step { weapon: "catapult".into(), shots, ..Step::new(Verb::Fire, Target::Hex(at)) }
}

fn played(map: &Map, steps: Vec<Step>, rolls: Rolls) -> Timeline {
    Timeline::play_uncancelled(map, &Plan { steps, rolls, ..Plan::default() })
}

fn lesson(name: &str) -> Map {
    let path = format!("{}/maps/lessons/{name}.map.ron", env!("CARGO_MANIFEST_DIR"));
    crate::file::parse_map(
        &std::fs::read_to_string(path).unwrap(),
        crate::text::Syntax::Ron,
        &Rules::built_in(),
    )
    .unwrap()
}

/// Loads the default ruleset with a mod that has these fields.
fn modded(fields: &str) -> Arc<Rules> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.mod.ron");
    std::fs::write(&path, format!("(format: 2, {fields})")).unwrap();
    Rules::load(&[path]).unwrap()
}

fn refusal_text(timeline: &Timeline, step: usize) -> String {
    timeline.refusal(step).map_or("it is done".into(), Refusal::to_string)
}

/// Makes a plan from its steps, as a file has them.
fn plan(steps: &str) -> Plan {
    Plan::parse(&format!("(format: 2, map: \"\", steps: [{steps}])")).unwrap()
}

#[test]
fn vectors_and_losses_know_their_places_in_their_lists() {
    assert_eq!(AttackVector::ALL.map(AttackVector::index), [0, 1, 2, 3, 4, 5]);
    assert_eq!(Loss::ALL.map(Loss::index), [0, 1, 2, 3]);
}

/// A run may keep millions of events, so a rare kind must not make every event larger.
#[test]
fn a_refusal_is_no_larger_than_a_shot() {
    assert!(size_of::<Refusal>() <= size_of::<(chance::HitChance, Roll)>());
}

#[test]
fn cracks_hurt_and_collapses_kill_below_ground_only() {
    let mut map = hall(&[1, 2], 0);
    for (class, kind, layer, hp) in [
        (Class::Unit, "garrison", "surface", 100),
        (Class::Connection, "upper_shaft", "surface", 100),
        (Class::Building, "forge", "l1", 100),
        (Class::Unit, "invalid", "l1", 4),
        (Class::Unit, "miner", "l2", 100),
        (Class::Connection, "lower_shaft", "l2", 100),
    ] {
        map.objects.add(Object { hp, ..Object::new(class, kind.into(), layer.into(), AT) });
    }
    let mut timeline = played(&map, vec![fire(AT, 3)], Rolls::Always);
    let mut survivors = |beat| {
        timeline.seek(beat);
        let mut survivors: Vec<_> =
            timeline.map().objects.iter().map(|object| format!("{} {}", object.kind, object.hp)).collect();
        survivors.sort();
        survivors.join(", ")
    };
    assert_eq!(survivors(1), "forge 80, garrison 100, invalid 1, lower_shaft 100, miner 90, upper_shaft 100");
    assert_eq!(survivors(3), "garrison 100");
    assert_eq!(survivors(2), "garrison 100, lower_shaft 100, miner 90");
    timeline.seek(0);
    assert!(*timeline.map() == map);
}

#[test]
fn a_breach_needs_void_floors_that_follow_one_another_from_l1() {
    for (layers, breach) in [
        (&[1][..], Some(Breach::Ravine)),
        (&[1, 3], Some(Breach::Ravine)),
        (&[1, 2, 3], Some(Breach::Sinkhole { floors: 3 })),
        (&[2, 3], None),
    ] {
        let timeline = played(&hall(layers, 0), vec![Step::new(Verb::Collapse, HERE)], Rolls::Keyed);
        assert_eq!(survey::breach(timeline.map(), AT), breach);
        assert_eq!(timeline.losses().breaches, usize::from(breach.is_some()));
        assert!(survey::is_sunk(timeline.map(), AT));
    }
}

#[test]
fn a_cascade_spreads_one_ring_a_beat() {
    let mut timeline = played(&hall(&[1], 2), vec![Step::new(Verb::Collapse, HERE)], Rolls::Always);
    assert_eq!(timeline.last_beat(), 3);
    for (beat, fallen) in [(1, 1), (2, 7), (3, 19)] {
        timeline.seek(beat);
        assert_eq!(timeline.losses().fallen, fallen);
    }
}

#[test]
fn a_step_that_cannot_act_names_its_rule_and_changes_nothing() {
    let map = hall(&[], 0);
    let demolish = |layer: &str| Step::on(Verb::Demolish, &layer.into(), AT);
    let steps = vec![
        fire(AT, 5),
        Step::new(Verb::Collapse, HERE),
        Step::new(Verb::CaveIn, HERE),
        demolish("l1"),
        demolish("surface"),
    ];
    let timeline = played(&map, steps, Rolls::Always);
    assert_eq!(timeline.events().iter().map(|event| event.kind_name()).collect::<Vec<_>>(), ["refused"; 5]);
    assert_eq!(
        [0, 3, 4].map(|step| timeline.refusal(step).unwrap()),
        [&Refusal::NotUndermined, &Refusal::DemolishNotHollow, &Refusal::DemolishOffFloor]
    );
    assert!(*timeline.map() == map);
}

#[test]
fn other_steps_other_hexes_and_techs_leave_a_roll_as_it_was() {
    let rolls = |timeline: &Timeline| -> Vec<_> {
        timeline
            .events()
            .iter()
            .filter(|event| event.at == AT)
            .filter_map(|event| event.roll()?.value)
            .collect()
    };
    let mut map = hall(&[1], 0);
    let alone = rolls(&played(&map, vec![fire(AT, 3)], Rolls::Keyed));
    let far = Coord::new(2, 2);
    map.paint(L1, [far], &Paint::put(Plane::State, "raw_cavern"));
    let techs = [("none".into(), vec!["stone_shoring".into()])].into();
    let plan = Plan { techs, steps: vec![fire(far, 9), fire(AT, 1), fire(AT, 2)], ..Plan::default() };
    assert_eq!(alone.len(), 3);
    assert_eq!(rolls(&Timeline::at_start(&map, &plan)), alone);
}

/// Opens a frozen plan, which must save unchanged, and checks the line and the message of each way to damage it.
fn check_frozen(
    frozen: &str,
    map_name: &str,
    map_text: &str,
    damage: &[(&str, &str, usize, &str)],
) -> (Map, Plan) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.siege.ron");
    let map_path = folder.path().join(map_name);
    std::fs::write(&map_path, map_text).unwrap();
    let map = crate::file::parse_map(map_text, crate::text::Syntax::Ron, &Rules::built_in()).unwrap();
    let open = |text: &str| {
        std::fs::write(&path, text).unwrap();
        PlanFile::read(&path)?.for_map(&mut map.clone())
    };
    let plan = open(frozen).unwrap();
    plan.save(&path, &map_path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), frozen);
    for (sound, damaged, line, cause) in damage {
        let error = open(&frozen.replacen(sound, damaged, 1)).unwrap_err();
        assert!(error.cause.to_string().contains(cause) && error.position.unwrap().line == *line, "{error}");
    }
    (map, plan)
}

const FROZEN_MAP: &str = include_str!("../../../tests/frozen/format-1.map.ron");

#[test]
fn the_frozen_format_5_plan_keeps_its_settings() {
    let damage = [
        ("cascade_chance", "cascade_chanse", 4, "the nearest is \"siege.cascade_chance\""),
        ("0.4", "1.4", 4, "siege.cascade_chance cannot be 1.4"),
        ("0.4", "NaN", 4, "finite"),
        ("30.0", "30.5", 4, "whole number"),
    ];
    let frozen = include_str!("../../../tests/frozen/format-5.siege.ron");
    let (mut map, plan) = check_frozen(frozen, "format-1.map.ron", FROZEN_MAP, &damage);
    plan.apply_settings(&mut map).unwrap();
    assert_eq!((map.rules().siege.cascade_chance, map.rules().siege.crack_unit_damage), (0.4, 30));
}

#[test]
fn the_frozen_format_1_plan_opens_and_saves_unchanged() {
    let damage = [
        ("format-1.map", "gone.map", 3, "there is no map at"),
        ("cannon", "sling", 7, "no weapon \"sling\""),
        ("shots: 2", "shots: 20000", 7, "at most 10000"),
        ("(1, 1))", "(9, 1))", 8, "outside the map"),
        ("\"l1\"", "\"l2\"", 9, "no layer"),
        ("keep", "moat", 10, "no region"),
        ("dwarves", "elves", 5, "no player"),
    ];
    let frozen = include_str!("../../../tests/frozen/format-1.siege.ron");
    let (map, plan) = check_frozen(frozen, "format-1.map.ron", FROZEN_MAP, &damage);
    assert_eq!(plan.steps[3].at.hexes(&map).unwrap(), [Coord::new(2, 0), Coord::new(1, 0)]);
}

#[test]
fn the_frozen_format_2_plan_has_every_step_and_expectation_and_saves_unchanged() {
    let damage = [
        ("runs: 500", "runs: 0", 8, "`runs` must be from 1"),
        ("radius: 1", "radius: 99", 13, "at most 30"),
        ("radius: 1", "radios: 1", 13, "radius"),
        ("Trap(", "Trip(", 17, "Trap"),
        (
            "(at: (1, 0), layer: \"l1\", by: \"dwarves\")",
            "(at: (1, 0), layer: \"l1\", by: \"elves\")",
            19,
            "no player",
        ),
        ("Done(step: 1)", "Done(step: 23)", 48, "22 steps"),
        ("under: 0.05", "under: 5.0", 51, "from 0 to 1"),
    ];
    let frozen = include_str!("../../../tests/frozen/format-2.siege.ron");
    let (_, plan) = check_frozen(frozen, "format-1.map.ron", FROZEN_MAP, &damage);
    assert_eq!(plan.steps.iter().map(|step| step.verb).collect::<Vec<_>>(), Verb::ALL);
    assert_eq!((plan.run, plan.rolls, plan.runs, plan.expect.len()), (3, Rolls::Always, 500, 18));
}
