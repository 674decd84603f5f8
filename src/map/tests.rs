//! Tests of painting, layers, stamps and differences on a whole map.

use proptest::prelude::*;

use super::*;
use crate::grid::HexSet;
use crate::grid::tests::{every_grid, seeded};
use crate::grid::{Layout, MAX_MAP_SIDE, Wrap};
use crate::map::LayerIndex;
use crate::map::standard_layers::{L1, L2, L3};

const AT: Coord = Coord::new(3, 2);

fn after(paints: &[(Plane, &str)]) -> [String; 4] {
    let mut map = Map::new(Grid::default(), &Rules::built_in());
    for (plane, id) in paints {
        map.paint(L1, [AT], &Paint::put(*plane, *id));
    }
    [Plane::State, Plane::Terrain, Plane::Resource, Plane::Owner]
        .map(|plane| map.hex(L1, AT).content[plane].to_string())
}

#[test]
fn ore_may_lie_in_rock_and_every_other_terrain_makes_a_hollow() {
    let gold = (Plane::Resource, "gold_ore");
    assert_eq!(after(&[gold]), ["solid_rock", "deep_ore_vein", "gold_ore", "none"]);
    assert_eq!(
        after(&[gold, (Plane::State, "raw_cavern")]),
        ["raw_cavern", "deep_ore_vein", "gold_ore", "none"]
    );
    assert_eq!(after(&[gold, (Plane::Terrain, "lava_tube")]), ["raw_cavern", "lava_tube", "none", "none"]);
    assert_eq!(
        after(&[(Plane::Terrain, "lava_tube"), (Plane::State, "solid_rock")]),
        ["solid_rock", "none", "none", "none"]
    );
}

#[test]
fn a_collapsed_hex_loses_its_terrain_and_keeps_its_owner() {
    for state in ["rubble", "void"] {
        let paints = [(Plane::Resource, "gold_ore"), (Plane::Owner, "dwarves"), (Plane::State, state)];
        assert_eq!(after(&paints), [state, "none", "none", "dwarves"]);
    }
    assert_eq!(after(&[(Plane::Terrain, "collapsed_tunnel")]), ["rubble", "none", "none", "none"]);
}

#[test]
fn a_small_edit_of_the_largest_map_shares_all_but_one_chunk() {
    let grid = Grid::new(MAX_MAP_SIDE, MAX_MAP_SIDE, Layout::OddR, Wrap::None).unwrap();
    let before = Map::new(grid, &Rules::built_in());
    let mut after = before.clone();
    let corner = Coord::new(MAX_MAP_SIDE - 1, MAX_MAP_SIDE - 1);
    after.paint(L2, [corner], &Paint::put(Plane::State, "raw_cavern"));
    assert!(after.hex(L2, corner).hollow && !before.hex(L2, corner).hollow);
    let changes = after.changed_chunks(&before).unwrap();
    assert_eq!(changes.len(), 1);
    assert_eq!(after.changed_hexes(&before, changes[0]).collect::<Vec<_>>(), [corner]);
    assert!(Edit::new("", before.clone(), after.clone()).bytes() < 10_000);
    after.clear(L2, [corner]);
    assert!(after == before);
}

#[test]
fn layers_stack_by_the_ruleset_and_an_unknown_one_keeps_its_place() {
    let ids = ["l2", "crypt", "l1", "ether"].map(Id::new);
    let map = Map::with_layers(Grid::default(), &Rules::built_in(), &ids);
    let stack: Vec<_> = map.layers().iter().map(|layer| layer.id().as_str()).collect();
    assert_eq!(stack, ["ether", "surface", "l1", "l2", "crypt"]);
    assert_eq!(map.floors().collect::<Vec<_>>(), [L2, L3]);
}

/// The offsets of a stamp's hexes from the least of them, which do not depend on its origin.
fn shape(stamp: &Stamp) -> Vec<(i32, i32)> {
    let mut offsets: Vec<_> = stamp.offsets().map(|hex| (hex.x, hex.y)).collect();
    offsets.sort_unstable();
    offsets.iter().map(|(x, y)| (x - offsets[0].0, y - offsets[0].1)).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_stamp_comes_back_from_its_map_whole_in_every_layout_and_wrap(
        coords in proptest::collection::vec((0..12_u32, 0..10_u32), 1..=20),
    ) {
        for grid in every_grid(12, 10) {
            let mut map = Map::new(grid, &Rules::built_in());
            let hexes = HexSet::of(grid, coords.iter().copied().map(Coord::from));
            map.paint(L2, hexes.iter(), &Paint::put(Plane::State, "raw_cavern"));
            let stamp = Stamp::copy_from(&map, vec![L2], &hexes).unwrap();
            let stored = stamp.to_map().unwrap();
            prop_assert_eq!(shape(&Stamp::from_map(&stored).unwrap()), shape(&stamp), "{:?}", grid);
            let hollows = stored.grid().coords().filter(|at| stored.hex(L2, *at).hollow);
            prop_assert_eq!(hollows.count(), hexes.len());
        }
    }
}

#[test]
fn a_long_change_is_abridged_to_what_differs() {
    let text = |word: &str| Some(format!("a b c d e f g {word} h i"));
    let change = Change { place: None, subject: "name".into(), before: text("old"), after: text("new") };
    assert_eq!(change.abridged().to_string(), "name: …f g old h i -> …f g new h i");
}

#[test]
fn a_floor_that_the_map_lacks_is_rock_in_the_way_of_a_breach() {
    let mut map = Map::with_layers(Grid::default(), &Rules::built_in(), [&"l1".into(), &"l3".into()]);
    let at = Coord::new(2, 2);
    let void = Paint::Put(Plane::State, map.rules().siege.void_state.clone());
    for layer in [1, 2] {
        map.paint(LayerIndex::new(layer), [at], &void);
    }
    assert_eq!([1, 2].map(|layer| map.is_breached(LayerIndex::new(layer), at)), [true, false]);
}
