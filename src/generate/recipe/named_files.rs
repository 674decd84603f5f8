//! The scripts, stamps and pictures that a recipe names.
//!
//! A name with an extension is a file in the recipe's folder, or in a folder within it. Any other name is that of a
//! mod's script or stamp, or of a built-in stamp. A recipe keeps the text of each file that it has read in
//! [`Recipe::files`], so that making a world reads no file. The record in a map holds the text of all that is named.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Component, Path};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{NamedFileKind, Recipe, RecipeItem, Value};
use crate::error::{Cause, Error, Result};
use crate::id::Id;
use crate::map::Stamp;
use crate::rules::Rules;
use crate::script::Script;
use crate::text::{self, UnknownName};

/// The limit on all of a recipe's files together, as they are stored. It keeps a saved recipe readable.
const MAX_STORED_BYTES: usize = 6 << 20;
const MAX_PICTURE_SIDE: u32 = 4096;
const MAX_STAMP_HEXES: usize = 16_384;

/// Why a file that a recipe names cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NamedFileError {
    #[error("{name:?} must lie in the recipe's folder, or in a folder within it")]
    OutsideFolder { name: String },
    #[error("there is no file {name:?} in the recipe's folder")]
    Missing { name: String },
    #[error("a recipe's scripts, stamps and pictures may have at most {} MiB in all", MAX_STORED_BYTES >> 20)]
    TooLarge,
    #[error("the stamp {name:?} has {count} hexes, and a recipe's stamp may have at most {MAX_STAMP_HEXES}")]
    StampTooLarge { name: String, count: usize },
    #[error(
        "cannot read the picture {name:?}, which must be a PNG or JPEG of up to {MAX_PICTURE_SIDE} pixels a side: {cause}"
    )]
    BadPicture { name: String, cause: Cause },
    #[error("{0}")]
    Faulty(Box<Error>),
    #[error(transparent)]
    Unknown(Box<UnknownName>),
}

impl NamedFileKind {
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Script => &[Script::EXTENSION],
            Self::Stamp => &[".stamp.ron"],
            Self::Picture => &[".png", ".jpg", ".jpeg"],
        }
    }

    fn is_file(self, name: &str) -> bool {
        self == Self::Picture || self.extensions().iter().any(|end| name.to_lowercase().ends_with(end))
    }

    /// The key of a named file in [`Recipe::files`]. A mod may have a script and a stamp of one name.
    fn key(self, name: &str) -> String {
        match self {
            Self::Script if !self.is_file(name) => format!("script {name}"),
            Self::Stamp if !self.is_file(name) => format!("stamp {name}"),
            Self::Script | Self::Stamp | Self::Picture => name.to_owned(),
        }
    }

    /// The names that the mods and Doline itself bring.
    pub fn library(self, rules: &Rules) -> Vec<Id> {
        match self {
            Self::Script => {
                rules.mods.iter().flat_map(|applied| &applied.scripts).map(|file| file.name.clone()).collect()
            }
            Self::Stamp => crate::file::stamp_names(rules),
            Self::Picture => Vec::new(),
        }
    }

    /// The file's contents as a recipe stores them, which for a picture is in Base64.
    pub fn read(self, path: &Path) -> Result<Arc<str>> {
        if text::file_size(path).is_ok_and(|size| size > Some(MAX_STORED_BYTES as u64)) {
            return Err(Error::new(NamedFileError::TooLarge).in_file(path));
        }
        Ok(match self {
            // Line ends are no part of the meaning, and must not make the maps of two systems differ.
            Self::Script | Self::Stamp => text::read_short(path)?.replace("\r\n", "\n").into(),
            Self::Picture => BASE64_STANDARD.encode(text::read_bytes(path)?).into(),
        })
    }
}

