//! Reads the terrain, the resource and the extras of each of Freeciv's tiles.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Classic;
use super::error::ImportError;
use super::section_file::Entry;
use super::tile_rows::TileRows;
use crate::error::Result;
use crate::exchange::TileMeaning;
use crate::id::Id;
use crate::map::{Content, Map, Plane};
use crate::rules::Rules;

/// The most different tiles that a map may have. Each combination of terrain and extras takes an entry in the map's
/// table.
const MAX_DIFFERENT_TILES: usize = 65_536;
/// The limits on the number of extras and on the length of a name. Freeciv's own limits are lower than both.
const MAX_EXTRAS: usize = 256;
const MAX_NAME_BYTES: usize = 64;
/// A set of rows holds this many extras, as the bits of one hex digit for each tile.
const EXTRAS_PER_DIGIT: usize = 4;
/// Freeciv keeps this name in the place of an extra that it no longer has.
const OBSOLETE_EXTRA: &str = "obsolete";

/// What the rows say of one tile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tile {
    terrain: char,
    /// Before 3.0, resources had rows of their own, with a letter for each.
    resource: Option<char>,
    /// A bit for each extra: four for each [`ExtraRows`], in order.
    extras: [u64; MAX_EXTRAS / 64],
}

/// The rows that start with `prefix`, and the extras that their bits stand for.
struct ExtraRows<'a> {
    prefix: String,
    names: &'a [String],
}

/// What the letters and the bits of a file's rows stand for.
struct Legend<'a> {
    terrains: BTreeMap<char, &'a str>,
    resources: BTreeMap<char, &'a str>,
    extras: Vec<ExtraRows<'a>>,
}

impl<'a> Legend<'a> {
    fn read(tiles: &TileRows<'a>, classic: &'a Classic) -> Result<Self> {
        let file = tiles.file;
        let check_name = |name: &str, entry| {
            if name.len() > MAX_NAME_BYTES {
                let cause = ImportError::NameTooLong { max_bytes: MAX_NAME_BYTES };
                return Err(file.error_at(Some(entry), cause));
            }
            Ok(())
        };

        let mut terrains = BTreeMap::new();
        if let Some(table) = file.get("savefile", "terrident") {
            for [name, letter] in table.table(["name", "identifier"]) {
                check_name(name, table)?;
                if let Some(letter) = letter.chars().next() {
                    terrains.insert(letter, name);
                }
            }
        } else {
            terrains.extend(classic.terrains.iter().map(|terrain| (terrain.letter, terrain.name.as_str())));
        }

        let mut resources: BTreeMap<_, _> =
            classic.resources.iter().map(|(name, letter)| (*letter, name.as_str())).collect();
        let ruleset = file.get("savefile", "rulesetdir").map_or("", Entry::text);
        for (letter, name) in classic.resource_letters.get(ruleset).into_iter().flatten() {
            resources.insert(*letter, name);
        }

        // Before 2.6 there were three kinds of extras, whose rows a scenario may leave out.
        let mut extras = Vec::new();
        for (key, kind) in
            [("extras_vector", "e"), ("specials_vector", "spe"), ("bases_vector", "b"), ("roads_vector", "r")]
        {
            let Some(entry) = file.get("savefile", key) else { continue };
            for (number, names) in entry.vector().chunks(EXTRAS_PER_DIGIT).enumerate() {
                for name in names {
                    check_name(name, entry)?;
                }
                let prefix = format!("{kind}{number:02}_");
                if kind == "e" || tiles.has_rows(&prefix) {
                    extras.push(ExtraRows { prefix, names });
                }
                if extras.len() * EXTRAS_PER_DIGIT > MAX_EXTRAS {
                    let cause = ImportError::TooManyExtras { max: MAX_EXTRAS };
                    return Err(file.error_at(Some(entry), cause));
                }
            }
        }
        Ok(Self { terrains, resources, extras })
    }

