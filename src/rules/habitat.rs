//! Where the generator puts an extra.

use serde::Deserialize;

use crate::id::Id;

/// How far `near` and `away_from` may look.
pub(super) const LONGEST_REACH: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Place {
    #[default]
    Anywhere,
    /// With no rock beside it.
    Open,
    /// With rock on three sides or more.
    Narrow,
}

/// An empty list asks for nothing, but an empty `on` means bare floor.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Habitat {
    pub layers: Vec<Id>,
    /// `none` is a passage between biomes.
    pub biomes: Vec<Id>,
    pub on: Vec<Id>,
    pub place: Place,
    /// Terrains or ores, all of which must lie within `reach`.
    pub near: Vec<Id>,
    /// Terrains or ores, none of which may.
    pub away_from: Vec<Id>,
    pub reach: u32,
    /// Of each hex that suits.
    pub chance: f64,
}

impl Default for Habitat {
    fn default() -> Self {
        let [layers, biomes, on, near, away_from] = Default::default();
        Self { layers, biomes, on, place: Place::default(), near, away_from, reach: 3, chance: 0.1 }
    }
}

impl Habitat {
    pub fn includes_layer(&self, layer: &Id) -> bool {
        self.layers.is_empty() || self.layers.contains(layer)
    }
}
