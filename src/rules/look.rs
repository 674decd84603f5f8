//! What a ruleset says about how a thing is drawn. `art` does the drawing.

use serde::Deserialize;

use super::described::{choices, picture, record};
use crate::colour::Colour;

choices! {
    /// How a thing joins up with its like in the hexes around.
    Shape {
        /// The thing colours the ground, or is drawn as just its picture.
        #[default]
        Flat,
        /// The thing's picture lies on the ground, under everything else.
        Cover,
        /// A body of liquid with a brighter core.
        Pool,
        /// A pool that lights its surroundings.
        Glowing,
        /// A hole with a broken rim.
        Pit,
        /// A river that winds from hex to hex.
        Stream,
        /// A road that runs from hex to hex.
        Road,
        /// A railway that runs from hex to hex.
        Rail,
        /// A seam of ore in the rock.
        Vein,
    }
}

record! {
    #[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    Look {
        /// The pictures, from the bottom up. Each is built in, a file of the mod, or tiles of one of its sheets.
        pictures: Vec<String> => picture(),
        /// The colour of the ground, of a liquid or of an ore.
        colour: Option<Colour>,
        /// The core of a pool, and the colour of the hex from far away.
        accent: Option<Colour>,
        /// How the thing joins up with its like in the hexes around.
        shape: Shape,
        /// The picture that stands for the thing when it shows through from another layer.
        ghost: String => picture(),
    }
}

impl Shape {
    /// Whether the shape runs from hex to hex.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Stream | Self::Road | Self::Rail)
    }

    /// The order in which a hex's extras are drawn, lowest first.
    pub fn height(self) -> u8 {
        match self {
            Self::Cover => 0,
            Self::Pool => 3,
            Self::Glowing => 4,
            Self::Pit => 5,
            Self::Stream => 6,
            Self::Road => 7,
            Self::Rail => 8,
            Self::Vein => 9,
            Self::Flat => u8::MAX,
        }
    }
}
