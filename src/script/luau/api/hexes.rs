//! Reading and writing the planes of hexes: `map:get`, `map:set`, `map:find`, `map:fill` and `map:ids`.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Lua, Result, Table, Value};
use rustc_hash::FxHashMap;

use super::custom_planes;
use super::sets::{Hexes, set_of};
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::{Cell, DeclaredPlane, HexKind, LayerIndex, Map, NATURAL_ORIGIN, Plane};
use crate::script::ScriptError;
use crate::script::luau::arguments::{self, Colon, optional};
use crate::script::luau::host::Host;
use crate::script::luau::planes::{Assignment, Readable, value_of};

/// The steps and the memory that it takes to parse a value, or to work out what it makes of one kind of hex.
const CACHE_MISS_STEPS: usize = 50;
const CACHE_ENTRY_BYTES: usize = 200;

/// An assignment, with a cache of its result for each cell. The cache's key includes the number of layers, since adding
/// a layer changes the indices of the others.
struct CachedAssignment {
    assignment: Assignment,
    results: FxHashMap<(LayerIndex, usize, Cell), Cell>,
}

impl CachedAssignment {
    #[inline]
    fn apply(&mut self, lua: &Lua, host: &Host, map: &mut Map, layer: LayerIndex, at: Coord) -> Result<()> {
        let old = map.layer(layer).cell(at);
        let key = (layer, map.layers().len(), old);
        if let Some(new) = self.results.get(&key) {
            map.set_cell(layer, at, *new);
            return Ok(());
        }
        host.budget.spend(CACHE_MISS_STEPS)?;
        host.budget.keep(lua, CACHE_ENTRY_BYTES)?;
        let kind_count = map.kinds().len();
        let new = self.assignment.apply(map, layer, old);
        host.count_new_kinds(lua, map, kind_count)?;
        self.results.insert(key, new);
        map.set_cell(layer, at, new);
        Ok(())
    }
}

/// Every value that the script has set, for each plane, by the script's own spelling.
#[derive(Default)]
struct Assignments([FxHashMap<Box<[u8]>, CachedAssignment>; Plane::ALL.len()]);

impl Assignments {
    /// Sets `value` on `hexes`. Nil stands for "none".
    fn assign(
        &mut self,
        lua: &Lua,
        host: &Host,
        [layer, plane, value]: [&Value; 3],
        hexes: impl IntoIterator<Item = Coord>,
    ) -> Result<()> {
        let layer = host.layer(layer)?;
        let readable = Readable::read(plane, &host.map())?;
        let plane = match readable {
            Readable::Plane(plane) => plane,
            Readable::Custom(id) => return custom_planes::set(lua, host, (layer, &id), value, hexes),
            Readable::Fact(name, _) => return Err(ScriptError::DerivedPlane(name).into()),
        };
        let mut map = host.map_to_change(Some(layer))?;
        let cache = &mut self.0[plane.index()];
        let spelling = value.as_string().map(mlua::LuaString::as_bytes);
        let cached = if let Some(cached) = spelling.as_deref().and_then(|spelling| cache.get_mut(spelling)) {
            cached
        } else {
            let text = optional(value, |value| arguments::name(value, "the value"))?.unwrap_or_default();
            if !cache.contains_key(text.as_bytes()) {
                host.budget.spend(CACHE_MISS_STEPS)?;
                host.budget.keep(lua, CACHE_ENTRY_BYTES + 8 * text.len())?;
            }
            let assignment = Assignment::parse(&map, plane, &text)?;
            let entry = cache.entry(text.into_bytes().into());
            entry.or_insert(CachedAssignment { assignment, results: FxHashMap::default() })
        };
        for at in hexes {
            cached.apply(lua, host, &mut map, layer, at)?;
        }
        Ok(())
    }
}

