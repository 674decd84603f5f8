//! The colours of what the flat view never shows: the faces of rock, soil and water, snow, and what flows between layers.

use hexx::Vec3;

use super::mesh::Shade;
use super::relief::Relief;
use crate::colour::Colour;

/// Snow lies on peaks above this height.
pub(super) const SNOW_LINE: f32 = 3.0;
pub(super) const SNOW: Shade = Shade(Vec3::new(0.95, 0.96, 0.99));
pub(super) const SAND: Shade = Shade(Vec3::new(0.89, 0.83, 0.64));
pub(super) const FOAM: Shade = Shade(Vec3::new(0.72, 0.88, 0.9));
pub(super) const SOIL: Shade = Shade(Vec3::new(0.64, 0.48, 0.32));
pub(super) const ASH: Shade = Shade(Vec3::new(0.36, 0.29, 0.28));
pub(super) const WHITE_WATER: Shade = Shade(Vec3::new(0.5, 0.82, 1.0));
pub(super) const MAGMA: Shade = Shade(Vec3::new(1.0, 0.42, 0.1));
pub(super) const HOTTEST_MAGMA: Shade = Shade(Vec3::new(1.0, 0.9, 0.45));
pub(super) const DAYLIGHT: Shade = Shade(Vec3::new(1.0, 0.92, 0.7));
pub(super) const LAMPLIGHT: Shade = Shade(Vec3::new(1.0, 0.86, 0.62));

/// The top of rock that has the colour `flat` in the flat view. It is lighter here, to stand out from the empty space.
pub(super) fn rock_top(flat: Colour) -> Shade {
    Shade::of(flat).times(1.3)
}

/// The stone of a layer where it is cut or broken. It lies between the colours of the layer's rock and of its floors.
pub(super) fn bedrock(relief: &Relief<'_>) -> Shade {
    let kind = &relief.model.map.layer(relief.layer).kind;
    match kind.look.colour {
        Some(rock) => Shade::of(rock).towards(Shade::of(kind.ground), 0.8),
        None => SOIL.towards(Shade::WHITE.times(0.6), 0.45),
    }
}

/// The stone of a cave's wall.
pub(super) fn cave_wall(relief: &Relief<'_>) -> Shade {
    Shade::of(relief.model.map.layer(relief.layer).kind.ground).times(0.92)
}
