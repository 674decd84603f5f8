//! Requests that change the preferences which have no command.

use super::Timing;
use crate::editor::Editor;
use crate::editor::commands::Command;
use crate::editor::ink_lists::MAX_FAVOURITES;
use crate::editor::preferences::Preferences;
use crate::editor::tools::common::ink::Ink;

pub(crate) enum PreferenceRequest {
    /// Makes `key` the command's only key, or leaves the command with none.
    BindKey {
        command: Command,
        key: Option<String>,
    },
    ResetKeys,
    ToggleFavourite(Ink),
    SetWindowSize([u16; 2]),
}

impl PreferenceRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        Timing::Immediate
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::BindKey { command, key } => {
                editor.notice = None;
                if let Some(other) =
                    editor.preferences.change(|preferences| preferences.bind(command, key.as_deref()))
                {
                    editor.warn(format!("That key no longer runs “{}”", other.label()));
                }
            }
            Self::ResetKeys => editor.preferences.change(Preferences::reset_keys),
            Self::ToggleFavourite(ink) => {
                if !editor
                    .preferences
                    .change(|preferences| preferences.inks.toggle_favourite(ink.stored_name()))
                {
                    editor.warn(format!("There can be at most {MAX_FAVOURITES} favourites"));
                }
            }
            Self::SetWindowSize(size) => {
                editor.preferences.change(|preferences| preferences.sizes.window = size);
            }
        }
    }
}
