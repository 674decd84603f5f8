//! A layer as a PNG.

use std::path::Path;

use resvg::tiny_skia::{IntSize, Pixmap};

use crate::art::{self, Art, Scene};
use crate::error::{Error, Result};
use crate::file::save_atomically;
use crate::map::Map;

pub(super) const LONGEST_SIDE: u32 = 16_384;

pub(crate) fn check_name(path: &Path) -> Result<()> {
    match super::has_ending(path, ".png") {
        true => Ok(()),
        false => Err(Error::new("a picture's name must end in .png").in_file(path)),
    }
}

/// `None` for a size of nothing.
pub(super) fn draw_scene(scene: &Scene<'_>, [width, height]: [u32; 2], art: &mut Art) -> Option<Pixmap> {
    Pixmap::from_vec(
        art::paint(scene, art, [width as usize, height as usize]),
        IntSize::from_wh(width, height)?,
    )
}

pub(super) fn draw(map: &Map, layer: usize, size: [u32; 2], art: &mut Art) -> Option<Pixmap> {
    draw_scene(&Scene::new(map, layer, art::ShowThrough::NONE), size, art)
}

pub(super) fn write_png(picture: &Pixmap, path: &Path) -> Result<()> {
    let png = picture.encode_png().map_err(|_| Error::new("the picture cannot be encoded").in_file(path))?;
    save_atomically(path, |out| out.write_all(&png))
}

/// Without a `width`, hexes are 48 pixels wide where the picture's limits allow.
pub(crate) fn save_png(map: &Map, layer: usize, width: Option<u32>, path: &Path) -> Result<()> {
    check_name(path)?;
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
    draw(map, layer, [width, height], &mut Art::new(map)).map_or(Ok(()), |picture| write_png(&picture, path))
}
