//! Wesnoth's maps and scenarios. `tests/tools/get-wesnoth` unpacks those of Debian's Wesnoth, and its list of terrains.

use crate::import_support::{cases, notes_with, open, peer, plane};
use crate::support::{Folder, available};

#[test]
fn every_map_opens_with_its_size_starts_and_caves_and_a_cave_can_be_besieged() {
    let maps = peer("wesnoth");
    if !available("Wesnoth's maps (tests/tools/get-wesnoth)", maps.is_dir()) {
        return;
    }
    let mut caves = Vec::new();
    for path in std::fs::read_dir(maps).unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let map = doline::Map::open(&path).unwrap();
        let rows: Vec<Vec<_>> = text
            .lines()
            .filter(|line| line.contains(','))
            .map(|line| line.split(',').map(str::trim).collect())
            .collect();
        assert_eq!(map.size(), (rows[0].len() as u32 - 2, rows.len() as u32 - 2), "{path:?}");
        let mut starts = 0;
        let mut hollows = 0;
        for (column, row) in
            (0..map.size().1).flat_map(|row| (0..map.size().0).map(move |column| (column, row)))
        {
            let cell = rows[row as usize + 1][column as usize + 1];
            let below = map.hex("l1", (column, row)).unwrap();
            starts += cell.split(' ').filter(|word| word.parse::<u8>().is_ok()).count();
            hollows += u32::from(below.is_hollow());
            let expected = [
                ("Uu", "raw_cavern"),
                ("Ur", "finished_cavern"),
                ("Cud", "developed_chamber"),
                ("Xu", "solid_rock"),
                ("Gg", "solid_rock"),
            ];
            let expected = expected.iter().find(|(code, _)| *code == cell);
            assert!(
                expected.is_none_or(|(_, state)| below.value("state") == Some(state)),
                "{path:?} at {column}, {row}"
            );
        }
        assert_eq!(map.objects().filter(|object| object.list() == "starts").count(), starts, "{path:?}");
        assert_eq!(
            map.notes().find(|note| note.contains("unknown") || note.contains("lacks")),
            None,
            "{path:?}"
        );
        caves.push((hollows, path));
    }
    assert!(caves.len() > 100);
    let folder = Folder::new();
    let (_, cave) = caves.into_iter().max().unwrap();
    std::fs::copy(cave, folder.path("cave.map")).unwrap();
    let at = &folder.json("risk cave.map --top 1")["hexes"][0]["at"];
    folder.write(
        "a.siege.ron",
        format!(
            r#"(format: 2, map: "cave.map", steps: [FireUntilFallen(at: ({}, {}), weapon: "cannon")])"#,
            at[0], at[1]
        ),
    );
    assert!(folder.json("siege a.siege.ron --rolls always")["fallen"].as_u64() > Some(100));
}

/// Imports one hex of `code` beside one of `neighbour`, which decides whether water or a road is in a cave.
fn import_hex(folder: &Folder, code: &str, neighbour: &str) -> doline::Map {
    folder.write("hex.map", format!("Gg, Gg, Gg, Gg\nGg, {code}, {neighbour}, Gg\nGg, Gg, Gg, Gg\n"));
    open(folder, "hex.map")
}

/// The ids in a layer's first hex.
fn ids(map: &doline::Map, layer: &str) -> Vec<String> {
    let hex = map.hex(layer, (0, 0)).unwrap();
    let values = ["state", "terrain", "extras"].into_iter().filter_map(|plane| hex.value(plane));
    values.flat_map(str::split_whitespace).map(String::from).collect()
}

