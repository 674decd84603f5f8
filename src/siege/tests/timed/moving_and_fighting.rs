//! The phases of moving, fighting and firing.

use super::*;

#[test]
fn unspent_moves_count_toward_the_next_hex_and_the_next_march() {
    let mut map = tunnel(0..=9);
    paint(&mut map, "l1", row(1..=3), Plane::Terrain, "mushroom_forest");
    paint(&mut map, "l1", row(4..=9), Plane::Terrain, "lava_tube");
    place(&mut map, "walker", "demolitions_expert", "red", "l1", at(0, 4));
    // Three hexes of 2 moves, then one of a half, and then three more halves.
    let timeline = play(
        &map,
        20,
        r#""walker": [March(to: (3, 4), layer: "l1"), March(to: (4, 4), layer: "l1"), March(to: (7, 4), layer: "l1")]"#,
    );
    assert_eq!(ends(&timeline, "walker"), [6, 7, 8]);
}

#[test]
fn of_two_enemies_bound_for_one_hex_the_earlier_takes_it_and_a_tie_is_rolled() {
    let orders = r#""west": [March(to: (4, 4), layer: "l1")], "east": [March(to: (4, 4), layer: "l1")]"#;
    let race = |western_kind| {
        let mut map = tunnel(3..=5);
        place(&mut map, "west", western_kind, "red", "l1", at(3, 4));
        place(&mut map, "east", "warrior", "blue", "l1", at(5, 4));
        map
    };
    let timeline = play(&race("scout"), 5, orders);
    assert_eq!([ends(&timeline, "west"), ends(&timeline, "east")], [[1], [-2]]);
    assert_eq!(texts(&timeline, "refused"), "East: order 1 is refused: West blocks the way at (4, 4) on L1");
    let tied = odds(&race("warrior"), &timed_plan(3, orders), 4000).timed;
    let result = tied.race(tied.contenders.start, tied.contenders.start + 1);
    assert!((result.first.mean() - 0.5).abs() < 4.0 * result.first.standard_error());
    assert_eq!(result.first.mean() + result.second.mean(), 1.0);
}

#[test]
fn a_unit_goes_round_an_enemy_that_it_knows_of_and_runs_into_one_that_it_does_not() {
    // A tunnel of 4 hexes from (2, 4) to (6, 4), and a way round through row 2 of 7 hexes.
    let mut map = tunnel(2..=6);
    let way_round = [at(1, 3), at(2, 2), at(3, 2), at(4, 2), at(5, 2), at(6, 2), at(6, 3)];
    paint(&mut map, "l1", way_round, Plane::State, "raw_cavern");
    place(&mut map, "walker", "warrior", "red", "l1", at(2, 4));
    place(&mut map, "sentry", "warrior", "blue", "l1", at(5, 4));
    let orders = r#""walker": [March(to: (6, 4), layer: "l1")]"#;
    // It walks 2 hexes, spends a turn finding the sentry, which counts toward its way back, and then takes 8 more.
    assert_eq!(ends(&play(&map, 20, orders), "walker"), [2 + 2 + 8]);
    paint(&mut map, "l1", [at(5, 4)], Plane::Discovered, "red");
    assert_eq!(ends(&play(&map, 20, orders), "walker"), [8]);
}

