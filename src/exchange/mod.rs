//! Reads and writes maps in every format, and writes pictures, logs and reports.
//!
//! Everything that opens or saves a map goes through the table [`FORMATS`], which picks a format by the end of the
//! file's name. A writer never touches the disk: it adds its files to an [`Outputs`], which the caller commits. What a
//! reader or a writer had to change or leave out is returned as [`Notes`], and is never an error.

pub(crate) mod conformance;
mod csv;
mod csv_properties;
pub(crate) mod examples;
mod freeciv;
pub(crate) mod gltf;
pub(crate) mod junit;
pub(crate) mod mods;
mod native_format;
pub(crate) mod pack;
pub(crate) mod picture;
pub(crate) mod playtest_tables;
pub(crate) mod siege_log;
pub(crate) mod siege_report;
#[cfg(test)]
mod tests;
mod tile_meaning;
mod tiled;
mod wesnoth;
mod xml_writer;

use std::collections::BTreeMap;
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
use crate::text::{self, PackPart, Syntax};

/// Sentences for the user about what a reader or a writer changed, or could not carry.
pub(crate) type Notes = Vec<String>;

/// Why a file's name does not suit what is to be read from it or written to it.
#[derive(Debug, thiserror::Error)]
enum FileNameError {
    #[error("a {noun}'s name must end in {}", extensions.join(" or "))]
    WrongExtension { noun: &'static str, extensions: Vec<&'static str> },
    #[error("a name that ends in {extension} is for {}, not a map", kind.noun())]
    NotAMap { extension: &'static str, kind: FileKind },
    #[error("a map in a pack must have a name that ends in .ron")]
    ForeignMapInPack,
    #[error("Doline reads maps whose names end in {}", extensions.join(", "))]
    NoReader { extensions: Vec<&'static str> },
    #[error("Doline writes maps whose names end in {}", extensions.join(", "))]
    NoWriter { extensions: Vec<&'static str> },
}

/// A map that was read from a file, and what the reader found out on the way.
pub(crate) struct OpenedMap {
    pub map: Map,
    pub notes: Notes,
    /// The reason why the mods that the map names could not be applied, if they exist but have an error.
    pub mod_error: Option<Error>,
    /// Whether the file is another program's, which saving must never replace.
    pub is_imported: bool,
    /// The tiles of a Tiled map that do not say what they are, if it has any.
    pub foreign_tiles: Option<Arc<ForeignTiles>>,
}

impl OpenedMap {
    fn own(map: Map) -> Self {
        Self { map, notes: Notes::new(), mod_error: None, is_imported: false, foreign_tiles: None }
    }

    fn imported(map: Map, notes: Notes) -> Self {
        Self { map, notes, mod_error: None, is_imported: true, foreign_tiles: None }
    }
}

/// Opens maps of every format. It holds all that a reader needs besides the file's path.
#[derive(Clone)]
pub(crate) struct Opener {
    pub rules: Arc<Rules>,
    /// The file that says what the tiles of a foreign Tiled map mean. By default it is looked for beside the map.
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
    /// Whether each field that has no value is written with its default, for a reader that has no mods.
    pub defaults: bool,
}

/// A file format for maps, with its reader and its writer.
pub(crate) struct Format {
    /// The extensions of the files that the format writes. A file that ends in `.gz` is compressed.
    pub extensions: &'static [&'static str],
    /// The extensions of the files that the format reads but does not write.
    also_reads: &'static [&'static str],
    /// Whether the format is Doline's own, which holds all of a map and so can be used by Save.
    is_own: bool,
    read: Option<Reader>,
    write: Option<Writer>,
}

const fn foreign_format(
    extensions: &'static [&'static str],
    also_reads: &'static [&'static str],
    read: Option<Reader>,
    write: Option<Writer>,
) -> Format {
    Format { extensions, also_reads, is_own: false, read, write }
}

const fn own_format(extensions: &'static [&'static str], read: Reader, write: Writer) -> Format {
    Format { extensions, also_reads: &[], is_own: true, read: Some(read), write: Some(write) }
}

