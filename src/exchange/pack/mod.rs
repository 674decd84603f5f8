//! Making a pack of a map, a mod or a recipe with all that it needs, and unpacking one.
//!
//! The same files give the same pack, wherever they lie. Packs are read by [`crate::text::pack`].

mod contents;
mod unpacking;

use std::path::{Path, PathBuf};

use contents::Contents;
pub(crate) use unpacking::unpack;

use super::{check_extension, mods};
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs, write_map};
use crate::generate::FoundRecipe;
use crate::map::Map;
use crate::rules::{ModDrafts, full_mod_path};
use crate::siege::Plan;
use crate::text::pack::{self, Files};
use crate::text::{Manifest, PackPart, Syntax};

/// What a pack is made of, and opens as.
#[derive(Clone, Copy)]
pub(crate) enum PackSource<'a> {
    /// A map under all the mods that it has now. Its file and its plan's are called `name` in the pack.
    Map {
        map: &'a Map,
        plan: Option<&'a Plan>,
        name: &'a str,
    },
    Mod(&'a Path),
    /// A mod as it stands in the editor, where it or a mod that it needs may have a draft.
    EditedMod(&'a Path, &'a ModDrafts),
    Recipe(&'a FoundRecipe),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot save: this pack holds some of what is being packed, which would be lost; choose another name"
)]
struct ReplacesSource;

pub(crate) fn check_name(path: &Path) -> Result<()> {
    check_extension(path, "pack", &[pack::EXTENSION])
}

/// Adds a pack of `source` to `outputs`. Returns the names of the files in it, without its manifest.
pub(crate) fn write(source: PackSource<'_>, path: &Path, outputs: &mut Outputs) -> Result<Vec<String>> {
    check_name(path)?;
    let mut contents = Contents::default();
    contents.drafts = match source {
        PackSource::Map { map, .. } => map.rules().drafts.clone(),
        PackSource::EditedMod(_, drafts) => drafts.clone(),
        PackSource::Mod(_) | PackSource::Recipe(_) => ModDrafts::default(),
    };
    let mut own_files = Files::new();
    let parts = match source {
        PackSource::Map { map, plan, name } => add_map(map, plan, name, &mut contents, &mut own_files)?,
        PackSource::Mod(file) | PackSource::EditedMod(file, _) => {
            contents.add_mods(&[file.to_owned()])?;
            vec![(PackPart::Mod, contents.mod_name(&full_mod_path(file)).cloned().unwrap_or_default())]
        }
        PackSource::Recipe(recipe) => vec![(PackPart::Recipe, contents.add_recipe(recipe)?)],
    };
    if contents.has_file_in(path) {
        return Err(Error::new(ReplacesSource).in_file(path));
    }
    let mut files = contents.read_files()?;
    files.append(&mut own_files);
    let names = files.keys().cloned().collect();
    files.insert(Manifest::FILE_NAME.into(), Manifest::text(&parts)?.into_bytes());
    let bytes = pack::bytes_of(&files).map_err(|error| Error::new(error).in_file(path))?;
    outputs.add(path, FileKind::Pack, |out| out.write_all(&bytes))?;
    Ok(names)
}

/// Adds the map's mods to `contents`, and the map and the plan to `files`. Returns the names of those two.
fn add_map(
    map: &Map,
    plan: Option<&Plan>,
    name: &str,
    contents: &mut Contents,
    files: &mut Files,
) -> Result<Vec<(PackPart, String)>> {
    // The packed map names the mods of its plan and of the command line too, so that it opens as it is now.
    let mut mods = map.metadata().mods.clone();
    for path in plan.into_iter().flat_map(|plan| plan.mods.clone()).chain(map.rules().mod_paths()) {
        if !mods.contains(&path) {
            mods.push(path);
        }
    }
    contents.add_mods(&mods)?;
    let mut map = map.clone();
    mods::make_defaults_explicit(&mut map, &mods);
    map.metadata_mut().mods =
        mods.iter().filter_map(|path| contents.mod_name(path)).map(PathBuf::from).collect();

    let suits_a_pack = !name.contains('/') && pack::name_fault(&format!("{name}.siege.ron")).is_none();
    let file_name =
        |part: PackPart| format!("{}{}", if suits_a_pack { name } else { "packed" }, part.extension());
    let mut text = Vec::new();
    write_map(&map, Syntax::Ron, &mut text).map_err(Error::new)?;
    files.insert(file_name(PackPart::Map), text);
    let mut parts = vec![(PackPart::Map, file_name(PackPart::Map))];
    if let Some(plan) = plan {
        let text = Plan { mods: Vec::new(), ..plan.clone() }.text(&file_name(PackPart::Map))?;
        files.insert(file_name(PackPart::Plan), text.into_bytes());
        parts.push((PackPart::Plan, file_name(PackPart::Plan)));
    }
    Ok(parts)
}
