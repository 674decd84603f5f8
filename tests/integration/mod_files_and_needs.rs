//! A mod's needs and files, the mods of recipes and plans, and `doline check` on all of those.

use serde_json::json;

use crate::support::Folder;

const KIT: &str = "format-3-kit/kit.mod.ron";

fn frozen() -> Folder {
    Folder::new().with("tests/frozen")
}

fn rewrite(folder: &Folder, name: &str, old: &str, new: &str) {
    assert!(folder.text(name).contains(old), "{name} lacks {old}");
    folder.write(name, folder.text(name).replace(old, new));
}

#[test]
fn a_needed_mod_is_applied_first_and_once() {
    let folder = Folder::new();
    // Removing an entry twice is an error, and so is naming one that has not been added yet.
    let base =
        r#"(format: 3, weapons: [(id: "cannon", remove: true)], terrains: [(id: "vein", in_rock: true)])"#;
    folder.write("base.mod.ron", base);
    for name in ["a", "b"] {
        let text =
            format!(r#"(format: 3, needs: ["base.mod.ron"], resources: [(id: "{name}", terrain: "vein")])"#);
        folder.write(&format!("{name}.mod.ron"), text);
    }
    folder.run("generate --size 8x8 --mod a.mod.ron --mod b.mod.ron -o a.map.ron");
    assert!(folder.text("a.map.ron").contains(r#"mods: ["a.mod.ron", "b.mod.ron"]"#));
    folder.run("info a.map.ron --mod base.mod.ron");
}

#[test]
fn a_fault_in_what_a_mod_needs_or_lists_is_refused_at_its_line() {
    for (old, new, line, cause) in [
        ("\"2.1\"", "\"2.11\"", 7, "version 2.11 or later of \"Base\", which has version 2.10.1"),
        (
            "\"../format-1.mod.ron\"",
            "(path: \"../format-1.mod.ron\", at_least: \"1\")",
            7,
            "has no `version`",
        ),
        ("\"../format-1.mod.ron\"", "\"gone.mod.ron\"", 7, "gone.mod.ron, which is missing"),
        ("\"../format-1.mod.ron\"", "\"kit.mod.ron\"", 7, "circle: kit.mod.ron needs kit.mod.ron"),
        ("\"1.10\"", "\"one\"", 4, "\"one\" is not a version"),
        ("\"kit.recipe.ron\"", "\"../format-1.recipe.ron\"", 8, "outside the mod's folder"),
        ("\"kit.recipe.ron\"", "\"base.mod.ron\"", 8, "must end in .recipe.ron"),
        ("\"kit.recipe.ron\"", "\"kit.recipe.ron\", \"./kit.recipe.ron\"", 8, "are called \"kit\""),
        ("scripts/hills.lua", "hills.lua", 10, "no file \"hills.lua\""),
    ] {
        let folder = frozen();
        rewrite(&folder, KIT, old, new);
        let message = folder.refusal(&format!("check {KIT}"));
        assert!(
            message.contains(&format!("kit.mod.ron, line {line},")) && message.contains(cause),
            "{message}"
        );
    }
    let folder = frozen();
    rewrite(&folder, "format-3-kit/base.mod.ron", "format: 3,", "format: 3, needs: [\"kit.mod.ron\"],");
    let message = folder.refusal(&format!("check {KIT}"));
    assert!(message.contains("kit.mod.ron needs base.mod.ron needs kit.mod.ron"), "{message}");
}

#[test]
fn a_recipe_brings_its_mods_and_a_mod_brings_its_recipes() {
    let folder = frozen();
    let generate = "generate --size 4x3 -o";
    folder.run(&format!(
        "{generate} a.map.ron --recipe format-3-kit/kit.recipe.ron --save-recipe a.recipe.ron"
    ));
    assert_eq!(folder.json("info a.map.ron")["layers"][1]["counts"]["resource"]["brass"], 12);
    for file in ["a.map.ron", "a.recipe.ron"] {
        assert!(folder.text(file).contains(&format!("mods: [\"{KIT}\"]")), "{file}");
    }
    for recipe in ["a.recipe.ron".to_owned(), format!("KIT --mod {KIT}")] {
        folder.run(&format!("{generate} b.map.ron --recipe {recipe}"));
        assert!(folder.read("a.map.ron") == folder.read("b.map.ron"), "{recipe}");
    }
    folder.run("generate --again a.map.ron --recipe kit -o c.map.ron");
    folder.run("generate --under format-1.map.ron --recipe a.recipe.ron -o c.map.ron");
    assert!(folder.text("c.map.ron").contains(KIT));
    assert!(
        folder.run(&format!("generate --list --mod {KIT}")).contains("\nKit:\nkit           Brass in all")
    );

    rewrite(&folder, "a.recipe.ron", KIT, "gone.mod.ron");
    let message = folder.refusal(&format!("{generate} b.map.ron --recipe a.recipe.ron"));
    assert!(message.contains("a.recipe.ron, line") && message.contains("gone.mod.ron, which is missing"));
}

#[test]
fn a_plan_brings_its_mods() {
    let folder = frozen();
    let plan = "format-3-kit/kit.siege.ron";
    let with_its_mod = folder.json(&format!("siege {plan}"));
    rewrite(&folder, plan, "base.mod.ron", "gone.mod.ron");
    assert!(folder.refusal(&format!("siege {plan}")).contains("line 4, column 12: the plan needs the mod"));
    rewrite(&folder, plan, "mods: [\"gone.mod.ron\"],", "");
    assert!(folder.refusal(&format!("siege {plan}")).contains("great_ram"));
    assert_eq!(folder.json(&format!("siege {plan} --mod format-3-kit/base.mod.ron")), with_its_mod);
}

#[test]
fn a_check_of_a_folder_takes_each_file_once_and_goes_on_after_a_fault() {
    let folder = frozen();
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path("format-3-kit/rooms/up")).unwrap();
    let report = folder.json("check format-3-kit");
    let kinds: Vec<_> = report["files"].as_array().unwrap().iter().map(|file| &file["kind"]).collect();
    assert_eq!(json!(kinds), json!(["mod", "mod", "recipe", "stamp", "script", "plan"]));

    rewrite(&folder, "format-3-kit/kit.recipe.ron", "\"brass\"", "\"bras\"");
    rewrite(&folder, "format-3-kit/rooms/cell.stamp.ron", "raw_cavern", "cooked_cavern");
    let (out, errors) = folder.outcome("check format-3-kit", 2);
    assert!(errors.contains("kit.recipe.ron, line 8") && errors.contains("\"brass\""), "{errors}");
    assert!(out.contains("cooked_cavern") && out.contains("kit.siege.ron: 0 errors, 0 warnings"), "{out}");

    std::fs::create_dir(folder.path("empty")).unwrap();
    assert!(folder.refusal("check empty").contains("the folder holds no map"));
}
