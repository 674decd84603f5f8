//! What a search has reached. It costs what it visits, and near hexes lie near in memory.

use rustc_hash::FxHashMap;

use super::{MoveKind, Ticks};
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, ChunkCoord, Coord, slot};
use crate::map::LayerIndex;
use crate::survey::Spot;

const NEVER: Ticks = Ticks::MAX;

#[derive(Clone, Copy, Default, PartialEq)]
enum Came {
    #[default]
    Start,
    Walking,
    Digging,
    /// As [`SearchTree::rare_ways`] says.
    Otherwise,
}

/// Small, since a search may hold one for every hex of every layer.
#[derive(Clone, Copy, Default)]
struct Parent {
    column: u16,
    row: u16,
    layer: u8,
    came: Came,
}

struct Patch {
    times: [Ticks; CHUNK_AREA],
    parents: [Parent; CHUNK_AREA],
}

#[derive(Default)]
pub(super) struct SearchTree {
    patches: FxHashMap<(LayerIndex, ChunkCoord), Box<Patch>>,
    rare_ways: FxHashMap<Spot, MoveKind>,
    count: usize,
}

impl SearchTree {
    pub fn len(&self) -> usize {
        self.count
    }

    /// The latest time that there is, if it has not been reached.
    pub fn time(&self, (layer, at): Spot) -> Ticks {
        self.patches.get(&(layer, ChunkCoord::of(at))).map_or(NEVER, |patch| patch.times[slot(at)])
    }

    /// From where it was reached, and how. A start has neither.
    pub fn parent(&self, spot @ (layer, at): Spot) -> Option<(Spot, MoveKind)> {
        let Parent { column, row, layer, came } =
            self.patches.get(&(layer, ChunkCoord::of(at)))?.parents[slot(at)];
        let way = match came {
            Came::Start => return None,
            Came::Walking => MoveKind::Walk,
            Came::Digging => MoveKind::Dug,
            Came::Otherwise => self.rare_ways.get(&spot)?.clone(),
        };
        Some(((LayerIndex::new(layer.into()), Coord::new(column.into(), row.into())), way))
    }

    pub fn insert(&mut self, spot @ (layer, at): Spot, time: Ticks, parent: Option<(Spot, MoveKind)>) {
        let parent = parent.map_or_else(Parent::default, |((layer, from), way)| {
            let came = match way {
                MoveKind::Walk => Came::Walking,
                MoveKind::Dug => Came::Digging,
                way => (self.rare_ways.insert(spot, way), Came::Otherwise).1,
            };
            Parent { column: from.column as u16, row: from.row as u16, layer: layer.get() as u8, came }
        });
        let blank = || Box::new(Patch { times: [NEVER; _], parents: [Parent::default(); _] });
        let patch = self.patches.entry((layer, ChunkCoord::of(at))).or_insert_with(blank);
        self.count += usize::from(std::mem::replace(&mut patch.times[slot(at)], time) == NEVER);
        patch.parents[slot(at)] = parent;
    }

    pub fn times(&self) -> impl Iterator<Item = (Spot, Ticks)> {
        self.patches.iter().flat_map(|((layer, place), patch)| {
            let at = |slot: u32| {
                Coord::new(place.origin().column + slot % CHUNK_SIDE, place.origin().row + slot / CHUNK_SIDE)
            };
            (0..)
                .zip(patch.times)
                .filter(|(_, time)| *time != NEVER)
                .map(move |(slot, time)| ((*layer, at(slot)), time))
        })
    }
}
