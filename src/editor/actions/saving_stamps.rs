//! Adding a stamp to the user's library, and deleting one.

use std::path::Path;

use super::navigation;
use crate::editor::Editor;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::files::stamp_library::save_stamp;
use crate::editor::jobs::JobKind;
use crate::editor::panel::Panel;
use crate::error::Error;
use crate::map::Stamp;

pub(crate) fn save_selection_as_stamp(editor: &mut Editor, name: &str) {
    const FAILURE: &str = "The stamp was not saved";
    let tab = editor.tab();
    let map = tab.document.map();
    let layers = editor.tools.settings.selected_layers(map, tab.layer());
    let Some(mut stamp) = Stamp::copy_from(map, layers.collect(), &editor.tools.own_selection(tab)) else {
        return;
    };
    stamp.name = name.into();
    let Some(folder) = editor.files.stamp_folder() else {
        return editor.fail(FAILURE, Error::message("this system has no folder for Doline's own files"));
    };
    editor.files.tasks.start_write(Path::new(name), JobKind::Saving, move |_| {
        Ok(match save_stamp(&stamp, &folder) {
            Ok(path) => FileOutcome::StampSaved(path),
            Err(error) => FileOutcome::Failed { title: FAILURE, error },
        })
    });
}

pub(crate) fn finish_saving_stamp(editor: &mut Editor, path: &Path) {
    editor.files.forget_stamp_library();
    navigation::show_panel(editor, Panel::Stamps);
    editor.tell(format!(
        "Click the new stamp in the Stamps panel to use it. It is saved as {}",
        path.display()
    ));
}

pub(crate) fn delete_stamp(editor: &mut Editor, path: &Path) {
    editor.files.forget_stamp_library();
    if let Err(error) = std::fs::remove_file(path) {
        editor.fail("The stamp was not deleted", Error::io(path, "delete", &error));
    }
}
