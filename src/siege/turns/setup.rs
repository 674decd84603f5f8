//! What every run of a timed plan starts from. Making it reads the whole map once, so that a run reads only what it meets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::Cancelled;
use crate::grid::{CHUNK_SIDE, ChunkCoord, Coord};
use crate::id::{Id, PlayerId};
use crate::map::{Class, Condition, LayerIndex, Map, Object};
use crate::progress::Progress;
use crate::rules::Yields;
use crate::siege::Plan;
use crate::survey::{HexValue, Spot};

/// A question that is put to a run after each phase, until its answer is yes.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::siege) enum Probe {
    Holds(Condition),
    /// The condition is asked only at the end of this turn, or at the end of the run if that comes first.
    HoldsAfter(u32, Condition),
    AnyFall,
    AnyBreach,
}

pub(in crate::siege) struct Setup {
    pub map: Map,
    pub plan: Plan,
    /// The units and the cities, by class and id.
    pub(super) objects: FxHashMap<(Class, Id), Arc<Object>>,
    pub(super) cities: Vec<Id>,
    pub(super) unit_counts: FxHashMap<PlayerId, usize>,
    /// Units stand in heat on these spots.
    pub(super) hot_spots: BTreeSet<Spot>,
    /// The yields that each player gains in a turn.
    pub(super) incomes: FxHashMap<PlayerId, Yields>,
    /// For each player and layer, the unowned hexes that touch that player's territory.
    pub(super) frontiers: BTreeMap<(PlayerId, LayerIndex), Vec<Coord>>,
}

pub(super) fn is_hot(map: &Map, (layer, at): Spot) -> bool {
    map.hex(layer, at).terrain.is_some_and(|terrain| map.rules().terrains[terrain].heat > 0)
}

impl Setup {
    pub fn new(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self, Cancelled> {
        let mut setup = Self {
            map: map.clone(),
            plan: plan.clone(),
            objects: FxHashMap::default(),
            cities: Vec::new(),
            unit_counts: FxHashMap::default(),
            hot_spots: BTreeSet::new(),
            incomes: FxHashMap::default(),
            frontiers: BTreeMap::new(),
        };
        for object in map.objects.iter().filter(|object| object.class.has_id()) {
            let Some(layer) = map.layer_index(&object.layer) else { continue };
            setup.objects.insert((object.class, object.id.clone()), Arc::clone(object));
            if object.class == Class::City {
                setup.cities.push(object.id.clone());
                continue;
            }
            *setup.unit_counts.entry(object.owner.clone()).or_default() += 1;
            if is_hot(map, (layer, object.at)) {
                setup.hot_spots.insert((layer, object.at));
            }
        }
        for layer in map.layer_indices() {
            setup.read_owned_hexes(map, layer, progress)?;
        }
        for frontier in setup.frontiers.values_mut() {
            frontier.sort_unstable();
            frontier.dedup();
        }
        Ok(setup)
    }

    fn read_owned_hexes(
        &mut self,
        map: &Map,
        layer: LayerIndex,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let grid = map.grid();
        let is_owned: Vec<_> = map.kinds().iter().map(|kind| !kind.owner.is_none()).collect();
        let places: Vec<_> = ChunkCoord::all(grid).filter(|_| is_owned.contains(&true)).collect();
        let owned_bits = |place: ChunkCoord| (place, map.layer(layer).matching(place, &is_owned));
        let chunks: Vec<_> =
            places.into_par_iter().map(owned_bits).filter(|(_, bits)| *bits != [0; _]).collect();
        let mut yields_of_cell = FxHashMap::default();
        for (place, bits) in chunks {
            progress.check_cancelled()?;
            let is_set =
                |at: &Coord| bits[(at.row % CHUNK_SIDE) as usize] >> (at.column % CHUNK_SIDE) & 1 == 1;
            for at in place.coords(grid).filter(is_set) {
                let cell = map.layer(layer).cell(at);
                let hex = map.kind(cell);
                let of_kind =
                    *yields_of_cell.entry(cell).or_insert_with(|| HexValue::of(hex, map.rules()).yields);
                let yields =
                    HexValue::where_unlike_its_kind(map, layer, at).map_or(of_kind, |value| value.yields);
                *self.incomes.entry(hex.owner.clone()).or_default() += yields;
                for next in grid.neighbours(at).filter(|next| map.hex(layer, *next).owner.is_none()) {
                    self.frontiers.entry((hex.owner.clone(), layer)).or_default().push(next);
                }
            }
        }
        Ok(())
    }
}
