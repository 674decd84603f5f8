//! The globals that Doline gives a script. `docs/scripts.md` describes each of them.
//!
//! Every function charges steps in proportion to its work, and counts the memory that it keeps. Whatever it lists is
//! in a fixed order. Stored recipes rely on the results, the keys of the dice included, so they must never change.

mod chance;
mod console;
mod custom_planes;
mod geometry;
mod hexes;
mod objects;
mod paths;
mod records;
mod reports;
mod sets;
mod stamps;

use std::rc::Rc;

use mlua::{IntoLua, Lua, Result, Table, Value};

pub(super) use console::{restore_variables, save_variables};

use super::arguments::{self, unknown};
use super::host::Host;
use crate::grid::HexSet;
use crate::script::ScriptValue;

/// Makes `table` read-only, and makes a name that it lacks an error that offers the nearest.
fn seal(lua: &Lua, table: &Table, what: &'static str) -> Result<()> {
    let refuse = move |_: &Lua, (table, key): (Table, Value)| -> Result<()> {
        let mut known =
            table.pairs::<String, Value>().map(|entry| Ok(entry?.0)).collect::<Result<Vec<_>>>()?;
        known.sort();
        Err(unknown(what, &arguments::name(&key, "the name")?, known.iter().map(String::as_str)))
    };
    let metatable = lua.create_table_from([("__index", lua.create_function(refuse)?)])?;
    metatable.set_readonly(true);
    table.set_metatable(Some(metatable))?;
    table.set_readonly(true);
    Ok(())
}

fn values_table(lua: &Lua, host: &Host) -> Result<Table> {
    let table = lua.create_table()?;
    for (name, value) in &host.inputs.values {
        let value = match value {
            ScriptValue::Number(number) => Value::Number(*number),
            ScriptValue::Whole(number) => Value::Number(*number as f64),
            ScriptValue::Flag(flag) => Value::Boolean(*flag),
            ScriptValue::Text(text) => text.as_str().into_lua(lua)?,
        };
        table.raw_set(name.as_str(), value)?;
    }
    Ok(table)
}

/// `library` is the table that `library.lua` shares with the host.
pub(super) fn install(lua: &Lua, host: &Rc<Host>, library: &Table) -> Result<()> {
    let [map, dice, report] = [lua.create_table()?, lua.create_table()?, lua.create_table()?];
    map.raw_set("width", host.grid.width())?;
    map.raw_set("height", host.grid.height())?;
    map.raw_set("layout", host.grid.layout().id())?;
    map.raw_set("wrap", host.grid.wrap().id())?;
    map.raw_set("name", host.map().metadata().name.as_str())?;
    hexes::install(lua, host, &map)?;
    geometry::install(lua, host, &map, library)?;
    paths::install(lua, host, &map)?;
    objects::install(lua, host, &map)?;
    records::install(lua, host, &map)?;
    stamps::install(lua, host, &map)?;
    chance::install(lua, host, &dice)?;
    reports::install(lua, host, &report)?;

    let globals = lua.globals();
    for (name, table, what) in [
        ("map", map, "function or field of `map` called"),
        ("dice", dice, "function of `dice` called"),
        ("report", report, "function of `report` called"),
        ("values", values_table(lua, host)?, "declared value"),
    ] {
        seal(lua, &table, what)?;
        globals.raw_set(name, table)?;
    }
    globals.raw_set("layer", host.inputs.layer.map(|layer| host.layer_id(layer).to_string()))?;
    let area = host.inputs.area.clone().unwrap_or_else(|| HexSet::new(host.grid).inverted());
    globals.raw_set("area", sets::Hexes::new(lua, host, area)?)
}
