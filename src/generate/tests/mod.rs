//! Tests of the generator on many seeds and grids, and the helpers that they share.
//!
//! The environment variable `SEEDS` sets the number of worlds that the tests of many worlds generate.

mod caverns_guide;
mod custom_planes;
mod declared_fields;
mod formulas;
mod general_passes;
mod guarantees;
mod land_sketches;
mod masks_and_weights;
mod notes;
mod one_body_of_rock;
mod order_of_work;
mod people;
mod players_and_scripts;
mod random_recipes;
mod recipes;
mod released_recipes;
mod scopes;
mod seams;
#[cfg(feature = "scripts")]
mod sundered_deep;
mod surface;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use guarantees::*;
use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use super::*;
use crate::dice::Dice;
use crate::grid::tests::every_grid;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::standard_layers::{L1, L2, L3, TOP};
use crate::map::{Class, LayerIndex};
use crate::rules::Rules;
use crate::text::Syntax;

fn recipe(name: &str) -> Recipe {
    Recipe::load(Path::new(name), &Rules::built_in()).unwrap()
}

fn classic(name: &str) -> Recipe {
    recipe(&format!("{}{name}", Recipe::CLASSIC_PREFIX))
}

fn world(grid: Grid, recipe: &Recipe, seed: u64) -> Map {
    WorldSpec::new(recipe.clone(), seed)
        .generate(&Map::new(grid, &Rules::built_in()), &Progress::default())
        .unwrap()
}

/// A recipe of format 3 with these entries.
fn parsed(entries: &str) -> Recipe {
    Recipe::parse(&format!("(format: 3, {entries})"), &Rules::built_in()).unwrap()
}

/// The map, generated again from the recipe and the seed that it records.
fn made_again(map: &Map) -> Map {
    let record = map.metadata().generated.as_ref().unwrap();
    let spec = WorldSpec::new(Recipe::parse(&record.recipe, map.rules()).unwrap(), record.seed);
    spec.generate(map, &Progress::default()).unwrap()
}

/// The hexes of a region, which are none if the map lacks it.
fn region(map: &Map, id: &str) -> Places {
    map.require_region(&id.into()).iter().flat_map(|region| &region.hexes).map(|at| (*at).into()).collect()
}

/// The worlds of the default recipe for the seeds from 1 to 12, which several tests share.
fn twelve_worlds() -> &'static [Map] {
    static WORLDS: LazyLock<Vec<Map>> =
        LazyLock::new(|| (1..=12).map(|seed| world(usual_grid(), &recipe(Recipe::DEFAULT), seed)).collect());
    &WORLDS
}

/// The share of `places` that are among `others`.
fn share_among(places: &Places, others: &Places) -> f64 {
    places.intersection(others).count() as f64 / places.len() as f64
}

fn usual_grid() -> Grid {
    Grid::new(96, 64, Layout::OddR, Wrap::None).unwrap()
}

fn bytes(map: &Map) -> Vec<u8> {
    let mut bytes = Vec::new();
    crate::file::write_map(map, Syntax::Ron, &mut bytes).unwrap();
    bytes
}

fn recipe_with_every_field() -> Recipe {
    let mut recipe = Recipe::default();
    for field in Field::all() {
        recipe.add_field(field);
    }
    recipe
}

fn world_count(default: usize) -> usize {
    std::env::var("SEEDS").map_or(default, |count| count.parse().unwrap())
}

