//! Selecting objects without the pointer, and editing the selected ones.

use std::sync::Arc;

use crate::editor::Editor;
use crate::editor::tools::Tool;
use crate::editor::tools::common::operation::{MANY_OBJECTS, ObjectAction, ObjectChange, OperationKind};
use crate::grid::Coord;
use crate::map::{Object, ObjectSet};

/// Selects those of `objects` that are still on the map, and switches to the tool that moves them.
pub(crate) fn select(editor: &mut Editor, objects: &ObjectSet) {
    editor.tools.activate(Tool::Objects);
    editor.tab_mut().select_objects(objects);
}

/// Selects the objects that pass `test`, of all that a marquee over the whole map would take.
pub(crate) fn select_matching(editor: &mut Editor, test: impl Fn(&Arc<Object>) -> bool) {
    let tab = editor.tab();
    let map = tab.document.map();
    let layers = editor.tools.settings.layers_of_objects(map, tab.layer(), &tab.locked_layers());
    let objects: ObjectSet = map.objects_on(&layers).filter(|object| test(object)).cloned().collect();
    let title = if objects.is_empty() { "no objects".into() } else { objects.title(map) };
    select(editor, &objects);
    editor.tell(format!("Selected {title}"));
}

pub(crate) fn select_for_menu(editor: &mut Editor, at: Coord) {
    let tab = editor.tab_mut();
    let map = tab.document.map();
    if !map.grid().contains(at) {
        return;
    }
    let selected = tab.document.selected_objects();
    let top = map.stack(tab.layer(), at).next().cloned();
    let is_selected = map.stack(tab.layer(), at).any(|object| selected.contains(object));
    if top.is_some() && !is_selected {
        tab.select_objects(&top.into_iter().collect());
    }
    tab.focus = Some(at);
}

pub(crate) fn act(editor: &mut Editor, action: ObjectAction) {
    if !editor.tab().document.selected_objects().is_empty() {
        editor.tools.apply_to_selection(editor.tabs.current_mut(), OperationKind::EditObjects(action));
    }
}

/// A gradual change is made at once and never in a job, since its control shows the new value in the next frame.
pub(crate) fn change(editor: &mut Editor, change: &ObjectChange) {
    if !change.is_gradual() && editor.tab().document.selected_objects().len() >= MANY_OBJECTS {
        return act(editor, ObjectAction::Change(change.clone()));
    }
    let edited = editor.tools.object_group(editor.tab()).change(change);
    let document = &mut editor.tab_mut().document;
    document.edit_objects(&edited.undo_name, edited.map, edited.selected, change.is_gradual());
    if let Some(warning) = edited.warning {
        editor.warn(warning);
    }
}
