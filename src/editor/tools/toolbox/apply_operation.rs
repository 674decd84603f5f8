//! Computing the result of an operation, and naming its undo step.

use crate::editor::document::Document;
use crate::editor::document::draft::Draft;
use crate::editor::tools::Tool;
use crate::editor::tools::common::behaviour::ToolContext;
use crate::editor::tools::common::ink::Ink;
use crate::editor::tools::common::operation::{MANY_OBJECTS, Operation, OperationKind};
use crate::editor::tools::common::pen::Pen;
use crate::editor::tools::eraser::EraseTarget;
use crate::grid::HexTransform;
use crate::map::Map;
use crate::text::counted;

/// A draft that shows the first `points` points of an incremental operation.
pub(crate) struct PartialResult {
    pub draft: Draft,
    pub points: usize,
}

impl Operation {
    /// The document as the operation leaves it, where `base` is the document before the gesture.
    pub fn apply_to(&self, base: &Draft, so_far: Option<PartialResult>) -> Draft {
        let base = if let OperationKind::TurnSelection { start, .. } = &self.kind { &start.0 } else { base };
        let so_far = so_far.unwrap_or_else(|| PartialResult { draft: base.clone(), points: 0 });
        let mut pen = Pen::new(self, base, so_far.draft, so_far.points);
        match &self.kind {
            OperationKind::UseTool(tool) => self.options.of(*tool).apply(&mut pen),
            OperationKind::CaptureStamp => pen.capture_stamp(),
            OperationKind::MoveSelection => pen.move_selection(HexTransform::default()),
            OperationKind::TurnSelection { transform, .. } => pen.move_selection(*transform),
            OperationKind::CopySelection => pen.copy_selection(),
            OperationKind::CutSelection => pen.cut_selection(),
            OperationKind::DeleteSelection => {
                pen.delete_selection();
            }
            OperationKind::EditObjects(action) => pen.act_on_objects(action),
        }
        pen.restore_locked_objects();
        pen.draft
    }

    /// Whether the rest of the operation is too little work to be worth a thread.
    pub fn is_quick(&self, base: &Draft, points_drawn: usize) -> bool {
        const MAX_STROKE_HEXES: i32 = 600;
        // A paste may follow a copy at once, and needs the copy to be on the clipboard by then.
        const MAX_SELECTED_HEXES: usize = 10_000;
        // A stroke that changes a region copies the hexes of all regions.
        const MAX_REGION_HEXES: usize = 100_000;
        let changes_regions = matches!(self.ink, Ink::Region(_))
            || self.tool() == Some(Tool::Eraser) && self.options.eraser.target == EraseTarget::Regions;
        match self.kind {
            OperationKind::EditObjects(_) => self.selected_objects.len() < MANY_OBJECTS,
            OperationKind::UseTool(_)
                if changes_regions && base.map.region_hex_count() > MAX_REGION_HEXES =>
            {
                false
            }
            OperationKind::UseTool(_) => {
                let legs = self.points[points_drawn.saturating_sub(1)..].windows(2);
                let length: i32 = legs.map(|leg| leg[0].distance_to(leg[1])).sum();
                let width = self.radius() as i32 + 1;
                self.is_incremental() && (length + width) * width < MAX_STROKE_HEXES
            }
            OperationKind::CaptureStamp | OperationKind::MoveSelection => false,
            OperationKind::TurnSelection { .. }
            | OperationKind::CopySelection
            | OperationKind::CutSelection
            | OperationKind::DeleteSelection => base.selection.len() < MAX_SELECTED_HEXES,
        }
    }

    /// Returns `None` for an operation that changes no more than the selection, or whose result names its step.
    pub fn undo_name(&self, map: &Map) -> Option<String> {
        match self.kind {
            OperationKind::UseTool(tool) => {
                self.options.of(tool).undo_name(ToolContext { map, layer: self.layer, ink: &self.ink })
            }
            OperationKind::CaptureStamp | OperationKind::CopySelection | OperationKind::EditObjects(_) => {
                None
            }
            OperationKind::MoveSelection => Some("Move the selection".into()),
            OperationKind::TurnSelection { .. } => Some("Turn the selection".into()),
            OperationKind::CutSelection => Some("Cut".into()),
            OperationKind::DeleteSelection => Some("Delete the selection".into()),
        }
    }

    /// What the user should be told when `result` is committed to `document`.
    pub fn warning(&self, document: &Document, result: &Draft) -> Option<String> {
        match self.kind {
            OperationKind::UseTool(tool) => self.options.of(tool).warning(self, result),
            OperationKind::MoveSelection | OperationKind::TurnSelection { .. } => {
                let has_left_layers_behind = self.settings.through_all && self.locked.contains(&true);
                let left_behind = "Locked and hidden layers were not moved";
                losses_of_move(document, result)
                    .or_else(|| has_left_layers_behind.then(|| left_behind.into()))
            }
            OperationKind::CaptureStamp
            | OperationKind::CopySelection
            | OperationKind::CutSelection
            | OperationKind::DeleteSelection
            | OperationKind::EditObjects(_) => None,
        }
    }
}

/// Describes what a move has pushed off the map or landed on.
fn losses_of_move(before: &Document, after: &Draft) -> Option<String> {
    let changes = after.map.changed_chunks(before.map()).unwrap_or_default();
    let count_objects = |map: &Map| -> usize {
        let of_objects = changes.iter().filter(|change| change.layer.is_none());
        of_objects.map(|change| map.objects.in_chunk(change.place).len()).sum()
    };
    let lost_hexes = before.selection().len().saturating_sub(after.selection.len());
    let lost_objects = count_objects(before.map()).saturating_sub(count_objects(&after.map));
    let mut losses = Vec::new();
    if lost_hexes > 0 {
        losses.push(counted(lost_hexes, "hex went off the map", "hexes went off the map"));
    }
    if lost_objects > 0 {
        losses.push(counted(
            lost_objects,
            "city, unit or other object was lost",
            "cities, units or other objects were lost",
        ));
    }
    (!losses.is_empty()).then(|| format!("{}. Undo brings it all back", losses.join(", and ")))
}
