//! The pictures that a mod brings, as files or as tiles of a sheet. They must lie in its folder, and can lead to no
//! other file.
//!
//! No variant is kept larger than a tile of the art, so the memory that pictures keep does not depend on their files.

mod bitmap;
mod collection;
mod error;
mod file;
mod loader;
mod sheet;
mod svg;
mod svg_cost;
mod svg_expansion;
#[cfg(test)]
mod tests;
mod tile_list;
mod variant;

pub(crate) use collection::{BUILT_IN_ART, ModPictures};
pub(super) use error::PictureWarning;
pub(super) use file::{FileKind, path_in, read_bytes};
pub(super) use loader::PictureLoader;
pub(super) use sheet::Sheet;
pub(crate) use svg::Svg;
pub(crate) use variant::{MAX_VARIANTS, PICTURE_SIDE};
