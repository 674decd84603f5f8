//! Finding every file that a pack must hold, and giving each its name in the pack.
//!
//! The folder of each mod, and of a recipe that no mod brings, becomes a folder at the top of the pack. Paths within
//! such a folder stay as they are. The paths by which files name mods are rewritten, so nothing in a pack says where
//! its author keeps things.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::file::{STAMP_EXTENSION, has_extension};
use crate::generate::{FoundRecipe, Recipe};
use crate::id::Id;
use crate::rules::{Mod, ModDrafts, Rules, full_path, resolve_mod_path};
use crate::text::Key::{self, Field, Item};
use crate::text::pack::{self, Files, SizeCounter};
use crate::text::{self, Source, Syntax, ron_line, stored_path};

/// The limit on the rulesets that are loaded because recipes name further mods.
const MAX_RULESETS: usize = 64;

#[derive(Debug, thiserror::Error)]
#[error("the recipes of one pack may name at most {MAX_RULESETS} different sets of further mods")]
struct TooManyRulesets;

/// How a file is packed.
enum Packing {
    /// The file is packed byte for byte.
    Unchanged,
    /// The file is a mod, with the mods that it needs.
    Mod(Vec<PathBuf>),
    /// The file is a recipe, with the mods that it is to name.
    Recipe(Vec<PathBuf>),
    Stamp,
}

/// One of the author's folders, with its name at the top of the pack.
struct Folder {
    path: PathBuf,
    name: Id,
}

#[derive(Default)]
pub(super) struct Contents {
    /// The unsaved mods, which are packed in place of their files.
    pub drafts: ModDrafts,
    /// Whether mods, recipes and stamps are packed without their comments.
    pub drops_comments: bool,
    folders: Vec<Folder>,
    /// The full path of each file and how it is packed, by its name in the pack.
    files: BTreeMap<String, (PathBuf, Packing)>,
    /// The name of each mod in the pack, by the path that the mod is known by.
    mod_names: BTreeMap<PathBuf, String>,
    loaded_lists: BTreeSet<Vec<PathBuf>>,
}

impl Contents {
    /// The name in the pack of `file`, which lies in the folder of the mod or the recipe `owner`. The first owner in a
    /// folder gives that folder its name.
    fn name_of(&mut self, owner: &Path, file: &Path) -> String {
        const MAX_FOLDER_LETTERS: usize = 40;
        let path = owner.parent().unwrap_or(owner);
        let index = self.folders.iter().position(|folder| folder.path == path).unwrap_or(self.folders.len());
        if index == self.folders.len() {
            let owner_name = owner.file_name().unwrap_or_default().to_string_lossy();
            let stem: String =
                owner_name.chars().take_while(|letter| *letter != '.').take(MAX_FOLDER_LETTERS).collect();
            let is_taken = |name: &Id| {
                self.folders.iter().any(|folder| folder.name == *name)
                    || pack::name_fault(name.as_str()).is_some()
            };
            let name = Id::from_name(&stem, "mod", is_taken);
            self.folders.push(Folder { path: path.to_owned(), name });
        }
        let mut name = self.folders[index].name.to_string();
        for part in file.strip_prefix(path).unwrap_or(file).components() {
            name = format!("{name}/{}", part.as_os_str().to_string_lossy());
        }
        name
    }

    /// Adds a picture, a script or a stamp, unless the pack has it.
    fn add_file(&mut self, owner: &Path, file: &Path) {
        let packing = if has_extension(file, STAMP_EXTENSION) { Packing::Stamp } else { Packing::Unchanged };
        let name = self.name_of(owner, file);
        self.files.entry(name).or_insert((file.to_owned(), packing));
    }

    /// Adds the mods, and all that they need and bring. Fails if they cannot be loaded.
    pub fn add_mods(&mut self, paths: &[PathBuf]) -> Result<()> {
        if !self.loaded_lists.insert(paths.to_vec()) {
            return Ok(());
        }
        if self.loaded_lists.len() > MAX_RULESETS {
            return Err(Error::new(TooManyRulesets));
        }
        let rules = Rules::load_noting_files(paths, &self.drafts, &mut |_| {})?;
        let mut further_lists = Vec::new();
        // A mod comes after the mods that it needs. The list is read backwards, so that a shared folder is named after
        // the dependent mod.
        for applied in rules.mods.iter().rev() {
            if self.mod_names.contains_key(&applied.path) {
                continue;
            }
            self.add_mod_files(applied);
            for file in &applied.recipes {
                let recipe = FoundRecipe::read(&file.path)?;
                self.add_recipe_files(&applied.file, &file.path, &recipe)?;
                let lacking = recipe.mods_lacking_in(&rules);
                if !lacking.is_empty() {
                    further_lists.push([paths, &lacking].concat());
                }
            }
        }
        for list in further_lists {
            self.add_mods(&list)?;
        }
        Ok(())
    }

    fn add_mod_files(&mut self, applied: &Mod) {
        let mut name = self.name_of(&applied.file, &applied.file);
        // A mod that is given on the command line may have any name, but a mod that a file names must have the usual
        // extension.
        if !has_extension(&applied.file, Mod::EXTENSION) {
            name += Mod::EXTENSION;
        }
        let needs = applied.needs.iter().map(|need| need.path.clone()).collect();
        self.files.insert(name.clone(), (applied.file.clone(), Packing::Mod(needs)));
        self.mod_names.insert(applied.path.clone(), name);
        for file in &applied.named_files {
            self.add_file(&applied.file, file);
        }
    }

