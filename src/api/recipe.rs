//! Generating a world.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::error::Error;
use super::map::Map;
use super::rules::Rules;
use crate::exchange::mods;
use crate::generate::{self, FoundRecipe, WorldSpec};
use crate::grid::Grid;
use crate::progress::Progress;
use crate::{map, rules};

/// A recipe, from which worlds are generated.
#[derive(Clone)]
pub struct Recipe {
    recipe: generate::Recipe,
    rules: Arc<rules::Rules>,
}

impl Recipe {
    /// Finds a recipe by its name, such as `karst`, among those of the mods of `rules` and the built-in ones. Any other
    /// name is the path of a `.recipe.ron` or of a pack. The mods that the recipe names apply too.
    pub fn open(name: impl AsRef<Path>, rules: &Rules) -> Result<Self, Error> {
        let found = FoundRecipe::find(name.as_ref(), &rules.rules).map_err(Error)?;
        let rules = mods::load_before(&found.mods_lacking_in(&rules.rules), &rules.rules).map_err(Error)?;
        Ok(Self { recipe: found.load(&rules).map_err(Error)?, rules })
    }

    /// Changes a value as `doline generate --set KEY=VALUE` does. After an error the recipe is as it was.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let mut changed = self.recipe.clone();
        changed.set(key, value).map_err(Error::of)?;
        changed.check(&self.rules).map_err(Error)?;
        self.recipe = changed;
        Ok(())
    }

    /// Makes the world that `doline generate` makes with this size and seed, on all cores. [`Map::notes`] lists what
    /// the generator could not place.
    pub fn generate(&self, size: (u32, u32), seed: u64) -> Result<Map, Error> {
        let usual = self.recipe.grid_or(Grid::default()).map_err(Error::of)?;
        let grid = Grid::new(size.0, size.1, usual.layout(), usual.wrap()).map_err(Error::of)?;
        let (world, notes) = WorldSpec::new(self.recipe.clone(), seed)
            .generate_with_notes(&map::Map::new(grid, &self.rules), &Progress::default())
            .map_err(Error)?;
        Ok(Map::of(world, notes.iter().map(ToString::to_string).collect()))
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Recipe").field("description", &self.recipe.description).finish_non_exhaustive()
    }
}
