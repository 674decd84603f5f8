//! A picture's brightness, as the heights of the surface or as the shape of a cave.

use std::collections::BTreeMap;
use std::path::Path;

use image::{DynamicImage, GenericImageView, Pixel};

use crate::error::{Error, Result};
use crate::exchange::{OpenedMap, Opener, TileMeaning};
use crate::grid::{Coord, Grid};
use crate::map::{LayerIndex, Map, Paint, Plane};
use crate::rules::SURFACE;

/// Each with the height that it reaches, as a share of the sea's depth or of the land's height.
const SEA: [(f32, &str); 2] = [(0.7, "deep_ocean"), (1.0, "ocean")];
const LAND: [(f32, &str); 5] =
    [(0.22, "grassland"), (0.45, "plains"), (0.7, "hills"), (0.96, "mountains"), (1.0, "glacier")];

/// Brightnesses that are closer than this, which is half a step of 16 bits, differ only by rounding.
const MIN_RANGE: f32 = 0.5 / 65_535.0;

/// A picture at its full depth. A height map may use only the lowest few of its 16 bits.
pub(crate) struct ReliefPicture(pub DynamicImage);

impl ReliefPicture {
    pub fn read(path: &Path) -> Result<Self> {
        super::decode_image(path).map(Self)
    }

