//! The collapse cases, whose answers in `expected.json` were worked out exactly from the rules.

use serde_json::{Value, json};

use crate::support::{Folder, project, read_json};

fn cases() -> serde_json::Map<String, Value> {
    let cases = read_json(&project("tests/cases/collapse/expected.json")).as_object().unwrap().clone();
    assert_eq!(cases.len(), 19);
    cases
}

/// A layer's states, in the symbols of `expected.json`.
fn state_rows(map: &Value, layer: &str) -> Value {
    let layer = map["layers"].as_array().unwrap().iter().find(|entry| entry["id"] == layer).unwrap();
    let side = |name: &str| map[name].as_u64().unwrap() as usize;
    let Some(rows) = layer["state"]["rows"].as_array() else {
        return json!(vec!["#".repeat(side("width")); side("height")]);
    };
    let symbol = |written: char| match layer["state"]["legend"][written.to_string()].as_str().unwrap() {
        "solid_rock" => '#',
        "raw_cavern" => '.',
        "finished_cavern" => '=',
        "developed_chamber" => 'D',
        "cracked" => 'c',
        "cracked_chamber" => 'C',
        "rubble" => 'r',
        "void" => 'v',
        other => panic!("no state {other}"),
    };
    rows.iter().map(|row| row.as_str().unwrap().chars().map(symbol).collect::<String>()).collect()
}

#[test]
fn every_case_ends_in_its_exact_states_when_rolls_always_succeed() {
    let folder = Folder::new().with("tests/cases/collapse");
    for (name, expected) in cases() {
        folder.run(&format!("siege {name}.siege.ron --rolls always -o after.json"));
        let after = read_json(&folder.path("after.json"));
        for (layer, rows) in expected["states_when_rolls_always_succeed"].as_object().unwrap() {
            assert_eq!(state_rows(&after, layer), *rows, "{name}, {layer}");
        }
    }
}

#[test]
fn every_case_gives_its_odds_within_four_standard_errors() {
    const RUNS: f64 = 50_000.0;
    let folder = Folder::new().with("tests/cases/collapse");
    for (name, expected) in cases() {
        let odds = folder.json(&format!("siege {name}.siege.ron --runs {RUNS}"));
        let number = |value: &Value| value.as_f64().unwrap();
        let error = number(&odds["fallen"]["mean"]) - number(&expected["fallen_mean"]);
        assert!(
            error.abs() <= 4.0 * number(&odds["fallen"]["stderr"]) + 1e-9,
            "{name}: the mean is off by {error}"
        );
        let hexes = |odds: &Value| odds["hexes"].as_array().unwrap().clone();
        for at in hexes(&odds).iter().chain(&hexes(&expected)).map(|hex| &hex["at"]) {
            let fall = |odds: &Value| {
                hexes(odds).iter().find(|hex| hex["at"] == *at).map_or(0.0, |hex| number(&hex["fall"]))
            };
            let exact = fall(&expected);
            let measured = fall(&odds);
            let standard_error = (exact * (1.0 - exact) / RUNS).sqrt();
            assert!(
                (measured - exact).abs() <= 4.0 * standard_error + 1e-9,
                "{name} at {at}: {measured}, not {exact}"
            );
        }
    }
}

#[test]
fn an_open_hall_gives_a_mean_cascade_of_18_64() {
    let folder = Folder::new();
    let state = json!({"legend": {".": "raw_cavern"}, "rows": vec![".".repeat(128); 128]});
    let layers = json!([{"id": "surface"}, {"id": "l1", "state": state}]);
    let hall =
        json!({"format": 1, "width": 128, "height": 128, "layout": "odd-r", "wrap": "xy", "layers": layers});
    folder.write("hall.json", hall.to_string());
    folder.write("hall.siege.ron", r#"(format: 1, map: "hall.json", steps: [Collapse(at: (0, 0))])"#);
    let fallen = &folder.json("siege hall.siege.ron --runs 100000")["fallen"];
    let mean = fallen["mean"].as_f64().unwrap();
    let standard_error = fallen["stderr"].as_f64().unwrap();
    assert!(standard_error < 0.1 && (mean - 18.64).abs() <= 4.0 * standard_error, "{fallen}");
}

/// Stored plans replay only while the keys of rolls stay as they are. These are worked out here from the
/// description in docs/rules.md.
#[test]
fn rolls_follow_their_documented_keys() {
    let roll = |parts: &[u64]| {
        let key = parts.iter().fold(0_u64, |key, part| {
            let bits = (key ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
            let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ bits >> 31
        });
        (key >> 11) as f64 / 2_f64.powi(53)
    };
    let hex = |column: u64, row: u64| row << 32 | column;
    let folder = Folder::new().with("tests/cases/collapse");
    let steps = r#"Fire(at: (2, 1), weapon: "cannon", shots: 2), Collapse(at: (1, 1))"#;
    folder.write("keys.siege.ron", format!(r#"(format: 1, map: "barrage.map.ron", steps: [{steps}])"#));
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let log = folder.json(&format!("siege keys.siege.ron --seed {seed}"));
        let mut shots = 0;
        for event in log["events"].as_array().unwrap() {
            let at = hex(event["at"][0].as_u64().unwrap(), event["at"][1].as_u64().unwrap());
            let kind = event["kind"].as_str().unwrap();
            shots += u64::from(kind == "shot");
            let expected = match kind {
                "shot" => roll(&[seed, 0, 1, at, shots - 1]),
                "critical" => roll(&[seed, 0, 2, at, shots - 1]),
                "cascade" if event["text"].as_str().unwrap().contains("from (1, 1)") => {
                    roll(&[seed, 0, 3, at.min(hex(1, 1)), at.max(hex(1, 1))])
                }
                _ => continue,
            };
            assert!(
                (event["roll"]["value"].as_f64().unwrap() - expected).abs() < 1e-12,
                "seed {seed}: {event}"
            );
            kinds.insert(kind.to_owned());
        }
    }
    assert_eq!(kinds.len(), 3);
}
