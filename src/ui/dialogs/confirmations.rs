//! The questions that come before work is lost or a file is replaced.

use egui::Ui;

use super::Answer;
use super::buttons::{buttons, cancel_button, confirm, default_button};
use crate::editor::{Editor, TabId};
use crate::file::Replacement;
use crate::ui::widgets::button;

pub(super) fn describe_replacements(files: &[Replacement]) -> String {
    const MAX_LISTED: usize = 6;
    let mut lines = Vec::new();
    for file in files.iter().take(MAX_LISTED) {
        let state = if file.has_changed {
            "has been changed on the disk by something else"
        } else {
            "exists already"
        };
        lines.push(format!("{} {state}.", file.path.display()));
    }
    if files.len() > MAX_LISTED {
        lines.push(format!("There are {} more.", files.len() - MAX_LISTED));
    }
    lines.join("\n")
}

pub(super) fn unsaved_map(ui: &mut Ui, editor: &mut Editor, tab: TabId) -> Answer {
    let name = editor.tabs().iter().find(|it| it.id == tab).map(|tab| tab.document.name());
    let question = format!("Save the changes to {}?", name.unwrap_or_default());
    save_or_lose(ui, &question, |saves| if saves { editor.save(tab, true) } else { editor.discard(tab) })
}

pub(super) fn save_or_lose(ui: &mut Ui, question: &str, answer: impl FnOnce(bool)) -> Answer {
    ui.heading(question);
    ui.label("If you don’t, they are lost.");
    match buttons(ui, |ui| {
        (
            default_button(ui, "Save", None),
            cancel_button(ui),
            button(ui, "Don’t save", "Close the map, and lose the changes"),
        )
    }) {
        (_, true, _) => return Answer::Cancelled,
        (_, _, true) => answer(false),
        (true, ..) => answer(true),
        _ => return Answer::Pending,
    }
    Answer::Done
}

pub(super) fn warn_and_confirm(ui: &mut Ui, [title, text, verb]: [&str; 3], act: impl FnOnce()) -> Answer {
    ui.heading(title);
    ui.label(text);
    confirm(ui, verb, None, act)
}
