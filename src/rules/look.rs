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

choices! {
    /// What passes between the thing's hex and the next layer.
    Opening {
        /// Nothing passes.
        #[default]
        Closed,
        /// Water goes down. A river that ends on the hex widens towards it.
        Sink,
        /// Water comes out. A river may begin on the hex, and in a cave a waterfall comes down from any river or lake
        /// above.
        Spring,
        /// Magma comes up. In a cave it rises to any vent or magma above, and on the surface it makes a volcano.
        Vent,
    }
}

record! {
    #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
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
        /// How high a terrain of the surface lies above the sea, in hex radii. The bed of a water is below 0.
        height: Option<f32>,
        /// The colour of the light that the thing gives off underground. For a layer, it is the light that its caves
        /// have without any source.
        light: Option<Colour>,
        /// The share of the thing's hexes that give off its light. Without it, all do.
        light_chance: Option<f32>,
        /// The picture on each hex that gives off the light. It is tinted with the light's colour.
        lamp: String => picture(),
        /// The picture that stands at regular places where the thing fills a hall.
        pillar: String => picture(),
        /// A picture whose variants are single upright things, such as trees. On a map they are scattered over the
        /// thing's hexes, in place of its pictures.
        sprites: String => picture(),
        /// The side of a sprite's square, in hex radii. Without it, 0.8.
        sprite_size: Option<f32>,
        /// How many sprites stand on a hex among others like it. Without it, 7.
        sprite_count: Option<u8>,
        /// Whether the sprites grow towards the middle of an area, as mountains do. Their variants then go from the
        /// lowest to the highest.
        rises: bool,
        /// For an extra, what passes between its hex and the next layer. It changes only how the map is drawn.
        opening: Opening,
    }
}

impl Look {
    /// The names of all the pictures. One that is not given is empty.
    pub(super) fn picture_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.pictures.iter_mut().chain([&mut self.ghost, &mut self.lamp, &mut self.pillar, &mut self.sprites])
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
