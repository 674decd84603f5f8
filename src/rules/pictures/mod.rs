//! The pictures that a mod brings. They must lie in its folder, and can lead to no other file.
//!
//! Each is drawn at the size of a tile as it is read, so the memory that it keeps does not depend on its file.

mod bitmap;
mod error;
mod svg;
mod svg_cost;
mod svg_expansion;
mod variant;

use std::path::{Component, Path, PathBuf};

use bitmap::Bitmap;
use error::MAX_FILE_BYTES;
pub(crate) use error::PictureError;
use resvg::tiny_skia::Pixmap;
pub(crate) use svg::Svg;
pub(crate) use variant::{MAX_VARIANTS, PICTURE_SIDE};

/// The most pictures that all mods may bring, so that the tiles of a ruleset fit in one atlas.
pub(super) const MAX_PICTURES: usize = 128;

#[derive(Debug)]
pub(crate) struct ModPicture {
    /// The picture's full path, by which looks name it once it is loaded. Two mods may thus use one file name.
    pub name: String,
    /// From 1 to [`MAX_VARIANTS`] squares, each [`PICTURE_SIDE`] pixels wide.
    pub variants: Vec<Pixmap>,
    /// How many variants the file holds, which may be more than are used.
    pub variants_in_file: usize,
}

fn has_extension(name: &str, wanted: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn names_a_file(name: &str) -> bool {
    has_extension(name, "svg") || has_extension(name, "png")
}

/// The path of the picture `name` of a mod in `folder`, whether or not the file exists. The result is `None` if the
/// path, or a link on it, leads out of the folder.
pub(super) fn path_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let relative = PathBuf::from(name.replace('\\', "/"));
    let path = folder.join(&relative);
    let goes_down =
        relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let is_inside = goes_down && path.canonicalize().ok().is_none_or(|target| target.starts_with(folder));
    is_inside.then_some(path)
}

pub(super) fn read(path: &Path) -> Result<ModPicture, PictureError> {
    let name = path.to_string_lossy().into_owned();
    let file = std::fs::metadata(path)?;
    if !file.is_file() || file.len() > MAX_FILE_BYTES {
        return Err(PictureError::NotASmallFile);
    }
    if has_extension(&name, "svg") {
        let text = crate::text::read_short(path).map_err(|error| PictureError::Unreadable(error.cause))?;
        // The renderer panics on some shapes that are very large, and that must not end the editor.
        let drawn = std::panic::catch_unwind(|| {
            let svg = Svg::parse(&text)?;
            draw_variants(name, svg.variants(), |variant| svg.draw(variant, PICTURE_SIDE))
        });
        drawn.unwrap_or(Err(PictureError::RendererPanicked))
    } else {
        let bitmap = Bitmap::decode(
            &crate::text::read_bytes(path).map_err(|error| PictureError::Unreadable(error.cause))?,
        )?;
        draw_variants(name, bitmap.variants(), |variant| bitmap.draw(variant))
    }
}

fn draw_variants(
    name: String,
    variants_in_file: usize,
    draw: impl Fn(usize) -> Option<Pixmap>,
) -> Result<ModPicture, PictureError> {
    let variants: Option<_> = (0..variants_in_file.min(MAX_VARIANTS)).map(draw).collect();
    Ok(ModPicture { name, variants: variants.ok_or(PictureError::Undrawable)?, variants_in_file })
}
