//! The surface of generated worlds, the seams of fields, the fairness of starts, and symmetry.

use super::*;
use crate::map::LayerIndex;
use crate::map::standard_layers::TOP;
use crate::survey::{Figures, fairness};

#[test]
fn a_surface_has_the_land_masses_asked_for() {
    let masses = |name: &str, seed| {
        let mut recipe = recipe(name).keeping(|id| *id != "surface");
        recipe.layers[0].passes.truncate(1);
        let map = world(usual_grid(), &recipe, seed);
        let land = walkable(&map, TOP);
        assert!((land.len() as f64 / 6144.0 - recipe.settings.land).abs() < 0.02);
        let mut shares: Vec<_> =
            groups(map.grid(), land.clone()).iter().map(|mass| 100 * mass.len() / land.len()).collect();
        shares.sort_by_key(|share| std::cmp::Reverse(*share));
        shares
    };
    for seed in 1..=8 {
        let [one, two, islands] = ["df_caverns", "caverns", "volcanic"].map(|name| masses(name, seed));
        assert!(
            one[0] >= 85 && two[1] >= 20 && islands.len() >= 4,
            "seed {seed}: {one:?} {two:?} {islands:?}"
        );
    }
}

#[test]
fn ice_lies_at_the_poles_jungle_at_the_equator_and_rivers_run_down_to_the_water() {
    for (seed, grid) in (1..).zip(every_grid(96, 64).step_by(3)) {
        let map = world(grid, &recipe("caverns").keeping(|id| *id != "surface"), seed);
        let latitude = |id| {
            let places = having(&map, TOP, &[id]);
            places.iter().map(|(_, row)| (2 * row + 1).abs_diff(64) as usize).sum::<usize>() / places.len()
        };
        assert!(latitude("glacier") > 56 && latitude("tundra") > 2 * latitude("jungle"));
        // The search goes up each river from its mouth or its doline, and may never step down.
        let [rivers, hills, peaks] = ["river", "hills", "mountains"].map(|id| having(&map, TOP, &[id]));
        let height =
            |place: &Place| usize::from(hills.contains(place)) + 2 * usize::from(peaks.contains(place));
        let mut drained = having(&map, TOP, &["doline"]);
        let mut frontier: Vec<_> = having(&map, TOP, &SEAS).union(&drained).copied().collect();
        while let Some(place) = frontier.pop() {
            frontier.extend(neighbours(grid, place).filter(|next| {
                rivers.contains(next) && height(next) >= height(&place) && drained.insert(*next)
            }));
        }
        assert!(rivers.len() > 40 && drained == rivers, "seed {seed}: {:?}", &rivers - &drained);
        assert!(
            having(&map, TOP, &["village"]).len() >= 5
                && !having(&map, TOP, &["wheat", "fish", "coal"]).is_empty()
        );
    }
}

#[test]
fn every_kind_of_field_is_as_smooth_across_a_seam_as_anywhere() {
    let recipe = recipe_with_every_field();
    for (seed, grid) in (0..).zip(every_grid(50, 44).filter(|grid| grid.wrap() == Wrap::Both)) {
        for id in recipe.fields.iter().filter(|field| field.is_noise_kind()).map(Field::id) {
            let values = WorldSpec::new(recipe.clone(), seed)
                .preview_field(
                    &Map::new(grid, &Rules::built_in()),
                    id,
                    &"surface".into(),
                    &Progress::default(),
                )
                .unwrap();
            // `step` sums the differences between one column or row and the next. The last step is across the seam.
            for (lines, length, turn) in [(50, 44, false), (44, 50, true)] {
                let value = |line: u32, place: u32| {
                    values[grid.index(if turn { Coord::new(place, line) } else { Coord::new(line, place) })]
                };
                let step = |line| {
                    (0..length)
                        .map(|place| u32::from(value(line, place).abs_diff(value((line + 1) % lines, place))))
                        .sum::<u32>()
                };
                let roughest = (0..lines - 1).map(step).max().unwrap();
                let seam = step(lines - 1);
                assert!(roughest > length && 4 * seam < 5 * roughest, "{id} {grid:?}: {seam} and {roughest}");
            }
        }
    }
}

#[test]
fn starts_are_apart_and_fair_and_a_tournaments_are_alike() {
    for (seed, grid) in (1..).zip(every_grid(96, 64).step_by(2)) {
        let map = world(grid, &recipe("caverns"), seed);
        let starts: Vec<Coord> = places_of(&map, Class::Start, TOP).into_iter().map(Into::into).collect();
        assert_eq!((starts.len(), map.metadata().players.len()), (4, 4));
        assert!(
            starts
                .iter()
                .all(|one| starts.iter().all(|other| one == other || grid.distance(*one, *other) >= 12)),
            "seed {seed}"
        );
        assert!(
            Figures::of(&map, &Progress::default()).unwrap().get(&Id::NONE, "fairness") >= Some(0.7),
            "seed {seed}"
        );

        let standings = fairness(&world(grid, &recipe("tournament"), seed), &Progress::default()).unwrap();
        assert!(
            standings.len() == 4 && standings.iter().all(|standing| standing.figures == standings[0].figures),
            "seed {seed}: {standings:?}"
        );
    }
}

#[test]
fn every_symmetry_gives_each_copy_the_same_hexes_and_connections() {
    use crate::grid::Symmetry::{BothMirrors, HalfTurn, LeftRight, SixWay, ThreeWay, TopBottom};
    let all = [
        ("left_right", LeftRight),
        ("top_bottom", TopBottom),
        ("both_mirrors", BothMirrors),
        ("half_turn", HalfTurn),
        ("three_way", ThreeWay),
        ("six_way", SixWay),
    ];
    for (seed, ((name, symmetry), grid)) in (0..).zip(all.into_iter().cycle().zip(every_grid(60, 56))) {
        let mut recipe = recipe("tournament");
        recipe.set("symmetry", name).unwrap();
        let map = world(grid, &recipe, seed);
        let motions = symmetry.motions(grid.into());
        assert_playable(&map, name);
        assert_eq!(map.metadata().players.len(), 4_usize.next_multiple_of(motions.len()));
        for at in grid.coords() {
            let Some(copies) =
                motions.iter().map(|motion| motion.coord(grid, at)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let column = |at| {
                (
                    (0..4).map(|layer| &map.hex(LayerIndex::new(layer), at).content).collect::<Vec<_>>(),
                    map.objects.at(at).len(),
                )
            };
            assert!(copies.into_iter().all(|copy| column(copy) == column(at)), "{name} {grid:?} {at}");
        }
    }
}
