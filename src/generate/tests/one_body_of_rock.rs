//! Water, fire and ore follow their causes through the whole stack. The figures are counted from the ids alone.

use super::*;
use crate::survey::Figures;

const FLOORS: [LayerIndex; 3] = [L1, L2, L3];
const CAVE_WATERS: [&str; 2] = ["underground_river", "cave_lake"];

/// The sums, over the twelve worlds and over `floors`, of two counts.
fn totals(floors: &[LayerIndex], count: impl Fn(&Map, LayerIndex) -> [usize; 2]) -> [f64; 2] {
    let counts: Vec<_> =
        twelve_worlds().iter().flat_map(|map| floors.iter().map(|floor| count(map, *floor))).collect();
    [0, 1].map(|which| counts.iter().map(|pair| pair[which]).sum::<usize>() as f64)
}

/// How many of `places` are among `others`, and how many there are.
fn among(places: &Places, others: &Places) -> [usize; 2] {
    [places.intersection(others).count(), places.len()]
}

fn assert_share([some, all]: [f64; 2], least: f64, what: &str) {
    println!("{what}: {some} of {all}");
    assert!(all >= 12.0 && some >= least * all, "{what}: {some} of {all}");
}

#[test]
fn springs_have_water_above_them_and_sumps_have_water_below() {
    let fed = totals(&FLOORS, |map, floor| {
        among(
            &having(map, floor, &["spring"]),
            &having(map, floor.above().unwrap(), &["river", "lake", "underground_river", "cave_lake"]),
        )
    });
    assert_share(fed, 0.9, "springs with a river or a lake in the hex above");
    let drained = totals(&[L1, L2], |map, floor| {
        among(
            &having(map, floor, &["sump"]),
            &within(map.grid(), &having(map, floor.below(), &CAVE_WATERS), 1),
        )
    });
    assert_share(drained, 0.9, "sumps with water within a hex on the floor below");
}

/// Where the water that falls at `place` on `layer` ends: on which layer, and whether it rises there to a resurgence.
fn end_of_water(map: &Map, layer: LayerIndex, place: Place) -> Option<(LayerIndex, bool)> {
    let water = groups(map.grid(), having(map, layer, &CAVE_WATERS))
        .into_iter()
        .find(|water| water.contains(&place))?;
    if let Some(sump) = water.intersection(&having(map, layer, &["sump"])).next() {
        return end_of_water(map, layer.below(), *sump);
    }
    let rises = layer == L1 && !water.is_disjoint(&having(map, TOP, &["resurgence"]));
    (!water.is_disjoint(&having(map, layer, &["cave_lake"]))).then_some((layer, rises))
}

#[test]
fn a_stream_that_sinks_can_be_traced_to_the_lowest_sea_or_to_a_resurgence() {
    let mut ends = Vec::new();
    for map in twelve_worlds() {
        let dolines = having(map, TOP, &["doline"]);
        assert!(dolines.len() >= 3 && dolines.is_subset(&having(map, TOP, &["river"])));
        ends.extend(dolines.into_iter().map(|doline| end_of_water(map, L1, doline)));
    }
    let count = |end| ends.iter().filter(|other| **other == Some(end)).count() as f64;
    assert_share([count((L3, false)) + count((L1, true)), ends.len() as f64], 0.9, "streams that arrive");
    assert!(count((L1, true)) >= 3.0 && !ends.contains(&None), "{ends:?}");
}

#[test]
fn streams_gather_and_their_rivers_widen_on_the_way_down() {
    let [springs, sumps] =
        totals(&[L1], |map, floor| ["spring", "sump"].map(|id| having(map, floor, &[id]).len()));
    assert!(springs >= 1.5 * sumps, "{springs} springs and {sumps} sumps");
    // A hex of a river that is one hex wide has two neighbours in it, or three at a junction.
    let wide_share = |floor| {
        let [wide, all] = totals(&[floor], |map, floor| {
            let river = having(map, floor, &["underground_river"]);
            let is_wide = |place: &&Place| {
                neighbours(map.grid(), **place).filter(|next| river.contains(next)).count() >= 4
            };
            [river.iter().filter(is_wide).count(), river.len()]
        });
        wide / all
    };
    assert!(wide_share(L3) > 2.0 * wide_share(L1), "{} on L1 and {} on L3", wide_share(L1), wide_share(L3));
}

