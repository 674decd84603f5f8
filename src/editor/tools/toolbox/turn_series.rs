//! Turns and flips of a selection that follow one another.
//!
//! Each turn of a series is computed from the document as it was before the first, by the sum of all the turns. The
//! selection therefore leaves no trail, what it covered or pushed off the map comes back, and turns that add up to
//! nothing change nothing.

use crate::editor::document::Document;
use crate::editor::document::draft::Draft;
use crate::editor::tools::common::operation::{Operation, OperationKind};

/// The last turn that was committed.
pub(crate) struct LastTurn {
    operation: Operation,
    result: Draft,
}

impl LastTurn {
    /// Returns `None` if `operation`, which gave `document`, was no turn.
    pub fn of(operation: &Operation, document: &Document) -> Option<Self> {
        let is_turn = matches!(operation.kind, OperationKind::TurnSelection { .. });
        is_turn.then(|| Self { operation: operation.clone(), result: document.as_draft() })
    }

    /// The sum of this turn and the `next`, unless the document or the settings have changed in between.
    pub fn followed_by(self, next: &Operation, document: &Document) -> Option<Operation> {
        let OperationKind::TurnSelection { transform: first, start } = &self.operation.kind else {
            return None;
        };
        let OperationKind::TurnSelection { transform: second, .. } = &next.kind else { return None };
        let last = &self.operation;
        let is_unchanged = document.map().is_copy_of(&self.result.map)
            && *document.selection() == self.result.selection
            && last.layer == next.layer
            && last.settings == next.settings
            && last.locked == next.locked
            && last.symmetry_area == next.symmetry_area;
        let kind = OperationKind::TurnSelection { transform: first.then(*second), start: start.clone() };
        is_unchanged.then(|| Operation { kind, ..last.clone() })
    }
}
