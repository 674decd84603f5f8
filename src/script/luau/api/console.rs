//! Copies the console's globals out of one virtual machine and into the next.

use std::rc::Rc;

use mlua::{IntoLua, Lua, Result, Value};

use super::sets::{Hexes, set_of};
use crate::script::limits::MIB;
use crate::script::luau::arguments::as_number;
use crate::script::luau::host::Host;
use crate::script::variables::{Variable, Variables};

/// A global that is larger or deeper than these limits is not kept. A table that holds itself exceeds both.
const MAX_BYTES: usize = 16 * MIB;
const MAX_DEPTH: usize = 16;

fn value_of(lua: &Lua, host: &Rc<Host>, variable: &Variable) -> Result<Value> {
    match variable {
        Variable::Number(number) => Ok(Value::Number(*number)),
        Variable::Flag(flag) => Ok(Value::Boolean(*flag)),
        Variable::Text(text) => lua.create_string(text).map(Value::String),
        Variable::Set(set) => Hexes::new(lua, host, set.clone())?.into_lua(lua),
        Variable::Table(entries) => {
            let table = lua.create_table()?;
            for (key, value) in entries {
                table.raw_set(value_of(lua, host, key)?, value_of(lua, host, value)?)?;
            }
            Ok(Value::Table(table))
        }
    }
}

/// A copy of `value`, unless it holds anything but data or does not fit in `bytes_left`.
fn variable_of(value: &Value, depth: usize, bytes_left: &mut usize) -> Option<Variable> {
    let text = value.as_string().map(mlua::LuaString::as_bytes);
    *bytes_left =
        bytes_left.checked_sub(size_of::<Variable>() + text.as_ref().map_or(0, |text| text.len()))?;
    if let Some(table) = value.as_table().filter(|_| depth < MAX_DEPTH) {
        let mut entries = Vec::new();
        for entry in table.pairs::<Value, Value>() {
            let (key, value) = entry.ok()?;
            entries.push((
                variable_of(&key, depth + 1, bytes_left)?,
                variable_of(&value, depth + 1, bytes_left)?,
            ));
        }
        return Some(Variable::Table(entries));
    }
    text.map(|text| Variable::Text(text.to_vec()))
        .or_else(|| as_number(value).map(Variable::Number))
        .or_else(|| value.as_boolean().map(Variable::Flag))
        .or_else(|| set_of(value, "a global").ok().map(Variable::Set))
}

pub(in crate::script::luau) fn restore_variables(
    lua: &Lua,
    host: &Rc<Host>,
    variables: &Variables,
) -> Result<()> {
    for (name, variable) in variables {
        lua.globals().raw_set(name.as_str(), value_of(lua, host, variable)?)?;
    }
    Ok(())
}

/// The script's own globals. `layer` and `area` are left out, since they follow the editor.
pub(in crate::script::luau) fn save_variables(lua: &Lua) -> Variables {
    let mut bytes_left = MAX_BYTES;
    let globals = lua.globals();
    let own =
        globals.pairs::<String, Value>().flatten().filter(|(name, _)| name != "layer" && name != "area");
    own.filter_map(|(name, value)| Some((name, variable_of(&value, 0, &mut bytes_left)?))).collect()
}
