//! Changes to objects and regions that are made in the inspector. Each is one undo step.

use std::collections::BTreeSet;

use super::{selected_objects, undo_steps};
use crate::editor::Editor;
use crate::editor::tools::common::operation::ObjectAction;
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Object, Paint, Plane, PropertyChange, Region};

/// Changes of one `field`, such as the letters of a name, join into one undo step.
pub(crate) fn change_region(editor: &mut Editor, new: Region, field: &str) {
    undo_steps::amend(editor, &format!("Change the {field} of {}", new.id), |map| {
        if let Some(region) = map.metadata_mut().regions.iter_mut().find(|region| region.id == new.id) {
            *region = new;
        }
    });
}

pub(crate) fn change_region_property(editor: &mut Editor, id: &Id, change: &PropertyChange) {
    let name = format!("Change the {} of {id}", change.key);
    let edit = |map: &mut Map| {
        if let Some(region) = map.metadata_mut().regions.iter_mut().find(|region| region.id == *id) {
            change.apply_to(&mut region.properties);
        }
    };
    if change.is_gradual {
        undo_steps::amend(editor, &name, edit);
    } else {
        undo_steps::edit(editor, &name, edit);
    }
}

pub(crate) fn hollow_city_floor(editor: &mut Editor, city: &Object, layer: LayerIndex) {
    edit_city_and_copies(editor, "Hollow a city's floor", city, layer, |map, city| {
        map.paint(layer, [city.at], &Paint::Put(Plane::State, map.rules().siege.dug_state.clone()));
        map.paint(layer, [city.at], &Paint::Put(Plane::Owner, city.owner.to_id()));
    });
}

/// `Id::NONE` as the `kind` empties the slot.
pub(crate) fn set_city_building(editor: &mut Editor, city: &Object, layer: LayerIndex, kind: &Id) {
    edit_city_and_copies(editor, "Change a city's building", city, layer, |map, city| {
        let layer_id = map.layer(layer).id().clone();
        let mut building = Object::new(Class::Building, kind.clone(), layer_id.clone(), city.at);
        building.owner = city.owner.clone();
        building.hp = map.max_hp(layer, city.at);
        map.objects.remove_at(city.at, |object| object.class == Class::Building && object.layer == layer_id);
        if !kind.is_none() {
            map.add_objects(vec![building]);
        }
    });
}

/// Calls `change` for a city, and for each city that is its copy under the symmetry.
fn edit_city_and_copies(
    editor: &mut Editor,
    name: &str,
    city: &Object,
    layer: LayerIndex,
    change: impl Fn(&mut Map, &Object),
) {
    let map = editor.tab().document.map();
    if !map.has_layer(layer) {
        return;
    }
    let isometries = editor.tools.settings.symmetry.motions(editor.tab().symmetry_area());
    let hexes: BTreeSet<_> =
        isometries.iter().filter_map(|isometry| isometry.coord(map.grid(), city.at)).collect();
    let objects = hexes.into_iter().flat_map(|at| map.objects.at(at));
    let cities: Vec<_> = objects.filter(|object| object.class == city.class).cloned().collect();
    undo_steps::edit(editor, name, |map| {
        for city in &cities {
            change(map, city);
        }
    });
}

/// Deletes the selected objects, or else the chosen region.
pub(crate) fn delete_chosen(editor: &mut Editor) {
    let Some(ChosenItem::Region(id)) = editor.tab().chosen() else {
        return selected_objects::act(editor, ObjectAction::Delete);
    };
    let delete = |map: &mut Map| map.metadata_mut().regions.retain(|region| region.id != id);
    if undo_steps::edit(editor, "Delete a region", delete) {
        editor.tab_mut().set_chosen(None);
    }
}

pub(crate) fn name_selection_as_region(editor: &mut Editor, name: &str) {
    let tab = editor.tab();
    let regions = &tab.document.map().metadata().regions;
    let id = Id::from_name(name, "region", |id| regions.iter().any(|region| region.id == *id));
    let layer = if editor.tools.settings.through_all { Id::NONE } else { tab.layer_id().clone() };
    let mut hexes: Vec<_> = tab.document.selection().iter().collect();
    hexes.sort_unstable();
    let region = Region { id: id.clone(), name: name.into(), layer, hexes, ..Region::default() };
    if undo_steps::edit(editor, "Name a region", |map| map.metadata_mut().regions.push(region)) {
        editor.tab_mut().set_chosen(Some(ChosenItem::Region(id)));
    }
}
