//! Decoding a mod's PNG or JPEG, and scaling it or a part of it down.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::jpeg::JpegDecoder;
use resvg::tiny_skia::{ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint};

use super::error::{PictureError, SizeLimits};
use super::variant::{self, PICTURE_SIDE};

/// A pixel of the scaled picture is the mean of at most this many samples along each axis.
const MAX_SAMPLES: usize = 4;

/// A picture at its full size, with one to four bytes for each pixel.
pub(super) struct Decoded {
    samples: Vec<u8>,
    width: usize,
    height: usize,
    channels: usize,
    is_premultiplied: bool,
}

impl Decoded {
    pub fn from_png(bytes: &[u8], limits: SizeLimits) -> Result<Self, PictureError> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err(PictureError::NotPng);
        }
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info()?.size();
        limits.check(width, height)?;
        let mut reader = decoder.read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or(PictureError::TooLargeToDecode)?];
        let frame = reader.next_frame(&mut samples)?;
        let (width, height) = (frame.width as usize, frame.height as usize);
        Ok(Self { samples, width, height, channels: frame.color_type.samples(), is_premultiplied: false })
    }

    pub fn from_jpeg(bytes: &[u8], limits: SizeLimits) -> Result<Self, PictureError> {
        if !bytes.starts_with(b"\xff\xd8") {
            return Err(PictureError::NotJpeg);
        }
        let decoder = JpegDecoder::new(Cursor::new(bytes))?;
        let (width, height) = decoder.dimensions();
        limits.check(width, height)?;
        let channels = decoder.color_type().channel_count().into();
        let mut samples = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut samples)?;
        Ok(Self {
            samples,
            width: width as usize,
            height: height as usize,
            channels,
            is_premultiplied: false,
        })
    }

    pub fn from_pixmap(pixmap: Pixmap) -> Self {
        let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
        Self { samples: pixmap.take(), width, height, channels: 4, is_premultiplied: true }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    pub fn pixel_count(&self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// A pixel as premultiplied RGBA. Beyond the picture's edge, it is the nearest pixel of the edge.
    fn pixel(&self, column: usize, row: usize) -> [u8; 4] {
        let index = row.min(self.height - 1) * self.width + column.min(self.width - 1);
        let colour = match self.samples[index * self.channels..][..self.channels] {
            [grey] => ColorU8::from_rgba(grey, grey, grey, u8::MAX),
            [grey, alpha] => ColorU8::from_rgba(grey, grey, grey, alpha),
            [red, green, blue] => ColorU8::from_rgba(red, green, blue, u8::MAX),
            [red, green, blue, alpha] if self.is_premultiplied => return [red, green, blue, alpha],
            [red, green, blue, alpha] => ColorU8::from_rgba(red, green, blue, alpha),
            _ => return [0; 4],
        };
        let colour = colour.premultiply();
        [colour.red(), colour.green(), colour.blue(), colour.alpha()]
    }

    /// Cuts out the rectangle that has this corner and size, and makes one pixel of each block of `factor` by `factor`
    /// pixels. No pixel from outside the rectangle gets in.
    pub fn scaled_down(
        &self,
        corner: [usize; 2],
        [width, height]: [usize; 2],
        factor: usize,
    ) -> Option<Pixmap> {
        if self.pixel_count() == 0 {
            return None;
        }
        let count = factor.min(MAX_SAMPLES);
        // These are the rows or columns to sample in the block that begins at `start`.
        let spread = |start: usize, side: usize| {
            (0..count).map(move |sample| (start + (2 * sample + 1) * factor / (2 * count)).min(side - 1))
        };
        let size = IntSize::from_wh(width.div_ceil(factor) as u32, height.div_ceil(factor) as u32)?;
        let mut scaled = Vec::with_capacity(4 * size.width() as usize * size.height() as usize);
        for top in (0..height).step_by(factor) {
            for left in (0..width).step_by(factor) {
                if factor == 1 {
                    scaled.extend_from_slice(&self.pixel(corner[0] + left, corner[1] + top));
                    continue;
                }
                let mut sums = [0; 4];
                for row in spread(top, height) {
                    for column in spread(left, width) {
                        for (sum, value) in
                            sums.iter_mut().zip(self.pixel(corner[0] + column, corner[1] + row))
                        {
                            *sum += usize::from(value);
                        }
                    }
                }
                scaled.extend(sums.map(|sum| (sum / (count * count)) as u8));
            }
        }
        Pixmap::from_vec(scaled, size)
    }
}

/// A row of variants.
pub(super) struct Bitmap {
    /// The picture, less than twice [`PICTURE_SIDE`] high.
    scaled: Pixmap,
    /// The exact height of the picture in pixels of `scaled`, whose own height is rounded up.
    height: f32,
    variants: usize,
}

impl Bitmap {
    pub fn of(decoded: &Decoded) -> Result<Self, PictureError> {
        let (width, height) = (decoded.width, decoded.height);
        let factor = (height / PICTURE_SIDE).max(1);
        Ok(Self {
            scaled: decoded.scaled_down([0, 0], [width, height], factor).ok_or(PictureError::NoPixels)?,
            height: height as f32 / factor as f32,
            variants: variant::count(width as f32, height as f32),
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
