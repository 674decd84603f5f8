//! The value of a custom property: a text, a whole number, a number with a fraction, a boolean, a list or a map.
//!
//! A file writes a value as its own syntax does, such as `30`, `[4, 7]` or `{"hp": 3}`. Every number is finite, and
//! whatever makes a value from a user's input holds it to [`MAX_DEPTH`], so any value can be written and read again.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// How deep lists and maps may lie in one another.
pub(crate) const MAX_DEPTH: usize = 16;

/// A user's own keys and values, and the values of the fields that mods declare. Stamps, conflicts and imports keep
/// their notes here too, and a unit that has drilled keeps its `times_drilled`.
pub(crate) type Properties = BTreeMap<String, Value>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Text(String),
    Integer(i64),
    Float(Finite),
    Boolean(bool),
    List(Vec<Value>),
    Map(Properties),
}

/// A number that is neither infinite nor NaN, and so has an order. Zero has no sign.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Finite(f64);

impl Finite {
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Eq for Finite {}

impl Ord for Finite {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Finite {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::hash::Hash for Finite {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

/// Why something cannot be a [`Value`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum InvalidValue {
    #[error("a number must be finite")]
    NotFinite,
    #[error("a whole number must be from {} to {}", i64::MIN, i64::MAX)]
    TooLarge,
    #[error("lists and maps may be nested at most {MAX_DEPTH} deep")]
    TooDeep,
    #[error("the key {0:?} is given twice")]
    RepeatedKey(String),
}

impl Value {
    pub fn float(number: f64) -> Result<Self, InvalidValue> {
        // Adding zero takes the sign off a negative zero.
        if number.is_finite() { Ok(Self::Float(Finite(number + 0.0))) } else { Err(InvalidValue::NotFinite) }
    }

    /// Reads what a user typed: `30`, `0.5`, `true`, `[1, 2]` and `{"a": 1}` are what they are in JSON, a text in
    /// quotes is that text, and anything else is a text as it stands.
    pub fn from_typed(typed: &str) -> Self {
        match serde_json::from_str(typed) {
            // A run of digits that is too long for a whole number is more likely a code than an amount.
            Ok(Self::Float(_)) if !typed.contains(['.', 'e', 'E']) => typed.into(),
            Ok(value) => value,
            Err(_) => typed.into(),
        }
    }

    /// What a user would type for this value, so that [`Value::from_typed`] gives it again.
    pub fn to_typed(&self) -> String {
        match self.as_str() {
            Some(text) if Self::from_typed(text) == *self => text.to_owned(),
            Some(_) | None => self.to_json(),
        }
    }

    pub fn to_json(&self) -> String {
        // Writing cannot fail, since every key is a text and every number is finite.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Any value as text. A text is itself, and the rest are written as JSON.
    pub fn text(&self) -> Cow<'_, str> {
        self.as_str().map_or_else(|| self.to_json().into(), Cow::Borrowed)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_integer(&self) -> Option<i64> {
        if let Self::Integer(number) = self { Some(*number) } else { None }
    }

    /// The value of a number of either kind.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Float(number) = self {
            Some(number.0)
        } else {
            self.as_integer().map(|number| number as f64)
        }
    }

    pub fn as_boolean(&self) -> Option<bool> {
        if let Self::Boolean(is_true) = self { Some(*is_true) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The name of the value's type, as the manual has it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Text(_) => "string",
            Self::Integer(_) => "integer",
            Self::Float(_) => "float",
            Self::Boolean(_) => "boolean",
            Self::List(_) => "list",
            Self::Map(_) => "map",
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    /// About how much memory the value takes as a property with this key, in bytes.
    pub fn bytes_under(&self, key: &str) -> usize {
        const ENTRY_BYTES: usize = 128;
        ENTRY_BYTES + key.len() + self.bytes()
    }

    /// About how much memory the value takes, in bytes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Integer(_) | Self::Float(_) | Self::Boolean(_) => 8,
            Self::List(items) => items.iter().map(|item| size_of::<Self>() + item.bytes()).sum(),
            Self::Map(entries) => entries.iter().map(|(key, value)| 600 + key.len() + value.bytes()).sum(),
        }
    }
}

/// About how much memory the keys and the values of `properties` take, in bytes.
pub(crate) fn property_bytes(properties: &Properties) -> usize {
    properties.iter().map(|(key, value)| value.bytes_under(key)).sum()
}

impl Default for Value {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<bool> for Value {
    fn from(is_true: bool) -> Self {
        Self::Boolean(is_true)
    }
}

impl PartialEq<&str> for Value {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == Some(other)
    }
}

/// A value prints as [`Value::text`].
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.text())
    }
}

