//! The file that a document's plan is kept in.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::file::Fingerprint;
use crate::rules::full_path;
use crate::siege::Plan;

/// A recovery copy holds the plan as text.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedPlan<Held = Plan> {
    pub path: PathBuf,
    /// That of the map which it names.
    pub map: PathBuf,
    pub plan: Held,
    /// The state of the file when it was read or written.
    pub on_disk: Option<Fingerprint>,
}

impl<Held> SavedPlan<Held> {
    /// For a file that has just been read or written.
    pub fn new(path: &Path, map: &Path, plan: Held) -> Self {
        Self { path: full_path(path), map: full_path(map), plan, on_disk: Fingerprint::of(path) }
    }

    pub fn holding<Other>(&self, plan: Other) -> SavedPlan<Other> {
        SavedPlan { path: self.path.clone(), map: self.map.clone(), plan, on_disk: self.on_disk }
    }
}
