//! The table of commands, sorted into menus.

use std::sync::LazyLock;

use super::{Command, view_menu};
use crate::editor::layer_shortcuts::shortcut_to;
use crate::editor::panel::Panel;
use crate::editor::tour::TourStage;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::siege::lab_page::LabPage;
use crate::rules::Realm;
use crate::survey::Overlay;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MenuItem {
    pub command: Command,
    pub label: &'static str,
}

/// Items that stand together in a menu. With a title, they are a submenu.
pub(crate) struct MenuSection {
    pub title: Option<&'static str>,
    pub items: Vec<MenuItem>,
}

pub(crate) struct Menu {
    pub title: &'static str,
    pub sections: Vec<MenuSection>,
}

impl Menu {
    pub fn items(&self) -> impl Iterator<Item = &MenuItem> {
        self.sections.iter().flat_map(|section| &section.items)
    }
}

/// The menus from left to right.
pub(crate) fn menus() -> &'static [Menu] {
    static MENUS: LazyLock<Vec<Menu>> = LazyLock::new(|| {
        let mut items = Vec::new();
        for command in Command::in_table_order() {
            let info = command.info();
            items.push((info.group, MenuItem { command, label: info.label }));
        }
        items.sort_by_key(|(group, _)| (group.menu.position, group.position));
        let mut menus = Vec::new();
        for of_menu in items.chunk_by(|(one, _), (next, _)| one.menu == next.menu) {
            let sections = of_menu.chunk_by(|(one, _), (next, _)| one == next).map(|of_group| MenuSection {
                title: of_group[0].0.submenu,
                items: of_group.iter().map(|(_, item)| *item).collect(),
            });
            menus.push(Menu { title: of_menu[0].0.menu.text, sections: sections.collect() });
        }
        menus
    });
    &MENUS
}

/// What the pointer and the keyboard can do beside commands, for the list of keys.
pub(crate) const GESTURES: [(&str, &str); 17] = [
    ("Pan", "Space+drag, middle drag, or scroll on a trackpad"),
    ("Orbit the 3D view", "Alt+drag, or drag outside the map"),
    ("Zoom at the pointer", "Mouse wheel, Ctrl+scroll, or pinch"),
    ("Pick what is on a hex, to paint with it", "Right click. Repeat to pick the next thing on the hex"),
    (
        "Open the menu of a hex",
        "Shift+right click, or the Menu key. With the Select objects tool, right click",
    ),
    ("Add objects to the selection, or toggle them", "Hold Shift or Ctrl while you click or drag"),
    (
        "See why a column collapsed in the siege preview",
        "Point at it. Right click to keep the answer in the Inspector",
    ),
    ("Choose a unit in a timed plan", "Click it in the preview. Right click chooses a unit of any side"),
    ("Give the chosen unit an order", "Click the hex to go to, or the target"),
    ("Add an order after the unit’s other orders", "Shift+click"),
    ("Move between controls by keyboard", "Tab or Shift+Tab. Enter presses the control"),
    ("Use a tool without a mouse", "Tab to the map. The arrow keys move, and Enter clicks"),
    ("Move a panel", "Drag its tab, or use the menu beside the tabs"),
    ("Copy a part of the map as a stamp", "Right drag"),
    ("Draw a line from the last stroke", "Shift+click"),
    ("Add to, subtract from or intersect a selection", "Hold Shift, Ctrl, or both while you select"),
    (
        "Open a map, a plan, a recipe, a mod, a pack, a script, a stamp or a picture",
        "Drop its file on the window",
    ),
];

impl Command {
    /// Every command, in the order of the menus.
    pub fn menu_items() -> impl Iterator<Item = &'static MenuItem> {
        menus().iter().flat_map(Menu::items)
    }

    /// Each overlay with its name, after "No overlay".
    pub fn overlays() -> impl Iterator<Item = (Option<Overlay>, &'static str)> {
        view_menu::OVERLAYS.into_iter().map(|overlay| (overlay, Self::Overlay(overlay).label()))
    }

    /// The command that shows a panel.
    pub fn of_panel(panel: Panel) -> Self {
        match LabPage::of_panel(panel) {
            Some(page) => Self::Page(page),
            None if panel == Panel::Minimap => Self::Minimap,
            None => Self::Dock(panel),
        }
    }

    /// The command whose control the window points out during a stage of the tour.
    pub fn pointed_out_by(stage: TourStage) -> Option<Self> {
        match stage {
            TourStage::Descend => Some(Self::Layer(shortcut_to(Realm::Underground)?.layer.as_str())),
            TourStage::Besiege => Some(Self::Workspace(Workspace::Siege)),
            TourStage::End => Some(Self::Page(LabPage::Odds)),
            TourStage::PlaceUnit => Some(Self::Workspace(Workspace::Paint)),
            TourStage::PlayInTurns => Some(Self::TimedPlan),
            TourStage::Watch => Some(Self::Play),
            TourStage::Generate => Some(Self::Workspace(Workspace::Generate)),
            TourStage::SecondEnd => Some(Self::NewSeed),
            TourStage::Carve | TourStage::Fire | TourStage::Ask | TourStage::GiveOrder => None,
        }
    }
}
