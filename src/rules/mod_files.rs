//! The recipes, stamps and scripts that a mod brings.
//!
//! Each is a text file inside the mod's folder, and is read whole when the mod is loaded. The ruleset does not parse
//! them: a fault in one is found when it is used, or by `doline check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pictures;
use crate::error::{Error, Result};
use crate::id::Id;
use crate::text::Key::{Field, Item};
use crate::text::{self, Limit, Source};

pub(super) const FILES: Limit = Limit {
    lists: &["recipes", "stamps", "scripts"],
    is_shared: true,
    max: 1000,
    holder: "a mod",
    items: "recipes, stamps and scripts",
};
/// The limit on the text that all the mods of one ruleset bring.
const MAX_MEBIBYTES: usize = 64;

/// A recipe, a stamp or a script of a mod.
#[derive(Clone, Debug)]
pub(crate) struct ModFile {
    /// The file's name without its extension.
    pub name: Id,
    pub path: PathBuf,
    pub text: Arc<str>,
}

/// Why a file that a mod lists is refused.
#[derive(Debug, thiserror::Error)]
enum ModFileError {
    #[error("the name of each of the `{list}` must end in {}", extensions.join(" or "))]
    WrongExtension { list: &'static str, extensions: &'static [&'static str] },
    #[error("{0:?} lies outside the mod's folder")]
    OutsideFolder(String),
    #[error("there is no file {0:?} in the mod's folder")]
    Missing(String),
    #[error("two of the `{list}` are called {name:?}")]
    RepeatedName { list: &'static str, name: Id },
    #[error("all mods together may bring at most {MAX_MEBIBYTES} MiB of recipes, stamps and scripts")]
    TooMuchText,
}

/// Reads the files that one mod lists.
pub(super) struct ModFileReader<'a> {
    pub source: &'a Source<'a>,
    pub folder: &'a Path,
    /// Is called with each file just before it is read.
    pub on_read: &'a mut dyn FnMut(&Path),
    /// The length of the texts that have been read, by this mod and by those before it.
    pub bytes_read: usize,
}

impl ModFileReader<'_> {
    /// Reads the files of one list, whose names must end in one of the `extensions`.
    pub fn read_list(
        &mut self,
        list: &'static str,
        extensions: &'static [&'static str],
        written_paths: &[String],
    ) -> Result<Vec<ModFile>> {
        let source = self.source;
        let mut files = Vec::<ModFile>::new();
        for (item, written) in written_paths.iter().enumerate() {
            let refuse = |error| -> Error { source.error_at(&[Field(list), Item(item)], error) };
            let path = pictures::path_in(self.folder, written)
                .ok_or_else(|| refuse(ModFileError::OutsideFolder(written.clone())))?;
            let name = name_without_extension(&path, extensions)
                .ok_or_else(|| refuse(ModFileError::WrongExtension { list, extensions }))?;
            if files.iter().any(|file| file.name == name) {
                return Err(refuse(ModFileError::RepeatedName { list, name }));
            }
            (self.on_read)(&path);
            if !text::is_file(&path) {
                return Err(refuse(ModFileError::Missing(written.clone())));
            }
            let text = text::read_short(&path)?;
            self.bytes_read += text.len();
            if self.bytes_read > MAX_MEBIBYTES << 20 {
                return Err(refuse(ModFileError::TooMuchText));
            }
            files.push(ModFile { name, path, text: text.into() });
        }
        Ok(files)
    }
}

fn name_without_extension(path: &Path, extensions: &[&str]) -> Option<Id> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let stem = extensions.iter().find_map(|extension| name.strip_suffix(extension))?;
    (!stem.is_empty()).then(|| Id::new(stem))
}
