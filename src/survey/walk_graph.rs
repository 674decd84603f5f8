//! Where a walker can go: over passable hexes, through every connection and down every dry breach.
//!
//! The walker is no particular unit: it needs no rights and nobody blocks it. A real unit's routes are in
//! `siege::travel`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::HexValue;
use crate::grid::Coord;
use crate::map::{LayerIndex, Map};

/// A layer, and a hex of that layer.
pub(crate) type Spot = (LayerIndex, Coord);

/// Costs are counted in sixths of a move, which hold halves and thirds exactly.
const PARTS_PER_MOVE: f64 = 6.0;

fn entry_cost(value: HexValue) -> Option<u32> {
    Some((value.move_cost? * PARTS_PER_MOVE).round().min(1e6) as u32)
}

pub(crate) struct WalkGraph<'a> {
    pub map: &'a Map,
    /// For each of the map's kinds of hex, the cost of entering it, or `None` if it is impassable.
    cost_by_cell: Vec<Option<u32>>,
    /// Whether the map has any void hex. Most maps have none, and so no breach to look for.
    has_void: bool,
}

impl<'a> WalkGraph<'a> {
    pub fn new(map: &'a Map) -> Self {
        let costs = map.kinds().iter().map(|kind| entry_cost(HexValue::of(kind, map.rules())));
        Self { map, cost_by_cell: costs.collect(), has_void: map.kinds().iter().any(|kind| kind.void) }
    }

    fn is_dry_breach(&self, (layer, at): Spot) -> bool {
        self.map.is_breached(layer, at) && !self.map.hex(self.map.surface(), at).water
    }

    /// Gives what entering a hex costs by its kind alone. A hole or a city changes the cost, but never blocks or
    /// opens a hex.
    fn usual_cost(&self, (layer, at): Spot) -> Option<u32> {
        self.cost_by_cell[self.map.layer(layer).cell(at).index()]
            .or_else(|| (self.has_void && self.is_dry_breach((layer, at))).then_some(PARTS_PER_MOVE as u32))
    }

    fn actual_cost(&self, (layer, at): Spot, usual_cost: u32) -> u32 {
        HexValue::where_unlike_its_kind(self.map, layer, at).and_then(entry_cost).unwrap_or(usual_cost)
    }

    /// Says whether a walker on `layer` can go on to the same hex of the next layer down.
    pub fn goes_down(&self, (layer, at): Spot) -> bool {
        let lower = (layer.below(), at);
        self.map.has_layer(layer.below())
            && (self.map.leads_down(layer, at) || self.is_dry_breach(lower))
            && self.usual_cost((layer, at)).is_some()
            && self.usual_cost(lower).is_some()
    }

    /// Lists the spots that a walker can enter next, each with its usual cost.
    pub fn next_spots(&self, (layer, at): Spot) -> impl Iterator<Item = (Spot, u32)> {
        let above = layer.above().filter(|above| self.goes_down((*above, at)));
        let below = self.goes_down((layer, at)).then_some(layer.below());
        let vertical = above.into_iter().chain(below).map(move |layer| (layer, at));
        let level = self.map.grid().neighbours(at).map(move |next| (layer, next));
        level.chain(vertical).filter_map(|spot| Some((spot, self.usual_cost(spot)?)))
    }

    /// Lists every spot that can be reached from `start`, nearest first, with its distance in moves.
    pub fn outwards(&self, start: Spot) -> impl Iterator<Item = (Spot, f64)> {
        let mut frontier = BinaryHeap::from([Reverse((0_u32, start))]);
        let mut seen = FxHashSet::default();
        seen.insert(start);
        // A cost belongs to the hex entered, so the first way that is found to a hex is its cheapest.
        std::iter::from_fn(move || {
            let Reverse((spent, spot)) = frontier.pop()?;
            for (next, usual_cost) in self.next_spots(spot) {
                if seen.insert(next) {
                    frontier.push(Reverse((spent.saturating_add(self.actual_cost(next, usual_cost)), next)));
                }
            }
            Some((spot, f64::from(spent) / PARTS_PER_MOVE))
        })
    }

    /// Says, by layer and hex index, whether each spot can be reached from some land of the surface.
    pub fn reached_from_surface(&self) -> Vec<Vec<bool>> {
        let grid = self.map.grid();
        let surface = self.map.surface();
        let mut reached = vec![vec![false; grid.area()]; self.map.layers().len()];
        reached[surface] = grid.coords().map(|at| self.map.hex(surface, at).passable).collect();
        // Only an object or a hole leads to another layer, so all other columns are walked without looking for one.
        let mut joined = self.map.void_columns();
        for object in self.map.objects.iter() {
            joined.insert(object.at);
        }
        let mut frontier: Vec<_> =
            joined.iter().map(|at| (surface, at)).filter(|spot| self.goes_down(*spot)).collect();
        while let Some(spot @ (layer, at)) = frontier.pop() {
            let mut enter = |next @ (layer, at): Spot| {
                let is_reached = &mut reached[layer][grid.index(at)];
                if !*is_reached && self.usual_cost(next).is_some() {
                    *is_reached = true;
                    frontier.push(next);
                }
            };
            if joined.contains(at) {
                for (next, _) in self.next_spots(spot) {
                    enter(next);
                }
            } else {
                for next in grid.neighbours(at) {
                    enter((layer, next));
                }
            }
        }
        reached
    }
}
