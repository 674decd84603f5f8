//! The spots that a search has reached, each with its cost and the move that led to it.
//!
//! Spots are stored in chunks, so memory grows with what is visited and near hexes lie near in memory.

use rustc_hash::FxHashMap;

use super::MoveKind;
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, ChunkCoord, Coord, Grid, slot};
use crate::map::LayerIndex;
use crate::survey::Spot;

/// A spot that has not been reached has this cost. Every other cost is lower.
pub(super) const UNREACHED: u64 = u64::MAX >> 8;

/// All that is kept for one spot. It is small, since a search may hold one for every hex of every layer.
///
/// The cost is in the upper 56 bits. Below it are four numbers of two bits each: the kind of move, and the steps from
/// the spot to its parent in layer, row and column.
#[derive(Clone, Copy)]
struct Node(u64);

impl Node {
    const EMPTY: Self = Self(UNREACHED << 8);
    // The codes for the kinds of move. A move of a rare kind is stored in `SearchTree::rare_moves`.
    const START: u64 = 0;
    const WALK: u64 = 1;
    const DUG: u64 = 2;
    const RARE: u64 = 3;

    fn cost(self) -> u64 {
        self.0 >> 8
    }

    fn kind(self) -> u64 {
        self.0 >> 6 & 3
    }
}

/// Gives 0 if `to` is before `from`, 1 if they are the same, and 2 if `to` is after `from`. Across a seam, the lower
/// number counts as the later one.
#[inline]
fn step_between(from: u32, to: u32) -> u64 {
    let is_after = (to > from) == (from.abs_diff(to) == 1);
    if from == to { 1 } else { 2 * u64::from(is_after) }
}

/// Takes the `step` of [`step_between`] along a side of this length.
fn after_step(from: u32, step: u64, side: u32) -> u32 {
    (from + side + (step & 3) as u32 - 1) % side
}

type Chunk = [Node; CHUNK_AREA];

pub(super) struct SearchTree {
    grid: Grid,
    chunks_across: usize,
    /// The chunks of each layer, in reading order. A layer gets its list when the search first reaches it.
    layers: Vec<Vec<Option<Box<Chunk>>>>,
    rare_moves: FxHashMap<Spot, MoveKind>,
    reached_count: usize,
}

impl SearchTree {
    pub fn new(grid: Grid) -> Self {
        let chunks_across = grid.width().div_ceil(CHUNK_SIDE) as usize;
        Self { grid, chunks_across, layers: Vec::new(), rare_moves: FxHashMap::default(), reached_count: 0 }
    }

    pub fn len(&self) -> usize {
        self.reached_count
    }

    #[inline]
    fn chunk_index(&self, at: Coord) -> usize {
        let ChunkCoord { x, y } = ChunkCoord::of(at);
        y as usize * self.chunks_across + x as usize
    }

    #[inline]
    fn node(&self, (layer, at): Spot) -> Node {
        let chunk =
            self.layers.get(layer.get()).and_then(|chunks| chunks.get(self.chunk_index(at))?.as_ref());
        chunk.map_or(Node::EMPTY, |chunk| chunk[slot(at)])
    }

    /// Gives the cost at which a spot was reached, or [`UNREACHED`].
    #[inline]
    pub fn cost(&self, spot: Spot) -> u64 {
        self.node(spot).cost()
    }

    #[inline]
    pub fn was_walked_to(&self, spot: Spot) -> bool {
        self.node(spot).kind() == Node::WALK
    }

    /// Gives the spot from which a spot was reached, and the move. A start has neither.
    pub fn parent(&self, spot @ (layer, at): Spot) -> Option<(Spot, MoveKind)> {
        let node = self.node(spot);
        let kind = match node.kind() {
            Node::START => return None,
            Node::WALK => MoveKind::Walk,
            Node::DUG => MoveKind::Dug,
            _ => self.rare_moves.get(&spot)?.clone(),
        };
        let layer = LayerIndex::new(layer.get() + (node.0 >> 4 & 3) as usize - 1);
        let row = after_step(at.row, node.0 >> 2, self.grid.height());
        Some(((layer, Coord::new(after_step(at.column, node.0, self.grid.width()), row)), kind))
    }

    /// Records a spot. Its `parent` must be a spot beside it, above it or below it.
    #[inline]
    pub fn insert(&mut self, spot @ (layer, at): Spot, cost: u64, parent: Option<(Spot, MoveKind)>) {
        let mut node = Node(cost.min(UNREACHED - 1) << 8);
        if let Some(((from_layer, from), kind)) = parent {
            node.0 |= self.pack(spot, kind) << 6
                | step_between(layer.get() as u32, from_layer.get() as u32) << 4
                | step_between(at.row, from.row) << 2
                | step_between(at.column, from.column);
        }
        let index = self.chunk_index(at);
        if self.layers.get(layer.get()).is_none_or(Vec::is_empty) {
            self.add_layer(layer);
        }
        let chunk = self.layers[layer.get()][index].get_or_insert_with(empty_chunk);
        self.reached_count += usize::from(chunk[slot(at)].cost() == UNREACHED);
        chunk[slot(at)] = node;
    }

    #[cold]
    fn add_layer(&mut self, layer: LayerIndex) {
        self.layers.resize_with(self.layers.len().max(layer.get() + 1), Vec::new);
        self.layers[layer.get()] =
            vec![None; self.chunks_across * self.grid.height().div_ceil(CHUNK_SIDE) as usize];
    }

    #[inline]
    fn pack(&mut self, spot: Spot, kind: MoveKind) -> u64 {
        match kind {
            MoveKind::Walk => Node::WALK,
            MoveKind::Dug => Node::DUG,
            MoveKind::Through(_)
            | MoveKind::Descent
            | MoveKind::Breach
            | MoveKind::Seized
            | MoveKind::Discovered
            | MoveKind::Drilled => {
                self.rare_moves.insert(spot, kind);
                Node::RARE
            }
        }
    }

    /// Lists each spot that has been reached with its cost.
    pub fn costs(&self) -> Vec<(Spot, u64)> {
        let mut costs = Vec::with_capacity(self.reached_count);
        for (layer, chunks) in self.layers.iter().enumerate() {
            for (place, _) in ChunkCoord::all(self.grid).zip(chunks).filter(|(_, chunk)| chunk.is_some()) {
                let spots = place.coords(self.grid).map(|at| (LayerIndex::new(layer), at));
                costs
                    .extend(spots.map(|spot| (spot, self.cost(spot))).filter(|(_, cost)| *cost != UNREACHED));
            }
        }
        costs
    }
}

#[cold]
fn empty_chunk() -> Box<Chunk> {
    Box::new([Node::EMPTY; _])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::tests::every_grid;

    #[test]
    fn every_parent_comes_back_across_seams_too() {
        for grid in every_grid(34, 4).chain(every_grid(2, 2)) {
            let mut tree = SearchTree::new(grid);
            let layer = LayerIndex::new(1);
            for at in grid.coords() {
                let beside = grid.neighbours(at).map(|next| (layer, next));
                for parent in beside.chain([(LayerIndex::TOP, at), (layer.below(), at)]) {
                    for kind in [MoveKind::Walk, MoveKind::Dug, MoveKind::Drilled] {
                        tree.insert((layer, at), 1 << 50, Some((parent, kind.clone())));
                        assert_eq!(tree.parent((layer, at)), Some((parent, kind)), "{grid:?} {at}");
                        assert_eq!(tree.cost((layer, at)), 1 << 50);
                    }
                }
            }
            assert_eq!((tree.len(), tree.costs().len()), (grid.area(), grid.area()));
        }
    }
}
