//! What each start has within reach, side by side.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::walk_graph::{Spot, WalkGraph};
use super::{HexValue, areas};
use crate::error::Result;
use crate::id::PlayerId;
use crate::map::{Class, LayerIndex, Map, Object};
use crate::progress::Progress;

/// For a walker with one move a turn.
pub(crate) const REACH_TURNS: f64 = 12.0;
/// The search for an entrance gives up here.
const FARTHEST_TURNS: f64 = 200.0;
/// A figure is an outlier when it is off the median by more than this share of it, and by 2 or more.
const TOLERANCE: f64 = 0.25;

pub(crate) struct Metric {
    /// Its key in `--json`.
    pub id: &'static str,
    pub name: &'static str,
    pub help: &'static str,
}

pub(crate) const FAIRNESS_METRICS: [Metric; 9] = [
    Metric { id: "food", name: "Food", help: "Of all hexes within 12 turns, and the water beside them" },
    Metric {
        id: "production",
        name: "Production",
        help: "Of all hexes within 12 turns, and the water beside them",
    },
    Metric { id: "trade", name: "Trade", help: "Of all hexes within 12 turns, and the water beside them" },
    Metric { id: "gold", name: "Gold", help: "Of all hexes within 12 turns" },
    Metric {
        id: "turns_to_entrance",
        name: "To entrance",
        help: "Turns to the nearest way down from the surface",
    },
    Metric { id: "entrances", name: "Entrances", help: "Ways down from the surface within 12 turns" },
    Metric { id: "cavern", name: "Cavern", help: "Hollow hexes within 12 turns" },
    Metric { id: "ore", name: "Ore", help: "Hexes of ore within 12 turns, or in the wall beside them" },
    Metric {
        id: "ways_in",
        name: "Ways in",
        help: "Shafts, breaches and openings that lead into the player’s own caves",
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    /// `None` where no entrance can be reached.
    pub value: Option<i64>,
    /// How it stands to the other starts, where it is an outlier.
    pub outlier: Option<std::cmp::Ordering>,
}

impl std::fmt::Display for Figure {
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
    /// In the order of [`FAIRNESS_METRICS`].
    pub figures: [Figure; FAIRNESS_METRICS.len()],
}

impl StartReport {
    /// Its food, production, trade and gold together.
    pub(super) fn yields(&self) -> i64 {
        self.figures[..4].iter().filter_map(|figure| figure.value).sum()
    }
}

/// In the order of the players.
pub(crate) fn fairness(map: &Map, progress: &Progress) -> Result<Vec<StartReport>> {
    let mut starts: Vec<_> = map.objects.iter().filter(|object| object.class == Class::Start).collect();
    starts.sort_by_key(|start| {
        (map.metadata().players.iter().position(|it| it.id == start.owner).unwrap_or(usize::MAX), start.at)
    });
    let (ways, mut standings) = (WalkGraph::new(map), Vec::new());
    for start in &starts {
        progress.report(standings.len(), starts.len())?;
        let figures = measure(map, &ways, start).map(|value| Figure { value, outlier: None });
        standings.push(StartReport { start: Arc::clone(start), figures });
    }
    for measure in 0..FAIRNESS_METRICS.len() {
        let number = |standing: &StartReport| {
            standing.figures[measure].value.map_or(FARTHEST_TURNS, |value| value as f64)
        };
        let mut values: Vec<_> = standings.iter().map(number).collect();
        values.sort_by(f64::total_cmp);
        for standing in &mut standings {
            let median = (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0;
            let off = number(standing) - median;
            standing.figures[measure].outlier =
                (off.abs() >= 2.0 && off.abs() > TOLERANCE * median).then(|| off.total_cmp(&0.0));
        }
    }
    Ok(standings)
}

fn measure(map: &Map, ways: &WalkGraph<'_>, start: &Object) -> [Option<i64>; FAIRNESS_METRICS.len()] {
    let (surface, grid) = (map.surface(), map.grid());
    let from = (map.layer_index(&start.layer).unwrap_or(surface), start.at);
    let is_entrance = |spot: &Spot| spot.0 == surface && ways.goes_down(*spot);
    let entrance = ways
        .outwards(from)
        .take_while(|(_, turns)| *turns <= FARTHEST_TURNS)
        .find(|(spot, _)| is_entrance(spot));
    let reach: Vec<_> =
        ways.outwards(from).take_while(|(_, turns)| *turns <= REACH_TURNS).map(|(spot, _)| spot).collect();
    let beside = reach.iter().flat_map(|&(layer, at)| grid.neighbours(at).map(move |next| (layer, next)));
    let hex = |(layer, at): &Spot| map.hex(*layer, *at);
    let is_ore = |spot: &Spot| hex(spot).terrain.is_some_and(|terrain| map.rules().terrains[terrain].in_rock);
    let worked: FxHashSet<_> =
        beside.filter(|spot| hex(spot).water || is_ore(spot)).chain(reach.iter().copied()).collect();
    let mut yields = crate::rules::Yields::default();
    worked
        .iter()
        .filter(|spot| hex(spot).passable || hex(spot).water)
        .for_each(|spot| yields += HexValue::at(map, spot.0, spot.1).yields);
    let count = |count: usize| Some(count as i64);
    [
        Some(yields.food.into()),
        Some(yields.production.into()),
        Some(yields.trade.into()),
        Some(yields.gold.into()),
        entrance.map(|(_, turns)| turns.ceil() as i64),
        count(reach.iter().filter(|spot| is_entrance(spot)).count()),
        count(reach.iter().filter(|spot| hex(spot).hollow).count()),
        count(worked.iter().filter(|spot| is_ore(spot)).count()),
        count(if start.owner.is_none() { 0 } else { ways_in(map, ways, &start.owner) }),
    ]
}

/// A city's own descent is no way in for an enemy, and an opening counts once however wide it is.
fn ways_in(map: &Map, ways: &WalkGraph<'_>, player: &PlayerId) -> usize {
    let grid = map.grid();
    let held: Vec<_> =
        map.kinds().iter().map(|kind| kind.hollow && kind.passable && kind.owner == *player).collect();
    if !held.contains(&true) {
        return 0;
    }
    let holds = |layer: LayerIndex, at| held[map.layer(layer).cell(at).index()];
    let shafts = map.objects.iter().filter(|object| object.class == Class::Connection).filter(|object| {
        let upper = map.layer_index(&object.layer).filter(|upper| ways.goes_down((*upper, object.at)));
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
    use std::cmp::Ordering;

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
                (0..3).map(|step| Coord::new(shaft.column + step, 20)),
                &Paint::put(Plane::State, "raw_cavern"),
            );
            map.paint(L1, [shaft], &Paint::put(Plane::Owner, name));
            map.paint(L1, [Coord::new(shaft.column + 3, 20)], &Paint::put(Plane::Resource, "iron_ore"));
        }
        let standings = fairness(&map, &Progress::default()).unwrap();
        // 469 plains lie within 12 steps, each 1/1/0, and each cavern gives 1 production.
        assert_eq!(standings[0].figures.map(|it| it.value.unwrap()), [469, 472, 0, 0, 3, 1, 3, 1, 2]);
        assert_eq!(standings[2].figures.map(|it| it.value.unwrap()), [469, 469, 0, 0, 15, 0, 0, 0, 2]);
        let outliers = |start: usize| {
            Vec::from_iter(
                (0..).zip(standings[start].figures).filter_map(|(it, figure)| Some((it, figure.outlier?))),
            )
        };
        assert_eq!([outliers(0), outliers(2)], [vec![], vec![(4, Ordering::Greater), (6, Ordering::Less)]]);
    }
}
