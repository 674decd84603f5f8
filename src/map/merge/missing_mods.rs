//! Finding the hexes that cannot be merged while a mod is missing, because that mod may set a layer's defaults.

use super::values::{Three, pick};
use crate::map::{HexKind, Map, Place, Plane};

/// Whether merging one hex gives different results under different defaults.
fn depends_on_defaults(hexes @ [base, ours, theirs]: Three<'_, HexKind>) -> bool {
    let values = |plane| hexes.map(|hex| hex.content.stored(plane));
    let is_undecided =
        |plane| pick(values(plane)).is_none() && values(plane).iter().any(|value| value.is_none());
    // A terrain that is left to its default comes and goes with the hollow.
    let terrain = |hex: &HexKind| hex.content.stored(Plane::Terrain).clone();
    let hides_a_change = |side: &HexKind, other: &HexKind| {
        side.content.stored(Plane::State) != base.content.stored(Plane::State)
            && !(side.hollow && base.hollow)
            && terrain(side).is_none()
            && terrain(base).is_none()
            && !terrain(other).is_none()
    };
    Plane::WITH_DEFAULTS.into_iter().any(is_undecided)
        || hides_a_change(ours, theirs)
        || hides_a_change(theirs, ours)
}

/// The first hex whose merge depends on the defaults that a missing mod may set. The maps must have one size and layout.
pub(super) fn hex_that_needs_mods(sides: Three<'_, Map>) -> Option<Place> {
    let grid = sides[1].grid();
    if !sides.iter().any(|map| map.rules().lacks_mods) {
        return None;
    }
    for id in sides[1].layers().iter().map(|layer| layer.id()).filter(|id| sides[2].layer_index(id).is_some())
    {
        let mut maps = sides.map(Map::clone);
        let layers = maps.each_mut().map(|map| map.add_layer(id));
        let mut seen = rustc_hash::FxHashSet::default();
        for at in grid.coords() {
            let cells = [0, 1, 2].map(|side| maps[side].layers()[layers[side]].cell(at));
            if seen.insert(cells) && depends_on_defaults([0, 1, 2].map(|side| maps[side].kind(cells[side]))) {
                return Some((id.clone(), at));
            }
        }
    }
    None
}
