//! Imports a picture's brightness as the heights of the surface, or as the shape of a cave.
//!
//! The picture is stretched over the whole map, and leaves the map alone where it is transparent. The terrain for each
//! height is listed in `assets/exchange/relief.ron`.

use std::collections::BTreeMap;
use std::path::Path;

use image::{DynamicImage, GenericImageView, Pixel};

use super::PictureError;
use crate::error::{Error, Result};
use crate::exchange::{OpenedMap, Opener, TileMeaning};
use crate::grid::{Coord, Grid, GridError, Point};
use crate::map::{LayerIndex, Map, Paint, Plane};
use crate::rules::SURFACE;

const DEFAULT_COAST_LEVEL: f32 = 0.3;
const DEFAULT_CAVE_LEVEL: f32 = 0.5;
/// A picture with no side longer than this gets a hex for each pixel.
const MAX_UNSCALED_SIDE: u32 = 256;
/// A larger picture gets a map whose longer side has this many hexes.
const SCALED_SIDE: f32 = 128.0;
/// Brightnesses that are closer than this, which is half a step of 16 bits, differ only by rounding.
const MIN_RANGE: f32 = 0.5 / 65_535.0;

/// The terrains of a height map. Each comes with the share of the sea's or the land's range that it reaches up to.
#[derive(serde::Deserialize)]
struct HeightBands {
    sea: Vec<(f32, String)>,
    land: Vec<(f32, String)>,
}

impl HeightBands {
    fn load() -> Result<Self> {
        crate::exchange::parse_table(include_str!("../../../assets/exchange/relief.ron"))
    }

    fn terrain(&self, height: f32, coast_level: f32) -> &str {
        let (bands, share) = if height < coast_level {
            (&self.sea, height / coast_level)
        } else {
            (&self.land, (height - coast_level) / (1.0 - coast_level).max(1e-6))
        };
        let band = bands.get(bands.partition_point(|(top, _)| *top < share)).or(bands.last());
        band.map_or("", |(_, terrain)| terrain)
    }
}

/// A picture at its full depth. A height map may use only the lowest few of its 16 bits.
pub(crate) struct ReliefPicture(pub DynamicImage);

impl ReliefPicture {
    pub fn read(path: &Path) -> Result<Self> {
        super::decode_image(path).map(Self)
    }

