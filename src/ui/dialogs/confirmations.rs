//! The questions that come before unsaved work is lost, or a file is replaced or deleted.

use std::path::Path;

use egui::Ui;

use super::DialogStatus;
use super::buttons::{self, cancel_button, default_button};
use crate::editor::{EditorContext, FileRequest, FileWrite, TabId};
use crate::file::Replacement;
use crate::ui::widgets::button;

/// The question about replacing files names this many, and counts the rest.
const MAX_LISTED_FILES: usize = 6;

pub(super) fn overwrite(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    tab: TabId,
    write: &FileWrite,
    files: &[Replacement],
) -> DialogStatus {
    ui.heading(if files.len() == 1 { "Replace the file?" } else { "Replace the files?" });
    ui.label(describe_replacements(files));
    let status = buttons::confirm(ui, "Replace", None);
    if status == DialogStatus::Done {
        editor.send(FileRequest::Overwrite { tab, write: write.clone(), files: files.to_vec() });
    }
    status
}

fn describe_replacements(files: &[Replacement]) -> String {
    let mut lines = Vec::new();
    for file in files.iter().take(MAX_LISTED_FILES) {
        let state = if file.has_changed {
            "has been changed on the disk by another program"
        } else {
            "already exists"
        };
        lines.push(format!("{} {state}.", file.path.display()));
    }
    if files.len() > MAX_LISTED_FILES {
        lines.push(format!("There are {} more.", files.len() - MAX_LISTED_FILES));
    }
    lines.join("\n")
}

pub(super) fn delete_stamp(ui: &mut Ui, editor: EditorContext<'_>, path: &Path) -> DialogStatus {
    ui.heading("Delete the stamp?");
    ui.label(format!("{} will be deleted from the disk.", path.display()));
    let status = buttons::confirm(ui, "Delete", None);
    if status == DialogStatus::Done {
        editor.send(FileRequest::DeleteStamp(path.to_owned()));
    }
    status
}

pub(super) fn discard_recovery_copies(ui: &mut Ui, editor: EditorContext<'_>) -> DialogStatus {
    ui.heading("Discard the unsaved work?");
    ui.label("Discarded work cannot be restored later.");
    let status = buttons::confirm(ui, "Discard", None);
    if status == DialogStatus::Done {
        editor.send(FileRequest::DiscardRecoveryCopies);
    }
    status
}

pub(super) fn unsaved_map(ui: &mut Ui, editor: EditorContext<'_>, id: TabId) -> DialogStatus {
    let name = editor.tabs().iter().find(|tab| tab.id == id).map(|tab| tab.document.name());
    ui.heading(format!("Save the changes to {}?", name.unwrap_or_default()));
    save_or_discard(ui, editor, FileRequest::SaveMapAndClose(id), FileRequest::CloseWithoutSaving(id))
}

pub(super) fn unsaved_recipe(ui: &mut Ui, editor: EditorContext<'_>, id: TabId) -> DialogStatus {
    ui.heading("Save the recipe and its pins?");
    save_or_discard(ui, editor, FileRequest::SaveRecipeAndClose(id), FileRequest::DropRecipeAndClose(id))
}

/// Offers Save, Cancel and Don't save, and sends the request that belongs to the answer.
fn save_or_discard(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    save: FileRequest,
    discard: FileRequest,
) -> DialogStatus {
    ui.label("If you don’t save them, your changes are lost.");
    buttons::row(ui, |ui| {
        let saves = default_button(ui, "Save", None);
        let cancels = cancel_button(ui);
        let discards = button(ui, "Don’t save", "Close the map, and discard your changes");
        if cancels {
            return DialogStatus::Cancelled;
        }
        if discards {
            editor.send(discard);
        } else if saves {
            editor.send(save);
        }
        DialogStatus::done_if(saves || discards)
    })
}
