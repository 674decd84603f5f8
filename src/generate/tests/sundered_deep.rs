//! Every claim that docs/sundered-deep.md makes of the example mod's worlds, on 100 seeds.
//!
//! The claims are judged from ids and objects alone, with the tests' own neighbours and floods.

use super::*;
use crate::map::Object;

const FLOORS: [LayerIndex; 3] = [L1, L2, L3];
const MAGMA_SEA: LayerIndex = LayerIndex::new(4);

fn distance(map: &Map, one: Place, other: Place) -> u32 {
    map.grid().distance(one.into(), other.into())
}

fn objects_of(map: &Map, class: Class) -> Vec<&Object> {
    map.objects.iter().map(AsRef::as_ref).filter(|object| object.class == class).collect()
}

/// Returns the rift.
fn assert_one_rift_crosses_every_floor(map: &Map) -> Places {
    let rift = having(map, L1, &["chasm"]);
    assert!(
        FLOORS.iter().all(|floor| having(map, *floor, &["chasm"]) == rift),
        "the floors have different rifts"
    );
    assert_eq!(groups(map.grid(), rift.clone()).len(), 1, "the rift is broken");
    let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = rift.iter().copied().unzip();
    assert!(columns.len() == 96 || rows.len() == 64, "the rift does not cross the map");
    assert!(having(map, TOP, &["rift"]).is_subset(&rift));
    rift
}

fn assert_one_volcano_runs_from_the_magma_to_a_cone(map: &Map) {
    let grid = map.grid();
    let crater = having(map, TOP, &["crater"]);
    assert_eq!((groups(grid, crater.clone()).len(), crater.len()), (1, 7));
    assert!(
        (&within(grid, &crater, 3) - &crater).is_subset(&having(map, TOP, &["volcano"])),
        "the cone is broken"
    );
    assert!(FLOORS.iter().all(|floor| having(map, *floor, &["magma"]) == crater), "the throat is broken");
    assert!(within(grid, &crater, 2).is_subset(&having(map, MAGMA_SEA, &["magma"])), "no magma feeds it");
    for floor in [L2, L3] {
        let tubes = having(map, floor, &["lava_tube"]);
        let beside_throat = within(grid, &crater, 1);
        assert!(
            groups(grid, tubes.clone()).iter().all(|tube| !tube.is_disjoint(&beside_throat)),
            "a stray tube"
        );
        let far_parts = groups(grid, &tubes - &within(grid, &crater, 5));
        assert!(far_parts.len() >= 3, "only {} tubes radiate on {floor:?}", far_parts.len());
    }
}

/// Returns the number of geodes.
fn assert_geodes_circle_the_centre(map: &Map) -> usize {
    let geodes = having(map, L3, &["geode"]);
    let mut quarters = BTreeSet::new();
    for &(column, row) in &geodes {
        let (east, south) = (f64::from(column) - 48.0, (f64::from(row) - 32.0) * 0.866);
        // The ring's radius is 30% of 64 rows.
        assert!((14.0..25.0).contains(&east.hypot(south)), "the geode at {column}, {row} is off the ring");
        quarters.insert((east > 0.0, south > 0.0));
    }
    assert_eq!(quarters.len(), 4);
    assert!([L1, L2, MAGMA_SEA].iter().all(|layer| having(map, *layer, &["geode"]).is_empty()));
    geodes.len()
}

fn assert_star_iron_lies_near_lava_and_under_mountains(map: &Map) {
    let mut count = 0;
    for layer in map.layer_indices() {
        let star_iron = having(map, layer, &["star_iron"]);
        assert!(star_iron.is_subset(&within(map.grid(), &having(map, layer, &["lava_tube", "magma"]), 3)));
        assert!(star_iron.is_subset(&having(map, TOP, &["mountains", "volcano"])));
        count += star_iron.len();
    }
    assert!(count >= 10, "only {count} hexes of star iron");
}

fn assert_one_vault_lies_as_far_from_the_starts_as_it_can(map: &Map, rift: &Places) {
    let grid = map.grid();
    let relics = Vec::from_iter(having(map, L3, &["relic"]));
    assert_eq!((relics.len(), having(map, L3, &["hoard"]).len()), (1, 5));
    assert!(within(grid, &[relics[0]].into(), 1).is_subset(&having(map, L3, &["ancient_ruins"])));
    let starts = places_of(map, Class::Start, TOP);
    let remoteness = |place: &Place| starts.iter().map(|start| distance(map, *start, *place)).min();
    // The vault is 7 hexes across, and keeps off the map's outermost hexes, the rift and the volcano's throat.
    let taken = within(grid, &(rift | &having(map, L3, &["magma"])), 3);
    let is_inside = |(column, row): &Place| (4..92).contains(column) && (4..60).contains(row);
    let possible = grid.coords().map(Place::from).filter(|place| is_inside(place) && !taken.contains(place));
    assert_eq!(remoteness(&relics[0]), possible.map(|place| remoteness(&place)).max().unwrap());
}

