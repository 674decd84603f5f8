//! Growing land from a coast and a range that were roughly painted on the surface.

use super::*;
use crate::grid::{Layout, Wrap};
use crate::id::Id;
use crate::map::standard_layers::TOP;
use crate::map::{Class, Object, Paint, Plane};

fn paint(map: &mut Map, columns: std::ops::Range<u32>, rows: std::ops::Range<u32>, plane: Plane, id: &str) {
    let block = map.grid().coords().filter(|at| columns.contains(&at.column) && rows.contains(&at.row));
    map.paint(TOP, block, &Paint::put(plane, id));
}

fn blank(layout: Layout) -> Map {
    Map::new(Grid::new(64, 48, layout, Wrap::None).unwrap(), &Rules::built_in())
}

fn grown(base: &Map, recipe: Recipe, seed: u64) -> Map {
    let scope = Scope { grows_sketch: true, ..Scope::default() };
    WorldSpec { recipe, seed, scope }.generate(base, &Progress::default()).unwrap()
}

fn surface_only() -> Recipe {
    recipe("caverns").keeping(|id| *id != "surface")
}

fn terrain(map: &Map, at: Coord) -> &str {
    map.hex(TOP, at).content[Plane::Terrain].as_str()
}

#[test]
fn a_straight_coast_and_range_turn_ragged_stay_in_place_and_get_caves() {
    for (seed, layout) in (0..).zip(Layout::ALL) {
        let mut base = blank(layout);
        paint(&mut base, 0..16, 0..48, Plane::Terrain, "ocean");
        paint(&mut base, 40..41, 8..40, Plane::Terrain, "mountains");
        let map = grown(&base, recipe("caverns"), seed);
        let hexes = || map.grid().coords();
        for at in hexes().filter(|at| at.column.abs_diff(16) > 5) {
            assert_eq!(map.hex(TOP, at).water, at.column < 16, "{layout:?} {at}");
        }
        let sea_in = |row: u32| hexes().filter(|at| at.row == row && map.hex(TOP, *at).water).count();
        let widths: std::collections::BTreeSet<_> = (0..48).map(sea_in).collect();
        assert!(widths.len() >= 4, "{layout:?}: the sea is {widths:?} wide");

        let with = |id: &'static str| hexes().filter(|at| terrain(&map, *at) == id).collect::<Vec<_>>();
        assert!((8..40).all(|row| terrain(&map, Coord::new(40, row)) == "mountains"));
        assert!(
            with("mountains").len() > 32 && with("mountains").iter().all(|at| at.column.abs_diff(40) <= 5)
        );
        assert!(with("hills").iter().filter(|at| at.column.abs_diff(40) <= 5).count() > 32);
        assert!(["deep_ocean", "grassland", "forest"].into_iter().all(|id| !with(id).is_empty()));
        assert_playable(&map, "a sketch of land");
    }
}

#[test]
fn an_islet_an_isthmus_a_road_a_special_and_a_desert_all_survive() {
    let mut base = blank(Layout::OddR);
    paint(&mut base, 0..64, 0..48, Plane::Terrain, "ocean");
    for (columns, rows) in [(4..24, 8..40), (40..60, 8..40), (24..40, 20..21), (32..33, 40..41)] {
        paint(&mut base, columns, rows, Plane::Terrain, "grassland");
    }
    paint(&mut base, 46..54, 14..22, Plane::Terrain, "desert");
    paint(&mut base, 4..24, 8..9, Plane::Extras, "road");
    paint(&mut base, 10..11, 30..31, Plane::Resource, "resources");
    for seed in 0..6 {
        let map = grown(&base, surface_only(), seed);
        let lands: Vec<_> = crate::survey::areas(map.grid(), |at| !map.hex(TOP, at).water).collect();
        let land_at = |at: (u32, u32)| lands.iter().position(|land| land.contains(&at.into())).unwrap();
        assert_eq!(land_at((14, 24)), land_at((50, 24)), "seed {seed}");
        assert_ne!(land_at((32, 40)), land_at((14, 24)), "seed {seed}");
        for column in 4..24 {
            let hex = map.hex(TOP, Coord::new(column, 8));
            assert!(hex.passable && hex.has_extra(&"road".into()), "seed {seed}");
        }
        assert_eq!(map.hex(TOP, Coord::new(10, 30)).content[Plane::Resource], "resources");
        assert_eq!(terrain(&map, Coord::new(50, 18)), "desert");
        assert!(map.grid().coords().any(|at| terrain(&map, at) == "forest"), "the grassland got no climate");
    }
}

#[test]
fn labels_and_starts_stay_where_the_sketch_has_them() {
    let mut base =
        WorldSpec::new(surface_only(), 1).generate(&blank(Layout::OddR), &Progress::default()).unwrap();
    let label = Object::new(Class::Label, Id::NONE, "surface".into(), Coord::new(9, 9));
    base.add_objects(vec![Object { name: "The Ford".into(), ..label }]);
    let marks = |map: &Map| -> Vec<_> {
        map.objects
            .iter()
            .filter(|object| object.class == Class::Start || object.name == "The Ford")
            .cloned()
            .collect()
    };
    assert_eq!(marks(&base).len(), 5);
    let map = grown(&base, surface_only(), 2);
    assert_eq!(marks(&map), marks(&base));
    // The names that were generated are replaced, each with its region.
    assert_eq!(places_of(&map, Class::Label, TOP).len(), 1 + map.metadata().regions.len());
}

#[test]
fn what_is_not_sketched_is_made_as_usual() {
    let mut base = blank(Layout::OddR);
    let usual = WorldSpec::new(surface_only(), 3).generate(&base, &Progress::default()).unwrap();
    let unsketched = grown(&base, surface_only(), 3);
    assert!(base.grid().coords().all(|at| unsketched.hex(TOP, at).content == usual.hex(TOP, at).content));

    paint(&mut base, 2..62, 3..4, Plane::Terrain, "mountains");
    let map = grown(&base, surface_only(), 3);
    assert!((2..62).all(|column| terrain(&map, Coord::new(column, 3)) == "mountains"));
    assert!(map.grid().coords().filter(|at| map.hex(TOP, *at).water).count() > 64 * 48 / 4);
}
