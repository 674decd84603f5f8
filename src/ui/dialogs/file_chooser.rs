//! The choice of a file: in the system's dialog where there is one, and otherwise in Doline's own file browser.
//!
//! The system's dialog blocks, so it runs as a job while a modal dialog of Doline's waits for it. Once the system's
//! dialog has failed or been given up, it is not tried again until Doline restarts.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Ui;

use super::file_browser::FileBrowser;
use super::{DialogStatus, buttons};
use crate::editor::{EditorContext, FileDialogKind, FileRequest, Job, JobKind, Jobs};
use crate::ui::widgets::button;

/// Where there is no dialog service, rfd answers as if the user had cancelled, but sooner than any user could.
const MIN_TIME_TO_CANCEL: Duration = Duration::from_millis(500);

enum SystemReply {
    File(PathBuf),
    Cancelled,
    NoService,
}

enum ActiveDialog {
    System(Job<SystemReply>),
    Own(FileBrowser),
}

pub(in crate::ui) struct FileChooser {
    /// Whether the system's dialog is tried first.
    pub asks_system: bool,
    active: Option<ActiveDialog>,
}

impl FileChooser {
    pub(super) fn new() -> Self {
        Self { asks_system: true, active: None }
    }

    pub(super) fn reset(&mut self) {
        self.active = None;
    }

    /// `folder` and `name` are what the dialog starts with.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        kind: FileDialogKind,
        folder: &Path,
        name: &str,
    ) -> DialogStatus {
        let active = self.active.get_or_insert_with(|| {
            if self.asks_system {
                ActiveDialog::System(start_system_dialog(editor.jobs(), kind, folder, name))
            } else {
                ActiveDialog::Own(FileBrowser::new(kind, folder, name))
            }
        });
        ui.heading(kind.title());
        let job = match active {
            ActiveDialog::Own(browser) => return browser.show(ui, editor),
            ActiveDialog::System(job) => job,
        };
        ui.weak("Choose the file in your system’s dialog.");
        let gives_up = buttons::row(ui, |ui| {
            button(ui, "Use Doline’s own dialog", "Use this if your system’s file dialog does not appear")
        });
        match job.poll() {
            Some(Ok(SystemReply::File(path))) => {
                // The system's dialog has asked already before it chose a file that exists.
                editor.send(FileRequest::FileChosen { kind, path, is_confirmed: true });
                DialogStatus::Done
            }
            Some(Ok(SystemReply::Cancelled)) => DialogStatus::Cancelled,
            None if !gives_up => DialogStatus::Open,
            None | Some(Ok(SystemReply::NoService) | Err(_)) => {
                self.asks_system = false;
                self.active = Some(ActiveDialog::Own(FileBrowser::new(kind, folder, name)));
                ui.ctx().request_repaint();
                DialogStatus::Open
            }
        }
    }
}

fn start_system_dialog(jobs: &Jobs, kind: FileDialogKind, folder: &Path, name: &str) -> Job<SystemReply> {
    // A filter takes only the last part of an extension such as `.mod.ron`.
    let mut last_parts: Vec<_> =
        kind.extensions().iter().filter_map(|extension| extension.rsplit('.').next()).collect();
    last_parts.dedup();
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(kind.title())
        .set_directory(folder)
        .add_filter(kind.extensions().join(" "), &last_parts);
    let name = name.to_owned();
    jobs.starter(JobKind::Housekeeping).start(move |_| {
        let start = Instant::now();
        let file = if kind.reads() {
            pollster::block_on(dialog.pick_file())
        } else {
            pollster::block_on(dialog.set_file_name(name).save_file())
        };
        Ok(match file {
            Some(file) => SystemReply::File(file.path().to_owned()),
            None if start.elapsed() < MIN_TIME_TO_CANCEL => SystemReply::NoService,
            None => SystemReply::Cancelled,
        })
    })
}
