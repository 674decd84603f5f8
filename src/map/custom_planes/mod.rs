//! The planes that mods add to every layer, such as a danger from 0 to 5 or an elevation.
//!
//! Their values are no part of a hex's [`super::Content`], so however many there are, the map's table of contents
//! does not grow. A layer stores them apart, by the plane's id, and a layer that has none pays nothing for them.
//!
//! The storage knows nothing of the ruleset. A value that its plane does not take, and a plane whose mod is missing,
//! are kept like any other. [`DeclaredPlane`] says what a plane takes.

mod chunk;
mod declared;
mod plane;
#[cfg(test)]
mod tests;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) use chunk::Code;
pub(crate) use declared::{DeclaredPlane, PlaneValueError};
pub(crate) use plane::{CustomPlane, PlaneStyle};
#[cfg(test)]
pub(crate) use tests::{map_with_planes, plane_value, rules_with_planes};
pub(crate) use value::{Decimal, PlaneValue, UnreadableValue};

use super::{LayerIndex, Map};
use crate::grid::{ChunkCoord, Coord, Grid};
use crate::id::Id;

/// The custom planes of one layer.
#[derive(Clone, Debug, Default)]
pub(crate) struct CustomPlanes(Arc<BTreeMap<Id, CustomPlane>>);

impl CustomPlanes {
    /// The plane `id`, unless no hex of it is painted.
    pub fn get(&self, id: &Id) -> Option<&CustomPlane> {
        self.0.get(id).filter(|plane| plane.painted_count() > 0)
    }

    /// The planes that have a painted hex, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &CustomPlane)> {
        self.0.iter().filter(|(_, plane)| plane.painted_count() > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn value(&self, id: &Id, at: Coord) -> Option<PlaneValue> {
        self.0.get(id)?.value(at)
    }

    /// The value of each plane that is painted on a hex.
    pub fn values_at(&self, at: Coord) -> impl Iterator<Item = (&Id, PlaneValue)> {
        self.iter().filter_map(move |(id, plane)| Some((id, plane.value(at)?)))
    }

    /// The ids of the planes that are painted in `self` or in `other`.
    pub fn ids_with<'a>(&'a self, other: &'a Self) -> BTreeSet<&'a Id> {
        self.iter().chain(other.iter()).map(|(id, _)| id).collect()
    }

    #[inline]
    pub fn differs_at(&self, other: &Self, at: Coord) -> bool {
        let has_planes = !self.0.is_empty() || !other.0.is_empty();
        has_planes && !self.values_at(at).eq(other.values_at(at))
    }

    /// Whether neither `self` nor `other` has been written since one was cloned from the other.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The chunks in which the plane `id` may differ from that of `other`, which must be on the same grid.
    pub fn unshared_chunks(&self, other: &Self, id: &Id) -> Vec<ChunkCoord> {
        match (self.0.get(id), other.0.get(id)) {
            (Some(own), Some(other)) => own.unshared_chunks(other),
            (Some(only), None) | (None, Some(only)) => only.painted_chunks().collect(),
            (None, None) => Vec::new(),
        }
    }

    /// The memory that all the planes take.
    pub fn bytes(&self) -> usize {
        self.iter().map(|(_, plane)| plane.bytes()).sum()
    }

    /// The memory of the chunks that are not shared with `other`, which must be on the same grid.
    pub(super) fn unshared_bytes(&self, other: &Self) -> usize {
        let mut bytes = 0;
        for (id, plane) in self.iter() {
            for place in self.unshared_chunks(other, id) {
                bytes += plane.bytes_of_chunk(place);
            }
        }
        bytes
    }

    /// Copies the planes onto another grid. `column` and `row` give the new number of each old column and row, or
    /// `None` if it is cut off.
    pub(super) fn moved(
        &self,
        grid: Grid,
        columns: &[Option<u32>],
        row: impl Fn(u32) -> Option<u32>,
    ) -> Self {
        Self(Arc::new(
            self.iter().map(|(id, plane)| (id.clone(), plane.moved(grid, columns, &row))).collect(),
        ))
    }
}

impl Map {
    /// The value of a custom plane on a hex, or `None` where it is not painted.
    pub fn custom_value(&self, layer: LayerIndex, plane: &Id, at: Coord) -> Option<PlaneValue> {
        self.layers[layer].custom_planes.value(plane, at)
    }

    /// The ids of the custom planes that the ruleset declares, followed by any others that the map has.
    pub fn custom_plane_ids(&self) -> Vec<Id> {
        let painted = self.layers.iter().flat_map(|layer| layer.custom_planes.iter()).map(|(id, _)| id);
        let undeclared: BTreeSet<_> =
            painted.filter(|id| self.rules.planes.find(id.as_str()).is_none()).collect();
        self.rules.planes.ids().chain(undeclared).cloned().collect()
    }

    /// The name to show for a custom plane, which the ruleset may lack.
    pub fn custom_plane_name(&self, id: &Id) -> String {
        self.rules.planes.find(id.as_str()).map_or_else(|| id.title(), |plane| plane.name.clone())
    }

    /// A custom plane, for many small changes. Call [`Map::pack_custom_planes`] after the last of them.
    pub fn custom_plane_mut(&mut self, layer: LayerIndex, id: &Id) -> &mut CustomPlane {
        let grid = self.grid;
        let planes = Arc::make_mut(&mut self.layers[layer].custom_planes.0);
        planes.entry(id.clone()).or_insert_with(|| CustomPlane::new(grid))
    }

    /// Gives back the memory that changes through [`Map::custom_plane_mut`] have taken.
    pub fn pack_custom_planes(&mut self) {
        for layer in &mut self.layers {
            if layer.custom_planes.0.values().any(|plane| plane.open_chunk_count() > 0) {
                for plane in Arc::make_mut(&mut layer.custom_planes.0).values_mut() {
                    plane.pack();
                }
            }
        }
    }

    /// Calls `change` with a custom plane, and packs the plane afterwards.
    pub fn edit_custom_plane<T>(
        &mut self,
        layer: LayerIndex,
        id: &Id,
        change: impl FnOnce(&mut CustomPlane) -> T,
    ) -> T {
        let plane = self.custom_plane_mut(layer, id);
        let result = change(plane);
        plane.pack();
        result
    }

    /// Gives `hexes` one value of a custom plane. `None` erases them.
    pub fn paint_custom(
        &mut self,
        layer: LayerIndex,
        id: &Id,
        hexes: impl IntoIterator<Item = Coord>,
        value: Option<&PlaneValue>,
    ) {
        self.edit_custom_plane(layer, id, |plane| {
            let code = plane.encode(value);
            for at in hexes {
                plane.set(at, code);
            }
        });
    }

    /// Calls `change` with each custom plane that is painted on `layer`.
    pub(super) fn edit_each_custom_plane(&mut self, layer: LayerIndex, change: impl Fn(&mut CustomPlane)) {
        for (id, _) in self.layers[layer].custom_planes.clone().iter() {
            self.edit_custom_plane(layer, id, &change);
        }
    }
}
