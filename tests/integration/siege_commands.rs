//! The commands `doline siege`, `test`, `risk`, `route` and `advise`, on the example maps.

use serde_json::json;

use crate::support::Folder;

fn lessons() -> Folder {
    Folder::new().with("maps/lessons")
}

#[test]
fn every_plan_in_maps_holds_and_every_map_is_sound() {
    let folder = Folder::new().with("maps");
    let results = folder.json("test .");
    assert_eq!((&results["failed"], &results["errors"]), (&json!(0), &json!(0)));
    for plan in results["plans"].as_array().unwrap() {
        assert!(!plan["expectations"].as_array().unwrap().is_empty(), "{plan} expects nothing");
    }
    for entry in std::fs::read_dir(folder.path("lessons")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".map.ron") {
            folder.run(&format!("check lessons/{name}"));
        }
    }
    folder.run("check karak-vorn.map.ron");
}

#[test]
fn a_failure_gives_expected_and_actual_and_a_command_that_replays_it() {
    let folder = lessons();
    folder.write("trap.siege.ron", folder.text("trap.siege.ron").replace("Dies(", "Lives("));
    let (out, _) = folder.outcome("test trap.siege.ron defence.siege.ron --junit out.xml", 1);
    assert!(
        out.contains("expected: first lives\n    actual: the unit is lost")
            && out.contains("1 passed, 1 failed"),
        "{out}"
    );
    let replay = out.lines().find_map(|line| line.trim().strip_prefix("replay: doline ")).unwrap();
    assert!(folder.run(replay).contains("A trap is sprung"));
    let junit = folder.text("out.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let count = |name| junit.descendants().filter(|node| node.has_tag_name(name)).count();
    assert_eq!(["testsuite", "testcase", "failure"].map(count), [2, 12, 1]);
}

#[test]
fn a_plan_that_cannot_be_read_gives_its_line_and_does_not_stop_the_rest() {
    let folder = lessons();
    folder.write("trap.siege.ron", folder.text("trap.siege.ron").replacen("(7, 4)", "(70, 4)", 1));
    let (out, errors) = folder.outcome("test trap.siege.ron defence.siege.ron", 2);
    assert!(errors.contains("trap.siege.ron, line 7,") && errors.contains("outside the map"), "{errors}");
    assert!(out.contains("1 passed, 0 failed, 1 unreadable"));
}

#[test]
fn users_text_stays_text_in_reports_logs_and_junit() {
    let folder = lessons();
    let hostile =
        |name| folder.text(name).replace("\"smith\"", "\"=<b>&\"").replace("\"Offence\"", "\"<script>\"");
    for name in ["offence.map.ron", "offence.siege.ron"] {
        folder.write(name, hostile(name));
    }
    folder.run("siege offence.siege.ron --report report.html --log log.csv");
    folder.run("test offence.siege.ron --junit out.xml");
    let report = folder.text("report.html");
    assert!(!report.contains("<script>") && !report.contains("<b>") && report.contains("&#60;script&#62;"));
    assert!(report.matches("src=\"data:image/png").count() == 5 && report.matches("src=").count() == 5);
    let junit = folder.text("out.xml");
    assert!(
        roxmltree::Document::parse(&junit)
            .unwrap()
            .descendants()
            .any(|node| node.attribute("name") == Some("=<b>& dies"))
    );
    assert!(!folder.text("log.csv").contains(",="));
}

#[test]
fn the_worst_run_of_the_odds_replays_and_explains_itself() {
    let folder = Folder::new().with("maps");
    let odds = folder.json("siege ironhold.siege.ron --runs 500");
    let worst =
        folder.json(&format!("siege ironhold.siege.ron --run {} --why 17,12", odds["fallen"]["worst_run"]));
    assert_eq!(worst["fallen"], odds["fallen"]["worst"]);
    let root = worst["why"].as_array().unwrap().last().unwrap();
    assert_eq!((&root["at"], &root["parent"]), (&json!([17, 13]), &json!(null)));
}

#[test]
fn risk_ranks_the_flower_as_the_collapse_cases_do() {
    let folder = Folder::new().with("tests/cases/collapse");
    let exact = crate::support::read_json(&folder.path("expected.json"));
    let hexes = folder.json("risk flower-from-centre.map.ron --runs 100000 --top 0")["hexes"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!((hexes.len(), &hexes[0]["at"]), (7, &json!([1, 1])));
    for (place, case) in [(0, "flower-from-centre"), (3, "flower-from-rim")] {
        assert!(
            (hexes[place]["chain"].as_f64().unwrap() - exact[case]["fallen_mean"].as_f64().unwrap()).abs()
                < 0.025
        );
    }
}

#[test]
fn routes_advice_and_comparisons_answer_in_json() {
    let folder = lessons();
    let ways = folder.json("route offence-pillars.siege.ron --city greyhold");
    let breach = |ways: &serde_json::Value| ways["attacks"][0]["ways"][5]["route"]["turns"][0].as_u64();
    // Three hexes to the ravine, three moves to enter it, one down it, and four along L1.
    assert_eq!([breach(&ways), breach(&ways["after"])], [None, Some(3 + 3 + 1 + 4)]);
    assert_eq!(
        folder.json("route trap.map.ron --unit first --to 8,4 --layer l1")["route"]["turns"],
        json!([4, 4])
    );
    assert_eq!(
        folder.json("route sapper.map.ron --unit expert --turns 1")["reach"].as_array().unwrap().len(),
        4
    );
    assert_eq!(
        folder.json("advise offence.siege.ron --city greyhold")["advice"][0]["tech"],
        "pillar_engineering"
    );
    let contrast = folder.json("siege offence-pillars.siege.ron --runs 200 --against offence.siege.ron");
    assert!(contrast["fallen"]["mean"] == 1.0 && contrast["change"]["fallen"]["mean"].as_f64() < Some(0.0));
    assert!(
        folder
            .refusal("siege offence.siege.ron --runs 9 --against trap.map.ron")
            .contains("no region \"mouth\"")
    );
    assert!(folder.refusal("siege trap.map.ron").contains("not a siege plan"));
    assert!(folder.refusal("route trap.map.ron --unit frist --turns 1").contains("first"));
}

#[test]
fn a_run_that_the_odds_name_replays_though_the_plan_forces_its_rolls() {
    let folder = Folder::new().with("maps/lessons");
    assert!(folder.text("offence.siege.ron").contains("rolls: Always"));
    let odds = folder.json("siege offence.siege.ron --runs 300");
    for bar in odds["fallen"]["histogram"].as_array().unwrap() {
        assert_eq!(
            folder.json(&format!("siege offence.siege.ron --run {}", bar["run"]))["fallen"],
            bar["count"]
        );
    }
}
