//! How well a roof is held up. A column's chances of a hit and of a cascade are divided by its support.
//!
//! A hollow floor's support is the product of the `support` of its state, its terrain, its extras and its buildings.
//! Stored plans are replayed with this product, so the order of its factors may not change. A column has the least
//! support among its hollow floors.

use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Map, Plane};
use crate::rules::State;

/// A floor's support stays within these bounds, so that no product of many factors is 0 or infinite.
const MIN_SUPPORT: f64 = 1e-9;
const MAX_SUPPORT: f64 = 1e9;

/// Gives the support that a hex would have in a hollow `state`, with all else that the map has on it. A crack changes
/// only a floor's state, and a floor that loses anything more is no longer hollow.
pub(crate) fn support_in_state(map: &Map, layer: LayerIndex, at: Coord, state: &State) -> f64 {
    let rules = map.rules();
    let content = &map.hex(layer, at).content;
    let terrains = [&state.terrain, &content[Plane::Terrain], &map.layer(layer).kind.terrain];
    let terrain = terrains.into_iter().find(|id| !id.is_none());
    let terrain = terrain.and_then(|id| rules.terrains.find(id.as_str())?.support);
    let mut support = state.support.unwrap_or(1.0) * terrain.unwrap_or(1.0);
    for extra in content[Plane::Extras].members() {
        support *= rules.extras.find(extra).and_then(|extra| extra.support).unwrap_or(1.0);
    }
    for object in map.objects.at(at) {
        if object.class == Class::Building && map.touches(object, layer) {
            support *=
                rules.buildings.find(object.kind.as_str()).and_then(|kind| kind.support).unwrap_or(1.0);
        }
    }
    support.clamp(MIN_SUPPORT, MAX_SUPPORT)
}

/// Gives the support of a hex, or `None` unless it is a hollow floor.
pub(crate) fn floor_support(map: &Map, layer: LayerIndex, at: Coord) -> Option<f64> {
    let state = &map.rules().states[map.hex(layer, at).state?];
    (state.hollow && map.layer(layer).kind.floor).then(|| support_in_state(map, layer, at, state))
}

/// Gives the least support among a column's hollow floors, or 1 if it has none.
pub(crate) fn column_support(map: &Map, at: Coord) -> f64 {
    if !map.rules().has_support {
        return 1.0;
    }
    map.floors().filter_map(|floor| floor_support(map, floor, at)).reduce(f64::min).unwrap_or(1.0)
}
