//! What each player's start has within reach, so that starts can be compared side by side.
//!
//! Distances are those of a walker with one move a turn, who may use every connection and whom nobody blocks.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::walk_graph::{Spot, WalkGraph};
use super::{HexValue, areas};
use crate::error::Result;
use crate::id::PlayerId;
use crate::map::{Class, LayerIndex, Map, Object};
use crate::progress::Progress;
use crate::rules::Yields;

/// A hex is within a start's reach if the walker gets there in this many turns.
pub(crate) const REACH_TURNS: f64 = 12.0;
/// The search for an entrance gives up after this many turns.
const MAX_TURNS_TO_ENTRANCE: f64 = 200.0;
/// A measurement is an outlier when it differs from the median by more than this share of the median, and by at
/// least [`MIN_OUTLIER_DIFFERENCE`].
const OUTLIER_SHARE: f64 = 0.25;
const MIN_OUTLIER_DIFFERENCE: f64 = 2.0;

/// One thing that is measured for each start.
pub(crate) struct Metric {
    /// The metric's key in `--json`.
    pub id: &'static str,
    pub name: &'static str,
    pub help: &'static str,
}

/// The number of metrics at the start of [`FAIRNESS_METRICS`] that are yields.
const YIELD_METRICS: usize = 4;

pub(crate) const FAIRNESS_METRICS: [Metric; 9] = [
    Metric {
        id: "food",
        name: "Food",
        help: "The food of all hexes within 12 turns of the start, and of the water beside them",
    },
    Metric {
        id: "production",
        name: "Production",
        help: "The production of all hexes within 12 turns of the start, and of the water beside them",
    },
    Metric {
        id: "trade",
        name: "Trade",
        help: "The trade of all hexes within 12 turns of the start, and of the water beside them",
    },
    Metric { id: "gold", name: "Gold", help: "The gold of all hexes within 12 turns of the start" },
    Metric {
        id: "turns_to_entrance",
        name: "To entrance",
        help: "Turns from the start to the nearest way down from the surface",
    },
    Metric {
        id: "entrances",
        name: "Entrances",
        help: "Ways down from the surface within 12 turns of the start",
    },
    Metric { id: "cavern", name: "Cavern", help: "Hollow hexes within 12 turns of the start" },
    Metric {
        id: "ore",
        name: "Ore",
        help: "Hexes of ore within 12 turns of the start, or in a wall beside such a hex",
    },
    Metric {
        id: "ways_in",
        name: "Ways in",
        help: "Shafts, breaches and openings that lead into the player’s own caves",
    },
];

/// The value of one metric for one start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Measurement {
    /// The value is `None` where no entrance can be reached.
    pub value: Option<i64>,
    /// For an outlier, this says whether it is less or greater than the median of all starts.
    pub outlier: Option<Ordering>,
}

impl Measurement {
    fn comparable_value(self) -> f64 {
        self.value.map_or(MAX_TURNS_TO_ENTRANCE, |value| value as f64)
    }
}

impl std::fmt::Display for Measurement {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.value {
            Some(value) => value.fmt(out),
            None => out.write_str("none"),
        }
    }
}

#[derive(Debug)]
pub(crate) struct StartReport {
    pub start: Arc<Object>,
    /// There is one measurement for each of [`FAIRNESS_METRICS`], in that order.
    pub figures: [Measurement; FAIRNESS_METRICS.len()],
}

impl StartReport {
    /// Adds up the start's food, production, trade and gold.
    pub(super) fn total_yields(&self) -> i64 {
        self.figures[..YIELD_METRICS].iter().filter_map(|measurement| measurement.value).sum()
    }
}

/// Measures every start. The reports are in the order of the map's players.
pub(crate) fn fairness(map: &Map, progress: &Progress) -> Result<Vec<StartReport>> {
    let mut starts: Vec<_> = map.objects.iter().filter(|object| object.class == Class::Start).collect();
    starts.sort_by_key(|start| {
        let player_index = map.metadata().players.iter().position(|player| player.id == start.owner);
        (player_index.unwrap_or(usize::MAX), start.at)
    });
    let graph = WalkGraph::new(map);
    let mut reports = Vec::new();
    for start in &starts {
        progress.report(reports.len(), starts.len())?;
        let figures = measure(map, &graph, start).map(|value| Measurement { value, outlier: None });
        reports.push(StartReport { start: Arc::clone(start), figures });
    }
    for metric in 0..FAIRNESS_METRICS.len() {
        flag_outliers(&mut reports, metric);
    }
    Ok(reports)
}

