//! What `Paint`, `Path`, `Place` and `Script` put down, and that the guarantees hold after them.

use super::*;
use crate::map::Plane;

/// The default recipe with further `fields`. Each of `passes` goes before the first pass of the given kind on its layer,
/// or at the end if the kind is empty.
fn caverns_with(fields: &str, passes: &[(&str, &str, &str)]) -> Recipe {
    let mut whole = recipe(Recipe::DEFAULT);
    for (layer, before, pass) in passes {
        let text = format!("(format: 3, fields: [{fields}], layers: [(id: {layer:?}, passes: [{pass}])])");
        let mut part = Recipe::parse_unchecked(&text).unwrap();
        part.fields.retain(|field| !whole.fields.contains(field));
        whole.fields.extend(part.fields);
        let own = &mut whole.layers.iter_mut().find(|own| own.id == *layer).unwrap().passes;
        let position = own.iter().position(|pass| pass.kind() == *before).unwrap_or(own.len());
        own.splice(position..position, part.layers.remove(0).passes);
    }
    whole
}

fn with_notes(recipe: &Recipe, seed: u64) -> (Map, String) {
    let base = Map::new(usual_grid(), &Rules::built_in());
    let (map, notes) =
        WorldSpec::new(recipe.clone(), seed).generate_with_notes(&base, &Progress::default()).unwrap();
    (map, notes.iter().map(Note::to_string).collect::<Vec<_>>().join("\n"))
}

/// A recipe with something of everything, at every stage of the work.
fn crowded_recipe() -> Recipe {
    caverns_with(
        r#"Line(id: "rift", width: 2), Points(id: "vent", within: "distance(rift) > 9 and distance(edge) > 9"), Ring(id: "ring", radius: 14)"#,
        &[
            (
                "surface",
                "",
                r#"Place(stamp: "undercity", per: "player", turn: "random", mask: "distance(rift or vent) > 7")"#,
            ),
            ("l1", "Vents", r#"Paint(terrain: "chasm", mask: "rift", through: ["l2"])"#),
            (
                "l1",
                "Links",
                r#"Paint(terrain: "cave_lake", mask: "ring and hollow"), Place(stamp: "pillared_hall", count: 2)"#,
            ),
            (
                "l1",
                "",
                r#"Paint(state: "solid_rock", mask: "abs(x - 0.5) < 0.03"), Place(connection: "mine_shaft", count: 3)"#,
            ),
            (
                "l2",
                "Links",
                r#"Paint(terrain: "magma", mask: "distance(vent) < 3"), Path(from: "distance(vent) < 3", terrain: "lava_tube", width: 2)"#,
            ),
            (
                "l2",
                "",
                r#"Place(unit: "engineer", density: 5, owner: "nearest"), Place(stamp: "lost_vault", late: true)"#,
            ),
            (
                "l3",
                "Links",
                r#"Paint(terrain: "chasm", mask: "rift"), Path(from: "starts", to: "centre", state: "finished_cavern")"#,
            ),
            (
                "l3",
                "",
                r#"Place(state: "raw_cavern", resource: "gem_ore", radius: 1, count: 2, joined: false)"#,
            ),
        ],
    )
}

#[test]
fn general_passes_keep_the_guarantees_in_every_layout_and_wrap() {
    let mut recipe = crowded_recipe();
    recipe.settings.pockets = 0.01;
    let grids: Vec<_> = every_grid(80, 56).collect();
    (0..world_count(grids.len())).into_par_iter().for_each(|seed| {
        let grid = grids[seed % grids.len()];
        assert_guarantees(&world(grid, &recipe, seed as u64), &recipe, &format!("seed {seed}, {grid:?}"));
    });
}

#[test]
fn general_passes_give_the_same_bytes_on_any_number_of_threads_and_when_made_again() {
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| world(usual_grid(), &crowded_recipe(), 1))
    };
    let map = on_threads(1);
    assert!(bytes(&on_threads(8)) == bytes(&map));
    assert!(bytes(&made_again(&map)) == bytes(&map));
}

