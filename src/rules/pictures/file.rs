//! Finding a picture's file in a mod's folder, and reading one that holds a row of variants.

use std::path::{Component, Path, PathBuf};

use resvg::tiny_skia::Pixmap;

use super::bitmap::{Bitmap, Decoded};
use super::error::{PICTURE_LIMITS, PictureError, SizeLimits};
use super::svg::Svg;
use super::variant::{MAX_VARIANTS, PICTURE_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules) enum FileKind {
    Svg,
    Png,
    Jpeg,
}

impl FileKind {
    /// The kind of file that `name` stands for, by its extension.
    pub fn of(name: &str) -> Option<Self> {
        match Path::new(name).extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            _ => None,
        }
    }
}

/// What a file holds.
pub(super) enum Contents {
    /// The text of an SVG.
    Svg(String),
    Bitmap(Decoded),
}

/// The variants of a file that holds them in a row.
pub(super) struct Row {
    /// From 1 to [`MAX_VARIANTS`] squares, each [`PICTURE_SIDE`] pixels wide.
    pub variants: Vec<Pixmap>,
    /// How many variants the file holds, which may be more than are used.
    pub variants_in_file: usize,
    pub pixels_read: u64,
}

/// The path of the file `name` of a mod in `folder`, whether or not the file exists. The result is `None` if the
/// path, or a link on it, leads out of the folder.
pub(in crate::rules) fn path_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let relative = PathBuf::from(name.replace('\\', "/"));
    let path = folder.join(&relative);
    let goes_down =
        relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let is_inside = goes_down && path.canonicalize().ok().is_none_or(|target| target.starts_with(folder));
    is_inside.then_some(path)
}

fn check_size(path: &Path, limits: SizeLimits) -> Result<(), PictureError> {
    if crate::text::file_size(path)?.is_none_or(|size| size > limits.file_bytes) {
        return Err(PictureError::NotASmallFile { max_bytes: limits.file_bytes });
    }
    Ok(())
}

fn unreadable(error: crate::error::Error) -> PictureError {
    PictureError::Unreadable(error.cause)
}

/// The bytes of a picture's file, unless it is too large to be one.
pub(in crate::rules) fn read_bytes(path: &Path) -> Result<Vec<u8>, PictureError> {
    check_size(path, PICTURE_LIMITS)?;
    crate::text::read_bytes(path).map_err(unreadable)
}

pub(super) fn read(path: &Path, kind: FileKind, limits: SizeLimits) -> Result<Contents, PictureError> {
    check_size(path, limits)?;
    decode(crate::text::read_bytes(path).map_err(unreadable)?, kind, limits)
}

fn decode(bytes: Vec<u8>, kind: FileKind, limits: SizeLimits) -> Result<Contents, PictureError> {
    Ok(match kind {
        FileKind::Svg => Contents::Svg(crate::text::short_text_of(bytes).map_err(unreadable)?),
        FileKind::Png => Contents::Bitmap(Decoded::from_png(&bytes, limits)?),
        FileKind::Jpeg => Contents::Bitmap(Decoded::from_jpeg(&bytes, limits)?),
    })
}

/// Reads the picture at `path`, or the bytes that a draft has `held` for it.
pub(super) fn read_row(path: &Path, held: Option<&[u8]>, kind: FileKind) -> Result<Row, PictureError> {
    let contents = match held {
        Some(bytes) => decode(bytes.to_vec(), kind, PICTURE_LIMITS)?,
        None => read(path, kind, PICTURE_LIMITS)?,
    };
    match contents {
        Contents::Svg(text) => Svg::guarded(|| {
            let svg = Svg::parse(&text)?;
            let pixels_read = svg.check_row()?;
            draw_row(svg.variants(), pixels_read, |variant| svg.draw(variant, PICTURE_SIDE))
        }),
        Contents::Bitmap(decoded) => {
            let bitmap = Bitmap::of(&decoded)?;
            draw_row(bitmap.variants(), decoded.pixel_count(), |variant| bitmap.draw(variant))
        }
    }
}

fn draw_row(
    variants_in_file: usize,
    pixels_read: u64,
    draw: impl Fn(usize) -> Option<Pixmap>,
) -> Result<Row, PictureError> {
    let variants: Option<_> = (0..variants_in_file.min(MAX_VARIANTS)).map(draw).collect();
    Ok(Row { variants: variants.ok_or(PictureError::Undrawable)?, variants_in_file, pixels_read })
}
