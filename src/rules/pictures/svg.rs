//! Parsing and drawing an SVG. Its text and the pictures that it links or embeds are left out.

use resvg::tiny_skia::Pixmap;
use resvg::usvg;

use super::error::{MAX_DEPTH, PictureError};
use super::variant::{self, MAX_VARIANTS, PICTURE_SIDE};
use super::{svg_cost, svg_expansion};

pub(crate) struct Svg(usvg::Tree);

impl Svg {
    /// Parses a mod's SVG. A few lines of SVG can ask for any amount of memory and time, and resvg sets no limit,
    /// so the picture is measured before it is parsed and again before it is drawn.
    pub(super) fn parse(text: &str) -> Result<Self, PictureError> {
        svg_expansion::check(text)?;
        let svg = Self::parse_trusted(text)?;
        let height = svg.0.size().height();
        let variants = 0..svg.variants().min(MAX_VARIANTS);
        svg_cost::check(&svg.0, variants.map(|variant| variant::transform(height, variant, PICTURE_SIDE)))?;
        Ok(svg)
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
