//! What a march costs over holes, through cities and for those who travel light; and what drilling and shoring leave.

use super::*;
use crate::map::LayerIndex;
use crate::map::standard_layers::{L1, L2, TOP};
use crate::progress::Progress;
use crate::rules::Yields;
use crate::survey::{HexValue, LayerOverlay, Overlay, OverlaySource, WalkGraph};

const HOLE: Coord = Coord::new(1, 0);

/// Makes one row of a terrain, so that there is no way round any hex.
fn strip(terrain: &str, rules: &Arc<Rules>) -> Map {
    let mut map = Map::new(Grid::new(8, 1, Layout::default(), Wrap::default()).unwrap(), rules);
    map.paint(TOP, map.grid().coords(), &Paint::put(Plane::Terrain, terrain));
    map
}

/// Makes hills with everything on them, over `floors` void floors at [`HOLE`].
fn breached(floors: usize, rules: &Arc<Rules>) -> Map {
    let mut map = strip("hills", rules);
    for extra in ["road", "railroad", "river", "fortress", "mine"] {
        map.paint(TOP, [HOLE], &Paint::put(Plane::Extras, extra));
    }
    map.objects
        .add(Object { id: "keep".into(), ..Object::new(Class::City, Id::NONE, "surface".into(), HOLE) });
    for floor in 1..=floors {
        map.paint(LayerIndex::new(floor), [HOLE], &Paint::put(Plane::State, "void"));
    }
    map
}

/// Gives the turns that a unit takes from (0, 0) to a hex of the same row and layer, which its reach must agree with.
fn turns_to(map: &Map, kind: &str, layer: LayerIndex, column: u32) -> u32 {
    let mut map = map.clone();
    let layer_id = map.layer(layer).id().clone();
    place(&mut map, "walker", kind, "none", layer_id.as_str(), at(0, 0));
    let goal = at(column, 0);
    let step = Step { actor: "walker".into(), ..Step::on(Verb::March, &layer_id, goal) };
    let turns = Aftermath::of(&played(&map, vec![step], Rolls::Keyed)).effort.turns.0;
    let unit = map.require_object(Class::Unit, &"walker".into()).unwrap();
    let reach =
        Traveller::of(&map, &TechOverrides::new(), unit).unwrap().reach(99, &Progress::default()).unwrap();
    assert!(reach.contains(&((layer, goal), turns)));
    turns
}

#[test]
fn entering_a_hole_costs_any_unit_three_moves_for_each_void_floor() {
    let rules = Rules::built_in();
    // A warrior has one move, and an explorer two.
    assert_eq!(
        [0, 1, 2, 3].map(|floors| turns_to(&breached(floors, &rules), "warrior", TOP, 1)),
        [0, 3, 6, 9]
    );
    assert_eq!([1, 2, 3].map(|floors| turns_to(&breached(floors, &rules), "explorer", TOP, 1)), [2, 3, 5]);

    let mut roofed = breached(3, &rules);
    roofed.paint(L2, [HOLE], &Paint::put(Plane::State, "solid_rock"));
    assert_eq!(turns_to(&roofed, "warrior", TOP, 1), 3, "a void under rock is no part of the breach");
    roofed.paint(L1, [HOLE], &Paint::put(Plane::State, "solid_rock"));
    assert_eq!(turns_to(&roofed, "warrior", TOP, 1), 0, "a surface that has only sunk keeps its railroad");
}

#[test]
fn the_costs_of_holes_and_light_travel_are_data() {
    let modded = modded(
        r#"siege: (breach_move_cost: 5, filled_ravine_move_cost: 2), units: [(id: "warrior", max_surface_move_cost: 0.5)]"#,
    );
    let filled = |floors, rules| {
        let mut map = breached(floors, rules);
        map.paint(TOP, [HOLE], &Paint::put(Plane::Extras, "rubble_fill"));
        turns_to(&map, "warrior", TOP, 1)
    };
    let built_in = Rules::built_in();
    // A sinkhole swallows its fill.
    assert_eq!([filled(1, &built_in), filled(1, &modded), filled(2, &modded)], [3, 2, 10]);
    assert_eq!(turns_to(&strip("hills", &modded), "warrior", TOP, 6), 3);
}

#[test]
fn a_hole_yields_nothing_and_gives_no_defence() {
    let map = breached(2, &Rules::built_in());
    assert_eq!(
        HexValue::at(&map, TOP, HOLE),
        HexValue { yields: Yields::default(), move_cost: Some(6.0), defence_percent: 100 }
    );
    let marks = [Overlay::Yields, Overlay::MoveCost, Overlay::Defence]
        .map(|overlay| LayerOverlay::new(overlay, &map, TOP, None).mark(HOLE).unwrap());
    assert_eq!(marks, ["0", "6", "+0%"]);
    assert_eq!(WalkGraph::new(&map).outwards((TOP, at(0, 0))).nth(1), Some(((TOP, HOLE), 6.0)));
}

