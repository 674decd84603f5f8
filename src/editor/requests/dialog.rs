//! Requests that open, change and close dialogs.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{object_edits, region_painting, saving_stamps};
use crate::editor::dialog::{Dialog, TextPrompt, parse_hex};
use crate::id::Id;

pub(crate) enum DialogRequest {
    Open(Box<Dialog>),
    /// Keeps what the user has entered in the dialog on top.
    ReplaceTop(Box<Dialog>),
    CloseTop,
    /// Closes the dialog on top, and abandons the action that opened it, such as quitting.
    CancelTop,
    AnswerPrompt(TextPrompt, String),
}

impl DialogRequest {
    /// The requests about the top dialog cannot wait, since another dialog might be on top by then.
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        match self {
            Self::Open(_) => Timing::InOrder,
            Self::ReplaceTop(_) | Self::CloseTop | Self::CancelTop => Timing::Immediate,
            Self::AnswerPrompt(..) => Timing::AfterGesture,
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::Open(dialog) => editor.dialogs.push(*dialog),
            Self::ReplaceTop(dialog) => {
                if let Some(top) = editor.dialogs.last_mut() {
                    *top = *dialog;
                }
            }
            Self::CloseTop => {
                editor.dialogs.pop();
            }
            Self::CancelTop => {
                editor.dialogs.pop();
                editor.back_out();
            }
            Self::AnswerPrompt(TextPrompt::StampName, name) => {
                saving_stamps::save_selection_as_stamp(editor, name.trim());
            }
            Self::AnswerPrompt(TextPrompt::RegionName, name) => {
                object_edits::name_selection_as_region(editor, name.trim());
            }
            Self::AnswerPrompt(TextPrompt::NewRegionName, name) => {
                region_painting::add_empty_region(editor, name.trim());
            }
            Self::AnswerPrompt(TextPrompt::Hex, text) => {
                if let Ok(at) = parse_hex(&text, editor.tab().document.map().grid()) {
                    editor.tab_mut().go_to(&Id::NONE, at);
                }
            }
        }
    }
}
