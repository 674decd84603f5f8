//! Packs: zip files whose contents are read where they are, as if the pack were a folder.
//!
//! `maps/deep.doline/deep/deep.mod.ron` is the path of a file in the pack `maps/deep.doline`, and every reader of
//! this module's parent takes such a path. Nothing is unpacked to the disk, so no path ever leads into a cache. A pack
//! is read and checked whole, and the last few stay in memory until their files change.

mod archive;
mod error;
mod names;

use std::collections::VecDeque;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

pub(crate) use archive::{Files, SizeCounter};
pub(crate) use error::PackError;
use error::{MAX_FILE_BYTES, MAX_TOTAL_BYTES};
pub(crate) use names::name_fault;

use super::files_read::note_file_read;
use crate::error::{Error, Result};

pub(crate) const EXTENSION: &str = ".doline";

/// A pack's file as it was when it was read, with its contents or the reason why it has none.
struct CachedPack {
    path: PathBuf,
    state: (u64, Option<SystemTime>),
    files: Result<Arc<Files>>,
}

impl CachedPack {
    fn bytes(&self) -> u64 {
        self.files.iter().flat_map(|files| files.values()).map(|contents| contents.len() as u64).sum()
    }
}

/// The packs that were read last, from the oldest to the newest.
static CACHE: Mutex<VecDeque<CachedPack>> = Mutex::new(VecDeque::new());

/// Whether `path` names a pack, which need not exist.
pub(crate) fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(&EXTENSION[1..]))
        && !path.is_dir()
}

/// The pack that `path` leads into, if it leads into one.
pub(crate) fn containing(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|ancestor| is_pack(ancestor) && ancestor.is_file())
}

/// The path of what `written` names from `folder` of `pack`. It never leaves the pack: the top of the pack is its own
/// parent, and is where an absolute path begins.
pub(crate) fn resolve(pack: &Path, folder: &Path, written: &Path) -> PathBuf {
    let mut inner = PathBuf::new();
    for part in folder.join(written).components() {
        match part {
            Component::Normal(name) => inner.push(name),
            Component::ParentDir => {
                inner.pop();
            }
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    if inner.as_os_str().is_empty() { pack.join("..") } else { pack.join(inner) }
}

/// The name that the file at `path` has in `pack`.
fn name_in(pack: &Path, path: &Path) -> String {
    let inner = resolve(Path::new(""), Path::new(""), path.strip_prefix(pack).unwrap_or(path));
    let parts: Vec<_> = inner.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

fn read(path: &Path, metadata: &std::fs::Metadata) -> Result<Arc<Files>> {
    let refuse = |error: PackError| Error::new(error).in_file(path);
    let unreadable = |error| Error::io(path, "read the file", &error);
    if !metadata.is_file() {
        return Err(unreadable(std::io::Error::other("it is a folder or a device")));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(refuse(PackError::TooLarge));
    }
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(unreadable)?;
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    archive::unzip(&bytes).map(Arc::new).map_err(refuse)
}

/// The files of the pack at `path`.
pub(crate) fn open(path: &Path) -> Result<Arc<Files>> {
    const MAX_CACHED_PACKS: usize = 16;
    note_file_read(path);
    let metadata = std::fs::metadata(path).map_err(|error| Error::io(path, "read the file", &error))?;
    let state = (metadata.len(), metadata.modified().ok());
    let full_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(cached) = cache().iter().find(|cached| cached.path == full_path && cached.state == state) {
        return cached.files.clone();
    }
    let files = read(path, &metadata);
    // A failure to read the file is not cached, since the next attempt may succeed although the file stays the same.
    if files.as_ref().is_err_and(|error| error.cause_as::<PackError>().is_none()) {
        return files;
    }
    let mut cache = cache();
    cache.retain(|cached| cached.path != full_path);
    cache.push_back(CachedPack { path: full_path, state, files: files.clone() });
    while cache.len() > MAX_CACHED_PACKS || cache.iter().map(CachedPack::bytes).sum::<u64>() > MAX_TOTAL_BYTES
    {
        cache.pop_front();
    }
    files
}

/// Calls `look` with the contents of the file at `path`, which leads into `pack`.
pub(super) fn with_file<T>(pack: &Path, path: &Path, look: impl FnOnce(&[u8]) -> T) -> Result<T> {
    let files = open(pack)?;
    let contents = files.get(&name_in(pack, path));
    contents.map(|contents| look(contents)).ok_or_else(|| Error::new(PackError::NoSuchFile).in_file(path))
}

/// The bytes of a pack that holds `files`.
pub(crate) fn bytes_of(files: &Files) -> Result<Vec<u8>, PackError> {
    archive::zip(files)
}
