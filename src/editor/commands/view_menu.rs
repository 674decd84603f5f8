//! The functions of the View menu's commands.

use super::command_info::{CommandInfo, GestureRule, command};
use super::menu_groups as group;
use crate::editor::Editor;
use crate::editor::actions::{navigation, switching_tabs};
use crate::editor::layout::model::{LayoutEdit, Side};
use crate::editor::panel::Panel;
use crate::editor::preferences::{Preferences, Scrolling, WindowSizes};
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::grid::Point;
use crate::survey::Overlay;

const ZOOM_FACTOR: f32 = 1.4;
/// How far one press of an arrow key scrolls, in points.
const SCROLL_DISTANCE: f32 = 60.0;
/// How much the interface grows or shrinks at a time, in percent.
const INTERFACE_INCREMENT: u16 = 25;

pub(super) const OVERLAYS: [Option<Overlay>; 10] = [
    None,
    Some(Overlay::Networks),
    Some(Overlay::Ownership),
    Some(Overlay::Origin),
    Some(Overlay::Yields),
    Some(Overlay::MoveCost),
    Some(Overlay::Defence),
    Some(Overlay::HollowFloors),
    Some(Overlay::Risk),
    Some(Overlay::Changes),
];

/// The panels of the `Dock` commands. The minimap's command and those of the lab's pages are stored under other names.
pub(super) fn docked_panels() -> impl Iterator<Item = Panel> {
    Panel::ALL.iter().copied().filter(|panel| *panel != Panel::Minimap && LabPage::of_panel(*panel).is_none())
}

pub(super) fn workspace(workspace: Workspace) -> CommandInfo {
    let (label, keys, help) = match workspace {
        Workspace::Paint => {
            ("Paint", &["Ctrl+1"], "Draw the map by hand, and place cities, units and other objects.")
        }
        Workspace::Generate => {
            ("Generate", &["Ctrl+2"], "Generate a world, or a part of one, from a recipe and a seed.")
        }
        Workspace::Siege => {
            ("Siege", &["Ctrl+3"], "Fire on a copy of the map, and see what collapses and why.")
        }
    };
    command(group::WORKSPACES, label, move |editor| editor.tab_mut().enter(workspace))
        .keys(keys)
        .help(help)
        .on_if(move |editor| editor.tab().workspace == workspace)
}

pub(super) fn scroll(right: i8, down: i8) -> CommandInfo {
    let (label, keys) = match (right, down) {
        (..0, _) => ("Scroll left", &["Left"]),
        (1.., _) => ("Scroll right", &["Right"]),
        (0, ..0) => ("Scroll up", &["Up"]),
        (0, 0..) => ("Scroll down", &["Down"]),
    };
    let drag = -SCROLL_DISTANCE * Point::new(right.into(), down.into());
    command(group::SCROLL, label, move |editor| editor.tab_mut().camera.pan(drag))
        .keys(keys)
        .help("Move the view a little. To move it freely, Space+drag or drag with the middle button.")
        .repeats()
        .gesture(GestureRule::Continues)
}

pub(super) fn scrolling(scrolling: Scrolling) -> CommandInfo {
    let (label, help) = match scrolling {
        Scrolling::ByDevice => (
            "A wheel zooms, a trackpad pans",
            "Zoom with a mouse wheel, and pan with a trackpad. On Windows and X11 a trackpad counts as a wheel, so both zoom.",
        ),
        Scrolling::Zooms => {
            ("Scrolling always zooms", "Zoom at the pointer with both a mouse wheel and a trackpad.")
        }
        Scrolling::Pans => (
            "Scrolling always pans",
            "Pan with both a mouse wheel and a trackpad. Hold Shift to pan sideways, or Ctrl to zoom.",
        ),
    };
    let run =
        move |editor: &mut Editor| editor.preferences.change(|preferences| preferences.scrolling = scrolling);
    command(group::SCROLL, label, run)
        .help(help)
        .on_if(move |editor| editor.preferences().scrolling == scrolling)
}