#[test]
fn allies_neither_block_nor_fight_each_other() {
    let mut map = tunnel(0..=4);
    for player in &mut map.metadata_mut().players {
        player.team = "north".into();
    }
    place(&mut map, "walker", "warrior", "red", "l1", at(0, 4));
    place(&mut map, "sentry", "warrior", "blue", "l1", at(2, 4));
    let timeline = play(&map, 9, r#""walker": [March(to: (4, 4), layer: "l1")], "sentry": [Guard]"#);
    assert_eq!((ends(&timeline, "walker"), turns_of(&timeline, "fight")), (vec![4], vec![]));
}

#[test]
fn a_route_is_found_again_when_a_breach_or_a_discovery_opens_a_quicker_one() {
    let mut map = tunnel(0..=20);
    for column in [2, 20] {
        add(&mut map, Class::Connection, "cavern_entrance", "", "surface", at(column, 4));
    }
    paint(&mut map, "l1", [at(20, 4)], Plane::Discovered, "red");
    place(&mut map, "walker", "warrior", "red", "surface", at(0, 4));
    place(&mut map, "scout", "scout", "red", "surface", at(2, 0));
    let march = r#""walker": [March(to: (4, 4), layer: "l1")]"#;
    assert_eq!(ends(&play(&map, 50, march), "walker"), [20 + 1 + 16]);
    // The scout is beside the cave after 3 hexes, in turn 2, when the walker is about to reach the near entrance.
    let timeline = play(&map, 50, &format!(r#"{march}, "scout": [Discover(at: (2, 4), layer: "l1")]"#));
    assert_eq!([ends(&timeline, "scout"), ends(&timeline, "walker")], [[2], [2 + 1 + 2]]);
}

#[test]
fn entering_springs_a_trap_takes_loot_and_seizes_a_shaft_and_heat_hurts_by_the_turn() {
    let mut map = tunnel(0..=9);
    paint(&mut map, "l1", [at(1, 4)], Plane::Resource, "hoard");
    paint(&mut map, "l1", [at(2, 4)], Plane::Terrain, "lava_tube");
    paint(&mut map, "l1", [at(3, 4), at(6, 4)], Plane::Owner, "blue");
    paint(&mut map, "l1", [at(6, 4)], Plane::Extras, "trap");
    add(&mut map, Class::Connection, "mine_shaft", "", "l1", at(3, 4));
    place(&mut map, "walker", "warrior", "red", "l1", at(0, 4));
    let orders = r#""walker": [March(to: (2, 4), layer: "l1"), Wait(turns: 2), March(to: (1, 4), layer: "l1"), March(to: (9, 4), layer: "l1")]"#;
    let timeline = play(&map, 20, orders);
    assert_eq!(turns_of(&timeline, "heat"), [2, 3, 4, 6]);
    assert_eq!((turns_of(&timeline, "loot"), red_stock(&timeline).gold), (vec![1], 50 + 20 + 50));
    assert_eq!(value(&timeline, "l1", at(1, 4), Plane::Resource), "none");
    assert_eq!(value(&timeline, "l1", at(3, 4), Plane::Owner), "red");
    assert_eq!(
        (unit(&timeline, "walker"), value(&timeline, "l1", at(6, 4), Plane::State).as_str()),
        (None, "rubble")
    );
}

#[test]
fn each_outcome_of_a_village_has_its_effect() {
    let visit = |outcome: &str| {
        let mut map = field_with(&modded(&format!("timed: (villages: [(weight: 1, {outcome})])")));
        paint(&mut map, "surface", [at(1, 4)], Plane::Extras, "village");
        place(&mut map, "walker", "alpine_troops", "red", "surface", at(0, 4));
        let timeline = play_always(&map, 2, r#""walker": [March(to: (1, 4), layer: "surface")]"#);
        assert_eq!(value(&timeline, "surface", at(1, 4), Plane::Extras), "none");
        timeline
    };
    let owners = |timeline: &Timeline, class| -> Vec<_> {
        timeline
            .map()
            .objects
            .iter()
            .filter(|object| object.class == class)
            .map(|object| object.owner.to_string())
            .collect()
    };
    assert_eq!(red_stock(&visit("find: Gold, amount: 7")).gold, 57);
    assert_eq!(visit("find: Tech").map().metadata().players[0].techs.len(), 1);
    assert_eq!(owners(&visit(r#"find: Units, amount: 2, unit: "settler""#), Class::Unit), ["red"; 3]);
    assert_eq!(owners(&visit("find: City"), Class::City), ["red"]);
    assert!(owners(&visit("find: Ambush"), Class::Unit).is_empty());
    // The barbarians attack on the next turn, and here they win.
    assert_eq!(owners(&visit(r#"find: Barbarians, amount: 2, unit: "warrior""#), Class::Unit), ["none"; 2]);
}

#[test]
fn an_attack_beats_the_best_defender_first_then_the_wall_and_then_takes_the_city() {
    let mut map = field();
    add(&mut map, Class::City, "", "blue", "surface", at(3, 4));
    add(&mut map, Class::Building, "wall", "blue", "surface", at(3, 4));
    place(&mut map, "archer", "scout", "blue", "surface", at(3, 4));
    place(&mut map, "pikeman", "warrior", "blue", "surface", at(3, 4));
    place(&mut map, "raider", "warrior", "red", "surface", at(0, 4));
    let timeline = play_always(&map, 9, r#""raider": [Attack(at: (3, 4))], "town": [Wait(turns: 8)]"#);
    assert_eq!(
        texts(&timeline, "fight"),
        "Raider attacks Pikeman, and wins\nRaider attacks Archer, and wins"
    );
    assert_eq!((turns_of(&timeline, "fight"), turns_of(&timeline, "capture")), (vec![2, 3], vec![4, 5]));
    assert_eq!(timeline.map().require_object(Class::City, &"town".into()).unwrap().owner, "red");
    assert_eq!([ends(&timeline, "raider"), ends(&timeline, "town")], [[5], [0]]);
}

#[test]
fn a_guard_attacks_only_through_a_connection_that_it_may_use() {
    let mut map = tunnel(4..=4);
    add(&mut map, Class::Connection, "mine_shaft", "", "surface", at(4, 4));
    place(&mut map, "guard", "warrior", "red", "surface", at(4, 4));
    place(&mut map, "miner", "worker", "blue", "l1", at(4, 4));
    assert!(unit(&play_always(&map, 2, r#""guard": [Guard]"#), "miner").is_some());
    red(&mut map).techs.push("underground_movement".into());
    assert!(unit(&play_always(&map, 2, r#""guard": [Guard]"#), "miner").is_none());
}

#[test]
fn a_patrol_goes_round_and_stops_to_fight_and_a_hunter_follows_its_prey() {
    let mut map = tunnel(0..=12);
    place(&mut map, "patrol", "warrior", "red", "l1", at(0, 4));
    place(&mut map, "miner", "worker", "blue", "l1", at(12, 4));
    let patrol = r#""patrol": [Patrol(route: [(0, 4), (3, 4)])]"#;
    assert_eq!(
        [3, 5, 6, 8].map(|turns| unit(&play(&map, turns, patrol), "patrol").unwrap().at.column),
        [3, 1, 0, 2]
    );
    // The miner is at column 4 on turn 8, and the patrol comes beside it on turn 9.
    let march = r#""miner": [March(to: (4, 4), layer: "l1")]"#;
    assert_eq!(turns_of(&play_always(&map, 20, &format!("{patrol}, {march}")), "fight"), [9]);
    let hunt =
        play_always(&map, 20, &format!(r#""patrol": [Wait(turns: 1), Hunt(target: "miner")], {march}"#));
    assert_eq!(ends(&hunt, "patrol"), [1, 6]);
}

#[test]
fn a_patrol_on_a_railroad_ends_its_turn() {
    let mut map = field();
    paint(&mut map, "surface", row(0..=5), Plane::Extras, "railroad");
    place(&mut map, "patrol", "warrior", "red", "surface", at(0, 4));
    let timeline = play(&map, 3, r#""patrol": [Patrol(route: [(0, 4), (5, 4)])]"#);
    assert_eq!((turns_of(&timeline, "move"), timeline.error()), (vec![1, 2, 3], None));
}

#[test]
fn a_gun_marches_into_range_and_fires_its_own_weapon_once_a_turn_but_not_after_moving() {
    for (kind, range) in [("catapult", 2), ("cannon", 3), ("bombard", 4)] {
        let mut map = tunnel(12..=12);
        place(&mut map, "gun", kind, "red", "surface", at(0, 4));
        let plan = Plan { rolls: Rolls::Never, ..timed_plan(30, r#""gun": [Fire(at: (12, 4), shots: 2)]"#) };
        let timeline = Timeline::play_uncancelled(&map, &plan);
        assert_eq!(turns_of(&timeline, "shot"), [12 - range + 1, 12 - range + 2]);
        assert!(texts(&timeline, "shot").to_lowercase().starts_with(&format!("gun: {kind} shot 1")));
    }
}

#[test]
fn an_order_that_cannot_be_done_is_refused_with_its_rule_and_the_queue_goes_on() {
    let mut map = field();
    place(&mut map, "worker", "worker", "red", "surface", at(0, 4));
    let orders = r#""worker": [
        Fire(at: (1, 4)), Attack(at: (1, 4)), Dig(at: (9, 4), layer: "l1"), Excavate(at: (1, 4), layer: "l1"),
        March(to: (1, 4), layer: "l1"), March(to: (1, 4), layer: "surface"),
    ]"#;
    let timeline = play(&map, 3, orders);
    assert_eq!(ends(&timeline, "worker"), [-1, -1, -1, -1, -1, 1]);
    let refusals = texts(&timeline, "refused");
    for rule in [
        "no weapon",
        "attack strength is 0",
        "this order needs a unit of the kind Tunnel Sapper",
        "only a city",
        "cannot stand in Solid Rock",
    ] {
        assert!(refusals.contains(rule), "{refusals}");
    }
}

#[test]
fn an_order_from_a_turn_leaves_all_before_it_as_it_was() {
    let mut map = field();
    place(&mut map, "walker", "warrior", "red", "surface", at(0, 4));
    let first = play(&map, 9, r#""walker": [March(to: (20, 4), layer: "surface")]"#);
    let changed = play(
        &map,
        9,
        r#""walker": [March(to: (20, 4), layer: "surface"), FromTurn(turn: 4), March(to: (0, 4), layer: "surface")]"#,
    );
    assert_eq!(log(&first)[..3], log(&changed)[..3]);
    assert_eq!(ends(&changed, "walker"), [0, 4, 6]);
}

#[test]
fn a_hunt_of_a_unit_on_the_same_side_is_refused_as_that() {
    let mut map = field();
    place(&mut map, "hunter", "warrior", "red", "surface", at(0, 4));
    place(&mut map, "friend", "warrior", "red", "surface", at(5, 4));
    assert_eq!(
        texts(&play(&map, 2, r#""hunter": [Hunt(target: "friend")]"#), "refused"),
        "Hunter: order 1 is refused: a unit attacks only enemies, and Friend is on the same side"
    );
}

#[test]
fn a_move_between_layers_is_logged_with_both_layers() {
    let mut map = tunnel(0..=3);
    red(&mut map).techs = vec!["underground_movement".into()];
    add(&mut map, Class::Connection, "mine_shaft", "none", "surface", at(0, 4));
    place(&mut map, "miner", "warrior", "red", "surface", at(0, 4));
    assert_eq!(
        texts(&play(&map, 2, r#""miner": [March(to: (3, 4), layer: "l1")]"#), "move"),
        "Miner moves 1 hex, from Surface to L1\nMiner moves 1 hex"
    );
}
