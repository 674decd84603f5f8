//! Breaches: the columns in which fallen floors lie open to the sky.

use super::{LayerIndex, Map};
use crate::grid::{ChunkBits, Coord, HexSet};

impl Map {
    /// The columns that are void on any layer.
    pub fn void_columns(&self) -> HexSet {
        let is_void: Vec<_> = self.kinds().iter().map(|kind| kind.void).collect();
        if !is_void.contains(&true) {
            return HexSet::new(self.grid);
        }
        HexSet::by_chunk(self.grid, |place| {
            let mut bits = ChunkBits::default();
            for layer in &self.layers {
                for (word, void) in bits.iter_mut().zip(layer.matching(place, &is_void)) {
                    *word |= void;
                }
            }
            bits
        })
    }

    /// Whether a hex is void, with nothing but void floors between it and the sky.
    pub fn is_breached(&self, layer: LayerIndex, at: Coord) -> bool {
        self.hex(layer, at).void
            && self.open_floors(|floor| self.hex(floor, at).void).any(|floor| floor == layer)
    }

    /// Whether any floor of a column is undermined, so that the column can be damaged.
    pub fn is_undermined(&self, at: Coord) -> bool {
        self.floors().any(|floor| self.hex(floor, at).undermined)
    }

    /// The floors of the breach in a column whose layers are void where `is_void` says so. A breach starts at the
    /// ruleset's top floor, and a floor that the map lacks counts as rock that ends the breach.
    pub fn open_floors(&self, is_void: impl Fn(LayerIndex) -> bool) -> impl Iterator<Item = LayerIndex> {
        let floors = self.rules.floors().zip(self.floors());
        floors
            .take_while(move |(kind, layer)| is_void(*layer) && kind.id == *self.layers[*layer].id())
            .map(|(_, layer)| layer)
    }
}