    /// Returns a pixel's red, green, blue and alpha, each from 0 to 1.
    #[expect(clippy::wildcard_enum_match_arm, reason = "`DynamicImage` is foreign and non-exhaustive")]
    fn pixel(&self, x: u32, y: u32) -> Option<[f32; 4]> {
        if !self.0.in_bounds(x, y) {
            return None;
        }
        let channels = match &self.0 {
            DynamicImage::ImageLuma16(picture) => picture.get_pixel(x, y).to_rgba().0,
            DynamicImage::ImageLumaA16(picture) => picture.get_pixel(x, y).to_rgba().0,
            DynamicImage::ImageRgb16(picture) => picture.get_pixel(x, y).to_rgba().0,
            DynamicImage::ImageRgba16(picture) => picture.get_pixel(x, y).0,
            eight_bits => eight_bits.get_pixel(x, y).0.map(|channel| u16::from(channel) * 257),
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

/// The settings by which a picture becomes ground.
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
        let level = match kind {
            ReliefKind::Heights => DEFAULT_COAST_LEVEL,
            ReliefKind::Caves => DEFAULT_CAVE_LEVEL,
        };
        Self { kind, level, is_inverted: false }
    }

    /// Returns the grid for a new map. A small picture gets a hex for each pixel, and a larger one keeps its shape.
    pub fn grid_for(picture: &ReliefPicture) -> Result<Grid, GridError> {
        let default = Grid::default();
        let mut size = [picture.0.width(), picture.0.height()];
        if size[0].max(size[1]) > MAX_UNSCALED_SIDE {
            let hexes = Point::new(size[0] as f32, size[1] as f32) / default.layout().spacing();
            let scaled = hexes * SCALED_SIDE / hexes.max_element();
            size = scaled.to_array().map(|side| side.round().max(1.0) as u32);
        }
        Grid::new(size[0], size[1], default.layout(), default.wrap())
    }

    /// Returns the mean brightness of a hex's share of the picture, or `None` where that is mostly transparent.
    fn brightness(self, picture: &ReliefPicture, grid: Grid, at: Coord) -> Option<f32> {
        // Along each axis, a hex that covers many pixels samples about eight of them.
        let samples = |line: u32, hexes: u32, pixels: u32| {
            let [start, end] =
                [line, line + 1].map(|edge| (u64::from(edge) * u64::from(pixels) / u64::from(hexes)) as u32);
            (start..end.max(start + 1)).step_by(((end - start) / 8).max(1) as usize)
        };
        let mut light = 0.0;
        let mut opacity = 0.0;
        let mut count = 0.0;
        for y in samples(at.row, grid.height(), picture.0.height()) {
            for x in samples(at.column, grid.width(), picture.0.width()) {
                let Some([red, green, blue, alpha]) = picture.pixel(x, y) else { continue };
                light += alpha * (0.2126 * red + 0.7152 * green + 0.0722 * blue);
                opacity += alpha;
                count += 1.0;
            }
        }
        let is_mostly_opaque = 2.0 * opacity > count;
        is_mostly_opaque.then(|| if self.is_inverted { 1.0 - light / opacity } else { light / opacity })
    }

    /// Returns `layer` if it is below ground, and otherwise the first floor.
    pub fn cave_layer(map: &Map, layer: LayerIndex) -> Option<LayerIndex> {
        Some(layer).filter(|layer| map.layer(*layer).is_underground()).or_else(|| map.floors().next())
    }

    /// Whether all brightnesses from `darkest` to `brightest` give only sea, only rock, only cave or only one
    /// terrain.
    fn is_flat(self, bands: &HeightBands, darkest: f32, brightest: f32, has_clear_parts: bool) -> bool {
        if brightest < self.level {
            return true;
        }
        // A sketch on a transparent background may be meant to add only one terrain.
        if has_clear_parts {
            return false;
        }
        match self.kind {
            ReliefKind::Heights => bands.terrain(darkest, self.level) == bands.terrain(brightest, self.level),
            ReliefKind::Caves => darkest >= self.level,
        }
    }

    /// If the brightnesses would give a flat map, stretches them to reach from 0 to 1 and returns a note.
    fn stretch_if_flat(self, bands: &HeightBands, brightnesses: &mut [Option<f32>]) -> Option<String> {
        let darkest = brightnesses.iter().flatten().copied().reduce(f32::min)?;
        let brightest = brightnesses.iter().flatten().copied().reduce(f32::max)?;
        let has_clear_parts = brightnesses.contains(&None);
        // A level that floods a good picture is the user's choice, so the picture must be flat at the default level too.
        if ![self, Self::new(self.kind)]
            .iter()
            .all(|relief| relief.is_flat(bands, darkest, brightest, has_clear_parts))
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

    /// Paints the picture on the map. Returns a note if the picture has too little contrast.
    pub fn apply(self, picture: &ReliefPicture, map: &mut Map, layer: LayerIndex) -> Result<Option<String>> {
        let grid = map.grid();
        let mut brightnesses: Vec<_> = grid.coords().map(|at| self.brightness(picture, grid, at)).collect();
        let bands = HeightBands::load()?;
        let note = self.stretch_if_flat(&bands, &mut brightnesses);
        let hexes = grid.coords().zip(brightnesses).filter_map(|(at, brightness)| Some((at, brightness?)));
        match self.kind {
            ReliefKind::Heights => self.paint_heights(map, &bands, hexes),
            ReliefKind::Caves => {
                let layer =
                    Self::cave_layer(map, layer).ok_or_else(|| Error::new(PictureError::NoCaveLayer))?;
                self.paint_caves(map, layer, hexes);
            }
        }
        Ok(note)
    }

    fn paint_heights(self, map: &mut Map, bands: &HeightBands, hexes: impl Iterator<Item = (Coord, f32)>) {
        let mut by_terrain = BTreeMap::<_, Vec<_>>::new();
        for (at, height) in hexes {
            by_terrain.entry(bands.terrain(height, self.level)).or_default().push(at);
        }
        for (terrain, hexes) in by_terrain {
            TileMeaning::parse_known(terrain, map.rules()).apply(map, &SURFACE.into(), &hexes);
        }
    }

    /// Digs out the bright hexes and fills the dark ones. A hex that is already so keeps its state.
    fn paint_caves(self, map: &mut Map, layer: LayerIndex, hexes: impl Iterator<Item = (Coord, f32)>) {
        let mut filled = Vec::new();
        let mut dug = Vec::new();
        for (at, brightness) in hexes {
            let is_bright = brightness >= self.level;
            let is_hollow = map.hex(layer, at).hollow;
            if is_hollow && !is_bright {
                filled.push(at);
            } else if is_bright && !is_hollow {
                dug.push(at);
            }
        }
        map.paint(layer, filled, &Paint::Reset(Plane::State));
        map.paint(layer, dug, &Paint::Put(Plane::State, map.rules().siege.dug_state.clone()));
    }
}

pub(in crate::exchange) fn read(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let picture = ReliefPicture::read(path)?;
    let mut map = Map::new(Relief::grid_for(&picture).map_err(Error::new)?, &opener.rules);
    let mut notes = vec!["the picture was read as a height map".into()];
    notes.extend(Relief::new(ReliefKind::Heights).apply(&picture, &mut map, LayerIndex::TOP)?);
    Ok(OpenedMap::imported(map, notes))
}
