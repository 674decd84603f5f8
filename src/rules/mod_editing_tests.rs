//! What an edit in a form does to the text of a mod.

use std::path::PathBuf;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::FormValue::{Absent, Flag, Float, Integer, List, Variant};
use super::*;

/// A mod that is being edited, in a folder of its own.
struct Edited {
    folder: tempfile::TempDir,
    mods: Vec<PathBuf>,
    path: PathBuf,
    draft: Arc<ModDraft>,
    rules: Arc<Rules>,
}

fn list(title: &str) -> &'static RuleList {
    RuleList::all().iter().find(|list| list.title == title).unwrap()
}

impl Edited {
    fn new(text: &str) -> Self {
        Self::among(&[], text, &[])
    }

    fn blank() -> Self {
        Self::new(&ModDraft::empty().text)
    }

    /// `earlier` and `later` are the paths of other mods, from the project's folder.
    fn among(earlier: &[&str], text: &str, later: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = full_path(&folder.path().join("own.mod.ron"));
        std::fs::write(&path, text).unwrap();
        let in_project = |name: &&str| full_path(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
        let mods: Vec<_> = earlier
            .iter()
            .map(in_project)
            .chain([path.clone()])
            .chain(later.iter().map(in_project))
            .collect();
        let rules = Rules::load(&mods).unwrap();
        Self { folder, mods, path, draft: Arc::new(ModDraft::of_text(&text.into())), rules }
    }

    fn try_change(&mut self, title: &str, id: &str, change: RuleChange) -> Result<Id, String> {
        let edit = RuleEdit { list: list(title), id: id.into(), change };
        let edited = self.rules.edit_mod(&self.mods, &self.path, &self.draft, &edit);
        let edited = edited.map_err(|error| error.cause.to_string())?;
        self.draft = edited.draft;
        self.rules = edited.rules;
        Ok(edited.id)
    }

    fn change(&mut self, title: &str, id: &str, change: RuleChange) -> &mut Self {
        self.try_change(title, id, change).unwrap();
        self
    }

    fn set(&mut self, title: &str, id: &str, key: &'static str, value: FormValue) -> &mut Self {
        self.change(title, id, RuleChange::Set(key, value))
    }

    fn add(&mut self, title: &str, name: &str) -> &mut Self {
        self.change(title, "", RuleChange::Add { name: name.into(), realm: Realm::Surface })
    }

    fn value(&self, title: &str, id: &str, key: &str) -> FormValue {
        list(title).value(&self.rules, &id.into(), key).unwrap()
    }

    fn keys(&self, title: &str, id: &str) -> Vec<&'static str> {
        list(title).rows(&self.rules, &id.into()).iter().map(|row| row.key.name).collect()
    }

    fn text(&self) -> &str {
        &self.draft.text
    }
}

#[test]
fn every_key_and_every_choice_has_a_tooltip_and_every_id_a_list_that_exists() {
    fn check(control: &Control, place: &str) {
        if let Control::Optional(inner) | Control::List(inner) | Control::Pair(inner) = control {
            check(inner, place);
        } else if let Control::Choice(choices) = control {
            assert!(
                choices.iter().all(|choice| !choice.help.is_empty()),
                "a choice of {place} has no doc comment"
            );
        } else if let Control::Id { lists, .. } = control {
            assert!(lists.iter().all(|key| RuleList::of_key(key).is_some()), "{place} names no list");
        }
        for key in control.keys() {
            assert!(!key.help.is_empty(), "{place}.{} has no doc comment", key.name);
            check(&key.control, &format!("{place}.{}", key.name));
        }
    }
    for list in RuleList::all() {
        check(&list.control, list.key);
    }
}

#[test]
fn every_list_of_a_mod_has_a_form() {
    let error =
        Rules::default().apply_mod("(format: 1, nothing: 1)", Path::new(""), &mut |_| {}).unwrap_err();
    let message = error.to_string();
    let keys = message.split('`').skip(1).step_by(2).skip_while(|key| *key != "layers");
    let without_form: Vec<_> = keys.clone().filter(|key| RuleList::of_key(key).is_none()).collect();
    assert!(keys.count() > 12 && without_form.is_empty(), "{without_form:?} in {message}");
}

