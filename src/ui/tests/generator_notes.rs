//! What the window says of a pass that places nothing, and of a mod that has no effect.

use super::*;

#[test]
fn a_pass_that_places_nothing_is_marked_and_explained() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = folder.path().join("dry.recipe.ron");
    std::fs::write(&recipe, r#"(format: 2, layers: [(id: "l1", passes: [Caverns(), Straits()])])"#).unwrap();
    let mut user = User::underground();
    user.command("open a recipe")
        .choose_file(&recipe)
        .click("Passes")
        .press(Key::F10)
        .click("Run Straits")
        .wait();
    assert!(!user.reads("placed nothing"));
    user.click("Run Straits").wait();
    assert!(user.reads("Straits placed nothing"));
    assert!(user.reads("Straits (pass 2 on l1) placed nothing: the layer has fewer than two lakes"));
}

#[test]
fn a_mod_with_a_barren_habitat_is_warned_of_when_it_is_added() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("moss.mod.ron");
    std::fs::write(&file, r#"(format: 2, extras: [(id: "moss", grows: [(layers: ["surface"])])])"#).unwrap();
    let mut user = User::underground();
    user.command("add a mod").choose_file(&file);
    assert!(user.reads("can never grow"));
}
