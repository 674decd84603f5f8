//! The object tool chooses an object for the inspector, and drags it to another hex.

use std::sync::Arc;

use lucide_icons::Icon;

use super::common::behaviour::{Behaviour, PressEffect, ToolContext};
use super::common::pen::Pen;
use super::common::tool_info::{ToolGroup, ToolInfo, ToolKind};
use crate::editor::tabs::tab::Tab;
use crate::grid::Coord;
use crate::map::Object;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ObjectsTool {
    /// The object that the last press took hold of.
    dragged: Option<Arc<Object>>,
}

impl Behaviour for ObjectsTool {
    fn info() -> ToolInfo {
        ToolInfo {
            label: "Select objects",
            help: "Choose a city, unit or connection, to edit or move it.",
            keys: &["O"],
            icon: Icon::MousePointer2,
            group: ToolGroup::Selecting,
            kind: ToolKind::Other,
            ..ToolInfo::USUAL
        }
    }

    fn hint(&self, _: ToolContext<'_>) -> String {
        "Click an object to edit it on the right, again for the next · drag to move it · Delete removes it"
            .into()
    }

    /// The object's partners under a symmetry move with it.
    fn apply(&self, pen: &mut Pen<'_>) {
        let grid = pen.grid;
        let (Some(dragged), Some(destination)) = (&self.dragged, grid.coord(pen.operation.ends()[1])) else {
            return;
        };
        let objects = &mut pen.draft.map.objects;
        let mut moved = Vec::new();
        for (copy, isometry) in pen.isometries.iter().enumerate() {
            let (Some(from), Some(to)) =
                (isometry.coord(grid, dragged.at), isometry.coord(grid, destination))
            else {
                continue;
            };
            let is_wanted = |object: &&Arc<Object>| {
                if copy == 0 { *object == dragged } else { is_partner(object, dragged) }
            };
            // Each object is taken off the map at once, because two copies may share one partner.
            if let Some(object) = objects.at(from).iter().find(is_wanted).cloned() {
                objects.remove(&object);
                moved.push(Object { at: to, ..Object::clone(&object) });
            }
        }
        pen.draft.chosen = moved.first().cloned();
        for object in moved {
            objects.add(object);
        }
    }

    fn undo_name(&self, context: ToolContext<'_>) -> Option<String> {
        Some(format!("Move {}", self.dragged.as_ref()?.title(context.map.rules())))
    }

    fn press(&mut self, tab: &mut Tab, at: Option<Coord>, is_repeated: bool) -> PressEffect {
        self.dragged = tab.choose_at(at, is_repeated);
        if self.dragged.is_some() && !tab.is_locked(tab.layer()) {
            PressEffect::StartGesture
        } else {
            PressEffect::Nothing
        }
    }
}

/// Whether `object` could be the copy of `dragged` under a symmetry.
fn is_partner(object: &Object, dragged: &Object) -> bool {
    object.at != dragged.at
        && object.class == dragged.class
        && object.kind == dragged.kind
        && object.layer == dragged.layer
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn an_object_is_chosen_dragged_edited_and_deleted() {
        let mut editor = ironhold();
        editor.select_with(Tool::Objects, HeldKeys::default(), &[(13, 13), (12, 13)]);
        for name in ["G", "Gimel"] {
            let Some(ChosenItem::Object(guard)) = editor.tab().chosen().cloned() else { panic!() };
            editor.change_object(&guard, Object { name: name.into(), ..(*guard).clone() }, "name");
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
