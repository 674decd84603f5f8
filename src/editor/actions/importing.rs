//! Bringing another file into the open map: a picture, new meanings for its tiles, or a copy to compare or merge with.

use std::path::Path;

use super::{file_dialogs, navigation, switching_tabs, undo_steps};
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::file_name::file_name;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::outcome::{FileOutcome, Imported};
use crate::editor::panel::Panel;
use crate::editor::shared::Shared;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::compared_map::ComparedMap;
use crate::editor::tabs::import_export_setup::ImportExportSetup;
use crate::error::Result;
use crate::exchange::picture::{Relief, ReliefKind, ReliefPicture};
use crate::exchange::{self, Opener};
use crate::map::{Map, checked_merge};
use crate::survey::Overlay;
use crate::text::counted;

/// Reads a file for the tab in front, in the background.
fn start_import(
    editor: &mut Editor,
    path: &Path,
    read: impl FnOnce(&Path) -> Result<Imported> + Send + 'static,
) {
    let tab = editor.tab().id;
    let file = path.to_owned();
    editor.files.tasks.start_read(path, move || Ok(FileOutcome::Imported(tab, Box::new(read(&file)?))));
}

/// A function that reads another copy of the map in front. A mod that both copies name counts as the same mod,
/// although the copies may lie in different folders.
fn copy_reader(editor: &Editor) -> impl Fn(&Path) -> Result<Map> + Send + use<> {
    let opener = Opener::new(editor.rules());
    let ours = editor.tab().document.map().clone();
    let our_file = editor.tab().document.path.clone();
    move |path| {
        let mut copy = opener.open(path)?.map;
        if let Some(our_file) = &our_file {
            exchange::mods::unify_paths(&mut copy, path, &ours, our_file);
        }
        Ok(copy)
    }
}

pub(crate) fn import_picture(editor: &mut Editor, path: &Path) {
    start_import(editor, path, |path| Ok(Imported::Picture(ReliefPicture::read(path)?)));
}

pub(crate) fn compare_with(editor: &mut Editor, path: &Path) {
    let read = copy_reader(editor);
    start_import(editor, path, move |path| {
        Ok(Imported::ComparedMap(ComparedMap { name: file_name(path), map: read(path)? }))
    });
}

pub(crate) fn read_merge_base(editor: &mut Editor, path: &Path) {
    let read = copy_reader(editor);
    start_import(editor, path, move |path| Ok(Imported::MergeBase(read(path)?)));
}

/// Merges in the copy at `path`, whose base has been read before.
pub(crate) fn merge_with(editor: &mut Editor, path: &Path) {
    let Some(base) = editor.tab_mut().import_export.merge_base.take() else {
        return read_merge_base(editor, path);
    };
    let ours = editor.tab().document.map().clone();
    let read = copy_reader(editor);
    start_import(editor, path, move |path| {
        let (merged, conflicts) = checked_merge([&base, &ours, &read(path)?])?;
        Ok(Imported::Merged { ours, merged, conflicts: conflicts.len() })
    });
}

pub(crate) fn finish_import(editor: &mut Editor, id: TabId, imported: Imported) {
    if editor.tabs.get(id).is_none() {
        return;
    }
    switching_tabs::select_tab(editor, id);
    let tab = editor.tabs.current_mut();
    match imported {
        Imported::Picture(picture) => {
            let is_underground = tab.document.map().layer(tab.layer()).is_underground();
            let relief = Relief::new(if is_underground { ReliefKind::Caves } else { ReliefKind::Heights });
            editor.dialogs.push(Dialog::ImportExport(ImportExportSetup::Relief(
                Shared::new(picture),
                relief,
                tab.layer(),
            )));
        }
        Imported::ComparedMap(compared) => {
            tab.import_export.compared_map = Some(Shared::new(compared));
            tab.view.overlay = Some(Overlay::Changes);
            navigation::show_panel(editor, Panel::Changes);
        }
        Imported::MergeBase(base) => {
            tab.import_export.merge_base = Some(base);
            file_dialogs::ask_for_file(editor, FileDialogKind::MergeTheirs);
        }
        Imported::Merged { ours, merged, conflicts } => {
            if ours.is_copy_of(tab.document.map()) {
                apply_merge(editor, merged, conflicts);
            } else {
                editor.warn("Nothing was merged, because the map changed during the merge. Try again");
            }
        }
    }
}

fn apply_merge(editor: &mut Editor, merged: Map, conflicts: usize) {
    let comments = merged.comments.clone();
    if !undo_steps::edit(editor, "Merge", |map| *map = merged) {
        return;
    }
    editor.tab_mut().document.set_comments(comments);
    editor.tell(format!(
        "Merged, with {}. Undo reverses the merge",
        counted(conflicts, "conflict", "conflicts")
    ));
    if conflicts > 0 {
        navigation::show_panel(editor, Panel::Problems);
    }
}

pub(crate) fn ask_about_tiles(editor: &mut Editor) {
    if let Some((tiles, mapping)) = editor.tab().import_export.foreign_tiles.clone() {
        editor.dialogs.push(Dialog::ImportExport(ImportExportSetup::Tiles(Shared(tiles), mapping)));
    }
}

/// Carries out what the user has set up in the dialog. `result` is the map of its preview.
pub(crate) fn apply_setup(editor: &mut Editor, setup: ImportExportSetup, result: Map) {
    match setup {
        ImportExportSetup::Picture(poster, _) | ImportExportSetup::Picture3d(poster, ..) => {
            editor.tab_mut().import_export.poster = poster;
            file_dialogs::ask_for_file(editor, FileDialogKind::Picture { tab: editor.tab().id });
        }
        ImportExportSetup::Relief(..) => {
            undo_steps::edit(editor, "Import a picture", |map| *map = result);
        }
        ImportExportSetup::Tiles(Shared(tiles), mapping) => {
            if undo_steps::edit(editor, "Change the tiles’ meanings", |map| *map = result) {
                editor.tab_mut().import_export.foreign_tiles = Some((tiles, mapping));
            }
        }
    }
}
