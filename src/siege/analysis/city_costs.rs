//! What a siege costs each city in every later turn: the yields of its hexes that are destroyed, and of those that are
//! left with no way in.
//!
//! Both come from comparing the map before with the map after, so they hold for every kind of plan.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::defended_area::{Claim, cities, territories};
use super::many_runs::{PreparedPlan, Runner, sum_over_runs};
use super::statistics::Estimate;
use crate::error::Result;
use crate::grid::Coord;
use crate::map::{Map, Object};
use crate::progress::Progress;
use crate::rules::{Commodity, Yields};
use crate::siege::Plan;
use crate::survey::{HexValue, Spot, WalkGraph};

/// Finding a run's costs takes many times as long as playing the run, so the odds find the costs of only one run in
/// this many.
const RUNS_FOR_EACH: u64 = 50;
const USUAL_RUNS: RangeInclusive<u64> = 200..=10_000;
/// In the odds, a cave of more hexes than this is taken to have a way in.
const MAX_CAVE_IN_ODDS: usize = 5000;

/// An amount of each yield, in the order of [`Yields::by_commodity`].
pub(crate) type Amounts<T> = [T; 4];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CityCost<T> {
    pub city: Arc<Object>,
    pub lost: Amounts<T>,
    pub cut_off: Amounts<T>,
}

impl<T: Copy> CityCost<T> {
    pub fn commodities() -> Amounts<Commodity> {
        Yields::default().by_commodity().map(|(commodity, _)| commodity)
    }

    /// Lists the two kinds of cost, each with its words and its key in JSON.
    pub fn kinds(&self) -> [(&'static str, &'static str, Amounts<T>); 2] {
        [("lost", "lost", self.lost), ("cut off", "cut_off", self.cut_off)]
    }

    /// Describes the cost, as in "Ironhold: 3 food, 5 production lost; 2 gold cut off". `word` formats one amount, and
    /// gives `None` for an amount of 0.
    fn describe_with(&self, map: &Map, word: impl Fn(T) -> Option<String>) -> String {
        let mut parts = Vec::new();
        for (kind, _, amounts) in self.kinds() {
            let amounts = amounts.into_iter().zip(Self::commodities());
            let amounts: Vec<_> = amounts
                .filter_map(|(amount, commodity)| Some(format!("{} {}", word(amount)?, commodity.name())))
                .collect();
            if !amounts.is_empty() {
                parts.push(format!("{} {kind}", amounts.join(", ")));
            }
        }
        let cost = if parts.is_empty() { "nothing".into() } else { parts.join("; ") };
        format!("{}: {cost}", self.city.title(map.rules()))
    }

    pub fn json(&self, figure: impl Fn(T) -> serde_json::Value) -> serde_json::Value {
        let mut record = serde_json::json!({"city": self.city.id});
        for (_, key, amounts) in self.kinds() {
            let named = Self::commodities().into_iter().zip(amounts);
            record[key] = named.map(|(commodity, amount)| (commodity.name(), figure(amount))).collect();
        }
        record
    }
}

impl CityCost<i64> {
    pub fn is_nothing(&self) -> bool {
        self.lost == [0; 4] && self.cut_off == [0; 4]
    }

    pub fn describe(&self, map: &Map) -> String {
        self.describe_with(map, |amount| (amount != 0).then(|| amount.to_string()))
    }
}

impl CityCost<Estimate> {
    pub fn is_nothing(&self) -> bool {
        self.lost.iter().chain(&self.cut_off).all(|amount| amount.mean() == 0.0)
    }

    pub fn describe(&self, map: &Map) -> String {
        self.describe_with(map, |amount| (amount.mean() != 0.0).then(|| amount.to_string()))
    }
}

/// Which city each hex of a map yields to.
pub(super) struct Holdings<'a> {
    map: &'a Map,
    pub cities: Vec<&'a Arc<Object>>,
    claims: FxHashMap<Coord, Claim>,
    graph: WalkGraph<'a>,
}

