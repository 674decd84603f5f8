//! The reasons for which a traveller has no route, and their wording. `no_route_explanation` finds them.
//!
//! Each reason holds the names that its message needs, so it can be shown without the map.

use std::fmt;

use super::digging::DigBlocked;
use crate::grid::Coord;
use crate::map::Map;
use crate::survey::Spot;

/// A hex, and the name of its layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    at: Coord,
    layer: String,
}

impl Place {
    pub(in crate::siege) fn of(map: &Map, (layer, at): Spot) -> Self {
        Self { at, layer: map.layer(layer).kind.name.clone() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} on {}", self.at, self.layer)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoRoute {
    #[error("the region has no hexes")]
    NoGoals,
    #[error("{blocker} blocks the hex")]
    GoalOccupied { blocker: String },
    #[error("the unit cannot stand in {ground}")]
    GoalImpassable { ground: String },
    #[error("no tunnel, connection or breach leads from where the unit stands to {goal}")]
    NoPassage { goal: Place },
    #[error(
        "no tunnel, connection or breach leads from where the unit stands to {goal}, apart from the descent \
         of {city} at {at}, which only units of {owner} may use"
    )]
    OnlyByDescent { goal: Place, city: String, owner: String, at: Coord },
    /// The obstacles are in the order in which the traveller would meet them.
    #[error("{}", .0.iter().map(Obstacle::to_string).collect::<Vec<_>>().join("; then "))]
    Obstructed(Vec<Obstacle>),
}

/// One thing that stands between a traveller and its goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("{name} of {owner} blocks the way at {place}")]
    Enemy { name: String, owner: String, place: Place },
    #[error("the {name} at {place} {missing_right}")]
    Connection { name: String, place: Place, missing_right: MissingRight },
    #[error("only units of {owner} may use the descent of {city} at {at}")]
    ForeignDescent { city: String, owner: String, at: Coord },
    #[error("the {ground} at {place} has no {bridge}")]
    Unbridged { ground: String, place: Place, bridge: String },
    #[error("{ground} blocks the way at {place}")]
    Impassable { ground: String, place: Place },
    #[error("the ravine at {0} is filled, so only light units can cross it")]
    FilledRavine(Coord),
    #[error("the breach at {0} is under water")]
    FloodedBreach(Coord),
    #[error(transparent)]
    DigOpposed(DigBlocked),
    #[error("{reason}, at {place}")]
    Undiggable { reason: DigBlocked, place: Place },
    #[error("the unit cannot dig at {0}")]
    CannotDig(Place),
}

/// Why a traveller may not use a connection. Each message ends a sentence whose subject is the connection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MissingRight {
    #[error("has not been discovered by {player}")]
    Undiscovered { player: String },
    #[error("needs the tech {}, which is unknown to {player}", any_of(techs, "that the ruleset lacks"))]
    NeedsTech { techs: Vec<String>, player: String },
    #[error("is held by {holder}, and must be seized first")]
    HeldByOther { holder: String },
    #[error("is only for a {}", any_of(kinds, "unit that the ruleset lacks"))]
    OnlyForSappers { kinds: Vec<String> },
    #[error("is only for heavy units")]
    OnlyForHeavyUnits,
    #[error("is only for the units of a city above it")]
    OnlyForCityUnits,
}

fn any_of(names: &[String], if_none: &str) -> String {
    if names.is_empty() { if_none.to_owned() } else { names.join(" or ") }
}
