//! `doline conformance`, and the Python program of docs/conformance.md, which is a second engine.

use serde_json::{Value, json};

use crate::support::{Folder, have_program, project, read_json};

fn folder_with_program() -> Folder {
    let page = std::fs::read_to_string(project("docs/conformance.md")).unwrap();
    let folder = Folder::new();
    folder.write("siege.py", page.split("```python\n").nth(1).unwrap().split("```").next().unwrap());
    folder
}

#[test]
fn the_manuals_program_passes_every_case_and_some_case_catches_each_mistake() {
    if !have_program("python3") {
        return;
    }
    let folder = folder_with_program();
    folder.run("conformance -o .");
    std::fs::copy(project("tests/tools/conformance-mistakes"), folder.path("mistakes.py")).unwrap();
    assert_eq!(folder.shell("python3 mistakes.py"), "");

    // The files of a case are ones that Doline reads, and a second writing replaces the first.
    folder.run("conformance -o .");
    assert_eq!(folder.json("rules splash.siege.json"), read_json(&folder.path("siegecraft.rules.json")));
    folder.shell("python3 siege.py siegecraft.rules.json hall-odd-r.map.json splash.siege.json >game.json");
    assert!(folder.run("conformance --check splash.siege.json game.json --tolerance 0").contains("the same"));
}

#[test]
fn the_manuals_program_plays_an_example_as_doline_does_and_a_timed_plan_has_the_same_keys() {
    if !have_program("python3") {
        return;
    }
    let folder = folder_with_program().with("maps");
    folder.shell(
        "$DOLINE rules --json >rules.json
        $DOLINE convert ironhold.map.ron map.json
        $DOLINE convert ironhold.siege.ron plan.siege.json
        python3 siege.py rules.json map.json plan.siege.json >game.json",
    );
    let verdict = folder.json("conformance --check ironhold.siege.ron game.json --tolerance 0");
    assert!(verdict["equal_rolls"].as_u64().unwrap() > 20 && verdict["unchecked"] == json!([]), "{verdict}");

    folder.write(
        "timed.siege.ron",
        r#"(format: 4, map: "ironhold.map.ron", seed: 7, run: 3, turns: 4, orders: {"ironhold": [Collapse(at: (17, 13))]})"#,
    );
    folder.write(
        "steps.siege.ron",
        r#"(format: 2, map: "ironhold.map.ron", seed: 7, run: 3, steps: [Collapse(at: (17, 13))])"#,
    );
    folder.write("timed.json", folder.run("conformance --log timed.siege.ron"));
    assert_ne!(folder.json("conformance --check steps.siege.ron timed.json")["equal_rolls"], 0);
}

/// A cave under plains with a unit in it, and the log of one shot at it. The value is the manual's example.
fn one_shot() -> (Folder, Value) {
    let folder = Folder::new();
    folder.write(
        "a.map.ron",
        r#"(format: 1, width: 5, height: 3, units: [(id: "ada", kind: "worker", layer: "l1", at: (4, 2))],
            layers: [(id: "surface"), (id: "l1", state: (legend: {"x": "solid_rock", ".": "raw_cavern"}, rows: ["xxxxx", "xxxxx", "xxxx."]))])"#,
    );
    folder.write(
        "a.siege.ron",
        r#"(format: 1, map: "a.map.ron", steps: [Fire(at: (4, 2), weapon: "catapult")])"#,
    );
    let log = json!({
        "rolls": [{"kind": "hit", "at": [4, 2], "key": [1, 0, 1, 8_589_934_596_u64, 0], "chance": 0.4, "value": 0.345_413, "success": true}],
        "floors": [{"at": [4, 2], "layer": "l1", "state": "cracked"}],
        "breaches": [],
        "objects": [{"at": [4, 2], "layer": "l1", "kind": "worker", "hp": 90}],
    });
    (folder, log)
}

const CHECK: &str = "conformance --check a.siege.ron game.json --tolerance 1e-6";

#[test]
fn a_check_names_the_first_difference_with_its_field_and_its_line() {
    let (folder, log) = one_shot();
    let check = |log: &Value, code| {
        folder.write("game.json", format!("{log:#}"));
        folder.outcome(CHECK, code).0
    };
    assert!(check(&log, 0).contains("in 1 roll and in the state after them"));
    assert!(folder.outcome("conformance --check a.siege.ron game.json", 1).0.contains("its `value`"));
    let least =
        json!({"rolls": [{"kind": "Hit", "at": [4, 2], "chance": 0.4, "value": 0.345_413, "success": true}]});
    assert!(check(&least, 0).contains("not checked: floors, breaches, objects"));

    let roll = &log["rolls"][0];
    for (place, wrong, words) in [
        ("/rolls/0/kind", json!("critical"), "roll 1 differs in its `kind`"),
        ("/rolls/0/at/0", json!(3), "its `at`"),
        ("/rolls/0/key/4", json!(1), "its `key`"),
        ("/rolls/0/chance", json!(0.5), "Under Plains 40%"),
        ("/rolls/0/value", json!(null), "its `value`"),
        ("/rolls/0/success", json!(false), "its `success`"),
        ("/rolls", json!([]), "the log ends before roll 1"),
        ("/rolls", json!([roll, roll]), "roll 2 is one too many"),
        ("/floors/0/state", json!("rubble"), "the `floors` differ"),
        (
            "/breaches",
            json!([{"at": [4, 2], "floors": 1}]),
            "game.json, line 3: the rolls are the same, but the `breaches`",
        ),
        ("/objects", json!([]), "\"hp\":90"),
    ] {
        let mut changed = log.clone();
        *changed.pointer_mut(place).unwrap() = wrong;
        let report = check(&changed, 1);
        assert!(report.contains(words), "{place}: {report}");
    }

    folder.write("game.json", format!("{{\"rolls\": [\n\n{roll}]}}").replace("0.4", "0.3"));
    let verdict: Value = serde_json::from_str(&folder.outcome(&format!("{CHECK} --json"), 1).0).unwrap();
    let difference = &verdict["difference"];
    assert_eq!(
        [&difference["number"], &difference["field"], &difference["line"]],
        [&json!(1), &json!("chance"), &json!(3)]
    );
    assert_eq!([&difference["doline"]["chance"], &difference["game"]["chance"]], [0.4, 0.3]);
}

#[test]
fn a_bad_log_is_refused_with_its_line_and_its_cause() {
    let (folder, log) = one_shot();
    let text = format!("{{\"rolls\": [\n{}]}}", log["rolls"][0]);
    for (right, wrong, words) in [
        ("chance", "chanse", "unknown field `chanse`"),
        ("\"hit\"", "\"shot\"", "`hit`, `critical`, `cascade`"),
        ("0.4", "40", "from 0 to 1, not 40"),
        ("\"success\":true,", "", "missing field `success`"),
        ("}]}", "}", "cut short"),
    ] {
        folder.write("game.json", text.replace(right, wrong));
        let message = folder.refusal(CHECK);
        assert!(message.contains("game.json, line 2") && message.contains(words), "{message}");
    }
    assert!(folder.refusal("conformance --check game.json a.siege.ron").contains("give the plan first"));
}
