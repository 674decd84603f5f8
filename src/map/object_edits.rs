//! Adding objects to a map and removing them, so that ids stay unique and each player keeps one start.

use rustc_hash::FxHashSet;

use super::{Class, LayerIndex, Map, Object};
use crate::dice::Dice;
use crate::grid::Coord;
use crate::id::Id;

/// An id for a unit or a city, which differs from one `attempt` to the next.
pub(crate) fn generated_id(object: &Object, attempt: u64) -> Id {
    let dice = Dice::new(object.at.key()).named(object.layer.as_str()).named(object.owner.as_str());
    let stem = if object.class == Class::City { "city" } else { object.kind.as_str() };
    Id::new(&format!("{stem}_{:06x}", dice.with(attempt).below(1 << 24)))
}

impl Map {
    /// Returns hexes to their layer's default, and removes the objects on them.
    pub fn clear(&mut self, layer: LayerIndex, hexes: impl IntoIterator<Item = Coord>) {
        for at in hexes {
            self.remove_objects(layer, at);
            self.set_cell(layer, at, self.layers[layer].blank);
        }
    }

    /// Adds objects to the map.
    ///
    /// A unit or a city whose id is missing or taken gets a new one, made from its kind, its owner and its position,
    /// so that two people who edit copies of one map do not pick the same id. A player's start replaces their old
    /// one.
    pub fn add_objects(&mut self, mut objects: Vec<Object>) {
        let is_owned_start = |object: &Object| object.class == Class::Start && !object.owner.is_none();
        let mut players_with_start = FxHashSet::default();
        objects.retain(|object| !is_owned_start(object) || players_with_start.insert(object.owner.clone()));
        let mut taken = FxHashSet::default();
        if objects.iter().any(|object| object.class.has_id()) {
            taken.extend(self.objects.iter().map(|object| object.id.clone()));
            taken.insert(Id::NONE);
        }
        for mut object in objects {
            if object.class.has_id() {
                let mut attempt = 0;
                while !taken.insert(object.id.clone()) {
                    object.id = generated_id(&object, attempt);
                    attempt += 1;
                }
            }
            if is_owned_start(&object) {
                let is_old_start =
                    |other: &Object| other.class == Class::Start && other.owner == object.owner;
                let hexes: Vec<_> =
                    self.objects.iter().filter(|other| is_old_start(other)).map(|other| other.at).collect();
                for at in hexes {
                    self.objects.remove_at(at, is_old_start);
                }
            }
            self.objects.add(object);
        }
    }

    /// Removes the objects of one hex, with the connections that end on it.
    pub fn remove_objects(&mut self, layer: LayerIndex, at: Coord) {
        self.remove_objects_but(layer, at, |_| false);
    }

    pub(super) fn remove_objects_but(&mut self, layer: LayerIndex, at: Coord, is_kept: fn(&Object) -> bool) {
        if self.objects.at(at).is_empty() {
            return;
        }
        let removed: Vec<_> = self
            .objects
            .at(at)
            .iter()
            .filter(|object| self.touches(object, layer) && !is_kept(object))
            .cloned()
            .collect();
        self.objects.remove_at(at, |object| removed.iter().any(|other| **other == *object));
    }
}
