//! Importing and exporting Freeciv's files, judged by what Freeciv's own server finds in them.

use std::path::Path;

use serde_json::{Value, json};

use crate::import_support::{cases, notes_with, open, plane};
use crate::support::{Folder, available, have_program, project, read_json, shared};

pub const SCENARIOS: &str = "/usr/share/games/freeciv/scenarios";

pub fn have_scenarios() -> bool {
    available(
        "Freeciv's scenarios (Debian's freeciv-data)",
        Path::new(SCENARIOS).join("europe.sav.gz").exists(),
    )
}

#[test]
fn every_scenario_imports_with_the_servers_terrain_and_river_counts() {
    if !have_scenarios() {
        return;
    }
    let folder = Folder::new();
    let censuses = read_json(&project("tests/cases/freeciv-census.json"));
    for (name, census) in censuses["scenarios"].as_object().unwrap() {
        let info = folder.json(&format!("info {SCENARIOS}/{name}"));
        let counts = &info["layers"][0]["counts"];
        let terrain = census["terrain"].as_object().unwrap().iter();
        let terrain: serde_json::Value =
            terrain.map(|(name, count)| (name.to_lowercase().replace(' ', "_"), count.clone())).collect();
        assert_eq!((&info["width"], &info["height"]), (&census["width"], &census["height"]), "{name}");
        assert_eq!(counts["terrain"], terrain, "{name}");
        assert_eq!(counts["extras"]["river"], census["rivers"], "{name}");
    }
}

#[test]
fn the_tutorial_holds_no_map_and_says_so() {
    if have_scenarios() {
        let message = Folder::new().refusal(&format!("info {SCENARIOS}/tutorial.sav.gz"));
        assert!(message.contains("tutorial.sav.gz") && message.contains("no map"), "{message}");
    }
}

fn id_of(name: &str) -> String {
    name.to_lowercase().replace(' ', "_").replace("hut", "village")
}

#[test]
fn older_files_and_saved_games_import_with_the_servers_counts() {
    let Some(cases) = shared("freeciv") else { return };
    let older = ["fc21-british-isles", "v20-italy", "v3-earth-80x50", "v30-japan"]
        .map(|name| format!("older/{name}.sav"));
    for name in older.into_iter().chain(["server-hex.sav.gz", "server-isohex.sav.gz"].map(String::from)) {
        let census = read_json(
            &cases.join(format!("census/{}.json", name.trim_start_matches("older/").trim_end_matches(".gz"))),
        );
        let info = Folder::new().json(&format!("info {}", cases.join(&name).display()));
        let counts = &info["layers"][0]["counts"];
        for (name, count) in
            ["terrain", "extras"].into_iter().flat_map(|kind| census[kind].as_object().unwrap())
        {
            let ours: u64 = ["terrain", "resource", "extras"]
                .iter()
                .filter_map(|plane| counts[plane][id_of(name)].as_u64())
                .sum();
            assert_eq!(ours, *count, "{name}");
        }
    }
    assert!(
        Folder::new()
            .refusal(&format!("info {}", cases.join("older/legacy-france.sav").display()))
            .contains("2.3 or later")
    );
}

#[test]
fn every_compression_is_read_and_refused_when_it_is_cut_short() {
    let folder = Folder::new().with("maps");
    folder.run("convert ironhold.map.ron a.sav");
    for (program, extension) in [("gzip", "gz"), ("xz", "xz"), ("bzip2", "bz2"), ("zstd", "zst")]
        .into_iter()
        .filter(|(program, _)| have_program(program))
    {
        folder.shell(&format!(
            "{program} <a.sav >a.sav.{extension}; head -c 400 a.sav.{extension} >cut.sav.{extension}"
        ));
        folder.run(&format!("diff a.sav a.sav.{extension}"));
        assert!(
            folder
                .refusal(&format!("info cut.sav.{extension}"))
                .contains(&format!("the {program} data is damaged or cut short"))
        );
    }
}

