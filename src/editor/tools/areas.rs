//! The hexes that a tool covers.

use crate::grid::{Coord, Grid, Hex};
use crate::map::{Map, Plane};
use crate::survey::flood;

/// A round brush drawn from `from` to `to`. A hex may come more than once. The brush reaches across a seam
/// only while its centre is on the map.
pub(super) fn stroke(grid: Grid, from: Hex, to: Hex, radius: u32) -> Vec<Coord> {
    let mut hexes = Vec::new();
    let mut was_on_map = None;
    for centre in from.line_to(to) {
        let on_map = grid.coord_within(centre).is_some();
        let fit = |hex| if on_map { grid.coord(hex) } else { grid.coord_within(hex) };
        // After one step, all that is new lies on the rim.
        match was_on_map.replace(on_map) == Some(on_map) {
            true => hexes.extend(centre.ring(radius).filter_map(fit)),
            false => hexes.extend(centre.range(radius).filter_map(fit)),
        }
    }
    hexes
}

/// The hexes joined to `start` that are like it in `plane`, and in state below ground or terrain above.
pub(super) fn alike(map: &Map, layer: usize, start: Coord, plane: Plane) -> Vec<Coord> {
    let ground = if map.layers()[layer].is_underground() { Plane::State } else { Plane::Terrain };
    let model = &map.hex(layer, start).content;
    let matches: Vec<_> = map
        .kinds()
        .iter()
        .map(|kind| [plane, ground].iter().all(|it| kind.content[*it] == model[*it]))
        .collect();
    let (grid, cells) = (map.grid(), &map.layers()[layer]);
    let (mut seen, mut hexes) = (vec![false; grid.area()], Vec::new());
    flood(grid, start, |at| {
        let claimed = !std::mem::replace(&mut seen[grid.index(at)], true) && matches[cells.cell(at).index()];
        hexes.extend(claimed.then_some(at));
        claimed
    });
    hexes
}