#[test]
fn galleries_lie_over_the_rivers_below_and_entrances_beside_the_dolines() {
    let with_gallery = totals(&[L2, L3], |map, floor| {
        among(
            &having(map, floor, &["underground_river"]),
            &within(map.grid(), &having(map, floor.above().unwrap(), &HOLLOW), 2),
        )
    });
    assert_share(with_gallery, 0.85, "hexes of river with a cave within two hexes on the floor above");
    let with_entrance = totals(&[TOP], |map, _| {
        among(&having(map, TOP, &["doline"]), &within(map.grid(), &places_of(map, Class::Connection, TOP), 6))
    });
    assert_share(with_entrance, 0.7, "dolines with an entrance within six hexes");
}

#[test]
fn every_lava_tube_leads_to_a_throat_that_joins_the_lowest_layer_to_a_crater() {
    let followed = totals(&FLOORS, |map, floor| {
        let mut throats = having(map, TOP, &["volcanic_crater"]);
        for other in FLOORS {
            throats = &(&throats & &having(map, other, &["magma_vent"])) & &having(map, other, &["magma"]);
        }
        let lavas = groups(map.grid(), having(map, floor, &["lava_tube", "magma"]));
        let fed: Places = lavas.into_iter().filter(|lava| !lava.is_disjoint(&throats)).flatten().collect();
        let tubes = groups(map.grid(), having(map, floor, &["lava_tube"]));
        [tubes.iter().filter(|tube| tube.is_subset(&fed)).count(), tubes.len()]
    });
    assert_share(followed, 1.0, "lava tubes that can be followed down to the lowest layer");
}

#[test]
fn in_the_whole_stack_the_water_ends_in_the_sunless_sea_and_the_throat_in_the_magma_sea() {
    let map = world(usual_grid(), &recipe("df_caverns"), 1);
    let layer = |id: &str| map.layer_index(&id.into()).unwrap();
    let seas = groups(map.grid(), having(&map, layer("sunless_sea"), &["underground_river", "deep_water"]));
    let sumps = having(&map, L3, &["sump"]);
    assert!(
        !sumps.is_empty()
            && sumps.iter().all(|sump| seas.iter().any(|sea| sea.contains(sump) && sea.len() > 100))
    );
    let craters = having(&map, TOP, &["volcanic_crater"]);
    assert!(
        !craters.is_empty()
            && L1.through(layer("magma_sea")).all(|layer| having(&map, layer, &["magma_vent"]) == craters)
    );
}

#[test]
fn ore_lies_under_high_ground_and_can_be_followed_down() {
    let ore = |map: &Map, floor| having(map, floor, &["deep_ore_vein"]);
    let high = |map: &Map| having(map, TOP, &["hills", "mountains"]);
    let density_under = |ground: &dyn Fn(&Map) -> Places| {
        let [with_ore, all] = totals(&[L1], |map, floor| among(&ground(map), &ore(map, floor)));
        with_ore / all
    };
    // The sea is left out of the other ground, since it would only raise the ratio.
    let ratio = density_under(&high) / density_under(&|map| &walkable(map, TOP) - &high(map));
    println!("L1 ore under hills and mountains, over that under other land: {ratio:.2}");
    assert!(ratio >= 2.5, "{ratio}");

    let near_ore_below = |map: &Map, floor: LayerIndex| within(map.grid(), &ore(map, floor.below()), 2);
    let [followed, all] =
        totals(&[L1, L2], |map, floor| among(&ore(map, floor), &near_ore_below(map, floor)));
    let [covered, area] =
        totals(&[L1, L2], |map, floor| [near_ore_below(map, floor).len(), map.grid().area()]);
    assert!(followed / all > 2.5 * covered / area, "{followed} of {all}, and by chance {}", covered / area);
}

