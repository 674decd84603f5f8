//! Import, from Freeciv 2.3 on. The map becomes the surface, over solid rock.

use std::path::Path;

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
    let (file, classic) = (&SectionFile::parse(&text)?, &Classic::load()?);
    let version = file.get("savefile", "version").and_then(|version| version.text().parse().ok());
    let Some(version) = version.filter(|version| *version >= VERSION_2_3) else {
        let cause = match file.sections.is_empty() {
            true => "the file is empty, so it holds no map",
            false => {
                "this was not saved by Freeciv 2.3 or later; load it in a newer Freeciv and save it again"
            }
        };
        return Err(file.fault(file.get("savefile", "version").or(file.get("game", "version")), cause));
    };
    let mut notes = Vec::new();
    let tiles = TileRows::new(file, version, &mut notes)?;
    let mut map = Map::new(tiles.grid, &opener.rules);
    notes.extend(read_ground(&mut map, &tiles, classic)?);
    read_objects(&mut map, &tiles)?;

    let about = map.metadata_mut();
    for (field, key) in
        [(&mut about.name, "name"), (&mut about.author, "authors"), (&mut about.description, "description")]
    {
        *field = file.get("scenario", key).map_or("", Entry::text).to_owned();
    }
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
                start.properties.extend((!nations.is_empty()).then(|| (property.into(), nations.into())));
                map.objects.add(start);
            }
        }
    }
    Ok(())
}
