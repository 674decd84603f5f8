//! The Generate workspace's controls for formulas, files and a script's values, and what it shows of each pass.

use super::*;
use crate::editor::RecipePart;
use crate::generate::Recipe;

impl User {
    fn recipe(&self) -> &Recipe {
        &self.tab().generator.as_ref().unwrap().spec.recipe
    }

    fn recipe_has(&self, text: &str) -> bool {
        self.recipe().clone().text().contains(text)
    }

    /// Clicks a control that may be scrolled out of view.
    fn activate(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).click_accesskit();
        self.wait()
    }

    fn type_formula(&mut self, label: &str, text: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::MultilineTextInput, label).focus();
        self.wait().chord(Modifiers::COMMAND, Key::A).0.event(Event::Text(text.into()));
        self.wait()
    }
}

fn user_with_recipe(folder: &Path, entries: &str) -> User {
    let path = folder.join("a.recipe.ron");
    std::fs::write(&path, format!("(format: 3, {entries})")).unwrap();
    let mut user = User::underground();
    user.command("open a recipe").choose_file(&path).click("Passes").press(Key::F10);
    user
}

#[test]
fn a_formula_shows_its_error_and_only_valid_text_reaches_the_recipe() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = user_with_recipe(
        folder.path(),
        r#"fields: [Formula(id: "west", value: "column < 3")],
        layers: [(id: "l1", passes: [Paint(name: "seam", resource: "gold_ore", mask: "west and row < 2")])]"#,
    );
    assert!(user.reads("Gold Ore") && user.reads("6 of 6"), "the figures count what the pass paints");
    let generator = user.tab().generator.as_ref().unwrap();
    let parts = [RecipePart::Field(0), RecipePart::Pass("l1".into(), 0)];
    assert!(parts.iter().all(|part| generator.thumbnail(part).is_some()));
    assert!(user.click("Seam").reads("6 hexes") && user.reads("Reads field west"));

    assert!(user.type_formula("Mask", "wets").reads("the nearest is \"west\""));
    assert!(user.recipe_has("west and row < 2"));
    user.type_formula("Mask", "row < 1 and").activate("Insert into mask");
    user.0.get_by_label_contains("Fields").click();
    user.wait().activate("west").press(Key::Enter);
    assert!(user.recipe_has("row < 1 and west") && user.reads("3 hexes"));
    assert!(!user.0.ctx.text_edit_focused(), "Enter leaves the field");
    assert!(!egui::Popup::is_any_open(&user.0.ctx), "choosing a phrase closes the menu");
    assert!(user.chord(Modifiers::COMMAND, Key::Z).recipe_has("west and row < 2"));
    assert!(user.reads("6 hexes"));
}

#[cfg(feature = "scripts")]
#[test]
fn a_chosen_script_is_read_into_the_recipe_and_its_values_get_sliders() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let script = elsewhere.path().join("row.lua");
    let body = r#"for column = 1, values.length do map:set("l1", "resource", column, 1, "gold_ore") end print("done")"#;
    std::fs::write(&script, format!("-- @for pass\n-- @value length 4 1..9 How long the row is\n{body}"))
        .unwrap();
    let mut user = user_with_recipe(folder.path(), r#"layers: [(id: "l1", passes: [Script()])]"#);
    user.click("Script").0.get_by_role_and_label(Role::ComboBox, "File").click();
    assert!(user.wait().click("Choose file…").choose_file(&script).reads("4 hexes") && user.reads("done"));
    assert!(user.set("Length", 7.0).reads("7 hexes") && user.recipe_has(r#"{"length": 7}"#));
    user.chord(Modifiers::COMMAND, Key::Z).chord(Modifiers::COMMAND, Key::Z);
    assert!(user.recipe().files.is_empty());
}
