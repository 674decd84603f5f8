//! Each action's refusals, efforts and routes. The plans in `maps/lessons` show each one done.

use super::*;
use crate::map::standard_layers::{L1, L3, TOP};
use crate::progress::Progress;

#[test]
fn each_action_is_refused_with_its_rule_and_changes_nothing() {
    let cases = [
        ("works", r#"Trap(at: (7, 4), layer: "l1")"#, "someone owns"),
        ("works", r#"Trap(at: (9, 0), layer: "l1")"#, "needs a hollow"),
        ("works", r#"Trap(at: (9, 4), layer: "l1"), Trap(at: (9, 4), layer: "l1")"#, "already"),
        ("trap", r#"Seal(at: (8, 4), layer: "l1")"#, "needs the tech Sealed Warrens"),
        ("works", r#"Seal(at: (10, 4), layer: "l1")"#, "only an empty hex"),
        ("works", r#"Seal(at: (7, 4), layer: "l1")"#, "only its owner"),
        (
            "works",
            r#"Seal(at: (9, 4), layer: "l1"), Excavate(at: (9, 4), layer: "l1")"#,
            "cannot be dug again",
        ),
        ("works", r#"Excavate(at: (9, 4), layer: "l1")"#, "only solid rock"),
        ("works", r#"Excavate(at: (1, 1), layer: "l1", by: "dwarves")"#, "land that they own"),
        ("works", r#"Excavate(at: (9, 1), layer: "l1", by: "raiders")"#, "land that they own"),
        ("works", r#"Excavate(at: (9, 1), layer: "l2")"#, "only if the floor above it is hollow"),
        ("trap", r#"Excavate(at: (9, 4), layer: "l2")"#, "needs the tech Deep Warrens"),
        (
            "works",
            r#"Excavate(at: (9, 4), layer: "l2"), Excavate(at: (9, 4), layer: "l3")"#,
            "excavating L3 needs a Mason Lodge of level 4",
        ),
        ("works", r#"Shore(at: (9, 4), layer: "l1")"#, "a unit on the hex on L1, of the kind Engineer"),
        ("works", r#"Shore(at: (10, 4), layer: "l1")"#, "raw or cracked"),
        ("works", r#"Clear(at: (8, 4), layer: "l1")"#, "a unit beside the hex"),
        ("works", r#"Clear(at: (9, 4), layer: "l1")"#, "only rubble"),
        ("works", r#"Fill(at: (4, 4))"#, "Engineer"),
        ("works", r#"Fill(at: (5, 4))"#, "no ravine"),
        (
            "works",
            r#"Excavate(at: (9, 4), layer: "l2"), Collapse(at: (9, 4)), Fill(at: (9, 4))"#,
            "sinkhole cannot",
        ),
        ("works", r#"Discover(at: (5, 4), layer: "l1")"#, "Scout or Explorer or Cartographer"),
        ("works", r#"Discover(at: (7, 4), layer: "l1"), Discover(at: (7, 4), layer: "l1")"#, "already"),
        ("works", r#"Discover(at: (9, 4), layer: "l1")"#, "no natural cave"),
        ("works", r#"Claim(at: (7, 4), layer: "l1", by: "dwarves")"#, "discovered"),
        ("works", r#"Claim(at: (9, 4), layer: "l1", by: "raiders")"#, "an owner already"),
        ("works", r#"BuildShaft(at: (10, 4), layer: "l1")"#, "both ends of the connection must be passable"),
        ("works", r#"BuildBridge(at: (9, 4), layer: "l1")"#, "an underground river"),
        ("works", r#"March(to: (7, 4), layer: "l1", unit: "mason")"#, "Rubble blocks the way at (8, 4)"),
        ("works", r#"March(to: (8, 4), layer: "l1", unit: "mason")"#, "cannot stand"),
        ("works", r#"March(to: (7, 3), layer: "surface", unit: "gun")"#, "blocks the hex"),
        ("sapper", r#"Dig(at: (9, 4), layer: "l1")"#, "Tunnel Sapper"),
        ("sapper", r#"DigDown(at: (6, 4), layer: "surface", unit: "escort")"#, "escort is not such a unit"),
        ("drill", r#"Drill(at: (10, 4), layer: "surface")"#, "Siege Drill"),
        ("drill", r#"Drill(at: (6, 4), layer: "surface")"#, "both ends of the connection must be passable"),
        ("shaft", r#"Seize(at: (7, 4), layer: "surface", unit: "raider")"#, "no mine shaft"),
        ("shaft", r#"CollapseShaft(at: (8, 4), layer: "surface", by: "raiders")"#, "held by Dwarves"),
    ];
    for (name, steps, rule) in cases {
        let map = lesson(name);
        let mut plan = plan(steps);
        let timeline = Timeline::play_uncancelled(&map, &plan);
        plan.steps.pop();
        let refusal = refusal_text(&timeline, plan.steps.len());
        assert!(refusal.contains(rule), "{steps}: {refusal}");
        assert!(*timeline.map() == *Timeline::play_uncancelled(&map, &plan).map(), "{steps}");
    }
}

#[test]
fn excavating_and_shoring_report_the_turns_of_the_source() {
    let mut map = lesson("works");
    map.objects.add(Object {
        level: 4,
        owner: "dwarves".into(),
        ..Object::new(Class::Building, "mason_lodge".into(), "l1".into(), at(12, 4))
    });
    let steps = r#"Excavate(at: (9, 3), layer: "l1"), Excavate(at: (9, 3), layer: "l2"), Excavate(at: (9, 3), layer: "l3"),
        March(to: (9, 3), layer: "l1", unit: "mason"), Shore(at: (9, 3), layer: "l1")"#;
    let timeline = Timeline::play_uncancelled(&map, &plan(steps));
    let turns = timeline.events().iter().filter_map(|event| Some(event.effort(map.rules())?.turns));
    assert_eq!(turns.collect::<Vec<_>>(), [(4, 6), (8, 10), (12, 15), (1, 1), (2, 3)]);
    assert_eq!(Aftermath::of(&timeline).effort.turns, (27, 35));
    let dug = &timeline.map().hex(L3, at(9, 3)).content;
    assert_eq!(
        [Plane::State, Plane::Origin, Plane::Owner].map(|plane| dug[plane].as_str()),
        ["raw_cavern", "excavated", "dwarves"]
    );
}

#[test]
fn shoring_mends_a_cracked_chamber_and_leaves_a_cave_natural() {
    let mut map = hall(&[1], 0);
    place(&mut map, "mason", "engineer", "none", "l1", AT);
    for (state, shored) in [("cracked", "finished_cavern"), ("cracked_chamber", "developed_chamber")] {
        map.paint(L1, [AT], &Paint::put(Plane::State, state));
        let timeline = played(&map, vec![Step::on(Verb::Shore, &"l1".into(), AT)], Rolls::Keyed);
        let content = &timeline.map().hex(L1, AT).content;
        assert!(content[Plane::State] == shored && content[Plane::Origin].is_none());
    }
}

/// Makes a corridor from (0, 0) on L1, with a unit on its first hex.
fn corridor(terrain: &str, length: u32, kind: &str) -> Map {
    let mut map = hall(&[], 0);
    map.paint(L1, (0..=length).map(|column| at(column, 0)), &Paint::put(Plane::Terrain, terrain));
    place(&mut map, "walker", kind, "none", "l1", at(0, 0));
    map
}

#[test]
fn a_march_takes_the_turns_of_its_ground_and_heat_hurts_the_unprotected() {
    for (terrain, length, kind, turns, hp) in [
        ("cavern", 6, "warrior", 6, Some(100)),
        ("cavern", 6, "scout", 3, Some(100)),
        ("mushroom_forest", 6, "warrior", 12, Some(100)),
        ("lava_tube", 6, "warrior", 3, Some(70)),
        ("lava_tube", 6, "siege_drill", 3, Some(100)),
        ("lava_tube", 30, "warrior", 10, None),
    ] {
        let map = corridor(terrain, length, kind);
        let timeline = Timeline::play_uncancelled(
            &map,
            &plan(&format!(r#"March(to: ({length}, 0), layer: "l1", unit: "walker")"#)),
        );
        let walker = timeline.map().require_object(Class::Unit, &"walker".into()).ok();
        assert_eq!(
            (Aftermath::of(&timeline).effort.turns.0, walker.map(|unit| unit.hp)),
            (turns, hp),
            "{kind} in {terrain}"
        );
    }
}

#[test]
fn each_connection_lets_through_only_those_whom_the_rules_name() {
    for (connection, kind, techs, is_discovered, passes) in [
        ("mine_shaft", "warrior", &["underground_movement"][..], false, true),
        ("mine_shaft", "warrior", &[], true, false),
        ("cavern_entrance", "warrior", &[], true, true),
        ("cavern_entrance", "warrior", &["underground_movement"], false, false),
        ("sapper_dig", "tunnel_sapper", &[], false, true),
        ("sapper_dig", "cannon", &[], true, false),
        ("drill_breach", "cannon", &[], false, true),
        ("drill_breach", "tunnel_sapper", &[], true, false),
    ] {
        let mut map = hall(&[1], 0);
        map.paint(L1, is_discovered.then_some(AT), &Paint::put(Plane::Discovered, "orcs"));
        map.objects.add(Object::new(Class::Connection, connection.into(), "surface".into(), AT));
        place(&mut map, "walker", kind, "orcs", "surface", AT);
        let techs = [("orcs".into(), techs.iter().map(|tech| Id::new(tech)).collect())].into();
        let traveller =
            Traveller::of(&map, &techs, map.require_object(Class::Unit, &"walker".into()).unwrap()).unwrap();
        assert_eq!(
            traveller.route(&[(L1, AT)], &Progress::default()).unwrap().is_some(),
            passes,
            "{kind} in {connection}"
        );
    }
}

#[test]
fn nobody_passes_a_breach_under_water() {
    for (terrain, passes) in [("plains", true), ("lake", false)] {
        let mut map = hall(&[1], 1);
        map.paint(L1, [AT], &Paint::put(Plane::State, "void"));
        map.paint(TOP, [AT], &Paint::put(Plane::Terrain, terrain));
        place(&mut map, "walker", "warrior", "none", "surface", at(18, 20));
        let timeline =
            Timeline::play_uncancelled(&map, &plan(r#"March(to: (21, 20), layer: "l1", unit: "walker")"#));
        assert_eq!(timeline.refusal(0).is_none(), passes);
    }
}

#[test]
fn a_reach_is_the_hexagon_of_its_moves_and_crosses_the_seam() {
    let grid = Grid::new(12, 12, Layout::default(), Wrap::Both).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    place(&mut map, "walker", "scout", "none", "surface", at(0, 0));
    let traveller = Traveller::of(
        &map,
        &TechOverrides::new(),
        map.require_object(Class::Unit, &"walker".into()).unwrap(),
    )
    .unwrap();
    assert_eq!(
        [0, 1, 2].map(|turns| traveller.reach(turns, &Progress::default()).unwrap().len()),
        [1, 19, 61]
    );
}

#[test]
fn each_way_in_has_its_turns() {
    let turns = |name: &str, attacker: &str, vector: AttackVector| {
        let ways = ways_in(
            &lesson(name),
            &TechOverrides::new(),
            &"greyhold".into(),
            &attacker.into(),
            &Progress::default(),
        );
        ways.unwrap()[vector.index()].route.as_ref().map(|route| route.turns().0)
    };
    // The assault crosses three hexes of plain, three of hills at two moves each, and spends a third of a move on the city's road.
    assert_eq!(turns("shaft", "raider", AttackVector::Assault), Some(3 + 6 + 1));
    // The raider goes to the shaft on the first hill, down it, and three hexes along L1.
    assert_eq!(turns("shaft", "raider", AttackVector::Shaft), Some(5 + 1 + 3));
    // The raider goes two hexes to the entrance, down it, and eight along L1.
    assert_eq!(turns("tunnel", "raider", AttackVector::Tunnel), Some(2 + 1 + 8));
    // The sapper crosses two hills, digs for three turns, goes down, and walks two hexes along L1.
    assert_eq!(turns("sapper", "sapper", AttackVector::Sapper), Some(4 + 3 + 1 + 2));
    assert_eq!(
        [AttackVector::Tunnel, AttackVector::Sapper, AttackVector::Breach]
            .map(|by| turns("shaft", "raider", by)),
        [None; 3]
    );
}

#[test]
fn a_wounded_unit_has_no_way_in_through_heat_that_a_fresh_one_survives() {
    // Six hexes of lava tube take three turns, at 10 HP each.
    for (hp, survives) in [(100, true), (30, false)] {
        let mut map = corridor("lava_tube", 6, "warrior");
        map.objects.remove_at(at(0, 0), |_| true);
        let on_surface =
            |class, kind: &str, column| Object::new(class, kind.into(), "surface".into(), at(column, 0));
        map.objects.add(on_surface(Class::Connection, "cavern_entrance", 0));
        map.objects.add(Object { id: "keep".into(), ..on_surface(Class::City, "none", 6) });
        map.objects.add(Object { id: "raider".into(), hp, ..on_surface(Class::Unit, "warrior", 0) });
        let ways =
            ways_in(&map, &TechOverrides::new(), &"keep".into(), &"raider".into(), &Progress::default());
        let way = &ways.unwrap()[AttackVector::Tunnel.index()];
        assert_eq!(way.route.is_some(), survives, "{hp} HP: {:?}", way.remarks);
        assert_eq!(way.remarks == ["the heat on the way would kill the unit"], !survives);
    }
}

#[test]
fn a_drill_must_step_aside_to_breach_the_hex_that_it_stands_on() {
    let mut map = hall(&[1], 0);
    map.objects.add(Object { id: "keep".into(), ..Object::new(Class::City, Id::NONE, "surface".into(), AT) });
    place(&mut map, "drill", "siege_drill", "none", "surface", AT);
    let turns = |map: &Map| {
        let ways = ways_in(map, &TechOverrides::new(), &"keep".into(), &"drill".into(), &Progress::default());
        ways.unwrap()[AttackVector::Drill.index()].route.as_ref().map(|route| route.turns().0)
    };
    assert_eq!(turns(&map), Some(1 + 2 + 1 + 1));
    map.paint(TOP, map.grid().neighbours(AT), &Paint::put(Plane::Terrain, "lake"));
    assert_eq!(turns(&map), None);
}

#[test]
fn an_action_that_names_no_unit_falls_to_one_that_may_do_it() {
    let mut map = hall(&[1, 2], 0);
    map.paint(L1, [AT], &Paint::put(Plane::Owner, "dwarves"));
    place(&mut map, "guest", "engineer", "elves", "l1", AT);
    place(&mut map, "host", "engineer", "dwarves", "l1", AT);
    let timeline = Timeline::play_uncancelled(&map, &plan(r#"BuildShaft(at: (20, 20), layer: "l1")"#));
    assert!(timeline.map().leads_down(L1, AT));
}

#[test]
fn a_cave_that_nobody_owns_is_not_known_to_a_unit_that_nobody_owns() {
    assert!(!hall(&[1], 0).is_known_to(&"none".into(), L1, AT));
}

#[test]
fn a_run_stops_firing_at_its_limit() {
    let barrage = plan(r#"Barrage(at: (20, 20), radius: 10, weapon: "catapult", shots: 10000)"#);
    let map = hall(&[1], 10);
    let mut shots = 0;
    let mut last = None;
    let mut state = siege_state::SiegeState::new(&map, &barrage.techs);
    let dice = crate::dice::Dice::new(1);
    playing::play(&mut state, &barrage.steps, dice, Rolls::Never, &Progress::default(), |event| {
        shots += usize::from(matches!(event.kind, EventKind::Shot { .. }));
        last = Some(event.kind);
    })
    .unwrap();
    assert_eq!(shots, 2_000_000);
    assert_eq!(last, Some(EventKind::Refused { refusal: Refusal::RunTooLong }));
    assert!(Refusal::RunTooLong.to_string().contains("2,000,000"));
}
