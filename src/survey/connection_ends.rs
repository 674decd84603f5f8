//! Whether a connection can end on a hex. Both of its ends must be passable.

use crate::grid::Coord;
use crate::map::{LayerIndex, Map};

/// Why a connection cannot end on a hex.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EndBlockage {
    #[error("there is no layer below")]
    NoLayerBelow,
    #[error("it ends in {ground} on {layer}")]
    Impassable { ground: String, layer: String },
}

/// Finds what blocks a connection's end on `layer`, which may be one past the map's bottom layer.
pub(crate) fn connection_end_blockage(map: &Map, layer: LayerIndex, at: Coord) -> Option<EndBlockage> {
    let Some(end) = map.get_layer(layer) else { return Some(EndBlockage::NoLayerBelow) };
    if !map.hex(layer, at).is_blocked() {
        return None;
    }
    Some(EndBlockage::Impassable { ground: map.ground_name(layer, at), layer: end.kind.name.clone() })
}
