//! A value that is worked out from a map in the background, again whenever the map changes.

use std::time::Duration;

use super::job::{Job, Wake};
use crate::error::{Error, Result};
use crate::map::Map;
use crate::progress::Progress;

/// A quick job may finish even when it is stale, so that a small map is followed as it changes.
const PATIENCE: Duration = Duration::from_millis(300);

/// `Key` is whatever else the value depends on.
pub(crate) struct Derived<T, Key = ()> {
    done: Option<(Map, Key, Result<T>)>,
    running: Option<(Map, Key, Job<T>)>,
}

impl<T, Key> Default for Derived<T, Key> {
    fn default() -> Self {
        Self { done: None, running: None }
    }
}

impl<T: Send + 'static, Key: Clone + PartialEq + Send + 'static> Derived<T, Key> {
    /// The last result, which stays while the next is under way, with what it was made from.
    pub fn latest(&self) -> Option<(&Map, &Key, &Result<T>)> {
        self.done.as_ref().map(|(map, key, value)| (map, key, value))
    }

    pub fn value(&self) -> Option<(&Map, &T)> {
        self.latest().and_then(|(map, _, value)| Some((map, value.as_ref().ok()?)))
    }

    fn is_for(&self, map: &Map, key: &Key) -> bool {
        self.latest().is_some_and(|(source, source_key, _)| source_key == key && source.is_copy_of(map))
    }

    /// The value, if it is that of this very map and key.
    pub fn current(&self, map: &Map, key: &Key) -> Option<&T> {
        self.value().filter(|_| self.is_for(map, key)).map(|(_, value)| value)
    }

    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|(.., job)| job.fraction())
    }

    /// Whether work is under way that a user would notice.
    pub fn is_slow(&self) -> bool {
        self.running.as_ref().is_some_and(|(.., job)| job.age() > PATIENCE / 2)
    }

    pub(super) fn follow(
        &mut self,
        map: &Map,
        key: &Key,
        wake: &Wake,
        work: fn(&Map, &Key, &Progress) -> Result<T>,
    ) {
        if let Some(value) = self.running.as_ref().and_then(|(.., job)| job.poll()) {
            self.done = self.running.take().map(|(map, key, _)| (map, key, value));
        }
        let is_worth_waiting_for = |(source, source_key, job): &(Map, Key, Job<T>)| {
            job.age() < PATIENCE || source_key == key && source.is_copy_of(map)
        };
        if self.is_for(map, key) {
            self.running = None;
        } else if !self.running.as_ref().is_some_and(is_worth_waiting_for) {
            let (source, source_key) = (map.clone(), key.clone());
            // Stale work takes a while to notice that it is cancelled. Were the next to begin meanwhile, a run of
            // edits on a large map would pile up threads, each with its memory.
            let stale = self.running.take().map(|(.., job)| job).inspect(Job::cancel);
            let job = Job::start(wake, move |progress| {
                drop(stale.map(|job| job.wait()));
                progress.check_cancelled()?;
                work(&source, &source_key, progress)
            });
            self.running = Some((map.clone(), key.clone(), job));
        }
    }

    /// Rests while nothing is `wanted`.
    pub(super) fn follow_if(
        &mut self,
        wanted: Option<(&Map, Key)>,
        wake: &Wake,
        work: fn(&Map, &Key, &Progress) -> Result<T>,
    ) {
        match wanted {
            Some((map, key)) => self.follow(map, &key, wake, work),
            None => self.rest(),
        }
    }

    /// Stops the work, and does not start it again for the same map and key.
    pub(super) fn give_up(&mut self) {
        if let Some((map, key, _)) = self.running.take() {
            self.done = Some((map, key, Err(Error::message("Stopped. Change anything to go on"))));
        }
    }

    /// Stops the work, and frees the value.
    pub(super) fn rest(&mut self) {
        *self = Self::default();
    }
}
