//! Judging what a plan expects, and writing down what it does as expectations.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::odds::{PreparedPlan, Runner, over_runs};
use super::{Estimate, Odds};
use crate::error::{Error, Result};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Map, Plane};
use crate::progress::Progress;
use crate::rules::Effort;
use crate::siege::outcome::Outcome;
use crate::siege::{Bounds, EventKind, Expectation, Loss, Plan, Target, Timeline, Traveller, ways_in};
use crate::survey;
use crate::text::turns;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub holds: bool,
    pub expected: String,
    pub actual: String,
    pub is_about_odds: bool,
}

struct Checker<'a> {
    plan: &'a Plan,
    timeline: Timeline,
    odds: Option<Odds>,
    /// By city and attacker, since one search finds all six vectors.
    ways: BTreeMap<(Id, Id), Vec<crate::siege::WayIn>>,
    progress: &'a Progress,
}

/// Whether it holds, and what is so.
type Finding = (bool, String);

impl Checker<'_> {
    /// Judges each hex of a target. It is the first that fails that is reported.
    fn each(&self, target: &Target, judge: impl Fn(Coord) -> Finding) -> Result<Finding, String> {
        let mut findings = target.hexes(self.timeline.map())?.iter().map(|at| judge(*at));
        findings
            .clone()
            .find(|(holds, _)| !holds)
            .or_else(|| findings.next())
            .ok_or_else(|| format!("{target} has no hexes"))
    }

    fn fate(&self, at: Coord, is_to_fall: bool) -> Finding {
        let mut damage = self.timeline.damage_at(at).iter().map(|place| &self.timeline.events()[*place].kind);
        let has_fallen = damage.any(|it| matches!(it, EventKind::Fall { .. }));
        (has_fallen == is_to_fall, format!("{at} {}", if has_fallen { "falls" } else { "stands" }))
    }

    fn breach(&self, at: Coord, is_wanted: bool) -> Finding {
        let breach = survey::breach(self.timeline.map(), at);
        (
            breach.is_some() == is_wanted,
            format!("at {at} there is {}", breach.map_or("no breach".into(), |it| it.to_string())),
        )
    }

    fn whereabouts(&self, unit: &Id) -> String {
        let found = self.timeline.map().require_object(Class::Unit, unit);
        found.map_or("it is lost".into(), |it| {
            format!("it is at {} on {}, with {} HP", it.at, it.layer.title(), it.hp)
        })
    }

    fn route(&self, unit: &Id, to: &Target, layer: &Id) -> Result<Finding, String> {
        let map = self.timeline.map();
        let Ok(unit) = map.require_object(Class::Unit, unit) else {
            return Ok((false, self.whereabouts(unit)));
        };
        let layer = map.require_layer(layer)?;
        let goals: Vec<_> = to.hexes(map)?.iter().map(|at| (layer, *at)).collect();
        let traveller = Traveller::of(map, &self.plan.techs, unit)?;
        if let Some(route) =
            traveller.route(&goals, self.progress).map_err(|error| error.cause.to_string())?
        {
            return Ok((true, format!("a route of {}", turns(route.turns()))));
        }
        let cause = traveller.why_not(&goals, self.progress).map_err(|error| error.cause.to_string())?;
        Ok((false, format!("there is no route: {cause}")))
    }

    fn chance(&self, at: &Target) -> Result<Estimate, String> {
        let (map, plan) = (self.timeline.start(), self.plan.for_odds());
        let hexes: BTreeSet<_> = at.hexes(map)?.iter().collect();
        let add = |runner: &mut Runner<'_>, sum: &mut Estimate, run| {
            sum.add(runner.run(run).fallen.iter().any(|at| hexes.contains(at)).into())
        };
        let prepared =
            PreparedPlan::new(map, &plan, self.progress).map_err(|error| error.cause.to_string())?;
        over_runs(0..plan.runs, self.progress, || prepared.runner(self.progress), add, Estimate::merge)
            .map_err(|error| error.cause.to_string())
    }

    fn judge(&mut self, expectation: &Expectation) -> Result<Finding, String> {
        use Expectation::*;
        expectation.check(self.timeline.start(), self.plan.steps.len()).map_err(|(_, cause)| cause)?;
        let (map, runs) = (self.timeline.map(), self.plan.runs);
        let negated = |(holds, actual): Finding, is_negated: bool| (holds != is_negated, actual);
        Ok(match expectation {
            State { at, layer, is } => {
                let layer = map.require_layer(layer)?;
                self.each(at, |at| {
                    let state = &map.hex(layer, at).content[Plane::State];
                    (state == is, format!("{at} is {}", state.title()))
                })?
            }
            Falls { at } | Stands { at } => {
                self.each(at, |at| self.fate(at, matches!(expectation, Falls { .. })))?
            }
            Lives { unit } | Dies { unit } => negated(
                (map.require_object(Class::Unit, unit).is_ok(), self.whereabouts(unit)),
                matches!(expectation, Dies { .. }),
            ),
            UnitAt { unit, at, layer } => {
                let hexes = at.hexes(map)?;
                (
                    map.require_object(Class::Unit, unit)
                        .is_ok_and(|it| it.layer == *layer && hexes.contains(&it.at)),
                    self.whereabouts(unit),
                )
            }
            Breach { at } | NoBreach { at: Some(at) } => {
                self.each(at, |at| self.breach(at, matches!(expectation, Breach { .. })))?
            }
            NoBreach { at: None } => {
                let first = self.timeline.events().iter().find(|it| matches!(it.kind, EventKind::Breach(_)));
                first.map_or((true, "no breach opens".into()), |event| self.breach(event.at, false))
            }
            Route { unit, to, layer } | NoRoute { unit, to, layer } => {
                negated(self.route(unit, to, layer)?, matches!(expectation, NoRoute { .. }))
            }
            WayIn { city, attacker, by } | NoWayIn { city, attacker, by } => {
                let ways = match self.ways.entry((city.clone(), attacker.clone())) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(
                        ways_in(map, &self.plan.techs, city, attacker, self.progress)
                            .map_err(|error| error.cause.to_string())?,
                    ),
                };
                let way = &ways[*by as usize];
                let actual = format!("{}: {}", way.describe_length(), way.remarks.join("; "));
                negated((way.route.is_some(), actual), matches!(expectation, NoWayIn { .. }))
            }
            Done { step } | Refused { step } => {
                let refusal = self.timeline.refusal(step - 1);
                let actual = refusal.map_or("it is done".into(), |rule| format!("it is refused: {rule}"));
                negated((refusal.is_none(), actual), matches!(expectation, Refused { .. }))
            }
            Lost { of, count } => {
                (self.timeline.losses().of(*of) == *count, of.counted(self.timeline.losses().of(*of)))
            }
            Outcome { effort, changes } => {
                let actual =
                    outcome(&self.timeline, self.progress).map_err(|error| error.cause.to_string())?;
                match actual.first_difference(changes, *effort, map) {
                    Some(difference) => (false, difference),
                    None => (true, "it does".into()),
                }
            }
            Chance { at, over, under } => {
                let chance = self.chance(at)?;
                let actual = format!(
                    "{:.2}% ± {:.2} of {runs} runs",
                    100.0 * chance.mean(),
                    100.0 * chance.standard_error()
                );
                (Bounds(*over, *under).hold(chance.mean()), actual)
            }
            Mean { of, over, under } => {
                let odds = self.odds.take().map_or_else(
                    || Odds::of(self.timeline.start(), &self.plan.for_odds(), self.progress),
                    Ok,
                );
                let mean =
                    self.odds.insert(odds.map_err(|error| error.cause.to_string())?).histogram(*of).mean;
                (Bounds(*over, *under).hold(mean.mean()), format!("{mean} in {runs} runs"))
            }
        })
    }
}

