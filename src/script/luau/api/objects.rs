//! Listing, adding, changing and removing objects, of which labels are one class.
//!
//! A script sees an object as a read-only table of its fields, and the map finds the object again by those fields.

use std::ops::RangeInclusive;
use std::rc::Rc;

use mlua::{Lua, Result, Table, Value};

use super::sets::set_of;
use crate::colour::Colour;
use crate::grid::{ChunkCoord, Coord};
use crate::id::{Id, PlayerId};
use crate::map::{Class, FULL_HP, Holder, LabelLook, LabelStyle, LayerIndex, Map, Object, Relinking};
use crate::rules::FieldKind;
use crate::script::ScriptError;
use crate::script::luau::arguments::{self, Colon, Options, bad_argument, optional, unknown, whole_in};
use crate::script::luau::host::Host;
use crate::script::luau::object_index::object_bytes;
use crate::script::luau::properties::{change_properties, from_luau, look_alike, properties_table};

const CLASSES: [(&str, Class); 6] = [
    ("start", Class::Start),
    ("city", Class::City),
    ("building", Class::Building),
    ("connection", Class::Connection),
    ("unit", Class::Unit),
    ("label", Class::Label),
];
const FIELDS: [&str; 16] = [
    "class",
    "kind",
    "id",
    "name",
    "owner",
    "layer",
    "column",
    "row",
    "level",
    "hp",
    "properties",
    "style",
    "size",
    "colour",
    "angle",
    "curve",
];
/// The steps for making a table of an object, or an object of a table.
const OBJECT_STEPS: usize = 40;

fn class_of(value: &Value) -> Result<Class> {
    let id = arguments::id(value, "the class")?;
    let found = CLASSES.into_iter().find(|(name, _)| id == *name).map(|(_, class)| class);
    found.ok_or_else(|| unknown("class", id.as_str(), CLASSES.map(|(name, _)| name)))
}

fn table_of(lua: &Lua, host: &Host, object: &Object) -> Result<Table> {
    host.budget.spend(OBJECT_STEPS + 4 * object.properties.len())?;
    let class = CLASSES.into_iter().find(|(_, class)| *class == object.class).map_or("", |(name, _)| name);
    let table = lua.create_table_from([
        ("class", class),
        ("kind", object.kind.as_str()),
        ("id", object.id.as_str()),
        ("name", &object.name),
        ("owner", object.owner.as_str()),
        ("layer", object.layer.as_str()),
    ])?;
    table.raw_set("column", object.at.column)?;
    table.raw_set("row", object.at.row)?;
    table.raw_set("level", object.level)?;
    table.raw_set("hp", object.hp)?;
    for (field, text) in object.look.differences() {
        match text.parse::<i16>() {
            Ok(number) => table.raw_set(field, number)?,
            Err(_) => table.raw_set(field, text)?,
        }
    }
    table.raw_set("properties", properties_table(lua, host, object.holder(), &object.properties)?)?;
    table.set_readonly(true);
    Ok(table)
}

/// `object` with the fields that `fields` gives, except for its properties.
fn with_fields(host: &Host, mut object: Object, fields: &Options) -> Result<Object> {
    host.budget.spend(OBJECT_STEPS)?;
    let id = |field: &str, what| optional(fields.get(field), |value| arguments::id(value, what));
    let byte = |field: &str, what, range| {
        optional(fields.get(field), |value| Ok(whole_in(value, what, range)? as u8))
    };
    let or_old = |field: &str, old: u32| {
        if fields.get(field).is_nil() { Value::Number(old.into()) } else { fields.get(field).clone() }
    };
    object.class = optional(fields.get("class"), class_of)?.unwrap_or(object.class);
    object.kind = id("kind", "the kind")?.unwrap_or(object.kind);
    object.id = id("id", "the id")?.unwrap_or(object.id);
    object.owner = id("owner", "the owner")?.map_or(object.owner, PlayerId::from);
    object.name =
        optional(fields.get("name"), |name| arguments::text(name, "the name"))?.unwrap_or(object.name);
    object.layer =
        optional(fields.get("layer"), |layer| Ok(host.layer_id(host.layer(layer)?)))?.unwrap_or(object.layer);
    object.at = host.coord(&or_old("column", object.at.column), &or_old("row", object.at.row))?;
    object.level = byte("level", "the level", 0..=u8::MAX.into())?.unwrap_or(object.level);
    object.hp = byte("hp", "the HP", 1..=FULL_HP.into())?.unwrap_or(object.hp);
    if object.class == Class::Label {
        object.look = with_look_fields(object.look, fields)?;
    } else if with_look_fields(LabelLook::PLAIN, fields)? == LabelLook::PLAIN {
        object.look = LabelLook::PLAIN;
    } else {
        let expected = "\"label\" for an object with a style, size, colour, angle or curve";
        return Err(bad_argument("the class", expected, fields.get("class")));
    }
    Ok(object)
}

