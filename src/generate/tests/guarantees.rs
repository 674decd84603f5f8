//! Assertions for the guarantees that docs/recipes.md gives.
//!
//! They judge a world by its ids alone, with their own neighbours and flood fill, so that they share no code with the
//! generator.

use std::collections::BTreeSet;

use crate::generate::Recipe;
use crate::grid::{Coord, Grid, Layout};
use crate::map::{Class, LayerIndex, Map, Plane};
use crate::progress::Progress;

/// A column and a row.
pub(super) type Place = (u32, u32);

pub(super) type Places = BTreeSet<Place>;

pub(super) fn neighbours(grid: Grid, (column, row): Place) -> impl Iterator<Item = Place> {
    let (is_pointy, shifted) = match grid.layout() {
        Layout::OddR => (true, row % 2 == 1),
        Layout::EvenR => (true, row % 2 == 0),
        Layout::OddQ => (false, column % 2 == 1),
        Layout::EvenQ => (false, column % 2 == 0),
    };
    let side = if shifted { 1 } else { -1 };
    let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (side, 1), (side, -1)];
    steps.into_iter().filter_map(move |(along, across)| {
        let (right, down) = if is_pointy { (along, across) } else { (across, along) };
        let fit = |value: i32, side: u32, wraps: bool| {
            (wraps || (0..side as i32).contains(&value)).then(|| value.rem_euclid(side as i32) as u32)
        };
        fit(column as i32 + right, grid.width(), grid.wrap().x()).zip(fit(
            row as i32 + down,
            grid.height(),
            grid.wrap().y(),
        ))
    })
}

/// Some hexes, and all within `radius` of them.
pub(super) fn within(grid: Grid, places: &Places, radius: u32) -> Places {
    let grown = |places: Places, _| {
        places.iter().flat_map(|place| neighbours(grid, *place).chain([*place])).collect()
    };
    (0..radius).fold(places.clone(), grown)
}

/// Splits some hexes into their connected groups.
pub(super) fn groups(grid: Grid, mut remaining: BTreeSet<Place>) -> Vec<BTreeSet<Place>> {
    let mut groups = Vec::new();
    while let Some(first) = remaining.pop_first() {
        let mut group = BTreeSet::new();
        let mut frontier = vec![first];
        while let Some(place) = frontier.pop() {
            group.insert(place);
            frontier.extend(neighbours(grid, place).filter(|next| remaining.remove(next)));
        }
        groups.push(group);
    }
    groups
}

/// The hexes of `layer` that have any of `ids` on any plane.
pub(super) fn having(map: &Map, layer: LayerIndex, ids: &[&str]) -> BTreeSet<Place> {
    let has = |kind: &std::sync::Arc<crate::map::HexKind>| {
        Plane::ALL.iter().any(|plane| kind.content[*plane].members().any(|id| ids.contains(&id)))
    };
    let by_cell: Vec<_> = map.kinds().iter().map(has).collect();
    map.grid().coords().filter(|at| by_cell[map.layer(layer).cell(*at).index()]).map(Into::into).collect()
}

pub(super) const HOLLOW: [&str; 3] = ["raw_cavern", "finished_cavern", "developed_chamber"];
pub(super) const SEAS: [&str; 3] = ["ocean", "deep_ocean", "lake"];
const WATERS: [&str; 3] = ["underground_river", "cave_lake", "deep_water"];
const BARRIERS: [&str; 6] = ["chasm", "oil_lake", "magma", "slade", "ruined_wall", "glowing_pit"];

pub(super) fn walkable(map: &Map, layer: LayerIndex) -> BTreeSet<Place> {
    if layer == map.surface() {
        return &map.grid().coords().map(Place::from).collect::<BTreeSet<_>>() - &having(map, layer, &SEAS);
    }
    let bridged = &having(map, layer, &["bridge"]) & &having(map, layer, &["underground_river"]);
    &(&having(map, layer, &HOLLOW) - &having(map, layer, &[&WATERS[..], &BARRIERS].concat())) | &bridged
}

