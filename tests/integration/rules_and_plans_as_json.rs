//! `doline rules`, and plans in JSON.

use serde_json::{Value, json};

use crate::support::{Folder, project, read_json};

fn entry<'a>(rules: &'a Value, list: &str, id: &str) -> &'a Value {
    rules[list].as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap()
}

#[test]
fn the_rules_have_the_values_of_the_mods_under_the_names_that_a_mod_uses() {
    let folder = Folder::new();
    let rules = folder.json("rules");
    assert_eq!(entry(&rules, "terrains", "hills")["hit_chance"], 0.25);
    assert_eq!(entry(&rules, "techs", "stone_shoring")["dampening"], Value::Null);
    assert_eq!(entry(&rules, "states", "raw_cavern")["building"], json!({"One": 75}));
    assert_eq!(entry(&rules, "layers", "l1")["excavation"]["turns"], json!([4, 6]));
    assert_eq!(rules["siege"]["hollow_factors"], json!([1.0, 1.25, 1.5]));

    folder.write(
        "a.mod.ron",
        r#"(format: 3, name: "Soft", version: "1.2", terrains: [(id: "hills", hit_chance: 0.5)])"#,
    );
    folder.write(
        "b.mod.ron",
        r#"(format: 3, siege: (cascade_chance: 0.125), weapons: [(id: "ram", power: 2)])"#,
    );
    folder.write(
        "a.map.ron",
        r#"(format: 2, width: 1, height: 1, mods: ["a.mod.ron"], layers: [(id: "surface")])"#,
    );
    folder.write("a.siege.ron", r#"(format: 3, map: "a.map.ron", mods: ["b.mod.ron"])"#);
    let rules = folder.json("rules a.siege.ron");
    assert_eq!(rules, folder.json("rules a.map.ron --mod b.mod.ron"));
    assert_eq!(rules["mods"][0], json!({"name": "Soft", "version": "1.2"}));
    assert_eq!(entry(&rules, "terrains", "hills")["hit_chance"], 0.5);
    assert_eq!(rules["siege"]["cascade_chance"], 0.125);
    let text = folder.run("rules a.siege.ron");
    for words in
        ["with the mod Soft 1.2\n", "\nweapons.ram (Ram)\n    power: 2\n\n", "    cascade_chance: 0.125\n"]
    {
        assert!(text.contains(words), "{words}");
    }
}

#[test]
fn the_rules_name_a_mods_pictures_as_the_mod_does_and_have_no_full_path() {
    let folder = Folder::new().with("tests/frozen");
    let text = folder.run("rules --json --mod format-2.mod.ron --mod format-3-sheet.mod.ron");
    let folder_name = folder.path("").file_name().unwrap().to_string_lossy().into_owned();
    assert!(text.contains("[\"format-2.svg\"") && !text.contains(&folder_name));
    assert_eq!(folder.json("rules --schema"), read_json(&project("assets/rules.schema.json")));
}

#[test]
fn every_kind_of_plan_comes_back_from_json_unchanged() {
    let folder = Folder::new().with("tests/frozen").with("maps");
    std::fs::create_dir(folder.path("far")).unwrap();
    let frozen = std::fs::read_dir(project("tests/frozen")).unwrap().map(|file| file.unwrap().file_name());
    let mut plans: Vec<_> = frozen.filter_map(|name| name.into_string().ok()).collect();
    plans.retain(|name| name.ends_with(".siege.ron"));
    plans.extend(["karak-vorn.siege.ron", "lessons/works.siege.ron"].map(String::from));
    let without_comments = |name: &str| {
        let text = folder.text(name);
        text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    for plan in plans {
        folder.run(&format!("convert {plan} direct.siege.ron"));
        folder.run(&format!("convert {plan} far/a.siege.json"));
        assert!(read_json(&folder.path("far/a.siege.json"))["map"].as_str().unwrap().starts_with("../"));
        folder.run("convert far/a.siege.json back.siege.ron");
        assert_eq!(folder.text("back.siege.ron").trim_end(), without_comments("direct.siege.ron"), "{plan}");
    }
}

#[test]
fn commands_read_a_plan_in_json_and_say_where_it_is_wrong() {
    let folder = Folder::new().with("tests/cases/collapse");
    std::fs::create_dir(folder.path("json")).unwrap();
    let plan = json!({
        "format": 2,
        "map": "../barrage.map.ron",
        "seed": 1,
        "description": "Пётр's \"ram\"\n\u{1b}(x), \\ // no comment",
        "rolls": "Always",
        "steps": [{"Fire": {"at": [1, 0], "weapon": "catapult", "shots": 2}}],
        "expect": [{"State": {"at": [1, 0], "layer": "l1", "is": "rubble"}}, {"NoBreach": {}}],
    });
    folder.write("json/a.siege.json", plan.to_string());
    assert_eq!(folder.json("test json")["plans"][0]["expectations"][1]["holds"], true);
    assert_eq!(folder.json("siege json/a.siege.json")["events"][1]["kind"], "crack");
    folder.run("check json");
    folder.run("convert json/a.siege.json a.siege.ron");
    folder.write("a.siege.ron", format!("// Why\n{}", folder.text("a.siege.ron")));
    assert!(folder.outcome("convert a.siege.ron json/b.siege.json", 0).1.contains("JSON has no comments"));
    assert_eq!(read_json(&folder.path("json/b.siege.json")), plan);

    assert!(folder.refusal("convert a.siege.ron a.json").contains("must end in .siege.ron or .siege.json"));
    assert!(folder.refusal("convert barrage.map.ron c.siege.json").contains("not a map"));
    let text = folder.text("json/b.siege.json");
    for (right, wrong) in [("catapult", "catapolt"), ("shots", "shorts"), ("Fire", "Fyre")] {
        folder.write("json/b.siege.json", text.replace(right, wrong));
        let message = folder.refusal("siege json/b.siege.json");
        assert!(message.contains("b.siege.json, line 8") && message.contains(right), "{message}");
    }
}
