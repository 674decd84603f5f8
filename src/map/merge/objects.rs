//! Merging the objects of three maps, which are matched by their identities.

use std::collections::{BTreeMap, BTreeSet};

use super::values::{Conflicts, OURS, Sides, THEIRS, conflict_mark, merge_value};
use crate::id::Id;
use crate::map::difference::{Details, objects_by_identity};
use crate::map::{Class, Map, Object, Objects};

/// The layer that a connection on `upper` leads down to.
fn layer_below<'a>(map: &'a Map, upper: &Id) -> Option<&'a Id> {
    Some(map.layer(map.layer_below(map.layer_index(upper)?)?).id())
}

/// Merges the objects that share one identity. Returns them, and whether the two sides conflict.
fn merge_same_identity(versions @ [base, ours, theirs]: [&[Object]; 3]) -> (Vec<Object>, bool) {
    match (merge_value(versions.each_ref()), base, ours, theirs) {
        (Some(objects), ..) => (objects.to_vec(), false),
        (None, [base], [ours], [theirs]) => {
            let mut conflicts = Conflicts::default();
            (vec![conflicts.object([base, ours, theirs])], !conflicts.0.is_empty())
        }
        (None, ..) => (ours.to_vec(), true),
    }
}

/// Puts the objects of all sides on `merged`, whose layers must have been merged already.
pub(super) fn merge_objects(merged: &mut Map, sides: Sides<'_, Map>, marks: &mut Vec<Object>) {
    let found = sides.map(objects_by_identity);
    merged.objects = Objects::new(merged.grid());
    for identity in found[OURS..].iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        let versions @ [base, ours, theirs] =
            found.each_ref().map(|all| all.get(identity).map_or(&[][..], Vec::as_slice));
        let (mut objects, mut is_conflict) = merge_same_identity(versions);
        let has_no_layer = |object: &Object| merged.layer_index(&object.layer).is_none();
        // A connection that one side has made must still lead to the layer that it was made for.
        let is_retargeted = |object: &Object| {
            let maker = if ours.contains(object) { sides[OURS] } else { sides[THEIRS] };
            object.class == Class::Connection
                && base.is_empty()
                && layer_below(maker, &object.layer) != layer_below(merged, &object.layer)
        };
        if objects.iter().any(has_no_layer) {
            // The objects that their side has on the removed layer are recorded in the conflict over that layer.
            objects = ours.iter().filter(|object| !has_no_layer(object)).cloned().collect();
        } else if let Some(connection) = objects.iter().find(|object| is_retargeted(object)) {
            if ours.contains(connection) {
                let lower = layer_below(merged, &connection.layer).map_or("nothing", Id::as_str);
                let theirs =
                    format!("other layers, so that {} now leads to {lower}", connection.designation());
                marks.push(conflict_mark((connection.layer.clone(), connection.at), "object", &theirs));
            } else {
                objects = ours.to_vec();
                is_conflict = true;
            }
        }
        if is_conflict && let Some(object) = ours.first().or(theirs.first()) {
            let lost = theirs.iter().filter(|theirs| !ours.contains(theirs));
            let lost: Vec<_> =
                lost.map(|theirs| format!("{} ({})", theirs.designation(), theirs.details())).collect();
            let theirs =
                if lost.is_empty() { format!("no {}", object.designation()) } else { lost.join("; ") };
            marks.push(conflict_mark((object.layer.clone(), object.at), "object", &theirs));
        }
        for object in objects {
            merged.objects.add(object);
        }
    }
}
