//! Tests round trips through each format with generated maps, and holds the helpers of the other tests here.
//!
//! Tiled, Freeciv and Wesnoth themselves judge the files in `tests/integration`.

mod art_snapshots;
mod custom_planes;
mod damaged_files;
mod diff_and_merge;
mod fields;
mod importing;

use super::*;
use crate::dice::Dice;
use crate::file;
use crate::generate::{Recipe, WorldSpec};
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::standard_layers::{L1, L2, TOP};
use crate::map::{Class, LabelLook, LabelStyle, LayerIndex, Object, Paint, Plane, Player, Region};
use crate::progress::Progress;

fn hostile_text(dice: Dice) -> String {
    const PARTS: [&str; 16] = [
        "\"",
        "'",
        "<b>",
        "&amp;",
        "$x$",
        "\n",
        "=1+1",
        "Пещера",
        "洞",
        "\\",
        " ",
        ",",
        "]]>",
        ";#",
        "doline:id",
        "Some(a)",
    ];
    (0..5).map(|part| PARTS[dice.with(part).below(PARTS.len())]).collect()
}

/// Returns a generated world with something of everything, and awkward text wherever text can go. The seeds from 0
/// to 15 give every pair of a layout and a wrap.
fn hostile(seed: u64) -> Map {
    let rules = Rules::built_in();
    let number = seed as usize;
    let wrap = Wrap::ALL[number / 4 % 4];
    let grid = Grid::new(32 + u32::from(!wrap.x()), 16 + u32::from(!wrap.y()), Layout::ALL[number % 4], wrap)
        .unwrap();
    let (_, recipe) = Recipe::built_in().nth(number % 2).unwrap();
    let mut map =
        WorldSpec::new(recipe, seed).generate(&Map::new(grid, &rules), &Progress::default()).unwrap();
    let mut dice = Dice::new(seed);
    let mut roll = || {
        dice = dice.with(1);
        dice
    };
    let properties = |dice: Dice| {
        [(hostile_text(dice), hostile_text(dice.with(9)).into()), ("doline:name".into(), "".into())].into()
    };
    let metadata = map.metadata_mut();
    metadata.name = hostile_text(roll());
    metadata.author = hostile_text(roll());
    metadata.description = hostile_text(roll());
    metadata.properties = properties(roll());
    metadata.players.push(Player {
        id: "<гости>".into(),
        name: hostile_text(roll()),
        properties: properties(roll()),
        ..Player::default()
    });
    let hexes = vec![Coord::new(3, 3), Coord::new(0, 0), Coord::new(31, 15)];
    metadata.regions.push(Region {
        id: "=keep".into(),
        name: hostile_text(roll()),
        colour: Some(crate::colour::Colour([0x12, 0xab, 0xff])),
        layer: "l1".into(),
        hexes,
        properties: properties(roll()),
    });
    map.layer_mut(L1).properties = Arc::new(properties(roll()));
    let colour = Some(crate::colour::Colour([0x20, 0x40, 0x60]));
    let look = LabelLook { style: LabelStyle::Sea, size: 150, colour, angle: -20, curve: 45 };
    for (class, kind) in
        Class::ALL.into_iter().zip(["", "", "forge", "mine_shaft", "moon_knight", "", "unreachable", "map"])
    {
        let at = grid.coord_of_index(roll().below(grid.area()));
        let layer = map.layer(LayerIndex::new(roll().below(2))).id().clone();
        let id = if matches!(class, Class::Unit | Class::City) { Id::new("a\"b") } else { Id::NONE };
        map.objects.add(Object {
            id,
            name: hostile_text(roll()),
            properties: properties(roll()),
            owner: "<гости>".into(),
            level: 3,
            hp: 7,
            look: if class == Class::Label { look } else { LabelLook::PLAIN },
            ..Object::new(class, kind.into(), layer, at)
        });
    }
    for (plane, id) in [
        (Plane::Owner, "<гости>"),
        (Plane::Discovered, "<гости>"),
        (Plane::Origin, "excavated"),
        (Plane::Extras, "road"),
        (Plane::Terrain, "moon_dust"),
    ] {
        map.paint(
            LayerIndex::new(roll().below(2)),
            grid.coords().filter(|_| roll().below(9) == 0).collect::<Vec<_>>(),
            &Paint::put(plane, id),
        );
    }
    map
}

