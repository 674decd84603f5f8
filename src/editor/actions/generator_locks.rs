//! Locking hexes against the generator.
//!
//! Locked hexes are kept as regions, so that they are saved, undone and moved with the map. There is one such region
//! for each layer, and one without a layer for the columns that are locked through all layers.

use super::undo_steps;
use crate::editor::Editor;
use crate::generate::Scope;
use crate::grid::HexSet;
use crate::id::Id;
use crate::map::{Map, Region};
use crate::text::counted;

pub(crate) fn lock_selection(editor: &mut Editor) {
    let selection = editor.tab().document.selection().clone();
    let (layer, description) = selected_place(editor);
    undo_steps::edit(editor, "Lock hexes", |map| lock(map, &layer, &selection));
    editor.tell(format!("Locked {description}. The generator will not change them"));
}

pub(crate) fn unlock_selection(editor: &mut Editor) {
    let selection = editor.tab().document.selection().clone();
    let (layer, description) = selected_place(editor);
    undo_steps::edit(editor, "Unlock hexes", |map| unlock(map, &layer, &selection));
    editor.tell(format!("Unlocked {description}. The generator can change them again"));
}

/// The layer that the selection is on, which is `Id::NONE` for all layers, and a description of the selection.
fn selected_place(editor: &Editor) -> (Id, String) {
    let tab = editor.tab();
    let count = tab.document.selection().len();
    if editor.tools.settings.through_all {
        return (Id::NONE, counted(count, "column", "columns"));
    }
    let layer = tab.document.map().layer(tab.layer());
    (layer.id().clone(), format!("{} of {}", counted(count, "hex", "hexes"), layer.kind.name))
}

fn lock(map: &mut Map, layer: &Id, hexes: &HexSet) {
    let grid = map.grid();
    let regions = &mut map.metadata_mut().regions;
    let existing = regions.iter().position(|region| Scope::is_lock(region) && region.layer == *layer);
    if existing.is_none() {
        let name = if layer.is_none() { Scope::LOCKED.into() } else { format!("{} {layer}", Scope::LOCKED) };
        let id = Id::from_name(&name, Scope::LOCKED, |id| regions.iter().any(|region| region.id == *id));
        regions.push(Region { id, layer: layer.clone(), ..Region::default() });
    }
    let index = existing.unwrap_or(regions.len() - 1);
    let locked = HexSet::of(grid, regions[index].hexes.iter().copied());
    regions[index].hexes = locked.combine(hexes, |old, new| old | new).iter().collect();
    regions[index].hexes.sort_unstable();
}

/// A column that was locked through all layers stays locked on the other layers.
fn unlock(map: &mut Map, layer: &Id, hexes: &HexSet) {
    let mut unlocked_columns = HexSet::new(map.grid());
    map.metadata_mut().regions.retain_mut(|region| {
        let is_on_layer = layer.is_none() || region.layer.is_none() || region.layer == *layer;
        if !Scope::is_lock(region) || !is_on_layer {
            return true;
        }
        for at in region.hexes.extract_if(.., |at| hexes.contains(*at)) {
            if region.layer.is_none() {
                unlocked_columns.insert(at);
            }
        }
        !region.hexes.is_empty()
    });
    if !layer.is_none() && !unlocked_columns.is_empty() {
        let layers: Vec<_> = map.layers().iter().map(|other| other.id().clone()).collect();
        for other in layers.iter().filter(|other| *other != layer) {
            lock(map, other, &unlocked_columns);
        }
    }
}