#[test]
fn a_chasm_opens_onto_the_floor_below() {
    let open = totals(&[L2], |map, floor| {
        among(&having(map, floor, &["chasm"]), &having(map, floor.below(), &HOLLOW))
    });
    assert_share(open, 0.95, "hexes of chasm over a hollow");
}

#[test]
fn few_passages_are_one_hex_wide() {
    let corridors = |map: &Map| {
        let figures = Figures::of(map, &Progress::default()).unwrap();
        ["l1", "l2", "l3"].map(|floor| figures.get(&floor.into(), "corridors").unwrap()).iter().sum::<f64>()
            / 3.0
    };
    let released = classic(Recipe::DEFAULT);
    let before: f64 = (1..=4).map(|seed| corridors(&world(usual_grid(), &released, seed))).sum();
    let now: f64 = twelve_worlds()[..4].iter().map(corridors).sum();
    println!(
        "share of the floor that is one hex wide: {:.3}, and {:.3} with the classic recipe",
        now / 4.0,
        before / 4.0
    );
    assert!(now < 0.75 * before, "{now} and {before}");
}

#[test]
fn a_large_map_has_provinces_with_barren_country_between_them_that_trunks_cross() {
    let grid = Grid::new(256, 160, Layout::OddR, Wrap::None).unwrap();
    let spec = WorldSpec::new(recipe(Recipe::DEFAULT), 1);
    let base = Map::new(grid, &Rules::built_in());
    let numbers = spec.preview_field(&base, &"provinces".into(), &"l1".into(), &Progress::default()).unwrap();
    let in_provinces: Places =
        grid.coords().filter(|at| numbers[grid.index(*at)] > 0).map(Into::into).collect();
    let barren = &grid.coords().map(Place::from).collect::<Places>() - &in_provinces;
    assert!(groups(grid, in_provinces.clone()).iter().filter(|province| province.len() > 500).count() >= 6);
    let map = spec.generate(&base, &Progress::default()).unwrap();
    for floor in FLOORS {
        let hollow = having(&map, floor, &HOLLOW);
        let shares = [&in_provinces, &barren].map(|ground| share_among(ground, &hollow));
        assert!(shares[0] > 2.0 * shares[1], "{shares:?}");
        assert_eq!(groups(grid, walkable(&map, floor)).iter().filter(|cave| cave.len() > 100).count(), 1);
    }
}

#[test]
fn a_layer_that_is_made_again_between_two_that_stay_takes_up_their_water_and_fire() {
    for base in &twelve_worlds()[..3] {
        let only_l2 = WorldSpec::new(recipe(Recipe::DEFAULT).keeping(|id| *id != "l2"), 99);
        let map = only_l2.generate(base, &Progress::default()).unwrap();
        let water = having(&map, L2, &CAVE_WATERS);
        assert!(
            having(&map, L1, &["sump"]).is_subset(&water) && having(&map, L3, &["spring"]).is_subset(&water)
        );
        assert_eq!(having(&map, L2, &["magma_vent"]), having(base, L2, &["magma_vent"]));
    }
}

#[test]
fn passes_that_follow_causes_run_in_any_order() {
    let map = world(
        Grid::default(),
        &parsed(
            r#"layers: [
                (id: "l1", passes: [Galleries(), Watercourses(), Vents(), Caverns(), Links()]),
                (id: "l2", passes: [Caverns(), Vents(), Links(), Watercourses()]),
            ]"#,
        ),
        1,
    );
    assert!(
        !having(&map, L1, &["magma_vent"]).is_empty()
            && having(&map, L1, &["magma_vent"]) == having(&map, L2, &["magma_vent"])
    );
}