fn bytes(map: &Map) -> String {
    let mut bytes = Vec::new();
    file::write_map(map, Syntax::Ron, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn open(path: &Path) -> Result<OpenedMap> {
    Opener::new(&Rules::built_in()).open(path)
}

fn through(map: &Map, name: &str) -> (Map, Notes) {
    let folder = tempfile::tempdir().unwrap();
    let notes = save(map, &folder.path().join(name)).unwrap();
    (open(&folder.path().join(name)).unwrap().map, notes)
}

#[test]
fn our_own_formats_and_tileds_give_back_the_same_bytes() {
    for seed in 0..16 {
        let map = hostile(seed);
        for name in ["a.map.ron.gz", "a.json", ["а б.TMX", "a.tmj"][(seed + seed / 4) as usize % 2]] {
            assert!(bytes(&through(&map, name).0) == bytes(&map), "seed {seed}, {name}");
        }
    }
}

#[test]
fn a_large_map_goes_to_tiled_packed() {
    let mut map =
        Map::with_layers(Grid::new(300, 300, Layout::EvenQ, Wrap::None).unwrap(), &Rules::built_in(), []);
    map.paint(TOP, [Coord::new(299, 298)], &Paint::put(Plane::Terrain, "hills"));
    assert!(["a.tmx", "a.tmj"].iter().all(|name| bytes(&through(&map, name).0) == bytes(&map)));
}

#[test]
fn freeciv_gives_back_the_surface_with_the_same_neighbours() {
    for seed in 0..16 {
        let mut map = hostile(seed);
        let grid = map.grid();
        let surface = map.surface();
        // Each hex is told from the others by its label.
        map.objects = map.blank_copy().objects;
        let text = |at: Coord| {
            format!("{at} {}", hostile_text(Dice::new(at.key()))).chars().take(28).collect::<String>()
        };
        for at in grid.coords() {
            map.objects
                .add(Object { name: text(at), ..Object::new(Class::Label, Id::NONE, "surface".into(), at) });
        }
        let (back, notes) = through(&map, "a.sav.gz");
        let places: BTreeMap<_, _> = back
            .objects
            .iter()
            .filter(|object| object.class == Class::Label)
            .map(|label| (label.name.clone(), label.at))
            .collect();
        for at in grid.coords() {
            let there = places[&text(at)];
            let before = &map.hex(surface, at).content;
            let after = &back.hex(back.surface(), there).content;
            // Freeciv has no such extras, and the export must say so.
            let (left_out, extras): (Vec<_>, Vec<_>) = before[Plane::Extras]
                .members()
                .partition(|id| ["doline", "resurgence", "volcanic_crater"].contains(id));
            for id in left_out {
                let wanted = format!("{id} on {} was left out", before[Plane::Terrain]);
                assert!(notes.iter().any(|note| note.contains(&wanted)), "{wanted}: {notes:?}");
            }
            let planes = [Plane::Terrain, Plane::Resource];
            assert!(
                before[Plane::Terrain] == "moon_dust"
                    || planes.iter().all(|plane| before[*plane] == after[*plane])
                        && after[Plane::Extras].members().eq(extras),
                "seed {seed} at {at}"
            );
            let around = back.grid().neighbours(there).filter(|next| !back.objects.at(*next).is_empty());
            let expected = grid.neighbours(at).map(|next| places[&text(next)]);
            assert_eq!(
                around.collect::<std::collections::BTreeSet<_>>(),
                expected.collect(),
                "seed {seed} at {at}"
            );
        }
        assert_eq!(back.metadata().name, map.metadata().name);
        assert!(notes.iter().any(|note| note.contains("left out: l1, l2, l3")), "{notes:?}");
    }
}

#[test]
fn a_csv_holds_each_plane_and_no_formula() {
    let mut map = hostile(0);
    let folder = tempfile::tempdir().unwrap();
    map.objects.add(Object {
        name: "=1, \"2\"".into(),
        ..Object::new(Class::Label, Id::NONE, "l1".into(), Coord::new(1, 2))
    });
    save(&map, &folder.path().join("a.csv")).unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("a.csv").contains("\nl2,state,a.l2.state.csv\n"));
    let states = read("a.l2.state.csv");
    let states: Vec<_> = states.lines().flat_map(|row| row.split(',')).collect();
    assert_eq!(
        states,
        map.grid().coords().map(|at| map.hex(L2, at).content[Plane::State].as_str()).collect::<Vec<_>>()
    );
    assert!(read("a.objects.csv").contains("labels,l1,1,2,none,none,\"'=1, \"\"2\"\"\",none,1,100\n"));
}

#[test]
fn every_meaning_in_the_tables_is_in_the_ruleset() {
    let rules = Rules::built_in();
    for text in [
        include_str!("../../../assets/exchange/wesnoth.ron"),
        include_str!("../../../assets/exchange/tiles.ron"),
    ] {
        let rows = text.lines().map(str::trim).filter(|line| line.starts_with('('));
        let meanings: Vec<_> = rows.flat_map(|row| row.split('"').skip(3).step_by(2)).collect();
        assert!(meanings.len() > 30);
        for meaning in meanings {
            TileMeaning::parse(meaning, &rules).unwrap();
        }
    }
}

#[test]
fn every_terrain_of_a_height_map_is_in_the_ruleset() {
    let rules = Rules::built_in();
    let table = include_str!("../../../assets/exchange/relief.ron");
    for terrain in table.split('"').skip(1).step_by(2) {
        assert!(rules.terrains.find(terrain).is_some(), "{terrain}");
    }
}

#[test]
fn the_frozen_files_of_merges_tiled_and_mappings_open_whole() {
    let frozen =
        |name: &str| open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name)).unwrap();
    assert_eq!(
        bytes(&frozen("format-3.map.ron").map),
        include_str!("../../../tests/frozen/format-3.map.ron")
    );
    for name in ["format-1", "format-4-fields", "format-4-planes"] {
        let [exported, own] = [".tmx", ".map.ron"].map(|extension| frozen(&format!("{name}{extension}")).map);
        assert_eq!(bytes(&exported), bytes(&own), "{name}");
    }
    let OpenedMap { map, foreign_tiles, .. } = frozen("format-1.tmj");
    let values =
        [(0, 0, Plane::Terrain), (0, 0, Plane::Extras), (1, 1, Plane::State), (0, 2, Plane::Terrain)];
    let values = values.map(|(layer, column, plane)| {
        map.hex(LayerIndex::new(layer), Coord::new(column, 0)).content[plane].to_string()
    });
    assert_eq!(
        (values, foreign_tiles.unwrap().is_guessed),
        (["hills", "river", "raw_cavern", "ocean"].map(String::from), false)
    );
}
