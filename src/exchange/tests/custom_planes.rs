//! Tests the planes that mods add in round trips, differences, merges and CSV.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::grid::tests::seeded;
use crate::map::{Difference, PlaneValue, map_with_planes, merge, plane_value, rules_with_planes};
use crate::survey::problems;

/// The last of these is one whose mod is missing.
const PLANES: [&str; 5] = ["danger", "zone", "elevation", "moisture", "\"лунный\""];

/// A layer, a plane and a hex.
type Place = (LayerIndex, Id, Coord);

/// Values of every type for every plane, so many of them are not what their plane takes.
fn any_strokes() -> impl Strategy<Value = Vec<(Place, Option<PlaneValue>)>> {
    let text = prop_oneof!["-", "[0-5]", "-?[0-9]{1,7}", "-?[0-9]\\.[0-9]{1,6}", "spawn|safe|<&\"洞"];
    let place =
        (0..2_usize, 0..PLANES.len(), 30..35_u32, 0..2_u32).prop_map(|(layer, plane, column, row)| {
            (LayerIndex::new(layer), PLANES[plane].into(), Coord::new(column, row))
        });
    vec((place, text.prop_map(|text| plane_value(&text))), 1..60)
}

fn painted(map: &Map, strokes: &[(Place, Option<PlaneValue>)]) -> Map {
    let mut map = map.clone();
    for ((layer, plane, at), value) in strokes {
        map.paint_custom(*layer, plane, [*at], value.as_ref());
    }
    map
}

fn value(map: &Map, (layer, plane, at): &Place) -> Option<PlaneValue> {
    map.custom_value(*layer, plane, *at)
}

proptest! {
    #![proptest_config(seeded(3))]

    /// The files name no mod, so each is read back without the planes' definitions.
    #[test]
    fn custom_planes_come_back_from_every_format_with_the_same_bytes(strokes in any_strokes()) {
        let map = painted(&map_with_planes(35, 2), &strokes);
        for name in ["a.map.ron", "a.json", "a.tmx", "a.tmj"] {
            let back = through(&map, name).0;
            prop_assert!(strokes.iter().all(|(place, _)| value(&back, place) == value(&map, place)), "{}", name);
            prop_assert_eq!(bytes(&back.with_rules(&rules_with_planes())), bytes(&map), "{}", name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn custom_planes_merge_hex_by_hex_and_taking_theirs_resolves_each_conflict(
        strokes in [any_strokes(), any_strokes(), any_strokes()],
    ) {
        let base = painted(&map_with_planes(35, 2), &strokes[0]);
        let ours = painted(&base, &strokes[1]);
        // Theirs comes from a file, and so shares no chunk and no list of words with the others.
        let theirs = file::parse_map(&bytes(&painted(&base, &strokes[2])), Syntax::Ron, base.rules()).unwrap();
        let places: BTreeSet<_> = strokes.iter().flatten().map(|(place, _)| place).collect();
        let has_changed = |side: &Map, place: &Place| value(side, place) != value(&base, place);
        let changed_count = places.iter().filter(|place| has_changed(&theirs, place)).count();
        prop_assert_eq!(Difference::new(&base, &theirs).planes().count(), changed_count);

        let (mut merged, marks) = merge([&base, &ours, &theirs]);
        let mut conflicts = BTreeSet::new();
        for place in &places {
            let winner = if has_changed(&ours, place) { &ours } else { &theirs };
            prop_assert_eq!(value(&merged, place), value(winner, place));
            if has_changed(&theirs, place) && value(winner, place) != value(&theirs, place) {
                conflicts.insert((base.layer(place.0).id().clone(), place.2));
            }
        }
        prop_assert_eq!(marks.iter().map(|mark| (mark.layer.clone(), mark.at)).collect::<BTreeSet<_>>(), conflicts);

        for problem in problems(&merged, &Progress::default()).unwrap() {
            if problem.validator.id == "merge_conflict" {
                problem.apply_fix(&mut merged);
            }
        }
        for place in &places {
            let winner = if has_changed(&theirs, place) { &theirs } else { &ours };
            prop_assert_eq!(value(&merged, place), value(winner, place));
        }
    }
}
