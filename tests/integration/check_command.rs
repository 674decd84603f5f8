//! The command `doline check`, and the figures of fairness that `doline info` prints.

use crate::support::Folder;

const SHAFT_IN_ROCK: &str = r#"(format: 1, width: 3, height: 3, layers: [(id: "surface"), (id: "l1")],
    connections: [(kind: "mine_shaft", layer: "surface", at: (1, 2))], MORE)"#;

#[test]
fn errors_fail_a_check_and_warnings_and_intended_problems_do_not() {
    let folder = Folder::new().with("maps");
    folder.write("error.map.ron", SHAFT_IN_ROCK.replace("MORE", ""));
    let meant = r#"players: [(id: "a")], intended: [(kind: "blocked_connection", layer: "l1", at: (1, 2))]"#;
    folder.write("meant.map.ron", SHAFT_IN_ROCK.replace("MORE", meant));
    assert_eq!(folder.run("check ironhold.map.ron"), "ironhold.map.ron: 0 errors, 0 warnings\n");
    assert!(folder.run("check meant.map.ron").ends_with("0 errors, 1 warning, 1 intended\n"));

    let (out, _) = folder.outcome("check error.map.ron ironhold.map.ron", 1);
    assert!(
        out.starts_with(
            "error.map.ron, l1 (1, 2): error: Mine Shaft is blocked: it ends in Solid Rock on L1"
        ),
        "{out}"
    );
    let (out, errors) = folder.outcome("check missing.map.ron error.map.ron --json", 2);
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert!(
        errors.contains("missing.map.ron")
            && report["maps"][0]["problems"][0]["at"] == serde_json::json!([1, 2])
    );
}

#[test]
fn info_compares_the_starts() {
    let folder = Folder::new().with("maps");
    let starts = &folder.json("info ironhold.map.ron")["fairness"];
    assert_eq!([&starts[0]["owner"], &starts[1]["owner"]], ["dwarves", "besiegers"]);
    assert_eq!(starts[1]["ways_in"], 0);
    assert!(folder.run("info ironhold.map.ron").contains("To entrance"));
}

#[test]
fn a_layer_that_the_ruleset_lacks_may_lie_above_the_surface() {
    let folder = Folder::new();
    let cave = r#"(id: "cave", state: (legend: {".": "raw_cavern"}, rows: ["."]))"#;
    folder.write(
        "a.map.ron",
        format!(
            r#"(format: 1, width: 1, height: 1, layers: [{cave}, (id: "surface")],
    connections: [(kind: "mine_shaft", layer: "surface", at: (0, 0))])"#
        ),
    );
    assert!(folder.outcome("check a.map.ron", 1).0.contains("no layer “cave”"));
    for line in
        ["info a.map.ron", "risk a.map.ron", "render a.map.ron --stack -o a.png", "convert a.map.ron a.tmx"]
    {
        folder.outcome(line, 0);
    }
}

#[test]
fn a_mod_that_is_broken_fails_a_check_and_one_that_is_missing_is_named() {
    let folder = Folder::new();
    folder.write(
        "a.map.ron",
        r#"(format: 3, width: 1, height: 1, mods: ["a.mod.ron"], layers: [(id: "surface")])"#,
    );
    assert!(folder.outcome("check a.map.ron", 0).1.contains("a.mod.ron is missing"));
    folder.write("a.mod.ron", "(format: 2,\n oops");
    assert!(folder.outcome("check a.map.ron", 2).1.contains("a.mod.ron, line 2"));
}

#[test]
fn a_plan_is_warned_of_an_order_that_never_begins_and_of_one_that_it_does_not_give() {
    let folder = Folder::new().with("maps");
    let plan = r#"(format: 4, map: "karak-vorn.map.ron", turns: 9, orders: {
        "huscarl": [Guard, FromTurn(turn: 3), Guard,
            Wait(turns: 1)],
        "king": [WaitUntil(that: Done(unit: "huscarl", order: 4)),
            WaitUntil(that: Not(that: Refused(unit: "huscarl", order: 5)))],
    })"#;
    folder.write("a.siege.ron", plan);
    let listed = folder.run("check a.siege.ron");
    let lines: Vec<_> = listed.lines().collect();
    assert!(
        lines[0].contains("line 3") && lines[0].contains("order 4 of \"huscarl\" never begins"),
        "{listed}"
    );
    assert!(lines[1].contains("line 5") && lines[1].contains("order 5 of \"huscarl\""), "{listed}");
    assert_eq!(lines[2], "a.siege.ron: 0 errors, 2 warnings");
    assert!(folder.run("check karak-vorn.siege.ron").ends_with("0 errors, 0 warnings\n"));
}
