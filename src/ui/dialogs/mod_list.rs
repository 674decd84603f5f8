//! The dialog that lists, orders and removes the map's mods. Each change is made at once, as an undo step of its own.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::DialogStatus;
use super::buttons::{self, default_button};
use crate::editor::{Command, EditorContext, FileRequest, MapEdit, ScriptRequest};
use crate::file::Fingerprint;
use crate::map::Map;
use crate::rules::Mod;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, flat_icon, icon, icon_button, offer};

const LIST_HEIGHT: f32 = 220.0;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) -> DialogStatus {
    ui.set_width(520.0);
    ui.heading("Mods");
    ui.weak("Mods apply in order, from the top. Doline reloads a mod whenever its file is saved.");
    let map = editor.tab().document.map();
    let map_mods = &map.metadata().mods;
    ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT).auto_shrink(false).show(ui, |ui| {
        for index in 0..map_mods.len() {
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Min), |ui| mod_row(ui, editor, index)));
        }
        let mut is_empty = map_mods.is_empty();
        for (path, reason) in other_mods(editor) {
            is_empty = false;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    pack_button(ui, editor, &path);
                    mod_label(ui, editor, &path, reason);
                })
            });
        }
        if is_empty {
            ui.label("This map uses only the built-in ruleset. A mod is a .mod.ron file that adds to the ruleset or changes it.");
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
        let disabled_reason = neighbour.is_none().then_some("The mod is already at this end of the list");
        let response = offer(
            ui,
            flat_icon(picture),
            [name, "Mods apply in order from the top, so a later mod overrides an earlier one"],
            disabled_reason,
        );
        if response.clicked()
            && let Some(neighbour) = neighbour
        {
            let mut reordered = mods.clone();
            reordered.swap(index, neighbour);
            editor.send(MapEdit::SetMods(reordered));
        }
    }
    pack_button(ui, editor, path);
    mod_label(ui, editor, path, "");
}

/// The mods that apply although the map does not name them, each with the words that say why.
fn other_mods(editor: EditorContext<'_>) -> Vec<(PathBuf, &'static str)> {
    let document = &editor.tab().document;
    let needed = document.map().rules().mods.iter().filter(|applied| !applied.is_listed);
    let all = (document.plan().mods.iter().map(|path| (path.clone(), " · from the plan")))
        .chain(editor.general_mods().into_iter().map(|path| (path, " · from the command line")))
        .chain(needed.map(|applied| (applied.path.clone(), " · needed by another mod")));
    let mut others = Vec::new();
    for (path, reason) in all {
        if !document.map().metadata().mods.contains(&path) && others.iter().all(|(other, _)| *other != path) {
            others.push((path, reason));
        }
    }
    others
}

fn pack_button(ui: &mut Ui, editor: EditorContext<'_>, path: &Path) {
    let index = editor.tab().document.map().rules().mods.iter().position(|applied| applied.path == path);
    let texts = [
        "Pack the mod…",
        "Save this mod, with its files and the mods that it needs, in one file that you can send to someone",
    ];
    let response =
        offer(ui, flat_icon(Icon::Package), texts, index.is_none().then_some("This mod is not in use"));
    if response.clicked()
        && let Some(index) = index
    {
        editor.send(FileRequest::PackMod(index));
    }
}

/// The lines that describe a mod: its version and author, its description, what it needs and what it brings.
fn details(applied: &Mod, map: &Map) -> Vec<String> {
    let version = applied.version.as_ref().map(|version| format!("Version {version}"));
    let author = (!applied.author.is_empty()).then(|| format!("By {}", applied.author));
    let mut lines =
        vec![version.into_iter().chain(author).collect::<Vec<_>>().join(" · "), applied.description.clone()];
    let mut needs = Vec::new();
    for need in &applied.needs {
        let name = map.rules().find_mod(&need.path).map_or("", |needed| &needed.name);
        needs
            .push(need.at_least.as_ref().map_or(name.to_owned(), |least| format!("{name} {least} or later")));
    }
    if !needs.is_empty() {
        lines.push(format!("Needs: {}", needs.join(", ")));
    }
    for (title, files) in
        [("Recipes", &applied.recipes), ("Stamps", &applied.stamps), ("Scripts", &applied.scripts)]
    {
        if !files.is_empty() {
            let names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
            lines.push(format!("{title}: {}", names.join(", ")));
        }
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Draws a mod's name above its details and its path. `suffix` follows the name of a mod that is in use.
fn mod_label(ui: &mut Ui, editor: EditorContext<'_>, path: &Path, suffix: &str) {
    let map = editor.tab().document.map();
    let applied = map.rules().find_mod(path);
    let name = match applied {
        Some(applied) => applied.name.clone(),
        None => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    };
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if map.rules().drafts.get(path).is_some() {
            ui.add(Label::new(RichText::new(format!("{name} · not saved")).strong()).truncate());
        } else if Fingerprint::of(path).is_none() {
            ui.colored_label(Colours::of(ui).warning, format!("{name} · missing"));
        } else if applied.is_none() {
            ui.colored_label(Colours::of(ui).warning, format!("{name} · not in use"));
        } else {
            ui.add(Label::new(RichText::new(name + suffix).strong()).truncate());
        }
        for line in applied.map(|applied| details(applied, map)).unwrap_or_default() {
            ui.add(Label::new(RichText::new(line).small()).truncate());
        }
        ui.add(Label::new(RichText::new(path.display().to_string()).small().weak()).truncate());
        if let Some(applied) = applied.filter(|applied| !applied.scripts.is_empty()) {
            allow_scripts_checkbox(ui, editor, applied);
        }
    });
}

pub(super) fn allow_scripts_checkbox(ui: &mut Ui, editor: EditorContext<'_>, applied: &Mod) {
    let mut is_allowed = editor.preferences().mods_with_allowed_scripts.has_mod(&applied.path);
    let checkbox = ui.checkbox(&mut is_allowed, format!("Allow the scripts of {}", applied.name));
    let names: Vec<_> = applied.scripts.iter().map(|file| file.name.as_str()).collect();
    if checkbox
        .on_hover_text(format!("Let these scripts run, on any map that uses this mod: {}", names.join(", ")))
        .changed()
    {
        editor.send(ScriptRequest::AllowMod { path: applied.path.clone(), is_allowed });
    }
}
