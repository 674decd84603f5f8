//! The functions of the Edit menu's commands.

use super::command_info::{CommandInfo, command};
use super::object_commands::means_objects;
use super::{menu_groups as group, select_menu};
use crate::editor::Editor;
use crate::editor::actions::{
    clause_edits, clipboard, field_picking, giving_orders, object_edits, selected_objects,
};
use crate::editor::tools::Tool;
use crate::editor::tools::common::operation::{ObjectAction, OperationKind};
use crate::editor::workspaces::Workspace;
use crate::grid::{HexTransform, Layout};

/// Key bindings store the names of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turning {
    Clockwise,
    Anticlockwise,
    LeftToRight,
    TopToBottom,
}

impl Turning {
    pub const ALL: [Self; 4] = [Self::Clockwise, Self::Anticlockwise, Self::LeftToRight, Self::TopToBottom];

    fn transform(self, layout: Layout) -> HexTransform {
        match self {
            Self::Clockwise => HexTransform::clockwise(1),
            Self::Anticlockwise => HexTransform::clockwise(5),
            Self::LeftToRight => HexTransform::left_to_right(layout),
            Self::TopToBottom => HexTransform::top_to_bottom(layout),
        }
    }
}

pub(super) fn turn(turning: Turning) -> CommandInfo {
    const TURN: &str = "Rotate the stamp, the selected hexes or the selected objects by 60°.";
    const FLIP: &str = "Mirror the stamp, the selected hexes or the selected objects.";
    let (label, keys, help) = match turning {
        Turning::Clockwise => ("Turn clockwise", &["Z"], TURN),
        Turning::Anticlockwise => ("Turn anticlockwise", &["Shift+Z"], TURN),
        Turning::LeftToRight => ("Flip left to right", &["X"], FLIP),
        Turning::TopToBottom => ("Flip top to bottom", &["Y"], FLIP),
    };
    let run = move |editor: &mut Editor| {
        let transform = turning.transform(editor.tab().document.map().grid().layout());
        if turns_objects(editor) {
            selected_objects::act(editor, ObjectAction::Turn(transform));
        } else {
            editor.tools.turn(editor.tabs.current_mut(), transform);
        }
    };
    command(group::TURNING, label, run).keys(keys).help(help).disabled_if(nothing_to_turn)
}

fn turns_objects(editor: &Editor) -> bool {
    editor.tools.tool() == Tool::Objects && means_objects(editor)
}

/// Whether Delete is meant for the selected objects or the chosen region, and not for the selection.
fn deletes_chosen(editor: &Editor) -> bool {
    let tab = editor.tab();
    tab.has_chosen() && (editor.tools.tool() == Tool::Objects || tab.document.selection().is_empty())
}

/// Runs `action` if the command is meant for the selected objects, and else `on_hexes`.
fn apply(editor: &mut Editor, action: ObjectAction, on_hexes: OperationKind) {
    let kind = if means_objects(editor) { OperationKind::EditObjects(action) } else { on_hexes };
    editor.tools.apply_to_selection(editor.tabs.current_mut(), kind);
}

pub(super) fn cut(editor: &mut Editor) {
    apply(editor, ObjectAction::Cut, OperationKind::CutSelection);
}

pub(super) fn copy(editor: &mut Editor) {
    apply(editor, ObjectAction::Copy, OperationKind::CopySelection);
}

pub(super) fn delete(editor: &mut Editor) {
    if deletes_chosen(editor) {
        object_edits::delete_chosen(editor);
    } else {
        editor.tools.apply_to_selection(editor.tabs.current_mut(), OperationKind::DeleteSelection);
    }
}

pub(super) fn paste(editor: &mut Editor) {
    clipboard::paste(editor);
}

fn is_commanding(editor: &Editor) -> bool {
    editor.tab().workspace == Workspace::Siege && editor.tab().siege.commanding.chosen.is_some()
}

/// Goes back one thing at a time: a pick, the unit that is given orders, the gesture, the stamp, the selected objects, and then the selection.
pub(super) fn cancel(editor: &mut Editor) {
    if editor.tab().paint.pick.is_some() {
        return field_picking::cancel(editor);
    }
    if editor.tab().siege.pick.is_some() {
        return clause_edits::end_pick(editor);
    }
    if is_commanding(editor) && !editor.tools.is_busy() {
        return giving_orders::choose(editor, None);
    }
    let tab = editor.tabs.current_mut();
    if editor.tools.is_busy() {
        editor.tools.cancel(tab);
    } else if editor.tools.tool() == Tool::Stamp {
        editor.tools.set_tool(if editor.tools.options.stamp.pastes_objects {
            Tool::Objects
        } else {
            Tool::Brush
        });
    } else if tab.has_chosen() {
        tab.set_chosen(None);
    } else {
        select_menu::select_none(editor);
    }
}

pub(super) fn nothing_to_undo(editor: &Editor) -> Option<&'static str> {
    let can_undo = editor.tab().document.history().next_undo().is_some() || editor.tools.is_busy();
    (!can_undo).then_some("There is nothing to undo")
}

pub(super) fn nothing_to_redo(editor: &Editor) -> Option<&'static str> {
    editor.tab().document.history().next_redo().is_none().then_some("There is nothing to redo")
}

fn selection_cannot_change(editor: &Editor) -> Option<&'static str> {
    let tab = editor.tab();
    let is_locked = !editor.tools.settings.through_all && tab.is_locked(tab.layer());
    select_menu::nothing_selected(editor).or(is_locked.then_some("The current layer is locked or hidden"))
}

pub(super) fn nothing_to_cut(editor: &Editor) -> Option<&'static str> {
    if means_objects(editor) { None } else { selection_cannot_change(editor) }
}

pub(super) fn nothing_to_copy(editor: &Editor) -> Option<&'static str> {
    if means_objects(editor) { None } else { select_menu::nothing_selected(editor) }
}

pub(super) fn nothing_to_delete(editor: &Editor) -> Option<&'static str> {
    if deletes_chosen(editor) { None } else { selection_cannot_change(editor) }
}

fn nothing_to_turn(editor: &Editor) -> Option<&'static str> {
    if editor.tools.holds_stamp() || turns_objects(editor) {
        return None;
    }
    let reason = selection_cannot_change(editor)?;
    Some(if editor.tools.tool() == Tool::Stamp { "Choose a stamp in the Stamps panel first" } else { reason })
}

pub(super) fn nothing_to_paste(editor: &Editor) -> Option<&'static str> {
    editor.clipboard.stamp().is_none().then_some("Nothing has been copied in this window")
}

pub(super) fn no_gesture(editor: &Editor) -> Option<&'static str> {
    (!editor.tools.is_busy() && editor.tab().paint.pick.is_none()).then_some("No path is being drawn")
}

pub(super) fn nothing_to_cancel(editor: &Editor) -> Option<&'static str> {
    let holds_something =
        editor.tools.is_busy() || editor.tools.tool() == Tool::Stamp || editor.tab().has_chosen();
    if holds_something
        || editor.tab().paint.pick.is_some()
        || editor.tab().siege.pick.is_some()
        || is_commanding(editor)
    {
        None
    } else {
        select_menu::nothing_selected(editor)
    }
}
