//! Choosing, reverting and saving the generator's recipe, and telling whether it has unsaved changes.
//!
//! Which layers are kept depends on the map, so it never counts as a change to the recipe.

use std::path::PathBuf;

use super::Generator;
use crate::file::Fingerprint;
use crate::generate::Recipe;
use crate::map::Map;

impl Generator {
    /// Puts a recipe in use as the new source. The layers that were being kept stay so, beside those that it keeps.
    pub fn use_recipe(&mut self, mut recipe: Recipe) {
        self.source.pins = recipe.pins.drain(..).collect();
        self.pins.extend(&self.source.pins);
        let old = &self.spec.recipe;
        self.spec.recipe = recipe.clone().keeping(|id| old.keeps(id) || recipe.keeps(id));
        self.source.recipe = recipe.keeping(|_| false);
        self.error = None;
        self.warning = None;
        self.conflicts_with_file = false;
    }

    pub fn take_built_in(&mut self, recipe: Recipe) {
        // The pins of a file belong to that file, and do not pass to the new recipe.
        if self.source.file.is_some() {
            self.pins.clear();
        }
        let old_source = std::mem::take(&mut self.source);
        self.replaced_source.get_or_insert(old_source);
        self.chosen = None;
        self.use_recipe(recipe);
    }

    /// Goes back to the recipe as it was chosen, read or last saved.
    pub fn revert(&mut self) {
        let mut recipe = self.source.recipe.clone();
        recipe.pins.extend(&self.source.pins);
        self.use_recipe(recipe);
    }

    /// The recipe as it is saved, with the pins in it.
    pub fn recipe_with_pins(&self) -> Recipe {
        let mut recipe = self.spec.recipe.clone();
        recipe.pins = self.pins.iter().copied().collect();
        recipe
    }

    /// The recipe's file with what it should hold, if it has a file that lacks some change.
    pub fn outdated_file(&self) -> Option<(PathBuf, Recipe)> {
        let path = self.file().filter(|_| self.is_edited() || self.pins != self.source.pins)?;
        Some((path.clone(), self.recipe_with_pins()))
    }

    /// Records that the file at `path` now holds `recipe`. Changes made since that was taken stay unsaved.
    pub fn mark_saved(&mut self, mut recipe: Recipe, path: PathBuf, on_disk: Option<Fingerprint>) {
        self.source.pins = recipe.pins.drain(..).collect();
        self.source.recipe = recipe.keeping(|_| false);
        self.source.file = Some((path, on_disk));
        self.error = None;
        self.conflicts_with_file = false;
    }

    /// Whether the recipe differs from its source.
    pub fn is_edited(&self) -> bool {
        self.spec.recipe.clone().keeping(|_| false) != self.source.recipe
    }

    /// Whether `map` records this recipe, or it is the one that a map without a record starts with.
    pub fn is_recorded_in(&self, map: &Map) -> bool {
        let recorded = match &map.metadata().generated {
            Some(record) => Recipe::parse_unchecked(&record.recipe).ok(),
            None => Recipe::built_in().next().map(|(_, recipe)| recipe),
        };
        recorded.is_some_and(|recorded| {
            recorded.keeping(|_| false) == self.spec.recipe.for_recording(map.rules()).keeping(|_| false)
        })
    }

    /// Whether the recipe has pins or edits that neither its file nor the record in `map` keeps.
    pub fn is_unsaved(&self, map: &Map) -> bool {
        !self.pins.is_subset(&self.source.pins) || self.is_edited() && !self.is_recorded_in(map)
    }

    /// Whether the user has done anything here: edited the recipe, pinned a seed or opened a file.
    pub fn holds_work(&self) -> bool {
        self.is_edited() || !self.pins.is_empty() || self.source.file.is_some()
    }

    pub fn file(&self) -> Option<&PathBuf> {
        self.source.file.as_ref().map(|(path, _)| path)
    }
}
