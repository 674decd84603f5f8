//! Checking the ids that a script or a game gives for a plane, or as the kind of an object.

use super::{Class, Map, Plane};
use crate::id::Id;
use crate::rules::Rules;
use crate::text::UnknownName;

impl Map {
    /// The ids that the ruleset, or the map's list of players, offers for a plane.
    pub fn plane_ids(&self, plane: Plane) -> Vec<&str> {
        let rules = self.rules();
        match plane {
            Plane::State => rules.states.ids().map(Id::as_str).collect(),
            Plane::Terrain => rules.terrains.ids().map(Id::as_str).collect(),
            Plane::Biome => rules.biomes.ids().map(Id::as_str).collect(),
            Plane::Resource => rules.resources.ids().map(Id::as_str).collect(),
            Plane::Extras => rules.extras.ids().map(Id::as_str).collect(),
            Plane::Owner | Plane::Discovered => {
                self.metadata().players.iter().map(|player| player.id.as_str()).collect()
            }
            Plane::Origin => vec!["natural", "excavated"],
        }
    }

    /// Refuses an id that is not known. One that the map already holds is accepted, so that hexes whose mod is missing
    /// can be copied.
    pub fn check_plane_id(&self, plane: Plane, id: &str) -> Result<(), UnknownName> {
        if id == "none" || plane.entry(self.rules(), id).is_some() {
            return Ok(());
        }
        let known = self.plane_ids(plane);
        let is_held =
            || self.kinds().iter().any(|hex| hex.content[plane].members().any(|member| member == id));
        if known.contains(&id) || is_held() {
            return Ok(());
        }
        let what = match plane {
            Plane::Owner | Plane::Discovered => "player",
            Plane::Extras => "extra",
            Plane::State | Plane::Terrain | Plane::Biome | Plane::Resource | Plane::Origin => plane.id(),
        };
        Err(UnknownName::new(what, id, known))
    }
}

impl Class {
    /// Refuses a kind that the ruleset lacks, if objects of this class have their kinds from the ruleset.
    pub fn check_kind(self, rules: &Rules, kind: &Id) -> Result<(), UnknownName> {
        match self {
            Self::Building => rules.buildings.require("building", kind.as_str()).map(drop),
            Self::Connection => rules.connections.require("connection", kind.as_str()).map(drop),
            Self::Unit => rules.units.require("unit", kind.as_str()).map(drop),
            Self::Start | Self::City | Self::Label | Self::Intended | Self::Conflict => Ok(()),
        }
    }
}
