//! Opening a file or an example.

use std::path::Path;
use std::sync::Arc;

use super::{autosave, importing, mods, recipes, scripts, siege_lab, switching_tabs, tickets};
use crate::editor::Editor;
use crate::editor::document::Document;
use crate::editor::examples::Example;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::loaded_map::LoadedMap;
use crate::editor::files::outcome::{FileOutcome, NOT_OPENED};
use crate::editor::files::stamp_library::read_stamp;
use crate::editor::tabs::traced_picture::Tracing;
use crate::editor::workspaces::Workspace;
use crate::exchange::{ForeignTiles, Notes, Opener, has_extension};
use crate::file::STAMP_EXTENSION;
use crate::generate::Recipe;
use crate::rules::Mod;
use crate::siege::Plan;

/// Opens a map, a plan, a recipe, a mod, a pack, a script, a stamp or a picture to trace, as the file's name says.
pub(crate) fn open(editor: &mut Editor, path: &Path) {
    let file = path.to_owned();
    let rules = Arc::clone(editor.rules());
    let tab = editor.tab().id;
    let home = editor.files.home.clone();
    let tasks = &mut editor.files.tasks;
    if has_extension(path, Recipe::EXTENSION) {
        recipes::open_recipe(editor, path);
    } else if has_extension(path, Mod::EXTENSION) {
        mods::add_mod(editor, path);
    } else if FileDialogKind::Script.suits(path) {
        scripts::open_script(editor, path);
    } else if FileDialogKind::Trace.suits(path) {
        tasks.start_read(path, move || {
            Ok(FileOutcome::TracingRead(tab, Tracing::read(&file, home.as_deref())?))
        });
    } else if has_extension(path, STAMP_EXTENSION) {
        tasks.start_read(path, move || Ok(FileOutcome::StampRead(Arc::new(read_stamp(&file, &rules)?))));
    } else {
        tasks.start_read(path, move || {
            Ok(FileOutcome::Opened(Box::new(LoadedMap::read(&file, &Opener::new(&rules))?)))
        });
    }
}

/// An example has no file, so Save asks for a name.
pub(crate) fn open_example(editor: &mut Editor, example: Example, plan: Plan) {
    match example.map(editor.rules()) {
        Ok(map) => {
            switching_tabs::add_tab(editor, Document::new(map, plan));
            editor.tab_mut().example = Some(example);
        }
        Err(error) => editor.fail(NOT_OPENED, error),
    }
}

/// Shows what has been read. A ticket goes to its beat.
pub(crate) fn show_loaded(editor: &mut Editor, mut loaded: LoadedMap) {
    let bookmark = loaded.bookmark.take();
    let on_disk = loaded.document.on_disk;
    show_document(editor, loaded);
    let Some(bookmark) = bookmark else { return };
    tickets::go_to_bookmark(editor, bookmark);
    let document = &editor.tab().document;
    if document.is_modified() || document.on_disk != on_disk {
        editor.warn("That ticket is already open, and your changes may alter its run. Close it and open it again to see it as it was sent");
    }
}

/// A map that is open already keeps its tab. It is replaced only if its file has changed and nothing would be lost.
fn show_document(editor: &mut Editor, loaded: LoadedMap) {
    let LoadedMap { document, notes, foreign_tiles, recipe, pack, .. } = loaded;
    editor.close_welcome();
    let plan_path = document.plan_file.as_ref().map(|saved| &saved.path);
    if let Some(path) = pack.as_ref().or(plan_path).or(document.path.as_ref()) {
        editor.preferences.change(|preferences| preferences.add_recent(path));
    }
    if document.path.is_none() {
        return show_new_map(editor, document, recipe);
    }
    let Some(open_tab) = editor.tabs().iter().find(|tab| tab.document.path == document.path) else {
        switching_tabs::add_tab(editor, document);
        return set_up_opened_tab(editor, notes, foreign_tiles);
    };
    let id = open_tab.id;
    let has_changes = open_tab.document.is_modified();
    // An import also depends on its mapping and its tilesets, so it never counts as current.
    let is_current = open_tab.document.on_disk == document.on_disk && !open_tab.document.is_imported;
    switching_tabs::select_tab(editor, id);
    if !has_changes && !is_current {
        switching_tabs::open_tab(editor, document, Some(id));
        set_up_opened_tab(editor, notes, foreign_tiles);
    } else if let Some(saved) = document.plan_file {
        siege_lab::use_plan(editor, saved.plan.clone(), Some(saved));
    } else if has_changes {
        editor.warn("That map is already open, with unsaved changes");
    }
}

/// Shows the blank map that a packed mod or recipe opens as.
fn show_new_map(editor: &mut Editor, document: Document, recipe: Option<Recipe>) {
    switching_tabs::add_tab(editor, document);
    editor.tell(
        "The pack holds no map, so this new map uses its mods. “Mods…” in the Map menu lists what they add",
    );
    let Some(recipe) = recipe else { return };
    let tab = editor.tab_mut();
    let generator = tab.generator_mut();
    generator.use_recipe(recipe);
    generator.set_tuning(generator.tuning());
    tab.enter(Workspace::Generate);
}

/// Gives the tab that was just opened its stored state, its last export, and what came with its map.
fn set_up_opened_tab(editor: &mut Editor, notes: Notes, foreign_tiles: Option<Arc<ForeignTiles>>) {
    autosave::restore_stored_state(editor);
    let preferences = editor.preferences.current();
    let tab = editor.tabs.current_mut();
    if let Some(map_path) = &tab.document.path {
        tab.import_export.last_export = preferences.exports.get(map_path).cloned();
        for (path, state) in preferences.known_files.get(map_path).into_iter().flatten() {
            if tab.document.known_files.get(path).is_none() {
                tab.document.known_files.set(path, Some(*state));
            }
        }
    }
    if !notes.is_empty() {
        tab.import_export.report = Some((format!("Opened {}", tab.document.name()), notes));
    }
    let is_guessed = foreign_tiles.as_ref().is_some_and(|tiles| tiles.is_guessed);
    tab.import_export.set_foreign_tiles(foreign_tiles);
    if is_guessed {
        importing::ask_about_tiles(editor);
    }
}
