//! What the form of the ruleset shows in one tab, and the mod that its edits go into.
//!
//! An undo may take away the entry or the mod that was chosen, so both are read through functions that check for that.

use std::path::PathBuf;

use crate::editor::document::Document;
use crate::id::Id;
use crate::rules::{Mod, RuleList, Rules};
use crate::text::pack;

#[derive(Default)]
enum ModChoice {
    /// The last of the map's mods that can be edited, or else a new one.
    #[default]
    Last,
    New,
    Named(PathBuf),
}

/// An edit that was not made, with the reason.
pub(crate) struct RefusedEdit {
    /// The key that was to be changed. An edit of a whole entry has none.
    pub key: Option<&'static str>,
    pub reason: String,
}

pub(crate) struct RulesetForm {
    list: &'static RuleList,
    entry: Id,
    mod_choice: ModChoice,
    pub refused: Option<RefusedEdit>,
}

impl Default for RulesetForm {
    fn default() -> Self {
        Self { list: &RuleList::all()[0], entry: Id::NONE, mod_choice: ModChoice::Last, refused: None }
    }
}

impl RulesetForm {
    pub fn list(&self) -> &'static RuleList {
        self.list
    }

    /// The entry that is shown: the one that was chosen, or else the last of the list, which is likely the user's own. The
    /// terrains open on their first, since their last is not in the surface's palette. An empty list has none.
    pub fn entry(&self, rules: &Rules) -> Option<Id> {
        if self.list.has(rules, &self.entry) {
            return Some(self.entry.clone());
        }
        let entries = self.list.entries(rules);
        let is_untouched = self.entry.is_none() && self.list == &RuleList::all()[0];
        if is_untouched { entries.first() } else { entries.last() }.map(|entry| entry.id.clone())
    }

    pub fn show(&mut self, list: &'static RuleList, entry: Id) {
        self.list = list;
        self.entry = entry;
        self.refused = None;
    }

    pub fn choose_mod(&mut self, path: Option<PathBuf>) {
        self.mod_choice = path.map_or(ModChoice::New, ModChoice::Named);
        self.refused = None;
    }

    /// The mod that edits go into, or `None` if the next edit makes a new one.
    pub fn edited_mod<'a>(&self, document: &'a Document) -> Option<&'a Mod> {
        match &self.mod_choice {
            ModChoice::New => None,
            ModChoice::Last => editable_mods(document).last(),
            ModChoice::Named(path) => editable_mods(document)
                .find(|applied| applied.path == *path)
                .or_else(|| editable_mods(document).last()),
        }
    }
}

/// The mods that the map names, less those that are missing or lie in a pack.
pub(crate) fn editable_mods(document: &Document) -> impl Iterator<Item = &Mod> {
    let map = document.map();
    let in_use = map.metadata().mods.iter().filter_map(|path| map.rules().find_mod(path));
    in_use.filter(|applied| pack::containing(&applied.file).is_none())
}
