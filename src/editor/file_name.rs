//! The name by which messages call a file.

use std::path::Path;

/// The last part of `path`, or all of it if it has no last part.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
