//! Keeps an imported Tiled map whose tiles do not say what they are, and the mapping that gives those tiles their
//! meanings.
//!
//! The cells of such tiles are kept as they were read, so that the map can be built again with another mapping. Saving a
//! mapping keeps the user's comments in its file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::error::{ExportError, ImportError};
use crate::error::{Error, Result};
use crate::exchange::{Notes, TileMeaning, has_extension};
use crate::file::{FileKind, Outputs, limits};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::rules::{Rules, SURFACE};
use crate::text::Key::Field;
use crate::text::{self, Comments, Source, Syntax, counted, ron_line};

/// The key of a hex that has no tile.
const EMPTY: &str = "empty";
const FORMAT: u32 = 1;

/// Refuses a map with too many kinds of hex. Layers of a few tiles each can combine into more than memory holds.
pub(super) fn check_different_hexes(map: &Map) -> Result<()> {
    let max = limits::KINDS.max;
    if map.kinds().len() > max {
        return Err(Error::new(ImportError::TooManyDifferentHexes { max }));
    }
    Ok(())
}

/// The contents of a mapping's file: for each tile's key, its [`TileMeaning`] as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mapping {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(deserialize_with = "text::unique_keys")]
    pub tiles: BTreeMap<String, String>,
}

impl Mapping {
    pub const EXTENSION: &str = ".mapping.ron";

    pub fn beside(map: &Path) -> PathBuf {
        map.with_file_name(crate::exchange::stem(map) + Self::EXTENSION)
    }

    fn read(path: &Path, rules: &Rules) -> Result<Self> {
        let text = text::read_short(path)?;
        let source = Source::new(&text, Syntax::Ron);
        let mapping: Self = source.parse("mapping", FORMAT).map_err(|error| error.in_file(path))?;
        for (key, meaning) in &mapping.tiles {
            TileMeaning::parse(meaning, rules)
                .map_err(|cause| source.error_at(&[Field("tiles"), Field(key)], cause).in_file(path))?;
        }
        Ok(mapping)
    }

    /// Gives each tile that lacks an entry of its own the meaning of its shared key.
    fn fill_from_shared_keys(&mut self, tiles: &[ForeignTile]) {
        for tile in tiles {
            if let Some(meaning) = tile.shared_key.as_ref().and_then(|key| self.tiles.get(key)).cloned() {
                self.tiles.entry(tile.key.clone()).or_insert(meaning);
            }
        }
    }
}

/// One tile that the map uses, and the guess at what it is.
pub(crate) struct ForeignTile {
    /// The name of the tile's tileset and its number there, such as `terrain/4`.
    pub key: String,
    /// The key whose meaning this tile takes if a mapping has no entry for `key`. Tilesets with the same name share
    /// these keys.
    pub(super) shared_key: Option<String>,
    pub picture: Option<image::RgbaImage>,
    pub hexes: usize,
    pub guess: String,
    pub reason: String,
}

pub(super) struct Guesses {
    pub tiles: Vec<ForeignTile>,
    /// The default meaning of a hex that has no tile.
    pub empty: String,
}

/// The cells of one of Tiled's layers whose meanings come from the mapping.
pub(super) struct TileLayer {
    /// The layer of Doline's map that the cells go to.
    pub target: Id,
    pub cells: Vec<PlacedTile>,
}

#[derive(Clone, Copy)]
pub(super) struct PlacedTile {
    /// An index into [`ForeignTiles::tiles`].
    pub tile: u32,
    /// A hex's index in the grid.
    pub hex: u32,
}

pub(crate) struct ForeignTiles {
    /// The imported map without its foreign tiles.
    base: Map,
    pub tiles: Vec<ForeignTile>,
    /// The layers of foreign tiles, from the bottom up.
    layers: Vec<TileLayer>,
    /// The mapping in use, which has an entry for every tile.
    pub mapping: Mapping,
    pub is_guessed: bool,
    /// Where the mapping is kept, or would be saved.
    pub file: PathBuf,
}

impl ForeignTiles {
    /// Keeps the foreign tiles of an import. With `has_holes`, the hexes with no tile count as one more tile.
    pub(super) fn new(
        base: Map,
        Guesses { mut tiles, empty }: Guesses,
        mut layers: Vec<TileLayer>,
        has_holes: bool,
        file: PathBuf,
    ) -> Self {
        let mut is_empty = vec![has_holes; base.grid().area()];
        for cell in layers.iter().flat_map(|layer| &layer.cells) {
            is_empty[cell.hex as usize] = false;
        }
        let holes = (0..).zip(is_empty).filter(|(_, is_empty)| *is_empty);
        let holes: Vec<_> = holes.map(|(hex, _)| PlacedTile { tile: tiles.len() as u32, hex }).collect();
        if !holes.is_empty() {
            tiles.push(ForeignTile {
                key: EMPTY.into(),
                shared_key: None,
                picture: None,
                hexes: holes.len(),
                guess: empty,
                reason: "there is no tile".into(),
            });
            layers.push(TileLayer { target: Id::new(SURFACE), cells: holes });
        }
        let mapping = Mapping {
            _format: FORMAT,
            tiles: tiles.iter().map(|tile| (tile.key.clone(), tile.guess.clone())).collect(),
        };
        Self { base, tiles, layers, mapping, is_guessed: true, file }
    }

