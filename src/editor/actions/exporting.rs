//! Exporting a map, its rules, a picture, or a siege's log or report, in the background.

use std::path::{Path, PathBuf};

use super::{tickets, writing};
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::file_name::file_name;
use crate::editor::files::file_write::FileWrite;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::shared::Shared;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::export::Export;
use crate::editor::tabs::import_export_setup::ImportExportSetup;
use crate::editor::tabs::tab::Tab;
use crate::exchange::pack::Ticket;
use crate::exchange::picture::{Picture3d, Poster, siege_animation};
use crate::exchange::{Notes, has_extension, siege_log, siege_report};
use crate::file::FileKind;
use crate::rules::{ModDrafts, full_path};
use crate::siege::Timeline;

pub(crate) fn set_up_picture(editor: &mut Editor) {
    let tab = editor.tab();
    let mut poster = Poster {
        overlay: tab.view.overlay,
        even_light: editor.preferences().even_light,
        plane: tab.shown_plane().cloned(),
        ..tab.import_export.poster.clone()
    };
    // The map may have shrunk since the last picture.
    poster.crop.take_if(|corners| corners.iter().any(|at| !tab.document.map().grid().contains(*at)));
    poster.layers = ImportExportSetup::layers_for(poster.arrangement, tab.pictured_layer());
    if poster.in_3d.is_some() != tab.shows_3d() {
        // The size of one kind of picture does not suit the other.
        poster.width = None;
        poster.labels |= tab.shows_3d();
    }
    let height = poster.in_3d.as_ref().and_then(|last| last.height);
    poster.in_3d = tab.shows_3d().then(|| Box::new(Picture3d { height, ..tab.picture_3d() }));
    let compared = tab.import_export.compared_map.clone();
    let setup = if poster.in_3d.is_some() {
        let poster = Poster { layers: vec![tab.pictured_layer().clone()], crop: None, ..poster };
        ImportExportSetup::Picture3d(poster, compared, Shared::new(tab.document.plan().clone()))
    } else {
        ImportExportSetup::Picture(poster, compared)
    };
    editor.dialogs.push(Dialog::ImportExport(setup));
}

/// The export that a tab's settings give for the file at `path`.
pub(crate) fn export_settings(tab: &Tab, path: &Path) -> Export {
    let mut poster = tab.import_export.poster.clone();
    if has_extension(path, siege_animation::EXTENSION) {
        let in_3d = tab.view.in_3d.preview.then(|| Box::new(tab.picture_3d()));
        poster = Poster { layers: vec![tab.previewed_layer().clone()], in_3d, ..Poster::default() };
    }
    let path = full_path(path);
    let on_every_save =
        tab.import_export.last_export.as_ref().is_some_and(|last| last.on_every_save && last.path == path);
    let of_new_world = has_extension(&path, ".png") && tab.pictures_new_world();
    Export { path, poster, of_new_world, on_every_save }
}

pub(crate) fn export(editor: &mut Editor, id: TabId, export: Export) {
    let Some(tab) = editor.tabs.get(id) else { return };
    let map = tab.pictured_map(export.of_new_world).clone();
    let plan = tab.document.plan().clone();
    let compared_map = tab.import_export.compared_map.clone().map(|shared| shared.0);
    let options = editor.preferences().export_options;
    let is_picture =
        [".png", siege_animation::EXTENSION].iter().any(|ending| has_extension(&export.path, ending));
    let unsaved_mods = if is_picture { ModDrafts::default() } else { tab.document.unsaved_mods() };
    writing::start_writing(editor, id, FileWrite::Export(export.clone()), move |progress, outputs| {
        let mut notes = export.write(&map, &plan, compared_map.as_deref(), options, progress, outputs)?;
        for path in unsaved_mods.0.keys() {
            notes.push(format!(
                "the mod {} has changes that are not saved; save the map, and export it again",
                file_name(path)
            ));
        }
        Ok(FileOutcome::Exported { tab: id, export: Box::new(export), notes })
    });
}

