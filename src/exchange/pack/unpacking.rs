//! Writing the files of a pack into a folder.
//!
//! Nothing is written outside the folder: the pack's names were checked when it was read, and no link within the
//! folder is followed. No file is replaced, and either all files are written or none.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs, make_folder};
use crate::text::{Manifest, pack};

#[derive(Debug, thiserror::Error)]
enum UnpackError {
    #[error("this is a symbolic link, and Doline never unpacks through one; choose another folder")]
    Link,
    #[error("the folder has another file of this name, which would be lost; choose another folder")]
    Taken,
}

pub(crate) struct Unpacked {
    /// The number of the pack's files that the folder now has.
    pub files: usize,
    /// The file that the pack opens as.
    pub main_file: PathBuf,
}

/// Whether `folder` has the file `name` already, with these very contents. Fails if anything else is in its way.
fn is_in_place(folder: &Path, name: &str, contents: &[u8]) -> Result<bool> {
    let mut path = folder.to_owned();
    let mut parts = name.split('/').peekable();
    while let Some(part) = parts.next() {
        path.push(part);
        let Ok(existing) = path.symlink_metadata() else { return Ok(false) };
        if existing.is_symlink() {
            return Err(Error::new(UnpackError::Link).in_file(&path));
        }
        let fits = if parts.peek().is_some() {
            existing.is_dir()
        } else {
            existing.is_file()
                && existing.len() == contents.len() as u64
                && std::fs::read(&path).is_ok_and(|old| old == contents)
        };
        if !fits {
            return Err(Error::new(UnpackError::Taken).in_file(&path));
        }
    }
    Ok(true)
}

/// Adds each file of `pack` but its manifest to `outputs`, and makes the folders for them.
pub(crate) fn unpack(pack: &Path, folder: &Path, outputs: &mut Outputs) -> Result<Unpacked> {
    super::check_name(pack)?;
    let manifest = Manifest::read(pack)?;
    let files = pack::open(pack)?;
    let mut lacking = Vec::new();
    for (name, contents) in files.iter().filter(|(name, _)| *name != Manifest::FILE_NAME) {
        if !is_in_place(folder, name, contents)? {
            lacking.push((folder.join(name), contents));
        }
    }
    for (path, contents) in lacking {
        let parent = path.parent().unwrap_or(folder);
        make_folder(parent)?;
        let kind = FileKind::of_name(&path).map_or(FileKind::Other, |(_, kind)| kind);
        outputs.add(&path, kind, |out| out.write_all(contents))?;
    }
    let main_file = folder.join(manifest.name_of(manifest.main_part()).unwrap_or_default());
    Ok(Unpacked { files: files.len() - 1, main_file })
}
