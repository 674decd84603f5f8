//! A designer brings ideas of their own: a sketch, a unit, fields and a plane, two armies, and typed data for the engine.

use serde_json::{Value, json};

use super::*;

#[test]
fn a_designer_makes_the_siege_of_karak_vorn_and_exports_typed_data() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new();

    // Sketches a coast and a range, and has the generator make land of them and caves under them.
    user.press(Key::Escape).choose_ink("ocean").drag(MAP, (2, 1), (2, 46));
    user.choose_ink("mountains").drag(MAP, (40, 8), (44, 40));
    let sketched_mountains = user.count(0, Plane::Terrain, "mountains");
    user.click("Generate").set("Players", 2.0).click("Grow my sketch").click("Apply to map").click("Paint");
    assert!(user.count(0, Plane::Terrain, "mountains") > sketched_mountains && !user.hollows(1).is_empty());

    // Defines a unit, the fields that the game needs on units, and danger on hexes.
    user.click("Ruleset").click("Units").type_in("Name of a new unit", "Organ Gun");
    user.click("Fields").go_on_typing("Ammunition", Key::Enter).click("Kind: integer");
    user.type_in("Name of a new field", "Patrol").click("Kind: path");
    user.type_in("Name of a new field", "Temper").click("Kind: enum");
    user.click("Values").go_on_typing("calm, grumpy", Key::Enter);
    user.click("Planes").go_on_typing("Danger", Key::Enter).type_in("Min", "0").type_in("Max", "5");
    user.click("Inspector").choose_ink("danger 4");
    assert_eq!(user.editor().tools.ink(user.map(), LayerIndex::TOP).name(user.map()), "Danger 4");
    user.dab((30, 30));

    // Places two armies, and stacks a garrison.
    user.choose_ink("organ gun");
    for row in 10..17 {
        user.dab((20, row));
    }
    user.choose_ink("warrior").dab((34, 20)).dab((34, 20)).dab((34, 20));
    assert_eq!(
        user.map().objects.at(Coord::new(34, 20)).iter().map(|it| it.kind.as_str()).collect::<Vec<_>>(),
        ["warrior"; 3]
    );

    // Selects seven units, changes their owner and their fields at once, and moves them without the ground.
    let ground = user.map().hex(LayerIndex::TOP, Coord::new(20, 10)).content.clone();
    user.press(Key::O).drag(MAP, (18, 9), (22, 17)).click("Its owner").click("Player 2");
    user.type_in("Ammunition", "12").click("Temper").click("Grumpy").drag(MAP, (20, 12), (24, 12));
    assert!(user.map().hex(LayerIndex::TOP, Coord::new(20, 10)).content == ground);
    user.press(Key::Escape).dab((24, 10)).click("Draw Patrol").dab((26, 10)).dab((26, 14)).press(Key::Enter);

    // Saves the map with its mod, and exports it for the engine.
    let exported = folder.path().join("karak.json");
    user.chord(Modifiers::COMMAND, Key::S).choose_file(&folder.path().join("karak.map.ron"));
    user.command("export as json").choose_file(&exported);
    let document: Value = serde_json::from_str(&std::fs::read_to_string(exported).unwrap()).unwrap();
    let units_of = |kind: &str| {
        let units = document["units"].as_array().unwrap().iter();
        units.filter(|unit| unit["kind"] == kind).collect::<Vec<_>>()
    };
    let guns = units_of("organ_gun");
    assert_eq!(guns.len(), 7);
    for gun in &guns {
        assert_eq!((&gun["owner"], &gun["at"][0]), (&json!("player_2"), &json!(24)));
        assert_eq!(gun["properties"]["ammunition"], json!(12));
        assert_eq!(gun["properties"]["temper"], json!("grumpy"));
    }
    let patrols: Vec<_> = guns.iter().filter_map(|gun| gun["properties"].get("patrol")).collect();
    assert_eq!(patrols, [&json!([[26, 10], [26, 14]])]);
    assert_eq!(units_of("warrior").iter().filter(|unit| unit["at"] == json!([34, 20])).count(), 3);
    let danger = &document["layers"][0]["planes"]["danger"];
    let symbol = danger["rows"][30].as_str().unwrap().chars().nth(30).unwrap();
    assert_eq!(danger["legend"][symbol.to_string()], json!(4));
    assert_eq!(document["mods"], json!(["karak.mod.ron"]));
}

impl User {
    /// Gives the Host's chance of winning in the playtest, and the chance that the rules give for the gun's shots.
    fn playtest_of_one_gun(&mut self, turns: u32) -> [f64; 2] {
        let events = self.tab().siege.timeline().events();
        let first_shot = events.iter().find(|event| event.roll().is_some()).unwrap().turn().unwrap();
        let shots = (turns + 1 - first_shot) as i32;
        // Under hills one shot in four hits. The king outlives one hit, unless it is the bombard's one critical in four.
        let survival = 0.75_f64.powi(shots) + f64::from(shots) * 0.25 * 0.75 * 0.75_f64.powi(shots - 1);
        let odds = &self.tab().siege.lab.odds.current().unwrap().after.timed;
        [odds.chance_to_win(&"host".into()).mean(), 1.0 - survival]
    }
}

