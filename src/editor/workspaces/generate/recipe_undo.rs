//! Making steps of the history out of the changes that the window's controls make to a recipe.
//!
//! The controls change the generator's own copy of the recipe. It is compared with the tuning that the history has
//! last seen, after each frame and before each command.

use super::Generator;
use crate::editor::document::Document;
use crate::editor::document::recipe_history::{OtherRecipe, RecipeTuning};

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
        let (old, spec) = (&self.recorded, &self.spec);
        let name = if self.replaced_source.is_some() {
            "Choose a recipe"
        } else if old.recipe.settings != spec.recipe.settings {
            let (mut before, mut after) = (old.recipe.settings.clone(), spec.recipe.settings.clone());
            let pairs = before.parameters().into_iter().zip(after.parameters());
            let changed = Vec::from_iter(pairs.filter(|(old, new)| old.text() != new.text()));
            match changed.as_slice() {
                [(setting, _)] => {
                    return Some(format!("Change the recipe’s {}", setting.name.replace('_', " ")));
                }
                _ => "Change the recipe",
            }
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
            let joins = self.has_open_step
                && self.replaced_source.is_none()
                && document.history().next_undo() == Some(&name);
            if joins {
                self.recorded = self.tuning();
                document.count_change();
            } else {
                self.record_step(document, &name);
            }
            self.has_open_step = true;
        }
        self.has_open_step &= is_under_way;
    }

    pub fn record_step(&mut self, document: &mut Document, name: &str) {
        let tuning = self.tuning();
        let before = std::mem::replace(&mut self.recorded, tuning);
        document
            .record_recipe_step(name, OtherRecipe { tuning: before, source: self.replaced_source.take() });
    }

    /// Undoes or redoes a step.
    pub fn swap(&mut self, other: &mut OtherRecipe) {
        let tuning = std::mem::replace(&mut other.tuning, self.tuning());
        self.set_tuning(tuning);
        if let Some(source) = &mut other.source {
            std::mem::swap(source, &mut self.source);
            (self.error, self.conflicts) = (None, false);
        }
    }
}