/// Gives the yields of a hex. A negative yield counts as 0, since losing it is no loss.
pub(super) fn yields_at(map: &Map, (layer, at): Spot) -> Amounts<i64> {
    HexValue::at(map, layer, at).yields.by_commodity().map(|(_, amount)| amount.max(0).into())
}

/// Lists the cave that `start` is in, if it has no way to the surface and at most `max_size` hexes. `open` has hexes that
/// are known to have a way, and gains those that this search finds to have one.
fn shut_in_cave(
    graph: &WalkGraph<'_>,
    start: Spot,
    max_size: usize,
    open: &mut FxHashSet<Spot>,
) -> Option<FxHashSet<Spot>> {
    let surface = graph.map.surface();
    let mut cave = FxHashSet::from_iter([start]);
    let mut frontier = VecDeque::from([start]);
    while let Some(spot) = frontier.pop_front() {
        if spot.0 == surface || open.contains(&spot) || cave.len() > max_size {
            open.extend(cave);
            return None;
        }
        frontier.extend(graph.next_spots(spot).map(|(next, _)| next).filter(|next| cave.insert(*next)));
    }
    Some(cave)
}

impl<'a> Holdings<'a> {
    pub fn of(map: &'a Map) -> Self {
        Self { map, cities: cities(map).collect(), claims: territories(map), graph: WalkGraph::new(map) }
    }

    /// Gives the index of the city that receives a hex's yields. The hex must belong to that city's player, or else be
    /// unowned and near the city.
    pub fn city_at(&self, (layer, at): Spot) -> Option<usize> {
        let claim = self.claims.get(&at)?;
        let owner = &self.map.hex(layer, at).owner;
        let yields = if owner.is_none() { claim.is_near } else { *owner == self.cities[claim.city].owner };
        yields.then_some(claim.city)
    }

    /// Lists the hexes that had a way in before, and that have none `after` the `changed` columns have changed.
    fn cut_off_hexes(&self, after: &Map, changed: &[Coord], max_cave: usize) -> FxHashSet<Spot> {
        let graph = WalkGraph::new(after);
        let mut shut_in = FxHashSet::default();
        let mut open = FxHashSet::default();
        // Only a cave in or beside a changed column can have lost its way in.
        for at in changed.iter().flat_map(|at| after.grid().neighbours(*at).chain([*at])) {
            for layer in after.layer_indices().filter(|layer| *layer > after.surface()) {
                let spot = (layer, at);
                if after.hex(layer, at).passable && !open.contains(&spot) && !shut_in.contains(&spot) {
                    shut_in.extend(shut_in_cave(&graph, spot, max_cave, &mut open).unwrap_or_default());
                }
            }
        }
        let mut open_before = FxHashSet::default();
        let mut shut_in_before = FxHashSet::default();
        let mut yielding: Vec<_> = shut_in.into_iter().filter(|spot| self.city_at(*spot).is_some()).collect();
        yielding.retain(|&(layer, at)| self.map.hex(layer, at).passable);
        for &spot in &yielding {
            if !open_before.contains(&spot) && !shut_in_before.contains(&spot) {
                shut_in_before
                    .extend(shut_in_cave(&self.graph, spot, max_cave, &mut open_before).unwrap_or_default());
            }
        }
        yielding.into_iter().filter(|spot| open_before.contains(spot)).collect()
    }

