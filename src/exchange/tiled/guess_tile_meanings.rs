//! Guesses what a tile of a foreign tileset is.
//!
//! The guess comes from the first of these that says anything: the tile's type, its properties, its terrain set, its
//! file's name, and its mean colour. The words and the colours are listed in `assets/exchange/tiles.ron`.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::foreign_tiles::{ForeignTile, Guesses};
use super::thumbnails::Thumbnail;
use super::tileset_import::FoundTile;
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::exchange::TileMeaning;
use crate::exchange::picture::read_image;
use crate::rules::Rules;

/// Once the thumbnails that are kept take this many bytes, further tiles are listed without one.
const MAX_THUMBNAIL_BYTES: usize = 128 << 20;

#[derive(serde::Deserialize)]
struct GuessTable {
    words: Vec<(String, String)>,
    colours: Vec<(String, String)>,
    empty: String,
}

/// How a map uses one tile.
pub(super) struct Usage<'a> {
    found: FoundTile<'a>,
    pub hexes: usize,
    /// The number of hexes on which the tile lies over another tile.
    pub hexes_on_top: usize,
    /// The number of hexes on which the tile lies over another tile, and is in a mostly transparent layer.
    pub faint_hexes_on_top: usize,
}

pub(super) struct Guesser<'a> {
    rules: &'a Rules,
    table: GuessTable,
    /// For each gid, its index in `usages`.
    indices: FxHashMap<u32, u32>,
    usages: Vec<Usage<'a>>,
}

/// Splits a name into lowercase words: `DeepWater_02` has "deep" and "water".
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

impl<'a> Guesser<'a> {
    pub fn new(rules: &'a Rules) -> Result<Self> {
        let table = crate::exchange::parse_table(include_str!("../../../assets/exchange/tiles.ron"))?;
        Ok(Self { rules, table, indices: FxHashMap::default(), usages: Vec::new() })
    }

    fn by_words(&self, text: &str) -> Option<String> {
        let words = words_of(text);
        let is_id = |word: &str| TileMeaning::ids(self.rules).any(|(_, id)| *id == word);
        let listed = |word: &String| {
            let is_form = |listed: &str| {
                word.strip_prefix(listed).is_some_and(|rest| ["", "s", "y", "land"].contains(&rest))
            };
            self.table
                .words
                .iter()
                .find(|(listed, _)| listed.split(' ').any(is_form))
                .map(|(_, meaning)| meaning.clone())
        };
        let whole = listed(&words.concat()).or(Some(words.join("_")).filter(|whole| is_id(whole)));
        whole.or_else(|| {
            words.iter().find_map(|word| listed(word).or_else(|| is_id(word).then(|| word.clone())))
        })
    }

    fn by_colour(&self, mean: [u64; 3]) -> Option<String> {
        let listed = self
            .table
            .colours
            .iter()
            .flat_map(|(colours, meaning)| colours.split(' ').map(move |colour| (colour, meaning)));
        let distance = |colour: Colour| {
            (0..3).map(|channel| mean[channel].abs_diff(colour.0[channel].into()).pow(2)).sum::<u64>()
        };
        listed
            .min_by_key(|(colour, _)| Colour::try_from(colour.to_string()).map_or(u64::MAX, distance))
            .map(|(_, meaning)| meaning.clone())
    }

    /// Returns the tile's index in the list that [`Self::finish`] returns, and its counts so far.
    pub fn usage(&mut self, gid: u32, found: FoundTile<'a>) -> (u32, &mut Usage<'a>) {
        let index = *self.indices.entry(gid).or_insert_with(|| {
            self.usages.push(Usage { found, hexes: 0, hexes_on_top: 0, faint_hexes_on_top: 0 });
            self.usages.len() as u32 - 1
        });
        (index, &mut self.usages[index as usize])
    }

    /// Returns a meaning and the reason for it, from the words that a tileset has for a tile.
    fn by_description(&self, found: FoundTile<'_>) -> Option<(String, String)> {
        let kind = found.tile.map(|tile| ("its type", tile.kind.as_str()));
        let properties = found.tile.into_iter().flat_map(|tile| &tile.properties.values);
        let properties = properties
            .map(|(name, value)| ("its properties", if value == "true" { name } else { value }.as_str()));
        kind.into_iter()
            .chain(properties)
            .chain(found.terrain_names().map(|name| ("its terrain set", name)))
            .chain(found.image_name().map(|name| ("its file's name", name)))
            .find_map(|(source, text)| Some((self.by_words(text)?, format!("from {source}: {text}"))))
    }

    /// Returns a meaning and the reason for it, from how a tile looks.
    fn by_look(&self, usage: &Usage<'_>, thumbnail: &Thumbnail, hex_area: f32) -> Option<(String, String)> {
        let overlaid =
            if thumbnail.is_mostly_clear(hex_area) { usage.hexes_on_top } else { usage.faint_hexes_on_top };
        if 2 * overlaid > usage.hexes {
            return Some(("none".into(), "it is mostly clear, and lies over other tiles".into()));
        }
        Some((self.by_colour(thumbnail.mean_colour()?)?, "from its colour".into()))
    }

    fn guess(&self, usage: &Usage<'_>, thumbnail: Option<Thumbnail>, hex_area: f32) -> ForeignTile {
        let (guess, reason) = self
            .by_description(usage.found)
            .or_else(|| self.by_look(usage, thumbnail.as_ref()?, hex_area))
            .unwrap_or_else(|| ("none".into(), "nothing says what it is".into()));
        ForeignTile {
            key: usage.found.key(),
            shared_key: usage.found.shared_key(),
            picture: thumbnail.map(|thumbnail| thumbnail.picture),
            hexes: usage.hexes,
            guess,
            reason,
        }
    }

    /// Guesses every tile that was used, on a map whose hexes have `hex_area` pixels. Also returns a note if any
    /// picture could not be read.
    pub fn finish(self, hex_area: f32) -> (Guesses, Option<String>) {
        // A picture may be large, so only one is held at a time.
        let mut by_image = BTreeMap::<(&str, &Path), Vec<usize>>::new();
        for (index, usage) in self.usages.iter().enumerate() {
            by_image.entry(usage.found.image()).or_default().push(index);
        }
        let mut tiles = BTreeMap::new();
        let mut errors = Vec::<Error>::new();
        let mut thumbnail_bytes = 0;
        for ((image, tileset_file), indices) in by_image {
            let mut sheet = None;
            if !image.is_empty() {
                match read_image(&tileset_file.with_file_name(image.replace('\\', "/"))) {
                    Ok(picture) => sheet = Some(picture),
                    Err(error) => errors.push(error),
                }
            }
            for index in indices {
                let usage = &self.usages[index];
                let thumbnail = sheet.as_ref().and_then(|sheet| Thumbnail::cut(usage.found, sheet));
                let mut tile = self.guess(usage, thumbnail, hex_area);
                thumbnail_bytes += tile.picture.as_ref().map_or(0, |picture| picture.len());
                if thumbnail_bytes > MAX_THUMBNAIL_BYTES {
                    tile.picture = None;
                }
                tiles.insert(index, tile);
            }
        }
        let note = errors.first().map(|first| match errors.len() {
            1 => format!("the tiles' picture was not read: {first}"),
            count => format!("{count} pictures of tiles were not read. The first is {first}"),
        });
        (Guesses { tiles: tiles.into_values().collect(), empty: self.table.empty }, note)
    }
}
