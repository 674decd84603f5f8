//! The planes of a map: the separate values that each hex has, such as its state, its terrain and its owner.

use crate::rules::{Entry, Rules};

/// One aspect of a hex. A layer is stored in files as one picture for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Plane {
    State,
    Terrain,
    Biome,
    Resource,
    Extras,
    Owner,
    /// `excavated`, or none for a natural hollow.
    Origin,
    /// The players who have found a natural hollow.
    Discovered,
}

impl Plane {
    pub const ALL: [Self; 8] = {
        use Plane::*;
        [State, Terrain, Biome, Resource, Extras, Owner, Origin, Discovered]
    };

    /// The planes that a layer has a default for. Any other plane is none where a file leaves it out.
    pub const WITH_DEFAULTS: [Self; 2] = [Self::State, Self::Terrain];

    pub fn id(self) -> &'static str {
        ["state", "terrain", "biome", "resource", "extras", "owner", "origin", "discovered"][self as usize]
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|plane| plane.id() == id)
    }

    pub fn is_set(self) -> bool {
        matches!(self, Self::Extras | Self::Discovered)
    }

    pub fn names_players(self) -> bool {
        matches!(self, Self::Owner | Self::Discovered)
    }

    /// Whether its values are defined by the ruleset, and not by the map.
    pub fn is_ruled(self) -> bool {
        self <= Self::Extras
    }

    pub fn entry<'a>(self, rules: &'a Rules, id: &str) -> Option<Entry<'a>> {
        match self {
            Self::State => rules.states.entry(id),
            Self::Terrain => rules.terrains.entry(id),
            Self::Biome => rules.biomes.entry(id),
            Self::Resource => rules.resources.entry(id),
            Self::Extras => rules.extras.entry(id),
            Self::Owner | Self::Origin | Self::Discovered => None,
        }
    }

    /// What to call `id` in front of a user.
    pub fn name(self, rules: &Rules, id: &str) -> String {
        self.entry(rules, id).map_or_else(|| format!("unknown “{id}”"), |entry| entry.name.to_owned())
    }
}
