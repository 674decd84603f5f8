//! The table of formats. Everything that opens or saves a map goes through it.

mod csv;
pub(crate) mod examples;
mod freeciv;
pub(crate) mod junit;
pub(crate) mod mods;
mod native_format;
pub(crate) mod picture;
pub(crate) mod siege_log;
pub(crate) mod siege_report;
#[cfg(test)]
mod tests;
mod tile_meaning;
mod tiled;
mod wesnoth;
mod xml;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use native_format::GitFile;
pub(crate) use tile_meaning::TileMeaning;
pub(crate) use tiled::{ForeignTiles, Mapping};

use crate::error::{Error, Result};
pub(crate) use crate::file::has_extension;
use crate::file::{FileKind, Outputs};
use crate::map::Map;
use crate::rules::Rules;
use crate::survey;
use crate::text::{self, Syntax};

/// What a reader or a writer changed, or could not carry.
pub(crate) type Notes = Vec<String>;

pub(crate) struct OpenedMap {
    pub map: Map,
    pub notes: Notes,
    /// Why the mods that it names could not be applied, if they are there but at fault.
    pub mod_error: Option<Error>,
    /// Whether its file is another program's, which saving must never replace.
    pub is_imported: bool,
    /// Its tiles, if Tiled's, that do not say what they are.
    pub foreign_tiles: Option<Arc<ForeignTiles>>,
}

impl OpenedMap {
    fn imported(map: Map, notes: Notes) -> Self {
        Self { map, notes, mod_error: None, is_imported: true, foreign_tiles: None }
    }
}

/// All that a reader is given beside its file.
#[derive(Clone)]
pub(crate) struct Opener {
    pub rules: Arc<Rules>,
    /// What a stranger's tiles mean. Without it, that is looked for beside the map.
    pub mapping: Option<PathBuf>,
}

type Reader = fn(&Path, &Opener) -> Result<OpenedMap>;
type Writer = fn(&Map, &Path, ExportOptions, &mut Outputs) -> Result<Notes>;

/// The choices that a user has about how a map is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub(crate) struct ExportOptions {
    /// Whether Doline's own properties in a Tiled map get names without a colon, which some game engines refuse.
    pub engine_names: bool,
}

pub(crate) struct Format {
    /// How the names of the files that it writes end. One that ends in `.gz` is compressed.
    pub extensions: &'static [&'static str],
    /// And of those that it only reads.
    also_reads: &'static [&'static str],
    /// Whether it is Doline's own, and so fit for Save.
    is_own: bool,
    read: Option<Reader>,
    write: Option<Writer>,
}

const fn foreign(
    extensions: &'static [&'static str],
    also_reads: &'static [&'static str],
    read: Option<Reader>,
    write: Option<Writer>,
) -> Format {
    Format { extensions, also_reads, is_own: false, read, write }
}

const fn own(extensions: &'static [&'static str], read: Reader, write: Writer) -> Format {
    Format { extensions, also_reads: &[], is_own: true, read: Some(read), write: Some(write) }
}

pub(crate) const FORMATS: [Format; 7] = [
    own(&[".ron", ".ron.gz"], native_format::read_ron, |map, path, _, outputs| {
        native_format::write(map, Syntax::Ron, path, outputs)
    }),
    own(&[".json"], native_format::read_json, |map, path, _, outputs| {
        native_format::write(map, Syntax::Json, path, outputs)
    }),
    foreign(&[".tmx", ".tmj"], &[], Some(tiled::read), Some(tiled::write)),
    foreign(
        &[".sav", ".sav.gz"],
        &[".sav.xz", ".sav.bz2", ".sav.zst"],
        Some(freeciv::read),
        Some(|map, path, _, outputs| freeciv::write(map, path, outputs)),
    ),
    foreign(&[], &[".map", ".cfg"], Some(wesnoth::read), None),
    foreign(&[".csv"], &[], None, Some(|map, path, _, outputs| csv::write(map, path, outputs))),
    foreign(&[], &picture::Relief::EXTENSIONS, Some(picture::read), None),
];

/// Refuses a name with none of the `extensions`. `what` is the kind of file: "log".
pub(crate) fn check_extension(path: &Path, what: &str, extensions: &[&str]) -> Result<()> {
    match extensions.iter().any(|extension| has_extension(path, extension)) {
        true => Ok(()),
        false => {
            Err(Error::message(format!("a {what}'s name must end in {}", extensions.join(" or ")))
                .in_file(path))
        }
    }
}

