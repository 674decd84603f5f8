//! The option `--set`, and the commands `doline sweep` and `doline attack`.

use serde_json::{Value, json};

use crate::support::{Folder, read_json};

const PLAN: &str = "ironhold.siege.ron";

fn folder() -> Folder {
    Folder::new().with("maps")
}

fn figures(record: &Value) -> Vec<[&Value; 2]> {
    ["fallen", "units", "buildings", "connections"]
        .map(|loss| [&record[loss]["mean"], &record[loss]["stderr"]])
        .into()
}

#[test]
fn a_setting_gives_the_same_runs_as_the_same_change_in_a_mod() {
    let folder = folder();
    folder.write(
        "a.mod.ron",
        r#"(format: 3, siege: (cascade_chance: 0.35, hollow_factors: [1, 1.25, 1.1], crack_unit_damage: 100),
            terrains: [(id: "plains", hit_chance: 0.5, yields: (food: 4, production: 1))], weapons: [(id: "catapult", critical: 0.2, power: 1.5)])"#,
    );
    let settings = "--set siege.cascade_chance=0.35 --set siege.hollow_factors.2=1.1 --set siege.crack_unit_damage=100 \
        --set terrains.plains.hit_chance=0.5 --set terrains.plains.yields.food=4 --set weapons.catapult.critical=0.2 --set weapons.catapult.power=1.5";
    for dice in ["--run 0", "--run 1", "--run 2", "--runs 300"] {
        let with_settings = folder.json(&format!("siege {PLAN} {dice} {settings} --save-mod kept.mod.ron"));
        for name in ["a", "kept"] {
            assert_eq!(
                with_settings,
                folder.json(&format!("siege {PLAN} {dice} --mod {name}.mod.ron")),
                "{name} {dice}"
            );
        }
        assert_ne!(with_settings, folder.json(&format!("siege {PLAN} {dice}")));
    }
    assert_eq!(
        folder.json(&format!("rules {settings}"))["siege"],
        folder.json("rules --mod a.mod.ron")["siege"]
    );
    let same = folder.json(&format!("siege {PLAN} --runs 300 {settings} --against a.mod.ron"));
    assert_eq!(same["change"]["fallen"], json!({"mean": 0.0, "stderr": 0.0}));
    let other = folder.json(&format!("siege {PLAN} --runs 300 {settings} --against {PLAN}"));
    assert!(other["change"]["fallen"]["mean"].as_f64().unwrap() > 1.0);
}

