//! The layout of one workspace, and the edits that the user can make to it.
//!
//! There is a dock at the left, at the right and at the bottom. A dock is a line of groups, which are shown together. A
//! group is a row of tabs, of which one is in front.
//!
//! Each panel that the workspace offers is in exactly one group, and no group is empty. A closed panel keeps its place,
//! so that it comes back where it was. The number of panels therefore limits every list here.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::editor::panel::{Panel, known_panels};

/// The least length of a group along its dock, in points, while the dock has room for it.
pub(crate) const MIN_GROUP_LENGTH: u16 = 76;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Left,
    Right,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Bottom];

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Bottom => "bottom",
        }
    }

    /// The widths that a dock at a side can have, or the heights of the one at the bottom, in points.
    pub fn size_range(self) -> RangeInclusive<u16> {
        match self {
            Self::Left | Self::Right => 200..=1000,
            Self::Bottom => 110..=1000,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TabGroup {
    #[serde(deserialize_with = "known_panels")]
    pub tabs: Vec<Panel>,
    /// The index in `tabs` of the panel in front.
    pub front: usize,
    /// The length along the dock, in points. The groups that have none share what the others leave.
    pub length: Option<u16>,
}

impl TabGroup {
    pub fn new(tabs: &[Panel], length: Option<u16>) -> Self {
        Self { tabs: tabs.to_vec(), front: 0, length }
    }

    pub fn front_panel(&self) -> Panel {
        self.tabs[self.front]
    }

    /// Keeps some of the tabs. If the one in front goes, the tab that followed it takes its place, or else the last.
    fn retain(&mut self, mut is_kept: impl FnMut(Panel) -> bool) {
        let mut kept = Vec::new();
        let mut front = 0;
        for (index, panel) in self.tabs.iter().copied().enumerate() {
            if is_kept(panel) {
                front += usize::from(index < self.front);
                kept.push(panel);
            }
        }
        self.front = front.min(kept.len().saturating_sub(1));
        self.tabs = kept;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Dock {
    /// The width at a side, or the height at the bottom, in points.
    pub size: u16,
    /// A folded dock gives its room to the map. The one at the bottom still shows its tabs.
    pub is_folded: bool,
    pub(super) groups: Vec<TabGroup>,
}

/// A place for a panel. It names other panels and no index, so that it stays right if the layout changes meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    TabBefore(Panel),
    /// The last tab in the group of this panel.
    TabWith(Panel),
    /// A group of its own, above or to the left of the group of this panel.
    GroupBefore(Panel),
    GroupAfter(Panel),
    /// A group of its own at the end of a dock. In a folded dock it is a tab, so that nothing else unfolds with it.
    Dock(Side),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LayoutEdit {
    /// Opens a panel, brings it to the front of its group, and unfolds its dock.
    Show(Panel),
    Close(Panel),
    /// Moves a panel, and shows it.
    Move(Panel, Place),
    SetFolded(Side, bool),
    ResizeDock(Side, u16),
    /// Gives a length to each of [`PanelLayout::open_groups`].
    ResizeGroups(Side, Vec<u16>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PanelLayout {
    pub(super) left: Dock,
    pub(super) right: Dock,
    pub(super) bottom: Dock,
    /// The panels that have no tab, in the order of the table of panels.
    #[serde(deserialize_with = "known_panels")]
    pub(super) closed: Vec<Panel>,
}

/// Where a panel is in a layout. `group` counts the groups of closed panels too.
#[derive(Clone, Copy)]
struct Position {
    side: Side,
    group: usize,
    tab: usize,
}

impl PanelLayout {
    pub fn dock(&self, side: Side) -> &Dock {
        match side {
            Side::Left => &self.left,
            Side::Right => &self.right,
            Side::Bottom => &self.bottom,
        }
    }

    fn dock_mut(&mut self, side: Side) -> &mut Dock {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
            Side::Bottom => &mut self.bottom,
        }
    }

    pub fn closed(&self) -> &[Panel] {
        &self.closed
    }

    /// The groups of a dock as the user sees them, without the closed panels. None is empty.
    pub fn open_groups(&self, side: Side) -> Vec<TabGroup> {
        let mut groups = self.dock(side).groups.clone();
        for group in &mut groups {
            group.retain(|panel| !self.closed.contains(&panel));
        }
        groups.retain(|group| !group.tabs.is_empty());
        groups
    }

    /// The panels whose contents are in view.
    pub fn shown(&self) -> Vec<Panel> {
        let unfolded = Side::ALL.into_iter().filter(|side| !self.dock(*side).is_folded);
        unfolded.flat_map(|side| self.open_groups(side)).map(|group| group.front_panel()).collect()
    }

    /// The dock that has a panel, open or closed. It is `None` if the workspace does not offer the panel.
    pub fn side_of(&self, panel: Panel) -> Option<Side> {
        self.position(panel).map(|position| position.side)
    }

    fn position(&self, panel: Panel) -> Option<Position> {
        Side::ALL.into_iter().find_map(|side| {
            self.dock(side).groups.iter().enumerate().find_map(|(group, found)| {
                Some(Position { side, group, tab: found.tabs.iter().position(|tab| *tab == panel)? })
            })
        })
    }

    /// An edit that names a panel which the workspace does not offer changes nothing.
    pub fn apply(&mut self, edit: &LayoutEdit) {
        match *edit {
            LayoutEdit::Show(panel) => self.show(panel),
            LayoutEdit::Close(panel) => self.close(panel),
            LayoutEdit::Move(panel, place) => self.move_panel(panel, place),
            LayoutEdit::SetFolded(side, is_folded) => self.dock_mut(side).is_folded = is_folded,
            LayoutEdit::ResizeDock(side, size) => self.resize_dock(side, size),
            LayoutEdit::ResizeGroups(side, ref lengths) => self.resize_groups(side, lengths),
        }
    }

    fn show(&mut self, panel: Panel) {
        let Some(Position { side, group, tab }) = self.position(panel) else { return };
        self.closed.retain(|closed| *closed != panel);
        let dock = self.dock_mut(side);
        dock.is_folded = false;
        dock.groups[group].front = tab;
    }

    pub(super) fn close(&mut self, panel: Panel) {
        if self.position(panel).is_some()
            && let Err(index) = self.closed.binary_search(&panel)
        {
            self.closed.insert(index, panel);
        }
    }

    fn move_panel(&mut self, panel: Panel, place: Place) {
        let Some(from) = self.position(panel) else { return };
        let Some((side, group)) = self.make_room(panel, place) else { return };
        if side != Side::Bottom && self.open_groups(side).is_empty() {
            self.widen_for(side, panel);
        }
        // Making room may have put a group in before the panel's own, so that must be found again.
        let from = self.position(panel).unwrap_or(from);
        self.dock_mut(from.side).groups[from.group].retain(|tab| tab != panel);
        let tabs = &mut self.dock_mut(side).groups[group].tabs;
        let index = if place == Place::TabBefore(panel) {
            Some(from.tab)
        } else {
            tabs.iter().position(|tab| place == Place::TabBefore(*tab))
        };
        tabs.insert(index.unwrap_or(tabs.len()), panel);
        self.dock_mut(from.side).groups.retain(|group| !group.tabs.is_empty());
        self.show(panel);
    }

    /// Makes a dock at a side wide enough for a panel, unless that would take too much of the map.
    fn widen_for(&mut self, side: Side, panel: Panel) {
        const MARGINS: u16 = 16;
        const MAX_WIDTH: u16 = 460;
        let [width, _] = panel.info().min_size;
        self.resize_dock(side, self.dock(side).size.max((width as u16 + MARGINS).min(MAX_WIDTH)));
    }

    /// Finds the group that `place` puts a panel in, and adds it as an empty one if it is new.
    fn make_room(&mut self, panel: Panel, place: Place) -> Option<(Side, usize)> {
        let (side, index) = match place {
            Place::TabBefore(other) | Place::TabWith(other) => {
                return self.position(other).map(|position| (position.side, position.group));
            }
            Place::GroupBefore(other) => {
                self.position(other).map(|position| (position.side, position.group))?
            }
            Place::GroupAfter(other) => {
                self.position(other).map(|position| (position.side, position.group + 1))?
            }
            Place::Dock(side) => match self.open_groups(side).last() {
                Some(last) if self.dock(side).is_folded => {
                    return self.make_room(panel, Place::TabWith(last.front_panel()));
                }
                Some(_) | None => (side, self.dock(side).groups.len()),
            },
        };
        // A group that only moves along its dock keeps its length.
        let is_same_group = |group: &&TabGroup| group.tabs == [panel];
        let length = self.dock(side).groups.iter().find(is_same_group).and_then(|group| group.length);
        self.dock_mut(side).groups.insert(index, TabGroup::new(&[], length));
        Some((side, index))
    }

    fn resize_dock(&mut self, side: Side, size: u16) {
        let range = side.size_range();
        self.dock_mut(side).size = size.clamp(*range.start(), *range.end());
    }

    /// One group is left without a length, so that it grows and shrinks with the window.
    fn resize_groups(&mut self, side: Side, lengths: &[u16]) {
        let open = self.open_groups(side);
        if open.len() != lengths.len() {
            return;
        }
        let flexible = flexible_group(&open);
        for (index, (group, length)) in open.iter().zip(lengths).enumerate() {
            if let Some(position) = self.position(group.front_panel()) {
                self.dock_mut(side).groups[position.group].length = (index != flexible).then_some(*length);
            }
        }
    }

    /// Restores the invariants of a layout that another release or a user has written. `standard` says which panels the
    /// workspace offers, and where those go that are missing.
    pub(super) fn repair(&mut self, standard: &Self) {
        let mut seen = Vec::new();
        for side in Side::ALL {
            self.resize_dock(side, self.dock(side).size);
            let groups = &mut self.dock_mut(side).groups;
            for group in groups.iter_mut() {
                group.retain(|panel| {
                    let is_kept = standard.position(panel).is_some() && !seen.contains(&panel);
                    if is_kept {
                        seen.push(panel);
                    }
                    is_kept
                });
            }
            groups.retain(|group| !group.tabs.is_empty());
        }
        let mut closed = std::mem::take(&mut self.closed);
        for side in Side::ALL {
            for group in &standard.dock(side).groups {
                for &panel in group.tabs.iter().filter(|panel| !seen.contains(panel)) {
                    match group.tabs.iter().find_map(|other| self.position(*other)) {
                        Some(mate) => self.dock_mut(mate.side).groups[mate.group].tabs.push(panel),
                        None => self.dock_mut(side).groups.push(TabGroup::new(&[panel], group.length)),
                    }
                    if standard.closed.contains(&panel) {
                        closed.push(panel);
                    }
                }
            }
        }
        for panel in closed {
            self.close(panel);
        }
    }
}

/// The index of the first group without a length, or else of the last group.
fn flexible_group(groups: &[TabGroup]) -> usize {
    groups.iter().position(|group| group.length.is_none()).unwrap_or(groups.len().saturating_sub(1))
}

/// Divides the length of a dock among its groups. If they want more than there is, those above the least length shrink.
pub(crate) fn group_lengths(groups: &[TabGroup], total: f32) -> Vec<f32> {
    let least = f32::from(MIN_GROUP_LENGTH).min(total / groups.len() as f32);
    let flexible = flexible_group(groups);
    let mut wishes = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let length = group.length.filter(|_| index != flexible);
        wishes.push(length.map(|length| (f32::from(length) - least).max(0.0)));
    }
    let spare = (total - least * groups.len() as f32).max(0.0);
    let wished: f32 = wishes.iter().flatten().sum();
    let scale = if wished > spare { spare / wished } else { 1.0 };
    let share = (spare - wished * scale) / wishes.iter().filter(|wish| wish.is_none()).count() as f32;
    wishes.into_iter().map(|wish| least + wish.map_or(share, |wish| wish * scale)).collect()
}
