//! Finds the chief landmarks in view, at a cost that depends neither on the size of the map nor on its number of objects.
//!
//! The index is a quadtree. A node of level 0 is a chunk, and lists all its landmarks. A node of a higher level lists the chief ones
//! of its four children. A view reads the lowest level of which it sees only a few nodes. Nodes are made when they are first read,
//! and dropped when an edit touches them.

use rustc_hash::FxHashMap;

use super::ranking::{Landmark, Landmarks};
use crate::art::Scene;
use crate::grid::{CHUNK_SIDE, ChunkCoord, MAX_MAP_SIDE};
use crate::id::PlayerId;
use crate::map::{LayerIndex, Map};

/// One node of this level covers the largest map.
const TOP_LEVEL: u32 = (MAX_MAP_SIDE / CHUNK_SIDE).ilog2();
const MAX_NODES_IN_VIEW: usize = 80;
/// A node above level 0 keeps this many landmarks in each of its lists.
const KEPT_IN_NODE: usize = 48;
/// The nodes in view together give at most about this many landmarks in each list.
const MAX_FOUND: usize = 2000;
/// At this level or a higher one, a view has room for so few landmarks that each node gives only its first
/// `SHARE_FROM_FAR`.
const FAR_LEVEL: u32 = 2;
const SHARE_FROM_FAR: usize = 4;
/// One search reads about this many chunks and objects to make new nodes, and leaves the rest to the next.
const WORK_PER_SEARCH: usize = 20_000;

/// A level, with a column and a row of that level.
type Node = (u32, u32, u32);

pub(crate) struct LandmarkIndex {
    map: Map,
    layer: LayerIndex,
    viewer: Option<PlayerId>,
    nodes: FxHashMap<Node, Landmarks>,
}

impl LandmarkIndex {
    pub fn new(scene: &Scene<'_>) -> Self {
        let viewer = scene.options.viewer.cloned();
        Self { map: scene.map.clone(), layer: scene.layer, viewer, nodes: FxHashMap::default() }
    }

    /// Whether the index was made for the scene's layer and viewer. Such an index can be updated to the scene's map.
    pub fn suits(&self, scene: &Scene<'_>) -> bool {
        self.layer == scene.layer && self.viewer.as_ref() == scene.options.viewer
    }

    pub fn is_of(&self, map: &Map) -> bool {
        self.map.is_copy_of(map)
    }

    /// Drops the nodes in which `map` differs from the map that was last searched.
    fn follow(&mut self, map: &Map) {
        if self.is_of(map) {
            return;
        }
        // What a viewer sees depends also on the players, on the ground, and on what stands nearby.
        let has_viewer = self.viewer.is_some();
        let has_same_players = !has_viewer || std::ptr::eq(self.map.metadata(), map.metadata());
        let reach = u32::from(has_viewer);
        match map.changed_chunks(&self.map).filter(|_| has_same_players) {
            None => self.nodes.clear(),
            Some(changes) => {
                for change in changes.iter().filter(|change| has_viewer || change.layer.is_none()) {
                    let ChunkCoord { x, y } = change.place;
                    for y in y.saturating_sub(reach)..=y + reach {
                        for x in x.saturating_sub(reach)..=x + reach {
                            self.forget(x, y);
                        }
                    }
                }
            }
        }
        self.map = map.clone();
    }

    fn forget(&mut self, x: u32, y: u32) {
        for level in 0..=TOP_LEVEL {
            self.nodes.remove(&(level, x >> level, y >> level));
        }
    }

    /// Makes a node unless it exists, and returns whether there was enough `work` left for that.
    fn make(&mut self, scene: &Scene<'_>, node: Node, work: &mut usize) -> bool {
        if self.nodes.contains_key(&node) {
            return true;
        }
        if *work == 0 {
            return false;
        }
        let (level, x, y) = node;
        let grid = scene.map.grid();
        let is_on_map = (x << level) * CHUNK_SIDE < grid.width() && (y << level) * CHUNK_SIDE < grid.height();
        let mut landmarks = Landmarks::default();
        if is_on_map && level == 0 {
            *work = work.saturating_sub(1 + scene.map.objects.in_chunk(ChunkCoord { x, y }).len());
            landmarks = Landmarks::of_chunk(scene, ChunkCoord { x, y });
        } else if is_on_map {
            for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let child = (level - 1, 2 * x + right, 2 * y + down);
                if !self.make(scene, child, work) {
                    return false;
                }
                landmarks.add_from(&self.nodes[&child], KEPT_IN_NODE, &|_| true);
            }
            landmarks.keep_first(KEPT_IN_NODE);
        }
        self.nodes.insert(node, landmarks);
        true
    }

    /// Gives the chief landmarks that `is_wanted` picks, in the chunks of these columns and rows. The second value is false if some
    /// were not reached, and the search should be made again.
    pub fn search(
        &mut self,
        scene: &Scene<'_>,
        chunk_lines: [Vec<u32>; 2],
        is_wanted: &dyn Fn(&Landmark) -> bool,
    ) -> (Landmarks, bool) {
        self.follow(scene.map);
        let [mut columns, mut rows] = chunk_lines;
        let mut level = 0;
        loop {
            for lines in [&mut columns, &mut rows] {
                lines.sort_unstable();
                lines.dedup();
            }
            if columns.len() * rows.len() <= MAX_NODES_IN_VIEW {
                break;
            }
            level += 1;
            for line in columns.iter_mut().chain(&mut rows) {
                *line /= 2;
            }
        }
        let share =
            if level >= FAR_LEVEL { SHARE_FROM_FAR } else { MAX_FOUND / (columns.len() * rows.len()).max(1) };
        let mut found = Landmarks::default();
        let mut work = WORK_PER_SEARCH;
        let mut is_complete = true;
        for node in rows.iter().flat_map(|y| columns.iter().map(move |x| (level, *x, *y))) {
            if self.make(scene, node, &mut work) {
                found.add_from(&self.nodes[&node], share, is_wanted);
            } else {
                is_complete = false;
            }
        }
        found.keep_first(MAX_FOUND);
        (found, is_complete)
    }
}
