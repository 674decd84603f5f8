//! Merging the stack of layers, and the hexes of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::values::{
    BASE, Conflicts, MAX_LISTED, OURS, Sides, THEIRS, conflict_mark, merge_set, merge_value,
};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::difference::{Details, objects_by_identity};
use crate::map::{Content, CustomPlanes, Difference, LayerIndex, Map, Object, Plane, PlaneValue, Properties};

/// Merges one hex, plane by plane. The second result holds their side's value for each plane on which there was a
/// conflict, and our side's value was kept.
fn merge_content(sides @ [_, ours, theirs]: Sides<'_, Content>) -> (Content, Properties) {
    let mut content = ours.clone();
    let mut lost = Properties::new();
    for plane in Plane::ALL {
        let values = sides.map(|side| side.stored(plane));
        if let Some(value) = merge_value(values) {
            content[plane] = value;
        } else if plane.is_set() {
            let sets = values.map(|value| value.members().collect::<Vec<_>>());
            content[plane] = Id::set(merge_set(sets.each_ref().map(Vec::as_slice)));
        } else {
            lost.insert(plane.id().into(), theirs.stored(plane).into());
        }
    }
    // State, terrain and resource make sense only together, so if one of them conflicts, all three keep our side's
    // values.
    let ground = [Plane::State, Plane::Terrain, Plane::Resource];
    if ground.iter().any(|plane| lost.contains_key(plane.id())) {
        for plane in ground.into_iter().filter(|plane| ours.stored(*plane) != theirs.stored(*plane)) {
            content[plane] = ours.stored(plane).clone();
            lost.insert(plane.id().into(), theirs.stored(plane).into());
        }
    }
    (content, lost)
}

/// Merges the custom planes of one layer into `merged`, which starts with our side's planes. Returns their side's
/// values for each hex on which there was a conflict, and our side's value was kept.
fn merge_custom_planes(
    merged: &mut Map,
    layer: LayerIndex,
    sides @ [base, _, theirs]: Sides<'_, CustomPlanes>,
) -> FxHashMap<Coord, Properties> {
    let grid = merged.grid();
    let mut lost = FxHashMap::<Coord, Properties>::default();
    for id in base.ids_with(theirs) {
        merged.edit_custom_plane(layer, id, |plane| {
            if plane.style.is_none() {
                plane.style = theirs.get(id).and_then(|their_plane| their_plane.style.clone());
            }
            for at in base.unshared_chunks(theirs, id).into_iter().flat_map(|place| place.coords(grid)) {
                let values = sides.map(|side| side.value(id, at));
                if let Some(value) = merge_value(values.each_ref()) {
                    plane.set_value(at, value.as_ref());
                } else {
                    let their_value = PlaneValue::text_or_none(values[THEIRS].as_ref());
                    lost.entry(at).or_default().insert(id.to_string(), their_value.into());
                }
            }
        });
    }
    lost
}

/// Merges the hexes and properties of one layer into `merged`. A side that lacks the layer counts as blank.
pub(super) fn merge_layer(
    merged: &mut Map,
    layer: LayerIndex,
    sides: Sides<'_, Map>,
    conflicts: &mut Conflicts,
    marks: &mut Vec<Object>,
) {
    let id = merged.layer(layer).id().clone();
    let mut results = FxHashMap::default();
    let mut maps = sides.map(Map::clone);
    let indices = maps.each_mut().map(|map| map.add_layer(&id));
    let layers = [BASE, OURS, THEIRS].map(|side| &maps[side].layers()[indices[side]]);
    merged.layer_mut(layer).properties = Arc::new(conflicts.properties(layers.map(|side| &*side.properties)));
    // A plane that either side spells out may be meant for the defaults of a mod that the other side has not seen.
    let explicit_planes = layers[OURS].explicit_planes.union(&layers[THEIRS].explicit_planes);
    merged.layer_mut(layer).explicit_planes = Arc::new(explicit_planes.copied().collect());
    let mut lost_custom_values = merge_custom_planes(merged, layer, layers.map(|side| &side.custom_planes));
    for at in merged.grid().coords() {
        let cells = layers.map(|layer| layer.cell(at));
        let (cell, lost) = results.entry(cells).or_insert_with(|| {
            let (content, lost) =
                merge_content([BASE, OURS, THEIRS].map(|side| &maps[side].kind(cells[side]).content));
            (merged.intern(layer, content), lost)
        });
        merged.set_cell(layer, at, *cell);
        let of_custom_planes =
            if lost_custom_values.is_empty() { None } else { lost_custom_values.remove(&at) };
        if !lost.is_empty() || of_custom_planes.is_some() {
            let lost: Properties =
                lost.clone().into_iter().chain(of_custom_planes.into_iter().flatten()).collect();
            let theirs =
                lost.iter().map(|(plane, value)| format!("{plane} {value}")).collect::<Vec<_>>().join(", ");
            marks.push(Object { properties: lost, ..conflict_mark((id.clone(), at), "hex", &theirs) });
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
    let [old, new] = [base, side].map(|map| {
        map.metadata().regions.iter().map(|region| (&region.id, region)).collect::<BTreeMap<_, _>>()
    });
    for region in new.values().filter(|region| region.layer == *id && old.get(&region.id) != Some(region)) {
        changes.push(format!("region {} ({})", region.id, region.details()));
    }
    let difference = Difference::new(base, side);
    // Only an added or changed object conflicts with the removal of its layer. A removed object does not.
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

/// Adds and removes layers. A layer that one side removed and the other changed is a conflict. Returns the layers
/// that their side removed but that are kept.
pub(super) fn merge_stack(
    merged: &mut Map,
    sides @ [base, ours, theirs]: Sides<'_, Map>,
    conflicts: &mut Conflicts,
) -> Vec<Id> {
    let mut kept = Vec::new();
    for id in theirs.layers().iter().chain(ours.layers()).map(|layer| layer.id()) {
        match (sides.map(|map| map.layer_index(id).is_some()), merged.layer_index(id)) {
            ([false, false, true], _) => {
                merged.add_layer(id);
            }
            ([true, false, true], _) => {
                let changes = changes_on_layer(base, theirs, id);
                if !changes.is_empty() {
                    conflicts.0.push(format!(
                        "changes to the layer {id}, which ours removed: {}",
                        changes.join("; ")
                    ));
                }
            }
            ([true, true, false], Some(layer)) => {
                let leads_here = |object: &Arc<Object>| {
                    ours.layer_index(id).is_some_and(|layer| ours.touches(object, layer))
                        && !base.objects.at(object.at).contains(object)
                };
                if changes_on_layer(base, ours, id).is_empty() && !ours.objects.iter().any(leads_here) {
                    merged.remove_layer(layer);
                } else {
                    conflicts.0.push(format!("no layer {id}"));
                    kept.push(id.clone());
                }
            }
            _ => {}
        }
    }
    kept
}

/// Their side's map as it would be if that side had not removed the layers `kept`, and the objects and regions on them.
pub(super) fn with_layers_restored(base: &Map, theirs: &Map, kept: &[Id]) -> Map {
    let mut restored = theirs.clone();
    let identities = if kept.is_empty() { BTreeMap::new() } else { objects_by_identity(theirs) };
    let layers: Vec<_> = kept.iter().filter_map(|id| base.layer_index(id)).collect();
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
