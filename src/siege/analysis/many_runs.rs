//! Playing many runs of a plan, of which only the losses are kept, and sharing those runs out among the threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::dice::Dice;
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::losses::Losses;
use crate::siege::playing::play;
use crate::siege::siege_state::SiegeState;
use crate::siege::turns::{Probe, Run, Setup, Summary};
use crate::siege::{EventKind, Plan, Step};

/// A plan whose steps before its first attack have been played. Those steps are the same in every run, and a march
/// among them costs far more than all the rest.
pub(super) struct PreparedPlan {
    map: Map,
    remaining: Plan,
    losses: Losses,
    /// For a timed plan, its setup and the probes (the questions that are put to each run).
    timed: Option<(Setup, Vec<Probe>)>,
}

impl PreparedPlan {
    pub fn new(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self, Cancelled> {
        let first_attack = plan.steps.iter().take_while(|step| !step.verb.is_attack()).count();
        let (opening, remaining) = plan.steps.split_at(first_attack);
        let mut prepared = Self {
            map: map.clone(),
            remaining: plan.with_steps(remaining.to_vec()),
            losses: Losses::default(),
            timed: if plan.is_timed() { Some((Setup::new(map, plan, progress)?, Vec::new())) } else { None },
        };
        play(&mut SiegeState::new(map, &plan.techs), opening, Dice::new(0), plan.rolls, progress, |event| {
            prepared.losses.count(&event);
            event.apply(&mut prepared.map);
        })?;
        Ok(prepared)
    }

    /// Sets the probes of a timed plan.
    pub fn with_probes(mut self, probes: Vec<Probe>) -> Self {
        self.timed = self.timed.map(|(setup, _)| (setup, probes));
        self
    }

    pub fn runner<'a>(&'a self, progress: &'a Progress) -> Runner<'a> {
        let timed = self
            .timed
            .as_ref()
            .map(|(setup, probes)| (Box::new(Run::new(setup, progress)), probes.as_slice()));
        Runner { earlier_losses: self.losses, timed, ..Runner::new(&self.map, &self.remaining, progress) }
    }
}

/// Plays runs on one map, and keeps the losses of the last one. Once its `progress` is cancelled a run ends early, so
/// whoever counts the runs must check for that afterwards, as [`sum_over_runs`] does.
pub(crate) struct Runner<'a> {
    state: SiegeState<'a>,
    plan: &'a Plan,
    progress: &'a Progress,
    /// The losses of the steps that were played beforehand. They count in every run.
    earlier_losses: Losses,
    timed: Option<(Box<Run<'a>>, &'a [Probe])>,
    pub fallen: Vec<Coord>,
    pub losses: Losses,
}

impl<'a> Runner<'a> {
    /// Makes a runner for a plan of steps. A runner for a timed plan comes from a [`PreparedPlan`].
    pub fn new(map: &'a Map, plan: &'a Plan, progress: &'a Progress) -> Self {
        Self {
            state: SiegeState::new(map, &plan.techs),
            plan,
            progress,
            earlier_losses: Losses::default(),
            timed: None,
            fallen: Vec::new(),
            losses: Losses::default(),
        }
    }

    pub fn run(&mut self, run: u64) -> &Self {
        let Some((timed, probes)) = &mut self.timed else { return self.run_steps(&self.plan.steps, run) };
        let _cancelled = timed.play(run, probes);
        timed.fallen().clone_into(&mut self.fallen);
        self.losses = timed.losses();
        self
    }

    /// Plays a run, and gives the map as it is after that run.
    pub(super) fn map_after(&mut self, run: u64) -> Map {
        if let Some((timed, probes)) = &mut self.timed {
            let _cancelled = timed.play(run, probes);
            return timed.map_after();
        }
        let mut map = self.state.map.clone();
        let dice = Dice::new(self.plan.seed).with(run);
        let _cancelled =
            play(&mut self.state, &self.plan.steps, dice, self.plan.rolls, self.progress, |event| {
                event.apply(&mut map);
            });
        map
    }

    /// Gives the summary of the last run, if the plan is timed.
    pub(super) fn summary(&self) -> Option<&Summary> {
        self.timed.as_ref().map(|(timed, _)| &timed.summary)
    }

    /// Plays other steps with the plan's dice and techs.
    pub fn run_steps(&mut self, steps: &[Step], run: u64) -> &Self {
        self.fallen.clear();
        self.losses = self.earlier_losses;
        let dice = Dice::new(self.plan.seed).with(run);
        let _cancelled = play(&mut self.state, steps, dice, self.plan.rolls, self.progress, |event| {
            self.losses.count(&event);
            if matches!(event.kind, EventKind::Fall { .. }) {
                self.fallen.push(event.at);
            }
        });
        self
    }
}

/// Shares `runs` out among the threads. Each share gets its own worker from `new_worker` and its own sum, `add_run`
/// plays one run into that sum, and `merge` joins two sums. The result is the same on any number of threads as long
/// as the sums are exact, as whole numbers are.
pub(super) fn sum_over_runs<Worker, Sum: Default + Send>(
    runs: Range<u64>,
    progress: &Progress,
    new_worker: impl Fn() -> Worker + Sync,
    add_run: impl Fn(&mut Worker, &mut Sum, u64) + Sync,
    merge: impl Fn(Sum, Sum) -> Sum + Sync,
) -> Result<Sum, Cancelled> {
    let run_count = runs.end - runs.start;
    let share_count = run_count.min(4 * rayon::current_num_threads() as u64);
    let runs_done = AtomicUsize::new(0);
    // Progress is reported often enough to be seen, and seldom enough that the threads do not queue for the counter.
    let stride = (run_count / 256).clamp(1, 256);
    let first_run_of = |share: u64| runs.start + run_count * share / share_count;
    let sum_of_share = |share: u64| {
        let mut worker = new_worker();
        let mut sum = Sum::default();
        for run in first_run_of(share)..first_run_of(share + 1) {
            if run % stride == 0 {
                progress
                    .report(runs_done.fetch_add(stride as usize, Ordering::Relaxed), run_count as usize)?;
            }
            add_run(&mut worker, &mut sum, run);
            progress.check_cancelled()?;
        }
        Ok(sum)
    };
    (0..share_count)
        .into_par_iter()
        .map(sum_of_share)
        .try_reduce(Sum::default, |one, other| Ok(merge(one, other)))
}
