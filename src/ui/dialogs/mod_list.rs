//! The dialog that lists, orders and removes the map's mods. Each change is made at once, as an undo step of its own.

use std::path::Path;

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::DialogStatus;
use super::buttons::{self, default_button};
use crate::editor::{Command, EditorContext, MapEdit, ScriptRequest};
use crate::rules::Mod;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, flat_icon, icon, icon_button, offer};

const LIST_HEIGHT: f32 = 220.0;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) -> DialogStatus {
    ui.set_width(520.0);
    ui.heading("Mods");
    ui.weak("They apply from the top down, and are read again whenever their files are saved.");
    let map = editor.tab().document.map();
    let map_mods = &map.metadata().mods;
    ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT).auto_shrink(false).show(ui, |ui| {
        for index in 0..map_mods.len() {
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Min), |ui| mod_row(ui, editor, index)));
        }
        let mut command_line_mods = editor.general_mods();
        command_line_mods.retain(|path| !map_mods.contains(path));
        for path in &command_line_mods {
            mod_label(ui, editor, path, " · from the command line");
        }
        if map_mods.is_empty() && command_line_mods.is_empty() {
            ui.label("This map has the built-in rules alone. A mod is a .mod.ron that adds to them or changes them.");
        }
        if let Some(error) = editor.mod_error() {
            ui.colored_label(Colours::of(ui).danger, error.to_string());
        }
    });
    buttons::row(ui, |ui| {
        let is_done = default_button(ui, "Done", None);
        command_button(ui, editor, Command::AddMod, Button::new((icon(Icon::Plus), Command::AddMod.label())));
        DialogStatus::done_if(is_done)
    })
}

/// Draws the buttons and the label of the map's mod at `index`, from the right to the left.
fn mod_row(ui: &mut Ui, editor: EditorContext<'_>, index: usize) {
    let map = editor.tab().document.map();
    let mods = &map.metadata().mods;
    let path = &mods[index];
    if icon_button(ui, Icon::Trash2, "Remove the mod").clicked() {
        editor.send(MapEdit::SetMods(mods.iter().filter(|other| *other != path).cloned().collect()));
    }
    let later = Some(index + 1).filter(|later| *later < mods.len());
    let earlier = index.checked_sub(1);
    for (picture, name, neighbour) in
        [(Icon::ArrowDown, "Apply it later", later), (Icon::ArrowUp, "Apply it earlier", earlier)]
    {
        let disabled_reason = neighbour.is_none().then_some("It can go no farther");
        let response = offer(ui, flat_icon(picture), [name, "They apply from the top down"], disabled_reason);
        if response.clicked()
            && let Some(neighbour) = neighbour
        {
            let mut reordered = mods.clone();
            reordered.swap(index, neighbour);
            editor.send(MapEdit::SetMods(reordered));
        }
    }
    mod_label(ui, editor, path, "");
}

/// Draws a mod's name above its path. `suffix` follows the name of a mod that is in use.
fn mod_label(ui: &mut Ui, editor: EditorContext<'_>, path: &Path, suffix: &str) {
    let map = editor.tab().document.map();
    let applied = map.rules().mods.iter().find(|applied| applied.path == path);
    let name = match applied {
        Some(applied) => applied.name.clone(),
        None => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    };
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if !path.is_file() {
            ui.colored_label(Colours::of(ui).warning, format!("{name} · missing"));
        } else if applied.is_none() {
            ui.colored_label(Colours::of(ui).warning, format!("{name} · not in use"));
        } else {
            ui.add(Label::new(RichText::new(name + suffix).strong()).truncate());
        }
        ui.add(Label::new(RichText::new(path.display().to_string()).small().weak()).truncate());
        if let Some(applied) = applied.filter(|applied| !applied.scripts.is_empty()) {
            allow_scripts_checkbox(ui, editor, applied);
        }
    });
}

pub(super) fn allow_scripts_checkbox(ui: &mut Ui, editor: EditorContext<'_>, applied: &Mod) {
    let mut is_allowed = editor.preferences().allows_scripts_of(&applied.path);
    let checkbox = ui.checkbox(&mut is_allowed, format!("Allow the scripts of {}", applied.name));
    let names: Vec<_> = applied.scripts.iter().map(|file| file.name.as_str()).collect();
    if checkbox.on_hover_text(format!("Let these run on every map: {}", names.join(", "))).changed() {
        editor.send(ScriptRequest::AllowMod { path: applied.path.clone(), is_allowed });
    }
}
