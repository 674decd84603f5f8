//! A picture's brightness, as the heights of the surface or as the shape of a cave.

use std::collections::BTreeMap;
use std::path::Path;

use image::RgbaImage;

use crate::error::{Error, Result};
use crate::exchange::{Meaning, Opened, Opener};
use crate::grid::{Coord, Grid};
use crate::map::{Map, Paint, Plane};
use crate::rules::SURFACE;

/// Each with the height that it reaches, as a share of the sea's depth or of the land's height.
const SEA: [(f32, &str); 2] = [(0.7, "deep_ocean"), (1.0, "ocean")];
const LAND: [(f32, &str); 5] =
    [(0.22, "grassland"), (0.45, "plains"), (0.7, "hills"), (0.96, "mountains"), (1.0, "glacier")];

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
    pub const ENDINGS: [&str; 3] = [".png", ".jpg", ".jpeg"];

    pub fn new(kind: ReliefKind) -> Self {
        Self { kind, level: if kind == ReliefKind::Caves { 0.5 } else { 0.3 }, is_inverted: false }
    }

    /// A small picture has a hex for each pixel, and a larger one keeps its shape.
    pub fn grid_for(picture: &RgbaImage) -> Result<Grid, String> {
        let ([width, height], usual) = ([picture.width(), picture.height()], Grid::default());
        let hexes = crate::grid::Point::new(width as f32, height as f32) / usual.layout().spacing();
        let scaled =
            (hexes * 128.0 / hexes.max_element()).to_array().map(|side| side.round().max(1.0) as u32);
        let [width, height] = if width.max(height) <= 256 { [width, height] } else { scaled };
        Grid::new(width, height, usual.layout(), usual.wrap())
    }

    /// The mean over the hex's share of the picture. `None` where that is mostly clear.
    fn brightness(self, picture: &RgbaImage, grid: Grid, at: Coord) -> Option<f32> {
        let span = |place: u32, hexes: u32, pixels: u32| {
            let [start, end] =
                [place, place + 1].map(|it| (u64::from(it) * u64::from(pixels) / u64::from(hexes)) as u32);
            (start..end.max(start + 1)).step_by(((end - start) / 8).max(1) as usize)
        };
        let rows = span(at.row, grid.height(), picture.height());
        let pixels = rows.flat_map(|y| {
            span(at.column, grid.width(), picture.width())
                .filter_map(move |x| picture.get_pixel_checked(x, y))
        });
        let [light, cover, count] = pixels.fold([0.0; 3], |[light, cover, count], pixel| {
            let [red, green, blue, alpha] = pixel.0.map(|channel| f32::from(channel) / 255.0);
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
    pub fn cave_layer(map: &Map, layer: usize) -> Option<usize> {
        Some(layer).filter(|layer| map.layers()[*layer].is_underground()).or_else(|| map.floors().next())
    }

    /// The picture is stretched over the whole map, and where it is clear the map stays as it is.
    pub fn lay(self, picture: &RgbaImage, map: &mut Map, layer: usize) -> Result<()> {
        let grid = map.grid();
        let lit = grid.coords().filter_map(|at| Some((at, self.brightness(picture, grid, at)?)));
        if self.kind == ReliefKind::Heights {
            let mut hexes = BTreeMap::<_, Vec<_>>::new();
            lit.for_each(|(at, height)| hexes.entry(self.terrain(height)).or_default().push(at));
            hexes.into_iter().for_each(|(terrain, hexes)| {
                Meaning::lenient(terrain, map.rules()).lay(map, &SURFACE.into(), &hexes)
            });
            return Ok(());
        }
        let layer = Self::cave_layer(map, layer)
            .ok_or_else(|| Error::new("the map has no layer below ground to hold caves"))?;
        let changed =
            lit.filter(|(at, light)| (*light >= self.level) != map.hex(layer, *at).hollow).map(|(at, _)| at);
        let (filled, dug): (Vec<_>, Vec<_>) = changed.partition(|at| map.hex(layer, *at).hollow);
        map.paint(layer, filled, &Paint::Reset(Plane::State));
        map.paint(layer, dug, &Paint::Put(Plane::State, map.rules().siege.dug_state.clone()));
        Ok(())
    }
}

pub(in crate::exchange) fn read(path: &Path, opener: &Opener) -> Result<Opened> {
    let picture = super::read_image(path)?;
    let mut map = Map::new(Relief::grid_for(&picture).map_err(Error::new)?, &opener.rules);
    Relief::new(ReliefKind::Heights).lay(&picture, &mut map, 0)?;
    Ok(Opened::imported(map, vec!["the picture was read as a height map".into()]))
}
