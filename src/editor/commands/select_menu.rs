//! The functions of the Select menu's commands.

use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::grid::HexSet;
use crate::map::Reshape;

pub(super) fn select_all(editor: &mut Editor) {
    let document = &mut editor.tab_mut().document;
    document.select(HexSet::new(document.map().grid()).inverted());
}

pub(super) fn select_none(editor: &mut Editor) {
    let document = &mut editor.tab_mut().document;
    document.select(HexSet::new(document.map().grid()));
}

pub(super) fn invert(editor: &mut Editor) {
    let document = &mut editor.tab_mut().document;
    document.select(document.selection().inverted());
}

pub(super) fn crop(editor: &mut Editor) {
    let document = &editor.tab().document;
    if let Some(block) = document.selection().bounds() {
        editor.dialogs.push(Dialog::Reshape(Reshape::crop(document.map().grid(), block)));
    }
}

pub(super) fn nothing_selected(editor: &Editor) -> Option<&'static str> {
    editor.tab().document.selection().is_empty().then_some("Nothing is selected")
}
