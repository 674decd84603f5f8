//! Making a region to paint, and making a region the current ink.

use super::undo_steps;
use crate::editor::Editor;
use crate::editor::dialog::{Dialog, TextPrompt};
use crate::editor::tools::common::ink::Ink;
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::grid::HexSet;
use crate::id::Id;
use crate::map::Region;

/// Adds a region with no hexes, on the current layer, and makes it the current ink.
pub(crate) fn add_empty_region(editor: &mut Editor, name: &str) {
    let tab = editor.tab();
    let id = Id::from_name(name, "region", |id| tab.document.map().region(id).is_some());
    let layer = tab.layer_id().clone();
    let region = Region { id: id.clone(), name: name.into(), layer, ..Region::default() };
    if undo_steps::edit(editor, "Add a region", |map| map.metadata_mut().regions.push(region)) {
        let ink = Ink::Region(id.clone());
        editor.preferences.change(|preferences| preferences.inks.add_recent(ink.stored_name()));
        take_up(editor, id);
    }
}

/// Makes a region the ink, on its layer, and shows it in the inspector. With no id, this asks for the name of a new region.
pub(crate) fn take_up(editor: &mut Editor, id: Id) {
    if id.is_none() {
        return editor.dialogs.push(Dialog::Prompt(TextPrompt::NewRegionName, String::new()));
    }
    let tab = editor.tabs.current_mut();
    let map = tab.document.map().clone();
    let Some(region) = map.region(&id) else { return };
    if map.layer_index(&region.layer).is_some() {
        tab.layer = region.layer.clone();
    }
    // Going to a region selects it, and that selection would keep the brush from adding to it.
    if tab.document.selection().len() <= region.hexes.len()
        && *tab.document.selection() == map.region_hexes(&id)
    {
        tab.document.select(HexSet::new(map.grid()));
    }
    editor.tools.choose_ink(&map, tab.layer(), Ink::Region(id.clone()));
    tab.set_chosen(Some(ChosenItem::Region(id)));
    editor.notice = None;
}
