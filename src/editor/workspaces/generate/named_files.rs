//! The scripts, stamps and pictures of the generator's recipe: following those that lie beside the recipe's file, and
//! taking in one that the user has chosen.
//!
//! The recipe holds the text of each, so a changed file is a change to the recipe, and is undone like any other.

use std::path::{Path, PathBuf};

use super::{Generator, RecipePart};
use crate::editor::document::Document;
use crate::editor::file_name::file_name;
use crate::error::Result;
use crate::file::Fingerprint;
use crate::generate::{NamedFileKind, Pass, Recipe, RecipeItem, Value};
use crate::rules::full_path;
use crate::text;

impl Generator {
    fn folder(&self) -> Option<&Path> {
        self.file()?.parent()
    }

    /// Brings the list of followed files up to date with the recipe. A new one counts as not yet seen, and so is read.
    pub fn update_followed_files(&mut self) {
        let mut paths = Vec::new();
        if let Some(folder) = self.folder() {
            let names = self.spec.recipe.named_files();
            let awaited = self.files_of_faulty_recipe.iter().filter(|_| self.error.is_some());
            paths.extend(names.iter().chain(awaited).map(|name| folder.join(name)));
        }
        self.followed_files.retain(|(path, _)| paths.contains(path));
        for path in paths {
            if self.followed_files.iter().all(|(followed, _)| *followed != path) {
                self.followed_files.push((path, None));
            }
        }
    }

    /// Follows the files that the recipe's faulty file names too, since making or mending one may mend the recipe.
    pub fn follow_files_of_faulty_recipe(&mut self) {
        let text = self.file().and_then(|path| text::read_short(path).ok());
        let recipe = text.and_then(|text| Recipe::parse_unchecked(&text).ok());
        self.files_of_faulty_recipe = recipe.map(|recipe| recipe.named_files()).unwrap_or_default();
    }

    /// The followed files that have changed since this was last called.
    pub fn take_changed_files(&mut self) -> Vec<PathBuf> {
        self.update_followed_files();
        let mut changed = Vec::new();
        for (path, seen) in &mut self.followed_files {
            let on_disk = Fingerprint::of(path);
            if std::mem::replace(seen, on_disk) != on_disk {
                changed.push(path.clone());
            }
        }
        changed
    }

    /// Reads the named files again, as an undo step that keeps the user's tuning. Returns whether any was different.
    pub fn read_named_files(&mut self, document: &mut Document) -> Result<bool> {
        let Some(folder) = self.folder().map(Path::to_owned) else { return Ok(false) };
        let mut tuned = self.spec.recipe.clone();
        tuned.read_files(&folder)?;
        if tuned == self.spec.recipe {
            return Ok(false);
        }
        self.record_changes(document, false);
        self.source.recipe.read_files(&folder)?;
        self.spec.recipe = tuned;
        self.record_step(document, "Read the recipe’s files again");
        Ok(true)
    }

    /// The name that the recipe gives to the file at `path`. A file from elsewhere never takes the name of a file in
    /// the recipe's folder, which would replace it, nor that of another text in the recipe.
    fn name_for(&self, path: &Path, contents: &str) -> String {
        if let Some(relative) = self.folder().and_then(|folder| path.strip_prefix(folder).ok()) {
            let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
            return parts.join("/");
        }
        let is_taken = |name: &String| {
            self.folder().is_some_and(|folder| folder.join(name).exists())
                || self.spec.recipe.files.get(name).is_some_and(|text| **text != *contents)
        };
        let own_name = file_name(path);
        let numbered = (2..).map(|number| format!("{number}-{own_name}"));
        std::iter::once(own_name.clone()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// Reads a file into the recipe, and names it in the parameter of the chosen pass or field that takes its kind.
    /// Returns that name.
    pub fn attach_file(&mut self, kind: NamedFileKind, path: &Path) -> Result<String> {
        let contents = kind.read(path)?;
        let name = self.name_for(&full_path(path), &contents);
        let mut recipe = self.spec.recipe.clone();
        let parameters = match self.chosen() {
            Some(RecipePart::Pass(id, number)) => {
                let Some(layer) = recipe.layers.iter_mut().find(|layer| layer.id == *id) else {
                    return Ok(name);
                };
                let pass = &mut layer.passes[*number];
                if let Pass::Script(script) = pass
                    && kind == NamedFileKind::Script
                    && script.file != name
                {
                    script.values.clear();
                }
                pass.parameters()
            }
            Some(RecipePart::Field(number)) => recipe.fields[*number].parameters(),
            Some(RecipePart::Layer(_)) | None => return Ok(name),
        };
        for parameter in parameters {
            if let Value::File(own_name, own_kind) = parameter.value {
                if own_kind == kind {
                    own_name.clone_from(&name);
                }
            } else if let Value::Files(names, own_kind) = parameter.value
                && own_kind == kind
                && !names.contains(&name)
            {
                names.push(name.clone());
            }
        }
        recipe.files.insert(name.clone(), contents);
        recipe.drop_files_no_longer_named(&self.spec.recipe);
        self.spec.recipe = recipe;
        Ok(name)
    }
}
