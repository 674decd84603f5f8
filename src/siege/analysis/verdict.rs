//! Judging what a plan expects against what it does: its one run, and its odds.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::many_runs::{PreparedPlan, Runner, sum_over_runs};
use super::pinning::outcome_of;
use super::timed_verdict::TimedSetups;
use super::{Estimate, Odds, WayIn, ways_in};
use crate::error::{Error, Result};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Map, Plane};
use crate::progress::Progress;
use crate::rules::Effort;
use crate::siege::outcome::Change;
use crate::siege::{AttackVector, Bounds, EventKind, Expectation, Loss, Plan, Target, Timeline, Traveller};
use crate::survey;
use crate::text::turns;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub holds: bool,
    pub expected: String,
    pub actual: String,
    pub is_about_odds: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} has no hexes")]
struct EmptyTarget(Target);

/// Whether an expectation holds, and a description of what actually happened.
struct Observation {
    holds: bool,
    actual: String,
}

impl Observation {
    fn new(holds: bool, actual: impl Into<String>) -> Self {
        Self { holds, actual: actual.into() }
    }

    fn negated(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

struct Judge<'a> {
    plan: &'a Plan,
    timeline: Timeline,
    /// The odds are worked out when an expectation first needs them.
    odds: Option<Odds>,
    setup: Option<TimedSetups>,
    /// The ways in are kept by city and attacker, since one search finds them for all six vectors.
    ways_in: BTreeMap<(Id, Id), Vec<WayIn>>,
    progress: &'a Progress,
}

impl Judge<'_> {
    fn judge(&mut self, expectation: &Expectation) -> Result<Observation> {
        expectation
            .check(self.timeline.names(), self.plan.steps.len(), self.plan.turns)
            .map_err(|field| Error::new(field.error))?;
        match expectation {
            Expectation::State { at, layer, is } => self.has_state(at, layer, is),
            Expectation::Falls { at } => self.at_each_hex(at, |at| self.falls(at)),
            Expectation::Stands { at } => self.at_each_hex(at, |at| self.falls(at).negated()),
            Expectation::Lives { unit } => Ok(self.lives(unit)),
            Expectation::Dies { unit } => Ok(self.lives(unit).negated()),
            Expectation::UnitAt { unit, at, layer } => self.ends_at(unit, at, layer),
            Expectation::Breach { at } => self.at_each_hex(at, |at| self.is_breached(at)),
            Expectation::NoBreach { at: Some(at) } => {
                self.at_each_hex(at, |at| self.is_breached(at).negated())
            }
            Expectation::NoBreach { at: None } => Ok(self.opens_a_breach().negated()),
            Expectation::Route { unit, to, layer } => self.has_route(unit, to, layer),
            Expectation::NoRoute { unit, to, layer } => Ok(self.has_route(unit, to, layer)?.negated()),
            Expectation::WayIn { city, attacker, by } => self.has_way_in(city, attacker, *by),
            Expectation::NoWayIn { city, attacker, by } => {
                Ok(self.has_way_in(city, attacker, *by)?.negated())
            }
            Expectation::Done { step } => Ok(self.is_done(step - 1)),
            Expectation::Refused { step } => Ok(self.is_done(step - 1).negated()),
            Expectation::Lost { of, count } => {
                let lost = self.timeline.losses().of(*of);
                Ok(Observation::new(lost == *count, of.counted(lost)))
            }
            Expectation::Outcome { effort, changes } => self.has_outcome(changes, *effort),
            Expectation::Chance { at, over, under } => self.has_chance(at, Bounds(*over, *under)),
            Expectation::Mean { of, over, under } => self.has_mean(*of, Bounds(*over, *under)),
            Expectation::By { .. }
            | Expectation::On { .. }
            | Expectation::Before { .. }
            | Expectation::Wins { .. }
            | Expectation::ChanceBy { .. }
            | Expectation::ChanceBefore { .. }
            | Expectation::ChanceToWin { .. } => {
                let setup = match &mut self.setup {
                    Some(setup) => setup,
                    unknown @ None => {
                        unknown.insert(TimedSetups::new(self.timeline.start(), self.plan, self.progress)?)
                    }
                };
                let (holds, actual) = setup.judge(expectation, self.progress)?;
                Ok(Observation { holds, actual })
            }
        }
    }

    fn hexes<'a>(&'a self, target: &'a Target) -> Result<&'a [Coord]> {
        target.hexes(self.timeline.map()).map_err(Error::new)
    }

    /// Observes each hex of a target. Gives the first observation that fails, or else the first of all.
    fn at_each_hex(&self, target: &Target, observe: impl Fn(Coord) -> Observation) -> Result<Observation> {
        let hexes = self.hexes(target)?;
        let Some(&first) = hexes.first() else { return Err(Error::new(EmptyTarget(target.clone()))) };
        let failure = hexes.iter().map(|at| observe(*at)).find(|observation| !observation.holds);
        Ok(failure.unwrap_or_else(|| observe(first)))
    }

    fn has_state(&self, target: &Target, layer: &Id, expected: &Id) -> Result<Observation> {
        let map = self.timeline.map();
        let layer = map.require_layer(layer).map_err(Error::new)?;
        self.at_each_hex(target, |at| {
            let state = &map.hex(layer, at).content[Plane::State];
            Observation::new(state == expected, format!("{at} is {}", state.title()))
        })
    }

    fn falls(&self, at: Coord) -> Observation {
        let mut damage = self.timeline.damage_at(at).map(|index| self.timeline.events().at(index));
        let falls = damage.any(|event| matches!(event.kind, EventKind::Fall { .. }));
        Observation::new(falls, format!("{at} {}", if falls { "falls" } else { "stands" }))
    }

