//! Objectives and triggers: what each condition and effect does, who wins, and what the validators find.

use super::*;
use crate::grid::Wrap;
use crate::map::{Clause, Condition, Names, Order, Region, Reshape, TriggerEffect, merge};
use crate::rules::FieldKind;
use crate::siege::{Ending, RunError, scenario_problems};

/// Makes a field with a red raider, a blue miner in a tunnel, and a blue city in the region "keep".
fn stage(scenario: &str) -> Map {
    let mut map = tunnel(4..=8);
    place(&mut map, "raider", "warrior", "red", "surface", at(0, 4));
    place(&mut map, "miner", "worker", "blue", "l1", at(4, 4));
    add(&mut map, Class::City, "", "blue", "surface", at(3, 4));
    map.metadata_mut().regions.push(Region {
        id: "keep".into(),
        hexes: row(2..=3).collect(),
        ..Region::default()
    });
    paint(&mut map, "surface", [at(20, 4)], Plane::Owner, "red");
    set_scenario(&mut map, scenario);
    map
}

fn ending(timeline: &Timeline) -> (Ending, u32) {
    let summary = &timeline.turns().unwrap().summary;
    (summary.ending.clone(), summary.last_turn)
}

#[test]
fn each_condition_holds_from_the_turn_that_the_rules_give() {
    // The raider enters the keep on turn 2 and the city on turn 3, and the miner's column falls on turn 4.
    let orders = r#""raider": [March(to: (3, 4), layer: "surface"), Collapse(at: (9, 4)), FromTurn(turn: 4), Collapse(at: (4, 4))]"#;
    let triggers = r#"triggers: [(id: "count", repeat: EachTurn, when: Turn(at_least: 5), then: [
        Add(variable: "days", amount: 1), Reveal(to: "red", at: (8, 4), layer: "l2"), Reveal(to: "red", at: (8, 3), layer: "l1"),
    ])]"#;
    let cases = [
        ("Turn(at_least: 7)", 7),
        ("All(of: [Turn(at_least: 2), Turn(at_least: 6)])", 6),
        ("Any(of: [Turn(at_least: 2), Turn(at_least: 6)])", 2),
        (r#"Not(that: Lives(unit: "miner"))"#, 4),
        (r#"Lives(unit: "miner")"#, 1),
        (r#"Dies(unit: "miner")"#, 4),
        (r#"Defeated(player: "blue")"#, 4),
        (r#"UnitAt(unit: "raider", at: "keep")"#, 2),
        (r#"PlayerAt(player: "red", at: (3, 4), layer: "surface")"#, 3),
        ("Falls(at: (4, 4))", 4),
        ("Stands(at: (4, 4))", 1),
        ("Breach(at: (4, 4))", 4),
        (r#"State(at: (4, 4), layer: "l1", is: "void")"#, 4),
        (r#"Captured(city: "town", by: "red")"#, 3),
        (r#"Owns(player: "red", at: "keep", layer: "surface", count: 1)"#, 3),
        (r#"Discovered(by: "red", at: (8, 4), layer: "l2")"#, 5),
        // One plain yields 1 food a turn, and the city's hex another from turn 3.
        (r#"Stock(player: "red", of: Food, at_least: 6)"#, 4),
        (r#"Variable(name: "days", at_least: 2)"#, 6),
        (r#"Fired(trigger: "count")"#, 5),
        (r#"Done(unit: "raider", order: 1)"#, 3),
        (r#"Refused(unit: "raider", order: 2)"#, 3),
    ];
    let mut names = Vec::new();
    for (condition, turn) in cases {
        let mut map =
            stage(&format!(r#"{triggers}, objectives: [(id: "goal", player: "red", when: {condition})]"#));
        paint(&mut map, "l2", [at(8, 4)], Plane::State, "raw_cavern");
        paint(&mut map, "l1", [at(5, 4)], Plane::State, "solid_rock");
        assert_eq!(ending(&play(&map, 9, orders)), (Ending::Won(vec!["red".into()]), turn), "{condition}");
        names.push(map.metadata().scenario.objectives[0].when.name());
    }
    assert!(Condition::blanks().iter().all(|blank| names.contains(&blank.name())));
}

#[test]
fn each_effect_changes_what_it_names() {
    let effects = r#"
        Message(text: "Look out", to: "blue"),
        Arrive(unit: "help", name: "Rider", kind: "scout", count: 2, owner: "blue", at: "keep", orders: [March(to: (5, 0), layer: "surface")]),
        Orders(unit: "raider", orders: [March(to: (0, 5), layer: "surface")]),
        Tech(player: "red", tech: "radio"), Reveal(to: "red", at: (5, 4), layer: "l1"),
        CaveIn(at: (6, 4)), Collapse(at: (12, 4)),
        SetState(at: (9, 4), layer: "l1", state: "rubble"), SetTerrain(at: (9, 4), layer: "surface", terrain: "hills"),
        AddExtra(at: "keep", layer: "surface", extra: "road"), RemoveExtra(at: (2, 4), layer: "surface", extra: "road"),
        SetOwner(at: (7, 4), layer: "l1", owner: "red"), HandOver(unit: "miner", to: "red"),
        Give(player: "red", of: Stone, amount: -20), Set(variable: "alarm", to: 3), Add(variable: "alarm", amount: 1)"#;
    let mut map = stage(&format!(
        r#"triggers: [
            (id: "all", when: Turn(at_least: 2), then: [{effects}]),
            (id: "then", when: Variable(name: "alarm", at_least: 4), then: [Message(text: "Same turn")]),
            (id: "end", when: Turn(at_least: 5), then: [Win(player: "red"), Lose(player: "blue")]),
        ]"#
    ));
    paint(&mut map, "l1", [at(12, 4)], Plane::State, "raw_cavern");
    let timeline = play(&map, 9, r#""raider": [Wait(turns: 9)], "help_2": [Guard]"#);
    assert_eq!(
        (texts(&timeline, "message"), turns_of(&timeline, "message")),
        ("To Blue: “Look out”\n“Same turn”".into(), vec![2, 2])
    );
    assert_eq!(
        [unit(&timeline, "help"), unit(&timeline, "help_2")]
            .map(|unit| unit.map(|unit| (unit.name.as_str(), unit.at))),
        [Some(("Rider", at(5, 0))), Some(("Rider 2", at(3, 4)))]
    );
    assert_eq!((unit(&timeline, "raider").unwrap().at, ends(&timeline, "raider")), (at(0, 5), vec![0]));
    assert_eq!(timeline.map().metadata().players[0].techs, ["radio"]);
    for (layer, column, plane, expected) in [
        ("l1", 5, Plane::Discovered, "blue red"),
        ("l1", 6, Plane::State, "cracked"),
        ("l1", 12, Plane::State, "void"),
        ("l1", 9, Plane::State, "rubble"),
        ("surface", 9, Plane::Terrain, "hills"),
        ("surface", 3, Plane::Extras, "road"),
        ("surface", 2, Plane::Extras, "none"),
        ("l1", 7, Plane::Owner, "red"),
    ] {
        assert_eq!(value(&timeline, layer, at(column, 4), plane), expected);
    }
    assert_eq!((unit(&timeline, "miner").unwrap().owner.as_str(), red_stock(&timeline).stone), ("red", 30));
    assert_eq!(ending(&timeline), (Ending::Won(vec!["red".into()]), 5));
    let used: Vec<_> =
        map.metadata().scenario.triggers.iter().flat_map(|trigger| &trigger.then).map(Clause::name).collect();
    assert!(TriggerEffect::blanks().iter().all(|blank| used.contains(&blank.name())));
}

#[test]
fn a_side_wins_as_a_team_and_two_wins_at_once_are_a_draw() {
    let end = |results: &[(&str, &str)]| {
        let objective = |(player, result): &(&str, &str)| {
            format!(
                "(id: \"{player}{result}\", player: {player:?}, result: {result}, when: Turn(at_least: 2)),"
            )
        };
        let mut map = stage(&format!("objectives: [{}]", results.iter().map(objective).collect::<String>()));
        map.metadata_mut().players.push(Player {
            id: "green".into(),
            team: "north".into(),
            ..Player::default()
        });
        red(&mut map).team = "north".into();
        ending(&play(&map, 5, ""))
    };
    let won = |side: &str| (Ending::Won(vec![side.into()]), 2);
    assert_eq!(end(&[("green", "Win")]), won("north"));
    assert_eq!(end(&[("red", "Lose")]), won("blue"));
    assert_eq!(end(&[("green", "Win"), ("red", "Lose")]), won("blue"));
    assert_eq!(end(&[("red", "Win"), ("blue", "Win")]), (Ending::Draw, 2));
    assert_eq!(end(&[("red", "Lose"), ("blue", "Lose")]), (Ending::Draw, 2));
    assert_eq!(end(&[]), (Ending::Undecided, 5));
}

#[test]
fn a_trigger_that_sets_itself_off_stops_the_run_and_one_that_runs_out_does_not() {
    let spend = |amount| {
        stage(&format!(
            r#"triggers: [(id: "spend", repeat: While, when: Stock(player: "red", of: Gold, at_least: 10), then: [Give(player: "red", of: Gold, amount: {amount})])]"#
        ))
    };
    assert_eq!(turns_of(&play(&spend(-10), 3, ""), "trigger"), [1; 5]);
    let endless = RunError::EndlessTrigger { trigger: "spend".into(), turn: 1 };
    assert_eq!(play(&spend(1), 3, "").error(), Some(&endless));
    let error = Odds::of(&spend(1), &timed_plan(3, ""), &Progress::default()).unwrap_err();
    assert_eq!(error.cause_as::<RunError>(), Some(&endless));
    let flood = stage(
        r#"triggers: [(id: "flood", repeat: EachTurn, when: Turn(at_least: 1), then: [Arrive(unit: "rat", kind: "scout", count: 100, at: (20, 0))])]"#,
    );
    assert_eq!(
        play(&flood, 200, "").error(),
        Some(&RunError::TooManyArrivals { trigger: "flood".into(), turn: 101 })
    );
}

#[test]
fn the_validators_find_a_dangling_name_an_objective_that_holds_and_a_goal_with_no_route() {
    let found = |when: &str| -> Vec<_> {
        let map = stage(&format!(r#"objectives: [(id: "goal", player: "red", when: {when})]"#));
        let problems = scenario_problems(&map, &Progress::default()).unwrap();
        problems.iter().map(|problem| format!("{}: {}", problem.validator.id, problem.message)).collect()
    };
    for (when, expected) in [
        (
            r#"Dies(unit: "raidr")"#,
            "scenario_reference: In the objective “Goal”, there is no unit \"raidr\"; the nearest is \"raider\"",
        ),
        (r#"Not(that: Falls(at: "moat"))"#, "no region \"moat\""),
        ("Falls(at: (99, 0))", "outside the map"),
        (r#"Variable(name: "days", at_least: 1)"#, "no variable \"days\""),
        (r#"Lives(unit: "miner")"#, "objective_at_start"),
        (
            r#"UnitAt(unit: "raider", at: (6, 4), layer: "l1")"#,
            "goal_without_route: No unit has a route to the goal of “Goal”: no tunnel",
        ),
        (r#"All(of: [Turn(at_least: 3), PlayerAt(player: "blue", at: "keep")])"#, "goal_without_route"),
    ] {
        assert!(matches!(&found(when)[..], [problem] if problem.contains(expected)), "{:?}", found(when));
    }
    assert!(found(r#"Captured(city: "town")"#).is_empty());
    assert!(found(r#"Any(of: [Turn(at_least: 3), PlayerAt(player: "blue", at: "keep")])"#).is_empty());
}

#[test]
fn a_scenario_and_a_timed_plan_follow_renames_and_resizes() {
    let scenario = |unit: &str, region: &str, column: u32| {
        format!(
            r#"objectives: [(id: "goal", player: "red", when: Not(that: UnitAt(unit: {unit:?}, at: {region:?})))],
               triggers: [(id: "help", when: Dies(unit: {unit:?}), then: [Orders(unit: {unit:?}, orders: [Patrol(route: [({column}, 4), {region:?}])])])]"#
        )
    };
    let orders = |unit: &str, column: u32| {
        format!(
            r#"{unit:?}: [Mine(at: ({column}, 4))], "miner": [WaitUntil(that: Done(unit: {unit:?}, order: 1))]"#
        )
    };
    let mut map = stage(&scenario("raider", "keep", 1));
    let mut plan = timed_plan(5, &orders("raider", 1));
    map.follow_rename(FieldKind::Region, &"keep".into(), &"tower".into());
    map.follow_rename(FieldKind::Object, &"raider".into(), &"rogue".into());
    plan.rename_object(Class::Unit, &"raider".into(), &"rogue".into());
    let resize =
        |left| Reshape { margins: [left, 0, 0, 0], wrap: Wrap::default(), ..Reshape::none(map.grid()) };
    let grown = map.reshaped(resize(2)).unwrap();
    assert!(
        plan.retarget(&Names::of(&map), &|target| map.move_target(target, resize(2), grown.grid()))
            .is_empty()
    );
    assert_eq!(grown.metadata().scenario, stage(&scenario("rogue", "tower", 3)).metadata().scenario);
    assert_eq!(plan, timed_plan(5, &orders("rogue", 3)));
    assert!(map.losses(resize(-2)).contains(&"the trigger “Help”".to_owned()));
    assert!(map.reshaped(resize(-2)).unwrap().metadata().scenario.triggers.is_empty());
}

#[test]
fn scenarios_merge_by_id() {
    let with = |name: &str, turn: u32, other: &str| {
        stage(&format!(
            r#"triggers: [{other} (id: "help", name: {name:?}, when: Turn(at_least: {turn}), then: [])]"#
        ))
    };
    let added = r#"(id: "rain", when: Turn(at_least: 1), then: []),"#;
    let (merged, marks) = merge([&with("Help", 5, ""), &with("Rescue", 5, ""), &with("Help", 9, added)]);
    let mut expected = with("Rescue", 9, added).metadata().scenario.clone();
    expected.triggers.reverse();
    assert_eq!((&merged.metadata().scenario, marks.len()), (&expected, 0));
    assert_eq!(merge([&with("Help", 5, ""), &with("Help", 6, ""), &with("Help", 9, "")]).1.len(), 1);
}

#[test]
fn every_field_of_every_clause_is_in_its_sentence() {
    fn check<T: Clause>(unsaid: &[&str]) {
        for mut blank in T::blanks() {
            let template = blank.template();
            let fields: Vec<_> = blank.fields().iter().map(|field| field.name).collect();
            let said = fields.iter().filter(|field| template.contains(&format!("{{{field}}}"))).count();
            assert_eq!(said, template.matches('{').count(), "{template}");
            assert!(said == fields.len() || fields.iter().any(|field| unsaid.contains(field)), "{template}");
        }
    }
    check::<Order>(&["by"]);
    check::<Condition>(&[]);
    check::<TriggerEffect>(&["name"]);
    let names = Names::of(&stage(""));
    let sentence = |order: &str| names.describe(&ron_options().from_str::<Order>(order).unwrap());
    assert_eq!(sentence("Barrage(at: \"keep\")"), "Barrage Keep, 1 shot each");
    assert_eq!(
        sentence("Barrage(at: (1, 2), radius: 2, shots: 3)"),
        "Barrage (1, 2) and all within 2, 3 shots each"
    );
    assert_eq!(
        sentence(
            r#"WaitUntil(that: Any(of: [Dies(unit: "miner"), All(of: [Turn(at_least: 2), Captured(city: "town")])]))"#
        ),
        "Wait until (Miner dies or (turn 2 has come and Town is captured))"
    );
}

#[test]
fn sentences_and_arrivals_suit_a_name_in_the_plural() {
    let mut map = field();
    red(&mut map).name = "Farmers".into();
    set_scenario(
        &mut map,
        r#"triggers: [(id: "help", when: Stock(player: "red", of: Gold, at_least: 0), then: [
            Arrive(unit: "reinforcements", kind: "warrior", owner: "red", at: (1, 1)),
            Give(player: "red", of: Gold, amount: 5), Tech(player: "red", tech: "radio"), Win(player: "red"),
        ])]"#,
    );
    assert_eq!(
        crate::map::Names::of(&map).describe_trigger(&map.metadata().scenario.triggers[0]),
        "When the stock of Farmers is at least 0 gold: bring in 1 × Warrior of Farmers at (1, 1); \
         add 5 gold to the stock of Farmers; give the tech Radio to Farmers; a win for Farmers"
    );
    assert_eq!(texts(&play(&map, 1, ""), "arrival"), "Arrival: Reinforcements");
}
