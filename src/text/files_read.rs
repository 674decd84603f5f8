//! The files that this process has read. A command must not write over them, whichever reader opened them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Records that a file has been read. A reader that does not go through `read_file` must call this itself.
pub(crate) fn note_file_read(path: &Path) {
    FILES_READ.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
}

/// The files that have been read, with their paths as the readers were given them.
pub(crate) fn files_read() -> BTreeSet<PathBuf> {
    FILES_READ.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