#[test]
fn bad_keys_values_and_sizes_are_refused_with_their_cause() {
    let folder = folder();
    for (arguments, cause) in [
        ("siege P --set siege.cascade_chanse=0.3", "the nearest is \"siege.cascade_chance\""),
        ("siege P --set cascade_chance=0.3", "the nearest is \"siege.cascade_chance\""),
        ("siege P --set terrains.hils.hit_chance=0.3", "the nearest is \"terrains.hills.hit_chance\""),
        ("siege P --set siege.cascade_chance=3", "siege.cascade_chance cannot be 3"),
        ("siege P --set siege.cascade_chance=nan", "not a number"),
        ("siege P --set siege.drill_uses=1e30", "siege.drill_uses cannot be"),
        ("sweep P --vary wepon=cannon", "the nearest is \"weapon\""),
        ("sweep P --vary weapon=canon", "the nearest is \"cannon\""),
        ("sweep P --vary siege.cascade_chance=0.2,1.5", "cannot be 1.5"),
        ("sweep P --vary shots=1..1e12", "1,000,000,000,000 values"),
        ("sweep P --vary shots=1..200 --vary seed=1..200", "40,000 cases"),
        ("sweep P --vary shots=1..200 --runs 100000000", "20,000,000,000 runs"),
        ("sweep P --vary shots=5..1", "not before its start"),
        ("sweep P --vary shots=1 --vary shots=2", "varied twice"),
        ("sweep P --vary map=first-cave.map.ron", "does not fit"),
        ("sweep P --vary shots=1 --shard 0/2", "count from 1"),
        ("attack P --weapon cannon --shots 101", "this one has 101"),
        ("attack P --weapon cannon --shots 1 --city irnhold", "the nearest is \"ironhold\""),
    ] {
        let (_, error) = folder.outcome(&arguments.replace('P', PLAN), 2);
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn each_row_of_a_sweep_is_its_single_run_and_shards_make_up_the_whole() {
    let folder = folder();
    let command = format!(
        "sweep {PLAN} --runs 200 --vary siege.cascade_chance=0.1..0.3:0.1 --vary weapon=cannon --vary tech=none,stone_shoring --vary shots=4"
    );
    let sweep = folder.json(&format!("{command} -o rows.csv -o rows.json -o rows.html"));
    let rows = sweep["rows"].as_array().unwrap();
    assert_eq!((rows.len(), &sweep), (6, &read_json(&folder.path("rows.json"))));
    let csv = folder.text("rows.csv");
    for (case, (row, line)) in rows.iter().zip(csv.lines().skip(1)).enumerate() {
        let (chance, tech) = ([0.1, 0.2, 0.3][case / 2], ["none", "stone_shoring"][case % 2]);
        assert_eq!(
            row["set"],
            json!({"siege.cascade_chance": chance, "weapon": "cannon", "tech": tech, "shots": 4})
        );
        let techs = if tech == "none" { "[]" } else { r#"["stone_shoring"]"# };
        folder.write(
            "single.siege.ron",
            format!(
                r#"(format: 1, map: "ironhold.map.ron", seed: 19, techs: {{"dwarves": {techs}, "none": {techs}}},
                    steps: [Fire(at: "hall_end", weapon: "cannon", shots: 4)])"#
            ),
        );
        let single =
            folder.json(&format!("siege single.siege.ron --runs 200 --set siege.cascade_chance={chance}"));
        assert_eq!(figures(row), figures(&single));
        let mean = single["fallen"]["mean"].as_f64().unwrap();
        assert!(line.starts_with(&format!("{case},{chance},cannon,{tech},4,200,{mean},")), "{line}");
    }
    assert_eq!(folder.text("rows.html").matches("<circle").count() % 6, 0);
    assert!(folder.text("rows.html").contains("<polyline"));

    let mut shards: Vec<_> = (1..=4)
        .flat_map(|share| {
            folder.json(&format!("{command} --shard {share}/4"))["rows"].as_array().unwrap().clone()
        })
        .collect();
    shards.sort_by_key(|row| row["case"].as_u64());
    assert_eq!(&shards, rows);
}

#[test]
fn a_sweep_varies_plans_maps_and_worlds() {
    let folder = folder();
    folder.write("=a<b.map.ron", folder.text("ironhold.map.ron").replace("\"plains\"", "\"glacier\""));
    let sweep = folder.json(&format!(
        "sweep {PLAN} --runs 100 --vary map=ironhold.map.ron,=a<b.map.ron -o a.csv -o a.html"
    ));
    let other = folder.json(&format!("siege {PLAN} --runs 100 --against =a<b.map.ron"));
    assert_eq!([&sweep["rows"][0], &sweep["rows"][1]].map(figures), [&other, &other["against"]].map(figures));
    assert!(folder.text("a.csv").contains(",'=a<b.map.ron,") && !folder.text("a.html").contains("a<b"));

    let sweep = folder.json(&format!("sweep {PLAN} karak-vorn.siege.ron --runs 20"));
    assert_eq!(sweep["rows"][1]["wins"], folder.json("siege karak-vorn.siege.ron --runs 20")["wins"]);
    let headings = [1, 2].map(|share| {
        folder.run(&format!("sweep {PLAN} karak-vorn.siege.ron --runs 2 --shard {share}/2 -o {share}.csv"));
        folder.text(&format!("{share}.csv")).lines().next().unwrap().to_owned()
    });
    assert!(headings[0] == headings[1] && headings[0].contains("wins_host"), "{headings:?}");

    // With digs of 3 turns the two step for one hex at the same moment. Quicker digs win the race, and slower ones lose it.
    let race = "sweep lessons/sapper-timed-late.siege.ron --set efforts.dig.turns.0=2 --set efforts.dig.turns.1=2 --runs 10";
    let slower = race.replace("=2", "=4");
    for (command, chance) in [(race, 1.0), (&slower, 0.0)] {
        assert_eq!(folder.json(command)["rows"][0]["first"]["The sapper is through"]["mean"], chance);
    }

    let sweep = folder.json(&format!("sweep {PLAN} --runs 100 --vary world=3,4"));
    folder.run("generate --seed 4 --size 64x48 --set holds=true -o world.map.ron");
    let at = &folder.json("risk world.map.ron")["cities"][0]["at"];
    let steps = format!("Fire(at: ({}, {}), weapon: \"catapult\", shots: 10)", at[0], at[1]);
    folder.write(
        "single.siege.ron",
        format!("(format: 1, map: \"world.map.ron\", seed: 19, steps: [{steps}])"),
    );
    assert_eq!(figures(&sweep["rows"][1]), figures(&folder.json("siege single.siege.ron --runs 100")));
}

#[test]
fn an_attack_is_written_as_a_plan_with_the_same_odds() {
    let folder = folder();
    let attack = folder.json(
        "attack first-cave.map.ron --weapon bombard --shots 2 --runs 500 --set siege.cascade_chance=0.3 -o worst.siege.ron",
    );
    assert_eq!(attack["shots"].as_array().unwrap().len(), 2);
    assert_eq!(figures(&attack), figures(&folder.json("siege worst.siege.ron --runs 500")));
    assert_eq!(attack["cost"], attack["fallen"]);
    assert!(folder.json("risk first-cave.map.ron")["hexes"][0]["stderr"].as_f64().unwrap() > 0.0);
}
