//! Imports Wesnoth's maps and scenarios.
//!
//! Wesnoth has one layer. Its caves go to the first floor below ground, and all else to the surface, with an entrance
//! wherever the two meet. There is no export.

mod map_data;
mod scenario;
mod terrain;

use std::path::Path;

use map_data::MapData;
use scenario::Scenario;
use terrain::{Ground, TerrainTable, paint_ground};

use super::{NoteCounts, OpenedMap, Opener};
use crate::error::Result;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Object, Player, Region};
use crate::rules::SURFACE;
use crate::survey::areas;
use crate::text;

/// Returns the layer that a hex of Wesnoth's map went to.
fn layer_of(map: &Map, ground: &Ground, at: Coord) -> LayerIndex {
    if ground.is_cave[map.grid().index(at)] {
        map.top_floor().unwrap_or(map.surface())
    } else {
        map.surface()
    }
}

/// Returns one hex for each stretch of cave that borders on the open air.
fn cave_mouths(map: &Map, ground: &Ground) -> Vec<Coord> {
    let surface = map.surface();
    let Some(floor) = map.top_floor().filter(|floor| *floor != surface) else { return Vec::new() };
    let grid = map.grid();
    let is_open = |at: Coord, layer: LayerIndex| {
        ground.is_cave[grid.index(at)] == (layer == floor) && map.hex(layer, at).passable
    };
    let stretches =
        areas(grid, |at| is_open(at, floor) && grid.neighbours(at).any(|next| is_open(next, surface)));
    stretches.map(|stretch| stretch[stretch.len() / 2]).collect()
}

/// Adds a start and its player for each hex that is named by a number, and a region for each other named hex.
fn add_named_hexes(map: &mut Map, ground: &Ground, mut named: Vec<(&str, Coord)>) {
    // Shorter names come first, so that side 2 comes before side 10.
    named.sort_by_key(|(name, _)| (name.len(), *name));
    let mut region_ids = rustc_hash::FxHashSet::default();
    for (name, at) in named {
        let layer = map.layer(layer_of(map, ground, at)).id().clone();
        if name.bytes().all(|digit| digit.is_ascii_digit()) {
            let player = Player { id: PlayerId::new(&format!("player_{name}")), ..map.new_player([].iter()) };
            map.objects
                .add(Object { owner: player.id.clone(), ..Object::new(Class::Start, Id::NONE, layer, at) });
            if map.player(&player.id).is_none() {
                map.metadata_mut().players.push(player);
            }
        } else {
            let id = Id::from_name(name, "place", |id| region_ids.contains(id));
            region_ids.insert(id.clone());
            map.metadata_mut().regions.push(Region { id, layer, hexes: vec![at], ..Region::default() });
        }
    }
}

pub(super) fn read(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let text = text::read(path)?;
    let scenario = Scenario::parse(&text)?;
    let map_data = MapData::parse(&scenario.map_data, scenario.first_line)?;
    let table = TerrainTable::load()?;
    let mut map = Map::new(map_data.grid, &opener.rules);
    let ground = paint_ground(&mut map, &map_data, &table);

    let mut counts = NoteCounts::default();
    counts.add(
        "hexes of cave and wall were put on the first floor, under hills and mountains",
        ground.is_cave.iter().filter(|is_cave| **is_cave).count(),
    );
    let mouths = cave_mouths(&map, &ground);
    counts.add("entrances were added where a cave meets the open air", mouths.len());
    for at in mouths {
        map.objects.add(Object::new(Class::Connection, table.entrance.clone(), SURFACE.into(), at));
    }
    add_named_hexes(&mut map, &ground, map_data.named);
    map.metadata_mut().name = scenario.name.unwrap_or_else(|| super::stem(path).replace('_', " "));

    let mut notes = scenario.notes;
    notes.extend(ground.notes);
    notes.extend(counts.notes());
    Ok(OpenedMap::imported(map, notes))
}
