//! The planes that mods add, on the command line and through the real Tiled.

use serde_json::json;

use crate::support::{Folder, have_program, read_json};

const MAP: &str = "format-4-planes.map.ron";

#[test]
fn the_commands_count_check_compare_draw_and_export_a_mods_planes() {
    let folder = Folder::new().with("tests/frozen");
    let surface = &folder.json(&format!("info {MAP}"))["layers"][0];
    assert_eq!(surface["counts"]["danger"], json!({"0": 1, "3": 3, "5": 1}));
    assert_eq!(surface["planes"]["elevation"], json!({"hexes": 7, "range": [-12.0, 2600.0]}));
    folder.run(&format!("check {MAP}"));

    folder.write("high.map.ron", folder.text(MAP).replace("1875", "9875"));
    let problem = folder.outcome("check high.map.ron", 1).0;
    assert!(problem.contains("(3, 1)") && problem.contains("from -500 to 9000"), "{problem}");
    let changes = folder.outcome(&format!("diff {MAP} high.map.ron"), 1).0;
    assert!(changes.starts_with("surface (3, 1)     elevation: 1875 -> 9875\nChanged: 1 hex"), "{changes}");

    folder.run(&format!("convert {MAP} a.csv"));
    assert_eq!(folder.text("a.surface.elevation.csv"), "-12,140,1250,2600\n,0,310,1875\n");
    assert_eq!(folder.text("a.l1.zone.csv"), "spawn,safe,,\nspawn,,,boss_lair\n");

    folder.run(&format!("render {MAP} -o plain.png"));
    folder.run(&format!("render {MAP} --overlay Danger -o danger.png"));
    assert_ne!(folder.read("plain.png"), folder.read("danger.png"));
    assert!(folder.refusal(&format!("render {MAP} --overlay dagner -o a.png")).contains("\"danger\""));

    std::fs::remove_file(folder.path("format-4-planes.mod.ron")).unwrap();
    folder.run(&format!("convert {MAP} kept.map.ron"));
    assert_eq!(folder.text("kept.map.ron"), folder.text(MAP));
}

#[test]
fn a_mods_planes_go_through_the_real_tiled_as_its_own_types() {
    if !have_program("tiled") {
        return;
    }
    let folder = Folder::new().with("tests/frozen");
    // This map has so many different values that their tiles are small squares.
    let row =
        |row: u32| (0..50).map(|column| format!("0.{:04}", row * 50 + column)).collect::<Vec<_>>().join(" ");
    let layer =
        json!({"id": "surface", "planes": {"moisture": {"rows": (0..40).map(row).collect::<Vec<_>>()}}});
    let mods = ["format-4-planes.mod.ron"];
    folder.write(
        "many.json",
        json!({"format": 4, "width": 50, "height": 40, "mods": mods, "layers": [layer]}).to_string(),
    );
    folder.run("convert many.json many.map.ron");
    for (source, ours, theirs) in [("many.map.ron", "tmj", "tmx"), (MAP, "tmx", "json")] {
        folder.shell(&format!(
            "$DOLINE convert {source} {theirs}.{ours}; tiled --export-map {theirs} {theirs}.{ours} b.{theirs}
             $DOLINE convert b.{theirs} back.map.ron; diff {source} back.map.ron"
        ));
    }
    let saved = read_json(&folder.path("b.json"));
    let tiles = saved["tilesets"][1]["tiles"].as_array().unwrap();
    for property in [
        json!({"name": "elevation", "type": "int", "value": -12}),
        json!({"name": "moisture", "type": "float", "value": 0.125}),
        json!({"name": "zone", "type": "string", "value": "boss_lair"}),
    ] {
        assert!(
            tiles.iter().any(|tile| tile["properties"].as_array().unwrap().contains(&property)),
            "{property}"
        );
    }
}

#[test]
fn a_plane_refuses_an_enum_whose_value_a_map_would_read_as_something_else() {
    let folder = Folder::new();
    for (value, code) in [("1", 0), ("inf", 0), ("01", 2), ("2.50", 2), ("-", 2)] {
        let planes = r#"planes: [(id: "p", kind: Enum, enum: "e")]"#;
        folder
            .write("a.mod.ron", format!(r#"(format: 4, enums: [(id: "e", values: ["{value}"])], {planes})"#));
        let errors = folder.outcome("generate --list --mod a.mod.ron", code).1;
        assert_eq!(errors.contains("a plane cannot take"), code == 2, "{errors}");
    }
}