pub(super) fn overlay(overlay: Option<Overlay>) -> CommandInfo {
    let (label, help) = match overlay {
        None => ("No overlay", "Show the map in its own colours."),
        Some(Overlay::Networks) => ("Networks", "Give each connected cave a colour and a number."),
        Some(Overlay::Ownership) => ("Ownership", "Colour each hex by the player who owns it."),
        Some(Overlay::Origin) => ("Origin", "Colour natural caves and excavated caves differently."),
        Some(Overlay::Yields) => ("Yields", "Show the total yield of each hex."),
        Some(Overlay::MoveCost) => ("Move cost", "Show how many moves it costs to enter each hex."),
        Some(Overlay::Defence) => ("Defence", "Show the defence bonus that each hex gives a unit."),
        Some(Overlay::HollowFloors) => ("Hollow floors", "Show how many floors of each column are hollow."),
        Some(Overlay::Risk) => (
            "Load-bearing hexes",
            "For each column, show how many columns fall on average if that column falls.",
        ),
        Some(Overlay::Changes) => (
            "Changed hexes",
            "Highlight the hexes that differ from the file that you chose with “Compare with a file…”.",
        ),
    };
    command(group::OVERLAY, label, move |editor| editor.tab_mut().view.show_overlay(overlay))
        .help(help)
        .on_if(move |editor| editor.tab().view.overlay == overlay && editor.tab().shown_plane().is_none())
}

pub(super) fn panel(panel: Panel) -> CommandInfo {
    let info = panel.info();
    let group = if panel == Panel::Console { group::SCRIPTS } else { group::PANELS };
    command(group, info.title, move |editor| navigation::toggle_panel(editor, panel))
        .keys(info.keys)
        .help(info.help)
        .on_if(move |editor| editor.shows(panel))
}

pub(super) fn dock(side: Side) -> CommandInfo {
    let (label, keys) = match side {
        Side::Left => ("Panels at the left", &["F9"]),
        Side::Right => ("Panels at the right", &["F10"]),
        Side::Bottom => ("Panels at the bottom", &["Ctrl+J"]),
    };
    let is_unfolded = move |editor: &Editor| !editor.layout().dock(side).is_folded;
    let is_empty = move |editor: &Editor| editor.layout().open_groups(side).is_empty();
    let toggle = move |editor: &mut Editor| {
        let edit = LayoutEdit::SetFolded(side, is_unfolded(editor));
        navigation::edit_layout(editor, &edit);
    };
    command(group::LAYOUT, label, toggle)
        .keys(keys)
        .help("Show or hide the panels at this edge of the window.")
        .disabled_if(move |editor| {
            is_empty(editor).then_some("There is no panel at that edge. Drag a panel’s tab there")
        })
        .on_if(move |editor| is_unfolded(editor) && !is_empty(editor))
}

pub(super) fn reset_layout(editor: &mut Editor) {
    let workspace = editor.tab().workspace;
    editor.preferences.change(|preferences| preferences.layouts.reset(workspace));
}

/// The function of a command that switches one preference on or off.
pub(super) fn toggle(preference: fn(&mut Preferences) -> &mut bool) -> impl Fn(&mut Editor) {
    move |editor| editor.preferences.change(|preferences| *preference(preferences) ^= true)
}

pub(super) fn next_tab(editor: &mut Editor) {
    switching_tabs::select_tab(editor, editor.tabs.next().id);
}

pub(super) fn zoom_in(editor: &mut Editor) {
    editor.tab_mut().camera.zoom(ZOOM_FACTOR, Point::ZERO);
}

pub(super) fn zoom_out(editor: &mut Editor) {
    editor.tab_mut().camera.zoom(1.0 / ZOOM_FACTOR, Point::ZERO);
}

pub(super) fn stop_tracing(editor: &mut Editor) {
    let view = &mut editor.tab_mut().view;
    view.tracing = None;
    view.awaited_tracing = None;
}

pub(super) fn larger_interface(editor: &mut Editor) {
    let percent =
        editor.preferences().sizes.percent.saturating_add(INTERFACE_INCREMENT).min(WindowSizes::MAX_PERCENT);
    editor.preferences.change(|preferences| preferences.sizes.percent = percent);
}

pub(super) fn smaller_interface(editor: &mut Editor) {
    let percent =
        editor.preferences().sizes.percent.saturating_sub(INTERFACE_INCREMENT).max(WindowSizes::MIN_PERCENT);
    editor.preferences.change(|preferences| preferences.sizes.percent = percent);
}

pub(super) fn only_one_tab(editor: &Editor) -> Option<&'static str> {
    (editor.tabs().len() == 1).then_some("Only one map is open")
}

pub(super) fn not_tracing(editor: &Editor) -> Option<&'static str> {
    editor.tab().view.tracing.is_none().then_some("No picture is being traced")
}
