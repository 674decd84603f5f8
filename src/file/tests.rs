//! Tests of reading and writing map files, and of saving them safely.

use super::*;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::standard_layers::{L1, L2, TOP};
use crate::map::{Class, Map, Paint, Plane};
use crate::rules::Rules;
use crate::text::Syntax;

const FROZEN: &str = include_str!("../../tests/frozen/format-1.map.ron");

fn parse(text: &str) -> crate::error::Result<Map> {
    parse_map(text, Syntax::Ron, &Rules::built_in())
}

fn text(map: &Map, syntax: Syntax) -> String {
    let mut bytes = Vec::new();
    write_map(map, syntax, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_frozen_format_1_file_opens_whole_and_saves_unchanged() {
    let map = parse(FROZEN).unwrap();
    assert_eq!(map.hex(L1, Coord::new(2, 0)).content[Plane::Terrain], "moon_dust");
    assert_eq!(map.hex(L2, Coord::new(1, 1)).content[Plane::Discovered], "dwarves orcs");
    let lodge = map.objects.iter().find(|object| object.class == Class::Building).unwrap();
    assert_eq!((lodge.level, lodge.hp), (3, 80));
    assert_eq!(text(&map, Syntax::Ron), FROZEN);
    let through_json = parse_map(&text(&map, Syntax::Json), Syntax::Json, map.rules()).unwrap();
    assert_eq!(text(&through_json, Syntax::Ron), FROZEN);
}

#[test]
fn the_interfaces_example_is_already_canonical() {
    let example = include_str!("../../tests/cases/collapse/barrage.map.ron");
    assert_eq!(text(&parse(example).unwrap(), Syntax::Ron), example);
}

#[test]
fn a_change_to_one_hex_changes_one_line() {
    let mut map = parse(FROZEN).unwrap();
    map.paint(L1, [Coord::new(0, 1)], &Paint::put(Plane::Terrain, "ocean"));
    assert_eq!(text(&map, Syntax::Ron), FROZEN.replace("\"ppp \"", "\" pp \""));
}

#[test]
fn a_map_whose_mod_removes_a_layer_is_the_map_that_its_file_opens_as() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/format-2.mod.ron");
    let without_ether = Rules::load(&[path.into()]).unwrap();
    let modded = parse(FROZEN).unwrap().with_rules(&without_ether);
    assert!(modded == parse_map(FROZEN, Syntax::Ron, &without_ether).unwrap());
    assert_eq!(text(&modded.with_rules(&Rules::built_in()), Syntax::Ron), FROZEN);
}

#[test]
fn a_mod_that_changes_a_layers_blank_leaves_its_hexes_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dry.mod.ron");
    std::fs::write(&path, "(format: 1, layers: [(id: \"surface\", terrain: \"desert\")])").unwrap();
    let plain = Map::new(Grid::default(), &Rules::built_in());
    let (mut map, at) = (plain.with_rules(&Rules::load(&[path]).unwrap()), Coord::new(1, 1));
    assert_eq!(map.hex(TOP, at).content, plain.hex(TOP, at).content);
    map.clear_layer(TOP);
    assert_eq!(map.hex(TOP, at).content[Plane::Terrain], "desert");
}

#[test]
fn symbols_go_on_past_ascii() {
    let mut map = Map::new(Grid::default(), &Rules::built_in());
    for (number, at) in map.grid().coords().enumerate().take(500) {
        map.paint(TOP, [at], &Paint::put(Plane::Owner, format!("player_{number}").as_str()));
    }
    assert!(parse(&text(&map, Syntax::Ron)).unwrap() == map);
}

#[test]
fn a_file_may_be_written_loosely() {
    let loose = FROZEN
        .replace(
            "author: \"Doline\",",
            "/* a /* nested ( */ note */ author: Some(\"Doline\",), // it's \"(\n",
        )
        .replace("hp: 80", "hp: Some (80), text: None")
        .replace("id: \"crypt\",", "state: None, id: \"Crypt\", properties: Some({})")
        .replace("\"river road\"", "r#\"ROAD  River\"#")
        .replace("even-q", "Even-Q")
        .replace("    format: 1,\n", "")
        .replace("    regions:", "format: 1, regions:");
    let commented = "/* a /* nested ( */ note */\n    author: \"Doline\", // it's \"(";
    assert_eq!(text(&parse(&loose).unwrap(), Syntax::Ron), FROZEN.replace("author: \"Doline\",", commented));
}

