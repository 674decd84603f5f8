//! The dock under the panes, and its tabs.

mod cross_section;
mod generator_controls;
mod map_changes;
mod object_table;
mod problem_list;
mod siege_lab;
mod stamp_library;
mod start_fairness;
mod undo_history;

use egui::{Align, Button, Layout, RichText, Ui};
use egui_extras::TableBuilder;
use lucide_icons::Icon;

pub(super) use siege_lab::edit_step;

use super::render::ArtCache;
use super::theme::Colours;
use super::widgets::{choice, command_icon, icon_button};
use crate::editor::{Command, Derived, DockTab, Editor, Workspace};
use crate::grid::Coord;
use crate::survey::Severity;

const ROW_HEIGHT: f32 = 23.0;

#[derive(Default)]
pub(super) struct Dock {
    lab: siege_lab::SiegeLabPages,
    stamps: stamp_library::Shelf,
}

impl Dock {
    /// Gives the hex that the pointer is on, where a tab shows hexes.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) -> Option<Coord> {
        let open = editor.dock();
        ui.horizontal(|ui| {
            tabs(ui, editor);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| view_controls(ui, editor));
        });
        let shown = ui.scope_builder(
            egui::UiBuilder::new().id_salt((open? as u8, editor.page().map(|page| page as u8))),
            |ui| {
                let mut hover = None;
                match open? {
                    DockTab::Workspace if let Some(page) = editor.page() => self.lab.show(ui, editor, page),
                    DockTab::Workspace => generator_controls::show(ui, editor),
                    DockTab::Problems => problem_list::show(ui, editor),
                    DockTab::Objects => object_table::show(ui, editor),
                    DockTab::Stamps => self.stamps.show(ui, editor, art),
                    DockTab::Section => hover = cross_section::show(ui, editor, art),
                    DockTab::Fairness => start_fairness::show(ui, editor),
                    DockTab::History => undo_history::show(ui, editor),
                    DockTab::Changes => map_changes::show(ui, editor),
                }
                ui.take_available_space();
                hover
            },
        );
        shown.inner
    }
}

fn tabs(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let workspace = editor.tab().workspace();
    if workspace == Workspace::Generate
        && ui
            .selectable_label(editor.dock() == Some(DockTab::Workspace), "Controls")
            .on_hover_text(Command::Dock(DockTab::Workspace).help())
            .clicked()
    {
        editor.show_dock(None);
    }
    // Beside the lab's pages there is room only for the panels that bear on a siege, and for the one that is open.
    let (is_siege, open) = (workspace == Workspace::Siege, editor.dock());
    let pages = Command::menu_items().filter(|item| is_siege && matches!(item.command, Command::Page(_)));
    let is_compared = editor.tab().exchanges.compared_map.is_some();
    let has_room = |dock| match dock {
        _ if Some(dock) == open => true,
        DockTab::Changes => is_compared,
        _ => !is_siege || matches!(dock, DockTab::Problems | DockTab::Section),
    };
    for item in pages
        .chain(Command::menu_items().filter(|it| matches!(it.command, Command::Dock(dock) if has_room(dock))))
    {
        let mut text = RichText::new(item.label);
        if item.command == Command::Dock(DockTab::Problems) {
            let of_map = editor.tab().paint.problems.value();
            let of_map =
                of_map.map_or(&[][..], |(_, all)| &all[..all.partition_point(|it| it.intended.is_none())]);
            let of_plan = editor.tab().current_plan_problems();
            let worst =
                of_plan.first().map(|_| Severity::Error).or(of_map.first().map(|it| it.validator.severity));
            if let Some(worst) = worst {
                let count = of_plan.len() + of_map.len();
                text = RichText::new(format!("{} {count}", item.label)).color(severity_colour(ui, worst));
            }
        }
        let button = Button::new(text).frame_when_inactive(editor.is_on(item.command) == Some(true));
        super::widgets::command_button(ui, editor, item.command, button);
    }
    if workspace == Workspace::Paint
        && editor.dock().is_some()
        && icon_button(ui, Icon::ChevronDown, "Close the dock").clicked()
    {
        editor.show_dock(None);
    }
}

fn view_controls(ui: &mut Ui, editor: &mut Editor) {
    command_icon(ui, editor, Command::Grid, Icon::Hexagon);
    command_icon(ui, editor, Command::SideBySide, Icon::LayoutGrid);
    let tab = editor.tab_mut();
    choice(
        ui,
        ["Choose an overlay", "Colour the map by one of its figures"],
        &mut tab.view.overlay,
        Command::overlays(),
    );
    let players = &tab.document.map().metadata().players;
    if !players.is_empty() {
        let each = players.iter().map(|player| (Some(player.id.clone()), format!("As {}", player.title())));
        choice(
            ui,
            ["View as", "See only what one player knows"],
            &mut tab.view.viewer,
            [(None, "See all".into())].into_iter().chain(each),
        );
    }
}

fn severity_colour(ui: &Ui, severity: Severity) -> egui::Color32 {
    if severity == Severity::Error { Colours::of(ui).danger } else { Colours::of(ui).warning }
}

/// A table whose rows can be clicked, and which fills the dock.
fn table(ui: &mut Ui) -> TableBuilder<'_> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.visuals_mut().selection.bg_fill = Colours::of(ui).selected.gamma_multiply(0.45);
    let table = TableBuilder::new(ui).sense(egui::Sense::click()).auto_shrink(false).min_scrolled_height(0.0);
    table.cell_layout(Layout::left_to_right(Align::Center))
}

/// The latest value; or else it says why there is none.
fn latest<'a, T: Send + 'static, Key: Clone + PartialEq + Send + 'static>(
    ui: &mut Ui,
    derived: &'a Derived<T, Key>,
) -> Option<&'a T> {
    match derived.latest() {
        Some((.., Ok(value))) => return Some(value),
        Some((.., Err(error))) => ui.weak(error.cause.to_string()),
        None => ui.weak("Working…"),
    };
    None
}
