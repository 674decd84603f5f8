//! The map has most of the window, and the panels can be moved, resized, closed and put back.

use std::collections::BTreeSet;

use super::*;
use crate::editor::{Command, LayoutEdit, Place, Side, ViewRequest, Workspace};

impl User {
    fn drag_control(&mut self, label: &str, to: Pos2) -> &mut Self {
        self.drag_between(self.pane(label).center(), to)
    }

    fn tabs_at(&self, side: Side) -> Vec<Vec<Panel>> {
        self.editor().layout().open_groups(side).into_iter().map(|group| group.tabs).collect()
    }

    /// Presses Enter on a control, as one does who has reached it with Tab.
    fn enter_on(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).focus();
        self.wait().press(Key::Enter)
    }
}

#[test]
fn at_1280_by_720_the_map_has_most_of_the_window_in_every_workspace() {
    let mut user = User::new();
    user.click("Ironhold").press(Key::End);
    for (workspace, panes) in [("Siege", &[MAP, PREVIEW][..]), ("Paint", &[MAP]), ("Generate", &[PREVIEW])] {
        user.click(workspace);
        let area: f32 = panes.iter().map(|pane| user.pane(pane).area()).sum();
        assert!(area > 0.5 * 1280.0 * 720.0, "{workspace} gives the map {area} pixels");
        assert!(panes.iter().all(|pane| user.pane(pane).width() > 480.0), "{workspace}");
    }
}

#[test]
fn tabs_are_dragged_about_and_each_workspace_has_its_layout_again_at_the_next_start() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(Harness::builder(), Some(home.path()));
    let standard = user.press(Key::Escape).editor().layout().clone();
    let map = user.pane(MAP);

    user.drag_control("History", map.center());
    assert_eq!(*user.editor().layout(), standard, "the middle of the map takes no tab");
    user.drag_control("History", map.right_center() - vec2(30.0, 0.0));
    assert_eq!(
        user.tabs_at(Side::Right),
        [vec![Panel::Inspector, Panel::Ruleset, Panel::Minimap], vec![Panel::History]]
    );
    user.drag_control("Minimap", user.pane("Palette").left_center() + vec2(3.0, 0.0));
    assert_eq!(user.tabs_at(Side::Left), [vec![Panel::Layers], vec![Panel::Minimap, Panel::Palette]]);
    assert!(user.click("Problems").reads("No problems") && user.reads("The beginning"));
    assert!(user.reads("Overview of the layer") && !user.reads("Search the palette"));

    user.drag_control("Edge of the left panels", map.left_center() + vec2(100.0, 0.0));
    assert_eq!(user.pane(MAP).left(), map.left() + 100.0);
    let edge = user.pane("Edge of History").center();
    assert_eq!(
        user.drag_between(edge, edge - vec2(0.0, 50.0)).pane("Edge of History").center().y,
        edge.y - 50.0
    );
    assert!(!user.tab().document.is_modified(), "no drag has painted");

    let changed = user.editor().layout().clone();
    assert!(!user.click("Siege").editor().shows(Panel::History));
    user.0.state_mut().editor.shut_down().unwrap();
    drop(user);
    let mut user = User::at_home(Harness::builder(), Some(home.path()));
    assert_eq!(*user.press(Key::Escape).editor().layout(), changed);
    assert_eq!(user.command("reset the layout").pane(MAP), map);
}

#[test]
fn the_keyboard_moves_resizes_closes_and_opens_a_panel() {
    let (mut user, faults) = (User::underground(), &mut BTreeSet::new());
    let map = user.pane(MAP);
    user.enter_on("Menu of Palette").audit(faults).enter_on("Move to the right");
    assert_eq!(user.tabs_at(Side::Right).last().unwrap(), &[Panel::Palette]);
    user.enter_on("Menu of Palette").enter_on("Move up");
    assert_eq!(user.tabs_at(Side::Right)[0], [Panel::Palette]);
    user.enter_on("Menu of Layers").enter_on("Close Layers");
    assert!(user.pane(MAP).left() < 50.0, "an empty dock takes no room");
    assert_eq!(user.command("layers").pane(MAP), map);

    user.0.get_by_label("Edge of the right panels").focus();
    assert_eq!(user.wait().press(Key::ArrowLeft).press(Key::ArrowLeft).pane(MAP).right(), map.right() - 40.0);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_siege_starts_with_five_tabs_and_more_offers_every_other_panel_of_the_bottom() {
    use Panel::{Aftermath, Events, Odds, Problems, Section};
    let (mut user, faults) = (User::new(), &mut BTreeSet::new());
    user.click("Ironhold").press(Key::End);
    assert_eq!(user.tabs_at(Side::Bottom), [[Events, Aftermath, Odds, Problems, Section]]);
    assert!(user.editor().notice.is_some(), "the status bar describes the plan");
    assert!(user.click("Events").editor().notice.is_none());

    user.click("More panels").audit(faults);
    let layout = user.editor().layout();
    for panel in layout.closed().iter().filter(|panel| layout.side_of(**panel) == Some(Side::Bottom)) {
        assert!(
            user.0.query_all_by_role_and_label(Role::Button, panel.title()).next().is_some(),
            "{panel:?}"
        );
    }
    assert!(user.click("Sweep").editor().shows(Panel::Sweep));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn two_pages_of_the_lab_answer_side_by_side() {
    let mut user = User::new();
    user.click("Ironhold").press(Key::End).open_panel("Risk").click("Menu of Risk").click("Show on its own");
    let lab = &user.click("Aftermath").tab().siege.lab;
    assert!(lab.aftermath.value().is_some() && lab.risk.value().is_some() && user.reads("LOAD-BEARING"));
}

/// The harness panics on a clash of ids, and egui on a negative size.
#[test]
fn every_panel_can_be_shown_in_the_narrowest_dock_at_a_side() {
    let (mut user, faults) = (User::new(), &mut BTreeSet::new());
    user.click("Ironhold").press(Key::End);
    for &panel in Panel::ALL {
        let editor = &mut user.0.state_mut().editor;
        editor.run(Command::Workspace(Workspace::Siege));
        editor.run(Command::of_panel(panel));
        for edit in
            [LayoutEdit::Move(panel, Place::TabWith(Panel::Inspector)), LayoutEdit::ResizeDock(Side::Left, 0)]
        {
            editor.request(ViewRequest::EditLayout(edit));
        }
        user.0.run_steps(2);
        assert!(user.audit(faults).editor().shows(panel), "{panel:?}");
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
