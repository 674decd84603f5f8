//! A map whose tiles do not say what they are, and the mapping that does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::exchange::{Meaning, Notes, has_ending};
use crate::file::{FileKind, Outputs};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::rules::{Rules, SURFACE};
use crate::text::Key::Field;
use crate::text::{self, Source, Syntax, counted, ron_line};

/// The key of a hex that has no tile.
const EMPTY: &str = "empty";
const FORMAT: u32 = 1;

/// From a tile's key to its [`Meaning`], as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mapping {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(deserialize_with = "text::unique_keys")]
    pub tiles: BTreeMap<String, String>,
}

impl Mapping {
    pub const ENDING: &str = ".mapping.ron";

    pub fn beside(map: &Path) -> PathBuf {
        map.with_file_name(crate::exchange::stem(map) + Self::ENDING)
    }

    fn read(path: &Path, rules: &Rules) -> Result<Self> {
        let text = text::read_short(path)?;
        let source = Source::new(&text, Syntax::Ron);
        let mapping: Self = source.parse("mapping", FORMAT).map_err(|error| error.in_file(path))?;
        for (key, meaning) in &mapping.tiles {
            Meaning::parse(meaning, rules)
                .map_err(|cause| source.fault(&[Field("tiles"), Field(key)], cause).in_file(path))?;
        }
        Ok(mapping)
    }
}

pub(crate) struct StrangeTile {
    /// Its tileset's name and its number there.
    pub key: String,
    pub picture: Option<image::RgbaImage>,
    pub hexes: usize,
    pub guess: String,
    pub reason: String,
}

pub(super) struct Tiles {
    pub met: Vec<StrangeTile>,
    /// The usual meaning of no tile at all.
    pub empty: String,
}

/// A tile's place, our layer that it is on, and its hexes. From the bottom up.
type Stroke = (usize, Id, Vec<Coord>);

pub(crate) struct Stranger {
    /// All that needed no guess.
    base: Map,
    pub tiles: Vec<StrangeTile>,
    strokes: Vec<Stroke>,
    /// It has every tile.
    pub mapping: Mapping,
    pub is_guessed: bool,
    /// Where its mapping is kept.
    pub file: PathBuf,
}

impl Stranger {
    /// With `has_holes`, the hexes with no tile count as one more tile.
    pub(super) fn new(
        base: Map,
        Tiles { met: mut tiles, empty }: Tiles,
        mut strokes: Vec<Stroke>,
        has_holes: bool,
        file: PathBuf,
    ) -> Self {
        let (grid, mut is_empty) = (base.grid(), vec![has_holes; base.grid().area()]);
        strokes.iter().flat_map(|stroke| &stroke.2).for_each(|at| is_empty[grid.index(*at)] = false);
        let holes: Vec<_> = grid.coords().filter(|at| is_empty[grid.index(*at)]).collect();
        if !holes.is_empty() {
            tiles.push(StrangeTile {
                key: EMPTY.into(),
                picture: None,
                hexes: holes.len(),
                guess: empty,
                reason: "there is no tile".into(),
            });
            strokes.push((tiles.len() - 1, Id::new(SURFACE), holes));
        }
        let mapping = Mapping {
            _format: FORMAT,
            tiles: tiles.iter().map(|tile| (tile.key.clone(), tile.guess.clone())).collect(),
        };
        Self { base, tiles, strokes, mapping, is_guessed: true, file }
    }

    /// The one that is `given`, or else any that lies beside the map.
    pub(super) fn take_mapping(&mut self, given: Option<&Path>) -> Result<Notes> {
        self.file = given.map_or_else(|| self.file.clone(), Path::to_owned);
        let kept = (given.is_some() || self.file.is_file())
            .then(|| Mapping::read(&self.file, self.base.rules()))
            .transpose()?;
        let is_guessed =
            |tile: &&StrangeTile| kept.as_ref().is_none_or(|kept| !kept.tiles.contains_key(&tile.key));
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

    pub fn map(&self, mapping: &Mapping) -> Map {
        let meaning = |tile: &StrangeTile| {
            Meaning::lenient(mapping.tiles.get(&tile.key).unwrap_or(&tile.guess), self.rules())
        };
        let (mut map, meanings) = (self.base.clone(), Vec::from_iter(self.tiles.iter().map(meaning)));
        self.strokes.iter().for_each(|(tile, layer, hexes)| meanings[*tile].lay(&mut map, layer, hexes));
        map
    }

    /// With a comment on each line that says what was guessed.
    pub fn save(&self, mapping: &Mapping, path: &Path, outputs: &mut Outputs) -> Result<()> {
        if !has_ending(path, ".ron") || has_ending(path, ".map.ron") {
            return Err(crate::error::Error::new(format!(
                "a mapping's name should end in {}",
                Mapping::ENDING
            ))
            .in_file(path));
        }
        let line = |(key, meaning): (&String, &String)| {
            let tile = self.tiles.iter().find(|tile| tile.key == *key);
            let comment = tile.map(|it| {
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
        outputs.add(path, FileKind::Mapping, |out| {
            write!(out, "(\n    format: {FORMAT},\n    tiles: {{\n{lines}    }},\n)\n")
        })
    }
}
