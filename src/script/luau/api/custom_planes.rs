//! What `map:get`, `map:set`, `map:fill` and `map:find` do with a plane that a mod adds.

use mlua::{Lua, Result, Value};
use rustc_hash::FxHashSet;

use crate::file::limits::PLANE_WORDS;
use crate::grid::{CHUNK_AREA, Coord, HexSet};
use crate::id::Id;
use crate::map::{Code, DeclaredPlane, LayerIndex, Map, PlaneValue, PlaneValueError};
use crate::script::ScriptError;
use crate::script::luau::arguments::{self, as_number, check_limit};
use crate::script::luau::host::Host;

/// Checks a value against its plane. A plane whose mod is missing takes anything.
fn checked(
    map: &Map,
    plane: &Id,
    value: std::result::Result<Option<PlaneValue>, impl Into<PlaneValueError>>,
) -> Result<Option<PlaneValue>> {
    let value = value.map_err(|error| ScriptError::PlaneValue(error.into()))?;
    if let Some((declared, value)) = DeclaredPlane::find(map.rules(), plane).zip(value.as_ref()) {
        declared.check(value).map_err(ScriptError::PlaneValue)?;
    }
    Ok(value)
}

/// Reads a number, an id, or nil or "none" for an unpainted hex.
fn read_value(map: &Map, plane: &Id, value: &Value) -> Result<Option<PlaneValue>> {
    if value.is_nil() {
        Ok(None)
    } else if let Some(number) = as_number(value) {
        checked(map, plane, PlaneValue::number(number).map(Some))
    } else {
        checked(map, plane, PlaneValue::parse(&arguments::name(value, "the value")?))
    }
}

/// Reads a hex's value. An unpainted hex is "none" on a plane of an enum, as on the built-in planes, and nil on any
/// other.
pub(super) fn get(lua: &Lua, map: &Map, layer: LayerIndex, plane: &Id, at: Coord) -> Result<Value> {
    match map.custom_value(layer, plane, at) {
        Some(PlaneValue::Number(number)) => Ok(Value::Number(number.get())),
        Some(PlaneValue::Word(word)) => lua.create_string(word.as_str()).map(Value::String),
        None if DeclaredPlane::find(map.rules(), plane).is_some_and(DeclaredPlane::is_enum) => {
            lua.create_string(Id::NONE.as_str()).map(Value::String)
        }
        None => Ok(Value::Nil),
    }
}

/// Sets `value` on `hexes`. The chunks that are written stay open (unpacked) until the script ends, so the budget is
/// charged for their unpacked size.
pub(super) fn set(
    lua: &Lua,
    host: &Host,
    (layer, id): (LayerIndex, &Id),
    value: &Value,
    hexes: impl IntoIterator<Item = Coord>,
) -> Result<()> {
    let mut map = host.map_to_change(Some(layer))?;
    let value = read_value(&map, id, value)?;
    let plane = map.custom_plane_mut(layer, id);
    let (chunks_before, words_before) = (plane.open_chunk_count(), plane.words().len());
    let code = plane.encode(value.as_ref());
    for at in hexes {
        plane.set(at, code);
    }
    check_limit(plane.words().len(), &PLANE_WORDS)?;
    let of_words: usize = plane.words()[words_before..].iter().map(|word| word.as_str().len()).sum();
    let of_chunks = (plane.open_chunk_count() - chunks_before) * CHUNK_AREA * size_of::<Code>();
    if of_words + of_chunks > 0 {
        host.budget.keep(lua, of_words + of_chunks)?;
    }
    Ok(())
}

/// The hexes that have a number, or any of the values in a text. With nil, the result is every painted hex.
pub(super) fn find(map: &Map, layer: LayerIndex, id: &Id, wanted: &Value) -> Result<HexSet> {
    let mut values = Vec::new();
    if wanted.is_string() {
        for word in arguments::name(wanted, "the values")?.split_whitespace() {
            values.push(checked(map, id, PlaneValue::parse(word))?);
        }
    } else if !wanted.is_nil() {
        values.push(read_value(map, id, wanted)?);
    }
    let Some(plane) = map.layer(layer).custom_planes.get(id) else {
        let bits = if values.contains(&None) { u32::MAX } else { 0 };
        return Ok(HexSet::by_chunk(map.grid(), |_| [bits; _]));
    };
    let codes: FxHashSet<_> = values.iter().filter_map(|value| plane.code_of(value.as_ref())).collect();
    let finds_all = wanted.is_nil();
    let matches = |code: Code| if finds_all { code.is_painted() } else { codes.contains(&code) };
    Ok(HexSet::by_chunk(map.grid(), |place| plane.matching(place, matches)))
}
