//! Tiled's custom properties: the user's own, and those that bring a Doline map back whole.
//!
//! The names of Doline's own start with `doline:`. Some engines take no colon in a name, so an export may spell that
//! prefix `doline_`. Each map and each tileset has one spelling, which its `format` property shows. In memory the
//! prefix always has the colon.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) const PREFIX: &str = "doline:";
const ENGINE_PREFIX: &str = "doline_";

/// The properties of one element of a Tiled map. Every value is taken as text.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Value", into = "Value")]
pub(super) struct Properties {
    pub values: BTreeMap<String, String>,
    /// How many of the user's properties had another type than string in the file.
    pub typed_count: usize,
}

impl From<crate::map::Properties> for Properties {
    fn from(values: crate::map::Properties) -> Self {
        Self {
            values: values.into_iter().map(|(name, value)| (name, value.to_string())).collect(),
            typed_count: 0,
        }
    }
}

impl From<Value> for Properties {
    fn from(json: Value) -> Self {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let mut properties = Self::default();
        let mut add = |name: String, kind: Option<&str>, value: &Value| {
            let is_typed = kind.map_or(!value.is_string(), |kind| kind != "string");
            properties.insert(name, text(value), is_typed);
        };
        match json {
            Value::Array(list) => {
                for property in &list {
                    add(text(&property["name"]), property["type"].as_str(), &property["value"]);
                }
            }
            // Before Tiled 1.2, properties were a table by their names.
            Value::Object(table) => {
                for (name, value) in table {
                    add(name, None, &value);
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => {}
        }
        properties
    }
}

impl From<Properties> for Value {
    fn from(properties: Properties) -> Self {
        properties
            .values
            .into_iter()
            .map(|(name, value)| serde_json::json!({"name": name, "type": "string", "value": value}))
            .collect()
    }
}

impl Properties {
    pub fn insert(&mut self, name: String, value: String, is_typed: bool) {
        self.typed_count += usize::from(is_typed && !name.starts_with(PREFIX));
        self.values.insert(name, value);
    }

    /// Converts the user's properties. A name that looks like one of Doline's own gets the prefix once more.
    pub fn from_user_properties(own: &crate::map::Properties) -> Self {
        let mut properties = Self::from(own.clone());
        properties.rename(|name| if name.starts_with(PREFIX) { format!("{PREFIX}{name}") } else { name });
        properties
    }

    /// Returns the user's properties, and so undoes [`Self::from_user_properties`].
    pub fn user_properties(&self) -> crate::map::Properties {
        let mut properties = crate::map::Properties::new();
        for (name, value) in &self.values {
            let name = match name.strip_prefix(PREFIX) {
                None => name,
                Some(rest) if rest.starts_with(PREFIX) => rest,
                Some(_) => continue,
            };
            properties.insert(name.to_owned(), value.as_str().into());
        }
        properties
    }

    /// Adds one of Doline's own properties, unless its value is empty.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        let value = value.to_string();
        if !value.is_empty() {
            self.values.insert(format!("{PREFIX}{name}"), value);
        }
        self
    }

    /// Returns the value of one of Doline's own properties. `name` is without the prefix.
    pub fn doline(&self, name: &str) -> Option<&str> {
        self.values.get(&format!("{PREFIX}{name}")).map(String::as_str)
    }

    fn rename(&mut self, new_name: impl Fn(String) -> String) {
        let values = std::mem::take(&mut self.values);
        self.values = values.into_iter().map(|(name, value)| (new_name(name), value)).collect();
    }

    /// Whether these are the properties of a map or a tileset that was exported with names for engines.
    pub fn marks_engine_names(&self) -> bool {
        self.doline("format").is_none() && self.values.contains_key(&format!("{ENGINE_PREFIX}format"))
    }

    /// Spells the prefix without a colon. A name of the user's that starts with that spelling gets it once more.
    pub fn encode_engine_names(&mut self) {
        self.rename(|name| match name.strip_prefix(PREFIX) {
            Some(rest) => format!("{ENGINE_PREFIX}{rest}"),
            None if name.starts_with(ENGINE_PREFIX) => format!("{ENGINE_PREFIX}{name}"),
            None => name,
        });
    }

    /// Undoes [`Self::encode_engine_names`].
    pub fn decode_engine_names(&mut self) {
        self.rename(|name| match name.strip_prefix(ENGINE_PREFIX) {
            Some(users) if users.starts_with(ENGINE_PREFIX) => users.into(),
            Some(rest) => format!("{PREFIX}{rest}"),
            None => name,
        });
    }
}
