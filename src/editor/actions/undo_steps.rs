//! Making, undoing and redoing steps of the history, for edits that are not made with a tool.
//!
//! A locked layer holds against every edit. The tools leave it out as they draw, and any other edit that would change
//! it is refused here. Only Undo, Redo and reading the file again pass a lock.

use std::sync::Arc;

use crate::editor::Editor;
use crate::generate::Scope;
use crate::grid::ChunkCoord;
use crate::id::Id;
use crate::map::{LayerIndex, Map, Object, Region};
use crate::siege::Plan;

/// Whether the map may become `changed`. If it may not, the user is told which lock is in the way.
pub(crate) fn locks_allow(editor: &mut Editor, name: &str, changed: &Map) -> bool {
    let tab = editor.tab();
    let map = tab.document.map();
    let mut locked = map.layers().iter().filter(|layer| tab.view.locked.contains(layer.id()));
    let Some(layer) = locked.find(|layer| is_layer_changed(map, changed, layer.id())) else { return true };
    editor.warn(format!(
        "{} is locked, so this was not done: {name}. Unlock it in the Layers panel",
        layer.kind.name
    ));
    false
}

/// Replaces the map and the plan in one undo step. Returns false if a lock is in the way.
pub(crate) fn apply(editor: &mut Editor, name: &str, map: Map, plan: Plan) -> bool {
    let is_allowed = locks_allow(editor, name, &map);
    if is_allowed {
        editor.tab_mut().document.apply(name, map, plan);
    }
    is_allowed
}

/// Changes the map in one undo step. Returns false if a lock is in the way.
pub(crate) fn edit(editor: &mut Editor, name: &str, change: impl FnOnce(&mut Map)) -> bool {
    let mut map = editor.tab().document.map().clone();
    let plan = editor.tab().document.plan().clone();
    change(&mut map);
    apply(editor, name, map, plan)
}

/// As [`edit`], but the change joins the last undo step if that has the same name, as typing should.
pub(crate) fn amend(editor: &mut Editor, name: &str, change: impl FnOnce(&mut Map)) -> bool {
    let mut changed = editor.tab().document.map().clone();
    change(&mut changed);
    let is_allowed = locks_allow(editor, name, &changed);
    if is_allowed {
        editor.tab_mut().document.amend(name, |map, _| *map = changed);
    }
    is_allowed
}

pub(crate) fn undo(editor: &mut Editor) {
    if let Some(name) = editor.tab_mut().undo() {
        editor.tell(format!("Undone: {name}"));
    }
}

pub(crate) fn redo(editor: &mut Editor) {
    if let Some(name) = editor.tab_mut().redo() {
        editor.tell(format!("Redone: {name}"));
    }
}

/// Undoes or redoes until `steps_done` steps of the history are done.
pub(crate) fn go_to_history_position(editor: &mut Editor, steps_done: usize) {
    let (now, _) = editor.tab().document.history().position();
    for _ in steps_done..now {
        undo(editor);
    }
    for _ in now..steps_done {
        redo(editor);
    }
}

/// Whether a layer of `before` has other hexes, objects, regions or properties in `after`, or is gone.
fn is_layer_changed(before: &Map, after: &Map, id: &Id) -> bool {
    let Some(old) = before.layer_index(id) else { return false };
    let Some(new) = after.layer_index(id).filter(|_| before.grid() == after.grid()) else { return true };
    let is_on_layer = |region: &&Region| region.layer == *id && !Scope::is_lock(region);
    let [old_regions, new_regions] =
        [before, after].map(|map| map.metadata().regions.iter().filter(is_on_layer));
    if !old_regions.eq(new_regions) || before.layer(old).properties != after.layer(new).properties {
        return true;
    }
    let objects = |map: &Map, layer: LayerIndex, chunk: ChunkCoord| -> Vec<Arc<Object>> {
        let in_chunk = map.objects.in_chunk(chunk).iter();
        in_chunk.filter(|object| !object.class.is_mark() && map.touches(object, layer)).cloned().collect()
    };
    let chunks: Vec<_> = match after.changed_chunks(before) {
        Some(changes) => {
            let of_layer = changes.iter().filter(|change| change.layer.is_none_or(|layer| layer == new));
            of_layer.map(|change| change.place).collect()
        }
        None => ChunkCoord::all(before.grid()).collect(),
    };
    chunks.into_iter().any(|chunk| {
        objects(before, old, chunk) != objects(after, new, chunk)
            || chunk.coords(before.grid()).any(|at| {
                before.hex(old, at).content != after.hex(new, at).content
                    || before.layer(old).custom_planes.differs_at(&after.layer(new).custom_planes, at)
            })
    })
}
