//! Many runs of a plan, of which only the losses are counted. All sums are whole numbers, so that the result is the
//! same on any number of threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::error::Result;
use crate::grid::Coord;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::engine::play;
use crate::siege::siege_state::SiegeState;
use crate::siege::timeline::Losses;
use crate::siege::{EventKind, Loss, Plan, Step};
use crate::survey::{Heatmap, HeatmapScale};

pub(crate) const MAX_RUNS: u64 = 100_000_000;

/// A plan whose first steps have been played, as far as the first that rolls dice. They are the same in every run,
/// and a march among them costs far more than all the rest.
pub(super) struct PreparedPlan {
    map: Map,
    rest: Plan,
    losses: Losses,
}

impl PreparedPlan {
    pub fn new(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self> {
        let (opening, rest) =
            plan.steps.split_at(plan.steps.iter().take_while(|it| !it.verb.is_attack()).count());
        let mut prepared =
            Self { map: map.clone(), rest: plan.with_steps(rest.to_vec()), losses: Losses::default() };
        play(&mut SiegeState::new(map, &plan.techs), opening, Dice::new(0), plan.rolls, progress, |event| {
            prepared.losses.count(&event);
            event.apply(&mut prepared.map);
        })?;
        Ok(prepared)
    }

    pub fn runner<'a>(&'a self, progress: &'a Progress) -> Runner<'a> {
        Runner { opening: self.losses, ..Runner::new(&self.map, &self.rest, progress) }
    }
}

/// Plays runs on one map, and keeps what the last one cost. Once its `progress` is cancelled a run ends early, so whoever
/// counts the runs asks that afterwards, as [`over_runs`] does.
pub(crate) struct Runner<'a> {
    siege: SiegeState<'a>,
    plan: &'a Plan,
    progress: &'a Progress,
    /// What was lost before the plan's steps.
    opening: Losses,
    pub fallen: Vec<Coord>,
    pub losses: Losses,
}

impl<'a> Runner<'a> {
    pub fn new(map: &'a Map, plan: &'a Plan, progress: &'a Progress) -> Self {
        let (opening, fallen, losses) = Default::default();
        Self { siege: SiegeState::new(map, &plan.techs), plan, progress, opening, fallen, losses }
    }

    pub fn run(&mut self, run: u64) -> &Self {
        self.run_steps(&self.plan.steps, run)
    }

    /// With the plan's dice and techs, but other steps.
    pub fn run_steps(&mut self, steps: &[Step], run: u64) -> &Self {
        self.fallen.clear();
        self.losses = self.opening;
        let dice = Dice::new(self.plan.seed).with(run);
        let _cancelled = play(&mut self.siege, steps, dice, self.plan.rolls, self.progress, |event| {
            self.losses.count(&event);
            self.fallen.extend(matches!(event.kind, EventKind::Fall { .. }).then_some(event.at));
        });
        self
    }
}

/// Shares `runs` out among the threads. Each `start`s with its own state, which `add` counts runs into.
pub(super) fn over_runs<State, T: Default + Send>(
    runs: Range<u64>,
    progress: &Progress,
    start: impl Fn() -> State + Sync,
    add: impl Fn(&mut State, &mut T, u64) + Sync,
    merge: impl Fn(T, T) -> T + Sync,
) -> Result<T> {
    let (count, done) = (runs.end - runs.start, AtomicUsize::new(0));
    let shares = count.min(4 * rayon::current_num_threads() as u64);
    let share = |share: u64| {
        let (mut state, mut sum) = (start(), T::default());
        let [first, end] = [share, share + 1].map(|share| runs.start + count * share / shares);
        // Often enough to show progress, and seldom enough that the threads do not queue for the counter.
        let stride = (count / 256).clamp(1, 256);
        for run in first..end {
            if run % stride == 0 {
                progress.report(done.fetch_add(stride as usize, Ordering::Relaxed), count as usize)?;
            }
            add(&mut state, &mut sum, run);
            progress.check_cancelled()?;
        }
        Ok(sum)
    };
    (0..shares).into_par_iter().map(share).try_reduce(T::default, |one, other| Ok(merge(one, other)))
}

