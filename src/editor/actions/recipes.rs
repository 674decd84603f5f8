//! Opening a recipe's file, and reading it again when it changes.

use std::path::Path;

use crate::editor::Editor;
use crate::editor::files::outcome::ReloadCause;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::tab::Tab;
use crate::editor::workspaces::Workspace;
use crate::file::Fingerprint;
use crate::generate::Recipe;
use crate::rules::full_path;

pub(crate) fn open_recipe(editor: &mut Editor, path: &Path) {
    let path = full_path(path);
    let on_disk = Fingerprint::of(&path);
    let recipe = match Recipe::load(&path, editor.tab().document.map().rules()) {
        Ok(recipe) => recipe,
        Err(error) => return editor.fail("The recipe cannot be opened", error),
    };
    editor.close_welcome();
    editor.tell(format!("{} is followed: save it, and the preview changes", path.display()));
    let tab = editor.tab_mut();
    tab.document.known_files.set(&path, on_disk);
    let generator = tab.generator_mut();
    generator.take_built_in(recipe);
    generator.source.file = Some((path, on_disk));
    tab.record_recipe_changes(false);
    tab.enter(Workspace::Generate);
    tab.allow_scripts_of_recipe_file();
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
        if has_changed || have_mods_changed && generator.error.is_some() {
            read_again(editor, id, ReloadCause::FileChanged);
        }
    }
}

/// Takes the recipe in the file in place of the tuned one, as a step that can be undone.
pub(crate) fn reload_recipe(editor: &mut Editor) {
    read_again(editor, editor.tab().id, ReloadCause::UserAsked);
}

/// Unless the user has asked, a file that disagrees with their tuning is not used, and raises a question.
fn read_again(editor: &mut Editor, id: TabId, cause: ReloadCause) {
    let Some(Tab { generator: Some(generator), document, .. }) = editor.tabs.get_mut(id) else { return };
    let Some(path) = generator.file().cloned() else { return };
    let on_disk = Fingerprint::of(&path);
    let recipe = match Recipe::load(&path, editor.files.rulesets.rules_for(document.map())) {
        Ok(recipe) => recipe,
        Err(error) => {
            generator.error = Some(error);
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
    editor.tell(format!("{} was read again", path.display()));
}
