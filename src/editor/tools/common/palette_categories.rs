//! The palette as the user sees it: its inks sorted into categories, and narrowed by a search.
//!
//! An ink is in the category that its entry in the ruleset names. An ink without one stays in the section of its kind.

use std::collections::BTreeMap;

use super::ink::Ink;
use super::palette::{PaletteSection, palette};
use crate::map::{LayerIndex, Map};

pub(crate) struct PaletteCategory {
    pub title: String,
    pub inks: Vec<Ink>,
}

/// The categories of the inks of `layer` that match `search`, in the order of their first inks. None is empty.
///
/// An ink matches if its name, its category and its kind have every word of `search` between them. Descriptions are
/// searched too, but only if no ink matches by its name alone. Titles that differ only in case are one category.
pub(crate) fn palette_categories(map: &Map, layer: LayerIndex, search: &str) -> Vec<PaletteCategory> {
    let sections = palette(map, layer);
    let any_name_matches =
        sections.iter().flat_map(|section| &section.inks).any(|ink| has_words(&ink.name(map), search));
    let mut categories = Vec::new();
    let mut index_of_title = BTreeMap::new();
    for PaletteSection { title: kind, inks } in sections {
        for ink in inks {
            let title = ink.category(map).unwrap_or(kind);
            let description = if any_name_matches { "" } else { ink.description(map) };
            if !has_words(&format!("{} {title} {kind} {description}", ink.name(map)), search) {
                continue;
            }
            let index = *index_of_title.entry(title.to_lowercase()).or_insert(categories.len());
            if index == categories.len() {
                categories.push(PaletteCategory { title: title.to_owned(), inks: Vec::new() });
            }
            categories[index].inks.push(ink);
        }
    }
    categories
}

/// The ink that Enter takes: the one that is called `search`, else the first that matches it by its name alone, else
/// the first that matches.
pub(crate) fn best_match<'a>(map: &Map, categories: &'a [PaletteCategory], search: &str) -> Option<&'a Ink> {
    let inks = || categories.iter().flat_map(|category| &category.inks);
    let name = search.trim().to_lowercase();
    inks()
        .find(|ink| ink.name(map).to_lowercase() == name)
        .or_else(|| inks().find(|ink| has_words(&ink.name(map), search)))
        .or_else(|| inks().next())
}

fn has_words(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.split_whitespace().all(|word| text.contains(&word.to_lowercase()))
}
