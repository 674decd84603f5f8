//! Editing the ruleset of the map in front, by editing one of its mods.
//!
//! An edit is one undo step, and reaches the mod's file when the map is saved. A new mod is saved beside the map, and is
//! named after it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mods;
use crate::editor::Editor;
use crate::editor::document::Document;
use crate::editor::file_name::file_name;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::ruleset_form::RefusedEdit;
use crate::editor::tools::common::entry_inks::ink_of_entry;
use crate::error::Result;
use crate::exchange::{self, mods::paths_to_apply};
use crate::file::Fingerprint;
use crate::id::Id;
use crate::rules::{Mod, ModDraft, RuleChange, RuleEdit, Rules, full_path};
use crate::text;

/// Makes an edit, or leaves the reason why it cannot be made in the form. With `joins_last_step`, it joins the last undo
/// step if that changed the same key.
pub(crate) fn edit(editor: &mut Editor, edit: &RuleEdit, joins_last_step: bool) {
    mods::reload_changed_mods(editor);
    mods::use_newest_rules(editor);
    let path = match editor.tab().ruleset_form.edited_mod(&editor.tab().document) {
        Some(applied) => applied.path.clone(),
        None => new_mod_path(&editor.tab().document),
    };
    match edit_mod(editor, &path, edit, joins_last_step) {
        Ok(id) => show_result(editor, &path, edit, &id),
        Err(error) => {
            // The line of the edited mod is no help to a user who does not see its text.
            let is_in_edited_mod = error.file.as_ref() == Some(&path) && editor.mod_error().is_none();
            let reason = if is_in_edited_mod { error.cause.to_string() } else { error.to_string() };
            let key = match edit.change {
                RuleChange::Set(key, _) | RuleChange::Reset(key) => Some(key),
                RuleChange::Add { .. }
                | RuleChange::Copy { .. }
                | RuleChange::SetPicture(_)
                | RuleChange::Remove => None,
            };
            refuse(editor, key, reason);
        }
    }
}

/// Sets a number of the ruleset in the plan, or with `None` gives it the ruleset's own value again.
pub(crate) fn set_number(editor: &mut Editor, key: &str, value: Option<f64>) {
    let document = &editor.tab().document;
    let rules = document.map().rules().without_settings();
    let mut settings = document.plan().set.clone();
    match value.filter(|value| rules.number(key).is_none_or(|number| number.value != Some(*value))) {
        Some(value) => settings.insert(key.to_owned(), value),
        None => settings.remove(key),
    };
    if let Some((_, error)) =
        rules.refused_settings(&settings).into_iter().find(|(refused, _)| refused == key)
    {
        return editor.warn(error.to_string());
    }
    editor.tab_mut().document.amend_plan(&format!("Set {key}"), |plan| plan.set = settings);
    mods::use_newest_rules(editor);
}

/// Moves the numbers that the plan sets into a new mod of the map.
pub(crate) fn keep_numbers_as_mod(editor: &mut Editor) {
    let document = &mut editor.tabs.current_mut().document;
    let draft = match document.map().rules().without_settings().mod_of_settings(&document.plan().set) {
        Ok(draft) => Arc::new(draft),
        Err(error) => return editor.warn(format!("No mod was made: {error}")),
    };
    let path = new_mod_path(document);
    document.replace_settings_by_mod(&path, draft);
    mods::use_newest_rules(editor);
    editor.tell(format!(
        "The changed numbers are now in the mod {}, which is saved with the map",
        file_name(&path)
    ));
}

pub(crate) fn refuse(editor: &mut Editor, key: Option<&'static str>, reason: String) {
    editor.warn(format!("The ruleset was not changed: {reason}"));
    editor.tab_mut().ruleset_form.refused = Some(RefusedEdit { key, reason });
}

/// Returns the id of the entry that was added or changed.
fn edit_mod(editor: &mut Editor, path: &Path, edit: &RuleEdit, joins_last_step: bool) -> Result<Id> {
    if let Some(error) = editor.mod_error() {
        return Err(error.clone());
    }
    let general_mods = editor.general_mods();
    let document = &mut editor.tabs.current_mut().document;
    let rules = Arc::clone(document.map().rules().without_settings());
    let unsaved = document.unsaved_mods().get(path).cloned();
    let file_text = rules.find_mod(path).filter(|_| unsaved.is_none()).map(|applied| &applied.text);
    let draft =
        unsaved.unwrap_or_else(|| Arc::new(file_text.map_or_else(ModDraft::empty, ModDraft::of_text)));
    let mut named = document.named_mods();
    let mut drafts = rules.drafts.clone();
    if !named.iter().any(|other| other == path) {
        named.insert(document.map().metadata().mods.len(), path.to_owned());
        drafts.0.insert(path.to_owned(), Arc::clone(&draft));
    }
    let edited = rules.edit_mod(&paths_to_apply(&named, &general_mods, &drafts), path, &draft, edit)?;
    if edited.draft == draft {
        return Ok(edited.id);
    }
    if let Some(text) = file_text {
        document.known_files.set(path, Fingerprint::of(path));
        document.note_mod_file(path, text);
    }
    document.edit_mod(
        &step_name(edit, &rules, &edited.rules, &edited.id),
        path,
        edited.draft,
        joins_last_step,
    );
    editor.files.rulesets.adopt(document, edited.rules);
    mods::use_newest_rules(editor);
    Ok(edited.id)
}

