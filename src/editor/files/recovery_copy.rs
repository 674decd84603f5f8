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
use crate::editor::document::mod_edits::ModEdits;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::tabs::tab::Tab;
use crate::error::Result;
use crate::exchange::{Opener, has_extension};
use crate::file::Fingerprint;
use crate::rules::Rules;
use crate::siege::Plan;

/// The file in an editor's folder that the editor keeps locked while it lives.
pub(super) const LOCK_FILE: &str = "lock";

/// All that a copy holds beside the map. Copies store the names of these fields.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct CopyHeader {
    name: String,
    path: Option<PathBuf>,
    is_imported: bool,
    on_disk: Option<Fingerprint>,
    /// The text of the plan in use.
    plan: String,
    plan_file: Option<SavedPlan<String>>,
    /// Whether only the plan, the recipe or a mod was unsaved.
    is_map_saved: bool,
    pub state: Option<TabState>,
    mod_edits: ModEdits,
    /// The state of each edited mod's file when it was last read or written.
    mods_on_disk: Vec<(PathBuf, Fingerprint)>,
}

impl CopyHeader {
    pub fn of(tab: &Tab) -> Result<Self> {
        let document = &tab.document;
        // JSON cannot hold a path that is not Unicode.
        let is_unicode = |path: &PathBuf| path.to_str().is_some();
        let plan_file =
            document.plan_file.as_ref().filter(|saved| is_unicode(&saved.path) && is_unicode(&saved.map));
        let mod_edits = document.mod_edits().storable();
        Ok(Self {
            mods_on_disk: document
                .known_files
                .all()
                .into_iter()
                .filter(|(path, _)| mod_edits.has_file(path))
                .collect(),
            mod_edits,
            name: document.name(),
            path: document.path.clone().filter(is_unicode),
            is_imported: document.is_imported,
            is_map_saved: !document.is_map_modified(),
            state: Some(TabState::of(tab)),
            on_disk: document.on_disk,
            plan: document.plan().text("")?,
            plan_file: plan_file
                .map(|saved| saved.plan.text("").map(|text| saved.with_plan(text)))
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
    /// The dead editor's lock is held, so that no other editor offers the same work.
    _lock: Arc<File>,
}

impl RecoveryCopy {
    pub fn name(&self) -> &str {
        &self.header.name
    }

    pub fn age(&self) -> Duration {
        self.written.and_then(|written| written.elapsed().ok()).unwrap_or_default()
    }

    /// The state of the tab that was copied. The copies of older releases have none.
    pub fn state(&self) -> Option<&TabState> {
        self.header.state.as_ref()
    }

    pub fn read(&self, rules: &Arc<Rules>) -> Result<Document> {
        let mut rules = Arc::clone(rules);
        let drafts = self.header.mod_edits.all_unsaved();
        if !drafts.0.is_empty() {
            Arc::make_mut(&mut rules).drafts = drafts;
        }
        let mut map = Opener::new(&rules).open(&self.file)?.map;
        // The first comment is the header.
        map.comments = map.comments.without_first();
        let mut document = Document::new(map, Plan::parse(&self.header.plan).unwrap_or_default());
        document.start_with_mod_edits(self.header.mod_edits.clone());
        for (path, state) in &self.header.mods_on_disk {
            document.known_files.set(path, Some(*state));
        }
        document.path = self.header.path.clone();
        document.on_disk = self.header.on_disk;
        document.is_imported = self.header.is_imported;
        document.plan_file = self
            .header
            .plan_file
            .as_ref()
            .and_then(|saved| Some(saved.with_plan(Plan::parse(&saved.plan).ok()?)));
        if !self.header.is_map_saved || document.path.is_none() {
            document.mark_unsaved();
        }
        Ok(document)
    }
}

fn time_of_last_change(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// Reads the header of the copy in `file`. A copy whose header is damaged is still offered, under a general name.
fn read_copy(file: PathBuf, lock: &Arc<File>) -> Option<RecoveryCopy> {
    let line = BufReader::new(File::open(&file).ok()?).lines().next()?.ok()?;
    let header = line.strip_prefix("// ").and_then(|header| serde_json::from_str(header).ok());
    let header = header.unwrap_or_else(|| CopyHeader { name: "a map".into(), ..CopyHeader::default() });
    Some(RecoveryCopy { written: time_of_last_change(&file), file, header, _lock: Arc::clone(lock) })
}

/// The copies in one editor's folder, or `None` if that editor is alive. An old folder without copies is removed.
pub(super) fn abandoned_copies_in(folder: &Path) -> Option<Vec<RecoveryCopy>> {
    /// A younger empty folder may be that of an editor which is about to take its lock.
    const MIN_AGE_TO_REMOVE: Duration = Duration::from_secs(60);
    let lock = File::options().write(true).open(folder.join(LOCK_FILE)).ok()?;
    lock.try_lock().ok()?;
    let lock = Arc::new(lock);
    let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let files: Vec<_> = paths.filter(|path| has_extension(path, ".map.ron")).collect();
    let age = time_of_last_change(folder)?.elapsed().unwrap_or_default();
    if files.is_empty() && age > MIN_AGE_TO_REMOVE {
        let _ = fs::remove_dir_all(folder);
    }
    Some(files.into_iter().filter_map(|file| read_copy(file, &lock)).collect())
}
