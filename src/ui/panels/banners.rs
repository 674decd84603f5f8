//! The banners under the menu bar, for errors and questions that can wait but must not be missed.
//!
//! Banners have no state. Each is drawn for as long as its cause holds in the editor, and several can show at once.

use std::time::Duration;

use egui::{Frame, Label, Margin, Panel, RichText, Ui};

use crate::editor::{
    Command, Dialog, DialogRequest, EditorContext, FileRequest, GenerateRequest, ScriptQuestion,
    ScriptRequest, ViewRequest, Workspace,
};
use crate::text::counted;
use crate::ui::theme::Colours;
use crate::ui::widgets::{button, primary};

/// A button of a question banner.
#[derive(Clone, Copy)]
enum Pressed {
    Primary,
    Secondary,
}

pub(in crate::ui) fn banners(ui: &mut Ui, editor: EditorContext<'_>) {
    if let Some(stage) = editor.tour() {
        super::tour_banner::show(ui, editor, stage);
    }
    mod_and_recipe_errors(ui, editor);
    recovery_offer(ui, editor);
    script_question(ui, editor);
    import_export_notes(ui, editor);
    recipe_conflict(ui, editor);
    map_conflict(ui, editor);
}

fn mod_and_recipe_errors(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let generator = tab.generator.as_ref().filter(|_| tab.workspace() == Workspace::Generate);
    let recipe_error = generator.and_then(|generator| generator.error.as_ref());
    for (id, error) in [("mod", editor.mod_error()), ("recipe", recipe_error)] {
        if let Some(error) = error {
            error_banner(ui, id, format!("{error}. Doline is still using the last version that loaded."));
        }
    }
    if let Some(warning) = generator.and_then(|generator| generator.warning.as_ref()) {
        error_banner(ui, "version", format!("Note: {warning}."));
    }
}

fn recovery_offer(ui: &mut Ui, editor: EditorContext<'_>) {
    let copies = editor.recovery_copies();
    if copies.is_empty() || editor.is_recovery_postponed() {
        return;
    }
    let descriptions: Vec<_> =
        copies.iter().map(|copy| format!("{}, from {} ago", copy.name(), describe_age(copy.age()))).collect();
    let text = format!("Doline closed with unsaved work: {}.", descriptions.join("; "));
    let buttons =
        [["Restore", Command::Restore.help()], ["Discard…", "Delete the recovery copies of that work"]];
    let pressed = banner(ui, "recovery", text, |ui| {
        let pressed = answer_buttons(ui, buttons);
        if button(
            ui,
            "Later",
            "Hide this message and keep the work. You can restore it later from the File menu",
        ) {
            editor.send(ViewRequest::PostponeRecovery);
        }
        pressed
    });
    match pressed {
        Some(Pressed::Primary) => editor.send(Command::Restore),
        Some(Pressed::Secondary) => editor.send(DialogRequest::Open(Box::new(Dialog::DiscardRecoveryCopies))),
        None => {}
    }
}

fn script_question(ui: &mut Ui, editor: EditorContext<'_>) {
    let Some(question) = editor.tab().script_question(&editor.preferences().mods_with_allowed_scripts) else {
        return;
    };
    let (holder, names, holds_up_preview): (_, Vec<_>, _) = match question {
        ScriptQuestion::Mod { asking, holds_up_preview } => {
            let names = asking.scripts.iter().map(|file| file.name.as_str());
            (format!("The mod “{}”", asking.name), names.collect(), holds_up_preview)
        }
        ScriptQuestion::Recipe(scripts) => {
            ("The recipe".to_owned(), scripts.iter().map(|script| script.name.as_str()).collect(), true)
        }
    };
    let waiting = if holds_up_preview { "The preview is paused" } else { "They will not run" };
    let text = format!("{holder} has scripts: {}. {waiting} until you allow them.", names.join(", "));
    let buttons = [
        [
            "Allow",
            "Let the scripts run. A script can change the map, but cannot use your files or the network",
        ],
        ["Not now", "Continue without running the scripts"],
    ];
    match (question_banner(ui, "scripts", text, buttons), question) {
        (None, _) => {}
        (Some(Pressed::Primary), ScriptQuestion::Mod { asking, .. }) => {
            editor.send(ScriptRequest::AllowMod { path: asking.path.clone(), is_allowed: true });
        }
        (Some(Pressed::Primary), ScriptQuestion::Recipe(scripts)) => {
            editor.send(ScriptRequest::AllowRecipeScripts(scripts.to_vec()));
        }
        (Some(Pressed::Secondary), ScriptQuestion::Mod { asking, holds_up_preview: false }) => {
            editor.send(ScriptRequest::PostponeMod(asking.path.clone()));
        }
        (Some(Pressed::Secondary), _) => editor.send(Command::Workspace(Workspace::Paint)),
    }
}

