//! Reading the copies of unsaved work that an editor which died has left.
//!
//! A copy is a map file whose first line is a comment. That comment holds a [`CopyHeader`] as JSON.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::tab_state::record::TabState;
use crate::editor::document::Document;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::tabs::tab::Tab;
use crate::error::Result;
use crate::exchange::{Opener, has_extension};
use crate::file::Fingerprint;
use crate::rules::Rules;
use crate::siege::Plan;

/// The file in an editor's folder that the editor keeps locked while it lives.
pub(super) const LOCK_FILE: &str = "lock";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct CopyHeader {
    name: String,
    path: Option<PathBuf>,
    is_imported: bool,
    on_disk: Option<Fingerprint>,
    plan: String,
    plan_file: Option<SavedPlan<String>>,
    /// Whether only the plan or the recipe was unsaved.
    is_map_saved: bool,
    pub state: Option<TabState>,
}

impl CopyHeader {
    pub fn of(tab: &Tab) -> Result<Self> {
        let document = &tab.document;
        // JSON cannot hold any other.
        let is_text = |path: &PathBuf| path.to_str().is_some();
        let plan_file =
            document.plan_file.as_ref().filter(|saved| is_text(&saved.path) && is_text(&saved.map));
        Ok(Self {
            name: document.name(),
            path: document.path.clone().filter(is_text),
            is_imported: document.is_imported,
            is_map_saved: !document.is_map_modified(),
            state: Some(TabState::of(tab)),
            on_disk: document.on_disk,
            plan: document.plan().text("")?,
            plan_file: plan_file
                .map(|saved| saved.plan.text("").map(|text| saved.holding(text)))
                .transpose()?,
        })
    }
}

/// Unsaved work that a dead editor left.
#[derive(Clone)]
pub(crate) struct RecoveryCopy {
    pub(super) file: PathBuf,
    header: CopyHeader,
    written: Option<SystemTime>,
    /// Held so that no other editor offers the same work.
    _lock: Arc<File>,
}

impl RecoveryCopy {
    pub fn name(&self) -> &str {
        &self.header.name
    }

    pub fn age(&self) -> Duration {
        self.written.and_then(|written| written.elapsed().ok()).unwrap_or_default()
    }

    /// The copies of older releases have none.
    pub fn state(&self) -> Option<&TabState> {
        self.header.state.as_ref()
    }

    pub fn read(&self, rules: &Arc<Rules>) -> Result<Document> {
        let mut map = Opener::new(rules).open(&self.file)?.map;
        // The first comment is the note.
        map.comments = map.comments.without_first();
        let mut document = Document::new(map, Plan::parse(&self.header.plan).unwrap_or_default());
        (document.path, document.on_disk) = (self.header.path.clone(), self.header.on_disk);
        document.is_imported = self.header.is_imported;
        document.plan_file = self
            .header
            .plan_file
            .as_ref()
            .and_then(|saved| Some(saved.holding(Plan::parse(&saved.plan).ok()?)));
        if !self.header.is_map_saved || document.path.is_none() {
            document.mark_unsaved();
        }
        Ok(document)
    }
}

pub(super) fn abandoned_copies_in(folder: &Path) -> Option<Vec<RecoveryCopy>> {
    let lock = Arc::new(
        File::options()
            .write(true)
            .open(folder.join(LOCK_FILE))
            .ok()
            .filter(|lock| lock.try_lock().is_ok())?,
    );
    let files = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| has_extension(path, ".map.ron"));
    let copy = |file: PathBuf| {
        let line = BufReader::new(File::open(&file).ok()?).lines().next()?.ok()?;
        let header = line.strip_prefix("// ").and_then(|header| serde_json::from_str(header).ok());
        let header = header.unwrap_or_else(|| CopyHeader { name: "a map".into(), ..CopyHeader::default() });
        Some(RecoveryCopy {
            written: fs::metadata(&file).and_then(|it| it.modified()).ok(),
            file,
            header,
            _lock: Arc::clone(&lock),
        })
    };
    let files: Vec<_> = files.collect();
    // An empty folder may also be that of an editor which is about to take its lock.
    let age = fs::metadata(folder).and_then(|it| it.modified()).ok()?.elapsed().unwrap_or_default();
    if files.is_empty() && age > Duration::from_secs(60) {
        let _ = fs::remove_dir_all(folder);
    }
    Some(files.into_iter().filter_map(copy).collect())
}
