//! Parsing and drawing an SVG. Its text and the pictures that it links or embeds are left out.

use std::panic::UnwindSafe;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::error::{MAX_DEPTH, PictureError, SHEET_LIMITS};
use super::variant::{self, MAX_VARIANTS, PICTURE_SIDE};
use super::{svg_cost, svg_expansion};

/// This much of an SVG's work counts as reading one pixel of a bitmap.
const WORK_PER_PIXEL_READ: u64 = 16;

pub(crate) struct Svg(usvg::Tree);

impl Svg {
    /// Parses a mod's SVG. A few lines of SVG can ask for any amount of memory and time, and resvg sets no limit,
    /// so the picture is measured before it is parsed and again before it is drawn.
    pub(super) fn parse(text: &str) -> Result<Self, PictureError> {
        svg_expansion::check(text)?;
        Self::parse_trusted(text)
    }

    /// Does some work on a mod's SVG. The renderer panics on some shapes that are very large, and that must not end
    /// the editor.
    pub(super) fn guarded<T>(
        work: impl FnOnce() -> Result<T, PictureError> + UnwindSafe,
    ) -> Result<T, PictureError> {
        std::panic::catch_unwind(work).unwrap_or(Err(PictureError::RendererPanicked))
    }

    /// Refuses a row of variants that is too much work to draw. Otherwise returns that work, as pixels read.
    pub(super) fn check_row(&self) -> Result<u64, PictureError> {
        let height = self.0.size().height();
        let variants = 0..self.variants().min(MAX_VARIANTS);
        let transforms = variants.map(|variant| variant::transform(height, variant, PICTURE_SIDE));
        Ok(svg_cost::check(&self.0, [PICTURE_SIDE as f32; 2], transforms)? / WORK_PER_PIXEL_READ)
    }

    /// Draws the whole picture at `scale`, unless that is too much work. Also returns that work, as pixels read.
    pub(super) fn draw_sheet(&self, scale: f64) -> Result<(Pixmap, u64), PictureError> {
        let [width, height] = self.size().map(|side| (f64::from(side) * scale).ceil() as u32);
        SHEET_LIMITS
            .check(width, height)
            .map_err(|error| PictureError::TooLargeOnceScaled(Box::new(error)))?;
        let transform = Transform::from_scale(scale as f32, scale as f32);
        let work = svg_cost::check(&self.0, [width as f32, height as f32], std::iter::once(transform))?;
        let mut sheet = Pixmap::new(width, height).ok_or(PictureError::NoPixels)?;
        resvg::render(&self.0, transform, &mut sheet.as_mut());
        Ok((sheet, u64::from(width) * u64::from(height) + work / WORK_PER_PIXEL_READ))
    }

    /// The width and the height, in whole pixels.
    pub(super) fn size(&self) -> [u32; 2] {
        [self.0.size().width(), self.0.size().height()].map(|side| side.round() as u32)
    }

    /// Parses one of Doline's own drawings, with no limits.
    pub fn parse_trusted(text: &str) -> Result<Self, PictureError> {
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        // usvg counts a `use` and its target as a level each.
        let options = usvg::Options { max_depth: 2 * MAX_DEPTH as u32, ..usvg::Options::default() };
        let tree = usvg::Tree::from_str(text, &options, &usvg::Resolvers { image_href });
        Ok(Self(tree?))
    }

    pub(super) fn variants(&self) -> usize {
        variant::count(self.0.size().width(), self.0.size().height())
    }

    /// Draws one variant on a square of `side` pixels.
    pub fn draw(&self, variant: usize, side: usize) -> Option<Pixmap> {
        let mut square = Pixmap::new(side as u32, side as u32)?;
        resvg::render(
            &self.0,
            variant::transform(self.0.size().height(), variant, side),
            &mut square.as_mut(),
        );
        Some(square)
    }
}
