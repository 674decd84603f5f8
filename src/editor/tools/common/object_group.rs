//! The objects that an edit of the selected objects reaches, and the result of such an edit.
//!
//! An edit leaves out each object that touches a locked layer. Under a symmetry it also reaches the partners of the
//! selected objects: those of the same kind, on the same layer, at the images of their hexes. No object is reached
//! twice, so two partners that are both selected move as mirror images, and not side by side.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pen::SymmetryCopy;
use crate::grid::{Coord, Isometry};
use crate::map::{LayerIndex, Map, Object, ObjectSet};
use crate::text::counted;

/// One object that an edit reaches.
pub(crate) struct Member {
    pub object: Arc<Object>,
    /// The copy of the symmetry that the object belongs to. The user's own is number 0.
    pub copy: SymmetryCopy,
    pub is_selected: bool,
}

pub(crate) struct ObjectGroup<'a> {
    /// The map before the edit.
    pub map: &'a Map,
    pub selected: &'a ObjectSet,
    pub members: Vec<Member>,
    /// The selected objects that a lock keeps from being members.
    held_back: Vec<Arc<Object>>,
    locked_layers: Vec<LayerIndex>,
}

/// The map and the selected objects as an edit leaves them.
pub(crate) struct EditedObjects {
    pub map: Map,
    pub selected: ObjectSet,
    pub undo_name: String,
    pub warning: Option<String>,
}

impl<'a> ObjectGroup<'a> {
    /// `locked` has an entry for each layer. Of selected partners, the one nearest to `grabbed` is the user's own.
    pub fn new(
        map: &'a Map,
        selected: &'a ObjectSet,
        locked: &[bool],
        isometries: &[Isometry],
        grabbed: Coord,
    ) -> Self {
        let locked_layers = map.layer_indices().filter(|layer| locked[*layer]).collect();
        let mut group = Self { map, selected, members: Vec::new(), held_back: Vec::new(), locked_layers };
        let mut free = Vec::with_capacity(selected.len());
        for object in selected.iter().cloned() {
            if group.is_locked(&object) {
                group.held_back.push(object);
            } else {
                free.push(object);
            }
        }
        if let [isometry] = *isometries {
            let copy = SymmetryCopy { number: 0, isometry };
            group.members =
                free.into_iter().map(|object| Member { object, copy, is_selected: true }).collect();
        } else {
            free.sort_by_cached_key(|object| map.grid().distance(object.at, grabbed));
            group.members = with_partners(map, selected, &free, isometries);
        }
        group
    }

    pub fn is_locked(&self, object: &Object) -> bool {
        self.locked_layers.iter().any(|layer| self.map.touches(object, *layer))
    }

    /// The members that are the user's own, and not their partners.
    pub fn own(&self) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.members.iter().filter(|member| member.copy.number == 0).map(|member| &member.object)
    }

    /// Replaces each member for which `change` gives a new object. `verb` begins the name of the undo step.
    pub fn rewrite(&self, verb: &str, mut change: impl FnMut(&Member) -> Option<Object>) -> EditedObjects {
        let mut selected = self.held_back.clone();
        let mut removed = Vec::with_capacity(self.members.len());
        let mut added = Vec::with_capacity(self.members.len());
        let mut refused = 0;
        for member in &self.members {
            let mut result = &member.object;
            match change(member) {
                Some(new) if self.is_locked(&new) => refused += 1,
                Some(new) => {
                    removed.push(Arc::clone(&member.object));
                    added.push(Arc::new(new));
                    result = &added[added.len() - 1];
                }
                None => {}
            }
            if member.is_selected {
                selected.push(Arc::clone(result));
            }
        }
        let mut map = self.map.clone();
        map.objects.replace(&removed, &added);
        let mut edited = self.result(verb, map, selected.into_iter().collect());
        if refused > 0 {
            edited.warning =
                Some("That layer is locked or hidden. Unlock or show it in the Layers panel".into());
        }
        edited
    }

    pub fn delete(&self, verb: &str) -> EditedObjects {
        let removed: Vec<_> = self.members.iter().map(|member| Arc::clone(&member.object)).collect();
        let mut map = self.map.clone();
        map.objects.replace(&removed, &[]);
        self.result(verb, map, self.held_back.iter().cloned().collect())
    }

    /// The result of an edit that has made `map`, with a warning if a lock has held some objects back.
    pub fn result(&self, verb: &str, map: Map, selected: ObjectSet) -> EditedObjects {
        let one = "object was not changed, because it is on a locked or hidden layer, or leads to one";
        let many = "objects were not changed, because they are on locked or hidden layers, or lead to them";
        let warning = (!self.held_back.is_empty()).then(|| counted(self.held_back.len(), one, many));
        EditedObjects {
            map,
            selected,
            undo_name: format!("{verb} {}", self.selected.title(self.map)),
            warning,
        }
    }

    /// The result of an edit that is refused for `reason`.
    pub fn refuse(&self, reason: impl Into<String>) -> EditedObjects {
        let unchanged = self.result("Keep", self.map.clone(), self.selected.clone());
        EditedObjects { warning: Some(reason.into()), ..unchanged }
    }
}

/// Makes a member of each object of `in_order` that is not an earlier one's partner, and of each of its partners.
fn with_partners(
    map: &Map,
    selected: &ObjectSet,
    in_order: &[Arc<Object>],
    isometries: &[Isometry],
) -> Vec<Member> {
    let mut members = Vec::new();
    // Objects are told apart by value, since the selected ones may be copies of those that the map holds.
    let mut taken_as_partners = BTreeSet::new();
    let mut own_stacks = FxHashSet::default();
    // A stack is known by the address of its first object. This counts how many of it have been given out.
    let mut given_out = FxHashMap::default();
    for object in in_order {
        if taken_as_partners.contains(object) {
            continue;
        }
        own_stacks.insert(map.alike_on(object.at, object).as_ptr());
        let own = SymmetryCopy { number: 0, isometry: isometries[0] };
        members.push(Member { object: Arc::clone(object), copy: own, is_selected: true });
        let mut images = vec![object.at];
        for (number, isometry) in isometries.iter().copied().enumerate().skip(1) {
            let Some(image) = isometry.coord(map.grid(), object.at).filter(|at| !images.contains(at)) else {
                continue;
            };
            images.push(image);
            let stack = map.alike_on(image, object);
            if stack.is_empty() || own_stacks.contains(&stack.as_ptr()) {
                continue;
            }
            // Partners are given out from the top of a stack, which is where a click takes from.
            let count: &mut usize = given_out.entry(stack.as_ptr()).or_default();
            if let Some(partner) = stack.iter().rev().nth(*count) {
                *count += 1;
                taken_as_partners.insert(partner);
                members.push(Member {
                    object: Arc::clone(partner),
                    copy: SymmetryCopy { number, isometry },
                    is_selected: selected.contains(partner),
                });
            }
        }
    }
    members
}