/// `look` with the values that `fields` gives.
fn with_look_fields(look: LabelLook, fields: &Options) -> Result<LabelLook> {
    let number = |field: &str, what, range: RangeInclusive<i16>| {
        let range = i64::from(*range.start())..=i64::from(*range.end());
        optional(fields.get(field), |value| Ok(whole_in(value, what, range)? as i16))
    };
    let style = optional(fields.get("style"), |style| {
        Ok(LabelStyle::parse(&arguments::id(style, "the style")?).map_err(ScriptError::Unknown)?)
    })?;
    let colour = optional(fields.get("colour"), |value| {
        let text = arguments::name(value, "the colour")?;
        if text == "none" {
            return Ok(None);
        }
        let refusal = |_| bad_argument("the colour", "like \"#a0b1c2\", or \"none\"", value);
        Colour::try_from(text).map(Some).map_err(refusal)
    })?;
    Ok(LabelLook {
        style: style.unwrap_or(look.style),
        size: number("size", "the size", LabelLook::SIZES)?.unwrap_or(look.size),
        colour: colour.unwrap_or(look.colour),
        angle: number("angle", "the angle", LabelLook::DEGREES)?.unwrap_or(look.angle),
        curve: number("curve", "the curve", LabelLook::DEGREES)?.unwrap_or(look.curve),
    })
}

/// `object` with the properties that `fields` gives.
fn with_properties(host: &Host, mut object: Object, fields: &Options) -> Result<Object> {
    let holder = Holder::Object(object.class, &object.kind);
    optional(fields.get("properties"), |changes| {
        change_properties(host, holder, &mut object.properties, changes)
    })?;
    Ok(object)
}

/// An object without properties from a table that has at least its class, layer, column and row, and the table's fields.
fn object_of(host: &Host, table: &Value) -> Result<(Object, Options)> {
    arguments::table(table, "the object")?;
    let fields = Options::read(table, &FIELDS)?;
    let (class, layer) = (class_of(fields.get("class"))?, host.layer(fields.get("layer"))?);
    let at = host.coord(fields.get("column"), fields.get("row"))?;
    let mut object = Object::new(class, Id::NONE, host.layer_id(layer), at);
    if class == Class::Building {
        object.hp = host.map().max_hp(layer, at);
    }
    Ok((with_fields(host, object, &fields)?, fields))
}

/// Checks a new or changed object. The kind, owner and id of `new` are checked only where they differ from `old`.
fn check(host: &Host, new: &Object, old: Option<&Object>) -> Result<()> {
    let map = host.map();
    if old.is_none_or(|old| (old.class, &old.kind) != (new.class, &new.kind)) {
        new.class.check_kind(map.rules(), &new.kind).map_err(ScriptError::from)?;
    }
    if !new.owner.is_none() && old.is_none_or(|old| old.owner != new.owner) {
        map.require_player(&new.owner).map_err(ScriptError::from)?;
    }
    if new.class == Class::Connection && map.layer_index(&new.layer) == Some(map.bottom_layer()) {
        return Err(ScriptError::NothingBelow(new.layer.clone()).into());
    }
    let keeps_id = old.is_some_and(|old| old.id == new.id);
    if !new.id.is_none() && !keeps_id && host.object_index().is_taken(&new.id) {
        return Err(ScriptError::IdTaken(new.id.clone()).into());
    }
    drop(map);
    host.map_to_change(layer_gaining(host, new)).map(drop)
}

