//! The dock's top line: its tabs at the left, and the controls for the grid, the overlay and the viewer at the right.

use egui::{Align, Button, Layout, RichText, Ui};
use lucide_icons::Icon;

use super::severity_colour;
use crate::editor::{Command, DockTab, EditorContext, Tab, ViewRequest, Workspace};
use crate::survey::Severity;
use crate::ui::widgets::{choice, command_button, command_icon, icon_button};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.horizontal(|ui| {
        tab_buttons(ui, editor);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| view_controls(ui, editor));
    });
}

fn tab_buttons(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let workspace = editor.tab().workspace();
    if workspace == Workspace::Generate {
        let controls = ui
            .selectable_label(editor.dock() == Some(DockTab::Workspace), "Controls")
            .on_hover_text(Command::Dock(DockTab::Workspace).help());
        if controls.clicked() {
            editor.send(ViewRequest::ShowDock(None));
        }
    }
    let pages = Command::menu_items()
        .filter(|item| workspace == Workspace::Siege && matches!(item.command, Command::Page(_)));
    let dock_tabs = Command::menu_items()
        .filter(|item| matches!(item.command, Command::Dock(dock) if has_button(editor, dock)));
    for item in pages.chain(dock_tabs) {
        let text = if item.command == Command::Dock(DockTab::Problems) {
            label_with_problem_count(ui, editor.tab(), item.label)
        } else {
            RichText::new(item.label)
        };
        let button = Button::new(text).frame_when_inactive(editor.is_on(item.command) == Some(true));
        command_button(ui, editor, item.command, button);
    }
    let can_close = workspace == Workspace::Paint && editor.dock().is_some();
    if can_close && icon_button(ui, Icon::ChevronDown, "Close the dock").clicked() {
        editor.send(ViewRequest::ShowDock(None));
    }
}

/// The open tab always has a button. Beside the lab's pages there is room only for the tabs that bear on a siege.
fn has_button(editor: EditorContext<'_>, dock: DockTab) -> bool {
    if editor.dock() == Some(dock) {
        return true;
    }
    match dock {
        DockTab::Problems | DockTab::Section => true,
        DockTab::Console => !editor.tab().scripts.console.is_empty(),
        DockTab::Changes => editor.tab().import_export.compared_map.is_some(),
        DockTab::Workspace | DockTab::Objects | DockTab::Stamps | DockTab::Fairness | DockTab::History => {
            editor.tab().workspace() != Workspace::Siege
        }
    }
}

/// Adds the number of problems to `label`, in the colour of the worst. Problems marked as intended do not count.
fn label_with_problem_count(ui: &Ui, tab: &Tab, label: &str) -> RichText {
    // The map's problems are sorted with the worst first and the intended ones last.
    let all = tab.paint.problems.value().map_or(&[][..], |(_, problems)| problems);
    let map_problems = &all[..all.partition_point(|problem| problem.intended.is_none())];
    let plan_problems = tab.current_plan_problems();
    let worst = if plan_problems.is_empty() {
        map_problems.first().map(|problem| problem.validator.severity)
    } else {
        Some(Severity::Error)
    };
    let Some(worst) = worst else { return RichText::new(label) };
    let count = plan_problems.len() + map_problems.len();
    RichText::new(format!("{label} {count}")).color(severity_colour(ui, worst))
}

fn view_controls(ui: &mut Ui, editor: EditorContext<'_>) {
    command_icon(ui, editor, Command::Grid, Icon::Hexagon);
    command_icon(ui, editor, Command::SideBySide, Icon::LayoutGrid);
    let tab = editor.tab();
    let mut overlay = tab.view.overlay;
    let words = ["Choose an overlay", "Colour the map by one of its figures"];
    if choice(ui, words, &mut overlay, Command::overlays()) {
        editor.send(ViewRequest::SetOverlay(overlay));
    }
    let players = &tab.document.map().metadata().players;
    if players.is_empty() {
        return;
    }
    let as_players = players.iter().map(|player| (Some(player.id.clone()), format!("As {}", player.title())));
    let viewers = [(None, "See all".into())].into_iter().chain(as_players);
    let mut viewer = tab.view.viewer.clone();
    if choice(ui, ["View as", "See only what one player knows"], &mut viewer, viewers) {
        editor.send(ViewRequest::SetViewer(viewer));
    }
}
