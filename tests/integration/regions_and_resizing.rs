//! Regions' colours in every format and in pictures, and the commands that search, resize and grow a map.

use serde_json::json;

use crate::support::Folder;

const MAP: &str = "format-4-regions.map.ron";

fn folder() -> Folder {
    Folder::new().with("tests/frozen")
}

#[test]
fn a_regions_colour_survives_every_format_and_alone_makes_a_map_format_4() {
    let folder = folder();
    for name in ["a.map.ron", "a.json", "a.tmx", "a.tmj"] {
        folder.run(&format!("convert {MAP} {name}"));
        folder.run(&format!("diff {MAP} {name}"));
    }
    assert_eq!(folder.text("a.map.ron"), folder.text(MAP));
    folder.write("plain.map.ron", folder.text(MAP).replace(" colour: \"#ff00c0\",", ""));
    folder.run("convert plain.map.ron saved.map.ron");
    assert!(folder.text("saved.map.ron").contains("format: 1,"));
    assert!(folder.outcome(&format!("diff plain.map.ron {MAP}"), 1).0.contains("in #ff00c0"));
    folder.write("bad.map.ron", folder.text(MAP).replace("#ff00c0", "pink"));
    assert!(folder.refusal("info bad.map.ron").contains("\"pink\" is not a colour"));
}

#[test]
fn a_new_colour_merges_with_a_new_name_and_conflicts_with_another_colour() {
    let folder = folder();
    folder.write("blue.map.ron", folder.text(MAP).replace("#ff00c0", "#0000ff"));
    folder.write("green.map.ron", folder.text(MAP).replace("#ff00c0", "#00ff00"));
    folder.write("named.map.ron", folder.text(MAP).replace("The Keep", "The Hold"));
    folder.run(&format!("merge {MAP} named.map.ron blue.map.ron -o both.map.ron"));
    assert!(folder.text("both.map.ron").contains("name: \"The Hold\", colour: \"#0000ff\""));
    folder.outcome(&format!("merge {MAP} green.map.ron blue.map.ron -o clash.map.ron"), 1);
    assert!(folder.text("clash.map.ron").contains("colour: \"#00ff00\""));
}

#[test]
fn a_picture_has_a_regions_colour_only_if_asked_and_only_on_its_layer() {
    let folder = folder();
    let has_colour = |options: &str| {
        folder.run(&format!("render {MAP} {options} -o a.png"));
        image::open(folder.path("a.png"))
            .unwrap()
            .into_rgba8()
            .pixels()
            .any(|pixel| pixel.0 == [255, 0, 192, 255])
    };
    assert_eq!(["--regions", "--labels", "--regions --layer l1"].map(has_colour), [true, false, false]);
}

#[test]
fn find_lists_what_has_the_words_and_counts_the_rest() {
    let folder = folder();
    let keep = json!({"kind": "region", "id": "keep", "title": "The Keep", "details": "3 hexes", "layer": "surface", "at": [2, 2]});
    assert_eq!(folder.json(&format!("find {MAP} KEEP the")), json!({"total": 1, "found": [keep]}));
    let plains = folder.json(&format!("find {MAP} plains --top 2"));
    assert_eq!((&plains["total"], &plains["found"][1]["at"]), (&json!(6 * 5), &json!([1, 0])));
    assert_eq!(folder.run(&format!("find {MAP} dragon")), "");
}

#[test]
fn resize_continues_a_sea_unless_told_not_to_and_a_sketch_keeps_it() {
    let folder = folder();
    folder.write(
        "coast.map.ron",
        r#"(format: 1, width: 2, height: 2, layers: [(id: "surface", terrain: (legend: {"~": "ocean", "p": "plains"}, rows: ["~p", "~p"]))])"#,
    );
    let terrains = |options: &str| {
        folder.run(&format!("resize coast.map.ron {options} -o out.map.ron"));
        folder.json("info out.map.ron")["layers"][0]["counts"]["terrain"].clone()
    };
    assert_eq!(terrains("--left 3 --right -1"), json!({"ocean": 8}));
    assert_eq!(terrains("--left 3 --blank"), json!({"ocean": 2, "plains": 8}));
    assert_eq!(terrains("--left 11 --right 11 --bottom 14"), json!({"ocean": 12 * 16, "plains": 12 * 16}));
    folder.run("generate --sketch out.map.ron -o grown.map.ron");
    let grown = folder.json("find grown.map.ron deep_ocean");
    assert_eq!(grown["found"][0]["at"], json!([0, 0]));

    assert!(
        folder
            .outcome(&format!("resize {MAP} --right -2 -o out.map.ron"), 0)
            .1
            .contains("All of the region Gate")
    );
    assert!(folder.refusal(&format!("resize {MAP} --top -5 -o out.map.ron")).contains(MAP));
    folder.outcome(&format!("resize {MAP} --top 2147483647 -o out.map.ron"), 2);
}
