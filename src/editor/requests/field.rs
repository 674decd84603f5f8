//! Requests about fields and the ids that they refer to. A change to the selected objects' fields is an `ObjectRequest`.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{field_picking, object_edits, renaming};
use crate::editor::workspaces::paint::field_pick::{PickOrder, PickTarget};
use crate::id::Id;
use crate::map::PropertyChange;

pub(crate) enum FieldRequest {
    /// Lets the next clicks on the map choose the value of a field.
    Pick(PickTarget, PickOrder),
    ChangeRegion(Id, PropertyChange),
    /// Gives the only selected object, or the chosen region, another id. References and the plan follow.
    RenameChosen(Id),
}

impl FieldRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        Timing::AfterGesture
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::Pick(target, order) => field_picking::start(editor, target, order),
            Self::ChangeRegion(id, change) => object_edits::change_region_property(editor, &id, &change),
            Self::RenameChosen(id) => renaming::rename_chosen(editor, &id),
        }
    }
}
