//! The pictures of all the mods of a ruleset.
//!
//! A picture is a list of variants. The variants are numbered through all mods, and a tile of a sheet has one number
//! however many pictures have it.

use std::path::PathBuf;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::variant::Variant;

/// Doline's own pictures. A look names one by its file's name without the extension.
pub(crate) static BUILT_IN_ART: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

#[derive(Clone, Debug, Default)]
pub(crate) struct ModPictures {
    /// A tile of a sheet is `None` from when a look names it until the sheet is cut.
    pub(super) variants: Vec<Option<Arc<Variant>>>,
    /// The numbers of each picture's variants.
    pictures: Vec<Vec<usize>>,
    /// A name is either that of a built-in picture which a mod replaces, or begins with a full path. Two mods may
    /// thus use one name for a file or a sheet.
    pub(super) by_name: FxHashMap<String, usize>,
    pub(super) files: Vec<PathBuf>,
    /// The work of reading `files`, in pixels.
    pub(super) pixels_read: u64,
}

impl ModPictures {
    pub fn is_empty(&self) -> bool {
        self.variants.is_empty()
    }

    /// The full path of every picture and sheet that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The number of the picture that a loaded look names.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The numbers of a picture's variants, of which there is at least one.
    pub fn variants_of(&self, picture: usize) -> &[usize] {
        &self.pictures[picture]
    }

    /// Draws a variant on a square of [`super::PICTURE_SIDE`] pixels.
    pub fn draw(&self, variant: usize) -> Option<Pixmap> {
        self.variants.get(variant)?.as_ref()?.draw()
    }

    pub(super) fn add_picture(&mut self, name: String, variants: Vec<usize>) {
        self.by_name.insert(name, self.pictures.len());
        self.pictures.push(variants);
    }
}
