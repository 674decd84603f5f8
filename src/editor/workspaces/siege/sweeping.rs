//! The Sweep page's form, and its sweep, which is played in rounds of ever more runs so that its figures sharpen.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::editor::jobs::{Job, JobStarter};
use crate::error::Result;
use crate::progress::Progress;
use crate::sweep::{Layout, Rows, Siege, Sweep};

const FIRST_RUNS: u64 = 200;
/// A job ends after the case with which it has taken so long, and its figures are shown.
const TIME_OF_JOB: Duration = Duration::from_millis(150);

/// The things to vary, each as a key and its values as the user has typed them.
pub(crate) type SweepForm = Vec<[String; 2]>;

/// How far a sweep has come. The cases before `case` have had the runs of this round.
#[derive(Clone, Default)]
struct Played {
    rows: Rows,
    earlier_runs: u64,
    case: usize,
}

impl Played {
    fn runs_after_round(&self, sweep: &Sweep) -> u64 {
        (4 * self.earlier_runs).max(FIRST_RUNS).min(sweep.most_runs())
    }

    fn go_on(mut self, sweep: &Sweep, progress: &Progress) -> Result<Self> {
        let started = Instant::now();
        if self.rows.0.is_empty() {
            sweep.check_values(progress)?;
        }
        loop {
            let runs = self.earlier_runs..self.runs_after_round(sweep);
            self.rows.play(sweep, self.case, runs.clone(), progress)?;
            self.case = (self.case + 1) % sweep.case_count();
            if self.case == 0 {
                self.earlier_runs = runs.end;
            }
            if self.case == 0 || started.elapsed() > TIME_OF_JOB {
                return Ok(self);
            }
        }
    }
}

pub(crate) struct RunningSweep {
    pub sweep: Arc<Sweep>,
    pub layout: Layout,
    played: Played,
    job: Option<Job<Played>>,
    is_stopped: bool,
    pub error: Option<String>,
    /// The case that the user has opened last, and the job that makes it.
    pub opened: Option<usize>,
    pub opening: Option<Job<Siege>>,
}

impl RunningSweep {
    pub fn new(sweep: Sweep) -> Self {
        let layout = Layout::of(&sweep);
        let (sweep, played) = (Arc::new(sweep), Played::default());
        Self { sweep, layout, played, job: None, is_stopped: false, error: None, opened: None, opening: None }
    }

    pub fn rows(&self) -> &Rows {
        &self.played.rows
    }

    /// The share of all runs that have been played, while more are being played.
    pub fn progress(&self) -> Option<f32> {
        let Played { earlier_runs, case, .. } = self.played;
        let of_round = (self.played.runs_after_round(&self.sweep) - earlier_runs) as f32;
        let runs = earlier_runs as f32 + of_round * case as f32 / self.sweep.case_count() as f32;
        (!self.is_stopped && earlier_runs < self.sweep.most_runs())
            .then(|| runs / self.sweep.most_runs() as f32)
    }

    pub fn stop(&mut self) {
        self.job = None;
        self.is_stopped = true;
    }

    /// Takes in the figures of a job that has ended, and starts the next.
    pub fn refresh(&mut self, jobs: &JobStarter<'_>) {
        match self.job.as_ref().and_then(Job::poll) {
            Some(Ok(played)) => {
                self.played = played;
                self.job = None;
            }
            Some(Err(error)) => {
                self.error = (!error.is_cancelled()).then(|| error.to_string());
                self.stop();
            }
            None => {}
        }
        if let Some(done) = self.progress().filter(|_| self.job.is_none()) {
            let (sweep, played) = (Arc::clone(&self.sweep), self.played.clone());
            self.job =
                Some(jobs.with_share(done..done).start(move |progress| played.go_on(&sweep, progress)));
        }
    }
}
