//! Undoable edits, and finding what differs between two copies of a map.
//!
//! Copies share the chunks that neither has written, so a comparison takes time in proportion to the change and not
//! to the map.

use std::sync::Arc;

use super::cell_chunk::CellChunk;
use super::hex_content::ContentTable;
use super::{LayerIndex, Map, Object};
use crate::grid::{ChunkCoord, Chunks, Coord, slot};

/// A named change that can be inverted. It holds the map from before and from after, which share
/// everything that the change left alone.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub name: String,
    pub before: Map,
    pub after: Map,
}

impl Edit {
    pub fn new(name: impl Into<String>, before: Map, after: Map) -> Self {
        Self { name: name.into(), before, after }
    }

    pub fn invert(&mut self) {
        std::mem::swap(&mut self.before, &mut self.after);
    }

    /// An estimate of the memory that keeping this edit takes.
    pub fn bytes(&self) -> usize {
        const CHUNK_BYTES: usize = size_of::<CellChunk>();
        let (before, after) = (&self.before, &self.after);
        let table = if Arc::ptr_eq(&before.table, &after.table) {
            0
        } else {
            after.kinds().len() * ContentTable::ENTRY_BYTES
        };
        let changes = after.changed_chunks(before);
        let of_custom_planes: usize = if changes.is_some() {
            let pairs = before.layers.iter().zip(&after.layers);
            let pairs = pairs.map(|(old, new)| (&old.custom_planes, &new.custom_planes));
            pairs.map(|(old, new)| old.unshared_bytes(new).max(new.unshared_bytes(old))).sum()
        } else {
            before.layers.iter().map(|layer| layer.custom_planes.bytes()).sum()
        };
        let changed = match changes {
            Some(changes) => changes
                .iter()
                .map(|change| match change.layer {
                    Some(_) => CHUNK_BYTES,
                    None => size_of::<Object>() + size_of_val(after.objects.in_chunk(change.place)),
                })
                .sum(),
            None => ChunkCoord::all(before.grid).count() * before.layers.len() * CHUNK_BYTES,
        };
        // An edit of any part of the metadata copies all of it.
        let regions = if Arc::ptr_eq(&before.metadata, &after.metadata) {
            0
        } else {
            after.region_hex_count() * size_of::<Coord>()
        };
        2 * size_of::<Map>() + regions + Chunks::<CellChunk>::PAGE_BYTES + table + changed + of_custom_planes
    }
}

/// A chunk that two copies of a map no longer share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChunkChange {
    /// The layer whose hexes differ, or `None` if it is the chunk's objects that differ.
    pub layer: Option<LayerIndex>,
    pub place: ChunkCoord,
}

impl Map {
    fn is_comparable_to(&self, other: &Self) -> bool {
        self.grid == other.grid
            && Arc::ptr_eq(&self.rules, &other.rules)
            && self.layers.iter().map(|layer| layer.id()).eq(other.layers.iter().map(|layer| layer.id()))
    }

    /// The chunks in which this map may differ from `other`, found without reading what they share. The result is
    /// `None` if the maps differ in grid, layers or rules, so that their chunks cannot be compared.
    pub fn changed_chunks(&self, other: &Self) -> Option<Vec<ChunkChange>> {
        if !self.is_comparable_to(other) {
            return None;
        }
        let mut changes = Vec::new();
        for (index, layer) in self.indexed_layers() {
            let mut places = layer.cells.unshared(&other.layers[index].cells);
            let (own_planes, other_planes) = (&layer.custom_planes, &other.layers[index].custom_planes);
            if !own_planes.is_copy_of(other_planes) {
                let of_cells = places.len();
                for id in own_planes.ids_with(other_planes) {
                    places.extend(own_planes.unshared_chunks(other_planes, id));
                }
                if places.len() > of_cells {
                    places.sort_unstable_by_key(|place| (place.y, place.x));
                    places.dedup();
                }
            }
            changes.extend(places.into_iter().map(|place| ChunkChange { layer: Some(index), place }));
        }
        let places = self.objects.0.unshared(&other.objects.0);
        changes.extend(places.into_iter().map(|place| ChunkChange { layer: None, place }));
        Some(changes)
    }

    /// The hexes of a changed chunk that really differ from `other`'s.
    pub fn changed_hexes<'a>(
        &'a self,
        other: &'a Self,
        change: ChunkChange,
    ) -> impl Iterator<Item = Coord> + 'a {
        let objects =
            change.layer.is_none().then(|| self.objects.changed_columns(&other.objects, change.place));
        change.place.coords(self.grid).filter(move |at| match change.layer {
            Some(layer) => {
                let (mine, theirs) = (self.hex(layer, *at), other.hex(layer, *at));
                !std::ptr::eq(mine, theirs) && mine.content != theirs.content
                    || self.layers[layer].custom_planes.differs_at(&other.layers[layer].custom_planes, *at)
            }
            None => objects.as_ref().is_some_and(|changed| changed[slot(*at)]),
        })
    }

    /// Whether this is an untouched copy of `other`. No hex is read, so the answer may be false for maps that are
    /// equal.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.metadata, &other.metadata)
            && self.is_comparable_to(other)
            && self.objects.0.is_copy_of(&other.objects.0)
            && self.layers.iter().zip(&other.layers).all(|(mine, theirs)| {
                mine.cells.is_copy_of(&theirs.cells) && mine.custom_planes.is_copy_of(&theirs.custom_planes)
            })
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.metadata == other.metadata
            && self
                .layers
                .iter()
                .map(|layer| &layer.properties)
                .eq(other.layers.iter().map(|layer| &layer.properties))
            && self.changed_chunks(other).is_some_and(|changes| {
                changes.into_iter().all(|change| self.changed_hexes(other, change).next().is_none())
            })
    }
}