pub(crate) const FORMATS: [Format; 9] = [
    own_format(&[".ron", ".ron.gz"], native_format::read_ron, |map, path, _, outputs| {
        native_format::write(map, Syntax::Ron, path, outputs)
    }),
    own_format(&[".json"], native_format::read_json, |map, path, _, outputs| {
        native_format::write(map, Syntax::Json, path, outputs)
    }),
    foreign_format(&[".tmx", ".tmj"], &[], Some(tiled::read), Some(tiled::write)),
    foreign_format(
        &[".sav", ".sav.gz"],
        &[".sav.xz", ".sav.bz2", ".sav.zst"],
        Some(freeciv::read),
        Some(|map, path, _, outputs| freeciv::write(map, path, outputs)),
    ),
    foreign_format(&[], &[".map", ".cfg"], Some(wesnoth::read), None),
    foreign_format(&[".csv"], &[], None, Some(|map, path, _, outputs| csv::write(map, path, outputs))),
    foreign_format(
        &[gltf::EXTENSION],
        &[],
        None,
        Some(|map, path, _, outputs| gltf::write(map, path, outputs)),
    ),
    foreign_format(&[], &picture::Relief::EXTENSIONS, Some(picture::read), None),
    foreign_format(&[], &[text::pack::EXTENSION], Some(read_pack), None),
];

/// Refuses a name that has none of the `extensions`. `noun` names the kind of file, such as "log".
pub(crate) fn check_extension(path: &Path, noun: &'static str, extensions: &[&'static str]) -> Result<()> {
    if extensions.iter().any(|extension| has_extension(path, extension)) {
        return Ok(());
    }
    Err(Error::new(FileNameError::WrongExtension { noun, extensions: extensions.to_vec() }).in_file(path))
}

/// Removes the longest of the `extensions` that `name` ends in, unless that is the whole name.
fn strip_extension<'a>(name: &str, extensions: impl IntoIterator<Item = &'a str>) -> &str {
    let mut length = name.len();
    for extension in extensions {
        let start = name.len().saturating_sub(extension.len());
        if start > 0 && name.get(start..).is_some_and(|end| end.eq_ignore_ascii_case(extension)) {
            length = length.min(start);
        }
    }
    &name[..length]
}

/// Returns a file's name without the extensions of its format: "vale" for `vale.map.ron.gz`.
pub(crate) fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = strip_extension(&name, FORMATS.iter().flat_map(Format::all_extensions));
    strip_extension(name, [".map"]).to_owned()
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

/// Refuses the name of a plan, a recipe or a mod. Such files end in `.ron` too, and must be neither read as maps nor
/// overwritten by one.
fn refuse_other_documents(path: &Path) -> Result<()> {
    if let Some((extension, kind)) = FileKind::of_name(path)
        && !matches!(kind, FileKind::Map | FileKind::Pack)
    {
        return Err(Error::new(FileNameError::NotAMap { extension, kind }).in_file(path));
    }
    Ok(())
}

fn read_pack(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let file = PackPart::Map.file_in(path)?;
    native_format::read_ron(&file, opener).map_err(|error| error.in_file(&file))
}

fn reader(path: &Path) -> Result<Reader> {
    refuse_other_documents(path)?;
    // Other formats name further files, which could lie outside the pack.
    if text::pack::containing(path).is_some() && !has_extension(path, ".ron") {
        return Err(Error::new(FileNameError::ForeignMapInPack).in_file(path));
    }
    for format in &FORMATS {
        if let Some(read) = format.read
            && format.all_extensions().any(|extension| has_extension(path, extension))
        {
            return Ok(read);
        }
    }
    let extensions = Format::readable_extensions().collect();
    Err(Error::new(FileNameError::NoReader { extensions }).in_file(path))
}

