//! The link between long work and whoever waits for it: the work reports its progress, and learns when it has been
//! cancelled. Cancelling is cooperative, so the work stops only at its next report or check.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::error::Cancelled;

#[derive(Debug, Default)]
pub(crate) struct Progress {
    thousandths: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Records that `done` of `total` parts are finished. Fails once the work has been cancelled.
    pub fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        self.thousandths.store((done * 1000 / total.max(1)) as u32, Ordering::Relaxed);
        self.check_cancelled()
    }

    /// Fails once the work has been cancelled.
    pub fn check_cancelled(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// The share of the work that was last reported as finished.
    pub fn fraction(&self) -> f32 {
        self.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
