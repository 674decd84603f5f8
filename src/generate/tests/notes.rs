//! The notes on passes that place nothing, and on extras that grow nowhere.

use super::*;

fn notes_of(grid: Grid, recipe: Recipe, seed: u64, rules: &std::sync::Arc<Rules>) -> Vec<String> {
    let made = WorldSpec::new(recipe, seed).generate_with_notes(&Map::new(grid, rules), &Progress::default());
    made.unwrap().1.iter().map(Note::to_string).collect()
}

/// The notes on a recipe of one layer.
fn notes_on(side: u32, layer: &str, passes: &str, rules: &std::sync::Arc<Rules>) -> Vec<String> {
    let text = format!(
        "(format: 2, settings: (pockets: 1, variety: 0), layers: [(id: {layer:?}, passes: [{passes}])])"
    );
    let grid = Grid::new(side, side, Layout::OddR, Wrap::None).unwrap();
    notes_of(grid, Recipe::parse(&text, rules).unwrap(), 1, rules)
}

/// The other built-in recipes each have a pass that finds no room in some seeds, and says so.
#[test]
fn recipes_whose_passes_all_have_room_get_no_note() {
    for name in ["caverns", "df_caverns", "karst", "volcanic"] {
        assert_eq!(notes_of(usual_grid(), recipe(name), 1, &Rules::built_in()), [""; 0], "{name}");
    }
}

#[test]
fn a_pass_says_why_it_placed_nothing() {
    const ICE: &str = "Poles(share: 1)";
    for (side, layer, before, pass, cause) in [
        (40, "surface", "", "Streams()", "put it after Seas"),
        (40, "surface", "", "Climate()", "`table` is empty"),
        (40, "surface", "Seas(), Poles(share: 1, terrain: \"ocean\")", "Ranges()", "no land"),
        (40, "surface", ICE, "Villages()", "no free lowland"),
        (40, "surface", ICE, "Starts()", "no free lowland"),
        (40, "surface", "", "Specials(share: 0.000001)", "raise its `share`"),
        (40, "l1", "", "Lakes()", "put it after Caverns"),
        (40, "l1", "", "Patches()", "put it after Caverns"),
        (40, "l1", "", "Chasms()", "put it after Caverns"),
        (40, "l1", "", "Collapses()", "put it after Caverns"),
        (40, "l1", "", "Landmarks()", "put it after Caverns"),
        (40, "l1", "", "Growth()", "put it after Caverns"),
        (40, "l1", "Caverns()", "Straits()", "put it after Lakes"),
        (40, "l1", "Caverns()", "Ruins()", "put it before Caverns"),
        (40, "l1", "Caverns()", "Branchwork()", "put it before Caverns"),
        (40, "l1", "Caverns()", "Spongework()", "put it before Caverns"),
        (40, "l1", "Caverns()", "Ramiform()", "put it before Caverns"),
        (40, "l1", "Caverns()", "Patches(share: 0.001)", "raise its `share`"),
        (40, "l1", "Caverns()", "Ore(ores: [])", "`ores` is empty"),
        (40, "magma_sea", "Caverns()", "Growth()", "no extra of the ruleset"),
        (10, "l1", "", "Rivers()", "`water_cap`"),
        (10, "l1", "", "LavaTubes()", "too little hollow space"),
        (10, "l1", "Caverns()", "Pockets()", "fewer than 60"),
    ] {
        let passes = if before.is_empty() { pass.into() } else { format!("{before}, {pass}") };
        let notes = notes_on(side, layer, &passes, &Rules::built_in());
        let (kind, _) = pass.split_once('(').unwrap();
        assert!(
            notes.len() == 1 && notes[0].starts_with(kind) && notes[0].contains(cause),
            "{passes}: {notes:?}"
        );
    }
}

#[test]
fn every_kind_of_pass_gets_a_note_on_a_layer_that_is_locked() {
    let grid = Grid::new(20, 20, Layout::OddR, Wrap::None).unwrap();
    let base = Map::new(grid, &Rules::built_in());
    for (layer, realm) in
        [("surface", crate::rules::Realm::Surface), ("l1", crate::rules::Realm::Underground)]
    {
        // A patch of a map brings no new players, so `Starts` has nothing to place.
        let passes: Vec<_> =
            Pass::all_for(realm).into_iter().filter(|pass| pass.kind() != "Starts").collect();
        let mut spec = WorldSpec::new(Recipe::default(), 1);
        spec.recipe.layers.push(LayerRecipe::new(layer.into(), passes.clone()));
        spec.recipe.settings.pockets = 0.5;
        spec.recipe.settings.lairs = if layer == "l1" { 0.5 } else { 0.0 };
        spec.recipe.settings.holds = true;
        spec.scope.within = Some(crate::grid::HexSet::new(grid));
        let (_, notes) = spec.generate_with_notes(&base, &Progress::default()).unwrap();
        assert_eq!(notes.len(), passes.len(), "{notes:?}");
    }
}

#[test]
fn a_mods_extra_that_grows_nowhere_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.mod.ron");
    for (habitat, cause) in [
        ("chance: 0.5", None),
        (r#"layers: ["l2"]"#, None),
        (r#"biomes: ["crystal"]"#, Some("none of its `biomes`")),
        (r#"on: ["cave_lake"]"#, Some("stands `on`")),
        (r#"near: ["gold_ore"]"#, Some("`near`")),
        ("chance: 0.000001", Some("`chance` was too low")),
    ] {
        std::fs::write(&file, format!(r#"(format: 2, extras: [(id: "moss", grows: [({habitat})])])"#))
            .unwrap();
        let notes =
            notes_on(40, "l1", "Caverns(), Growth()", &Rules::load(std::slice::from_ref(&file)).unwrap());
        assert_eq!(notes.len(), usize::from(cause.is_some()), "{habitat}: {notes:?}");
        assert!(notes.iter().zip(cause).all(|(note, cause)| note.contains(cause)), "{habitat}: {notes:?}");
    }
}
