//! What a user is told about a world: the passes that placed nothing, and the plants of mods that grew nowhere.

use std::fmt;

use crate::id::Id;

/// The cause for a pass that furnishes caves, on a layer that has none when it runs.
pub(super) const NO_CAVES: &str = "the layer has no caves yet; put it after Caverns";

/// What came of one pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Placed,
    /// The recipe asks for none, by a setting, a density or a share of 0.
    NoneWanted,
    /// It was to place something, and could not for this reason.
    Nothing(String),
}

impl Outcome {
    pub fn nothing(cause: impl Into<String>) -> Self {
        Self::Nothing(cause.into())
    }

    /// `cause` is the reason if `is_placed` is false.
    pub fn placed_or(is_placed: bool, cause: &str) -> Self {
        if is_placed { Self::Placed } else { Self::nothing(cause) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    /// A pass, by its place among those of its layer, counted from 0.
    Pass { layer: Id, number: usize, kind: &'static str },
    /// An extra that a mod added, with habitats.
    Growth(Id),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Note {
    pub topic: Topic,
    pub cause: String,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.topic {
            Topic::Pass { layer, number, kind } => {
                write!(out, "{kind} (pass {} on {layer}) placed nothing: {}", number + 1, self.cause)
            }
            Topic::Growth(extra) => write!(out, "{extra:?} grew nowhere: {}", self.cause),
        }
    }
}

/// How near an extra came to growing. Each stage includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GrowthStage {
    /// A `Growth` pass ran on one of its layers.
    OnLayer,
    InBiome,
    OnGround,
    InPlace,
    Grown,
}

impl GrowthStage {
    /// Why an extra that got no further than this did not grow.
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::OnLayer => {
                Some("its layers have none of its `biomes`; a Climate pass before Growth must name one")
            }
            Self::InBiome => Some("where it may grow, no free hex has the terrain that it stands `on`"),
            Self::OnGround => Some("no hex of its ground meets its `place`, `near` and `away_from`"),
            Self::InPlace => {
                Some("its `chance` was too low, or extras before it took the hexes that suit it")
            }
            Self::Grown => None,
        }
    }
}
