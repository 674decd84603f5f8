//! Opening a recipe's file, and reading it again when it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::undo_steps;
use crate::editor::Editor;
use crate::editor::document::Document;
use crate::editor::file_name::file_name;
use crate::editor::files::outcome::ReloadCause;
use crate::editor::seen_file::SeenFile;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::tab::Tab;
use crate::editor::workspaces::Workspace;
use crate::error::Result;
use crate::exchange::mods;
use crate::file::Fingerprint;
use crate::generate::{FoundRecipe, NamedFileKind, Recipe};
use crate::map::Map;
use crate::rules::full_path;
use crate::text::pack;

const NOT_OPENED: &str = "The recipe cannot be opened";

/// Opens a recipe's file, and follows it from then on. The recipe of a pack is only a starting point, like a built-in one.
pub(crate) fn open_recipe(editor: &mut Editor, path: &Path) {
    let path = full_path(path);
    let on_disk = Fingerprint::of(&path);
    let found = FoundRecipe::find(&path, editor.tab().document.map().rules());
    let is_followed = found.as_ref().is_ok_and(|found| pack::containing(&found.path).is_none());
    let file = is_followed.then(|| (path.clone(), on_disk));
    match found.and_then(|found| use_recipe_with_mods(editor, &found, file)) {
        Ok(true) if is_followed => {
            editor.tab().document.known_files.set(&path, on_disk);
            editor.tell(format!(
                "Opened the recipe {}. The preview updates whenever its file is saved",
                file_name(&path)
            ));
        }
        Ok(_) => {}
        Err(error) => editor.fail(NOT_OPENED, error),
    }
}

/// Takes the recipe that one of the map's mods has at `path`. Saving it never changes the mod's file unasked.
pub(crate) fn choose_mod_recipe(editor: &mut Editor, path: &Path) {
    let rules = Arc::clone(editor.tab().document.map().rules());
    for applied in &rules.mods {
        if let Some(file) = applied.recipes.iter().find(|file| file.path == path) {
            let found = FoundRecipe::of_mod(applied, file);
            if let Err(error) = found.and_then(|found| use_recipe_with_mods(editor, &found, None)) {
                editor.fail(NOT_OPENED, error);
            }
            return;
        }
    }
}

/// The document's map with the `added` mods too, and under their rules.
fn map_with_mods(editor: &Editor, document: &Document, added: &[PathBuf]) -> Result<Map> {
    let named = [&document.named_mods(), added].concat();
    let current = document.map().rules();
    let rules =
        current.load_others(&mods::paths_to_apply(&named, &editor.general_mods(), &current.drafts))?;
    let mut map = document.map().with_rules(&mods::marked_if_incomplete(&named, rules));
    map.metadata_mut().mods.extend_from_slice(added);
    Ok(map)
}

/// Puts a recipe in use and adds its mods to the map, as one undo step. Returns false if a lock is in the way.
fn use_recipe_with_mods(editor: &mut Editor, found: &FoundRecipe, file: Option<SeenFile>) -> Result<bool> {
    let document = &editor.tab().document;
    let mut lacking = found.mods_lacking_in(document.map().rules());
    lacking.retain(|path| !document.named_mods().contains(path));
    let map = if lacking.is_empty() { None } else { Some(map_with_mods(editor, document, &lacking)?) };
    let recipe = found.load(map.as_ref().unwrap_or(document.map()).rules())?;
    let plan = document.plan().clone();

    editor.close_welcome();
    editor.tab_mut().record_recipe_changes(false);
    if let Some(map) = map
        && !undo_steps::apply(editor, "Open a recipe with its mods", map, plan)
    {
        return Ok(false);
    }
    let tab = editor.tab_mut();
    let generator = tab.generator_mut();
    generator.take_built_in(recipe);
    generator.source.file = file;
    match &mut tab.generator {
        Some(generator) if !lacking.is_empty() => generator.record_with_last_step(&mut tab.document),
        Some(_) | None => tab.record_recipe_changes(false),
    }
    tab.enter(Workspace::Generate);
    tab.allow_scripts_of_recipe_file();
    Ok(true)
}

/// Adds to the map each mod that the recipe's file has begun to name, as an undo step.
fn add_newly_named_mods(editor: &mut Editor, id: TabId) -> Result<()> {
    let Some(Tab { generator: Some(generator), document, .. }) = editor.tabs.get(id) else { return Ok(()) };
    let Some(path) = generator.file() else { return Ok(()) };
    let mut added = FoundRecipe::read(path)?.mods_lacking_in(document.map().rules());
    added
        .retain(|path| !generator.source.recipe.mods.contains(path) && !document.named_mods().contains(path));
    if added.is_empty() {
        return Ok(());
    }
    let map = map_with_mods(editor, document, &added)?;
    if let Some(Tab { document, .. }) = editor.tabs.get_mut(id) {
        document.apply("Add the recipe’s mods", map, document.plan().clone());
    }
    Ok(())
}

