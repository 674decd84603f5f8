//! Noticing that some other program has changed a file.
//!
//! The watcher polls on a thread of its own, so that an idle window draws nothing. Polling also works on shared
//! folders, where systems send no events.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::editor::jobs::Wake;
use crate::editor::seen_file::SeenFile;
use crate::file::Fingerprint;

const POLL_INTERVAL: Duration = Duration::from_millis(700);

#[derive(Default)]
struct WatchedFiles {
    files: Mutex<Vec<SeenFile>>,
    has_changed: AtomicBool,
}

/// The thread ends soon after this is dropped.
pub(crate) struct Watcher(Arc<WatchedFiles>);

impl Watcher {
    pub fn new(wake: Wake) -> Self {
        let shared = Arc::new(WatchedFiles::default());
        let weak = Arc::downgrade(&shared);
        let _ = std::thread::Builder::new().spawn(move || {
            while let Some(watched) = weak.upgrade() {
                let files = watched.files.lock().map(|files| files.clone()).unwrap_or_default();
                if files.iter().any(|(path, seen)| Fingerprint::of(path) != *seen) {
                    watched.has_changed.store(true, Ordering::Relaxed);
                    wake();
                }
                drop(watched);
                std::thread::sleep(POLL_INTERVAL);
            }
        });
        Self(shared)
    }

    pub fn set_files(&self, files: Vec<SeenFile>) {
        if let Ok(mut watched) = self.0.files.lock() {
            *watched = files;
        }
    }

    /// Whether some file has been seen to differ since this was last called.
    pub fn take_has_changed(&self) -> bool {
        self.0.has_changed.swap(false, Ordering::Relaxed)
    }
}
