//! Timed plans and scenarios on the command line, and in the formats that Doline exchanges.

use serde_json::json;

use crate::support::{Folder, read_json};

const MAP: &str = "format-6.map.ron";

fn folder() -> Folder {
    Folder::new().with("tests/frozen")
}

/// Writes a plan of six turns on the frozen map, with these orders on its second line.
fn write_plan(folder: &Folder, orders: &str) {
    folder.write("a.siege.ron", format!("(format: 3, map: {MAP:?}, turns: 6, orders: {{\n{orders}\n}})"));
}

#[test]
fn a_scenario_survives_every_format_and_the_frozen_export_opens_whole() {
    let folder = folder();
    for name in ["a.map.ron", "a.json", "a.tmx", "a.tmj"] {
        folder.run(&format!("convert {MAP} {name}"));
        folder.run(&format!("diff {MAP} {name}"));
    }
    assert_eq!(folder.text("a.map.ron"), folder.text(MAP));
    folder.run(&format!("diff {MAP} format-6.tmx"));
    let document = read_json(&folder.path("a.json"));
    assert_eq!(document["briefing"], "Hold out.\nHelp is coming.");
    assert_eq!(document["objectives"][1]["when"], json!({"Dies": {"unit": "king"}}));

    folder.write("b.map.ron", folder.text(MAP).replace("Turn(at_least: 12)", "Turn(at_least: 13)"));
    assert!(folder.outcome(&format!("diff {MAP} b.map.ron"), 1).0.contains("help"));
}

#[test]
fn a_run_gives_each_event_a_turn_and_a_gun_fires_once_in_a_turn() {
    let folder = folder();
    write_plan(&folder, r#""gun": [Fire(at: (4, 2), shots: 2)]"#);
    let run = folder.json("siege a.siege.ron --rolls never");
    let events = run["events"].as_array().unwrap();
    assert!(events.iter().all(|event| event["turn"].as_u64().is_some_and(|turn| (1..=6).contains(&turn))));
    let shots: Vec<_> =
        events.iter().filter(|event| event.get("roll").is_some_and(|roll| !roll.is_null())).collect();
    let turns: Vec<_> = shots.iter().map(|shot| shot["turn"].as_u64().unwrap()).collect();
    assert_eq!(turns, [turns[0], turns[0] + 1]);
    assert!(shots.iter().all(|shot| shot["unit"] == "gun"));
    assert_eq!(run["actors"]["gun"]["orders"], json!([{"done": true, "turn": turns[1]}]));
}

#[test]
fn a_playtest_gives_chances_that_add_up_and_a_run_of_each_outcome() {
    let folder = Folder::new().with("maps");
    let odds = folder.json("siege karak-vorn.siege.ron --runs 60");
    let outcomes = odds["outcomes"].as_array().unwrap();
    let sum: f64 = outcomes.iter().map(|outcome| outcome["chance"]["mean"].as_f64().unwrap()).sum();
    assert!(outcomes.len() == 2 && (sum - 1.0).abs() < 1e-9, "{outcomes:?}");
    for outcome in outcomes {
        let run = folder.json(&format!("siege karak-vorn.siege.ron --run {}", outcome["run"]));
        assert_eq!(run["winners"], outcome["winners"]);
    }
    folder.run("siege karak-vorn.siege.ron --runs 20 --report report.html");
    let report = folder.text("report.html");
    assert!(["The rangers come", "The king dies", "Old Thunder"].iter().all(|text| report.contains(text)));
}

#[test]
fn an_order_for_a_missing_unit_and_an_endless_trigger_get_located_errors() {
    let folder = folder();
    write_plan(&folder, r#""gnu": [Guard]"#);
    let error = folder.refusal("siege a.siege.ron");
    assert!(error.contains("a.siege.ron, line 2") && error.contains("\"gnu\""), "{error}");

    write_plan(&folder, r#""gun": [Guard]"#);
    let endless = folder.text(MAP).replace("amount: -10", "amount: 10");
    let line = 1 + endless.lines().position(|line| line.contains("\"tithe\"")).unwrap();
    folder.write(MAP, endless);
    for command in ["siege a.siege.ron", "siege a.siege.ron --runs 10"] {
        let error = folder.refusal(command);
        assert!(error.contains(&format!("{MAP}, line {line}")) && error.contains("tithe"), "{error}");
    }
    folder.run(&format!("info {MAP}"));
}
