//! How long work reports its progress and hears that it is no longer wanted.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::error::{Error, Result};

#[derive(Debug, Default)]
pub(crate) struct Progress {
    thousandths: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Records that `done` of `total` parts are finished. Fails once the work has been cancelled.
    pub fn reach(&self, done: usize, total: usize) -> Result<()> {
        self.thousandths.store((done * 1000 / total.max(1)) as u32, Ordering::Relaxed);
        self.go_on()
    }

    /// Fails once the work has been cancelled.
    pub fn go_on(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Error::new("cancelled")) } else { Ok(()) }
    }

    pub fn fraction(&self) -> f32 {
        self.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
