//! The files that are being read or written in the background.
//!
//! A task works on a copy of what it needs, so a failure leaves every open map as it was. Writes run one after
//! another in the order that they were started, so that an older copy never lands on top of a newer one.

use std::path::Path;
use std::sync::mpsc::Receiver;

use super::outcome::{FileOutcome, NOT_OPENED, NOT_SAVED};
use crate::editor::file_name::file_name;
use crate::editor::jobs::{Job, JobKind, Jobs};
use crate::error::Result;
use crate::progress::Progress;

struct FileTask {
    is_read: bool,
    job: Job<FileOutcome>,
}

pub(crate) struct FileTasks {
    jobs: Jobs,
    running: Vec<FileTask>,
    /// This channel is closed when the write that was started last has ended.
    last_write: Option<Receiver<()>>,
}

impl FileTasks {
    pub fn new(jobs: Jobs) -> Self {
        Self { jobs, running: Vec::new(), last_write: None }
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    pub fn start_read(&mut self, path: &Path, read: impl FnOnce() -> Result<FileOutcome> + Send + 'static) {
        let starter = self.jobs.starter(JobKind::File).with_label(format!("Opening {}", file_name(path)));
        self.running.push(FileTask { is_read: true, job: starter.start(move |_| read()) });
    }

    /// `kind` says whether the user can stop the write.
    pub fn start_write(
        &mut self,
        path: &Path,
        kind: JobKind,
        write: impl FnOnce(&Progress) -> Result<FileOutcome> + Send + 'static,
    ) {
        let (still_writing, receiver) = std::sync::mpsc::channel::<()>();
        let earlier_write = self.last_write.replace(receiver);
        let starter = self.jobs.starter(kind).with_label(format!("Saving {}", file_name(path)));
        let job = starter.start(move |progress| {
            if let Some(earlier_write) = earlier_write {
                // Nothing is ever sent, so this returns when the channel closes.
                let _ = earlier_write.recv();
            }
            let outcome = write(progress);
            drop(still_writing);
            outcome
        });
        self.running.push(FileTask { is_read: false, job });
    }

    pub fn cancel_reads(&mut self) {
        self.running.retain(|task| !task.is_read);
    }

    /// The outcomes of the tasks that have ended, oldest first. A task that the user has stopped has none.
    pub fn take_outcomes(&mut self) -> Vec<FileOutcome> {
        let mut outcomes = Vec::new();
        for task in std::mem::take(&mut self.running) {
            match task.job.poll() {
                None => self.running.push(task),
                Some(Ok(outcome)) => outcomes.push(outcome),
                Some(Err(error)) if error.is_cancelled() => {}
                Some(Err(error)) => {
                    let title = if task.is_read { NOT_OPENED } else { NOT_SAVED };
                    outcomes.push(FileOutcome::Failed { title, error });
                }
            }
        }
        outcomes
    }
}
