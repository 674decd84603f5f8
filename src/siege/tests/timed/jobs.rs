//! The phases of work and upkeep.

use super::*;

#[test]
fn a_counter_miner_cancels_a_dig_only_if_it_is_beside_it_in_time() {
    // The dig takes turns 1 to 3, and the expert takes a turn for each hex.
    for (distance, end) in [(2, -2), (3, -3), (4, 3), (12, 3)] {
        let mut map = tunnel(0..=20);
        paint(&mut map, "l1", [at(1, 4)], Plane::State, "solid_rock");
        place(&mut map, "sapper", "tunnel_sapper", "red", "l1", at(0, 4));
        place(&mut map, "expert", "demolitions_expert", "blue", "l1", at(2 + distance, 4));
        let timeline = play(
            &map,
            20,
            r#""expert": [March(to: (2, 4), layer: "l1")], "sapper": [Dig(at: (1, 4), layer: "l1")]"#,
        );
        assert_eq!(ends(&timeline, "sapper"), [end]);
        assert_eq!(value(&timeline, "l1", at(1, 4), Plane::State) == "raw_cavern", end > 0);
    }
}

#[test]
fn workers_add_up_an_engineer_counts_double_and_an_interrupted_job_starts_again() {
    let mut map = field();
    paint(&mut map, "surface", [at(4, 4)], Plane::Terrain, "hills");
    for (id, kind) in [("one", "worker"), ("two", "worker"), ("engineer", "engineer")] {
        place(&mut map, id, kind, "red", "surface", at(4, 4));
    }
    // A mine in hills takes 10 turns.
    let mine =
        |ids: &[&str]| ids.iter().map(|id| format!(r#""{id}": [Mine(at: (4, 4))],"#)).collect::<String>();
    assert_eq!(ends(&play(&map, 20, &mine(&["one"])), "one"), [10]);
    assert_eq!(ends(&play(&map, 20, &mine(&["engineer"])), "engineer"), [5]);
    let all = play(&map, 20, &mine(&["one", "two", "engineer"]));
    assert_eq!([ends(&all, "one"), ends(&all, "two"), ends(&all, "engineer")], [[3]; 3]);
    assert_eq!(value(&all, "surface", at(4, 4), Plane::Extras), "mine");
    let interrupted =
        play(&map, 20, r#""one": [Mine(at: (4, 4)), FromTurn(turn: 5), Wait(turns: 1), Mine(at: (4, 4))]"#);
    assert_eq!(ends(&interrupted, "one"), [0, 5, 5, 15]);
}

#[test]
fn each_improvement_has_the_turns_and_the_conditions_of_the_catalogue() {
    let attempt = |kind: &str, terrain: &str, extras: &[&str], techs: &[&str], order: &str| {
        let mut map = field();
        paint(&mut map, "surface", [at(4, 4)], Plane::Terrain, terrain);
        for extra in extras {
            paint(&mut map, "surface", [at(4, 4)], Plane::Extras, extra);
        }
        red(&mut map).techs = techs.iter().map(|tech| (*tech).into()).collect();
        place(&mut map, "worker", kind, "red", "surface", at(if terrain == "ocean" { 3 } else { 4 }, 4));
        let timeline = play(&map, 40, &format!(r#""worker": [{order}(at: (4, 4))]"#));
        let [terrain, extras] =
            [Plane::Terrain, Plane::Extras].map(|plane| value(&timeline, "surface", at(4, 4), plane));
        match ends(&timeline, "worker")[0] {
            turn @ 1.. => format!("{turn}: {terrain}, {extras}"),
            _ => texts(&timeline, "refused"),
        }
    };
    for (result, expected) in [
        (attempt("worker", "plains", &["river"], &[], "Irrigate"), "5: plains, irrigation river"),
        (
            attempt("worker", "plains", &[], &[], "Irrigate"),
            "this work needs a river, open water or irrigation",
        ),
        (attempt("worker", "forest", &[], &[], "Irrigate"), "5: plains, none"),
        (attempt("worker", "mountains", &[], &[], "Irrigate"), "cannot be done on a hex of Mountains"),
        (attempt("worker", "desert", &["irrigation", "farmland"], &[], "Mine"), "5: desert, mine"),
        (attempt("settler", "mountains", &[], &[], "Road"), "6: mountains, road"),
        (attempt("worker", "plains", &["river"], &[], "Road"), "this work needs the tech Bridge Building"),
        (attempt("worker", "plains", &["river"], &["bridge_building"], "Road"), "2: plains, river road"),
        (
            attempt("worker", "plains", &[], &["railroad"], "Railroad"),
            "this work needs Road on the hex first",
        ),
        (attempt("worker", "hills", &["road"], &["railroad"], "Railroad"), "3: hills, railroad road"),
        (
            attempt("worker", "hills", &["irrigation"], &["refrigeration"], "Farmland"),
            "10: hills, farmland irrigation",
        ),
        (attempt("worker", "plains", &[], &[], "Fortress"), "this work needs the tech Construction"),
        (attempt("worker", "plains", &[], &["construction"], "Fortress"), "3: plains, fortress"),
        (
            attempt("settler", "plains", &[], &["radio"], "Airbase"),
            "this order needs a unit of the kind Engineer or Worker",
        ),
        (attempt("worker", "plains", &[], &["radio"], "Airbase"), "3: plains, airbase"),
        (attempt("worker", "plains", &[], &[], "Transform"), "this order needs a unit of the kind Engineer"),
        (attempt("engineer", "plains", &[], &[], "Transform"), "12: grassland, none"),
        (attempt("engineer", "ocean", &[], &[], "Transform"), "18: swamp, none"),
        (
            attempt("engineer", "swamp", &[], &[], "Transform"),
            "at least 1 of the neighbouring hexes to be water",
        ),
    ] {
        assert!(result.contains(expected), "{result:?} lacks {expected:?}");
    }
}

/// Makes a red city with a lodge on one hex of its own land, which yields 1 food, 1 production and 1 trade.
fn town(rules: &Arc<Rules>, stock: Stock) -> Map {
    let mut map = field_with(rules);
    paint(&mut map, "surface", [at(4, 4)], Plane::Owner, "red");
    add(&mut map, Class::City, "", "red", "surface", at(4, 4));
    add(&mut map, Class::Building, "mason_lodge", "red", "surface", at(4, 4));
    red(&mut map).techs.push("excavation".into());
    red(&mut map).stock = Some(stock);
    map
}

#[test]
fn a_job_starts_when_the_stock_can_pay_and_its_hex_then_yields() {
    let rules = modded(r#"layers: [(id: "l1", excavation: (turns: (4, 4), production: 20, stone: 10))]"#);
    let map = town(&rules, Stock { production: 17, stone: 10, ..Stock::default() });
    let timeline = play(
        &map,
        9,
        r#""town": [Excavate(at: (4, 4), layer: "l1"), Build(building: "forge", at: (4, 4), layer: "l1")]"#,
    );
    // Three upkeeps bring the production to 20, so the job takes turns 4 to 7. The cavern yields from turn 7 on.
    assert_eq!((ends(&timeline, "town"), turns_of(&timeline, "wait")), (vec![7, 0], vec![1, 8]));
    assert_eq!(
        red_stock(&timeline),
        Stock { food: 9, production: 17 + 9 + 3 - 20, trade: 9, gold: 0, stone: 15 }
    );
}

#[test]
fn a_range_of_turns_is_rolled_once_for_each_job_and_evenly() {
    let map = town(&Rules::built_in(), Stock { production: 20, stone: 10, ..Stock::default() });
    let odds = odds(&map, &timed_plan(9, r#""town": [Excavate(at: (4, 4), layer: "l1")]"#), 3000).timed;
    for (turn, chance) in [(3, 0.0), (4, 1.0 / 3.0), (5, 2.0 / 3.0), (6, 1.0)] {
        let found = odds.chance_by(odds.contenders.start, turn);
        assert!((found.mean() - chance).abs() <= 4.0 * found.standard_error(), "{found} by turn {turn}");
    }
}

#[test]
fn a_city_digs_only_with_its_own_lodge_and_builds_only_in_a_free_slot() {
    let mut map = town(&Rules::built_in(), Stock { production: 500, stone: 500, ..Stock::default() });
    paint(&mut map, "surface", row(15..=16), Plane::Owner, "red");
    map.objects.add(Object {
        id: "far".into(),
        owner: "red".into(),
        ..Object::new(Class::City, "".into(), "surface".into(), at(15, 4))
    });
    let orders = r#""far": [
        Excavate(at: (15, 4), layer: "l1"), Build(building: "granary", at: (16, 4)), Build(building: "wall", at: (17, 4)),
        Build(building: "wall", at: (16, 4)), Build(building: "granary", at: (15, 4)), Build(building: "forge", at: (15, 4)),
    ]"#;
    let timeline = play(&map, 9, orders);
    assert_eq!(ends(&timeline, "far"), [-1, -1, -1, 4, 8, -9]);
    assert!(
        texts(&timeline, "refused").contains("needs a Mason Lodge of level 1"),
        "{}",
        texts(&timeline, "refused")
    );
}

#[test]
fn a_hex_is_claimed_by_a_pioneer_or_by_purchase_but_never_from_under_an_enemy() {
    let mut map = town(&Rules::built_in(), Stock { gold: 60, ..Stock::default() });
    place(&mut map, "pioneer", "pioneer", "red", "surface", at(10, 4));
    place(&mut map, "squatter", "warrior", "blue", "surface", at(3, 4));
    let buy = |column| format!(r#"Claim(at: ({column}, 4), layer: "surface"),"#);
    let orders = format!(r#""town": [{}], "pioneer": [{}]"#, [3, 6, 5, 6, 7].map(buy).concat(), buy(10));
    let timeline = play(&map, 5, &orders);
    assert_eq!((ends(&timeline, "town"), ends(&timeline, "pioneer")), (vec![-1, -1, 1, 1, 0], vec![3]));
    assert_eq!(red_stock(&timeline).gold, 60 - 2 * 25);
    assert_eq!(
        [3, 6, 7, 10].map(|column| value(&timeline, "surface", at(column, 4), Plane::Owner)),
        ["none", "red", "none", "red"]
    );
}

#[test]
fn culture_claims_the_nearest_hex_of_each_layer_every_ten_turns_and_below_only_a_known_hollow() {
    let mut map = town(&Rules::built_in(), Stock::default());
    paint(&mut map, "l1", row(3..=8), Plane::State, "raw_cavern");
    paint(&mut map, "l1", [at(4, 4)], Plane::Owner, "red");
    paint(&mut map, "l1", row(5..=8), Plane::Discovered, "red");
    let timeline = play(&map, 29, "");
    assert_eq!(turns_of(&timeline, "claim"), [10, 10, 20, 20]);
    assert!(
        events(&timeline, "claim")
            .all(|claim| claim.at.row == 4 || map.grid().distance(claim.at, at(4, 4)) == 1)
    );
    assert_eq!(
        [3, 5, 6, 7].map(|column| value(&timeline, "l1", at(column, 4), Plane::Owner)),
        ["none", "red", "red", "none"]
    );
}

#[test]
fn an_order_acts_only_on_its_own_players_hexes() {
    let mut map = tunnel(0..=9);
    paint(&mut map, "l1", row(0..=1), Plane::Owner, "red");
    paint(&mut map, "l1", row(2..=9), Plane::Owner, "blue");
    add(&mut map, Class::City, "", "red", "surface", at(0, 4));
    let orders = r#""town": [
        Trap(at: (2, 4), layer: "l1"), Seal(at: (2, 4), layer: "l1"), Demolish(at: (2, 4), layer: "l1"),
        Excavate(at: (2, 3), layer: "l1", by: "blue"), Demolish(at: (1, 4), layer: "l1"), Trap(at: (0, 4), layer: "l1"),
    ]"#;
    assert_eq!(ends(&play(&map, 5, orders), "town"), [-1, -1, -1, -1, 1, 3]);
}

#[test]
fn a_building_in_a_cracked_hollow_is_refused_for_the_state() {
    let mut map = tunnel(0..=3);
    paint(&mut map, "l1", row(1..=1), Plane::State, "cracked");
    paint(&mut map, "l1", row(1..=1), Plane::Owner, "red");
    place(&mut map, "mason", "engineer", "red", "l1", at(1, 4));
    assert_eq!(
        texts(&play(&map, 2, r#""mason": [Build(building: "wall", at: (1, 4))]"#), "refused"),
        "Mason: order 1 is refused: no building can be put up on a hex whose state is Cracked"
    );
}
