//! Cuts a tile out of its tileset's picture, to show it to the user and to judge it by its colour.

use image::{Rgba, RgbaImage, imageops};

use super::tileset_import::FoundTile;
use crate::colour::Colour;

const MAX_SIDE: u32 = 128;

pub(super) struct Thumbnail {
    pub picture: RgbaImage,
    /// How many of the tile's pixels each of the thumbnail's stands for.
    pixel_area: f32,
}

/// The left, top, width and height of a tile in `sheet`. They may reach beyond it.
fn bounds(found: FoundTile<'_>, sheet: &RgbaImage) -> [u32; 4] {
    if let Some(tile) = found.with_own_image() {
        let or_all = |side: u32| if side == 0 { u32::MAX } else { side };
        return [tile.x, tile.y, or_all(tile.width), or_all(tile.height)];
    }
    let set = found.set();
    let [id, margin, spacing, width, height] =
        [found.id, set.margin, set.spacing, set.tilewidth, set.tileheight]
            .map(|number| u64::from(number.min(1 << 24)));
    let fitting = (u64::from(sheet.width()) + spacing).saturating_sub(margin) / (width + spacing).max(1);
    let columns = if set.columns > 0 { set.columns.into() } else { fitting.max(1) };
    let [left, top] = [id % columns * (width + spacing), id / columns * (height + spacing)]
        .map(|offset| u32::try_from(margin + offset).unwrap_or(u32::MAX));
    [left, top, set.tilewidth, set.tileheight]
}

impl Thumbnail {
    /// Cuts a tile's thumbnail out of `sheet`. Returns `None` for a tile that lies outside `sheet`, or is wholly clear.
    pub fn cut(found: FoundTile<'_>, sheet: &RgbaImage) -> Option<Self> {
        let [left, top, width, height] = bounds(found, sheet);
        let width = width.min(sheet.width().checked_sub(left)?);
        let height = height.min(sheet.height().checked_sub(top)?);
        let step = width.max(height).div_ceil(MAX_SIDE).max(1);
        let clear =
            Colour::try_from(format!("#{}", found.set().transparentcolor.trim_start_matches('#'))).ok();
        let picture = RgbaImage::from_fn(width.div_ceil(step), height.div_ceil(step), |x, y| {
            let pixel = *sheet.get_pixel(left + x * step, top + y * step);
            if clear.is_some_and(|clear| pixel.0[..3] == clear.0) { Rgba([0; 4]) } else { pixel }
        });

        // The transparent rows above and below a tall tile are cut away, until the thumbnail is square.
        let mut drawn_rows = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(_, y, _)| y);
        let first = drawn_rows.next()?;
        let last = drawn_rows.last().unwrap_or(first);
        let rows = (last + 1 - first).max(picture.width().min(picture.height()));
        let picture =
            imageops::crop_imm(&picture, 0, first.min(picture.height() - rows), picture.width(), rows);
        Some(Self { picture: picture.to_image(), pixel_area: (step as f32).powi(2) })
    }

    fn solid_pixels(&self) -> impl Iterator<Item = &Rgba<u8>> {
        self.picture.pixels().filter(|pixel| pixel[3] >= 128)
    }

    /// The tile's mean colour, or `None` for a tile that is only specks.
    pub fn mean_colour(&self) -> Option<[u64; 3]> {
        let count = self.solid_pixels().count();
        let mean = |channel: usize| {
            self.solid_pixels().map(|pixel| u64::from(pixel[channel])).sum::<u64>() / count as u64
        };
        (count * 12 > self.picture.pixels().len()).then(|| [0, 1, 2].map(mean))
    }

    /// Whether much shows through the tile. A tile that fills its hex of `hex_area` pixels is not mostly clear, however
    /// wide the margin around it is.
    pub fn is_mostly_clear(&self, hex_area: f32) -> bool {
        let count = self.solid_pixels().count();
        2 * count < self.picture.pixels().len() && count as f32 * self.pixel_area < hex_area * 2.0 / 3.0
    }
}