/// A mean, and how well it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    runs: u64,
    sum: i128,
    squares: i128,
}

impl Estimate {
    pub(super) fn add(&mut self, value: i64) {
        *self = self.merge(Self { runs: 1, sum: value.into(), squares: i128::from(value).pow(2) });
    }

    pub(super) fn merge(self, other: Self) -> Self {
        Self {
            runs: self.runs + other.runs,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    /// Of a thing that happened in `times` of `runs`.
    pub fn chance(times: u64, runs: u64) -> Self {
        Self { runs, sum: times.into(), squares: times.into() }
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.runs.max(1) as f64
    }

    pub fn standard_error(self) -> f64 {
        let runs = self.runs.max(1) as f64;
        let variance = (self.squares as f64 - runs * self.mean() * self.mean()) / (runs - 1.0).max(1.0);
        (variance.max(0.0) / runs).sqrt()
    }

    pub fn json(self) -> serde_json::Value {
        serde_json::json!({"mean": self.mean(), "stderr": self.standard_error()})
    }
}

/// With two decimals or three, unless asked for others.
impl std::fmt::Display for Estimate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_fine = (f64::EPSILON..0.005).contains(&self.standard_error());
        let (decimals, sign) = (
            out.precision().unwrap_or(2 + usize::from(is_fine)),
            if out.sign_plus() && self.sum > 0 { "+" } else { "" },
        );
        write!(out, "{sign}{:.decimals$} ± {:.decimals$}", self.mean(), self.standard_error())
    }
}

/// The runs that had one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bin {
    pub runs: u64,
    pub first_run: u64,
}

/// How much of one thing each run lost.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Histogram {
    pub mean: Estimate,
    pub bins: BTreeMap<usize, Bin>,
}

/// Some sizes of a histogram.
pub(crate) struct HistogramBar {
    pub sizes: Range<usize>,
    /// Of all runs.
    pub share: Estimate,
    pub first_run: u64,
}

impl HistogramBar {
    pub fn label(&self) -> String {
        let (least, most) = (self.sizes.start, self.sizes.end - 1);
        if least == most { least.to_string() } else { format!("{least} to {most}") }
    }
}

impl Histogram {
    pub const PERCENTILES: [u64; 3] = [50, 90, 99];

    fn count(&mut self, size: usize, new: Bin) {
        let bin = self.bins.entry(size).or_insert(Bin { runs: 0, ..new });
        *bin = Bin { runs: bin.runs + new.runs, first_run: bin.first_run.min(new.first_run) };
    }

    /// The least size that so many runs in a hundred do not pass.
    pub fn percentile(&self, percent: u64) -> usize {
        let mut runs = 0;
        let is_enough = |(_, bin): &(&usize, &Bin)| {
            runs += bin.runs;
            100 * runs >= percent * self.mean.runs
        };
        self.bins.iter().find(is_enough).map_or(0, |(size, _)| *size)
    }

    /// The largest size, and a run that had it.
    pub fn worst(&self) -> (usize, u64) {
        self.bins.last_key_value().map_or((0, 0), |(size, bin)| (*size, bin.first_run))
    }

