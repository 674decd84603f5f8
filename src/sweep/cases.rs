//! A sweep that has been checked against its limits, and making the map and the plan of each of its cases.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::axis::{Axis, Change, MAX_CASES};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::generate::{Recipe, WorldSpec};
use crate::grid::{Coord, Grid};
use crate::id::{Id, PlayerId};
use crate::map::{Class, Map, Object, Order};
use crate::progress::Progress;
use crate::siege::{Plan, Risk, StepInput, Target, supposed_techs, weaknesses};
use crate::text::{counted, thousands};

pub(crate) const MAX_AXES: usize = 6;
const MAX_RUNS_IN_ALL: u64 = 1_000_000_000;
/// The maps and the generated worlds of a sweep stay in memory, and may have at most this many columns together.
const MAX_COLUMNS: usize = 20_000_000;

#[derive(Debug, thiserror::Error)]
enum SweepError {
    #[error("a sweep may vary at most {MAX_AXES} things")]
    TooManyAxes,
    #[error("{0} is varied twice")]
    RepeatedKey(String),
    #[error("a sweep may vary `map` or `world`, but not both")]
    MapsAndWorlds,
    #[error("this sweep has {} cases, and the limit is {}", thousands(*.0), thousands(MAX_CASES))]
    TooManyCases(usize),
    #[error(
        "this sweep has {} cases of {} runs, or {} runs in all, and the limit is {}",
        thousands(*cases), thousands(*runs as usize), thousands(cases * *runs as usize), thousands(MAX_RUNS_IN_ALL as usize)
    )]
    TooManyRuns { cases: usize, runs: u64 },
    #[error(
        "the maps of this sweep have {} columns, and the limit is {}",
        thousands(*.0), thousands(MAX_COLUMNS)
    )]
    TooManyColumns(usize),
    #[error("the plan fires no shots, so `weapon` would change nothing")]
    NoWeapon,
    #[error("the plan has no Fire or Barrage, so `shots` would change nothing")]
    NoVolley,
    #[error("no kind of unit fires the weapon {0}")]
    NoGun(Id),
    #[error("a timed plan names the units of its own map, so it cannot be played on a generated world")]
    TimedOnWorld,
    #[error("this world has no undermined column to aim at")]
    NothingToAimAt,
}

/// A map with a plan that fits it.
#[derive(Clone)]
pub(crate) struct Siege {
    pub map: Map,
    pub plan: Plan,
}

pub(crate) struct SweepInputs {
    /// The sieges, each with the name of its plan. If there are several, they form a first axis, whose key is `plan`.
    pub sieges: Vec<(String, Siege)>,
    pub axes: Vec<Axis>,
    /// The number of runs for each case. If it is `None`, each case takes the number from its plan.
    pub runs: Option<u64>,
    /// The opener for the files that the key `map` names, and the folder that their paths start from.
    pub opener: (Opener, PathBuf),
    /// The key `world` generates with this recipe, on this grid. A sweep with that key must have them.
    pub worlds: Option<(Recipe, Grid)>,
}

/// A map other than a plan's own. A generated map comes with the column that the plan's shots are to be aimed at.
type OtherMap = (Map, Option<Coord>);

pub(crate) struct Sweep {
    inputs: SweepInputs,
    /// The maps are kept by the index of their plan and the name of their file or seed.
    maps: Mutex<BTreeMap<(usize, String), OtherMap>>,
}

impl Sweep {
    /// Makes a sweep and checks its size. Nothing is checked that would need a file or a run.
    pub fn new(mut inputs: SweepInputs) -> Result<Self> {
        if inputs.sieges.len() > 1 {
            let values =
                inputs.sieges.iter().enumerate().map(|(index, (name, _))| Change::Plan(index, name.clone()));
            inputs.axes.insert(0, Axis { key: "plan".into(), values: values.collect() });
        }
        for (_, siege) in &mut inputs.sieges {
            siege.plan = Plan { runs: inputs.runs.unwrap_or(siege.plan.runs), ..siege.plan.for_odds() };
        }
        if let Some((recipe, _)) = &mut inputs.worlds {
            recipe.settings.holds = true;
        }
        let sweep = Self { inputs, maps: Mutex::default() };
        sweep.check_size().map_err(Error::new)?;
        Ok(sweep)
    }

    fn check_size(&self) -> Result<(), SweepError> {
        let axes = self.axes();
        if axes.len() > MAX_AXES {
            return Err(SweepError::TooManyAxes);
        }
        for (index, axis) in axes.iter().enumerate() {
            if axes[..index].iter().any(|other| other.key == axis.key) {
                return Err(SweepError::RepeatedKey(axis.key.clone()));
            }
        }
        let count_of =
            |key: &str| axes.iter().find(|axis| axis.key == key).map_or(0, |axis| axis.values.len());
        if count_of("map") > 0 && count_of("world") > 0 {
            return Err(SweepError::MapsAndWorlds);
        }
        let cases = self.case_count();
        if cases > MAX_CASES {
            return Err(SweepError::TooManyCases(cases));
        }
        let runs = self.most_runs();
        if cases as u64 * runs > MAX_RUNS_IN_ALL {
            return Err(SweepError::TooManyRuns { cases, runs });
        }
        let area = self.inputs.worlds.as_ref().map_or(0, |(_, grid)| grid.area());
        let columns = count_of("world") * self.inputs.sieges.len() * area;
        if columns > MAX_COLUMNS { Err(SweepError::TooManyColumns(columns)) } else { Ok(()) }
    }

