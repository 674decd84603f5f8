//! What the status bar says about a click on the preview in the Siege workspace.

use crate::editor::{EditorContext, Workspace};
use crate::ui::views::HoveredHex;

/// Gives a hint while the pointer is on no hex, or is on the preview of a timed plan.
pub(super) fn siege_hint(editor: EditorContext<'_>, hover: Option<HoveredHex>) -> Option<&'static str> {
    let tab = editor.tab();
    if tab.workspace() != Workspace::Siege
        || tab.siege.pick.is_some()
        || hover.is_some_and(|hex| !hex.in_preview)
    {
        return None;
    }
    if !tab.document.plan().is_timed() {
        return (hover.is_none() && editor.is_aiming()).then_some(
            "Click a hex in the preview to add a step to the siege plan, or a ruin to see why it fell",
        );
    }
    Some(if tab.siege.commanding.actor().is_some() {
        "Click a hex in the preview to give the unit an order · Shift+click adds it after the others"
    } else {
        "Click a unit in the preview to give it orders, or a ruin to see why it fell"
    })
}