fn is_inside_folder(name: &str) -> bool {
    !name.contains(['\\', ':'])
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// What a recipe's files hold, by the names that the recipe gives them.
#[derive(Default)]
pub(in crate::generate) struct ParsedFiles {
    pub scripts: BTreeMap<String, Script>,
    pub stamps: BTreeMap<String, Arc<Stamp>>,
    pub pictures: BTreeMap<String, image::RgbaImage>,
}

impl ParsedFiles {
    /// Parses one of the files that `recipe` names, unless that has been done.
    pub fn add(
        &mut self,
        recipe: &Recipe,
        kind: NamedFileKind,
        name: &str,
        rules: &Arc<Rules>,
    ) -> Result<(), NamedFileError> {
        let faulty = |error: Error| NamedFileError::Faulty(error.in_file(Path::new(name)).into());
        let text = recipe.text_of(kind, name, rules)?;
        match kind {
            NamedFileKind::Script if !self.scripts.contains_key(name) => {
                self.scripts.insert(name.to_owned(), Script::parse(name, text).map_err(faulty)?);
            }
            NamedFileKind::Stamp if !self.stamps.contains_key(name) => {
                let stamp = crate::file::parse_stamp(&text, rules).map_err(faulty)?;
                if stamp.hex_count() > MAX_STAMP_HEXES {
                    return Err(NamedFileError::StampTooLarge {
                        name: name.to_owned(),
                        count: stamp.hex_count(),
                    });
                }
                self.stamps.insert(name.to_owned(), stamp.into());
            }
            NamedFileKind::Picture if !self.pictures.contains_key(name) => {
                let picture = decode_picture(&text)
                    .map_err(|cause| NamedFileError::BadPicture { name: name.to_owned(), cause })?;
                self.pictures.insert(name.to_owned(), picture);
            }
            NamedFileKind::Script | NamedFileKind::Stamp | NamedFileKind::Picture => {}
        }
        Ok(())
    }
}

fn decode_picture(base64: &str) -> Result<image::RgbaImage, Cause> {
    let bytes = BASE64_STANDARD.decode(base64).map_err(Cause::new)?;
    let mut reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Cause::new)?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(MAX_PICTURE_SIDE);
    limits.max_image_height = Some(MAX_PICTURE_SIDE);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(Cause::new)?;
    let orientation = image::ImageDecoder::orientation(&mut decoder).map_err(Cause::new)?;
    let mut picture = image::DynamicImage::from_decoder(decoder).map_err(Cause::new)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

impl Value<'_> {
    /// The scripts, stamps or pictures that the value names.
    pub(super) fn named_files(&self) -> Vec<(NamedFileKind, String)> {
        let (kind, names) = if let Self::File(name, kind) = self {
            (*kind, std::slice::from_ref(&**name))
        } else if let Self::Files(names, kind) = self {
            (*kind, names.as_slice())
        } else {
            return Vec::new();
        };
        names.iter().filter(|name| !name.is_empty()).map(|name| (kind, name.clone())).collect()
    }
}

impl Recipe {
    /// Each script, stamp and picture that a pass or a field names, once.
    pub(super) fn named(&self) -> Vec<(String, NamedFileKind)> {
        let mut passes: Vec<_> = self.layers.iter().flat_map(|layer| &layer.passes).cloned().collect();
        let mut fields = self.fields.clone();
        let parameters = passes
            .iter_mut()
            .flat_map(RecipeItem::parameters)
            .chain(fields.iter_mut().flat_map(RecipeItem::parameters));
        let named = parameters.flat_map(|parameter| parameter.value.named_files());
        let by_key: BTreeMap<_, _> = named.map(|(kind, name)| (kind.key(&name), (name, kind))).collect();
        by_key.into_values().collect()
    }

    /// The keys under which [`Recipe::files`] holds what the recipe names.
    pub(super) fn keys_of_files(&self) -> BTreeSet<String> {
        self.named().iter().map(|(name, kind)| kind.key(name)).collect()
    }

    /// The names of the files that the recipe looks for in its folder.
    pub fn named_files(&self) -> Vec<String> {
        let is_read = |(name, kind): &(String, NamedFileKind)| kind.is_file(name) && is_inside_folder(name);
        self.named().into_iter().filter(is_read).map(|(name, _)| name).collect()
    }

