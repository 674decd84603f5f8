//! The functions of the Help menu's commands.

use crate::editor::Editor;
use crate::editor::help::FIRST_PAGE;

pub(super) fn open_manual(editor: &mut Editor) {
    editor.help.open(FIRST_PAGE);
}

pub(super) fn help_in_context(editor: &mut Editor) {
    editor.help.open_in_context(editor.dialogs.last(), editor.tabs.current(), editor.tools.tool());
}
