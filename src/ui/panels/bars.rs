//! The menu bar, the tool strip and the status bar.

use egui::{Align, Button, Label, Layout, MenuBar, ProgressBar, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, Editor, MENUS, Tool, Workspace};
use crate::ui::keyboard::shortcut_text;
use crate::ui::panes::Hover;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, command_icon, icon, icon_button};

pub(in crate::ui) fn menu_bar(ui: &mut Ui, editor: &mut Editor) {
    MenuBar::new().ui(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 7.0);
        ui.set_min_height(26.0);
        ui.spacing_mut().interact_size.y = 26.0;
        for menu in &MENUS {
            ui.menu_button(menu.title, |ui| {
                for (number, group) in menu.groups.iter().enumerate() {
                    if number > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|listing| menu_item(ui, editor, listing.command));
                }
            });
        }
        ui.add_space(24.0);
        for (workspace, picture) in [
            (Workspace::Paint, Icon::Paintbrush),
            (Workspace::Generate, Icon::Sparkles),
            (Workspace::Siege, Icon::Crosshair),
        ] {
            let command = Command::Workspace(workspace);
            let button = Button::new((icon(picture), command.listing().label)).min_size(vec2(88.0, 26.0));
            command_button(ui, editor, command, button);
        }
        ui.add_space(24.0);
        ScrollArea::horizontal().show(ui, |ui| tabs(ui, editor));
    });
}

fn menu_item(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let history = editor.tab().document.history();
    let step = match command {
        Command::Undo => history.next_undo(),
        Command::Redo => history.next_redo(),
        _ => None,
    };
    let label = command.listing().label;
    let label = step.map_or_else(|| label.to_owned(), |step| format!("{label}: {step}"));
    let obstacle = editor.obstacle(command);
    let button = Button::new((tick(editor.is_on(command) == Some(true)), label));
    let response = ui.add_enabled(obstacle.is_none(), button.shortcut_text(shortcut_text(ui.ctx(), command)));
    if response
        .accessible_name(command.listing().label)
        .on_disabled_hover_text(obstacle.unwrap_or_default())
        .clicked()
    {
        editor.run(command);
    }
    if command == Command::Open {
        let recent = editor.preferences().recent.clone();
        ui.menu_button((tick(false), "Open recent"), |ui| {
            if recent.is_empty() {
                ui.weak("Maps that you open or save are listed here");
            }
            for path in recent.iter().filter(|path| ui.button(path.display().to_string()).clicked()) {
                editor.open(path);
            }
        });
    }
}

/// It takes its room even when it is off, so that labels line up.
fn tick(is_on: bool) -> RichText {
    if is_on { icon(Icon::Check) } else { icon(Icon::Check).color(egui::Color32::TRANSPARENT) }
}

fn tabs(ui: &mut Ui, editor: &mut Editor) {
    let (mut chosen, mut closed) = (None, None);
    for (index, tab) in editor.tabs().iter().enumerate() {
        let (document, is_current) = (&tab.document, tab.id == editor.tab().id);
        let name = RichText::new(document.name() + if document.is_modified() { "*" } else { "" });
        let response = ui.add(
            Button::new(if is_current { name.strong() } else { name.weak() }).frame_when_inactive(false),
        );
        let place = document.path.as_ref().map_or("Not saved yet".into(), |path| path.display().to_string());
        let close = icon_button(ui, Icon::X, &format!("Close {}", document.name()));
        if is_current {
            let rect = response.rect.union(close.rect);
            ui.painter().hline(rect.x_range(), rect.bottom(), (2.0, Colours::of(ui).accent));
        }
        closed = closed.or((close.clicked() || response.middle_clicked()).then_some(tab.id));
        chosen = chosen.or(response.on_hover_text(place).clicked().then_some(index));
        ui.add_space(8.0);
    }
    chosen.into_iter().for_each(|index| editor.select_tab(index));
    closed.into_iter().for_each(|tab| editor.close(tab));
}

pub(in crate::ui) fn tool_strip(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let groups: [&[_]; 3] = [
        &[
            (Command::Tool(Tool::Brush), Icon::Brush),
            (Command::Tool(Tool::Line), Icon::Slash),
            (Command::Tool(Tool::Fill), Icon::PaintBucket),
            (Command::Tool(Tool::Eraser), Icon::Eraser),
            (Command::Tool(Tool::Picker), Icon::Pipette),
        ],
        &[(Command::Undo, Icon::Undo2), (Command::Redo, Icon::Redo2)],
        &[(Command::Fit, Icon::Maximize), (Command::Grid, Icon::Hexagon)],
    ];
    for group in groups {
        for (command, picture) in group {
            let button = Button::new(icon(*picture).size(18.0)).min_size(vec2(34.0, 32.0));
            command_button(
                ui,
                editor,
                *command,
                button.frame_when_inactive(editor.is_on(*command) == Some(true)),
            );
        }
        ui.separator();
    }
}

pub(in crate::ui) fn status_bar(ui: &mut Ui, editor: &mut Editor, hover: Option<Hover>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_icon(ui, editor, Command::ZoomIn, Icon::Plus);
            let (tab, percent) = (editor.tab(), editor.tab().camera.percent());
            let grid = tab.document.map().grid();
            ui.weak(format!("{percent:.*}%", usize::from(percent < 10.0)));
            command_icon(ui, editor, Command::ZoomOut, Icon::Minus);
            ui.weak(format!("{} × {}", grid.width(), grid.height()));
            hover.into_iter().for_each(|hover| _ = ui.label(hover.at.to_string()));
            progress(ui, editor);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (tab, colours) = (editor.tab(), Colours::of(ui));
                let (text, colour) = match (&editor.notice, hover.filter(|hover| hover.in_preview)) {
                    (Some(notice), _) => (
                        notice.text.clone(),
                        if notice.is_warning { colours.warning } else { colours.strong },
                    ),
                    (None, Some(_)) if tab.workspace() == Workspace::Siege => {
                        (tab.siege.action.hint().into(), colours.weak)
                    }
                    (None, None) if tab.shows_map() => {
                        (editor.tools.hint(tab.document.map(), tab.layer()), colours.weak)
                    }
                    _ => ("This is a preview: “Apply to map” keeps it".into(), colours.weak),
                };
                ui.add(Label::new(RichText::new(text).color(colour)).truncate());
            });
        });
    });
}

fn progress(ui: &mut Ui, editor: &mut Editor) {
    if let Some(fraction) = editor.tab().generator.as_ref().and_then(|generator| generator.progress()) {
        if icon_button(ui, Icon::X, "Stop generating").clicked() {
            editor.run(Command::Workspace(Workspace::Paint));
        }
        ui.add(ProgressBar::new(fraction).desired_width(110.0).desired_height(8.0))
            .accessible_name("Generating");
        ui.label("Generating");
    }
    let Some(task) = editor.tasks().first() else { return };
    let cancelled = task.can_be_cancelled() && icon_button(ui, Icon::X, "Stop opening").clicked();
    ui.label(format!("{}…", task.label));
    if cancelled {
        editor.cancel_opening();
    }
}
