//! Judging the expectations that are about turns. Each is a question to a run, which is put to one run or to many.

use std::sync::OnceLock;

use super::Estimate;
use super::many_runs::sum_over_runs;
use crate::error::{Cancelled, Error, Result};
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::turns::{Moment, Probe, Run, Setup, Summary};
use crate::siege::{Bounds, Expectation, Plan};

/// The setups of a timed plan. Its own run may have forced rolls and the runs of its odds never do, so each needs a
/// setup.
pub(super) struct TimedSetups {
    own_run: Setup,
    odds: Setup,
}

fn probes_of(expectation: &Expectation) -> Vec<Probe> {
    if let Expectation::By { that, .. } | Expectation::ChanceBy { that, .. } = expectation {
        vec![Probe::Holds(that.clone())]
    } else if let Expectation::On { turn, that } = expectation {
        vec![Probe::HoldsAfter(*turn, that.clone())]
    } else if let Expectation::Before { first, second } | Expectation::ChanceBefore { first, second, .. } =
        expectation
    {
        vec![Probe::Holds(first.clone()), Probe::Holds(second.clone())]
    } else {
        Vec::new()
    }
}

/// Says whether one run meets the expectation. `summary` holds the run's answers to the expectation's [`probes_of`].
fn is_met(expectation: &Expectation, summary: &Summary, map: &Map) -> bool {
    let last_turn = if let Expectation::By { turn, .. }
    | Expectation::ChanceBy { turn, .. }
    | Expectation::Wins { turn: Some(turn), .. } = expectation
    {
        *turn
    } else {
        u32::MAX
    };
    if let Expectation::Wins { player, .. } | Expectation::ChanceToWin { player, .. } = expectation {
        let has_won =
            map.player(player).is_some_and(|player| summary.ending.winners().contains(player.side()));
        return has_won && summary.last_turn <= last_turn;
    }
    match summary.probes[..] {
        [Some(moment)] => moment.turn <= last_turn,
        [Some(first), second] => second.is_none_or(|second| first < second),
        _ => false,
    }
}

fn describe_run(expectation: &Expectation, summary: &Summary, map: &Map) -> String {
    let when = |moment: Option<Moment>| {
        moment.map_or("never holds".into(), |moment| format!("holds on turn {}", moment.turn))
    };
    match summary.probes[..] {
        [moment] if matches!(expectation, Expectation::On { .. }) => {
            if moment.is_some() { "the condition holds" } else { "the condition does not hold" }.into()
        }
        [moment] => format!("it {}", when(moment)),
        [first, second] => format!("the first condition {}, and the second {}", when(first), when(second)),
        _ => format!("{} on turn {}", summary.ending.describe(map), summary.last_turn),
    }
}

impl TimedSetups {
    pub fn new(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self, Cancelled> {
        Ok(Self {
            own_run: Setup::new(map, plan, progress)?,
            odds: Setup::new(map, &plan.for_odds(), progress)?,
        })
    }

    /// Says whether an expectation about turns holds, and describes what actually happened.
    pub fn judge(&self, expectation: &Expectation, progress: &Progress) -> Result<(bool, String)> {
        let Setup { map, plan, .. } = &self.own_run;
        let probes = probes_of(expectation);
        if let Expectation::ChanceBy { over, under, .. }
        | Expectation::ChanceBefore { over, under, .. }
        | Expectation::ChanceToWin { over, under, .. } = expectation
        {
            let error = OnceLock::new();
            let add_run = |run: &mut Run<'_>, sum: &mut Estimate, number| {
                if error.get().is_none() && run.play(number, &probes).is_ok() {
                    sum.add(is_met(expectation, &run.summary, map).into());
                    if let Some(stopped) = run.summary.error.take() {
                        error.get_or_init(|| stopped);
                    }
                }
            };
            let chance = sum_over_runs(
                0..plan.runs,
                progress,
                || Run::new(&self.odds, progress),
                add_run,
                Estimate::merge,
            )?;
            if let Some(error) = error.into_inner() {
                return Err(Error::new(error));
            }
            return Ok((Bounds(*over, *under).hold(chance.mean()), chance.describe_share()));
        }
        let mut run = Run::new(&self.own_run, progress);
        run.play(plan.run, &probes)?;
        Ok((is_met(expectation, &run.summary, map), describe_run(expectation, &run.summary, map)))
    }
}
