//! Import, from Freeciv 2.3 on. The map becomes the surface, over solid rock.

use std::collections::BTreeMap;
use std::path::Path;

use super::registry::{Entry, Registry};
use super::{Classic, EXCLUDED_NATIONS, NATIONS};
use crate::error::Result;
use crate::exchange::{Opened, Opener};
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::{Class, Content, Map, Object, Paint, Plane};
use crate::rules::SURFACE;

/// The `[savefile] version` that each release of Freeciv writes.
const VERSION_2_3: u32 = 3;
const VERSION_3_0: u32 = 40;

pub(in crate::exchange) fn read(path: &Path, opener: &Opener) -> Result<Opened> {
    let text = crate::text::read(path)?;
    let (registry, classic) = (&Registry::parse(&text)?, &Classic::load()?);
    let version = registry.get("savefile", "version").and_then(|version| version.text().parse().ok());
    let Some(version) = version.filter(|version| *version >= VERSION_2_3) else {
        let cause = match registry.sections.is_empty() {
            true => "the file is empty, so it holds no map",
            false => {
                "this was not saved by Freeciv 2.3 or later; load it in a newer Freeciv and save it again"
            }
        };
        return Err(
            registry.fault(registry.get("savefile", "version").or(registry.get("game", "version")), cause)
        );
    };
    let mut notes = Vec::new();
    let tiles = Tiles::new(registry, version, &mut notes)?;
    let mut map = Map::new(tiles.grid, &opener.rules);
    read_terrain(&mut map, &tiles, classic)?;
    read_extras(&mut map, &tiles, classic)?;
    read_old_resources(&mut map, &tiles, classic)?;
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
    Ok(Opened::imported(map, notes))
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
    fn new(registry: &'a Registry<'a>, version: u32, notes: &mut Vec<String>) -> Result<Self> {
        let Some(first_row) = registry.get("map", "t0000") else {
            let cause = "this file holds no map: it is cut short, or Freeciv generates one when its game starts. If so, start it there, save, and open that";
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
        let usual = if version < VERSION_3_0 { "WRAPX" } else { "WRAPX|ISO|HEX" };
        let topology = values.get("topology").unwrap_or(&usual);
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

    fn parse_coord(&self, x: &str, y: &str, entry: &Entry) -> Result<Coord> {
        match (x.parse(), y.parse()) {
            (Ok(x), Ok(y)) if x < self.width && y < self.height => Ok(super::coord(self.isometric, x, y)),
            _ => Err(self.registry.fault(Some(entry), format!("the tile ({x}, {y}) is not on the map"))),
        }
    }

    fn has_rows(&self, prefix: &str) -> bool {
        self.registry.get("map", &format!("{prefix}0000")).is_some()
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
                .try_for_each(|(x, letter)| visit(super::coord(self.isometric, x, y), letter))
                .map_err(fault)?;
        }
        Ok(())
    }
}

fn read_terrain(map: &mut Map, tiles: &Tiles<'_>, classic: &Classic) -> Result<()> {
    let (surface, mut cells) = (map.surface(), BTreeMap::new());
    let named: Vec<_> = match tiles.registry.get("savefile", "terrident") {
        Some(table) => {
            table.table(["name", "identifier"]).map(|[name, letter]| (name, letter.chars().next())).collect()
        }
        None => classic.terrains.iter().map(|(name, letter, _)| (name.as_str(), Some(*letter))).collect(),
    };
    for (name, letter) in named {
        let mut content = Content::default();
        content[Plane::Terrain] = classic.id_of(name);
        cells.insert(letter, map.intern(surface, content));
    }
    tiles.read_rows("t", |at, letter| {
        let cell = cells
            .get(&Some(letter))
            .ok_or_else(|| format!("{letter:?} is not one of this file's terrains"))?;
        map.set_cell(surface, at, *cell);
        Ok(())
    })
}

/// Each set of rows holds four extras, as the bits of one hex digit a tile. Before 2.6 there were three kinds of
/// them, whose rows a scenario may leave out.
fn read_extras(map: &mut Map, tiles: &Tiles<'_>, classic: &Classic) -> Result<()> {
    let kinds =
        [("extras_vector", "e"), ("specials_vector", "spe"), ("bases_vector", "b"), ("roads_vector", "r")];
    let groups = kinds.into_iter().flat_map(|(vector, rows)| {
        let names = tiles.registry.get("savefile", vector).map_or(&[][..], Entry::vector);
        names.chunks(4).enumerate().map(move |(group, names)| (format!("{rows}{group:02}_"), names))
    });
    for (rows, names) in groups.filter(|(rows, _)| rows.starts_with('e') || tiles.has_rows(rows)) {
        let mut places = vec![Vec::new(); names.len()];
        tiles.read_rows(&rows, |at, letter| {
            let bits = letter.to_digit(16).ok_or_else(|| format!("{letter:?} is not a hex digit"))?;
            places
                .iter_mut()
                .enumerate()
                .filter(|(bit, _)| bits >> bit & 1 == 1)
                .for_each(|(_, it)| it.push(at));
            Ok(())
        })?;
        for (id, places) in
            names.iter().map(|name| classic.id_of(name)).zip(places).filter(|(id, _)| *id != "obsolete")
        {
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

/// Before 3.0 they had rows of their own, with a letter for each.
fn read_old_resources(map: &mut Map, tiles: &Tiles<'_>, classic: &Classic) -> Result<()> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    if tiles.has_rows("res") {
        tiles.read_rows("res", |at, letter| {
            places.entry(letter).or_default().push(at);
            Ok(())
        })?;
    }
    for (letter, hexes) in places.into_iter().filter(|(letter, _)| *letter != ' ') {
        let name =
            classic.resources.iter().find(|(_, other)| *other == letter).map(|(name, _)| classic.id_of(name));
        let id = name.unwrap_or_else(|| Id::new(&format!("freeciv_resource_{}", u32::from(letter))));
        map.paint(map.surface(), hexes, &Paint::Put(Plane::Resource, id));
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
                let property = if exclude.eq_ignore_ascii_case("TRUE") { EXCLUDED_NATIONS } else { NATIONS };
                start.properties.extend((!nations.is_empty()).then(|| (property.into(), nations.into())));
                map.objects.add(start);
            }
        }
    }
    Ok(())
}
