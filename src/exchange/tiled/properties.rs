//! Tiled's custom properties: the user's own, and those that bring a Doline map back whole.
//!
//! The names of Doline's own start with `doline:`. Some engines take no colon in a name, so an export may spell that
//! prefix `doline_`. Each map and each tileset has one spelling, which its `format` property shows. In memory the
//! prefix always has the colon.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::typed_property::{Property, needs_backup, restored, type_of_field};
use crate::map::{self, Holder, Map, Value};
use crate::rules::Rules;

pub(super) const PREFIX: &str = "doline:";
const ENGINE_PREFIX: &str = "doline_";

/// Doline's own property that holds, as JSON, those of the user's values that Tiled might drop.
const BACKUP: &str = "values";

/// The properties of one element of a Tiled map.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Json", into = "Json")]
pub(super) struct Properties {
    /// Every property, as text.
    pub values: BTreeMap<String, String>,
    /// Those of the properties that are more than plain strings.
    pub typed: BTreeMap<String, Property>,
}

impl From<Json> for Properties {
    fn from(json: Json) -> Self {
        let mut properties = Self::default();
        match json {
            Json::Array(list) => {
                for entry in &list {
                    let name = entry["name"].as_str().map_or_else(|| entry["name"].to_string(), String::from);
                    properties.insert(name, Property::from_json_entry(entry, 0));
                }
            }
            // Before Tiled 1.2, properties were a table by their names.
            Json::Object(table) => {
                for (name, value) in table {
                    properties.insert(name, Property::from_json(None, &value, 0));
                }
            }
            Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) => {}
        }
        properties
    }
}

impl From<Properties> for Json {
    fn from(properties: Properties) -> Self {
        let entry = |(name, property): (&String, Property)| {
            let mut entry = serde_json::json!({"name": name});
            if let (Json::Object(entry), Json::Object(rest)) = (&mut entry, property.to_json_entry()) {
                entry.extend(rest);
            }
            entry
        };
        properties.iter().map(entry).collect()
    }
}

impl Properties {
    pub fn insert(&mut self, name: String, property: Property) {
        self.values.insert(name.clone(), property.text());
        if property.type_name() == "string" && property.custom_type.is_empty() {
            self.typed.remove(&name);
        } else {
            self.typed.insert(name, property);
        }
    }

    /// Every property with its type, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&String, Property)> {
        self.values.iter().map(|(name, text)| {
            (name, self.typed.get(name).cloned().unwrap_or_else(|| Property::from_text("string", text)))
        })
    }

    /// Converts the user's properties. A name that looks like one of Doline's own gets the prefix once more.
    pub fn from_user_properties(own: &map::Properties, holder: Holder<'_>, map: &Map) -> Self {
        let types = &map.metadata().property_types;
        let mut properties = Self::default();
        for (name, value) in own {
            let known = holder.field(map.rules(), name).map(type_of_field);
            let known = known.or_else(|| types.get(name).map(Value::to_string)).unwrap_or_default();
            properties.insert(name.clone(), Property::of(value, &known, name, types));
        }
        properties.rename(|name| if name.starts_with(PREFIX) { format!("{PREFIX}{name}") } else { name });
        let backup: BTreeMap<_, _> = own.iter().filter(|(_, value)| needs_backup(value)).collect();
        if backup.is_empty() {
            return properties;
        }
        properties.with(BACKUP, serde_json::to_string(&backup).unwrap_or_default())
    }

    /// The user's properties, by the names that they have in Doline.
    fn of_user(&self) -> impl Iterator<Item = (&str, Property)> {
        self.iter().filter_map(|(name, property)| match name.strip_prefix(PREFIX) {
            None => Some((name.as_str(), property)),
            Some(rest) => rest.starts_with(PREFIX).then_some((rest, property)),
        })
    }

    /// Returns the user's properties, and so undoes [`Self::from_user_properties`].
    pub fn user_properties(&self) -> map::Properties {
        let backup: map::Properties =
            self.doline(BACKUP).and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        let mut properties = map::Properties::new();
        for (name, property) in self.of_user() {
            let value = match backup.get(name) {
                Some(backup) => restored(property.value(), backup),
                None => property.value(),
            };
            properties.insert(name.to_owned(), value);
        }
        properties
    }

    /// Records in `types` the Tiled types of the user's properties that cannot be told from their values. A declared
    /// field needs no record.
    pub fn note_types(&self, rules: &Rules, types: &mut map::Properties) {
        if self.typed.is_empty() {
            return;
        }
        for (name, property) in self.of_user().filter(|(name, _)| rules.fields.find(name).is_none()) {
            property.note_types(name, types);
        }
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
        let typed = std::mem::take(&mut self.typed);
        self.typed = typed.into_iter().map(|(name, property)| (new_name(name), property)).collect();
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
