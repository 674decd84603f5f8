//! Doline's own files, with the mods that they name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Notes, OpenedMap, Opener, add_map_file, has_extension, mods, tiled};
use crate::error::Result;
use crate::file::{self, Outputs};
use crate::map::Map;
use crate::text::{self, Source, Syntax};

fn parse(text: &str, syntax: Syntax, path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let mut mod_error = None;
    let map = file::parse_map_with_mods(text, syntax, |named| {
        mods::apply(path, named, &opener.rules, &mut mod_error)
    })?;
    Ok(OpenedMap { mod_error, is_imported: false, ..OpenedMap::imported(map, Notes::new()) })
}

pub(super) fn read_ron(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    parse(&text::read(path)?, Syntax::Ron, path, opener)
}

/// Tiled's maps may end in `.json` too.
pub(super) fn read_json(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let text = text::read(path)?;
    let source = Source::new(&text, Syntax::Json);
    match !source.has_word_field("format") && source.has_word_field("tilewidth") {
        true => tiled::parse(&text, path, opener),
        false => parse(&text, Syntax::Json, path, opener),
    }
}

/// `map` names its mods as the file is to hold them.
fn write_as(map: &Map, syntax: Syntax, is_packed: bool, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    let mut notes = Notes::new();
    add_map_file(outputs, path, is_packed, |out| {
        notes.extend(file::write_map(map, syntax, out)?);
        Ok(())
    })?;
    Ok(notes)
}

pub(super) fn write(map: &Map, syntax: Syntax, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    write_as(&mods::named_from(path, map), syntax, has_extension(path, ".gz"), path, outputs)
}

/// A temporary file that git gives to a merge driver. Its name says nothing, so it is read by its contents, and its
/// folder is not the map's.
pub(crate) struct GitFile {
    /// An empty file has none.
    pub opened: Option<OpenedMap>,
    syntax: Syntax,
    is_packed: bool,
}

impl GitFile {
    /// `real_path` is the map's path in the repository. Without it no mod can be found, so the map's mods count as
    /// missing, and their paths stay as they are spelled.
    pub fn open(path: &Path, real_path: Option<&Path>, opener: &Opener) -> Result<Self> {
        let (is_packed, text) = (text::read_bytes(path)?.starts_with(b"\x1f\x8b"), text::read(path)?);
        let syntax = Syntax::of(&text);
        let without_mods = |named: &mut [PathBuf]| {
            let rules = Arc::clone(&opener.rules);
            if named.is_empty() { rules } else { mods::lacking_mods(rules) }
        };
        let opened = match real_path {
            _ if text.is_empty() => Ok(None),
            Some(real_path) => parse(&text, syntax, real_path, opener).map(Some),
            None => file::parse_map_with_mods(&text, syntax, without_mods)
                .map(|map| Some(OpenedMap { is_imported: false, ..OpenedMap::imported(map, Notes::new()) })),
        };
        Ok(Self { opened: opened.map_err(|error| error.in_file(path))?, syntax, is_packed })
    }

    /// Writes `map` to `path` in this file's format. `real_path` is the one that the file was opened with.
    pub fn write_like(
        &self,
        map: &Map,
        path: &Path,
        real_path: Option<&Path>,
        outputs: &mut Outputs,
    ) -> Result<Notes> {
        let named = match real_path {
            None if !map.metadata().mods.is_empty() => map.clone(),
            _ => mods::named_from(real_path.unwrap_or(path), map),
        };
        write_as(&named, self.syntax, self.is_packed, path, outputs)
    }
}
