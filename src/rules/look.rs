//! What a ruleset says about how a thing is drawn. `art` does the drawing.

use serde::Deserialize;

use crate::colour::Colour;

/// How a thing joins up with its like in the hexes around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Shape {
    /// It colours the ground, or is just its picture.
    #[default]
    Flat,
    /// Its picture lies on the ground, under everything else.
    Cover,
    /// A body of liquid with a brighter core.
    Pool,
    /// A pool that lights its surroundings.
    Glowing,
    /// A hole with a broken rim.
    Pit,
    Stream,
    Road,
    Rail,
    Vein,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Look {
    /// From the bottom up: names in `assets/art`, or files in a mod's folder.
    pub pictures: Vec<String>,
    pub colour: Option<Colour>,
    /// The core of a pool, and the colour of the hex from far away.
    pub accent: Option<Colour>,
    pub shape: Shape,
    /// The picture that stands for it when it shows through from above.
    pub ghost: String,
}

impl Shape {
    /// Whether it runs from hex to hex.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Stream | Self::Road | Self::Rail)
    }

    /// Of a hex's extras, the least is drawn first.
    pub fn height(self) -> u8 {
        match self {
            Self::Cover => 0,
            Self::Flat => u8::MAX,
            _ => 1 + self as u8,
        }
    }
}
