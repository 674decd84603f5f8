//! A layer's place in a map's stack, and runs of such places.
//!
//! An index belongs to the map that gave it, and only until a layer is added to that map or removed from it.
//! Whatever must outlive such a change, as files and objects do, names the layer by its id.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

/// A layer's place in a map's stack. Indices are ordered from the top down, so the lesser of two is the higher layer.
///
/// It also indexes any slice or `Vec` that holds one thing for each layer of the map.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(transparent)]
pub(crate) struct LayerIndex(usize);

impl LayerIndex {
    pub const TOP: Self = Self(0);

    /// The layer that has `layers_above` layers above it.
    pub const fn new(layers_above: usize) -> Self {
        Self(layers_above)
    }

    /// How many layers are above this one.
    pub const fn get(self) -> usize {
        self.0
    }

    /// The next layer up, or `None` for the top layer.
    pub fn above(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    /// The next place down, where the map may have no layer. [`super::Map::layer_below`] checks that it has one.
    pub const fn below(self) -> Self {
        Self(self.0 + 1)
    }

    /// The layers from this one down to `end`, without `end`.
    pub const fn until(self, end: Self) -> LayerRange {
        LayerRange(self.0..end.0)
    }

    /// The layers from this one down to `last`, with `last`.
    pub const fn through(self, last: Self) -> LayerRange {
        self.until(last.below())
    }
}

impl fmt::Debug for LayerIndex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl<T> Index<LayerIndex> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, layer: LayerIndex) -> &T {
        &self[layer.0]
    }
}

impl<T> IndexMut<LayerIndex> for [T] {
    #[inline]
    fn index_mut(&mut self, layer: LayerIndex) -> &mut T {
        &mut self[layer.0]
    }
}

impl<T> Index<LayerIndex> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, layer: LayerIndex) -> &T {
        &self[layer.0]
    }
}

impl<T> IndexMut<LayerIndex> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, layer: LayerIndex) -> &mut T {
        &mut self[layer.0]
    }
}

/// Adjacent layers, which it yields from the top down. The default is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LayerRange(Range<usize>);

impl LayerRange {
    pub fn contains(&self, layer: LayerIndex) -> bool {
        self.0.contains(&layer.0)
    }
}

impl Iterator for LayerRange {
    type Item = LayerIndex;

    #[inline]
    fn next(&mut self) -> Option<LayerIndex> {
        self.0.next().map(LayerIndex)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for LayerRange {
    fn next_back(&mut self) -> Option<LayerIndex> {
        self.0.next_back().map(LayerIndex)
    }
}

impl ExactSizeIterator for LayerRange {}

/// The layers of a map that has the built-in stack, for tests.
#[cfg(test)]
pub(crate) mod standard_layers {
    use super::LayerIndex;

    pub(crate) const TOP: LayerIndex = LayerIndex::TOP;
    pub(crate) const L1: LayerIndex = LayerIndex::new(1);
    pub(crate) const L2: LayerIndex = LayerIndex::new(2);
    pub(crate) const L3: LayerIndex = LayerIndex::new(3);
}
