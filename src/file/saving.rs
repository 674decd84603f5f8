//! Replacing a file so that it is always either the old one or the new one.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

const DRAFT_PREFIX: &str = ".doline-draft-";
const DRAFT_LETTERS: usize = 6;

struct Ledger {
    /// Those being written.
    drafts: BTreeSet<PathBuf>,
    /// The folders that this process has cleared of dead processes' drafts.
    swept: BTreeSet<PathBuf>,
}

fn ledger() -> MutexGuard<'static, Ledger> {
    static LEDGER: Mutex<Ledger> = Mutex::new(Ledger { drafts: BTreeSet::new(), swept: BTreeSet::new() });
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes all that is half written. No save begins or ends while the result is held.
pub(crate) fn abandon_saves() -> impl Sized {
    let ledger = ledger();
    ledger.drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
    ledger
}

/// Writes beside `path`, then renames over it. A symbolic link is followed, and permissions are kept.
pub(crate) fn save_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, write).map_err(|error| Error::io(path, "save", &error))
}

/// Where links lead, even to a file that is not there yet.
fn destination(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name(link);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Removes what saves that were killed have left. One that is alive writes far more often than this.
fn sweep(folder: &Path) {
    const DEAD: Duration = Duration::from_secs(3600);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX)).unwrap_or_default();
        let is_draft = letters.len() == DRAFT_LETTERS && letters.bytes().all(|it| it.is_ascii_alphanumeric());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft && age().is_some_and(|age| age > DEAD) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn begin(folder: &Path) -> io::Result<NamedTempFile> {
    if ledger().swept.insert(folder.to_owned()) {
        sweep(folder);
    }
    let (mut ledger, mut names) = (ledger(), tempfile::Builder::new());
    // Opened as an ordinary file, so that it gets ordinary permissions and not a temporary file's.
    let draft = names
        .prefix(DRAFT_PREFIX)
        .rand_bytes(DRAFT_LETTERS)
        .make_in(folder, |it| fs::File::create_new(it))?;
    ledger.drafts.insert(draft.path().to_owned());
    Ok(draft)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let target = destination(path)?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is a folder or a device, not a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let folder = target.parent().filter(|folder| folder.is_dir());
    let draft = begin(folder.ok_or_else(|| io::Error::other("its folder does not exist"))?)?;
    let fill = || {
        // First, so that a private map is never open to others.
        old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
        let mut out = BufWriter::with_capacity(1 << 18, draft.as_file());
        write(&mut out).and_then(|()| out.flush()).and_then(|()| draft.as_file().sync_all())
    };
    let (filled, mut ledger) = (fill(), ledger());
    ledger.drafts.remove(draft.path());
    filled.and_then(move |()| draft.persist(&target).map(drop).map_err(|failure| failure.error))
}
