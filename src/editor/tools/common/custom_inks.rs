//! The inks of the planes that mods add: which the palette offers, and which the picker finds.

use super::ink::Ink;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{DeclaredPlane, LayerIndex, Map, PlaneValue};

/// The palette divides a range that is too long to list into this many steps.
const STEPS: u32 = 4;
/// The length of the range that the palette offers where a mod leaves an end open.
const OPEN_RANGE: f64 = 100.0;

fn offered_values(plane: DeclaredPlane<'_>) -> Vec<PlaneValue> {
    if let Some(values) = plane.all_values() {
        return values;
    }
    let (least, greatest) = plane.range().into_inner();
    let [low, high] = match (plane.definition.min, plane.definition.max) {
        (Some(_), Some(_)) => [least, greatest],
        (Some(_), None) => [least, least + OPEN_RANGE],
        (None, Some(_)) => [greatest - OPEN_RANGE, greatest],
        (None, None) => [0.0, OPEN_RANGE],
    };
    let value = |step| plane.nearest(low + (high - low) * f64::from(step) / f64::from(STEPS));
    let mut values: Vec<_> = (0..=STEPS).filter_map(value).collect();
    values.dedup();
    values
}

impl Ink {
    /// The inks of every plane of a mod, each plane's followed by the one that erases it.
    pub(super) fn of_custom_planes(map: &Map) -> Vec<Self> {
        let mut inks = Vec::new();
        for plane in DeclaredPlane::all(map.rules()) {
            let values = offered_values(plane).into_iter().map(Some).chain([None]);
            inks.extend(values.map(|value| Self::Custom(plane.id().clone(), value)));
        }
        inks
    }

    /// The inks of the planes of mods that a hex has.
    pub(super) fn custom_found_at(map: &Map, layer: LayerIndex, at: Coord) -> impl Iterator<Item = Self> {
        let values = map.layer(layer).custom_planes.values_at(at);
        values
            .map(|(plane, value)| Self::Custom(plane.clone(), Some(value)))
            .filter(|ink| !ink.is_refused_by(map))
    }

    /// The plane of a mod that the ink paints, if it paints one.
    pub fn custom_plane(&self) -> Option<&Id> {
        if let Self::Custom(plane, _) = self { Some(plane) } else { None }
    }

    /// Whether the ink is for a plane that the map's mods lack, or has a value that the plane does not take.
    pub fn is_refused_by(&self, map: &Map) -> bool {
        let Self::Custom(plane, value) = self else { return false };
        let Some(declared) = DeclaredPlane::find(map.rules(), plane) else { return true };
        value.as_ref().is_some_and(|value| !declared.takes(value))
    }
}