impl Opener {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: Arc::clone(rules), mapping: None }
    }

    /// Opens a map with the `further` mods too, such as those of a plan. They apply after the map's own.
    pub fn open_with_mods(&self, path: &Path, further: &[PathBuf]) -> Result<OpenedMap> {
        let opened = self.open(path)?;
        let rules = opened.map.rules();
        if opened.mod_error.is_some() || further.iter().all(|path| rules.find_mod(path).is_some()) {
            return Ok(opened);
        }
        // The map is read again, since the further mods may give its layers other defaults.
        let paths = mods::paths_to_apply(&opened.map.metadata().mods, further, &self.rules.drafts);
        Self { rules: mods::load_before(&paths, &self.rules)?, ..self.clone() }.open(path)
    }

    pub fn open(&self, path: &Path) -> Result<OpenedMap> {
        let read = reader(path)?;
        let mut opened = read(path, self).map_err(|error| error.in_file(path))?;
        for missing in opened.map.metadata().mods.iter().filter(|named| !text::exists(named)) {
            opened.notes.push(format!("the map's mod {} is missing", missing.display()));
        }
        let unknown = survey::unknown_ids(&opened.map).into_iter().collect::<Vec<_>>().join(", ");
        if !unknown.is_empty() {
            opened.notes.push(format!(
                "the ruleset lacks {unknown}; is a mod missing? These ids are shown as unknown, and saved \
                 unchanged"
            ));
        }
        Ok(opened)
    }
}

fn writer(path: &Path) -> Result<Writer> {
    refuse_other_documents(path)?;
    let mut extensions = Vec::new();
    for format in &FORMATS {
        let Some(write) = format.write else { continue };
        if format.extensions.iter().any(|extension| has_extension(path, extension)) {
            return Ok(write);
        }
        extensions.extend(format.extensions);
    }
    Err(Error::new(FileNameError::NoWriter { extensions }).in_file(path))
}

/// Checks that a map could be saved under this name, before long work is spent on the map.
pub(crate) fn check_name_for_saving(path: &Path) -> Result<()> {
    writer(path)?;
    Ok(())
}

/// Reserves `path` in `outputs`, for a map that will be written there later.
pub(crate) fn reserve(path: &Path, outputs: &mut Outputs) -> Result<()> {
    check_name_for_saving(path)?;
    let cannot_be_read = has_extension(path, ".csv") || has_extension(path, gltf::EXTENSION);
    outputs.reserve(path, if cannot_be_read { FileKind::Other } else { FileKind::Map })
}

const MAX_DEFAULTS_MEBIBYTES: usize = 768;

#[derive(Debug, thiserror::Error)]
#[error(
    "the default values of the fields would take more than {MAX_DEFAULTS_MEBIBYTES} MiB when copied to every object; \
     export the map without them"
)]
struct TooManyDefaults;

/// Adds the map to `outputs`, in the format that the extension of `path` names.
pub(crate) fn write(map: &Map, path: &Path, options: ExportOptions, outputs: &mut Outputs) -> Result<Notes> {
    if options.defaults && map.defaults_exceed(MAX_DEFAULTS_MEBIBYTES << 20) {
        return Err(Error::new(TooManyDefaults).in_file(path));
    }
    let filled = options.defaults.then(|| map.with_defaults());
    writer(path)?(filled.as_ref().unwrap_or(map), path, options, outputs).map_err(|error| error.in_file(path))
}

/// Writes a map that Doline keeps for itself, such as a stamp of the library.
pub(crate) fn save(map: &Map, path: &Path) -> Result<Notes> {
    Outputs::write_own(|outputs| write(map, path, ExportOptions::default(), outputs))
}

/// Adds a map's file to `outputs`, compressed if `is_compressed`.
fn add_map_file(
    outputs: &mut Outputs,
    path: &Path,
    is_compressed: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    outputs.add(path, FileKind::Map, |out| {
        if !is_compressed {
            return write(out);
        }
        let mut compressed =
            io::BufWriter::new(flate2::write::GzEncoder::new(out, flate2::Compression::default()));
        write(&mut compressed)?;
        compressed.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        Ok(())
    })
}

/// Parses one of the tables in `assets/exchange`.
fn parse_table<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    text::Source::new(text, Syntax::Ron).parse_any("table")
}

/// Counts the things that were changed or left out, so that each kind of them makes one note.
#[derive(Default)]
struct NoteCounts(BTreeMap<String, usize>);

impl NoteCounts {
    fn add(&mut self, what: impl Into<String>, count: usize) {
        *self.0.entry(what.into()).or_default() += count;
    }

    fn notes(self) -> impl Iterator<Item = String> {
        self.0.into_iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what} ({count})"))
    }
}
