//! Mods as they stand in the editor, before they are saved. A ruleset reads a draft in place of its file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text;

/// The text of a mod, with the pictures that have yet to be copied into its folder. Recovery copies store these fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ModDraft {
    pub text: Arc<str>,
    /// Each picture is known by its path from the mod's folder, as the text names it.
    pub pictures: BTreeMap<String, PictureBytes>,
}

impl ModDraft {
    /// A mod that changes nothing.
    pub fn empty() -> Self {
        Self::of_text(&"(\n    format: 1,\n)\n".into())
    }

    pub fn of_text(text: &Arc<str>) -> Self {
        Self { text: Arc::clone(text), pictures: BTreeMap::new() }
    }
}

/// The contents of a picture's file. They are stored as Base64.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PictureBytes(pub Arc<[u8]>);

impl Serialize for PictureBytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for PictureBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(|bytes| Self(bytes.into())).map_err(serde::de::Error::custom)
    }
}

/// The drafts of some mods, by the full paths of their files, which need not exist.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ModDrafts(pub BTreeMap<PathBuf, Arc<ModDraft>>);

impl ModDrafts {
    pub fn get(&self, path: &Path) -> Option<&Arc<ModDraft>> {
        self.0.get(path)
    }

    /// Whether there is a mod to read at `path`, as a draft or as a file.
    pub fn can_read(&self, path: &Path) -> bool {
        self.0.contains_key(path) || text::is_file(path)
    }

    /// The contents of the mod or the picture whose full path is `path`, if a draft has them.
    pub fn contents(&self, path: &Path) -> Option<&[u8]> {
        self.0.iter().find_map(|(file, draft)| {
            if file == path {
                return Some(draft.text.as_bytes());
            }
            let name = text::stored_path(path.strip_prefix(file.parent()?).ok()?);
            draft.pictures.get(&name).map(|bytes| &*bytes.0)
        })
    }
}
