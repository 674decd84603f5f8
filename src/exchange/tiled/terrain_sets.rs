//! Tiled's terrain sets, which give names such as "Forest" to the corners and edges of tiles.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;

/// A terrain's name is cut to this length, since the rest says nothing more about a tile.
const MAX_NAME_BYTES: usize = 200;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Terrain {
    pub name: String,
}

/// Tiled's files call a terrain set a Wang set, and its terrains colours.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WangSet {
    pub colors: Vec<Terrain>,
    /// Before Tiled 1.5, edges and corners had lists of their own.
    pub edgecolors: Vec<Terrain>,
    pub cornercolors: Vec<Terrain>,
    pub wangtiles: Vec<WangTile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WangTile {
    pub tileid: u32,
    /// The colours of the top edge, the top right corner and so on clockwise. They count from 1, and 0 is none.
    pub wangid: [u32; 8],
}

/// For each tile, the names of the terrains that fill at least half of it.
#[derive(Default)]
pub(super) struct TerrainNames(FxHashMap<u32, Vec<Rc<str>>>);

fn names(terrains: &[Terrain]) -> Vec<Rc<str>> {
    terrains
        .iter()
        .map(|terrain| terrain.name[..terrain.name.floor_char_boundary(MAX_NAME_BYTES)].into())
        .collect()
}

impl TerrainNames {
    pub fn of(&self, tile: u32) -> impl Iterator<Item = &str> {
        self.0.get(&tile).into_iter().flatten().map(|name| &**name)
    }

    fn add(&mut self, tile: u32, parts: &[Option<&Rc<str>>]) {
        for (index, part) in parts.iter().enumerate() {
            let is_main = 2 * parts.iter().filter(|other| *other == part).count() >= parts.len();
            if let Some(name) = part
                && is_main
                && !parts[..index].contains(part)
            {
                self.0.entry(tile).or_default().push(Rc::clone(name));
            }
        }
    }

    pub fn add_wang_set(&mut self, set: &WangSet) {
        let lists = [&set.edgecolors, &set.cornercolors]
            .map(|old| names(if old.is_empty() { &set.colors } else { old }));
        for tile in &set.wangtiles {
            let mut parts = Vec::new();
            // A set may colour only the edges, only the corners, or both.
            for (first, list) in lists.iter().enumerate() {
                let colours = tile.wangid[first..].iter().step_by(2);
                if colours.clone().any(|colour| *colour != 0) {
                    parts.extend(colours.map(|colour| list.get(colour.checked_sub(1)? as usize)));
                }
            }
            self.add(tile.tileid, &parts);
        }
    }

    /// Adds terrains in the form used before Tiled 1.5, in which a tile gives each of its four corners as an index into
    /// its tileset's list of terrains.
    pub fn add_old_terrains<'a>(
        &mut self,
        terrains: &[Terrain],
        tiles: impl Iterator<Item = (u32, &'a [i32])>,
    ) {
        let list = names(terrains);
        for (tile, corners) in tiles {
            let parts = corners.iter().take(4).map(|index| list.get(usize::try_from(*index).ok()?));
            self.add(tile, &parts.collect::<Vec<_>>());
        }
    }
}
