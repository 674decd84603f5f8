//! The full paths by which files and mods are known.
//!
//! A mod's path is that of its file, except that the mod which a pack opens as is known by the path of the pack. A
//! path that is written in a file of a pack never leads out of that pack.

use std::path::{Component, Path, PathBuf};

use crate::text::{PackPart, pack};

/// The canonical, absolute path of a file. It is the same before and after the file is created.
pub(crate) fn full_path(path: &Path) -> PathBuf {
    if let Some(pack) = pack::containing(path) {
        return pack::resolve(&full_path(pack), Path::new(""), path.strip_prefix(pack).unwrap_or(path));
    }
    // A pack is known by its extension, which the target of a link may lack.
    if let Ok(full) = path.canonicalize()
        && (pack::is_pack(&full) || !pack::is_pack(path))
    {
        return full;
    }
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (absolute.parent().and_then(|folder| folder.canonicalize().ok()), absolute.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => absolute,
    }
}

/// The path by which the mod at `path` is known.
pub(crate) fn full_mod_path(path: &Path) -> PathBuf {
    let full = full_path(path);
    match pack::containing(&full) {
        Some(pack) if PackPart::Mod.file_in(pack).is_ok_and(|main| main == full) => pack.to_owned(),
        Some(_) | None => full,
    }
}

/// The full path of the file that `file` names as `written`, which is relative to the folder of `file`.
pub(crate) fn resolve_path(file: &Path, written: &Path) -> PathBuf {
    let file = full_path(file);
    let folder = file.parent().unwrap_or(Path::new(""));
    let written = PathBuf::from(written.to_string_lossy().replace('\\', "/"));
    if let Some(pack) = pack::containing(&file) {
        return pack::resolve(pack, folder.strip_prefix(pack).unwrap_or(folder), &written);
    }
    // Each `..` is resolved here, because a missing file has no canonical path.
    let mut absolute = full_path(folder);
    for part in written.components() {
        if part == Component::ParentDir {
            absolute.pop();
        } else {
            absolute.push(part);
        }
    }
    full_path(&absolute)
}

/// The path by which the mod is known that `file` names as `written`.
pub(crate) fn resolve_mod_path(file: &Path, written: &Path) -> PathBuf {
    full_mod_path(&resolve_path(file, written))
}

/// The full path `target` as `file` must write it.
pub(crate) fn relative_path(file: &Path, target: &Path) -> PathBuf {
    let folder = full_path(file).parent().map_or_else(PathBuf::new, full_path);
    pathdiff::diff_paths(target, folder).unwrap_or_else(|| target.to_owned())
}
