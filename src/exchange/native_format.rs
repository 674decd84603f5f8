//! Reads and writes Doline's own map files, in RON or JSON, and applies the mods that they name.
//!
//! The syntax of the files is in [`crate::file`]. This module adds what needs a path: mods and compression.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Notes, OpenedMap, Opener, add_map_file, has_extension, mods, tiled};
use crate::error::Result;
use crate::file::{self, Outputs};
use crate::map::Map;
use crate::text::{self, Source, Syntax};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

fn parse(text: &str, syntax: Syntax, path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let mut mod_error = None;
    let map = file::parse_map_with_mods(text, syntax, |named| {
        mods::apply(path, named, &opener.rules, &mut mod_error)
    })?;
    Ok(OpenedMap { mod_error, ..OpenedMap::own(map) })
}

/// Parses a map whose folder is unknown, so that any mod that it names counts as missing.
fn parse_without_mods(text: &str, syntax: Syntax, opener: &Opener) -> Result<OpenedMap> {
    let map = file::parse_map_with_mods(text, syntax, |named: &mut [PathBuf]| {
        let rules = Arc::clone(&opener.rules);
        if named.is_empty() { rules } else { mods::marked_incomplete(rules) }
    })?;
    Ok(OpenedMap::own(map))
}

pub(super) fn read_ron(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    parse(&text::read(path)?, Syntax::Ron, path, opener)
}

/// Reads one of Doline's JSON maps, or one of Tiled's, which may end in `.json` too.
pub(super) fn read_json(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let text = text::read(path)?;
    let source = Source::new(&text, Syntax::Json);
    if !source.has_word_field("format") && source.has_word_field("tilewidth") {
        tiled::parse(&text, path, opener)
    } else {
        parse(&text, Syntax::Json, path, opener)
    }
}

/// Writes a map whose mods already have the paths that the file is to hold.
fn write_as(
    map: &Map,
    syntax: Syntax,
    is_compressed: bool,
    path: &Path,
    outputs: &mut Outputs,
) -> Result<Notes> {
    let mut notes = Notes::new();
    add_map_file(outputs, path, is_compressed, |out| {
        notes.extend(file::write_map(map, syntax, out)?);
        Ok(())
    })?;
    Ok(notes)
}

pub(super) fn write(map: &Map, syntax: Syntax, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    write_as(&mods::for_storing_in(path, map), syntax, has_extension(path, ".gz"), path, outputs)
}

/// A temporary file that git gives to a merge driver. Its name says nothing, so it is read by its contents, and its
/// folder is not the map's.
pub(crate) struct GitFile {
    /// The map in the file, or `None` if the file is empty.
    pub opened: Option<OpenedMap>,
    syntax: Syntax,
    is_compressed: bool,
}

impl GitFile {
    /// `real_path` is the map's path in the repository. Without it no mod can be found, so the map's mods count as
    /// missing, and their paths stay as they are spelled.
    pub fn open(path: &Path, real_path: Option<&Path>, opener: &Opener) -> Result<Self> {
        let is_compressed = text::read_bytes(path)?.starts_with(GZIP_MAGIC);
        let text = text::read(path)?;
        let syntax = Syntax::of(&text);
        if text.is_empty() {
            return Ok(Self { opened: None, syntax, is_compressed });
        }
        let opened = match real_path {
            Some(real_path) => parse(&text, syntax, real_path, opener),
            None => parse_without_mods(&text, syntax, opener),
        };
        let opened = opened.map_err(|error| error.in_file(path))?;
        Ok(Self { opened: Some(opened), syntax, is_compressed })
    }

    /// Writes `map` to `path` in this file's format. `real_path` is the one that the file was opened with.
    pub fn write_like(
        &self,
        map: &Map,
        path: &Path,
        real_path: Option<&Path>,
        outputs: &mut Outputs,
    ) -> Result<Notes> {
        let named = if real_path.is_none() && !map.metadata().mods.is_empty() {
            map.clone()
        } else {
            mods::for_storing_in(real_path.unwrap_or(path), map)
        };
        write_as(&named, self.syntax, self.is_compressed, path, outputs)
    }
}
