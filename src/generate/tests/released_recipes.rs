//! The recipes of earlier releases keep their worlds, and all nine guarantees hold together for any number of seeds.

use super::*;
use crate::map::Region;

/// For each classic recipe, a line with the CRC-32 of the file that an earlier release writes for each seed from 1 on, at
/// 64×48.
const RELEASED_CHECKSUMS: &str = include_str!("../../../tests/frozen/classic-recipes.checksums.txt");

fn hash(map: &Map) -> u32 {
    Dice::new(0).named(&String::from_utf8(bytes(map)).unwrap()).bits() as u32
}

fn pool_of(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn golden_hashes_pin_every_recipes_bytes_on_any_number_of_threads() {
    let hashes = |threads| {
        let pool = pool_of(threads);
        let grid = Grid::new(200, 180, Layout::EvenQ, Wrap::X).unwrap();
        let hash_of = |(number, (name, _))| {
            hash(&pool.install(|| world(if number == 0 { grid } else { Grid::default() }, &classic(name), 1)))
        };
        Recipe::built_in().enumerate().map(hash_of).collect::<Vec<_>>()
    };
    let golden = vec![4200784130, 3247007591, 653300156, 589101367, 1342740883, 1564869102, 1617603413];
    assert_eq!(
        (VERSION, hashes(1)),
        (2, golden.clone()),
        "a stored recipe must give the same world for good"
    );
    assert_eq!(hashes(8), golden);
}

#[test]
fn the_frozen_recipe_of_format_5_opens_whole_and_gives_its_golden_worlds() {
    let rules = Rules::built_in();
    let text = include_str!("../../../tests/frozen/format-5.recipe.ron");
    let recipe = Recipe::parse(text, &rules).unwrap();
    assert_eq!(recipe.clone().text(), text);
    let mut mirrored = recipe.clone();
    mirrored.set("symmetry", "left_right").unwrap();
    let large = Grid::new(200, 180, Layout::EvenQ, Wrap::X).unwrap();
    for threads in [1, 8] {
        let worlds =
            pool_of(threads).install(|| [world(large, &recipe, 1), world(usual_grid(), &mirrored, 1)]);
        assert_eq!(
            worlds.each_ref().map(hash),
            [805_521_955, 265_350_817],
            "a stored recipe must give the same world for good"
        );
    }
}

#[test]
fn a_recipe_is_written_in_format_5_only_if_it_needs_that() {
    for (entries, format) in [
        (
            r#"settings: (holds: false, lairs: 0), layers: [(id: "l1", passes: [Caverns(passage_width: 1), Network(style: "lattice")])]"#,
            2,
        ),
        ("settings: (blend: true), layers: []", 5),
        (r#"fields: [Faults(id: "a")], layers: []"#, 5),
        (r#"layers: [(id: "l1", passes: [Ore(along: "x")])]"#, 5),
        (r#"layers: [(id: "l1", passes: [Names()])]"#, 5),
    ] {
        let text = parsed(entries).text();
        assert!(text.contains(&format!("format: {format},")), "{entries}");
        assert_eq!(Recipe::parse(&text, &Rules::built_in()).unwrap(), parsed(entries));
    }
}

/// Guarantees 3 to 7 and the second half of 8 are those that `assert_guarantees` judges from one world.
#[test]
fn every_recipe_keeps_all_nine_guarantees() {
    let grids: Vec<_> = every_grid(64, 48).collect();
    let one_thread = pool_of(1);
    let count = world_count(2);
    for ((number, (name, recipe)), checksums) in
        Recipe::built_in().enumerate().zip(RELEASED_CHECKSUMS.lines())
    {
        let released = classic(name);
        let checksums: Vec<_> = checksums.split(' ').collect();
        (1..=count as u64).into_par_iter().for_each(|seed| {
            let grid = grids[(seed as usize + 2 * number) % grids.len()];
            let mut recipe = recipe.clone();
            recipe.settings.holds = seed % 2 == 0;
            recipe.settings.lairs = if seed % 4 < 2 { 0.0 } else { 0.5 };
            let case = format!("{name}, seed {seed}, {grid:?}");
            let map = world(grid, &recipe, seed);
            assert_guarantees(&map, &recipe, &case);

            assert!(bytes(&one_thread.install(|| made_again(&map))) == bytes(&map), "{case}: guarantee 1");

            let mut rich = recipe.clone();
            rich.settings.ore = 1.0;
            let with_more_ore = world(grid, &rich, seed);
            for layer in map.layer_indices() {
                assert!(
                    having(&map, layer, &HOLLOW) == having(&with_more_ore, layer, &HOLLOW),
                    "{case}: guarantee 2"
                );
            }

            let mut locked = map.clone();
            let hexes: Vec<_> = grid.coords().filter(|at| at.column / 8 == 3 && at.row / 8 == 2).collect();
            locked.metadata_mut().regions.push(Region {
                id: Scope::LOCKED.into(),
                hexes: hexes.clone(),
                ..Region::default()
            });
            let around_lock =
                WorldSpec::new(recipe, seed + 1).generate(&locked, &Progress::default()).unwrap();
            for layer in map.layer_indices() {
                let is_same = |at: &Coord| map.hex(layer, *at).content == around_lock.hex(layer, *at).content;
                assert!(hexes.iter().all(is_same), "{case}: guarantee 8");
            }

            if let Some(expected) = checksums.get(seed as usize - 1) {
                let mut checksum = flate2::Crc::new();
                checksum.update(&bytes(&world(Grid::default(), &released, seed)));
                assert_eq!(format!("{:08x}", checksum.sum()), *expected, "{case}: guarantee 9");
            }
        });
    }
}
