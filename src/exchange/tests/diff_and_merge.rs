//! Tests the differences between two maps, and merges of two changed copies.

use super::*;
use crate::map::standard_layers::{L1, L2, L3, TOP};
use crate::map::{Difference, LayerIndex, Reshape, merge};
use crate::survey::problems;

const AT: Coord = Coord::new(4, 4);

type Edit = fn(&mut Map);

fn paint(map: &mut Map, layer: LayerIndex, plane: Plane, id: &str) {
    map.paint(layer, [AT], &Paint::put(plane, id));
}

fn change_unit(map: &mut Map, change: fn(&mut Object)) {
    let mut unit = Object::clone(map.require_object(Class::Unit, &"guard".into()).unwrap());
    map.objects.remove(&unit);
    change(&mut unit);
    map.objects.add(unit);
}

fn add_shaft(map: &mut Map, column: u32) {
    map.objects.add(Object::new(
        Class::Connection,
        "mine_shaft".into(),
        "surface".into(),
        Coord::new(column, 4),
    ));
}

fn base() -> Map {
    let mut map = Map::new(Grid::new(8, 8, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
    paint(&mut map, L1, Plane::State, "raw_cavern");
    map.objects.add(Object {
        id: "guard".into(),
        ..Object::new(Class::Unit, "warrior".into(), "surface".into(), AT)
    });
    map.metadata_mut().players.push(Player { id: "a".into(), ..Player::default() });
    map
}

fn edited(map: &Map, edits: &[Edit]) -> Map {
    let mut map = map.clone();
    for edit in edits {
        edit(&mut map);
    }
    map
}

fn lines(before: &Map, after: &Map) -> Vec<String> {
    let difference = Difference::new(before, after);
    difference
        .field_and_object_changes()
        .iter()
        .cloned()
        .chain(difference.planes())
        .map(|change| change.to_string())
        .collect()
}

/// No two touch the same thing. Each comes with the line that a diff gives for it.
const APART: [(Edit, &str); 14] = [
    (|map| paint(map, TOP, Plane::Terrain, "hills"), "terrain: plains -> hills"),
    (|map| paint(map, TOP, Plane::Extras, "road"), "extras: none -> road"),
    (|map| paint(map, TOP, Plane::Extras, "river"), "extras: none -> river"),
    (|map| paint(map, L1, Plane::Owner, "a"), "owner: none -> a"),
    (|map| add_shaft(map, 1), "connection mine_shaft added"),
    (|map| add_shaft(map, 2), "connection mine_shaft added"),
    (
        |map| change_unit(map, |unit| unit.hp = 5),
        "unit guard: surface (4, 4), warrior -> surface (4, 4), warrior, 5 HP",
    ),
    (
        |map| change_unit(map, |unit| unit.at.row = 0),
        "unit guard: surface (4, 4), warrior -> surface (4, 0), warrior",
    ),
    (|map| map.metadata_mut().name = "Vale".into(), "name: \"\" -> \"Vale\""),
    (
        |map| {
            map.metadata_mut().properties.insert("k".into(), "v".into());
        },
        "property \"k\" added (\"v\")",
    ),
    (
        |map| map.metadata_mut().players[0].name = "A".into(),
        "player a: \"\", faction none, techs [] -> \"A\", faction none, techs []",
    ),
    (|map| map.remove_layer(L3), "layer l3 removed"),
    (
        |map| {
            map.add_layer(&"magma_sea".into());
        },
        "layer magma_sea added",
    ),
    (
        |map| *map = map.reshaped(Reshape { wrap: Wrap::X, ..Reshape::none(map.grid()) }).unwrap(),
        "wrap: none -> x",
    ),
];

#[test]
fn any_two_edits_that_touch_different_things_merge_into_both() {
    let base = base();
    for (one, (ours, line)) in APART.into_iter().enumerate() {
        assert_eq!(lines(&base, &edited(&base, &[ours])), [line]);
        for (other, (theirs, _)) in APART.into_iter().enumerate() {
            let (merged, conflicts) = merge([&base, &edited(&base, &[ours]), &edited(&base, &[theirs])]);
            let both = edited(&base, &[ours, theirs][usize::from(one == other)..]);
            assert_eq!((lines(&both, &merged), conflicts), (vec![], vec![]), "{one} and {other}");
        }
    }
}

#[test]
fn a_conflict_keeps_ours_and_is_a_problem_at_its_place() {
    let clashes: [(Edit, Edit, usize, Coord, &str); 8] = [
        (
            |map| map.metadata_mut().players.clear(),
            |map| paint(map, TOP, Plane::Owner, "a"),
            0,
            Coord::default(),
            "the removed player a",
        ),
        (
            |map| paint(map, TOP, Plane::Terrain, "hills"),
            |map| paint(map, TOP, Plane::Terrain, "forest"),
            0,
            AT,
            "terrain forest",
        ),
        (
            |map| paint(map, L1, Plane::Terrain, "lava_tube"),
            |map| paint(map, L1, Plane::State, "solid_rock"),
            1,
            AT,
            "state solid_rock, terrain none",
        ),
        (
            |map| change_unit(map, |unit| unit.hp = 5),
            |map| change_unit(map, |unit| unit.hp = 6),
            0,
            AT,
            "6 HP",
        ),
        (
            |map| change_unit(map, |unit| unit.hp = 5),
            |map| map.remove_objects(TOP, AT),
            0,
            AT,
            "no unit guard",
        ),
        (
            |map| map.metadata_mut().name = "A".into(),
            |map| map.metadata_mut().name = "B".into(),
            0,
            Coord::default(),
            "the name \"B\"",
        ),
        (
            |map| paint(map, L3, Plane::State, "rubble"),
            |map| map.remove_layer(L3),
            0,
            Coord::default(),
            "no layer l3",
        ),
        (
            |map| add_shaft(map, 1),
            |map| {
                *map = map.reshaped(Reshape { margins: [0, 1, 0, 0], ..Reshape::none(map.grid()) }).unwrap();
            },
            0,
            Coord::default(),
            "size or the layout",
        ),
    ];
    for (ours, theirs, layer, at, text) in clashes {
        let [base, ours, theirs] = [base(), edited(&base(), &[ours]), edited(&base(), &[theirs])];
        let merged = through(&merge([&base, &ours, &theirs]).0, "a.map.ron").0;
        let problem = problems(&merged, &Progress::default()).unwrap().remove(0);
        assert!(
            (problem.layer, &problem.hexes[..]) == (LayerIndex::new(layer), &[at])
                && problem.message.contains(text),
            "{}",
            problem.message
        );
        let [mut kept, mut taken] = [merged.clone(), merged];
        problem.toggle_intended(&mut kept);
        assert!(lines(&ours, &kept).iter().all(|line| line == "owner: none -> a"), "{text}");
        problem.apply_fix(&mut taken);
        assert!(problem.fix.is_none() || lines(&theirs, &taken).is_empty(), "{text}");
    }
}

#[test]
fn a_side_that_changed_nothing_gives_way_to_any_map() {
    for seed in 0..6 {
        let [base, other] = [hostile(seed), hostile(seed + [16, 17, 1][seed as usize % 3])];
        for sides in [[&base, &base, &other], [&base, &other, &base], [&base, &other, &other]] {
            let (merged, conflicts) = merge(sides);
            assert_eq!((lines(&other, &merged), conflicts), (vec![], vec![]), "seed {seed}");
        }
    }
}

#[test]
fn what_has_no_place_on_a_layer_still_conflicts_with_its_removal() {
    let edits: [Edit; 2] = [
        |map| {
            map.metadata_mut().regions.push(Region {
                id: "deep".into(),
                layer: "l3".into(),
                hexes: vec![AT],
                ..Region::default()
            });
        },
        |map| {
            std::sync::Arc::make_mut(&mut map.layer_mut(L3).properties).insert("k".into(), "v".into());
        },
    ];
    let base = base();
    let removed = edited(&base, &[|map| map.remove_layer(L3)]);
    for changed in edits.map(|edit| edited(&base, &[edit])) {
        assert_eq!(
            [[&base, &changed, &removed], [&base, &removed, &changed]].map(|sides| merge(sides).1.len()),
            [1, 1]
        );
    }
}

#[test]
fn a_merged_layer_that_the_ruleset_lacks_goes_underground() {
    let base = base();
    let theirs = Map::with_layers(
        base.grid(),
        base.rules(),
        base.layers().iter().map(|layer| layer.id()).chain([&"l4".into()]),
    );
    assert_eq!(merge([&base, &base, &theirs]).0.layer_index(&"l4".into()), Some(LayerIndex::new(4)));
}

fn label(text: &str) -> Object {
    Object { name: text.into(), ..Object::new(Class::Label, Id::NONE, "surface".into(), AT) }
}

fn region(layer: &str) -> Region {
    Region { id: "keep".into(), layer: layer.into(), hexes: vec![AT], ..Region::default() }
}

/// Each clash keeps all of ours, and its conflicts hold these pieces of theirs.
#[test]
fn a_conflict_loses_nothing_of_ours_and_holds_what_theirs_had() {
    let base = edited(
        &base(),
        &[
            |map| map.objects.add(label("Old")),
            |map| map.metadata_mut().regions.push(region("surface")),
            |map| map.metadata_mut().regions.push(Region { id: "hall".into(), ..region("l2") }),
            |map| map.objects.add(Object { layer: "l2".into(), ..label("Deep") }),
        ],
    );
    let clashes: [(Edit, Edit, &[&str]); 9] = [
        (
            |map| change_unit(map, |unit| unit.owner = "a".into()),
            |map| map.metadata_mut().players.clear(),
            &["no player a"],
        ),
        (
            |map| *map = Map::new(Grid::new(9, 9, Layout::OddR, Wrap::None).unwrap(), map.rules()),
            |map| {
                map.metadata_mut().name = "Vale".into();
                paint(map, TOP, Plane::Terrain, "hills");
            },
            &["\"Vale\"", "surface (4, 4) terrain: plains -> hills"],
        ),
        (
            |map| map.remove_layer(L1),
            |map| {
                change_unit(map, |unit| unit.layer = "l1".into());
                map.metadata_mut().regions[0].layer = "l1".into();
                paint(map, L1, Plane::State, "rubble");
            },
            &[
                "unit guard: surface (4, 4), warrior -> l1 (4, 4)",
                "region keep (\"\" on l1: (4, 4))",
                "-> rubble",
            ],
        ),
        (|map| map.objects.add(label("Ours")), |map| map.objects.add(label("Their own")), &["\"Their own\""]),
        (|map| paint(map, L2, Plane::State, "rubble"), |map| map.remove_layer(L2), &["no layer l2"]),
        (|map| map.remove_layer(L1), |map| add_shaft(map, 1), &["connection mine_shaft"]),
        (|map| add_shaft(map, 1), |map| map.remove_layer(L1), &["no layer l1"]),
        (
            |map| map.metadata_mut().regions.truncate(0),
            |map| map.metadata_mut().regions[0].hexes.push(Coord::new(7, 7)),
            &["(4, 4) (7, 7)"],
        ),
        (
            |map| map.metadata_mut().description = "Short".into(),
            |map| map.metadata_mut().description = "Long. ".repeat(100) + "The end",
            &["Long. The end"],
        ),
    ];
    for (ours, theirs, held) in clashes {
        let ours = edited(&base, &[ours]);
        let (mut merged, conflicts) = merge([&base, &ours, &edited(&base, &[theirs])]);
        let record = conflicts
            .iter()
            .flat_map(|conflict| {
                conflict.properties.values().map(ToString::to_string).chain([conflict.name.clone()])
            })
            .collect::<String>();
        assert!(held.iter().all(|piece| record.contains(piece)), "{record}");
        for conflict in &conflicts {
            merged.objects.remove(conflict);
        }
        assert_eq!(lines(&ours, &merged), [""; 0], "{record}");
    }
}

/// Writes a mod, and gives `map` as it is once it names that mod.
fn with_mod(map: &Map, path: std::path::PathBuf, text: &str) -> Map {
    std::fs::write(&path, text).unwrap();
    let named = vec![path.canonicalize().unwrap()];
    let mut map = map.with_rules(&Rules::load(&named).unwrap());
    map.metadata_mut().mods = named;
    map
}

#[test]
fn a_layer_that_comes_with_a_mod_of_either_side_keeps_its_place_and_its_hexes() {
    let folder = tempfile::tempdir().unwrap();
    let base = base();
    let sky =
        r#"(format: 1, layers: [(id: "sky", name: "Sky", realm: Ether, depth: -500, terrain: "plains")])"#;
    let mut with_sky = with_mod(&base, folder.path().join("sky.mod.ron"), sky);
    with_sky.add_layer(&"sky".into());
    let with_other_mod = with_mod(&base, folder.path().join("other.mod.ron"), "(format: 1)");
    for other in [&base, &with_other_mod] {
        for sides in [[&base, other, &with_sky], [&base, &with_sky, other]] {
            let (mut merged, conflicts) = merge(sides);
            assert_eq!((merged.layer_index(&"sky".into()), conflicts), (Some(TOP), vec![]));
            merged.metadata_mut().mods.clone_from(&with_sky.metadata().mods);
            assert_eq!(lines(&with_sky, &merged), [""; 0]);
        }
    }
}
