//! Turns and flips of a selection that follow one another.
//!
//! Each is worked out from the document as it was before the first of them, by their sum. The selection so leaves no
//! trail, what it covered or pushed off the map comes back, and turns that add up to nothing change nothing.

use std::sync::Arc;

use crate::editor::document::{Document, Draft};
use crate::editor::tools::common::operation::{Operation, OperationKind, TurnStart};

/// The last turn that was committed.
pub(crate) struct LastTurn {
    order: Operation,
    result: Draft,
}

impl LastTurn {
    /// Returns `None` if `order`, which gave `document`, was no turn.
    pub fn of(order: &Operation, document: &Document) -> Option<Self> {
        order.turn_start.as_ref().map(|_| Self { order: order.clone(), result: document.as_draft() })
    }

    /// The sum of this turn and the `next`, unless the document or the settings have changed in between.
    fn followed_by(self, next: &Operation, document: &Document) -> Option<Operation> {
        let (OperationKind::Move(first), OperationKind::Move(second)) = (&self.order.deed, &next.deed) else {
            return None;
        };
        let last = &self.order;
        let is_unchanged = document.map().is_copy_of(&self.result.map)
            && *document.selection() == self.result.selection
            && (last.layer, &last.settings, &last.locked, last.arena)
                == (next.layer, &next.settings, &next.locked, next.arena);
        is_unchanged.then(|| Operation { deed: OperationKind::Move(first.then(*second)), ..last.clone() })
    }
}

/// The order to carry out for a `turn` of the selection, which may continue the `last` one.
pub(crate) fn order_for(turn: Operation, last: Option<LastTurn>, document: &Document) -> Operation {
    last.and_then(|last| last.followed_by(&turn, document))
        .unwrap_or_else(|| Operation { turn_start: Some(TurnStart(Arc::new(document.as_draft()))), ..turn })
}
