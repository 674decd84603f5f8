//! Changes to the map as a whole: its layers, its players, its size and its properties. Each is one undo step.

use super::undo_steps;
use crate::editor::Editor;
use crate::grid::SymmetryArea;
use crate::id::Id;
use crate::map::{Metadata, Names, Player, Properties, Reshape};
use crate::text::counted;

pub(crate) fn set_properties(editor: &mut Editor, edited: Metadata, of_layer: Properties) {
    let layer = editor.tab().layer();
    undo_steps::edit(editor, "Change the name and properties", |map| {
        // The other fields may have been reloaded since the dialog opened.
        let metadata = map.metadata_mut();
        metadata.name = edited.name;
        metadata.author = edited.author;
        metadata.description = edited.description;
        metadata.properties = edited.properties;
        map.layer_mut(layer).properties = of_layer.into();
    });
}

pub(crate) fn add_layer(editor: &mut Editor, id: &Id) {
    let mut retargeted = 0;
    let is_added = undo_steps::edit(editor, &format!("Add {}", id.title()), |map| {
        let layer = map.add_layer(id);
        retargeted = map.objects.iter().filter(|object| map.touches(object, layer)).count();
    });
    if !is_added {
        return;
    }
    editor.tab_mut().layer = id.clone();
    if retargeted > 0 {
        let connections = counted(retargeted, "connection", "connections");
        editor.warn(format!(
            "The new layer lies between two others, so {connections} from the layer above will now end on it"
        ));
    }
}

pub(crate) fn remove_layer(editor: &mut Editor) {
    let layer = editor.tab().layer();
    let map = editor.tab().document.map();
    let name = map.layer(layer).kind.name.clone();
    let lost = map.objects.iter().filter(|object| map.touches(object, layer)).count();
    let next = map.layer(layer.above().unwrap_or(layer.below())).id().clone();
    if undo_steps::edit(editor, &format!("Remove {name}"), |map| map.remove_layer(layer)) {
        editor.tab_mut().layer = next;
        let lost = counted(lost, "object or connection", "objects and connections");
        editor.warn(format!("Removed {name}, with {lost} on it. Undo brings it back"));
    }
}

/// Players who are no longer listed lose their hexes, their objects and their techs in the plan.
pub(crate) fn set_players(editor: &mut Editor, players: Vec<Player>) {
    let document = &editor.tab().document;
    let mut map = document.map().clone();
    let mut plan = document.plan().clone();
    for old in &document.map().metadata().players {
        if players.iter().all(|player| player.id != old.id) {
            map.remove_ownership(&old.id);
            plan.techs.remove(&old.id);
        }
    }
    map.metadata_mut().players = players;
    undo_steps::apply(editor, "Change the players", map, plan);
}

/// Resizes, shifts or wraps the map. The plan's targets move with their hexes.
pub(crate) fn reshape(editor: &mut Editor, reshape: Reshape) {
    const NAME: &str = "Resize the map";
    const MAX_NAMED_LOSSES: usize = 4;
    let map = match editor.tab().document.map().reshaped(reshape) {
        Ok(map) => map,
        Err(reason) => return editor.warn(format!("Not possible: {reason}")),
    };
    // A map that only grows keeps every hex of a locked layer.
    let only_grows = reshape.margins.iter().all(|margin| *margin >= 0) && reshape.shift == [0, 0];
    if !only_grows && !undo_steps::locks_allow(editor, NAME, &map) {
        return;
    }
    let tab = editor.tab_mut();
    let old = tab.document.map();
    let mut losses = old.losses(reshape);
    let mut plan = tab.document.plan().clone();
    losses.extend(plan.retarget(&Names::of(old), &|target| old.move_target(target, reshape, map.grid())));
    // The symmetry stays centred on what was drawn with it.
    if map.grid() != tab.document.map().grid() {
        let area = tab.symmetry_area();
        let moved = SymmetryArea { origin: area.origin + reshape.origin(map.grid()), ..area };
        tab.view.symmetry_areas.push((map.grid(), moved));
    }
    tab.document.apply(NAME, map, plan);
    tab.focus = None;
    tab.view.section = None;
    tab.camera.fit();
    if !losses.is_empty() {
        let unnamed = losses.len().saturating_sub(MAX_NAMED_LOSSES);
        losses.truncate(MAX_NAMED_LOSSES);
        let more = if unnamed > 0 { format!(" and {unnamed} more") } else { String::new() };
        editor.warn(format!("Cut off: {}{more}. Undo brings it all back", losses.join("; ")));
    }
}
