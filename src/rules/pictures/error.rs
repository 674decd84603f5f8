//! Why a mod's picture cannot be used, and the limits that those reasons quote.

use crate::error::Cause;
use crate::text::thousands;

pub(super) const MAX_FILE_BYTES: u64 = 4 << 20;
pub(super) const MAX_PNG_SIDE: u32 = 4096;
/// The limits on an SVG once its references and styles are written out.
pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_ELEMENTS: usize = 100_000;
pub(super) const MAX_EXPANDED_BYTES: usize = 16 << 20;
pub(super) const MAX_ENTITIES: usize = 1000;
/// The SVG parser turns an arc into more curves the larger it is, without end.
pub(super) const MAX_COORDINATE: f64 = 1e9;
/// The limit on the work of drawing an SVG, counted in pixels touched.
pub(super) const MAX_PIXELS: usize = 250_000_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Unreadable(Cause),
    #[error("it must be a file of at most {} MiB", MAX_FILE_BYTES >> 20)]
    NotASmallFile,
    #[error("it cannot be drawn")]
    Undrawable,
    #[error("it is no PNG")]
    NotPng,
    #[error(transparent)]
    Png(#[from] png::DecodingError),
    #[error("a side is longer than {MAX_PNG_SIDE} pixels")]
    SideTooLong,
    #[error("it is too large")]
    TooLargeToDecode,
    #[error("it has no pixels")]
    NoPixels,
    #[error(transparent)]
    Xml(#[from] roxmltree::Error),
    #[error(transparent)]
    Svg(#[from] resvg::usvg::Error),
    #[error(
        "with its references and styles written out, it has more than {} elements or {} MiB",
        thousands(MAX_ELEMENTS),
        MAX_EXPANDED_BYTES >> 20
    )]
    TooLargeOnceExpanded,
    #[error("it declares more than {MAX_ENTITIES} XML entities")]
    TooManyEntities,
    #[error("an arc is larger than {}", thousands(MAX_COORDINATE as usize))]
    ArcTooLarge,
    #[error("its elements and references lie more than {MAX_DEPTH} deep")]
    TooDeep,
    /// `feature` is the part of SVG that went over the limit, such as "filters".
    #[error("its {feature} take more than {} pixels of work to draw", thousands(MAX_PIXELS))]
    TooMuchWork { feature: &'static str },
    #[error("the SVG renderer failed on it; look for a shape of enormous size")]
    RendererPanicked,
}
