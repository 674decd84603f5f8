//! Choosing a file: in the system's dialog where there is one, else in our own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Ui;

use super::Answer;
use super::buttons::buttons;
use super::file_browser::Browser;
use crate::editor::{Editor, FileDialogKind, Job, JobKind, Jobs};

/// With no dialog service, rfd answers as if the user had cancelled, but sooner than any user could.
const TOO_QUICK: Duration = Duration::from_millis(500);

enum Reply {
    Chosen(PathBuf),
    Cancelled,
    NoService,
}

enum Stage {
    System(Job<Reply>),
    Own(Browser),
}

pub(in crate::ui) struct Chooser {
    pub asks_system: bool,
    stage: Option<Stage>,
}

impl Chooser {
    pub(super) fn new() -> Self {
        Self { asks_system: true, stage: None }
    }

    pub(super) fn reset(&mut self) {
        self.stage = None;
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        purpose: FileDialogKind,
        folder: &Path,
        name: &str,
    ) -> Answer {
        let own = || Stage::Own(Browser::new(purpose, folder, name));
        let stage = self.stage.get_or_insert_with(|| match self.asks_system {
            true => Stage::System(ask_system(editor.jobs(), purpose, folder, name)),
            false => own(),
        });
        ui.heading(purpose.title());
        let job = match stage {
            Stage::Own(browser) => return browser.show(ui, editor),
            Stage::System(job) => job,
        };
        ui.weak("Choose the file in your system’s dialog.");
        let gives_up = buttons(ui, |ui| {
            crate::ui::widgets::button(ui, "Use Doline’s own dialog", "For when the system’s does not appear")
        });
        match job.poll() {
            Some(Ok(Reply::Chosen(path))) => {
                editor.file_chosen(purpose, &path, true);
                return Answer::Done;
            }
            Some(Ok(Reply::Cancelled)) => return Answer::Cancelled,
            None if !gives_up => {}
            _ => {
                (self.stage, self.asks_system) = (Some(own()), false);
                ui.ctx().request_repaint();
            }
        }
        Answer::Pending
    }
}

fn ask_system(jobs: &Jobs, purpose: FileDialogKind, folder: &Path, name: &str) -> Job<Reply> {
    let mut extensions: Vec<_> =
        purpose.extensions().iter().filter_map(|ending| ending.rsplit('.').next()).collect();
    extensions.dedup();
    let dialog = rfd::AsyncFileDialog::new().set_title(purpose.title()).set_directory(folder);
    let dialog = dialog.add_filter(purpose.extensions().join(" "), &extensions);
    let name = name.to_owned();
    jobs.starter(JobKind::Housekeeping).start(move |_| {
        let asked = Instant::now();
        let file = match purpose {
            _ if purpose.reads() => pollster::block_on(dialog.pick_file()),
            _ => pollster::block_on(dialog.set_file_name(name).save_file()),
        };
        let silence = if asked.elapsed() < TOO_QUICK { Reply::NoService } else { Reply::Cancelled };
        Ok(file.map_or(silence, |file| Reply::Chosen(file.path().to_owned())))
    })
}
