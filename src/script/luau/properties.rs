//! Converts properties to Luau's values and back, and holds the values of fields to their mods.
//!
//! A whole number is stored as an integer, a table with the keys 1, 2, 3… as a list, and any other table as a map.
//! Recipes must give the bytes that they always gave, so a pass stores a free number or boolean as text.

use mlua::{IntoLua, Lua, Result, Table, Value as Luau};

use super::arguments::{self, as_number, bad_argument};
use super::host::Host;
use crate::map::{Holder, Properties, Value};
use crate::rules::{Field, FieldKind};
use crate::script::limits::MAX_VALUE_BYTES;
use crate::script::{Access, ScriptError};
use crate::value::{InvalidValue, MAX_DEPTH};

/// The limit up to which Luau's numbers hold every whole number.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// A value for a script to read. Its tables are read-only.
pub(super) fn to_luau(lua: &Lua, host: &Host, value: &Value) -> Result<Luau> {
    let table = match value {
        Value::Text(text) => return text.as_str().into_lua(lua),
        Value::Integer(number) => return Ok(Luau::Number(*number as f64)),
        Value::Float(number) => return Ok(Luau::Number(number.get())),
        Value::Boolean(is_true) => return Ok(Luau::Boolean(*is_true)),
        Value::List(items) => {
            host.budget.spend(8 + 4 * items.len())?;
            let items: Result<Vec<_>> = items.iter().map(|item| to_luau(lua, host, item)).collect();
            lua.create_sequence_from(items?)?
        }
        Value::Map(entries) => {
            host.budget.spend(8 + 4 * entries.len())?;
            table_of(lua, host, entries)?
        }
    };
    table.set_readonly(true);
    Ok(Luau::Table(table))
}

fn table_of(lua: &Lua, host: &Host, entries: &Properties) -> Result<Table> {
    let table = lua.create_table()?;
    for (key, value) in entries {
        table.raw_set(key.as_str(), to_luau(lua, host, value)?)?;
    }
    Ok(table)
}

/// A read-only table of `properties`. The defaults of fields can be looked up in it, but a loop over it leaves them out.
pub(super) fn properties_table(
    lua: &Lua,
    host: &Host,
    holder: Holder<'_>,
    properties: &Properties,
) -> Result<Table> {
    let table = table_of(lua, host, properties)?;
    host.budget.spend(host.rules.fields.len() / 4)?;
    let defaults = Value::Map(holder.with_defaults(&host.rules, &Properties::new()));
    if defaults != Value::Map(Properties::new()) {
        let metatable = lua.create_table_from([("__index", to_luau(lua, host, &defaults)?)])?;
        metatable.set_readonly(true);
        table.set_metatable(Some(metatable))?;
    }
    table.set_readonly(true);
    Ok(table)
}

pub(super) fn from_luau(host: &Host, value: &Luau) -> Result<Value> {
    read_value(host, value, 0, &mut 0)
}

/// Reads a value that lies inside `depth` tables, and adds what its entries take to `bytes`.
fn read_value(host: &Host, value: &Luau, depth: usize, bytes: &mut usize) -> Result<Value> {
    if let Some(number) = as_number(value) {
        if number.fract() == 0.0 && number.abs() <= MAX_EXACT {
            return Ok(Value::Integer(number as i64));
        }
        return Ok(Value::float(number).map_err(ScriptError::InvalidValue)?);
    }
    if let Some(is_true) = value.as_boolean() {
        return Ok(is_true.into());
    }
    if value.is_string() {
        return arguments::text(value, "a property").map(Value::Text);
    }
    let Some(table) = value.as_table() else {
        return Err(bad_argument("a property", "a text, a number, true, false or a table", value));
    };
    if depth >= MAX_DEPTH {
        return Err(ScriptError::InvalidValue(InvalidValue::TooDeep).into());
    }
    // A small table can hold another many times over, so each entry is counted before the next is read.
    let mut read = |entry: &Luau, overhead: usize| {
        host.budget.spend(8)?;
        let entry = read_value(host, entry, depth + 1, bytes)?;
        *bytes += overhead + entry.as_str().map_or(0, str::len);
        if *bytes > MAX_VALUE_BYTES {
            return Err(bad_argument(
                "a property",
                format!("at most {} MiB large", MAX_VALUE_BYTES >> 20),
                value,
            ));
        }
        Ok(entry)
    };
    let count = table.pairs::<Luau, Luau>().count();
    if count == table.raw_len() {
        return (1..=count)
            .map(|index| read(&table.raw_get(index)?, size_of::<Value>()))
            .collect::<Result<_>>()
            .map(Value::List);
    }
    let mut entries = Properties::new();
    for entry in table.pairs::<Luau, Luau>() {
        let (key, value) = entry?;
        let key = arguments::name(&key, "the key of a property")?;
        let value = read(&value, 600 + key.len())?;
        entries.insert(key, value);
    }
    Ok(Value::Map(entries))
}

/// Whether two values look the same to a script. To a script, 3 is 3.0 and an empty list is an empty map, and a pass
/// has stored its 3 as "3".
pub(super) fn look_alike(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::List(one), Value::List(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| look_alike(one, other))
        }
        (Value::Map(one), Value::Map(other)) => {
            one.keys().eq(other.keys())
                && one.values().zip(other.values()).all(|(one, other)| look_alike(one, other))
        }
        (Value::List(items), Value::Map(entries)) | (Value::Map(entries), Value::List(items)) => {
            items.is_empty() && entries.is_empty()
        }
        (Value::Text(stored), other) => *stored == other.text(),
        (one, other) => {
            one == other || one.as_number().is_some_and(|number| other.as_number() == Some(number))
        }
    }
}

/// What a property holds once a script has given it `value`.
pub(super) fn stored_value(host: &Host, field: Option<&Field>, value: &Luau) -> Result<Value> {
    let is_pass = matches!(host.inputs.access, Access::OneLayer { .. });
    let Some(field) = field else {
        if is_pass && (value.is_boolean() || as_number(value).is_some()) {
            return Ok(arguments::describe(value).into());
        }
        return from_luau(host, value);
    };
    let value = from_luau(host, value)?;
    field
        .check(&value, &host.rules)
        .map_err(|cause| ScriptError::WrongFieldValue { field: field.id.clone(), cause })?;
    Ok(field.normalised(value))
}

/// Changes `properties` by a table of them. A value of false removes its key, unless its field holds a boolean.
pub(super) fn change_properties(
    host: &Host,
    holder: Holder<'_>,
    properties: &mut Properties,
    changes: &Luau,
) -> Result<()> {
    for entry in arguments::table(changes, "the properties")?.pairs::<Luau, Luau>() {
        let (key, value) = entry?;
        let key = holder.stored_key(&host.rules, &arguments::name(&key, "the key of a property")?);
        let field = holder.field(&host.rules, &key);
        let holds_boolean = field.is_some_and(|field| field.kind == FieldKind::Boolean && !field.list);
        if value.as_boolean() == Some(false) && !holds_boolean {
            properties.remove(&key);
        } else {
            let value = stored_value(host, field, &value)?;
            host.budget.spend(8 + (key.len() + value.bytes()) / 8)?;
            properties.insert(key, value);
        }
    }
    Ok(())
}
