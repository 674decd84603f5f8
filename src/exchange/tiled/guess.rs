//! Guesses what a stranger's tile is: from its type, its properties, its file's name, and last its mean colour.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::{RgbaImage, imageops};

use super::model::{Tile, Tileset};
use super::stranger::{StrangeTile, Tiles};
use crate::colour::Colour;
use crate::error::Result;
use crate::exchange::picture::read_image;
use crate::exchange::{Meaning, Notes};
use crate::rules::Rules;

#[derive(serde::Deserialize)]
struct Table {
    words: Vec<(String, String)>,
    colours: Vec<(String, String)>,
    empty: String,
}

pub(super) struct Guesser<'a> {
    rules: &'a Rules,
    table: Table,
    images: BTreeMap<PathBuf, Result<RgbaImage>>,
    places: BTreeMap<String, usize>,
    tiles: Vec<StrangeTile>,
}

/// "DeepWater_02" has "deep" and "water".
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.chars() {
        spaced.extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    spaced
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// `None` for one that is mostly clear, and so only decoration.
fn mean_colour(picture: &RgbaImage) -> Option<[u64; 3]> {
    let solid: Vec<_> = picture.pixels().filter(|pixel| pixel[3] >= 128).collect();
    let mean = |channel: usize| {
        solid.iter().map(|pixel| u64::from(pixel[channel])).sum::<u64>() / solid.len() as u64
    };
    (solid.len() * 12 > picture.pixels().len()).then(|| [0, 1, 2].map(mean))
}

impl<'a> Guesser<'a> {
    pub fn new(rules: &'a Rules) -> Result<Self> {
        let table = crate::exchange::table(include_str!("../../../assets/exchange/tiles.ron"))?;
        Ok(Self { rules, table, images: BTreeMap::new(), places: BTreeMap::new(), tiles: Vec::new() })
    }

    fn by_words(&self, text: &str) -> Option<String> {
        let words = words_of(text);
        let is_id = |word: &str| {
            !word.is_empty() && Meaning::parse(word, self.rules).is_ok_and(|it| it != Meaning::default())
        };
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
        let all = self
            .table
            .colours
            .iter()
            .flat_map(|(colours, meaning)| colours.split(' ').map(move |colour| (colour, meaning)));
        let distance = |colour: Colour| {
            (0..3).map(|channel| mean[channel].abs_diff(colour.0[channel].into()).pow(2)).sum::<u64>()
        };
        all.min_by_key(|(colour, _)| Colour::try_from(colour.to_string()).map_or(u64::MAX, distance))
            .map(|(_, meaning)| meaning.clone())
    }

    fn picture(&mut self, set: &Tileset, file: &Path, id: u32, tile: Option<&Tile>) -> Option<RgbaImage> {
        let own = tile.map(|tile| &tile.image).filter(|image| !image.is_empty());
        let path = file
            .with_file_name(own.or(Some(&set.image)).filter(|image| !image.is_empty())?.replace('\\', "/"));
        let sheet = self.images.entry(path).or_insert_with_key(|path| read_image(path)).as_ref().ok()?;
        let [id, margin, spacing, width, height] =
            [id, set.margin, set.spacing, set.tilewidth, set.tileheight].map(|it| u64::from(it.min(1 << 24)));
        let fitting = (u64::from(sheet.width()) + spacing).saturating_sub(margin) / (width + spacing).max(1);
        let columns = if set.columns > 0 { set.columns.into() } else { fitting.max(1) };
        let [left, top] = [id % columns * (width + spacing), id / columns * (height + spacing)]
            .map(|it| u32::try_from(margin + it).unwrap_or(u32::MAX));
        let mut picture = if own.is_some() {
            sheet.clone()
        } else {
            imageops::crop_imm(sheet, left, top, set.tilewidth, set.tileheight).to_image()
        };
        if let Ok(clear) = Colour::try_from(format!("#{}", set.transparentcolor.trim_start_matches('#'))) {
            picture.pixels_mut().filter(|pixel| pixel.0[..3] == clear.0).for_each(|pixel| pixel.0 = [0; 4]);
        }
        // A tall tile is mostly air.
        let solid = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(_, y, _)| y);
        let (top, bottom) = (solid.clone().min()?, solid.max()?);
        let height = (bottom + 1 - top).max(picture.width().min(picture.height()));
        let picture =
            imageops::crop_imm(&picture, 0, top.min(picture.height() - height), picture.width(), height)
                .to_image();
        Some(if picture.width().max(height) > 128 {
            image::DynamicImage::from(picture).thumbnail(128, 128).into_rgba8()
        } else {
            picture
        })
    }

    /// Counts so many more `hexes` of a tile, and gives its place.
    pub fn meet(&mut self, set: &Tileset, file: &Path, id: u32, tile: Option<&Tile>, hexes: usize) -> usize {
        let key = format!("{}/{id}", set.name);
        let place = *self.places.entry(key.clone()).or_insert(self.tiles.len());
        if place == self.tiles.len() {
            let picture = self.picture(set, file, id, tile);
            let said = tile.into_iter().flat_map(|tile| {
                let properties = tile.properties.0.iter().map(|(name, value)| {
                    ("its properties", if value == "true" { name } else { value }.as_str())
                });
                let name =
                    Path::new(&tile.image).file_stem().and_then(|name| name.to_str()).unwrap_or_default();
                [("its type", tile.kind.as_str())]
                    .into_iter()
                    .chain(properties)
                    .chain([("its file's name", name)])
            });
            let by_words = said
                .into_iter()
                .find_map(|(source, text)| Some((self.by_words(text)?, format!("from {source}: {text}"))));
            let by_colour =
                || Some((self.by_colour(mean_colour(picture.as_ref()?)?)?, "from its colour".into()));
            let (guess, reason) = by_words
                .or_else(by_colour)
                .unwrap_or_else(|| ("none".into(), "nothing says what it is".into()));
            self.tiles.push(StrangeTile { key, picture, hexes: 0, guess, reason });
        }
        self.tiles[place].hexes += hexes;
        place
    }

    pub fn finish(self) -> (Tiles, Notes) {
        let unread = self
            .images
            .into_values()
            .filter_map(Result::err)
            .map(|error| format!("the tiles' picture was not read: {error}"));
        (Tiles { met: self.tiles, empty: self.table.empty }, unread.collect())
    }
}
