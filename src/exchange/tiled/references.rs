//! Turns Doline's references into the numbers of Tiled's objects, and back.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::Document;
use super::objects::is_exported_region;
use super::typed_property::Content;
use crate::id::Id;

fn change_leaves(document: &mut Document, mut change: impl FnMut(&mut Content)) {
    document.change_properties(|properties| {
        for property in properties.typed.values_mut() {
            property.change_leaves(&mut change);
        }
    });
}

/// Makes each reference an `object` property. A reference whose target is missing becomes a string, and so keeps the
/// target's id.
pub(super) fn to_numbers(document: &mut Document) {
    let mut numbers = FxHashMap::default();
    document.change_objects(&mut |object| {
        if let Some(id) = object.properties.doline("id") {
            numbers.entry((Id::new(id), is_exported_region(object))).or_insert(object.id);
        }
    });
    change_leaves(document, |content| {
        let Content::Reference { id, is_region } = &*content else { return };
        let number = numbers.get(&(id.clone(), *is_region)).or(numbers.get(&(id.clone(), true)));
        *content = match number {
            Some(number) => Content::Object(*number),
            None if id.is_none() => Content::Object(0),
            None => Content::Plain(id.into()),
        };
    });
}

/// Makes each `object` property a reference. Its target gets an id if it has none, or if it has the id of an earlier
/// object from which it was copied in Tiled.
pub(super) fn to_ids(document: &mut Document) {
    let mut referred = FxHashSet::default();
    change_leaves(document, |content| {
        if let Content::Object(number) = content {
            referred.insert(*number);
        }
    });
    referred.remove(&0);
    if referred.is_empty() {
        return;
    }
    let mut taken = BTreeSet::new();
    document.change_objects(&mut |object| taken.extend(object.properties.doline("id").map(Id::new)));
    let mut seen = FxHashSet::default();
    let mut ids = FxHashMap::default();
    document.change_objects(&mut |object| {
        let mut id = object.properties.doline("id").map(Id::new).unwrap_or_default();
        let is_first = !id.is_none() && seen.insert((id.clone(), object.kind.clone()));
        if !referred.contains(&object.id) {
            return;
        }
        if !is_first {
            let name = if object.name.is_empty() { &object.kind } else { &object.name };
            id = Id::from_name(&format!("{name} {}", object.id), "object", |id| taken.contains(id));
            taken.insert(id.clone());
            object.given_id = Some(id.clone());
        }
        ids.insert(object.id, id);
    });
    change_leaves(document, |content| {
        if let Content::Object(number @ 1..) = *content {
            // A reference to an object that was deleted in Tiled dangles, and so is listed as a problem.
            let deleted =
                || Id::from_name(&format!("deleted object {number}"), "object", |id| taken.contains(id));
            *content = Content::Reference {
                id: ids.get(&number).cloned().unwrap_or_else(deleted),
                is_region: false,
            };
        }
    });
}
