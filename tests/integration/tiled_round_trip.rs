//! Exporting to Tiled and importing again, judged by the real Tiled where it is installed.

use serde_json::{Value, json};

use crate::import_support::{open, peer, plane};
use crate::support::{Folder, available, have_program, project, read_json, shared};

const AWKWARD: &str = "=\"a\" <b> & $c$\nПещера 洞";

#[test]
fn a_map_that_tiled_has_opened_and_saved_comes_back_whole() {
    if !have_program("tiled") {
        return;
    }
    let folder = Folder::new().with("maps");
    for (layout, ours, theirs) in [
        ("odd-r", "tmx", "json"),
        ("even-r", "tmj", "tmx"),
        ("odd-q", "tmx", "tmx"),
        ("even-q", "tmj", "json"),
    ] {
        folder
            .run(&format!("generate --recipe df_caverns --size 24x20 --wrap x --layout {layout} -o a.json"));
        let mut map = read_json(&folder.path("a.json"));
        map["name"] = json!(AWKWARD);
        map["properties"] = json!({AWKWARD: AWKWARD});
        map["labels"] = json!([{"text": AWKWARD, "layer": "l2", "at": [23, 19]}]);
        map["cities"] = json!([{"id": "a", "name": AWKWARD, "at": [0, 0], "properties": {"b": AWKWARD}}]);
        folder.write("a.json", map.to_string());
        for source in ["a.json", "ironhold.map.ron"].into_iter().take(1 + usize::from(layout == "odd-r")) {
            // Each layout has its own name, since a TMX and a TMJ of one name must share their picture of tiles.
            folder.shell(&format!(
                "$DOLINE convert {source} {layout}.{ours}; tiled --export-map {theirs} {layout}.{ours} b.{theirs}"
            ));
            folder.shell(&format!("$DOLINE convert {source} before.map.ron; $DOLINE convert b.{theirs} after.map.ron; diff before.map.ron after.map.ron"));
        }
    }
}

#[test]
fn tiles_painted_and_objects_moved_in_tiled_come_back() {
    if !have_program("tiled") {
        return;
    }
    let folder = Folder::new().with("maps/lessons");
    folder.run("convert trap.map.ron a.tmj");
    let mut map = read_json(&folder.path("a.tmj"));
    let tiles = map["tilesets"][0]["tiles"].as_array().unwrap().clone();
    let gid = |kind: &str| {
        json!(tiles.iter().find(|tile| tile["type"] == kind).unwrap()["id"].as_u64().unwrap() + 1)
    };
    let l1 = &mut map["layers"][2]["layers"];
    l1[0]["data"][0] = gid("lava_tube");
    l1[1]["data"][1] = gid("cave_moss");
    l1[1]["data"][2] = gid("mine_shaft");
    let objects = l1.as_array_mut().unwrap().last_mut().unwrap()["objects"].as_array_mut().unwrap();
    let sentry = objects.iter_mut().find(|object| object.to_string().contains("sentry")).unwrap();
    sentry["x"] = json!(sentry["x"].as_f64().unwrap() - 50.0);
    folder.write("a.tmj", map.to_string());
    folder.shell("tiled --export-map tmx a.tmj b.tmx");
    let expected = "l1 (2, 0)          connection mine_shaft added
l1 (8, 4)          unit sentry: l1 (9, 4), warrior, of dwarves -> l1 (8, 4), warrior, of dwarves
l1 (0, 0)          state: solid_rock -> raw_cavern
l1 (0, 0)          terrain: none -> lava_tube
l1 (1, 0)          extras: none -> cave_moss
Changed: 2 hexes, 2 objects, 0 fields\n";
    assert_eq!(folder.outcome("diff trap.map.ron b.tmx", 1).0, expected);
}

