//! Writes an animated GIF. All frames share one palette, and each stores only the pixels that differ from the frame before.

use std::io;
use std::path::Path;

use color_quant::NeuQuant;
use resvg::tiny_skia::Pixmap;

use crate::colour::Colour;
use crate::error::Result;
use crate::file::{FileKind, Outputs};
use crate::progress::Progress;

/// The index in the palette for a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;

pub(super) struct Frame {
    pub picture: Pixmap,
    /// How long the frame is shown, in hundredths of a second.
    pub delay: u16,
}

pub(super) struct Animation<'a> {
    /// The number of frames, which is at least 1.
    pub frame_count: usize,
    /// Draws the frame with this index. All frames have one size.
    pub draw: &'a mut dyn FnMut(usize) -> Result<Frame>,
    /// The frames that the palette is chosen from.
    pub samples: &'a [usize],
    /// The colours of marks, which cover too few pixels to get into the palette by themselves.
    pub accents: &'a [Colour],
}

/// Returns the palette's index for each pixel of `page`, or [`UNCHANGED`] where `previous` has the same pixel.
fn palette_indices(page: &[u8], previous: &[u8], palette: &NeuQuant) -> Vec<u8> {
    let (pixels, _) = page.as_chunks::<4>();
    let (previous, _) = previous.as_chunks::<4>();
    let index_of = |(position, pixel): (usize, &[u8; 4])| {
        if previous.get(position) == Some(pixel) { UNCHANGED } else { palette.index_of(pixel) as u8 }
    };
    pixels.iter().enumerate().map(index_of).collect()
}

impl Animation<'_> {
    pub fn save(self, path: &Path, progress: &Progress, outputs: &mut Outputs) -> Result<()> {
        let mut samples = Vec::new();
        let (mut width, mut height) = (0, 0);
        for index in self.samples {
            let picture = (self.draw)(*index).map_err(|error| error.in_file(path))?.picture;
            (width, height) = (picture.width() as u16, picture.height() as u16);
            samples.extend_from_slice(picture.data());
        }
        let copies = samples.len() / 1200;
        for Colour([red, green, blue]) in self.accents {
            samples.extend([*red, *green, *blue, 255].repeat(copies));
        }
        let palette = NeuQuant::new(10, UNCHANGED.into(), &samples);
        outputs.add(path, FileKind::Other, |out| {
            let mut encoder =
                gif::Encoder::new(out, width, height, &palette.color_map_rgb()).map_err(io::Error::other)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
            let mut previous = Vec::new();
            for index in 0..self.frame_count {
                progress.report(index, self.frame_count).map_err(io::Error::other)?;
                let Frame { picture, delay } = (self.draw)(index).map_err(io::Error::other)?;
                let frame = gif::Frame {
                    width,
                    height,
                    delay,
                    buffer: palette_indices(picture.data(), &previous, &palette).into(),
                    transparent: Some(UNCHANGED),
                    dispose: gif::DisposalMethod::Keep,
                    ..gif::Frame::default()
                };
                encoder.write_frame(&frame).map_err(io::Error::other)?;
                previous = picture.take();
            }
            Ok(())
        })
    }
}
