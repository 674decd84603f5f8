//! A pinned result holds the whole of a run, however large.

use super::*;
use crate::map::Reshape;
use crate::map::standard_layers::{L1, L2, TOP};
use crate::progress::Progress;

const FAR: Coord = Coord::new(40, 30);

/// Makes a hall of 91 columns on two floors with a unit in each, which all fall. The plan also caves in a far hex of rock.
fn great_fall() -> (Map, Plan) {
    let mut map = hall(&[1, 2], 5);
    let grid = map.grid();
    for (number, at) in grid.hex(AT).range(5).filter_map(|hex| grid.coord(hex)).enumerate() {
        place(&mut map, &format!("miner_{number}"), "warrior", "none", "l1", at);
    }
    let mut plan = Plan { rolls: Rolls::Always, ..plan("Collapse(at: (20, 20)), CaveIn(at: (40, 30))") };
    plan.expect = pin_result(&map, &plan, &Progress::default()).unwrap();
    (map, Plan::parse(&plan.text("a.map.ron").unwrap()).unwrap())
}

fn failures(map: &Map, plan: &Plan) -> Vec<String> {
    let verdicts = verdicts(map, plan, &Progress::default()).unwrap();
    verdicts.into_iter().filter(|verdict| !verdict.holds).map(|verdict| verdict.actual).collect()
}

#[test]
fn a_pinned_result_fails_on_any_other_outcome_and_names_the_first_hex() {
    let (map, plan) = great_fall();
    assert_eq!(failures(&map, &plan), [""; 0]);
    let after = |change: &dyn Fn(&mut Map)| {
        let mut map = map.clone();
        change(&mut map);
        failures(&map, &plan)
    };
    assert_eq!(
        after(&|map| map.paint(L1, [FAR], &Paint::put(Plane::State, "raw_cavern"))),
        ["at (40, 30) on L1 the hex becomes Cracked, but the pinned result is: nothing changes"]
    );
    // The last row of the hall runs from (17, 25) to (22, 25).
    assert_eq!(
        after(&|map| map.paint(L2, [at(22, 25), at(20, 25)], &Paint::put(Plane::State, "solid_rock"))),
        ["at (20, 25) on L2 nothing changes, but the pinned result is: the hex becomes Void"]
    );
    assert_eq!(
        after(&|map| place(map, "sentry", "warrior", "none", "surface", AT)),
        ["at (20, 20) on Surface sentry lies in the hole, but the pinned result is: nothing changes"]
    );
    let another_dies = after(&|map| {
        let spared = Object::clone(&map.objects.at(at(22, 25))[0]);
        map.objects.remove(&spared);
        map.objects.add(Object { layer: "l3".into(), ..spared });
        place(map, "guest", "warrior", "none", "l1", at(22, 25));
    });
    assert_eq!(another_dies.len(), 1);
    assert!(another_dies[0].starts_with("at (22, 25) on L1 the hex becomes Void and guest is gone, but"));
    assert_eq!(after(&|map| map.paint(TOP, [FAR], &Paint::put(Plane::Terrain, "hills"))), [""; 0]);
}

#[test]
fn a_pinned_result_holds_wounds_and_the_turns_of_its_steps() {
    let mut map = hall(&[1], 1);
    place(&mut map, "miner", "warrior", "none", "l1", at(19, 20));
    let mut plan = plan(r#"March(to: (20, 20), layer: "l1", unit: "miner"), CaveIn(at: (20, 20))"#);
    plan.expect = pin_result(&map, &plan, &Progress::default()).unwrap();
    assert_eq!(failures(&map, &plan), [""; 0]);

    let mut slower = map.clone();
    slower.paint(L1, [AT], &Paint::put(Plane::Terrain, "mushroom_forest"));
    assert_eq!(failures(&slower, &plan), ["the work takes 2 turns, but the pinned result is: 1 turn"]);

    // Half a turn in a lava tube costs 5 HP, and the crack 10.
    map.paint(L1, [AT], &Paint::put(Plane::Terrain, "lava_tube"));
    let failure = &failures(&map, &plan)[0];
    assert!(failure.starts_with("at (20, 20) on L1") && failure.contains("85 HP, but"), "{failure}");
}

#[test]
fn a_pinned_fall_takes_a_span_for_each_row_and_is_the_only_use_of_format_3() {
    let mut plan = Plan { rolls: Rolls::Always, ..plan("Collapse(at: (20, 20))") };
    plan.expect = pin_result(&hall(&[1], 19), &plan, &Progress::default()).unwrap();
    let text = plan.text("a.map.ron").unwrap();
    // 1,141 columns lie in 39 rows.
    assert!(text.contains("format: 3") && text.contains("count: 1141") && text.len() < 1200, "{text}");
    plan.expect.pop();
    assert!(plan.text("a.map.ron").unwrap().contains("format: 2"));
}

#[test]
fn a_pinned_result_follows_a_resize() {
    let (map, plan) = great_fall();
    let resized = |reshape: Reshape| {
        let map = map.reshaped(reshape).unwrap();
        let mut plan = plan.clone();
        let dropped = plan.retarget(&Names::of(&map), &|target| match target {
            Target::Hex(at) => {
                let Some(new) = reshape.coord(*at, map.grid()) else { return false };
                *at = new;
                true
            }
            Target::Region(_) => true,
        });
        plan.expect.retain(|expectation| matches!(expectation, Expectation::Outcome { .. }));
        assert_eq!((plan.expect.len(), failures(&map, &plan)), (1, Vec::new()));
        dropped
    };
    let unchanged = Reshape::none(map.grid());
    assert_eq!(resized(Reshape { margins: [3, 1, 0, 2], ..unchanged }), [""; 0]);
    assert_eq!(resized(Reshape { shift: [-20, 0], wrap: Wrap::X, ..unchanged }), [""; 0]);
    // The top row of the hall has six columns, each with two floors and a unit.
    assert_eq!(
        resized(Reshape { margins: [0, -16, 0, 0], ..unchanged }),
        ["18 changes of the pinned result"]
    );
}

#[test]
fn the_frozen_format_3_plan_opens_and_saves_unchanged() {
    let damage = [
        ("(1, 0, 2)", "(1, 0, 0)", 10, "a length"),
        ("(1, 0, 2)", "(4294967295, 0, 4294967295)", 10, "a length"),
        ("(1, 0, 2)", "(1, 0, 99)", 9, "outside the map"),
        ("\"l1\"", "\"l9\"", 9, "no layer"),
        ("Owner(", "Ownr(", 11, "Ownr"),
    ];
    let frozen = include_str!("../../../tests/frozen/format-3.siege.ron");
    let (map, plan) = check_frozen(frozen, "format-1.map.ron", FROZEN_MAP, &damage);
    assert_eq!(
        plan.expect[0].describe(&Names::of(&map)),
        "the run makes exactly the 12 changes pinned in the plan"
    );
}
