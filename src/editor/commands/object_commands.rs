//! The functions of the commands that select objects, and of those that only objects have.

use rustc_hash::FxHashSet;

use super::command_info::{CommandInfo, command};
use super::menu_groups as group;
use crate::editor::Editor;
use crate::editor::actions::selected_objects::{act, select_matching};
use crate::editor::tools::Tool;
use crate::editor::tools::common::operation::ObjectAction;

/// Whether a command such as Delete is meant for the selected objects, and not for the selected hexes.
pub(super) fn means_objects(editor: &Editor) -> bool {
    let document = &editor.tab().document;
    !document.selected_objects().is_empty()
        && (editor.tools.tool() == Tool::Objects || document.selection().is_empty())
}

pub(super) fn no_objects_selected(editor: &Editor) -> Option<&'static str> {
    editor.tab().document.selected_objects().is_empty().then_some("No object is selected")
}

pub(super) fn nudge(right: i8, down: i8) -> CommandInfo {
    let label = match (right, down) {
        (..0, _) => "Move the objects left",
        (1.., _) => "Move the objects right",
        (0, ..0) => "Move the objects up",
        (0, 0..) => "Move the objects down",
    };
    command(group::MOVING_OBJECTS, label, move |editor| act(editor, ObjectAction::Nudge { right, down }))
        .help("Move the selected objects by one hex. With the Select objects tool, the arrow keys also move them.")
        .disabled_if(no_objects_selected)
        .repeats()
}

pub(super) fn duplicate(editor: &mut Editor) {
    act(editor, ObjectAction::Duplicate);
}

pub(super) fn select_all(editor: &mut Editor) {
    select_matching(editor, |_| true);
}

pub(super) fn invert(editor: &mut Editor) {
    let selected = editor.tab().document.selected_objects().clone();
    select_matching(editor, |object| !selected.contains(object));
}

pub(super) fn select_same_kind(editor: &mut Editor) {
    let selected = editor.tab().document.selected_objects().clone();
    let kinds: FxHashSet<_> = selected.iter().map(|object| (object.class, &object.kind)).collect();
    select_matching(editor, |object| kinds.contains(&(object.class, &object.kind)));
}

pub(super) fn select_same_owner(editor: &mut Editor) {
    let selected = editor.tab().document.selected_objects().clone();
    let owners: FxHashSet<_> = selected.iter().map(|object| &object.owner).collect();
    select_matching(editor, |object| owners.contains(&object.owner));
}

pub(super) fn select_on_selected_hexes(editor: &mut Editor) {
    let hexes = editor.tab().document.selection().clone();
    select_matching(editor, |object| hexes.contains(object.at));
}
