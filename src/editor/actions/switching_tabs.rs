//! Opening a tab, and bringing one to the front.
//!
//! Each tab has its own symmetry, which the tools hold while that tab is in front.

use super::{autosave, giving_orders};
use crate::editor::Editor;
use crate::editor::document::Document;
use crate::editor::tab_id::TabId;
use crate::grid::Grid;
use crate::map::Map;
use crate::siege::Plan;

pub(crate) fn select_tab(editor: &mut Editor, id: TabId) {
    editor.tabs.current_mut().view.symmetry = editor.tools.settings.symmetry;
    editor.tabs.select(id);
    adapt_tools_to_tab(editor);
}

/// Prepares the tools for the tab that has just come to the front.
pub(crate) fn adapt_tools_to_tab(editor: &mut Editor) {
    editor.tools.forget_anchor();
    editor.tools.settings.symmetry = editor.tab().view.symmetry;
}

pub(crate) fn new_map(editor: &mut Editor, grid: Grid) {
    editor.close_welcome();
    add_tab(editor, Document::new(Map::new(grid, editor.rules()), Plan::default()));
}

/// The new tab takes the place of a blank map in front that nobody has touched.
pub(crate) fn add_tab(editor: &mut Editor, document: Document) {
    let blank = editor.tab().is_untouched_blank(editor.rules()).then_some(editor.tab().id);
    open_tab(editor, document, blank);
}

/// Opens a tab in front, in the place of the `replaced` one if that is given.
pub(crate) fn open_tab(editor: &mut Editor, document: Document, replaced: Option<TabId>) {
    autosave::store_tab_states(editor);
    let description = document.plan().description.clone();
    let tab = editor.tabs.open(document, replaced);
    tab.view.symmetry = editor.tools.settings.symmetry;
    if tab.document.plan().has_play() && !tab.document.is_modified() {
        tab.play_opened_plan();
        if tab.document.plan().is_timed() {
            giving_orders::show_turns(editor);
        }
    }
    editor.tools.forget_anchor();
    editor.notice = None;
    if !description.is_empty() {
        editor.tell(description);
    }
}
