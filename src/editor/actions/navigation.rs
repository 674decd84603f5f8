//! Going to another layer, workspace, panel or page of the lab.

use crate::editor::Editor;
use crate::editor::layout::model::{LayoutEdit, Side};
use crate::editor::layout::standard::workspace_of;
use crate::editor::panel::Panel;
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

/// Changes the layout of the workspace that is in view.
pub(crate) fn edit_layout(editor: &mut Editor, edit: &LayoutEdit) {
    let workspace = editor.tab().workspace;
    editor.preferences.change(|preferences| preferences.layouts.edit(workspace, edit));
    let lab = &mut editor.tab_mut().siege.lab;
    if let LayoutEdit::Show(panel) | LayoutEdit::Move(panel, _) = edit
        && let Some(page) = LabPage::of_panel(*panel)
    {
        lab.page = page;
        lab.marked.clear();
    }
}

/// Brings a panel into view, and goes to its workspace if only one has it.
pub(crate) fn show_panel(editor: &mut Editor, panel: Panel) {
    if let Some(workspace) = workspace_of(panel) {
        editor.tab_mut().enter(workspace);
    }
    edit_layout(editor, &LayoutEdit::Show(panel));
}

/// Shows a panel that the user has asked for. The console then takes the keyboard.
pub(crate) fn open_panel(editor: &mut Editor, panel: Panel) {
    show_panel(editor, panel);
    editor.tab_mut().scripts.console_wants_keyboard = panel == Panel::Console;
}

/// Shows a panel, or puts it away if it is in view. At the bottom that folds the dock, which leaves the tab in sight.
pub(crate) fn toggle_panel(editor: &mut Editor, panel: Panel) {
    if !editor.shows(panel) {
        open_panel(editor, panel);
    } else if editor.layout().side_of(panel) == Some(Side::Bottom) {
        edit_layout(editor, &LayoutEdit::SetFolded(Side::Bottom, true));
    } else {
        edit_layout(editor, &LayoutEdit::Close(panel));
    }
}

/// Brings a panel out from behind another tab, unless the user has closed it or folded its dock.
pub(crate) fn raise_panel(editor: &mut Editor, panel: Panel) {
    let layout = editor.layout();
    let is_unfolded = layout.side_of(panel).is_some_and(|side| !layout.dock(side).is_folded);
    if is_unfolded && !layout.closed().contains(&panel) && !editor.shows(panel) {
        show_panel(editor, panel);
    }
}

pub(crate) fn show_page(editor: &mut Editor, page: LabPage) {
    show_panel(editor, page.panel());
}