    /// Replaces the guesses by the mapping that is `given`, or else by one that lies beside the map.
    pub(super) fn load_mapping(&mut self, given: Option<&Path>) -> Result<Notes> {
        if let Some(given) = given {
            given.clone_into(&mut self.file);
        }
        let mut notes = Notes::new();
        let mut stored = Mapping::default();
        if given.is_some() || self.file.is_file() {
            stored = Mapping::read(&self.file, self.base.rules())?;
            stored.fill_from_shared_keys(&self.tiles);
            if given.is_none() {
                notes.push(format!("the meanings of the tiles were read from {}", self.file.display()));
            }
        }
        let guesses = self.tiles.iter().filter(|tile| !stored.tiles.contains_key(&tile.key)).count();
        self.mapping.tiles.extend(stored.tiles);
        self.is_guessed = guesses > 0;
        if self.is_guessed {
            let tiles = counted(guesses, "tile", "tiles");
            notes.push(format!("the meaning of {tiles} was guessed; a mapping file can correct the guesses"));
        }
        Ok(notes)
    }

    pub fn rules(&self) -> &Rules {
        self.base.rules()
    }

    pub fn build_map(&self, mapping: &Mapping) -> Result<Map> {
        let mut meanings = Vec::new();
        let mut indices = BTreeMap::new();
        let mut meaning_of_tile = Vec::new();
        for tile in &self.tiles {
            let text = mapping.tiles.get(&tile.key).unwrap_or(&tile.guess);
            meaning_of_tile.push(*indices.entry(text).or_insert_with(|| {
                meanings.push(TileMeaning::parse_known(text, self.rules()));
                meanings.len() - 1
            }));
        }
        let mut map = self.base.clone();
        let grid = map.grid();
        for layer in &self.layers {
            let mut by_meaning = BTreeMap::<usize, Vec<Coord>>::new();
            for run in layer.cells.chunk_by(|one, other| one.tile == other.tile) {
                let hexes = run.iter().map(|cell| grid.coord_of_index(cell.hex as usize));
                by_meaning.entry(meaning_of_tile[run[0].tile as usize]).or_default().extend(hexes);
            }
            for (meaning, hexes) in by_meaning {
                meanings[meaning].apply(&mut map, &layer.target, &hexes);
                check_different_hexes(&map)?;
            }
        }
        Ok(map)
    }

    /// Adds the tiles that the mapping at `path` lacks, and keeps the entries that it has. Returns a note if any kept
    /// entry differs from the meaning that this map was given.
    pub fn add_to_mapping(&self, path: &Path, outputs: &mut Outputs) -> Result<Option<String>> {
        let text = if path.is_file() { text::read_short(path)? } else { String::new() };
        let mut kept = Mapping::default();
        if !text.trim().is_empty() {
            // The meanings are not checked, since they may be from a mod that this command was not given.
            kept = Source::new(&text, Syntax::Ron)
                .parse("mapping", FORMAT)
                .map_err(|error| error.in_file(path))?;
        }
        kept.fill_from_shared_keys(&self.tiles);
        let mut mapping = self.mapping.clone();
        mapping.tiles.extend(kept.tiles);
        self.save(&mapping, path, outputs)?;
        let differs = |tile: &ForeignTile| mapping.tiles.get(&tile.key) != self.mapping.tiles.get(&tile.key);
        let note = || {
            format!(
                "the mapping's entries were kept, but not used; --mapping {} applies them",
                path.display()
            )
        };
        Ok(self.tiles.iter().any(differs).then(note))
    }

    /// Writes `mapping` with a comment on each line that says what was guessed. The user's own comments in the file
    /// that it replaces stay.
    pub fn save(&self, mapping: &Mapping, path: &Path, outputs: &mut Outputs) -> Result<()> {
        if !has_extension(path, ".ron") || has_extension(path, ".map.ron") {
            return Err(Error::new(ExportError::MappingName { extension: Mapping::EXTENSION }).in_file(path));
        }
        let by_key: BTreeMap<_, _> = self.tiles.iter().map(|tile| (&tile.key, tile)).collect();
        let mut text = format!("(\n    format: {FORMAT},\n    tiles: {{\n");
        for (key, meaning) in &mapping.tiles {
            text += &format!("        {}: {},", ron_line(key)?, ron_line(meaning)?);
            if let Some(tile) = by_key.get(key) {
                let hexes = counted(tile.hexes, "hex", "hexes");
                text += &format!(" // {hexes}; guessed {}, {}", tile.guess, tile.reason)
                    .replace(char::is_control, " ");
            }
            text.push('\n');
        }
        text += "    },\n)\n";
        let text = user_comments(path).restore(text).text;
        outputs.add(path, FileKind::Mapping, |out| out.write_all(text.as_bytes()))
    }
}

/// Returns the comments of a mapping's file, without those that Doline wrote about its guesses.
fn user_comments(path: &Path) -> Comments {
    let mut text = String::new();
    for line in text::read_short(path).unwrap_or_default().lines() {
        let mut pieces = line.split(" //");
        text.extend(pieces.next());
        text.extend(
            pieces.filter(|comment| !comment.contains("; guessed ")).flat_map(|comment| [" //", comment]),
        );
        text.push('\n');
    }
    Comments::of(&text)
}
