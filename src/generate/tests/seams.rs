//! A part that is generated again blends into what stays.

use super::*;
use crate::grid::HexSet;

fn is_selected(at: Coord) -> bool {
    (6..44).contains(&at.column) && (4..30).contains(&at.row)
}

fn with_new_part(base: &Map, recipe: Recipe, seed: u64) -> Map {
    let within = Some(HexSet::of(base.grid(), base.grid().coords().filter(|at| is_selected(*at))));
    WorldSpec { recipe, seed, scope: Scope { within, ..Scope::default() } }
        .generate(base, &Progress::default())
        .unwrap()
}

#[test]
fn the_edge_of_a_part_shows_no_more_than_any_other_line() {
    // Each count is of the hexes of one column that differ from those of the next.
    let changes_after = |map: &Map, column: u32| {
        let look = |layer, at| (map.hex(layer, at).hollow, map.hex(layer, at).terrain);
        let hexes = map.layer_indices().flat_map(|layer| (8..26).map(move |row| (layer, row)));
        hexes
            .filter(|&(layer, row)| {
                look(layer, Coord::new(column, row)) != look(layer, Coord::new(column + 1, row))
            })
            .count()
    };
    let roughness = |blend| {
        let mut recipe = recipe(Recipe::DEFAULT);
        recipe.settings.blend = blend;
        let maps: Vec<_> =
            twelve_worlds()[..6].iter().map(|base| with_new_part(base, recipe.clone(), 77)).collect();
        let total = |column| maps.iter().map(|map| changes_after(map, column)).sum::<usize>() as f64;
        total(43) / ((15..35).map(total).sum::<f64>() / 20.0)
    };
    let [blended, cut] = [true, false].map(roughness);
    assert!(blended < 1.35 && cut > 1.5 * blended, "{blended} and {cut}");
}

#[test]
fn no_river_is_cut_and_all_water_still_goes_down() {
    for (seed, base) in (50..).zip(&twelve_worlds()[..6]) {
        let map = with_new_part(base, recipe(Recipe::DEFAULT), seed);
        for (layer, id) in
            [(TOP, "river"), (L1, "underground_river"), (L2, "underground_river"), (L3, "lava_tube")]
        {
            for river in groups(base.grid(), having(base, layer, &[id])) {
                let leaves_part = river.iter().any(|place| !is_selected((*place).into()));
                assert!(
                    !leaves_part || river.is_subset(&having(&map, layer, &[id])),
                    "seed {seed}: {id} at {:?}",
                    river.first()
                );
            }
        }
        for (layer, mark) in [(TOP, "doline"), (L1, "sump"), (L2, "sump")] {
            let below = having(&map, layer.below(), &["underground_river", "cave_lake"]);
            assert!(having(&map, layer, &[mark]).is_subset(&below), "seed {seed}: {mark} on {layer:?}");
        }
        assert_playable(&map, &format!("seed {seed}"));
    }
}

#[test]
fn a_part_of_a_symmetric_map_is_generated_in_every_copy() {
    let base = world(usual_grid(), &recipe("tournament"), 1);
    let map = with_new_part(&base, recipe("tournament"), 2);
    let grid = map.grid();
    let motions = Symmetry::BothMirrors.motions(grid.into());
    let mut changed = 0;
    for (layer, at) in map.layer_indices().flat_map(|layer| grid.coords().map(move |at| (layer, at))) {
        let copies: Option<Vec<_>> = motions.iter().map(|motion| motion.coord(grid, at)).collect();
        let content = &map.hex(layer, at).content;
        assert!(
            copies.into_iter().flatten().all(|copy| map.hex(layer, copy).content == *content),
            "{layer:?} {at}"
        );
        changed += usize::from(*content != base.hex(layer, at).content);
    }
    assert!(changed > 2000, "{changed}");
    assert_playable(&map, "a part of a tournament");
}
