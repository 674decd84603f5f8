//! For every column at once, how many columns fall if it does; and the weakest column of each city.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::cascade_graph::{CascadeGraph, Totals};
use super::changed_cascades::columns_reached_by_change;
use super::defended_area::{DefendedArea, undermined_columns};
use super::statistics::Estimate;
use crate::error::Result;
use crate::grid::Coord;
use crate::map::{Map, Object};
use crate::progress::Progress;
use crate::siege::TechOverrides;
use crate::siege::chance::Impact;
use crate::siege::engine::hit_chances;
use crate::siege::siege_state::SiegeState;
use crate::survey::{Heatmap, HeatmapScale};

#[derive(Debug)]
pub(crate) struct Risk {
    pub runs: u64,
    /// Every undermined column, sorted, with the totals of how many columns fall when it does, itself included.
    totals: Vec<(Coord, Totals)>,
    /// The map for which the figures were worked out. They hold only for that map, with the techs and the seed stored
    /// here.
    map: Map,
    techs: TechOverrides,
    seed: u64,
}

/// Lists each of `columns` with the totals of its cascades, which stop at any column that is not among them.
fn totals_within(
    map: &Map,
    techs: &TechOverrides,
    columns: Vec<Coord>,
    (seed, runs): (u64, u64),
    progress: &Progress,
) -> Result<Vec<(Coord, Totals)>> {
    let graph = CascadeGraph::new(map, techs, columns, progress)?;
    let totals = graph.cascade_totals(|_| 1, seed, runs, progress)?;
    Ok(graph.columns.into_iter().zip(totals).collect())
}

impl Risk {
    pub const DEFAULT_RUNS: u64 = 256;

    /// Works out the risk of every undermined column. `runs_for` chooses the number of runs from the number of those
    /// columns. Run for run, the dice are those of a plan with this `seed`.
    pub fn of(
        map: &Map,
        techs: &TechOverrides,
        seed: u64,
        runs_for: impl Fn(usize) -> u64,
        progress: &Progress,
    ) -> Result<Self> {
        let columns = undermined_columns(map);
        let runs = runs_for(columns.len());
        let totals = totals_within(map, techs, columns, (seed, runs), progress)?;
        Ok(Self { runs, totals, map: map.clone(), techs: techs.clone(), seed })
    }

    /// Gives exactly what [`Risk::of`] does. If `map` is a small edit of the map for which these figures were worked
    /// out, only the cascades that meet the edit are played again.
    pub fn updated(
        &self,
        map: &Map,
        techs: &TechOverrides,
        seed: u64,
        runs_for: impl Fn(usize) -> u64,
        progress: &Progress,
    ) -> Result<Self> {
        if (techs, seed) == (&self.techs, self.seed)
            && let Some(totals) = self.totals_after_edit(map, progress)?
            && runs_for(totals.len()) == self.runs
        {
            return Ok(Self { runs: self.runs, totals, map: map.clone(), techs: techs.clone(), seed });
        }
        Self::of(map, techs, seed, runs_for, progress)
    }

    /// Updates the totals after an edit. Gives `None` if the edit is so large that every column might as well be played
    /// again.
    ///
    /// The columns that the edit reaches are played on both maps, and the difference is added to the old totals. A
    /// cascade that meets the edit lies wholly among those columns, and is counted rightly. Any other may be cut short
    /// at their border, but it is cut alike on both maps, and so adds nothing.
    fn totals_after_edit(&self, map: &Map, progress: &Progress) -> Result<Option<Vec<(Coord, Totals)>>> {
        const SMALL_EDIT: usize = 256;
        let dice = (self.seed, self.runs);
        let max_columns = SMALL_EDIT.max(self.totals.len() / 4);
        let Some(reached) =
            columns_reached_by_change([&self.map, map], &self.techs, dice, max_columns, progress)?
        else {
            return Ok(None);
        };
        let play = |map: &Map| {
            let columns = reached.iter().copied().filter(|at| map.is_undermined(*at)).collect();
            totals_within(map, &self.techs, columns, dice, progress)
        };
        let (old, new) = (play(&self.map)?, play(map)?);
        let (mut old, mut new) = (old.into_iter().peekable(), new.into_iter().peekable());
        let mut totals = Vec::with_capacity(self.totals.len() + new.len());
        let mut rest = self.totals.as_slice();
        for at in reached {
            let unchanged = rest.split_off(..rest.partition_point(|(column, _)| *column < at));
            totals.extend_from_slice(unchanged.unwrap_or_default());
            // `beyond` is the part of the old totals that lay outside the replayed columns. It is 0 for a newly dug
            // column.
            let mut beyond = Totals::default();
            if let Some((_, within)) = old.next_if(|(column, _)| *column == at)
                && let Some((_, all)) = rest.split_off_first()
            {
                beyond = Totals {
                    sum: all.sum - within.sum,
                    sum_of_squares: all.sum_of_squares - within.sum_of_squares,
                };
            }
            if let Some((_, mut total)) = new.next_if(|(column, _)| *column == at) {
                total.add(beyond);
                totals.push((at, total));
            }
        }
        totals.extend_from_slice(rest);
        Ok(Some(totals))
    }

