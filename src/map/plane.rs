//! The planes of a map: the separate values that each hex has, such as its state, its terrain and its owner.

use crate::id::Id;
use crate::rules::{Entry, Rules};

/// One of the values that each hex has. A file stores a layer as one grid of symbols for each plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Plane {
    State,
    Terrain,
    Biome,
    Resource,
    Extras,
    Owner,
    /// How a hollow came to be: `excavated`, or none for a natural one.
    Origin,
    /// The players who have found a natural hollow.
    Discovered,
}

impl Plane {
    pub const ALL: [Self; 8] = [
        Self::State,
        Self::Terrain,
        Self::Biome,
        Self::Resource,
        Self::Extras,
        Self::Owner,
        Self::Origin,
        Self::Discovered,
    ];

    /// The planes that a layer has a default for. Any other plane is none where a file leaves it out.
    pub const WITH_DEFAULTS: [Self; 2] = [Self::State, Self::Terrain];

    /// The plane's position in [`Plane::ALL`], which is also the order of the planes in a file.
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::State => 0,
            Self::Terrain => 1,
            Self::Biome => 2,
            Self::Resource => 3,
            Self::Extras => 4,
            Self::Owner => 5,
            Self::Origin => 6,
            Self::Discovered => 7,
        }
    }

    /// The plane's name in a file.
    pub fn id(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Terrain => "terrain",
            Self::Biome => "biome",
            Self::Resource => "resource",
            Self::Extras => "extras",
            Self::Owner => "owner",
            Self::Origin => "origin",
            Self::Discovered => "discovered",
        }
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|plane| plane.id() == id)
    }

    /// Whether a mod's plane could have this id.
    pub fn may_be_custom(id: &Id) -> bool {
        id.members().count() == 1 && Self::named(id.as_str()).is_none()
    }

    /// Whether a hex may have several values on this plane.
    pub fn is_set(self) -> bool {
        matches!(self, Self::Extras | Self::Discovered)
    }

    pub fn names_players(self) -> bool {
        matches!(self, Self::Owner | Self::Discovered)
    }

    /// Whether the plane's values are defined by the ruleset, and not by the map.
    pub fn is_ruled(self) -> bool {
        match self {
            Self::State | Self::Terrain | Self::Biome | Self::Resource | Self::Extras => true,
            Self::Owner | Self::Origin | Self::Discovered => false,
        }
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

    /// The name to show for the value `id` of this plane.
    pub fn name(self, rules: &Rules, id: &str) -> String {
        self.entry(rules, id).map_or_else(|| format!("unknown “{id}”"), |entry| entry.name.to_owned())
    }
}
/// Planes sort in the order in which a file lists them.
impl Ord for Plane {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.index().cmp(&other.index())
    }
}

impl PartialOrd for Plane {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
