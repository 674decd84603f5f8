//! Requests of the form that edits the ruleset.

use std::path::PathBuf;

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{file_dialogs, ruleset_edits};
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::id::Id;
use crate::rules::{RuleEdit, RuleList};

pub(crate) enum RulesetRequest {
    /// Shows an entry of a list, or with the id `none` its last one.
    Show(&'static RuleList, Id),
    /// Chooses the mod that edits go into. `None` asks for a new one.
    ChooseMod(Option<PathBuf>),
    Edit(RuleEdit),
    /// An edit that goes on with the last one, as the next letter of a word does.
    ContinueEdit(RuleEdit),
    /// Shows why what was typed for a key is no value of it.
    Refuse {
        key: &'static str,
        reason: String,
    },
    AskForPicture,
    /// Discards the unsaved changes to a mod, and reads its file again.
    RevertMod(PathBuf),
}

impl RulesetRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        match self {
            Self::Show(..) | Self::ChooseMod(_) | Self::Refuse { .. } => Timing::InOrder,
            Self::Edit(_) | Self::ContinueEdit(_) | Self::AskForPicture | Self::RevertMod(_) => {
                Timing::AfterGesture
            }
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::Show(list, id) => editor.tab_mut().ruleset_form.show(list, id),
            Self::ChooseMod(path) => editor.tab_mut().ruleset_form.choose_mod(path),
            Self::Edit(edit) => ruleset_edits::edit(editor, &edit, false),
            Self::ContinueEdit(edit) => ruleset_edits::edit(editor, &edit, true),
            Self::Refuse { key, reason } => ruleset_edits::refuse(editor, Some(key), reason),
            Self::AskForPicture => file_dialogs::ask_for_file(editor, FileDialogKind::EntryPicture),
            Self::RevertMod(path) => ruleset_edits::revert_mod(editor, &path),
        }
    }
}