    fn is_breached(&self, at: Coord) -> Observation {
        match survey::breach(self.timeline.map(), at) {
            Some(breach) => Observation::new(true, format!("at {at} there is {breach}")),
            None => Observation::new(false, format!("at {at} there is no breach")),
        }
    }

    fn opens_a_breach(&self) -> Observation {
        match self.timeline.events().iter().find(|event| matches!(event.kind, EventKind::Breach(_))) {
            Some(event) => self.is_breached(event.at),
            None => Observation::new(false, "no breach opens"),
        }
    }

    fn lives(&self, unit: &Id) -> Observation {
        let Ok(unit) = self.timeline.map().require_object(Class::Unit, unit) else {
            return Observation::new(false, "the unit is lost");
        };
        Observation::new(
            true,
            format!("the unit is at {} on {}, with {} HP", unit.at, unit.layer.title(), unit.hp),
        )
    }

    fn ends_at(&self, id: &Id, target: &Target, layer: &Id) -> Result<Observation> {
        let hexes = self.hexes(target)?;
        let unit = self.timeline.map().require_object(Class::Unit, id);
        let holds = unit.is_ok_and(|unit| unit.layer == *layer && hexes.contains(&unit.at));
        Ok(Observation { holds, ..self.lives(id) })
    }

    fn has_route(&self, id: &Id, target: &Target, layer: &Id) -> Result<Observation> {
        let map = self.timeline.map();
        let Ok(unit) = map.require_object(Class::Unit, id) else { return Ok(self.lives(id)) };
        let layer = map.require_layer(layer).map_err(Error::new)?;
        let goals: Vec<_> = self.hexes(target)?.iter().map(|at| (layer, *at)).collect();
        let traveller = Traveller::of(map, &self.plan.techs, unit).map_err(Error::new)?;
        if let Some(route) = traveller.route(&goals, self.progress)? {
            return Ok(Observation::new(true, format!("a route of {}", turns(route.turns()))));
        }
        let reason = traveller.why_no_route(&goals, self.progress)?;
        Ok(Observation::new(false, format!("there is no route: {reason}")))
    }

    fn has_way_in(&mut self, city: &Id, attacker: &Id, vector: AttackVector) -> Result<Observation> {
        let ways = match self.ways_in.entry((city.clone(), attacker.clone())) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(ways_in(self.timeline.map(), &self.plan.techs, city, attacker, self.progress)?)
            }
        };
        let way = &ways[vector.index()];
        Ok(Observation::new(
            way.route.is_some(),
            format!("{}: {}", way.describe_length(), way.remarks.join("; ")),
        ))
    }

    fn is_done(&self, step_index: usize) -> Observation {
        match self.timeline.refusal(step_index) {
            Some(refusal) => Observation::new(false, format!("the step is refused: {refusal}")),
            None => Observation::new(true, "the step is done"),
        }
    }

    fn has_outcome(&self, changes: &[Change], effort: Effort) -> Result<Observation> {
        let outcome = outcome_of(&self.timeline, self.progress)?;
        Ok(match outcome.first_difference(changes, effort, self.timeline.map()) {
            Some(difference) => Observation::new(false, difference),
            None => Observation::new(true, "the run makes those changes"),
        })
    }

    /// Judges the chance that any column of the target falls.
    fn has_chance(&self, target: &Target, bounds: Bounds) -> Result<Observation> {
        let columns: BTreeSet<_> = self.hexes(target)?.iter().collect();
        let runs = self.plan.runs;
        let prepared = PreparedPlan::new(self.timeline.start(), &self.plan.for_odds(), self.progress)?;
        let add_run = |runner: &mut Runner<'_>, sum: &mut Estimate, run| {
            sum.add(runner.run(run).fallen.iter().any(|at| columns.contains(at)).into());
        };
        let new_runner = || prepared.runner(self.progress);
        let chance = sum_over_runs(0..runs, self.progress, new_runner, add_run, Estimate::merge)?;
        Ok(Observation::new(bounds.hold(chance.mean()), chance.describe_share()))
    }

    fn has_mean(&mut self, loss: Loss, bounds: Bounds) -> Result<Observation> {
        let odds = match &mut self.odds {
            Some(odds) => odds,
            unknown @ None => {
                unknown.insert(Odds::of(self.timeline.start(), &self.plan.for_odds(), self.progress)?)
            }
        };
        let estimate = odds.histogram(loss).mean;
        Ok(Observation::new(bounds.hold(estimate.mean()), format!("{estimate} in {} runs", self.plan.runs)))
    }
}

/// Judges each of the plan's expectations. An expectation that names something which the map lacks fails, and reports
/// that error as its actual result. The function itself fails when `progress` is cancelled, and with a
/// [`crate::siege::RunError`] if the run is stopped short.
pub(crate) fn verdicts(map: &Map, plan: &Plan, progress: &Progress) -> Result<Vec<Verdict>> {
    let timeline = Timeline::play(map, plan, progress)?;
    timeline.check_finished()?;
    let mut judge = Judge { plan, timeline, odds: None, setup: None, ways_in: BTreeMap::new(), progress };
    let mut verdicts = Vec::new();
    for expectation in &plan.expect {
        let Observation { holds, actual } =
            judge.judge(expectation).unwrap_or_else(|error| Observation::new(false, error.cause.to_string()));
        progress.check_cancelled()?;
        let expected = expectation.describe(judge.timeline.names());
        verdicts.push(Verdict { holds, expected, actual, is_about_odds: expectation.is_about_odds() });
    }
    Ok(verdicts)
}