    fn costs(&self, after: &Map, max_cave: usize) -> Vec<CityCost<i64>> {
        let blank = |city: &&Arc<Object>| CityCost { city: Arc::clone(city), lost: [0; 4], cut_off: [0; 4] };
        let mut costs: Vec<_> = self.cities.iter().map(blank).collect();
        if costs.is_empty() {
            return costs;
        }
        let chunks = after.changed_chunks(self.map).unwrap_or_default();
        let mut changed: Vec<_> =
            chunks.into_iter().flat_map(|chunk| after.changed_hexes(self.map, chunk)).collect();
        changed.sort_unstable();
        changed.dedup();
        for spot in changed.iter().flat_map(|at| after.layer_indices().map(|layer| (layer, *at))) {
            let Some(city) = self.city_at(spot) else { continue };
            let amounts = yields_at(self.map, spot).into_iter().zip(yields_at(after, spot));
            for (lost, (before, after)) in costs[city].lost.iter_mut().zip(amounts) {
                *lost += (before - after).max(0);
            }
        }
        for spot in self.cut_off_hexes(after, &changed, max_cave) {
            let Some(city) = self.city_at(spot) else { continue };
            let amounts = yields_at(self.map, spot).into_iter().zip(yields_at(after, spot));
            for (cut_off, (before, after)) in costs[city].cut_off.iter_mut().zip(amounts) {
                *cut_off += before.min(after);
            }
        }
        costs
    }
}

/// Gives the cost to each city of the change from one map to another.
pub(super) fn city_costs(before: &Map, after: &Map) -> Vec<CityCost<i64>> {
    Holdings::of(before).costs(after, usize::MAX)
}

/// The mean cost of a plan to each city.
#[derive(Clone, Debug, Default)]
pub(crate) struct CostOdds {
    pub runs: u64,
    pub cities: Vec<CityCost<Estimate>>,
}

impl CostOdds {
    /// Gives the costs that go with the plan's odds.
    pub fn of(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self> {
        Self::of_first_runs(
            map,
            plan,
            (plan.runs / RUNS_FOR_EACH).clamp(*USUAL_RUNS.start(), *USUAL_RUNS.end()),
            progress,
        )
    }

    /// Gives the costs in the plan's first `runs` runs, or in all of its runs if it has fewer.
    pub fn of_first_runs(map: &Map, plan: &Plan, runs: u64, progress: &Progress) -> Result<Self> {
        type Sums = Vec<[Amounts<Estimate>; 2]>;
        let runs = runs.min(plan.runs);
        let holdings = Holdings::of(map);
        if holdings.cities.is_empty() {
            return Ok(Self { runs, cities: Vec::new() });
        }
        let prepared = PreparedPlan::new(map, plan, progress)?;
        let add_run = |runner: &mut Runner<'_>, sums: &mut Sums, run| {
            sums.resize(holdings.cities.len(), Default::default());
            for (sum, cost) in sums.iter_mut().zip(holdings.costs(&runner.map_after(run), MAX_CAVE_IN_ODDS)) {
                for (estimate, amount) in
                    sum.as_flattened_mut().iter_mut().zip([cost.lost, cost.cut_off].as_flattened())
                {
                    estimate.add(*amount);
                }
            }
        };
        let merge = |mut sums: Sums, others: Sums| {
            sums.resize(holdings.cities.len(), Default::default());
            let estimates = sums.as_flattened_mut().as_flattened_mut();
            for (estimate, other) in estimates.iter_mut().zip(others.as_flattened().as_flattened()) {
                *estimate = estimate.merge(*other);
            }
            sums
        };
        let sums = sum_over_runs(0..runs, progress, || prepared.runner(progress), add_run, merge)?;
        let cities = holdings.cities.iter().zip(sums);
        let cities = cities.map(|(city, [lost, cut_off])| CityCost { city: Arc::clone(city), lost, cut_off });
        Ok(Self { runs, cities: cities.collect() })
    }

    pub fn heading(&self) -> String {
        format!("Yields in each turn, as the mean of {} runs", self.runs)
    }

    /// Describes the cost to each city that loses anything in any run, one line for each city.
    pub fn lines(&self, map: &Map) -> Vec<String> {
        self.cities.iter().filter(|cost| !cost.is_nothing()).map(|cost| cost.describe(map)).collect()
    }
}
