//! The sets of hexes that tools cover: strokes, rectangles and alike hexes. A list may hold a hex more than once.

use crate::grid::{ChunkBits, ChunkCoord, Coord, Grid, Hex, HexSet};
use crate::id::Id;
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
    search(map.grid(), start, extent, |chunk| map.layer(layer).matching(chunk, &matches))
}

fn search(grid: Grid, start: Coord, extent: Extent, test: impl Fn(ChunkCoord) -> ChunkBits) -> HexSet {
    match extent {
        Extent::Connected => HexSet::flood_fill(grid, start, test),
        Extent::WholeLayer => HexSet::by_chunk(grid, test),
    }
}

/// The plane that says what a layer's ground is: the state below ground, and the terrain above.
fn ground_plane(map: &Map, layer: LayerIndex) -> Plane {
    if map.layer(layer).is_underground() { Plane::State } else { Plane::Terrain }
}

/// The hexes that have the same value in `plane` as `start`, and also its state below ground or its terrain above.
pub(crate) fn alike(map: &Map, layer: LayerIndex, start: Coord, plane: Plane, extent: Extent) -> HexSet {
    let ground = ground_plane(map, layer);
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
    let ground = ground_plane(map, layer);
    let open = alike(map, layer, start, ground, extent).combine(wall, |alike, wall| alike & !wall);
    match extent {
        Extent::Connected if open.contains(start) => {
            HexSet::flood_fill(map.grid(), start, |chunk| open.bits(chunk))
        }
        Extent::Connected => HexSet::new(map.grid()),
        Extent::WholeLayer => open,
    }
}

/// The hexes that have the same value as `start` on a plane that a mod adds. If `start` is not painted, they must also
/// have its ground, so that a fill stays in its cave or on its island.
pub(crate) fn alike_on_custom_plane(
    map: &Map,
    layer: LayerIndex,
    start: Coord,
    id: &Id,
    extent: Extent,
) -> HexSet {
    let ground = ground_plane(map, layer);
    let Some(plane) = map.layer(layer).custom_planes.get(id) else {
        return alike(map, layer, start, ground, extent);
    };
    let (code, model) = (plane.code(start), &map.hex(layer, start).content[ground]);
    let has_ground: Vec<_> =
        map.kinds().iter().map(|kind| code.is_painted() || kind.content[ground] == *model).collect();
    search(map.grid(), start, extent, |chunk| {
        let (of_ground, of_plane) =
            (map.layer(layer).matching(chunk, &has_ground), plane.matching(chunk, |other| other == code));
        std::array::from_fn(|row| of_ground[row] & of_plane[row])
    })
}

/// The hexes that look like `start`: by the plane of a mod that is shown, or else by their terrain.
pub(crate) fn alike_in_view(
    map: &Map,
    layer: LayerIndex,
    start: Coord,
    shown_plane: Option<&Id>,
    extent: Extent,
) -> HexSet {
    match shown_plane {
        Some(plane) => alike_on_custom_plane(map, layer, start, plane, extent),
        None => alike(map, layer, start, Plane::Terrain, extent),
    }
}
