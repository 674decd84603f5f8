//! A plan's odds, counted in ever larger batches of runs so that a rough result can be shown at once.
//!
//! Each batch is one job, which adds its runs to those counted so far. A change to the map or the plan starts again.

use std::sync::Arc;

use crate::editor::jobs::{Job, JobStarter};
use crate::map::Map;
use crate::siege::{OddsComparison, Plan, ShotsNeeded, shots_needed};
use crate::survey::Heatmap;

const MIN_BATCH_RUNS: u64 = 250;
const MAX_BATCH_RUNS: u64 = 64_000;

type Siege = (Map, Plan);

fn is_same_siege((map, plan): &Siege, (other_map, other_plan): &Siege) -> bool {
    map.is_copy_of(other_map) && plan == other_plan
}

struct CountedOdds {
    odds: OddsComparison,
    shots: Vec<ShotsNeeded>,
    heatmap: Arc<Heatmap>,
}

#[derive(Default)]
pub(crate) struct ProgressiveOdds {
    /// The baseline, if the odds are being compared with one, and the siege itself.
    source: Option<(Option<Siege>, Siege)>,
    /// The last result. It stays in view until the first batch of a new source has been counted.
    latest: Option<CountedOdds>,
    /// How many runs of this source are counted.
    runs: u64,
    job: Option<Job<CountedOdds>>,
    is_stopped: bool,
    /// Why the runs of this source cannot be counted.
    error: Option<String>,
}

impl ProgressiveOdds {
    pub fn latest(&self) -> Option<&OddsComparison> {
        self.latest.as_ref().map(|latest| &latest.odds)
    }

    /// The odds, once some runs of the siege as it is now are counted.
    pub fn current(&self) -> Option<&OddsComparison> {
        self.latest().filter(|_| self.runs > 0)
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn shots(&self) -> &[ShotsNeeded] {
        self.latest.as_ref().map_or(&[], |latest| &latest.shots)
    }

    pub fn heatmap(&self) -> Option<&Arc<Heatmap>> {
        self.latest.as_ref().map(|latest| &latest.heatmap)
    }

    /// The share of the runs that are counted, while more are being counted.
    pub fn progress(&self) -> Option<f32> {
        let (_, (_, plan)) = self.source.as_ref().filter(|_| self.job.is_some())?;
        Some(self.runs as f32 / plan.runs as f32)
    }

    /// Counts no more runs until the map or the plan changes.
    pub fn stop(&mut self) {
        self.job = None;
        self.is_stopped = true;
    }

    /// Stops the job and forgets the odds.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Takes in a finished batch, and starts the next.
    pub fn refresh(&mut self, baseline: Option<&Siege>, map: &Map, plan: &Plan, jobs: &JobStarter<'_>) {
        let baseline = baseline.map(|(map, plan)| (map.clone(), plan.for_odds()));
        let siege = (map.clone(), plan.for_odds());
        self.take_finished_batch();
        if !self.has_source(baseline.as_ref(), &siege) {
            self.start_again(baseline.clone(), siege.clone());
        }
        if self.job.is_some() || self.is_stopped || self.runs >= plan.runs {
            return;
        }
        let batch_size = self.runs.clamp(MIN_BATCH_RUNS, MAX_BATCH_RUNS);
        let runs = self.runs..plan.runs.min(self.runs + batch_size);
        let so_far = self.current().cloned().unwrap_or_default();
        let done = self.runs as f32 / plan.runs as f32;
        self.job = Some(jobs.with_share(done..done).start(move |progress| {
            let before = baseline.as_ref().map(|(map, plan)| (map, plan));
            let (map, plan) = &siege;
            let odds = so_far.merge(OddsComparison::of(before, (map, plan), runs, progress)?);
            let heatmap = Arc::new(if before.is_some() { odds.heatmap() } else { odds.after.heatmap() });
            Ok(CountedOdds { odds, shots: shots_needed(map, plan), heatmap })
        }));
    }

    fn take_finished_batch(&mut self) {
        if self.job.as_ref().is_some_and(Job::is_stopped) {
            self.stop();
        }
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            self.job = None;
            self.is_stopped = result.is_err();
            self.error = result
                .as_ref()
                .err()
                .filter(|error| !error.is_cancelled())
                .map(|error| format!("A run stopped with an error: {error}"));
            self.latest = result.ok();
            self.runs = self.latest().map_or(0, |odds| odds.after.runs());
        }
    }

    fn has_source(&self, baseline: Option<&Siege>, siege: &Siege) -> bool {
        let Some((old_baseline, old_siege)) = &self.source else { return false };
        let is_same_baseline = match (old_baseline, baseline) {
            (Some(old), Some(new)) => is_same_siege(old, new),
            (None, None) => true,
            (Some(_), None) | (None, Some(_)) => false,
        };
        is_same_baseline && is_same_siege(old_siege, siege)
    }

    fn start_again(&mut self, baseline: Option<Siege>, siege: Siege) {
        // A comparison cannot stand in for plain odds, nor plain odds for a comparison.
        let is_same_kind = self.source.as_ref().is_some_and(|(old, _)| old.is_some() == baseline.is_some());
        let latest = if is_same_kind { self.latest.take() } else { None };
        *self = Self { source: Some((baseline, siege)), latest, ..Self::default() };
    }
}
