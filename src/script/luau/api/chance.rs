//! Keyed dice, noise, and the fields of a recipe.
//!
//! A roll depends on the run's dice and on its key alone, never on the rolls before it.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Result, Table, Value, Variadic};

use super::geometry::position;
use super::sets::{column_and_row, runs_of, set_of};
use crate::dice::Dice;
use crate::grid::Noise;
use crate::script::luau::arguments::{self, bad_argument, number_in, optional, unknown, whole_in};
use crate::script::luau::host::Host;

/// A limit up to which Luau's numbers hold every whole number.
const LARGEST_WHOLE: i64 = 1 << 52;

/// The dice for a key of texts, numbers and flags. Each part is marked with its type, so that no two keys are alike.
fn keyed(host: &Host, key: &[Value]) -> Result<Dice> {
    if key.is_empty() {
        let expected = "given, as in `dice.roll(\"ore\", column, row)`, since a roll depends on it alone";
        return Err(bad_argument("a key", expected, &Value::Nil));
    }
    host.budget.spend(key.len())?;
    let mut dice = host.inputs.dice;
    for part in key {
        dice = if part.is_string() {
            let name = arguments::name(part, "a part of the key")?;
            dice.with(1).with(name.len() as u64).named(&name)
        } else if let Some(flag) = part.as_boolean() {
            dice.with(2).with(flag.into())
        } else {
            let number = number_in(part, "", f64::MIN..=f64::MAX)
                .map_err(|_| bad_argument("a part of the key", "a text, a number, true or false", part))?;
            // Adding zero makes -0 and 0 the same key.
            dice.with(3).with((number + 0.0).to_bits())
        };
    }
    Ok(dice)
}

fn whole(_: &Lua, host: &Rc<Host>, (low, high, key): (Value, Value, Variadic<Value>)) -> Result<f64> {
    let low = whole_in(&low, "the lowest number", -LARGEST_WHOLE..=LARGEST_WHOLE)?;
    let high = whole_in(&high, "the highest number", low..=LARGEST_WHOLE)?;
    let offset = (u128::from(keyed(host, &key)?.bits()) * (high - low + 1) as u128) >> 64;
    Ok((low + offset as i64) as f64)
}

/// An item of a list, or a hex of a set.
fn pick(lua: &Lua, host: &Rc<Host>, (choices, key): (Value, Variadic<Value>)) -> Result<MultiValue> {
    let dice = keyed(host, &key)?;
    if let Some(list) = choices.as_table() {
        return list.raw_get::<Value>(1 + dice.below(list.raw_len()))?.into_lua_multi(lua);
    }
    let set = set_of(&choices, "what to pick from, unless it is a list,")?;
    let mut index = dice.below(set.len()) as u32;
    for run in runs_of(host, &set)? {
        if index < run.length {
            return column_and_row(Some(run.at(index))).into_lua_multi(lua);
        }
        index -= run.length;
    }
    column_and_row(None).into_lua_multi(lua)
}

/// A new list in an order that the dice choose, by the inside-out shuffle of Fisher and Yates.
fn shuffle(lua: &Lua, host: &Rc<Host>, (list, key): (Value, Variadic<Value>)) -> Result<Table> {
    let (list, dice) = (arguments::table(&list, "the list")?, keyed(host, &key)?);
    host.budget.spend(8 * list.raw_len())?;
    let shuffled = lua.create_table_with_capacity(list.raw_len(), 0)?;
    for index in 1..=list.raw_len() {
        let place = 1 + dice.with(index as u64).below(index);
        shuffled.raw_set(index, shuffled.raw_get::<Value>(place)?)?;
        shuffled.raw_set(place, list.raw_get::<Value>(index)?)?;
    }
    Ok(shuffled)
}

fn noise(lua: &Lua, host: &Rc<Host>, (key, scale, octaves): (Value, Value, Value)) -> Result<Function> {
    let dice = keyed(host, &[key])?.named("noise");
    let scale = number_in(&scale, "the scale", 1.0..=10_000.0)?;
    let octaves =
        optional(&octaves, |octaves| whole_in(octaves, "the number of octaves", 1..=8))?.unwrap_or(1);
    host.budget.spend(50)?;
    let memory = host.budget.reserve(lua, 1000)?;
    let noise = Noise::fractal_perlin(host.grid, dice, scale, octaves as u32);
    let host = Rc::clone(host);
    lua.create_function(move |_, (column, row): (Value, Value)| {
        // The closure owns the reservation, which therefore lasts as long as the noise does.
        let _ = &memory;
        host.budget.spend(octaves as usize)?;
        Ok(noise.at(position(host.grid, host.coord(&column, &row)?)))
    })
}

fn field(lua: &Lua, host: &Rc<Host>, name: Value) -> Result<Function> {
    let name = arguments::id(&name, "the field's name")?;
    let fields = &host.inputs.fields;
    let values = fields.get(name.as_str()).map(Arc::clone);
    let values = values.ok_or_else(|| unknown("field", name.as_str(), fields.keys().map(String::as_str)))?;
    let host = Rc::clone(host);
    lua.create_function(move |_, (column, row): (Value, Value)| {
        Ok(values.get(host.grid.index(host.coord(&column, &row)?)).copied())
    })
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, dice: &Table) -> Result<()> {
    host.define(lua, dice, "roll", |_, host, key: Variadic<Value>| Ok(keyed(host, &key)?.roll()))?;
    host.define(lua, dice, "whole", whole)?;
    host.define(lua, dice, "pick", pick)?;
    host.define(lua, dice, "shuffle", shuffle)?;
    host.define(lua, &lua.globals(), "noise", noise)?;
    host.define(lua, &lua.globals(), "field", field)
}
