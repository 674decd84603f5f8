//! How the editor writes any file for the user: in the background, all or nothing, and with a question before it
//! replaces a file that the user has not seen.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::files::file_write::FileWrite;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::jobs::JobKind;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::Tabs;
use crate::error::{Error, Result};
use crate::file::{Outputs, Replacement};
use crate::progress::Progress;

/// The files that the open maps were read from, or are drawn with.
fn open_files(tabs: &Tabs) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for tab in tabs.all() {
        files.extend(tab.document.path.clone());
        files.extend(tab.document.map().rules().files());
    }
    files
}

/// Runs `work` on another thread, and commits the files that it adds. If the user must first agree to replace some,
/// nothing is written, and `write` is carried out again once they have agreed.
pub(crate) fn start_writing(
    editor: &mut Editor,
    id: TabId,
    write: FileWrite,
    work: impl FnOnce(&Progress, &mut Outputs) -> Result<FileOutcome> + Send + 'static,
) {
    let Some(tab) = editor.tabs.get(id) else { return };
    let mut outputs = Outputs::for_editor(tab.document.known_files.clone(), open_files(&editor.tabs));
    let path = write.path().to_owned();
    let kind = if write.can_be_stopped() { JobKind::File } else { JobKind::Saving };
    editor.files.tasks.start_write(&path, kind, move |progress| {
        let outcome = work(progress, &mut outputs)?;
        let files = outputs.unconfirmed();
        if !files.is_empty() {
            return Ok(FileOutcome::NeedsConfirmation { tab: id, write: Box::new(write), files });
        }
        outputs.commit()?;
        Ok(outcome)
    });
}

pub(crate) fn ask_to_replace(editor: &mut Editor, tab: TabId, write: FileWrite, files: Vec<Replacement>) {
    if editor.tabs.get(tab).is_some() {
        editor.dialogs.push(Dialog::Overwrite { tab, write: Box::new(write), files });
    } else {
        let path = files.first().map_or(write.path(), |file| &file.path);
        let error = Error::message("it has changed on the disk, and its map has been closed").in_file(path);
        editor.fail("The file was not replaced", error);
    }
}
