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
use crate::id::Id;
use crate::map::Map;
use crate::rules::{ModDrafts, full_mod_path};
use crate::siege::Plan;
use crate::text::pack::{self, Files};
use crate::text::{Bookmark, Comments, Manifest, PackPart, Syntax};

/// One run of a plan, as it is sent to someone else. Its pack has no comments, since they may say where the author
/// keeps things.
#[derive(Clone, Copy)]
pub(crate) struct Ticket<'a> {
    pub map: &'a Map,
    pub plan: &'a Plan,
    /// The files of the map and the plan have this name in the pack.
    pub name: &'a str,
    /// The moment at which the run opens. Without a bookmark, the plan plays from its start.
    pub bookmark: Option<&'a Bookmark>,
}

impl Ticket<'_> {
    pub fn pack_bytes(self) -> Result<Vec<u8>> {
        let (_, files) = gather(PackSource::Ticket(self))?;
        pack::bytes_of(&files).map_err(Error::new)
    }

    /// The text of the plan's file in the pack.
    pub fn plan_text(self) -> Result<String> {
        plan_text(&Plan { comments: Comments::default(), ..self.plan.clone() }, self.name)
    }
}

/// What a pack is made of, and opens as.
#[derive(Clone, Copy)]
pub(crate) enum PackSource<'a> {
    /// A map under all the mods that it has now. The files of the map and of its plan are called `name` in the pack.
    Map {
        map: &'a Map,
        plan: Option<&'a Plan>,
        name: &'a str,
    },
    Ticket(Ticket<'a>),
    Mod(&'a Path),
    /// A mod as it stands in the editor, where it or a mod that it needs may have unsaved changes.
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
    let (contents, files) = gather(source)?;
    if contents.has_file_in(path) {
        return Err(Error::new(ReplacesSource).in_file(path));
    }
    let bytes = pack::bytes_of(&files).map_err(|error| Error::new(error).in_file(path))?;
    outputs.add(path, FileKind::Pack, |out| out.write_all(&bytes))?;
    Ok(files.into_keys().filter(|name| name != Manifest::FILE_NAME).collect())
}

/// The bookmark of the pack at `path`, whose map is `map`. Any other file has none.
pub(crate) fn bookmark_of(path: &Path, map: &Map) -> Result<Option<Bookmark>> {
    let bookmark = if pack::is_pack(path) { Manifest::read(path)?.bookmark() } else { None };
    if let Some(Bookmark { layer: Some(layer), .. }) = &bookmark {
        map.require_layer(&Id::new(layer))
            .map_err(|error| Error::new(error).in_file(&path.join(Manifest::FILE_NAME)))?;
    }
    Ok(bookmark)
}

/// Collects the files for a pack of `source`. Returns where each comes from, and the files themselves with their
/// manifest.
fn gather(source: PackSource<'_>) -> Result<(Contents, Files)> {
    let mut contents = Contents::default();
    contents.drafts = match source {
        PackSource::Map { map, .. } | PackSource::Ticket(Ticket { map, .. }) => map.rules().drafts.clone(),
        PackSource::EditedMod(_, drafts) => drafts.clone(),
        PackSource::Mod(_) | PackSource::Recipe(_) => ModDrafts::default(),
    };
    let mut own_files = Files::new();
    let mut bookmark = None;
    let parts = match source {
        PackSource::Map { map, plan, name } => add_map(map, plan, name, &mut contents, &mut own_files)?,
        PackSource::Ticket(ticket) => {
            bookmark = ticket.bookmark;
            contents.drops_comments = true;
            let mut map = ticket.map.clone();
            map.comments = Comments::default();
            let plan = Plan { comments: Comments::default(), ..ticket.plan.clone() };
            add_map(&map, Some(&plan), ticket.name, &mut contents, &mut own_files)?
        }
        PackSource::Mod(file) | PackSource::EditedMod(file, _) => {
            contents.add_mods(&[file.to_owned()])?;
            vec![(PackPart::Mod, contents.mod_name(&full_mod_path(file)).cloned().unwrap_or_default())]
        }
        PackSource::Recipe(recipe) => vec![(PackPart::Recipe, contents.add_recipe(recipe)?)],
    };
    let mut files = contents.read_files()?;
    files.append(&mut own_files);
    files.insert(Manifest::FILE_NAME.into(), Manifest::text(&parts, bookmark)?.into_bytes());
    Ok((contents, files))
}

/// The name in a pack of the map or the plan that is called `name`.
fn file_name(name: &str, part: PackPart) -> String {
    let suits_a_pack = !name.contains('/') && pack::name_fault(&format!("{name}.siege.ron")).is_none();
    format!("{}{}", if suits_a_pack { name } else { "packed" }, part.extension())
}

/// The text of a packed plan. It names no mods, since the packed map names them all.
fn plan_text(plan: &Plan, name: &str) -> Result<String> {
    Plan { mods: Vec::new(), ..plan.clone() }.text(&file_name(name, PackPart::Map))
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

    let mut text = Vec::new();
    write_map(&map, Syntax::Ron, &mut text).map_err(Error::new)?;
    files.insert(file_name(name, PackPart::Map), text);
    let mut parts = vec![(PackPart::Map, file_name(name, PackPart::Map))];
    if let Some(plan) = plan {
        files.insert(file_name(name, PackPart::Plan), plan_text(plan, name)?.into_bytes());
        parts.push((PackPart::Plan, file_name(name, PackPart::Plan)));
    }
    Ok(parts)
}
