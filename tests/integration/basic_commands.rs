//! The everyday use of `generate`, `convert`, `info` and `render`, and how they refuse bad input.

use serde_json::json;

use crate::support::Folder;

#[test]
fn a_generated_world_is_the_same_again_and_through_every_format() {
    let folder = Folder::new();
    folder.run("generate --seed 7 --size 40x30 -o a.map.ron");
    folder.run("generate --seed 8 --size 40x30 -o other.map.ron");
    folder.run("generate --recipe caverns --seed 7 --size 40x30 -o b.map.ron.gz");
    folder.run("convert b.map.ron.gz Пещера.JSON");
    folder.run("convert Пещера.JSON c.map.ron");
    assert_eq!(folder.read("b.map.ron.gz")[..2], [0x1f, 0x8b]);
    assert!(folder.read("a.map.ron") == folder.read("c.map.ron"));
    assert_ne!(folder.json("info a.map.ron")["layers"], folder.json("info other.map.ron")["layers"]);
}

#[test]
fn generating_under_a_map_keeps_its_surface() {
    let folder = Folder::new();
    folder.run("generate --seed 1 --size 40x30 --layout even-q --wrap x -o old.map.ron");
    folder.run("generate --seed 2 --under old.map.ron -o new.map.ron");
    let old = folder.json("info old.map.ron");
    let new = folder.json("info new.map.ron");
    assert_eq!(
        (&new["layout"], &new["wrap"], &new["layers"][0]),
        (&json!("even-q"), &json!("x"), &old["layers"][0])
    );
    assert_ne!(new["layers"][1], old["layers"][1]);
}

#[test]
fn info_counts_each_id_and_each_extra_on_its_own() {
    let info = Folder::new().with("tests/frozen").json("info format-1.map.ron");
    assert_eq!((&info["width"], &info["height"]), (&json!(4), &json!(2)));
    assert_eq!(info["layers"][1]["counts"]["extras"], json!({"river": 2, "road": 1}));
    assert_eq!(
        info["layers"][2]["counts"]["state"],
        json!({"solid_rock": 4, "raw_cavern": 2, "developed_chamber": 1, "rubble": 1})
    );
    assert_eq!(info["layers"][2]["networks"], json!([3]));
}

#[test]
fn render_draws_the_layer_and_width_asked_for() {
    let folder = Folder::new().with("tests/cases/collapse");
    let brightness = |layer: &str| {
        folder.run(&format!("render barrage.map.ron --layer {layer} --width 120 -o out.png"));
        let picture = resvg::tiny_skia::Pixmap::decode_png(&folder.read("out.png")).unwrap();
        assert_eq!(picture.width(), 120);
        picture.pixels().iter().map(|pixel| u32::from(pixel.green())).sum::<u32>()
    };
    // L1 is mostly cave, and L3 all rock.
    assert!(brightness("L1") > 2 * brightness("l3"));
}

#[test]
fn a_mod_changes_the_rules_of_any_command() {
    let folder = Folder::new().with("tests/cases/collapse");
    folder.write("firm.mod.ron", "(format: 1, siege: (cascade_chance: 0))");
    let fallen = |options: &str| {
        folder.json(&format!("siege flower-from-centre.siege.ron --rolls always{options}"))["fallen"].clone()
    };
    assert_eq!((fallen(""), fallen(" --mod firm.mod.ron")), (json!(7), json!(1)));
    assert_eq!(folder.json("siege barrage.siege.ron --rolls never")["fallen"], 0);
}

#[test]
fn bad_input_is_refused_with_file_place_and_cause_and_overwrites_nothing() {
    let folder = Folder::new().with("tests/cases/collapse");
    let sound = String::from_utf8(folder.read("barrage.map.ron")).unwrap();
    folder.write("new.map.ron", sound.replace("format: 1", "format: 99"));
    folder.write("cut.map.ron", &sound[..sound.find("layers").unwrap()]);
    folder.write("field.map.ron", sound.replace("width", "girth"));
    folder.run("convert barrage.map.ron whole.map.ron.gz");
    folder.write("cut.map.ron.gz", &folder.read("whole.map.ron.gz")[..60]);
    folder.write("out.map.ron", "precious");
    for (line, expected) in [
        ("convert new.map.ron out.map.ron", &["new.map.ron, line 2", "format 99"][..]),
        ("convert cut.map.ron out.map.ron", &["cut.map.ron, line ", "cut short"]),
        ("convert field.map.ron out.map.ron", &["field.map.ron, line ", "girth"]),
        ("convert cut.map.ron.gz out.map.ron", &["cut.map.ron.gz", "cut short"]),
        ("convert missing.map.ron out.map.ron", &["missing.map.ron", "cannot"]),
        ("convert barrage.map.ron out.txt", &["out.txt", ".json"]),
        ("convert barrage.map.ron barrage.siege.ron", &["barrage.siege.ron", "not a map"]),
        ("generate --size 5000x4 -o out.map.ron", &["4096"]),
        ("generate --size big -o out.map.ron", &["96x64"]),
        ("generate --recipe moon -o out.map.ron", &["moon", "caverns"]),
        ("render barrage.map.ron --layer l7 -o out.png", &["no layer \"l7\"", "l3"]),
        ("render barrage.map.ron --width 999999 -o out.png", &["16384"]),
        ("siege barrage.siege.ron --runs 0", &["--runs"]),
        ("siege barrage.map.ron", &["barrage.map.ron, line "]),
    ] {
        let message = folder.refusal(line);
        assert!(expected.iter().all(|part| message.contains(part)), "doline {line}: {message}");
    }
    assert_eq!(folder.read("out.map.ron"), b"precious");
}
