//! The worst attack: the sequence of so many shots of one weapon that costs a city, a region or the map the most.
//!
//! `scoring` says what the events of a run cost. `candidates` picks the columns that are worth a shot, `trials` estimates
//! what one sequence costs, and `search` builds sequences and races them. The winner is then measured as any plan is, on
//! dice that the search never saw.

mod candidates;
mod scoring;
mod search;
mod trials;

pub(crate) use scoring::{AttackGoal, AttackScope};
use scoring::{Scorer, Tally};

use super::city_costs::CostOdds;
use super::many_runs::sum_over_runs;
use super::statistics::{Estimate, Histogram};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::losses::Losses;
use crate::siege::playing::play;
use crate::siege::siege_state::SiegeState;
use crate::siege::{Loss, Plan, Rolls, Step, Target, Verb};
use crate::text::{counted, thousands};

pub(crate) const MAX_ATTACK_SHOTS: u32 = 100;
const MAX_COLUMNS: usize = 1_000_000;

#[derive(Debug, thiserror::Error)]
enum AttackError {
    #[error("an attack must have 1 to {MAX_ATTACK_SHOTS} shots, and this one has {0}")]
    ShotsOutOfRange(u32),
    #[error("no floor in that area is undermined, so no shot can do any harm")]
    NothingToHit,
    #[error(
        "this search has {} undermined columns, and the limit is {}; choose a city or a smaller region",
        thousands(*.0), thousands(MAX_COLUMNS)
    )]
    TooManyColumns(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AttackQuery {
    pub scope: AttackScope,
    pub goal: AttackGoal,
    pub weapon: Id,
    pub shots: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Attack {
    /// The column that each shot is aimed at, in the order of firing.
    pub shots: Vec<Coord>,
    pub plan: Plan,
    /// The mean cost in the query's goal and scope, over the plan's runs.
    pub cost: Estimate,
    pub losses: MeanLosses,
}

/// The mean of each of [`Loss::ALL`] on the whole map, in that order.
type MeanLosses = [Estimate; Loss::ALL.len()];

impl Attack {
    /// Searches for the worst attack, using the techs of the plan `base`. The attack's plan also takes its seed, runs,
    /// mods and settings from `base`.
    pub fn worst(map: &Map, base: &Plan, query: &AttackQuery, progress: &Progress) -> Result<Self> {
        if !(1..=MAX_ATTACK_SHOTS).contains(&query.shots) {
            return Err(Error::new(AttackError::ShotsOutOfRange(query.shots)));
        }
        let weapon = map.rules().weapons.require("weapon", query.weapon.as_str()).map_err(Error::new)?;
        let scorer = Scorer::new(map, &query.scope, query.goal)?;
        if scorer.area.columns.len() > MAX_COLUMNS {
            return Err(Error::new(AttackError::TooManyColumns(scorer.area.columns.len())));
        }
        let trials = trials::Trials::new(&scorer, &base.techs, weapon, query.shots as usize, base.seed);
        let columns = candidates::best_columns(&trials, progress)?;
        if columns.is_empty() {
            return Err(Error::new(AttackError::NothingToHit));
        }
        let shots = search::best_sequence(&trials, &columns, progress)?;

        let volley = |shots: &[Coord]| Step {
            weapon: weapon.id.clone(),
            shots: shots.len() as u32,
            ..Step::new(Verb::Fire, Target::Hex(shots[0]))
        };
        let steps = shots.chunk_by(|one, next| one == next).map(volley).collect();
        let description = format!(
            "The attack of {} of a {} that costs {} the most {}.",
            counted(shots.len(), "shot", "shots"),
            weapon.name,
            query.scope.describe(map),
            query.goal.name()
        );
        let plan = Plan { description, rolls: Rolls::Keyed, ..base.with_steps(steps) };
        let (costs, losses) = costs_of_runs(&scorer, &plan, progress)?;
        // Most runs of a few shots do nothing, so the plan opens on the first run that costs at least the mean.
        let costly_runs = costs.bins.range(costs.mean.mean().ceil() as usize..);
        let run = costly_runs.map(|(_, bin)| bin.first_run).min().unwrap_or_default();
        Ok(Self { shots, plan: Plan { run, ..plan }, cost: costs.mean, losses })
    }

    /// Gives what the attack costs each city. An attack of a few shots seldom brings much down, so the costs are taken
    /// from more runs than they are for ordinary odds.
    pub fn city_costs(&self, map: &Map, progress: &Progress) -> Result<CostOdds> {
        const RUNS: u64 = 2000;
        CostOdds::of_first_runs(map, &self.plan, RUNS, progress)
    }

    pub fn describe_cost(&self, query: &AttackQuery, map: &Map) -> String {
        let scope = query.scope.describe(map);
        let goal = if query.goal == AttackGoal::Yields { "in yields" } else { query.goal.name() };
        format!(
            "The attack costs {scope} {} {goal}, as the mean of {} runs on other dice than the search used.",
            self.cost,
            self.cost.runs()
        )
    }
}

/// Plays the runs of a plan of strikes, with the same dice as its odds.
fn costs_of_runs(scorer: &Scorer<'_>, plan: &Plan, progress: &Progress) -> Result<(Histogram, MeanLosses)> {
    type Sums = (Histogram, MeanLosses);
    let new_worker = || (SiegeState::new(scorer.map, &plan.techs), Tally::default());
    let add_run = |(state, tally): &mut (SiegeState<'_>, Tally), (costs, means): &mut Sums, run| {
        tally.clear();
        let dice = Dice::new(plan.seed).with(run);
        let mut losses = Losses::default();
        let _cancelled = play(state, &plan.steps, dice, plan.rolls, progress, |event| {
            scorer.count(&event, tally);
            losses.count(&event);
        });
        costs.add(tally.cost as usize, run);
        for (mean, loss) in means.iter_mut().zip(Loss::ALL) {
            mean.add(losses.of(loss) as i64);
        }
    };
    let merge = |(mut costs, means): Sums, (other_costs, other_means): Sums| -> Sums {
        costs.merge(other_costs);
        (costs, std::array::from_fn(|index| means[index].merge(other_means[index])))
    };
    Ok(sum_over_runs(0..plan.runs, progress, new_worker, add_run, merge)?)
}
