//! A value that is computed from a map in the background, and again whenever the map changes.
//!
//! At most one job runs for a value. The last result stays readable while the next is computed, together with the
//! map and the key that it was made from, so that a reader can tell whether it is stale.

use std::time::Duration;

use super::job::Job;
use super::registry::JobStarter;
use crate::error::Result;
use crate::map::Map;
use crate::progress::Progress;

/// A job younger than this may finish although it is stale, so that a small map is followed while it changes.
const GRACE_PERIOD: Duration = Duration::from_millis(300);

struct Inputs<Key> {
    map: Map,
    key: Key,
}

impl<Key: PartialEq> Inputs<Key> {
    fn are(&self, map: &Map, key: &Key) -> bool {
        self.key == *key && self.map.is_copy_of(map)
    }
}

/// `Key` is whatever the value depends on beside the map.
pub(crate) struct Derived<T, Key = ()> {
    finished: Option<(Inputs<Key>, Result<T>)>,
    running: Option<(Inputs<Key>, Job<T>)>,
}

impl<T, Key> Default for Derived<T, Key> {
    fn default() -> Self {
        Self { finished: None, running: None }
    }
}

impl<T: Send + 'static, Key: Clone + PartialEq + Send + 'static> Derived<T, Key> {
    /// The last result, with the map and the key that it was made from.
    pub fn latest(&self) -> Option<(&Map, &Key, &Result<T>)> {
        self.finished.as_ref().map(|(inputs, result)| (&inputs.map, &inputs.key, result))
    }

    /// The last value, with the map that it was made from. It may be stale.
    pub fn value(&self) -> Option<(&Map, &T)> {
        let (map, _, result) = self.latest()?;
        Some((map, result.as_ref().ok()?))
    }

    /// The value, if it was made from exactly this map and key.
    pub fn current(&self, map: &Map, key: &Key) -> Option<&T> {
        let (inputs, result) = self.finished.as_ref()?;
        if inputs.are(map, key) { result.as_ref().ok() } else { None }
    }

    /// Whether there is a result, and it was made from another map or key than these.
    pub fn is_stale(&self, map: &Map, key: &Key) -> bool {
        self.finished.as_ref().is_some_and(|(inputs, _)| !inputs.are(map, key))
    }

    /// How much of the running job is done, if one is running.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|(_, job)| job.fraction())
    }

    /// Whether a job has run for long enough that a user would notice.
    pub fn is_slow(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, job)| job.age() > GRACE_PERIOD / 2)
    }

    /// Takes a finished job's result, and starts `compute` if the value is not that of `map` and `key`.
    pub(in crate::editor) fn refresh(
        &mut self,
        map: &Map,
        key: &Key,
        jobs: &JobStarter<'_>,
        compute: impl FnOnce(&Map, &Key, &Progress) -> Result<T> + Send + 'static,
    ) {
        if let Some(result) = self.running.as_ref().and_then(|(_, job)| job.poll()) {
            let new = self.running.take().map(|(inputs, _)| (inputs, result));
            if let Some(old) = std::mem::replace(&mut self.finished, new) {
                // Freeing a large value would hold up the frame.
                rayon::spawn(move || drop(old));
            }
        }
        if self.finished.as_ref().is_some_and(|(inputs, _)| inputs.are(map, key)) {
            self.running = None;
            return;
        }
        if let Some((inputs, job)) = &self.running
            && (job.age() < GRACE_PERIOD || inputs.are(map, key))
        {
            return;
        }
        let stale = self.running.take().map(|(_, job)| job);
        if let Some(stale) = &stale {
            stale.cancel();
        }
        let inputs = Inputs { map: map.clone(), key: key.clone() };
        let job = jobs.start(move |progress| {
            // A stale job takes a while to notice that it is cancelled. If the next one began meanwhile, a run of
            // edits on a large map would pile up threads, each with its memory.
            if let Some(stale) = stale {
                let _ = stale.wait();
            }
            progress.check_cancelled()?;
            compute(&inputs.map, &inputs.key, progress)
        });
        self.running = Some((Inputs { map: map.clone(), key: key.clone() }, job));
    }

    /// Refreshes the value for the `wanted` map and key, or clears it if nothing is wanted.
    pub(in crate::editor) fn refresh_or_clear(
        &mut self,
        wanted: Option<(&Map, Key)>,
        jobs: &JobStarter<'_>,
        compute: impl FnOnce(&Map, &Key, &Progress) -> Result<T> + Send + 'static,
    ) {
        match wanted {
            Some((map, key)) => self.refresh(map, &key, jobs, compute),
            None => self.clear(),
        }
    }

    /// Cancels the job, and frees the value.
    pub(in crate::editor) fn clear(&mut self) {
        *self = Self::default();
    }
}
