//! A march or a way in that has no route names what is in its way.

use super::*;
use crate::map::standard_layers::{L1, TOP};
use crate::map::{LayerIndex, Player};
use crate::progress::Progress;

/// Makes one row, with a corridor along L1. A warrior of the orcs stands at the west end of the `layer`.
fn corridor(layer: &str) -> Map {
    let grid = Grid::new(8, 1, Layout::default(), Wrap::default()).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    map.paint(L1, grid.coords(), &Paint::put(Plane::State, "raw_cavern"));
    map.metadata_mut().players.push(Player {
        id: "dwarves".into(),
        faction: "dwarf".into(),
        ..Player::default()
    });
    map.metadata_mut().players.push(Player { id: "orcs".into(), ..Player::default() });
    place(&mut map, "raider", "warrior", "orcs", layer, at(0, 0));
    map
}

fn connect(map: &mut Map, kind: &str, column: u32) {
    map.objects.add(Object::new(Class::Connection, kind.into(), "surface".into(), at(column, 0)));
}

fn found_city(map: &mut Map, column: u32) {
    let city = Object::new(Class::City, Id::NONE, "surface".into(), at(column, 0));
    map.objects.add(Object { id: "keep".into(), owner: "dwarves".into(), ..city });
}

fn put(map: &mut Map, layer: LayerIndex, column: u32, plane: Plane, id: &str) {
    map.paint(layer, [at(column, 0)], &Paint::put(plane, id));
}

