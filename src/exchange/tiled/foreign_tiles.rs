//! A map whose tiles do not say what they are, and the mapping that does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Message, Result};
use crate::exchange::{Notes, TileMeaning, has_extension};
use crate::file::{FileKind, Outputs, limits};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::rules::{Rules, SURFACE};
use crate::text::Key::Field;
use crate::text::{self, Comments, Source, Syntax, counted, ron_line, thousands};

/// The key of a hex that has no tile.
const EMPTY: &str = "empty";
const FORMAT: u32 = 1;

/// Layers of a few tiles each can combine into more different hexes than memory holds.
pub(super) fn check_different_hexes(map: &Map) -> Result<()> {
    if map.kinds().len() > limits::KINDS.max {
        let limit = thousands(limits::KINDS.max);
        return Err(Error::message(format!("its layers combine into more than {limit} different hexes")));
    }
    Ok(())
}

/// From a tile's key to its [`TileMeaning`], as text.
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
            TileMeaning::parse(meaning, rules).map_err(|cause| {
                source.error_at(&[Field("tiles"), Field(key)], Message::new(cause)).in_file(path)
            })?;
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

pub(crate) struct ForeignTile {
    /// Its tileset's name and its number there.
    pub key: String,
    /// The key that holds for this tile in a mapping that lacks its own. Tilesets of one name share these keys.
    pub(super) shared_key: Option<String>,
    pub picture: Option<image::RgbaImage>,
    pub hexes: usize,
    pub guess: String,
    pub reason: String,
}

pub(super) struct Tiles {
    pub met: Vec<ForeignTile>,
    /// The usual meaning of no tile at all.
    pub empty: String,
}

/// The cells of one of Tiled's layers whose meanings come from the mapping.
pub(super) struct TileLayer {
    /// Our layer that it is on.
    pub target: Id,
    pub cells: Vec<PlacedTile>,
}

#[derive(Clone, Copy)]
pub(super) struct PlacedTile {
    /// A place in [`ForeignTiles::tiles`].
    pub tile: u32,
    /// A hex's index in the grid.
    pub hex: u32,
}

pub(crate) struct ForeignTiles {
    /// All that needed no guess.
    base: Map,
    pub tiles: Vec<ForeignTile>,
    /// From the bottom up.
    layers: Vec<TileLayer>,
    /// It has every tile.
    pub mapping: Mapping,
    pub is_guessed: bool,
    /// Where its mapping is kept.
    pub file: PathBuf,
}

impl ForeignTiles {
    /// With `has_holes`, the hexes with no tile count as one more tile.
    pub(super) fn new(
        base: Map,
        Tiles { met: mut tiles, empty }: Tiles,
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

    /// The one that is `given`, or else any that lies beside the map.
    pub(super) fn take_mapping(&mut self, given: Option<&Path>) -> Result<Notes> {
        self.file = given.map_or_else(|| self.file.clone(), Path::to_owned);
        let mut kept = (given.is_some() || self.file.is_file())
            .then(|| Mapping::read(&self.file, self.base.rules()))
            .transpose()?;
        if let Some(kept) = &mut kept {
            kept.fill_from_shared_keys(&self.tiles);
        }
        let is_guessed =
            |tile: &&ForeignTile| kept.as_ref().is_none_or(|kept| !kept.tiles.contains_key(&tile.key));
        let guesses = self.tiles.iter().filter(is_guessed).count();
        let source = kept
            .as_ref()
            .filter(|_| given.is_none())
            .map(|_| format!("its tiles' meanings are from {}", self.file.display()));
        self.mapping.tiles.extend(kept.into_iter().flat_map(|kept| kept.tiles));
        self.is_guessed = guesses > 0;
        let guessed = format!(
            "the meaning of {} was guessed; a mapping corrects that",
            counted(guesses, "tile", "tiles")
        );
        Ok(source.into_iter().chain(self.is_guessed.then_some(guessed)).collect())
    }

    pub fn rules(&self) -> &Rules {
        self.base.rules()
    }

    pub fn build_map(&self, mapping: &Mapping) -> Result<Map> {
        let mut meanings = Vec::new();
        let mut places = BTreeMap::new();
        let mut meaning_of_tile = Vec::new();
        for tile in &self.tiles {
            let text = mapping.tiles.get(&tile.key).unwrap_or(&tile.guess);
            meaning_of_tile.push(*places.entry(text).or_insert_with(|| {
                meanings.push(TileMeaning::lenient(text, self.rules()));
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

    /// Adds the tiles that the mapping at `path` lacks, and keeps the entries that it has. Returns a note if any of
    /// those differs from the meaning that this map was given.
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
        let note =
            || format!("its entries were kept, but not used; --mapping {} applies them", path.display());
        Ok(self.tiles.iter().any(differs).then(note))
    }

    /// With a comment on each line that says what was guessed. The user's own comments in the file that it replaces stay.
    pub fn save(&self, mapping: &Mapping, path: &Path, outputs: &mut Outputs) -> Result<()> {
        if !has_extension(path, ".ron") || has_extension(path, ".map.ron") {
            return Err(Error::message(format!("a mapping's name should end in {}", Mapping::EXTENSION))
                .in_file(path));
        }
        let by_key: BTreeMap<_, _> = self.tiles.iter().map(|tile| (&tile.key, tile)).collect();
        let line = |(key, meaning): (&String, &String)| {
            let comment = by_key.get(key).map(|it| {
                format!(" // {}; guessed {}, {}", counted(it.hexes, "hex", "hexes"), it.guess, it.reason)
            });
            Ok(format!(
                "        {}: {},{}\n",
                ron_line(key)?,
                ron_line(meaning)?,
                comment.unwrap_or_default().replace(char::is_control, " ")
            ))
        };
        let lines = mapping.tiles.iter().map(line).collect::<Result<String>>()?;
        let text = own_comments(path)
            .restore(format!("(\n    format: {FORMAT},\n    tiles: {{\n{lines}    }},\n)\n"))
            .text;
        outputs.add(path, FileKind::Mapping, |out| out.write_all(text.as_bytes()))
    }
}

/// The comments of a mapping's file, without those that Doline wrote about its guesses.
fn own_comments(path: &Path) -> Comments {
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
