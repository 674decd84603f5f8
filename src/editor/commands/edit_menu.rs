//! The functions of the Edit menu's commands.

use std::sync::Arc;

use super::command_info::{CommandInfo, command};
use super::{menu_groups as group, select_menu};
use crate::editor::Editor;
use crate::editor::actions::{clipboard, object_edits};
use crate::editor::tools::Tool;
use crate::editor::tools::common::operation::OperationKind;
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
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
    const TURN: &str = "Turn the stamp or the selection by 60°.";
    const FLIP: &str = "Mirror the stamp or the selection.";
    let (label, keys, help) = match turning {
        Turning::Clockwise => ("Turn clockwise", &["Z"], TURN),
        Turning::Anticlockwise => ("Turn anticlockwise", &["Shift+Z"], TURN),
        Turning::LeftToRight => ("Flip left to right", &["X"], FLIP),
        Turning::TopToBottom => ("Flip top to bottom", &["Y"], FLIP),
    };
    let run = move |editor: &mut Editor| {
        let tab = editor.tabs.current_mut();
        let transform = turning.transform(tab.document.map().grid().layout());
        editor.tools.turn(tab, transform);
    };
    command(group::TURNING, label, run).keys(keys).help(help).disabled_if(nothing_to_turn)
}

/// Whether Delete is meant for the chosen object or region, and not for the selection.
fn deletes_chosen(editor: &Editor) -> bool {
    let tab = editor.tab();
    tab.chosen().is_some() && (editor.tools.tool() == Tool::Objects || tab.document.selection().is_empty())
}

/// Whether Copy and Cut are meant for the chosen object, and not for the selection.
fn copies_chosen(editor: &Editor) -> bool {
    deletes_chosen(editor) && matches!(editor.tab().chosen(), Some(ChosenItem::Object(_)))
}

pub(super) fn cut(editor: &mut Editor) {
    if copies_chosen(editor) {
        clipboard::copy_chosen(editor);
        object_edits::delete_chosen(editor);
    } else {
        editor.tools.apply_to_selection(editor.tabs.current_mut(), OperationKind::CutSelection);
    }
}

pub(super) fn copy(editor: &mut Editor) {
    if copies_chosen(editor) {
        clipboard::copy_chosen(editor);
    } else {
        editor.tools.apply_to_selection(editor.tabs.current_mut(), OperationKind::CopySelection);
    }
}

pub(super) fn delete(editor: &mut Editor) {
    if deletes_chosen(editor) {
        object_edits::delete_chosen(editor);
    } else {
        editor.tools.apply_to_selection(editor.tabs.current_mut(), OperationKind::DeleteSelection);
    }
}

pub(super) fn paste(editor: &mut Editor) {
    if let Some(stamp) = editor.clipboard.stamp() {
        editor.tools.take_up(Arc::clone(stamp));
    }
}

/// Goes back one thing at a time: the gesture, the stamp, the chosen object, and then the selection.
pub(super) fn cancel(editor: &mut Editor) {
    let tab = editor.tabs.current_mut();
    if editor.tools.is_busy() {
        editor.tools.cancel(tab);
    } else if editor.tools.tool() == Tool::Stamp {
        editor.tools.set_tool(Tool::Brush);
    } else if tab.chosen().is_some() {
        tab.paint.chosen = None;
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
    select_menu::nothing_selected(editor).or(is_locked.then_some("The layer is locked or hidden"))
}

pub(super) fn nothing_to_cut(editor: &Editor) -> Option<&'static str> {
    if copies_chosen(editor) { None } else { selection_cannot_change(editor) }
}

pub(super) fn nothing_to_copy(editor: &Editor) -> Option<&'static str> {
    if copies_chosen(editor) { None } else { select_menu::nothing_selected(editor) }
}

pub(super) fn nothing_to_delete(editor: &Editor) -> Option<&'static str> {
    if deletes_chosen(editor) { None } else { selection_cannot_change(editor) }
}

fn nothing_to_turn(editor: &Editor) -> Option<&'static str> {
    if editor.tools.holds_stamp() { None } else { selection_cannot_change(editor) }
}

pub(super) fn nothing_to_paste(editor: &Editor) -> Option<&'static str> {
    editor.clipboard.stamp().is_none().then_some("Nothing has been copied in this window")
}

pub(super) fn no_gesture(editor: &Editor) -> Option<&'static str> {
    (!editor.tools.is_busy()).then_some("No path is under way")
}

pub(super) fn nothing_to_cancel(editor: &Editor) -> Option<&'static str> {
    let holds_something =
        editor.tools.is_busy() || editor.tools.tool() == Tool::Stamp || editor.tab().chosen().is_some();
    if holds_something { None } else { select_menu::nothing_selected(editor) }
}
