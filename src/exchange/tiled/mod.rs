//! Reads and writes the hexagonal maps of the Tiled editor.
//!
//! TMX and TMJ are two spellings of one [`model`]. An export holds all of a map in custom properties, so it comes back
//! whole. Any other map is "foreign": the meanings of its tiles are guessed, and a [`Mapping`] corrects them.

mod custom_planes;
mod error;
mod export;
mod foreign_tiles;
mod geometry;
mod guess_tile_meanings;
mod import;
mod layer_data;
mod model;
mod objects;
mod own_tiles;
mod properties;
mod read_xml;
mod references;
mod shapes;
mod terrain_sets;
mod thumbnails;
mod tile_layers;
mod tileset_export;
mod tileset_import;
mod typed_property;
mod write_xml;

use std::path::Path;

use error::ExportError;
pub(crate) use foreign_tiles::{ForeignTiles, Mapping};
use properties::Properties;
use resvg::tiny_skia::Pixmap;

use super::{ExportOptions, Notes, OpenedMap, Opener, has_extension};
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs, limits};
use crate::map::Map;
use crate::text::{self, Limit, Source, Syntax};

/// The version of what Doline's own properties hold.
const FORMAT: u32 = 1;
/// A map with a scenario, or with players in teams, has this format instead, so that an older release refuses it.
const SCENARIO_FORMAT: u32 = 2;

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub(super) fn read(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    parse(&text::read(path)?, path, opener)
}

pub(super) fn parse(text: &str, path: &Path, opener: &Opener) -> Result<OpenedMap> {
    const LIMITS: &[Limit] = &[
        Limit { lists: &["objects"], ..limits::OBJECTS },
        Limit {
            lists: &["layers", "tilesets"],
            is_shared: true,
            max: 100_000,
            holder: "a Tiled map",
            items: "layers and tilesets",
        },
    ];
    let document = if is_xml(text) {
        read_xml::map(text)?
    } else {
        Source::new(text, Syntax::Json).with_limits(LIMITS).parse_any("map")?
    };
    import::import(document, text, path, opener)
}

/// The title inside the PNG of tiles that an export writes.
const SHEET_TITLE: &str = "Doline tiles";
const TITLE_WITHIN_BYTES: u64 = 1024;

/// Whether the picture `sheet_name` beside the map at `path` holds the tiles of an earlier export.
fn is_exported_sheet(path: &Path, sheet_name: &str) -> bool {
    // Older exports gave the picture no title, so it is also known by the exported map that uses it.
    let uses_sheet = |extension: &str| {
        let map = path.with_file_name(super::stem(path) + extension);
        map.is_file()
            && text::read(&map)
                .is_ok_and(|text| text.contains(properties::PREFIX) && text.contains(sheet_name))
    };
    let sheet = path.with_file_name(sheet_name);
    sheet.is_file()
        && (text::read_first(&sheet, TITLE_WITHIN_BYTES).contains(SHEET_TITLE)
            || uses_sheet(".tmx")
            || uses_sheet(".tmj"))
}

/// Returns the name of the map in Tiled's other format beside `path`, if that map uses the picture `sheet_name`
/// too.
fn other_user_of_sheet(path: &Path, sheet_name: &str) -> Option<String> {
    let (extension, quoted_name) = if has_extension(path, ".tmj") {
        (".tmx", format!("\"{}\"", text::markup(sheet_name)))
    } else {
        (".tmj", serde_json::Value::from(sheet_name).to_string())
    };
    let name = super::stem(path) + extension;
    let other = path.with_file_name(&name);
    (other.is_file() && text::read(&other).is_ok_and(|text| text.contains(&quoted_name))).then_some(name)
}

/// Adds the picture of the tiles of the map at `path`. Returns a note if another map must be exported again.
fn add_sheet(sheet: &Pixmap, path: &Path, sheet_name: &str, outputs: &mut Outputs) -> Result<Option<String>> {
    let sheet_path = path.with_file_name(sheet_name);
    let mut png = Vec::new();
    super::picture::encode_png(sheet, Some(SHEET_TITLE), &mut png)
        .map_err(|error| Error::io(&sheet_path, "save", &error))?;
    let is_map_updated = outputs.has_input(path);
    let is_earlier_output = is_exported_sheet(path, sheet_name);
    let mut note = None;
    if is_earlier_output {
        let is_unchanged = std::fs::metadata(&sheet_path).is_ok_and(|old| old.len() == png.len() as u64)
            && std::fs::read(&sheet_path).is_ok_and(|old| old == png);
        if is_unchanged || is_map_updated {
            outputs.allow_companion_update(&sheet_path);
        }
        if !is_unchanged && let Some(other) = other_user_of_sheet(path, sheet_name) {
            // Two existing exports that share the picture can only be renewed one after the other, so only a new map is
            // refused.
            if !path.is_file() {
                let cause = ExportError::SheetInUse { other_map: other };
                return Err(Error::new(cause).in_file(&sheet_path));
            }
            note =
                Some(format!("{sheet_name} has changed, and {other} uses it too, so export {other} again"));
        }
    }
    outputs.add_companion(&sheet_path, is_earlier_output, |out| out.write_all(&png))?;
    Ok(note)
}

pub(super) fn write(map: &Map, path: &Path, options: ExportOptions, outputs: &mut Outputs) -> Result<Notes> {
    let sheet_name = format!("{}.tiles.png", super::stem(path));
    let (mut document, sheet) = export::export(&super::mods::for_storing_in(path, map), &sheet_name)?;
    let planes_name = format!("{}.planes.png", super::stem(path));
    let planes_sheet = custom_planes::export(&mut document, map, &planes_name)?;
    if options.engine_names {
        document.change_properties(Properties::encode_engine_names);
        for tileset in &mut document.tilesets {
            tileset.change_properties(Properties::encode_engine_names);
        }
    }
    let mut notes = vec![format!("the map's tiles are in {sheet_name}, which must stay beside it")];
    notes.extend(add_sheet(&sheet, path, &sheet_name, outputs)?);
    if let Some(sheet) = planes_sheet {
        notes.push(format!(
            "the tiles for the planes of its mods are in {planes_name}, which must stay beside it too"
        ));
        notes.extend(add_sheet(&sheet, path, &planes_name, outputs)?);
    }
    if has_extension(path, ".tmj") {
        outputs.add(path, FileKind::Map, |out| Ok(serde_json::to_writer(out, &document)?))?;
    } else {
        let mut xml = Vec::new();
        write_xml::write_map(&document, &mut xml).map_err(|error| Error::io(path, "save", &error))?;
        if memchr::memmem::find(&xml, "\u{fffd}".as_bytes()).is_some() {
            notes.push("XML cannot hold control characters, so any were replaced".into());
        }
        outputs.add(path, FileKind::Map, |out| out.write_all(&xml))?;
    }
    Ok(notes)
}
