//! The parts of a map that stand on no one hex: layers, players, regions and properties.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Lua, Result, Table, Value};

use super::sets::{Hexes, coords_of, set_of};
use crate::colour::Colour;
use crate::file::limits::{LAYERS, PLAYERS};
use crate::grid::HexSet;
use crate::id::{Id, PlayerId};
use crate::map::{Holder, Player, Region};
use crate::script::ScriptError;
use crate::script::luau::arguments::{self, Colon, Options, check_limit, optional};
use crate::script::luau::host::Host;
use crate::script::luau::object_index::properties_bytes;
use crate::script::luau::properties::{change_properties, properties_table, stored_value, to_luau};

fn add_layer(_: &Lua, host: &Rc<Host>, (_, id): (Colon, Value)) -> Result<()> {
    let id = arguments::id(&id, "the layer")?;
    let mut map = host.map_to_change(None)?;
    if map.layer_index(&id).is_none() {
        map.rules().layers.require("layer", id.as_str()).map_err(ScriptError::from)?;
        check_limit(map.layers().len() + 1, &LAYERS)?;
        map.add_layer(&id);
    }
    Ok(())
}

fn player(lua: &Lua, host: &Rc<Host>, (_, id): (Colon, Value)) -> Result<Table> {
    let id = PlayerId::from(arguments::id(&id, "the player")?);
    let map = host.map();
    let player = map.require_player(&id).map_err(ScriptError::from)?;
    host.budget.spend(40 + map.metadata().players.len() / 8 + 4 * player.techs.len())?;
    let table = lua.create_table_from([
        ("id", player.id.as_str()),
        ("name", &player.title()),
        ("faction", player.faction.as_str()),
    ])?;
    table.raw_set("techs", lua.create_sequence_from(player.techs.iter().map(Id::as_str))?)?;
    table.raw_set("properties", properties_table(lua, host, Holder::Player, &player.properties)?)?;
    table.set_readonly(true);
    Ok(table)
}

/// Changes a player, who is added if the map lacks them.
fn set_player(lua: &Lua, host: &Rc<Host>, (_, id, fields): (Colon, Value, Value)) -> Result<()> {
    let id = PlayerId::from(arguments::new_id(&id, "the player's id")?);
    let fields = Options::read(&fields, &["name", "faction", "techs", "properties"])?;
    // The players belong to the surface, where their starts are. A pass there may change them, but can add none.
    let layer = host.map().player(&id).map(|_| host.map().surface());
    let mut map = host.map_to_change(layer)?;
    let players = &map.metadata().players;
    host.budget.spend(40 + players.len() / 8)?;
    let position = players.iter().position(|player| player.id == id);
    check_limit(players.len() + usize::from(position.is_none()), &PLAYERS)?;
    let new_player = || Player { id, ..map.new_player(std::iter::empty()) };
    let mut player = position.map_or_else(new_player, |position| players[position].clone());
    let rules = map.rules();
    player.name =
        optional(fields.get("name"), |name| arguments::text(name, "the name"))?.unwrap_or(player.name);
    if let Some(faction) = optional(fields.get("faction"), |faction| arguments::id(faction, "the faction"))? {
        rules.factions.require("faction", faction.as_str()).map_err(ScriptError::from)?;
        player.faction = faction;
    }
    if !fields.get("techs").is_nil() {
        player.techs.clear();
        for tech in arguments::table(fields.get("techs"), "the techs")?.sequence_values::<Value>() {
            host.budget.spend(8 + player.techs.len() / 8)?;
            let tech = rules.techs.require("tech", arguments::id(&tech?, "a tech")?.as_str());
            let tech = &tech.map_err(ScriptError::from)?.id;
            if !player.techs.contains(tech) {
                player.techs.push(tech.clone());
            }
        }
    }
    optional(fields.get("properties"), |changes| {
        change_properties(host, Holder::Player, &mut player.properties, changes)
    })?;
    host.budget.keep(
        lua,
        200 + player.name.len() + 16 * player.techs.len() + properties_bytes(&player.properties),
    )?;
    match position {
        Some(position) => map.metadata_mut().players[position] = player,
        None => map.metadata_mut().players.push(player),
    }
    Ok(())
}

/// Whether the script may see a region. One that spans all layers is seen by every script.
fn is_readable(host: &Host, region: &Region) -> bool {
    host.layer_index(&region.layer).is_none_or(|layer| host.may_read(layer))
}

fn region_hexes(lua: &Lua, host: &Rc<Host>, region: &Region) -> Result<Hexes> {
    host.budget.spend(region.hexes.len())?;
    Hexes::new(lua, host, HexSet::of(host.grid, region.hexes.iter().copied()))
}

fn region(lua: &Lua, host: &Rc<Host>, (_, id): (Colon, Value)) -> Result<Option<Hexes>> {
    let id = arguments::id(&id, "the region")?;
    let map = host.map();
    host.budget.spend(map.metadata().regions.len() / 8)?;
    let Some(region) = map.metadata().regions.iter().find(|region| region.id == id) else { return Ok(None) };
    if !is_readable(host, region) {
        return Err(ScriptError::UnreadableLayer(region.layer.clone()).into());
    }
    region_hexes(lua, host, region).map(Some)
}

fn regions(lua: &Lua, host: &Rc<Host>, _: Colon) -> Result<Table> {
    let map = host.map();
    host.budget.spend(40 * map.metadata().regions.len())?;
    let mut regions: Vec<_> =
        map.metadata().regions.iter().filter(|region| is_readable(host, region)).collect();
    regions.sort_by_key(|region| &region.id);
    let list = lua.create_table()?;
    for region in regions {
        let table = lua.create_table_from([
            ("id", region.id.as_str()),
            ("name", &region.title()),
            ("colour", &region.shown_colour().to_string()),
            ("layer", region.layer.as_str()),
        ])?;
        table.raw_set("hexes", region_hexes(lua, host, region)?)?;
        table.raw_set("properties", properties_table(lua, host, Holder::Region, &region.properties)?)?;
        table.set_readonly(true);
        list.raw_push(table)?;
    }
    Ok(list)
}

