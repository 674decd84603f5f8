//! Work on another thread, so that a frame never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::progress::Progress;

/// Asks the window for a frame, from any thread.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// Dropping it cancels the work, and throws its result away.
pub(crate) struct Job<T> {
    result: Receiver<Result<T>>,
    progress: Arc<Progress>,
    started: Instant,
}

fn stopped() -> Error {
    Error::message("the work stopped unexpectedly")
}

impl<T: Send + 'static> Job<T> {
    pub fn start(wake: &Wake, work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let (wake, shared) = (Arc::clone(wake), Arc::clone(&progress));
        // A thread that cannot start drops the sender, which `finish` reports.
        let _ = std::thread::Builder::new().spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                wake();
            }
        });
        Self { result, progress, started: Instant::now() }
    }

    /// Its result, once. A job that has only just started is given a moment, so that quick work shows in the
    /// frame that asked for it.
    pub fn finish(&self) -> Option<Result<T>> {
        const MOMENT: Duration = Duration::from_millis(2);
        self.result_within(MOMENT.saturating_sub(self.age()))
    }

    /// Its result, once, with no wait at all.
    pub fn poll(&self) -> Option<Result<T>> {
        self.result_within(Duration::ZERO)
    }

    fn result_within(&self, time: Duration) -> Option<Result<T>> {
        match self.result.recv_timeout(time) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(stopped())),
        }
    }

    pub fn wait(&self) -> Result<T> {
        self.result.recv().unwrap_or_else(|_| Err(stopped()))
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
