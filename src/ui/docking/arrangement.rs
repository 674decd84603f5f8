//! The rectangles of one frame: those of the docks, of their groups, and of the middle that is left for the map.
//!
//! The left dock has the full height, and the bottom one runs under the right one. In a small window the docks get less
//! than the layout asks for, so that the middle always keeps some room.

use egui::{Rect, vec2};

use crate::editor::{Panel, PanelLayout, Side, TabGroup, group_lengths};

pub(super) const TAB_ROW_HEIGHT: f32 = 27.0;
/// The largest share of the width that the docks at the sides take together.
const MAX_SHARE_OF_SIDES: f32 = 0.75;
const MAX_SHARE_OF_BOTTOM: f32 = 0.75;

pub(in crate::ui) struct PlacedGroup {
    pub side: Side,
    pub tabs: Vec<Panel>,
    pub front: Panel,
    pub is_folded: bool,
    pub rect: Rect,
}

impl PlacedGroup {
    pub fn tab_row(&self) -> Rect {
        self.rect.with_max_y(self.rect.bottom().min(self.rect.top() + TAB_ROW_HEIGHT))
    }

    /// The room for the contents of the panel in front, within its margins, if there is any.
    pub fn body(&self) -> Option<Rect> {
        let body = self.rect.with_min_y(self.rect.top() + TAB_ROW_HEIGHT).shrink2(vec2(8.0, 4.0));
        (!self.is_folded && body.is_positive()).then_some(body)
    }
}

pub(in crate::ui) struct PlacedDock {
    pub side: Side,
    pub is_folded: bool,
    pub rect: Rect,
    pub groups: Vec<PlacedGroup>,
}

impl PlacedDock {
    fn new(side: Side, is_folded: bool, rect: Rect, groups: Vec<TabGroup>) -> Self {
        let axis = axis_along(side);
        let lengths = group_lengths(&groups, rect.size()[axis]);
        let mut start = rect.min[axis];
        let mut placed = Vec::new();
        for (group, length) in groups.into_iter().zip(lengths) {
            let mut part = rect;
            part.min[axis] = start.round();
            start += length;
            part.max[axis] = start.round();
            placed.push(PlacedGroup {
                side,
                front: group.front_panel(),
                tabs: group.tabs,
                is_folded,
                rect: part,
            });
        }
        Self { side, is_folded, rect, groups: placed }
    }
}

/// The axis along which the groups of a dock follow each other: 0 for x, and 1 for y.
pub(super) fn axis_along(side: Side) -> usize {
    usize::from(side != Side::Bottom)
}

pub(in crate::ui) struct Arrangement {
    /// The docks that take any room, in the order in which the keyboard goes through them.
    pub docks: Vec<PlacedDock>,
    pub middle: Rect,
}

impl Arrangement {
    pub fn new(layout: &PanelLayout, room: Rect) -> Self {
        let room = Rect::from_min_size(room.min, room.size().max(vec2(0.0, 0.0)));
        let groups = Side::ALL.map(|side| (side, layout.open_groups(side)));
        let [left, right, bottom] = groups.each_ref().map(|(side, groups)| {
            let dock = layout.dock(*side);
            if groups.is_empty() {
                0.0
            } else if dock.is_folded {
                if *side == Side::Bottom { TAB_ROW_HEIGHT } else { 0.0 }
            } else {
                f32::from(dock.size)
            }
        });
        let scale = (MAX_SHARE_OF_SIDES * room.width() / (left + right).max(1.0)).min(1.0);
        let bottom = bottom.min(MAX_SHARE_OF_BOTTOM * room.height());
        let (left, rest) = room.split_left_right_at_x(room.left() + (left * scale).floor());
        let (rest, bottom) = rest.split_top_bottom_at_y(rest.bottom() - bottom.floor());
        let (middle, right) = rest.split_left_right_at_x(rest.right() - (right * scale).floor());

        let mut docks = Vec::new();
        for ((side, groups), rect) in groups.into_iter().zip([left, right, bottom]) {
            if rect.is_positive() && !groups.is_empty() {
                docks.push(PlacedDock::new(side, layout.dock(side).is_folded, rect, groups));
            }
        }
        Self { docks, middle }
    }

    pub fn groups(&self) -> impl Iterator<Item = &PlacedGroup> {
        self.docks.iter().flat_map(|dock| &dock.groups)
    }
}
