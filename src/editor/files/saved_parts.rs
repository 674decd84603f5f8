//! The parts of a tab's work that one save writes together: its map, its mods, its plan and its recipe.

use std::path::{Path, PathBuf};

use super::file_write::AfterSaving;
use crate::editor::document::history::Revision;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::file_name::file_name;
use crate::editor::tab_id::TabId;
use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions, Notes};
use crate::file::{Outputs, write_mod};
use crate::generate::Recipe;
use crate::map::Map;
use crate::rules::ModDrafts;

pub(crate) struct SavedParts {
    pub tab: TabId,
    pub map: Option<(PathBuf, Revision)>,
    /// The map may use what these add, so it is never saved without them.
    pub mods: ModDrafts,
    pub plan: Option<SavedPlan>,
    pub recipe: Option<(PathBuf, Recipe)>,
    /// What the files could not carry.
    pub notes: Notes,
    /// Why a plan or a recipe that was to be saved beside the map was left out.
    pub failures: Vec<Error>,
    pub after: AfterSaving,
}

impl SavedParts {
    pub fn none(tab: TabId, after: AfterSaving) -> Self {
        Self {
            tab,
            map: None,
            mods: ModDrafts::default(),
            plan: None,
            recipe: None,
            notes: Vec::new(),
            failures: Vec::new(),
            after,
        }
    }

    /// Adds each part to `outputs`. A failure of the map, of a mod or of the file at `wanted`, stops the whole save. Any other
    /// part that fails is left out, and is named in `failures`.
    pub fn write(
        mut self,
        map: &Map,
        recipe_source: Option<&Path>,
        wanted: &Path,
        outputs: &mut Outputs,
    ) -> Result<Self> {
        if let Some((path, _)) = &self.map {
            self.notes.extend(exchange::write(map, path, ExportOptions::default(), outputs)?);
        }
        for (path, draft) in &self.mods.0 {
            write_mod(path, draft, outputs)?;
        }
        if let Some(saved) = self.plan.take() {
            match saved.plan.write(&saved.path, &saved.map, outputs) {
                Ok(loss) => {
                    self.notes.extend(loss);
                    self.plan = Some(saved);
                }
                Err(error) if saved.path == wanted => return Err(error),
                Err(error) => self.failures.push(error),
            }
        }
        if let Some((path, recipe)) = self.recipe.take() {
            match recipe.write(&path, recipe_source, outputs) {
                Ok(loss) => {
                    self.notes.extend(loss);
                    self.recipe = Some((path, recipe));
                }
                Err(error) if path == wanted => return Err(error),
                Err(error) => self.failures.push(error),
            }
        }
        Ok(self)
    }

    /// Names the first file by its whole path, and the others by their names.
    pub fn describe(&self) -> String {
        let map = self.map.as_ref().map(|(path, _)| path);
        let plan = self.plan.as_ref().map(|saved| &saved.path);
        let recipe = self.recipe.as_ref().map(|(path, _)| path);
        let mut names = Vec::new();
        for path in map.into_iter().chain(self.mods.0.keys()).chain(plan).chain(recipe) {
            names.push(if names.is_empty() { path.display().to_string() } else { file_name(path) });
        }
        format!("Saved {}", names.join(" and "))
    }
}
