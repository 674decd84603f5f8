//! Adding objects to a map and removing them, so that ids stay unique and each player keeps one start.

use super::{Class, LayerIndex, Map, Object};
use crate::grid::Coord;
use crate::id::Id;

impl Map {
    /// Returns hexes to their default, with nothing on them.
    pub fn clear(&mut self, layer: LayerIndex, hexes: impl IntoIterator<Item = Coord>) {
        for at in hexes {
            self.remove_objects(layer, at);
            self.set_cell(layer, at, self.layers[layer].blank);
        }
    }

    /// A unit or a city whose id is missing or taken gets one made from what and where it is, so that two
    /// people who edit one map do not pick the same. A player's start replaces the one that they had.
    pub fn add_objects(&mut self, mut objects: Vec<Object>) {
        let mut started = rustc_hash::FxHashSet::default();
        objects
            .retain(|it| it.class != Class::Start || it.owner.is_none() || started.insert(it.owner.clone()));
        let needs_id = |object: &Object| matches!(object.class, Class::Unit | Class::City);
        let mut taken = rustc_hash::FxHashSet::default();
        if objects.iter().any(needs_id) {
            taken.extend(self.objects.iter().map(|object| object.id.clone()).chain([Id::NONE]));
        }
        for mut object in objects {
            let dice = crate::dice::Dice::new(object.at.key())
                .named(object.layer.as_str())
                .named(object.owner.as_str());
            let stem = if object.class == Class::City { "city" } else { object.kind.as_str() }.to_owned();
            let mut attempts =
                (0..).map(|attempt| Id::new(&format!("{stem}_{:06x}", dice.with(attempt).below(1 << 24))));
            while needs_id(&object) && !taken.insert(object.id.clone()) {
                object.id = attempts.next().unwrap_or_default();
            }
            if object.class == Class::Start && !object.owner.is_none() {
                let is_theirs = |other: &Object| other.class == Class::Start && other.owner == object.owner;
                let old: Vec<_> =
                    self.objects.iter().filter(|other| is_theirs(other)).map(|other| other.at).collect();
                old.into_iter().for_each(|at| _ = self.objects.remove_at(at, is_theirs));
            }
            self.objects.add(object);
        }
    }

    /// Removes the objects of one hex, with the connections that end on it.
    pub fn remove_objects(&mut self, layer: LayerIndex, at: Coord) {
        self.remove_objects_but(layer, at, |_| false);
    }

    pub(super) fn remove_objects_but(&mut self, layer: LayerIndex, at: Coord, spared: fn(&Object) -> bool) {
        if self.objects.at(at).is_empty() {
            return;
        }
        let doomed: Vec<_> =
            self.objects.at(at).iter().filter(|it| self.touches(it, layer) && !spared(it)).cloned().collect();
        self.objects.remove_at(at, |object| doomed.iter().any(|other| **other == *object));
    }
}