pub(super) fn places_of(map: &Map, class: Class, layer: LayerIndex) -> BTreeSet<Place> {
    let objects =
        map.objects.iter().filter(|object| object.class == class && object.layer == *map.layer(layer).id());
    objects.map(|object| object.at.into()).collect()
}

/// Asserts that every cave but the sealed pockets can be reached, and that no validator finds a problem. Returns the
/// number of sealed pockets.
pub(super) fn assert_playable(map: &Map, case: &str) -> usize {
    let mut reached = walkable(map, map.surface());
    let mut pockets = 0;
    for layer in map.layers_under(map.surface()) {
        let floor = walkable(map, layer);
        let ways_in = places_of(map, Class::Connection, layer.above().unwrap());
        assert!(
            ways_in.is_subset(&floor) && ways_in.is_subset(&reached),
            "{case}: a way into layer {layer:?} is blocked"
        );
        let (open, sealed): (Vec<_>, Vec<_>) =
            groups(map.grid(), floor).into_iter().partition(|cave| !cave.is_disjoint(&ways_in));
        let marks = places_of(map, Class::Intended, layer);
        assert_eq!(
            sealed.iter().find(|cave| cave.is_disjoint(&marks)),
            None,
            "{case}: layer {layer:?} has a cave with no way in"
        );
        assert_eq!(sealed.len(), marks.len(), "{case}: layer {layer:?} has a pocket that is not sealed");
        reached = open.into_iter().flatten().collect();
        pockets += sealed.len();
    }
    let problems = crate::survey::problems(map, &Progress::default()).unwrap();
    let first = problems.iter().find(|problem| problem.intended.is_none());
    assert_eq!(first.map(|problem| (&problem.message, problem.layer, problem.hexes.first())), None, "{case}");
    pockets
}

/// The biomes that docs/caverns-guide.md gives to each layer.
const BIOMES: [(&str, &[&str]); 4] = [
    ("l1", &["barren", "tower_cap", "fungiwood"]),
    ("l2", &["barren", "goblin_cap", "spore_tree", "tunnel_tube"]),
    ("l3", &["crystal", "black_cap", "nethercap", "bloodthorn"]),
    ("sunless_sea", &["cap_shore", "spore_shore"]),
];

/// Each row has some ids, and the biomes, terrains or layers on one of which the guide puts them.
const HABITATS: [(&[&str], &[&str]); 16] = [
    (&["plump_helmet"], &["tower_cap", "fungiwood", "goblin_cap", "sunless_sea"]),
    (&["cave_wheat"], &["fungiwood", "spore_tree", "tunnel_tube", "sunless_sea"]),
    (&["sweet_pod"], &["tunnel_tube", "sunless_sea"]),
    (&["pig_tail"], &["spore_tree", "sunless_sea"]),
    (&["quarry_bush"], &["bloodthorn", "sunless_sea"]),
    (&["dimple_cup"], &["cap_shore"]),
    (&["torchspine", "oil_slick"], &["black_cap"]),
    (&["icicles", "ice_column", "hoar_moss", "ice_sprites", "ice_sheet"], &["nethercap"]),
    (&["salt_crystals"], &["bloodthorn"]),
    (&["spindlestem"], &["tower_cap", "fungiwood"]),
    (&["red_spindlestem"], &["fungiwood", "goblin_cap"]),
    (&["green_spindlestem", "cyan_spindlestem", "golden_spindlestem"], &["fungiwood"]),
    (&["cave_pearls", "ruby_crystals"], &["l2", "l3"]),
    (&["snareweed", "cave_coral", "deep_water"], &["sunless_sea"]),
    (&["oil_lake", "mine_gas", "gas_seep", "gas_wisp"], &["oil_lakes"]),
    (
        &["slade", "empty_town", "sealed_pit", "glowing_pit", "warrior_bones", "glowstone", "pit_crystals"],
        &["underworld"],
    ),
];

