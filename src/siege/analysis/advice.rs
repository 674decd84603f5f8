//! Which countermeasures would save the most columns of a defended area: a tech, sealing or demolishing a few columns,
//! or reinforcing some.
//!
//! Countermeasures are chosen on one set of runs and their gain is measured on another, so that luck in the choosing
//! does not flatter them. Columns are chosen greedily from those that fall most often, so the best set may be missed.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::aftermath::cut_off_caves;
use super::many_runs::{Runner, sum_over_runs};
use super::reinforcement::Reinforcement;
use super::{DefendedArea, Estimate, Odds};
use crate::dice::Dice;
use crate::error::{Cancelled, Error, Result};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{EventKind, Plan, Step, Target, Timeline, Verb, actions, supposed_techs};
use crate::text::counted;

const CHOOSING_RUNS: Range<u64> = 0..1500;
const MEASURING_RUNS: Range<u64> = CHOOSING_RUNS.end..CHOOSING_RUNS.end + 20_000;
/// At most this many columns are tried for each sort of countermeasure.
const MAX_CANDIDATES: usize = 48;
/// At most this many columns are examined to find the candidates that the rules allow.
const MAX_EXAMINED: usize = 20 * MAX_CANDIDATES;
/// A countermeasure that is built column by column covers at most this many columns.
const MAX_CHOSEN_COLUMNS: usize = 3;

#[derive(Debug, thiserror::Error)]
#[error("no floor in that area is undermined, so nothing can fall")]
struct NothingToDefend;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Countermeasure {
    /// The defender learns this tech.
    Tech(Id),
    /// The defender seals or demolishes every hollow floor of these columns, as a firebreak.
    Columns(Verb, Vec<Coord>),
    /// The defender holds up the roofs of these columns.
    Support(Reinforcement, Vec<Coord>),
}

#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub measure: Countermeasure,
    /// The mean number of the area's columns that the countermeasure saves in a run. Columns that the countermeasure
    /// itself gives up do not count as saved.
    pub saves: Estimate,
    /// The number of floor hexes that the countermeasure leaves with no way in.
    pub cuts_off: usize,
}

