//! Maps that were drawn in Tiled with tilesets of their own. Each is read in all the forms that Tiled can save.

use serde_json::{Value, json};

use crate::import_support::{cases, notes_with, open, plane};
use crate::support::{Folder, have_program, read_json};

/// Writes a TMX again with its tilesets in files of their own, and has Tiled turn both into JSON. Returns the names
/// of all these maps.
fn forms(folder: &Folder, stem: &str) -> Vec<String> {
    let mut text = folder.text(&format!("{stem}.tmx"));
    let mut tilesets = Vec::new();
    while let Some(end) = text.find("</tileset>").map(|start| start + "</tileset>".len()) {
        let start = text[..end].rfind("<tileset ").unwrap();
        let firstgid = text[start..].split('"').nth(1).unwrap().to_owned();
        let name = format!("{stem}-{firstgid}");
        folder.write(
            &format!("{name}.tsx"),
            text[start..end].replacen(&format!("firstgid=\"{firstgid}\""), "", 1),
        );
        text.replace_range(start..end, &format!(r#"<tileset firstgid="{firstgid}" source="{name}.tsx"/>"#));
        tilesets.push(name);
    }
    folder.write(&format!("{stem}-external.tmx"), text);
    let mut names = vec![format!("{stem}.tmx"), format!("{stem}-external.tmx")];
    if have_program("tiled") {
        folder.shell(&format!("tiled --export-map json {stem}.tmx {stem}.tmj"));
        let mut map = read_json(&folder.path(&format!("{stem}.tmj")));
        for (set, name) in map["tilesets"].as_array_mut().unwrap().iter_mut().zip(&tilesets) {
            let firstgid = set.as_object_mut().unwrap().remove("firstgid");
            folder.write(&format!("{name}.tsj"), set.to_string());
            *set = json!({"firstgid": firstgid, "source": format!("{name}.tsj")});
        }
        folder.write(&format!("{stem}-external.tmj"), map.to_string());
        names.extend([format!("{stem}.tmj"), format!("{stem}-external.tmj")]);
    }
    names
}

/// Writes `new.tmx`, which is `STEM.tmx` with some text replaced.
fn vary(folder: &Folder, stem: &str, changes: &[(&str, &str)]) {
    let mut text = folder.text(&format!("{stem}.tmx"));
    for (old, new) in changes {
        assert!(text.contains(old), "{stem}.tmx lacks {old}");
        text = text.replace(old, new);
    }
    folder.write("new.tmx", text);
}

fn terrains(folder: &Folder, name: &str) -> Vec<String> {
    plane(&open(folder, name), "surface", "terrain")
}

fn as_json(folder: &Folder, name: &str) -> Value {
    folder.run(&format!("convert {name} out.json"));
    read_json(&folder.path("out.json"))
}

/// Each label must lie on the hex that its text names, as in `at_3_4`.
fn assert_labels_in_place(folder: &Folder, name: &str, count: usize) {
    let map = as_json(folder, name);
    let labels = map["labels"].as_array().unwrap();
    assert_eq!(labels.len(), count, "{name}");
    for label in labels {
        assert_eq!(label["text"], format!("at_{}_{}", label["at"][0], label["at"][1]), "{name}");
    }
}

#[test]
fn a_map_opens_without_a_tileset_that_is_missing() {
    let folder = cases();
    for name in forms(&folder, "lost-tileset") {
        let map = open(&folder, &name);
        assert_eq!(plane(&map, "surface", "terrain"), ["grassland", "ocean"].repeat(8), "{name}");
        assert_eq!(notes_with(&map, "gone.tsx").len(), 1, "{name}");
    }
    // The tiles of the missing tileset can be given meanings.
    let more = r#"<tileset firstgid="5" source="gone.tsx"/><tileset firstgid="9" source="lost.tsj"/>"#;
    vary(
        &folder,
        "lost-tileset",
        &[(r#"<tileset firstgid="5" source="gone.tsx"/>"#, more), (">1,2,", ">6,9,")],
    );
    folder.write("new.mapping.ron", r#"(format: 1, tiles: {"gone/1": "desert", "lost/0": "hills"})"#);
    assert_eq!(terrains(&folder, "new.tmx")[..3], ["desert", "hills", "grassland"]);
    assert_eq!(notes_with(&open(&folder, "new.tmx"), "2 tilesets cannot be read").len(), 1);
}

#[test]
fn missing_pictures_make_one_note() {
    let folder = cases();
    for name in forms(&folder, "many-notes") {
        let map = open(&folder, &name);
        let notes = notes_with(&map, ".png");
        assert!(notes.len() == 1 && notes[0].contains("16 pictures"), "{name}: {notes:?}");
        assert_eq!(plane(&map, "surface", "terrain"), ["forest"; 16], "{name}");
    }
}

#[test]
fn a_mostly_clear_tile_does_not_replace_the_ground_below_it() {
    let folder = cases();
    for name in forms(&folder, "thin-overlay") {
        assert_eq!(terrains(&folder, &name), ["grassland"; 16], "{name}");
    }
    vary(&folder, "thin-overlay", &[("3,3,3,3", "4,4,2,2")]);
    assert_eq!(terrains(&folder, "new.tmx")[..4], ["grassland", "grassland", "ocean", "ocean"]);
    // A solid tile in a faint layer is mostly clear too.
    vary(
        &folder,
        "thin-overlay",
        &[("3,3,3,3", "2,2,2,2"), (r#"name="top""#, r#"name="top" opacity="0.2""#)],
    );
    for name in forms(&folder, "new") {
        assert_eq!(terrains(&folder, &name), ["grassland"; 16], "{name}");
    }
    // With nothing below it, a thin tile is the ground.
    vary(&folder, "thin-overlay", &[(">1,1,1,1,", ">0,0,0,0,")]);
    assert_eq!(terrains(&folder, "new.tmx")[..5], ["hills", "hills", "hills", "hills", "grassland"]);
}

fn lakes(folder: &Folder, name: &str) -> Vec<(usize, usize)> {
    let hexes = terrains(folder, name).into_iter().enumerate();
    hexes.filter(|(_, terrain)| terrain == "ocean").map(|(index, _)| (index % 4, index / 4)).collect()
}

#[test]
fn the_offsets_of_layers_and_groups_move_their_tiles() {
    let folder = cases();
    let offset = r#"offsetx="64" offsety="48""#;
    let in_group = [
        (offset, r#"offsetx="48" offsety="24""#),
        (r#"<layer name="lake""#, r#"<group offsetx="16" offsety="24"><layer name="lake""#),
        ("</map>", "</group></map>"),
    ];
    vary(&folder, "layer-offset", &in_group);
    for name in [forms(&folder, "layer-offset"), forms(&folder, "new")].concat() {
        assert_eq!(lakes(&folder, &name), [(2, 2)], "{name}");
    }
    // Half a hex to the right and one row down takes (0, 0) to (0, 1), but (0, 1) to (1, 2).
    vary(&folder, "layer-offset", &[(offset, r#"offsetx="16" offsety="24""#), ("2,0,0,0,0,", "2,0,0,0,2,")]);
    assert_eq!(lakes(&folder, "new.tmx"), [(0, 1), (1, 2)]);
    vary(&folder, "layer-offset", &[(offset, r#"offsetx="16" offsety="-3""#)]);
    assert_eq!(lakes(&folder, "new.tmx"), [(0, 0)]);
    vary(&folder, "layer-offset", &[(offset, r#"offsetx="-32""#)]);
    assert_eq!(notes_with(&open(&folder, "new.tmx"), "cells lay off the map").len(), 1);
}

#[test]
fn tilesets_of_one_name_keep_their_tiles_apart() {
    let folder = cases();
    for name in forms(&folder, "same-name") {
        assert_eq!(terrains(&folder, &name), ["grassland", "mountains"], "{name}");
    }
    folder.run("convert same-name.tmx a.json --save-mapping saved.mapping.ron");
    folder.write(
        "same-name.mapping.ron",
        folder.text("saved.mapping.ron").replace("\"mountains\"", "\"swamp\""),
    );
    assert_eq!(terrains(&folder, "same-name.tmx"), ["grassland", "swamp"]);
    // A mapping of the first release has one key for both.
    folder.write("same-name.mapping.ron", r#"(format: 1, tiles: {"terrain/0": "desert"})"#);
    assert_eq!(terrains(&folder, "same-name.tmx"), ["desert", "desert"]);
}

#[test]
fn objects_keep_their_hexes_where_tiles_have_odd_sizes() {
    let folder = cases();
    for name in forms(&folder, "odd-size") {
        assert_labels_in_place(&folder, &name, 3);
    }
    // From 1.10.1 on, Tiled no longer rounds an odd height down first, so these rows are 24 pixels apart.
    let taller = (r#"tileheight="32""#, r#"tileheight="33" tiledversion="1.11.2""#);
    vary(&folder, "odd-size", &[taller, ("\"475\"", "\"496\""), ("\"1165\"", "\"1216\"")]);
    assert_labels_in_place(&folder, "new.tmx", 3);
}

#[test]
fn a_label_lies_on_the_tile_that_tiled_draws_under_it() {
    if !have_program("tmxrasterizer") {
        return;
    }
    let folder = cases();
    for (axis, index, [width, height, side]) in [
        ("y", "odd", [27, 33, 15]),
        ("y", "even", [29, 31, 12]),
        ("x", "odd", [33, 27, 14]),
        ("x", "even", [36, 31, 20]),
    ] {
        let cells =
            (0..1600).map(|cell| if cell == 37 * 40 + 35 { "1" } else { "0" }).collect::<Vec<_>>().join(",");
        image::RgbaImage::from_pixel(width, height, [255; 4].into()).save(folder.path("white.png")).unwrap();
        let size = format!(r#"tilewidth="{width}" tileheight="{height}""#);
        let map = format!(
            r#"<map orientation="hexagonal" width="40" height="40" {size} hexsidelength="{side}" staggeraxis="{axis}" staggerindex="{index}">
            <tileset firstgid="1" {size}><image source="white.png"/></tileset>
            <layer width="40" height="40"><data encoding="csv">{cells}</data></layer></map>"#
        );
        folder.write("a.tmx", map);
        // Tiled saves it again, so that it names the release that draws it.
        folder.shell("tiled --export-map tmx a.tmx b.tmx; tmxrasterizer b.tmx b.png");
        let picture = image::open(folder.path("b.png")).unwrap().into_rgba8();
        let (left, top, _) = picture.enumerate_pixels().find(|(.., pixel)| pixel[3] > 0).unwrap();
        let (x, y) = (left + width / 2, top + height / 2);
        let label = format!(r#"<objectgroup><object name="at_35_37" x="{x}" y="{y}"/></objectgroup></map>"#);
        folder.write("b.tmx", folder.text("b.tmx").replace("</map>", &label));
        assert_labels_in_place(&folder, "b.tmx", 1);
    }
}

#[test]
fn tile_objects_are_placed_by_their_tilesets_alignment() {
    let folder = cases();
    for name in forms(&folder, "alignment") {
        assert_labels_in_place(&folder, &name, 1);
    }
    for (row, y) in [("top", 80), ("", 112), ("bottom", 144)] {
        for (column, x) in [("left", 80), ("", 112), ("right", 144)] {
            let alignment = if row == column { "center".into() } else { format!("{row}{column}") };
            let place = format!(r#"x="{x}" y="{y}" width="64" height="64""#);
            vary(
                &folder,
                "alignment",
                &[("center", &alignment), (r#"x="112" y="112" width="32" height="32""#, &place)],
            );
            assert_labels_in_place(&folder, "new.tmx", 1);
        }
    }
    // An object with no size has its tile's, and is drawn at its tileset's offset.
    let offset = (r#" objectalignment="center">"#, r#"><tileoffset x="64" y="0"/>"#);
    vary(&folder, "alignment", &[offset, (r#"x="112" y="112" width="32" height="32""#, r#"x="32" y="128""#)]);
    for name in forms(&folder, "new") {
        assert_labels_in_place(&folder, &name, 1);
    }
}

#[test]
fn a_polygon_becomes_a_region_of_the_hexes_whose_centres_it_holds() {
    let folder = cases();
    // It reaches to x = 230 and y = 190. Rows are 24 pixels apart from y = 16, and columns 32 from x = 16 or 32.
    let expected = (0..8).flat_map(|row| (0..7).map(move |column| json!([column, row]))).collect::<Value>();
    for name in forms(&folder, "polygon") {
        let region = &as_json(&folder, &name)["regions"][0];
        assert_eq!((&region["id"], &region["hexes"]), (&json!("lake"), &expected), "{name}");
    }
}

#[test]
fn lines_rectangles_and_ellipses_become_regions_but_a_box_around_one_hex_is_a_label() {
    let folder = cases();
    let objects = r#"<object name="road" x="16" y="64"><polyline points="0,0 64,0 80,24"/></object>
        <object name="wall" x="0" y="0" width="100" height="30"/>
        <object name="turned" x="24" y="0" width="70" height="16" rotation="90"/>
        <object name="pond" x="76" y="76" width="72" height="72"><ellipse/></object>
        <object name="at_1_0" x="32" y="0" width="32" height="32"/>
        <object id="1""#;
    vary(&folder, "polygon", &[(r#"<object id="1""#, objects)]);
    for name in forms(&folder, "new") {
        assert_labels_in_place(&folder, &name, 1);
        let map = as_json(&folder, &name);
        let hexes = |id: &str| {
            &map["regions"].as_array().unwrap().iter().find(|region| region["id"] == id).unwrap()["hexes"]
        };
        assert_eq!(*hexes("road"), json!([[0, 2], [1, 2], [2, 2], [2, 3]]), "{name}");
        assert_eq!(*hexes("wall"), json!([[0, 0], [1, 0], [2, 0]]), "{name}");
        assert_eq!(*hexes("turned"), json!([[0, 0], [0, 2]]), "{name}");
        assert_eq!(*hexes("pond"), json!([[2, 3], [3, 3], [2, 4], [3, 4], [4, 4], [2, 5], [3, 5]]), "{name}");
    }
    // With flat tops and even columns shifted, the centres inside are at (16, 32), (40, 16) and (40, 48).
    let flat = (r#"staggeraxis="y" staggerindex="odd""#, r#"staggeraxis="x" staggerindex="even""#);
    vary(&folder, "polygon", &[flat, ("240,0 240,200 0,200", "60,0 60,65 0,65")]);
    assert_eq!(as_json(&folder, "new.tmx")["regions"][0]["hexes"], json!([[0, 0], [1, 0], [1, 1]]));
}

#[test]
fn a_tile_may_be_a_part_of_its_picture() {
    let folder = cases();
    // The name of a picture that several tiles share says nothing about any one of them.
    folder.write("desert.png", folder.read("two.png"));
    vary(&folder, "subrect", &[("two.png", "desert.png")]);
    // Debian's Tiled is older than this feature, so the JSON is written out here.
    let tile =
        |id: u32| json!({"id": id, "image": "two.png", "x": 32 * id, "y": 0, "width": 32, "height": 32});
    folder.write("c.tsj", json!({"name": "c", "tiles": [tile(0), tile(1)]}).to_string());
    let map = json!({
        "orientation": "hexagonal", "width": 2, "height": 1, "tilesets": [{"firstgid": 1, "source": "c.tsj"}],
        "layers": [{"type": "tilelayer", "data": [1, 2]}],
    });
    folder.write("a.tmj", map.to_string());
    for name in ["subrect.tmx", "new.tmx", "a.tmj"] {
        assert_eq!(terrains(&folder, name), ["grassland", "ocean"], "{name}");
    }
}

#[test]
fn a_terrain_set_says_what_its_tiles_are() {
    let folder = cases();
    let text = folder.text("wang.tmx");
    let sets = &text[text.find("<wangsets>").unwrap()..text.find("</tileset>").unwrap()];
    for name in forms(&folder, "wang") {
        assert_eq!(terrains(&folder, &name), ["forest", "ocean"], "{name}");
    }
    for (old_form, expected) in [
        (
            r#"<terraintypes><terrain name="Sand"/><terrain name="Forest"/></terraintypes><tile id="0" terrain="1,0,1,1"/>"#,
            "forest",
        ),
        (
            r#"<wangsets><wangset><wangcornercolor name="Swamp"/><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>"#,
            "swamp",
        ),
        // One corner of forest is too little, so the tile's colour decides.
        (&sets.replace("0,1,0,1,0,1,0,1", "0,1,0,0,0,0,0,0"), "grassland"),
    ] {
        vary(&folder, "wang", &[(sets, old_form)]);
        assert_eq!(terrains(&folder, "new.tmx"), [expected, "ocean"]);
    }
}

#[test]
fn properties_keep_their_types() {
    let folder = cases();
    for name in forms(&folder, "typed") {
        let map = open(&folder, &name);
        assert_eq!(map.property("turns"), Some("30"), "{name}");
        assert_eq!(map.value("turns").and_then(doline::Value::as_i64), Some(30), "{name}");
        assert_eq!(map.property("rules"), Some(r#"{"gold":5,"who":"elves"}"#), "{name}");
        assert_eq!(notes_with(&map, "types").len(), 0, "{name}");
    }
}
