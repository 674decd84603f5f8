//! A layer as a PNG.

use std::path::Path;

use resvg::tiny_skia::{IntSize, Pixmap};

use crate::art::{self, Art, Scene};
use crate::error::{Error, Result};
use crate::file::save_atomically;
use crate::map::Map;

const LONGEST_SIDE: u32 = 16_384;

/// Without a `width`, hexes are 48 pixels wide where the picture's limits allow.
pub(crate) fn save_png(map: &Map, layer: usize, width: Option<u32>, path: &Path) -> Result<()> {
    if !super::has_ending(path, ".png") {
        return Err(Error::new("a picture's name must end in .png").in_file(path));
    }
    let [low, high] = map.grid().bounds();
    let extent = high - low;
    let width = width.unwrap_or_else(|| (extent.x * (4096.0 / extent.max_element()).min(28.0)).ceil() as u32);
    let height = (width as f32 * extent.y / extent.x).round().max(1.0) as u32;
    if width == 0 || width.max(height) > LONGEST_SIDE {
        let cause = format!(
            "the picture would be {width}×{height}, but each side must be from 1 to {LONGEST_SIDE} pixels"
        );
        return Err(Error::new(cause).in_file(path));
    }
    let scene = Scene::new(map, layer, art::ShowThrough::NONE);
    let pixels = art::paint(&scene, &mut Art::new(map), [width as usize, height as usize]);
    let png = IntSize::from_wh(width, height)
        .and_then(|size| Pixmap::from_vec(pixels, size)?.encode_png().ok())
        .ok_or_else(|| Error::new("the picture cannot be encoded").in_file(path))?;
    save_atomically(path, |out| out.write_all(&png))
}
