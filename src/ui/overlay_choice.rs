//! The drop-down list of overlays: those that are built in, and one for each plane that a mod adds.

use egui::Ui;

use super::widgets::choice;
use crate::editor::Command;
use crate::id::Id;
use crate::map::Map;
use crate::survey::Overlay;

/// A built-in overlay, or a plane of a mod, or neither.
pub(super) type ChosenOverlay = (Option<Overlay>, Option<Id>);

/// `words` are the list's name and its help. Returns the entry that the user has just clicked.
pub(super) fn overlay_choice(
    ui: &mut Ui,
    words: [&str; 2],
    map: &Map,
    mut chosen: ChosenOverlay,
) -> Option<ChosenOverlay> {
    let mut entries: Vec<_> =
        Command::overlays().map(|(overlay, name)| ((overlay, None), name.to_owned())).collect();
    for plane in map.custom_plane_ids() {
        let name = map.custom_plane_name(&plane);
        entries.push(((None, Some(plane)), name));
    }
    choice(ui, words, &mut chosen, entries).then_some(chosen)
}