#[test]
fn every_list_takes_a_new_entry_and_a_copy_that_equals_its_original() {
    let mut edited = Edited::blank();
    for list in RuleList::all().iter().filter(|list| list.noun.is_some()) {
        edited.add(list.title, "New thing");
        // These are the entries with the most to copy. The surface itself can have no copy.
        let entries = list.entries(&edited.rules);
        let length = |id: &Id| list.control.write(&list.values(&edited.rules, id).unwrap()).len();
        let original = entries.iter().map(|entry| entry.id.clone()).max_by_key(length).unwrap();
        let copy = edited
            .try_change(list.title, original.as_str(), RuleChange::Copy { name: "Twin".into() })
            .unwrap();
        let [original, copy] = [original, copy].map(|id| list.rows(&edited.rules, &id));
        for (original, copy) in
            original.iter().zip(&copy).filter(|(row, _)| !["name", "symbol"].contains(&row.key.name))
        {
            assert_eq!(original.value, copy.value, "{}.{}", list.key, copy.key.name);
        }
    }
}

#[test]
fn a_mod_holds_only_what_differs_in_the_oldest_format() {
    let mut edited = Edited::blank();
    edited.set("Terrains", "hills", "hit_chance", Float(0.5));
    assert_eq!(
        edited.text(),
        "(\n    format: 1,\n    terrains: [\n        (id: \"hills\", hit_chance: 0.5),\n    ],\n)\n"
    );
    edited.set("Terrains", "hills", "hit_chance", Float(0.25));
    assert_eq!(edited.text(), &*ModDraft::empty().text);

    edited.set("Siege numbers", "", "cascade_chance", Float(0.3)).change(
        "Weapons",
        "cannon",
        RuleChange::Remove,
    );
    assert!(edited.text().contains("format: 2,\n    siege: (cascade_chance: 0.3),"), "{}", edited.text());
    assert!(
        edited.text().contains("(id: \"cannon\", remove: true)")
            && edited.rules.weapons.find("cannon").is_none()
    );
    edited.set("Weapons", "bombard", "power", Float(2.0));
    assert!(edited.text().contains("format: 3"));
    edited.add("Planes", "Danger");
    assert!(edited.text().contains("format: 4"));
    let look = edited.value("Terrains", "cavern", "look").with_part(1, FormValue::text("#aabbcc"));
    assert!(edited.set("Terrains", "cavern", "look", look.clone()).text().contains("format: 4"));
    edited.set("Terrains", "cavern", "look", look.with_part(5, Float(0.15)));
    assert!(
        edited.text().contains("format: 5") && edited.text().contains("height: 0.15)"),
        "{}",
        edited.text()
    );
    assert!(edited.set("Layers", "l1", "headroom", Float(2.0)).text().contains("format: 5"));
    let look = edited.value("Extras", "mine", "look").with_part(14, FormValue::Variant("Sink", None));
    let text = edited.set("Extras", "mine", "look", look).text();
    assert!(text.contains("format: 6") && text.contains("opening: Sink)"), "{text}");
}

#[test]
fn a_hand_written_mod_keeps_its_comments_and_its_layout() {
    let written = r##"// Soft ground.
Mod(
  format: 2,
  terrains: Some([
    // Hills are weak here.
    (id: "HILLS", hit_chance: Some(0.50), /* tuned */
       look: (pictures: ["hills"], // ours
              colour: "#102030")),
    (id: "swamp", heat: 3) // Why not?
  ]),
)
"##;
    let mut edited = Edited::new(written);
    let look = edited.value("Terrains", "hills", "look").with_part(1, FormValue::text("#aabbcc"));
    edited.set("Terrains", "hills", "look", look).set("Terrains", "hills", "hit_chance", Float(0.75));
    edited.set("Terrains", "swamp", "loot", Flag(true)).set("Terrains", "desert", "heat", Integer(9));
    let expected = written
        .replace("#102030", "#aabbcc")
        .replace("0.50", "0.75")
        .replace("heat: 3) // Why not?", "heat: 3, loot: true), // Why not?\n    (id: \"desert\", heat: 9),");
    assert_eq!(edited.text(), expected);
}