#[test]
fn light_travellers_pay_a_third_of_a_move_on_the_surface_alone() {
    let mut map = strip("mountains", &Rules::built_in());
    map.paint(L1, map.grid().coords(), &Paint::put(Plane::Terrain, "mushroom_forest"));
    for kind in ["explorer", "partisan", "alpine_troops"] {
        assert_eq!(
            [(0, 6), (0, 7), (1, 6)].map(|(layer, hexes)| turns_to(
                &map,
                kind,
                LayerIndex::new(layer),
                hexes
            )),
            [1, 2, 6]
        );
    }
    assert_eq!(turns_to(&map, "scout", TOP, 6), 9);
    map.paint(TOP, [at(3, 0)], &Paint::put(Plane::Extras, "railroad"));
    assert_eq!(turns_to(&map, "explorer", TOP, 7), 1, "a railroad is still free");
}

#[test]
fn a_citys_hex_has_one_road() {
    let mut map = strip("plains", &Rules::built_in());
    map.paint(TOP, [at(1, 0), at(3, 0)], &Paint::put(Plane::Extras, "road"));
    for (id, column) in [("near", 1), ("far", 2)] {
        let city = Object::new(Class::City, Id::NONE, "surface".into(), at(column, 0));
        map.objects.add(Object { id: id.into(), ..city });
    }
    assert_eq!(turns_to(&map, "warrior", TOP, 3), 1);
    assert_eq!([1, 2, 3, 4].map(|column| HexValue::at(&map, TOP, at(column, 0)).yields.trade), [1, 1, 1, 0]);
}

#[test]
fn a_drill_is_spent_by_one_use_but_another_may_take_over() {
    let mut map = hall(&[1], 1);
    place(&mut map, "first", "siege_drill", "none", "surface", AT);
    let steps = r#"Drill(at: (21, 20), layer: "surface"), Drill(at: (19, 20), layer: "surface"),
        March(to: (21, 20), layer: "l1", unit: "first")"#;
    let timeline = Timeline::play_uncancelled(&map, &plan(steps));
    assert_eq!(
        [0, 1, 2].map(|step| refusal_text(&timeline, step)),
        ["it is done", "Siege Drill has used up its drillings: it can march, but not drill", "it is done"]
    );
    place(&mut map, "second", "siege_drill", "none", "surface", AT);
    assert_eq!(Timeline::play_uncancelled(&map, &plan(steps)).refusal(1), None);
}

#[test]
fn a_way_in_drills_no_more_often_than_its_drill_can() {
    let drilled_way = |map: &Map| {
        let ways = ways_in(map, &TechOverrides::new(), &"keep".into(), &"drill".into(), &Progress::default());
        ways.unwrap().swap_remove(AttackVector::Drill.index())
    };
    // The city lies over L2 alone, and a cave beside it goes through L1 and L2.
    let mut map = hall(&[2], 1);
    map.paint(L1, [at(21, 20), at(22, 20)], &Paint::put(Plane::State, "raw_cavern"));
    map.objects.add(Object { id: "keep".into(), ..Object::new(Class::City, Id::NONE, "surface".into(), AT) });
    place(&mut map, "drill", "siege_drill", "none", "surface", at(23, 20));
    assert_eq!(drilled_way(&map).route, None);

    map.paint(L1, [AT], &Paint::put(Plane::State, "raw_cavern"));
    // The drill goes one hex to the cave, drills for two turns, goes down, and goes two hexes along L1.
    assert_eq!(drilled_way(&map).route.unwrap().turns(), (6, 6));

    map.paint(L1, [at(24, 20)], &Paint::put(Plane::State, "raw_cavern"));
    let wasted = Timeline::play_uncancelled(&map, &plan(r#"Drill(at: (24, 20), layer: "surface")"#));
    assert_eq!(drilled_way(wasted.map()).remarks[0], "the drill has used up its drillings");
}

#[test]
fn shoring_mends_the_building_on_its_hex_and_no_other() {
    for (state, hp) in [("raw_cavern", 75), ("cracked", 55), ("cracked_chamber", 80)] {
        let mut map = hall(&[1, 2], 0);
        map.paint(L1, [AT], &Paint::put(Plane::State, state));
        for layer in ["l1", "l2"] {
            map.objects.add(Object { hp, ..Object::new(Class::Building, "forge".into(), layer.into(), AT) });
        }
        let mason = Object::new(Class::Unit, "engineer".into(), "l1".into(), AT);
        map.objects.add(Object { id: "mason".into(), hp: 40, ..mason });
        let timeline = Timeline::play_uncancelled(&map, &plan(r#"Shore(at: (20, 20), layer: "l1")"#));
        assert_eq!(
            timeline.map().objects.iter().map(|object| object.hp).collect::<Vec<_>>(),
            [100, 40, hp],
            "{state}"
        );
    }
}