/// Says why the raider cannot march to the east end of L1.
fn refusal(map: &Map) -> String {
    let timeline =
        Timeline::play_uncancelled(map, &plan(r#"March(to: (7, 0), layer: "l1", unit: "raider")"#));
    refusal_text(&timeline, 0)
}

#[test]
fn a_refused_march_names_the_right_that_it_lacks_for_a_connection() {
    for (kind, cause) in [
        (
            "mine_shaft",
            "the Mine Shaft at (2, 0) on Surface needs the tech Underground Movement, which is unknown to Orcs",
        ),
        ("cavern_entrance", "the Cavern Entrance at (2, 0) on Surface has not been discovered by Orcs"),
        ("sapper_dig", "the Sapper Dig at (2, 0) on Surface is only for a Tunnel Sapper"),
        ("drill_breach", "the Drill Breach at (2, 0) on Surface is only for heavy units"),
    ] {
        let mut map = corridor("surface");
        connect(&mut map, kind, 2);
        assert_eq!(refusal(&map), cause);
    }
    let mut map = corridor("surface");
    assert_eq!(
        refusal(&map),
        "no tunnel, connection or breach leads from where the unit stands to (7, 0) on L1"
    );
    found_city(&mut map, 5);
    assert_eq!(
        refusal(&map),
        "no tunnel, connection or breach leads from where the unit stands to (7, 0) on L1, apart from the descent of \
         Keep at (5, 0), which only units of Dwarves may use"
    );
    // The descent is one barrier and the other way has two, but only those two can be removed.
    connect(&mut map, "cavern_entrance", 1);
    put(&mut map, L1, 3, Plane::State, "rubble");
    assert_eq!(
        refusal(&map),
        "the Cavern Entrance at (1, 0) on Surface has not been discovered by Orcs; then Rubble blocks the way at (3, 0) on L1"
    );

    let mut map = corridor("surface");
    connect(&mut map, "mine_shaft", 2);
    put(&mut map, TOP, 2, Plane::Owner, "dwarves");
    map.metadata_mut().players[1].techs.push("underground_movement".into());
    assert_eq!(
        refusal(&map),
        "the Mine Shaft at (2, 0) on Surface is held by Dwarves, and must be seized first"
    );
}

#[test]
fn a_refused_march_names_the_ground_or_the_enemy_in_its_way() {
    for (plane, id, cause) in [
        (Plane::Terrain, "underground_river", "the Underground River at (3, 0) on L1 has no Bridge"),
        (Plane::Terrain, "chasm", "Chasm blocks the way at (3, 0) on L1"),
        (Plane::State, "rubble", "Rubble blocks the way at (3, 0) on L1"),
        (
            Plane::State,
            "solid_rock",
            "no tunnel, connection or breach leads from where the unit stands to (7, 0) on L1",
        ),
    ] {
        let mut map = corridor("l1");
        put(&mut map, L1, 3, plane, id);
        put(&mut map, L1, 4, plane, id);
        assert_eq!(refusal(&map), cause);
    }
    let mut map = corridor("l1");
    place(&mut map, "patrol", "warrior", "dwarves", "l1", at(3, 0));
    let wall = Object::new(Class::Building, "wall".into(), "l1".into(), at(5, 0));
    map.objects.add(Object { owner: "dwarves".into(), ..wall });
    assert_eq!(
        refusal(&map),
        "Warrior of Dwarves blocks the way at (3, 0) on L1; then Wall of Dwarves blocks the way at (5, 0) on L1"
    );
}

#[test]
fn a_refused_march_names_a_breach_that_is_filled_or_under_water() {
    for (layer, plane, id, cause) in [
        (
            "surface",
            Plane::Extras,
            "rubble_fill",
            "the ravine at (3, 0) is filled, so only light units can cross it",
        ),
        ("l1", Plane::Terrain, "lake", "the breach at (3, 0) is under water"),
    ] {
        let mut map = corridor(layer);
        put(&mut map, L1, 3, Plane::State, "void");
        put(&mut map, TOP, 3, plane, id);
        assert_eq!(refusal(&map), cause);
    }
}

#[test]
fn of_two_shut_routes_the_one_with_fewer_barriers_is_named() {
    let mut map = corridor("surface");
    connect(&mut map, "mine_shaft", 1);
    put(&mut map, L1, 3, Plane::Terrain, "underground_river");
    connect(&mut map, "cavern_entrance", 6);
    assert_eq!(refusal(&map), "the Cavern Entrance at (6, 0) on Surface has not been discovered by Orcs");
}

#[test]
fn a_shut_way_in_and_a_failed_expectation_name_their_causes() {
    let mut map = corridor("surface");
    found_city(&mut map, 7);
    connect(&mut map, "cavern_entrance", 1);
    place(&mut map, "sapper", "tunnel_sapper", "orcs", "surface", at(0, 0));
    place(&mut map, "expert", "demolitions_expert", "dwarves", "l1", at(7, 0));
    place(&mut map, "patrol", "warrior", "dwarves", "l1", at(3, 0));
    put(&mut map, TOP, 5, Plane::Terrain, "lake");
    let ways =
        ways_in(&map, &TechOverrides::new(), &"keep".into(), &"orcs".into(), &Progress::default()).unwrap();
    assert_eq!(
        ways[AttackVector::Assault.index()].remarks[1..],
        ["Lake blocks the way at (5, 0) on Surface"]
    );
    assert_eq!(
        ways[AttackVector::Tunnel.index()].remarks[1..],
        ["Warrior of Dwarves blocks the way at (3, 0) on L1"]
    );

    put(&mut map, L1, 6, Plane::State, "solid_rock");
    let ways =
        ways_in(&map, &TechOverrides::new(), &"keep".into(), &"orcs".into(), &Progress::default()).unwrap();
    assert_eq!(
        ways[AttackVector::Sapper.index()].remarks[1..],
        ["Demolitions Expert at (7, 0) on L1 cancels the dig"]
    );

    let route = Expectation::Route { unit: "raider".into(), to: Target::Hex(at(2, 0)), layer: "l1".into() };
    let verdicts =
        verdicts(&map, &Plan { expect: vec![route], ..Plan::default() }, &Progress::default()).unwrap();
    assert!(verdicts[0].actual.ends_with("has not been discovered by Orcs"), "{verdicts:?}");
}