#[test]
fn what_the_loader_refuses_is_refused_in_its_words() {
    let mut edited = Edited::among(&[], "(format: 1)", &["tests/frozen/format-1.mod.ron"]);
    for (title, id, change, reason) in [
        (
            "Terrains",
            "plains",
            RuleChange::Set("hit_chance", Float(1.5)),
            "`hit_chance` is 1.5, but must be from 0 to 1",
        ),
        (
            "Units",
            "scout",
            RuleChange::Set("moves", Integer(-1)),
            "`moves` is -1, which is too low for this field",
        ),
        ("Techs", "stone_shoring", RuleChange::Set("shoring", Absent), "can be changed but not left out"),
        ("Terrains", "cavern", RuleChange::Remove, "\"cavern\" cannot be removed while"),
        ("Terrains", "hills", RuleChange::Set("hit_chance", Float(0.9)), "a later mod also sets this value"),
        ("Units", "dragon", RuleChange::Set("moves", Integer(1)), "has no \"dragon\""),
    ] {
        let refusal = edited.try_change(title, id, change).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_field_shows_and_keeps_only_the_keys_of_its_kind() {
    let mut edited = Edited::blank();
    edited.add("Fields", "temper").set("Fields", "temper", "kind", Variant("Integer", None));
    edited.set("Fields", "temper", "max", Integer(40)).set("Fields", "temper", "default", Integer(12));
    assert_eq!(
        edited.keys("Fields", "temper"),
        ["name", "description", "on", "kind", "min", "max", "list", "default", "required"]
    );

    edited.set("Fields", "temper", "kind", Variant("Enum", None));
    assert_eq!(
        edited.keys("Fields", "temper"),
        ["name", "description", "on", "kind", "enum", "list", "default", "required"]
    );
    assert!(
        edited.text().contains(r#"(id: "temper", on: ["units"], kind: Enum, enum: "temper")"#),
        "{}",
        edited.text()
    );
    assert_eq!(edited.rules.enums.len(), 1);

    edited.set("Fields", "temper", "kind", Variant("Path", None));
    assert_eq!(edited.keys("Fields", "temper"), ["name", "description", "on", "kind", "list", "required"]);
    assert!(!edited.text().contains("enum"), "{}", edited.text());
}

#[test]
fn a_copy_brings_the_pictures_of_another_mod_along() {
    let mut edited = Edited::among(&["maps/mods/frostdeep/frostdeep.mod.ron"], "(format: 1)", &[]);
    edited.change("Biomes", "frost_fern", RuleChange::Copy { name: "Ash fern".into() });
    assert!(edited.text().contains(r#"pictures: ["art/frost_fern.svg"]"#), "{}", edited.text());
    assert_eq!(Vec::from_iter(edited.draft.pictures.keys()), ["art/frost_fern.svg"]);
    let own_picture = full_path(edited.folder.path()).join("art/frost_fern.svg");
    assert_eq!(edited.rules.biomes.find("ash_fern").unwrap().look.pictures, [own_picture.to_str().unwrap()]);

    let mut edited = Edited::among(&["tests/frozen/format-3-sheet.mod.ron"], "(format: 1)", &[]);
    edited.change("Units", "warrior", RuleChange::Copy { name: "Twin".into() });
    let pictures = &edited.rules.pictures;
    let copied = &edited.rules.units.find("twin").unwrap().look.pictures[0];
    // The warrior's tiles are `two:1, 0..1`, which makes three variants.
    assert!(
        copied.ends_with(".png") && pictures.variants_of(pictures.find(copied).unwrap()).len() == 3,
        "{copied}"
    );
}

fn any_edit() -> impl Strategy<Value = (&'static str, &'static str, RuleChange)> {
    let words = prop::collection::vec(prop::sample::select(vec!["l1", "l2", "l3"]), 0..4);
    let yields = prop::collection::vec(0..2_i64, 4);
    prop_oneof![
        "[a-z\"\\\\/*(),\n ]{0,6}".prop_map(|text| (
            "Units",
            "scout",
            RuleChange::Set("description", FormValue::Text(text))
        )),
        (1..4_i64).prop_map(|moves| ("Units", "scout", RuleChange::Set("moves", Integer(moves)))),
        words.prop_map(|ids| (
            "Biomes",
            "own",
            RuleChange::Set("layers", List(ids.iter().map(FormValue::text).collect()))
        )),
        yields.prop_map(|amounts| {
            (
                "Terrains",
                "plains",
                RuleChange::Set("yields", FormValue::Record(amounts.into_iter().map(Integer).collect())),
            )
        }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_read_back_as_they_were_made_and_lose_no_comment(edits in prop::collection::vec(any_edit(), 1..6)) {
        let mut edited = Edited::new(
            "(format: 2, /*1*/ units: [(id: \"scout\", moves: 9), //2\n (id: \"Scout\", moves: /*3*/ 3 /*4*/ )],\n\
             biomes: [(id: \"own\", layers: [\"l1\", //5\n \"l2\" /*6*/])], terrains: [(id: \"plains\", yields: (\n\
             food: 1, //7\n gold: 0,\n))])",
        );
        for (title, id, change) in edits {
            edited.change(title, id, change.clone());
            if let RuleChange::Set(key, value) = change {
                prop_assert_eq!(edited.value(title, id, key), value, "{}", edited.text());
            }
            for comment in ["/*1*/", "//2", "/*3*/", "/*4*/", "//5", "/*6*/", "//7"] {
                prop_assert!(edited.text().contains(comment), "{}", edited.text());
            }
        }
    }
}
