//! The habitat of an extra: the conditions under which the generator puts it on a hex.

use serde::Deserialize;

use crate::id::Id;

/// The greatest distance, in hexes, at which `near` and `away_from` may look.
pub(super) const MAX_REACH: u32 = 8;

/// How much rock must be beside the hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Place {
    #[default]
    Anywhere,
    /// The hex has no rock beside it.
    Open,
    /// The hex has rock on three sides or more.
    Narrow,
}

/// The conditions that a hex must meet. An empty list sets no condition, except that an empty `on` means bare floor.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Habitat {
    pub layers: Vec<Id>,
    /// The biomes that suit. The id `none` stands for a passage between biomes.
    pub biomes: Vec<Id>,
    pub on: Vec<Id>,
    pub place: Place,
    /// Terrains or ores, all of which must lie within `reach`.
    pub near: Vec<Id>,
    /// Terrains or ores, none of which may lie within `reach`.
    pub away_from: Vec<Id>,
    pub reach: u32,
    /// The chance that the extra grows on each hex that suits.
    pub chance: f64,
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
