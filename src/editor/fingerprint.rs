//! Telling one state of a file from another, without reading it.

use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    modified: Option<SystemTime>,
    bytes: u64,
}

impl Fingerprint {
    /// `None` for a file that is not there.
    pub fn of(path: &Path) -> Option<Self> {
        std::fs::metadata(path).ok().map(|file| Self { modified: file.modified().ok(), bytes: file.len() })
    }
}