    /// Tries each value once with each plan, so that a bad one is refused before any run. Only one world is generated.
    pub fn check_values(&self, progress: &Progress) -> Result<()> {
        let plans = self.inputs.sieges.len();
        let cases_of_plan = self.case_count() / plans;
        for first_case in (0..plans).map(|plan| plan * cases_of_plan) {
            self.case(first_case, progress)?;
            for (index, axis) in self.axes().iter().enumerate() {
                for value in
                    (1..axis.values.len()).filter(|_| !["plan", "world"].contains(&axis.key.as_str()))
                {
                    self.case(first_case + value * self.stride(index), progress)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn axes(&self) -> &[Axis] {
        &self.inputs.axes
    }

    pub(super) fn sieges(&self) -> impl Iterator<Item = &Siege> {
        self.inputs.sieges.iter().map(|(_, siege)| siege)
    }

    pub fn case_count(&self) -> usize {
        self.axes().iter().fold(1, |count, axis| count.saturating_mul(axis.values.len()))
    }

    pub fn most_runs(&self) -> u64 {
        self.sieges().map(|siege| siege.plan.runs).max().unwrap_or(0)
    }

    pub fn describe_size(&self) -> String {
        format!(
            "{} of {} runs",
            counted(self.case_count(), "case", "cases"),
            thousands(self.most_runs() as usize)
        )
    }

    /// Says whether every case is played on the hexes of its plan's own map.
    pub fn keeps_map(&self) -> bool {
        let is_timed = self.sieges().any(|siege| siege.plan.is_timed());
        !self
            .axes()
            .iter()
            .any(|axis| axis.key == "map" || axis.key == "world" || axis.key == "weapon" && is_timed)
    }

    /// Gives by how much the number of a case grows from one value of an axis to the next.
    pub(super) fn stride(&self, axis: usize) -> usize {
        self.axes()[axis + 1..].iter().map(|axis| axis.values.len()).product()
    }

    /// Lists the key of each axis, with its value in one case.
    pub(super) fn changes(&self, case: usize) -> impl Iterator<Item = (&str, &Change)> {
        let axes = self.axes().iter().enumerate();
        axes.map(move |(index, axis)| {
            (axis.key.as_str(), &axis.values[case / self.stride(index) % axis.values.len()])
        })
    }

    pub fn describe_case(&self, case: usize) -> String {
        self.changes(case)
            .map(|(key, value)| format!("{key} = {}", value.title()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn case(&self, case: usize, progress: &Progress) -> Result<Siege> {
        progress.check_cancelled()?;
        self.make_case(case, progress).map_err(|error| self.in_case(case, error))
    }

    /// Adds to `error` the case that it is about.
    pub(super) fn in_case(&self, case: usize, error: Error) -> Error {
        if error.is_cancelled() || self.axes().is_empty() {
            return error;
        }
        Error::message(format!("where {}: {error}", self.describe_case(case)))
    }

    fn make_case(&self, case: usize, progress: &Progress) -> Result<Siege> {
        let plan_index =
            if let Some((_, Change::Plan(index, _))) = self.changes(case).next() { *index } else { 0 };
        let mut siege = self.inputs.sieges[plan_index].1.clone();
        // The map comes first, since the other changes depend on its players and its units.
        for (_, change) in
            self.changes(case).filter(|(_, change)| matches!(change, Change::Map(_) | Change::World(_)))
        {
            let (map, aim) = self.other_map(plan_index, change, progress)?;
            siege.map = map;
            if let Some(aim) = aim {
                siege.aim_at(aim);
            }
        }
        for (key, change) in self.changes(case) {
            match change {
                Change::Plan(..) | Change::Map(_) | Change::World(_) => {}
                Change::Rule(value) => drop(siege.plan.set.insert(key.to_owned(), *value)),
                Change::Weapon(weapon) => siege.set_weapon(weapon).map_err(Error::new)?,
                Change::Techs(techs) => siege.set_techs(techs),
                Change::Shots(shots) => siege.set_shots(*shots).map_err(Error::new)?,
                Change::Seed(seed) => siege.plan.seed = *seed,
            }
        }
        siege.plan.apply_settings(&mut siege.map).map_err(Error::new)?;
        if !self.keeps_map()
            && let Some(problem) = siege.plan.problems(&siege.map).into_iter().next()
        {
            return Err(Error::message(format!("the plan does not fit the map: {}", problem.cause)));
        }
        Ok(siege)
    }

    fn other_map(&self, plan_index: usize, change: &Change, progress: &Progress) -> Result<OtherMap> {
        let key = (plan_index, change.to_string());
        let maps = || self.maps.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = maps().get(&key) {
            return Ok(found.clone());
        }
        let siege = &self.inputs.sieges[plan_index].1;
        let made = if let Change::World(seed) = change {
            self.world(siege, *seed, progress)?
        } else {
            let (opener, folder) = &self.inputs.opener;
            let opened = opener.open_with_mods(&folder.join(&key.1), &siege.plan.mods)?;
            (opened.mod_error.map_or(Ok(opened.map), Err)?, None)
        };
        let columns: usize = maps().values().chain([&made]).map(|(map, _)| map.grid().area()).sum();
        if columns > MAX_COLUMNS {
            return Err(Error::new(SweepError::TooManyColumns(columns)));
        }
        maps().insert(key, made.clone());
        Ok(made)
    }

    fn world(&self, Siege { map, plan }: &Siege, seed: u64, progress: &Progress) -> Result<OtherMap> {
        let Some((recipe, grid)) = self.inputs.worlds.as_ref().filter(|_| !plan.is_timed()) else {
            return Err(Error::new(SweepError::TimedOnWorld));
        };
        let mut blank = Map::new(*grid, map.rules().without_settings());
        blank.metadata_mut().mods.clone_from(&map.metadata().mods);
        let world = WorldSpec::new(recipe.clone(), seed).generate(&blank, progress)?;
        let no_techs = &BTreeMap::new();
        let mut aim = weaknesses(&world, no_techs, 1, Risk::DEFAULT_RUNS, progress)?
            .first()
            .map(|weakness| weakness.at);
        if aim.is_none() {
            aim = Risk::of(&world, no_techs, 1, |_| Risk::DEFAULT_RUNS, progress)?
                .ranked(1)
                .first()
                .map(|(at, _)| *at);
        }
        Ok((world, Some(aim.ok_or_else(|| Error::new(SweepError::NothingToAimAt))?)))
    }
}

impl Siege {
    /// Fits the plan to another world, which may lack the plan's regions and players. A step at a single hex or at a
    /// missing region is aimed at `aim`.
    fn aim_at(&mut self, aim: Coord) {
        self.plan.techs.retain(|player, _| player.is_none() || self.map.player(player).is_some());
        for step in &mut self.plan.steps {
            if matches!(step.at, Target::Hex(_)) || step.at.hexes(&self.map).is_err() {
                step.at = Target::Hex(aim);
            }
        }
    }

    /// Changes the weapon of every step that takes one. In a timed plan, each gun that has orders becomes a unit of the
    /// first kind that fires `weapon`.
    fn set_weapon(&mut self, weapon: &Id) -> Result<(), SweepError> {
        let mut has_changed = false;
        for step in self.plan.steps.iter_mut().filter(|step| step.verb.takes(StepInput::Weapon)) {
            step.weapon = weapon.clone();
            has_changed = true;
        }
        let rules = Arc::clone(self.map.rules());
        let is_gun = |object: &&Arc<Object>| {
            object.class == Class::Unit
                && self.plan.orders.contains_key(&object.id)
                && rules.units.find(object.kind.as_str()).is_some_and(|kind| rules.weapon_of(kind).is_some())
        };
        let guns: Vec<_> = self.map.objects.iter().filter(is_gun).cloned().collect();
        for gun in guns {
            let kind = rules
                .units
                .iter()
                .find(|kind| rules.weapon_of(kind).is_some_and(|other| other.id == *weapon));
            let kind = kind.ok_or_else(|| SweepError::NoGun(weapon.clone()))?.id.clone();
            self.map.objects.remove(&gun);
            self.map.objects.add(Object { kind, ..Object::clone(&gun) });
            has_changed = true;
        }
        if has_changed { Ok(()) } else { Err(SweepError::NoWeapon) }
    }

    /// Gives every keeper of a cave these techs, in place of all others that protect a roof.
    fn set_techs(&mut self, techs: &[Id]) {
        let players = self.map.metadata().players.iter().map(|player| player.id.clone());
        for player in players.chain([PlayerId::NONE]) {
            let protects = |id: &Id| {
                self.map.rules().techs.find(id.as_str()).is_some_and(crate::rules::Tech::is_passive)
            };
            let mut known = supposed_techs(&self.map, &self.plan.techs, &player).to_vec();
            known.retain(|id| !protects(id) && !techs.contains(id));
            known.extend_from_slice(techs);
            self.plan.techs.insert(player, known);
        }
    }

    fn set_shots(&mut self, count: u32) -> Result<(), SweepError> {
        let steps = self.plan.steps.iter_mut().filter(|step| step.verb.takes(StepInput::Shots));
        let mut volleys: Vec<_> = steps.map(|step| &mut step.shots).collect();
        for order in self.plan.orders.values_mut().flatten() {
            if let Order::Fire { shots, .. } | Order::Barrage { shots, .. } = order {
                volleys.push(shots);
            }
        }
        if volleys.is_empty() {
            return Err(SweepError::NoVolley);
        }
        for shots in volleys {
            *shots = count;
        }
        Ok(())
    }
}