#[test]
fn tiled_draws_each_hex_where_doline_has_it() {
    if !have_program("tmxrasterizer") {
        return;
    }
    let folder = Folder::new();
    for layout in ["odd-r", "even-r", "odd-q", "even-q"] {
        let terrain = json!({"legend": {"o": "deep_ocean", "d": "desert"}, "rows": ["oodo", "dooo", "oodd"]});
        let map = json!({"format": 1, "width": 4, "height": 3, "layout": layout, "layers": [{"id": "surface", "terrain": terrain}]});
        folder.write("a.json", map.to_string());
        folder.shell(
            "$DOLINE convert a.json a.tmx; tmxrasterizer a.tmx theirs.png; $DOLINE render a.json -o ours.png",
        );
        let [ours, theirs] = ["ours.png", "theirs.png"]
            .map(|name| image::open(folder.path(name)).unwrap().thumbnail_exact(40, 40).into_rgba8());
        let is_sand = |pixel: &image::Rgba<u8>| pixel[3] > 128 && pixel[0] > pixel[2];
        let astray =
            ours.pixels().zip(theirs.pixels()).filter(|(one, other)| is_sand(one) != is_sand(other)).count();
        assert!(
            astray < 130 && theirs.pixels().filter(|pixel| is_sand(pixel)).count() > 300,
            "{layout}: {astray} of 1600 pixels differ"
        );
    }
}

/// Gives each tile a meaning of its own, and reads back each hex's tile.
fn tiles_by_hex(folder: &Folder) -> (Value, Vec<(i64, i64, String)>) {
    const TERRAINS: [&str; 10] = [
        "plains",
        "grassland",
        "forest",
        "jungle",
        "hills",
        "mountains",
        "desert",
        "swamp",
        "tundra",
        "glacier",
    ];
    let guesses = folder.text("guesses.ron");
    let keys: Vec<_> =
        guesses.lines().filter_map(|line| line.split('"').nth(1)).filter(|key| *key != "empty").collect();
    let extras = ["", " road", " river", " mine", " ruins", " buoy", " village", " airbase", " fallout"];
    let meanings: Vec<_> =
        extras.iter().flat_map(|extra| TERRAINS.map(|terrain| format!("{terrain}{extra}"))).collect();
    let lines =
        keys.iter().zip(&meanings).map(|(key, meaning)| format!("{key:?}: {meaning:?},")).collect::<String>();
    folder.write("exact.ron", format!("(format: 1, tiles: {{{lines}}})"));
    folder.shell("$DOLINE convert \"$(cat path)\" --mapping exact.ron a.json");
    let map = read_json(&folder.path("a.json"));
    let value = |plane: &str, x: i64, y: i64| {
        let plane = &map["layers"][0][plane];
        let symbol = plane["rows"][y as usize].as_str()?.chars().nth(x as usize)?;
        plane["legend"][symbol.to_string()].as_str().filter(|id| *id != "none")
    };
    let places = (0..map["height"].as_i64().unwrap())
        .flat_map(|y| (0..map["width"].as_i64().unwrap()).map(move |x| (x, y)));
    let hexes = places.filter(|(x, y)| value("terrain", *x, *y) != Some("inaccessible")).map(|(x, y)| {
        let meaning = ["terrain", "extras"]
            .into_iter()
            .filter_map(|plane| value(plane, x, y))
            .collect::<Vec<_>>()
            .join(" ");
        (
            x,
            y,
            keys.iter()
                .zip(&meanings)
                .find(|(_, known)| **known == meaning)
                .map_or(String::new(), |(key, _)| key.to_string()),
        )
    });
    let hexes = hexes.collect();
    (map, hexes)
}

