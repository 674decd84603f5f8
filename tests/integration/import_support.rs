//! The helpers that the tests of importers share.

use std::path::PathBuf;

use crate::support::Folder;

/// A file or folder that a script in `tests/tools` has put in the user's cache.
pub fn peer(name: &str) -> PathBuf {
    let cache = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    cache.unwrap_or_default().join("doline-peers").join(name)
}

/// A scratch folder with the small files that importers once misread.
pub fn cases() -> Folder {
    Folder::new().with("tests/cases/faults/import")
}

pub fn open(folder: &Folder, name: &str) -> doline::Map {
    doline::Map::open(folder.path(name)).unwrap()
}

/// The value of one plane in each hex of a layer, row by row.
pub fn plane(map: &doline::Map, layer: &str, plane: &str) -> Vec<String> {
    let (width, height) = map.size();
    let hexes = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
    hexes.map(|at| map.hex(layer, at).unwrap().value(plane).unwrap_or("none").to_owned()).collect()
}

pub fn notes_with(map: &doline::Map, text: &str) -> Vec<String> {
    map.notes().filter(|note| note.contains(text)).map(String::from).collect()
}
