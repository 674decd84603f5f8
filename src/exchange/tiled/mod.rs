//! Tiled's maps, both ways. TMX and TMJ are two spellings of one [`model`].

mod catalog;
mod cells;
mod export;
mod geometry;
mod guess;
mod import;
mod model;
mod objects;
mod properties;
mod shapes;
mod stranger;
mod terrain_sets;
mod thumbnails;
mod tileset;
mod xml_in;
mod xml_out;

use std::path::Path;

use properties::Properties;
pub(crate) use stranger::{Mapping, Stranger};

use super::{ExportOptions, Notes, Opened, Opener, has_ending};
use crate::error::Result;
use crate::file::{FileKind, Outputs, limits};
use crate::map::Map;
use crate::text::{self, Limit, Source, Syntax};

/// The version of what our properties hold.
const FORMAT: u32 = 1;

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub(super) fn read(path: &Path, opener: &Opener) -> Result<Opened> {
    parse(&text::read(path)?, path, opener)
}

pub(super) fn parse(text: &str, path: &Path, opener: &Opener) -> Result<Opened> {
    const LIMITS: &[Limit] = &[
        Limit { lists: &["objects"], ..limits::OBJECTS },
        Limit {
            lists: &["layers", "tilesets"],
            is_shared: true,
            most: 100_000,
            words: ["a Tiled map", "layers and tilesets"],
        },
    ];
    let document = match is_xml(text) {
        true => xml_in::map(text),
        false => Source::new(text, Syntax::Json).with_limits(LIMITS).parse_any("map"),
    };
    import::import(document?, text, path, opener)
}

/// The title inside the PNG of tiles that an export writes.
const SHEET_TITLE: &str = "Doline tiles";

/// Whether the picture `sheet_name` beside the map at `path` holds the tiles of an earlier export.
fn is_exported_sheet(path: &Path, sheet_name: &str) -> bool {
    // Older exports gave the picture no title, so it is also known by the exported map that uses it.
    let uses_sheet = |ending: &str| {
        let map = path.with_file_name(super::stem(path) + ending);
        map.is_file()
            && text::read(&map)
                .is_ok_and(|text| text.contains(properties::PREFIX) && text.contains(sheet_name))
    };
    let sheet = path.with_file_name(sheet_name);
    sheet.is_file()
        && (text::read_beginning(&sheet).contains(SHEET_TITLE) || uses_sheet(".tmx") || uses_sheet(".tmj"))
}

pub(super) fn write(map: &Map, path: &Path, options: ExportOptions, outputs: &mut Outputs) -> Result<Notes> {
    let sheet_name = format!("{}.tiles.png", super::stem(path));
    let (mut document, sheet) = export::export(&super::mods::named_from(path, map), &sheet_name)?;
    if options.engine_names {
        document.change_properties(Properties::encode_engine_names);
        for tileset in &mut document.tilesets {
            tileset.change_properties(Properties::encode_engine_names);
        }
    }
    outputs.add_companion(
        &path.with_file_name(&sheet_name),
        is_exported_sheet(path, &sheet_name),
        |out| super::picture::encode_png(&sheet, Some(SHEET_TITLE), out),
    )?;
    let mut notes = vec![format!("its tiles are in {sheet_name}, which must stay beside it")];
    if has_ending(path, ".tmj") {
        outputs.add(path, FileKind::Map, |out| Ok(serde_json::to_writer(out, &document)?))?;
    } else {
        let xml = xml_out::map(&document);
        let is_lossy = xml.contains(char::REPLACEMENT_CHARACTER);
        notes.extend(is_lossy.then(|| "XML cannot hold control characters, so any were replaced".into()));
        outputs.add(path, FileKind::Map, |out| out.write_all(xml.as_bytes()))?;
    }
    Ok(notes)
}
