//! The work of the core that the benchmarks time.
//!
//! Each function prepares its inputs, and returns a closure that does only the work to be timed.

use std::path::Path;

use crate::generate::{Recipe, WorldSpec};
use crate::grid::Grid;
use crate::map::{Map, Reshape};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::siege::{Loss, Odds, Plan, PlanFile, Risk, Runner, Step, Target, Verb};

fn worlds(recipe: &str, [width, height]: [u32; 2]) -> Option<impl Fn(u64) -> Option<Map> + use<>> {
    let rules = Rules::load(&[]).ok()?;
    let base = Map::new(Grid::new(width, height, Default::default(), Default::default()).ok()?, &rules);
    let recipe = Recipe::load(recipe.as_ref(), &rules).ok()?;
    Some(move |seed| WorldSpec::new(recipe.clone(), seed).generate(&base, &Progress::default()).ok())
}

/// Makes one world of a built-in recipe from a seed.
pub fn generator(recipe: &str, size: [u32; 2]) -> Option<impl Fn(u64) -> bool + use<>> {
    worlds(recipe, size).map(|world| move |seed| world(seed).is_some())
}

/// Gives the mean columns fallen in a plan's runs. With a `side`, its map lies in the corner of one so large, and the
/// rest of that is hollow.
pub fn odds(plan: &Path, side: Option<u32>) -> Option<impl Fn() -> Option<f64> + use<>> {
    let file = PlanFile::read(plan).ok()?;
    let mut map = crate::exchange::Opener::new(&Rules::load(&[]).ok()?).open(&file.map).ok()?.map;
    let (plan, old) = (file.for_map(&map).ok()?, map.grid());
    if let Some(last) = side.map(|side| crate::grid::Coord::new(side - 1, side - 1)) {
        map = map.reshaped(Reshape::crop(old, [Default::default(), last])).ok()?;
        let rest = map.grid().coords().filter(|at| at.column > old.width() || at.row > old.height());
        let hollow = crate::map::Paint::Put(crate::map::Plane::State, map.rules().siege.dug_state.clone());
        map.paint(map.top_floor()?, rest, &hollow);
    }
    Some(move || Some(Odds::of(&map, &plan, &Progress::default()).ok()?.histogram(Loss::Columns).mean.mean()))
}

/// Gives the sum of all chains on a generated world: at once, or else by making each column fall on its own.
pub fn risk(side: u32) -> Option<impl Fn(bool) -> Option<f64>> {
    use rayon::prelude::*;
    let (map, plan) = (worlds(Recipe::DEFAULT, [side; 2])?(1)?, Plan::default());
    Some(move |at_once: bool| {
        let runs = if at_once { Risk::DEFAULT_RUNS } else { 1 };
        let chains =
            Risk::of(&map, &plan.techs, plan.seed, |_| runs, &Progress::default()).ok()?.cascade_sizes;
        let progress = Progress::default();
        let alone = |runner: &mut Runner<'_>, (at, _): &(_, f64)| {
            let steps = [Step::new(Verb::Collapse, Target::Hex(*at))];
            (0..Risk::DEFAULT_RUNS).map(|run| runner.run_steps(&steps, run).fallen.len()).sum::<usize>()
        };
        Some(match at_once {
            true => chains.iter().map(|(_, chain)| chain).sum(),
            false => {
                chains.par_iter().map_init(|| Runner::new(&map, &plan, &progress), alone).sum::<usize>()
                    as f64
                    / Risk::DEFAULT_RUNS as f64
            }
        })
    })
}
