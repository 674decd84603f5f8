//! What many runs of a timed plan say: who wins, on which turn, which triggers fire, and what happens first.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::statistics::{Estimate, Histogram};
use crate::id::Id;
use crate::map::{Condition, Map, Names, Order, Referent, Target};
use crate::siege::Plan;
use crate::siege::timed_event::{Ending, RunError};
use crate::siege::turns::{Probe, Summary};

/// The odds follow at most this many milestones, since they compare each with every other.
const MAX_FOLLOWED: usize = 48;

/// The milestones that the odds of a timed plan keep track of.
#[derive(Default)]
pub(super) struct Milestones {
    pub names: Vec<String>,
    pub probes: Vec<Probe>,
    pub contenders: Range<usize>,
}

/// Lists what the odds of a plan follow: the plan's own milestones, the last order of each unit and
/// city, the fall of each column that is fired at, and the first fall and breach of all.
pub(super) fn milestones(map: &Map, plan: &Plan) -> Milestones {
    if !plan.is_timed() {
        return Milestones::default();
    }
    let names = Names::of(map);
    let mut all: Vec<_> = plan
        .milestones
        .iter()
        .map(|(name, condition)| (name.clone(), Probe::Holds(condition.clone())))
        .collect();
    all.push(("The first column falls".into(), Probe::AnyFall));
    all.push(("The first breach opens".into(), Probe::AnyBreach));
    let first_of_orders = all.len();
    let mut targets = BTreeSet::new();
    for (id, orders) in &plan.orders {
        // An order to guard or to patrol never ends, so the order before it is the last one that can end.
        if let Some(last) =
            orders.iter().rposition(|order| !matches!(order, Order::Guard | Order::Patrol { .. }))
        {
            let name =
                format!("{} is done: {}", names.title(Referent::Actor, id), names.describe(&orders[last]));
            all.push((name, Probe::Holds(Condition::Done { unit: id.clone(), order: last as u32 + 1 })));
        }
        for order in orders {
            if let Order::Fire { at: Target::Hex(at), .. } | Order::FireUntilFallen { at: Target::Hex(at) } =
                order
            {
                targets.insert(*at);
            }
        }
    }
    let contenders = if plan.milestones.len() > 1 {
        0..plan.milestones.len()
    } else {
        first_of_orders..all.len().min(MAX_FOLLOWED)
    };
    all.extend(
        targets.into_iter().map(|at| {
            (format!("{at} falls"), Probe::Holds(Condition::Falls { at: Target::Hex(at), count: 0 }))
        }),
    );
    all.truncate(MAX_FOLLOWED);
    let (names, probes) = all.into_iter().unzip();
    Milestones { names, probes, contenders }
}

/// How often each of two milestones comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Race {
    pub first: Estimate,
    pub second: Estimate,
    /// How often both milestones come in the same phase of the same turn.
    pub tie: Estimate,
    pub neither: Estimate,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TimedOdds {
    pub runs: u64,
    /// For each way in which a run can end, the turns on which runs ended in that way.
    pub endings: BTreeMap<Ending, Histogram>,
    /// For each of the scenario's triggers, how often it fired in each run.
    pub firings: Vec<Histogram>,
    pub milestone_names: Vec<String>,
    /// The milestones that a user most likely wants to see raced against each other: the plan's own if it has several,
    /// or else the ends of its orders.
    pub contenders: Range<usize>,
    /// For each milestone, the turn on which it came, over the runs in which it came at all.
    pub milestones: Vec<Histogram>,
    /// For each pair of milestones, at the index `one * milestones.len() + other`: the number of runs in which `one`
    /// came first, and the number in which the two tied.
    pairs: Vec<[u64; 2]>,
    /// The first run that was stopped short, and why.
    pub(super) error: Option<(u64, RunError)>,
}

impl TimedOdds {
    pub(super) fn add(&mut self, summary: &Summary, run: u64) {
        let count = summary.probes.len();
        self.runs += 1;
        self.endings.entry(summary.ending.clone()).or_default().add(summary.last_turn as usize, run);
        self.firings.resize_with(summary.firings.len(), Histogram::default);
        for (histogram, firings) in self.firings.iter_mut().zip(&summary.firings) {
            histogram.add(*firings as usize, run);
        }
        self.milestones.resize_with(count, Histogram::default);
        self.pairs.resize(count * count, [0, 0]);
        for (index, moment) in summary.probes.iter().enumerate() {
            let Some(moment) = moment else { continue };
            self.milestones[index].add(moment.turn as usize, run);
            for ([first, tied], other) in self.pairs[index * count..].iter_mut().zip(&summary.probes) {
                *first += u64::from(other.is_none_or(|other| *moment < other));
                *tied += u64::from(*other == Some(*moment));
            }
        }
        self.note_error(summary.error.clone().map(|error| (run, error)));
    }

    pub(super) fn name_milestones(&mut self, milestones: Milestones) {
        self.milestone_names = milestones.names;
        self.contenders = milestones.contenders;
    }

    fn note_error(&mut self, error: Option<(u64, RunError)>) {
        self.error = self.error.take().into_iter().chain(error).min_by_key(|(run, _)| *run);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        for (ending, turns) in other.endings {
            self.endings.entry(ending).or_default().merge(turns);
        }
        for (own, others) in [(&mut self.firings, other.firings), (&mut self.milestones, other.milestones)] {
            own.resize_with(own.len().max(others.len()), Histogram::default);
            for (histogram, other) in own.iter_mut().zip(others) {
                histogram.merge(other);
            }
        }
        self.pairs.resize(self.pairs.len().max(other.pairs.len()), [0, 0]);
        for ([first, tied], [other_first, other_tied]) in self.pairs.iter_mut().zip(other.pairs) {
            *first += other_first;
            *tied += other_tied;
        }
        if self.milestone_names.is_empty() {
            self.milestone_names = other.milestone_names;
            self.contenders = other.contenders;
        }
        self.note_error(other.error);
    }

    pub fn share(&self, runs: u64) -> Estimate {
        Estimate::chance(runs, self.runs)
    }

    pub fn chance_to_win(&self, side: &Id) -> Estimate {
        let wins = self.endings.iter().filter(|(ending, _)| ending.winners().contains(side));
        self.share(wins.map(|(_, turns)| turns.runs()).sum())
    }

    /// Gives the share of runs in which a trigger fired, from its entry in [`TimedOdds::firings`].
    pub fn chance_to_fire(&self, firings: &Histogram) -> Estimate {
        self.share(self.runs - firings.runs_up_to(0))
    }

    /// Gives the chance that a milestone has come by the end of `turn`.
    pub fn chance_by(&self, milestone: usize, turn: u32) -> Estimate {
        self.share(self.milestones[milestone].runs_up_to(turn as usize))
    }

    /// Gives the first turn by which a milestone has come in `percent` percent of the runs, if there is such a turn.
    pub fn turn_for(&self, milestone: usize, percent: u64) -> Option<usize> {
        let turns = &self.milestones[milestone];
        turns.bins.keys().copied().find(|turn| 100 * turns.runs_up_to(*turn) >= percent * self.runs)
    }

    pub fn race(&self, one: usize, other: usize) -> Race {
        let count = self.milestones.len();
        let [first, tie] = self.pairs[one * count + other];
        let [second, _] = self.pairs[other * count + one];
        Race {
            first: self.share(first),
            second: self.share(second),
            tie: self.share(tie),
            neither: self.share(self.runs - first - second - tie),
        }
    }
}
