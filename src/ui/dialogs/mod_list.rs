//! The mods that the map names. Each change is an undo step of its own.

use std::path::Path;

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::Answer;
use super::buttons::{buttons, default_button};
use crate::editor::{Command, Editor};
use crate::map::Map;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, flat_icon, icon, icon_button};

fn describe(ui: &mut Ui, map: &Map, path: &Path, remark: &str) {
    let applied = map.rules().mods.iter().find(|applied| applied.path == path);
    let name = applied.map_or_else(
        || path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        |it| it.name.clone(),
    );
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        match (applied, path.is_file()) {
            (Some(_), true) => ui.add(Label::new(RichText::new(name + remark).strong()).truncate()),
            (_, is_there) => ui.colored_label(
                Colours::of(ui).warning,
                format!("{name} · {}", if is_there { "not in use" } else { "missing" }),
            ),
        };
        ui.add(Label::new(RichText::new(path.display().to_string()).small().weak()).truncate());
    });
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) -> Answer {
    ui.set_width(520.0);
    ui.heading("Mods");
    ui.weak("They apply from the top down, and are read again whenever their files are saved.");
    let map = editor.tab().document.map().clone();
    let mut mods = map.metadata().mods.clone();
    ScrollArea::vertical().min_scrolled_height(220.0).max_height(220.0).auto_shrink(false).show(ui, |ui| {
        for (place, path) in map.metadata().mods.iter().enumerate() {
            let line = |ui: &mut Ui| {
                if icon_button(ui, Icon::Trash2, "Remove the mod").clicked() {
                    mods.retain(|other| other != path);
                }
                for (picture, verb, to) in [(Icon::ArrowDown, "Apply it later", place + 1), (Icon::ArrowUp, "Apply it earlier", place.wrapping_sub(1))] {
                    let disabled_reason = (to.max(place) >= mods.len()).then_some("It can go no farther");
if crate::ui::widgets::offer(ui, flat_icon(picture), [verb, "They apply from the top down"], disabled_reason).clicked() {
                        mods.swap(place, to);
                    }
                }
                describe(ui, &map, path, "");
            };
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Min), line));
        }
        let general: Vec<_> = editor.general_mods().into_iter().filter(|path| !map.metadata().mods.contains(path)).collect();
        general.iter().for_each(|path| describe(ui, &map, path, " · from the command line"));
        if mods.is_empty() && general.is_empty() {
            ui.label("This map has the built-in rules alone. A mod is a .mod.ron that adds to them or changes them.");
        }
        editor.mod_error().into_iter().for_each(|fault| _ = ui.colored_label(Colours::of(ui).danger, fault.to_string()));
    });
    if mods != map.metadata().mods {
        editor.edit("Change the mods", |map| map.metadata_mut().mods = mods);
    }
    let is_done = buttons(ui, |ui| {
        let is_done = default_button(ui, "Done", None);
        command_button(
            ui,
            editor,
            Command::AddMod,
            egui::Button::new((icon(Icon::Plus), Command::AddMod.label())),
        );
        is_done
    });
    if is_done { Answer::Done } else { Answer::Pending }
}
