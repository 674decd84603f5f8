//! A plan's odds, run in ever larger batches so that they can be shown as they sharpen.

use std::sync::Arc;

use crate::editor::jobs::{Job, JobStarter};
use crate::map::Map;
use crate::siege::{OddsComparison, Plan, ShotsNeeded, shots_needed};
use crate::survey::Heatmap;

const FIRST_BATCH: u64 = 250;
const LARGEST_BATCH: u64 = 64_000;

type Siege = (Map, Plan);

struct CountedOdds {
    odds: OddsComparison,
    shots: Vec<ShotsNeeded>,
    heat: Arc<Heatmap>,
}

#[derive(Default)]
pub(crate) struct ProgressiveOdds {
    /// What it is compared with, and the siege itself.
    source: Option<(Option<Siege>, Siege)>,
    /// It stays in view until the first batch of a new source is there.
    latest: Option<CountedOdds>,
    /// How many runs of this source are counted.
    runs: u64,
    job: Option<Job<CountedOdds>>,
    is_stopped: bool,
}

impl ProgressiveOdds {
    pub fn latest(&self) -> Option<&OddsComparison> {
        self.latest.as_ref().map(|latest| &latest.odds)
    }

    /// The odds, once some runs of the siege as it is now are counted.
    pub fn current(&self) -> Option<&OddsComparison> {
        self.latest().filter(|_| self.runs > 0)
    }

    pub fn shots(&self) -> &[ShotsNeeded] {
        self.latest.as_ref().map_or(&[], |latest| &latest.shots)
    }

    pub fn heat(&self) -> Option<&Arc<Heatmap>> {
        self.latest.as_ref().map(|latest| &latest.heat)
    }

    pub fn progress(&self) -> Option<f32> {
        let (_, (_, plan)) = self.source.as_ref().filter(|_| self.job.is_some())?;
        Some(self.runs as f32 / plan.runs as f32)
    }

    /// Until something changes.
    pub fn stop(&mut self) {
        (self.job, self.is_stopped) = (None, true);
    }

    pub fn rest(&mut self) {
        *self = Self::default();
    }

    pub fn follow(&mut self, baseline: Option<&Siege>, map: &Map, plan: &Plan, jobs: &JobStarter<'_>) {
        let (baseline, siege) =
            (baseline.map(|(map, plan)| (map.clone(), plan.for_odds())), (map.clone(), plan.for_odds()));
        if self.job.as_ref().is_some_and(Job::is_stopped) {
            self.stop();
        }
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            (self.job, self.is_stopped, self.latest) = (None, result.is_err(), result.ok());
            self.runs = self.latest().map_or(0, |odds| odds.after.runs());
        }
        let is_same = |one: &Siege, other: &Siege| one.0.is_copy_of(&other.0) && one.1 == other.1;
        let (is_current, is_same_kind) =
            self.source.as_ref().map_or((false, false), |(old_baseline, old)| {
                let is_same_kind = old_baseline.is_some() == baseline.is_some();
                (
                    is_same_kind
                        && is_same(old, &siege)
                        && old_baseline.iter().zip(&baseline).all(|(a, b)| is_same(a, b)),
                    is_same_kind,
                )
            });
        if !is_current {
            let latest = self.latest.take().filter(|_| is_same_kind);
            *self = Self { source: Some((baseline.clone(), siege.clone())), latest, ..Self::default() };
        }
        if self.job.is_some() || self.is_stopped || self.runs >= plan.runs {
            return;
        }
        let runs = self.runs..plan.runs.min(self.runs + self.runs.clamp(FIRST_BATCH, LARGEST_BATCH));
        let so_far = self.current().cloned().unwrap_or_default();
        let done = self.runs as f32 / plan.runs as f32;
        self.job = Some(jobs.with_share(done..done).start(move |progress| {
            let (before, (map, plan)) = (baseline.as_ref().map(|(map, plan)| (map, plan)), &siege);
            let odds = so_far.merge(OddsComparison::of(before, (map, plan), runs, progress)?);
            let heat = Arc::new(if before.is_some() { odds.heatmap() } else { odds.after.heatmap() });
            Ok(CountedOdds { odds, shots: shots_needed(map, plan), heat })
        }));
    }
}
