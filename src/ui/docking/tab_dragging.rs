//! A tab that is being dragged: the place where it would land, the mark of that place, and the drop.
//!
//! On a row of tabs or in the middle of a panel, it becomes a tab there. Near either end of a panel, it gets a group of
//! its own. Near an edge of the map, it goes to that dock. Escape, or a drop anywhere else, changes nothing.

use egui::{Align2, DragAndDrop, FontId, Id, LayerId, Order, Pos2, Rect, StrokeKind, Ui, vec2};

use super::arrangement::{Arrangement, PlacedGroup, axis_along};
use crate::editor::{EditorContext, LayoutEdit, Panel, Place, Side, ViewRequest};
use crate::ui::theme::Colours;

/// The share of a panel's length at each end, and of the map at each edge, that takes a drop.
const EDGE_SHARE: f32 = 0.25;

/// `tabs` has the rectangle of each tab in view.
pub(super) fn show(ui: &Ui, editor: EditorContext<'_>, arrangement: &Arrangement, tabs: &[(Panel, Rect)]) {
    let Some(panel) = DragAndDrop::payload::<Panel>(ui.ctx()) else { return };
    let Some(pointer) = ui.input(|input| input.pointer.interact_pos()) else { return };
    let target = match arrangement.groups().find(|group| group.rect.contains(pointer)) {
        Some(group) => Some(target_in_group(group, tabs, pointer)),
        None => target_on_map(arrangement.middle, pointer),
    };
    if ui.input(|input| input.pointer.any_released()) {
        if let Some((place, _)) = target {
            editor.send(ViewRequest::EditLayout(LayoutEdit::Move(*panel, place)));
        }
        return;
    }
    let colours = Colours::of(ui);
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("dragged tab")));
    if let Some((_, mark)) = target {
        painter.rect(mark, 4, colours.accent.gamma_multiply(0.25), (2.0, colours.accent), StrokeKind::Inside);
    }
    let title = painter.layout_no_wrap(panel.title().into(), FontId::proportional(13.5), colours.on_accent);
    let label = Align2::LEFT_TOP.anchor_size(pointer + vec2(20.0, 16.0), title.size());
    painter.rect_filled(label.expand2(vec2(8.0, 3.0)), 4, colours.accent);
    painter.galley(label.min, title, colours.on_accent);
}

/// Returns a place, with the rectangle that stands for it.
fn target_in_group(group: &PlacedGroup, tabs: &[(Panel, Rect)], pointer: Pos2) -> (Place, Rect) {
    if group.tab_row().contains(pointer) {
        let next = tabs.iter().find(|(panel, tab)| group.tabs.contains(panel) && pointer.x < tab.center().x);
        return match next {
            Some((panel, tab)) => {
                (Place::TabBefore(*panel), tab.with_min_x(tab.left() - 2.0).with_max_x(tab.left() + 2.0))
            }
            None => (Place::TabWith(group.front), group.tab_row()),
        };
    }
    let axis = axis_along(group.side);
    let below_tabs = group.rect.with_min_y(group.tab_row().bottom());
    let share = (pointer - below_tabs.min)[axis] / below_tabs.size()[axis];
    let mut half = group.rect;
    if share < EDGE_SHARE {
        half.max[axis] = group.rect.center()[axis];
        (Place::GroupBefore(group.front), half)
    } else if share > 1.0 - EDGE_SHARE {
        half.min[axis] = group.rect.center()[axis];
        (Place::GroupAfter(group.front), half)
    } else {
        (Place::TabWith(group.front), group.rect)
    }
}

fn target_on_map(map: Rect, pointer: Pos2) -> Option<(Place, Rect)> {
    let edges = [
        (Side::Bottom, map.split_top_bottom_at_fraction(1.0 - EDGE_SHARE).1),
        (Side::Left, map.split_left_right_at_fraction(EDGE_SHARE).0),
        (Side::Right, map.split_left_right_at_fraction(1.0 - EDGE_SHARE).1),
    ];
    edges.into_iter().find(|(_, edge)| edge.contains(pointer)).map(|(side, edge)| (Place::Dock(side), edge))
}
