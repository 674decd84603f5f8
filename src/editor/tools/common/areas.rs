//! The sets of hexes that tools cover: strokes, rectangles and alike hexes. A list may hold a hex more than once.

use crate::grid::{Coord, Grid, Hex, HexSet};
use crate::map::{HexKind, LayerIndex, Map, Plane};

/// The hexes under a round brush that is drawn along `path`, in which each hex is a neighbour of the one before.
pub(crate) fn brushed(grid: Grid, path: impl IntoIterator<Item = Hex>, radius: u32) -> Vec<Coord> {
    let mut path = path.into_iter();
    let first = path.next().into_iter().flat_map(|centre| centre.range(radius));
    // After a move of one hex, all the newly covered hexes lie on the brush's rim.
    first.chain(path.flat_map(|centre| centre.ring(radius))).filter_map(|hex| grid.coord(hex)).collect()
}

/// The hexes under a round brush that is drawn in straight lines from point to point.
pub(crate) fn stroke(grid: Grid, points: &[Hex], radius: u32) -> Vec<Coord> {
    let legs = points.windows(2).flat_map(|leg| leg[0].line_to(leg[1]).skip(1));
    brushed(grid, points.first().copied().into_iter().chain(legs), radius)
}

/// The hexes that pass `test` in a block of columns and rows. The block is first clipped to the map, or to two turns
/// round a map that wraps.
pub(crate) fn in_block(grid: Grid, corners: [[i32; 2]; 2], test: impl Fn(Hex) -> bool) -> Vec<Coord> {
    let span = |axis: usize, side: u32, wraps: bool| {
        let low = corners[0][axis].min(corners[1][axis]);
        let high = corners[0][axis].max(corners[1][axis]);
        if wraps { low..=high.min(low + 2 * side as i32) } else { low.max(0)..=high.min(side as i32 - 1) }
    };
    let columns = span(0, grid.width(), grid.wrap().x());
    let rows = span(1, grid.height(), grid.wrap().y());
    let hexes = rows.flat_map(|row| columns.clone().map(move |column| grid.hex_of_offset([column, row])));
    hexes.filter(|hex| test(*hex)).filter_map(|hex| grid.coord(hex)).collect()
}

pub(crate) fn rectangle(grid: Grid, corners: [Hex; 2]) -> Vec<Coord> {
    in_block(grid, corners.map(|corner| grid.offset(corner)), |_| true)
}

/// How far a search for matching hexes goes.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    /// Only the hexes that are joined to the start through other matching hexes are found.
    Connected,
    WholeLayer,
}

pub(crate) fn matching(
    map: &Map,
    layer: LayerIndex,
    start: Coord,
    extent: Extent,
    matches: impl Fn(&HexKind) -> bool,
) -> HexSet {
    let matches: Vec<_> = map.kinds().iter().map(|kind| matches(kind)).collect();
    let test = |chunk| map.layer(layer).matching(chunk, &matches);
    match extent {
        Extent::Connected => HexSet::flood_fill(map.grid(), start, test),
        Extent::WholeLayer => HexSet::by_chunk(map.grid(), test),
    }
}

/// The hexes that have the same value in `plane` as `start`, and also its state below ground or its terrain above.
pub(crate) fn alike(map: &Map, layer: LayerIndex, start: Coord, plane: Plane, extent: Extent) -> HexSet {
    let ground = if map.layer(layer).is_underground() { Plane::State } else { Plane::Terrain };
    let model = &map.hex(layer, start).content;
    matching(map, layer, start, extent, |kind| {
        kind.content[plane] == model[plane] && kind.content[ground] == model[ground]
    })
}

/// The hexes that have the same state below ground, or terrain above, as `start`, where the hexes of `wall` are like no other.
pub(crate) fn alike_outside(
    map: &Map,
    layer: LayerIndex,
    start: Coord,
    wall: &HexSet,
    extent: Extent,
) -> HexSet {
    let ground = if map.layer(layer).is_underground() { Plane::State } else { Plane::Terrain };
    let open = alike(map, layer, start, ground, extent).combine(wall, |alike, wall| alike & !wall);
    match extent {
        Extent::Connected if open.contains(start) => {
            HexSet::flood_fill(map.grid(), start, |chunk| open.bits(chunk))
        }
        Extent::Connected => HexSet::new(map.grid()),
        Extent::WholeLayer => open,
    }
}
