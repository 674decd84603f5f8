//! The line that says which mod the form's changes go into, and lets the user choose another.

use std::path::Path;

use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

use super::picker::picker;
use crate::editor::{EditorContext, RulesetRequest, editable_mods};
use crate::ui::widgets::{flat_icon, offer};

const NEW_MOD: &str = "A new mod";

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let document = &editor.tab().document;
    let edited = editor.tab().ruleset_form.edited_mod(document).map(|applied| applied.path.as_path());
    let unsaved = document.unsaved_mods();
    let title = |path: &Path| {
        let mark = if unsaved.get(path).is_some() { "*" } else { "" };
        format!("{}{mark}", path.file_name().unwrap_or_default().to_string_lossy())
    };
    ui.horizontal(|ui| {
        ui.weak("Goes in");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(path) = edited.filter(|path| unsaved.get(path).is_some() && document.mod_edits().has_file(path)) {
                let words = ["Revert the mod", "Discard the mod’s unsaved changes, and reload its file. Undo brings them back"];
                if offer(ui, flat_icon(Icon::RotateCcw), words, None).clicked() {
                    editor.send(RulesetRequest::RevertMod(path.to_owned()));
                }
            }
            let help = "The mod that stores your changes. It is saved with the map, and a new mod is saved in the map’s folder. A mod inside a pack cannot be edited, but a later mod can override it";
            let choices = || {
                let named = editable_mods(document).map(|applied| (Some(applied.path.clone()), title(&applied.path)));
                named.chain([(None, NEW_MOD.to_owned())]).collect()
            };
            if let Some(chosen) = picker(ui, ["The mod to edit", help], &edited.map_or(NEW_MOD.to_owned(), title), choices) {
                editor.send(RulesetRequest::ChooseMod(chosen));
            }
        });
    });
}
