//! Copying, cutting, deleting and turning the selection. Each is an operation without a gesture.

use super::{Drag, Toolbox};
use crate::editor::shared::Shared;
use crate::editor::tabs::tab::Tab;
use crate::editor::tools::common::object_group::ObjectGroup;
use crate::editor::tools::common::operation::{HeldKeys, Operation, OperationKind};
use crate::editor::tools::common::selection_edits::own_part;
use crate::grid::{Coord, Hex, HexSet, HexTransform};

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
        let grabbed = if matches!(kind, OperationKind::EditObjects(_)) {
            tab.document.map().grid().hex(self.grabbed_object_hex(tab))
        } else {
            self.grabbed_hex(tab)
        };
        self.operation(tab, Drag { kind, points: vec![grabbed], held: HeldKeys::default() })
    }

    /// The hex where the last gesture ended, or else that of the first selected object.
    fn grabbed_object_hex(&self, tab: &Tab) -> Coord {
        let last = self.anchor.and_then(|hex| tab.document.map().grid().coord(hex));
        last.or(tab.document.selected_objects().first().map(|object| object.at)).unwrap_or_default()
    }

    /// The objects that an edit of the selected ones would reach.
    pub fn object_group<'a>(&self, tab: &'a Tab) -> ObjectGroup<'a> {
        ObjectGroup::new(
            tab.document.map(),
            tab.document.selected_objects(),
            &tab.locked_layers(),
            &self.settings.symmetry.motions(tab.symmetry_area()),
            self.grabbed_object_hex(tab),
        )
    }

    /// Copies, cuts or deletes the selection, or edits the selected objects, as `kind` says.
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
