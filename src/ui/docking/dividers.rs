//! The lines between a dock and the map, and between two groups. A drag moves one, and so do the arrow keys.

use egui::{CursorIcon, EventFilter, Id, Key, Rect, Role, Sense, Ui, WidgetInfo};

use super::arrangement::{Arrangement, PlacedDock, axis_along};
use crate::editor::{EditorContext, LayoutEdit, MIN_GROUP_LENGTH, Side, ViewRequest};
use crate::ui::theme::Colours;

/// A divider can be taken this far from its line, in points.
const GRAB_DISTANCE: f32 = 3.0;
/// One press of an arrow key moves a divider this far, in points.
const KEY_DISTANCE: f32 = 20.0;

/// A divider's new position on its axis.
#[derive(Clone, Copy)]
struct Movement {
    to: f32,
    is_dragged: bool,
}

/// Shows every divider. Returns the effect of the one that is being dragged, and sends that of a key at once.
pub(super) fn show(ui: &Ui, editor: EditorContext<'_>, arrangement: &Arrangement) -> Option<LayoutEdit> {
    let mut dragged = None;
    let mut take = |movement: Movement, edit: LayoutEdit| {
        if movement.is_dragged {
            dragged = Some(edit);
        } else {
            editor.send(ViewRequest::EditLayout(edit));
        }
    };
    for dock in &arrangement.docks {
        let along = axis_along(dock.side);
        let across = 1 - along;
        let (inner, outer) = match dock.side {
            Side::Left => (dock.rect.max[across], dock.rect.min[across]),
            Side::Right | Side::Bottom => (dock.rect.min[across], dock.rect.max[across]),
        };
        let edge = line_across(dock.rect, across, inner);
        paint(ui, edge, 1.0, Colours::of(ui).line);
        if dock.is_folded {
            continue;
        }
        if let Some(movement) = divider(ui, &format!("Edge of the {} panels", dock.side.name()), edge, across)
        {
            let size = (movement.to - outer) * (inner - outer).signum();
            take(movement, LayoutEdit::ResizeDock(dock.side, size as u16));
        }
        for (index, group) in dock.groups.iter().enumerate().skip(1) {
            let line = line_across(group.rect, along, group.rect.min[along]);
            paint(ui, line, 1.0, Colours::of(ui).line);
            if let Some(movement) = divider(ui, &format!("Edge of {}", group.front.title()), line, along) {
                take(movement, resize_groups(dock, index, movement.to));
            }
        }
    }
    dragged
}

/// The line through `rect` at `position` on an axis.
fn line_across(mut rect: Rect, axis: usize, position: f32) -> Rect {
    rect.min[axis] = position;
    rect.max[axis] = position;
    rect
}

fn paint(ui: &Ui, line: Rect, width: f32, colour: egui::Color32) {
    ui.painter().line_segment([line.min, line.max], (width, colour));
}

/// Moves the start of the group at `index` to `position`, at the cost of that group or of the one before it.
fn resize_groups(dock: &PlacedDock, index: usize, position: f32) -> LayoutEdit {
    let axis = axis_along(dock.side);
    let mut lengths: Vec<_> = dock.groups.iter().map(|group| group.rect.size()[axis] as u16).collect();
    let both = lengths[index - 1].saturating_add(lengths[index]);
    let least = MIN_GROUP_LENGTH.min(both / 2);
    let wanted = (position - dock.groups[index - 1].rect.min[axis]) as u16;
    lengths[index - 1] = wanted.clamp(least, both - least);
    lengths[index] = both - lengths[index - 1];
    LayoutEdit::ResizeGroups(dock.side, lengths)
}

/// Adds the handle of a divider that moves along `axis`.
fn divider(ui: &Ui, name: &str, line: Rect, axis: usize) -> Option<Movement> {
    let (cursor, back, forward) = if axis == 0 {
        (CursorIcon::ResizeHorizontal, Key::ArrowLeft, Key::ArrowRight)
    } else {
        (CursorIcon::ResizeVertical, Key::ArrowUp, Key::ArrowDown)
    };
    let response = ui.interact(line.expand(GRAB_DISTANCE), Id::unique(("divider", name)), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
    let response = response
        .on_hover_and_drag_cursor(cursor)
        .on_hover_text("Drag this edge to resize the panels, or reach it with Tab and use the arrow keys");
    if response.hovered() || response.dragged() {
        paint(ui, line, 2.0, Colours::of(ui).accent);
    }
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())
    {
        return Some(Movement { to: pointer[axis], is_dragged: true });
    }
    if !response.has_focus() {
        return None;
    }
    let filter =
        EventFilter { horizontal_arrows: axis == 0, vertical_arrows: axis == 1, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = ui.input(|input| input.num_presses(forward) as f32 - input.num_presses(back) as f32);
    (presses != 0.0).then(|| Movement { to: line.min[axis] + presses * KEY_DISTANCE, is_dragged: false })
}
