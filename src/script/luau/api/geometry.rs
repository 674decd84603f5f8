//! Neighbours, distances and shapes. All of them cross the seams of a map that wraps.

use std::rc::Rc;

use mlua::{Function, Lua, Result, Table, Value};

use super::sets::{Hexes, MAX_DISTANCE, column_and_row, filter};
use crate::grid::{Coord, Grid, Hex, HexSet};
use crate::script::luau::arguments::{self, Colon, optional, whole, whole_in};
use crate::script::luau::host::Host;

type OneHex = (Colon, Value, Value);
type TwoHexes = (Colon, Value, Value, Value, Value);

/// The centre of a hex, in hex widths from that of hex (0, 0).
pub(super) fn position(grid: Grid, at: Coord) -> [f64; 2] {
    let Hex { x, y } = grid.hex(at);
    let (x, y) = (f64::from(x), f64::from(y));
    let line_spacing = 0.75_f64.sqrt();
    if grid.layout().is_pointy() { [x + y / 2.0, y * line_spacing] } else { [x * line_spacing, y + x / 2.0] }
}

fn neighbour(
    _: &Lua,
    host: &Rc<Host>,
    (_, column, row, direction, steps): TwoHexes,
) -> Result<(Option<u32>, Option<u32>)> {
    let from = host.grid.hex(host.coord(&column, &row)?);
    let direction = (whole(&direction, "the direction")?.rem_euclid(6) + 5) as usize % 6;
    let steps =
        optional(&steps, |steps| whole_in(steps, "the number of steps", -MAX_DISTANCE..=MAX_DISTANCE))?;
    Ok(column_and_row(host.grid.coord(from + Hex::NEIGHBORS_COORDS[direction] * steps.unwrap_or(1) as i32)))
}

/// A set from nothing, from a list of `{column, row}`, or from a test of every hex.
fn hexes(lua: &Lua, host: &Rc<Host>, (_, source): (Colon, Value)) -> Result<Hexes> {
    let mut set = HexSet::new(host.grid);
    if let Some(test) = source.as_function() {
        return filter(lua, host, &set.inverted(), test);
    }
    if !source.is_nil() {
        for pair in arguments::table(&source, "the list of hexes")?.sequence_values::<Value>() {
            let pair = pair?;
            let pair = arguments::table(&pair, "each hex of the list")?;
            host.budget.spend(4)?;
            set.insert(host.coord(&pair.raw_get(1)?, &pair.raw_get(2)?)?);
        }
    }
    Hexes::new(lua, host, set)
}

fn disc(lua: &Lua, host: &Rc<Host>, (_, column, row, radius): (Colon, Value, Value, Value)) -> Result<Hexes> {
    let (grid, centre) = (host.grid, host.coord(&column, &row)?);
    let radius = whole_in(&radius, "the radius", 0..=MAX_DISTANCE)? as u32;
    let disc_area = Hex::range_count(radius) as usize;
    host.budget.spend(2 * disc_area.min(grid.area()))?;
    let set = if disc_area < grid.area() {
        HexSet::of(grid, grid.hex(centre).range(radius).filter_map(|hex| grid.coord(hex)))
    } else {
        HexSet::of(grid, grid.coords().filter(|at| grid.distance(centre, *at) <= radius))
    };
    Hexes::new(lua, host, set)
}

/// The hexes on the straight line between two hexes. The arithmetic is exact, so ties fall the same way everywhere.
fn line(lua: &Lua, host: &Rc<Host>, (_, column, row, to_column, to_row): TwoHexes) -> Result<Hexes> {
    let (grid, from) = (host.grid, host.coord(&column, &row)?);
    let (start, end) = (grid.hex(from), grid.nearest_copy(from, host.coord(&to_column, &to_row)?));
    let length = start.unsigned_distance_to(end).max(1) as i32;
    host.budget.spend(8 * length as usize)?;
    let mut set = HexSet::of(grid, [from]);
    let (mut here, span) = (start, end - start);
    while here != end {
        // Of the neighbours that lead on, the next hex is the one that is nearest to the line.
        let onward =
            here.all_neighbors().into_iter().filter(|next| next.distance_to(end) < here.distance_to(end));
        let offset = |next: &Hex| ((next.x - start.x) * span.y - (next.y - start.y) * span.x).abs();
        here = onward.min_by_key(|next| (offset(next), grid.coord(*next).is_none())).unwrap_or(end);
        if let Some(at) = grid.coord(here) {
            set.insert(at);
        }
    }
    Hexes::new(lua, host, set)
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, map: &Table, library: &Table) -> Result<()> {
    // The iterator is made in Luau from a list, since making one here for each hex would be slow.
    host.define(lua, map, "neighbours", |lua, host, (_, column, row): OneHex| {
        let neighbours = host.grid.neighbours(host.coord(&column, &row)?);
        lua.create_sequence_from(neighbours.flat_map(|at| [at.column, at.row]))
    })?;
    let each_hex: Function = library.raw_get("each_hex")?;
    map.raw_set("neighbours", each_hex.call::<Function>(map.raw_get::<Function>("neighbours")?)?)?;
    host.define(lua, map, "neighbour", neighbour)?;
    host.define(lua, map, "distance", |_, host, (_, column, row, to_column, to_row): TwoHexes| {
        Ok(host.grid.distance(host.coord(&column, &row)?, host.coord(&to_column, &to_row)?))
    })?;
    host.define(lua, map, "position", |_, host, (_, column, row): OneHex| {
        let [x, y] = position(host.grid, host.coord(&column, &row)?);
        Ok((x, y))
    })?;
    host.define(lua, map, "all", |lua, host, _: Colon| {
        host.budget.spend(4 * host.chunk_count())?;
        Hexes::new(lua, host, HexSet::new(host.grid).inverted())
    })?;
    host.define(lua, map, "hex", |lua, host, (_, column, row): OneHex| {
        Hexes::new(lua, host, HexSet::of(host.grid, [host.coord(&column, &row)?]))
    })?;
    host.define(lua, map, "hexes", hexes)?;
    host.define(lua, map, "disc", disc)?;
    host.define(lua, map, "line", line)
}
