//! The object tool selects objects by clicks and marquees, and drags the selected ones to other hexes.
//!
//! A drag that begins on an object moves, and any other drag draws a marquee. With Shift or Ctrl, every drag is a marquee.

use std::sync::Arc;

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, PressEffect, ToolContext};
use super::common::operation::HeldKeys;
use super::common::options_form::OptionsForm;
use super::common::pen::Pen;
use super::common::settings::Settings;
use super::common::tool_info::{ToolGroup, ToolInfo, ToolKind};
use crate::editor::tabs::tab::Tab;
use crate::grid::{Coord, Grid, Hex};
use crate::map::{Object, ObjectSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ObjectsTool {
    /// Whether the last press was on an object.
    is_on_object: bool,
    /// Whether the last press was on the hex where the gesture before it had ended.
    is_repeated: bool,
}

impl Behaviour for ObjectsTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Select objects",
            help: "Select cities, units and other objects by clicking them or dragging a box, to edit or move them.",
            keys: &["O"],
            icon: Icon::MousePointer2,
            group: ToolGroup::Selecting,
            kind: ToolKind::Other,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Click or drag a box to select · Shift adds, Ctrl toggles · drag or arrow keys move · right click for a menu"
            .into()
    }

    fn apply(&self, pen: &mut Pen<'_>) {
        let operation = pen.operation;
        let selected = &operation.selected_objects;
        let [from, to] = operation.ends();
        let pressed = pen.grid.coord(from);
        let stack: Vec<_> =
            pressed.map_or_else(Vec::new, |at| pen.base.map.stack(operation.layer, at).collect());
        if operation.points.len() == 1 {
            pen.draft.selected_objects = Some(self.after_click(selected, &stack, operation.held));
        } else if self.draws_marquee(operation.held) {
            let enclosed = enclosed_objects(pen);
            pen.draft.selected_objects = Some(match operation.held {
                HeldKeys { control: true, .. } => selected.symmetric_difference(&enclosed),
                HeldKeys { shift: true, .. } => selected.union(&enclosed),
                HeldKeys { .. } => enclosed,
            });
        } else {
            let holds_selected = stack.iter().any(|object| selected.contains(object));
            let dragged = if holds_selected { selected.clone() } else { set_of(stack.first().copied()) };
            let moved = pen.object_group(&dragged).shift(to - from);
            pen.keep_edited_objects(moved);
        }
    }

    fn options(&mut self, form: &mut dyn OptionsForm, settings: &mut Settings, _: ToolContext<'_>) {
        let help = "A dragged box selects objects on every layer that is not locked or hidden";
        form.checkbox("All layers", help, &mut settings.through_all);
    }

    fn press(&mut self, tab: &mut Tab, at: Option<Coord>, is_repeated: bool) -> PressEffect {
        self.is_on_object = at.is_some_and(|at| tab.document.map().stack(tab.layer(), at).next().is_some());
        self.is_repeated = is_repeated;
        if tab.is_hidden(tab.layer()) { PressEffect::Nothing } else { PressEffect::StartGesture }
    }

    /// A press may yet become a drag of all that is selected, so it must not show what a click would select.
    fn previews_press(&self) -> bool {
        false
    }

    fn draws_marquee(&self, held: HeldKeys) -> bool {
        !self.is_on_object || held != HeldKeys::default()
    }
}

impl ObjectsTool {
    /// The objects that are selected after a click on `stack`, which is listed from the top down.
    fn after_click(&self, selected: &ObjectSet, stack: &[&Arc<Object>], held: HeldKeys) -> ObjectSet {
        let first_selected = stack.iter().position(|object| selected.contains(object));
        if held == HeldKeys::default() {
            let index = match first_selected {
                Some(index) if self.is_repeated && selected.len() == 1 => (index + 1) % stack.len(),
                Some(index) => index,
                None => 0,
            };
            return set_of(stack.get(index).copied());
        }
        // Each Shift+click selects one more object of a stack, and Ctrl+click deselects the whole stack.
        let next = stack.iter().copied().find(|object| !selected.contains(object));
        if next.is_none() || held.control && first_selected.is_some() {
            selected.difference(&stack.iter().copied().cloned().collect())
        } else {
            selected.union(&set_of(next))
        }
    }
}

fn set_of(object: Option<&Arc<Object>>) -> ObjectSet {
    object.cloned().into_iter().collect()
}

/// The objects in the block of columns and rows between the ends of the drag.
fn enclosed_objects(pen: &Pen<'_>) -> ObjectSet {
    let operation = pen.operation;
    let map = &pen.base.map;
    let layers = operation.settings.layers_of_objects(map, operation.layer, &operation.locked);
    let is_inside = block_between(pen.grid, operation.ends());
    map.objects_on(&layers).filter(|object| is_inside(object.at)).cloned().collect()
}

/// Gives the test for the hexes of a block, whose corners may lie off the map or past a seam.
fn block_between(grid: Grid, corners: [Hex; 2]) -> impl Fn(Coord) -> bool {
    let [one, other] = corners.map(|corner| grid.offset(corner));
    let spans = move |axis: usize, line: u32, side: u32, wraps: bool| {
        let past_start = line as i32 - one[axis].min(other[axis]);
        let past_start = if wraps { past_start.rem_euclid(side as i32) } else { past_start };
        (0..=(one[axis] - other[axis]).abs()).contains(&past_start)
    };
    move |at| {
        spans(0, at.column, grid.width(), grid.wrap().x()) && spans(1, at.row, grid.height(), grid.wrap().y())
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn an_object_is_chosen_dragged_edited_and_deleted() {
        let mut editor = ironhold();
        editor.select_with(Tool::Objects, HeldKeys::default(), &[(13, 13), (12, 13)]);
        for name in ["G", "Gimel"] {
            editor.request(ObjectRequest::Change(ObjectChange::Name(name.into())));
        }
        let guard = &editor.map().objects.at(Coord::new(12, 13))[0];
        assert_eq!((guard.id.as_str(), guard.name.as_str(), editor.undo_steps()), ("gate_guard", "Gimel", 2));
        editor.run_and_settle(&[Command::Delete]);
        assert!(editor.map().objects.at(Coord::new(12, 13)).is_empty());
    }

    #[test]
    fn an_object_on_a_mirror_moves_its_partner_once() {
        let mut editor = editor();
        editor.new_map(Grid::new(9, 9, Layout::OddR, Wrap::None).unwrap());
        let unit = |column| Object::new(Class::Unit, "scout".into(), "surface".into(), Coord::new(column, 4));
        editor.edit("Place", |map| map.add_objects(vec![unit(2), unit(6)]));
        editor.run(Command::Symmetry(Symmetry::BothMirrors));
        editor.run(Command::Tool(Tool::Objects));
        editor.drag(&[(2, 4), (1, 4)]);
        assert_eq!(editor.map().objects.iter().map(|unit| unit.at.column).collect::<Vec<_>>(), [1, 7]);
    }
}
