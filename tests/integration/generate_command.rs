//! The command `doline generate`: ranges of seeds, conditions, figures, changes to recipes, and notes.

use serde_json::{Value, json};

use crate::support::Folder;

const SMALL: &str = "generate --size 40x30";

fn worlds(folder: &Folder, options: &str) -> Vec<Value> {
    folder.json(&format!("{SMALL} {options}"))["worlds"].as_array().unwrap().clone()
}

#[test]
fn a_seed_gives_the_same_world_alone_and_in_any_range() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL} --seeds 1..4 -o all"));
    folder.run(&format!("{SMALL} --seeds 3..5 -o part/world{{seed}}.map.ron"));
    folder.run(&format!("{SMALL} --seed 4 -o one.map.ron"));
    assert_eq!(std::fs::read_dir(folder.path("all")).unwrap().count(), 4);
    assert!(folder.read("all/4.map.ron") == folder.read("part/world4.map.ron"));
    assert!(folder.read("all/4.map.ron") == folder.read("one.map.ron"));
    assert!(folder.read("all/4.map.ron") != folder.read("all/3.map.ron"));
}

#[test]
fn where_keeps_just_the_worlds_whose_figures_qualify() {
    let folder = Folder::new();
    let all = worlds(&folder, "--seeds 1..12");
    let loops = |world: &Value| world["figures"]["l2.loops"].as_u64().unwrap();
    let mut sorted: Vec<_> = all.iter().map(loops).collect();
    sorted.sort_unstable();
    let seeds = |worlds: Vec<Value>| worlds.iter().map(|world| world["seed"].clone()).collect::<Vec<_>>();
    let expected = seeds(all.iter().filter(|world| loops(world) > sorted[5]).cloned().collect());
    let kept = worlds(&folder, &format!("--seeds 1..12 --where l2.loops>{},networks=1 -o kept", sorted[5]));
    assert!(!expected.is_empty() && seeds(kept) == expected);
    assert_eq!(std::fs::read_dir(folder.path("kept")).unwrap().count(), expected.len());
}

#[test]
fn the_figures_agree_with_the_map_in_csv_and_json_and_the_sheet_is_a_picture() {
    let folder = Folder::new();
    let all = worlds(&folder, "--seeds 7..8 -o =a,b --figures figures.csv --sheet sheet.png --layer l1");
    let table = String::from_utf8(folder.read("figures.csv")).unwrap();
    let lines: Vec<_> = table.lines().collect();
    assert!(lines.len() == 3 && lines[0].starts_with("seed,file,land,"), "{table}");
    let file = all[1]["file"].as_str().unwrap();
    assert!(lines[2].starts_with("8,\"") && lines[2].contains(file), "{table}");
    let last = lines[0].rsplit(',').next().unwrap();
    assert_eq!(lines[2].rsplit(',').next().unwrap().parse().ok(), all[1]["figures"][last].as_f64());
    let counts = &folder.json(&format!("info {file}"))["layers"][3]["counts"];
    assert_eq!(all[1]["figures"]["l3.ore"], counts["terrain"]["deep_ore_vein"]);
    assert!(resvg::tiny_skia::Pixmap::decode_png(&folder.read("sheet.png")).unwrap().width() > 400);
}

#[test]
fn set_changes_the_recipe_and_a_saved_recipe_gives_the_same_world() {
    let folder = Folder::new();
    let changes = "--set openness=0.5 --set l2.ore.density=0";
    let figures =
        &worlds(&folder, &format!("{changes} --save-recipe mine.recipe.ron -o a.map.ron"))[0]["figures"];
    assert!((figures["l1.hollow"].as_f64().unwrap() - 0.5).abs() < 0.03 && figures["l2.ore"] == 0);
    folder.run(&format!("{SMALL} --recipe mine.recipe.ron -o b.map.ron"));
    folder.run("generate --again a.map.ron -o c.map.ron");
    assert!(folder.read("a.map.ron") == folder.read("b.map.ron"));
    assert!(folder.read("a.map.ron") == folder.read("c.map.ron"));
    assert_eq!(folder.run("generate --list").lines().count(), 7);
}

#[test]
fn a_change_to_a_pass_of_a_classic_recipe_still_works_and_says_which_recipe_it_used() {
    let folder = Folder::new();
    let change = "--set l1.rivers.tributaries=0";
    let (_, warning) = folder.outcome(&format!("{SMALL} {change} -o a.map.ron"), 0);
    assert!(warning.contains("classic_caverns"), "{warning}");
    folder.run(&format!("{SMALL} --recipe Classic_Caverns {change} -o b.map.ron"));
    assert!(folder.read("a.map.ron") == folder.read("b.map.ron"));
    let (_, error) = folder.outcome(&format!("{SMALL} --set l1.watercourse.length=20 -o c.map.ron"), 2);
    assert!(error.contains("Watercourses"), "{error}");
}

#[test]
fn a_script_can_change_a_world_and_another_version_says_so() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL} -o world.json"));
    let mut world: Value = serde_json::from_slice(&folder.read("world.json")).unwrap();
    world["properties"] = json!({"pack": "Ледник \"1\""});
    world["layers"][1]["properties"] = json!({"music": "drip.ogg"});
    world["generated"]["version"] = json!(1);
    folder.write("world.json", world.to_string());
    folder.run("convert world.json world.map.ron");
    let (_, warning) = folder.outcome("generate --again world.map.ron --only l1 --seed 9 -o new.json", 0);
    assert!(warning.contains("generator version 1"), "{warning}");
    let new: Value = serde_json::from_slice(&folder.read("new.json")).unwrap();
    assert_eq!([&new["properties"], &new["layers"][2]], [&world["properties"], &world["layers"][2]]);
    assert_eq!(new["layers"][1]["properties"], world["layers"][1]["properties"]);
    assert_ne!(new["layers"][1]["state"], world["layers"][1]["state"]);
}