/// Asserts that Freeciv's server plays an export to its second turn without a warning, and that each hex has the same
/// content and the same neighbours there.
fn assert_server_agrees(options: &str, shift: [i64; 2]) {
    let folder = Folder::new();
    folder.run(&format!("generate --seed 3 {options} -o a.json"));
    let mut map = read_json(&folder.path("a.json"));
    map["name"] = json!("\"$a$\"\n*include \"b\"");
    map["labels"] = json!([{"text": "\\\"$;#\n洞".repeat(20), "at": [1, 1]}]);
    folder.write("a.json", map.to_string());
    let census = project("tests/tools/freeciv-census");
    let census = folder.shell(&format!(
        "$DOLINE convert a.json a.sav; python3 '{}' a.sav --start --tiles --adjacency",
        census.display()
    ));
    let census: Value = serde_json::from_str(&census).unwrap();
    let map = doline::Map::open(folder.path("a.json")).unwrap();
    let (width, height) = map.size();
    // This gives the tile that the export's notes say each of our hexes becomes.
    let tile_of = |(column, row): (u32, u32)| {
        let fit = |place: u32, axis: usize, side: u32| {
            (i64::from(place) + shift[axis])
                % if map.wrap().contains(['x', 'y'][axis]) { side.into() } else { i64::MAX }
        };
        let (column, row) = (fit(column, 0, width), fit(row, 1, height));
        if map.layout().ends_with('r') {
            json!([column, row])
        } else {
            json!([column / 2, 2 * row + column % 2])
        }
    };
    let hexes: Vec<_> = (0..height).flat_map(|row| (0..width).map(move |column| (column, row))).collect();
    let ours: Vec<_> = hexes.iter().map(|at| tile_of(*at)).collect();
    for (at, place) in hexes.iter().zip(&ours) {
        let tile = &census["tiles"][(place[1].as_u64().unwrap() * census["width"].as_u64().unwrap()
            + place[0].as_u64().unwrap()) as usize];
        let mut theirs: Vec<_> = tile[3]
            .as_array()
            .unwrap()
            .iter()
            .chain([&tile[2]])
            .map(|name| id_of(name.as_str().unwrap()))
            .collect();
        let hex = map.hex("surface", *at).unwrap();
        let mut expected: Vec<_> = ["terrain", "resource", "extras"]
            .iter()
            .filter_map(|plane| hex.value(plane))
            .flat_map(|ids| ids.split(' '))
            // Freeciv has no such extras.
            .filter(|id| !["doline", "resurgence", "volcanic_crater"].contains(id))
            .collect();
        theirs.sort();
        expected.sort();
        assert_eq!(theirs, expected, "{options} at {at:?}");
        let around = census["adjacency"][format!("{},{}", place[0], place[1])].as_array().unwrap();
        let neighbours: Vec<_> = map.neighbours(*at).map(tile_of).collect();
        let is_same = neighbours.iter().all(|tile| around.contains(tile))
            && around.iter().filter(|tile| ours.contains(tile)).count() == neighbours.len();
        assert!(is_same, "{options} at {at:?}: {around:?}, not {neighbours:?}");
    }
}

