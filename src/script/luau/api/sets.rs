//! Sets of hexes, and the operations on whole areas that they offer.
//!
//! Only `add` and `remove` change a set. Every other operation gives a new one.

use std::rc::Rc;

use mlua::{Function, Lua, MetaMethod, Result, UserData, UserDataMethods, Value};

use crate::grid::{Coord, DistanceField, HexSet, MAX_MAP_SIDE, Mesh, Run};
use crate::script::luau::arguments::{bad_argument, optional, whole_in};
use crate::script::luau::budget::Reservation;
use crate::script::luau::host::Host;
use crate::text::counted;

/// No two hexes of any map are further apart than this.
pub(super) const MAX_DISTANCE: i64 = 2 * MAX_MAP_SIDE as i64;
/// The steps for looking at the six neighbours of one hex.
const NEIGHBOUR_STEPS: usize = 3;

pub(super) struct Hexes {
    host: Rc<Host>,
    set: HexSet,
    memory: Reservation,
}

/// The most memory that a set of this size takes. It has a page for every 256 chunks in use.
fn bytes_of(host: &Host, count: usize) -> usize {
    let chunks = host.chunk_count();
    let pages = (host.grid.width().div_ceil(512) * host.grid.height().div_ceil(512)) as usize;
    200 + 8 * pages + 2100 * count.min(pages) + 160 * count.min(chunks)
}

/// A hex as two results, or two nils.
pub(super) fn column_and_row(at: Option<Coord>) -> (Option<u32>, Option<u32>) {
    at.map(|at| (at.column, at.row)).unzip()
}

pub(super) fn set_of(value: &Value, what: &'static str) -> Result<HexSet> {
    let hexes = value.as_userdata().and_then(|data| data.borrow::<Hexes>().ok());
    hexes.map(|hexes| hexes.set.clone()).ok_or_else(|| bad_argument(what, "a set of hexes", value))
}

/// Reads two arguments that are either a set, or a column and a row.
pub(super) fn set_or_hex(host: &Host, first: &Value, second: &Value) -> Result<HexSet> {
    if first.is_userdata() {
        return set_of(first, "the hexes");
    }
    Ok(HexSet::of(host.grid, [host.coord(first, second)?]))
}

/// The hexes of a set as runs in reading order.
pub(super) fn runs_of(host: &Host, set: &HexSet) -> Result<Vec<Run>> {
    host.budget.spend(host.chunk_count() + set.len() / 8)?;
    Ok(set.runs().collect())
}

/// The hexes of a set in reading order.
pub(super) fn coords_of(host: &Host, set: &HexSet) -> Result<Vec<Coord>> {
    host.budget.spend(set.len())?;
    Ok(runs_of(host, set)?.into_iter().flat_map(Run::coords).collect())
}

/// `start`, and the hexes that are reached from it in up to `steps` steps, each onto a hex of `within`.
fn spread(host: &Host, start: &HexSet, steps: i64, within: Option<&HexSet>) -> Result<HexSet> {
    let mut reached = start.clone();
    let mut frontier = coords_of(host, start)?;
    for _ in 0..steps {
        if frontier.is_empty() {
            break;
        }
        host.budget.spend(NEIGHBOUR_STEPS * frontier.len())?;
        let neighbours = frontier.iter().flat_map(|at| host.grid.around(*at)).flatten();
        let allowed = neighbours.filter(|next| within.is_none_or(|within| within.contains(*next)));
        frontier = allowed.filter(|next| reached.insert(*next)).collect();
    }
    Ok(reached)
}

/// The hexes of `set` for which the script's function `test` gives a true value.
pub(super) fn filter(lua: &Lua, host: &Rc<Host>, set: &HexSet, test: &Function) -> Result<Hexes> {
    let runs = runs_of(host, set)?;
    let _memory = host.budget.reserve(lua, size_of_val(&*runs) + bytes_of(host, set.len()))?;
    let mut kept = HexSet::new(host.grid);
    for at in runs.into_iter().flat_map(Run::coords) {
        host.budget.spend(2)?;
        if test.call::<bool>((at.column, at.row))? {
            kept.insert(at);
        }
    }
    Hexes::new(lua, host, kept)
}

impl Hexes {
    pub fn new(lua: &Lua, host: &Rc<Host>, set: HexSet) -> Result<Self> {
        host.budget.spend(20)?;
        let memory = host.budget.reserve(lua, bytes_of(host, set.len()))?;
        Ok(Self { host: Rc::clone(host), set, memory })
    }

    fn combine(&self, lua: &Lua, other: &Value, keep: fn(u32, u32) -> u32) -> Result<Self> {
        self.host.budget.spend(4 * self.host.chunk_count())?;
        Self::new(lua, &self.host, self.set.combine(&set_of(other, "the other operand")?, keep))
    }

    fn iterator(&self, lua: &Lua) -> Result<Function> {
        let runs = runs_of(&self.host, &self.set)?;
        let memory = self.host.budget.reserve(lua, 200 + size_of_val(&*runs))?;
        let mut coords = runs.into_iter().flat_map(Run::coords);
        lua.create_function_mut(move |_, ()| {
            // The closure owns the reservation, which therefore lasts as long as the runs do.
            let _ = &memory;
            Ok(column_and_row(coords.next()))
        })
    }

    fn grow(&self, lua: &Lua, (steps, within): (Value, Value)) -> Result<Self> {
        let steps = optional(&steps, |steps| whole_in(steps, "the number of steps", 0..=i32::MAX.into()))?;
        let within = optional(&within, |within| set_of(within, "the hexes to grow within"))?;
        Self::new(lua, &self.host, spread(&self.host, &self.set, steps.unwrap_or(1), within.as_ref())?)
    }

