//! A mod's version, and the other mods that it needs.

use std::fmt;
use std::path::PathBuf;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::text::Limit;

pub(super) const NEEDS: Limit =
    Limit { lists: &["needs"], is_shared: false, max: 64, holder: "a mod", items: "needs" };
/// The longest chain of mods in which each needs the next.
pub(super) const MAX_DEPTH: usize = 16;
/// The most mods that a ruleset may hold because other mods need them.
pub(super) const MAX_NEEDED_MODS: usize = 1000;

/// Up to four numbers with dots between them, such as `1.10.2`. Numbers that are left out count as 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Version {
    numbers: [u32; 4],
    text: String,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a version; write up to four numbers with dots between them, such as \"1.2\"")]
pub(crate) struct NotAVersion(String);

impl TryFrom<String> for Version {
    type Error = NotAVersion;

    fn try_from(text: String) -> Result<Self, NotAVersion> {
        let mut numbers = [0; 4];
        for (index, part) in text.trim().split('.').enumerate() {
            match (numbers.get_mut(index), part.parse()) {
                (Some(slot), Ok(number)) => *slot = number,
                _ => return Err(NotAVersion(text)),
            }
        }
        Ok(Self { numbers, text: text.trim().to_owned() })
    }
}

impl Version {
    pub(super) fn is_at_least(&self, least: &Self) -> bool {
        self.numbers >= least.numbers
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.text)
    }
}

/// A mod that another mod needs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Need {
    /// The path is relative to the needing mod's folder in its file, and is a full path once that mod is loaded.
    pub path: PathBuf,
    pub at_least: Option<Version>,
}

/// A need as a file gives it: a path alone, or a record with a path and a version.
pub(super) struct WrittenNeed(pub Need);

impl<'de> Deserialize<'de> for WrittenNeed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NeedVisitor).map(Self)
    }
}

struct NeedVisitor;

impl<'de> Visitor<'de> for NeedVisitor {
    type Value = Need;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the path of a mod, or (path: \"base.mod.ron\", at_least: \"1.2\")")
    }

    fn visit_str<E: serde::de::Error>(self, path: &str) -> Result<Need, E> {
        Ok(Need { path: path.into(), at_least: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Need, A::Error> {
        Need::deserialize(MapAccessDeserializer::new(fields))
    }
}

/// Why a mod cannot have a mod that it needs.
#[derive(Debug, thiserror::Error)]
pub(super) enum NeedError {
    #[error("this mod needs the mod {}, which is missing", .0.display())]
    Missing(PathBuf),
    #[error("this mod needs the mod {}, which is not in its pack", .0.display())]
    NotInPack(PathBuf),
    #[error("this mod needs version {least} or later of {name:?}, which has version {found}")]
    TooOld { name: String, least: Version, found: Version },
    #[error("this mod needs version {least} or later of {name:?}, which has no `version`")]
    NoVersion { name: String, least: Version },
    #[error("these mods need one another in a circle: {}", .0.join(" needs "))]
    Circle(Vec<String>),
    #[error("a chain of mods that need one another may be at most {MAX_DEPTH} long")]
    TooDeep,
    #[error("all mods together may need at most {MAX_NEEDED_MODS} other mods")]
    TooMany,
}