impl Advice {
    pub fn describe_gain(&self) -> String {
        if self.cuts_off == 0 {
            format!("saves {}", self.saves)
        } else {
            format!("saves {}, but cuts off {}", self.saves, counted(self.cuts_off, "hex", "hexes"))
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct AdviceReport {
    pub owner: PlayerId,
    /// Whether the threat is the plan. Otherwise the threat is the fall of any one column in or near the area.
    pub is_against_plan: bool,
    /// The mean number of the area's columns that fall in a run with no countermeasure.
    pub loses: Estimate,
    /// The advice that saves the most comes first.
    pub advice: Vec<Advice>,
}

impl AdviceReport {
    pub fn describe(&self) -> String {
        let threat = if self.is_against_plan {
            "Under the plan"
        } else {
            "When any one column in or beside the area falls"
        };
        format!("{threat}, the area loses {} columns.", self.loses)
    }
}

impl Countermeasure {
    pub fn describe(&self) -> String {
        match self {
            Self::Tech(tech) => format!("Learn {}", tech.title()),
            Self::Columns(verb, columns) => format!("{} {}", verb.name(), describe_columns(columns)),
            Self::Support(reinforcement, columns) => reinforcement.describe(&describe_columns(columns)),
        }
    }

    /// Lists the columns that the measure changes.
    pub fn columns(&self) -> &[Coord] {
        match self {
            Self::Tech(_) => &[],
            Self::Columns(_, columns) | Self::Support(_, columns) => columns,
        }
    }

    /// Gives the map and the plan as they are once `owner` has taken the measure. Gives `None` if the rules refuse it, or
    /// if it would destroy anything but floor or touch another player's cave.
    pub fn applied_to(&self, map: &Map, plan: &Plan, owner: &PlayerId) -> Option<(Map, Plan)> {
        match self {
            Self::Tech(tech) => Some(with_tech(map, plan, owner, tech)),
            Self::Columns(verb, columns) => {
                Some((with_firebreak(map, plan, owner, *verb, columns)?, plan.clone()))
            }
            Self::Support(reinforcement, columns) => {
                let mut map = map.clone();
                let all_gain = columns
                    .iter()
                    .all(|at| map.grid().contains(*at) && reinforcement.apply(&mut map, owner, *at));
                all_gain.then(|| (map, plan.clone()))
            }
        }
    }

    fn given_up_columns(&self) -> &[Coord] {
        match self {
            Self::Tech(_) | Self::Support(..) => &[],
            Self::Columns(_, columns) => columns,
        }
    }
}

/// Lists the columns if there are few, and gives only their number if there are many.
fn describe_columns(columns: &[Coord]) -> String {
    if columns.len() > MAX_CHOSEN_COLUMNS {
        return counted(columns.len(), "column", "columns");
    }
    columns.iter().map(Coord::to_string).collect::<Vec<_>>().join(", ")
}

/// Gives a player the tech on the map, and in the plan too if the plan overrides that player's techs. An owner who is
/// no player can have techs only in the plan.
fn with_tech(map: &Map, plan: &Plan, owner: &PlayerId, tech: &Id) -> (Map, Plan) {
    let learn = |techs: &mut Vec<Id>| {
        if !techs.contains(tech) {
            techs.push(tech.clone());
        }
    };
    let mut map = map.clone();
    let mut plan = plan.clone();
    for player in map.metadata_mut().players.iter_mut().filter(|player| player.id == *owner) {
        learn(&mut player.techs);
    }
    if map.player(owner).is_none() || plan.techs.contains_key(owner) {
        learn(plan.techs.entry(owner.clone()).or_default());
    }
    (map, plan)
}

fn with_firebreak(map: &Map, plan: &Plan, owner: &PlayerId, verb: Verb, columns: &[Coord]) -> Option<Map> {
    let mut steps = Vec::new();
    for &at in columns {
        for floor in map.floors().filter(|floor| map.hex(*floor, at).hollow) {
            let holder = &map.hex(floor, at).owner;
            let is_foreign = !holder.is_none() && holder != owner;
            if is_foreign || !actions::is_unoccupied(map, (floor, at)) {
                return None;
            }
            steps.push(Step::on(verb, map.layer(floor).id(), at));
        }
    }
    let timeline = Timeline::play_uncancelled(map, &plan.with_steps(steps));
    let is_refused = timeline.events().iter().any(|event| matches!(event.kind, EventKind::Refused { .. }));
    if is_refused { None } else { Some(timeline.map().clone()) }
}

/// A function that makes one sort of countermeasure on the given columns.
type MeasureOn<'a> = &'a (dyn Fn(Vec<Coord>) -> Countermeasure + Sync);

/// Tries countermeasures for one area against one threat.
struct Advisor<'a> {
    map: &'a Map,
    plan: &'a Plan,
    area: &'a DefendedArea,
    /// Each attack is a list of steps, and the runs take the attacks in turn.
    attacks: Vec<Vec<Step>>,
    /// The columns that the plan aims at. They are never chosen, since an attacker would just aim elsewhere.
    aimed_at: FxHashSet<Coord>,
    progress: &'a Progress,
}

impl<'a> Advisor<'a> {
    fn runner(&self) -> Runner<'a> {
        Runner::new(self.map, self.plan, self.progress)
    }

    fn play<'runner, 'map>(&self, runner: &'runner mut Runner<'map>, run: u64) -> &'runner Runner<'map> {
        runner.run_steps(&self.attacks[run as usize % self.attacks.len()], run)
    }

    /// Plays one run, and counts the area's columns that fall, apart from those that are `given_up`.
    fn columns_lost(&self, runner: &mut Runner<'_>, run: u64, given_up: &[Coord]) -> i64 {
        let fallen = &self.play(runner, run).fallen;
        fallen.iter().filter(|at| self.area.contains(**at) && !given_up.contains(at)).count() as i64
    }

    fn odds_without_measures(&self) -> Result<Odds, Cancelled> {
        let add_run = |runner: &mut Runner<'_>, odds: &mut Odds, run| odds.add(self.play(runner, run), run);
        sum_over_runs(CHOOSING_RUNS, self.progress, || self.runner(), add_run, Odds::merge)
    }

    fn losses_without_measures(&self) -> Result<Estimate, Cancelled> {
        let add_run =
            |runner: &mut Runner<'_>, sum: &mut Estimate, run| sum.add(self.columns_lost(runner, run, &[]));
        sum_over_runs(MEASURING_RUNS, self.progress, || self.runner(), add_run, Estimate::merge)
    }

    /// Lists the columns that fall most often, of those on which the defender could take a measure.
    fn candidates(&self, odds: &Odds, measure_on: MeasureOn<'_>) -> Vec<Coord> {
        let mut columns: Vec<_> =
            odds.hexes().into_iter().filter(|(at, _)| !self.aimed_at.contains(at)).collect();
        columns.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let is_allowed =
            |at: &Coord| measure_on(vec![*at]).applied_to(self.map, self.plan, &self.area.owner).is_some();
        columns
            .into_iter()
            .map(|(at, _)| at)
            .take(MAX_EXAMINED)
            .filter(is_allowed)
            .take(MAX_CANDIDATES)
            .collect()
    }

    /// Sums the columns that are lost despite `measure`, over the runs that are used for choosing. Gives `None` if the
    /// measure cannot be taken.
    fn losses_with(&self, odds: &Odds, measure: &Countermeasure) -> Option<i64> {
        self.progress.check_cancelled().ok()?;
        let (map, plan) = measure.applied_to(self.map, self.plan, &self.area.owner)?;
        let columns = measure.given_up_columns();
        let mut runner = Runner::new(&map, &plan, self.progress);
        let lost: i64 = CHOOSING_RUNS.map(|run| self.columns_lost(&mut runner, run, columns)).sum();
        // A column that is given up counts as often as it would have fallen, so that giving it up gains nothing.
        let given_up: f64 =
            columns.iter().filter(|at| self.area.contains(**at)).map(|at| odds.chance(*at)).sum();
        Some(lost + (given_up * CHOOSING_RUNS.end as f64).round() as i64)
    }

    /// Builds a countermeasure column by column, each time adding the column that helps most. Lists the countermeasure
    /// as it is after each addition.
    fn on_best_columns(
        &self,
        odds: &Odds,
        measure_on: MeasureOn<'_>,
    ) -> Result<Vec<Countermeasure>, Cancelled> {
        let candidates = self.candidates(odds, measure_on);
        let mut chosen = Vec::new();
        let mut measures = Vec::new();
        let mut least_losses = i64::MAX;
        for _ in 0..MAX_CHOSEN_COLUMNS {
            let trial = |at: &Coord| {
                let columns = [&chosen[..], &[*at]].concat();
                Some((self.losses_with(odds, &measure_on(columns))?, *at))
            };
            let best = candidates.par_iter().filter(|at| !chosen.contains(*at)).filter_map(trial).min();
            self.progress.check_cancelled()?;
            let Some((losses, at)) = best.filter(|(losses, _)| *losses < least_losses) else { break };
            least_losses = losses;
            chosen.push(at);
            measures.push(measure_on(chosen.clone()));
        }
        Ok(measures)
    }

    /// Lists the countermeasures that use one reinforcement: on the few best columns, and on every column of the area
    /// that the reinforcement can hold up.
    fn reinforcements(
        &self,
        odds: &Odds,
        reinforcement: &Reinforcement,
    ) -> Result<Vec<Countermeasure>, Cancelled> {
        let measure_on = |columns| Countermeasure::Support(reinforcement.clone(), columns);
        let mut measures = self.on_best_columns(odds, &measure_on)?;
        let mut map = self.map.clone();
        let mut columns = self.area.columns.clone();
        columns.retain(|at| reinforcement.apply(&mut map, &self.area.owner, *at));
        let is_the_same = |measure: &Countermeasure| {
            measure.columns().len() == columns.len()
                && measure.columns().iter().all(|at| columns.contains(at))
        };
        if !columns.is_empty() && !measures.iter().any(is_the_same) {
            measures.push(measure_on(columns));
        }
        Ok(measures)
    }

    /// Estimates how many columns a countermeasure saves. Gives `None` unless the saving is more than twice its
    /// standard error.
    fn evaluate(&self, measure: Countermeasure) -> Result<Option<Advice>, Cancelled> {
        let Some((map, plan)) = measure.applied_to(self.map, self.plan, &self.area.owner) else {
            return Ok(None);
        };
        let given_up = measure.given_up_columns();
        let new_runners = || [self.runner(), Runner::new(&map, &plan, self.progress)];
        let add_run = |[before, after]: &mut [Runner<'_>; 2], sum: &mut Estimate, run| {
            sum.add(self.columns_lost(before, run, given_up) - self.columns_lost(after, run, given_up));
        };
        let saves = sum_over_runs(MEASURING_RUNS, self.progress, new_runners, add_run, Estimate::merge)?;
        if saves.mean() <= 2.0 * saves.standard_error() {
            return Ok(None);
        }
        let cuts_off = match measure {
            Countermeasure::Tech(_) | Countermeasure::Support(..) => 0,
            Countermeasure::Columns(..) => {
                cut_off_caves(self.map, &map).iter().map(|(_, cave)| cave.len()).sum()
            }
        };
        Ok(Some(Advice { measure, saves, cuts_off }))
    }
}

/// Lists one attack for each column in or by the area, in which that column is supposed to fall.
fn single_collapses(map: &Map, area: &DefendedArea) -> Vec<Vec<Step>> {
    let mut columns = area.with_surroundings(map, 1);
    // The columns are shuffled, since an area may have more of them than there are runs.
    columns.sort_by_cached_key(|at| Dice::new(at.key()).bits());
    columns.into_iter().map(|at| vec![Step::new(Verb::Collapse, Target::Hex(at))]).collect()
}

/// Advises on how to defend `area` against the plan or, if the plan has no attack, against the fall of any one column.
/// The plan's steps before its first attack are taken as done. Of its later steps, only the structural ones count.
/// Against a timed plan, the threat is that every shot and collapse that it orders takes place.
pub(crate) fn advice(
    map: &Map,
    plan: &Plan,
    area: &DefendedArea,
    progress: &Progress,
) -> Result<AdviceReport> {
    if area.columns.is_empty() {
        return Err(Error::new(NothingToDefend));
    }
    let plan = &plan.for_odds().with_steps(plan.as_steps(map).into_owned());
    let first_attack = plan.steps.iter().position(|step| step.verb.is_attack());
    let is_against_plan = first_attack.is_some();
    let (preparations, later_steps) = plan.steps.split_at(first_attack.unwrap_or(0));
    let prepared = Timeline::play(map, &plan.with_steps(preparations.to_vec()), progress)?;
    let map = prepared.map();
    let strikes: Vec<_> = later_steps.iter().filter(|step| step.verb.is_structural()).cloned().collect();
    let aimed_at = strikes.iter().flat_map(|step| step.at.hexes(map).unwrap_or_default()).copied().collect();
    let attacks = if is_against_plan { vec![strikes] } else { single_collapses(map, area) };
    let advisor = Advisor { map, plan, area, attacks, aimed_at, progress };

    let odds = advisor.odds_without_measures()?;
    let known_techs = supposed_techs(map, &plan.techs, &area.owner);
    let new_techs =
        map.rules().techs.iter().filter(|tech| tech.is_passive() && !known_techs.contains(&tech.id));
    let mut measures: Vec<_> = new_techs.map(|tech| Countermeasure::Tech(tech.id.clone())).collect();
    for verb in [Verb::Seal, Verb::Demolish] {
        measures.extend(advisor.on_best_columns(&odds, &|columns| Countermeasure::Columns(verb, columns))?);
    }
    for reinforcement in Reinforcement::strongest_of(map.rules()) {
        measures.extend(advisor.reinforcements(&odds, &reinforcement)?);
    }
    let mut advice = Vec::new();
    for measure in measures {
        advice.extend(advisor.evaluate(measure)?);
    }
    advice.sort_by(|one, other| other.saves.mean().total_cmp(&one.saves.mean()));
    let loses = advisor.losses_without_measures()?;
    Ok(AdviceReport { owner: area.owner.clone(), is_against_plan, loses, advice })
}
