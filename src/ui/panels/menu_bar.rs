//! The top row of the window: the menus, Undo and Redo, the workspaces, and the tabs of the open maps.

use egui::{Button, MenuBar, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{
    Command, EditorContext, FileRequest, Menu, MenuSection, ScriptRequest, ViewRequest, Workspace, menus,
};
use crate::survey::Overlay;
use crate::ui::widgets::{command_button, command_icon, icon, menu_item, offer, tick};

pub(in crate::ui) fn menu_bar(ui: &mut Ui, editor: EditorContext<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        ui.set_min_height(26.0);
        ui.spacing_mut().interact_size.y = 26.0;
        for menu in menus() {
            ui.menu_button(menu.title, |ui| menu_contents(ui, editor, menu));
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
        ScrollArea::horizontal().show(ui, |ui| super::map_tabs::show(ui, editor));
    });
}

fn menu_contents(ui: &mut Ui, editor: EditorContext<'_>, menu: &Menu) {
    let mut needs_separator = false;
    for section in &menu.sections {
        if needs_separator {
            ui.separator();
        }
        needs_separator = section.title.is_none();
        if let Some(title) = section.title {
            let submenu = ui.menu_button((tick(false), title), |ui| section_items(ui, editor, section));
            submenu.response.accessible_name(title);
        } else {
            section_items(ui, editor, section);
        }
    }
}

fn section_items(ui: &mut Ui, editor: EditorContext<'_>, section: &MenuSection) {
    for item in &section.items {
        menu_item(ui, editor, item.command);
        if item.command == Command::Open {
            ui.menu_button((tick(false), "Open recent"), |ui| recent_files(ui, editor));
        }
        if item.command == Command::RunScriptAgain {
            mod_scripts(ui, editor);
        }
        if item.command == Command::Overlay(Some(Overlay::Changes)) {
            plane_overlays(ui, editor);
        }
    }
}

fn plane_overlays(ui: &mut Ui, editor: EditorContext<'_>) {
    let map = editor.tab().document.map();
    for plane in map.custom_plane_ids() {
        let name = map.custom_plane_name(&plane);
        let button = Button::new((tick(editor.tab().shown_plane() == Some(&plane)), &name));
        if offer(ui, button, [&name, "Colour the map by this plane, which a mod adds."], None).clicked() {
            editor.send(ViewRequest::ShowPlane(plane));
            ui.close();
        }
    }
}

fn mod_scripts(ui: &mut Ui, editor: EditorContext<'_>) {
    const MAX_HEIGHT: f32 = 400.0;
    let commands = editor.script_commands();
    if commands.is_empty() {
        return;
    }
    ui.separator();
    ScrollArea::vertical().max_height(MAX_HEIGHT).show(ui, |ui| {
        for (name, title, help) in commands {
            if offer(ui, Button::new((tick(false), &title)), [&title, &help], None).clicked() {
                editor.send(ScriptRequest::OpenModScript(name));
                ui.close();
            }
        }
    });
}

fn recent_files(ui: &mut Ui, editor: EditorContext<'_>) {
    let recent = &editor.preferences().recent;
    if recent.is_empty() {
        ui.weak("Maps that you open or save are listed here");
    }
    for path in recent {
        if ui.button(path.display().to_string()).on_hover_text("Open this file").clicked() {
            editor.send(FileRequest::Open(path.clone()));
            ui.close();
        }
    }
}