pub(crate) fn finish_export(editor: &mut Editor, id: TabId, export: Export, notes: Notes) {
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    // An export to the file that the map came from must not look like a change by another program.
    if tab.document.path.as_ref() == Some(&export.path) {
        tab.document.on_disk = tab.document.known_files.get(&export.path);
        tab.seen_on_disk = tab.document.on_disk;
    }
    let import_export = &mut tab.import_export;
    let message = format!("Exported {}", export.path.display());
    let has_new_notes = !notes.is_empty() && import_export.last_export.as_ref() != Some(&export);
    import_export.report = has_new_notes.then(|| (format!("Exported {}", file_name(&export.path)), notes));
    // An export that follows every save stays the one to repeat, whatever else is exported in passing.
    if !import_export.last_export.as_ref().is_some_and(|last| last.on_every_save && last.path != export.path)
    {
        import_export.last_export = Some(export);
    }
    remember_export(editor, id);
    editor.tell(message);
}

/// Puts the tab's last export in the preferences, so that Export again still works after the map has been closed.
pub(crate) fn remember_export(editor: &mut Editor, id: TabId) {
    if let Some(tab) = editor.tabs.get(id)
        && let (Some(path), Some(export)) = (tab.document.path.clone(), tab.import_export.last_export.clone())
    {
        editor
            .preferences
            .change(|preferences| preferences.remember_export(path, export, &tab.document.known_files));
    }
}

pub(crate) fn export_rules(editor: &mut Editor, id: TabId, path: PathBuf) {
    let Some(Tab { document, .. }) = editor.tabs.get(id) else { return };
    let rules = document.map().rules().clone();
    writing::start_writing(editor, id, FileWrite::Rules(path.clone()), move |_, outputs| {
        outputs.add(&path, FileKind::Other, |out| rules.write_json(out))?;
        Ok(FileOutcome::Written(format!("Exported {}", path.display())))
    });
}

pub(crate) fn export_log(editor: &mut Editor, id: TabId, path: PathBuf) {
    let Some(Tab { document, .. }) = editor.tabs.get(id) else { return };
    let map = document.map().clone();
    let plan = document.plan().clone();
    writing::start_writing(editor, id, FileWrite::Log(path.clone()), move |progress, outputs| {
        siege_log::save(&Timeline::play_to(&map, &plan, 0, progress)?, &plan, &path, outputs)?;
        Ok(FileOutcome::Written(format!("Exported {}", path.display())))
    });
}

pub(crate) fn export_report(editor: &mut Editor, id: TabId, path: PathBuf) {
    let Some(tab @ Tab { document, .. }) = editor.tabs.get(id) else { return };
    let map = document.map().clone();
    let plan = document.plan().clone();
    let name = document.name();
    let bookmark = tickets::bookmark(tab);
    let plan_file = document.plan_file.as_ref().map(|saved| saved.path.clone());
    writing::start_writing(editor, id, FileWrite::Report(path.clone()), move |progress, outputs| {
        let ticket = Ticket { map: &map, plan: &plan, name: &name, bookmark: bookmark.as_ref() };
        let caution = siege_report::save(ticket, plan_file.as_deref(), &path, progress, outputs)?;
        let caution = caution.map(|caution| format!(". {caution}")).unwrap_or_default();
        Ok(FileOutcome::Written(format!("Exported {}{caution}", path.display())))
    });
}

/// Saves the meanings of an imported map's tiles beside that map.
pub(crate) fn save_mapping(editor: &mut Editor, id: TabId) {
    let Some((tiles, mapping)) = editor.tabs.get(id).and_then(|tab| tab.import_export.foreign_tiles.clone())
    else {
        return;
    };
    writing::start_writing(editor, id, FileWrite::Mapping(tiles.file.clone()), move |_, outputs| {
        tiles.save(&mapping, &tiles.file, outputs)?;
        Ok(FileOutcome::Written(format!(
            "Saved the meanings of the tiles in {}. The next import will use them",
            tiles.file.display()
        )))
    });
}