    /// Each of `width` sizes, and none that is empty.
    pub fn bars(&self, width: usize) -> Vec<HistogramBar> {
        let bar = |start: usize| {
            let bins = self.bins.range(start..start + width).map(|(_, bin)| bin);
            let share = Estimate::chance(bins.clone().map(|bin| bin.runs).sum(), self.mean.runs);
            Some(HistogramBar {
                sizes: start..start + width,
                share,
                first_run: bins.map(|bin| bin.first_run).min()?,
            })
        };
        (0..=self.worst().0).step_by(width).filter_map(bar).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Odds {
    tallies: [Histogram; Loss::ALL.len()],
    falls: FxHashMap<Coord, u64>,
}

impl Odds {
    /// Of the plan's `runs`, counted from 0.
    pub fn of(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self> {
        OddsComparison::of(None, (map, plan), 0..plan.runs, progress).map(|comparison| comparison.after)
    }

    pub fn runs(&self) -> u64 {
        self.tallies[0].mean.runs
    }

    pub fn histogram(&self, loss: Loss) -> &Histogram {
        &self.tallies[loss as usize]
    }

    pub fn chance(&self, at: Coord) -> f64 {
        self.falls.get(&at).map_or(0.0, |falls| *falls as f64 / self.runs() as f64)
    }

    /// The chance of falling of each column that ever fell.
    pub fn hexes(&self) -> BTreeMap<Coord, f64> {
        self.falls.keys().map(|at| (*at, self.chance(*at))).collect()
    }

    pub fn heatmap(&self) -> Heatmap {
        let hexes = self.hexes();
        Heatmap::new("Chance of falling".into(), HeatmapScale::Chance, move |_, at| hexes.get(&at).copied())
    }

    pub(super) fn add(&mut self, runner: &Runner<'_>, run: u64) {
        for (tally, size) in self.tallies.iter_mut().zip(Loss::ALL.map(|loss| runner.losses.of(loss))) {
            tally.mean.add(size as i64);
            tally.count(size, Bin { runs: 1, first_run: run });
        }
        runner.fallen.iter().for_each(|at| *self.falls.entry(*at).or_default() += 1);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (tally, other) in self.tallies.iter_mut().zip(other.tallies) {
            tally.mean = tally.mean.merge(other.mean);
            other.bins.into_iter().for_each(|(size, bin)| tally.count(size, bin));
        }
        other.falls.into_iter().for_each(|(at, falls)| *self.falls.entry(at).or_default() += falls);
        self
    }
}

/// The odds of a siege, and perhaps those of another on the same dice.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OddsComparison {
    pub before: Odds,
    pub after: Odds,
    /// Taken run by run, which is far sharper than the difference of the two means.
    pub changes: [Estimate; Loss::ALL.len()],
}

impl OddsComparison {
    /// `before` is played with the dice of `after`.
    pub fn of(
        before: Option<(&Map, &Plan)>,
        after: (&Map, &Plan),
        runs: Range<u64>,
        progress: &Progress,
    ) -> Result<Self> {
        let before = before
            .map(|(map, plan)| PreparedPlan::new(map, &plan.with_dice_of(after.1), progress))
            .transpose()?;
        let after = PreparedPlan::new(after.0, after.1, progress)?;
        let start = || (before.as_ref().map(|before| before.runner(progress)), after.runner(progress));
        let add = |(before, after): &mut (Option<Runner<'_>>, Runner<'_>), sum: &mut Self, run| {
            sum.after.add(after.run(run), run);
            if let Some(before) = before {
                sum.before.add(before.run(run), run);
                for (change, loss) in sum.changes.iter_mut().zip(Loss::ALL) {
                    change.add(after.losses.of(loss) as i64 - before.losses.of(loss) as i64);
                }
            }
        };
        over_runs(runs, progress, start, add, Self::merge)
    }

    pub fn merge(self, other: Self) -> Self {
        let changes = std::array::from_fn(|loss| self.changes[loss].merge(other.changes[loss]));
        Self { before: self.before.merge(other.before), after: self.after.merge(other.after), changes }
    }

    /// By how much each column's chance of falling has changed.
    pub fn heatmap(&self) -> Heatmap {
        let all = self.before.falls.keys().chain(self.after.falls.keys());
        let changes = all.map(|at| (*at, self.after.chance(*at) - self.before.chance(*at)));
        let changes: FxHashMap<_, _> = changes.filter(|(_, change)| change.abs() >= 0.005).collect();
        let most = changes.values().map(|change| change.abs()).fold(0.01, f64::max);
        Heatmap::new("Chance of falling, B less A".into(), HeatmapScale::Change(most), move |_, at| {
            changes.get(&at).copied()
        })
    }
}
