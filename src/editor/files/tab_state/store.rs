//! The folder of tab states: one JSON file for each map, named after a hash of the map's path.
//!
//! A job writes the states that have changed, and at most one such job runs. Reading a state gives the newest one, written
//! or not. A map that is moved or renamed outside the editor has another hash, and so starts with no state.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::record::{FORMAT, TabState};
use crate::dice::Dice;
use crate::editor::jobs::{Job, JobStarter};
use crate::error::Result;
use crate::file::{FileKind, Outputs, make_folder};
use crate::text::{self, Source, Syntax};

/// The least time between two writes, which is also the most that a kill can lose.
const MIN_PAUSE: Duration = Duration::from_millis(400);

pub(crate) struct StateStore {
    folder: PathBuf,
    /// The states that have changed since they were written, by their files.
    waiting: BTreeMap<PathBuf, TabState>,
    /// The states that are being written.
    writing: Option<(BTreeMap<PathBuf, TabState>, Job<()>)>,
}

fn write(folder: &Path, states: &BTreeMap<PathBuf, TabState>) -> Result<()> {
    for (file, state) in states {
        make_folder(folder)?;
        Outputs::write_own(|outputs| {
            outputs.add(file, FileKind::Other, |out| Ok(serde_json::to_writer(out, state)?))
        })?;
    }
    Ok(())
}

impl StateStore {
    pub fn new(home: &Path) -> Self {
        Self { folder: home.join("maps"), waiting: BTreeMap::new(), writing: None }
    }

    fn file_for(&self, map: &Path) -> PathBuf {
        self.folder.join(format!("{:016x}.json", Dice::new(0).named(&map.to_string_lossy()).bits()))
    }

    /// Returns `None` for a map that has no stored state.
    pub fn read(&self, map: &Path) -> Result<Option<TabState>> {
        let file = self.file_for(map);
        let unwritten = self
            .waiting
            .get(&file)
            .or_else(|| self.writing.as_ref().and_then(|(states, _)| states.get(&file)));
        if unwritten.is_some() || !file.exists() {
            return Ok(unwritten.cloned());
        }
        let state =
            text::read(&file).and_then(|text| Source::new(&text, Syntax::Json).parse("state", FORMAT));
        state.map(Some).map_err(|error| {
            // The next change writes over the file, so a copy of it is set aside.
            let _ = std::fs::copy(&file, file.with_extension("unread.json"));
            error.in_file(&file)
        })
    }

    /// Queues a state for the next write.
    pub fn put(&mut self, map: &Path, state: TabState) {
        self.waiting.insert(self.file_for(map), state);
    }

    /// Starts the next write, once the last has ended.
    pub fn refresh(&mut self, jobs: &JobStarter<'_>) -> Result<()> {
        if let Some((_, job)) = &self.writing {
            let Some(result) = job.poll() else { return Ok(()) };
            self.writing = None;
            result?;
        }
        if !self.waiting.is_empty() {
            let folder = self.folder.clone();
            let states = std::mem::take(&mut self.waiting);
            let copies = states.clone();
            let job = jobs.start(move |progress| {
                write(&folder, &copies)?;
                let written = Instant::now();
                while written.elapsed() < MIN_PAUSE && progress.check_cancelled().is_ok() {
                    std::thread::sleep(Duration::from_millis(20));
                }
                Ok(())
            });
            self.writing = Some((states, job));
        }
        Ok(())
    }

    /// Writes all that is waiting before it returns.
    pub fn flush(&mut self) -> Result<()> {
        if let Some((_, job)) = self.writing.take() {
            job.cancel();
            job.wait()?;
        }
        write(&self.folder, &std::mem::take(&mut self.waiting))
    }

    #[cfg(test)]
    pub fn is_writing(&self) -> bool {
        self.writing.is_some() || !self.waiting.is_empty()
    }
}
