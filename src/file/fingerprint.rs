//! Telling one state of a file from another, without reading it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::rules::full_path;
use crate::text::pack;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    modified: Option<SystemTime>,
    bytes: u64,
}

impl Fingerprint {
    /// The present state of a file, or `None` if it does not exist. A file in a pack has the pack's state.
    pub fn of(path: &Path) -> Option<Self> {
        let path = pack::containing(path).unwrap_or(path);
        std::fs::metadata(path).ok().map(|file| Self { modified: file.modified().ok(), bytes: file.len() })
    }
}

/// The files that may be replaced without a question, each in the state in which it was read, written or agreed to.
///
/// Clones share one table, so a save that waits for an earlier save sees what that one wrote.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownFiles(Arc<Mutex<BTreeMap<PathBuf, Fingerprint>>>);

impl KnownFiles {
    fn table(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Fingerprint>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records the state of a file. A state of `None` forgets the file.
    pub fn set(&self, path: &Path, state: Option<Fingerprint>) {
        let path = full_path(path);
        match state {
            Some(state) => self.table().insert(path, state),
            None => self.table().remove(&path),
        };
    }

    /// The recorded state of a file, whose `path` must be a full path.
    pub fn get(&self, path: &Path) -> Option<Fingerprint> {
        self.table().get(path).copied()
    }

    pub fn all(&self) -> BTreeMap<PathBuf, Fingerprint> {
        self.table().clone()
    }
}
