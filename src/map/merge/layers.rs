//! Merging the stack of layers, and the hexes of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::values::{Clashes, MAX_LISTED, Three, mark, members, pick};
use crate::id::Id;
use crate::map::difference::{Particulars, objects_by_identity};
use crate::map::{Content, Difference, LayerIndex, Map, Object, Plane, Properties};

/// With the planes that conflict, and their values.
fn merge_content(sides: Three<'_, Content>) -> (Content, Properties) {
    let (mut content, mut lost) = (sides[1].clone(), Properties::new());
    for plane in Plane::ALL {
        let values = sides.map(|it| it.stored(plane));
        match pick(values) {
            Some(value) => content[plane] = value,
            None if plane.is_set() => {
                content[plane] = Id::set(members(
                    values.map(|it| Vec::from_iter(it.members())).each_ref().map(Vec::as_slice),
                ));
            }
            None => _ = lost.insert(plane.id().into(), values[2].to_string()),
        }
    }
    // State, terrain and ore make sense only together, so where one conflicts, all stay ours.
    let ground = [Plane::State, Plane::Terrain, Plane::Resource];
    if ground.iter().any(|plane| lost.contains_key(plane.id())) {
        for plane in ground.into_iter().filter(|plane| sides[1].stored(*plane) != sides[2].stored(*plane)) {
            content[plane] = sides[1].stored(plane).clone();
            lost.insert(plane.id().into(), sides[2].stored(plane).to_string());
        }
    }
    (content, lost)
}

/// A side that lacks the layer counts as blank.
pub(super) fn merge_layer(
    merged: &mut Map,
    layer: LayerIndex,
    sides: Three<'_, Map>,
    clashes: &mut Clashes,
    marks: &mut Vec<Object>,
) {
    let (id, mut results) = (merged.layer(layer).id().clone(), FxHashMap::default());
    let mut maps = sides.map(Map::clone);
    let indices = maps.each_mut().map(|map| map.add_layer(&id));
    let layers = [0, 1, 2].map(|side| &maps[side].layers()[indices[side]]);
    merged.layer_mut(layer).properties = Arc::new(clashes.properties(layers.map(|it| &*it.properties)));
    // A plane that either side spells out may be meant for the defaults of a mod that the other side has not seen.
    let explicit_planes = layers[1].explicit_planes.union(&layers[2].explicit_planes);
    merged.layer_mut(layer).explicit_planes = Arc::new(explicit_planes.copied().collect());
    for at in merged.grid().coords() {
        let cells = layers.map(|layer| layer.cell(at));
        let (cell, lost) = results.entry(cells).or_insert_with(|| {
            let (content, lost) = merge_content([0, 1, 2].map(|side| &maps[side].kind(cells[side]).content));
            (merged.intern(layer, content), lost)
        });
        merged.set_cell(layer, at, *cell);
        if !lost.is_empty() {
            let theirs =
                Vec::from_iter(lost.iter().map(|(plane, value)| format!("{plane} {value}"))).join(", ");
            marks.push(Object { properties: lost.clone(), ..mark((id.clone(), at), "hex", &theirs) });
        }
    }
}

/// What `side` has changed on one layer: its properties, its regions, its objects and its hexes.
fn changes_on_layer(base: &Map, side: &Map, id: &Id) -> Vec<String> {
    let mut changes = Vec::new();
    let properties = |map: &Map| map.layer_index(id).map(|layer| map.layer(layer).properties.clone());
    if let Some(changed) = properties(side).filter(|changed| Some(changed) != properties(base).as_ref()) {
        changes.push(format!("the properties {changed:?}"));
    }
    let [old, new] =
        [base, side].map(|map| BTreeMap::from_iter(map.metadata().regions.iter().map(|it| (&it.id, it))));
    for region in new.values().filter(|region| region.layer == *id && old.get(&region.id) != Some(region)) {
        changes.push(format!("region {} ({})", region.id, region.particulars()));
    }
    let difference = Difference::new(base, side);
    // Only what is added or changed stands in the way of a layer's removal.
    let objects =
        difference.field_and_object_changes().iter().filter(|change| change.after.is_some()).cloned();
    for change in objects.chain(difference.planes()) {
        if let Some((_, at)) = change.place.as_ref().filter(|(layer, _)| layer == id) {
            changes.push(format!("{at} {change}"));
        }
        if changes.len() == MAX_LISTED {
            changes.push("and more".into());
            break;
        }
    }
    changes
}

/// Adds and removes layers. One that a side removed and the other changed is a conflict. Gives the layers whose
/// removal by theirs was refused.
pub(super) fn merge_stack(
    merged: &mut Map,
    sides @ [base, ours, theirs]: Three<'_, Map>,
    clashes: &mut Clashes,
) -> Vec<Id> {
    let mut kept = Vec::new();
    for id in theirs.layers().iter().chain(ours.layers()).map(|layer| layer.id()) {
        match (sides.map(|map| map.layer_index(id).is_some()), merged.layer_index(id)) {
            ([false, false, true], _) => _ = merged.add_layer(id),
            ([true, false, true], _) => {
                let changes = changes_on_layer(base, theirs, id);
                if !changes.is_empty() {
                    clashes.0.push(format!(
                        "changes to the layer {id}, which ours removed: {}",
                        changes.join("; ")
                    ));
                }
            }
            ([true, true, false], Some(layer)) => {
                let leads_here = |object: &&Arc<Object>| {
                    ours.layer_index(id).is_some_and(|layer| ours.touches(object, layer))
                        && !base.objects.at(object.at).contains(object)
                };
                if changes_on_layer(base, ours, id).is_empty()
                    && !ours.objects.iter().any(|it| leads_here(&it))
                {
                    merged.remove_layer(layer);
                } else {
                    clashes.0.push(format!("no layer {id}"));
                    kept.push(id.clone());
                }
            }
            _ => {}
        }
    }
    kept
}

/// Theirs as it would be if it had left the layers `kept` alone: with the objects and regions that went with them.
pub(super) fn with_layers_restored(base: &Map, theirs: &Map, kept: &[Id]) -> Map {
    let mut restored = theirs.clone();
    let identities = if kept.is_empty() { BTreeMap::new() } else { objects_by_identity(theirs) };
    let layers = Vec::from_iter(kept.iter().filter_map(|id| base.layer_index(id)));
    for object in base.objects.iter() {
        if layers.iter().any(|layer| base.touches(object, *layer))
            && !identities.contains_key(&object.identity())
        {
            restored.objects.add(Object::clone(object));
        }
    }
    for region in &base.metadata().regions {
        if kept.contains(&region.layer) && theirs.require_region(&region.id).is_err() {
            restored.metadata_mut().regions.push(region.clone());
        }
    }
    restored
}
