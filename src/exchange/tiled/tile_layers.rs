//! Turns the built-in planes of one layer into Tiled's tile layers.
//!
//! The tiles are chosen first, on one thread, since their order decides their gids. The layers are then encoded in parallel.

use rayon::prelude::*;

use super::layer_data;
use super::model::Layer;
use super::tileset_export::{TileSubject, TilesetBuilder};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Cell, LayerIndex, Map, Plane};

/// Returns, for each kind of hex in the map's table, the members of a plane in the order in which they are drawn. A
/// kind that the layer's `kind_counts` does not count has none.
fn plane_members(map: &Map, kind_counts: &[usize], plane: Plane) -> Vec<Vec<Id>> {
    let height = |id: &Id| plane.entry(map.rules(), id.as_str()).map(|entry| entry.look.shape.height());
    let mut by_kind = Vec::new();
    for (kind, count) in map.kinds().iter().zip(kind_counts) {
        let value = &kind.content[plane];
        let mut ids = if *count == 0 || value.is_none() {
            Vec::new()
        } else if plane.is_set() {
            value.members().map(Id::new).collect()
        } else {
            vec![value.clone()]
        };
        ids.sort_by_key(height);
        by_kind.push(ids);
    }
    by_kind
}

/// The planes that are not part of the ground, each with whether Tiled shows its layers at first.
const OVERLAID_PLANES: [(Plane, bool); 4] =
    [(Plane::Extras, true), (Plane::Owner, true), (Plane::Origin, false), (Plane::Discovered, false)];

/// The gids of one tile layer.
struct Gids {
    /// The gid for each kind of hex in the map's table. It is 0 for no tile, and for a line.
    by_kind: Vec<u32>,
    /// The hexes that have a line such as a road, whose tile depends on their neighbours. They are in reading order.
    lines: Vec<(Coord, u32)>,
}

impl Gids {
    /// Chooses the tiles for the member at `height` of each hex's `members` in `plane`.
    fn of_members(
        map: &Map,
        index: LayerIndex,
        (plane, members): (Plane, &[Vec<Id>]),
        height: usize,
        tiles: &mut TilesetBuilder<'_>,
    ) -> Self {
        let (grid, layer) = (map.grid(), map.layer(index));
        let is_line = |id: &Id| {
            plane == Plane::Extras
                && plane.entry(map.rules(), id.as_str()).is_some_and(|entry| entry.look.shape.is_line())
        };
        let has_line: Vec<_> = members.iter().map(|ids| ids.get(height).is_some_and(is_line)).collect();
        let mut needs_tile: Vec<_> = members.iter().map(|ids| ids.len() > height).collect();
        let mut gids = Self { by_kind: vec![0; members.len()], lines: Vec::new() };
        let mut cells = vec![Cell::default(); grid.width() as usize];
        for row in 0..grid.height() {
            layer.read_row(row, &mut cells);
            for (column, cell) in (0..).zip(&cells) {
                let kind = cell.index();
                if !needs_tile[kind] {
                    continue;
                }
                let id = &members[kind][height];
                if has_line[kind] {
                    let at = Coord::new(column, row);
                    let links = crate::art::line_links(grid, at, |next| {
                        members[layer.cell(next).index()].contains(id)
                    });
                    gids.lines.push((at, tiles.gid(TileSubject::Value { plane, id: id.clone(), links })));
                } else {
                    gids.by_kind[kind] = tiles.gid(TileSubject::Value { plane, id: id.clone(), links: 0 });
                    needs_tile[kind] = false;
                }
            }
        }
        gids
    }

    fn encode(&self, map: &Map, index: LayerIndex, layer: Layer) -> std::io::Result<Layer> {
        let mut lines = self.lines.iter().peekable();
        layer_data::encode(layer, |row, gids| {
            map.layer(index).look_up_run(Coord::new(0, row), &self.by_kind, gids);
            while let Some((at, gid)) = lines.next_if(|(at, _)| at.row == row) {
                gids[at.column as usize] = *gid;
            }
        })
    }
}

/// Returns the ground's tile layer, and for each other plane as many tile layers as one hex has members in it.
pub(super) fn tile_layers(
    map: &Map,
    index: LayerIndex,
    tiles: &mut TilesetBuilder<'_>,
) -> std::io::Result<Vec<Layer>> {
    let kind_counts = map.count_kinds(index);
    let named = |name: String| Layer {
        kind: "tilelayer".into(),
        name,
        width: map.grid().width(),
        height: map.grid().height(),
        ..Layer::default()
    };
    let mut grounds = Vec::new();
    for (kind, count) in map.kinds().iter().zip(&kind_counts) {
        grounds.push(if *count > 0 { tiles.ground(index, &kind.content) } else { 0 });
    }
    let mut layers = vec![(named("ground".into()), Gids { by_kind: grounds, lines: Vec::new() })];
    for (plane, is_shown) in OVERLAID_PLANES {
        let members = plane_members(map, &kind_counts, plane);
        // A plane that is shown gets a layer even if it is empty, so that it can be painted in Tiled.
        let layer_count = members.iter().map(Vec::len).fold(usize::from(is_shown), usize::max);
        for height in 0..layer_count {
            let name = if height == 0 { plane.id().into() } else { format!("{} {}", plane.id(), height + 1) };
            let layer = Layer {
                visible: is_shown,
                opacity: if plane == Plane::Extras { 1.0 } else { 0.25 },
                ..named(name)
            };
            layers.push((layer, Gids::of_members(map, index, (plane, &members), height, tiles)));
        }
    }
    layers.into_par_iter().map(|(layer, gids)| gids.encode(map, index, layer)).collect()
}
