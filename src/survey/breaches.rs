//! Breaches, where void floors open the surface to the caves, and what sinks into them.
//!
//! A breach is never stored: it is read from the states of a column's floors.

use std::sync::Arc;

use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Map, Object, Plane};
use crate::rules::{Extra, SURFACE};

/// An opening from the surface into the floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    Ravine,
    Sinkhole { floors: usize },
}

impl std::fmt::Display for Breach {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Ravine => out.write_str("a ravine, one floor deep"),
            Self::Sinkhole { floors } => write!(out, "a sinkhole, {floors} floors deep"),
        }
    }
}

/// Finds the breach of a column whose layers are void where `is_void` says so.
pub(crate) fn breach_of(map: &Map, is_void: impl Fn(LayerIndex) -> bool) -> Option<Breach> {
    match map.open_floors(is_void).count() {
        0 => None,
        1 => Some(Breach::Ravine),
        floors => Some(Breach::Sinkhole { floors }),
    }
}

pub(crate) fn breach(map: &Map, at: Coord) -> Option<Breach> {
    breach_of(map, |layer| map.hex(layer, at).void)
}

/// Says whether a column is a ravine that has been filled. The filling is lost when its ravine becomes a sinkhole.
pub(crate) fn is_filled(map: &Map, at: Coord) -> bool {
    let mut extras = map.hex(map.surface(), at).content[Plane::Extras].members();
    extras.any(|id| map.rules().extras.find(id).is_some_and(|extra| extra.fills_ravine))
        && breach(map, at) == Some(Breach::Ravine)
}

/// Lists the objects on a hex of the surface that would sink with it into a breach.
pub(crate) fn standing_objects(map: &Map, at: Coord) -> impl Iterator<Item = &Arc<Object>> {
    let on_surface = map.objects.at(at).iter().filter(|object| object.layer == SURFACE);
    on_surface.filter(|object| matches!(object.class, Class::City | Class::Building | Class::Unit))
}

/// Lists the extras on a hex of the surface that would sink with it into a breach, such as a fortress.
pub(crate) fn standing_extras(map: &Map, at: Coord) -> impl Iterator<Item = &Extra> {
    let extras = map.hex(map.surface(), at).content[Plane::Extras].members();
    extras.filter_map(|id| map.rules().extras.find(id)).filter(|extra| extra.stands)
}

/// Says whether any floor of a column is void, whether or not that opens a breach.
pub(crate) fn is_sunk(map: &Map, at: Coord) -> bool {
    map.floors().any(|layer| map.hex(layer, at).void)
}
