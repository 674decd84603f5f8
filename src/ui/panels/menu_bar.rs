//! The menu bar, the tool strip and the status bar.

use egui::{Button, MenuBar, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, Editor, Workspace, menus};
use crate::ui::widgets::{command_button, command_icon, icon, menu_item, tick};

pub(in crate::ui) fn menu_bar(ui: &mut Ui, editor: &mut Editor) {
    MenuBar::new().ui(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 7.0);
        ui.set_min_height(26.0);
        ui.spacing_mut().interact_size.y = 26.0;
        for menu in menus() {
            ui.menu_button(menu.title, |ui| {
                for (number, group) in menu.sections.iter().enumerate() {
                    if number > 0 && menu.sections[number - 1].title.is_none() {
                        ui.separator();
                    }
                    let mut items =
                        |ui: &mut Ui| group.items.iter().for_each(|entry| item(ui, editor, entry.command));
                    match group.title {
                        Some(title) => {
                            _ = ui.menu_button((tick(false), title), items).response.accessible_name(title)
                        }
                        None => items(ui),
                    }
                }
            });
        }
        ui.add_space(8.0);
        command_icon(ui, editor, Command::Undo, Icon::Undo2);
        command_icon(ui, editor, Command::Redo, Icon::Redo2);
        ui.add_space(12.0);
        for (workspace, picture) in [
            (Workspace::Paint, Icon::Paintbrush),
            (Workspace::Generate, Icon::Sparkles),
            (Workspace::Siege, Icon::Crosshair),
        ] {
            let command = Command::Workspace(workspace);
            let button = Button::new((icon(picture), command.label())).min_size(vec2(88.0, 26.0));
            command_button(ui, editor, command, button);
        }
        ui.add_space(12.0);
        ScrollArea::horizontal().show(ui, |ui| super::map_tabs::tabs(ui, editor));
    });
}

fn item(ui: &mut Ui, editor: &mut Editor, command: Command) {
    menu_item(ui, editor, command);
    if command == Command::Open {
        let recent = editor.preferences().recent.clone();
        ui.menu_button((tick(false), "Open recent"), |ui| {
            if recent.is_empty() {
                ui.weak("Maps that you open or save are listed here");
            }
            for path in recent
                .iter()
                .filter(|path| ui.button(path.display().to_string()).on_hover_text("Open it again").clicked())
            {
                editor.open(path);
            }
        });
    }
}
