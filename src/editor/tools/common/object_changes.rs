//! Giving one value, such as an owner, to all the selected objects that can have it.
//!
//! Under a symmetry the partners get the value too, and a partner's owner is the counterpart of the new one. A name,
//! and a label's look, are given only to what is selected.

use std::sync::Arc;

use super::object_group::{EditedObjects, Member, ObjectGroup};
use super::operation::ObjectChange;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Object, PropertyChange};

/// The inspector's count makes a stack of at most this many like units.
pub(crate) const MAX_COUNT: u32 = 999;

impl ObjectGroup<'_> {
    pub fn change(&self, change: &ObjectChange) -> EditedObjects {
        let copy_of = |member: &Member| Object::clone(&member.object);
        match change {
            ObjectChange::Name(name) => {
                let edited = self.rewrite("", |member| {
                    member.is_selected.then(|| Object { name: name.clone(), ..copy_of(member) })
                });
                // Steps join only if their names are equal, so this one must not quote the name that is being typed.
                EditedObjects { undo_name: "Change the name".into(), ..edited }
            }
            ObjectChange::Kind(class, kind) => self.rewrite("Change the kind of", |member| {
                (member.object.class == *class).then(|| Object { kind: kind.clone(), ..copy_of(member) })
            }),
            ObjectChange::Property(change) => self.change_property(change),
            ObjectChange::Owner(owner) => self.change_owner(owner),
            ObjectChange::Layer(layer) => self.change_layer(layer),
            ObjectChange::Hex(at) => self.change_hex(*at),
            ObjectChange::Level(level) => self.rewrite("Change the level of", |member| {
                let highest = member.object.highest_level(self.map.rules())?;
                Some(Object { level: (*level).clamp(1, highest.max(1)), ..copy_of(member) })
            }),
            ObjectChange::Hp(hp) => self.rewrite("Change the HP of", |member| {
                member.object.has_hp().then(|| Object { hp: *hp, ..copy_of(member) })
            }),
            ObjectChange::Look(change) => {
                self.rewrite(&format!("Change the {} of", change.part()), |member| {
                    let is_changed = member.is_selected && member.object.class == Class::Label;
                    is_changed.then(|| Object { look: member.object.look.with(*change), ..copy_of(member) })
                })
            }
            ObjectChange::Count(count) => self.change_count((*count).clamp(1, MAX_COUNT) as usize),
        }
    }

    fn change_property(&self, change: &PropertyChange) -> EditedObjects {
        let mut of_copies = rustc_hash::FxHashMap::default();
        self.rewrite(&format!("Change the {} of", change.key), |Member { object, copy, .. }| {
            if !change.is_for(self.map.rules(), object.holder()) {
                return None;
            }
            let adapt = || copy.adapt_change(self.map, object.holder(), change);
            let mut changed = Object::clone(object);
            of_copies.entry(copy.number).or_insert_with(adapt).apply_to(&mut changed.properties);
            Some(changed)
        })
    }

    fn change_owner(&self, owner: &PlayerId) -> EditedObjects {
        let mut counterparts = rustc_hash::FxHashMap::default();
        self.rewrite("Change the owner of", |Member { object, copy, .. }| {
            let owner = counterparts.entry(copy.number).or_insert_with(|| copy.counterpart(self.map, owner));
            let takes_owner = object.takes_owner(self.selected.len() == 1);
            takes_owner.then(|| Object { owner: owner.clone(), ..Object::clone(object) })
        })
    }

    fn change_layer(&self, id: &Id) -> EditedObjects {
        if let Err(error) = self.map.require_layer(id) {
            return self.refuse(format!("Not possible: {error}"));
        }
        self.rewrite("Change the layer of", |member| {
            Some(Object { layer: id.clone(), ..Object::clone(&member.object) })
        })
    }

    fn change_hex(&self, at: Coord) -> EditedObjects {
        let grid = self.map.grid();
        if let Err(error) = grid.check(at) {
            return self.refuse(format!("Not possible: {error}"));
        }
        let first = self.own().next().map_or(at, |object| object.at);
        self.shift(grid.hex(at) - grid.hex(first))
    }

    /// New units are copies of the selected one, but for its name. Units without a name are the first to be removed.
    fn change_count(&self, count: usize) -> EditedObjects {
        let mut removed = Vec::new();
        let mut added = Vec::new();
        let mut copies_done = Vec::new();
        for Member { object: unit, copy, .. } in &self.members {
            if unit.class != Class::Unit || copies_done.contains(&copy.number) {
                continue;
            }
            copies_done.push(copy.number);
            let mut others: Vec<_> = self.map.like_units(unit).filter(|other| *other != unit).collect();
            others.sort_by_key(|other| (other.name.is_empty(), !self.selected.contains(other)));
            removed.extend(others.iter().skip(count - 1).map(|other| Arc::clone(other)));
            let copy = Object { id: Id::NONE, name: String::new(), ..Object::clone(unit) };
            added.extend(std::iter::repeat_n(copy, (count - 1).saturating_sub(others.len())));
        }
        let mut map = self.map.clone();
        map.objects.replace(&removed, &[]);
        map.add_objects(added);
        // This is a new set even if it is equal to the old, which tells the document that the step is about it.
        let selected = self.selected.still_on(&map).iter().cloned().collect();
        EditedObjects { undo_name: "Change the count of a stack".into(), ..self.result("", map, selected) }
    }
}