    fn shrink(&self, lua: &Lua, steps: &Value) -> Result<Self> {
        let steps = optional(steps, |steps| whole_in(steps, "the number of steps", 0..=MAX_DISTANCE))?;
        self.host.budget.spend(8 * self.host.chunk_count())?;
        let outside = spread(&self.host, &self.set.inverted(), steps.unwrap_or(1), None)?;
        Self::new(lua, &self.host, outside.inverted())
    }

    fn flood(&self, lua: &Lua, (first, second): (Value, Value)) -> Result<Self> {
        let host = &self.host;
        host.budget.spend(4 * host.chunk_count())?;
        if first.is_userdata() {
            let start = set_of(&first, "the start")?.combine(&self.set, |one, other| one & other);
            return Self::new(lua, host, spread(host, &start, i64::MAX, Some(&self.set))?);
        }
        let flooded =
            HexSet::flood_fill(host.grid, host.coord(&first, &second)?, |place| self.set.bits(place));
        host.budget.spend(flooded.len() / 4)?;
        Self::new(lua, host, flooded)
    }

    fn parts(&self, lua: &Lua) -> Result<Vec<Self>> {
        let host = &self.host;
        host.budget.spend(host.grid.area() / 2 + NEIGHBOUR_STEPS * self.set.len())?;
        let mesh = Mesh::new(host.grid);
        let components = mesh.components(|site| self.set.contains(mesh.coord(site)));
        let set_of_sites =
            |sites: &[usize]| HexSet::of(host.grid, sites.iter().map(|site| mesh.coord(*site)));
        components.iter().map(|sites| Self::new(lua, host, set_of_sites(sites))).collect()
    }

    fn distances(&self, lua: &Lua, within: &Value) -> Result<Function> {
        let host = Rc::clone(&self.host);
        let within = optional(within, |within| set_of(within, "the hexes to walk within"))?;
        host.budget.spend(NEIGHBOUR_STEPS * host.grid.area())?;
        let memory = host.budget.reserve(lua, 200 + 12 * host.grid.area())?;
        let mesh = Mesh::new(host.grid);
        let sources = self.set.iter().map(|at| (host.grid.index(at), 0));
        let cost = |site| u8::from(within.as_ref().is_none_or(|within| within.contains(mesh.coord(site))));
        let mut field = DistanceField::new(&mesh, sources, u32::MAX, cost);
        field.reached = Vec::new();
        lua.create_function(move |_, (column, row): (Value, Value)| {
            // The closure owns the reservation, which therefore lasts as long as the distances do.
            let _ = &memory;
            let site = host.grid.index(host.coord(&column, &row)?);
            Ok(field.nearest(site).map(|(_, distance)| distance))
        })
    }

    fn nearest(&self, (column, row): (Value, Value)) -> Result<Option<Coord>> {
        let from = self.host.coord(&column, &row)?;
        let coords = coords_of(&self.host, &self.set)?;
        Ok(coords.into_iter().min_by_key(|at| self.host.grid.distance(from, *at)))
    }
}

impl UserData for Hexes {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        type Keep = fn(u32, u32) -> u32;
        let operations: [(_, _, Keep); 3] = [
            ("union", MetaMethod::Add, |one, other| one | other),
            ("intersection", MetaMethod::Mul, |one, other| one & other),
            ("difference", MetaMethod::Sub, |one, other| one & !other),
        ];
        for (name, operator, keep) in operations {
            methods.add_method(name, move |lua, this, other: Value| this.combine(lua, &other, keep));
            methods.add_meta_method(operator, move |lua, this, other: Value| this.combine(lua, &other, keep));
        }
        methods.add_meta_method(MetaMethod::Len, |_, this, ()| Ok(this.set.len()));
        methods.add_meta_method(MetaMethod::Iter, |lua, this, ()| this.iterator(lua));
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            Ok(format!("a set of {}", counted(this.set.len(), "hex", "hexes")))
        });
        methods.add_meta_method(MetaMethod::Eq, |_, this, other: Value| {
            this.host.budget.spend(this.host.chunk_count())?;
            Ok(set_of(&other, "the other operand").is_ok_and(|other| other == this.set))
        });
        methods.add_method("count", |_, this, ()| Ok(this.set.len()));
        methods.add_method("has", |_, this, (column, row): (Value, Value)| {
            Ok(this.host.coord_if_on_map(&column, &row)?.is_some_and(|at| this.set.contains(at)))
        });
        methods.add_method_mut("add", |lua, this, (column, row): (Value, Value)| {
            this.set.insert(this.host.coord(&column, &row)?);
            this.memory.grow_to(lua, bytes_of(&this.host, this.set.len()))
        });
        methods.add_method_mut("remove", |_, this, (column, row): (Value, Value)| {
            this.set.remove(this.host.coord(&column, &row)?);
            Ok(())
        });
        methods.add_method("copy", |lua, this, ()| Self::new(lua, &this.host, this.set.clone()));
        methods.add_method("filter", |lua, this, test: Value| {
            let function = test.as_function().ok_or_else(|| bad_argument("the test", "a function", &test))?;
            filter(lua, &this.host, &this.set, function)
        });
        methods.add_method("grow", |lua, this, arguments| this.grow(lua, arguments));
        methods.add_method("shrink", |lua, this, steps: Value| this.shrink(lua, &steps));
        methods.add_method("flood", |lua, this, arguments| this.flood(lua, arguments));
        methods.add_method("parts", |lua, this, ()| this.parts(lua));
        methods.add_method("distances", |lua, this, within: Value| this.distances(lua, &within));
        methods.add_method("nearest", |_, this, arguments| this.nearest(arguments).map(column_and_row));
    }
}
