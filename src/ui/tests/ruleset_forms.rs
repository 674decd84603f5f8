//! A designer changes the ruleset in its panel, and never sees RON.

use std::collections::BTreeSet;

use super::*;
use crate::rules::{FieldKind, RuleList};

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128"><circle cx="64" cy="64" r="40"/></svg>"#;

impl User {
    /// Types into whatever has the keyboard, and then presses `key`.
    pub(super) fn go_on_typing(&mut self, text: &str, key: Key) -> &mut Self {
        self.0.event(Event::Text(text.into()));
        self.wait().press(key)
    }
}

#[test]
fn a_designer_makes_a_unit_three_fields_and_a_plane_and_saves_them_as_a_mod() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Gun.svg"), PICTURE).unwrap();
    let mut user = User::new();
    user.press(Key::Escape)
        .click("Ruleset")
        .click("Units")
        .click("The unit to edit")
        .go_on_typing("scout", Key::Enter);
    user.click("Name of a new unit").0.event(Event::Text("Organ Gun".into()));
    user.wait().click("Add a copy").click("Picture from a file…").choose_file(&folder.path().join("Gun.svg"));
    user.dab((3, 3));
    assert_eq!(user.map().objects.iter().next().unwrap().kind, "organ_gun");

    user.click("Fields").go_on_typing("Ammunition", Key::Enter).click("Kind: integer");
    user.click("Min").go_on_typing("0", Key::Enter).click("Max").go_on_typing("40", Key::Enter);
    user.type_in("Name of a new field", "Patrol").click("Kind: path");
    assert!(!user.reads("Max"));
    user.type_in("Name of a new field", "Temper").click("Kind: enum");
    user.click("Values").go_on_typing("calm, Very grumpy", Key::Enter);
    user.click("Planes").go_on_typing("Danger", Key::Enter).type_in("Min", "0");
    // The last number is still being typed when the user saves.
    user.click("Max").0.event(Event::Text("5".into()));
    user.wait().0.event(Event::ModifiersChanged(Modifiers::COMMAND));
    user.wait();
    user.chord(Modifiers::COMMAND, Key::S).choose_file(&folder.path().join("karak.map.ron"));

    let expected = r#"(
    format: 7,
    units: [
        (
            id: "organ_gun",
            description: "Finds natural caverns from the surface.",
            look: (pictures: ["art/gun.svg"]),
            moves: 2,
            weight: Light,
            discovers: true,
            attack: 0,
        ),
    ],
    fields: [
        (id: "ammunition", on: ["units"], kind: Integer, min: 0, max: 40),
        (id: "patrol", on: ["units"], kind: Path),
        (id: "temper", on: ["units"], kind: Enum, enum: "temper"),
    ],
    enums: [
        (id: "temper", values: ["calm", "very_grumpy"]),
    ],
    planes: [
        (id: "danger", min: 0, max: 5),
    ],
)
"#;
    assert_eq!(std::fs::read_to_string(folder.path().join("karak.mod.ron")).unwrap(), expected);
    let rules = Rules::load(&[folder.path().join("karak.mod.ron")]).unwrap();
    assert_eq!(rules.fields.find("patrol").unwrap().kind, FieldKind::Path);
}

#[test]
fn a_wrong_value_is_refused_with_its_reason_and_a_right_one_is_one_undo_step() {
    let mut user = User::new();
    let critical = |user: &User| user.map().rules().weapons.find("bombard").unwrap().critical;
    user.press(Key::Escape).click("Ruleset").click("Weapons");
    assert!(user.type_in("Critical", "often").reads("Not changed: “often” is not a number"));
    assert!(user.type_in("Critical", "1.5").reads("Not changed: critical is 1.5, but must be from 0 to 1"));
    assert!(!user.type_in("Critical", "0.75").reads("Not changed") && critical(&user) == 0.75);

    user.click("Description").go_on_typing("Lo", Key::End).go_on_typing("ud", Key::Enter);
    assert_eq!(user.map().rules().weapons.find("bombard").unwrap().description, "Loud");
    assert_eq!(critical(user.click("Reset critical")), 0.25);
    assert_eq!(user.tab().document.history().position(), (3, 3));
    assert_eq!(critical(user.chord(Modifiers::COMMAND, Key::Z)), 0.75);
}

#[test]
fn the_form_follows_the_palette_and_every_list_has_controls_that_can_be_reached() {
    let (mut user, faults) = (User::new(), &mut BTreeSet::new());
    user.press(Key::Escape).click("Ruleset").choose_ink("forest");
    assert!(user.reads("id: forest"));
    for list in RuleList::all() {
        if !list.is_common {
            user.click("More lists");
        }
        user.click(list.title);
        if list.noun.is_some() && list.entries(user.map().rules()).is_empty() {
            user.go_on_typing("Mine", Key::Enter);
        }
        assert!(user.audit(faults).tab().ruleset_form.list() == list, "{}", list.title);
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
