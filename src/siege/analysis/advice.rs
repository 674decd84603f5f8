//! What would save the most of a ward. Measures are chosen on one set of dice, and their gain is taken on another, so
//! that luck in the choosing does not flatter it.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::aftermath::cut_off;
use super::odds::{Runner, over_runs};
use super::{DefendedArea, Estimate, Odds};
use crate::error::{Error, Result};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{LayerIndex, Map};
use crate::progress::Progress;
use crate::siege::{EventKind, Plan, Step, Target, Timeline, Verb, actions, supposed_techs};
use crate::text::counted;

const CHOOSING: Range<u64> = 0..1500;
const CHECKING: Range<u64> = CHOOSING.end..CHOOSING.end + 20_000;
const MAX_CANDIDATES: usize = 48;
const MAX_COLUMNS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Countermeasure {
    Tech(Id),
    /// Seal or demolish every hollow floor of these.
    Columns(Verb, Vec<Coord>),
}

#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub measure: Countermeasure,
    /// The ward's columns that it saves in a run, not counting any that it gives up itself.
    pub saves: Estimate,
    /// Hexes of floor that it leaves with no way in.
    pub cuts_off: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct AdviceReport {
    pub owner: PlayerId,
    /// Whether the threat is the plan. Otherwise it is that any one column in or by the ward falls.
    pub is_against_plan: bool,
    /// The ward's columns that fall in a run as things are.
    pub loses: Estimate,
    /// The best first.
    pub advice: Vec<Advice>,
}

impl Advice {
    pub fn describe_gain(&self) -> String {
        let cuts_off =
            (self.cuts_off > 0).then(|| format!(", but cuts off {}", counted(self.cuts_off, "hex", "hexes")));
        format!("saves {}{}", self.saves, cuts_off.unwrap_or_default())
    }
}

impl Countermeasure {
    pub fn describe(&self) -> String {
        match self {
            Self::Tech(tech) => format!("Learn {}", tech.title()),
            Self::Columns(verb, columns) => {
                format!("{} {}", verb.name(), Vec::from_iter(columns.iter().map(Coord::to_string)).join(", "))
            }
        }
    }

    /// The map and the plan after it. `None` if the rules refuse it, or if it would destroy anything but floor or
    /// touch another's cave.
    pub fn applied_to(&self, map: &Map, plan: &Plan, owner: &PlayerId) -> Option<(Map, Plan)> {
        let (mut map, mut plan) = (map.clone(), plan.clone());
        match self {
            Self::Tech(tech) => {
                let is_player = map.player(owner).is_some();
                let players = map
                    .metadata_mut()
                    .players
                    .iter_mut()
                    .filter(|it| it.id == *owner)
                    .map(|it| &mut it.techs);
                let supposed = if is_player {
                    plan.techs.get_mut(owner)
                } else {
                    Some(plan.techs.entry(owner.clone()).or_default())
                };
                players
                    .chain(supposed)
                    .filter(|techs| !techs.contains(tech))
                    .for_each(|techs| techs.push(tech.clone()));
            }
            Self::Columns(verb, columns) => {
                let spots = columns.iter().flat_map(|at| map.floors().map(move |floor| (floor, *at)));
                let spots: Vec<_> = spots.filter(|(floor, at)| map.hex(*floor, *at).hollow).collect();
                let is_free = |&(floor, at): &(LayerIndex, Coord)| {
                    let holder = &map.hex(floor, at).owner;
                    (holder.is_none() || holder == owner) && actions::is_empty(&map, (floor, at))
                };
                let steps =
                    spots.iter().map(|(floor, at)| Step::on(*verb, map.layer(*floor).id(), *at)).collect();
                let timeline = Timeline::play_uncancelled(&map, &plan.with_steps(steps));
                let is_refused =
                    timeline.events().iter().any(|it| matches!(it.kind, EventKind::Refused { .. }));
                map = (spots.iter().all(is_free) && !is_refused).then(|| timeline.map().clone())?;
            }
        }
        Some((map, plan))
    }

    fn gives_up(&self, at: Coord) -> bool {
        matches!(self, Self::Columns(_, columns) if columns.contains(&at))
    }
}

struct Study<'a> {
    map: &'a Map,
    plan: &'a Plan,
    area: &'a DefendedArea,
    /// Runs take them in turn.
    threats: Vec<Vec<Step>>,
    progress: &'a Progress,
}

