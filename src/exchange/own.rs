//! Doline's own files, with the mods that they name.

use std::path::Path;

use super::{Notes, Opened, Opener, add_map_file, has_ending, mods, tiled};
use crate::error::Result;
use crate::file::{self, Outputs};
use crate::map::Map;
use crate::text::{self, Source, Syntax};

fn parse(text: &str, syntax: Syntax, path: &Path, opener: &Opener) -> Result<Opened> {
    let mut mod_fault = None;
    let map = file::parse_map_with_mods(text, syntax, |named| {
        mods::apply(path, named, &opener.rules, &mut mod_fault)
    })?;
    Ok(Opened { mod_fault, is_imported: false, ..Opened::imported(map, Notes::new()) })
}

pub(super) fn read_ron(path: &Path, opener: &Opener) -> Result<Opened> {
    parse(&text::read(path)?, Syntax::Ron, path, opener)
}

/// Tiled's maps may end in `.json` too.
pub(super) fn read_json(path: &Path, opener: &Opener) -> Result<Opened> {
    let text = text::read(path)?;
    let source = Source::new(&text, Syntax::Json);
    match !source.has("format") && source.has("tilewidth") {
        true => tiled::parse(&text, path, opener),
        false => parse(&text, Syntax::Json, path, opener),
    }
}

fn write_as(map: &Map, syntax: Syntax, is_packed: bool, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    add_map_file(outputs, path, is_packed, |out| file::write_map(&mods::named_from(path, map), syntax, out))
        .map(|()| Notes::new())
}

pub(super) fn write(map: &Map, syntax: Syntax, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    write_as(map, syntax, has_ending(path, ".gz"), path, outputs)
}

/// Git gives a merge driver files whose names say nothing, so this is read by its contents.
pub(crate) struct Nameless {
    /// An empty file has none.
    pub map: Option<Map>,
    syntax: Syntax,
    is_packed: bool,
}

impl Nameless {
    pub fn open(path: &Path, opener: &Opener) -> Result<Self> {
        let (is_packed, text) = (text::read_bytes(path)?.starts_with(b"\x1f\x8b"), text::read(path)?);
        let syntax = if text.trim_start().starts_with('{') { Syntax::Json } else { Syntax::Ron };
        let opened = (!text.is_empty()).then(|| parse(&text, syntax, path, opener)).transpose();
        Ok(Self {
            map: opened.map_err(|error| error.in_file(path))?.map(|opened| opened.map),
            syntax,
            is_packed,
        })
    }

    /// Writes another file like it.
    pub fn write(&self, map: &Map, path: &Path, outputs: &mut Outputs) -> Result<()> {
        write_as(map, self.syntax, self.is_packed, path, outputs).map(drop)
    }
}
