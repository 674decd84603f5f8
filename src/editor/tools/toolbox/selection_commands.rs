//! Copying, cutting, deleting and turning the selection. Each is an operation without a gesture.

use super::{Drag, Toolbox};
use crate::editor::shared::Shared;
use crate::editor::tabs::tab::Tab;
use crate::editor::tools::common::operation::{HeldKeys, Operation, OperationKind};
use crate::editor::tools::common::selection_edits::own_part;
use crate::grid::{Hex, HexSet, HexTransform};

impl Toolbox {
    /// The hex where the user last took hold of the selection, or else the selection's first hex.
    fn grabbed_hex(&self, tab: &Tab) -> Hex {
        let grid = tab.document.map().grid();
        let selection = tab.document.selection();
        let grabbed = self.anchor.and_then(|hex| grid.coord(hex)).filter(|at| selection.contains(*at));
        grid.hex(grabbed.or(selection.iter().next()).unwrap_or_default())
    }

    /// The selection, without the copies that a symmetry has made of it.
    pub fn own_selection(&self, tab: &Tab) -> HexSet {
        let isometries = self.settings.symmetry.motions(tab.symmetry_area());
        let selection = tab.document.selection();
        own_part(tab.document.map().grid(), selection, &isometries, self.grabbed_hex(tab))
            .unwrap_or_else(|| selection.clone())
    }

    fn selection_operation(&self, tab: &Tab, kind: OperationKind) -> Operation {
        self.operation(tab, Drag { kind, points: vec![self.grabbed_hex(tab)], held: HeldKeys::default() })
    }

    /// Copies, cuts or deletes the selection, as `kind` says.
    pub fn apply_to_selection(&mut self, tab: &mut Tab, kind: OperationKind) {
        self.worker.commit(self.selection_operation(tab, kind));
        self.poll(tab);
    }

    /// Turns or flips the stamp in hand, or else the selection where it lies.
    pub fn turn(&mut self, tab: &mut Tab, transform: HexTransform) {
        if self.holds_stamp() {
            self.options.stamp.transform = self.options.stamp.transform.then(transform);
            self.anchor = None;
            return;
        }
        let start = Shared::new(tab.document.as_draft());
        let turn = self.selection_operation(tab, OperationKind::TurnSelection { transform, start });
        let series = self.last_turn.take().and_then(|last| last.followed_by(&turn, &tab.document));
        self.worker.commit(series.unwrap_or(turn));
        self.poll(tab);
    }
}
