//! The ids that maps, plans and rulesets share.
//!
//! An id is always trimmed and in lower case, and the empty text and `none` are the same id. Cloning one does not
//! allocate. A short one is held in place, so comparing the ids of many objects follows no pointers.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;

/// A lower-case name, or a set of them with spaces between. The default is `none`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(Option<SmolStr>);

impl Id {
    pub const NONE: Self = Self(None);

    pub fn new(text: &str) -> Self {
        let text = text.trim().to_lowercase();
        if text.is_empty() || text == "none" { Self::NONE } else { Self(Some(text.into())) }
    }

    /// The id of a set of names. A set has one spelling: its members are sorted, and none is repeated.
    pub fn set<'a>(members: impl IntoIterator<Item = &'a str>) -> Self {
        let mut members: Vec<_> =
            members.into_iter().flat_map(str::split_whitespace).filter(|member| *member != "none").collect();
        members.sort_unstable();
        members.dedup();
        Self::new(&members.join(" "))
    }

    /// Makes an id from a name that a user typed, or from `fallback` if that has no letters or digits. An id that
    /// `is_taken` gets the first free number as a suffix.
    pub fn from_name(name: &str, fallback: &str, is_taken: impl Fn(&Self) -> bool) -> Self {
        let words: Vec<_> =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let mut stem = Self::new(&words.join("_"));
        if stem.is_none() {
            stem = Self::new(fallback);
        }
        if !is_taken(&stem) {
            return stem;
        }
        (2..)
            .map(|number| Self::new(&format!("{stem}_{number}")))
            .find(|id| !is_taken(id))
            .unwrap_or_default()
    }

    pub fn as_str(&self) -> &str {
        self.0.as_deref().unwrap_or("none")
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// The names in a set. A single name is a set of one, and `none` is the empty set.
    pub fn members(&self) -> impl Iterator<Item = &str> {
        self.0.as_deref().unwrap_or_default().split_whitespace()
    }

    pub fn with(&self, member: &str) -> Self {
        Self::set(self.members().chain([member]))
    }

    pub fn without(&self, member: &str) -> Self {
        Self::set(self.members().filter(|other| *other != member))
    }

    /// The id as a title, for things that were given no name: `raw_cavern` gives `Raw Cavern`.
    pub fn title(&self) -> String {
        let capitalise = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
        };
        self.as_str().split('_').map(capitalise).collect::<Vec<_>>().join(" ")
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<&str> for Id {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::new(&text))
    }
}

impl schemars::JsonSchema for Id {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        String::json_schema(generator)
    }
}

/// The id of a player. The default is `none`, which stands for nobody.
///
/// Files store it as a plain [`Id`], and so do the planes `owner` and `discovered`. It reads as an `Id`, but an `Id`
/// becomes a `PlayerId` only by an explicit conversion.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PlayerId(Id);

impl PlayerId {
    pub const NONE: Self = Self(Id::NONE);

    pub fn new(text: &str) -> Self {
        Self(Id::new(text))
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    pub fn to_id(&self) -> Id {
        self.0.clone()
    }

    pub fn id_mut(&mut self) -> &mut Id {
        &mut self.0
    }
}

impl schemars::JsonSchema for PlayerId {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Id::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Id::json_schema(generator)
    }
}

impl std::ops::Deref for PlayerId {
    type Target = Id;

    fn deref(&self) -> &Id {
        &self.0
    }
}

impl From<Id> for PlayerId {
    fn from(id: Id) -> Self {
        Self(id)
    }
}

impl From<&Id> for PlayerId {
    fn from(id: &Id) -> Self {
        Self(id.clone())
    }
}

impl From<&str> for PlayerId {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<&str> for PlayerId {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for PlayerId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, out)
    }
}
