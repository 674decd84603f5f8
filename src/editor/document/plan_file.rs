//! The file that a document's plan is kept in.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::file::Fingerprint;
use crate::rules::full_path;
use crate::siege::Plan;

/// A plan's file, with the plan that it holds. `Content` is the plan's text in a recovery copy, which stores these fields.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedPlan<Content = Plan> {
    pub path: PathBuf,
    /// The path of the map that the plan's file names.
    pub map: PathBuf,
    pub plan: Content,
    /// The state of the file when it was read or written.
    pub on_disk: Option<Fingerprint>,
}

impl<Content> SavedPlan<Content> {
    /// Describes a file that has just been read or written.
    pub fn new(path: &Path, map: &Path, plan: Content) -> Self {
        Self { path: full_path(path), map: full_path(map), plan, on_disk: Fingerprint::of(path) }
    }

    /// The same file, with another plan as its content.
    pub fn with_plan<Other>(&self, plan: Other) -> SavedPlan<Other> {
        SavedPlan { path: self.path.clone(), map: self.map.clone(), plan, on_disk: self.on_disk }
    }
}
