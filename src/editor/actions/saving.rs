//! Saving a tab's work: its map, its mods, its plan and its recipe. The message afterwards says where each of them went.

use std::path::{Path, PathBuf};

use super::{closing, exporting, file_dialogs, mods, ruleset_edits, writing};
use crate::editor::Editor;
use crate::editor::document::history::Revision;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::file_name::file_name;
use crate::editor::files::Files;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::{AfterSaving, FileWrite};
use crate::editor::files::outcome::FileOutcome;
use crate::editor::files::saved_parts::SavedParts;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::tab::Tab;
use crate::editor::workspaces::generate::Generator;
use crate::error::Error;
use crate::exchange::{self, Notes};
use crate::rules::full_path;
use crate::siege::PlanFile;

/// Asks for a name if the map has no file that Doline can write.
pub(crate) fn save(editor: &mut Editor, id: TabId, after: AfterSaving) {
    let Some(tab) = editor.tabs.get(id) else { return };
    match tab.document.own_path().cloned() {
        Some(path) => save_map(editor, id, path, after),
        None => file_dialogs::ask_for_file(editor, FileDialogKind::SaveMap { tab: id, after }),
    }
}

/// Saves the map, and with it the mods that have changes, and the plan and the recipe where they have files and changes.
pub(crate) fn save_map(editor: &mut Editor, id: TabId, path: PathBuf, after: AfterSaving) {
    let map_path = full_path(&path);
    if editor.tabs.with_file(&map_path).any(|other| other.id != id && other.has_work_in_no_file()) {
        let cause = "another tab has this file open, with a map, a plan or a recipe that is not saved; save or close \
                     that tab first";
        return editor.fail("The map was not saved", Error::message(cause).in_file(&path));
    }
    ruleset_edits::put_new_mods_beside(editor, id, &map_path);
    let Some(tab) = editor.tabs.get(id) else { return };
    let document = &tab.document;
    let mut parts = SavedParts::none(id, after);
    parts.mods = document.unsaved_mods();
    if let Some(old) = &document.plan_file {
        if old.map != map_path {
            parts.plan =
                Some(SavedPlan::new(&plan_path_beside(&map_path, old), &map_path, document.plan().clone()));
        } else if document.outdated_plan_file().is_some() {
            parts.plan = Some(old.with_plan(document.plan().clone()));
        }
    }
    parts.recipe = tab.generator.as_ref().and_then(Generator::outdated_file);
    parts.map = Some((path.clone(), document.revision()));
    start_saving(editor, FileWrite::Map { path, after }, parts);
}

/// The file for the copy of a plan that goes with a map which is saved under a new name. `cave-pillars.siege.ron` of
/// the map `cave` becomes `copy-pillars.siege.ron`. The result is never the plan of another map.
fn plan_path_beside(new_map: &Path, old: &SavedPlan) -> PathBuf {
    let old_name = file_name(&old.path);
    let old_stem = PlanFile::stem(&old_name);
    let suffix =
        old_stem.strip_prefix(&exchange::stem(&old.map)).map_or(format!("-{old_stem}"), str::to_owned);
    let stem = exchange::stem(new_map) + &suffix;
    let names_new_map =
        |path: &Path| PlanFile::read(path).is_ok_and(|file| full_path(&file.map) == full_path(new_map));
    let mut path = new_map.with_file_name(format!("{stem}{}", PlanFile::EXTENSION));
    let mut number = 1;
    while path.exists() && !names_new_map(&path) {
        number += 1;
        path = new_map.with_file_name(format!("{stem}-{number}{}", PlanFile::EXTENSION));
    }
    path
}

/// Saves the plan, and with it the map if that has changes, so that the two files agree.
pub(crate) fn save_plan(editor: &mut Editor, id: TabId, path: &Path) {
    let Some(Tab { document, .. }) = editor.tabs.get(id) else { return };
    let plan = SavedPlan::new(path, &document.path.clone().unwrap_or_default(), document.plan().clone());
    let write = FileWrite::Plan(plan.path.clone());
    let mut parts = SavedParts::none(id, AfterSaving::KeepOpen);
    parts.plan = Some(plan);
    if document.own_path().is_some() {
        parts.mods = document.unsaved_mods();
    }
    if document.is_map_modified() {
        parts.map = document.own_path().map(|path| (path.clone(), document.revision()));
    }
    start_saving(editor, write, parts);
}

pub(crate) fn save_recipe(editor: &mut Editor, id: TabId, path: PathBuf, after: AfterSaving) {
    let Some(tab) = editor.tabs.get(id) else { return };
    let mut parts = SavedParts::none(id, after);
    parts.recipe = tab.generator.as_ref().map(|generator| (path.clone(), generator.recipe_with_pins()));
    start_saving(editor, FileWrite::Recipe { path, after }, parts);
}

pub(crate) fn save_recipe_and_close(editor: &mut Editor, id: TabId) {
    let Some(tab) = editor.tabs.get(id) else { return };
    let after = AfterSaving::Close;
    match tab.recipe_file().cloned() {
        Some(path) => save_recipe(editor, id, path, after),
        None => file_dialogs::ask_for_file(editor, FileDialogKind::SaveRecipe { tab: id, after }),
    }
}

