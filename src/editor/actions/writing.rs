//! How the editor writes any file for the user: in the background, all or nothing, and with a question before it
//! replaces a file that the user has not seen.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::opening::FileOutcome;
use crate::editor::Editor;
use crate::editor::dialog::{Dialog, WriteRequest};
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::focus::TabId;
use crate::error::{Error, Result};
use crate::file::{Outputs, Replacement};
use crate::progress::Progress;

impl Editor {
    /// The files that the open maps were read from, or are drawn with.
    fn open_files(&self) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::new();
        for tab in &self.tabs {
            let rules = tab.document.map().rules();
            files.extend(tab.document.path.clone());
            files.extend(rules.mod_paths());
            files.extend(rules.pictures.iter().map(|picture| PathBuf::from(&picture.name)));
        }
        files
    }

    /// Runs `work` on another thread, and commits the files that it adds. If the user must first agree to replace
    /// some, nothing is written, and `request` is made again once they have agreed.
    pub fn start_writing(
        &mut self,
        index: usize,
        request: WriteRequest,
        work: impl FnOnce(&Progress, &mut Outputs) -> Result<FileOutcome> + Send + 'static,
    ) {
        let tab = self.tabs[index].id;
        let mut outputs =
            Outputs::for_editor(self.tabs[index].document.known_files.clone(), self.open_files());
        let path = request.path().to_owned();
        self.start(FileDialogKind::of_request(&request, tab), &path, move |progress| {
            let outcome = work(progress, &mut outputs)?;
            let files = outputs.unconfirmed();
            if !files.is_empty() {
                return Ok(FileOutcome::Unconfirmed { tab, request, files });
            }
            outputs.commit()?;
            Ok(outcome)
        });
    }

    pub fn ask_to_replace(&mut self, tab: TabId, request: WriteRequest, files: Vec<Replacement>) {
        if self.index_of(tab).is_some() {
            self.dialogs.push(Dialog::Overwrite { tab, request: Box::new(request), files });
        } else {
            let path: &Path = files.first().map_or(request.path(), |file| &file.path);
            let error =
                Error::message("it has changed on the disk, and its map has been closed").in_file(path);
            self.fail("The file was not replaced", error);
        }
    }
}

impl FileDialogKind {
    fn of_request(request: &WriteRequest, tab: TabId) -> Self {
        match *request {
            WriteRequest::Map { then_close, .. } => Self::SaveMap { tab, then_close },
            WriteRequest::Plan(_) => Self::SavePlan { tab },
            WriteRequest::Recipe { then_close, .. } => Self::SaveRecipe { tab, then_close },
            WriteRequest::Log(_) => Self::Log { tab },
            WriteRequest::Report(_) => Self::Report { tab },
            WriteRequest::Export(_) | WriteRequest::Mapping(_) => {
                [Self::Picture { tab }, Self::Animation { tab }]
                    .into_iter()
                    .find(|purpose| purpose.suits(request.path()))
                    .unwrap_or(Self::Export { tab, ending: "" })
            }
        }
    }
}
