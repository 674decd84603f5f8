//! Typed values and fields through every format, through merges, and through whatever moves their hexes.

use proptest::prelude::*;

use super::*;
use crate::grid::tests::seeded;
use crate::grid::{Hex, HexSet, HexTransform};
use crate::id::PlayerId;
use crate::map::{Difference, PasteOptions, Properties, Reshape, Stamp, Value, merge};
use crate::survey::problems;

const FROZEN: &str = include_str!("../../../tests/frozen/format-4-fields.map.ron");

fn frozen(name: &str) -> OpenedMap {
    open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name)).unwrap()
}

fn example() -> Map {
    frozen("format-4-fields.map.ron").map
}

fn parsed(text: &str) -> Map {
    file::parse_map(text, Syntax::Ron, &Rules::with_fields()).unwrap()
}

fn unit<'a>(map: &'a Map, id: &str) -> &'a Object {
    map.require_object(Class::Unit, &id.into()).unwrap()
}

fn messages(map: &Map) -> Vec<String> {
    problems(map, &Progress::default()).unwrap().into_iter().map(|problem| problem.message).collect()
}

fn values() -> impl Strategy<Value = Value> {
    let text = || any::<u64>().prop_map(|seed| hostile_text(Dice::new(seed)));
    let leaf = prop_oneof![
        text().prop_map(Value::Text),
        prop::sample::select(&["", "30", "true", "[1]", "#ff00ff00"][..]).prop_map(Value::from),
        any::<i64>().prop_map(Value::Integer),
        (-9..9_i64).prop_map(Value::Integer),
        any::<f64>().prop_filter_map("finite", |number| Value::float(number).ok()),
        (-9..9_i32).prop_map(|number| Value::float(number.into()).unwrap()),
        any::<bool>().prop_map(Value::Boolean),
    ];
    leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::List),
            prop::collection::btree_map(text(), inner, 0..3).prop_map(Value::Map),
        ]
    })
}

/// Changes to the records of the example, each by the record's position. Most put a field's key to a wrong use, which a
/// map must keep too.
fn changes() -> impl Strategy<Value = BTreeMap<(usize, &'static str), Option<Value>>> {
    let keys = prop::sample::select(
        &["free", "patrol", "protects", "banner", "guards", "temper", "tint", "rules"][..],
    );
    prop::collection::btree_map((0..10_usize, keys), prop::option::weighted(0.8, values()), 1..8)
}

