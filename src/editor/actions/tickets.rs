//! Saving the run in view as a ticket, and going to the beat of a ticket that has been opened.

use std::path::PathBuf;

use super::{file_dialogs, navigation, writing};
use crate::editor::Editor;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::FileWrite;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::tab::Tab;
use crate::editor::workspaces::Workspace;
use crate::exchange::pack::{self, PackSource, Ticket};
use crate::id::Id;
use crate::text::Bookmark;

/// Where the tab's preview stands, if it shows the document as it is now.
pub(super) fn bookmark(tab: &Tab) -> Option<Bookmark> {
    let beat = tab.siege.preview.beat_in_view(&tab.document)?;
    let layer = Some(tab.previewed_layer()).filter(|id| tab.document.map().layer_index(id).is_some());
    Some(Bookmark { beat, layer: layer.map(Id::to_string) })
}

/// Pauses the preview, so that the beat stays the same while the user chooses a name.
pub(crate) fn ask_for_file(editor: &mut Editor) {
    let playback = &mut editor.tab_mut().siege.preview.playback;
    playback.rest_after(playback.timeline().beat());
    file_dialogs::ask_for_file(editor, FileDialogKind::Ticket { tab: editor.tab().id });
}

/// Writes the map, the plan and the mods as they are now, saved or not.
pub(crate) fn save(editor: &mut Editor, id: TabId, path: PathBuf) {
    let Some(tab) = editor.tabs.get(id) else { return };
    let map = tab.document.map().clone();
    let plan = tab.document.plan().clone();
    let name = tab.document.name();
    let bookmark = bookmark(tab);
    writing::start_writing(editor, id, FileWrite::Ticket(path.clone()), move |_, outputs| {
        let ticket = Ticket { map: &map, plan: &plan, name: &name, bookmark: bookmark.as_ref() };
        pack::write(PackSource::Ticket(ticket), &path, outputs)?;
        let opening = match bookmark {
            Some(Bookmark { beat, .. }) => format!("opens at beat {beat}"),
            None => "plays from the start".into(),
        };
        Ok(FileOutcome::Written(format!("Saved {}, which {opening}", path.display())))
    });
}

/// Takes the tab in front to the beat and the layer of the ticket that it has been opened from.
pub(super) fn go_to_bookmark(editor: &mut Editor, Bookmark { beat, layer }: Bookmark) {
    let tab = editor.tab_mut();
    tab.enter(Workspace::Siege);
    tab.preview_layer = None;
    tab.siege.preview.pause_after(beat);
    if let Some(layer) = layer {
        navigation::select_layer(editor, &Id::new(&layer));
    }
    let description = &editor.tab().document.plan().description;
    editor.tell(format!("The ticket opens at beat {beat}. {description}").trim_end().to_owned());
}
