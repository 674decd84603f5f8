//! The generator's guarantees, for many seeds and grids.

use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::grid::tests::every_grid;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::{Class, Paint, Plane};
use crate::rules::Rules;
use crate::survey::flood;
use crate::text::Syntax;

fn recipe() -> Recipe {
    Recipe::load(Path::new(Recipe::DEFAULT), &Rules::built_in()).unwrap()
}

fn world(grid: Grid, recipe: &Recipe, seed: u64) -> Map {
    generate(&Map::new(grid, &Rules::built_in()), recipe, seed, &Progress::default()).unwrap()
}

fn bytes(map: &Map) -> Vec<u8> {
    let mut bytes = Vec::new();
    crate::file::write_map(map, Syntax::Ron, &mut bytes).unwrap();
    bytes
}

/// The connected groups of the hexes that pass `test`.
fn groups(grid: Grid, test: impl Fn(Coord) -> bool) -> Vec<Vec<Coord>> {
    let mut left: BTreeSet<_> = grid.coords().filter(|at| test(*at)).collect();
    let next_group = || {
        let mut group = Vec::new();
        flood(grid, *left.first()?, |at| left.take(&at).inspect(|at| group.push(*at)).is_some());
        Some(group)
    };
    std::iter::from_fn(next_group).collect()
}

fn assert_playable(map: &Map, case: &str) {
    let problems = crate::survey::problems(map, &Progress::default()).unwrap();
    assert_eq!(problems.first().map(|problem| &problem.message), None, "{case}");
    for floor in map.floors() {
        assert_eq!(
            groups(map.grid(), |at| map.hex(floor, at).passable).len(),
            1,
            "{case}: floor {floor} is split"
        );
        assert_eq!(groups(map.grid(), |at| map.hex(floor, at).hollow).len(), 1, "{case}: a sealed pocket");
        let links = map
            .objects
            .iter()
            .filter(|it| it.class == Class::Connection && it.layer == *map.layers()[floor - 1].id());
        let links: Vec<_> = links.map(|link| link.at).collect();
        assert!(links.len() >= 2, "{case}: floor {floor} has {} ways in", links.len());
        assert!(
            links.iter().all(|at| map.hex(floor, *at).passable && map.hex(floor - 1, *at).passable),
            "{case}"
        );
    }
}

#[test]
fn every_world_keeps_the_guarantees_whatever_its_grid_and_sliders() {
    for (seed, grid) in every_grid(64, 48).chain(every_grid(64, 48)).enumerate() {
        let mut recipe = recipe();
        for slider in Settings::SLIDERS.iter().filter(|_| seed >= 8) {
            let (low, high) = (*slider.range.start(), *slider.range.end());
            *(slider.value)(&mut recipe.settings) =
                [low, (low + high) / 2.0, high][Dice::new(seed as u64).named(slider.id).below(3)];
        }
        let (map, case) = (world(grid, &recipe, seed as u64), format!("seed {seed}, {:?}", recipe.settings));
        assert_playable(&map, &case);
        for floor in map.floors() {
            let count = |test: fn(&crate::map::HexKind) -> bool| {
                grid.coords().filter(|at| test(map.hex(floor, *at))).count() as f64
            };
            let hollow = count(|hex| hex.hollow);
            assert!(
                (hollow / grid.area() as f64 - recipe.settings.openness).abs() <= 0.02,
                "{case}: {hollow} hollow"
            );
            assert!(count(|hex| hex.water) <= 0.15 * hollow, "{case}");
            let is = |terrain: &'static str| {
                let map = &map;
                move |at: Coord| map.hex(floor, at).content[Plane::Terrain] == terrain
            };
            let (tubes, rivers) = (groups(grid, is("lava_tube")), groups(grid, is("underground_river")));
            assert_eq!(
                (tubes.is_empty(), rivers.is_empty()),
                (recipe.settings.lava == 0.0, recipe.settings.water == 0.0),
                "{case}"
            );
            assert_eq!(groups(grid, is("deep_ore_vein")).is_empty(), recipe.settings.ore == 0.0, "{case}");
            for channel in tubes.iter().chain(&rivers) {
                assert!(channel.len() >= 12, "{case}");
                assert!(
                    channel.iter().all(|at| grid
                        .neighbours(*at)
                        .filter(|next| channel.contains(next))
                        .count()
                        <= 2),
                    "{case}"
                );
            }
            assert!(
                !tubes.iter().flatten().any(|at| grid.neighbours(*at).any(is("underground_river"))),
                "{case}"
            );
            let biomes = grid
                .coords()
                .filter_map(|at| map.rules().biomes.find(map.hex(floor, at).content[Plane::Biome].as_str()));
            assert!(
                biomes.into_iter().all(|biome| biome.layers.contains(map.layers()[floor].id())),
                "{case}"
            );
        }
    }
}

