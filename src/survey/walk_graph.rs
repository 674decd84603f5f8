//! Where a walker can go: over passable hexes, through every connection and down every dry breach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::HexValue;
use crate::grid::Coord;
use crate::map::{LayerIndex, Map};

/// A layer, and a hex of it.
pub(crate) type Spot = (LayerIndex, Coord);

/// Costs are counted in sixths of a move, which holds halves and thirds exactly.
const PARTS: f64 = 6.0;

fn entry_cost(worth: HexValue) -> Option<u32> {
    Some((worth.move_cost? * PARTS).round().min(1e6) as u32)
}

pub(crate) struct WalkGraph<'a> {
    map: &'a Map,
    /// Of entering a hex, by cell.
    costs: Vec<Option<u32>>,
}

impl<'a> WalkGraph<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self {
            map,
            costs: map.kinds().iter().map(|kind| entry_cost(HexValue::of(kind, map.rules()))).collect(),
        }
    }

    fn is_dry_breach(&self, (layer, at): Spot) -> bool {
        self.map.is_breached(layer, at) && !self.map.hex(self.map.surface(), at).water
    }

    /// What entering a hex costs by its kind alone. A hole or a city changes the cost, but never blocks or opens a hex.
    fn usual_cost(&self, (layer, at): Spot) -> Option<u32> {
        self.costs[self.map.layer(layer).cell(at).index()]
            .or_else(|| self.is_dry_breach((layer, at)).then_some(PARTS as u32))
    }

    fn cost(&self, (layer, at): Spot, usual: u32) -> u32 {
        HexValue::where_unlike_its_kind(self.map, layer, at).and_then(entry_cost).unwrap_or(usual)
    }

    /// Whether a walker on `layer` can go on to the same hex of the next layer down.
    pub fn goes_down(&self, (layer, at): Spot) -> bool {
        self.map.has_layer(layer.below())
            && (self.map.leads_down(layer, at) || self.is_dry_breach((layer.below(), at)))
            && self.usual_cost((layer, at)).and(self.usual_cost((layer.below(), at))).is_some()
    }

    /// The hexes that a walker can enter next, each with its usual cost.
    fn steps(&self, (layer, at): Spot) -> impl Iterator<Item = (Spot, u32)> {
        let up = layer.above().filter(|above| self.goes_down((*above, at)));
        let upright = up
            .into_iter()
            .chain(self.goes_down((layer, at)).then_some(layer.below()))
            .map(move |layer| (layer, at));
        let level = self.map.grid().neighbours(at).map(move |next| (layer, next));
        level.chain(upright).filter_map(|spot| Some((spot, self.usual_cost(spot)?)))
    }

    /// Every spot that can be reached, nearest first, with its cost in moves.
    pub fn outwards(&self, start: Spot) -> impl Iterator<Item = (Spot, f64)> {
        let (mut frontier, mut seen) =
            (BinaryHeap::from([Reverse((0_u32, start))]), FxHashSet::from_iter([start]));
        // A cost belongs to the hex entered, so the first way to a hex is its cheapest.
        std::iter::from_fn(move || {
            let Reverse((spent, spot)) = frontier.pop()?;
            let fresh = self.steps(spot).filter(|(next, _)| seen.insert(*next));
            frontier.extend(
                fresh.map(|(next, cost)| Reverse((spent.saturating_add(self.cost(next, cost)), next))),
            );
            Some((spot, f64::from(spent) / PARTS))
        })
    }

    /// By layer and hex index, whether it can be reached from some land of the surface.
    pub fn reached_from_surface(&self) -> Vec<Vec<bool>> {
        let (grid, surface) = (self.map.grid(), self.map.surface());
        let mut reached = vec![vec![false; grid.area()]; self.map.layers().len()];
        reached[surface] = grid.coords().map(|at| self.map.hex(surface, at).passable).collect();
        let mut frontier: Vec<_> =
            grid.coords().map(|at| (surface, at)).filter(|spot| self.goes_down(*spot)).collect();
        while let Some(spot) = frontier.pop() {
            let steps = self.steps(spot).map(|(next, _)| next);
            frontier.extend(
                steps.filter(|(layer, at)| !std::mem::replace(&mut reached[*layer][grid.index(*at)], true)),
            );
        }
        reached
    }
}
