//! The odds of a plan over many runs: how much is lost, and how often each column falls.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::many_runs::{PreparedPlan, Runner, sum_over_runs};
use super::statistics::{Estimate, Histogram};
use super::timed_odds::{TimedOdds, milestones};
use crate::error::{Error, Result};
use crate::grid::Coord;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{Loss, Plan};
use crate::survey::{Heatmap, HeatmapScale};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Odds {
    /// The histograms are in the order of [`Loss::ALL`].
    histograms: [Histogram; Loss::ALL.len()],
    /// For each column that fell in any run, the number of runs in which it fell.
    falls: FxHashMap<Coord, u64>,
    /// The odds that concern turns. They are empty unless the plan is timed.
    pub timed: TimedOdds,
}

impl Odds {
    /// Plays as many runs as the plan asks for, counted from 0.
    pub fn of(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self> {
        OddsComparison::of(None, (map, plan), 0..plan.runs, progress).map(|comparison| comparison.after)
    }

    pub fn runs(&self) -> u64 {
        self.histogram(Loss::Columns).mean.runs()
    }

    pub fn histogram(&self, loss: Loss) -> &Histogram {
        &self.histograms[loss.index()]
    }

    /// Gives the chance that a column falls.
    pub fn chance(&self, at: Coord) -> f64 {
        self.falls.get(&at).map_or(0.0, |falls| *falls as f64 / self.runs() as f64)
    }

    /// Gives each column that ever fell, with its chance of falling.
    pub fn hexes(&self) -> BTreeMap<Coord, f64> {
        self.falls.keys().map(|at| (*at, self.chance(*at))).collect()
    }

    pub fn heatmap(&self) -> Heatmap {
        let hexes = self.hexes();
        Heatmap::new("Chance of falling".into(), HeatmapScale::Chance, move |_, at| hexes.get(&at).copied())
    }

    /// Counts the `run` that `runner` has just played.
    pub(super) fn add(&mut self, runner: &Runner<'_>, run: u64) {
        for (histogram, loss) in self.histograms.iter_mut().zip(Loss::ALL) {
            histogram.add(runner.losses.of(loss), run);
        }
        if let Some(summary) = runner.summary() {
            self.timed.add(summary, run);
        }
        for &at in &runner.fallen {
            *self.falls.entry(at).or_default() += 1;
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (histogram, other) in self.histograms.iter_mut().zip(other.histograms) {
            histogram.merge(other);
        }
        self.timed.merge(other.timed);
        for (at, falls) in other.falls {
            *self.falls.entry(at).or_default() += falls;
        }
        self
    }
}

/// The odds of a siege and, if there is a second siege to compare it with, that siege's odds on the same dice.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OddsComparison {
    pub before: Odds,
    pub after: Odds,
    /// The change in each of [`Loss::ALL`] is taken run by run, which is far more precise than the difference of the two
    /// means.
    pub changes: [Estimate; Loss::ALL.len()],
}

impl OddsComparison {
    /// Plays the `runs` of both sieges, with the dice of the siege `after`. It fails with the
    /// [`crate::siege::RunError`] of the first run that is stopped short.
    pub fn of(
        before: Option<(&Map, &Plan)>,
        after: (&Map, &Plan),
        runs: Range<u64>,
        progress: &Progress,
    ) -> Result<Self> {
        let (map_after, plan_after) = after;
        let prepare = |map, plan: &Plan| {
            let milestones = milestones(map, plan);
            PreparedPlan::new(map, plan, progress)
                .map(|prepared| (prepared.with_probes(milestones.probes.clone()), milestones))
        };
        let before = before.map(|(map, plan)| prepare(map, &plan.with_dice_of(plan_after))).transpose()?;
        let (before, milestones_before) = before.unzip();
        let (after, milestones_after) = prepare(map_after, plan_after)?;
        let new_runners = || (before.as_ref().map(|before| before.runner(progress)), after.runner(progress));
        let add_run = |(before, after): &mut (Option<Runner<'_>>, Runner<'_>), sum: &mut Self, run| {
            if sum.after.timed.error.is_some() || sum.before.timed.error.is_some() {
                return;
            }
            sum.after.add(after.run(run), run);
            if let Some(before) = before {
                sum.before.add(before.run(run), run);
                for (change, loss) in sum.changes.iter_mut().zip(Loss::ALL) {
                    change.add(after.losses.of(loss) as i64 - before.losses.of(loss) as i64);
                }
            }
        };
        let mut comparison = sum_over_runs(runs, progress, new_runners, add_run, Self::merge)?;
        if let Some((_, error)) = comparison.after.timed.error.take().or(comparison.before.timed.error.take())
        {
            return Err(Error::new(error));
        }
        comparison.before.timed.name_milestones(milestones_before.unwrap_or_default());
        comparison.after.timed.name_milestones(milestones_after);
        Ok(comparison)
    }

    pub fn merge(self, other: Self) -> Self {
        let changes = std::array::from_fn(|index| self.changes[index].merge(other.changes[index]));
        Self { before: self.before.merge(other.before), after: self.after.merge(other.after), changes }
    }

    /// Shows by how much each column's chance of falling has changed.
    pub fn heatmap(&self) -> Heatmap {
        /// A smaller change would be marked as 0 points.
        const MIN_SHOWN_CHANGE: f64 = 0.005;
        let columns = self.before.falls.keys().chain(self.after.falls.keys());
        let changes: FxHashMap<_, _> = columns
            .map(|at| (*at, self.after.chance(*at) - self.before.chance(*at)))
            .filter(|(_, change)| change.abs() >= MIN_SHOWN_CHANGE)
            .collect();
        let largest = changes.values().map(|change| change.abs()).fold(0.01, f64::max);
        Heatmap::new("Chance of falling, B minus A".into(), HeatmapScale::Change(largest), move |_, at| {
            changes.get(&at).copied()
        })
    }
}
