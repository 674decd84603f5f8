//! Imports a scenario or a saved game of Freeciv 2.3 or later.
//!
//! The map becomes the surface, over solid rock. Of the objects only labels and starts are read.

use std::path::Path;

use super::error::ImportError;
use super::section_file::{Entry, SectionFile};
use super::terrain::read_ground;
use super::tile_rows::TileRows;
use super::{Classic, EXCLUDED_NATIONS, NATIONS};
use crate::error::Result;
use crate::exchange::{OpenedMap, Opener};
use crate::id::Id;
use crate::map::{Class, Map, Object};
use crate::rules::SURFACE;

/// The `[savefile] version` that Freeciv 2.3 writes.
const VERSION_2_3: u32 = 3;

pub(in crate::exchange) fn read(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let text = crate::text::read(path)?;
    let file = &SectionFile::parse(&text)?;
    let classic = &Classic::load()?;
    let version = file.get("savefile", "version").and_then(|version| version.text().parse().ok());
    let Some(version) = version.filter(|version| *version >= VERSION_2_3) else {
        let cause = if file.sections.is_empty() { ImportError::EmptyFile } else { ImportError::TooOld };
        return Err(file.error_at(file.get("savefile", "version").or(file.get("game", "version")), cause));
    };
    let mut notes = Vec::new();
    let tiles = TileRows::new(file, version, &mut notes)?;
    let mut map = Map::new(tiles.grid, &opener.rules);
    notes.extend(read_ground(&mut map, &tiles, classic)?);
    read_objects(&mut map, &tiles)?;

    let scenario_text = |key| file.get("scenario", key).map_or("", Entry::text).to_owned();
    let metadata = map.metadata_mut();
    metadata.name = scenario_text("name");
    metadata.author = scenario_text("authors");
    metadata.description = scenario_text("description");
    if file.sections.contains_key("player0") {
        notes.push("Freeciv's players, cities, units and borders were left out".into());
    }
    if file.get("script", "code").is_some_and(|code| !code.text().trim().is_empty()) {
        notes.push("the scenario's script was left out".into());
    }
    Ok(OpenedMap::imported(map, notes))
}

fn read_objects(map: &mut Map, tiles: &TileRows<'_>) -> Result<()> {
    let object = |class, at| Object::new(class, Id::NONE, Id::new(SURFACE), at);
    for (key, entry) in tiles.file.sections.get("map").into_iter().flatten() {
        if let Some((x, y)) = key.strip_prefix("label_").and_then(|place| place.split_once('_')) {
            map.objects.add(Object {
                name: entry.text().into(),
                ..object(Class::Label, tiles.parse_coord(x, y, entry)?)
            });
        } else if key == "startpos" {
            for [x, y, exclude, nations] in entry.table(["x", "y", "exclude", "nations"]) {
                let mut start = object(Class::Start, tiles.parse_coord(x, y, entry)?);
                let property = if exclude.eq_ignore_ascii_case("TRUE") { EXCLUDED_NATIONS } else { NATIONS };
                if !nations.is_empty() {
                    start.properties.insert(property.into(), nations.into());
                }
                map.objects.add(start);
            }
        }
    }
    Ok(())
}
