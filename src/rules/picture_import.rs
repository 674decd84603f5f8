//! Naming pictures as one mod must write them, and taking in those that lie elsewhere.
//!
//! A loaded look names a file by its full path, and tiles by their mod's path, a `#` and their numbers. A mod may name
//! only what is in its own folder, so any other picture is copied into its draft.

use std::collections::BTreeMap;
use std::path::Path;

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::Rules;
use super::described::{Control, FormValue};
use super::mod_drafts::PictureBytes;
use super::mod_formats::format_of_picture;
use super::pictures::{self, FileKind, MAX_VARIANTS, PICTURE_SIDE};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::text::{self, pack};

/// The folder, inside a mod's own, into which pictures are copied.
const ART_FOLDER: &str = "art";

#[derive(Debug, thiserror::Error)]
enum ImportError {
    #[error("a picture must be an SVG, a PNG or a JPEG")]
    NotAPicture,
    #[error("the tiles {0:?} cannot be copied")]
    UndrawableTiles(String),
}

pub(super) struct PictureImport<'a> {
    pub rules: &'a Rules,
    pub mod_path: &'a Path,
    /// The pictures of the mod's draft.
    pub pictures: BTreeMap<String, PictureBytes>,
    /// The oldest format that can name all the pictures that were localised.
    pub format: u32,
    pub has_copied: bool,
}

impl PictureImport<'_> {
    /// Gives a value with each picture named as the mod must name it. Pictures are copied only if `copies` is true.
    pub fn localise(&mut self, control: &Control, value: &FormValue, copies: bool) -> Result<FormValue> {
        if let (Control::Picture, FormValue::Text(name)) = (control, value) {
            let local = match self.local_name(name) {
                Some(local) => local,
                None if copies => self.copy(name)?,
                None => return Ok(value.clone()),
            };
            self.format = self.format.max(format_of_picture(&local));
            return Ok(FormValue::Text(local));
        }
        let mut localised = value.clone();
        if let FormValue::List(parts) | FormValue::Record(parts) = &mut localised {
            for (index, part) in parts.iter_mut().enumerate() {
                if let Control::List(inner) = control {
                    *part = self.localise(inner, part, copies)?;
                } else if let Some(key) = control.keys().get(index) {
                    *part = self.localise(&key.control, part, copies)?;
                }
            }
        }
        Ok(localised)
    }

    fn folder(&self) -> &Path {
        self.mod_path.parent().unwrap_or(self.mod_path)
    }

    /// The mod's own name for a picture, unless that must first be copied.
    fn local_name(&self, name: &str) -> Option<String> {
        let path = Path::new(name);
        if !path.is_absolute() {
            return Some(name.to_owned());
        }
        if let Some(tiles) = name.strip_prefix(&format!("{}#", self.mod_path.display())) {
            return Some(tiles.to_owned());
        }
        let local = text::stored_path(path.strip_prefix(self.folder()).ok()?);
        // A mod that has no file may yet be saved in another folder, and so holds all its pictures.
        let is_in_place =
            FileKind::of(name).is_some() && self.mod_path.is_file() && pack::containing(path).is_none();
        (is_in_place || self.pictures.contains_key(&local)).then_some(local)
    }

    /// Copies a file, or the tiles of another mod's sheet, and returns the copy's name.
    fn copy(&mut self, name: &str) -> Result<String> {
        let path = Path::new(name);
        let (stem, extension, bytes) = if FileKind::of(name).is_some() {
            let bytes = match self.rules.drafts.contents(path) {
                Some(bytes) => bytes.to_vec(),
                None => pictures::read_bytes(path).map_err(|error| Error::new(error).in_file(path))?,
            };
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            (path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), extension, bytes)
        } else if let Some(picture) = self.rules.pictures.find(name) {
            let tiles = name.rsplit('#').next().unwrap_or(name);
            let row = self
                .row_of_tiles(picture)
                .ok_or_else(|| Error::new(ImportError::UndrawableTiles(tiles.into())))?;
            (tiles.to_owned(), "png".to_owned(), row)
        } else {
            return Err(Error::new(ImportError::NotAPicture).in_file(path));
        };
        let local_name = |stem: &Id| format!("{ART_FOLDER}/{stem}.{extension}");
        let is_taken = |stem: &Id| {
            let file = self.folder().join(local_name(stem));
            match self
                .rules
                .drafts
                .contents(&file)
                .or(self.pictures.get(&local_name(stem)).map(|held| &*held.0))
            {
                Some(held) => *held != *bytes,
                None => file.exists() && !pictures::read_bytes(&file).is_ok_and(|stored| stored == bytes),
            }
        };
        let local = local_name(&Id::from_name(&stem, "picture", is_taken));
        self.pictures.insert(local.clone(), PictureBytes(bytes.into()));
        self.has_copied = true;
        Ok(local)
    }

    /// A PNG with the variants of a loaded picture in a row.
    fn row_of_tiles(&self, picture: usize) -> Option<Vec<u8>> {
        let variants = self.rules.pictures.variants_of(picture);
        let variants = &variants[..variants.len().min(MAX_VARIANTS)];
        let mut row = Pixmap::new((variants.len() * PICTURE_SIDE) as u32, PICTURE_SIDE as u32)?;
        for (place, variant) in variants.iter().enumerate() {
            let (left, tile) = ((place * PICTURE_SIDE) as i32, self.rules.pictures.draw(*variant)?);
            row.draw_pixmap(left, 0, tile.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        }
        row.encode_png().ok()
    }
}
