//! Reading a map of keys and values in which a repeated key is an error, instead of silently replacing the earlier
//! value.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

struct UniqueKeys<Key, Value>(PhantomData<(Key, Value)>);

impl<'de, Key, Value> Visitor<'de> for UniqueKeys<Key, Value>
where
    Key: Deserialize<'de> + Ord + fmt::Debug,
    Value: Deserialize<'de>,
{
    type Value = BTreeMap<Key, Value>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("keys and their values, in braces")
    }

    fn visit_map<Entries: MapAccess<'de>>(self, mut entries: Entries) -> Result<Self::Value, Entries::Error> {
        let mut map = BTreeMap::new();
        while let Some(key) = entries.next_key()? {
            if map.contains_key(&key) {
                return Err(Entries::Error::custom(format!("the key {key:?} is given twice")));
            }
            map.insert(key, entries.next_value()?);
        }
        Ok(map)
    }
}

/// Deserializes a map and refuses a repeated key. Use it as `#[serde(deserialize_with = "unique_keys")]`.
pub(crate) fn unique_keys<'de, Input, Key, Value>(input: Input) -> Result<BTreeMap<Key, Value>, Input::Error>
where
    Input: Deserializer<'de>,
    Key: Deserialize<'de> + Ord + fmt::Debug,
    Value: Deserialize<'de>,
{
    input.deserialize_map(UniqueKeys(PhantomData))
}
