//! `map:path`: the cheapest path from any hex of one set to any hex of another, by Dijkstra's algorithm.
//!
//! The module has a search of its own, because a script's costs are any positive numbers and may fail. A cost belongs
//! to the hex that is entered, so each hex is asked about once. Of equally cheap hexes, the first in reading order goes
//! first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use mlua::{Lua, Result, Table, Value};
use rustc_hash::FxHashMap;

use super::sets::{Hexes, coords_of, set_of};
use crate::grid::{Coord, HexSet};
use crate::script::luau::arguments::{Colon, number_in, optional};
use crate::script::luau::host::Host;

const STEPS_PER_HEX: usize = 8;
const BYTES_PER_HEX: usize = 48;

/// The path from its start to its goal, with its cost. `cost_of` gives `None` for a hex that cannot be entered.
fn search(
    lua: &Lua,
    host: &Host,
    [starts, goals]: [&HexSet; 2],
    cost_of: impl Fn(Coord) -> Result<Option<f64>>,
) -> Result<Option<(Vec<Coord>, f64)>> {
    let mut memory = host.budget.reserve(lua, BYTES_PER_HEX * starts.len())?;
    let starts = coords_of(host, starts)?;
    let mut came_from: FxHashMap<_, _> = starts.iter().map(|at| (*at, *at)).collect();
    // The bits of numbers that are not negative sort as the numbers do.
    let mut frontier: BinaryHeap<_> = starts.into_iter().map(|at| Reverse((0.0_f64.to_bits(), at))).collect();
    while let Some(Reverse((spent, at))) = frontier.pop() {
        let spent = f64::from_bits(spent);
        if goals.contains(at) {
            let previous = |at: &Coord| came_from.get(at).copied().filter(|previous| previous != at);
            let mut path: Vec<_> = std::iter::successors(Some(at), previous).collect();
            path.reverse();
            return Ok(Some((path, spent)));
        }
        host.budget.spend(STEPS_PER_HEX)?;
        memory.grow_to(lua, BYTES_PER_HEX * came_from.len())?;
        for next in host.grid.neighbours(at) {
            if came_from.contains_key(&next) {
                continue;
            }
            came_from.insert(next, at);
            if let Some(cost) = cost_of(next)? {
                frontier.push(Reverse(((spent + cost).to_bits(), next)));
            }
        }
    }
    Ok(None)
}

/// The path as a set, as a list of `{column, row}`, and its cost. All three are nil if there is no path.
type Found = (Option<Hexes>, Option<Table>, Option<f64>);

fn path(lua: &Lua, host: &Rc<Host>, (_, from, to, cost): (Colon, Value, Value, Value)) -> Result<Found> {
    let ends = [&set_of(&from, "the start")?, &set_of(&to, "the goal")?];
    let found = if let Some(function) = cost.as_function() {
        search(lua, host, ends, |at| {
            let cost: Value = function.call((at.column, at.row))?;
            if cost.as_boolean() == Some(false) {
                return Ok(None);
            }
            optional(&cost, |cost| number_in(cost, "a hex's cost", 0.0..=1e9))
        })?
    } else {
        let within =
            optional(&cost, |within| set_of(within, "the third argument, unless it is a function,"))?;
        search(lua, host, ends, |at| {
            Ok(within.as_ref().is_none_or(|within| within.contains(at)).then_some(1.0))
        })?
    };
    let Some((path, cost)) = found else { return Ok((None, None, None)) };
    let list = lua.create_sequence_from(path.iter().map(|at| [at.column, at.row]))?;
    Ok((Some(Hexes::new(lua, host, HexSet::of(host.grid, path))?), Some(list), Some(cost)))
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, map: &Table) -> Result<()> {
    host.define(lua, map, "path", path)
}
