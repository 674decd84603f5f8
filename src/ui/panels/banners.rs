//! A strip under the menus, for questions that can wait but must not be missed.

use egui::{Frame, Label, Margin, Panel, RichText, Ui};

use crate::editor::{Command, Dialog, Editor, Workspace};
use crate::text::counted;
use crate::ui::theme::Colours;
use crate::ui::widgets::{button, primary};

/// Gives whether the first button was pressed, and whether the second.
fn strip(ui: &mut Ui, name: &'static str, text: String, [yes, no]: [[&str; 2]; 2]) -> (bool, bool) {
    let frame = Frame::new().fill(Colours::of(ui).selected).inner_margin(Margin::symmetric(12, 6));
    let contents = |ui: &mut Ui| {
        let pressed = (ui.add(primary(ui, yes[0])).on_hover_text(yes[1]).clicked(), button(ui, no[0], no[1]));
        ui.add(Label::new(RichText::new(text).strong()).truncate());
        pressed
    };
    Panel::top(name).frame(frame).show(ui, |ui| ui.horizontal(contents).inner).inner
}

/// It stays until its cause is mended.
fn complaint(ui: &mut Ui, name: &'static str, text: String) {
    let colours = Colours::of(ui);
    let frame = Frame::new()
        .fill(colours.bar.lerp_to_gamma(colours.danger, 0.22))
        .inner_margin(Margin::symmetric(12, 6));
    Panel::top(name)
        .frame(frame)
        .show(ui, |ui| ui.add(Label::new(RichText::new(text).strong()).selectable(true)));
}

pub(in crate::ui) fn banner(ui: &mut Ui, editor: &mut Editor) {
    editor.tour().into_iter().for_each(|stop| super::tour_banner::tour(ui, editor, stop));
    let generator =
        editor.tab().generator.as_ref().filter(|_| editor.tab().workspace() == Workspace::Generate);
    for (name, fault) in [("mod", editor.mod_error()), ("recipe", generator.and_then(|it| it.error.as_ref()))]
    {
        fault
            .into_iter()
            .for_each(|fault| complaint(ui, name, format!("{fault}. The last good version stays in use.")));
    }
    if let Some(warning) = generator.and_then(|it| it.warning.as_ref()) {
        complaint(ui, "version", format!("Note: {warning}."));
    }
    if !editor.recovery_copies().is_empty() {
        let described = editor.recovery_copies().iter().map(|copy| {
            let age = match copy.age().as_secs() as usize / 60 {
                0 => "a moment".into(),
                minutes @ ..120 => counted(minutes, "minute", "minutes"),
                minutes @ ..2880 => counted(minutes / 60, "hour", "hours"),
                minutes => counted(minutes / 1440, "day", "days"),
            };
            format!("{}, from {age} ago", copy.name())
        });
        let text =
            format!("Doline was stopped with unsaved work: {}.", described.collect::<Vec<_>>().join("; "));
        match strip(
            ui,
            "recovery",
            text,
            [["Restore", Command::Restore.help()], ["Discard…", "Delete the copies of that work"]],
        ) {
            (true, _) => editor.run(Command::Restore),
            (_, true) => editor.dialogs.push(Dialog::DiscardRecoveryCopies),
            _ => {}
        }
    }
    if let Some((title, notes)) = &editor.tab().exchanges.report {
        match strip(
            ui,
            "notes",
            format!("{title}: {}.", notes.join("; ")),
            [["Got it", "Put these notes away"], ["Show all", "Read them as a list"]],
        ) {
            (true, _) => editor.tab_mut().exchanges.report = None,
            (_, true) => editor.dialogs.push(Dialog::Notes),
            _ => {}
        }
    }
    let changed_recipe = editor.tab().generator.as_ref().filter(|it| it.conflicts).and_then(|it| it.file());
    if let Some(name) = changed_recipe.and_then(|file| file.file_name()) {
        let text = format!("{} has changed on the disk, and you have tuned the recipe here.", name.display());
        let buttons = [
            ["Read the file", "Use the recipe in the file. Undo brings your tuning back"],
            ["Keep my tuning", "Save will ask before it replaces the file"],
        ];
        match strip(ui, "recipe conflict", text, buttons) {
            (true, _) => editor.reload_recipe(),
            (_, true) => editor.generator().conflicts = false,
            _ => {}
        }
    }
    if editor.tab().conflicts {
        let text = format!(
            "{} has changed on the disk, and you have unsaved changes to it.",
            editor.tab().document.name()
        );
        match strip(
            ui,
            "conflict",
            text,
            [["Reload", Command::Reload.help()], ["Keep mine", "Save will ask before it replaces the file"]],
        ) {
            (true, _) => editor.run(Command::Reload),
            (_, true) => editor.keep_own_version(editor.tab().id),
            _ => {}
        }
    }
}
