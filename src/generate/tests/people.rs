//! Ruined towns, holds, lairs and names.

use super::*;
use crate::grid::{Hex, HexSet};
use crate::map::{Object, Region};

fn regions_called<'a>(map: &'a Map, stem: &'a str) -> impl Iterator<Item = &'a Region> {
    map.metadata().regions.iter().filter(move |region| region.id.as_str().split('_').next() == Some(stem))
}

fn places(region: &Region) -> Places {
    region.hexes.iter().map(|at| (*at).into()).collect()
}

fn objects(map: &Map, class: Class) -> impl Iterator<Item = &Object> {
    map.objects.iter().map(AsRef::as_ref).filter(move |object| object.class == class)
}

/// The number of pairs of a region's hexes at each distance, which no move, turn or flip changes.
fn fingerprint(grid: Grid, region: &Region) -> Vec<usize> {
    let hexes: Vec<Hex> = region.hexes.iter().map(|at| grid.hex(*at)).collect();
    let mut counts = vec![0; 200];
    for (one, other) in hexes.iter().flat_map(|one| hexes.iter().map(move |other| (one, other))) {
        counts[one.distance_to(*other) as usize] += 1;
    }
    counts
}

#[test]
fn no_two_towns_match_and_they_lie_near_water_and_ore_and_have_decayed() {
    let mut fingerprints = Vec::new();
    let mut counts = [0; 5];
    for map in twelve_worlds() {
        for town in regions_called(map, "town") {
            let layer = map.layer_index(&town.layer).unwrap();
            let own = places(town);
            let surroundings = &within(map.grid(), &own, 6) - &own;
            let tests: [(&Places, &[&str]); 5] = [
                (&surroundings, &["underground_river", "cave_lake"]),
                (&surroundings, &["deep_ore_vein"]),
                (&own, &["cave_lake"]),
                (&own, &["mushroom_forest"]),
                (&own, &["rubble"]),
            ];
            for (count, (ground, ids)) in counts.iter_mut().zip(tests) {
                *count += usize::from(!ground.is_disjoint(&having(map, layer, ids)));
            }
            fingerprints.push(fingerprint(map.grid(), town));
        }
    }
    let towns = fingerprints.len();
    assert!(towns >= 12 && fingerprints.into_iter().collect::<BTreeSet<_>>().len() == towns);
    let [by_water, by_ore, fates @ ..] = counts;
    assert!(10 * by_water >= 8 * towns && 10 * by_ore >= 8 * towns, "{counts:?} of {towns}");
    assert!(fates.iter().all(|count| 4 * count >= towns), "{counts:?} of {towns}");
}

#[test]
fn on_request_every_player_has_a_manned_hold_on_several_floors() {
    assert!(
        twelve_worlds()
            .iter()
            .all(|map| objects(map, Class::City).chain(objects(map, Class::Unit)).count() == 0)
    );
    for (seed, (name, mut recipe)) in (1..).zip(Recipe::built_in()) {
        recipe.settings.holds = true;
        let map = world(usual_grid(), &recipe, seed);
        assert_guarantees(&map, &recipe, name);
        for player in &map.metadata().players {
            let owned =
                |class| objects(&map, class).filter(|object| object.owner == player.id).collect::<Vec<_>>();
            let [city] = owned(Class::City)[..] else { panic!("{name}: {} has not one city", player.id) };
            assert!(
                !city.name.is_empty() && owned(Class::Unit).len() >= 6 && owned(Class::Building).len() >= 5,
                "{name}"
            );
            let land = groups(map.grid(), walkable(&map, TOP))
                .into_iter()
                .find(|land| land.contains(&city.at.into()));
            assert!(
                land.unwrap().contains(&owned(Class::Start)[0].at.into()),
                "{name}: {} lies overseas",
                city.name
            );
            for floor in [L1, L2, L3] {
                let under_city = map.hex(floor, city.at);
                assert!(
                    under_city.hollow && under_city.owner == player.id,
                    "{name}: {floor:?} under {}",
                    city.name
                );
            }
        }
    }
}

#[test]
fn on_request_lairs_have_beasts_that_belong_to_nobody_and_loot() {
    let mut recipe = recipe(Recipe::DEFAULT);
    recipe.settings.lairs = 0.5;
    let map = world(usual_grid(), &recipe, 1);
    assert_guarantees(&map, &recipe, "lairs");
    assert!(
        regions_called(&map, "lair").count() >= 6
            && objects(&map, Class::Unit).all(|beast| beast.owner.is_none())
    );
    for lair in regions_called(&map, "lair") {
        let layer = map.layer_index(&lair.layer).unwrap();
        assert!(!places(lair).is_disjoint(&places_of(&map, Class::Unit, layer)));
        assert!(!places(lair).is_disjoint(&having(&map, layer, &["hoard", "old_arms"])));
    }
    recipe.settings.lairs = 0.0;
    let scope = Scope { keeps_holdings: true, ..Scope::default() };
    let without_lairs = WorldSpec { recipe, seed: 2, scope }.generate(&map, &Progress::default()).unwrap();
    assert_eq!(objects(&without_lairs, Class::Unit).count(), 0, "beasts are nobody's holdings");
}

