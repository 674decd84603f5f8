//! A picture has variants, which are squares that show the same thing. A file holds them in a row.

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

/// The side of a variant once it is drawn, in pixels.
pub(crate) const PICTURE_SIDE: usize = 128;
/// The variants of a row past this many are not used.
pub(crate) const MAX_VARIANTS: usize = 8;

/// One variant of a mod's picture. A small tile of a sheet stays small until it is drawn.
#[derive(Debug)]
pub(super) struct Variant {
    /// Neither side is longer than [`PICTURE_SIDE`].
    pixels: Pixmap,
    is_pixel_art: bool,
}

impl Variant {
    pub fn new(pixels: Pixmap, is_pixel_art: bool) -> Option<Self> {
        if pixels.width().max(pixels.height()) as usize <= PICTURE_SIDE {
            return Some(Self { pixels, is_pixel_art });
        }
        Some(Self { pixels: fitted(&pixels, FilterQuality::Bicubic)?, is_pixel_art })
    }

    pub fn draw(&self) -> Option<Pixmap> {
        if [self.pixels.width(), self.pixels.height()] == [PICTURE_SIDE as u32; 2] {
            return Some(self.pixels.clone());
        }
        fitted(&self.pixels, if self.is_pixel_art { FilterQuality::Nearest } else { FilterQuality::Bicubic })
    }
}

/// Draws a picture in the middle of a square of [`PICTURE_SIDE`] pixels, which its longer side fills.
fn fitted(picture: &Pixmap, quality: FilterQuality) -> Option<Pixmap> {
    let side = PICTURE_SIDE as f32;
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let scale = side / width.max(height);
    let [left, top] = [width, height].map(|length| ((side - length * scale) / 2.0).round());
    let transform = Transform::from_scale(scale, scale).post_translate(left, top);
    let mut square = Pixmap::new(PICTURE_SIDE as u32, PICTURE_SIDE as u32)?;
    square.draw_pixmap(
        0,
        0,
        picture.as_ref(),
        &PixmapPaint { quality, ..PixmapPaint::default() },
        transform,
        None,
    );
    Some(square)
}

/// How many variants a picture of this size holds.
pub(super) fn count(width: f32, height: f32) -> usize {
    ((width / height) as usize).max(1)
}

/// The transform that fits one variant of a picture `height` high into a square of `side` pixels.
pub(super) fn transform(height: f32, variant: usize, side: usize) -> Transform {
    let scale = side as f32 / height;
    Transform::from_scale(scale, scale).post_translate(-((variant * side) as f32), 0.0)
}