fn start_saving(editor: &mut Editor, write: FileWrite, parts: SavedParts) {
    let Some(tab) = editor.tabs.get(parts.tab) else { return };
    let map = tab.document.map().clone();
    let recipe_source = tab.recipe_file().cloned();
    let wanted = write.path().to_owned();
    writing::start_writing(editor, parts.tab, write, move |_, outputs| {
        Ok(FileOutcome::Saved(Box::new(parts.write(&map, recipe_source.as_deref(), &wanted, outputs)?)))
    });
}

pub(crate) fn finish_saving(editor: &mut Editor, saved: SavedParts) {
    let message = saved.describe();
    editor.tell(message.clone());
    let SavedParts { tab: id, map, mods: saved_mods, plan, recipe, notes, failures, after } = saved;
    let map = map.map(|(path, revision)| (full_path(&path), revision));
    if let Some(path) = map.as_ref().map(|(path, _)| path).or(plan.as_ref().map(|saved| &saved.path)) {
        editor.preferences.change(|preferences| preferences.add_recent(path));
    }
    if let Some((path, _)) = &map {
        take_file_from_other_tab(editor, path, id);
    }
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    for (path, draft) in &saved_mods.0 {
        tab.document.mark_mod_saved(path, draft);
    }
    if let Some(plan) = plan {
        tab.document.mark_plan_saved(plan);
    }
    if let (Some((path, recipe)), Some(generator)) = (recipe, &mut tab.generator) {
        let path = full_path(&path);
        let on_disk = tab.document.known_files.get(&path);
        generator.mark_saved(recipe, path, on_disk);
        tab.document.count_change();
    }
    if !saved_mods.0.is_empty() {
        // The files are read in place of the drafts at once, or the save would look like another program's change.
        mods::load_named_mods(editor);
        mods::reload_changed_mods(editor);
    }
    if let Some((path, revision)) = map {
        finish_saving_map(editor, id, path, revision, &message);
    }
    report_notes(editor, id, notes, &message, after);
    if !failures.is_empty() {
        report_failures(editor, &failures, &message);
    } else if after == AfterSaving::Close {
        closing::close(editor, id);
    } else if editor.files.plan_awaiting_map.take() == Some(id) && editor.tab().id == id {
        file_dialogs::ask_for_plan_file(editor);
    }
}

fn finish_saving_map(editor: &mut Editor, id: TabId, path: PathBuf, revision: Revision, message: &str) {
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    let on_disk = tab.document.known_files.get(&path);
    tab.document.mark_map_saved_as(path, revision, on_disk);
    tab.seen_on_disk = on_disk;
    tab.conflicts_with_file = false;
    let standing_export = tab.import_export.last_export.clone().filter(|export| export.on_every_save);
    let rest = describe_work_without_file(tab, &editor.files);
    editor.tell(format!("{message}{rest}"));
    exporting::remember_export(editor, id);
    if let Some(export) = standing_export {
        exporting::export(editor, id, export);
    }
}

/// The sentence that follows "Saved" where the tab has a plan or a recipe that is in no file of the user's.
fn describe_work_without_file(tab: &Tab, files: &Files) -> String {
    let has_recipe = tab.recipe_file().is_none() && tab.has_unsaved_recipe();
    let subject = match (tab.has_scratch_plan(), has_recipe) {
        (false, false) => return String::new(),
        (true, false) => "Its plan has no file, and is",
        (false, true) => "Its recipe has no file, and is",
        (true, true) => "Its plan and its recipe have no files, and are",
    };
    let place =
        if files.keeps_state_of(tab) { "stored with the tab in Doline’s own folder" } else { "not saved" };
    format!(". {subject} {place}")
}

/// Shows what the files could not carry, unless the last save has said the same.
fn report_notes(editor: &mut Editor, id: TabId, notes: Notes, message: &str, after: AfterSaving) {
    let Some(Tab { import_export, .. }) = editor.tabs.get_mut(id) else { return };
    if notes.is_empty() || notes == import_export.notes_of_last_save {
        return;
    }
    import_export.notes_of_last_save.clone_from(&notes);
    import_export.report = Some((message.to_owned(), notes.clone()));
    if after == AfterSaving::Close {
        // The tab's own report is about to close with it, unread.
        editor.fail("Not everything was saved", Error::message(notes.join("\n")));
    }
}

fn report_failures(editor: &mut Editor, failures: &[Error], message: &str) {
    let causes: Vec<_> = failures.iter().map(Error::to_string).collect();
    let causes = causes.join("\n");
    let text = format!(
        "{message}, but these files were not saved:\n{causes}\nSave them under other names, or fix the cause and save again."
    );
    editor.warn(format!("{message}, but some of its other files were not saved"));
    editor.fail("Not everything was saved", Error::message(text));
}

/// Closes the other tab whose file has just been replaced. If it has gained changes meanwhile, it stays, without a file.
fn take_file_from_other_tab(editor: &mut Editor, path: &Path, saved: TabId) {
    let Some(id) = editor.tabs.with_file(path).map(|tab| tab.id).find(|id| *id != saved) else { return };
    let Some(other) = editor.tabs.get_mut(id) else { return };
    let has_own_work = other.has_work_in_no_file();
    other.document.path = None;
    other.document.plan_file = None;
    if !has_own_work {
        closing::close_without_saving(editor, id);
    }
}
