//! The overlay of a plane that a mod adds. It is the only way in which such a plane is drawn.
//!
//! Numbers run through the scale of colours, over the plane's declared range. An end that the mod leaves open is taken
//! from the map, over all its layers. Each id of an enum has a colour and a number.

use super::overlay::{OverlaySource, category_colour, scale_colour};
use crate::colour::Colour;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{CustomPlane, DeclaredPlane, LayerIndex, Map, PlaneValue};

/// The colour of a value that its plane does not allow.
const NOT_TAKEN: Colour = Colour([0xe0, 0x20, 0x38]);
/// The colour of a word of a plane whose mod is missing.
const UNDECLARED_WORD: Colour = Colour([0x9a, 0x98, 0x94]);
const MAX_LEGEND_ENTRIES: usize = 16;

/// A plane, with the numbers at the two ends of its colours.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlaneScale {
    pub plane: Id,
    ends: [f64; 2],
}

impl PlaneScale {
    pub fn of(map: &Map, id: &Id) -> Self {
        let extents = map.layers().iter().filter_map(|layer| layer.custom_planes.get(id)?.extent());
        let painted = extents.map(|extent| [*extent.start(), *extent.end()]);
        let [least, greatest] =
            painted.reduce(|all, next| [all[0].min(next[0]), all[1].max(next[1])]).unwrap_or([0.0, 1.0]);
        let definition = map.rules().planes.find(id.as_str());
        let low = definition.and_then(|plane| plane.min).unwrap_or(least.min(0.0));
        let high = definition.and_then(|plane| plane.max).unwrap_or(greatest);
        Self { plane: id.clone(), ends: [low.min(high), high.max(low)] }
    }

    /// Gives the colour of `value`. `declared` is the plane's definition, if the ruleset has one.
    pub fn colour(&self, declared: Option<DeclaredPlane<'_>>, value: &PlaneValue) -> Colour {
        if let Some(declared) = declared {
            if declared.is_enum() {
                return declared.position(value).map_or(NOT_TAKEN, category_colour);
            }
            if !declared.takes(value) {
                return NOT_TAKEN;
            }
        }
        let Some(number) = value.as_number() else { return UNDECLARED_WORD };
        let [low, high] = self.ends;
        scale_colour(if high > low { (255.0 * (number - low) / (high - low)) as u8 } else { u8::MAX })
    }
}

/// A number in few enough characters to fit in a hex.
fn short_number(number: f64) -> String {
    let size = number.abs();
    if size >= 100_000.0 {
        return format!("{:.0}k", number / 1000.0);
    }
    let scale = if size >= 100.0 {
        1.0
    } else if size >= 10.0 {
        10.0
    } else {
        100.0
    };
    ((number * scale).round() / scale).to_string()
}

/// One plane on one layer of a map.
pub(crate) struct PlaneOverlay<'a> {
    map: &'a Map,
    scale: PlaneScale,
    declared: Option<DeclaredPlane<'a>>,
    plane: Option<&'a CustomPlane>,
}

impl<'a> PlaneOverlay<'a> {
    pub fn new(map: &'a Map, layer: LayerIndex, scale: PlaneScale) -> Self {
        let plane = map.layer(layer).custom_planes.get(&scale.plane);
        Self { map, declared: DeclaredPlane::find(map.rules(), &scale.plane), plane, scale }
    }

    /// The values that the legend lists: all of them if they are few, or else five steps from the highest down.
    fn legend_values(&self) -> Vec<PlaneValue> {
        if let Some(values) = self.declared.and_then(DeclaredPlane::all_values) {
            return values;
        }
        if self.declared.is_none() && self.plane.is_none_or(|plane| plane.extent().is_none()) {
            return Vec::new();
        }
        let [low, high] = self.scale.ends;
        let mut values = Vec::new();
        for share in [1.0, 0.75, 0.5, 0.25, 0.0] {
            let number = low + share * (high - low);
            values
                .extend(self.declared.map_or(PlaneValue::number(number).ok(), |plane| plane.nearest(number)));
        }
        values.dedup();
        values
    }
}

impl OverlaySource for PlaneOverlay<'_> {
    fn colour(&self, at: Coord) -> Option<Colour> {
        Some(self.scale.colour(self.declared, &self.plane?.value(at)?))
    }

    fn mark(&self, at: Coord) -> Option<String> {
        let value = self.plane?.value(at)?;
        if self.declared.is_some_and(|declared| !declared.takes(&value)) {
            return Some("!".to_owned());
        }
        if let Some(position) = self.declared.and_then(|declared| declared.position(&value)) {
            return Some((position + 1).to_string());
        }
        Some(value.as_number().map_or_else(|| value.title().chars().take(3).collect(), short_number))
    }

    fn legend(&self) -> Vec<(Option<Colour>, String)> {
        let mut legend = vec![(None, self.map.custom_plane_name(&self.scale.plane))];
        if self.declared.is_none() {
            legend.push((None, "The mod that defines this plane is missing".to_owned()));
        }
        let values = self.legend_values();
        for value in values.iter().take(MAX_LEGEND_ENTRIES) {
            let label = match self.declared.and_then(|declared| declared.position(value)) {
                Some(position) => format!("{} {}", position + 1, value.title()),
                None => value.title(),
            };
            legend.push((Some(self.scale.colour(self.declared, value)), label));
        }
        if values.len() > MAX_LEGEND_ENTRIES {
            legend.push((None, format!("and {} more", values.len() - MAX_LEGEND_ENTRIES)));
        }
        legend
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{map_with_planes, plane_value};

    #[test]
    fn a_planes_overlay_marks_and_colours_each_hex_as_its_legend_says_on_every_layer() {
        let mut map = map_with_planes(4, 1);
        let hexes: Vec<_> = map.grid().coords().collect();
        for layer in map.layer_indices() {
            for (plane, values, marks, labels) in [
                ("danger", ["0", "5", "6"], ["0", "5", "!"], ["0", "5"]),
                ("zone", ["safe", "boss_lair", "moon"], ["2", "3", "!"], ["2 Safe", "3 Boss Lair"]),
                ("moisture", ["0.25", "1", "wet"], ["0.25", "1", "!"], ["0.25", "1"]),
            ] {
                for (at, value) in hexes.iter().zip(values) {
                    map.paint_custom(layer, &plane.into(), [*at], plane_value(value).as_ref());
                }
                let overlay = PlaneOverlay::new(&map, layer, PlaneScale::of(&map, &plane.into()));
                assert_eq!([0, 1, 2].map(|hex| overlay.mark(hexes[hex]).unwrap()), marks);
                for (at, label) in hexes.iter().zip(labels) {
                    assert!(
                        overlay.legend().contains(&(overlay.colour(*at), label.to_owned())),
                        "{plane} {label}"
                    );
                }
                assert_ne!(overlay.colour(hexes[0]), overlay.colour(hexes[1]));
                assert_eq!(overlay.colour(hexes[3]), None);
            }
        }
    }
}
