//! Many runs of one plan, of which only the falls are counted.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::engine::{Rolls, play};
use super::site::Site;
use super::{Happening, Plan};
use crate::grid::Coord;
use crate::map::Map;

pub(crate) const MOST_RUNS: u64 = 100_000_000;
const RUNS_IN_BATCH: u64 = 1024;

/// Whole-number sums, so that the result is the same on any number of threads.
#[derive(Debug, Default)]
pub(crate) struct Odds {
    runs: u64,
    fallen: u128,
    fallen_squared: u128,
    falls: FxHashMap<Coord, u64>,
}

impl Odds {
    /// Columns fallen in a run.
    pub fn mean(&self) -> f64 {
        self.fallen as f64 / self.runs.max(1) as f64
    }

    pub fn standard_error(&self) -> f64 {
        let runs = self.runs.max(1) as f64;
        let variance =
            (self.fallen_squared as f64 - runs * self.mean() * self.mean()) / (runs - 1.0).max(1.0);
        (variance.max(0.0) / runs).sqrt()
    }

    /// The chance of falling of each column that ever fell.
    pub fn hexes(&self) -> BTreeMap<Coord, f64> {
        self.falls.iter().map(|(at, falls)| (*at, *falls as f64 / self.runs as f64)).collect()
    }

    fn merge(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.fallen += other.fallen;
        self.fallen_squared += other.fallen_squared;
        other.falls.into_iter().for_each(|(at, falls)| *self.falls.entry(at).or_default() += falls);
        self
    }
}

/// Run 0 is the one that a single siege plays.
pub(crate) fn odds(map: &Map, plan: &Plan, runs: u64, rolls: Rolls) -> Odds {
    let batch = |batch: u64| {
        let (mut odds, mut site) = (Odds::default(), Site::new(map, &plan.techs));
        for run in batch * RUNS_IN_BATCH..((batch + 1) * RUNS_IN_BATCH).min(runs) {
            let mut fallen = 0;
            play(&mut site, plan, run, rolls, |event| {
                if matches!(event.happening, Happening::Fall { .. }) {
                    fallen += 1;
                    *odds.falls.entry(event.at).or_default() += 1;
                }
            });
            odds.runs += 1;
            odds.fallen += fallen;
            odds.fallen_squared += fallen * fallen;
        }
        odds
    };
    (0..runs.div_ceil(RUNS_IN_BATCH)).into_par_iter().map(batch).reduce(Odds::default, Odds::merge)
}