/// The layer that a new object counts as a change to. A pass may lead a connection down to its layer from one that it reads.
fn layer_gaining(host: &Host, object: &Object) -> Option<LayerIndex> {
    let layer = host.layer_index(&object.layer)?;
    let comes_down =
        object.class == Class::Connection && host.may_read(layer) && host.inputs.layer == Some(layer.below());
    Some(if comes_down { layer.below() } else { layer })
}

/// The steps for shifting the other objects of a chunk when one is added or removed.
fn shifting_steps(map: &Map, at: Coord) -> usize {
    map.objects.in_chunk(ChunkCoord::of(at)).len() / 64
}

/// Adds an object that has been checked. A unit or a city that has no id gets one.
fn insert(lua: &Lua, host: &Host, mut object: Object) -> Result<Table> {
    host.budget.keep(lua, object_bytes(&object))?;
    let mut index = host.object_index();
    let attempts = index.add(&mut object)?;
    let layer = layer_gaining(host, &object);
    let mut map = host.map_to_change(layer)?;
    host.budget.spend(4 * attempts + shifting_steps(&map, object.at))?;
    if object.class == Class::Start {
        // The player's old start is looked for among all objects.
        host.budget.spend(index.count / 4)?;
        map.add_objects(vec![object.clone()]);
    } else {
        map.objects.add(object.clone());
    }
    table_of(lua, host, &object)
}

/// The object of the map that `table` describes.
fn existing(host: &Host, table: &Value) -> Result<Object> {
    let (mut object, fields) = object_of(host, table)?;
    let given =
        optional(fields.get("properties"), |given| arguments::table(given, "the properties").cloned())?;
    for entry in given.iter().flat_map(Table::pairs::<Value, Value>) {
        let (key, value) = entry?;
        let (key, value) = (arguments::name(&key, "the key of a property")?, from_luau(host, &value)?);
        host.budget.spend(8 + (key.len() + value.bytes()) / 8)?;
        object.properties.insert(key, value);
    }
    let map = host.map();
    let on_hex = map.objects.at(object.at);
    if on_hex.binary_search_by(|other| (**other).cmp(&object)).is_ok() {
        return Ok(object);
    }
    // A script's table does not show every type, so the object may differ from it in the types of its values.
    let given = std::mem::take(&mut object.properties);
    let from_first = &on_hex[on_hex.partition_point(|other| **other < object)..];
    for other in from_first {
        host.budget.spend(OBJECT_STEPS + object_bytes(other) / 64)?;
        let mut bare = Object::clone(other);
        let own = std::mem::take(&mut bare.properties);
        if bare != object {
            break;
        }
        // An object that has an id is matched by it, since renaming another object may have changed this one's
        // references.
        let has_same_keys = own.keys().eq(given.keys());
        if !object.id.is_none()
            || has_same_keys && own.values().zip(given.values()).all(|(own, given)| look_alike(own, given))
        {
            return Ok(Object::clone(other));
        }
    }
    Err(ScriptError::NoSuchObject.into())
}

fn remove(host: &Host, object: &Object) -> Result<()> {
    let mut index = host.object_index();
    let mut map = host.map_to_change(host.layer_index(&object.layer))?;
    host.budget.spend(shifting_steps(&map, object.at))?;
    map.objects.remove(object);
    index.remove(object);
    Ok(())
}

