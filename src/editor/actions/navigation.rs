//! Going to another layer, workspace, tab of the dock or page of the lab.

use crate::editor::Editor;
use crate::editor::dock_tab::DockTab;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::id::Id;

/// A layer that only the generator's new world has can be looked at, but not painted.
pub(crate) fn select_layer(editor: &mut Editor, id: &Id) {
    let tab = editor.tabs.current_mut();
    let Some(layer) = tab.document.map().layer_index(id) else {
        tab.preview_layer = Some(id.clone());
        return;
    };
    tab.layer = id.clone();
    // Only beside the map does a siege's preview keep a layer of its own.
    if tab.workspace != Workspace::Siege || !tab.shows_map() {
        tab.preview_layer = None;
    }
    editor.tools.use_radius_of_ink(tab.document.map(), layer);
}

/// `None` closes the dock, or goes back to the workspace's own controls.
pub(crate) fn show_dock(editor: &mut Editor, dock: Option<DockTab>) {
    let dock = dock.filter(|dock| *dock != DockTab::Workspace);
    editor.tab_mut().covers_controls = dock.is_some();
    editor.preferences.change(|preferences| preferences.set_open_dock(dock));
}

pub(crate) fn show_page(editor: &mut Editor, page: LabPage) {
    editor.tab_mut().enter(Workspace::Siege);
    show_dock(editor, None);
    let lab = &mut editor.tab_mut().siege.lab;
    lab.page = page;
    lab.marked.clear();
}