/// A file's name without the extensions of its format.
pub(crate) fn stem(path: &Path) -> String {
    let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    for extensions in [Vec::from_iter(FORMATS.iter().flat_map(Format::all_extensions)), vec![".map"]] {
        let starts =
            extensions.iter().map(|extension| (name.len().saturating_sub(extension.len()), extension));
        let found = starts.filter(|(start, extension)| {
            *start > 0 && name.get(*start..).is_some_and(|end| end.eq_ignore_ascii_case(extension))
        });
        name.truncate(found.map(|(start, _)| start).min().unwrap_or(name.len()));
    }
    name
}

impl Format {
    fn all_extensions(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.extensions.iter().chain(self.also_reads).copied()
    }

    pub fn readable_extensions() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().filter(|format| format.read.is_some()).flat_map(Self::all_extensions)
    }

    pub fn own_extensions() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().filter(|format| format.is_own).flat_map(Self::all_extensions)
    }
}

/// Other files of ours end in `.ron` too, and must be neither read as maps nor overwritten by one.
fn refuse_other_documents(path: &Path) -> Result<()> {
    match FileKind::of_name(path) {
        Some((extension, kind)) if kind != FileKind::Map => {
            Err(Error::message(format!("a name that ends in {extension} is for {}, not a map", kind.noun()))
                .in_file(path))
        }
        _ => Ok(()),
    }
}

/// The reader or the writer for a name, out of `all` with their extensions.
fn by_extension<T>(
    path: &Path,
    verb: &str,
    all: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T> {
    refuse_other_documents(path)?;
    all.clone().find(|(extension, _)| has_extension(path, extension)).map(|(_, it)| it).ok_or_else(|| {
        let extensions = Vec::from_iter(all.map(|(extension, _)| extension)).join(", ");
        Error::message(format!("Doline {verb} maps whose names end in {extensions}")).in_file(path)
    })
}

impl Opener {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: Arc::clone(rules), mapping: None }
    }

    pub fn open(&self, path: &Path) -> Result<OpenedMap> {
        let readers = FORMATS.iter().flat_map(|format| {
            format.all_extensions().filter_map(|extension| Some((extension, format.read?)))
        });
        let read = by_extension(path, "reads", Vec::from_iter(readers).into_iter())?;
        let mut opened = read(path, self).map_err(|error| error.in_file(path))?;
        let missing = opened.map.metadata().mods.iter().filter(|named| !named.exists());
        opened.notes.extend(missing.map(|named| format!("its mod {} is missing", named.display())));
        let unknown = Vec::from_iter(survey::unknown_ids(&opened.map)).join(", ");
        opened.notes.extend((!unknown.is_empty()).then(|| {
            format!("the ruleset lacks {unknown}; is a mod missing? They are shown as unknown, and saved unchanged")
        }));
        Ok(opened)
    }
}

fn writer(path: &Path) -> Result<Writer> {
    by_extension(
        path,
        "writes",
        FORMATS.iter().flat_map(|format| {
            format.extensions.iter().filter_map(|extension| Some((*extension, format.write?)))
        }),
    )
}

/// Says at once whether a map could be saved under this name, before long work is spent on it.
pub(crate) fn check_name_for_saving(path: &Path) -> Result<()> {
    writer(path).map(drop)
}

/// Announces that a map will be written to `path`.
pub(crate) fn reserve(path: &Path, outputs: &mut Outputs) -> Result<()> {
    check_name_for_saving(path)?;
    outputs.reserve(path, if has_extension(path, ".csv") { FileKind::Other } else { FileKind::Map })
}

/// Adds the map to `outputs`, in the format that the extension of `path` names.
pub(crate) fn write(map: &Map, path: &Path, options: ExportOptions, outputs: &mut Outputs) -> Result<Notes> {
    writer(path)?(map, path, options, outputs).map_err(|error| error.in_file(path))
}

/// Writes a map that Doline keeps for itself, such as a stamp of the library.
pub(crate) fn save(map: &Map, path: &Path) -> Result<Notes> {
    Outputs::write_own(|outputs| write(map, path, ExportOptions::default(), outputs))
}

/// Adds a map's file to `outputs`, compressed if `is_packed`.
fn add_map_file(
    outputs: &mut Outputs,
    path: &Path,
    is_packed: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    outputs.add(path, FileKind::Map, |out| {
        if !is_packed {
            return write(out);
        }
        let mut packed =
            io::BufWriter::new(flate2::write::GzEncoder::new(out, flate2::Compression::default()));
        write(&mut packed)?;
        packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
    })
}

/// Reads one of the tables in `assets/exchange`.
fn table<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    text::Source::new(text, Syntax::Ron).parse_any("table")
}

/// Counts things that were changed or left out, to say each once.
#[derive(Default)]
struct Tally(std::collections::BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, what: impl Into<String>, count: usize) {
        *self.0.entry(what.into()).or_default() += count;
    }

    fn notes(self) -> impl Iterator<Item = String> {
        self.0.into_iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what} ({count})"))
    }
}