    /// Reads each named file that `folder` has. A file replaces the copy that the recipe holds.
    pub fn read_files(&mut self, folder: &Path) -> Result<()> {
        for (name, kind) in self.named() {
            let path = folder.join(&name);
            if kind.is_file(&name) && is_inside_folder(&name) && text::is_file(&path) {
                // A link could bring any file of the user's into a map or a pack that is then sent away.
                let real_folder = folder.join(".").canonicalize();
                if path
                    .canonicalize()
                    .is_ok_and(|real| real_folder.is_ok_and(|folder| !real.starts_with(folder)))
                {
                    return Err(Error::new(NamedFileError::OutsideFolder { name }));
                }
                self.files.insert(name, kind.read(&path)?);
                self.check_size_of_files().map_err(|error| Error::new(error).in_file(&path))?;
            }
        }
        Ok(())
    }

    pub(super) fn check_size_of_files(&self) -> Result<(), NamedFileError> {
        let bytes: usize = self.files.values().map(|text| text.len()).sum();
        if bytes > MAX_STORED_BYTES { Err(NamedFileError::TooLarge) } else { Ok(()) }
    }

    /// Drops the recipe's copy of each file that `folder` has too.
    pub(super) fn drop_files_found_in(&mut self, folder: &Path) {
        for (name, kind) in self.named() {
            let is_file = kind.is_file(&name) && is_inside_folder(&name) && folder.join(&name).is_file();
            if is_file && kind.read(&folder.join(&name)).ok().as_ref() == self.files.get(&name) {
                self.files.remove(&name);
            }
        }
    }

    /// Drops each file that `earlier` named and this recipe does not, so that it is not saved with the recipe.
    pub fn drop_files_no_longer_named(&mut self, earlier: &Self) {
        let (named, was_named) = (self.keys_of_files(), earlier.keys_of_files());
        self.files.retain(|key, _| named.contains(key) || !was_named.contains(key));
    }

    fn text_of(&self, kind: NamedFileKind, name: &str, rules: &Rules) -> Result<Arc<str>, NamedFileError> {
        if let Some(text) = self.files.get(&kind.key(name)) {
            return Ok(Arc::clone(text));
        }
        if kind.is_file(name) {
            let name = name.to_owned();
            return Err(if is_inside_folder(&name) {
                NamedFileError::Missing { name }
            } else {
                NamedFileError::OutsideFolder { name }
            });
        }
        let id = Id::new(name);
        let (what, found) = if kind == NamedFileKind::Script {
            ("script", rules.mod_script(id.as_str()).map(|file| Arc::clone(&file.text)))
        } else {
            ("stamp", crate::file::stamp_text(id.as_str(), rules))
        };
        let unknown = || UnknownName::new(what, name, kind.library(rules).iter().map(Id::as_str));
        found
            .map(|text| text.replace("\r\n", "\n").into())
            .ok_or_else(|| NamedFileError::Unknown(unknown().into()))
    }

    /// The script that the recipe means by `name`, if it can be found and its header can be read.
    pub fn script(&self, name: &str, rules: &Rules) -> Option<Script> {
        Script::parse(name, self.text_of(NamedFileKind::Script, name, rules).ok()?).ok()
    }

    /// Every script that making a world could run.
    pub fn scripts(&self, rules: &Rules) -> Vec<Script> {
        let names = self.named().into_iter().filter(|(_, kind)| *kind == NamedFileKind::Script);
        names.filter_map(|(name, _)| self.script(&name, rules)).collect()
    }

    /// The recipe as a map records it: with the text of all that it names, and without its pins, its mods and its grid.
    pub fn for_recording(&self, rules: &Rules) -> Self {
        let named = self.named().into_iter();
        let files =
            named.filter_map(|(name, kind)| Some((kind.key(&name), self.text_of(kind, &name, rules).ok()?)));
        Self {
            pins: Vec::new(),
            mods: Vec::new(),
            width: None,
            height: None,
            layout: None,
            wrap: None,
            files: files.collect(),
            ..self.clone()
        }
    }
}
