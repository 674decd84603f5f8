//! The layout that each workspace starts with. In a window of 1280×720, each leaves more than half of it to the map.
//!
//! A panel that is not placed here is a tab of the dock at the bottom, which starts folded.

use std::sync::LazyLock;

use super::model::{Dock, MIN_GROUP_LENGTH, PanelLayout, TabGroup};
use crate::editor::panel::{Panel, PanelScope};
use crate::editor::workspaces::Workspace;

const NARROW_WIDTH: u16 = 224;
const INSPECTOR_WIDTH: u16 = 236;
const WIDE_WIDTH: u16 = 256;
const BOTTOM_HEIGHT: u16 = 206;
/// This is the height of a list of four layers. In the least height of a group, the layers stand in one row.
const LAYER_LIST_HEIGHT: u16 = 184;

/// The only workspace that offers a panel, unless all do.
pub(crate) fn workspace_of(panel: Panel) -> Option<Workspace> {
    match panel.info().scope {
        PanelScope::Everywhere => None,
        PanelScope::Generate => Some(Workspace::Generate),
        PanelScope::Siege => Some(Workspace::Siege),
    }
}

pub(super) fn layout(workspace: Workspace) -> &'static PanelLayout {
    static PAINT: LazyLock<PanelLayout> = LazyLock::new(paint);
    static GENERATE: LazyLock<PanelLayout> = LazyLock::new(generate);
    static SIEGE: LazyLock<PanelLayout> = LazyLock::new(siege);
    match workspace {
        Workspace::Paint => &PAINT,
        Workspace::Generate => &GENERATE,
        Workspace::Siege => &SIEGE,
    }
}

fn paint() -> PanelLayout {
    let left = vec![
        TabGroup::new(&[Panel::Layers], Some(LAYER_LIST_HEIGHT)),
        TabGroup::new(&[Panel::Palette], None),
    ];
    let right = vec![TabGroup::new(&[Panel::Inspector, Panel::Ruleset, Panel::Minimap], None)];
    with_bottom_dock(Workspace::Paint, unfolded(NARROW_WIDTH, left), unfolded(INSPECTOR_WIDTH, right))
}

/// The inspector unfolds when a pass is chosen.
fn generate() -> PanelLayout {
    let left = vec![
        TabGroup::new(&[Panel::Layers], Some(MIN_GROUP_LENGTH)),
        TabGroup::new(&[Panel::Controls, Panel::Passes, Panel::Palette], None),
    ];
    let right = vec![TabGroup::new(&[Panel::Inspector, Panel::Ruleset, Panel::Minimap], None)];
    with_bottom_dock(Workspace::Generate, unfolded(WIDE_WIDTH, left), folded(INSPECTOR_WIDTH, right))
}

fn siege() -> PanelLayout {
    let left = vec![
        TabGroup::new(&[Panel::Layers], Some(MIN_GROUP_LENGTH)),
        TabGroup::new(&[Panel::Plan, Panel::Techs, Panel::Rules], None),
        TabGroup::new(&[Panel::Inspector, Panel::Palette, Panel::Minimap], None),
    ];
    let right = vec![TabGroup::new(&[Panel::Ruleset], None)];
    let mut layout =
        with_bottom_dock(Workspace::Siege, unfolded(WIDE_WIDTH, left), unfolded(INSPECTOR_WIDTH, right));
    // A newcomer needs few tabs to follow a siege. The More button beside them opens the others.
    for panel in
        [Panel::Ruleset, Panel::Scenario, Panel::Objects, Panel::Stamps, Panel::Fairness, Panel::History]
    {
        layout.close(panel);
    }
    layout
}

fn unfolded(size: u16, groups: Vec<TabGroup>) -> Dock {
    Dock { size, is_folded: false, groups }
}

fn folded(size: u16, groups: Vec<TabGroup>) -> Dock {
    Dock { size, is_folded: true, groups }
}

fn with_bottom_dock(workspace: Workspace, left: Dock, right: Dock) -> PanelLayout {
    let mut layout = PanelLayout { left, right, ..PanelLayout::default() };
    let mut others = Panel::ALL.to_vec();
    others.retain(|panel| {
        layout.side_of(*panel).is_none() && workspace_of(*panel).is_none_or(|only| only == workspace)
    });
    layout.bottom = folded(BOTTOM_HEIGHT, vec![TabGroup::new(&others, None)]);
    for panel in others {
        if panel.info().starts_closed {
            layout.close(panel);
        }
    }
    layout
}
