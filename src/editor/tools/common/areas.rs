//! The hexes that a tool covers. A hex may come more than once.

use super::settings::ShapeKind;
use crate::grid::{Coord, Grid, Hex, HexSet, Point};
use crate::map::{HexKind, LayerIndex, Map, Plane};

/// A round brush drawn along `way`, whose hexes follow one another.
pub(crate) fn brushed(grid: Grid, way: impl IntoIterator<Item = Hex>, radius: u32) -> Vec<Coord> {
    let mut way = way.into_iter();
    let first = way.next().into_iter().flat_map(|centre| centre.range(radius));
    // After one step, all that is new lies on the rim.
    first.chain(way.flat_map(|centre| centre.ring(radius))).filter_map(|hex| grid.coord(hex)).collect()
}

pub(crate) fn stroke(grid: Grid, points: &[Hex], radius: u32) -> Vec<Coord> {
    let legs = points.windows(2).flat_map(|leg| leg[0].line_to(leg[1]).skip(1));
    brushed(grid, points.first().copied().into_iter().chain(legs), radius)
}

/// The hexes of a block of columns and rows that pass `test`. Far outside the map there is nothing to find.
fn within(grid: Grid, corners: [[i32; 2]; 2], test: impl Fn(Hex) -> bool) -> Vec<Coord> {
    let span = |axis: usize, side: u32, wraps: bool| {
        let (low, high) = (corners[0][axis].min(corners[1][axis]), corners[0][axis].max(corners[1][axis]));
        if wraps { low..=high.min(low + 2 * side as i32) } else { low.max(0)..=high.min(side as i32 - 1) }
    };
    let (columns, rows) = (span(0, grid.width(), grid.wrap().x()), span(1, grid.height(), grid.wrap().y()));
    let hexes = rows.flat_map(|row| columns.clone().map(move |column| grid.hex_of_offset([column, row])));
    hexes.filter(|hex| test(*hex)).filter_map(|hex| grid.coord(hex)).collect()
}

/// A hexagon or a ring is drawn from its centre, and a rectangle from its corner.
pub(crate) fn figure(grid: Grid, figure: ShapeKind, [from, to]: [Hex; 2]) -> Vec<Coord> {
    let (reach, centre) = (from.distance_to(to), grid.offset(from));
    match figure {
        ShapeKind::Rectangle => within(grid, [centre, grid.offset(to)], |_| true),
        ShapeKind::Ring => from.ring(reach as u32).filter_map(|hex| grid.coord(hex)).collect(),
        ShapeKind::Hexagon => within(grid, [-reach, reach].map(|by| centre.map(|place| place + by)), |hex| {
            hex.distance_to(from) <= reach
        }),
    }
}

/// The loop through `points`, and all that it encloses.
pub(crate) fn lasso(grid: Grid, points: &[Hex]) -> Vec<Coord> {
    let (layout, closed) = (grid.layout(), [points, &points[..1]].concat());
    // Along a line of hexes that has one height on screen, once flat tops are laid on their side.
    let upright = |hex: Hex| {
        if layout.is_pointy() {
            layout.centre(hex)
        } else {
            Point::new(layout.centre(hex).y, layout.centre(hex).x)
        }
    };
    let line_of = |hex: Hex| if layout.is_pointy() { hex.y } else { hex.x };
    let mut crossings = std::collections::BTreeMap::<i32, Vec<f32>>::new();
    for [from, to] in closed.array_windows().copied() {
        for line in line_of(from).min(line_of(to))..line_of(from).max(line_of(to)) {
            let part = (line - line_of(from)) as f32 / (line_of(to) - line_of(from)) as f32;
            crossings.entry(line).or_default().push(upright(from).lerp(upright(to), part).x);
        }
    }
    let mut hexes = stroke(grid, &closed, 0);
    for (line, mut places) in crossings {
        places.sort_by(f32::total_cmp);
        let hex = |along: i32| if layout.is_pointy() { Hex::new(along, line) } else { Hex::new(line, along) };
        let along = |place: f32| (place - upright(hex(0)).x) / crate::grid::SQRT_3;
        let inside = places
            .as_chunks()
            .0
            .iter()
            .flat_map(|[start, end]| along(*start).ceil() as i32..=along(*end).floor() as i32);
        hexes.extend(inside.filter_map(|along| grid.coord(hex(along))));
    }
    hexes
}

/// The hexes that `matches`: all of them, or those joined to `start`.
fn matching(
    map: &Map,
    layer: LayerIndex,
    start: Coord,
    everywhere: bool,
    matches: impl Fn(&HexKind) -> bool,
) -> HexSet {
    let matches: Vec<_> = map.kinds().iter().map(|kind| matches(kind)).collect();
    let test = |place| map.layer(layer).matching(place, &matches);
    if everywhere { HexSet::by_chunk(map.grid(), test) } else { HexSet::flood_fill(map.grid(), start, test) }
}

/// Those that are like `start` in `plane`, and in state below ground or terrain above.
pub(crate) fn alike(map: &Map, layer: LayerIndex, start: Coord, plane: Plane, everywhere: bool) -> HexSet {
    let ground = if map.layer(layer).is_underground() { Plane::State } else { Plane::Terrain };
    let model = &map.hex(layer, start).content;
    matching(map, layer, start, everywhere, |kind| {
        [plane, ground].iter().all(|it| kind.content[*it] == model[*it])
    })
}

/// A whole cave. Above ground, a whole land or sea.
pub(crate) fn network(map: &Map, layer: LayerIndex, start: Coord) -> HexSet {
    match map.layer(layer).is_underground() {
        true => matching(map, layer, start, false, |kind| kind.hollow),
        false => matching(map, layer, start, false, |kind| kind.water == map.hex(layer, start).water),
    }
}