#[test]
fn under_a_symmetry_every_player_gets_a_copy_of_everything() {
    for symmetry in ["half_turn", "both_mirrors", "three_way"] {
        let mut recipe = crowded_recipe();
        recipe.set("symmetry", symmetry).unwrap();
        recipe.set("land", "0.9").unwrap();
        let grid = Grid::new(120, 91, Layout::OddR, Wrap::None).unwrap();
        let map = world(grid, &recipe, 3);
        assert_playable(&map, symmetry);
        for motion in recipe.settings.symmetry().motions(grid.into()) {
            let images = |places: &Places| -> Places {
                places
                    .iter()
                    .filter_map(|place| motion.coord(grid, (*place).into()))
                    .map(Place::from)
                    .collect()
            };
            for layer in [L1, L2, L3] {
                let things =
                    ["chasm", "magma", "lava_tube", "finished_cavern"].map(|id| having(&map, layer, &[id]));
                let objects = [Class::Unit, Class::Building].map(|class| places_of(&map, class, layer));
                for (number, places) in things.iter().chain(&objects).enumerate() {
                    assert!(images(places) == *places, "{symmetry}, {layer:?}, set {number}");
                }
            }
        }
        let owners = |class| -> Vec<_> {
            let objects = map.objects.iter().filter(|object| object.class == class);
            let mut owners: Vec<_> = objects.map(|object| object.owner.clone()).collect();
            owners.sort();
            owners
        };
        assert_eq!(owners(Class::City), owners(Class::Start), "{symmetry}");
        let units = owners(Class::Unit);
        let counts: BTreeSet<_> = owners(Class::Start)
            .iter()
            .map(|player| units.iter().filter(|owner| *owner == player).count())
            .collect();
        assert!(
            counts.len()
                <= owners(Class::Start).len() / recipe.settings.symmetry().motions(grid.into()).len()
        );
    }
}

