//! A modder's day in the window. Its part without a display is in the integration tests.

use super::*;
use crate::editor::Generator;
use crate::generate::{Recipe, WorldSpec};
use crate::map::LayerIndex;

impl User {
    fn generator(&self) -> &Generator {
        self.tab().generator.as_ref().unwrap()
    }

    pub(super) fn world(&self) -> Map {
        self.generator().current_world(self.map()).unwrap().clone()
    }

    /// As another program would, and waits for the editor to notice.
    fn rewrite(&mut self, path: &Path, old: &str, new: &str) -> &mut Self {
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.contains(old));
        std::fs::write(path, text.replace(old, new)).unwrap();
        self.0.state_mut().editor.look_at_files();
        self.wait()
    }
}

fn having(map: &Map, layer: LayerIndex, test: impl Fn(&crate::map::HexKind) -> bool) -> Vec<Coord> {
    map.grid().coords().filter(|at| test(map.hex(layer, *at))).collect()
}

#[test]
fn a_modder_makes_a_pack_of_cavern_worlds() {
    let (folder, example) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/mods/frostdeep"));
    std::fs::create_dir(folder.path().join("art")).unwrap();
    let [mod_file, recipe_file, ..] =
        ["frostdeep.mod.ron", "frostdeep.recipe.ron", "art/frost_fern.svg", "art/rime_berry.png"].map(
            |name| {
                std::fs::copy(example.join(name), folder.path().join(name)).unwrap();
                folder.path().join(name)
            },
        );

    // Adds a biome, an ore and a layer in a text file and sees them appear on save, or an error with its line.
    let mut user = User::underground();
    user.command("add a mod").choose_file(&mod_file).choose_ink("starmetal").dab((3, 3));
    assert_eq!(user.count(1, Plane::Resource, "starmetal"), 1);
    user.rewrite(&mod_file, "id: \"starmetal\",", "id: \"starmetal\", name: \"Moon Iron\",");
    assert!(user.hover(MAP, (3, 3)).reads("Moon Iron"));
    user.rewrite(&mod_file, "\"ice_sheet\"", "\"ice_shet\"");
    assert!(user.reads("line 14") && user.reads("the nearest is \"ice_sheet\"") && user.reads("Moon Iron"));
    assert!(!user.rewrite(&mod_file, "\"ice_shet\"", "\"ice_sheet\"").reads("line 14"));

    // The same goes for the recipe.
    let first =
        user.command("open a recipe").choose_file(&recipe_file).press(Key::Num4).press(Key::PageDown).world();
    let ore = |map: &Map| having(map, LayerIndex::new(4), |hex| hex.content[Plane::Resource] == "starmetal");
    let rich = user.rewrite(&recipe_file, "density: 3", "density: 12.0").world();
    assert!(ore(&rich).len() > 2 * ore(&first).len());
    assert!(user.rewrite(&recipe_file, "12.0", "120.0").reads("density is 120") && user.world() == rich);
    user.rewrite(&recipe_file, "120.0", "3");

    // Tunes a layer with a live preview, and looks at a pass and a field alone.
    let hollow = |map: &Map| having(map, LayerIndex::new(4), |hex| hex.hollow);
    assert!(hollow(&user.click("Passes").click("Caverns").set("Pillars", 0.0).world()) != hollow(&first));
    let alone = user.click("Show Ore alone").generator().shown().unwrap().clone();
    assert!(ore(&alone) == ore(&user.world()) && hollow(&alone).len() < ore(&alone).len());
    assert!(
        user.click("Close the parameters")
            .click("Show Halls alone")
            .generator()
            .part_preview()
            .unwrap()
            .field
            .is_some()
    );

    // Browses 24 seeds, pins three, and rolls only the ore again.
    user.click("Close the parameters").press(Key::J);
    assert!((1..=24).all(|seed| user.generator().gallery.card(seed).is_some()));
    let before = user
        .click("Pin seed 3")
        .click("Pin seed 8")
        .click("Pin seed 12")
        .click("Seed 8")
        .press(Key::J)
        .world();
    let after = user.click("Roll Ore again").world();
    assert!(hollow(&after) == hollow(&before) && ore(&after) != ore(&before));

    // Sends the recipe to someone, who gets the same worlds.
    let sent = folder.path().join("pack.recipe.ron");
    user.command("save the recipe").choose_file(&sent);
    let rules = Rules::load(&[mod_file]).unwrap();
    let recipe = Recipe::load(&sent, &rules).unwrap();
    assert_eq!(recipe.pins, [3, 8, 12]);
    let theirs = WorldSpec::new(recipe, 8)
        .generate(&Map::new(after.grid(), &rules), &crate::progress::Progress::default())
        .unwrap();
    assert!(hollow(&theirs) == hollow(&after) && ore(&theirs) == ore(&after));
}

#[test]
fn every_kind_of_pass_and_field_shows_its_controls() {
    use crate::editor::RecipePart;
    let (mut user, mut seen) = (User::new(), std::collections::HashSet::new());
    user.click("Generate a world").press(Key::F10);
    for (_, recipe) in Recipe::built_in() {
        let passes = recipe.layers.iter().flat_map(|layer| {
            layer.passes.iter().enumerate().map(move |(number, pass)| (layer, number, pass))
        });
        let passes = passes
            .filter(|(.., pass)| seen.insert(std::mem::discriminant(*pass)))
            .map(|(layer, number, _)| RecipePart::Pass(layer.id.clone(), number));
        for part in Vec::from_iter(passes.chain((0..recipe.fields.len()).map(RecipePart::Field))) {
            let generator = user.0.state_mut().editor.generator();
            (generator.spec.recipe, generator.chosen) = (recipe.clone(), Some(part));
            user.0.run_steps(2);
            assert!(user.reads("Close the parameters"));
        }
    }
}