#[test]
fn a_map_can_be_made_again_from_what_it_records_on_any_number_of_threads() {
    let mut recipe = recipe();
    recipe.settings.openness = 0.4321;
    let map = world(Grid::default(), &recipe, 7);
    let record = map.about().generated.clone().unwrap();
    let recorded = Recipe::parse(&record.recipe, map.rules()).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert!(bytes(&one_thread.install(|| world(Grid::default(), &recorded, record.seed))) == bytes(&map));
}

#[test]
fn the_frozen_format_1_recipe_gives_this_versions_golden_world() {
    let frozen =
        Recipe::parse(include_str!("../../tests/frozen/format-1.recipe.ron"), &Rules::built_in()).unwrap();
    let hash = Dice::new(0).named(&String::from_utf8(bytes(&world(Grid::default(), &frozen, 1))).unwrap());
    assert_eq!(
        (VERSION, hash.bits()),
        (1, 5_925_936_788_635_118_294),
        "a world changed: raise VERSION with the hash"
    );
}

#[test]
fn changing_the_ore_moves_no_wall() {
    let mut rich = recipe();
    rich.settings.ore = 1.0;
    let (before, after) = (world(Grid::default(), &recipe(), 3), world(Grid::default(), &rich, 3));
    assert!(before != after);
    assert!(before.floors().all(|floor| {
        before.grid().coords().all(|at| before.hex(floor, at).hollow == after.hex(floor, at).hollow)
    }));
}

#[test]
fn a_kept_surface_is_untouched_and_even_one_islet_gets_its_entrances() {
    let mut base = Map::new(Grid::default(), &Rules::built_in());
    let grid = base.grid();
    base.paint(0, grid.coords().skip(2), &Paint::put(Plane::Terrain, "ocean"));
    let map = generate(&base, &recipe().without("surface"), 5, &Progress::default()).unwrap();
    assert!(grid.coords().all(|at| map.hex(0, at).content == base.hex(0, at).content));
    assert_playable(&map, "an islet");
    let again = generate(&map, &recipe().without("surface"), 5, &Progress::default()).unwrap();
    assert!(bytes(&again) == bytes(&map), "generating again must replace, and not add");
}

#[test]
fn the_smallest_maps_still_generate() {
    for (width, height) in [(1, 1), (2, 2), (1, 30), (30, 1), (8, 8)] {
        let map = world(Grid::new(width, height, Layout::OddR, Wrap::X).unwrap(), &recipe(), 1);
        assert!(map.floors().all(|floor| groups(map.grid(), |at| map.hex(floor, at).passable).len() <= 1));
    }
}

#[test]
fn a_faulty_recipe_is_refused_at_its_line() {
    for (text, cause) in [
        ("settings: (openness: 2), layers: []", "openness is 2"),
        ("settings: (ore: NaN), layers: []", "ore is NaN"),
        ("layers: [(id: \"l9\", passes: [])]", "no layer \"l9\""),
        ("layers: [(id: \"l1\", passes: [Caverns(scale: 0, roughness: 0)])]", "scale is 0"),
        ("layers: [(id: \"surface\", passes: [Caverns(scale: 9, roughness: 0)])]", "pass for Underground"),
        ("layers: [(id: \"l1\", passes: [Ore(ores: [\"wheat\"], density: 1, length: 5)])]", "not an ore"),
    ] {
        let error = Recipe::parse(&format!("(format: 1,\n{text})"), &Rules::built_in()).unwrap_err();
        assert!(error.cause.contains(cause) && error.position.unwrap().line == 2, "{error}");
    }
}