    /// A pixel's red, green, blue and alpha, each from 0 to 1.
    fn pixel(&self, x: u32, y: u32) -> Option<[f32; 4]> {
        if !self.0.in_bounds(x, y) {
            return None;
        }
        let channels = match &self.0 {
            DynamicImage::ImageLuma16(picture) => picture.get_pixel(x, y).to_rgba().0,
            DynamicImage::ImageLumaA16(picture) => picture.get_pixel(x, y).to_rgba().0,
            DynamicImage::ImageRgb16(picture) => picture.get_pixel(x, y).to_rgba().0,
            DynamicImage::ImageRgba16(picture) => picture.get_pixel(x, y).0,
            picture => picture.get_pixel(x, y).0.map(|channel| u16::from(channel) * 257),
        };
        Some(channels.map(|channel| f32::from(channel) / 65_535.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ReliefKind {
    /// Dark is sea, and bright is mountain
    Heights,
    /// Bright is hollow, and dark is rock
    Caves,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Relief {
    pub kind: ReliefKind,
    /// The brightness of the coast, or of the cave's wall, from 0 to 1.
    pub level: f32,
    pub is_inverted: bool,
}

impl Relief {
    pub const EXTENSIONS: [&str; 3] = [".png", ".jpg", ".jpeg"];

    pub fn new(kind: ReliefKind) -> Self {
        Self { kind, level: if kind == ReliefKind::Caves { 0.5 } else { 0.3 }, is_inverted: false }
    }

    /// A small picture has a hex for each pixel, and a larger one keeps its shape.
    pub fn grid_for(picture: &ReliefPicture) -> Result<Grid, crate::grid::GridError> {
        let ([width, height], usual) = ([picture.0.width(), picture.0.height()], Grid::default());
        let hexes = crate::grid::Point::new(width as f32, height as f32) / usual.layout().spacing();
        let scaled =
            (hexes * 128.0 / hexes.max_element()).to_array().map(|side| side.round().max(1.0) as u32);
        let [width, height] = if width.max(height) <= 256 { [width, height] } else { scaled };
        Grid::new(width, height, usual.layout(), usual.wrap())
    }

    /// The mean over the hex's share of the picture. `None` where that is mostly clear.
    fn brightness(self, picture: &ReliefPicture, grid: Grid, at: Coord) -> Option<f32> {
        let span = |place: u32, hexes: u32, pixels: u32| {
            let [start, end] =
                [place, place + 1].map(|it| (u64::from(it) * u64::from(pixels) / u64::from(hexes)) as u32);
            (start..end.max(start + 1)).step_by(((end - start) / 8).max(1) as usize)
        };
        let rows = span(at.row, grid.height(), picture.0.height());
        let pixels = rows.flat_map(|y| {
            span(at.column, grid.width(), picture.0.width()).filter_map(move |x| picture.pixel(x, y))
        });
        let [light, cover, count] = pixels.fold([0.0; 3], |[light, cover, count], pixel| {
            let [red, green, blue, alpha] = pixel;
            [light + alpha * (0.2126 * red + 0.7152 * green + 0.0722 * blue), cover + alpha, count + 1.0]
        });
        (2.0 * cover > count).then(|| if self.is_inverted { 1.0 - light / cover } else { light / cover })
    }

    fn terrain(self, height: f32) -> &'static str {
        let (bands, share) = if height < self.level {
            (&SEA[..], height / self.level)
        } else {
            (&LAND[..], (height - self.level) / (1.0 - self.level).max(1e-6))
        };
        bands[bands.partition_point(|(top, _)| *top < share).min(bands.len() - 1)].1
    }

    /// `layer`, or the first floor if that is not below ground.
    pub fn cave_layer(map: &Map, layer: LayerIndex) -> Option<LayerIndex> {
        Some(layer).filter(|layer| map.layer(*layer).is_underground()).or_else(|| map.floors().next())
    }

    /// Whether all brightnesses from `darkest` to `brightest` give only sea or rock, or else only one thing.
    fn is_flat(self, darkest: f32, brightest: f32, has_clear_parts: bool) -> bool {
        if brightest < self.level {
            return true;
        }
        // A sketch on a clear sheet is meant to add one thing.
        if has_clear_parts {
            return false;
        }
        match self.kind {
            ReliefKind::Heights => self.terrain(darkest) == self.terrain(brightest),
            ReliefKind::Caves => darkest >= self.level,
        }
    }

    /// If the brightnesses would give a flat map, stretches them to reach from 0 to 1 and returns a note.
    fn stretch_if_flat(self, brightnesses: &mut [Option<f32>]) -> Option<String> {
        let darkest = brightnesses.iter().flatten().copied().reduce(f32::min)?;
        let brightest = brightnesses.iter().flatten().copied().reduce(f32::max)?;
        let has_clear_parts = brightnesses.contains(&None);
        // A level that drowns a sound picture is the user's choice, so the usual level must agree.
        if ![self, Self::new(self.kind)]
            .iter()
            .all(|relief| relief.is_flat(darkest, brightest, has_clear_parts))
        {
            return None;
        }
        if brightest - darkest < MIN_RANGE {
            return (!has_clear_parts)
                .then(|| "the picture has only one brightness, so the map is flat".into());
        }
        for brightness in brightnesses.iter_mut().flatten() {
            *brightness = (*brightness - darkest) / (brightest - darkest);
        }
        let range = if self.is_inverted { [1.0 - brightest, 1.0 - darkest] } else { [darkest, brightest] };
        let [from, to] = range.map(|brightness| 100.0 * brightness);
        Some(format!(
            "the picture would give a flat map, so its brightness, from {from:.1}% to {to:.1}%, was stretched over the whole range"
        ))
    }

    /// The picture is stretched over the whole map, and where it is clear the map stays as it is. Returns a note if
    /// the picture has too little contrast.
    pub fn apply(self, picture: &ReliefPicture, map: &mut Map, layer: LayerIndex) -> Result<Option<String>> {
        let grid = map.grid();
        let mut brightnesses: Vec<_> = grid.coords().map(|at| self.brightness(picture, grid, at)).collect();
        let note = self.stretch_if_flat(&mut brightnesses);
        let lit = grid.coords().zip(brightnesses).filter_map(|(at, brightness)| Some((at, brightness?)));
        if self.kind == ReliefKind::Heights {
            let mut hexes = BTreeMap::<_, Vec<_>>::new();
            lit.for_each(|(at, height)| hexes.entry(self.terrain(height)).or_default().push(at));
            hexes.into_iter().for_each(|(terrain, hexes)| {
                TileMeaning::lenient(terrain, map.rules()).apply(map, &SURFACE.into(), &hexes)
            });
            return Ok(note);
        }
        let layer = Self::cave_layer(map, layer)
            .ok_or_else(|| Error::message("the map has no layer below ground to hold caves"))?;
        let changed =
            lit.filter(|(at, light)| (*light >= self.level) != map.hex(layer, *at).hollow).map(|(at, _)| at);
        let (filled, dug): (Vec<_>, Vec<_>) = changed.partition(|at| map.hex(layer, *at).hollow);
        map.paint(layer, filled, &Paint::Reset(Plane::State));
        map.paint(layer, dug, &Paint::Put(Plane::State, map.rules().siege.dug_state.clone()));
        Ok(note)
    }
}

pub(in crate::exchange) fn read(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let picture = ReliefPicture::read(path)?;
    let mut map = Map::new(Relief::grid_for(&picture).map_err(Error::message)?, &opener.rules);
    let mut notes = vec!["the picture was read as a height map".into()];
    notes.extend(Relief::new(ReliefKind::Heights).apply(&picture, &mut map, LayerIndex::TOP)?);
    Ok(OpenedMap::imported(map, notes))
}