#[test]
fn each_error_is_reported_with_its_line_and_cause() {
    for (sound, damaged, cause) in [
        ("format: 1,\n", "format: 99, future: 1,\n", "newer Doline"),
        ("width: 4", "width: 5000", "from 1 to 4096"),
        ("width: 4", "widht: 4", "widht"),
        ("even-q", "square", "odd-r, even-r"),
        ("\"#.D#\"", "\"#.D\"", "row 0 has 3 hexes"),
        ("\"r.##\"", "\"r?##\"", "'?' at hex (1, 1)"),
        ("\"G\": \"gold\"", "\"GG\": \"gold\"", "not one character"),
        ("\"G\": \"gold\"", "\"-\": \"gold\"", "twice"),
        ("id: \"crypt\"", "id: \"L1\"", "two of the layers"),
        ("at: (0, 1)", "at: (4, 1)", "outside the map"),
        ("layer: \"l1\", at: (1, 0)", "layer: \"l9\", at: (1, 0)", "no layer \"l9\""),
        ("kind: \"warrior\", ", "", "`kind`"),
        ("hp: 5", "hp: 101", "from 1 to 100"),
        ("#4f8fe0", "blue", "not a colour"),
    ] {
        let line = FROZEN[..FROZEN.find(sound).unwrap()].matches('\n').count() + 1;
        let error = parse(&FROZEN.replacen(sound, damaged, 1)).unwrap_err();
        assert!(
            error.cause.to_string().contains(cause) && error.position.unwrap().line == line,
            "{damaged}: {error}"
        );
    }
}

#[test]
fn a_file_cut_anywhere_says_so_at_its_last_line() {
    for (syntax, whole) in
        [Syntax::Ron, Syntax::Json].map(|syntax| (syntax, text(&parse(FROZEN).unwrap(), syntax)))
    {
        for (length, _) in whole.trim_end().char_indices().skip(1) {
            let error = parse_map(&whole[..length], syntax, &Rules::built_in()).unwrap_err();
            let last_line = whole[..length].trim_end().lines().count();
            assert!(
                error.cause.to_string().contains("cut short") && error.position.unwrap().line == last_line,
                "{error}"
            );
        }
    }
}

#[test]
fn the_schema_in_assets_is_current() {
    let schema =
        serde_json::to_string_pretty(&schemars::schema_for!(map_records::MapRecord<'_>)).unwrap() + "\n";
    crate::text::assert_generated("assets/map.schema.json", &schema);
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_stray_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.map.ron");
    std::fs::write(&path, "old").unwrap();
    let error = Outputs::for_command().add(&path, FileKind::Map, |out| {
        out.write_all(&[0; 1 << 20])?;
        Err(std::io::Error::other("the disk is full"))
    });
    assert!(error.unwrap_err().to_string().ends_with("old.map.ron: cannot save: the disk is full"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    std::fs::write(&real, "old").unwrap();
    std::fs::set_permissions(&real, std::fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    Outputs::write_own(|outputs| outputs.add(&link, FileKind::Other, |out| out.write_all(b"new"))).unwrap();
    assert!(link.is_symlink());
    assert_eq!(std::fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn more_kinds_of_hex_than_two_bytes_can_number_are_kept_apart() {
    let grid = Grid::new(300, 300, Layout::default(), Wrap::default()).unwrap();
    let mut map = Map::new(grid, &Rules::built_in());
    let ids = |at: Coord| [(Plane::Biome, format!("b{}", at.column)), (Plane::Owner, format!("p{}", at.row))];
    for line in 0..300 {
        let [(_, biome), (_, owner)] = ids(Coord::new(line, line));
        map.paint(TOP, (0..300).map(|row| Coord::new(line, row)), &Paint::put(Plane::Biome, &*biome));
        map.paint(TOP, (0..300).map(|column| Coord::new(column, line)), &Paint::put(Plane::Owner, &*owner));
    }
    assert!(map.kinds().len() > 1 << 16);
    for map in [&parse(&text(&map, Syntax::Ron)).unwrap(), &map] {
        assert!(
            grid.coords()
                .all(|at| ids(at).iter().all(|(plane, id)| map.hex(TOP, at).content[*plane] == id.as_str()))
        );
    }
}
