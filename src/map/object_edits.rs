//! Adding objects to a map and removing them, so that ids stay unique and each player keeps one start.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::links::generated_id;
use super::{Class, LayerIndex, Map, Object};
use crate::grid::Coord;
use crate::id::Id;

impl Map {
    /// Returns hexes to their layer's default, and removes the objects on them.
    pub fn clear(&mut self, layer: LayerIndex, hexes: impl IntoIterator<Item = Coord>) {
        let hexes: Vec<_> = hexes.into_iter().collect();
        for &at in &hexes {
            self.remove_objects(layer, at);
            self.set_cell(layer, at, self.layers[layer].blank);
        }
        self.edit_each_custom_plane(layer, |plane| {
            for &at in &hexes {
                plane.set_value(at, None);
            }
        });
    }

    /// Adds objects to the map.
    ///
    /// A unit or a city whose id is missing or taken gets a new one, made from its kind, its owner and its position,
    /// so that two people who edit copies of one map do not pick the same id. A player's start replaces their old
    /// one.
    pub fn add_objects(&mut self, objects: Vec<Object>) {
        self.add_and_list_objects(objects);
    }

    /// Does the same as [`Map::add_objects`], and returns the objects with their ids, in their order. Of several starts
    /// for one player, only the first is added.
    pub fn add_and_list_objects(&mut self, mut objects: Vec<Object>) -> Vec<Arc<Object>> {
        let is_owned_start = |object: &Object| object.class == Class::Start && !object.owner.is_none();
        let mut players_with_start = FxHashSet::default();
        objects.retain(|object| !is_owned_start(object) || players_with_start.insert(object.owner.clone()));
        let mut old_starts = Vec::new();
        if !players_with_start.is_empty() {
            let is_replaced = |old: &Object| is_owned_start(old) && players_with_start.contains(&old.owner);
            old_starts.extend(self.objects.iter().filter(|old| is_replaced(old)).cloned());
        }
        self.relink_copies(&mut objects);
        self.give_free_ids(&mut objects);
        let added: Vec<_> = objects.into_iter().map(Arc::new).collect();
        self.objects.replace(&old_starts, &added);
        added
    }

    /// Gives a new id to each unit or city of `objects` whose id is missing or taken.
    fn give_free_ids(&self, objects: &mut [Object]) {
        if !objects.iter().any(|object| object.class.has_id()) {
            return;
        }
        let mut taken: FxHashSet<_> = self.objects.iter().map(|object| object.id.clone()).collect();
        taken.insert(Id::NONE);
        // The units of one stack all try the same sequence of ids, so each unit continues where the previous one
        // stopped.
        let mut attempts = FxHashMap::default();
        for object in objects.iter_mut().filter(|object| object.class.has_id()) {
            while !taken.insert(object.id.clone()) {
                let stack = (object.at, object.layer.clone(), object.kind.clone(), object.owner.clone());
                let attempt = attempts.entry(stack).or_insert(0);
                object.id = generated_id(object, *attempt);
                *attempt += 1;
            }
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
