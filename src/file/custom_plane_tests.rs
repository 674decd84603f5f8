//! Tests of the planes that mods add, in map files.

use super::*;
use crate::grid::Coord;
use crate::map::standard_layers::{L1, TOP};
use crate::map::{Map, map_with_planes, plane_value, rules_with_planes};
use crate::rules::Rules;
use crate::text::Syntax;

const FROZEN: &str = include_str!("../../tests/frozen/format-4-planes.map.ron");

fn parse(text: &str) -> crate::error::Result<Map> {
    parse_map(text, Syntax::Ron, &rules_with_planes())
}

fn text(map: &Map, syntax: Syntax) -> String {
    let mut bytes = Vec::new();
    write_map(map, syntax, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_frozen_planes_open_whole_and_save_unchanged_with_and_without_their_mod() {
    for rules in [rules_with_planes(), Rules::built_in()] {
        let map = parse_map(FROZEN, Syntax::Ron, &rules).unwrap();
        for (layer, plane, at, value) in [
            (TOP, "danger", (1, 0), "0"),
            (TOP, "danger", (0, 0), "none"),
            (TOP, "elevation", (0, 0), "-12"),
            (L1, "moisture", (2, 1), "0.3333333"),
            (L1, "zone", (3, 1), "boss_lair"),
        ] {
            assert_eq!(map.custom_value(layer, &plane.into(), at.into()), plane_value(value));
        }
        assert_eq!(text(&map, Syntax::Ron), FROZEN);
        let through_json = parse_map(&text(&map, Syntax::Json), Syntax::Json, &rules).unwrap();
        assert_eq!(text(&through_json, Syntax::Ron), FROZEN);
    }
}

#[test]
fn planes_that_no_file_gave_are_spelt_as_their_definitions_say() {
    let mut map = parse(FROZEN).unwrap();
    for (layer, id) in [(TOP, "danger"), (TOP, "elevation"), (L1, "moisture"), (L1, "zone")] {
        map.custom_plane_mut(layer, &id.into()).style = None;
    }
    assert_eq!(text(&map, Syntax::Ron), FROZEN);
}

#[test]
fn a_change_to_one_hex_of_a_custom_plane_changes_one_line() {
    for (plane, value, old, new) in [
        ("danger", "5", "\"--33\"", "\"5-33\""),
        ("elevation", "77", "\"   -    0", "\"  77    0"),
        ("elevation", "123456", "\"   -    0", "\"123456    0"),
    ] {
        let mut map = parse(FROZEN).unwrap();
        map.paint_custom(TOP, &plane.into(), [Coord::new(0, 1)], plane_value(value).as_ref());
        assert_eq!(text(&map, Syntax::Ron), FROZEN.replace(old, new));
    }
}

#[test]
fn a_map_whose_custom_planes_are_erased_is_written_as_before() {
    let mut map = map_with_planes(4, 2);
    let before = text(&map, Syntax::Ron);
    for value in [plane_value("2"), None] {
        map.paint_custom(L1, &"danger".into(), [Coord::default()], value.as_ref());
        assert_eq!(text(&map, Syntax::Ron).contains("format: 4"), value.is_some());
    }
    assert_eq!(text(&map, Syntax::Ron), before);
}

#[test]
fn each_error_in_a_custom_plane_is_reported_with_its_line_and_cause() {
    for (sound, damaged, cause) in [
        ("\"--33\"", "\"--3\"", "danger of surface: row 1 has 3 hexes"),
        ("\"--33\"", "\"--34\"", "'4' at hex (3, 1)"),
        ("  310 1875", "  310", "row 1 has 3 hexes"),
        ("1875", "1e30", "at hex (3, 1): a plane's numbers must be from"),
        ("\"5\": 5", "\"5\": \"very high\"", "one number or one word"),
        ("\"5\": 5", "\"5\": [5]", "a number, or an id"),
        ("\"5\": 5", "\"3\": 5", "twice"),
        ("\"elevation\"", "\"Danger\"", "twice"),
        ("\"elevation\"", "\"terrain\"", "built-in plane"),
        ("terrain: (", "terain: (", "terain"),
    ] {
        let line = FROZEN[..FROZEN.find(sound).unwrap()].matches('\n').count() + 1;
        let error = parse(&FROZEN.replacen(sound, damaged, 1)).unwrap_err();
        assert!(
            error.cause.to_string().contains(cause) && error.position.unwrap().line == line,
            "{damaged}: {error}"
        );
    }
    let error = parse(&FROZEN.replace("format: 4", "format: 3")).unwrap_err().to_string();
    assert!(error.contains("the plane \"danger\" is unknown in this format"), "{error}");
}