    /// Lists every undermined column, sorted, with the mean number that fall when it does, itself included.
    pub fn cascade_sizes(&self) -> impl ExactSizeIterator<Item = (Coord, f64)> {
        self.totals.iter().map(|(at, total)| (*at, total.sum as f64 / self.runs as f64))
    }

    fn estimate(&self, at: Coord) -> Option<Estimate> {
        let index = self.totals.binary_search_by_key(&at, |(at, _)| *at).ok()?;
        Some(self.totals[index].1.estimate(self.runs))
    }

    pub fn standard_error(&self, at: Coord) -> f64 {
        // The error is given to the precision of an `f32`, which is how `doline risk --json` prints it.
        self.estimate(at).map_or(0.0, |estimate| (estimate.standard_error() as f32).into())
    }

    pub fn cascade_size(&self, at: Coord) -> Option<f64> {
        self.estimate(at).map(|estimate| estimate.mean())
    }

    pub fn heatmap(self: Arc<Self>) -> Heatmap {
        let largest = self.cascade_sizes().map(|(_, size)| size).fold(1.0, f64::max).ceil();
        let title = format!("Columns that fall when this one does, mean of {} runs", self.runs);
        Heatmap::new(title, HeatmapScale::Columns(largest), move |_, at| self.cascade_size(at))
    }

    /// Lists up to `limit` of the columns with the largest cascades, largest first.
    pub fn ranked(&self, limit: usize) -> Vec<(Coord, f64)> {
        // The top of the heap is the column that would be listed last.
        let mut largest = BinaryHeap::new();
        for (at, total) in &self.totals {
            let column = (Reverse(total.sum), *at);
            if largest.len() < limit {
                largest.push(column);
            } else if let Some(mut last) = largest.peek_mut().filter(|last| column < **last) {
                *last = column;
            }
        }
        largest
            .into_sorted_vec()
            .into_iter()
            .map(|(Reverse(sum), at)| (at, sum as f64 / self.runs as f64))
            .collect()
    }
}

/// The column at which a city's attacker brings down the most for each shot.
#[derive(Clone, Debug)]
pub(crate) struct Weakness {
    pub city: Arc<Object>,
    pub at: Coord,
    /// The mean number of the city's columns that fall with this one.
    pub columns: f64,
    /// The standard error of `columns`.
    pub error: f64,
    /// The mean number of shots that bring the column down, at a power of 1 and with no criticals.
    pub shots: f64,
}

impl Weakness {
    pub fn describe(&self) -> String {
        format!(
            "about {:.0} shots at {} bring down {:.1} ± {:.1} of the city's columns",
            self.shots, self.at, self.columns, self.error
        )
    }
}

/// Finds the weakness of each city that a shot can harm.
pub(crate) fn weaknesses(
    map: &Map,
    techs: &TechOverrides,
    seed: u64,
    runs: u64,
    progress: &Progress,
) -> Result<Vec<Weakness>> {
    /// A cascade that strays more hexes than this from a city and comes back is too rare to matter.
    const MARGIN: u32 = 12;
    let mut weaknesses = Vec::new();
    for (city, area) in DefendedArea::of_cities(map) {
        let graph = CascadeGraph::new(map, techs, area.with_surroundings(map, MARGIN), progress)?;
        let sizes = graph.mean_cascade_weights(|at| area.contains(at).into(), seed, runs, progress)?;
        let mut state = SiegeState::new(map, techs);
        let mut best: Option<Weakness> = None;
        for (at, size) in sizes.into_iter().filter(|(_, size)| size.mean() > 0.0) {
            let columns = size.mean();
            let shots: f64 =
                hit_chances(&mut state, at, Impact::PLAIN).iter().map(|chance| 1.0 / chance).sum();
            // Of columns that are equally good, the last is chosen.
            let beats = |best: &Weakness| (columns / shots).total_cmp(&(best.columns / best.shots)).is_ge();
            if shots.is_finite() && best.as_ref().is_none_or(beats) {
                best = Some(Weakness {
                    city: Arc::clone(&city),
                    at,
                    columns,
                    error: size.standard_error(),
                    shots,
                });
            }
        }
        weaknesses.extend(best);
    }
    Ok(weaknesses)
}
