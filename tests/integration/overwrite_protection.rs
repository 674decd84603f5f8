//! What a command may write over, and that it writes its files all or nothing.

use std::collections::BTreeMap;

use crate::support::{Folder, project};

/// The name and the bytes of every file in the folder itself.
fn contents(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let entries =
        std::fs::read_dir(folder.path("")).unwrap().flatten().filter(|entry| entry.path().is_file());
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap()))
        .collect()
}

fn lessons() -> Folder {
    let folder = Folder::new().with("maps/lessons");
    folder.run("convert trap.map.ron i.json");
    folder.run("convert trap.map.ron unread.json");
    folder.run("render trap.map.ron --width 64 -o heights.png");
    folder.write("plan.ron", folder.read("trap.siege.ron"));
    folder.write("plan.txt", folder.read("trap.siege.ron"));
    folder.write("theirs.tmj", std::fs::read(project("tests/frozen/format-1.tmj")).unwrap());
    folder
}

#[test]
fn no_output_replaces_an_input_another_output_or_a_file_of_another_kind() {
    let folder = lessons();
    let before = contents(&folder);
    for (line, cause) in [
        ("test --junit trap.siege.ron works.siege.ron", "is for a siege plan"),
        ("test --junit new.map.ron works.siege.ron", "is for a map"),
        ("test --junit plan.ron works.siege.ron", "the existing file is a siege plan"),
        ("generate --under i.json --figures i.json", "the existing file is a map"),
        ("generate --size 16x16 --figures unread.json", "the existing file is a map"),
        ("generate --size 16x16 -o w.json --figures ./w.json", "two outputs"),
        ("generate --size 16x16 -o w.csv --figures w.objects.csv", "two outputs"),
        ("generate --size 16x16 -o w.tmx --sheet w.tiles.png", "two outputs"),
        ("generate --size 16x16 --seeds 1..1 -o w{seed}.json --figures w1.json", "two outputs"),
        (
            "generate --size 16x16 --save-recipe mine.recipe.ron -o plan.ron",
            "the existing file is a siege plan",
        ),
        ("convert theirs.tmj out.map.ron --save-mapping trap.siege.ron", "is for a siege plan"),
        ("convert theirs.tmj out.ron --save-mapping out.ron", "two outputs"),
        ("convert trap.map.ron plan.ron", "the existing file is a siege plan"),
        ("siege plan.txt --log plan.txt", "the existing file is a siege plan"),
        ("siege trap.siege.ron -o after.csv --log after.csv", "two outputs"),
        ("siege trap.siege.ron --log log.txt -o nowhere/after.map.ron", "folder does not exist"),
        ("render heights.png -o heights.png", "one of the inputs"),
        ("diff heights.png heights.png -o heights.png", "one of the inputs"),
    ] {
        let said = folder.refusal(line);
        assert!(said.contains(cause), "doline {line}: {said}");
        assert!(contents(&folder) == before, "doline {line} changed a file");
    }
}

#[test]
fn a_numbered_world_does_not_replace_the_map_that_it_is_made_from() {
    let folder = lessons();
    folder.write("1.map.ron", folder.read("trap.map.ron"));
    assert!(folder.refusal("generate --under 1.map.ron --seeds 1..1 -o .").contains("one of the inputs"));
    assert_eq!(folder.read("1.map.ron"), folder.read("trap.map.ron"));
}

#[test]
fn a_document_may_be_replaced_by_its_own_new_version() {
    let folder = lessons();
    for line in [
        "convert i.json i.json",
        "generate --under i.json -o i.json",
        "generate --save-recipe a.recipe.ron",
        "generate --recipe a.recipe.ron --set openness=0.41 --save-recipe a.recipe.ron",
        "convert trap.map.ron a.tmx",
        "convert a.tmx a.tmx",
        "convert a.tmx a.tmj",
        "convert trap.map.ron a.csv",
        "convert works.map.ron a.csv",
        "test trap.siege.ron --junit results.xml",
        "test trap.siege.ron --junit results.xml",
    ] {
        folder.run(line);
    }
    assert!(folder.text("a.recipe.ron").contains("openness: 0.41"));
    // The tiles are known as an export's even when their map has gone.
    folder.shell("rm a.tmx a.tmj; $DOLINE convert works.map.ron a.tmx");
}

#[test]
fn a_refused_export_writes_nothing() {
    let folder = lessons();
    folder.write("art.tiles.png", folder.read("heights.png"));
    folder.write("table.objects.csv", "a user's own table");
    folder.run("convert trap.map.ron locked.tmx");
    folder.shell("chmod a-w locked.tmx");
    let before = contents(&folder);
    for (name, cause) in [
        ("art.tmx", "art.tiles.png: cannot save: the export needs this name"),
        ("table.csv", "table.objects.csv: cannot save: the export needs this name"),
        ("locked.tmx", "locked.tmx: cannot save: the file is read-only"),
    ] {
        let said = folder.refusal(&format!("convert works.map.ron {name}"));
        assert!(said.contains(cause), "{said}");
        assert!(contents(&folder) == before, "{name}");
    }
}

