//! Merging the objects of three maps, which are matched by their identities.

use std::collections::{BTreeMap, BTreeSet};

use super::values::{Clashes, Three, mark, pick};
use crate::id::Id;
use crate::map::difference::{Particulars, objects_by_identity};
use crate::map::{Class, Map, Object, Objects};

/// The layer that a connection on `upper` leads down to.
fn layer_below<'a>(map: &'a Map, upper: &Id) -> Option<&'a Id> {
    Some(map.layer(map.layer_below(map.layer_index(upper)?)?).id())
}

/// Merges the objects that have one identity. Gives them with whether the two sides clash.
fn merge_twins(twins @ [base, ours, theirs]: [&[Object]; 3]) -> (Vec<Object>, bool) {
    match (pick(twins.each_ref()), base, ours, theirs) {
        (Some(objects), ..) => (objects.to_vec(), false),
        (None, [base], [ours], [theirs]) => {
            let mut clashes = Clashes::default();
            (vec![clashes.object([base, ours, theirs])], !clashes.0.is_empty())
        }
        (None, ..) => (ours.to_vec(), true),
    }
}

/// Puts the objects of all sides on `merged`, whose layers are settled.
pub(super) fn merge_objects(merged: &mut Map, sides: Three<'_, Map>, marks: &mut Vec<Object>) {
    let found = sides.map(objects_by_identity);
    merged.objects = Objects::new(merged.grid());
    for identity in BTreeSet::from_iter(found[1..].iter().flat_map(BTreeMap::keys)) {
        let twins @ [base, ours, theirs] =
            found.each_ref().map(|all| all.get(identity).map_or(&[][..], Vec::as_slice));
        let (mut objects, mut is_clash) = merge_twins(twins);
        let is_homeless = |object: &Object| merged.layer_index(&object.layer).is_none();
        // A connection that one side has made must still lead to the layer that it was made for.
        let is_retargeted = |object: &Object| {
            let maker = if ours.contains(object) { sides[1] } else { sides[2] };
            object.class == Class::Connection
                && base.is_empty()
                && layer_below(maker, &object.layer) != layer_below(merged, &object.layer)
        };
        if objects.iter().any(is_homeless) {
            // The conflict over the layer holds what theirs has on it.
            objects = ours.iter().filter(|object| !is_homeless(object)).cloned().collect();
        } else if let Some(connection) = objects.iter().find(|object| is_retargeted(object)) {
            if ours.contains(connection) {
                let lower = layer_below(merged, &connection.layer).map_or("nothing", Id::as_str);
                let theirs =
                    format!("other layers, so that {} now leads to {lower}", connection.designation());
                marks.push(mark((connection.layer.clone(), connection.at), "object", &theirs));
            } else {
                (objects, is_clash) = (ours.to_vec(), true);
            }
        }
        if let Some(object) = ours.first().or(theirs.first()).filter(|_| is_clash) {
            let lost = theirs.iter().filter(|it| !ours.contains(it));
            let lost = Vec::from_iter(lost.map(|it| format!("{} ({})", it.designation(), it.particulars())));
            let theirs =
                if lost.is_empty() { format!("no {}", object.designation()) } else { lost.join("; ") };
            marks.push(mark((object.layer.clone(), object.at), "object", &theirs));
        }
        for object in objects {
            merged.objects.add(object);
        }
    }
}
