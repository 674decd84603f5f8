//! The palette's categories, favourites and recent inks, and the terms that explain themselves.

use super::*;
use crate::editor::GLOSSARY;

impl User {
    fn held_ink(&self) -> String {
        self.editor().tools.ink(self.map(), self.tab().layer()).name(self.map())
    }

    fn has_button(&self, label: &str) -> bool {
        self.0.query_by_role_and_label(Role::Button, label).is_some()
    }
}

#[test]
fn favourites_and_recent_inks_are_kept_and_show_on_the_layers_that_they_suit() {
    let (home, faults) = (tempfile::tempdir().unwrap(), &mut std::collections::BTreeSet::new());
    let mut user = User::at_home(Harness::builder(), Some(home.path()));
    user.press(Key::Escape).press(Key::Num2).0.get_by_label("Rubble").click_secondary();
    user.wait().click("Add to the favourites").choose_ink("gold ore").click("Add to the favourites");
    user.choose_ink("warrior").audit(faults).0.state_mut().editor.shut_down().unwrap();
    drop(user);

    let mut user = User::at_home(Harness::builder(), Some(home.path()));
    assert!(user.press(Key::Escape).has_button("Warrior, chosen lately") && !user.reads("a favourite"));
    assert_eq!(user.press(Key::Num2).click("Gold Ore, chosen lately").held_ink(), "Gold Ore");
    assert!(user.pane("Gold Ore, chosen lately").left() < user.pane("Warrior, chosen lately").left());
    user.click("Categories").audit(faults).click("Favourites");
    assert!(!user.has_button("Raw Cavern") && user.has_button("Gold Ore, a favourite"));
    assert_eq!(user.click("Rubble, a favourite").held_ink(), "Rubble");
    assert!(!user.click("Remove from the favourites").has_button("Rubble, a favourite"));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_mod_puts_things_of_any_kind_in_a_category_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lair.mod.ron");
    let text = r#"(format: 4, units: [(id: "troll", category: "LAIRS"), (id: "imp")],
        buildings: [(id: "nest", category: "Lairs "), (id: "temple", category: "Lairs")])"#;
    std::fs::write(&file, text).unwrap();
    let mut user = User::underground();
    user.command("add a mod")
        .choose_file(&file)
        .click("Categories")
        .0
        .get_by_label("Lairs")
        .click_accesskit();
    user.wait();
    let listed = ["Troll", "Nest", "Temple", "Imp", "Forge"].map(|name| user.has_button(name));
    assert_eq!(listed, [true, true, true, false, false]);
    assert_eq!(user.choose_ink("imp").held_ink(), "Imp", "a search looks through every category");
    assert_eq!(user.choose_ink("units troll").held_ink(), "Troll", "and still knows each ink's kind");
}

#[test]
fn a_term_explains_itself_where_it_appears_and_in_the_glossary() {
    let meaning = |name: &str| GLOSSARY.iter().find(|term| term.name() == name).unwrap().meaning;
    let mut user = User::underground();
    user.dab((3, 3));
    for (text, name) in [("COLUMN (3, 3)", "column"), ("It has no keeper", "keeper")] {
        assert!(!user.reads(meaning(name)));
        user.0.get_by_label_contains(text).hover();
        user.0.run_steps(20);
        assert!(user.reads(meaning(name)), "{name}");
    }
    user.hover(MAP, (9, 9)).command("glossary");
    assert!(GLOSSARY.iter().all(|term| user.reads(term.meaning)));
}
