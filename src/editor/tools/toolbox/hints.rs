//! What the status bar says about the current tool. Each tool gives its own hint, and this adds what they share.

use super::{Gesture, Toolbox};
use crate::editor::tabs::tab::Tab;
use crate::editor::tools::common::behaviour::ToolContext;
use crate::editor::tools::common::operation::OperationKind;
use crate::editor::tools::common::tool_info::ToolInfo;

impl Toolbox {
    pub fn hint(&self, tab: &Tab) -> String {
        if let Some(pick) = &tab.paint.pick {
            return pick.hint();
        }
        if let Some(pick) = &tab.siege.pick {
            return pick.hint();
        }
        let tool = self.tool.info();
        if let Some(gesture) = &self.gesture {
            return gesture_hint(gesture, tool).into();
        }
        if tool.changes_hexes() && tab.is_locked(tab.layer()) {
            return locked_layer_notice(tab);
        }
        let map = tab.document.map();
        let layer = tab.layer();
        let has_selection = !tab.document.selection().is_empty();

        // A setting that stays on from earlier is easily forgotten, so it comes first.
        let mut parts = Vec::new();
        if tool.changes_hexes() && !tool.pastes {
            if has_selection {
                parts.push("Only inside the selection (Esc deselects)".to_owned());
            }
            parts.extend(self.settings.filter.as_ref().map(|filter| filter.describe(map)));
        }
        if tool.selects() && self.settings.through_all {
            parts.push("All layers (A)".to_owned());
        }
        if tool.selects() && has_selection {
            parts.push("Drag to move · Z rotates · X and Y flip".to_owned());
        } else {
            parts.push(self.behaviour().hint(ToolContext { map, layer, ink: &self.ink(map, layer) }));
        }
        if tool.selects() {
            parts.push("Shift adds, Ctrl subtracts".to_owned());
        }
        parts.join(" · ")
    }
}

fn gesture_hint(gesture: &Gesture, tool: ToolInfo) -> &'static str {
    match gesture {
        Gesture::PlacingWaypoints(_) => {
            "Click to add a point · click it again or press Enter to finish · N tries another shape · Esc cancels"
        }
        Gesture::Dragging(drag) if drag.kind == OperationKind::CaptureStamp => {
            "Release the button to copy these hexes as a stamp"
        }
        Gesture::Dragging(_) if tool.is_random => {
            "Release the button to finish · N tries another shape · Esc cancels"
        }
        Gesture::Dragging(_) => "Release the button to finish · Esc cancels",
    }
}

pub(crate) fn locked_layer_notice(tab: &Tab) -> String {
    let name = &tab.document.map().layer(tab.layer()).kind.name;
    let state = if tab.is_hidden(tab.layer()) { "hidden" } else { "locked" };
    format!("{name} is {state}, so the tools cannot change it. See its buttons in the Layers panel")
}
