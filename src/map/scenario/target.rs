//! The place that a step, an order, a condition or an effect is about: one hex, or a region.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::grid::Coord;
use crate::id::Id;

/// A hex as (column, row), or the id of a region.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(untagged)]
pub(crate) enum Target {
    Hex(#[schemars(with = "(u32, u32)")] Coord),
    Region(Id),
}

impl Default for Target {
    fn default() -> Self {
        Self::Hex(Coord::default())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hex(at) => at.fmt(out),
            Self::Region(id) => id.fmt(out),
        }
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TargetVisitor)
    }
}

struct TargetVisitor;

impl<'de> Visitor<'de> for TargetVisitor {
    type Value = Target;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a hex, like (4, 7), or a region's id")
    }

    fn visit_str<E: de::Error>(self, id: &str) -> Result<Target, E> {
        Ok(Target::Region(Id::new(id)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<Target, A::Error> {
        Coord::deserialize(de::value::SeqAccessDeserializer::new(pair)).map(Target::Hex)
    }
}
