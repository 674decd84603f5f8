//! What the editor does when a file has been read or written in the background.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{
    clipboard, exporting, importing, opening, reloading, restoring, saving, saving_stamps, writing,
};
use crate::editor::files::file_write::AfterSaving;
use crate::editor::files::outcome::FileOutcome;

impl FileOutcome {
    /// An outcome that only informs the user lets a gesture go on.
    pub(super) fn timing(&self, editor: &Editor) -> Timing {
        let interrupts = match self {
            Self::Written(_)
            | Self::Exported { .. }
            | Self::StampSaved(_)
            | Self::TracingRead(..)
            | Self::ReloadFailed(_) => false,
            Self::Saved(saved) => saved.after == AfterSaving::Close || !saved.failures.is_empty(),
            Self::NeedsConfirmation { tab, .. } => editor.tabs.get(*tab).is_none(),
            Self::Opened(_)
            | Self::Reloaded { .. }
            | Self::Restored { .. }
            | Self::StampRead(_)
            | Self::Imported(..)
            | Self::Failed { .. } => true,
        };
        if interrupts { Timing::AfterGesture } else { Timing::InOrder }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::Opened(loaded) => opening::show_loaded(editor, *loaded),
            Self::Reloaded { tab, loaded, cause } => reloading::finish_reload(editor, tab, *loaded, cause),
            Self::ReloadFailed(error) => {
                editor.warn(format!("The map’s file has changed on the disk, but cannot be read: {error}"));
            }
            Self::Restored { document, copy } => restoring::finish_restoring(editor, *document, &copy),
            Self::StampRead(stamp) => clipboard::take_up(editor, stamp),
            Self::StampSaved(path) => saving_stamps::finish_saving_stamp(editor, &path),
            Self::TracingRead(tab, tracing) => {
                if let Some(tab) = editor.tabs.get_mut(tab) {
                    tab.view.tracing = Some(tracing);
                    tab.view.awaited_tracing = None;
                }
            }
            Self::Imported(tab, imported) => importing::finish_import(editor, tab, *imported),
            Self::Saved(saved) => saving::finish_saving(editor, *saved),
            Self::Exported { tab, export, notes } => exporting::finish_export(editor, tab, *export, notes),
            Self::Written(message) => editor.tell(message),
            Self::NeedsConfirmation { tab, write, files } => {
                writing::ask_to_replace(editor, tab, *write, files);
            }
            Self::Failed { title, error } => editor.fail(title, error),
        }
    }
}