fn proptest_config(default_cases: usize) -> ProptestConfig {
    ProptestConfig {
        cases: world_count(default_cases) as u32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Generates each built-in recipe on each of `grids`, every time with another seed.
fn assert_guarantees_on_each(grids: &[Grid]) {
    let count = world_count(grids.len());
    for (number, (name, recipe)) in Recipe::built_in().enumerate() {
        (number * count..(number + 1) * count).into_par_iter().for_each(|seed| {
            let grid = grids[seed % grids.len()];
            let case = format!("{name}, seed {seed}, {grid:?}");
            assert_guarantees(&world(grid, &recipe, seed as u64), &recipe, &case);
        });
    }
}

#[test]
fn every_recipe_keeps_the_guarantees_in_every_layout_and_wrap() {
    assert_guarantees_on_each(&every_grid(64, 48).collect::<Vec<_>>());
}

/// Where a setting's slider stands.
#[derive(Clone, Copy, Debug)]
enum Slider {
    Unchanged,
    Lowest,
    Highest,
}

proptest! {
    #![proptest_config(proptest_config(5))]

    #[test]
    fn every_recipe_keeps_the_guarantees_at_the_ends_of_its_sliders(
        cases in proptest::collection::vec(
            (
                any::<u64>(),
                select(every_grid(64, 48).collect::<Vec<_>>()),
                proptest::collection::vec(
                    select(&[Slider::Unchanged, Slider::Lowest, Slider::Highest][..]),
                    Recipe::default().settings.parameters().len(),
                ),
            ),
            Recipe::built_in().count(),
        ),
    ) {
        for ((name, mut recipe), (seed, grid, sliders)) in Recipe::built_in().zip(cases) {
            for (setting, slider) in recipe.settings.parameters().into_iter().zip(sliders) {
                if let Value::Number(value, range) = setting.value {
                    *value = match slider {
                        Slider::Unchanged => *value,
                        Slider::Lowest => *range.start(),
                        Slider::Highest => *range.end(),
                    };
                } else if let Value::Flag(flag) = setting.value && !matches!(slider, Slider::Unchanged) {
                    *flag = matches!(slider, Slider::Highest);
                }
            }
            let case = format!("{name}, seed {seed}, {grid:?}, {:?}", recipe.settings);
            assert_guarantees(&world(grid, &recipe, seed), &recipe, &case);
        }
    }
}

#[test]
fn every_recipe_keeps_the_guarantees_on_tiny_and_thin_maps() {
    let sizes = [(2, 2), (4, 4), (8, 8), (14, 10), (2, 60), (200, 4), (24, 20)];
    let mut grids: Vec<_> = sizes.into_iter().flat_map(|(width, height)| every_grid(width, height)).collect();
    grids.extend(
        [(1, 1), (1, 30), (30, 1), (3, 5), (33, 21)]
            .map(|(width, height)| Grid::new(width, height, Layout::OddR, Wrap::X).unwrap()),
    );
    assert_guarantees_on_each(&grids);
}

#[test]
fn a_map_can_be_made_again_from_what_it_records() {
    for (_, mut recipe) in Recipe::built_in() {
        recipe.settings.openness = 0.4321;
        let map = world(Grid::default(), &recipe, 7);
        let record = map.metadata().generated.clone().unwrap();
        let spec = WorldSpec::new(Recipe::parse(&record.recipe, map.rules()).unwrap(), record.seed);
        assert!(bytes(&world(Grid::default(), &spec.recipe, spec.seed)) == bytes(&map));
        assert!(spec.generate(&map, &Progress::default()).unwrap() == map, "it must replace, and not add");
        assert!(version_warning(&record).is_none());
        assert!(version_warning(&Generated { version: 1, ..record }).unwrap().contains("version 1"));
    }
}

#[test]
fn changing_the_ore_or_rolling_it_again_moves_no_wall_and_no_entrance() {
    for (seed, (name, usual)) in (0..).zip(Recipe::built_in()) {
        let mut rich = usual.clone();
        rich.settings.ore = 1.0;
        let mut rolled = usual.clone();
        rolled.set("all.ore.roll", "1").unwrap();
        let before = world(Grid::default(), &usual, seed);
        for after in [rich, rolled].map(|recipe| world(Grid::default(), &recipe, seed)) {
            assert_ne!(having(&before, L2, &["deep_ore_vein"]), having(&after, L2, &["deep_ore_vein"]));
            for layer in before.layer_indices().skip(1) {
                assert_eq!(walkable(&before, layer), walkable(&after, layer), "{name}");
                assert_eq!(
                    places_of(&before, Class::Connection, layer.above().unwrap()),
                    places_of(&after, Class::Connection, layer.above().unwrap())
                );
            }
        }
    }
}

#[test]
fn the_default_recipe_has_every_feature_and_more_ore_the_deeper_it_goes() {
    let maps = twelve_worlds();
    let count = |layer, id| maps.iter().map(|map| having(map, layer, &[id]).len()).sum::<usize>();
    let ore = [1, 2, 3].map(|layer| count(LayerIndex::new(layer), "deep_ore_vein"));
    assert!(0 < ore[0] && ore[0] < ore[1] && ore[1] < ore[2], "{ore:?}");
    for id in [
        "underground_river",
        "bridge",
        "cave_lake",
        "lava_tube",
        "ancient_ruins",
        "hoard",
        "rubble",
        "chasm",
        "mushroom_forest",
    ] {
        assert!((1..4).any(|layer| count(LayerIndex::new(layer), id) > 0), "no {id}");
    }
    for map in maps {
        for vein in groups(map.grid(), having(map, L3, &["deep_ore_vein"])) {
            assert!(!vein.is_disjoint(&having(map, L3, &HOLLOW)), "a vein cannot be seen from any cave");
        }
    }
    let rough = |map: &Map| having(map, TOP, &["hills", "mountains"]);
    let sum = |count: &dyn Fn(&Map) -> usize| maps.iter().map(count).sum::<usize>() as f64;
    let in_hills = sum(&|map| (&places_of(map, Class::Connection, TOP) & &rough(map)).len())
        / sum(&|map| places_of(map, Class::Connection, TOP).len());
    assert!(
        in_hills > 1.3 * sum(&|map| rough(map).len()) / sum(&|map| walkable(map, TOP).len()),
        "{in_hills}"
    );
}

#[test]
fn a_slider_at_0_gives_none_of_its_thing_and_pockets_come_on_request() {
    let mut recipe = recipe(Recipe::DEFAULT);
    for key in ["water", "lava", "ore", "growth"] {
        recipe.set(key, "0").unwrap();
    }
    recipe.settings.pockets = 1.0;
    let map = world(usual_grid(), &recipe, 1);
    let things = ["underground_river", "cave_lake", "lava_tube", "deep_ore_vein", "cave_moss", "stalagmites"];
    assert!((1..4).all(|layer| having(&map, LayerIndex::new(layer), &things).is_empty()));
    let pockets = assert_playable(&map, "pockets") as f64;
    assert!(pockets >= 6.0);
    assert_eq!(
        crate::survey::Figures::of(&map, &Progress::default()).unwrap().get(&Id::NONE, "pockets"),
        Some(pockets)
    );
}

#[test]
fn the_five_patterns_have_the_shapes_that_they_are_named_for() {
    let figures = |pattern: &str| {
        let text = format!(
            "(format: 2, settings: (openness: 0.2, passages: 0, variety: 0), layers: [(id: \"l1\", passes: [{pattern}(share: 0.85)])])"
        );
        let map = world(usual_grid(), &Recipe::parse(&text, &Rules::built_in()).unwrap(), 1);
        let figures = crate::survey::Figures::of(&map, &Progress::default()).unwrap();
        ["loops", "dead_ends", "chambers"].map(|key| figures.get(&"l1".into(), key).unwrap())
    };
    let [branches, network, braids, sponge, rooms] =
        ["Branchwork", "Network", "Anastomotic", "Spongework", "Ramiform"].map(figures);
    assert!(branches[0] <= 5.0 && branches[1] >= 30.0, "{branches:?}");
    assert!(network[0] >= 40.0 && network[2] == 0.0, "{network:?}");
    assert!(braids[0] >= 30.0 && braids[1] < braids[0] / 2.0, "{braids:?}");
    assert!(sponge[0] >= 20.0, "{sponge:?}");
    assert!(rooms[2] >= 5.0 && rooms[1] >= 3.0 * rooms[0], "{rooms:?}");
}

#[test]
fn a_pass_alone_shows_what_it_changed_and_a_cancelled_world_stops() {
    let spec = WorldSpec::new(recipe(Recipe::DEFAULT), 3);
    let base = Map::new(usual_grid(), &Rules::built_in());
    let layer = Id::new("l2");
    let progress = Progress::default();
    let ore = spec.recipe.layer(&layer).unwrap().passes.iter().position(|pass| pass.kind() == "Ore").unwrap();
    let whole = spec.generate(&base, &progress).unwrap();
    let alone = spec.preview_pass(&base, &layer, ore, &progress).unwrap();
    let veins = having(&alone, L2, &["deep_ore_vein"]);
    assert_eq!(veins, having(&whole, L2, &["deep_ore_vein"]));
    assert!(having(&alone, L2, &HOLLOW).is_subset(&veins) && having(&alone, L1, &HOLLOW).is_empty());
    progress.cancel();
    assert!(spec.generate(&base, &progress).unwrap_err().is_cancelled());
}

#[test]
fn a_layer_whose_rock_is_a_hollow_is_generated_and_stays_hollow() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("open.mod.ron");
    std::fs::write(&path, r#"(format: 2, layers: [(id: "l1", state: "raw_cavern")])"#).unwrap();
    let base = Map::new(usual_grid(), &Rules::load(&[path]).unwrap());
    let map = WorldSpec::new(recipe("caverns"), 1).generate(&base, &Progress::default()).unwrap();
    assert!(map.grid().coords().all(|at| !map.hex(L1, at).is_rock()));
}

#[test]
fn a_mod_decides_which_terrains_count_as_hills() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steep.mod.ron");
    std::fs::write(&path, "(format: 3, generator: (hill_defence_bonus: 200))").unwrap();
    let is_high = |rules, terrain: &str| {
        let draft = LayerDraft::read(&Map::new(Grid::default(), &rules), TOP);
        let brush = layer_draft::Brush::new(crate::map::Plane::Terrain, &terrain.into());
        draft.flags_of(&brush).contains(layer_draft::HexFlags::HIGH)
    };
    let steep = Rules::load(&[path]).unwrap();
    assert!(is_high(Rules::built_in(), "hills") && !is_high(Rules::built_in(), "forest"));
    assert!(is_high(steep.clone(), "mountains") && !is_high(steep, "hills"));
}