    /// Adds a recipe, with its mods and the files that it names. Returns its name in the pack.
    pub fn add_recipe(&mut self, recipe: &FoundRecipe) -> Result<String> {
        self.add_mods(&recipe.mods)?;
        let path = full_path(&recipe.path);
        self.add_recipe_files(&path, &path, recipe)
    }

    fn add_recipe_files(&mut self, owner: &Path, path: &Path, found: &FoundRecipe) -> Result<String> {
        let recipe = Recipe::parse_unchecked(&found.text).map_err(|error| error.in_file(path))?;
        for name in recipe.named_files() {
            let file = path.with_file_name(&name);
            // A recipe may hold its own copy of a file that its folder lacks.
            if text::is_file(&file) || !recipe.files.contains_key(&name) {
                self.add_file(owner, &file);
            }
        }
        let name = self.name_of(owner, path);
        self.files.insert(name.clone(), (path.to_owned(), Packing::Recipe(found.mods.clone())));
        Ok(name)
    }

    /// Whether any of the files lies in the pack at `path`.
    pub fn has_file_in(&self, path: &Path) -> bool {
        let path = full_path(path);
        self.files.values().any(|(file, _)| file.starts_with(&path))
    }

    /// The name in the pack of the mod that is known by `path`, if the pack holds it.
    pub fn mod_name(&self, path: &Path) -> Option<&String> {
        self.mod_names.get(path)
    }

    /// The paths by which the packed file `name` names those of `mods` that the pack holds.
    fn paths_from(&self, name: &str, mods: &[PathBuf]) -> Vec<String> {
        let folder = Path::new(name).parent().unwrap_or(Path::new(""));
        let names = mods.iter().filter_map(|path| self.mod_name(path));
        names.filter_map(|name| Some(stored_path(&pathdiff::diff_paths(name, folder)?))).collect()
    }

    /// Reads every file, as the pack is to hold it.
    pub fn read_files(&self) -> Result<Files> {
        let mut files = Files::new();
        let mut sizes = SizeCounter::default();
        for (name, (path, packing)) in &self.files {
            let held = self.drafts.contents(path);
            let size = match held {
                Some(bytes) => Some(bytes.len() as u64),
                None => text::file_size(path).map_err(|error| Error::io(path, "read the file", &error))?,
            };
            let bytes = || held.map_or_else(|| text::read_bytes(path), |bytes| Ok(bytes.to_vec()));
            sizes.add(name, size.unwrap_or_default()).map_err(|error| Error::new(error).in_file(path))?;
            let contents = match packing {
                Packing::Unchanged => bytes()?,
                Packing::Mod(needs) => self.ron_bytes(mod_text(bytes()?, &self.paths_from(name, needs))?),
                Packing::Recipe(mods) => self.ron_bytes(recipe_text(path, &self.paths_from(name, mods))?),
                Packing::Stamp => self.ron_bytes(self.stamp_text(name, path)?),
            };
            files.insert(name.clone(), contents);
        }
        Ok(files)
    }

    fn ron_bytes(&self, text: String) -> Vec<u8> {
        if self.drops_comments { text::without_comments(&text).into_bytes() } else { text.into_bytes() }
    }

    /// The text of a packed stamp. A stamp is read under the rules of whatever uses it, so it names only those of its
    /// mods that the pack has anyway.
    fn stamp_text(&self, name: &str, path: &Path) -> Result<String> {
        let mut text = text::read_short(path)?;
        let range = Source::new(&text, Syntax::Ron).range_of(&[Field("mods")]).unwrap_or_default();
        let written: Vec<PathBuf> = text::ron_options().from_str(&text[range]).unwrap_or_default();
        let mods: Vec<_> = written.iter().map(|written| resolve_mod_path(path, written)).collect();
        replace_value(&mut text, &[Field("mods")], &ron_line(&self.paths_from(name, &mods))?);
        Ok(text)
    }
}

/// The text of the mod whose file has these `bytes`, with other paths for its needs.
fn mod_text(bytes: Vec<u8>, needs: &[String]) -> Result<String> {
    let mut text = text::short_text_of(bytes)?;
    for (item, need) in needs.iter().enumerate() {
        if !replace_value(&mut text, &[Field("needs"), Item(item), Field("path")], &ron_line(need)?) {
            replace_value(&mut text, &[Field("needs"), Item(item)], &ron_line(need)?);
        }
    }
    Ok(text)
}

/// The text of the recipe at `path`, with other mods.
fn recipe_text(path: &Path, mods: &[String]) -> Result<String> {
    let mut text = text::read_short(path)?;
    let list = ron_line(&mods)?;
    if !replace_value(&mut text, &[Field("mods")], &list) && !mods.is_empty() {
        // A recipe without `mods` has a format from 1 to 3. The field came with format 3, so the format is raised to 3.
        replace_value(&mut text, &[Field("format")], &format!("3,\n    mods: {list}"));
    }
    Ok(text)
}

/// Replaces the value that `keys` lead to in a RON text. Returns whether there was one.
fn replace_value(text: &mut String, keys: &[Key<'_>], new: &str) -> bool {
    let Some(range) = Source::new(text, Syntax::Ron).range_of(keys) else { return false };
    text.replace_range(range, new);
    true
}
