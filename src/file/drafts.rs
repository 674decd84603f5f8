//! Replacing files so that each is always either the old one or the new one.
//!
//! A draft is a hidden file beside its target. It is written and synced in full, and then renamed over the target.
//! Only `outputs` calls this module, after it has decided that a path may be written.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".doline-draft-";
const DRAFT_LETTERS: usize = 6;

struct DraftRegistry {
    /// The drafts that this process has on the disk.
    drafts: BTreeSet<PathBuf>,
    /// The folders that this process has cleared of dead processes' drafts.
    swept: BTreeSet<PathBuf>,
}

fn registry() -> MutexGuard<'static, DraftRegistry> {
    static REGISTRY: Mutex<DraftRegistry> =
        Mutex::new(DraftRegistry { drafts: BTreeSet::new(), swept: BTreeSet::new() });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft. No save can begin or end while the caller holds the returned guard.
pub(crate) fn abandon_saves() -> impl Sized {
    let registry = registry();
    for draft in &registry.drafts {
        let _ = fs::remove_file(draft);
    }
    registry
}

/// Why a path leads to no place where a file could be written.
#[derive(Debug, thiserror::Error)]
enum TargetError {
    #[error("the file's folder does not exist")]
    NoFolder,
    #[error("the file's symbolic links go round in a circle")]
    LinkCycle,
}

/// The canonical path of the file that writing to `path` replaces. Symbolic links are followed, even to a file that
/// does not exist yet.
pub(super) fn target_of(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    if let Ok(existing) = path.canonicalize() {
        return Ok(existing);
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if let Ok(link) = fs::read_link(&path) {
            path = path.with_file_name(link);
            continue;
        }
        let folder =
            path.parent().and_then(|folder| folder.canonicalize().ok()).filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| io::Error::other(TargetError::NoFolder))?;
        return Ok(folder.join(path.file_name().unwrap_or_default()));
    }
    Err(io::Error::other(TargetError::LinkCycle))
}

/// Removes the drafts that killed processes have left. A draft that is an hour old is stale, since a live save writes
/// far more often than that.
fn remove_stale_drafts(folder: &Path) {
    const STALE_AGE: Duration = Duration::from_secs(3600);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX)).unwrap_or_default();
        let is_draft =
            letters.len() == DRAFT_LETTERS && letters.bytes().all(|letter| letter.is_ascii_alphanumeric());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft && age().is_some_and(|age| age > STALE_AGE) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Calls `create` with an unused hidden name beside `target`.
fn hidden_beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    let folder = target.parent().unwrap_or(target);
    tempfile::Builder::new().prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS).make_in(folder, create)
}

/// The complete new contents of a file. Dropping a draft removes it, and leaves its target as it was.
pub(super) struct Draft {
    path: PathBuf,
    pub target: PathBuf,
}

impl Draft {
    /// Writes and syncs a draft for `target`. The draft gets the permissions of `target`, if that exists.
    pub fn write(target: PathBuf, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(&target);
        let is_first_in_folder = registry().swept.insert(folder.to_owned());
        if is_first_in_folder {
            remove_stale_drafts(folder);
        }
        let (file, path) = {
            let mut registry = registry();
            // The draft is created as an ordinary file, so that it gets ordinary permissions and not a temporary
            // file's.
            let (file, path) = hidden_beside(&target, |path| fs::File::create_new(path))?.keep()?;
            registry.drafts.insert(path.clone());
            (file, path)
        };
        let draft = Self { path, target };
        // The permissions come first, so that a private map is never open to others.
        if let Ok(old) = fs::metadata(&draft.target) {
            file.set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::with_capacity(1 << 18, &file);
        write(&mut out)?;
        out.flush()?;
        file.sync_all()?;
        Ok(draft)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut registry = registry();
        if registry.drafts.remove(&self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Repeats `attempt` for about a second while the file is busy. On Windows a virus scanner or an indexer holds a new
/// file for a moment, and a rename fails meanwhile.
fn retry_while_busy(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const PAUSES_IN_MILLISECONDS: [u64; 6] = [10, 30, 60, 150, 250, 500];
    const WINDOWS_SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
            || cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION)
    };
    for pause in PAUSES_IN_MILLISECONDS {
        match attempt() {
            Err(error) if is_busy(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

/// Makes a hidden link to the old contents of `target`, or a copy of them. Gives `None` if there is no such file.
fn back_up(target: &Path) -> io::Result<Option<NamedTempFile<()>>> {
    if !target.exists() {
        return Ok(None);
    }
    let link_or_copy = |backup: &Path| match fs::hard_link(target, backup) {
        // Some file systems have no hard links.
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => fs::copy(target, backup).map(drop),
        result => result,
    };
    hidden_beside(target, link_or_copy).map(Some)
}

/// Renames each draft over its target. If one fails, the targets before it get their old contents back, and the
/// error comes with the target that failed.
pub(super) fn replace_all(drafts: &[Draft]) -> Result<(), (PathBuf, io::Error)> {
    // Ctrl+C waits for this lock, and so never ends the process between two renames.
    let mut registry = registry();
    let mut replaced = Vec::new();
    for (number, draft) in drafts.iter().enumerate() {
        let is_last = number + 1 == drafts.len();
        let backup = if is_last { Ok(None) } else { back_up(&draft.target) };
        let renamed = backup
            .and_then(|backup| retry_while_busy(|| fs::rename(&draft.path, &draft.target)).map(|()| backup));
        match renamed {
            Ok(backup) => {
                registry.drafts.remove(&draft.path);
                replaced.push((&draft.target, backup));
            }
            Err(error) => {
                for (target, backup) in replaced {
                    let _ = match backup {
                        Some(backup) => retry_while_busy(|| fs::rename(backup.path(), target)),
                        None => fs::remove_file(target),
                    };
                }
                return Err((draft.target.clone(), error));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_busy_for_a_moment_is_tried_again_and_another_failure_is_not() {
        for (kind, attempts_expected, succeeds) in
            [(io::ErrorKind::PermissionDenied, 3, true), (io::ErrorKind::NotFound, 1, false)]
        {
            let mut attempts = 0;
            let result = retry_while_busy(|| {
                attempts += 1;
                if attempts < 3 { Err(kind.into()) } else { Ok(()) }
            });
            assert_eq!((attempts, result.is_ok()), (attempts_expected, succeeds));
        }
    }

    #[test]
    fn a_rename_that_fails_puts_back_the_files_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, blocked] = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&old, "old").unwrap();
        let drafts = [&old, &new, &blocked]
            .map(|target| Draft::write(target.clone(), |out| out.write_all(b"changed")).unwrap());
        fs::create_dir(&blocked).unwrap();

        assert_eq!(replace_all(&drafts).unwrap_err().0, blocked);
        drop(drafts);
        assert_eq!(fs::read_to_string(&old).unwrap(), "old");
        assert!(!new.exists());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
