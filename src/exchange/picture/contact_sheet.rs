//! A contact sheet: many worlds in one picture, each over its seed.

use std::path::Path;

use resvg::tiny_skia::Pixmap;

use super::text_line::TextLine;
use crate::art::TileCache;
use crate::error::Result;
use crate::file::Outputs;
use crate::grid::Point;
use crate::map::{LayerIndex, Map};

pub(crate) const MAX_WORLDS: usize = 400;
const GAP: u32 = 8;
const CAPTION: u32 = 20;
const SHEET_WIDTH: u32 = 2400;

/// Each of its layers, side by side.
pub(crate) struct WorldThumbnail {
    seed: u64,
    layers: Vec<Pixmap>,
}

/// How a sheet is divided.
#[derive(Clone, Copy)]
pub(crate) struct ContactSheet {
    across: u32,
    layer_size: [u32; 2],
    layers: u32,
}

impl ContactSheet {
    /// For `worlds` maps like this one, each with so many layers shown.
    pub fn new(like: &Map, worlds: usize, layers: usize) -> Self {
        let (worlds, layers) = (worlds.clamp(1, MAX_WORLDS) as f32, layers.max(1) as u32);
        let [low, high] = like.grid().bounds();
        let shape = ((high.y - low.y) / (high.x - low.x)).clamp(0.1, 4.0);
        let across = ((worlds * shape / layers as f32).sqrt().round() as u32).clamp(1, worlds as u32);
        let width = (SHEET_WIDTH / (across * layers)).clamp(64, 800);
        Self { across, layer_size: [width, (width as f32 * shape) as u32], layers }
    }

    pub fn thumbnail(
        self,
        map: &Map,
        seed: u64,
        layers: &[LayerIndex],
        art: &mut TileCache,
    ) -> WorldThumbnail {
        WorldThumbnail {
            seed,
            layers: layers
                .iter()
                .filter_map(|layer| super::draw(map, *layer, self.layer_size, art).ok())
                .collect(),
        }
    }

    pub fn save(self, tiles: &[WorldThumbnail], path: &Path, outputs: &mut Outputs) -> Result<()> {
        let [width, height] = self.layer_size;
        let pitch = [self.layers * (width + 2) + GAP, height + CAPTION + GAP];
        let size = [
            self.across * pitch[0] + GAP,
            (tiles.len() as u32).div_ceil(self.across).max(1) * pitch[1] + GAP,
        ];
        let mut sheet = super::blank_page(size).map_err(|error| error.in_file(path))?;
        for (number, tile) in (0..).zip(tiles) {
            let (left, top) = (GAP + number % self.across * pitch[0], GAP + number / self.across * pitch[1]);
            for (place, layer) in (0..).zip(&tile.layers) {
                super::place(&mut sheet, layer, [left + place * (width + 2), top].map(|it| it as f32));
            }
            let caption = Point::new(left as f32 + 3.0, (top + height + CAPTION / 2 + 2) as f32);
            TextLine::new(&tile.seed.to_string(), 17.0).draw(&mut sheet, caption, 0.0, super::INK);
        }
        super::write_png(&sheet, path, outputs)
    }
}
