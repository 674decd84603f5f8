//! Reading a ruleset.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::error::Error;
use super::map::{Map, Value};
use crate::{rules, value};

/// A ruleset: the built-in rules, with any mods applied.
#[derive(Clone)]
pub struct Rules {
    pub(super) rules: Arc<rules::Rules>,
    /// The whole ruleset as one value, which is made when it is first read.
    values: OnceLock<Option<value::Value>>,
}

/// Converts a part of a ruleset's JSON. A key whose value is null is left out.
fn from_json(json: serde_json::Value) -> Option<value::Value> {
    use serde_json::Value as Json;
    Some(match json {
        Json::Null => return None,
        Json::Bool(is_on) => value::Value::Boolean(is_on),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => value::Value::Integer(whole),
            None => value::Value::float(number.as_f64()?).ok()?,
        },
        Json::String(text) => value::Value::Text(text),
        Json::Array(items) => value::Value::List(items.into_iter().filter_map(from_json).collect()),
        Json::Object(entries) => value::Value::Map(
            entries.into_iter().filter_map(|(key, json)| Some((key, from_json(json)?))).collect(),
        ),
    })
}

/// The value that a record has under `name`, or the item of a list that has `name` as its id or as its index.
fn part<'a>(whole: Value<'a>, name: &str) -> Option<Value<'a>> {
    let under =
        |record: Value<'a>, name: &str| record.entries().find(|(key, _)| *key == name).map(|(_, part)| part);
    under(whole, name)
        .or_else(|| whole.items().find(|entry| under(*entry, "id").and_then(Value::as_str) == Some(name)))
        .or_else(|| whole.items().nth(name.parse().ok()?))
}

impl Rules {
    fn of(rules: Arc<rules::Rules>) -> Self {
        Self { rules, values: OnceLock::new() }
    }

    /// The built-in rules.
    pub fn built_in() -> Self {
        // Loading no mods reads no file, and so cannot fail.
        Self::of(rules::Rules::load(&[]).unwrap_or_default())
    }

    /// These rules with one more mod, from a `.mod.ron` or a pack. The mods that it needs come before it.
    /// The numbers that a plan has set stay set, since a plan's settings apply after all mods.
    pub fn with_mod(&self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut paths = self.rules.mod_paths();
        paths.push(path.as_ref().to_owned());
        let modded = rules::Rules::load(&paths).map_err(Error)?;
        modded.with_settings(self.rules.settings()).map(Self::of).map_err(Error::of)
    }

    /// The value under a key such as `siege.cascade_chance` or `terrains.hills.hit_chance`, in the names that a mod
    /// uses. The items of a list are counted from 0, as in `siege.hollow_factors.1`. A shorter key gives a whole entry or
    /// list. The result is `None` for an unknown key, and for an optional one that has no value, such as the `shoring` of
    /// most techs.
    pub fn value(&self, key: &str) -> Option<Value<'_>> {
        let all = self.values.get_or_init(|| from_json(self.rules.to_json())).as_ref()?;
        key.split('.').try_fold(Value(all), part)
    }

    /// The ids in a list such as `terrains` or `weapons`, in the ruleset's order. An unknown list has none.
    pub fn ids(&self, list: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.value(list).into_iter().flat_map(Value::items).filter_map(|entry| part(entry, "id")?.as_str())
    }

    /// The whole ruleset, as `doline rules --json` prints it.
    pub fn to_json(&self) -> String {
        self.rules.to_json().to_string()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Rules").field("mods", &self.rules.mod_paths()).finish_non_exhaustive()
    }
}

impl Map {
    /// The map's ruleset, with its mods applied.
    pub fn rules(&self) -> Rules {
        Rules::of(Arc::clone(self.map.rules()))
    }
}