#[test]
fn rails_leave_the_ground_as_it_is() {
    let folder = cases();
    let map = open(&folder, "rails.map");
    assert_eq!(plane(&map, "surface", "terrain"), [["hills"; 3], ["desert"; 3]].concat());
    assert_eq!(plane(&map, "surface", "extras"), ["none", "railroad road", "none"].repeat(2));
    for (base, neighbour, layer) in [("Ww", "Gg", "surface"), ("Uu", "Uu", "l1"), ("Ww", "Uu", "l1")] {
        let with_rails = import_hex(&folder, &format!("{base}^Br/"), neighbour);
        assert_eq!(ids(&with_rails, layer), ids(&import_hex(&folder, base, neighbour), layer), "{base}");
        assert_eq!(notes_with(&with_rails, "^Br/ (1)").len(), 1, "{base}");
    }
}

#[test]
fn a_mark_of_impassable_ground_leaves_the_ground_as_it_is() {
    let folder = cases();
    assert_eq!(plane(&open(&folder, "impassable.map"), "surface", "terrain"), ["mountains"; 6]);
    for (code, terrain) in
        [("Qxu^Xo", "chasm"), ("Qlf^Xo", "lava_tube"), ("Qxe^Qov", "chasm"), ("Ql^Dr", "lava_tube")]
    {
        assert_eq!(plane(&import_hex(&folder, code, "Uu"), "l1", "terrain")[0], terrain, "{code}");
    }
}

/// Each of Wesnoth's terrains says in `aliasof` which of a few archetypes it counts as in the game.
#[test]
fn every_code_becomes_what_wesnoths_own_list_says_that_it_is() {
    let list = peer("wesnoth-terrain.cfg");
    if !available("Wesnoth's terrain.cfg (tests/tools/get-wesnoth)", list.is_file()) {
        return;
    }
    let folder = Folder::new();
    let list = std::fs::read_to_string(list).unwrap();
    let terrains: Vec<_> = list.split("\n[terrain_type]").skip(1).collect();
    assert!(terrains.len() > 250);
    for terrain in terrains {
        let value = |key: &str| {
            let mut pairs = terrain.lines().filter_map(|line| line.split('#').next()?.split_once('='));
            pairs.find(|(name, _)| name.trim() == key).map_or("", |(_, value)| value.trim())
        };
        let code = value("string");
        let is = |archetype: &str| code == archetype || value("aliasof").contains(archetype);
        let assert_has = |code: &str, neighbour: &str, layer: &str, any_of: &[&str]| {
            let ids = ids(&import_hex(&folder, code, neighbour), layer);
            assert!(
                any_of.iter().any(|id| ids.iter().any(|found| found == id)),
                "{code} became {ids:?}, not {any_of:?}"
            );
        };
        let on_hills = if code.starts_with('^') { format!("Hh{code}") } else { code.to_owned() };
        assert_eq!(notes_with(&import_hex(&folder, &on_hills, "Gg"), "unknown"), [""; 0]);
        let (layer, any_of): (_, &[_]) = if code.starts_with('^') {
            if value("editor_group").contains("bridge") {
                assert_has(&format!("Ww{code}"), "Gg", "surface", &["road"]);
                assert_has(&format!("Ww{code}"), "Uu", "l1", &["bridge"]);
                assert_has(&format!("Qxu{code}"), "Uu", "l1", &["cavern"]);
            }
            if is("Ft") || is("Tt") {
                ("surface", &["forest", "jungle"])
            } else if is("Dt") {
                ("surface", &["desert"])
            } else {
                assert_has(&on_hills, "Gg", "surface", &["hills"]);
                assert_has(&format!("Qxu{code}"), "Uu", "l1", &["chasm", "finished_cavern"]);
                if value("gives_income") == "yes" || value("gives_income") == "true" {
                    ("surface", &["village"])
                } else if is("Rt") {
                    ("surface", &["railroad"])
                } else {
                    continue;
                }
            }
        } else if is("Mt") || value("id") == "volcano" {
            ("surface", &["mountains"])
        } else if is("Xt") {
            ("l1", &["solid_rock"])
        } else if is("Qt") {
            ("l1", &["chasm", "lava_tube"])
        } else if is("Ut") {
            ("l1", &["raw_cavern"])
        } else if value("editor_group").contains("cave") && !is("Tt") {
            ("l1", &["finished_cavern", "developed_chamber"])
        } else {
            let on_surface: [(_, &[_]); _] = [
                ("Ct", &["fortress"]),
                ("Ht", &["hills"]),
                ("Gt", &["grassland", "plains"]),
                ("Wdt", &["deep_ocean"]),
                ("Wst", &["ocean"]),
                ("Wrt", &["ocean"]),
                ("St", &["swamp"]),
                ("Dt", &["desert"]),
                ("At", &["tundra", "glacier"]),
                ("Ft", &["forest"]),
                ("Tt", &["forest"]),
                ("Vt", &["village"]),
                ("Rt", &["railroad"]),
            ];
            let found = on_surface.into_iter().find(|(archetype, _)| is(archetype));
            ("surface", found.map_or(&["inaccessible"], |(_, ids)| ids))
        };
        assert_has(&on_hills, "Gg", layer, any_of);
    }
}

