//! Reading a map again, because the user has asked or because another program has changed its file.

use std::sync::Arc;

use super::{mods, recipes};
use crate::editor::Editor;
use crate::editor::files::loaded_map::LoadedMap;
use crate::editor::files::outcome::{FileOutcome, ReloadCause};
use crate::editor::tab_id::TabId;
use crate::exchange::Opener;
use crate::file::Fingerprint;

/// Deals with each map, mod and recipe whose file has changed. A map without changes of its own is read again, and
/// for any other the user is asked.
pub(crate) fn check_files(editor: &mut Editor) {
    let have_mods_changed = mods::reload_changed_mods(editor);
    recipes::reload_changed_recipes(editor, have_mods_changed);
    for id in editor.tabs.ids() {
        check_map_file(editor, id);
    }
}

fn check_map_file(editor: &mut Editor, id: TabId) {
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    let Some(path) = &tab.document.path else { return };
    let on_disk = Fingerprint::of(path);
    if on_disk == tab.seen_on_disk {
        return;
    }
    tab.seen_on_disk = on_disk;
    tab.conflicts_with_file = false;
    if on_disk == tab.document.on_disk {
        return;
    }
    if on_disk.is_none() {
        tab.document.mark_unsaved();
        let name = tab.document.name();
        editor.warn(format!("The file of {name} is no longer on the disk. Save writes it again"));
    } else if tab.document.is_modified() {
        tab.conflicts_with_file = true;
    } else {
        reload(editor, id, ReloadCause::FileChanged);
    }
}

pub(crate) fn reload(editor: &mut Editor, id: TabId, cause: ReloadCause) {
    let Some(tab) = editor.tabs.get(id) else { return };
    let Some(path) = tab.document.path.clone() else { return };
    let rules = Arc::clone(editor.rules());
    let mapping = tab.import_export.foreign_tiles.as_ref().map(|(tiles, _)| tiles.file.clone());
    editor.files.tasks.start_read(&path.clone(), move || {
        let opener = Opener { rules, mapping: mapping.filter(|file| file.is_file()) };
        match (LoadedMap::read(&path, &opener), cause) {
            (Ok(loaded), _) => Ok(FileOutcome::Reloaded { tab: id, loaded: Box::new(loaded), cause }),
            (Err(error), ReloadCause::UserAsked) => Err(error),
            (Err(error), ReloadCause::FileChanged) => Ok(FileOutcome::ReloadFailed(error)),
        }
    });
}

/// Reloading is an undo step, so that not even it loses anything.
pub(crate) fn finish_reload(editor: &mut Editor, id: TabId, loaded: LoadedMap, cause: ReloadCause) {
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    let read = loaded.document;
    tab.seen_on_disk = read.on_disk;
    tab.conflicts_with_file = cause == ReloadCause::FileChanged && tab.document.is_modified();
    if tab.conflicts_with_file {
        return;
    }
    tab.import_export.set_foreign_tiles(loaded.foreign_tiles);
    let document = &mut tab.document;
    let mut map = read.map().clone();
    if map.metadata().mods == document.map().metadata().mods {
        map = map.with_rules(document.map().rules());
    }
    document.apply("Reload from the disk", map, document.plan().clone());
    document.set_comments(read.map().comments.clone());
    document.mark_saved(document.revision());
    document.on_disk = read.on_disk;
    if let Some(path) = &read.path {
        document.known_files.set(path, read.on_disk);
    }
    editor.tell(format!("Reloaded {} from the disk. Undo brings back the earlier version", read.name()));
}