#[test]
fn a_rift_painted_first_stays_whole_and_both_sides_can_be_reached() {
    let rift =
        ("l1", "Vents", r#"Paint(terrain: "chasm", mask: "rift", through: ["l2", "l3"], region: "rift")"#);
    let map = world(usual_grid(), &caverns_with(r#"Line(id: "rift", direction: "north_south")"#, &[rift]), 1);
    let line = region(&map, "rift");
    assert_eq!(line.iter().map(|(_, row)| row).collect::<BTreeSet<_>>().len(), 64);
    for layer in [L1, L2, L3] {
        assert!(line.is_subset(&having(&map, layer, &["chasm"])));
        assert!(groups(map.grid(), walkable(&map, layer)).len() >= 2);
    }
    assert_playable(&map, "rift");
}

#[test]
fn a_cave_that_no_entrance_can_reach_gets_a_causeway() {
    let recipe = parsed(
        r#"layers: [(id: "surface", passes: [Paint(terrain: "ocean", mask: "x > 0.4")]),
            (id: "l1", passes: [Paint(terrain: "chasm", mask: "column == 30"), Caverns(), Links()])]"#,
    );
    let map = world(Grid::new(60, 30, Layout::OddR, Wrap::None).unwrap(), &recipe, 1);
    assert_eq!((having(&map, L1, &["chasm"]).len(), groups(map.grid(), walkable(&map, L1)).len()), (29, 1));
}

#[test]
fn paint_takes_its_share_and_follows_its_weight() {
    let painted = |parameters: &str| {
        let recipe = parsed(&format!(
            "layers: [(id: \"surface\", passes: [Paint(terrain: \"forest\", {parameters})])]"
        ));
        having(&world(Grid::new(100, 100, Layout::OddR, Wrap::None).unwrap(), &recipe, 1), TOP, &["forest"])
    };
    // Four standard deviations of 10,000 draws are under 200.
    assert!(painted("share: 0.3").len().abs_diff(3000) < 200);
    let weighted = painted(r#"weight: "x""#);
    let western = weighted.iter().filter(|(column, _)| *column < 50).count();
    assert!(western.abs_diff(1240) < 150 && weighted.len().abs_diff(5000) < 200, "{western}");
}

#[test]
fn paint_leaves_out_what_would_break_a_guarantee_and_says_why() {
    for (layer, pass, cause) in [
        (
            "l1",
            r#"Paint(terrain: "lava_tube", mask: "distance(centre) < 2 and not grow(water or hot, 1)")"#,
            "a lava tube must be at",
        ),
        (
            "l1",
            r#"Paint(terrain: "magma", mask: "grow(water, 1) and not water")"#,
            "water may not touch lava",
        ),
        ("l1", r#"Paint(state: "solid_rock", mask: "terrain is underground_river")"#, "must stay whole"),
        ("l1", r#"Paint(state: "rubble", mask: "entrances")"#, "objects stand in the way"),
        ("l1", r#"Paint(biome: "bloodthorn", mask: "hollow")"#, "does not belong"),
        ("l1", r#"Paint(resource: "gold_ore", mask: "x > 2")"#, "selects no hex"),
        ("surface", r#"Paint(extras: ["road"], mask: "water")"#, "does not belong"),
    ] {
        let recipe = caverns_with("", &[(layer, "", pass)]);
        let (map, notes) = with_notes(&recipe, 1);
        assert!(notes.starts_with("Paint") && notes.contains(cause), "{pass}: {notes}");
        assert_guarantees(&map, &recipe, pass);
    }
    let flood = caverns_with("", &[("l1", "Links", r#"Paint(terrain: "cave_lake", mask: "passable")"#)]);
    assert_guarantees(&world(usual_grid(), &flood, 1), &flood, "flood");
    let regrown =
        caverns_with("", &[("l1", "", r#"Paint(biome: "barren", resource: "gem_ore", mask: "hollow")"#)]);
    assert_guarantees(&world(usual_grid(), &regrown, 1), &regrown, "plants under a new biome and a new ore");
    let villages = caverns_with("", &[("surface", "", r#"Paint(extras: ["village"])"#)]);
    assert_eq!(having(&world(usual_grid(), &villages, 1), TOP, &["village"]).len(), 500);
}

#[test]
fn paths_join_the_parts_of_a_set_and_rays_leave_it_in_all_directions() {
    let recipe = parsed(
        r#"fields: [Points(id: "towns", count: 6, spacing: 12), Formula(id: "pool", value: "distance(centre) <= 2")], layers: [
            (id: "surface", passes: [Paint(terrain: "lake", mask: "column == 40 and row > 3 and not towns"),
                Paint(terrain: "hills", mask: "towns"), Path(from: "towns", to: "towns", extras: ["road"])]),
            (id: "l1", passes: [Paint(terrain: "magma", mask: "pool"), Path(from: "pool", terrain: "lava_tube", rays: 4, length: 15, winding: 0)])]"#,
    );
    let map = world(usual_grid(), &recipe, 1);
    let roads = groups(map.grid(), having(&map, TOP, &["road"]));
    assert!(roads.len() == 1 && having(&map, TOP, &["hills"]).is_subset(&roads[0]));
    assert!(roads[0].is_disjoint(&having(&map, TOP, &["lake"])));
    let pool = having(&map, L1, &["magma"]);
    let rays = groups(map.grid(), having(&map, L1, &["lava_tube"]));
    assert_eq!((pool.len(), rays.iter().map(Places::len).collect::<Vec<_>>()), (19, vec![15; 4]));
    assert!(rays.iter().all(|ray| !ray.is_disjoint(&within(map.grid(), &pool, 1))));
}

#[test]
fn place_meets_its_count_its_spacing_and_its_ranking_or_says_why_not() {
    let units = |parameters: &str| {
        let (map, notes) = with_notes(
            &caverns_with("", &[("l3", "", &format!("Place(unit: \"engineer\", {parameters})"))]),
            1,
        );
        (places_of(&map, Class::Unit, L3), map, notes)
    };
    let (spaced, map, notes) = units("count: 12, spacing: 9");
    let (grid, floor) = (map.grid(), walkable(&map, L3));
    assert!(spaced.len() == 12 && spaced.is_subset(&floor) && notes.is_empty());
    assert!(spaced.iter().all(|unit| (&within(grid, &[*unit].into(), 8) & &spaced).len() == 1));
    assert_eq!(units("density: 20, mask: \"passable\"").0.len(), (floor.len() + 25) / 50);

    let starts = places_of(&map, Class::Start, TOP);
    let to_starts =
        |place: &Place| starts.iter().map(|start| grid.distance((*start).into(), (*place).into())).min();
    assert_eq!(
        units("farthest: \"starts\"").0.iter().map(to_starts).max(),
        floor.iter().map(to_starts).max()
    );
    assert_eq!(units("nearest: \"starts\"").0.iter().map(to_starts).min(), floor.iter().map(to_starts).min());

    assert!(units("count: 6, mask: \"rock\"").2.contains("placed 0 of 6: there is no ground"));
    assert!(
        units("count: 6, spacing: 500")
            .2
            .contains("placed 1 of 6: its `mask` has no room for more at its `spacing`")
    );
}

#[test]
fn place_counts_for_each_player_and_for_each_area() {
    let recipe = caverns_with(
        "",
        &[
            ("surface", "", r#"Place(city: true, per: "player", label: "Seat of {player}", radius: 1)"#),
            (
                "l2",
                "Links",
                r#"Place(state: "finished_cavern", radius: 1, count: 3, spacing: 8, region: "lair", label: "Lair {n}")"#,
            ),
            ("l2", "", r#"Place(unit: "engineer", count: 2, per: "area", mask: "region is lair")"#),
        ],
    );
    let map = world(usual_grid(), &recipe, 1);
    let of_class = |class| map.objects.iter().filter(move |object| object.class == class);
    assert_eq!(of_class(Class::City).count(), 4);
    for (city, start) in of_class(Class::City).zip(of_class(Class::Start)) {
        assert_eq!((city.at, &city.owner), (start.at, &start.owner));
        assert_eq!(city.name, format!("Seat of {}", map.owner_title(&start.owner)));
        assert_eq!(
            having(&map, TOP, &[start.owner.as_str()]),
            within(map.grid(), &[start.at.into()].into(), 1)
        );
    }
    for number in 1..=3 {
        let lair = region(&map, &format!("lair_{number}"));
        assert_eq!((&lair & &places_of(&map, Class::Unit, L2)).len(), 2);
        assert!(
            of_class(Class::Label)
                .any(|label| label.name == format!("Lair {number}") && lair.contains(&label.at.into()))
        );
    }
    let other = WorldSpec::new(recipe, 2).generate(&map, &Progress::default()).unwrap();
    let lairs = other.metadata().regions.iter().filter(|region| region.id.as_str().starts_with("lair"));
    assert_eq!(lairs.count(), 3, "the regions of the old seed must go");
}

#[test]
fn a_stamp_is_put_down_whole_through_its_layers_for_its_owner() {
    let recipe =
        caverns_with("", &[("surface", "", r#"Place(stamp: "undercity", per: "player", turn: "120")"#)]);
    let (map, notes) = with_notes(&recipe, 1);
    assert!(!notes.contains("Place"), "{notes}");
    let stamp = crate::file::parse_map(
        include_str!("../../../assets/stamps/undercity.stamp.ron"),
        Syntax::Ron,
        map.rules(),
    )
    .unwrap();
    let cities: Vec<_> = map.objects.iter().filter(|object| object.class == Class::City).collect();
    assert_eq!(cities.len(), 4);
    for city in cities {
        let image = |at: Coord| {
            let offset = stamp.grid().hex(at) - stamp.grid().hex(Coord::new(4, 4));
            map.grid()
                .coord(map.grid().hex(city.at) + crate::grid::HexTransform::clockwise(2).apply(offset))
                .unwrap()
        };
        for layer in [L1, L2, L3] {
            for at in stamp.grid().coords().filter(|at| stamp.hex(layer, *at).hollow) {
                let hex = map.hex(layer, image(at));
                assert_eq!(
                    (&hex.content[Plane::State], &hex.owner),
                    (&stamp.hex(layer, at).content[Plane::State], &city.owner)
                );
            }
        }
        for object in stamp.objects.iter() {
            let is_copy = |other: &std::sync::Arc<crate::map::Object>| {
                (&other.kind, &other.layer) == (&object.kind, &object.layer)
            };
            assert!(map.objects.at(image(object.at)).iter().any(is_copy), "{object:?}");
        }
    }
    assert_guarantees(&map, &recipe, "holds");
}

#[test]
fn general_passes_leave_locked_hexes_alone() {
    let mut base = world(usual_grid(), &recipe(Recipe::DEFAULT), 5);
    let hexes: Vec<_> = base.grid().coords().filter(|at| (30..60).contains(&at.column)).collect();
    base.metadata_mut().regions.push(crate::map::Region {
        id: Scope::LOCKED.into(),
        hexes: hexes.clone(),
        ..crate::map::Region::default()
    });
    let map = WorldSpec::new(crowded_recipe(), 6).generate(&base, &Progress::default()).unwrap();
    for layer in base.layer_indices() {
        assert!(
            hexes.iter().all(|at| map.hex(layer, *at).content == base.hex(layer, *at).content),
            "{layer:?}"
        );
    }
}

#[cfg(feature = "scripts")]
#[test]
fn a_script_pass_has_values_a_mask_and_fields_and_is_recorded_in_the_map() {
    const STRIPES: &str = "-- @value gap 4 2..9 How far apart the stripes are
for row = 0, map.height - 1, values.gap do
    for column = 0, map.width - 1 do
        if map:get('surface', 'terrain', column, row) ~= 'ocean' then map:set(layer, 'state', column, row, 'finished_cavern') end
    end
end";
    let mut recipe = caverns_with(
        "",
        &[("l2", "RuinedTowns", r#"Script(file: "stripes.lua", reads: ["surface"], mask: "column < 20")"#)],
    );
    recipe.files.insert("stripes.lua".into(), STRIPES.into());
    recipe.set("l2.script.gap", "7").unwrap();
    recipe.set("l2.ruinedtowns.density", "0").unwrap();
    let map = world(usual_grid(), &recipe, 1);
    let stripes: Places =
        map.grid().coords().map(Place::from).filter(|(column, row)| *column < 20 && row % 7 == 0).collect();
    assert_eq!(having(&map, L2, &["finished_cavern"]), &stripes - &having(&map, TOP, &["ocean"]));
    assert_guarantees(&map, &recipe, "stripes");
    assert!(bytes(&made_again(&map)) == bytes(&map));

    let error = |recipe: &Recipe| {
        WorldSpec::new(recipe.clone(), 1).generate(&map, &Progress::default()).unwrap_err().to_string()
    };
    recipe.set("l2.script.reads", "").unwrap();
    assert!(
        error(&recipe).contains("stripes.lua, line 4") && error(&recipe).contains("reads"),
        "{}",
        error(&recipe)
    );
    recipe.set("l2.script.gap", "70").unwrap();
    assert!(error(&recipe).contains("from 2 to 9"), "{}", error(&recipe));
}
