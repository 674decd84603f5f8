//! Finds the files under a folder that a command is given.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::text;

/// The limits on the search of one folder.
const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 100_000;

/// Lists the wanted files in `folder` and its subfolders, sorted. Hidden ones are left out, and no link to a folder is
/// followed, since it could lead round in a circle.
pub(super) fn files_under(folder: &Path, is_wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let refuse = |cause: String| Err(Error::message(cause).in_file(folder));
    let mut files = Vec::new();
    let mut entries = 0;
    let mut unread = vec![(folder.to_owned(), 0)];
    while let Some((folder, depth)) = unread.pop() {
        if depth > MAX_DEPTH {
            return refuse(format!("the subfolders are nested more than {MAX_DEPTH} deep"));
        }
        let unreadable = |error| Error::io(&folder, "read the folder", &error);
        for entry in std::fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            entries += 1;
            if entries > MAX_ENTRIES {
                return refuse(format!(
                    "the folder holds more than {} files and folders",
                    text::thousands(MAX_ENTRIES)
                ));
            }
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            }
            if entry.file_type().map_err(unreadable)?.is_dir() {
                unread.push((entry.path(), depth + 1));
            } else if is_wanted(&entry.path()) {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}