/// A step is named by the id of its entry where the entry's name may be what is being typed.
fn step_name(edit: &RuleEdit, before: &Rules, after: &Rules, id: &Id) -> String {
    let RuleEdit { list, change, .. } = edit;
    let noun = list.noun.unwrap_or_default();
    let subject = if list.noun.is_some() { id.title() } else { format!("the {}", list.title.to_lowercase()) };
    match change {
        RuleChange::Add { .. } | RuleChange::Copy { .. } => {
            format!("Add the {noun} {}", list.name_of(after, id))
        }
        RuleChange::Set(key, _) | RuleChange::Reset(key) => {
            format!("Change “{}” of {subject}", key.replace('_', " "))
        }
        RuleChange::SetPicture(_) => format!("Change the picture of {subject}"),
        RuleChange::Remove => format!("Remove the {noun} {}", list.name_of(before, id)),
    }
}

/// A new entry is shown in the form, and is put on the brush if it can be painted on the layer in view.
fn show_result(editor: &mut Editor, path: &Path, edit: &RuleEdit, id: &Id) {
    let tab = editor.tabs.current_mut();
    if tab.document.map().metadata().mods.iter().any(|named| named == path) {
        tab.ruleset_form.choose_mod(Some(path.to_owned()));
    }
    tab.ruleset_form.refused = None;
    let map = tab.document.map();
    let warnings = map.rules().warnings();
    if matches!(edit.change, RuleChange::Add { .. } | RuleChange::Copy { .. }) {
        if let Some((ink, layer)) =
            ink_of_entry(map, tab.layer(), edit.list, id).filter(|(_, on)| *on == tab.layer())
        {
            editor.tools.choose_ink(map, layer, ink);
        }
        tab.ruleset_form.show(edit.list, id.clone());
    }
    editor.notice = None;
    if !warnings.is_empty() {
        editor.warn(format!("The ruleset was changed, but {}", warnings.join("; ")));
    }
}

/// Makes the file the picture of the entry that the form shows.
pub(crate) fn set_picture(editor: &mut Editor, file: &Path) {
    let tab = editor.tab();
    if let Some(id) = tab.ruleset_form.entry(tab.document.map().rules()) {
        let change = RuleChange::SetPicture(full_path(file));
        edit(editor, &RuleEdit { list: tab.ruleset_form.list(), id, change }, false);
    }
}

/// Takes a mod's file in place of its unsaved changes, as an undo step.
pub(crate) fn revert_mod(editor: &mut Editor, path: &Path) {
    let on_disk = Fingerprint::of(path);
    let text: Arc<str> = match text::read_short(path) {
        Ok(text) => text.into(),
        Err(error) => return editor.fail("The mod cannot be opened", error),
    };
    let document = &mut editor.tab_mut().document;
    if document.map().metadata().mods.iter().any(|named| named == path) {
        document.known_files.set(path, on_disk);
        document.note_mod_file(path, &text);
        editor.tell(format!(
            "Reloaded {} from the disk. Undo brings back the earlier version",
            file_name(path)
        ));
    }
}

/// Where a new mod of the document would be saved. For a map that has no file, this holds only until that is saved.
fn new_mod_path(document: &Document) -> PathBuf {
    let map_path = document.own_path().cloned().unwrap_or_else(|| {
        PathBuf::from(format!("{}.map.ron", Id::from_name(&document.name(), "untitled", |_| false)))
    });
    free_path_beside(document, &full_path(&map_path), None)
}

/// The first name for a mod beside the map that no file has, and that the document gives to no mod but `own`.
fn free_path_beside(document: &Document, map_path: &Path, own: Option<&Path>) -> PathBuf {
    let stem = exchange::stem(map_path);
    let is_known = |path: &PathBuf| document.mod_edits().knows(path) || document.named_mods().contains(path);
    let mut path = map_path.with_file_name(format!("{stem}{}", Mod::EXTENSION));
    let mut number = 1;
    while path.symlink_metadata().is_ok() || own != Some(&path) && is_known(&path) {
        number += 1;
        path = map_path.with_file_name(format!("{stem}-{number}{}", Mod::EXTENSION));
    }
    path
}

/// Moves each of a tab's mods that has no file yet, so that it is saved beside the map at `map_path`.
pub(crate) fn put_new_mods_beside(editor: &mut Editor, id: TabId, map_path: &Path) {
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    let document = &mut tab.document;
    let unsaved = document.unsaved_mods();
    for path in unsaved.0.keys() {
        // An earlier save that is still under way may have just made the file.
        let has_file = document.mod_edits().has_file(path) || document.known_files.get(path).is_some();
        let new_path = free_path_beside(document, map_path, Some(path));
        if !has_file && new_path != *path {
            document.move_new_mod(path, &new_path);
        }
    }
    if !unsaved.0.is_empty() {
        mods::use_newest_rules(editor);
    }
}
