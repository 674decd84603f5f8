//! The six ways in which an attacker can get into a city. A plan's file stores the names of the variants.

use serde::{Deserialize, Serialize};

use crate::rules::{Rules, UnitKind, Users};
use crate::survey::ruleset_names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Vector")]
pub(crate) enum AttackVector {
    Assault,
    Tunnel,
    Sapper,
    Drill,
    Shaft,
    Breach,
}

impl AttackVector {
    pub const ALL: [Self; 6] =
        [Self::Assault, Self::Tunnel, Self::Sapper, Self::Drill, Self::Shaft, Self::Breach];

    /// Gives the vector's index in [`AttackVector::ALL`], and so in any list that has one item for each vector.
    pub fn index(self) -> usize {
        match self {
            Self::Assault => 0,
            Self::Tunnel => 1,
            Self::Sapper => 2,
            Self::Drill => 3,
            Self::Shaft => 4,
            Self::Breach => 5,
        }
    }

    /// Gives the vector's name in `--json`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Assault => "assault",
            Self::Tunnel => "tunnel",
            Self::Sapper => "sapper",
            Self::Drill => "drill",
            Self::Shaft => "shaft",
            Self::Breach => "breach",
        }
    }

    pub fn name(self, rules: &Rules) -> String {
        let template = match self {
            Self::Assault => "Surface assault",
            Self::Tunnel => "Tunnel infiltration",
            Self::Sapper => "Sapper breach",
            Self::Drill => "{drill} breach",
            Self::Shaft => "Mine shaft seizure",
            Self::Breach => "Open breach",
        };
        ruleset_names::fill_in(template, rules)
    }

    /// Gives the vector that goes through a connection for these `users`. No attacker uses a city's descent.
    pub(super) fn through(users: Users) -> Option<Self> {
        match users {
            Users::Discoverers => Some(Self::Tunnel),
            Users::UndergroundMovement => Some(Self::Shaft),
            Users::Sappers => Some(Self::Sapper),
            Users::HeavyUnits => Some(Self::Drill),
            Users::CityUnits => None,
        }
    }

    /// Says whether a kind of unit has the skill that the vector takes.
    pub(super) fn suits(self, kind: &UnitKind) -> bool {
        match self {
            Self::Sapper => kind.saps,
            Self::Drill => kind.drills,
            Self::Assault | Self::Tunnel | Self::Shaft | Self::Breach => true,
        }
    }
}
