//! Generating only a part of a map: one layer, a selection, or the caves around holdings or a sketch.

use super::*;
use crate::grid::HexSet;
use crate::map::standard_layers::{L1, TOP};
use crate::map::{LayerIndex, Object, Paint, Plane, Region};

fn regenerate(base: &Map, recipe: Recipe, seed: u64, scope: Scope) -> Map {
    WorldSpec { recipe, seed, scope }.generate(base, &Progress::default()).unwrap()
}

fn is_same_at(one: &Map, other: &Map, layer: LayerIndex, at: Coord) -> bool {
    one.hex(layer, at).content == other.hex(layer, at).content
}

fn block(grid: Grid, columns: std::ops::Range<u32>, rows: std::ops::Range<u32>) -> HexSet {
    HexSet::of(grid, grid.coords().filter(|at| columns.contains(&at.column) && rows.contains(&at.row)))
}

/// Asserts that the editor's own validators find no problem, such as a blocked connection or a cave that is cut off.
fn assert_joined(map: &Map, case: &str) {
    let problems = crate::survey::problems(map, &Progress::default()).unwrap();
    let first = problems.iter().find(|problem| problem.intended.is_none());
    assert_eq!(first.map(|problem| (&problem.message, problem.layer, problem.hexes.first())), None, "{case}");
}

#[test]
fn a_kept_surface_is_untouched_and_even_one_islet_gets_its_entrances() {
    let mut base = Map::new(Grid::default(), &Rules::built_in());
    let grid = base.grid();
    base.paint(TOP, grid.coords().skip(2), &Paint::put(Plane::Terrain, "ocean"));
    let map = regenerate(&base, recipe("caverns").keeping(|id| *id == "surface"), 5, Scope::default());
    assert!(grid.coords().all(|at| is_same_at(&map, &base, TOP, at)));
    assert_playable(&map, "an islet");
}

#[test]
fn one_layer_is_made_again_between_the_others_and_joined_to_both() {
    for (seed, (layer, id)) in
        (0..12).zip([(0, "surface"), (1, "l1"), (2, "l2"), (3, "l3")].into_iter().cycle())
    {
        let base = world(Grid::default(), &recipe("caverns"), seed);
        let map =
            regenerate(&base, recipe("karst").keeping(|other| *other != id), seed + 100, Scope::default());
        let changed = (0..4).filter(|layer| {
            map.grid().coords().any(|at| !is_same_at(&map, &base, LayerIndex::new(*layer), at))
        });
        assert_eq!(changed.collect::<Vec<_>>(), [layer]);
        assert_playable(&map, &format!("{id}, seed {seed}"));
    }
}

#[test]
fn a_selection_is_made_again_around_its_locked_hexes_and_joined_to_what_is_there() {
    for (seed, grid) in (0..).zip(every_grid(64, 48)) {
        let mut base = world(grid, &recipe("caverns"), seed);
        let within = block(grid, seed as u32..40, 0..30);
        let locked = block(grid, 20..26, 10..15);
        base.metadata_mut().regions.push(Region {
            id: Scope::LOCKED.into(),
            hexes: locked.iter().collect(),
            ..Region::default()
        });
        let map = regenerate(
            &base,
            recipe("caverns"),
            seed + 100,
            Scope { within: Some(within.clone()), ..Scope::default() },
        );
        let is_same = |at: Coord| {
            (0..4).all(|layer| is_same_at(&map, &base, LayerIndex::new(layer), at))
                && map.objects.at(at) == base.objects.at(at)
        };
        assert!(
            grid.coords().filter(|at| locked.contains(*at) || !within.contains(*at)).all(is_same),
            "seed {seed}"
        );
        assert!(within.iter().filter(|at| !is_same(*at)).count() > within.len() / 2);
        // Only the regions of generated names may change.
        let without_names = |map: &Map| {
            let mut metadata = map.metadata().clone();
            metadata.regions.retain(|region| region.name.is_empty());
            metadata
        };
        assert_eq!(without_names(&map), without_names(&base));
        assert_joined(&map, &format!("seed {seed}"));
    }
}

#[test]
fn a_hold_is_kept_with_its_city_and_joined_to_the_new_caves() {
    let mut base = world(Grid::default(), &recipe("great_halls"), 1);
    let at = Coord::new(30, 24);
    let hold: Vec<_> = base.grid().neighbours(at).chain([at]).collect();
    base.paint(TOP, hold.clone(), &Paint::put(Plane::Terrain, "hills"));
    base.paint(L1, hold.clone(), &Paint::put(Plane::State, "solid_rock"));
    base.paint(L1, hold.clone(), &Paint::put(Plane::State, "developed_chamber"));
    base.paint(L1, hold.clone(), &Paint::put(Plane::Owner, "player_1"));
    base.add_objects(vec![Object {
        owner: "player_1".into(),
        ..Object::new(Class::City, Id::NONE, "surface".into(), at)
    }]);
    let map = regenerate(&base, recipe("caverns"), 2, Scope { keeps_holdings: true, ..Scope::default() });
    assert!(hold.iter().all(|at| (0..4).all(|layer| is_same_at(&map, &base, LayerIndex::new(layer), *at))));
    assert_eq!((map.objects.at(at), groups(map.grid(), walkable(&map, L1)).len()), (base.objects.at(at), 1));
    assert!(
        regenerate(&base, recipe("caverns"), 2, Scope::default())
            .objects
            .iter()
            .all(|object| object.class != Class::City)
    );
}

#[test]
fn a_sketch_grows_into_one_cave_that_keeps_it_and_stays_near_it() {
    let mut base = Map::new(usual_grid(), &Rules::built_in());
    let grid = usual_grid();
    let sketch = block(grid, 10..70, 20..21).combine(&block(grid, 40..41, 24..50), |one, other| one | other);
    base.paint(L1, sketch.iter(), &Paint::put(Plane::State, "raw_cavern"));
    for seed in 0..4 {
        let map = regenerate(
            &base,
            recipe("caverns").keeping(|id| *id == "surface"),
            seed,
            Scope { grows_sketch: true, ..Scope::default() },
        );
        let cave = walkable(&map, L1);
        assert!(
            sketch.iter().all(|at| cave.contains(&at.into())) && cave.len() > 3 * sketch.len(),
            "seed {seed}: {}",
            cave.len()
        );
        let is_near = |place: &&Place| sketch.iter().any(|at| grid.distance(at, (**place).into()) <= 8);
        assert!(
            cave.iter().filter(is_near).count() * 100 >= cave.len() * 95 && groups(grid, cave).len() == 1,
            "seed {seed}"
        );
        assert_playable(&map, "a sketch");
    }
}
