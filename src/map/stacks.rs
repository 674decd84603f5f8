//! Finding the objects that share a hex, and those of some layers.
//!
//! Any number of units may stand on one hex. Each keeps its own id, HP and properties, so a stack's count is never stored.

use std::sync::Arc;

use super::{Class, LayerIndex, Map, Object};
use crate::grid::Coord;

impl Map {
    /// The objects that a user sees on a hex, from the top one down.
    pub fn stack(&self, layer: LayerIndex, at: Coord) -> impl Iterator<Item = &Arc<Object>> {
        let from_top = self.objects.at(at).iter().rev();
        from_top.filter(move |object| !object.class.is_mark() && self.touches(object, layer))
    }

    /// The objects that a user sees on any of `layers`.
    pub fn objects_on(&self, layers: &[LayerIndex]) -> impl Iterator<Item = &Arc<Object>> {
        let is_on_layers = |object: &Object| layers.iter().any(|layer| self.touches(object, *layer));
        self.objects.iter().filter(move |object| !object.class.is_mark() && is_on_layers(object))
    }

    /// The objects on `at` that have the layer, the class and the kind of `model`.
    pub fn alike_on(&self, at: Coord, model: &Object) -> &[Arc<Object>] {
        let wanted = (&model.layer, model.class, &model.kind);
        let on_hex = self.objects.at(at);
        let rest =
            &on_hex[on_hex.partition_point(|other| (&other.layer, other.class, &other.kind) < wanted)..];
        &rest[..rest.partition_point(|other| (&other.layer, other.class, &other.kind) == wanted)]
    }

    /// The units on the hex of `unit` that have its layer, kind and owner, with `unit` among them.
    pub fn like_units(&self, unit: &Object) -> impl Iterator<Item = &Arc<Object>> {
        self.alike_on(unit.at, unit)
            .iter()
            .filter(|other| other.class == Class::Unit && other.owner == unit.owner)
    }
}
