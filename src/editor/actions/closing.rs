//! Closing maps and quitting, with a question for each piece of unsaved work.

use super::{autosave, switching_tabs};
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::document::Document;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::tab::Tab;

/// What must be asked before the tab is closed. A recipe without a file needs no question if the tab's state keeps it.
fn question_before_closing(editor: &Editor, tab: &Tab) -> Option<Dialog> {
    let is_recipe_kept = tab.recipe_file().is_none() && editor.files.keeps_state_of(tab);
    if !is_recipe_kept && tab.has_unsaved_recipe() {
        Some(Dialog::UnsavedRecipe(tab.id))
    } else {
        tab.document.is_modified().then_some(Dialog::Unsaved(tab.id))
    }
}

fn first_unsaved_tab(editor: &Editor) -> Option<TabId> {
    editor.tabs().iter().find(|tab| question_before_closing(editor, tab).is_some()).map(|tab| tab.id)
}

pub(crate) fn has_unsaved_work(editor: &Editor) -> bool {
    first_unsaved_tab(editor).is_some()
}

/// Closes a tab, or asks about its unsaved work.
pub(crate) fn close(editor: &mut Editor, id: TabId) {
    let Some(tab) = editor.tabs.get(id) else { return };
    if let Some(question) = question_before_closing(editor, tab) {
        switching_tabs::select_tab(editor, id);
        editor.dialogs.push(question);
    } else {
        close_without_saving(editor, id);
    }
}

pub(crate) fn drop_recipe_and_close(editor: &mut Editor, id: TabId) {
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    tab.generator = None;
    tab.document.count_change();
    close(editor, id);
}

/// A blank map takes the place of the last tab.
pub(crate) fn close_without_saving(editor: &mut Editor, id: TabId) {
    if editor.tabs.get(id).is_none() {
        return;
    }
    if editor.tabs().len() == 1 {
        switching_tabs::open_tab(editor, Document::blank(editor.rules()), Some(id));
        if !editor.is_quitting {
            editor.dialogs.push(Dialog::Welcome);
        }
    } else {
        autosave::store_tab_states(editor);
        editor.tabs.remove(id);
        switching_tabs::adapt_tools_to_tab(editor);
    }
}

pub(crate) fn quit(editor: &mut Editor) {
    editor.dialogs.retain(|dialog| matches!(dialog, Dialog::Failure { .. }));
    editor.files.tasks.cancel_reads();
    editor.is_quitting = true;
    if editor.files.tasks.is_empty()
        && let Some(tab) = next_tab_to_ask_about(editor)
    {
        close(editor, tab);
    }
}

/// While the editor is quitting, it asks about each unsaved tab in turn, whenever no other dialog is open.
pub(crate) fn next_tab_to_ask_about(editor: &Editor) -> Option<TabId> {
    if editor.is_quitting && editor.dialogs.is_empty() { first_unsaved_tab(editor) } else { None }
}
