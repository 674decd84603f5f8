//! What came with format 5 of recipes: geology, the passes that follow water and fire through the stack, and people.
//!
//! Older kinds gained parameters whose defaults are what those kinds did before. Such a parameter is written only if it
//! has another value, so that an older recipe keeps its text and its format.

use super::{Parameter, RecipeItem, Settings};

const KINDS: [&str; 11] = [
    "Faults",
    "Areas",
    "Craters",
    "Dolines",
    "Vents",
    "Watercourses",
    "Galleries",
    "Holds",
    "RuinedTowns",
    "Lairs",
    "Names",
];

const SETTINGS: [&str; 3] = ["holds", "blend", "lairs"];

fn new_parameters(kind: &str) -> &'static [&'static str] {
    match kind {
        "Seas" => &["even_shores"],
        "Network" => &["style"],
        "Caverns" => &["great_halls", "passage_width", "trunks", "along"],
        "Chasms" => &["along", "over"],
        "Ore" => &["along"],
        _ => &[],
    }
}

/// Those of `names` that have the same value in `own` as in `defaults`.
fn unchanged(names: &[&str], own: &[Parameter<'_>], defaults: &[Parameter<'_>]) -> Vec<&'static str> {
    let pairs = own.iter().zip(defaults);
    pairs
        .filter(|(own, default)| names.contains(&own.name) && own.text() == default.text())
        .map(|(own, _)| own.name)
        .collect()
}

/// The new parameters of an older kind that have their defaults.
pub(super) fn unused_parameters<T: RecipeItem>(item: &T) -> Vec<&'static str> {
    let names = new_parameters(item.kind());
    if names.is_empty() {
        return Vec::new();
    }
    let mut default = T::all().into_iter().find(|default| default.kind() == item.kind());
    let defaults = default.as_mut().map(RecipeItem::parameters).unwrap_or_default();
    unchanged(names, &item.clone().parameters(), &defaults)
}

/// The new settings that have their defaults.
pub(super) fn unused_settings(settings: &Settings) -> Vec<&'static str> {
    unchanged(&SETTINGS, &settings.clone().parameters(), &Settings::default().parameters())
}

pub(super) fn is_needed_by(item: &impl RecipeItem) -> bool {
    KINDS.contains(&item.kind()) || unused_parameters(item).len() < new_parameters(item.kind()).len()
}

pub(super) fn is_needed_by_settings(settings: &Settings) -> bool {
    unused_settings(settings).len() < SETTINGS.len()
}
