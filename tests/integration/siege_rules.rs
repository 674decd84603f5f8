//! Small plans that the rules settle, played by `doline siege` and `doline route`.

use serde_json::{Value, json};

use crate::support::Folder;

fn cases() -> Folder {
    Folder::new().with("tests/cases/faults/siege")
}

fn events_of_kind(run: &Value, kind: &str) -> Vec<Value> {
    run["events"].as_array().unwrap().iter().filter(|event| event["kind"] == kind).cloned().collect()
}

/// The turns of each march of a run.
fn march_turns(run: &Value) -> Vec<u64> {
    let marches = events_of_kind(run, "done").into_iter().filter(|event| event["route"].is_array());
    marches.map(|march| march["effort"]["turns"][0].as_u64().unwrap()).collect()
}

#[test]
fn light_travellers_and_a_citys_road_shorten_a_march() {
    let folder = cases();
    // Six and five mountains at a third of a move, with two moves a turn; then a warrior's four at three moves.
    assert_eq!(march_turns(&folder.json("siege explorer.siege.ron")), [1, 1, 12]);
    assert_eq!(march_turns(&folder.json("siege cityroad.siege.ron")), [1]);
}

#[test]
fn a_drill_is_spent_and_stays_so_on_the_saved_map() {
    let folder = cases();
    let refusals = events_of_kind(&folder.json("siege drill_twice.siege.ron -o after.map.ron"), "refused");
    assert_eq!((refusals.len(), &refusals[0]["step"]), (1, &json!(3)));
    folder.write(
        "again.siege.ron",
        r#"(format: 2, map: "after.map.ron", steps: [Drill(at: (3, 0), layer: "surface")])"#,
    );
    assert!(folder.run("siege again.siege.ron").contains("Siege Drill has used up its drillings"));
}

#[test]
fn a_march_and_a_route_name_the_tech_that_a_shaft_takes() {
    let folder = cases();
    let cause = "the Mine Shaft at (1, 0) on Surface needs the tech Underground Movement, which is unknown to Dwarves";
    let route = "route shaft_notech.map.ron --unit w --to 2,0 --layer l1";
    assert!(folder.run("siege shaft_notech.siege.ron").contains(cause) && folder.run(route).contains(cause));
    assert_eq!(folder.json(route), json!({"route": null, "cause": cause}));
}

#[test]
fn a_sappers_tunnel_over_a_hold_is_logged_as_a_change_of_keeper() {
    let changes = events_of_kind(&cases().json("siege keeper_by_sapper.siege.ron"), "keeper");
    let places = changes.iter().map(|event| (event["step"].clone(), event["at"].clone())).collect::<Vec<_>>();
    assert_eq!(places, [(json!(4), json!([1, 0])), (json!(5), json!([2, 0]))]);
    // 40% × 0.7 ÷ 1.2 on one floor, and then 40% × 1.25 on two.
    let cost = "loses Stone Shoring, Pillar Engineering, Blast Dampening; the chance of a hit goes from 23.3% to 50%";
    assert!(changes[0]["text"].as_str().unwrap().ends_with(cost), "{changes:?}");
    assert_eq!(
        changes[0]["keeper"]["lost"],
        json!(["stone_shoring", "pillar_engineering", "blast_dampening"])
    );
}

#[test]
fn a_gun_goes_round_the_sinkhole_that_took_deepdelves_road() {
    let folder = Folder::new().with("maps");
    folder.write(
        "a.siege.ron",
        r#"(format: 2, map: "deepdelve.map.ron", seed: 30, run: 112, steps: [
            Fire(at: (22, 16), weapon: "bombard", shots: 20),
            March(to: (17, 16), layer: "surface", unit: "second_gun"),
        ])"#,
    );
    let run = folder.json("siege a.siege.ron");
    let holes =
        events_of_kind(&run, "breach").into_iter().map(|event| event["at"].clone()).collect::<Vec<_>>();
    let march = events_of_kind(&run, "done").remove(0);
    assert!(march["route"].as_array().unwrap().iter().all(|hex| !holes.contains(&hex["at"])), "{march}");
    let before = folder.json("route deepdelve.map.ron --unit second_gun --to 17,16");
    assert!(march_turns(&run)[0] > before["route"]["turns"][0].as_u64().unwrap());
}

#[test]
fn a_comparison_notes_that_a_mod_holds_on_both_sides_and_its_advice_works() {
    let folder = Folder::new().with("maps/lessons");
    folder.write("firm.mod.ron", "(format: 2, siege: (cascade_chance: 0))");
    let errors = |options: &str| folder.outcome(&format!("siege offence.siege.ron --runs 50 {options}"), 0).1;
    for other in ["offence.siege.ron", "offence.map.ron --json"] {
        let note = errors(&format!("--mod firm.mod.ron --against {other}"));
        assert!(note.starts_with("note: --mod applies to both sides"), "{note}");
    }
    assert_eq!(errors("--mod firm.mod.ron") + &errors("--against offence.siege.ron"), "");

    let map =
        folder.text("offence.map.ron").replacen("format: 1,", r#"format: 2, mods: ["firm.mod.ron"],"#, 1);
    folder.write("firm.map.ron", map);
    let contrast = folder.json("siege offence.siege.ron --runs 200 --against firm.map.ron");
    assert!(contrast["change"]["fallen"]["mean"].as_f64() > Some(0.0));
}

/// Each `.released.txt` is the log that Doline 0.1.0 printed. Only the cause of a refused march, and the list of
/// what has sunk, are new.
#[test]
fn plans_that_only_timed_play_could_answer_keep_their_results() {
    let folder = cases();
    for (name, cause) in [
        ("race_expert_first", ""),
        ("lava_stand", ""),
        ("discover", "the Cavern Entrance at (3, 0) on Surface has not been discovered by Dwarves"),
        ("claim_far", ""),
        ("village", ""),
        ("terrain", "the Underground River at (6, 0) on L1 has no Bridge"),
    ] {
        let released =
            folder.text(&format!("{name}.released.txt")).replace("there is no route that it may use", cause);
        let log = folder.run(&format!("siege {name}.siege.ron"));
        // Later releases say more of the aftermath. The city's plain yields 1 food, 1 production and, by its road, 1 trade,
        // and the cavern below it 1 production.
        let log = log.replace("Sunk:\n  c of Dwarves, at (29, 0) on Surface\n", "");
        let log = log.replace("Yields in each turn:\n  c: 1 food, 2 production, 1 trade lost\n", "");
        assert_eq!(log.lines().collect::<Vec<_>>(), released.lines().collect::<Vec<_>>(), "{name}");
    }
}
