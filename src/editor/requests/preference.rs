//! Requests that change the preferences which have no command.

use super::Timing;
use crate::editor::Editor;
use crate::editor::commands::Command;
use crate::editor::preferences::{Preferences, WindowSizes};

pub(crate) enum PreferenceRequest {
    /// Makes `key` the command's only key, or leaves the command with none.
    BindKey {
        command: Command,
        key: Option<String>,
    },
    ResetKeys,
    /// The sizes of the panels, in points.
    SetPanelSizes {
        left: u16,
        right: u16,
        dock: u16,
    },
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
                    editor.warn(format!("That key was taken from “{}”", other.label()));
                }
            }
            Self::ResetKeys => editor.preferences.change(Preferences::reset_keys),
            Self::SetPanelSizes { left, right, dock } => editor.preferences.change(|preferences| {
                preferences.sizes = WindowSizes { left, right, dock, ..preferences.sizes };
            }),
            Self::SetWindowSize(size) => {
                editor.preferences.change(|preferences| preferences.sizes.window = size);
            }
        }
    }
}
