//! Import of Wesnoth's maps and scenarios. Caves go below ground, and all else on the surface.

mod map_data;
mod scenario;
mod terrain;

use std::path::Path;

use map_data::MapData;
use scenario::Scenario;
use terrain::{Ground, Table, lay_ground};

use super::{OpenedMap, Opener, Tally};
use crate::error::Result;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Object, Player, Region};
use crate::rules::SURFACE;
use crate::survey::areas;
use crate::text;

pub(super) fn read(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let text = text::read(path)?;
    let scenario = Scenario::parse(&text)?;
    let mut map_data = MapData::parse(&scenario.map_data, scenario.first_line)?;
    let (table, mut tally) = (Table::load()?, Tally::default());
    let (grid, mut map) = (map_data.grid, Map::new(map_data.grid, &opener.rules));
    let Ground { is_cave, notes } = lay_ground(&mut map, &map_data, &table);
    let (surface, floor) = (map.surface(), map.top_floor().unwrap_or(map.surface()));
    let layer_of = |at: Coord| if is_cave[grid.index(at)] { floor } else { surface };
    let is_open = |at: Coord, layer: LayerIndex| layer_of(at) == layer && map.hex(layer, at).passable;
    let mouths =
        areas(grid, |at| is_open(at, floor) && grid.neighbours(at).any(|next| is_open(next, surface)));
    let mouths: Vec<_> = mouths.filter(|_| floor != surface).map(|mouth| mouth[mouth.len() / 2]).collect();
    tally.add(
        "hexes of cave and wall were put on the first floor, under hills and mountains",
        is_cave.iter().filter(|it| **it).count(),
    );
    tally.add("entrances were added where a cave meets the open air", mouths.len());
    mouths.into_iter().for_each(|at| {
        map.objects.add(Object::new(Class::Connection, table.entrance.clone(), SURFACE.into(), at))
    });
    map_data.named.sort_by_key(|(name, _)| (name.len(), *name));
    let mut taken = rustc_hash::FxHashSet::default();
    for (name, at) in map_data.named {
        let layer = map.layer(layer_of(at)).id().clone();
        if name.bytes().all(|digit| digit.is_ascii_digit()) {
            let player = Player { id: PlayerId::new(&format!("player_{name}")), ..map.new_player([].iter()) };
            map.objects
                .add(Object { owner: player.id.clone(), ..Object::new(Class::Start, Id::NONE, layer, at) });
            if map.player(&player.id).is_none() {
                map.metadata_mut().players.push(player);
            }
        } else {
            let id = Id::from_name(name, "place", |id| taken.contains(id));
            taken.insert(id.clone());
            map.metadata_mut().regions.push(Region { id, layer, hexes: vec![at], ..Region::default() });
        }
    }
    map.metadata_mut().name = scenario.name.unwrap_or_else(|| super::stem(path).replace('_', " "));
    Ok(OpenedMap::imported(map, scenario.notes.into_iter().chain(notes).chain(tally.notes()).collect()))
}
