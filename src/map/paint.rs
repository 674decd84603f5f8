//! Putting a value on a hex, with all that must change along with it.
//!
//! The brush, the generator and the siege all change hexes through [`Paint`], so they agree on its side effects. For
//! example, a cave terrain hollows its rock, and a collapse removes the hex's terrain and extras.

use super::{Cell, Content, Layer, LayerIndex, Map, Plane};
use crate::grid::{CHUNK_SIDE, Coord, HexSet};
use crate::id::Id;
use crate::rules::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    /// Sets a plane, or adds to it if it is a set.
    Put(Plane, Id),
    /// Returns a plane to its default.
    Reset(Plane),
    /// Takes one member out of a set, or resets any other plane.
    Remove(Plane, Id),
}

impl Paint {
    #[cfg(test)]
    pub fn put(plane: Plane, id: impl Into<Id>) -> Self {
        Self::Put(plane, id.into())
    }

    /// What `content` becomes under this paint.
    fn applied_to(&self, content: &Content, layer: &Layer, rules: &Rules) -> Content {
        let mut content = content.clone();
        match self {
            Self::Put(plane, id) if plane.is_set() => content[*plane] = content[*plane].with(id.as_str()),
            Self::Remove(plane, id) if plane.is_set() => {
                content[*plane] = content[*plane].without(id.as_str());
            }
            Self::Remove(plane, _) => return Self::Reset(*plane).applied_to(&content, layer, rules),
            Self::Put(plane, id) => put(&mut content, *plane, id, layer, rules),
            Self::Reset(Plane::State) => set_state(&mut content, &layer.kind.state, rules),
            Self::Reset(plane) => {
                if layer.is_underground()
                    && (*plane == Plane::Terrain || *plane == Plane::Resource && holds_ore(&content, rules))
                {
                    content[Plane::Terrain] = Id::NONE;
                    content[Plane::Resource] = Id::NONE;
                }
                content[*plane] = Id::NONE;
            }
        }
        content
    }
}

fn holds_ore(content: &Content, rules: &Rules) -> bool {
    rules.terrains.find(content[Plane::Terrain].as_str()).is_some_and(|terrain| terrain.in_rock)
}

fn put(content: &mut Content, plane: Plane, id: &Id, layer: &Layer, rules: &Rules) {
    match plane {
        Plane::State => set_state(content, id, rules),
        Plane::Terrain if layer.is_underground() => set_cave_terrain(content, id, rules),
        Plane::Terrain => {
            // A resource that the new terrain cannot hold is removed, as fish are when their sea becomes land.
            let special = rules.resources.find(content[Plane::Resource].as_str());
            if special
                .zip(rules.terrains.find(id.as_str()))
                .is_some_and(|(special, terrain)| !terrain.can_hold(special))
            {
                content[Plane::Resource] = Id::NONE;
            }
            content[plane] = id.clone();
        }
        Plane::Resource => {
            if let Some(ore) = rules.resources.find(id.as_str()).filter(|ore| !ore.terrain.is_none()) {
                set_cave_terrain(content, &ore.terrain, rules);
            }
            content[plane] = id.clone();
        }
        Plane::Biome | Plane::Extras | Plane::Owner | Plane::Origin | Plane::Discovered => {
            content[plane] = id.clone();
        }
    }
}

fn set_state(content: &mut Content, id: &Id, rules: &Rules) {
    content[Plane::State] = id.clone();
    let Some(state) = rules.states.find(id.as_str()).filter(|state| !state.hollow) else { return };
    let collapsed = state.damage > 0;
    if collapsed || !holds_ore(content, rules) {
        content[Plane::Terrain] = Id::NONE;
        content[Plane::Resource] = Id::NONE;
    }
    content[Plane::Extras] = Id::NONE;
    if !collapsed {
        for plane in [Plane::Biome, Plane::Origin, Plane::Discovered] {
            content[plane] = Id::NONE;
        }
    }
}

/// If `terrain` is blocked, as water and magma are, removes the extras that have habitats but none on that terrain.
fn remove_drowned_extras(content: &mut Content, terrain: &Id, rules: &Rules) {
    let is_drowned = |extra: &&str| {
        let habitats = rules.extras.find(extra).map_or(&[][..], |extra| &extra.grows);
        !habitats.is_empty() && habitats.iter().all(|habitat| !habitat.on.contains(terrain))
    };
    if rules.terrains.find(terrain.as_str()).is_some_and(|terrain| terrain.blocked) {
        content[Plane::Extras] = Id::set(content[Plane::Extras].members().filter(|extra| !is_drowned(extra)));
    }
}

/// Sets an underground terrain. Ore may lie in solid rock, but any other terrain needs a hollow, and so makes one.
fn set_cave_terrain(content: &mut Content, id: &Id, rules: &Rules) {
    if content[Plane::Terrain] != *id {
        content[Plane::Resource] = Id::NONE;
        remove_drowned_extras(content, id, rules);
    }
    content[Plane::Terrain] = id.clone();
    let fits = |state: &crate::rules::State| state.hollow || state.damage == 0 && holds_ore(content, rules);
    if !rules.states.find(content[Plane::State].as_str()).is_some_and(fits) {
        content[Plane::State] = rules.siege.dug_state.clone();
    }
}

/// Replaces `old` by `new` in the cells of a row whose bits are set in `among`, and returns the bits of those that it
/// replaced. The loop has no branch, so that the compiler can vectorise it.
fn replace(row: &mut [Cell; CHUNK_SIDE as usize], among: u32, old: Cell, new: Cell) -> u32 {
    let mut replaced = 0;
    for (cell, bit) in row.iter_mut().zip((0..).map(|column| 1 << column)) {
        let hit = if *cell == old { among & bit } else { 0 };
        *cell = if hit == 0 { *cell } else { new };
        replaced |= hit;
    }
    replaced
}

impl Map {
    /// What `cell` becomes under `paint`.
    pub fn painted(&mut self, layer: LayerIndex, cell: Cell, paint: &Paint) -> Cell {
        let content = paint.applied_to(&self.kind(cell).content, &self.layers[layer], &self.rules);
        self.intern(layer, content)
    }

    pub fn paint(&mut self, layer: LayerIndex, hexes: impl IntoIterator<Item = Coord>, paint: &Paint) {
        self.remap(layer, hexes, |map, cell| map.painted(layer, cell, paint));
    }

    /// Does the same as [`Map::paint`], but a chunk at a time, which is much faster for many hexes.
    pub fn paint_set(&mut self, layer: LayerIndex, hexes: &HexSet, paint: &Paint) {
        const UNKNOWN: Cell = Cell(u32::MAX);
        let mut results = vec![UNKNOWN; self.kinds().len()];
        for (place, bits) in hexes.chunks() {
            let mut cells = self.layers[layer].read_chunk(place);
            let mut changes = 0;
            for (row, word) in cells.as_chunks_mut::<{ CHUNK_SIDE as usize }>().0.iter_mut().zip(bits) {
                let mut word = *word;
                while word != 0 {
                    // Each pass of the loop takes the first hex that is still to be painted, and paints all the hexes
                    // of the row that have its cell.
                    let old = row[word.trailing_zeros() as usize];
                    if results[old.index()] == UNKNOWN {
                        results[old.index()] = self.painted(layer, old, paint);
                    }
                    let new = results[old.index()];
                    word &= !replace(row, word, old, new);
                    changes |= old.0 ^ new.0;
                }
            }
            if changes != 0 {
                self.layers[layer].write_chunk(place, &cells);
            }
        }
    }
}