    fn read_row(&self, tiles: &TileRows<'_>, y: u32) -> Result<Vec<Tile>> {
        let terrains = tiles.row("t", y)?;
        let mut row = Vec::new();
        for terrain in terrains.text().chars() {
            if !self.terrains.contains_key(&terrain) {
                let cause = ImportError::UnknownTerrain(terrain);
                return Err(tiles.file.error_at(Some(terrains), cause));
            }
            row.push(Tile { terrain, ..Tile::default() });
        }
        for (number, rows) in self.extras.iter().enumerate() {
            let digits = tiles.row(&rows.prefix, y)?;
            let first_bit = number * EXTRAS_PER_DIGIT;
            for (tile, digit) in row.iter_mut().zip(digits.text().chars()) {
                let Some(bits) = digit.to_digit(16) else {
                    return Err(tiles.file.error_at(Some(digits), ImportError::NotAHexDigit(digit)));
                };
                tile.extras[first_bit / 64] |= u64::from(bits) << (first_bit % 64);
            }
        }
        if tiles.has_rows("res") {
            for (tile, letter) in row.iter_mut().zip(tiles.row("res", y)?.text().chars()) {
                tile.resource = Some(letter).filter(|letter| *letter != ' ');
            }
        }
        Ok(row)
    }

    fn content(&self, tile: &Tile, names: &mut IdLookup<'a>) -> Content {
        let mut content = Content::default();
        content[Plane::Terrain] =
            self.terrains.get(&tile.terrain).map(|name| names.id(name)).unwrap_or_default();
        let mut extras = Vec::new();
        for (number, rows) in self.extras.iter().enumerate() {
            for (bit, name) in (number * EXTRAS_PER_DIGIT..).zip(rows.names) {
                if tile.extras[bit / 64] >> (bit % 64) & 1 == 0 {
                    continue;
                }
                let id = names.id(name);
                if names.rules.resources.find(id.as_str()).is_some() {
                    content[Plane::Resource] = id;
                } else if id != OBSOLETE_EXTRA {
                    extras.push(id);
                }
            }
        }
        content[Plane::Extras] = Id::set(extras.iter().map(Id::as_str));
        if let Some(letter) = tile.resource {
            content[Plane::Resource] = match self.resources.get(&letter) {
                Some(name) => names.id(name),
                None => Id::new(&format!("freeciv_resource_{}", u32::from(letter))),
            };
        }
        content
    }
}

/// Finds Doline's id for each of Freeciv's names, and remembers which names needed a stand-in.
struct IdLookup<'a> {
    classic: &'a Classic,
    rules: &'a Rules,
    ids: FxHashMap<&'a str, Id>,
    replaced: BTreeMap<&'a str, &'a Id>,
}

impl<'a> IdLookup<'a> {
    fn id(&mut self, name: &'a str) -> Id {
        if let Some(id) = self.ids.get(name) {
            return id.clone();
        }
        let mut id = self.classic.id_of(name);
        // No stand-in is needed if a mod has added the id itself.
        if let Some((listed, stand_in)) =
            self.classic.stand_ins.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name))
            && TileMeaning::ids(self.rules).all(|(_, known)| *known != id)
        {
            self.replaced.insert(listed, stand_in);
            id = stand_in.clone();
        }
        self.ids.insert(name, id.clone());
        id
    }

    fn note(&self) -> Option<String> {
        let pairs: Vec<_> = self.replaced.iter().map(|(name, id)| format!("{name} became {id}")).collect();
        (!pairs.is_empty())
            .then(|| format!("the file uses a Freeciv ruleset other than classic, so {}", pairs.join(", ")))
    }
}

/// Fills the surface. Returns a note if anything was replaced by a stand-in.
pub(super) fn read_ground(map: &mut Map, tiles: &TileRows<'_>, classic: &Classic) -> Result<Option<String>> {
    let legend = Legend::read(tiles, classic)?;
    let rules = std::sync::Arc::clone(map.rules());
    let surface = map.surface();
    let mut names = IdLookup { classic, rules: &rules, ids: FxHashMap::default(), replaced: BTreeMap::new() };
    let mut cells = FxHashMap::default();
    for y in 0..tiles.height {
        for (x, tile) in (0..).zip(legend.read_row(tiles, y)?) {
            let cell =
                cells.entry(tile).or_insert_with(|| map.intern(surface, legend.content(&tile, &mut names)));
            map.set_cell(surface, super::coord(tiles.isometric, x, y), *cell);
        }
        if cells.len() > MAX_DIFFERENT_TILES {
            let cause = ImportError::TooManyDifferentTiles { max: MAX_DIFFERENT_TILES };
            return Err(tiles.file.error_at(Some(tiles.row("t", y)?), cause));
        }
    }
    Ok(names.note())
}
