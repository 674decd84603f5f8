//! A mod's PNG, scaled down as it is read.

use std::io::Cursor;

use resvg::tiny_skia::{ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint};

use super::error::{MAX_PNG_SIDE, PictureError};
use super::variant::{self, PICTURE_SIDE};

/// A pixel of the scaled picture is the mean of at most this many samples along each axis.
const MAX_SAMPLES: usize = 4;

pub(super) struct Bitmap {
    /// The picture, less than twice [`PICTURE_SIDE`] high.
    scaled: Pixmap,
    /// The exact height of the picture in pixels of `scaled`, whose own height is rounded up.
    height: f32,
    variants: usize,
}

impl Bitmap {
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err(PictureError::NotPng);
        }
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info()?.size();
        if width.max(height) > MAX_PNG_SIDE {
            return Err(PictureError::SideTooLong);
        }
        let mut reader = decoder.read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or(PictureError::TooLargeToDecode)?];
        let frame = reader.next_frame(&mut samples)?;
        let factor = (frame.height as usize / PICTURE_SIDE).max(1);
        Ok(Self {
            scaled: scale_down(&samples, &frame, factor).ok_or(PictureError::NoPixels)?,
            height: frame.height as f32 / factor as f32,
            variants: variant::count(frame.width as f32, frame.height as f32),
        })
    }

    pub fn variants(&self) -> usize {
        self.variants
    }

    pub fn draw(&self, variant: usize) -> Option<Pixmap> {
        let mut square = Pixmap::new(PICTURE_SIDE as u32, PICTURE_SIDE as u32)?;
        let paint = PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() };
        let transform = variant::transform(self.height, variant, PICTURE_SIDE);
        square.draw_pixmap(0, 0, self.scaled.as_ref(), &paint, transform, None);
        Some(square)
    }
}

/// A decoded pixel of one to four channels, as premultiplied RGBA.
fn premultiplied(pixel: &[u8]) -> [u8; 4] {
    let colour = match *pixel {
        [grey] => ColorU8::from_rgba(grey, grey, grey, u8::MAX),
        [grey, alpha] => ColorU8::from_rgba(grey, grey, grey, alpha),
        [red, green, blue] => ColorU8::from_rgba(red, green, blue, u8::MAX),
        _ => ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]),
    };
    let colour = colour.premultiply();
    [colour.red(), colour.green(), colour.blue(), colour.alpha()]
}

/// Makes one pixel of each block of `factor` by `factor` pixels.
fn scale_down(samples: &[u8], frame: &png::OutputInfo, factor: usize) -> Option<Pixmap> {
    let (width, height) = (frame.width as usize, frame.height as usize);
    let channels = frame.color_type.samples();
    let count = factor.min(MAX_SAMPLES);
    // These are the rows or columns to sample in the block that begins at `start`.
    let spread = |start: usize, side: usize| {
        (0..count).map(move |sample| (start + (2 * sample + 1) * factor / (2 * count)).min(side - 1))
    };
    let mut scaled = Vec::new();
    for top in (0..height).step_by(factor) {
        for left in (0..width).step_by(factor) {
            let mut sums = [0; 4];
            for row in spread(top, height) {
                for column in spread(left, width) {
                    let pixel =
                        premultiplied(&samples[row * frame.line_size + column * channels..][..channels]);
                    for (sum, value) in sums.iter_mut().zip(pixel) {
                        *sum += usize::from(value);
                    }
                }
            }
            scaled.extend(sums.map(|sum| (sum / (count * count)) as u8));
        }
    }
    Pixmap::from_vec(scaled, IntSize::from_wh(width.div_ceil(factor) as u32, height.div_ceil(factor) as u32)?)
}