fn change(lua: &Lua, host: &Rc<Host>, (_, table, changes): (Colon, Value, Value)) -> Result<Table> {
    let old = existing(host, &table)?;
    if changes.is_nil() {
        return Err(bad_argument("the changes", "a table", &changes));
    }
    let changes = Options::read(&changes, &FIELDS)?;
    let mut new = with_fields(host, old.clone(), &changes)?;
    let shift = host.grid.hex(new.at) - host.grid.hex(old.at);
    if let Some(moved) = old.moved(&host.rules, host.grid, &|hex| hex + shift) {
        new.properties = moved.properties;
    }
    let mut new = with_properties(host, new, &changes)?;
    check(host, &new, Some(&old))?;
    remove(host, &old)?;
    if new.id != old.id && !old.id.is_none() && !new.id.is_none() && host.map().can_have_links() {
        host.budget.spend(4 * host.object_index().count)?;
        host.map_to_change(host.layer_index(&old.layer))?.follow_rename(FieldKind::Object, &old.id, &new.id);
        let id = new.id.clone();
        let reference =
            |kind, other: &Id| (kind == FieldKind::Object && *other == old.id).then(|| id.clone());
        new.relink(&host.rules, Relinking { reference: &reference, ..Relinking::NONE });
    }
    insert(lua, host, new)
}

fn list(lua: &Lua, host: &Rc<Host>, (_, filter): (Colon, Value)) -> Result<Table> {
    let filter = Options::read(&filter, &["class", "kind", "id", "owner", "layer", "within"])?;
    let id = |field: &str, what| optional(filter.get(field), |value| arguments::id(value, what));
    let class = optional(filter.get("class"), class_of)?;
    let (kind, own_id, owner) = (id("kind", "the kind")?, id("id", "the id")?, id("owner", "the owner")?);
    let layer = optional(filter.get("layer"), |layer| Ok(host.layer_id(host.readable_layer(layer)?)))?;
    let within = optional(filter.get("within"), |within| set_of(within, "`within`"))?;
    let is = |wanted: &Option<Id>, id: &Id| wanted.as_ref().is_none_or(|wanted| wanted == id);

    let map = host.map();
    let mut found = Vec::new();
    host.budget.spend(host.chunk_count())?;
    for place in ChunkCoord::all(host.grid) {
        let objects = map.objects.in_chunk(place);
        if objects.is_empty() || within.as_ref().is_some_and(|within| within.bits(place) == [0; _]) {
            continue;
        }
        host.budget.spend(objects.len())?;
        found.extend(objects.iter().filter(|object| {
            class.map_or(!object.class.is_mark(), |class| class == object.class)
                && is(&kind, &object.kind)
                && is(&own_id, &object.id)
                && is(&owner, &object.owner)
                && is(&layer, &object.layer)
                && within.as_ref().is_none_or(|within| within.contains(object.at))
                && map.layer_index(&object.layer).is_some_and(|layer| host.may_read(layer))
        }));
    }
    found.sort();
    let list = lua.create_table()?;
    for object in found {
        list.raw_push(table_of(lua, host, object)?)?;
    }
    Ok(list)
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, map: &Table) -> Result<()> {
    type LabelArguments = (Colon, Value, Value, Value, Value);
    host.define(lua, map, "objects", list)?;
    host.define(lua, map, "add_object", |lua, host, (_, table): (Colon, Value)| {
        let (object, fields) = object_of(host, &table)?;
        let object = with_properties(host, object, &fields)?;
        check(host, &object, None)?;
        insert(lua, host, object)
    })?;
    host.define(lua, map, "change_object", change)?;
    host.define(lua, map, "remove_object", |_, host, (_, table): (Colon, Value)| {
        remove(host, &existing(host, &table)?)
    })?;
    host.define(lua, map, "label", |lua, host, (_, layer, column, row, text): LabelArguments| {
        let layer = host.layer_id(host.layer(&layer)?);
        let label = Object::new(Class::Label, Id::NONE, layer, host.coord(&column, &row)?);
        let label = Object { name: arguments::text(&text, "the label's text")?, ..label };
        check(host, &label, None)?;
        insert(lua, host, label)
    })
}
