//! The example maps, plans and mod of `maps/`, compiled in so that Doline has them wherever it runs from.

use std::path::Path;

use include_dir::{Dir, include_dir};

static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// Returns each example file's path within the folder, and its contents.
pub(crate) fn files() -> Vec<(&'static Path, &'static [u8])> {
    let mut folders = vec![&MAPS];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path(), file.contents())));
    }
    files
}

/// Returns the text of an example file, or an empty text if there is no such file.
pub(crate) fn text(path: impl AsRef<Path>) -> &'static str {
    MAPS.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}
