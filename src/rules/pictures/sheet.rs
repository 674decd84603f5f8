//! A sheet: one file that holds many tiles in rows and columns.
//!
//! Tiles are laid out and numbered as in Tiled: from 0, row by row, with `margin` pixels before the first and `spacing`
//! pixels between two. An SVG is drawn whole, once, at the scale that gives its tiles the size of a variant.

use std::path::Path;

use serde::Deserialize;

use super::bitmap::Decoded;
use super::error::{PictureError, SHEET_LIMITS};
use super::file::{self, Contents, FileKind};
use super::svg::Svg;
use super::variant::{PICTURE_SIDE, Variant};
use crate::id::Id;

/// A sheet as a mod declares it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::rules) struct Sheet {
    pub id: Id,
    pub file: String,
    tile_width: u32,
    /// Tiles are square if this is left out.
    tile_height: Option<u32>,
    #[serde(default)]
    margin: u32,
    #[serde(default)]
    spacing: u32,
    /// Whether small tiles are enlarged with sharp pixels, and not smoothly.
    #[serde(default)]
    pixel_art: bool,
}

/// A sheet whose file has been read.
pub(super) struct OpenSheet<'a> {
    sheet: &'a Sheet,
    picture: Decoded,
    /// How many pixels of `picture` one pixel of the sheet takes. It is 1 except for an SVG.
    scale: f64,
    pub layout: TileLayout,
    pub pixels_read: u64,
}

/// How the tiles fit into a sheet of some size. Each pair is along the width and along the height.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileLayout {
    pub columns: u64,
    pub rows: u64,
    pub size: [u32; 2],
    /// Whether more lies beyond the last tile than a margin and a spacing explain.
    pub has_remainder: bool,
}

impl Sheet {
    fn tile_size(&self) -> [u32; 2] {
        [self.tile_width, self.tile_height.unwrap_or(self.tile_width)]
    }

    fn layout_in(&self, size: [u32; 2]) -> Result<TileLayout, PictureError> {
        let tile = self.tile_size();
        if tile.contains(&0) {
            return Err(PictureError::EmptyTile);
        }
        let (margin, spacing) = (u64::from(self.margin), u64::from(self.spacing));
        let mut counts = [0; 2];
        let mut has_remainder = false;
        for axis in 0..2 {
            let room = (u64::from(size[axis]) + spacing).saturating_sub(margin);
            let step = u64::from(tile[axis]) + spacing;
            counts[axis] = room / step;
            has_remainder |= room % step > margin + spacing;
        }
        if counts.contains(&0) {
            return Err(PictureError::NoTileFits { tile, margin: self.margin, size });
        }
        Ok(TileLayout { columns: counts[0], rows: counts[1], size, has_remainder })
    }

    pub(super) fn open(&self, path: &Path) -> Result<OpenSheet<'_>, PictureError> {
        let kind = FileKind::of(&self.file).ok_or(PictureError::UnknownExtension)?;
        match file::read(path, kind, SHEET_LIMITS)? {
            Contents::Bitmap(picture) => {
                let layout = self.layout_in(picture.size())?;
                Ok(OpenSheet { sheet: self, scale: 1.0, layout, pixels_read: picture.pixel_count(), picture })
            }
            Contents::Svg(text) => Svg::guarded(|| {
                let svg = Svg::parse(&text)?;
                let layout = self.layout_in(svg.size())?;
                let [width, height] = self.tile_size();
                let scale = PICTURE_SIDE as f64 / f64::from(width.max(height));
                let (drawn, pixels_read) = svg.draw_sheet(scale)?;
                Ok(OpenSheet {
                    sheet: self,
                    picture: Decoded::from_pixmap(drawn),
                    scale,
                    layout,
                    pixels_read,
                })
            }),
        }
    }
}

impl OpenSheet<'_> {
    pub fn tile_count(&self) -> u64 {
        self.layout.columns * self.layout.rows
    }

    /// Cuts out a tile, whose number must be below [`Self::tile_count`].
    pub fn cut(&self, tile: u32) -> Option<Variant> {
        let place = [u64::from(tile) % self.layout.columns, u64::from(tile) / self.layout.columns];
        let tile_size = self.sheet.tile_size().map(f64::from);
        let scaled = |pixels: f64| (pixels * self.scale).round() as usize;
        let corner = [0, 1].map(|axis| {
            let step = tile_size[axis] + f64::from(self.sheet.spacing);
            scaled(f64::from(self.sheet.margin) + place[axis] as f64 * step)
        });
        let size = tile_size.map(|side| scaled(side).max(1));
        let factor = (size[0].max(size[1]) / PICTURE_SIDE).max(1);
        Variant::new(self.picture.scaled_down(corner, size, factor)?, self.sheet.pixel_art)
    }
}
