//! The table of formats. Everything that opens or saves a map goes through it.

mod freeciv;
pub(crate) mod log;
pub(crate) mod mods;
pub(crate) mod picture;
pub(crate) mod report;
pub(crate) mod sheet;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::map::Map;
use crate::rules::Rules;
use crate::text::{self, Syntax};
use crate::{file, survey};

/// A map that was read, with what the reader changed or could not carry.
#[derive(Debug)]
pub(crate) struct Opened {
    pub map: Map,
    pub notes: Vec<String>,
    /// Why the mods that it names could not be applied, if they are there but at fault.
    pub mod_fault: Option<Error>,
}

/// It is given the file's text and its path.
type Reader = fn(&str, &Path, &Arc<Rules>) -> Result<Opened>;
type Writer = fn(&Map, &mut dyn Write) -> io::Result<()>;

pub(crate) struct Format {
    /// How its file names end. One that ends in `.gz` is compressed.
    pub endings: &'static [&'static str],
    read: Reader,
    write: Option<Writer>,
}

pub(crate) const FORMATS: [Format; 3] = [
    Format {
        endings: &[".ron", ".ron.gz"],
        read: |text, path, rules| read_own(text, Syntax::Ron, path, rules),
        write: Some(|map, out| file::write_map(map, Syntax::Ron, out)),
    },
    Format {
        endings: &[".json"],
        read: |text, path, rules| read_own(text, Syntax::Json, path, rules),
        write: Some(|map, out| file::write_map(map, Syntax::Json, out)),
    },
    Format { endings: &[".sav", ".sav.gz"], read: |text, _, rules| freeciv::read(text, rules), write: None },
];

fn read_own(text: &str, syntax: Syntax, path: &Path, rules: &Arc<Rules>) -> Result<Opened> {
    let mut mod_fault = None;
    let map = file::parse_map_with_mods(text, syntax, |named| {
        mods::find_from(path, named);
        mods::ruleset(named, rules)
            .map_err(|fault| mod_fault = Some(fault))
            .unwrap_or_else(|()| Arc::clone(rules))
    })?;
    let missing = map.about().mods.iter().filter(|named| !named.exists());
    let mut notes: Vec<_> = missing.map(|named| format!("its mod {} is missing", named.display())).collect();
    let unknown = survey::unknown_ids(&map).into_iter().collect::<Vec<_>>().join(", ");
    if !unknown.is_empty() {
        notes.push(format!(
            "the ruleset lacks {unknown}; is a mod missing? They are shown as unknown, and saved unchanged"
        ));
    }
    Ok(Opened { map, notes, mod_fault })
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(ending))
}

impl Format {
    pub fn of(path: &Path) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.endings.iter().any(|ending| has_ending(path, ending)))
    }

    pub fn can_write(&self) -> bool {
        self.write.is_some()
    }
}

fn unknown_ending(path: &Path, verb: &str, usable: fn(&Format) -> bool) -> Error {
    let endings: Vec<_> =
        FORMATS.iter().filter(|format| usable(format)).flat_map(|format| format.endings).copied().collect();
    Error::new(format!("Doline {verb} maps whose names end in {}", endings.join(", "))).in_file(path)
}

/// Other files of ours end in `.ron` too, and must be neither read as maps nor overwritten by one.
fn refuse_other_documents(path: &Path) -> Result<()> {
    let others = [(".siege.ron", "a siege plan"), (".recipe.ron", "a recipe"), (".mod.ron", "a mod")];
    others.iter().find(|(ending, _)| has_ending(path, ending)).map_or(Ok(()), |(ending, what)| {
        Err(Error::new(format!("a name that ends in {ending} is for {what}, not a map")).in_file(path))
    })
}

pub(crate) fn open(path: &Path, rules: &Arc<Rules>) -> Result<Opened> {
    refuse_other_documents(path)?;
    let format = Format::of(path).ok_or_else(|| unknown_ending(path, "reads", |_| true))?;
    (format.read)(&text::read(path)?, path, rules).map_err(|error| error.in_file(path))
}

fn writer(path: &Path) -> Result<Writer> {
    refuse_other_documents(path)?;
    Format::of(path)
        .and_then(|format| format.write)
        .ok_or_else(|| unknown_ending(path, "writes", Format::can_write))
}

/// Says at once whether a map could be saved under this name, before long work is spent on it.
pub(crate) fn check_name_for_saving(path: &Path) -> Result<()> {
    writer(path).map(drop)
}

pub(crate) fn save(map: &Map, path: &Path) -> Result<()> {
    let (write, map) = (writer(path)?, &mods::named_from(path, map));
    file::save_atomically(path, |out| {
        if !has_ending(path, ".gz") {
            return write(map, out);
        }
        let mut packed =
            io::BufWriter::new(flate2::write::GzEncoder::new(out, flate2::Compression::default()));
        write(map, &mut packed)?;
        packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
    })
}
