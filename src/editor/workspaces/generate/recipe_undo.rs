//! Making undo steps out of the changes to a recipe.
//!
//! Requests change the generator's own copy of the recipe. That copy is compared with the tuning that the history last
//! saw, after each frame and before each request that ends a gesture.

use super::Generator;
use crate::editor::document::Document;
use crate::editor::document::recipe_history::{OtherRecipe, RecipeTuning};
use crate::generate::Recipe;

/// The name of the setting in which two recipes differ, if they differ in exactly one.
fn only_changed_setting(old: &Recipe, new: &Recipe) -> Option<String> {
    if old.settings == new.settings {
        return None;
    }
    let mut before = old.settings.clone();
    let mut after = new.settings.clone();
    let pairs = before.parameters().into_iter().zip(after.parameters());
    let changed: Vec<_> = pairs.filter(|(old, new)| old.text() != new.text()).collect();
    let [(setting, _)] = changed.as_slice() else { return None };
    Some(setting.name.replace('_', " "))
}

impl Generator {
    pub fn tuning(&self) -> RecipeTuning {
        RecipeTuning {
            recipe: self.spec.recipe.clone(),
            seed: self.spec.seed,
            pins: self.pins.clone(),
            keeps_holdings: self.spec.scope.keeps_holdings,
            grows_sketch: self.spec.scope.grows_sketch,
        }
    }

    /// Puts a tuning in use. The next [`Generator::record_changes`] makes an undo step of it.
    pub fn tune(&mut self, tuning: RecipeTuning) {
        self.spec.recipe = tuning.recipe;
        self.spec.seed = tuning.seed;
        self.pins = tuning.pins;
        self.spec.scope.keeps_holdings = tuning.keeps_holdings;
        self.spec.scope.grows_sketch = tuning.grows_sketch;
    }

    /// Puts a tuning in use without making an undo step of it.
    pub fn set_tuning(&mut self, tuning: RecipeTuning) {
        self.tune(tuning.clone());
        self.recorded = tuning;
    }

    /// The name of the change that the history has not seen yet, if there is one.
    fn unrecorded_change(&self) -> Option<String> {
        let old = &self.recorded;
        let spec = &self.spec;
        let name = if self.replaced_source.is_some() {
            "Choose a recipe"
        } else if let Some(setting) = only_changed_setting(&old.recipe, &spec.recipe) {
            return Some(format!("Change the recipe’s {setting}"));
        } else if old.recipe != spec.recipe {
            "Change the recipe"
        } else if old.pins != self.pins {
            if old.pins.len() < self.pins.len() { "Pin a seed" } else { "Unpin a seed" }
        } else if old.seed != spec.seed {
            "Change the generator’s seed"
        } else if (old.keeps_holdings, old.grows_sketch)
            != (spec.scope.keeps_holdings, spec.scope.grows_sketch)
        {
            "Change what the generator keeps"
        } else {
            return None;
        };
        Some(name.into())
    }

    /// Makes a step of any change. `is_under_way` says that the user is still dragging or typing, so that more
    /// changes of the same name join this step.
    pub fn record_changes(&mut self, document: &mut Document, is_under_way: bool) {
        if let Some(name) = self.unrecorded_change() {
            let joins_last_step = self.has_open_step
                && self.replaced_source.is_none()
                && document.history().next_undo() == Some(&name);
            if joins_last_step {
                self.recorded = self.tuning();
                document.count_change();
            } else {
                self.record_step(document, &name);
            }
            self.has_open_step = true;
        }
        if !is_under_way {
            self.has_open_step = false;
        }
    }

    pub fn record_step(&mut self, document: &mut Document, name: &str) {
        let tuning = self.tuning();
        let before = std::mem::replace(&mut self.recorded, tuning);
        document
            .record_recipe_step(name, OtherRecipe { tuning: before, source: self.replaced_source.take() });
    }

    /// Records the choice of a recipe as a part of the step that has just been made.
    pub fn record_with_last_step(&mut self, document: &mut Document) {
        let tuning = self.tuning();
        let before = std::mem::replace(&mut self.recorded, tuning);
        document.add_recipe_to_last_step(OtherRecipe { tuning: before, source: self.replaced_source.take() });
    }

    /// Undoes or redoes a step, by swapping the recipe in use with the one that the step holds.
    pub fn swap_recipe(&mut self, other: &mut OtherRecipe) {
        let tuning = std::mem::replace(&mut other.tuning, self.tuning());
        self.set_tuning(tuning);
        if let Some(source) = &mut other.source {
            std::mem::swap(source, &mut self.source);
            self.error = None;
            self.conflicts_with_file = false;
        }
    }
}