#[test]
fn places_have_names_as_regions_and_as_labels_and_a_river_keeps_its_own() {
    let grounds: [(&str, &[&str]); 4] = [
        ("range", &["mountains"]),
        ("lake", &["lake", "ocean", "deep_ocean", "cave_lake"]),
        ("river", &["river", "underground_river"]),
        ("hall", &HOLLOW),
    ];
    let mut followed_rivers = 0;
    for map in twelve_worlds() {
        for (stem, ids) in grounds {
            assert!(regions_called(map, stem).count() > 0, "no {stem}");
            for region in regions_called(map, stem) {
                let ground = having(map, map.layer_index(&region.layer).unwrap(), ids);
                assert!(share_among(&places(region), &ground) > 0.8, "{}", region.name);
                let mut labels = objects(map, Class::Label)
                    .filter(|label| label.layer == region.layer && label.name == region.name);
                assert!(
                    labels.next().is_some_and(
                        |label| within(map.grid(), &places(region), 3).contains(&label.at.into())
                    ) && labels.next().is_none()
                );
            }
        }
        let has_label = |name: String| objects(map, Class::Label).any(|label| label.name == name);
        let stems = objects(map, Class::Label).filter_map(|label| label.name.strip_prefix("Sea of "));
        followed_rivers += stems
            .filter(|stem| has_label(format!("Deep {stem}")) && has_label(format!("Sunken {stem}")))
            .count();
    }
    assert!(followed_rivers >= 8, "{followed_rivers}");
}

#[test]
fn names_are_made_of_the_recipes_own_syllables() {
    let recipe =
        parsed(r#"layers: [(id: "surface", passes: [Ranges(), Names(beginnings: "é  ж", endings: "\"x")])]"#);
    let map = world(usual_grid(), &recipe, 1);
    assert!(objects(&map, Class::Label).count() >= 2);
    assert!(
        objects(&map, Class::Label).all(|label| label.name.contains("É\"x") || label.name.contains("Ж\"x"))
    );
}

#[test]
fn a_hold_stays_whole_when_a_part_of_its_map_is_generated_again() {
    let mut recipe = recipe(Recipe::DEFAULT);
    recipe.settings.holds = true;
    let base = world(usual_grid(), &recipe, 41);
    let owned = |map: &Map| -> Vec<_> {
        let holdings = objects(map, Class::City).chain(objects(map, Class::Building));
        holdings.map(|object| (object.at, object.layer.clone(), object.name.clone())).collect()
    };
    for layer in ["surface", "l1", "l2"] {
        let map = WorldSpec::new(recipe.clone().keeping(|id| *id != layer), 5)
            .generate(&base, &Progress::default())
            .unwrap();
        assert_playable(&map, layer);
        assert_eq!(owned(&map), owned(&base), "{layer}");
    }
    // Each selection ends at a city, and so cuts its hold.
    for city in objects(&base, Class::City) {
        let west = base.grid().coords().filter(|at| at.column <= city.at.column + 3);
        let scope = Scope { within: Some(HexSet::of(base.grid(), west)), ..Scope::default() };
        let map = WorldSpec { recipe: recipe.clone(), seed: 5, scope }
            .generate(&base, &Progress::default())
            .unwrap();
        let problems = crate::survey::problems(&map, &Progress::default()).unwrap();
        assert_eq!(problems.first().map(|problem| &problem.message), None, "{}", city.name);
        assert!(objects(&map, Class::City).all(|city| !city.name.is_empty()));
    }
}

#[test]
fn every_river_of_the_first_floor_has_its_name_on_the_surface_and_keeps_it_when_the_floor_is_made_again() {
    let stems = |map: &Map, prefix: &str| -> BTreeSet<String> {
        objects(map, Class::Label)
            .filter_map(|label| label.name.strip_prefix(prefix))
            .map(str::to_owned)
            .collect()
    };
    for map in twelve_worlds() {
        assert!(stems(map, "Sunken ").is_subset(&stems(map, "River ")));
    }
    let base = &twelve_worlds()[0];
    let map = WorldSpec::new(recipe(Recipe::DEFAULT).keeping(|id| *id == "surface"), 9)
        .generate(base, &Progress::default())
        .unwrap();
    for prefix in ["Sunken ", "Deep "] {
        assert!(!stems(&map, prefix).is_disjoint(&stems(base, "River ")), "{prefix}");
    }
}

#[test]
fn a_recipe_without_their_passes_says_that_it_makes_no_holds_and_no_lairs() {
    let mut recipe = classic(Recipe::DEFAULT);
    recipe.settings.holds = true;
    recipe.settings.lairs = 1.0;
    let base = Map::new(Grid::default(), &Rules::built_in());
    let (_, notes) = WorldSpec::new(recipe, 1).generate_with_notes(&base, &Progress::default()).unwrap();
    let notes: Vec<_> = notes.iter().map(Note::to_string).collect();
    assert!(
        notes.contains(&"the setting `holds` did nothing: the recipe has no Holds pass".to_owned()),
        "{notes:?}"
    );
    assert!(notes.iter().any(|note| note.contains("no Lairs pass")), "{notes:?}");
}
