//! Import of Freeciv 3 scenarios and saved games. The map becomes the surface, over solid rock.

mod registry;

use std::collections::BTreeMap;
use std::sync::Arc;

use registry::{Entry, Registry};

use super::Opened;
use crate::error::Result;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::{Class, Content, Map, Object, Paint, Plane};
use crate::rules::{Rules, SURFACE};
use crate::survey;

/// The `[savefile] version` that Freeciv 3.0 writes.
const OLDEST_VERSION: u32 = 40;

pub(super) fn read(text: &str, rules: &Arc<Rules>) -> Result<Opened> {
    let registry = &Registry::parse(text)?;
    let version = registry.get("savefile", "version");
    if version.and_then(|version| version.text().parse::<u32>().ok()) < Some(OLDEST_VERSION) {
        let cause = "this was not saved by Freeciv 3.0 or later; load it in Freeciv 3 and save it again";
        return Err(registry.fault(version.or(registry.get("game", "version")), cause));
    }
    let mut notes = Vec::new();
    let tiles = Tiles::new(registry, &mut notes)?;
    let mut map = Map::new(tiles.grid, rules);
    read_terrain(&mut map, &tiles)?;
    read_extras(&mut map, &tiles)?;
    read_objects(&mut map, &tiles)?;

    let about = map.about_mut();
    for (field, key) in
        [(&mut about.name, "name"), (&mut about.author, "authors"), (&mut about.description, "description")]
    {
        *field = registry.get("scenario", key).map_or("", Entry::text).to_owned();
    }
    if registry.sections.contains_key("player0") {
        notes.push("Freeciv's players, cities, units and borders were left out".into());
    }
    if registry.get("script", "code").is_some_and(|code| !code.text().trim().is_empty()) {
        notes.push("the scenario's script was left out".into());
    }
    notes.extend(
        survey::unknown_ids(&map)
            .iter()
            .map(|id| format!("the ruleset lacks {id}, which is shown as unknown")),
    );
    Ok(Opened { map, notes, mod_fault: None })
}

fn id_of(name: &str) -> Id {
    if name.eq_ignore_ascii_case("Hut") { Id::new("village") } else { Id::new(&name.replace(' ', "_")) }
}

/// Freeciv's own rows and columns, and where each of its tiles lies on our grid.
struct Tiles<'a> {
    registry: &'a Registry<'a>,
    width: u32,
    height: u32,
    isometric: bool,
    grid: Grid,
}

impl<'a> Tiles<'a> {
    fn new(registry: &'a Registry<'a>, notes: &mut Vec<String>) -> Result<Self> {
        let Some(first_row) = registry.get("map", "t0000") else {
            let cause = "this file holds no map: Freeciv generates one when its game starts. Start it there, save, and open that";
            return Err(registry.fault(None, cause));
        };
        let settings = registry.get("settings", "set");
        let values: BTreeMap<_, _> =
            settings.into_iter().flat_map(|it| it.table(["name", "value"]).map(Into::into)).collect();
        let side = |name: &str| values.get(name).and_then(|value: &&str| value.parse::<u32>().ok());
        let width = side("xsize").unwrap_or(first_row.text().chars().count() as u32);
        let rows =
            || (0..).take_while(|row| registry.get("map", &format!("t{row:04}")).is_some()).count() as u32;
        let height = side("ysize").unwrap_or_else(rows);
        // Without the setting, Freeciv 3 uses this topology.
        let topology = values.get("topology").unwrap_or(&"WRAPX|ISO|HEX");
        let flags = format!("{topology}|{}", values.get("wrap").unwrap_or(&"")).to_uppercase();
        let has = |flag| flags.split('|').any(|it| it == flag);
        let isometric = has("ISO");
        if !has("HEX") {
            notes.push(
                "Freeciv's square tiles were read as hexes, one for one, so each has six neighbours".into(),
            );
        }
        let (columns, rows, layout) = match isometric {
            true => (width.saturating_mul(2), height.div_ceil(2), Layout::OddQ),
            false => (width, height, Layout::OddR),
        };
        let wraps_y = has("WRAPY") && height % 2 == 0;
        if has("WRAPY") && !wraps_y {
            notes.push(
                "the wrap from top to bottom was left out, because hexes need an even height for it".into(),
            );
        }
        if isometric && height % 2 == 1 {
            notes.push("half a row of plains was added at the bottom, to fill the hex grid".into());
        }
        let grid = Grid::new(columns, rows, layout, Wrap::new(has("WRAPX"), wraps_y));
        Ok(Self {
            registry,
            width,
            height,
            isometric,
            grid: grid.map_err(|cause| registry.fault(settings, cause))?,
        })
    }

    fn coord(&self, x: u32, y: u32) -> Coord {
        if self.isometric { Coord::new(2 * x + (y & 1), y >> 1) } else { Coord::new(x, y) }
    }

