//! Opening the search, keeping its results up to date, and going to one of them.

use super::navigation;
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::find_form::FindForm;
use crate::editor::jobs::JobKind;
use crate::editor::panel::Panel;
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::survey::{self, Found, FoundItem};

/// The dialog lists no more results than this.
const MAX_LISTED: usize = 100;

/// Opens the dialog with the tab's last search, on the result that was chosen then.
pub(crate) fn open(editor: &mut Editor) {
    let FindForm { search, row, .. } = editor.tab().last_search.clone();
    editor.dialogs.push(Dialog::Find(FindForm { search, row, ..FindForm::default() }));
}

/// Starts the job for the open dialog's search. Without that dialog, the results are freed.
pub(crate) fn refresh(editor: &mut Editor) {
    let tab = editor.tabs.current_mut();
    let Some(Dialog::Find(form)) = editor.dialogs.last() else { return tab.search.clear() };
    tab.last_search.clone_from(form);
    let jobs = editor.jobs.starter(JobKind::Minor).for_tab(tab.id);
    tab.search.refresh(tab.document.map(), &form.search, &jobs, |map, text, progress| {
        survey::search(map, text, MAX_LISTED, progress)
    });
}

/// A player or a property has no place on the map, so the dialog that edits it opens.
pub(crate) fn go_to(editor: &mut Editor, found: Found) {
    let tab = editor.tabs.current_mut();
    let map = tab.document.map().clone();
    // The result may be of a map that has been reloaded since.
    if found.at.is_some_and(|at| !map.grid().contains(at)) {
        return;
    }
    let has_form = matches!(found.item, FoundItem::Object(_) | FoundItem::Region(_));
    match found.item {
        FoundItem::Object(object) => tab.choose(ChosenItem::Object(object)),
        FoundItem::Region(id) => tab.choose(ChosenItem::Region(id)),
        FoundItem::Hex => tab.go_to(&found.layer, found.at.unwrap_or_default()),
        FoundItem::Player => editor.dialogs.push(Dialog::Players(map.metadata().players.clone())),
        FoundItem::Property => {
            if map.layer_index(&found.layer).is_some() {
                tab.layer = found.layer;
            }
            let of_layer = map.layer(tab.layer()).properties.as_ref().clone();
            editor.dialogs.push(Dialog::Properties(Box::new(map.metadata().clone()), of_layer));
        }
    }
    if has_form {
        navigation::raise_panel(editor, Panel::Inspector);
    }
}
