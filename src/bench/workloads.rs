//! The work of the core that the benchmarks time.
//!
//! Each function prepares its inputs, and returns a closure that does only the work to be timed.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::dice::Dice;
use crate::exchange::Opener;
use crate::generate::{Recipe, WorldSpec};
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::{Map, Paint, Plane, Reshape};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::script::{self, Inputs, Script};
use crate::siege::{
    Attack, AttackGoal, AttackQuery, AttackScope, Loss, Odds, Plan, PlanFile, Risk, Runner, Step, Target,
    Verb,
};
use crate::sweep::{Axis, Measure, Rows, Siege, Sweep, SweepInputs};

/// The recipe of the worlds that are worked on. Its worlds never change, so figures can be compared between releases.
const WORLD_RECIPE: &str = "classic_caverns";

fn world_maker(
    recipe: &str,
    mods: &[PathBuf],
    [width, height]: [u32; 2],
) -> Option<impl Fn(u64) -> Option<Map> + use<>> {
    let rules = Rules::load(mods).ok()?;
    let base = Map::new(Grid::new(width, height, Layout::default(), Wrap::default()).ok()?, &rules);
    let recipe = Recipe::load(recipe.as_ref(), &rules).ok()?;
    Some(move |seed| WorldSpec::new(recipe.clone(), seed).generate(&base, &Progress::default()).ok())
}

/// The closure makes one world of a recipe from a seed, and says whether that worked.
pub fn generator(recipe: &str, mods: &[PathBuf], size: [u32; 2]) -> Option<impl Fn(u64) -> bool + use<>> {
    let make_world = world_maker(recipe, mods, size)?;
    Some(move |seed| make_world(seed).is_some())
}

/// The closure runs a script on a copy of a square world of the default recipe, and says whether that worked.
pub fn script_runner(side: u32) -> Option<impl Fn(&str) -> bool> {
    let world = world_maker(WORLD_RECIPE, &[], [side; 2])?(1)?;
    Some(move |text: &str| {
        let run = |script| {
            script::run(&script, &mut world.clone(), Inputs::new(Dice::new(1)), &Progress::default())
        };
        Script::parse("bench", text.into()).and_then(run).is_ok()
    })
}

/// Puts `map` in the corner of a square map with this `side`, whose top floor is hollow everywhere else.
fn in_corner_of_hollow_map(map: &Map, side: u32) -> Option<Map> {
    let old = map.grid();
    let corners = [Coord::default(), Coord::new(side - 1, side - 1)];
    let mut map = map.reshaped(Reshape::crop(old, corners)).ok()?;
    let added = map.grid().coords().filter(|at| at.column > old.width() || at.row > old.height());
    let dig = Paint::Put(Plane::State, map.rules().siege.dug_state.clone());
    map.paint(map.top_floor()?, added, &dig);
    Some(map)
}

/// The closure counts a plan's odds, and returns the mean number of columns that fell. With a `side`, the plan's map
/// is first made that large.
pub fn odds(plan: &Path, side: Option<u32>) -> Option<impl Fn() -> Option<f64> + use<>> {
    let file = PlanFile::read(plan).ok()?;
    let mut map = Opener::new(&Rules::load(&[]).ok()?).open(&file.map).ok()?.map;
    let plan = file.for_map(&mut map).ok()?;
    if let Some(side) = side {
        map = in_corner_of_hollow_map(&map, side)?;
    }
    Some(move || {
        let odds = Odds::of(&map, &plan, &Progress::default()).ok()?;
        Some(odds.histogram(Loss::Columns).mean.mean())
    })
}

/// The closure returns the sum of the mean cascades of all columns of a generated world. Given `true`, it uses the risk
/// survey, which finds them all at once. Given `false`, it makes each column fall in a siege of its own.
pub fn risk(side: u32) -> Option<impl Fn(bool) -> Option<f64>> {
    let make_world = world_maker(WORLD_RECIPE, &[], [side; 2])?;
    let map = make_world(1)?;
    let plan = Plan::default();
    Some(move |at_once: bool| {
        let progress = Progress::default();
        // For the sieges, a survey of one run only lists the columns that can fall.
        let runs = if at_once { Risk::DEFAULT_RUNS } else { 1 };
        let cascades: Vec<_> =
            Risk::of(&map, &plan.techs, plan.seed, |_| runs, &progress).ok()?.cascade_sizes().collect();
        if at_once {
            return Some(cascades.iter().map(|(_, size)| size).sum());
        }
        let progress = Progress::default();
        let collapse = |runner: &mut Runner<'_>, (at, _): &(_, f64)| {
            let steps = [Step::new(Verb::Collapse, Target::Hex(*at))];
            (0..Risk::DEFAULT_RUNS).map(|run| runner.run_steps(&steps, run).fallen.len()).sum::<usize>()
        };
        let fallen: usize =
            cascades.par_iter().map_init(|| Runner::new(&map, &plan, &progress), collapse).sum();
        Some(fallen as f64 / Risk::DEFAULT_RUNS as f64)
    })
}

