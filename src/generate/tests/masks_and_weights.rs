//! Masks and weights on the special passes, and what passes report.

use super::*;

const SURFACE_GROUND: &str = "Seas(scale: 8), Ranges(scale: 8), ";
const CAVES: &str = "Caverns(), ";
const LAKES: &str = "Caverns(), Lakes(scale: 3, share: 0.05), ";
const TUNNELS: &str = "Caverns(scale: 4), ";

/// Each special pass with its layer, the passes that it needs before it, and values under which it makes many things.
const SPECIAL_PASSES: [(&str, &str, &str, &str); 36] = [
    ("surface", "", "Seas", "scale: 8,"),
    ("surface", "", "Ranges", "scale: 8,"),
    ("surface", "", "Poles", "share: 0.2,"),
    ("surface", "", "Climate", r#"table: [["desert", "swamp"]],"#),
    ("surface", SURFACE_GROUND, "Streams", ""),
    ("surface", "", "Specials", ""),
    ("surface", "", "Villages", ""),
    ("surface", "", "Starts", ""),
    ("surface", "", "Craters", "density: 1.5, radius: 1,"),
    ("surface", "", "Dolines", "density: 3, length: 5,"),
    ("surface", "Starts(), ", "Holds", ""),
    ("l1", "", "Vents", "density: 1.5, tubes: 0,"),
    ("l1", "", "Watercourses", "density: 1.5, length: 12, lake_size: 4,"),
    ("l1", "", "Galleries", "share: 1,"),
    ("l1", "", "RuinedTowns", "density: 1.5, size: 40,"),
    ("l1", CAVES, "Lairs", "density: 1.5,"),
    ("l1", CAVES, "Names", "density: 0.6,"),
    ("l1", "", "Ruins", "density: 1, size: 4,"),
    ("l1", "", "Rivers", "density: 1, length: 12, tributaries: 0,"),
    ("l1", "", "LavaTubes", "density: 1, length: 12,"),
    ("l1", "", "Branchwork", "scale: 10, share: 0.2,"),
    ("l1", "", "Network", "size: 6, share: 0.2,"),
    ("l1", "", "Anastomotic", "length: 14, share: 0.2,"),
    ("l1", "", "Spongework", "scale: 6,"),
    ("l1", "", "Ramiform", "size: 6, share: 0.2,"),
    ("l1", "", "Caverns", ""),
    ("l1", CAVES, "Lakes", "scale: 5,"),
    ("l1", LAKES, "Straits", ""),
    ("l1", CAVES, "Landmarks", "radius: 0, density: 1,"),
    ("l1", CAVES, "Patches", ""),
    ("l1", CAVES, "Chasms", "density: 1, length: 6,"),
    ("l1", TUNNELS, "Collapses", ""),
    ("l1", "", "Pockets", ""),
    ("l1", CAVES, "Ore", ""),
    ("l1", CAVES, "Growth", ""),
    ("l1", CAVES, "Links", ""),
];

fn one_layer(layer: &str, passes: &str) -> Recipe {
    let rivers_below =
        r#"(id: "l2", water_cap: 0.5, passes: [Watercourses(density: 3, length: 12, lake_size: 4)])"#;
    let below = if passes.contains("Galleries") { rivers_below } else { "" };
    let settings = "pockets: 0.5, lairs: 0.5, holds: true, variety: 0";
    parsed(&format!("settings: ({settings}), layers: [(id: {layer:?}, passes: [{passes}]), {below}]"))
}

/// The hexes that the last pass of a recipe of one layer changes or puts an object on. The passages that `Links` digs
/// are left out.
fn work_of_last_pass(recipe: &Recipe) -> Places {
    let LayerRecipe { id, passes, .. } = &recipe.layers[0];
    let base = Map::new(usual_grid(), &Rules::built_in());
    let spec = WorldSpec::new(recipe.clone(), 1);
    let alone = spec.preview_pass(&base, id, passes.len() - 1, &Progress::default()).unwrap();
    let layer = alone.layer(alone.layer_index(id).unwrap());
    let is_links = matches!(passes.last(), Some(Pass::Links(_)));
    let changed = usual_grid().coords().filter(|at| layer.cell(*at) != layer.blank() && !is_links);
    changed.chain(alone.objects.iter().map(|object| object.at)).map(Into::into).collect()
}

fn share_in_west(places: &Places) -> f64 {
    places.iter().filter(|(column, _)| *column < 48).count() as f64 / places.len() as f64
}

#[test]
fn every_special_pass_keeps_to_its_mask_and_follows_its_weight() {
    let special: Vec<_> = Pass::all().into_iter().filter(|pass| !pass.is_general()).collect();
    assert!(special.iter().all(|pass| SPECIAL_PASSES.iter().any(|row| row.2 == pass.kind())));
    let mut faults = Vec::new();
    for (layer, before, kind, values) in SPECIAL_PASSES {
        let work =
            |more: &str| work_of_last_pass(&one_layer(layer, &format!("{before}{kind}({values} {more})")));
        let plain = work("");
        let masked = work(r#"mask: "column < 48""#);
        let [west, east] = ["<", ">="].map(|sign| work(&format!(r#"weight: "if(column {sign} 48, 40, 1)""#)));
        // The weight of `Straits` steers straits between given lakes, and so cannot move many to one side.
        // That of `Holds` moves each hold by only a few hexes, since it stays near its start.
        let least_shift = match kind {
            "Straits" => 0.0,
            "Holds" => -0.1,
            _ => 0.3,
        };
        let checks = [
            ("it leaves its mask", share_in_west(&masked) == 1.0),
            ("it crowds its mask", kind == "Starts" || masked.len() as f64 <= 0.75 * plain.len() as f64),
            ("it ignores its weight", share_in_west(&west) - share_in_west(&east) > least_shift),
            ("an even weight changes it", work(r#"weight: "7""#) == plain),
        ];
        let counts = [&plain, &masked, &west, &east].map(|places| (places.len(), share_in_west(places)));
        faults.extend(
            checks.iter().filter(|check| !check.1).map(|check| format!("{kind}: {}: {counts:?}", check.0)),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn masks_on_every_pass_keep_the_guarantees() {
    let mut recipe = recipe(Recipe::DEFAULT);
    for layer in &mut recipe.layers {
        for pass in layer.passes.iter_mut().filter(|pass| pass.kind() != "Caverns") {
            let mut mask = pass.parameters().into_iter().find(|parameter| parameter.name == "mask").unwrap();
            mask.set("abs(x - 0.5) > 0.1").unwrap();
        }
    }
    for seed in 0..world_count(2) as u64 {
        assert_guarantees(&world(usual_grid(), &recipe, seed), &recipe, &format!("seed {seed}"));
    }
}

#[test]
fn caverns_with_masks_each_take_the_layers_openness_of_their_part() {
    let hollow = |passes: &str| {
        let map = world(usual_grid(), &one_layer("l1", passes), 1);
        assert_playable(&map, passes);
        let hollow = having(&map, L1, &HOLLOW);
        let west = hollow.iter().filter(|(column, _)| *column < 32).count();
        [west as f64 / (32.0 * 64.0), (hollow.len() - west) as f64 / (64.0 * 64.0)]
    };
    let [west, east] = hollow(r#"Caverns(mask: "column < 32"), Chasms(), Pockets(density: 0), Links()"#);
    assert!((west - 0.3).abs() < 0.02 && east < 0.01, "{west} {east}");
    let [west, east] =
        hollow(r#"Caverns(mask: "column < 32", scale: 4), Caverns(mask: "column >= 32"), Links()"#);
    assert!((west - 0.3).abs() < 0.02 && (east - 0.3).abs() < 0.02, "{west} {east}");
}

#[test]
fn a_mask_on_ore_or_growth_moves_no_wall_and_no_entrance() {
    let usual = recipe(Recipe::DEFAULT);
    let mut masked = usual.clone();
    masked.set("all.ore.mask", "x < 0.5").unwrap();
    masked.set("all.growth.mask", "y < 0.5").unwrap();
    let [before, after] = [usual, masked].map(|recipe| world(usual_grid(), &recipe, 1));
    for layer in [TOP, L1, L2, L3] {
        assert_eq!(walkable(&before, layer), walkable(&after, layer));
        assert_eq!(places_of(&before, Class::Connection, layer), places_of(&after, Class::Connection, layer));
    }
}

fn reported(recipe: Recipe) -> (Map, String, String) {
    let base = Map::new(usual_grid(), &Rules::built_in());
    let world = WorldSpec::new(recipe, 1).generate_with_reports(&base, true, &Progress::default()).unwrap();
    let notes: Vec<_> = world.notes.iter().map(Note::to_string).collect();
    let reports: Vec<_> = world.reports.iter().flat_map(PassReport::lines).collect();
    (world.map, notes.join("\n"), reports.join("\n"))
}

#[test]
fn a_mask_without_room_costs_no_player_a_start_and_no_cave_its_way_in() {
    let (map, notes, _) = reported(parsed(
        r#"layers: [(id: "surface", passes: [Starts(mask: "centre")]), (id: "l1", passes: [Caverns(), Links(mask: "0")])]"#,
    ));
    assert_playable(&map, "masks without room");
    assert_eq!(places_of(&map, Class::Start, TOP).len(), 4);
    assert!(
        notes.contains("Starts (pass 1 on surface) placed 1 of 4") && notes.contains("entrances lie outside"),
        "{notes}"
    );
}

#[test]
fn a_layer_that_general_passes_hollow_too_much_gets_a_note() {
    let (_, notes, _) =
        reported(one_layer("l1", r#"Paint(state: "raw_cavern", mask: "column < 48"), Caverns(), Links()"#));
    assert!(notes.contains("l1 is 50% hollow instead of 30%"), "{notes}");
}

#[test]
fn every_pass_reports_what_it_placed_and_what_it_reads() {
    let (map, notes, reports) = reported(parsed(
        r#"settings: (variety: 0), fields: [Formula(id: "west", value: "column < 10 and surface.passable")], layers: [
            (id: "l1", passes: [
                Rivers(density: 0.3, tributaries: 0), Caverns(), Ruins(density: 20), Lakes(chance: 0), Ore(density: 0),
                Paint(name: "seam", resource: "gold_ore", mask: "west and row == 0", through: ["l2"]),
            ]),
            (id: "l2", passes: [Ruins(density: 20)]),
        ]"#,
    ));
    // 96 × 64 hexes at 0.3 in a thousand are 1.8 rivers, and at 20 in a thousand they are 122.9 ruins.
    assert_eq!(groups(map.grid(), having(&map, L1, &["underground_river"])).len(), 2);
    for line in [
        "Rivers (pass 1 on l1): 2 of 2 rivers\n",
        "Ruins (pass 3 on l1): 0 of 123 ruins: earlier passes have dug all the hollow space",
        "Lakes (pass 4 on l1): not run: its `chance` is 0\n",
        "Ore (pass 5 on l1): none asked for\n",
        "Paint \"seam\" (pass 6 on l1): 10 hexes\n    on l2, 10 hexes\n    reads field west; layer surface\n",
        " of 123 ruins: no hollow space is left for it",
    ] {
        assert!(reports.contains(line), "{line} is not in:\n{reports}");
    }
    assert!(
        notes.lines().count() == 1 && notes.starts_with("Ruins (pass 3 on l1) placed nothing"),
        "{notes}"
    );
}