#[test]
fn unknown_codes_make_one_note() {
    let folder = Folder::new();
    let row = (0..50).map(|number| format!("Gz{number}^Z{number}")).collect::<Vec<_>>().join(", ") + "\n";
    folder.write("a.map", row.repeat(3));
    let notes = notes_with(&open(&folder, "a.map"), "unknown");
    assert!(notes.len() == 1 && notes[0].len() < 800, "{notes:?}");
}

#[test]
fn a_scenario_gives_its_map_data() {
    let folder = cases();
    folder.run("info scenario.cfg");
    let plain = folder.text("scenario.cfg");
    let crowded = plain
        .replace(
            "id=",
            "# map_data=\"no\n{TURNS \"a\nmap_data=b\" 3}\ndescription=_\"a \"\"b\"\"\nmap_file=c\"\nid=",
        )
        .replace(
            "map_data=\"Gg",
            "[event]\n[replace_map]\nmap_file=later.map\n[/replace_map]\n[/event]\nmap_data=\"Gg",
        )
        .replace("\"Small\"", "_ \"multiplayer^Small\" # its title\n[side]\nname=\"Delfador\"\n[/side]");
    let old = plain.replace("map_data=\"", "map_data = \"border_size=1\nusage=map\n\n").replace('\n', "\r\n");
    let joined = plain.replace("Ww, Gg\n", "Ww, Gg\n\" +\n    \"");
    let raw = plain.replace("map_data=\"", "map_data=<<").replace("\n\"\n", "\n>>\n");
    for text in [&plain, &crowded, &old, &joined, &raw] {
        folder.write("a.map", text);
        let map = open(&folder, "a.map");
        assert_eq!((map.name(), map.size()), ("Small", (3, 2)), "{text}");
        assert_eq!(
            plane(&map, "surface", "terrain"),
            ["plains", "hills", "ocean", "mountains", "grassland", "plains"]
        );
        assert_eq!(map.objects().filter(|object| object.list() == "starts").count(), 2, "{text}");
    }
}

#[test]
fn a_scenario_without_its_map_says_where_the_map_is() {
    let folder = cases();
    for (line, expected) in [
        ("map_file=rails.map", ["line 3", "\"rails.map\""]),
        ("map_data=\"{~add-ons/a/rails.map}\"", ["line 3", "\"~add-ons/a/rails.map\""]),
        ("map_data={MY_MAP}", ["line 3", "\"MY_MAP\""]),
        ("map_generation=default", ["line 1", "no `map_data`"]),
        ("map_data=\"Gg, Gg", ["line 3", "never closed"]),
        ("map_data=\"Gg, Gg, Gg\nGg, Gg\nGg, Gg, Gg\"", ["line 4", "this row has 2 hexes"]),
    ] {
        folder.write("a.map", format!("[scenario]\nid=a\n{line}\n[/scenario]\n"));
        let message = folder.refusal("info a.map");
        assert!(expected.iter().all(|part| message.contains(part)), "{line}: {message}");
    }
}
