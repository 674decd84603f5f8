//! The functions of the Select menu's commands.

use super::object_commands;
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::tools::Tool;
use crate::grid::HexSet;
use crate::map::{ObjectSet, Reshape};

pub(super) fn select_all(editor: &mut Editor) {
    if editor.tools.tool() == Tool::Objects {
        return object_commands::select_all(editor);
    }
    let document = &mut editor.tab_mut().document;
    document.select(HexSet::new(document.map().grid()).inverted());
}

pub(super) fn select_none(editor: &mut Editor) {
    let document = &mut editor.tab_mut().document;
    document.select_objects(&ObjectSet::default());
    document.select(HexSet::new(document.map().grid()));
}

pub(super) fn invert(editor: &mut Editor) {
    if editor.tools.tool() == Tool::Objects {
        return object_commands::invert(editor);
    }
    let document = &mut editor.tab_mut().document;
    document.select(document.selection().inverted());
}

pub(super) fn crop(editor: &mut Editor) {
    let document = &editor.tab().document;
    if let Some(block) = document.selection().bounds() {
        editor.dialogs.push(Dialog::Reshape(Reshape::crop(document.map().grid(), block)));
    }
}

pub(super) fn no_hex_or_object_selected(editor: &Editor) -> Option<&'static str> {
    object_commands::no_objects_selected(editor).and(nothing_selected(editor))
}

pub(super) fn nothing_selected(editor: &Editor) -> Option<&'static str> {
    editor.tab().document.selection().is_empty().then_some("Nothing is selected")
}