fn describe_age(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    let hours = minutes / 60;
    if minutes == 0 {
        "a moment".into()
    } else if hours < 2 {
        counted(minutes, "minute", "minutes")
    } else if hours < 48 {
        counted(hours, "hour", "hours")
    } else {
        counted(hours / 24, "day", "days")
    }
}

fn import_export_notes(ui: &mut Ui, editor: EditorContext<'_>) {
    let Some((title, notes)) = &editor.tab().import_export.report else { return };
    let text = format!("{title}: {}.", notes.join("; "));
    let buttons = [["Got it", "Hide these notes"], ["Show all", "Show all the notes as a list"]];
    match question_banner(ui, "notes", text, buttons) {
        Some(Pressed::Primary) => editor.send(ViewRequest::DismissReport),
        Some(Pressed::Secondary) => editor.send(DialogRequest::Open(Box::new(Dialog::Notes))),
        None => {}
    }
}

fn recipe_conflict(ui: &mut Ui, editor: EditorContext<'_>) {
    let Some(generator) = editor.tab().generator.as_ref().filter(|generator| generator.conflicts_with_file)
    else {
        return;
    };
    let Some(name) = generator.file().and_then(|file| file.file_name()) else { return };
    let text =
        format!("{} has changed on the disk, and you have also changed the recipe here.", name.display());
    let buttons = [
        ["Read the file", "Load the recipe from its file. Undo brings your changes back"],
        ["Keep my tuning", "Keep your version. Save will ask before it replaces the file"],
    ];
    match question_banner(ui, "recipe conflict", text, buttons) {
        Some(Pressed::Primary) => editor.send(GenerateRequest::ReloadRecipe),
        Some(Pressed::Secondary) => editor.send(GenerateRequest::KeepTuning),
        None => {}
    }
}

fn map_conflict(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    if !tab.conflicts_with_file {
        return;
    }
    let text =
        format!("{} has changed on the disk, and you have unsaved changes to it.", tab.document.name());
    let buttons = [
        ["Reload", Command::Reload.help()],
        ["Keep mine", "Keep your version. Save will ask before it replaces the file"],
    ];
    match question_banner(ui, "conflict", text, buttons) {
        Some(Pressed::Primary) => editor.send(Command::Reload),
        Some(Pressed::Secondary) => editor.send(FileRequest::KeepOwnVersion),
        None => {}
    }
}

fn question_banner(ui: &mut Ui, id: &'static str, text: String, buttons: [[&str; 2]; 2]) -> Option<Pressed> {
    banner(ui, id, text, |ui| answer_buttons(ui, buttons))
}

/// Draws a banner with `buttons` before its text.
fn banner<T>(ui: &mut Ui, id: &'static str, text: String, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(Colours::of(ui).selected).inner_margin(Margin::symmetric(12, 6));
    let panel = Panel::top(id).frame(frame).show(ui, |ui| {
        let row = ui.horizontal(|ui| {
            let answer = buttons(ui);
            ui.add(Label::new(RichText::new(text).strong()).truncate());
            answer
        });
        row.inner
    });
    panel.inner
}

/// Draws a primary and a secondary button, each of which is given as its label and its tooltip.
fn answer_buttons(ui: &mut Ui, buttons: [[&str; 2]; 2]) -> Option<Pressed> {
    let [[primary_label, primary_help], [secondary_label, secondary_help]] = buttons;
    let mut pressed = None;
    if ui.add(primary(ui, primary_label)).on_hover_text(primary_help).clicked() {
        pressed = Some(Pressed::Primary);
    }
    if button(ui, secondary_label, secondary_help) {
        pressed = Some(Pressed::Secondary);
    }
    pressed
}

/// Draws a banner without buttons, which the user can only remove by mending its cause.
fn error_banner(ui: &mut Ui, id: &'static str, text: String) {
    let colours = Colours::of(ui);
    let frame = Frame::new()
        .fill(colours.bar.lerp_to_gamma(colours.danger, 0.22))
        .inner_margin(Margin::symmetric(12, 6));
    Panel::top(id)
        .frame(frame)
        .show(ui, |ui| ui.add(Label::new(RichText::new(text).strong()).selectable(true)));
}
