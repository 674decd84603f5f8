//! Requests that select objects, and that edit the selected ones. Each edit is one undo step.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{clipboard, selected_objects};
use crate::editor::tools::common::operation::{ObjectAction, ObjectChange};
use crate::grid::{Coord, Hex};
use crate::map::ObjectSet;

pub(crate) enum ObjectRequest {
    /// Selects these objects and no others, and switches to the tool that moves them.
    Select(ObjectSet),
    /// Makes a context menu be about a hex of the current layer. Unless an object there is selected, its top one is.
    SelectForMenu(Coord),
    Act(ObjectAction),
    Change(ObjectChange),
    /// Puts down what was last copied.
    PasteAt(Hex),
}

impl ObjectRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        Timing::AfterGesture
    }

    pub(super) fn run(self, editor: &mut Editor) {
        editor.notice = None;
        match self {
            Self::Select(objects) => selected_objects::select(editor, &objects),
            Self::SelectForMenu(at) => selected_objects::select_for_menu(editor, at),
            Self::Act(action) => selected_objects::act(editor, action),
            Self::Change(change) => selected_objects::change(editor, &change),
            Self::PasteAt(hex) => clipboard::paste_at(editor, hex),
        }
    }
}