#[test]
fn bad_options_are_refused_before_any_world_is_made() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--seeds 5..1", "before the first"),
        ("--seeds 0..18446744073709551615", "at most"),
        ("--seeds 1..2 --set opennes=0.4", "the nearest is \"openness\""),
        ("--seeds 1..2 --set openness=4", "0.15 to 0.7"),
        ("--seeds 1..2 --set l1.ore.ores=irn_ore", "\"iron_ore\""),
        ("--seeds 1..2 --where fairnes>0.5", "the nearest is \"fairness\""),
        ("--seeds 1..2 --where loops", "comparison"),
        ("--seeds 1..2 --where l3.gem_or>1", "the nearest is \"l3.gem_ore\""),
        ("--seeds 1..2 --count l9.gem_ore", "no layer"),
        ("--seeds 1..2 --sheet sheet.gif", ".png"),
        ("--seeds 1..2 --figures figures.txt", ".csv"),
        ("--seeds 1..2 --only l9", "no layer"),
    ] {
        let message = folder.refusal(&format!("{SMALL} {options} -o out"));
        assert!(message.contains(cause), "{options}: {message}");
    }
    assert!(!folder.path("out").exists());
}

#[test]
fn a_pass_that_places_nothing_gets_a_note_with_the_cause() {
    let folder = Folder::new().with("tests/cases/faults/generate");
    let notes = |options: &str| folder.outcome(&format!("generate {options} --json"), 0).1;
    let said = notes("--recipe patch.recipe.ron");
    assert!(said.starts_with("note: Patches (pass 3 on surface) placed nothing"), "{said}");
    assert!(said.lines().count() == 1 && said.contains("before Climate"), "{said}");
    let said = notes("--recipe landmark.recipe.ron");
    assert!(said.starts_with("note: Landmarks (pass 2 on l1) placed nothing"), "{said}");
    assert!(said.lines().count() == 1 && said.contains("lower its `radius`"), "{said}");
    let said = notes("--recipe patch.recipe.ron --seeds 1..3");
    assert!(said.lines().count() == 1 && said.starts_with("note: in 3 of 3 worlds, Patches"), "{said}");
    assert_eq!(notes("--recipe landmark.recipe.ron --set l1.landmarks.radius=1"), "");
    assert_eq!(notes("--recipe landmark.recipe.ron --set l1.landmarks.density=0"), "");
}

#[test]
fn where_and_count_take_any_id_of_the_rules_or_of_a_mod() {
    let folder = Folder::new();
    folder.write("a.mod.ron", r#"(format: 3, extras: [(id: "idol")])"#);
    folder.write(
        "a.recipe.ron",
        r#"(format: 3, layers: [
            (id: "l1", passes: [Caverns(), Links(), Place(extras: ["idol"], count: 3, mask: "passable")]),
            (id: "l2", passes: [Caverns(), Links(), Place(extras: ["idol"], unit: "engineer", count: 4, mask: "passable")]),
        ])"#,
    );
    let options = "--mod a.mod.ron --recipe a.recipe.ron";
    let kept =
        worlds(&folder, &format!("{options} --count L2.idol,engineer,l1.cavern_entrance --where idol>=7"));
    let figures = &kept[0]["figures"];
    assert_eq!([&figures["idol"], &figures["l2.idol"], &figures["engineer"]], [7, 4, 4]);
    assert_eq!(figures["l1.cavern_entrance"], figures["l2.entrances"]);
    assert!(worlds(&folder, &format!("{options} --where l1.idol>3")).is_empty());
}

#[test]
fn report_gives_every_pass_a_line_and_notes_merge_over_their_numbers() {
    let folder = Folder::new();
    folder.write(
        "a.recipe.ron",
        r#"(format: 3, layers: [(id: "l1", passes: [
            Caverns(), Place(name: "camps", label: "Camp", count: 500, spacing: 3, mask: "passable and above.passable"),
        ])])"#,
    );
    let (report, notes) = folder.outcome(&format!("{SMALL} --recipe a.recipe.ron --seeds 1..6 --report"), 0);
    let lines: Vec<_> = report.lines().collect();
    assert!(
        lines.len() == 6 * 4 && lines[0] == "# seed 1" && lines[3] == "    reads layer above",
        "{report}"
    );
    assert!(lines[1].starts_with("Caverns (pass 1 on l1): ") && lines[1].ends_with(" hexes"), "{report}");
    let placed = lines.iter().filter_map(|line| line.strip_prefix("Place \"camps\" (pass 2 on l1): "));
    let placed: Vec<u32> = placed.map(|line| line.split(' ').next().unwrap().parse().unwrap()).collect();
    let range = format!("{} to {}", placed.iter().min().unwrap(), placed.iter().max().unwrap());
    let expected = format!("note: in 6 of 6 worlds, Place \"camps\" (pass 2 on l1) placed {range} of 500: ");
    assert!(notes.lines().count() == 1 && notes.starts_with(&expected), "{notes}");
}
