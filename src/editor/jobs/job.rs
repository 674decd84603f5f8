//! The handle of one job, through which its owner gets the result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use crate::error::{Cancelled, Error, Result};
use crate::progress::Progress;

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum JobError {
    #[error("the work stopped unexpectedly")]
    ThreadDied,
    #[error("Stopped. Make any change to start again")]
    StoppedByUser(#[source] Cancelled),
}

/// The state that a job's handle shares with the registry. It lives as long as the handle.
#[derive(Default)]
pub(super) struct JobState {
    pub progress: Arc<Progress>,
    is_stopped: AtomicBool,
}

impl JobState {
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        self.progress.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.check_cancelled().is_err()
    }
}

/// A job that is running, or whose result has not been taken yet. Dropping the handle cancels the job.
pub(crate) struct Job<T> {
    result: Receiver<Result<T>>,
    state: Arc<JobState>,
    started: Instant,
}

impl<T> Job<T> {
    pub(super) fn new(result: Receiver<Result<T>>, state: Arc<JobState>) -> Self {
        Self { result, state, started: Instant::now() }
    }

    /// The result, if the job has ended. A job that the user has stopped gives an error at once. The owner must drop
    /// the handle after this has returned a result.
    pub fn poll(&self) -> Option<Result<T>> {
        if self.is_stopped() {
            return Some(Err(Error::new(JobError::StoppedByUser(Cancelled))));
        }
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Error::new(JobError::ThreadDied))),
        }
    }

    /// Blocks until the job has ended. Only another job may call this, or the editor after its window has closed.
    pub(in crate::editor) fn wait(self) -> Result<T> {
        self.result.recv().unwrap_or_else(|_| Err(Error::new(JobError::ThreadDied)))
    }

    /// Asks the work to end early. Its result still arrives.
    pub fn cancel(&self) {
        self.state.progress.cancel();
    }

    /// Whether the user has stopped the job.
    pub fn is_stopped(&self) -> bool {
        self.state.is_stopped.load(Ordering::Relaxed)
    }

    /// How much of the work is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.state.progress.fraction()
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
