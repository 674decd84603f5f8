//! The menu bar, the tool strip and the status bar.

use egui::{Align, Button, Label, Layout, MenuBar, ProgressBar, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Command, Editor, JobProgress, Tool, ToolGroup, Workspace, menus};
use crate::ui::theme::Colours;
use crate::ui::views::HoveredHex;
use crate::ui::widgets::{
    command_button, command_icon, flat_icon, icon, icon_button, menu_item, offer, tick,
};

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
        ScrollArea::horizontal().show(ui, |ui| tabs(ui, editor));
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
            if ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(ui.scope_id()).replace(tab.id))
                != Some(tab.id)
            {
                ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
            }
        }
        closed = closed.or((close.clicked() || response.middle_clicked()).then_some(tab.id));
        chosen = chosen.or(response.on_hover_text(place).clicked().then_some(index));
        ui.add_space(8.0);
    }
    chosen.into_iter().for_each(|index| editor.select_tab(index));
    closed.into_iter().for_each(|tab| editor.close(tab));
}

pub(in crate::ui) fn tool_strip(ui: &mut Ui, editor: &mut Editor) {
    let groups: [&[_]; 3] =
        [&[ToolGroup::Painting], &[ToolGroup::Caves], &[ToolGroup::Selecting, ToolGroup::Inspecting]];
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (1.0, 8.0);
    ScrollArea::vertical().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden).show(
        ui,
        |ui| {
            for (number, group) in groups.into_iter().enumerate() {
                if number > 0 {
                    ui.add(egui::Separator::default().spacing(9.0));
                }
                for tool in Tool::ALL.iter().filter(|tool| group.contains(&tool.info().group)) {
                    let button = Button::new(icon(tool.info().icon).size(18.0)).min_size(vec2(34.0, 30.0));
                    command_button(
                        ui,
                        editor,
                        Command::Tool(*tool),
                        button.frame_when_inactive(editor.tools.tool() == *tool),
                    );
                }
            }
        },
    );
}

pub(in crate::ui) fn status_bar(ui: &mut Ui, editor: &mut Editor, hover: Option<HoveredHex>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
            for (command, picture) in
                [(Command::RightPanel, Icon::PanelRight), (Command::LeftPanel, Icon::PanelLeft)]
            {
                if crate::ui::widgets::command_control(ui, editor, command, flat_icon(picture)).clicked() {
                    editor.run(command);
                }
            }
            ui.spacing_mut().item_spacing.x = spacing;
            command_icon(ui, editor, Command::Fit, Icon::Maximize);
            command_icon(ui, editor, Command::ZoomIn, Icon::Plus);
            let (tab, percent) = (editor.tab(), editor.tab().camera.percent());
            let grid = tab.document.map().grid();
            ui.weak(format!("{percent:.*}%", usize::from(percent < 10.0)));
            command_icon(ui, editor, Command::ZoomOut, Icon::Minus);
            ui.weak(format!("{} × {}", grid.width(), grid.height()));
            // Before what changes with the pointer, or its button would move away as the pointer came.
            progress(ui, editor);
            hover.into_iter().for_each(|hover| _ = ui.label(hover.at.to_string()));
            if let selected @ 1.. = editor.tab().document.shown_selection().len() {
                ui.label(format!("{selected} selected"));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (tab, colours) = (editor.tab(), Colours::of(ui));
                let (text, colour) = match (&editor.notice, hover.filter(|hover| hover.in_preview)) {
                    (Some(notice), _) => (
                        notice.text.clone(),
                        if notice.is_warning { colours.warning } else { colours.strong },
                    ),
                    (None, Some(_)) if tab.workspace() == Workspace::Siege => {
                        let why = "Click a damaged column to keep its causes in the inspector";
                        (
                            if editor.is_aiming() {
                                tab.siege.next.verb.help(tab.document.map().rules())
                            } else {
                                why.into()
                            },
                            colours.weak,
                        )
                    }
                    (None, None) if tab.shows_map() => (editor.tools.hint(tab), colours.weak),
                    _ => ("This is a preview: “Apply to map” keeps it".into(), colours.weak),
                };
                ui.add(Label::new(RichText::new(text).color(colour)).truncate());
            });
        });
    });
}

fn progress(ui: &mut Ui, editor: &mut Editor) {
    /// Quicker work would only make it flicker.
    const PATIENCE: f64 = 0.25;
    let (id, now) = (ui.scope_id().with("progress"), ui.input(|input| input.time));
    let Some(JobProgress { label, fraction, kind }) = editor.jobs().progress(editor.tab().id) else {
        return ui.data_mut(|data| data.remove::<f64>(id));
    };
    if now < ui.data_mut(|data| *data.get_temp_mut_or(id, now)) + PATIENCE {
        return;
    }
    let disabled_reason = (!kind.can_be_stopped()).then_some("A map is always written to its end");
    if offer(ui, flat_icon(Icon::X), ["Stop", "Give up this work"], disabled_reason).clicked() {
        editor.stop_jobs(kind);
    }
    // Work that cannot tell how far it has come gets a bar that fills again and again.
    let bar =
        ProgressBar::new(fraction.unwrap_or(now.fract() as f32)).desired_width(110.0).desired_height(8.0);
    ui.add(bar).accessible_name(&label);
    ui.label(format!("{label}…"));
}