fn get(
    lua: &Lua,
    host: &Rc<Host>,
    (_, layer, plane, column, row): (Colon, Value, Value, Value, Value),
) -> Result<Value> {
    let map = host.map();
    let (layer, readable) = (host.readable_layer(&layer)?, Readable::read(&plane, &map)?);
    let at = host.coord(&column, &row)?;
    let hex = map.hex(layer, at);
    match readable {
        Readable::Plane(Plane::Origin) if hex.content[Plane::Origin].is_none() => {
            lua.create_string(NATURAL_ORIGIN).map(Value::String)
        }
        Readable::Plane(plane) => lua.create_string(value_of(&map, hex, plane).as_str()).map(Value::String),
        Readable::Custom(id) => custom_planes::get(lua, &map, layer, &id, at),
        Readable::Fact(_, test) => Ok(Value::Boolean(test(hex))),
    }
}

/// For each of the map's kinds of hex, whether a plane holds any of `wanted`, or, if `wanted` is `None`, anything at
/// all.
fn kinds_holding(map: &Map, plane: Plane, wanted: Option<&str>) -> Result<Vec<bool>> {
    let mut ids = Vec::new();
    for id in wanted.unwrap_or_default().split_whitespace().map(Id::new) {
        map.check_plane_id(plane, id.as_str()).map_err(ScriptError::Unknown)?;
        // A map stores the origin of a natural hollow as none.
        ids.push(if plane == Plane::Origin && id == NATURAL_ORIGIN { Id::NONE } else { id });
    }
    let matches = |hex: &HexKind| {
        let value = value_of(map, hex, plane);
        let is_held = |id: &Id| id == value || value.members().any(|member| *id == member);
        if wanted.is_some() { ids.iter().any(is_held) } else { !value.is_none() }
    };
    Ok(map.kinds().iter().map(|hex| matches(hex)).collect())
}

fn find(
    lua: &Lua,
    host: &Rc<Host>,
    (_, layer, plane, wanted): (Colon, Value, Value, Value),
) -> Result<Hexes> {
    let layer = host.readable_layer(&layer)?;
    let map = host.map();
    host.budget.spend(map.kinds().len() + host.grid.area() / 16)?;
    let matches = match Readable::read(&plane, &map)? {
        Readable::Custom(id) => {
            return Hexes::new(lua, host, custom_planes::find(&map, layer, &id, &wanted)?);
        }
        Readable::Plane(plane) => {
            let wanted = optional(&wanted, |wanted| arguments::name(wanted, "the ids"))?;
            kinds_holding(&map, plane, wanted.as_deref())?
        }
        Readable::Fact(_, test) => {
            let wanted = wanted.is_nil() || arguments::flag(&wanted, "the value")?;
            map.kinds().iter().map(|hex| test(hex) == wanted).collect()
        }
    };
    Hexes::new(lua, host, HexSet::by_chunk(host.grid, |place| map.layer(layer).matching(place, &matches)))
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, map: &Table) -> Result<()> {
    type SetArguments = (Colon, Value, Value, Value, Value, Value);
    type FillArguments = (Colon, Value, Value, Value, Value);
    host.define(lua, map, "get", get)?;
    host.define(lua, map, "find", find)?;
    let assignments = Rc::new(RefCell::new(Assignments::default()));
    let shared = Rc::clone(&assignments);
    host.define(lua, map, "set", move |lua, host, (_, layer, plane, column, row, value): SetArguments| {
        let at = host.coord(&column, &row)?;
        shared.borrow_mut().assign(lua, host, [&layer, &plane, &value], [at])
    })?;
    host.define(lua, map, "fill", move |lua, host, (_, layer, plane, hexes, value): FillArguments| {
        let hexes = set_of(&hexes, "the hexes")?;
        host.budget.spend(host.chunk_count() + hexes.len())?;
        assignments.borrow_mut().assign(lua, host, [&layer, &plane, &value], hexes.iter())
    })?;
    host.define(lua, map, "ids", |lua, host, (_, plane): (Colon, Value)| {
        let map = host.map();
        let ids = match Readable::read(&plane, &map)? {
            Readable::Plane(plane) => map.plane_ids(plane),
            Readable::Custom(id) => {
                let members = DeclaredPlane::find(map.rules(), &id).map_or(&[][..], DeclaredPlane::members);
                members.iter().map(Id::as_str).collect()
            }
            Readable::Fact(name, _) => return Err(ScriptError::DerivedPlane(name).into()),
        };
        host.budget.spend(4 * ids.len())?;
        lua.create_sequence_from(ids)
    })
}
