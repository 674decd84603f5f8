//! The pictures that a mod brings. They must lie in its folder, and can lead to no other file.
//!
//! Each is drawn at the size of a tile as it is read, so the memory that it keeps does not depend on its file.

mod bitmap;
mod svg;
mod svg_cost;
mod svg_expansion;
mod variant;

use std::path::{Component, Path, PathBuf};

use bitmap::Bitmap;
use resvg::tiny_skia::Pixmap;
pub(crate) use svg::Svg;
pub(crate) use variant::{MAX_VARIANTS, PICTURE_SIDE};

/// So that the tiles of a ruleset fit one atlas.
pub(super) const MAX_PICTURES: usize = 128;
const MAX_BYTES: u64 = 4 << 20;

#[derive(Debug)]
pub(crate) struct ModPicture {
    /// What looks call it once it is loaded: its whole path, so that two mods may use one name.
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

/// Where a mod in `folder` means by `name`, whether or not it is there.
pub(super) fn place(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let relative = PathBuf::from(name.replace('\\', "/"));
    let path = folder.join(&relative);
    let goes_down =
        relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    match goes_down && path.canonicalize().ok().is_none_or(|target| target.starts_with(folder)) {
        true => Ok(path),
        false => Err(format!("the picture {name:?} lies outside the mod's folder")),
    }
}

pub(super) fn read(path: &Path) -> Result<ModPicture, String> {
    let name = path.to_string_lossy().into_owned();
    let file = std::fs::metadata(path).map_err(|error| error.to_string())?;
    if !file.is_file() || file.len() > MAX_BYTES {
        return Err(format!("it must be a file of at most {} MiB", MAX_BYTES >> 20));
    }
    if has_extension(&name, "svg") {
        let text = crate::text::read_short(path).map_err(|error| error.cause.to_string())?;
        // The renderer panics on some shapes that are very large, and that must not end the editor.
        let drawn = std::panic::catch_unwind(|| {
            let svg = Svg::parse(&text)?;
            draw_variants(name, svg.variants(), |variant| svg.draw(variant, PICTURE_SIDE))
        });
        drawn.unwrap_or_else(|_| {
            Err("the SVG renderer failed on it; look for a shape of enormous size".into())
        })
    } else {
        let bitmap =
            Bitmap::decode(&crate::text::read_bytes(path).map_err(|error| error.cause.to_string())?)?;
        draw_variants(name, bitmap.variants(), |variant| bitmap.draw(variant))
    }
}

fn draw_variants(
    name: String,
    variants_in_file: usize,
    draw: impl Fn(usize) -> Option<Pixmap>,
) -> Result<ModPicture, String> {
    let variants: Option<_> = (0..variants_in_file.min(MAX_VARIANTS)).map(draw).collect();
    Ok(ModPicture { name, variants: variants.ok_or("it cannot be drawn")?, variants_in_file })
}
