//! Finds the map that the preview shows, which the inspector, the minimap and the cross-section also look at.

use crate::editor::{Tab, Workspace};
use crate::map::Map;

/// Gives the map that the preview shows, if it has one yet.
pub(in crate::ui) fn previewed_map(tab: &Tab) -> Option<&Map> {
    let map = match tab.workspace() {
        Workspace::Paint => None,
        Workspace::Generate => tab.generator.as_ref()?.shown(),
        Workspace::Siege => Some(tab.siege.timeline().map()),
    };
    map.filter(|map| map.grid() == tab.document.map().grid())
}