/// A value is quoted in messages as a RON file writes it, so that `30` and `"30"` can be told apart.
impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(out),
            Self::Integer(number) => number.fmt(out),
            Self::Float(number) => number.0.fmt(out),
            Self::Boolean(is_true) => is_true.fmt(out),
            Self::List(items) => items.fmt(out),
            Self::Map(entries) => entries.fmt(out),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        ValueReader { depth: 0 }.deserialize(input)
    }
}

/// Reads a value that lies inside `depth` lists and maps.
#[derive(Clone, Copy)]
struct ValueReader {
    depth: usize,
}

impl ValueReader {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth < MAX_DEPTH {
            Ok(Self { depth: self.depth + 1 })
        } else {
            Err(E::custom(InvalidValue::TooDeep))
        }
    }
}

impl<'de> DeserializeSeed<'de> for ValueReader {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueReader {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a text in quotes, a number, true, false, a list or a map")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_bool<E: de::Error>(self, is_true: bool) -> Result<Value, E> {
        Ok(is_true.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        i64::try_from(number).map(Value::Integer).map_err(|_| E::custom(InvalidValue::TooLarge))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        Value::float(number).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let reader = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = input.next_element_seed(reader)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let reader = self.deeper()?;
        let mut entries = Properties::new();
        while let Some(key) = input.next_key::<String>()? {
            if entries.contains_key(&key) {
                return Err(de::Error::custom(InvalidValue::RepeatedKey(key)));
            }
            entries.insert(key, input.next_value_seed(reader)?);
        }
        Ok(Value::Map(entries))
    }
}

impl schemars::JsonSchema for Value {
    fn schema_name() -> Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let value = generator.subschema_for::<Self>();
        schemars::json_schema!({
            "description": "The value of a property. Before format 4, only a string. A hex is [column, row], a path is a list of hexes, and a reference is an id.",
            "type": ["string", "number", "boolean", "array", "object"],
            "items": value,
            "additionalProperties": value,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_typed_has_the_type_that_it_looks_like() {
        assert_eq!(Value::from_typed("30"), Value::Integer(30));
        assert_eq!(Value::from_typed("0.5").as_number(), Some(0.5));
        assert_eq!(Value::from_typed("true"), Value::Boolean(true));
        assert_eq!(Value::from_typed("[1, \"a\"]"), Value::List(vec![1.into(), "a".into()]));
        assert_eq!(Value::from_typed("\"30\""), "30");
        for text in ["", "thirty", "007", "30 turns", "null", "1e999", "[1,", "123456789012345678901234"] {
            assert_eq!(Value::from_typed(text), text);
        }
    }

    #[test]
    fn a_value_is_shown_so_that_typing_it_gives_it_again() {
        for typed in ["30", "\"30\"", "30.0", "\"true\"", "plain", "\"\\\"quoted\\\"\"", "{\"a\":[1.5]}"] {
            assert_eq!(Value::from_typed(typed).to_typed(), typed);
        }
    }

    #[test]
    fn lists_lie_only_so_deep() {
        let nested = |depth| serde_json::from_str::<Value>(&("[".repeat(depth) + &"]".repeat(depth)));
        assert!(nested(MAX_DEPTH).is_ok());
        assert!(nested(MAX_DEPTH + 1).unwrap_err().to_string().contains("at most 16 deep"));
    }
}