fn flag_outliers(reports: &mut [StartReport], metric: usize) {
    let mut values: Vec<_> = reports.iter().map(|report| report.figures[metric].comparable_value()).collect();
    if values.is_empty() {
        return;
    }
    values.sort_by(f64::total_cmp);
    let median = (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0;
    for report in reports {
        let measurement = &mut report.figures[metric];
        let difference = measurement.comparable_value() - median;
        if difference.abs() >= MIN_OUTLIER_DIFFERENCE && difference.abs() > OUTLIER_SHARE * median {
            measurement.outlier = Some(difference.total_cmp(&0.0));
        }
    }
}

fn measure(map: &Map, graph: &WalkGraph<'_>, start: &Object) -> [Option<i64>; FAIRNESS_METRICS.len()] {
    let surface = map.surface();
    let grid = map.grid();
    let from = (map.layer_index(&start.layer).unwrap_or(surface), start.at);
    let within = |limit: f64| graph.outwards(from).take_while(move |(_, turns)| *turns <= limit);
    let hex = |(layer, at): &Spot| map.hex(*layer, *at);
    let is_entrance = |spot: &Spot| spot.0 == surface && graph.goes_down(*spot);
    let is_ore = |spot: &Spot| hex(spot).terrain.is_some_and(|terrain| map.rules().terrains[terrain].in_rock);

    let nearest_entrance = within(MAX_TURNS_TO_ENTRANCE).find(|(spot, _)| is_entrance(spot));
    let reach: Vec<_> = within(REACH_TURNS).map(|(spot, _)| spot).collect();
    let beside = reach.iter().flat_map(|&(layer, at)| grid.neighbours(at).map(move |next| (layer, next)));
    let workable: FxHashSet<_> =
        beside.filter(|spot| hex(spot).water || is_ore(spot)).chain(reach.iter().copied()).collect();
    let mut yields = Yields::default();
    for &(layer, at) in workable.iter().filter(|spot| hex(spot).passable || hex(spot).water) {
        yields += HexValue::at(map, layer, at).yields;
    }
    let count = |count: usize| Some(count as i64);
    [
        Some(yields.food.into()),
        Some(yields.production.into()),
        Some(yields.trade.into()),
        Some(yields.gold.into()),
        nearest_entrance.map(|(_, turns)| turns.ceil() as i64),
        count(reach.iter().filter(|spot| is_entrance(spot)).count()),
        count(reach.iter().filter(|spot| hex(spot).hollow).count()),
        count(workable.iter().filter(|spot| is_ore(spot)).count()),
        count(if start.owner.is_none() { 0 } else { count_ways_in(map, graph, &start.owner) }),
    ]
}

/// Counts the shafts and openings that lead into a player's caves. A city's own descent is no way in for an enemy,
/// and an opening counts once however wide it is.
fn count_ways_in(map: &Map, graph: &WalkGraph<'_>, player: &PlayerId) -> usize {
    let grid = map.grid();
    let is_held_by_cell: Vec<_> =
        map.kinds().iter().map(|kind| kind.hollow && kind.passable && kind.owner == *player).collect();
    if !is_held_by_cell.contains(&true) {
        return 0;
    }
    let holds = |layer: LayerIndex, at| is_held_by_cell[map.layer(layer).cell(at).index()];
    let shafts = map.objects.iter().filter(|object| object.class == Class::Connection).filter(|object| {
        let upper = map.layer_index(&object.layer).filter(|upper| graph.goes_down((*upper, object.at)));
        upper.is_some_and(|upper| holds(upper, object.at) != holds(upper.below(), object.at))
    });
    let openings = map.layer_indices().filter(|layer| map.layer(*layer).is_underground()).map(|layer| {
        let is_outside =
            |at| !holds(layer, at) && (map.hex(layer, at).passable || map.is_breached(layer, at));
        areas(grid, |at| holds(layer, at) && grid.neighbours(at).any(is_outside)).count()
    });
    shafts.count() + openings.sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Coord, Grid, Layout, Wrap};
    use crate::id::Id;
    use crate::map::standard_layers::L1;
    use crate::map::{Paint, Plane, Player};
    use crate::rules::Rules;

    #[test]
    fn each_start_is_measured_and_the_odd_one_out_is_flagged() {
        let mut map = Map::new(Grid::new(120, 40, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
        for (name, column, to_shaft) in [("a", 20, 3), ("b", 60, 3), ("c", 100, 15)] {
            map.metadata_mut().players.push(Player { id: name.into(), ..Player::default() });
            let shaft = Coord::new(column + to_shaft, 20);
            map.objects.add(Object {
                owner: name.into(),
                ..Object::new(Class::Start, Id::NONE, "surface".into(), Coord::new(column, 20))
            });
            map.objects.add(Object::new(Class::Connection, "mine_shaft".into(), "surface".into(), shaft));
            map.paint(
                L1,
                (0..3).map(|offset| Coord::new(shaft.column + offset, 20)),
                &Paint::put(Plane::State, "raw_cavern"),
            );
            map.paint(L1, [shaft], &Paint::put(Plane::Owner, name));
            map.paint(L1, [Coord::new(shaft.column + 3, 20)], &Paint::put(Plane::Resource, "iron_ore"));
        }
        let reports = fairness(&map, &Progress::default()).unwrap();
        // 469 plains lie within 12 moves, each 1/1/0, and each cavern gives 1 production.
        assert_eq!(
            reports[0].figures.map(|measurement| measurement.value.unwrap()),
            [469, 472, 0, 0, 3, 1, 3, 1, 2]
        );
        assert_eq!(
            reports[2].figures.map(|measurement| measurement.value.unwrap()),
            [469, 469, 0, 0, 15, 0, 0, 0, 2]
        );
        let outliers = |start: usize| -> Vec<_> {
            let measurements = (0..).zip(reports[start].figures);
            measurements.filter_map(|(metric, measurement)| Some((metric, measurement.outlier?))).collect()
        };
        assert_eq!([outliers(0), outliers(2)], [vec![], vec![(4, Ordering::Greater), (6, Ordering::Less)]]);
    }
}