#[test]
fn a_designer_writes_a_scenario_gives_orders_and_balances_it_by_moving_a_gun() {
    const TURNS: u32 = 18;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("karak.map.ron");
    let (armies, _) = include_str!("../../../maps/karak-vorn.map.ron").split_once("    briefing:").unwrap();
    std::fs::write(&path, format!("{armies})")).unwrap();
    let (mut user, faults) = (User::new(), &mut std::collections::BTreeSet::new());
    user.click("Open…")
        .choose_file(&path)
        .click("Siege")
        .click("Play in turns")
        .set("Most turns", TURNS.into());

    // Writes a briefing and two objectives.
    user.open_panel("Scenario").0.get_by_role_and_label(Role::MultilineTextInput, "Briefing").focus();
    user.wait().go_on_typing("Keep the king alive.", Key::Escape);
    user.click("Add an objective…").click("Condition").click("All of").click("Add a condition");
    user.click("Condition")
        .click("A unit lives")
        .audit(faults)
        .click("Unit")
        .click_in_list("King Vorn")
        .click("Done");
    user.click("Add an objective…").click("Player").click("the Host").click("Condition").click("A unit dies");
    user.click("Unit").click_in_list("King Vorn").click("Done");

    // Help arrives on turn 12, or when the gate is lost. The places are picked on the map.
    user.click("Add a trigger…")
        .set("At least", 12.0)
        .click("Condition")
        .click("Any of")
        .click("Add a condition");
    user.click("Condition").click("A player is at a place").click("Player").click("the Host");
    user.click("Pick a hex on the map").dab((18, 10)).click_in_list("Effect").click_in_list("Units arrive");
    user.audit(faults).click_in_list("Pick a hex on the map").dab((11, 4)).click("Done");
    let scenario = &user.map().metadata().scenario;
    let names = user.tab().names();
    assert_eq!(scenario.briefing, "Keep the king alive.");
    assert_eq!(
        scenario.objectives.iter().map(|objective| names.describe_objective(objective)).collect::<Vec<_>>(),
        [
            "A win for Dwarves when turn 18 has come and King Vorn lives",
            "A win for the Host when King Vorn dies"
        ]
    );
    let trigger = names.describe_trigger(&scenario.triggers[0]);
    assert!(
        ["turn 12", "the Host is at (18, 10)", "(11, 4)"].iter().all(|words| trigger.contains(words)),
        "{trigger}"
    );

    // Gives the bombard its target, and playtests.
    user.click("Turns").drag(PREVIEW, (7, 8), (7, 8)).drag(PREVIEW, (17, 7), (17, 7)).audit(faults);
    assert!(user.reads("Fire at (17, 7) until it falls") && user.reads("Turns of Old Thunder"));
    let [near, expected] = user.click("Playtest").audit(faults).playtest_of_one_gun(TURNS);
    assert!((near - expected).abs() < 0.04, "{near} against {expected}");

    // Moves the gun back, and the playtest follows.
    user.press(Key::Escape).press(Key::O).dab((7, 8)).drag(MAP, (7, 8), (2, 6));
    let [far, expected] = user.playtest_of_one_gun(TURNS);
    assert!((far - expected).abs() < 0.06 && far < near - 0.1, "{far} against {expected}, from {near}");
    user.click("Watch: A win for Dwarves").press(Key::End);
    assert_eq!(user.tab().siege.timeline().turn(), TURNS);

    // Changes the order after turn 3. The first three turns stay as they were.
    let first_turns = |user: &User| {
        let timeline = user.tab().siege.timeline();
        let events = timeline.events().iter().filter(|event| event.turn().is_some_and(|turn| turn <= 3));
        events.map(|event| event.describe(timeline.start())).collect::<Vec<_>>()
    };
    let before = first_turns(&user);
    user.press(Key::Home).drag(PREVIEW, (2, 6), (2, 6));
    for _ in 0..3 {
        user.chord(Modifiers::SHIFT, Key::PageDown);
    }
    user.drag(PREVIEW, (3, 3), (3, 3));
    let orders = &user.tab().document.plan().orders[&"old_thunder".into()];
    let orders: Vec<_> = orders.iter().map(|order| user.tab().names().describe(order)).collect();
    assert_eq!(orders, ["Fire at (17, 7) until it falls", "From turn 4:", "March to (3, 3) on Surface"]);
    assert_eq!(first_turns(&user), before);

    user.click("Odds").audit(faults).chord(Modifiers::COMMAND, Key::S);
    assert!(std::fs::read_to_string(path).unwrap().contains("Keep the king alive."));
    assert!(faults.is_empty(), "{faults:#?}");
}
