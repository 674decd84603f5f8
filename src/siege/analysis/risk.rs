//! For every column at once, how much falls if it does.
//!
//! A run draws one number for each pair of neighbours, as the engine would. Pairs that pull each other down are joined
//! into clusters. Shoring and rubble make some pull one way only, and those links are followed between the clusters.

use std::sync::Arc;

use super::DefendedArea;
use super::odds::over_runs;
use crate::dice::Dice;
use crate::error::Result;
use crate::grid::{Coord, UnionFind};
use crate::map::{Map, Object};
use crate::progress::Progress;
use crate::siege::TechOverrides;
use crate::siege::engine::{cascade_dice, hit_chances};
use crate::siege::siege_state::SiegeState;
use crate::survey::{Heatmap, HeatmapScale};

/// From a column to a later one. Small, because every run reads them all.
#[derive(Clone, Copy)]
struct Link {
    other: u32,
    /// Places in [`Graph::chances`]: that it pulls the other down, and that the other pulls it.
    pulls: [u16; 2],
}

struct Graph {
    /// Undermined, and sorted.
    columns: Vec<Coord>,
    /// Each column's end in `links`.
    ends: Vec<u32>,
    links: Vec<Link>,
    chances: Vec<f64>,
}

/// What one thread keeps from run to run.
#[derive(Default)]
struct Scratch {
    one_way: Vec<(u32, u32)>,
    roots: Vec<u32>,
    weights: Vec<u32>,
    /// By cluster: the last search that came to it.
    visits: Vec<u32>,
}

impl Graph {
    fn new(map: &Map, techs: &TechOverrides, columns: Vec<Coord>, progress: &Progress) -> Result<Self> {
        let (mut siege, base) = (SiegeState::new(map, techs), map.rules().siege.cascade_chance);
        let (mut ends, mut links, mut chances) = (Vec::new(), Vec::new(), vec![0.0]);
        for (number, &at) in columns.iter().enumerate() {
            progress.check_cancelled()?;
            // A later neighbour is within two rows, unless it is across the seam.
            let (column, near) =
                (siege.read(at), &columns[..columns.len().min(number + 2 * map.grid().width() as usize + 1)]);
            for next in map.grid().neighbours(at).filter(|next| *next > at) {
                let later = if next.row <= at.row + 1 { &near[number..] } else { &columns[number..] };
                let Ok(other) = later.binary_search(&next) else { continue };
                let next = siege.read(next);
                let pulls = [column.pull_on(&next, base), next.pull_on(&column, base)].map(|pull| {
                    let chance = pull.map_or(0.0, |pull| pull.chance());
                    let known = chances.iter().position(|known| *known == chance);
                    known.unwrap_or_else(|| (chances.len(), chances.push(chance)).0) as u16
                });
                links.extend((pulls != [0, 0]).then_some(Link { other: (number + other) as u32, pulls }));
            }
            ends.push(links.len() as u32);
        }
        Ok(Self { columns, ends, links, chances })
    }

    /// Adds to each column's total the weight of all that falls with it in one run.
    fn run(&self, dice: Dice, weights: &[bool], scratch: &mut Scratch, totals: &mut [u64]) {
        let Scratch { one_way, roots, weights: of_cluster, visits } = scratch;
        let (mut groups, mut start) = (UnionFind::new(self.columns.len()), 0);
        one_way.clear();
        for ((one, at), &end) in (0..).zip(&self.columns).zip(&self.ends) {
            let dice = dice.with(at.key());
            for &Link { other, pulls } in
                &self.links[std::mem::replace(&mut start, end) as usize..end as usize]
            {
                let roll = dice.with(self.columns[other as usize].key()).roll();
                match pulls.map(|chance| roll < self.chances[usize::from(chance)]) {
                    [false, false] => {}
                    [true, true] => _ = groups.union(other as usize, one as usize),
                    [true, false] => one_way.push((one, other)),
                    [false, true] => one_way.push((other, one)),
                }
            }
        }
        roots.clear();
        roots.extend((0..self.columns.len()).map(|column| groups.root(column) as u32));
        of_cluster.clear();
        of_cluster.resize(roots.len(), 0);
        roots.iter().zip(weights).for_each(|(root, weight)| of_cluster[*root as usize] += u32::from(*weight));
        one_way.iter_mut().for_each(|(from, to)| (*from, *to) = (roots[*from as usize], roots[*to as usize]));
        one_way.sort_unstable();
        one_way.dedup();
        visits.clear();
        visits.resize(if one_way.is_empty() { 0 } else { roots.len() }, u32::MAX);
        let (mut frontier, mut reached) = (Vec::new(), Vec::new());
        for first in one_way.chunk_by(|one, other| one.0 == other.0).map(|links| links[0].0) {
            let mut weight = 0;
            frontier.push(first);
            while let Some(cluster) = frontier.pop() {
                if std::mem::replace(&mut visits[cluster as usize], first) != first {
                    weight += of_cluster[cluster as usize];
                    let onwards = one_way[one_way.partition_point(|link| link.0 < cluster)..].iter();
                    frontier.extend(onwards.take_while(|link| link.0 == cluster).map(|link| link.1));
                }
            }
            reached.push((first, weight));
        }
        reached.into_iter().for_each(|(cluster, weight)| of_cluster[cluster as usize] = weight);
        totals
            .iter_mut()
            .zip(roots)
            .for_each(|(total, root)| *total += u64::from(of_cluster[*root as usize]));
    }