#[test]
fn every_third_party_map_has_its_cells_where_tileds_census_has_them() {
    let Some(cases) = shared("tiled") else { return };
    let folder = Folder::new();
    let mut hashed = 0;
    for name in std::fs::read_to_string(cases.join("MAPS.txt")).unwrap().lines() {
        let census = read_json(&cases.join(format!(
            "census/{}__{}.json",
            name.split('/').next().unwrap(),
            name.rsplit('/').next().unwrap()
        )));
        let layers: Vec<_> = census["layers"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|layer| layer["cells"].as_u64() > Some(0))
            .collect();
        folder.write("path", cases.join(name).to_str().unwrap());
        if layers.is_empty() {
            folder.shell("$DOLINE info \"$(cat path)\"");
            continue;
        }
        folder.shell("rm -f guesses.ron; $DOLINE convert \"$(cat path)\" a.json --save-mapping guesses.ron");
        let (map, hexes) = tiles_by_hex(&folder);
        let ends = |end: usize| layers.iter().map(move |layer| layer["bounds"][end].as_i64().unwrap());
        let bounds = [ends(0).min(), ends(1).min(), ends(2).max(), ends(3).max()].map(Option::unwrap);
        let [left, top] = if census["infinite"] == 1 { [bounds[0], bounds[1]] } else { [0, 0] };
        let [columns, rows] = [
            hexes.iter().map(|(x, ..)| x + left).collect::<Vec<_>>(),
            hexes.iter().map(|(_, y, _)| y + top).collect::<Vec<_>>(),
        ];
        assert_eq!(
            [columns.iter().min(), rows.iter().min(), columns.iter().max(), rows.iter().max()]
                .map(|bound| *bound.unwrap()),
            bounds,
            "{name}"
        );
        let is_pointy = census["staggeraxis"] == "y";
        let is_odd = (census["staggerindex"] == "odd") == (if is_pointy { top } else { left } % 2 == 0);
        assert_eq!(
            map["layout"],
            format!("{}-{}", if is_odd { "odd" } else { "even" }, if is_pointy { "r" } else { "q" }),
            "{name}"
        );
        if let ([layer], [tileset]) = (&layers[..], &census["tilesets"].as_array().unwrap()[..]) {
            assert_eq!(hexes.len(), layer["cells"], "{name}");
            let gid = |key: &str| {
                key.rsplit('/').next().unwrap().parse::<i64>().unwrap() + tileset[1].as_i64().unwrap()
            };
            folder.write(
                "cells",
                hexes
                    .iter()
                    .map(|(x, y, key)| format!("{},{},{}\n", y + top, x + left, gid(key)))
                    .collect::<String>(),
            );
            // The hash takes in how a tile is flipped, and a hex does not.
            if layer["flags"] == json!({}) {
                assert_eq!(folder.shell("sha256sum cells")[..64], layer["sha256"], "{name}");
                hashed += 1;
            }
        }
    }
    assert!(hashed >= 10, "{hashed}");
}

/// Exports a map with a warrior, a cannon of another owner and a shaft, changes the warrior, and imports it again.
fn with_changed_warrior(change: impl Fn(&mut Value, &dyn Fn(&str) -> Value)) -> (Value, String) {
    let folder = Folder::new();
    let map = json!({
        "format": 1, "width": 4, "height": 3, "layers": [{"id": "surface"}], "players": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": "a", "kind": "warrior", "owner": "red", "at": [0, 0]},
            {"id": "b", "kind": "cannon", "owner": "blue", "at": [2, 2]},
        ],
    });
    folder.write("a.json", map.to_string());
    folder.run("convert a.json a.tmj");
    let mut tiled = read_json(&folder.path("a.tmj"));
    let tiles = tiled["tilesets"][0]["tiles"].as_array().unwrap().clone();
    let gid = |kind: &str| {
        json!(tiles.iter().find(|tile| tile["type"] == kind).unwrap()["id"].as_u64().unwrap() + 1)
    };
    let objects = tiled["layers"][0]["layers"].as_array_mut().unwrap().last_mut().unwrap();
    let warrior =
        objects["objects"].as_array_mut().unwrap().iter_mut().find(|object| object["gid"] == gid("warrior"));
    change(warrior.unwrap(), &gid);
    folder.write("a.tmj", tiled.to_string());
    let (_, notes) = folder.outcome("convert a.tmj b.json", 0);
    (read_json(&folder.path("b.json")), notes)
}

fn first_unit(map: &Value) -> [&str; 3] {
    ["id", "kind", "owner"].map(|field| map["units"][0][field].as_str().unwrap())
}

fn property<'a>(object: &'a mut Value, name: &str) -> &'a mut Value {
    object["properties"].as_array_mut().unwrap().iter_mut().find(|property| property["name"] == name).unwrap()
}

#[test]
fn an_object_whose_tile_was_replaced_comes_back_as_the_new_tile() {
    let (map, _) = with_changed_warrior(|warrior, gid| warrior["gid"] = gid("cannon"));
    assert_eq!(first_unit(&map), ["a", "cannon", "blue"]);
    let (map, _) = with_changed_warrior(|warrior, gid| warrior["gid"] = gid("mine_shaft"));
    assert_eq!((first_unit(&map)[0], &map["connections"][0]["kind"]), ("b", &json!("mine_shaft")));
}

#[test]
fn an_edited_property_counts_before_a_tile_that_was_not_replaced() {
    let (map, notes) =
        with_changed_warrior(|warrior, _| property(warrior, "doline:kind")["value"] = json!("cannon"));
    assert_eq!((first_unit(&map), notes.as_str()), (["a", "cannon", "red"], ""));
    // An export of the first release does not record its tiles, so there the properties always count.
    let (map, notes) = with_changed_warrior(|warrior, gid| {
        warrior["properties"].as_array_mut().unwrap().retain(|property| property["name"] != "doline:tile");
        warrior["gid"] = gid("cannon");
    });
    assert_eq!(first_unit(&map), ["a", "warrior", "red"]);
    assert!(notes.contains("the properties were used"), "{notes}");
}

