//! The habitat of an extra: the conditions under which the generator puts it on a hex.

use serde::Deserialize;

use super::described::{choices, ids, ids_or, record};
use crate::id::Id;

/// The greatest distance, in hexes, at which `near` and `away_from` may look.
pub(super) const MAX_REACH: u32 = 8;

choices! {
    /// How much rock must be beside the hex.
    Place {
        /// Any hex will do.
        #[default]
        Anywhere,
        /// The hex has no rock beside it.
        Open,
        /// The hex has rock on three sides or more.
        Narrow,
    }
}

record! {
    /// The conditions that a hex must meet. An empty list sets no condition, except that an empty `on` means bare floor.
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    Habitat {
        /// The layers that suit. Any does, if none is named.
        layers: Vec<Id> => ids(&["layers"]),
        /// The biomes that suit. The id `none` stands for a passage between biomes.
        biomes: Vec<Id> => ids_or(&["biomes"], &["none"]),
        /// The terrains that suit. Only bare floor does, if none is named.
        on: Vec<Id> => ids(&["terrains"]),
        /// How much rock must be beside the hex.
        place: Place,
        /// Terrains or ores, all of which must lie within `reach`.
        near: Vec<Id> => ids(&["terrains", "resources"]),
        /// Terrains or ores, none of which may lie within `reach`.
        away_from: Vec<Id> => ids(&["terrains", "resources"]),
        /// How many hexes away the things that are near may lie.
        reach: u32,
        /// The chance that the extra grows on each hex that suits.
        chance: f64,
    }
}

impl Default for Habitat {
    fn default() -> Self {
        Self {
            layers: Vec::new(),
            biomes: Vec::new(),
            on: Vec::new(),
            place: Place::default(),
            near: Vec::new(),
            away_from: Vec::new(),
            reach: 3,
            chance: 0.1,
        }
    }
}

impl Habitat {
    pub fn includes_layer(&self, layer: &Id) -> bool {
        self.layers.is_empty() || self.layers.contains(layer)
    }
}
