//! Copies of unsaved work, and finding those that an editor which died has left.
//!
//! Each editor has a folder of its own, and holds a lock on a file in it. The system lets go of the lock
//! however the process ends, so a folder whose lock can be taken is an orphan. A copy is a map file whose first
//! line, a comment, says what it is a copy of.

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
const PAUSE: Duration = Duration::from_secs(1);

/// A tab as it was when it was last looked at.
struct CheckedTab {
    change_count: u64,
    /// The state in its copy. `None` for a tab with no unsaved work, which has no copy.
    copied: Option<TabState>,
}

fn has_unsaved_work(tab: &Tab) -> bool {
    tab.document.is_modified() || tab.generator.as_ref().is_some_and(|it| it.is_unsaved(tab.document.map()))
}

pub(crate) struct Recovery {
    root: PathBuf,
    /// Made when it is first needed.
    own: Option<(PathBuf, File)>,
    seen: BTreeMap<TabId, CheckedTab>,
    writing: Option<Job<()>>,
    rested: Instant,
    pub recovery_copies: Vec<RecoveryCopy>,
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
            own: None,
            seen: BTreeMap::new(),
            writing: None,
            rested: Instant::now(),
            recovery_copies,
        }
    }

    fn file(&mut self, tab: TabId) -> Result<PathBuf> {
        let make = || {
            fs::create_dir_all(&self.root)?;
            let folder = tempfile::Builder::new().prefix("editor-").tempdir_in(&self.root)?.keep();
            let lock = File::create(folder.join(LOCK_FILE))?;
            lock.lock().map(|()| (folder, lock))
        };
        let own = self
            .own
            .take()
            .map_or_else(make, Ok)
            .map_err(|error| Error::io(&self.root, "keep a copy of unsaved work", &error))?;
        Ok(self.own.insert(own).0.join(format!("{}.map.ron", tab.0)))
    }

    /// Writes one copy at a time, and removes those whose work has been saved or given up.
    pub fn follow(&mut self, tabs: &[Tab], jobs: &JobStarter<'_>) -> Result<()> {
        if let Some(job) = &self.writing {
            let Some(result) = job.poll() else { return Ok(()) };
            (self.writing, self.rested) = (None, Instant::now() + PAUSE);
            result?;
        }
        let closed: Vec<_> = self.seen.extract_if(.., |id, _| tabs.iter().all(|tab| tab.id != *id)).collect();
        for (id, seen) in closed {
            self.remove_copy(id, &seen)?;
        }
        for tab in tabs {
            let change_count = tab.document.change_count();
            let is_current = |seen: &CheckedTab| {
                seen.change_count == change_count
                    && seen.copied.as_ref().is_none_or(|state| state.has_setup_of(tab))
            };
            if self.seen.get(&tab.id).is_some_and(is_current) {
                continue;
            }
            if has_unsaved_work(tab) {
                return self.start_copying(tab, jobs);
            }
            if let Some(seen) = self.seen.insert(tab.id, CheckedTab { change_count, copied: None }) {
                self.remove_copy(tab.id, &seen)?;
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
            self.rested = Instant::now();
            self.follow(tabs, jobs)?;
            if self.writing.is_none() {
                return Ok(());
            }
        }
    }

    fn remove_copy(&mut self, tab: TabId, seen: &CheckedTab) -> Result<()> {
        if seen.copied.is_some() {
            let _ = fs::remove_file(self.file(tab)?);
        }
        Ok(())
    }

    fn start_copying(&mut self, tab: &Tab, jobs: &JobStarter<'_>) -> Result<()> {
        let header = CopyHeader::of(tab)?;
        self.seen.insert(
            tab.id,
            CheckedTab { change_count: tab.document.change_count(), copied: header.state.clone() },
        );
        let (file, mut map, start) = (self.file(tab.id)?, tab.document.map().clone(), self.rested);
        self.writing = Some(jobs.start(move |progress| {
            while Instant::now() < start {
                progress.report(0, 1)?;
                std::thread::sleep(Duration::from_millis(20));
            }
            // The editor that restores it may be started with other mods.
            let named = map.metadata().mods.clone();
            mods::make_defaults_explicit(&mut map, &named);
            Outputs::write_own(|outputs| {
                outputs.add(&file, FileKind::Map, |out| {
                    writeln!(out, "// {}", serde_json::to_string(&header)?)?;
                    write_map(&map, Syntax::Ron, out).map(drop)
                })
            })
        }));
        Ok(())
    }

    /// Restored work is never without a copy: its file becomes the new tab's.
    pub fn adopt(&mut self, copy: &RecoveryCopy, tab: &Tab) {
        if self.file(tab.id).is_ok_and(|file| fs::rename(&copy.file, file).is_ok()) {
            let copied = Some(TabState::of(tab));
            self.seen.insert(tab.id, CheckedTab { change_count: tab.document.change_count(), copied });
        }
        self.recovery_copies.retain(|other| other.file != copy.file);
    }

    pub fn discard_recovery_copies(&mut self) {
        self.recovery_copies.drain(..).for_each(|copy| _ = fs::remove_file(copy.file));
    }

    /// For an orderly end only. It is not `Drop`, because a panic must leave the copies behind.
    pub fn clear(&mut self) {
        if let Some(job) = self.writing.take() {
            job.cancel();
            let _ = job.wait();
        }
        self.seen.clear();
        if let Some((folder, lock)) = self.own.take() {
            drop(lock);
            let _ = fs::remove_dir_all(folder);
        }
    }

    #[cfg(test)]
    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }
}