fn changed<'a>(
    map: &Map,
    changes: impl IntoIterator<Item = (&'a (usize, &'a str), &'a Option<Value>)>,
) -> Map {
    let mut map = map.clone();
    for ((position, key), value) in changes {
        let mut positions = 0..;
        map.rewrite_properties(|_, old| {
            let mut new = (positions.next() == Some(*position)).then(|| old.clone())?;
            new.remove(*key);
            new.extend(value.clone().map(|value| (key.to_string(), value)));
            Some(new)
        });
    }
    map
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_value_comes_back_from_ron_and_json(changes in changes()) {
        let map = changed(&parsed(FROZEN), &changes);
        for syntax in [Syntax::Ron, Syntax::Json] {
            let mut text = Vec::new();
            file::write_map(&map, syntax, &mut text).unwrap();
            let back = file::parse_map(std::str::from_utf8(&text).unwrap(), syntax, map.rules()).unwrap();
            prop_assert!(back == map, "{}", bytes(&back));
        }
    }

    #[test]
    fn changes_to_different_values_merge_into_both_and_a_clash_keeps_ours(ours in changes(), theirs in changes()) {
        let base = parsed(FROZEN);
        let [our_map, their_map] = [&ours, &theirs].map(|changes| changed(&base, changes));
        let (mut merged, conflicts) = merge([&base, &our_map, &their_map]);
        let is_change = |change: &(&(usize, &str), &Option<Value>)| changed(&base, [*change]) != base;
        let is_clash = |change: (&(usize, &str), &Option<Value>)| {
            theirs.get_key_value(change.0).is_some_and(|other| is_change(&other) && other != change)
        };
        prop_assert_eq!(conflicts.is_empty(), !ours.iter().filter(is_change).any(is_clash));
        for conflict in &conflicts {
            merged.objects.remove(conflict);
        }
        prop_assert!(merged == changed(&their_map, ours.iter().filter(is_change)), "{}", bytes(&merged));
        prop_assert_eq!(Difference::new(&base, &our_map).field_and_object_changes().is_empty(), our_map == base);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn any_value_comes_back_from_tiled(changes in prop::collection::vec(changes(), 4)) {
        let map = changed(&example(), changes.iter().flatten());
        for name in ["a.tmx", "a.tmj"] {
            prop_assert_eq!(bytes(&through(&map, name).0), bytes(&map), "{}", name);
        }
    }
}

#[test]
fn the_frozen_files_of_fields_open_whole_and_save_unchanged() {
    assert_eq!(bytes(&parsed(FROZEN)), FROZEN);
    assert_eq!(messages(&example()), [""; 0]);
    let without_mod = file::parse_map(FROZEN, Syntax::Ron, &Rules::built_in()).unwrap();
    assert_eq!(bytes(&without_mod), FROZEN);
    let loose = FROZEN.replace("\"target\": [5, 3]", "\"Target\": (5, 3)");
    assert_eq!(bytes(&parsed(&loose)), FROZEN);
}

#[test]
fn what_is_no_value_is_refused_at_its_line() {
    for (value, cause) in [
        ("inf", "must be finite"),
        ("9223372036854775808", "a whole number must be from"),
        ("thirty", "a text in quotes, a number"),
        ("{\"a\": 1, \"a\": 2}", "given twice"),
    ] {
        let text = FROZEN.replace("\"turn_limit\": 30", &format!("\"turn_limit\": {value}"));
        let error = file::parse_map(&text, Syntax::Ron, &Rules::built_in()).unwrap_err();
        assert!(error.position.unwrap().line == 8 && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_value_that_its_field_refuses_is_a_problem_at_its_place_with_the_likely_value_as_its_fix() {
    const GUN: Option<(u32, u32)> = Some((1, 1));
    for (old, new, message, at, fixed) in [
        (
            "limit\": 30",
            "limit\": \"30\"",
            "Turn Limit of the map: \"30\" is not a whole number",
            None,
            "limit\": 30",
        ),
        ("0.5", "1.5", "Morale of Bombard: 1.5 is more than the maximum, 1", GUN, "1.0"),
        ("[3, 5]}", "4}", "Waves of the region keep: 4 is not a list", Some((2, 2)), "[4]}"),
        (", \"temper\": \"grumpy\"", ", \"temper\": \"sad\"", "there is no temper \"sad\"", GUN, ""),
        (
            "[\"gun\", \"king\"]",
            "[\"gun\", \"queen\"]",
            "there is no object \"queen\"",
            Some((2, 2)),
            "[\"gun\"]",
        ),
        ("[\"elves\"]", "[\"orcs\"]", "Allies of the player dwarves: there is no player", None, "[]"),
        (", [3, 2]]", ", [30, 2]]", "Patrol of Bombard: ", GUN, "]"),
    ] {
        let mut map = parsed(&FROZEN.replace(old, new));
        let [problem] = &problems(&map, &Progress::default()).unwrap()[..] else { panic!("{new}") };
        assert!(problem.message.contains(message), "{}", problem.message);
        assert_eq!(problem.hexes, Vec::from_iter(at.map(Coord::from)));
        problem.apply_fix(&mut map);
        assert_eq!(bytes(&map), FROZEN.replace(old, fixed));
    }
}

#[test]
fn hexes_and_paths_follow_a_resize_and_what_is_cut_off_is_named() {
    let map = parsed(FROZEN);
    let reshape = Reshape { margins: [2, 0, -3, 0], ..Reshape::none(map.grid()) };
    let moved = map.reshaped(reshape).unwrap();
    assert_eq!(unit(&moved, "gun").properties["patrol"].to_string(), "[[3,1],[5,1],[5,2]]");
    assert_eq!(unit(&moved, "gun").properties.get("target"), None);
    assert_eq!(map.losses(reshape)[1..], ["Treasure of the map", "Target of Bombard"]);
}

#[test]
fn a_stored_stamp_that_is_turned_or_flipped_takes_its_links_along() {
    let map = parsed(FROZEN)
        .reshaped(Reshape { margins: [0, 0, 20, 20], shift: [0; 2], wrap: Wrap::None, continues_edge: false })
        .unwrap();
    let (grid, old) = (map.grid(), unit(&map, "gun"));
    let stamp = Stamp::copy_from(&map, vec![TOP], &HexSet::of(grid, [(1, 1).into(), (2, 2).into()])).unwrap();
    let stamp = Stamp::from_map(&parsed(&bytes(&stamp.to_map().unwrap()))).unwrap();
    let from_gun = |gun: &Object| -> Vec<Hex> {
        let hexes =
            gun.properties["patrol"].as_path().unwrap().into_iter().chain(gun.properties["target"].as_hex());
        hexes.map(|at| grid.hex(at) - grid.hex(gun.at)).collect()
    };
    for transform in (0..6).map(HexTransform::clockwise).chain([HexTransform::left_to_right(grid.layout())]) {
        let mut pasted = map.clone();
        let options = PasteOptions {
            layer: TOP,
            place: &|offset| grid.coord(grid.hex((14, 13).into()) + transform.apply(offset)),
            unfiltered: None,
            owner: &|player: &PlayerId| map.player_after(player, 1),
            may_change: &|_| true,
            rock_is_transparent: false,
        };
        stamp.paste(&mut pasted, &options);
        let copy_of =
            |kind| pasted.objects.iter().find(|new| new.kind == kind && new.owner == "elves").unwrap();
        let (gun, king) = (copy_of("bombard"), copy_of("warrior"));
        assert_eq!(
            from_gun(gun),
            from_gun(old).into_iter().map(|hex| transform.apply(hex)).collect::<Vec<_>>()
        );
        assert!(king.id != "king" && gun.properties["protects"] == king.id.as_str());
        assert!(gun.properties["enemy"] == "dwarves" && king.properties["protects"] == "sign");
        assert_eq!(unit(&pasted, "gun"), old);
    }
}

#[test]
fn an_id_that_one_side_gave_for_a_reference_merges_with_the_other_sides_change() {
    let base = parsed(&FROZEN.replace("id: \"sign\", ", ""));
    let theirs = parsed(&FROZEN.replace("id: \"sign\", text: \"Gate\"", "text: \"Door\""));
    let (merged, _) = merge([&base, &theirs, &parsed(FROZEN)]);
    assert_eq!(bytes(&merged), FROZEN.replace("\"Gate\"", "\"Door\""));
}

#[test]
fn a_reference_to_an_object_that_was_deleted_in_tiled_dangles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    save(&example(), &path).unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    let king = text.find(r#"name="doline:id" value="king""#).unwrap();
    let start = text[..king].rfind("<object ").unwrap();
    let end = king + text[king..].find("</object>").unwrap() + "</object>".len();
    std::fs::write(&path, [&text[..start], &text[end..]].concat()).unwrap();
    let found = messages(&open(&path).unwrap().map);
    assert!(
        found.iter().any(|message| message.starts_with("Protects of") && message.contains("deleted_object")),
        "{found:?}"
    );
}

#[test]
fn a_csv_has_a_column_for_each_field_and_a_row_for_each_value() {
    let mut map = example();
    map.metadata_mut().properties = Properties::from([("debt".into(), Value::Integer(-5))]);
    let folder = tempfile::tempdir().unwrap();
    save(&map, &folder.path().join("a.csv")).unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let objects = read("a.objects.csv");
    assert!(objects.contains(",hp,ammunition,morale,temper,awake,patrol,target,protects,home,enemy\n"));
    assert!(objects.contains(",100,12,0.5,grumpy,true,\"[[1,1],[3,1],[3,2]]\",\"[5,3]\",king,keep,elves\n"));
    for row in [
        "map,none,,,none,none,debt,integer,-5",
        "map,none,,,none,none,turn_limit,integer,50",
        "regions,surface,2,2,keep,none,waves,list,\"[3,5]\"",
        "units,surface,2,2,king,warrior,awake,boolean,false",
    ] {
        assert!(read("a.properties.csv").lines().any(|line| line == row), "{row}");
    }
}
