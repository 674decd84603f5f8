//! The `pack.ron` at the top of a pack, which says what the pack opens as.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::pack::{self, PackError};
use super::{Key, Source, Syntax, read_short, ron_line};
use crate::error::{Error, Result};

/// The newest format of pack. Format 2 added `beat` and `layer`.
const FORMAT: u32 = 2;

/// Where in its plan's run a pack opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bookmark {
    /// The preview is paused after this beat. Beat 0 is the start.
    pub beat: usize,
    /// The id of the layer in view. Without one, the plan opens on its usual layer.
    pub layer: Option<String>,
}

/// The names of the pack's main files, and its bookmark. A pack with a plan has that plan's map too.
#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
pub(crate) struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    map: Option<String>,
    plan: Option<String>,
    #[serde(rename = "mod")]
    main_mod: Option<String>,
    recipe: Option<String>,
    beat: Option<usize>,
    layer: Option<String>,
}

/// One of the files that a manifest can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PackPart {
    Map,
    Plan,
    Mod,
    Recipe,
}

impl PackPart {
    /// The parts in order of precedence. A pack opens as the first of these that it holds.
    const ALL: [Self; 4] = [Self::Plan, Self::Map, Self::Mod, Self::Recipe];

    fn field(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Plan => "plan",
            Self::Mod => "mod",
            Self::Recipe => "recipe",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Map => "a map",
            Self::Plan => "a map with a plan",
            Self::Mod => "a mod",
            Self::Recipe => "a recipe",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Map => ".map.ron",
            Self::Plan => ".siege.ron",
            Self::Mod => ".mod.ron",
            Self::Recipe => ".recipe.ron",
        }
    }

    /// The path of this part of `pack`, or an error that says what the pack holds instead.
    pub fn file_in(self, pack: &Path) -> Result<PathBuf> {
        let manifest = Manifest::read(pack)?;
        let Some(name) = manifest.name_of(self) else {
            let error = PackError::LacksPart { holds: manifest.main_part().noun(), wanted: self.field() };
            return Err(Error::new(error).in_file(pack));
        };
        Ok(pack.join(name))
    }

    /// This part of the pack at `path`, or `path` itself if that is no pack.
    pub fn file_at(self, path: &Path) -> Result<PathBuf> {
        if pack::is_pack(path) { self.file_in(path) } else { Ok(path.to_owned()) }
    }
}

impl Manifest {
    pub const FILE_NAME: &str = "pack.ron";

    pub fn read(pack: &Path) -> Result<Self> {
        let files = pack::open(pack)?;
        if !files.contains_key(Self::FILE_NAME) {
            return Err(Error::new(PackError::NoManifest).in_file(pack));
        }
        let path = pack.join(Self::FILE_NAME);
        let text = read_short(&path)?;
        let source = Source::new(&text, Syntax::Ron);
        let manifest: Self = source.parse("pack", FORMAT).map_err(|error| error.in_file(&path))?;
        for part in PackPart::ALL {
            let (field, extension) = (part.field(), part.extension());
            let is_sound = |name: &str| files.contains_key(name) && name.to_lowercase().ends_with(extension);
            if !manifest.name_of(part).is_none_or(is_sound) {
                let error = PackError::BadManifestEntry { field, extension };
                return Err(source.error_at(&[Key::Field(field)], error).in_file(&path));
            }
        }
        if manifest.name_of(manifest.main_part()).is_none() {
            return Err(source.error_at(&[], PackError::EmptyManifest).in_file(&path));
        }
        for (field, needed, is_alone) in [
            ("beat", "plan", manifest.beat.is_some() && manifest.plan.is_none()),
            ("layer", "beat", manifest.layer.is_some() && manifest.beat.is_none()),
        ] {
            if is_alone {
                let error = PackError::LoneManifestField { field, needed };
                return Err(source.error_at(&[Key::Field(field)], error).in_file(&path));
            }
        }
        Ok(manifest)
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        Some(Bookmark { beat: self.beat?, layer: self.layer.clone() })
    }

    pub fn name_of(&self, part: PackPart) -> Option<&str> {
        match part {
            PackPart::Map => self.map.as_deref(),
            PackPart::Plan => self.plan.as_deref(),
            PackPart::Mod => self.main_mod.as_deref(),
            PackPart::Recipe => self.recipe.as_deref(),
        }
    }

    /// The part that the pack opens as.
    pub fn main_part(&self) -> PackPart {
        PackPart::ALL.into_iter().find(|part| self.name_of(*part).is_some()).unwrap_or(PackPart::Map)
    }

    /// The text of a manifest that names `parts`, in the oldest format that holds it.
    pub fn text(parts: &[(PackPart, String)], bookmark: Option<&Bookmark>) -> Result<String> {
        let format = if bookmark.is_some() { 2 } else { 1 };
        let mut text = format!("(\n    format: {format},\n");
        for (part, name) in parts {
            text += &format!("    {}: {},\n", part.field(), ron_line(name)?);
        }
        if let Some(Bookmark { beat, layer }) = bookmark {
            text += &format!("    beat: {beat},\n");
            if let Some(layer) = layer {
                text += &format!("    layer: {},\n", ron_line(layer)?);
            }
        }
        Ok(text + ")\n")
    }
}