#[test]
fn the_tiles_of_an_export_are_an_input_of_a_command_that_reads_it() {
    let folder = lessons();
    folder.run("convert trap.map.ron k.tmx");
    let before = contents(&folder);
    assert!(folder.refusal("render k.tmx --width 64 -o k.tiles.png").contains("one of the inputs"));
    assert!(contents(&folder) == before);
}

#[test]
fn an_export_does_not_change_the_tiles_of_another_map() {
    let folder = lessons();
    folder.write("other.map.ron", r#"(format: 1, width: 3, height: 3, layers: [(id: "surface")])"#);
    for (first, second) in [("a.tmx", "a.tmj"), ("b.tmj", "b.tmx")] {
        folder.run(&format!("convert trap.map.ron {first} --engine-names"));
        let before = contents(&folder);
        let said = folder.refusal(&format!("convert other.map.ron {second}"));
        assert!(said.contains(&format!("tiles.png: cannot save: {first} uses this picture")), "{said}");
        assert!(contents(&folder) == before);

        folder.run(&format!("convert trap.map.ron {second}"));
        let (_, notes) = folder.outcome(&format!("convert other.map.ron {first}"), 0);
        assert!(notes.contains(&format!("export {second} again")), "{notes}");
        let (_, notes) = folder.outcome(&format!("convert other.map.ron {second}"), 0);
        assert!(!notes.contains("again"), "{notes}");
    }
}

#[test]
fn saving_a_mapping_keeps_its_corrections() {
    let folder = Folder::new().with("tests/cases/faults/import");
    let line = "convert wang.tmx o.map.ron --save-mapping my.mapping.ron";
    folder.write("my.mapping.ron", r#"(format: 1, tiles: {"w/0": "swamp", "other/7": "moon_dust"})"#);
    let (_, notes) = folder.outcome(line, 0);
    assert!(notes.contains("--mapping my.mapping.ron applies them"), "{notes}");
    let saved = folder.text("my.mapping.ron");
    for entry in [r#""w/0": "swamp""#, r#""other/7": "moon_dust""#, r#""w/1": "#] {
        assert!(saved.contains(entry), "{saved}");
    }
    folder.run(line);
    assert_eq!(folder.text("my.mapping.ron"), saved);

    let broken = r#"(format: 1, tiles: {"w/0" "swamp"})"#;
    folder.write("my.mapping.ron", broken);
    let said = folder.refusal(line);
    assert!(said.contains("my.mapping.ron") && said.contains("line 1,"), "{said}");
    assert_eq!(folder.text("my.mapping.ron"), broken);
}

#[test]
fn a_report_does_not_replace_a_map_that_doline_only_reads() {
    let folder = Folder::new().with("maps/lessons");
    for name in ["s.cfg", "s.map", "s.sav.xz", "s.sav.bz2", "s.sav.zst"] {
        folder.write(name, "a map");
        assert!(folder.refusal(&format!("test trap.siege.ron --junit {name}")).contains("is for a map"));
        assert_eq!(folder.text(name), "a map");
    }
}

#[test]
fn a_junit_class_has_dots_only_between_folders() {
    let folder = Folder::new().with("maps");
    folder.write("lessons/v1.2.siege.ron", folder.read("lessons/trap.siege.ron"));
    folder.run("test ./lessons/v1.2.siege.ron ironhold.siege.ron --junit out.xml");
    let xml = folder.text("out.xml");
    let classes = xml.split("classname=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(classes.collect::<std::collections::BTreeSet<_>>(), ["ironhold", "lessons.v1_2"].into());
}

#[test]
fn control_characters_in_names_reach_the_terminal_escaped() {
    let folder = Folder::new();
    let name = r"a\u{1b}[2J\nok    forged\u{9b}\u{202e}";
    folder.write(
        "a.map.ron",
        format!(
            r#"(format: 1, name: "{name}", width: 3, height: 3, players: [(id: "p", name: "{name}")],
            layers: [(id: "surface"), (id: "{name}")], starts: [(at: (0, 0), owner: "p")],
            units: [(id: "{name}", kind: "{name}", at: (1, 1))], cities: [(id: "c", name: "{name}", at: (2, 2))])"#
        ),
    );
    folder.write("b.map.ron", r#"(format: 1, width: 3, height: 3, layers: [(id: "surface")])"#);
    folder.write("a.siege.ron", format!(r#"(format: 2, map: "a.map.ron", expect: [Dies(unit: "{name}")])"#));
    for (line, code) in [
        ("info a.map.ron", 0),
        ("check a.map.ron", 1),
        ("diff a.map.ron b.map.ron", 1),
        ("test a.siege.ron", 1),
        ("render a.map.ron --layer none -o a.png", 2),
    ] {
        let (out, errors) = folder.outcome(line, code);
        let said = out + &errors;
        assert!(said.contains(r"a\u001b[2"), "doline {line}: {said}");
        assert!(
            !said.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !said.contains("\nok "),
            "doline {line}: {said}"
        );
    }
    let (json, _) = folder.outcome("diff a.map.ron b.map.ron --json", 1);
    assert!(json.contains(r"forged\u009b\u202e") && !json.contains(['\u{9b}', '\u{202e}']), "{json}");
    let changes: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(changes["objects"][2]["object"], "unit a\u{1b}[2j\nok    forged\u{9b}\u{202e}");
}
