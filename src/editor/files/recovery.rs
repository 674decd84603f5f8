//! Keeping a copy of each tab's unsaved work, in case the editor dies.
//!
//! Each editor has a folder of its own, and holds a lock on a file in it. The system releases the lock however the
//! process ends, so a folder whose lock can be taken has been abandoned, and its copies are offered to the user.
//!
//! One job writes one copy at a time, with a pause between writes. A copy may therefore be a little behind its tab.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::recovery_copy::{CopyHeader, LOCK_FILE, RecoveryCopy, abandoned_copies_in};
use super::tab_state::record::TabState;
use crate::editor::jobs::{Job, JobStarter};
use crate::editor::tab_id::TabId;
use crate::editor::tabs::tab::Tab;
use crate::error::{Error, Result};
use crate::exchange::mods;
use crate::file::{FileKind, Outputs, write_map};
use crate::text::Syntax;

/// The least time from the end of one write to the start of the next.
const MIN_PAUSE: Duration = Duration::from_secs(1);

/// A tab as it was when it was last checked for unsaved work.
struct CheckedTab {
    change_count: u64,
    /// The state that is in the tab's copy. A tab with no unsaved work has no copy, and `None` here.
    copied: Option<TabState>,
}

fn has_unsaved_work(tab: &Tab) -> bool {
    tab.document.is_modified() || tab.has_unsaved_recipe()
}

pub(crate) struct Recovery {
    /// The folder that holds the folders of all editors.
    root: PathBuf,
    /// This editor's folder with its locked file. It is made when the first copy is written.
    own_folder: Option<(PathBuf, File)>,
    checked: BTreeMap<TabId, CheckedTab>,
    writing: Option<Job<()>>,
    /// The next write waits until this time.
    next_write: Instant,
    /// The copies that dead editors have left, newest first.
    pub recovery_copies: Vec<RecoveryCopy>,
    /// Whether the user has hidden the offer to restore those copies.
    pub is_postponed: bool,
}

impl Recovery {
    pub fn new(home: &Path) -> Self {
        let root = home.join("recovery");
        let folders = fs::read_dir(&root).into_iter().flatten().flatten();
        let mut recovery_copies: Vec<_> =
            folders.filter_map(|folder| abandoned_copies_in(&folder.path())).flatten().collect();
        recovery_copies.sort_by_key(RecoveryCopy::age);
        Self {
            root,
            own_folder: None,
            checked: BTreeMap::new(),
            writing: None,
            next_write: Instant::now(),
            recovery_copies,
            is_postponed: false,
        }
    }

    /// Makes a folder for this editor's copies, and takes its lock.
    fn make_own_folder(&self) -> std::io::Result<(PathBuf, File)> {
        fs::create_dir_all(&self.root)?;
        let folder = tempfile::Builder::new().prefix("editor-").tempdir_in(&self.root)?.keep();
        let lock = File::create(folder.join(LOCK_FILE))?;
        lock.lock()?;
        Ok((folder, lock))
    }

    fn file_for(&mut self, tab: TabId) -> Result<PathBuf> {
        let own = match self.own_folder.take() {
            Some(own) => own,
            None => self
                .make_own_folder()
                .map_err(|error| Error::io(&self.root, "keep a copy of unsaved work", &error))?,
        };
        let (folder, _) = self.own_folder.insert(own);
        Ok(folder.join(format!("{}.map.ron", tab.0)))
    }

    /// Writes one copy at a time, and removes those whose work has been saved or discarded.
    pub fn refresh(&mut self, tabs: &[Tab], jobs: &JobStarter<'_>) -> Result<()> {
        if let Some(job) = &self.writing {
            let Some(result) = job.poll() else { return Ok(()) };
            self.writing = None;
            self.next_write = Instant::now() + MIN_PAUSE;
            result?;
        }
        let closed: Vec<_> =
            self.checked.extract_if(.., |id, _| tabs.iter().all(|tab| tab.id != *id)).collect();
        for (id, checked) in closed {
            self.remove_copy(id, &checked)?;
        }
        for tab in tabs {
            let change_count = tab.document.change_count();
            let is_current = |checked: &CheckedTab| {
                checked.change_count == change_count
                    && checked.copied.as_ref().is_none_or(|state| state.has_setup_of(tab))
            };
            if self.checked.get(&tab.id).is_some_and(is_current) {
                continue;
            }
            if has_unsaved_work(tab) {
                return self.start_copying(tab, jobs);
            }
            if let Some(checked) = self.checked.insert(tab.id, CheckedTab { change_count, copied: None }) {
                self.remove_copy(tab.id, &checked)?;
            }
        }
        Ok(())
    }

    /// Writes every copy that is out of date before it returns.
    pub fn flush(&mut self, tabs: &[Tab], jobs: &JobStarter<'_>) -> Result<()> {
        loop {
            if let Some(job) = self.writing.take() {
                job.wait()?;
            }
            self.next_write = Instant::now();
            self.refresh(tabs, jobs)?;
            if self.writing.is_none() {
                return Ok(());
            }
        }
    }

    fn remove_copy(&mut self, tab: TabId, checked: &CheckedTab) -> Result<()> {
        if checked.copied.is_some() {
            let _ = fs::remove_file(self.file_for(tab)?);
        }
        Ok(())
    }

    fn start_copying(&mut self, tab: &Tab, jobs: &JobStarter<'_>) -> Result<()> {
        let header = CopyHeader::of(tab)?;
        self.checked.insert(
            tab.id,
            CheckedTab { change_count: tab.document.change_count(), copied: header.state.clone() },
        );
        let file = self.file_for(tab.id)?;
        let mut map = tab.document.map().clone();
        let start = self.next_write;
        self.writing = Some(jobs.start(move |progress| {
            while Instant::now() < start {
                progress.report(0, 1)?;
                std::thread::sleep(Duration::from_millis(20));
            }
            // The editor that restores the copy may be started with other mods.
            let named_mods = map.metadata().mods.clone();
            mods::make_defaults_explicit(&mut map, &named_mods);
            Outputs::write_own(|outputs| {
                outputs.add(&file, FileKind::Map, |out| {
                    writeln!(out, "// {}", serde_json::to_string(&header)?)?;
                    write_map(&map, Syntax::Ron, out).map(drop)
                })
            })
        }));
        Ok(())
    }

    /// Makes a restored copy the copy of its new tab, so that the work is never without one.
    pub fn adopt(&mut self, copy: &RecoveryCopy, tab: &Tab) {
        if self.file_for(tab.id).is_ok_and(|file| fs::rename(&copy.file, file).is_ok()) {
            let copied = Some(TabState::of(tab));
            self.checked.insert(tab.id, CheckedTab { change_count: tab.document.change_count(), copied });
        }
        self.recovery_copies.retain(|other| other.file != copy.file);
    }

    pub fn discard_recovery_copies(&mut self) {
        for copy in self.recovery_copies.drain(..) {
            let _ = fs::remove_file(copy.file);
        }
    }

    /// Removes this editor's copies at an orderly end. `Drop` does not do this, because a panic must leave them behind.
    pub fn clear(&mut self) {
        if let Some(job) = self.writing.take() {
            job.cancel();
            let _ = job.wait();
        }
        self.checked.clear();
        if let Some((folder, lock)) = self.own_folder.take() {
            drop(lock);
            let _ = fs::remove_dir_all(folder);
        }
    }

    #[cfg(test)]
    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }
}
