//! Finding the recipe that a user names, and the mods that it needs, before it is checked against any ruleset.
//!
//! A name stands for a mod's recipe, or else a built-in one, or else a file or a pack. While a recipe is in use, the
//! paths of its mods are full paths. In its file they are relative to the file's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{BUILT_IN, Recipe};
use crate::error::{Error, Result};
use crate::rules::{Mod, ModFile, Rules, full_mod_path, resolve_mod_path};
use crate::text::Key::{Field, Item};
use crate::text::{self, Manifest, PackPart, Source, Syntax, pack};

#[derive(Debug, thiserror::Error)]
enum FindError {
    #[error(
        "there is no such file, and the built-in recipes are: {}{}",
        BUILT_IN.map(|built_in| built_in.name).join(", "), of_mods(.0)
    )]
    NotFound(Vec<String>),
    #[error("the mod in this pack brings no recipe")]
    ModWithoutRecipe,
    #[error("the recipe needs the mod {}, which is missing", .0.display())]
    MissingMod(PathBuf),
    #[error("the name of a mod must end in {} or {}", Mod::EXTENSION, pack::EXTENSION)]
    NotAModName,
}

fn of_mods(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("; the mods bring: {}", names.join(", ")) }
}

/// The text of the built-in recipe, or of its classic edition, that has this name in any letter case.
fn built_in_text(name: &Path) -> Option<&'static str> {
    let name = name.to_str()?.to_ascii_lowercase();
    let classic_name = name.strip_prefix(Recipe::CLASSIC_PREFIX);
    let built_in = BUILT_IN.into_iter().find(|built_in| built_in.name == classic_name.unwrap_or(&name))?;
    Some(if classic_name.is_some() { built_in.classic_text } else { built_in.text })
}

/// A recipe's text, with where it came from.
pub(crate) struct FoundRecipe {
    pub text: Arc<str>,
    /// The recipe's file, or the name of a built-in recipe.
    pub path: PathBuf,
    is_built_in: bool,
    /// The mod that brings the recipe, if one does, and then the mods that the recipe names.
    pub mods: Vec<PathBuf>,
}

impl FoundRecipe {
    /// Finds the recipe called `name`, among those of the mods in `rules` too.
    pub fn find(name: &Path, rules: &Rules) -> Result<Self> {
        if let Some(file) = name.to_str().and_then(|name| rules.mod_recipe(name)) {
            let brings_it = |applied: &&Mod| applied.recipes.iter().any(|other| other.path == file.path);
            if let Some(owner) = rules.mods.iter().rfind(brings_it) {
                return Self::of_mod(owner, file);
            }
        }
        if let Some(text) = built_in_text(name) {
            return Ok(Self {
                text: text.into(),
                path: name.to_owned(),
                is_built_in: true,
                mods: Vec::new(),
            });
        }
        if !text::exists(name) && pack::containing(name).is_none() {
            let names =
                rules.mods.iter().flat_map(|applied| &applied.recipes).map(|file| file.name.to_string());
            return Err(Error::new(FindError::NotFound(names.collect())).in_file(name));
        }
        if pack::is_pack(name) && Manifest::read(name)?.main_part() == PackPart::Mod {
            if let Some(owner) = rules.find_mod(&full_mod_path(name)) {
                return Self::first_of(owner);
            }
            // A mod comes after those that it needs.
            if let Some(owner) = Rules::load(&[name.to_owned()])?.mods.last() {
                return Self::first_of(owner);
            }
        }
        Self::read(&PackPart::Recipe.file_at(name)?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::of_file(path, text::read_short(path)?.into())
    }

    fn first_of(owner: &Mod) -> Result<Self> {
        let first = owner.recipes.first();
        Self::of_mod(
            owner,
            first.ok_or_else(|| Error::new(FindError::ModWithoutRecipe).in_file(&owner.path))?,
        )
    }

    pub fn of_mod(owner: &Mod, file: &ModFile) -> Result<Self> {
        let mut found = Self::of_file(&file.path, Arc::clone(&file.text))?;
        if !found.mods.contains(&owner.path) && Mod::has_name_of_one(&owner.path) {
            found.mods.insert(0, owner.path.clone());
        }
        Ok(found)
    }

    fn of_file(path: &Path, text: Arc<str>) -> Result<Self> {
        let written = Recipe::parse_unchecked(&text).map_err(|error| error.in_file(path))?.mods;
        let mut mods = Vec::new();
        for (item, written) in written.iter().enumerate() {
            let refuse = |error: FindError| {
                Source::new(&text, Syntax::Ron).error_at(&[Field("mods"), Item(item)], error).in_file(path)
            };
            let full = resolve_mod_path(path, written);
            if !Mod::has_name_of_one(written) {
                return Err(refuse(FindError::NotAModName));
            }
            if !text::is_file(&full) {
                return Err(refuse(FindError::MissingMod(full)));
            }
            if !mods.contains(&full) {
                mods.push(full);
            }
        }
        Ok(Self { text, path: path.to_owned(), is_built_in: false, mods })
    }

    /// The recipe's mods that `rules` lack.
    pub fn mods_lacking_in(&self, rules: &Rules) -> Vec<PathBuf> {
        self.mods.iter().filter(|path| rules.find_mod(path).is_none()).cloned().collect()
    }

    /// Reads the files that the recipe names, and checks it against `rules`, which should have its mods.
    pub fn load(&self, rules: &Arc<Rules>) -> Result<Recipe> {
        let folder = self.path.parent().filter(|_| !self.is_built_in);
        let recipe =
            Recipe::parse_in(&self.text, folder, rules).map_err(|error| error.in_file(&self.path))?;
        Ok(Recipe { mods: self.mods.clone(), ..recipe })
    }
}
