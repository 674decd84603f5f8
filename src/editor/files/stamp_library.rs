//! The named stamps: those that are built in, and the user's own, each of which is a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::exchange::{self, Opener, has_extension};
use crate::file::{STAMP_EXTENSION, built_in_stamps, make_folder, parse_stamp};
use crate::map::Stamp;
use crate::rules::Rules;

pub(crate) struct LibraryStamp {
    pub stamp: Arc<Stamp>,
    /// `None` for a stamp that is built in.
    pub file: Option<PathBuf>,
}

#[derive(Default)]
pub(crate) struct StampLibrary {
    /// The user's own stamps come first. Both kinds are sorted by name.
    pub stamps: Vec<LibraryStamp>,
    pub unreadable: Vec<Error>,
}

impl StampLibrary {
    pub fn load(folder: Option<&Path>, rules: &Arc<Rules>) -> Self {
        let mut library = Self::default();
        if let Some(Ok(entries)) = folder.map(std::fs::read_dir) {
            for path in entries.flatten().map(|entry| entry.path()) {
                if has_extension(&path, STAMP_EXTENSION) {
                    library.add(read_stamp(&path, rules), Some(path));
                }
            }
        }
        for (_, text) in built_in_stamps() {
            library.add(parse_stamp(text, rules), None);
        }
        library.stamps.sort_by_key(|entry| (entry.file.is_none(), entry.stamp.name.to_lowercase()));
        library
    }

    fn add(&mut self, stamp: Result<Stamp>, file: Option<PathBuf>) {
        match stamp {
            Ok(stamp) => self.stamps.push(LibraryStamp { stamp: Arc::new(stamp), file }),
            Err(error) => self.unreadable.push(error),
        }
    }
}

/// A stamp without a name takes that of its file.
pub(crate) fn read_stamp(path: &Path, rules: &Arc<Rules>) -> Result<Stamp> {
    let map = Opener::new(rules).open(path)?.map;
    let mut stamp = Stamp::from_map(&map).map_err(|cause| Error::new(cause).in_file(path))?;
    if stamp.name.is_empty() {
        stamp.name = path.file_name().unwrap_or_default().to_string_lossy().replace(STAMP_EXTENSION, "");
    }
    Ok(stamp)
}

/// Saves a stamp in `folder`, and returns its file. A name that is taken gets a number, so that no stamp is replaced.
pub(crate) fn save_stamp(stamp: &Stamp, folder: &Path) -> Result<PathBuf> {
    const MAX_NAME_LETTERS: usize = 60;
    let map = stamp.to_map().map_err(Error::new)?;
    let letters = map.metadata().name.chars().take(MAX_NAME_LETTERS);
    let stem: String = letters
        .map(|letter| if letter.is_alphanumeric() { letter } else { '_' })
        .flat_map(char::to_lowercase)
        .collect();
    make_folder(folder)?;
    let mut path = folder.join(format!("{stem}{STAMP_EXTENSION}"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = folder.join(format!("{stem}_{number}{STAMP_EXTENSION}"));
    }
    exchange::save(&map, &path)?;
    Ok(path)
}
