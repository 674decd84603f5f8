//! Why a mod's picture cannot be used or gets a warning, and the limits that those reasons quote.

use super::variant::{MAX_VARIANTS, PICTURE_SIDE};
use crate::error::Cause;
use crate::id::Id;
use crate::text::thousands;

/// How large a file may be, and the longest side of its bitmap in pixels.
#[derive(Clone, Copy)]
pub(super) struct SizeLimits {
    pub file_bytes: u64,
    pub side: u32,
}

pub(super) const PICTURE_LIMITS: SizeLimits = SizeLimits { file_bytes: 4 << 20, side: 4096 };
pub(super) const SHEET_LIMITS: SizeLimits = SizeLimits { file_bytes: 64 << 20, side: 16_384 };
/// No bitmap has more pixels than a square with this side.
const MAX_SQUARE_SIDE: u64 = 8192;
/// The limits on an SVG once its references and styles are written out.
pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_ELEMENTS: usize = 100_000;
pub(super) const MAX_EXPANDED_BYTES: usize = 16 << 20;
pub(super) const MAX_ENTITIES: usize = 1000;
/// The SVG parser turns an arc into more curves the larger it is, without end.
pub(super) const MAX_COORDINATE: f64 = 1e9;
/// The limit on the work of drawing an SVG, counted in pixels touched.
pub(super) const MAX_PIXELS: usize = 250_000_000;

impl SizeLimits {
    pub fn check(self, width: u32, height: u32) -> Result<(), PictureError> {
        if width.max(height) > self.side {
            Err(PictureError::SideTooLong { max: self.side })
        } else if u64::from(width) * u64::from(height) > MAX_SQUARE_SIDE * MAX_SQUARE_SIDE {
            Err(PictureError::AreaTooLarge)
        } else {
            Ok(())
        }
    }
}

/// Something about a picture that is allowed, but is likely a mistake.
#[derive(Clone, Debug, thiserror::Error)]
pub(in crate::rules) enum PictureWarning {
    #[error("the picture {name:?} has {count} variants, and only the first {MAX_VARIANTS} are used")]
    UnusedVariants { name: String, count: usize },
    #[error(
        "{columns} by {rows} tiles leave part of the sheet {sheet:?} unused, which is {}×{} pixels; check \
         its tile size, margin and spacing",
        size[0], size[1]
    )]
    SheetRemainder { sheet: Id, size: [u32; 2], columns: u64, rows: u64 },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Unreadable(Cause),
    #[error("it must be a file of at most {} MiB", max_bytes >> 20)]
    NotASmallFile { max_bytes: u64 },
    #[error("its name must end in .png, .jpg, .jpeg or .svg")]
    UnknownExtension,
    #[error("it cannot be drawn")]
    Undrawable,
    #[error("it is not a PNG")]
    NotPng,
    #[error(transparent)]
    Png(#[from] png::DecodingError),
    #[error("it is not a JPEG")]
    NotJpeg,
    #[error(transparent)]
    Jpeg(#[from] image::ImageError),
    #[error("a side is longer than {max} pixels")]
    SideTooLong { max: u32 },
    #[error("it has more pixels than {MAX_SQUARE_SIDE}×{MAX_SQUARE_SIDE}")]
    AreaTooLarge,
    #[error("with its tiles scaled to {PICTURE_SIDE} pixels, {0}")]
    TooLargeOnceScaled(Box<Self>),
    #[error("a tile must be at least 1 pixel wide and high")]
    EmptyTile,
    #[error(
        "a tile of {}×{} pixels, with a margin of {margin}, does not fit in its {}×{} pixels",
        tile[0], tile[1], size[0], size[1]
    )]
    NoTileFits { tile: [u32; 2], margin: u32, size: [u32; 2] },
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
    #[error("its elements and references are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// `feature` is the part of SVG that went over the limit, such as "filters".
    #[error("its {feature} take more than {} pixels of work to draw", thousands(MAX_PIXELS))]
    TooMuchWork { feature: &'static str },
    #[error("the SVG renderer failed on it; look for a shape of enormous size")]
    RendererPanicked,
}
