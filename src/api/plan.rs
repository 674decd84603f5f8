//! Opening or building a siege plan, and playing it.

use std::path::Path;

use super::error::Error;
use super::map::Map;
use super::odds::Odds;
use super::run::Run;
use crate::exchange::Opener;
use crate::progress::Progress;
use crate::rules::Rules;
use crate::siege::{self, MAX_RUNS, PlanError, PlanFile, Rolls, Target, Timeline, Verb};

/// One step for [`Plan::push`]. A plan's file can hold these and all other steps.
#[derive(Clone, Debug)]
pub struct Step(siege::Step);

impl Step {
    fn at(verb: Verb, at: (u32, u32)) -> siege::Step {
        siege::Step::new(verb, Target::Hex(at.into()))
    }

    /// Fires `shots` shots at a column, from a weapon such as `catapult`.
    pub fn fire(at: (u32, u32), weapon: &str, shots: u32) -> Self {
        Self(siege::Step { weapon: weapon.into(), shots, ..Self::at(Verb::Fire, at) })
    }

    /// Makes a column fall with no roll. The cascade rolls as usual.
    pub fn collapse(at: (u32, u32)) -> Self {
        Self(Self::at(Verb::Collapse, at))
    }

    /// Damages a column by one stage from below, with no roll.
    pub fn cave_in(at: (u32, u32)) -> Self {
        Self(Self::at(Verb::CaveIn, at))
    }

    /// Turns one hollow hex to rubble, with no roll and no cascade.
    pub fn demolish(layer: &str, at: (u32, u32)) -> Self {
        Self(siege::Step { layer: layer.into(), ..Self::at(Verb::Demolish, at) })
    }
}

/// A siege plan with its own copy of a map, which has all that the plan names. Playing never changes that map.
#[derive(Clone, Debug)]
pub struct Plan {
    plan: siege::Plan,
    map: Map,
}

impl Plan {
    /// Reads a plan of steps or a timed plan, with its map and its mods, from a `.siege.ron`, a `.siege.json` or a pack.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = PlanFile::read(path.as_ref()).map_err(Error)?;
        let opener = Opener::new(&Rules::load(&[]).map_err(Error)?);
        let mut map = Map::of_opened(opener.open_with_mods(&file.map, file.mods()).map_err(Error)?)?;
        Ok(Self { plan: file.for_map(&mut map.map).map_err(Error)?, map })
    }

    /// A plan with no steps, for run 0 of seed 1. Copying the map is cheap, whatever its size.
    pub fn new(map: &Map) -> Self {
        Self { plan: siege::Plan::default(), map: map.clone() }
    }

    /// The map before the plan.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Adds a step after the others, whose rolls stay as they were. It fails in a timed plan, and for a step that
    /// exceeds a limit or names something that the map lacks. A step that only the rules forbid gives a `refused` event
    /// instead.
    pub fn push(&mut self, step: Step) -> Result<(), Error> {
        if self.plan.is_timed() {
            return Err(Error::of(PlanError::StepsInTimedPlan));
        }
        step.0.check(&self.map.map).map_err(|field| Error::of(field.error))?;
        self.plan.steps.push(step.0);
        Ok(())
    }

    /// Chooses the dice: a seed, and the number of the seed's run that [`Plan::play`] plays. If the plan's file forces
    /// its rolls, they are no longer forced.
    pub fn set_dice(&mut self, seed: u64, run: u64) {
        self.plan.seed = seed;
        self.plan.run = run;
        self.plan.rolls = Rolls::Keyed;
    }

    /// Plays one run, as `doline siege` does. Only a timed plan can fail, by exceeding a limit.
    pub fn play(&self) -> Result<Run, Error> {
        let timeline = Timeline::play(&self.map.map, &self.plan, &Progress::default()).map_err(Error)?;
        timeline.check_finished().map_err(Error)?;
        Ok(Run::of(timeline, &self.map))
    }

    /// Plays the first `runs` runs of the plan's seed on all cores, as `doline siege --runs` does. There may be from 1
    /// to 100,000,000.
    pub fn odds(&self, runs: u64) -> Result<Odds, Error> {
        if !(1..=MAX_RUNS).contains(&runs) {
            return Err(Error::of(PlanError::RunsOutOfRange { max: MAX_RUNS }));
        }
        let plan = siege::Plan { runs, ..self.plan.for_odds() };
        siege::Odds::of(&self.map.map, &plan, &Progress::default()).map(Odds).map_err(Error)
    }
}
