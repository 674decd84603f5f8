//! What the shared collapse cases in `tests/` leave out: objects, breaches, beats and keys.

use super::*;
use crate::grid::{Coord, Grid};
use crate::id::Id;
use crate::map::{Class, Map, Object, Paint, Plane};
use crate::rules::Rules;
use crate::survey::{self, Breach};

const AT: Coord = Coord::new(20, 20);
const HERE: Target = Target::Hex(AT);

fn hall(layers: &[usize], radius: u32) -> Map {
    let mut map = Map::new(Grid::default(), &Rules::built_in());
    let grid = map.grid();
    for layer in layers {
        let hexes = grid.hex(AT).range(radius).filter_map(|hex| grid.coord(hex));
        map.paint(*layer, hexes, &Paint::put(Plane::State, "raw_cavern"));
    }
    map
}

fn fire(at: Coord, shots: u32) -> Step {
    Step::Fire { at: Target::Hex(at), weapon: "catapult".into(), shots }
}

fn played(map: &Map, steps: Vec<Step>, rolls: Rolls) -> Timeline {
    let mut timeline = Timeline::new(map, &Plan { steps, ..Plan::default() }, rolls);
    timeline.seek(usize::MAX);
    timeline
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
            timeline.map().objects.iter().map(|it| format!("{} {}", it.kind, it.hp)).collect();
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
        let timeline = played(&hall(layers, 0), vec![Step::Collapse { at: HERE }], Rolls::Keyed);
        assert_eq!(survey::breach(timeline.map(), AT), breach);
        assert_eq!(timeline.toll().breaches, usize::from(breach.is_some()));
        assert!(survey::is_sunk(timeline.map(), AT));
    }
}

#[test]
fn a_cascade_spreads_one_ring_a_beat() {
    let mut timeline = played(&hall(&[1], 2), vec![Step::Collapse { at: HERE }], Rolls::Always);
    assert_eq!(timeline.last_beat(), 3);
    for (beat, fallen) in [(1, 1), (2, 7), (3, 19)] {
        timeline.seek(beat);
        assert_eq!(timeline.toll().fallen, fallen);
    }
}

#[test]
fn a_step_that_cannot_act_names_its_rule_and_changes_nothing() {
    let map = hall(&[], 0);
    let demolish = |layer: &str| Step::Demolish { at: HERE, layer: layer.into() };
    let steps = vec![
        fire(AT, 5),
        Step::Collapse { at: HERE },
        Step::CaveIn { at: HERE },
        demolish("l1"),
        demolish("surface"),
    ];
    let timeline = played(&map, steps, Rolls::Always);
    assert_eq!(timeline.events().iter().map(Event::kind).collect::<Vec<_>>(), ["refused"; 5]);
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
    map.paint(1, [far], &Paint::put(Plane::State, "raw_cavern"));
    let techs = [(Id::NONE, vec!["stone_shoring".into()])].into();
    let plan = Plan { techs, steps: vec![fire(far, 9), fire(AT, 1), fire(AT, 2)], ..Plan::default() };
    assert_eq!(alone.len(), 3);
    assert_eq!(rolls(&Timeline::new(&map, &plan, Rolls::Keyed)), alone);
}

#[test]
fn the_frozen_format_1_plan_opens_and_saves_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let (frozen, path) =
        (include_str!("../../tests/frozen/format-1.siege.ron"), folder.path().join("a.siege.ron"));
    let map_text = include_str!("../../tests/frozen/format-1.map.ron");
    std::fs::write(folder.path().join("format-1.map.ron"), map_text).unwrap();
    std::fs::write(&path, frozen).unwrap();
    let file = PlanFile::read(&path).unwrap();
    let map_path = file.map.clone();
    let map = crate::file::parse_map(map_text, crate::text::Syntax::Ron, &Rules::built_in()).unwrap();
    let plan = file.for_map(&map).unwrap();
    assert_eq!(plan.steps[3].target().hexes(&map).unwrap(), [Coord::new(2, 0), Coord::new(1, 0)]);
    plan.save(&path, &map_path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), frozen);

    for (sound, damaged, line, cause) in [
        ("cannon", "sling", 7, "no weapon \"sling\""),
        ("shots: 2", "shots: 20000", 7, "at most 10000"),
        ("(1, 1))", "(9, 1))", 8, "outside the map"),
        ("\"l1\"", "\"l2\"", 9, "no layer"),
        ("keep", "moat", 10, "no region"),
        ("dwarves", "elves", 5, "no player"),
    ] {
        std::fs::write(&path, frozen.replace(sound, damaged)).unwrap();
        let error = PlanFile::read(&path).unwrap().for_map(&map).unwrap_err();
        assert!(error.cause.contains(cause) && error.position.unwrap().line == line, "{error}");
    }
}
