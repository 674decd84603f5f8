//! The spots that a search has reached, each with its cost and the move that led to it.
//!
//! Spots are stored in chunks, so memory grows with what is visited and near hexes lie near in memory.

use rustc_hash::FxHashMap;

use super::MoveKind;
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, ChunkCoord, Coord, slot};
use crate::map::LayerIndex;
use crate::survey::Spot;

/// A spot that has not been reached has this cost.
const UNREACHED: u64 = u64::MAX;

/// A [`MoveKind`] in one byte.
#[derive(Clone, Copy, Default, PartialEq)]
enum PackedMove {
    #[default]
    Start,
    Walk,
    Dug,
    /// The move is in [`SearchTree::rare_moves`].
    Rare,
}

/// The spot from which another was reached. It is small, since a search may hold one for every hex of every layer.
#[derive(Clone, Copy, Default)]
struct Parent {
    column: u16,
    row: u16,
    layer: u8,
    packed_move: PackedMove,
}

struct Chunk {
    costs: [u64; CHUNK_AREA],
    parents: [Parent; CHUNK_AREA],
}

#[derive(Default)]
pub(super) struct SearchTree {
    chunks: FxHashMap<(LayerIndex, ChunkCoord), Box<Chunk>>,
    rare_moves: FxHashMap<Spot, MoveKind>,
    reached_count: usize,
}

impl SearchTree {
    pub fn len(&self) -> usize {
        self.reached_count
    }

    /// Gives the cost at which a spot was reached, or the greatest possible cost if it has not been.
    pub fn cost(&self, (layer, at): Spot) -> u64 {
        self.chunks.get(&(layer, ChunkCoord::of(at))).map_or(UNREACHED, |chunk| chunk.costs[slot(at)])
    }

    /// Gives the spot from which a spot was reached, and the move. A start has neither.
    pub fn parent(&self, spot @ (layer, at): Spot) -> Option<(Spot, MoveKind)> {
        let parent = self.chunks.get(&(layer, ChunkCoord::of(at)))?.parents[slot(at)];
        let kind = match parent.packed_move {
            PackedMove::Start => return None,
            PackedMove::Walk => MoveKind::Walk,
            PackedMove::Dug => MoveKind::Dug,
            PackedMove::Rare => self.rare_moves.get(&spot)?.clone(),
        };
        let from =
            (LayerIndex::new(parent.layer.into()), Coord::new(parent.column.into(), parent.row.into()));
        Some((from, kind))
    }

    pub fn insert(&mut self, spot @ (layer, at): Spot, cost: u64, parent: Option<(Spot, MoveKind)>) {
        let parent = match parent {
            None => Parent::default(),
            Some(((from_layer, from), kind)) => Parent {
                column: from.column as u16,
                row: from.row as u16,
                layer: from_layer.get() as u8,
                packed_move: self.pack(spot, kind),
            },
        };
        let empty = || Box::new(Chunk { costs: [UNREACHED; _], parents: [Parent::default(); _] });
        let chunk = self.chunks.entry((layer, ChunkCoord::of(at))).or_insert_with(empty);
        if chunk.costs[slot(at)] == UNREACHED {
            self.reached_count += 1;
        }
        chunk.costs[slot(at)] = cost;
        chunk.parents[slot(at)] = parent;
    }

    fn pack(&mut self, spot: Spot, kind: MoveKind) -> PackedMove {
        match kind {
            MoveKind::Walk => PackedMove::Walk,
            MoveKind::Dug => PackedMove::Dug,
            MoveKind::Through(_)
            | MoveKind::Descent
            | MoveKind::Breach
            | MoveKind::Seized
            | MoveKind::Discovered
            | MoveKind::Drilled => {
                self.rare_moves.insert(spot, kind);
                PackedMove::Rare
            }
        }
    }

    /// Lists each spot that has been reached with its cost, in no particular order.
    pub fn costs(&self) -> impl Iterator<Item = (Spot, u64)> {
        self.chunks.iter().flat_map(|(&(layer, chunk_coord), chunk)| {
            let origin = chunk_coord.origin();
            let at = move |slot: u32| {
                Coord::new(origin.column + slot % CHUNK_SIDE, origin.row + slot / CHUNK_SIDE)
            };
            let reached = (0..).zip(chunk.costs).filter(|(_, cost)| *cost != UNREACHED);
            reached.map(move |(slot, cost)| ((layer, at(slot)), cost))
        })
    }
}
