//! The cascades from all of a set of columns at once.
//!
//! The graph does not use the engine, but it draws the same number for each pair of neighbours as the engine would, and a
//! test holds the two together run for run. Pairs that pull each other down are joined into clusters. Shoring, support and
//! rubble make some pairs pull one way only, and those links are followed between the clusters.

use super::many_runs::sum_over_runs;
use super::statistics::Estimate;
use crate::dice::Dice;
use crate::error::Cancelled;
use crate::grid::{Coord, UnionFind, add_reached_weights};
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::TechOverrides;
use crate::siege::engine::cascade_dice;
use crate::siege::siege_state::SiegeState;

/// A link from a column to a later one. It is small, because every run reads every link.
#[derive(Clone, Copy)]
struct Link {
    other: u32,
    /// Whether the first column can pull the later one down, and whether the later one can pull the first down.
    pulls: [bool; 2],
}

/// Undermined columns, and the links along which a cascade can pass between them.
pub(super) struct CascadeGraph {
    /// The columns are sorted.
    pub columns: Vec<Coord>,
    /// For each column, the index in `links` at which its links end. They start where the previous column's links end.
    link_ends: Vec<u32>,
    links: Vec<Link>,
    /// For each column, the chance that it gives way. The chance is the same for every neighbour that can pull it down.
    chances: Vec<f64>,
}

/// The buffers that one thread reuses from run to run. A cluster is named by the index of its root column.
#[derive(Default)]
struct Scratch {
    /// The links that hold one way only. In each pair, the first column or cluster pulls down the second.
    one_way_links: Vec<(u32, u32)>,
    cluster_of_column: Vec<u32>,
    /// For each cluster, the sum of the weights of its columns.
    cluster_weights: Vec<u32>,
}

/// The weight that has fallen together with one column, summed over all runs so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Totals {
    pub sum: u64,
    pub sum_of_squares: u64,
}

impl Totals {
    pub fn estimate(self, runs: u64) -> Estimate {
        Estimate::of_sums(runs, self.sum, self.sum_of_squares)
    }

    pub fn add(&mut self, other: Self) {
        self.sum += other.sum;
        self.sum_of_squares = self.sum_of_squares.saturating_add(other.sum_of_squares);
    }
}

impl CascadeGraph {
    pub fn new(
        map: &Map,
        techs: &TechOverrides,
        columns: Vec<Coord>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut state = SiegeState::new(map, techs);
        let base_chance = map.rules().siege.cascade_chance;
        let mut link_ends = Vec::new();
        let mut links = Vec::new();
        let mut chances = Vec::with_capacity(columns.len());
        for (index, &at) in columns.iter().enumerate() {
            progress.check_cancelled()?;
            let column = state.column_on_map(at);
            chances.push(column.chance_to_give_way(base_chance).chance());
            // A later neighbour is within two rows' worth of columns, unless it is across the seam.
            let later = &columns[index..];
            let near = &later[..later.len().min(2 * map.grid().width() as usize + 1)];
            for next in map.grid().neighbours(at).filter(|next| *next > at) {
                let candidates = if next.row <= at.row + 1 { near } else { later };
                let Ok(offset) = candidates.binary_search(&next) else { continue };
                let neighbour = state.column_on_map(next);
                let pulls = [
                    column.cascade_chance(&neighbour, base_chance),
                    neighbour.cascade_chance(&column, base_chance),
                ]
                .map(|terms| terms.is_some_and(|terms| terms.chance() > 0.0));
                if pulls != [false, false] {
                    links.push(Link { other: (index + offset) as u32, pulls });
                }
            }
            link_ends.push(links.len() as u32);
        }
        Ok(Self { columns, link_ends, links, chances })
    }

    /// Rolls every link once. Joins the columns that pull each other down, and lists the links that hold one way only.
    fn roll_links(&self, dice: Dice, one_way_links: &mut Vec<(u32, u32)>) -> UnionFind {
        let mut clusters = UnionFind::new(self.columns.len());
        let mut start = 0;
        one_way_links.clear();
        for ((one, at), &end) in (0_u32..).zip(&self.columns).zip(&self.link_ends) {
            let dice = dice.with(at.key());
            let own_chance = self.chances[one as usize];
            for &Link { other, pulls } in &self.links[start as usize..end as usize] {
                let roll = dice.with(self.columns[other as usize].key()).roll();
                match [pulls[0] & (roll < self.chances[other as usize]), pulls[1] & (roll < own_chance)] {
                    [false, false] => {}
                    [true, true] => {
                        clusters.union(other as usize, one as usize);
                    }
                    [true, false] => one_way_links.push((one, other)),
                    [false, true] => one_way_links.push((other, one)),
                }
            }
            start = end;
        }
        clusters
    }

    /// Plays one run, and adds to each column's totals the weight of the columns that fall with it.
    fn add_run(&self, dice: Dice, own_weights: &[u32], scratch: &mut Scratch, totals: &mut [Totals]) {
        let mut clusters = self.roll_links(dice, &mut scratch.one_way_links);
        scratch.cluster_of_column.clear();
        scratch.cluster_of_column.extend((0..self.columns.len()).map(|column| clusters.root(column) as u32));
        scratch.cluster_weights.clear();
        scratch.cluster_weights.resize(self.columns.len(), 0);
        let weights = scratch.cluster_weights.as_mut_slice();
        for (&cluster, &weight) in scratch.cluster_of_column.iter().zip(own_weights) {
            weights[cluster as usize] += weight;
        }
        for (from, to) in &mut scratch.one_way_links {
            *from = scratch.cluster_of_column[*from as usize];
            *to = scratch.cluster_of_column[*to as usize];
        }
        add_reached_weights(&mut scratch.one_way_links, weights);
        for (total, &cluster) in totals.iter_mut().zip(&scratch.cluster_of_column) {
            let weight = u64::from(weights[cluster as usize]);
            total.add(Totals { sum: weight, sum_of_squares: weight * weight });
        }
    }

    /// Gives, for each column, the mean weight of the columns that fall with it. All weights together must fit a `u32`.
    pub fn mean_cascade_weights(
        &self,
        weight_of: impl Fn(Coord) -> u32,
        seed: u64,
        runs: u64,
        progress: &Progress,
    ) -> Result<Vec<(Coord, Estimate)>, Cancelled> {
        let totals = self.cascade_totals(weight_of, seed, runs, progress)?;
        Ok(self.columns.iter().copied().zip(totals.into_iter().map(|total| total.estimate(runs))).collect())
    }

    /// Gives, for each column in turn, the totals from which [`CascadeGraph::mean_cascade_weights`] takes its mean.
    pub fn cascade_totals(
        &self,
        weight_of: impl Fn(Coord) -> u32,
        seed: u64,
        runs: u64,
        progress: &Progress,
    ) -> Result<Vec<Totals>, Cancelled> {
        let weights: Vec<_> = self.columns.iter().map(|at| weight_of(*at)).collect();
        let add_run = |scratch: &mut Scratch, totals: &mut Vec<Totals>, run| {
            totals.resize(self.columns.len(), Totals::default());
            self.add_run(cascade_dice(Dice::new(seed).with(run)), &weights, scratch, totals);
        };
        let merge = |mut totals: Vec<Totals>, others: Vec<Totals>| {
            if totals.is_empty() {
                return others;
            }
            for (total, other) in totals.iter_mut().zip(others) {
                total.add(other);
            }
            totals
        };
        sum_over_runs(0..runs, progress, Scratch::default, add_run, merge)
    }
}