fn assert_each_player_has_a_ready_hold(map: &Map) {
    let starts = objects_of(map, Class::Start);
    assert_eq!((starts.len(), objects_of(map, Class::City).len()), (4, 4));
    for start in starts {
        let owned = |class| -> Vec<_> {
            objects_of(map, class).into_iter().filter(|object| object.owner == start.owner).collect()
        };
        let counts = [Class::City, Class::Building, Class::Unit].map(|class| owned(class).len());
        assert_eq!(counts, [1, 5, 2], "{}", start.owner);
        assert_eq!(owned(Class::City)[0].name, format!("Hold of {}", map.owner_title(&start.owner)));
        let city = Place::from(owned(Class::City)[0].at);
        assert!(distance(map, city, start.at.into()) <= 3, "{} is far from the hold", start.owner);
        assert!([L1, L2].iter().all(|floor| having(map, *floor, &["developed_chamber"]).contains(&city)));
    }
}

fn assert_lairs_have_monsters(map: &Map) {
    let units = objects_of(map, Class::Unit);
    let of_kind = |kind: &str| -> Places {
        units.iter().filter(|unit| unit.kind == kind).map(|unit| unit.at.into()).collect()
    };
    let lairs = groups(map.grid(), having(map, L2, &["bone_pile"]));
    assert_eq!((lairs.len(), of_kind("cave_troll").len(), of_kind("deep_wyrm").len()), (4, 8, 1));
    assert!(lairs.iter().all(|lair| (lair & &of_kind("cave_troll")).len() == 2));
}

/// A maze is one network of narrow passages that has many dead ends.
fn assert_there_is_a_maze(map: &Map) {
    let grid = map.grid();
    let players = ["player_1", "player_2", "player_3", "player_4"];
    let built = &having(map, L2, &["finished_cavern"]) - &having(map, L2, &players);
    assert!(groups(grid, built.clone()).len() == 1 && built.len() >= 60, "the maze is broken");
    let ways_out = |place: &Place| neighbours(grid, *place).filter(|next| built.contains(next)).count();
    assert!(built.iter().all(|place| ways_out(place) < 6) && built.iter().any(|place| ways_out(place) == 1));
}

#[test]
fn the_sundered_deep_keeps_each_of_its_claims_on_100_seeds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/mods/sundered-deep");
    let rules = Rules::load(&[folder.join("sundered-deep.mod.ron")]).unwrap();
    let recipe = Recipe::load(&folder.join("sundered-deep.recipe.ron"), &rules).unwrap();
    let base = Map::new(usual_grid(), &rules);
    let judge = |seed| {
        let map = WorldSpec::new(recipe.clone(), seed).generate(&base, &Progress::default()).unwrap();
        // A failed assertion is given its seed.
        let claims = std::panic::AssertUnwindSafe(|| {
            assert_guarantees(&map, &recipe, "the guarantees");
            let rift = assert_one_rift_crosses_every_floor(&map);
            assert_one_volcano_runs_from_the_magma_to_a_cone(&map);
            assert_star_iron_lies_near_lava_and_under_mountains(&map);
            assert_one_vault_lies_as_far_from_the_starts_as_it_can(&map, &rift);
            assert_each_player_has_a_ready_hold(&map);
            assert_lairs_have_monsters(&map);
            assert_there_is_a_maze(&map);
            assert!(having(&map, L1, &["stone_pier"]).len() > 8, "only the holds have piers");
            (rift, assert_geodes_circle_the_centre(&map))
        });
        std::panic::catch_unwind(claims).map_err(|_| seed)
    };
    let results: Vec<_> = (1..=world_count(100) as u64).into_par_iter().map(judge).collect();
    let failed_seeds: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    assert!(failed_seeds.is_empty(), "these seeds fail: {failed_seeds:?}");
    let (rifts, geode_counts): (BTreeSet<_>, BTreeSet<_>) = results.iter().flatten().cloned().unzip();
    assert_eq!(rifts.len(), results.len(), "two seeds have the same rift");
    assert!(geode_counts.first() < Some(&20) && geode_counts.last() >= Some(&20), "{geode_counts:?}");
    assert!(rules.mod_script("maze").unwrap().text.lines().count() <= 40);
}

#[test]
fn every_line_that_the_guide_quotes_is_in_the_mod() {
    let files = [
        include_str!("../../../maps/mods/sundered-deep/sundered-deep.mod.ron"),
        include_str!("../../../maps/mods/sundered-deep/sundered-deep.recipe.ron"),
    ];
    let blocks = include_str!("../../../docs/sundered-deep.md").split("```ron\n").skip(1);
    let lines: Vec<_> = blocks.flat_map(|rest| rest.split("```").next().unwrap().lines()).collect();
    assert!(lines.len() > 20);
    for line in lines {
        assert!(files.iter().any(|file| file.contains(line.trim())), "{line}");
    }
}