impl Study<'_> {
    fn play<'r, 'm>(&self, runner: &'r mut Runner<'m>, run: u64) -> &'r Runner<'m> {
        runner.run_steps(&self.threats[run as usize % self.threats.len()], run)
    }

    fn losses(&self, runner: &mut Runner<'_>, run: u64, measure: &Countermeasure) -> i64 {
        self.play(runner, run)
            .fallen
            .iter()
            .filter(|at| self.area.holds(**at) && !measure.gives_up(**at))
            .count() as i64
    }

    /// The columns that fall most often, but for those that the plan aims at: an attacker would just aim elsewhere.
    fn candidates(&self, before: &Odds, verb: Verb, aimed_at: &FxHashSet<Coord>) -> Vec<Coord> {
        let mut columns = Vec::from_iter(before.hexes().into_iter().filter(|(at, _)| !aimed_at.contains(at)));
        columns.sort_by(|one, other| other.1.total_cmp(&one.1));
        let is_allowed = |at: &Coord| {
            Countermeasure::Columns(verb, vec![*at])
                .applied_to(self.map, self.plan, &self.area.owner)
                .is_some()
        };
        columns
            .into_iter()
            .map(|(at, _)| at)
            .take(20 * MAX_CANDIDATES)
            .filter(is_allowed)
            .take(MAX_CANDIDATES)
            .collect()
    }

    /// One column after another, each the best that can be added.
    fn firebreaks(
        &self,
        before: &Odds,
        verb: Verb,
        aimed_at: &FxHashSet<Coord>,
    ) -> Result<Vec<Countermeasure>> {
        let (candidates, mut chosen, mut measures) =
            (self.candidates(before, verb, aimed_at), Vec::new(), Vec::new());
        let mut best_so_far = i64::MAX;
        for _ in 0..MAX_COLUMNS {
            let trial = |at: &Coord| {
                let columns = [&chosen[..], &[*at]].concat();
                // What it gives up counts as it would have fallen anyway, so that giving up a column gains nothing.
                let given_up: f64 =
                    columns.iter().filter(|at| self.area.holds(**at)).map(|at| before.chance(*at)).sum();
                let measure = Countermeasure::Columns(verb, columns);
                let (map, plan) = measure
                    .applied_to(self.map, self.plan, &self.area.owner)
                    .filter(|_| self.progress.check_cancelled().is_ok())?;
                let mut runner = Runner::new(&map, &plan, self.progress);
                let losses: i64 = CHOOSING.map(|run| self.losses(&mut runner, run, &measure)).sum();
                Some((losses + (given_up * CHOOSING.end as f64).round() as i64, *at))
            };
            let best = candidates.par_iter().filter(|at| !chosen.contains(*at)).filter_map(trial).min();
            self.progress.check_cancelled()?;
            let Some((losses, at)) = best.filter(|(losses, _)| *losses < best_so_far) else { break };
            best_so_far = losses;
            chosen.push(at);
            measures.push(Countermeasure::Columns(verb, chosen.clone()));
        }
        Ok(measures)
    }

    /// `None` unless its gain is more than twice its standard error.
    fn checked(&self, measure: Countermeasure) -> Result<Option<Advice>> {
        let Some((map, plan)) = measure.applied_to(self.map, self.plan, &self.area.owner) else {
            return Ok(None);
        };
        let start =
            || [Runner::new(self.map, self.plan, self.progress), Runner::new(&map, &plan, self.progress)];
        let add = |[before, after]: &mut [Runner<'_>; 2], sum: &mut Estimate, run| {
            sum.add(self.losses(before, run, &measure) - self.losses(after, run, &measure));
        };
        let saves = over_runs(CHECKING, self.progress, start, add, Estimate::merge)?;
        let cuts_off = || {
            if matches!(measure, Countermeasure::Tech(_)) {
                0
            } else {
                cut_off(self.map, &map).iter().map(|it| it.1.len()).sum()
            }
        };
        Ok((saves.mean() > 2.0 * saves.standard_error()).then(cuts_off).map(|cuts_off| Advice {
            measure,
            saves,
            cuts_off,
        }))
    }
}

/// Against the plan, if it attacks. Of its other work, what comes before its first attack is taken as done.
pub(crate) fn advice(
    map: &Map,
    plan: &Plan,
    area: &DefendedArea,
    progress: &Progress,
) -> Result<AdviceReport> {
    if area.columns.is_empty() {
        return Err(Error::message("no floor there is undermined, so nothing can fall"));
    }
    let (plan, first_attack) = (&plan.for_odds(), plan.steps.iter().position(|step| step.verb.is_attack()));
    let (preparations, attack) = plan.steps.split_at(first_attack.unwrap_or(0));
    let prepared = Timeline::play(map, &plan.with_steps(preparations.to_vec()), progress)?;
    let (map, attack) =
        (prepared.map(), Vec::from_iter(attack.iter().filter(|step| step.verb.is_structural()).cloned()));
    let aimed_at: FxHashSet<_> =
        attack.iter().flat_map(|step| step.at.hexes(map).unwrap_or_default()).copied().collect();
    let mut threats = vec![attack];
    if first_attack.is_none() {
        let mut columns = area.with_surroundings(map, 1);
        // A ward may have more columns than there are runs.
        columns.sort_by_cached_key(|at| crate::dice::Dice::new(at.key()).bits());
        threats = columns.into_iter().map(|at| vec![Step::new(Verb::Collapse, Target::Hex(at))]).collect();
    }
    let study = Study { map, plan, area, threats, progress };
    let start = || Runner::new(map, plan, progress);
    let before = over_runs(
        CHOOSING,
        progress,
        start,
        |it, odds: &mut Odds, run| odds.add(study.play(it, run), run),
        Odds::merge,
    )?;
    let known = supposed_techs(map, &plan.techs, &area.owner);
    let techs = map.rules().techs.iter().filter(|tech| tech.is_passive() && !known.contains(&tech.id));
    let mut measures: Vec<_> = techs.map(|tech| Countermeasure::Tech(tech.id.clone())).collect();
    for verb in [Verb::Seal, Verb::Demolish] {
        measures.extend(study.firebreaks(&before, verb, &aimed_at)?);
    }
    let checked: Result<Vec<_>> = measures.into_iter().map(|measure| study.checked(measure)).collect();
    let mut advice: Vec<_> = checked?.into_iter().flatten().collect();
    advice.sort_by(|one, other| other.saves.mean().total_cmp(&one.saves.mean()));
    let nothing = Countermeasure::Tech(Id::NONE);
    let add = |runner: &mut Runner<'_>, sum: &mut Estimate, run| sum.add(study.losses(runner, run, &nothing));
    let loses = over_runs(CHECKING, progress, start, add, Estimate::merge)?;
    Ok(AdviceReport { owner: area.owner.clone(), is_against_plan: first_attack.is_some(), loses, advice })
}

impl AdviceReport {
    pub fn describe(&self) -> String {
        let threat =
            if self.is_against_plan { "Under the plan" } else { "When any one column in or by it falls" };
        format!("{threat}, it loses {} columns.", self.loses)
    }
}
