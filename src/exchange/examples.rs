//! The files of `maps/`, compiled in so that they are there wherever Doline runs from.

use std::path::Path;

use include_dir::{Dir, include_dir};

static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// Each with its path within the folder.
pub(crate) fn files() -> Vec<(&'static Path, &'static [u8])> {
    let (mut folders, mut files) = (vec![&MAPS], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path(), file.contents())));
    }
    files
}

/// Empty if there is no such file.
pub(crate) fn text(path: impl AsRef<Path>) -> &'static str {
    MAPS.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}
