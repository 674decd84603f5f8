//! Draws a contact sheet: up to [`MAX_WORLDS`] generated worlds in one picture, each with its seed beneath it.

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
const CAPTION_HEIGHT: u32 = 20;
const SHEET_WIDTH: u32 = 2400;

/// Small pictures of one world's layers, which the sheet shows side by side.
pub(crate) struct WorldThumbnail {
    seed: u64,
    layers: Vec<Pixmap>,
}

/// How a sheet is divided into thumbnails.
#[derive(Clone, Copy)]
pub(crate) struct ContactSheet {
    columns: u32,
    layer_size: [u32; 2],
    layers: u32,
}

impl ContactSheet {
    /// Lays out a sheet for `worlds` maps of the size of `example`, each of which shows `layers` layers.
    pub fn new(example: &Map, worlds: usize, layers: usize) -> Self {
        let worlds = worlds.clamp(1, MAX_WORLDS) as f32;
        let layers = layers.max(1) as u32;
        let [low, high] = example.grid().bounds();
        let aspect = ((high.y - low.y) / (high.x - low.x)).clamp(0.1, 4.0);
        let columns = ((worlds * aspect / layers as f32).sqrt().round() as u32).clamp(1, worlds as u32);
        let width = (SHEET_WIDTH / (columns * layers)).clamp(64, 800);
        Self { columns, layer_size: [width, (width as f32 * aspect) as u32], layers }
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
                .filter_map(|layer| super::draw_layer(map, *layer, self.layer_size, art).ok())
                .collect(),
        }
    }

    pub fn save(self, thumbnails: &[WorldThumbnail], path: &Path, outputs: &mut Outputs) -> Result<()> {
        let [width, height] = self.layer_size;
        let pitch = [self.layers * (width + 2) + GAP, height + CAPTION_HEIGHT + GAP];
        let size = [
            self.columns * pitch[0] + GAP,
            (thumbnails.len() as u32).div_ceil(self.columns).max(1) * pitch[1] + GAP,
        ];
        let mut sheet = super::blank_page(size).map_err(|error| error.in_file(path))?;
        for (number, thumbnail) in (0..).zip(thumbnails) {
            let left = GAP + number % self.columns * pitch[0];
            let top = GAP + number / self.columns * pitch[1];
            for (index, layer) in (0..).zip(&thumbnail.layers) {
                super::draw_picture(&mut sheet, layer, [(left + index * (width + 2)) as f32, top as f32]);
            }
            let caption = Point::new(left as f32 + 3.0, (top + height + CAPTION_HEIGHT / 2 + 2) as f32);
            TextLine::new(&thumbnail.seed.to_string(), 17.0).draw(&mut sheet, caption, 0.0, super::INK);
        }
        super::write_png(&sheet, path, outputs)
    }
}
