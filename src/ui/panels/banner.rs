//! A strip under the menus, for questions that can wait but must not be missed.

use egui::{Frame, Label, Margin, Panel, Ui};

use crate::editor::{Command, Dialog, Editor, Workspace};
use crate::text::counted;
use crate::ui::theme::Colours;
use crate::ui::widgets::primary;

/// Gives whether the first button was pressed, and whether the second.
fn strip(ui: &mut Ui, name: &'static str, text: String, [yes, no]: [&str; 2]) -> (bool, bool) {
    let frame = Frame::new().fill(Colours::of(ui).selected).inner_margin(Margin::symmetric(12, 6));
    let contents = |ui: &mut Ui| {
        let pressed = (ui.add(primary(ui, yes)).clicked(), ui.button(no).clicked());
        ui.add(Label::new(egui::RichText::new(text).strong()).truncate());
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
        .show(ui, |ui| ui.add(Label::new(egui::RichText::new(text).strong()).selectable(true)));
}

pub(in crate::ui) fn banner(ui: &mut Ui, editor: &mut Editor) {
    let generator =
        editor.tab().generator.as_ref().filter(|_| editor.tab().workspace() == Workspace::Generate);
    for (name, fault) in [("mod", editor.mod_fault()), ("recipe", generator.and_then(|it| it.fault.as_ref()))]
    {
        fault
            .into_iter()
            .for_each(|fault| complaint(ui, name, format!("{fault}. The last good version stays in use.")));
    }
    if let Some(warning) = generator.and_then(|it| it.warning.as_ref()) {
        complaint(ui, "version", format!("Note: {warning}."));
    }
    if !editor.orphans().is_empty() {
        let described = editor.orphans().iter().map(|orphan| {
            let age = match orphan.age().as_secs() as usize / 60 {
                0 => "a moment".into(),
                minutes @ ..120 => counted(minutes, "minute", "minutes"),
                minutes @ ..2880 => counted(minutes / 60, "hour", "hours"),
                minutes => counted(minutes / 1440, "day", "days"),
            };
            format!("{}, from {age} ago", orphan.name())
        });
        let text =
            format!("Doline was stopped with unsaved work: {}.", described.collect::<Vec<_>>().join("; "));
        match strip(ui, "recovery", text, ["Restore", "Discard…"]) {
            (true, _) => editor.run(Command::Restore),
            (_, true) => editor.dialogs.push(Dialog::DiscardOrphans),
            _ => {}
        }
    }
    if let Some((title, notes)) = &editor.tab().exchanges.report {
        match strip(ui, "notes", format!("{title}: {}.", notes.join("; ")), ["Got it", "Show all"]) {
            (true, _) => editor.tab_mut().exchanges.report = None,
            (_, true) => editor.dialogs.push(Dialog::Notes),
            _ => {}
        }
    }
    if editor.tab().conflicts {
        let text = format!(
            "{} has changed on the disk, and you have unsaved changes to it.",
            editor.tab().document.name()
        );
        match strip(ui, "conflict", text, ["Reload", "Keep mine"]) {
            (true, _) => editor.run(Command::Reload),
            (_, true) => editor.keep_own_version(editor.tab().id),
            _ => {}
        }
    }
}
