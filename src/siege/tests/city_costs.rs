//! What a siege costs a city. A cavern yields 1 production, a mushroom forest 2 food, ruins 2 gold, and plains 1 food and
//! 1 production.

use super::*;
use crate::map::Player;
use crate::progress::Progress;

/// Makes a city at (2, 4) with a tunnel from (3, 4) to (8, 4), which is entered at its west end. Its player owns the
/// tunnel up to (7, 4), and the surface at (5, 4).
fn hold() -> Map {
    let mut map = Map::new(Grid::default(), &Rules::built_in());
    map.metadata_mut().players.push(Player { id: "red".into(), ..Player::default() });
    let row = |columns: std::ops::RangeInclusive<u32>| columns.map(|column| at(column, 4));
    map.paint(L1, row(3..=8), &Paint::put(Plane::State, "raw_cavern"));
    map.paint(L1, row(3..=7), &Paint::put(Plane::Owner, "red"));
    map.paint(L1, row(6..=6), &Paint::put(Plane::Terrain, "mushroom_forest"));
    map.paint(L1, row(7..=8), &Paint::put(Plane::Terrain, "ancient_ruins"));
    map.paint(map.surface(), row(5..=5), &Paint::put(Plane::Owner, "red"));
    let city = Object::new(Class::City, Id::NONE, "surface".into(), at(2, 4));
    map.objects.add(Object { id: "town".into(), name: "Town".into(), owner: "red".into(), ..city });
    map.objects.add(Object::new(Class::Connection, "cavern_entrance".into(), "surface".into(), at(3, 4)));
    map
}

fn cost(map: &Map, steps: &str) -> String {
    let timeline = Timeline::play_uncancelled(map, &Plan { rolls: Rolls::Never, ..plan(steps) });
    Aftermath::of(&timeline).costs[0].describe(map)
}

#[test]
fn rubble_loses_its_own_yields_and_cuts_off_those_behind_it() {
    let mut map = hold();
    let demolish = r#"Demolish(at: (5, 4), layer: "l1")"#;
    assert_eq!(cost(&map, demolish), "Town: 1 production lost; 2 food, 2 gold cut off");
    assert_eq!(cost(&map, r#"Demolish(at: (8, 4), layer: "l1")"#), "Town: nothing");
    // A breach takes the surface too, and is itself a way in.
    assert_eq!(cost(&map, "Collapse(at: (5, 4))"), "Town: 1 food, 2 production lost");

    // A cave that had no way in is not cut off.
    map.paint(L1, [at(4, 4)], &Paint::put(Plane::State, "solid_rock"));
    assert_eq!(cost(&map, demolish), "Town: 1 production lost");
}

#[test]
fn the_mean_cost_follows_the_chances_of_the_cascade() {
    let map = hold();
    let odds =
        CostOdds::of_first_runs(&map, &plan("Collapse(at: (8, 4))"), 2000, &Progress::default()).unwrap();
    let [food, _, trade, gold] = odds.cities[0].lost;
    // Each column west of (8, 4) falls in a quarter of the runs in which the one before it does. Within two hexes of the
    // city, unowned plains yield to it too.
    let expected_food = 2.0 / 16.0 + 1.0 / 64.0 + 1.0 / 256.0 + 1.0 / 1024.0;
    for (estimate, expected) in [(gold, 2.0 / 4.0), (food, expected_food), (trade, 0.0)] {
        assert!(
            (estimate.mean() - expected).abs() <= 4.0 * estimate.standard_error(),
            "{estimate} is not {expected}"
        );
    }
}