/// The closure digs a stroke of radius 2 and 60 hexes long into L1 of a generated world, and gives the sum of the mean
/// cascades. Given `true` it updates the risk from before the stroke, and given `false` it surveys the whole world again.
pub fn risk_after_stroke(side: u32) -> Option<impl Fn(bool) -> Option<f64>> {
    let mut map = world_maker(WORLD_RECIPE, &[], [side; 2])?(1)?;
    let techs = Plan::default().techs;
    let runs = |_| Risk::DEFAULT_RUNS;
    let before = Risk::of(&map, &techs, 1, runs, &Progress::default()).ok()?;
    let (grid, dig) = (map.grid(), Paint::Put(Plane::State, map.rules().siege.dug_state.clone()));
    let stroke = (0..60).flat_map(|step| grid.hex(Coord::new(side / 2 + step, side / 2)).range(2));
    map.paint(map.top_floor()?, stroke.filter_map(|hex| grid.coord(hex)), &dig);
    Some(move |is_update: bool| {
        let progress = Progress::default();
        let risk = if is_update {
            before.updated(&map, &techs, 1, runs, &progress)
        } else {
            Risk::of(&map, &techs, 1, runs, &progress)
        };
        Some(risk.ok()?.cascade_sizes().map(|(_, size)| size).sum())
    })
}

/// The closure surveys the risk of an open hall, each hex of which has one of the extras that `mod_file` adds, at random.
/// It returns the largest mean cascade.
pub fn risk_with_extras(mod_file: &Path, side: u32) -> Option<impl Fn() -> Option<f64> + use<>> {
    let rules = Rules::load(&[mod_file.to_owned()]).ok()?;
    let mut map = Map::new(Grid::new(side, side, Layout::default(), Wrap::default()).ok()?, &rules);
    let floor = map.top_floor()?;
    map.paint(floor, map.grid().coords(), &Paint::Put(Plane::State, rules.siege.dug_state.clone()));
    let extras = &rules.mods.first()?.added;
    for (index, extra) in extras.iter().enumerate() {
        let hexes = map.grid().coords().filter(|at| Dice::new(at.key()).below(extras.len()) == index);
        map.paint(floor, hexes, &Paint::Put(Plane::Extras, extra.clone()));
    }
    Some(move || {
        let risk = Risk::of(&map, &Plan::default().techs, 1, |_| 16, &Progress::default()).ok()?;
        Some(risk.ranked(1).first()?.1)
    })
}

/// The closure plays 10,000 runs of a plan for each of 48 cases. Given `true` it plays them as a sweep, and given `false`
/// as the odds of maps and plans that were made beforehand. It returns the sum of the mean numbers of columns that fell.
pub fn sweep(plan: &Path) -> Option<impl Fn(bool) -> Option<f64> + use<>> {
    const RUNS: u64 = 10_000;
    let opener = Opener::new(&Rules::load(&[]).ok()?);
    let file = PlanFile::read(plan).ok()?;
    let mut map = opener.open(&file.map).ok()?.map;
    let plan = file.for_map(&mut map).ok()?;
    let new_sweep = move || {
        let axes = [("siege.cascade_chance", "0.15..0.3:0.01"), ("weapon", "all")];
        let axes = axes
            .into_iter()
            .map(|(key, values)| Axis::parse(key, values, map.rules()).ok())
            .collect::<Option<_>>()?;
        let sieges = vec![(String::new(), Siege { map: map.clone(), plan: plan.clone() })];
        let opener = (opener.clone(), PathBuf::new());
        Sweep::new(SweepInputs { sieges, axes, runs: Some(RUNS), opener, worlds: None }).ok()
    };
    let sweep = new_sweep().filter(|sweep| sweep.case_count() == 48)?;
    let cases: Vec<_> =
        (0..48).map(|case| sweep.case(case, &Progress::default()).ok()).collect::<Option<_>>()?;
    Some(move |as_sweep: bool| {
        let progress = &Progress::default();
        if !as_sweep {
            let odds = cases.iter().map(|Siege { map, plan }| Odds::of(map, plan, progress).ok());
            return odds.map(|odds| Some(odds?.histogram(Loss::Columns).mean.mean())).sum();
        }
        let sweep = new_sweep()?;
        sweep.check_values(progress).ok()?;
        let mut rows = Rows::default();
        for case in 0..sweep.case_count() {
            rows.play(&sweep, case, 0..RUNS, progress).ok()?;
        }
        Some(rows.means(&Measure::Loss(Loss::Columns)).into_iter().sum())
    })
}

/// The closure finds the worst three shots of a weapon against a whole map, and returns the mean number of columns that fall.
pub fn worst_attack(map: &Path, weapon: &str) -> Option<impl Fn() -> Option<f64> + use<>> {
    let map = Opener::new(&Rules::load(&[]).ok()?).open(map).ok()?.map;
    let query =
        AttackQuery { scope: AttackScope::Map, goal: AttackGoal::Columns, weapon: weapon.into(), shots: 3 };
    Some(move || Some(Attack::worst(&map, &Plan::default(), &query, &Progress::default()).ok()?.cost.mean()))
}
