//! The preferences that are in use, and keeping their file up to date in the background.

use std::path::PathBuf;

use super::jobs::{Job, JobStarter};
use super::preferences::Preferences;
use crate::error::{Error, Result};

pub(crate) struct PreferenceStore {
    current: Preferences,
    /// The folder of the file. Without one, changes last only until the editor closes.
    home: Option<PathBuf>,
    has_unwritten_changes: bool,
    writing: Option<Job<()>>,
}

impl PreferenceStore {
    /// Reads the preferences in `home`. If that fails, this returns the defaults and the error.
    pub fn open(home: Option<PathBuf>) -> (Self, Option<Error>) {
        let loaded = home.as_deref().map_or_else(|| Ok(Preferences::default()), Preferences::load);
        let error = loaded.as_ref().err().cloned();
        // The next change writes over the file, so a copy of it is kept.
        if let Some(file) = error.as_ref().and_then(|error| error.file.as_ref()) {
            let _ = std::fs::copy(file, file.with_extension("unread.ron"));
        }
        (
            Self { current: loaded.unwrap_or_default(), home, has_unwritten_changes: false, writing: None },
            error,
        )
    }

    pub fn current(&self) -> &Preferences {
        &self.current
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Preferences) -> T) -> T {
        let before = self.current.clone();
        let result = change(&mut self.current);
        self.has_unwritten_changes |= self.current != before;
        result
    }

    /// Starts writing any changes, once the last write has ended. Returns the error of that write, if it failed.
    pub fn write_in_background(&mut self, jobs: &JobStarter<'_>) -> Result<()> {
        let mut last_write = Ok(());
        if let Some(job) = &self.writing {
            let Some(result) = job.poll() else { return Ok(()) };
            last_write = result;
            self.writing = None;
        }
        if std::mem::take(&mut self.has_unwritten_changes)
            && let Some(home) = self.home.clone()
        {
            let preferences = self.current.clone();
            self.writing = Some(jobs.start(move |_| preferences.save(&home)));
        }
        last_write
    }

    /// Writes any changes before it returns.
    pub fn flush(&mut self) -> Result<()> {
        let last_write = self.writing.take().map_or(Ok(()), Job::wait);
        match &self.home {
            Some(home) if std::mem::take(&mut self.has_unwritten_changes) => self.current.save(home),
            Some(_) | None => last_write,
        }
    }
}