/// One for each of the plan's expectations. One that names what the map no longer has fails.
pub(crate) fn verdicts(map: &Map, plan: &Plan, progress: &Progress) -> Result<Vec<Verdict>> {
    let mut checker = Checker {
        plan,
        timeline: Timeline::play(map, plan, progress)?,
        odds: None,
        ways: BTreeMap::new(),
        progress,
    };
    let verdict = |expectation: &Expectation| {
        let (holds, actual) = checker.judge(expectation).unwrap_or_else(|cause| (false, cause));
        progress.check_cancelled()?;
        Ok(Verdict {
            holds,
            expected: expectation.describe(),
            actual,
            is_about_odds: expectation.is_about_odds(),
        })
    };
    plan.expect.iter().map(verdict).collect()
}

/// All that a run has changed, as far as its timeline has come.
fn outcome(timeline: &Timeline, progress: &Progress) -> Result<Outcome> {
    let mut effort = Effort::default();
    let mut columns = Vec::new();
    for event in timeline.past_events() {
        effort += event.effort(timeline.start().rules()).unwrap_or_default();
        if event.changes_map() {
            columns.push(event.at);
        }
    }
    columns.sort_unstable();
    columns.dedup();
    Outcome::between(timeline.start(), timeline.map(), &columns, effort, progress)
}

/// Expectations that hold for the plan's run, and of which one fails if the run ends in any other way.
pub(crate) fn pin_result(map: &Map, plan: &Plan, progress: &Progress) -> Result<Vec<Expectation>> {
    /// Half of what a plan's file may hold, so that a pinned plan always opens again.
    const MAX_OUTCOME_MIB: usize = 8;
    let timeline = Timeline::play(map, plan, progress)?;
    let losses = timeline.losses();
    let mut pins: Vec<_> = Loss::ALL.map(|of| Expectation::Lost { of, count: losses.of(of) }).into();
    if losses.breaches == 0 {
        pins.push(Expectation::NoBreach { at: None });
    }
    for (index, _) in plan.steps.iter().enumerate().filter(|(_, step)| !step.verb.is_attack()) {
        let step = index + 1;
        if timeline.refusal(index).is_some() {
            pins.push(Expectation::Refused { step });
        } else {
            pins.push(Expectation::Done { step });
        }
    }
    let Outcome { effort, changes } = outcome(&timeline, progress)?;
    let pin = Expectation::Outcome { effort, changes };
    if pin.text()?.len() > MAX_OUTCOME_MIB << 20 {
        return Err(Error::message(format!(
            "the changes of this run would take more than {MAX_OUTCOME_MIB} MiB of the plan"
        )));
    }
    pins.push(pin);
    Ok(pins)
}

/// Bounds that lie four standard errors from each mean, so that other dice keep them and other rules do not.
pub(crate) fn pin_odds(odds: &Odds) -> Vec<Expectation> {
    let pin = |of| {
        let mean = odds.histogram(of).mean;
        let [low, high] = [-4.0, 4.0].map(|errors| (mean.mean() + errors * mean.standard_error()) * 100.0);
        let (over, under) = ((low.ceil() - 1.0) / 100.0, (high.floor() + 1.0) / 100.0);
        Expectation::Mean { of, over: Some(over).filter(|over| *over >= 0.0), under: Some(under) }
    };
    Loss::ALL.map(pin).into()
}