    /// By column, the mean number that fall with it, of those that `count`.
    fn chains(
        &self,
        count: impl Fn(Coord) -> bool,
        seed: u64,
        runs: u64,
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let weights: Vec<_> = self.columns.iter().map(|at| count(*at)).collect();
        let add = |scratch: &mut Scratch, totals: &mut Vec<u64>, run| {
            totals.resize(weights.len(), 0);
            self.run(cascade_dice(Dice::new(seed).with(run)), &weights, scratch, totals);
        };
        let merge = |mut one: Vec<u64>, other: Vec<u64>| {
            one.resize(one.len().max(other.len()), 0);
            one.iter_mut().zip(other).for_each(|(one, other)| *one += other);
            one
        };
        let totals = over_runs(0..runs, progress, Scratch::default, add, merge)?;
        Ok(totals.into_iter().map(|total| total as f64 / runs as f64).collect())
    }
}

#[derive(Debug)]
pub(crate) struct Risk {
    pub runs: u64,
    /// Every undermined column, sorted, with the mean number that fall when it does, itself included.
    pub cascade_sizes: Vec<(Coord, f64)>,
}

impl Risk {
    pub const DEFAULT_RUNS: u64 = 256;

    /// `runs` is given the number of undermined columns. Run for run, the dice are those of a plan with this `seed`.
    pub fn of(
        map: &Map,
        techs: &TechOverrides,
        seed: u64,
        runs: impl Fn(usize) -> u64,
        progress: &Progress,
    ) -> Result<Self> {
        let graph = Graph::new(map, techs, DefendedArea::undermined(map), progress)?;
        let runs = runs(graph.columns.len());
        let chains = graph.chains(|_| true, seed, runs, progress)?;
        Ok(Self { runs, cascade_sizes: graph.columns.into_iter().zip(chains).collect() })
    }

    pub fn cascade_size(&self, at: Coord) -> Option<f64> {
        self.cascade_sizes
            .binary_search_by_key(&at, |(at, _)| *at)
            .ok()
            .map(|place| self.cascade_sizes[place].1)
    }

    pub fn heatmap(self) -> Heatmap {
        let most = self.cascade_sizes.iter().map(|(_, chain)| chain.ceil()).fold(1.0, f64::max);
        Heatmap::new(
            format!("Columns that fall with it, {} runs", self.runs),
            HeatmapScale::Columns(most),
            move |_, at| self.cascade_size(at),
        )
    }

    /// The `most` that bear the most load, largest first.
    pub fn ranked(&self, most: usize) -> Vec<(Coord, f64)> {
        let order =
            |one: &(Coord, f64), other: &(Coord, f64)| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0));
        let mut ranked = self.cascade_sizes.clone();
        if most < ranked.len() {
            ranked.select_nth_unstable_by(most, order);
            ranked.truncate(most);
        }
        ranked.sort_unstable_by(order);
        ranked
    }
}

/// The column at which a city's attacker gets the most for each shot.
#[derive(Clone, Debug)]
pub(crate) struct Weakness {
    pub city: Arc<Object>,
    pub at: Coord,
    /// How many of the city's columns fall with it, on average.
    pub columns: f64,
    /// How many shots it takes, on average, with no criticals.
    pub shots: f64,
}

impl Weakness {
    pub fn describe(&self) -> String {
        format!("about {:.0} shots at {} take {:.1} of its columns", self.shots, self.at, self.columns)
    }
}

/// Of each city that a shot can harm.
pub(crate) fn weaknesses(
    map: &Map,
    techs: &TechOverrides,
    seed: u64,
    runs: u64,
    progress: &Progress,
) -> Result<Vec<Weakness>> {
    /// A cascade that strays farther from a city and comes back is too rare to matter.
    const REACH: u32 = 12;
    let mut found = Vec::new();
    for (city, area) in DefendedArea::of_cities(map) {
        let (graph, mut siege) = (
            Graph::new(map, techs, area.with_surroundings(map, REACH), progress)?,
            SiegeState::new(map, techs),
        );
        let chains = graph.chains(|at| area.holds(at), seed, runs, progress)?;
        let targets = graph.columns.into_iter().zip(chains).filter(|(_, columns)| *columns > 0.0).map(
            |(at, columns)| {
                (at, columns, hit_chances(&mut siege, at).iter().map(|chance| 1.0 / chance).sum::<f64>())
            },
        );
        let best = targets
            .filter(|it| it.2.is_finite())
            .max_by(|one, other| (one.1 / one.2).total_cmp(&(other.1 / other.2)));
        found.extend(best.map(|(at, columns, shots)| Weakness { city, at, columns, shots }));
    }
    Ok(found)
}