/// Adds or changes a region. With no hexes it is removed. A new one is on the run's own layer, if there is one.
fn set_region(
    lua: &Lua,
    host: &Rc<Host>,
    (_, id, hexes, fields): (Colon, Value, Value, Value),
) -> Result<()> {
    let id = arguments::new_id(&id, "the region's id")?;
    let fields = Options::read(&fields, &["name", "colour", "layer", "properties"])?;
    let hexes = optional(&hexes, |hexes| coords_of(host, &set_of(hexes, "the hexes")?))?.unwrap_or_default();
    host.budget.spend(40 + host.map().metadata().regions.len() / 8)?;
    let position = host.map().metadata().regions.iter().position(|region| region.id == id);
    let mut region = Region { id, layer: host.own_layer.clone(), ..Region::default() };
    if let Some(position) = position {
        region = host.map().metadata().regions[position].clone();
        host.budget.spend(region.hexes.len() / 8)?;
        host.map_to_change(host.layer_index(&region.layer))?;
    }
    region.hexes = hexes;
    region.name =
        optional(fields.get("name"), |name| arguments::text(name, "the name"))?.unwrap_or(region.name);
    if let Some(text) = optional(fields.get("colour"), |colour| arguments::text(colour, "the colour"))? {
        region.colour = Some(Colour::try_from(text).map_err(ScriptError::from)?);
    }
    if let Some(layer) = optional(fields.get("layer"), |layer| arguments::id(layer, "the layer"))? {
        region.layer = if layer.is_none() { layer } else { host.layer_id(host.layer(fields.get("layer"))?) };
    }
    optional(fields.get("properties"), |changes| {
        change_properties(host, Holder::Region, &mut region.properties, changes)
    })?;
    host.budget.keep(
        lua,
        1200 + region.name.len() + size_of_val(&*region.hexes) + properties_bytes(&region.properties),
    )?;
    let layer = host.layer_index(&region.layer);
    let mut map = host.map_to_change(layer)?;
    match position {
        Some(position) if region.hexes.is_empty() => {
            map.metadata_mut().regions.remove(position);
        }
        Some(position) => map.metadata_mut().regions[position] = region,
        None if region.hexes.is_empty() => {}
        None => map.metadata_mut().regions.push(region),
    }
    Ok(())
}

/// The value of a property of the map or of a layer, or else the default of its field.
fn property(host: &Host, key: &Value, layer: &Value) -> Result<Option<crate::map::Value>> {
    let key = arguments::name(key, "the key")?;
    let layer = optional(layer, |layer| host.readable_layer(layer))?;
    let map = host.map();
    let value = match layer {
        Some(layer) => Holder::Layer.value(&host.rules, &map.layer(layer).properties, &key),
        None => Holder::Map.value(&host.rules, &map.metadata().properties, &key),
    };
    host.budget.spend(value.filter(|value| !value.is_text()).map_or(0, |value| value.bytes() / 8))?;
    Ok(value.cloned())
}

fn set_property(
    lua: &Lua,
    host: &Rc<Host>,
    (_, key, value, layer): (Colon, Value, Value, Value),
) -> Result<()> {
    let key = arguments::name(&key, "the key")?;
    let layer = optional(&layer, |layer| host.layer(layer))?;
    let holder = if layer.is_some() { Holder::Layer } else { Holder::Map };
    let key = holder.stored_key(&host.rules, &key);
    let field = holder.field(&host.rules, &key);
    let value = optional(&value, |value| stored_value(host, field, value))?;
    host.budget.spend(8)?;
    host.budget.keep(lua, 100 + key.len() + value.as_ref().map_or(0, crate::map::Value::bytes))?;
    let mut map = host.map_to_change(layer)?;
    let properties = match layer {
        Some(layer) => Arc::make_mut(&mut map.layer_mut(layer).properties),
        None => &mut map.metadata_mut().properties,
    };
    match value {
        Some(value) => properties.insert(key, value),
        None => properties.remove(&key),
    };
    Ok(())
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, map: &Table) -> Result<()> {
    host.define(lua, map, "layers", |lua, host, _: Colon| {
        let map = host.map();
        host.budget.spend(4 * map.layers().len())?;
        lua.create_sequence_from(map.layers().iter().map(|layer| layer.id().as_str()))
    })?;
    host.define(lua, map, "add_layer", add_layer)?;
    host.define(lua, map, "players", |lua, host, _: Colon| {
        let map = host.map();
        host.budget.spend(4 * map.metadata().players.len())?;
        lua.create_sequence_from(map.metadata().players.iter().map(|player| player.id.as_str()))
    })?;
    host.define(lua, map, "player", player)?;
    host.define(lua, map, "set_player", set_player)?;
    host.define(lua, map, "region", region)?;
    host.define(lua, map, "regions", regions)?;
    host.define(lua, map, "set_region", set_region)?;
    host.define(lua, map, "property", |_, host, (_, key, layer): (Colon, Value, Value)| {
        let Some(value) = property(host, &key, &layer)? else { return Ok(None) };
        Ok(Some(value.to_string()))
    })?;
    host.define(lua, map, "value", |lua, host, (_, key, layer): (Colon, Value, Value)| {
        property(host, &key, &layer)?.map_or(Ok(Value::Nil), |value| to_luau(lua, host, &value))
    })?;
    host.define(lua, map, "set_property", set_property)
}