/// Asserts that rivers and lava tubes are whole and apart, and that everything grows where the guide says.
fn assert_natural(map: &Map, layer: LayerIndex, case: &str) {
    let grid = map.grid();
    let id = map.layer(layer).id().as_str();
    let having = |ids: &[&str]| having(map, layer, ids);
    let beside = |places: &BTreeSet<Place>| {
        places.iter().flat_map(|place| neighbours(grid, *place)).collect::<BTreeSet<_>>()
    };
    let water = having(&WATERS);
    let tubes = having(&["lava_tube"]);
    assert!(beside(&water).is_disjoint(&having(&["lava_tube", "magma"])), "{case}: water touches lava");
    assert!(groups(grid, tubes.clone()).iter().all(|tube| tube.len() >= 12), "{case}: a short tube");
    let is_wide = |place: &Place| {
        neighbours(grid, *place).filter(|next| tubes.contains(next)).collect::<BTreeSet<_>>().len() > 4
    };
    assert_eq!(tubes.iter().find(|place| is_wide(place)), None, "{case}: a wide tube");
    let springs = having(&["spring"]);
    let sumps = having(&["sump"]);
    let lakes = having(&["cave_lake", "deep_water"]);
    for river in groups(grid, having(&["underground_river"])) {
        let has_both_ends = !river.is_disjoint(&springs) && !river.is_disjoint(&sumps) && river.len() >= 12;
        assert!(
            has_both_ends || !beside(&river).is_disjoint(&lakes),
            "{case}: the river at {:?} is a fragment",
            river.first()
        );
    }
    let native = BIOMES.iter().find(|(layer, _)| *layer == id).map_or(&[][..], |(_, biomes)| biomes);
    let foreign: Vec<_> =
        map.rules().biomes.ids().map(|id| id.as_str()).filter(|id| !native.contains(id)).collect();
    assert_eq!(having(&foreign).first(), None, "{case}: a foreign biome");
    assert!(
        having(&["bloodthorn"]).is_disjoint(&(&beside(&lakes) | &lakes)),
        "{case}: a lake among bloodthorns"
    );
    for (things, homes) in HABITATS.iter().filter(|(_, homes)| !homes.contains(&id)) {
        assert!(having(things).is_subset(&having(homes)), "{case}: one of {things:?} is astray");
    }
    for (stem, ore) in [
        ("green_spindlestem", "copper_ore"),
        ("cyan_spindlestem", "copper_ore"),
        ("cyan_spindlestem", "iron_ore"),
    ] {
        let near = (0..5).fold(having(&[ore]), |near, _| &beside(&near) | &near);
        assert!(having(&[stem]).is_subset(&near), "{case}: {stem} is far from {ore}");
    }
    assert!(having(&["mese_crystals"]).is_subset(&having(&["magma"])), "{case}");
}

/// Asserts every guarantee that can be judged from one world.
pub(super) fn assert_guarantees(map: &Map, recipe: &Recipe, case: &str) {
    let grid = map.grid();
    let pockets = assert_playable(map, case);
    assert!(pockets == 0 || recipe.settings.pockets > 0.0, "{case}");
    let is_large = grid.width() >= 64 && grid.height() >= 48;
    for layer in map.layers_under(map.surface()) {
        let asked = recipe.layer(map.layer(layer).id()).unwrap();
        let case = &format!("{case}, {}", asked.id);
        assert_natural(map, layer, case);
        let hollow = having(map, layer, &HOLLOW).len() as f64;
        let water = having(map, layer, &WATERS).len() as f64;
        assert!(water <= asked.water_cap * hollow, "{case}: {water} of {hollow} are water");
        if !is_large {
            continue;
        }
        let share = hollow / grid.area() as f64;
        let wanted = (recipe.settings.openness * asked.openness).min(0.85);
        assert!((share - wanted).abs() <= 0.02, "{case}: {share} is hollow, not {wanted}");
        let ways_in = places_of(map, Class::Connection, layer.above().unwrap());
        for network in groups(grid, walkable(map, layer)).iter().filter(|network| network.len() >= 100) {
            let ways: Vec<Coord> = (network & &ways_in).into_iter().map(Into::into).collect();
            let span = ways.iter().flat_map(|one| ways.iter().map(|other| grid.distance(*one, *other))).max();
            assert!(
                span >= Some(grid.height() / 4),
                "{case}: the ways into a network of {} span {span:?}",
                network.len()
            );
        }
    }
}