#[test]
fn the_server_plays_an_export_from_every_layout_and_odd_sizes() {
    if !have_program("freeciv-server") || !have_program("python3") {
        return;
    }
    let folder = Folder::new();
    let census = project("tests/tools/freeciv-census");
    folder.write("bare.ron", r#"(format: 1, width: 5, height: 3, layers: [(id: "surface")])"#);
    folder.shell(&format!("$DOLINE convert bare.ron a.sav; python3 '{}' a.sav --start", census.display()));
    for (options, shift) in [
        ("--layout odd-r --size 23x19", [0, 0]),
        ("--layout even-r --size 21x20 --wrap x", [0, 1]),
        ("--layout even-r --size 22x20 --wrap xy", [0, 1]),
        ("--layout odd-q --size 25x13", [0, 0]),
        ("--layout even-q --size 33x15 --wrap y", [1, 0]),
        ("--layout even-q --size 34x16 --wrap x", [1, 0]),
    ] {
        assert_server_agrees(options, shift);
    }
}

#[test]
fn an_export_has_the_keys_without_which_freeciv_3_2_refuses_it() {
    let folder = Folder::new().with("maps");
    folder.run("convert ironhold.map.ron a.sav");
    let text = folder.text("a.sav");
    for (section, line) in [
        ("[savefile]", "city_options_size=3"),
        ("[savefile]", r#"city_options_vector="Disband","Sci_Specialists","Tax_Specialists""#),
        ("[game]", r#"level="Easy""#),
    ] {
        let body = text.split_once(section).unwrap().1.split_once("\n[").unwrap().0;
        assert!(body.lines().any(|written| written == line), "{section} lacks {line}");
    }
}

#[test]
fn the_names_of_other_rulesets_get_stand_ins_unless_a_mod_has_them() {
    let folder = cases();
    let civ2 = folder.text("other-ruleset.sav").replace("\"Road\"", "\"Icy Oil\"");
    folder.write("a.sav", civ2.replace("e00_0000=\"0", "e00_0000=\"1"));
    let map = open(&folder, "a.sav");
    assert_eq!(plane(&map, "surface", "terrain"), [["glacier"; 4], ["grassland"; 4]].concat());
    assert_eq!(plane(&map, "surface", "resource")[..2], ["oil", "none"]);
    assert_eq!(notes_with(&map, "Arctic became glacier, Icy Oil became oil").len(), 1);

    folder.write("a.mod.ron", r#"(format: 2, terrains: [(id: "arctic", realm: Surface)])"#);
    assert_eq!(folder.json("info a.sav --mod a.mod.ron")["layers"][0]["counts"]["terrain"]["arctic"], 4);

    // Before 3.0, a resource is a letter, and civ1 has letters of its own.
    folder.write("old.sav", folder.text("other-ruleset.sav") + "res0000=\"S   \"\nres0001=\"R   \"\n");
    let resources = plane(&open(&folder, "old.sav"), "surface", "resource");
    assert_eq!([&resources[0], &resources[4]], ["ivory", "resources"]);
}

/// The names under which a saved game lists what a ruleset's sections `[KIND_…]` define.
fn rule_names<'a>(ruleset: &'a str, kind: &str) -> Vec<&'a str> {
    let name_of = |section: &'a str| {
        let value = |key| section.lines().find(|line| line.split('=').next().unwrap().trim() == key);
        let quoted = value("rule_name").or(value("name")).unwrap().split('"').nth(1).unwrap();
        quoted.rsplit(':').next().unwrap()
    };
    ruleset.split("\n[").filter(|section| section.starts_with(&format!("{kind}_"))).map(name_of).collect()
}

#[test]
fn every_terrain_and_extra_of_every_shipped_ruleset_is_known() {
    if !have_scenarios() {
        return;
    }
    let folder = cases();
    let template = folder.text("other-ruleset.sav").replace("e00_0000=\"0", "e00_0000=\"1");
    let mut rulesets = 0;
    for entry in std::fs::read_dir(Path::new(SCENARIOS).parent().unwrap()).unwrap() {
        let Ok(ruleset) = std::fs::read_to_string(entry.unwrap().path().join("terrain.ruleset")) else {
            continue;
        };
        rulesets += 1;
        for (kind, slot) in [("terrain", "Arctic"), ("extra", "Road")] {
            for name in rule_names(&ruleset, kind) {
                folder.write("a.sav", template.replace(slot, name));
                assert_eq!(notes_with(&open(&folder, "a.sav"), "lacks"), [""; 0], "{name}");
            }
        }
    }
    assert!(rulesets >= 8, "{rulesets}");
}
