//! Restoring the unsaved work that an editor which was killed has left as recovery copies.

use std::path::PathBuf;
use std::sync::Arc;

use super::{autosave, switching_tabs};
use crate::editor::Editor;
use crate::editor::document::Document;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::files::recovery_copy::RecoveryCopy;
use crate::editor::tabs::tab::Tab;

/// Does nothing while files are being read, since those may be the same copies.
pub(crate) fn restore_recovery_copies(editor: &mut Editor) {
    if !editor.files.tasks.is_empty() {
        return;
    }
    for copy in editor.recovery_copies().to_vec().into_iter().rev() {
        let rules = Arc::clone(editor.rules());
        let name = PathBuf::from(copy.name());
        editor.files.tasks.start_read(&name, move || {
            Ok(FileOutcome::Restored { document: Box::new(copy.read(&rules)?), copy: Box::new(copy) })
        });
    }
}

/// The restored map takes the place of the tab that has its file open. If that tab has changes of its own, the
/// restored map opens beside it, without a file.
pub(crate) fn finish_restoring(editor: &mut Editor, mut document: Document, copy: &RecoveryCopy) {
    editor.close_welcome();
    let same_file = document.path.as_deref().and_then(|path| editor.tabs.with_file(path).next());
    match same_file.map(|tab| (tab.id, has_own_changes(tab))) {
        None => switching_tabs::add_tab(editor, document),
        Some((id, false)) => switching_tabs::open_tab(editor, document, Some(id)),
        Some((_, true)) => {
            document.path = None;
            document.plan_file = None;
            document.mark_unsaved();
            switching_tabs::add_tab(editor, document);
        }
    }
    autosave::restore_recovered_state(editor, copy.state());
    if let Some(recovery) = &mut editor.files.recovery {
        recovery.adopt(copy, editor.tabs.current());
    }
    editor.tell("Restored your unsaved work. No file changes until you save");
}

fn has_own_changes(tab: &Tab) -> bool {
    tab.document.is_modified() || tab.document.history().next_undo().is_some() && tab.has_work_in_no_file()
}
