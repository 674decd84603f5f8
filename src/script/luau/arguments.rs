//! Reads the arguments that a script passes, and words what is wrong with them.
//!
//! Tables are read without their metamethods, so none of a script's code runs while its arguments are read.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mlua::{FromLua, Lua, Result, Table, Value};

use crate::id::Id;
use crate::script::ScriptError;
use crate::script::limits::{MAX_NAME_BYTES, MAX_TEXT_BYTES};
use crate::text::{Limit, UnknownName, thousands};

/// The first argument of a function of `map`, which is there if the function was called with a colon.
pub(super) struct Colon;

impl FromLua for Colon {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        if value.is_table() { Ok(Self) } else { Err(ScriptError::MissingColon.into()) }
    }
}

pub(super) fn as_number(value: &Value) -> Option<f64> {
    value.as_number().or_else(|| value.as_integer().map(|number| number as f64))
}

pub(super) fn describe(value: &Value) -> String {
    const MAX_QUOTED: usize = 40;
    if let Some(text) = value.as_string().filter(|text| text.as_bytes().len() <= MAX_QUOTED) {
        format!("{:?}", text.to_string_lossy())
    } else if let Some(text) = value.as_string() {
        format!("a text of {} bytes", thousands(text.as_bytes().len()))
    } else if let Some(number) = as_number(value) {
        format!("{number:?}").trim_end_matches(".0").to_owned()
    } else if let Some(flag) = value.as_boolean() {
        flag.to_string()
    } else if value.is_nil() {
        "nil".to_owned()
    } else if value.is_userdata() {
        "a set of hexes".to_owned()
    } else {
        format!("a {}", value.type_name())
    }
}

#[cold]
pub(super) fn bad_argument(what: &'static str, expected: impl Into<String>, given: &Value) -> mlua::Error {
    ScriptError::BadArgument { what, expected: expected.into(), given: describe(given) }.into()
}

#[cold]
pub(super) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> mlua::Error {
    ScriptError::Unknown(UnknownName::new(what, name, known)).into()
}

/// Refuses a number of things that a map's file could not hold.
pub(super) fn check_limit(count: usize, limit: &Limit) -> Result<()> {
    if count > limit.max {
        return Err(ScriptError::TooMany { holder: limit.holder, max: limit.max, items: limit.items }.into());
    }
    Ok(())
}

/// Reads `value` unless it is nil.
pub(super) fn optional<T>(value: &Value, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
    if value.is_nil() { Ok(None) } else { read(value).map(Some) }
}

pub(super) fn number_in(value: &Value, what: &'static str, range: RangeInclusive<f64>) -> Result<f64> {
    let number = as_number(value).filter(|number| range.contains(number));
    number.ok_or_else(|| {
        bad_argument(what, format!("a number from {} to {}", range.start(), range.end()), value)
    })
}

#[inline]
pub(super) fn whole(value: &Value, what: &'static str) -> Result<i64> {
    if let Value::Integer(number) = value {
        return Ok(*number);
    }
    let number = value.as_number().filter(|number| number.fract() == 0.0);
    number.map(|number| number as i64).ok_or_else(|| bad_argument(what, "a whole number", value))
}

pub(super) fn whole_in(value: &Value, what: &'static str, range: RangeInclusive<i64>) -> Result<i64> {
    let number = whole(value, what).ok().filter(|number| range.contains(number));
    let expected = || format!("a whole number from {} to {}", range.start(), range.end());
    number.ok_or_else(|| bad_argument(what, expected(), value))
}

/// Reads true or false. Nil is false.
pub(super) fn flag(value: &Value, what: &'static str) -> Result<bool> {
    Ok(optional(value, |value| value.as_boolean().ok_or_else(|| bad_argument(what, "true or false", value)))?
        .unwrap_or(false))
}

fn text_up_to(value: &Value, what: &'static str, max_bytes: usize) -> Result<String> {
    match value.as_string() {
        Some(text) if text.as_bytes().len() <= max_bytes => Ok(text.to_string_lossy()),
        Some(_) => Err(bad_argument(what, format!("at most {} bytes long", thousands(max_bytes)), value)),
        None => Err(bad_argument(what, "a text", value)),
    }
}

pub(super) fn text(value: &Value, what: &'static str) -> Result<String> {
    text_up_to(value, what, MAX_TEXT_BYTES)
}

/// Reads a short text, such as a key.
pub(super) fn name(value: &Value, what: &'static str) -> Result<String> {
    text_up_to(value, what, MAX_NAME_BYTES)
}

pub(super) fn id(value: &Value, what: &'static str) -> Result<Id> {
    Ok(Id::new(&name(value, what)?))
}

/// Reads the id of something new, which must be one word.
pub(super) fn new_id(value: &Value, what: &'static str) -> Result<Id> {
    let id = id(value, what)?;
    if id.members().count() == 1 { Ok(id) } else { Err(bad_argument(what, "one word", value)) }
}

pub(super) fn table<'a>(value: &'a Value, what: &'static str) -> Result<&'a Table> {
    value.as_table().ok_or_else(|| bad_argument(what, "a table", value))
}

/// A table of named options. A name that is not known is an error, and one that is left out is nil.
pub(super) struct Options(BTreeMap<&'static str, Value>);

impl Options {
    /// Reads a table, or nil for no options.
    pub fn read(value: &Value, known: &[&'static str]) -> Result<Self> {
        let mut options = BTreeMap::new();
        if !value.is_nil() {
            for entry in table(value, "the options")?.pairs::<Value, Value>() {
                let (key, value) = entry?;
                let key = name(&key, "the name of an option")?;
                let found = known.iter().find(|known| **known == key);
                options.insert(*found.ok_or_else(|| unknown("option", &key, known.iter().copied()))?, value);
            }
        }
        Ok(Self(options))
    }

    pub fn get(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Nil)
    }
}