#[test]
fn pytiled_parser_reads_an_export() {
    let library = peer("pytiled");
    if !available("pytiled_parser (tests/tools/get-pytiled)", library.is_dir()) {
        return;
    }
    let folder = Folder::new().with("maps");
    folder.run("convert ironhold.map.ron a.json");
    let mut map = read_json(&folder.path("a.json"));
    map["properties"] = json!({AWKWARD: AWKWARD, "blank": ""});
    folder.write("a.json", map.to_string());
    for name in ["a.tmx", "a.tmj"] {
        folder.run(&format!("convert a.json {name}"));
        let tool = project("tests/tools/pytiled-census");
        let census =
            folder.shell(&format!("PYTHONPATH='{}' python3 '{}' {name}", library.display(), tool.display()));
        let census: Value = serde_json::from_str(&census).unwrap();
        assert_eq!(census["size"], json!([map["width"], map["height"]]), "{name}");
        assert_eq!([&census["properties"][AWKWARD], &census["properties"]["blank"]], [AWKWARD, ""], "{name}");
        let rows = census["tile_layers"]["l1 ground"].as_array().unwrap();
        let states =
            rows.iter().flat_map(|row| row.as_array().unwrap()).map(|tile| tile["state"].as_str().unwrap());
        assert_eq!(states.collect::<Vec<_>>(), plane(&open(&folder, "a.json"), "l1", "state"), "{name}");
        let units = census["objects"].as_array().unwrap().iter().filter(|object| object["type"] == "unit");
        assert_eq!(units.count(), map["units"].as_array().unwrap().len(), "{name}");
    }
}

/// The name of every property in a Tiled map's JSON.
fn property_names(json: &Value) -> Vec<&str> {
    let own = json["properties"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|property| property["name"].as_str().unwrap());
    let lists = ["tilesets", "tiles", "layers", "objects"].into_iter().filter_map(|key| json[key].as_array());
    own.chain(lists.flatten().flat_map(property_names)).collect()
}

#[test]
fn an_export_for_engines_has_names_that_godot_takes_and_comes_back_whole() {
    let folder = Folder::new().with("maps");
    folder.run("convert ironhold.map.ron a.tmj --engine-names");
    let export = read_json(&folder.path("a.tmj"));
    let names = property_names(&export);
    let is_identifier = |name: &str| name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    assert!(names.contains(&"doline_kind") && names.iter().all(|name| is_identifier(name)), "{names:?}");
    folder.run("diff ironhold.map.ron a.tmj");
    folder.run("convert ironhold.map.ron usual.tmj");
    assert!(property_names(&read_json(&folder.path("usual.tmj"))).contains(&"doline:kind"));
    if have_program("tiled") {
        folder.shell("tiled --export-map tmx a.tmj b.tmx");
        folder.run("diff ironhold.map.ron b.tmx");
    }
    Folder::new().with("tests/frozen").run("diff format-1.map.ron format-1.engine.tmx");
}

#[test]
fn properties_that_look_like_ours_survive_in_either_spelling() {
    let folder = Folder::new();
    let names = [
        "doline:format",
        "doline_format",
        "doline_hp",
        "doline:hp",
        "doline_doline:id",
        "doline:doline_id",
        "doline_",
    ];
    let properties = names.map(|name| (name, format!("my {name}"))).into_iter().collect::<Value>();
    let map = json!({
        "format": 1, "width": 2, "height": 2, "properties": properties,
        "layers": [{"id": "surface", "properties": properties}],
        "units": [{"id": "a", "kind": "warrior", "at": [0, 0], "hp": 7, "properties": properties}],
    });
    folder.write("a.json", map.to_string());
    folder.run("convert a.json before.json");
    for (name, flag) in [("a.tmx", ""), ("a.tmx", " --engine-names"), ("a.tmj", " --engine-names")] {
        folder.run(&format!("convert a.json {name}{flag}"));
        folder.run(&format!("convert {name} after.json"));
        assert_eq!(folder.text("after.json"), folder.text("before.json"), "{name}{flag}");
    }
}