    fn parse_coord(&self, x: &str, y: &str, entry: &Entry) -> Result<Coord> {
        match (x.parse(), y.parse()) {
            (Ok(x), Ok(y)) if x < self.width && y < self.height => Ok(self.coord(x, y)),
            _ => Err(self.registry.fault(Some(entry), format!("the tile ({x}, {y}) is not on the map"))),
        }
    }

    /// Visits each character of the rows `PREFIX0000`, `PREFIX0001` and so on.
    fn read_rows(
        &self,
        prefix: &str,
        mut visit: impl FnMut(Coord, char) -> Result<(), String>,
    ) -> Result<()> {
        for y in 0..self.height {
            let key = format!("{prefix}{y:04}");
            let entry = self.registry.get("map", &key);
            let fault = |cause| self.registry.fault(entry, cause);
            let row = entry.ok_or_else(|| {
                fault(format!("the map's row `{key}` is missing: the file is cut short or damaged"))
            })?;
            let length = row.text().chars().count();
            if length != self.width as usize {
                return Err(fault(format!(
                    "the row `{key}` has {length} tiles, but the map is {} wide",
                    self.width
                )));
            }
            (0..)
                .zip(row.text().chars())
                .try_for_each(|(x, letter)| visit(self.coord(x, y), letter))
                .map_err(fault)?;
        }
        Ok(())
    }
}

fn read_terrain(map: &mut Map, tiles: &Tiles<'_>) -> Result<()> {
    let surface = map.surface();
    let classic = [
        ["Inaccessible", "i"],
        ["Lake", "+"],
        ["Ocean", " "],
        ["Deep Ocean", ":"],
        ["Glacier", "a"],
        ["Desert", "d"],
        ["Forest", "f"],
        ["Grassland", "g"],
        ["Hills", "h"],
        ["Jungle", "j"],
        ["Mountains", "m"],
        ["Plains", "p"],
        ["Swamp", "s"],
        ["Tundra", "t"],
    ];
    let named = tiles
        .registry
        .get("savefile", "terrident")
        .map(|table| table.table(["name", "identifier"]).collect());
    let mut cells = BTreeMap::new();
    for [name, identifier] in named.unwrap_or_else(|| classic.to_vec()) {
        let mut content = Content::default();
        content[Plane::Terrain] = id_of(name);
        cells.insert(identifier.chars().next(), map.intern(surface, content));
    }
    tiles.read_rows("t", |at, letter| {
        let cell = cells
            .get(&Some(letter))
            .ok_or_else(|| format!("{letter:?} is not one of this file's terrains"))?;
        map.set_cell(surface, at, *cell);
        Ok(())
    })
}

/// Each set of rows holds four extras, as the bits of one hex digit a tile.
fn read_extras(map: &mut Map, tiles: &Tiles<'_>) -> Result<()> {
    let names = tiles.registry.get("savefile", "extras_vector").map_or(&[][..], Entry::vector);
    for (group, names) in names.chunks(4).enumerate() {
        let mut places = vec![Vec::new(); names.len()];
        tiles.read_rows(&format!("e{group:02}_"), |at, letter| {
            let bits = letter.to_digit(16).ok_or_else(|| format!("{letter:?} is not a hex digit"))?;
            places
                .iter_mut()
                .enumerate()
                .filter(|(bit, _)| bits >> bit & 1 == 1)
                .for_each(|(_, it)| it.push(at));
            Ok(())
        })?;
        for (id, places) in names.iter().map(|name| id_of(name)).zip(places) {
            let plane = if map.rules().resources.find(id.as_str()).is_some() {
                Plane::Resource
            } else {
                Plane::Extras
            };
            map.paint(map.surface(), places, &Paint::Put(plane, id));
        }
    }
    Ok(())
}

fn read_objects(map: &mut Map, tiles: &Tiles<'_>) -> Result<()> {
    let object = |class, at| Object::new(class, Id::NONE, Id::new(SURFACE), at);
    for (key, entry) in tiles.registry.sections.get("map").into_iter().flatten() {
        if let Some((x, y)) = key.strip_prefix("label_").and_then(|place| place.split_once('_')) {
            map.objects.add(Object {
                name: entry.text().into(),
                ..object(Class::Label, tiles.parse_coord(x, y, entry)?)
            });
        } else if key == "startpos" {
            for [x, y, exclude, nations] in entry.table(["x", "y", "exclude", "nations"]) {
                let mut start = object(Class::Start, tiles.parse_coord(x, y, entry)?);
                let property = if exclude.eq_ignore_ascii_case("TRUE") {
                    "freeciv_excluded_nations"
                } else {
                    "freeciv_nations"
                };
                start.properties.extend((!nations.is_empty()).then(|| (property.into(), nations.into())));
                map.objects.add(start);
            }
        }
    }
    Ok(())
}
