//! What the ruleset calls the things that messages and hints mention, such as the unit that builds.
//!
//! Each thing is found by a property and never by its id, so the wording follows a mod that renames or replaces it.
//! Articles and plurals are formed by the simplest rules of English.

use crate::rules::{Rules, UnitKind};

/// Joins names as in "Scout, Explorer or Cartographer". With no names it says that the ruleset lacks the `thing`.
fn alternatives<'a>(thing: &str, names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.map(String::as_str).collect();
    match names.split_last() {
        None => format!("{thing} that the ruleset lacks"),
        Some((only, [])) => (*only).to_owned(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

fn with_article(name: &str) -> String {
    let lower_case = name.to_lowercase();
    // Words such as "unit" start with a vowel letter, but not with a vowel sound.
    let starts_with_vowel =
        lower_case.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower_case.starts_with("uni");
    format!("{} {name}", if starts_with_vowel { "an" } else { "a" })
}

fn unit_with(rules: &Rules, has_skill: fn(&UnitKind) -> bool) -> String {
    let kinds = rules.units.iter().filter(|kind| has_skill(kind));
    with_article(&alternatives("unit", kinds.map(|kind| &kind.name)))
}

/// Names the building whose level says how deep its owner may excavate, with its article.
pub(crate) fn excavating_building(rules: &Rules) -> String {
    with_article(&excavating_building_name(rules))
}

fn excavating_building_name(rules: &Rules) -> String {
    let kinds = rules.buildings.iter().filter(|kind| kind.excavates);
    alternatives("building", kinds.map(|kind| &kind.name))
}

/// Names the faction whose cities reach down through the floors, in lower case.
pub(crate) fn delving_faction(rules: &Rules) -> String {
    let mut factions = rules.factions.iter();
    factions.find(|faction| faction.delves).map_or("delving".into(), |faction| faction.name.to_lowercase())
}

/// Names the terrain that a bridge can cross, in lower case and with its article.
pub(crate) fn bridged_terrain(rules: &Rules) -> String {
    let terrains = rules.terrains.iter().filter(|terrain| !terrain.crossed_by.is_none());
    with_article(&alternatives("terrain", terrains.map(|terrain| &terrain.name)).to_lowercase())
}

fn terrain_without_cities(rules: &Rules) -> String {
    let terrains = rules.terrains.iter().filter(|terrain| terrain.no_cities);
    with_article(&alternatives("terrain", terrains.map(|terrain| &terrain.name)).to_lowercase())
}

fn dug_state(rules: &Rules) -> String {
    let state = rules.states.find(rules.siege.dug_state.as_str());
    with_article(&alternatives("state", state.iter().map(|state| &state.name)).to_lowercase())
}

/// Gives the first limit on an extra, as a number and a plural.
fn extra_limit(rules: &Rules) -> String {
    let limit = rules.extras.iter().find_map(|extra| Some((extra.most?, extra.name.to_lowercase())));
    limit.map_or("the limit that a mod sets".into(), |(limit, name)| format!("{limit} {name}s"))
}

fn drill_name(rules: &Rules) -> String {
    rules.units.iter().find(|kind| kind.drills).map_or("Drill".into(), |kind| kind.name.clone())
}

type NameInRules = fn(&Rules) -> String;

const PLACEHOLDERS: [(&str, NameInRules); 10] = [
    ("{a builder}", |rules| unit_with(rules, |kind| kind.builds)),
    ("{a discoverer}", |rules| unit_with(rules, |kind| kind.discovers)),
    ("{a sapper}", |rules| unit_with(rules, |kind| kind.saps)),
    ("{a drill}", |rules| unit_with(rules, |kind| kind.drills)),
    ("{drill}", drill_name),
    ("{excavating building}", excavating_building_name),
    ("{delving faction}", delving_faction),
    ("{a terrain without cities}", terrain_without_cities),
    ("{a dug state}", dug_state),
    ("{extra limit}", extra_limit),
];

/// Replaces each of the [`PLACEHOLDERS`] in a fixed text with what the ruleset calls that thing.
pub(crate) fn fill_in(template: &str, rules: &Rules) -> String {
    let mut text = template.to_owned();
    for (placeholder, name) in PLACEHOLDERS {
        if template.contains(placeholder) {
            text = text.replace(placeholder, &name(rules));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_ruleset_gives_the_names_of_the_manual() {
        let rules = Rules::built_in();
        assert_eq!(
            PLACEHOLDERS.map(|(placeholder, _)| fill_in(placeholder, &rules)),
            [
                "an Engineer",
                "a Scout, Explorer or Cartographer",
                "a Tunnel Sapper",
                "a Siege Drill",
                "Siege Drill",
                "Mason Lodge",
                "dwarf",
                "a glacier",
                "a raw cavern",
                "500 villages",
            ]
        );
        assert_eq!(excavating_building(&rules), "a Mason Lodge");
        assert_eq!(bridged_terrain(&rules), "an underground river");
    }

    #[test]
    fn names_follow_a_mod() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.mod.ron");
        let text = r#"(format: 2, buildings: [(id: "mason_lodge", name: "Iron Guild")],
            units: [(id: "engineer", builds: false)])"#;
        std::fs::write(&path, text).unwrap();
        let rules = Rules::load(&[path]).unwrap();
        assert_eq!(excavating_building(&rules), "an Iron Guild");
        assert_eq!(fill_in("Ask {a builder}", &rules), "Ask a unit that the ruleset lacks");
    }
}