/// Reads each recipe whose file has changed. One that had an error is also read again after a mod has changed, which
/// may have mended it.
pub(crate) fn reload_changed_recipes(editor: &mut Editor, have_mods_changed: bool) {
    for id in editor.tabs.ids() {
        let Some(generator) = editor.tabs.get_mut(id).and_then(|tab| tab.generator.as_mut()) else {
            continue;
        };
        let Some((path, seen)) = &mut generator.source.file else { continue };
        let on_disk = Fingerprint::of(path);
        let has_changed = on_disk != *seen;
        *seen = on_disk;
        let changed_files = generator.take_changed_files();
        let may_be_mended = generator.error.is_some() && (have_mods_changed || !changed_files.is_empty());
        if let Some(path) = changed_files.first() {
            read_named_files(editor, id, path);
        }
        if has_changed || may_be_mended {
            read_again(editor, id, ReloadCause::FileChanged);
        }
    }
}

/// Keeps the list of each recipe's scripts, stamps and pictures up to date for the watcher.
pub(crate) fn follow_named_files(editor: &mut Editor) {
    for id in editor.tabs.ids() {
        if let Some(generator) = editor.tabs.get_mut(id).and_then(|tab| tab.generator.as_mut()) {
            generator.update_followed_files();
        }
    }
}

/// `changed` is one of the files that have changed, which the message names.
fn read_named_files(editor: &mut Editor, id: TabId, changed: &Path) {
    let Some(Tab { generator: Some(generator), document, .. }) = editor.tabs.get_mut(id) else { return };
    match generator.read_named_files(document) {
        Ok(true) => {
            if let Some(tab) = editor.tabs.get_mut(id) {
                tab.allow_scripts_of_recipe_file();
            }
            editor.tell(format!("Reloaded {}", changed.display()));
        }
        Ok(false) => {}
        Err(error) => generator.error = Some(error),
    }
}

/// Gives the chosen pass or field a script, a stamp or a picture from the disk, as an undo step.
pub(crate) fn attach_file(editor: &mut Editor, id: TabId, kind: NamedFileKind, path: &Path) {
    let Some(tab) = editor.tabs.get_mut(id) else { return };
    tab.record_recipe_changes(false);
    match tab.generator_mut().attach_file(kind, path) {
        Ok(name) => {
            tab.record_recipe_changes(false);
            if kind == NamedFileKind::Script {
                // Choosing a script is the user's consent to run it.
                let rules = Arc::clone(tab.document.map().rules());
                let script = tab.generator_mut().spec.recipe.script(&name, &rules);
                tab.allow_recipe_scripts(script.into_iter().collect());
            }
        }
        Err(error) => editor.fail("The file cannot be added to the recipe", error),
    }
}

/// Takes the recipe in the file in place of the tuned one, as a step that can be undone.
pub(crate) fn reload_recipe(editor: &mut Editor) {
    read_again(editor, editor.tab().id, ReloadCause::UserAsked);
}

/// Unless the user has asked, a file that disagrees with their tuning is not used, and raises a question.
fn read_again(editor: &mut Editor, id: TabId, cause: ReloadCause) {
    let mods_added = add_newly_named_mods(editor, id);
    let Some(Tab { generator: Some(generator), document, .. }) = editor.tabs.get_mut(id) else { return };
    let Some(path) = generator.file().cloned() else { return };
    let on_disk = Fingerprint::of(&path);
    let recipe =
        match mods_added.and_then(|()| Recipe::load(&path, editor.files.rulesets.rules_for(document))) {
            Ok(recipe) => recipe,
            Err(error) => {
                generator.error = Some(error);
                generator.follow_files_of_faulty_recipe();
                return;
            }
        };
    generator.record_changes(document, false);
    let mut in_file = recipe.clone().keeping(|_| false);
    in_file.pins.clear();
    let is_tuned = generator.is_edited() && generator.spec.recipe.clone().keeping(|_| false) != in_file;
    if cause == ReloadCause::UserAsked || !is_tuned {
        generator.use_recipe(recipe);
        if generator.tuning() != generator.recorded {
            generator.record_step(document, "Read the recipe again");
        }
    } else if in_file == generator.source.recipe {
        // Only the file's comments or pins have changed.
        generator.pins.extend(&recipe.pins);
        generator.mark_saved(recipe, path.clone(), on_disk);
    } else {
        generator.conflicts_with_file = true;
        generator.error = None;
        return;
    }
    document.known_files.set(&path, on_disk);
    document.count_change();
    if let Some(tab) = editor.tabs.get_mut(id) {
        tab.allow_scripts_of_recipe_file();
    }
    editor.tell(format!("Reloaded {}", path.display()));
}
