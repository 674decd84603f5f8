//! Adding a mod to a map, and telling the user when mods have been read.

use std::path::Path;

use super::undo_steps;
use crate::editor::Editor;
use crate::editor::file_name::file_name;
use crate::editor::files::rulesets::RulesReload;
use crate::error::Error;
use crate::rules::full_mod_path;
use crate::text::{self, PackPart};

pub(crate) fn add_mod(editor: &mut Editor, path: &Path) {
    let path = full_mod_path(path);
    if let Err(error) = text::file_size(&path) {
        return editor.fail("The mod cannot be opened", Error::io(&path, "read the file", &error));
    }
    if let Err(error) = PackPart::Mod.file_at(&path) {
        return editor.fail("The mod cannot be opened", error);
    }
    editor.close_welcome();
    if !editor.tab().document.map().metadata().mods.contains(&path) {
        undo_steps::edit(editor, "Add a mod", |map| map.metadata_mut().mods.push(path.clone()));
    }
    editor.tell(format!("Added the mod {}. Doline reloads it whenever its file is saved", file_name(&path)));
}

/// Loads the mods that some map has begun to name.
pub(crate) fn load_named_mods(editor: &mut Editor) {
    let warnings = editor.files.rulesets.load_named_by(&editor.tabs);
    if !warnings.is_empty() {
        editor.warn(format!("The map's mods are in use, but {}", warnings.join("; ")));
    }
}

/// Gives each map the rules of its mods as they now are, without waiting for the next frame.
pub(crate) fn use_newest_rules(editor: &mut Editor) {
    load_named_mods(editor);
    editor.files.rulesets.apply_to(&mut editor.tabs);
}

/// Returns whether the file of any mod had changed.
pub(crate) fn reload_changed_mods(editor: &mut Editor) -> bool {
    let Some(RulesReload { file, warnings }) = editor.files.rulesets.reload_changed() else { return false };
    editor.files.forget_stamp_library();
    match warnings.as_deref() {
        // The banner shows the error.
        None => editor.notice = None,
        Some(_) if editor.tabs().iter().any(|tab| tab.document.unsaved_mods().get(&file).is_some()) => {
            editor.warn(format!(
                "{} has changed on the disk, and you have unsaved changes to it. Yours stay in use, and Save will ask before it replaces the file",
                file.display()
            ));
        }
        Some([]) => editor.tell(format!("Reloaded {}", file.display())),
        Some(warnings) => {
            editor.warn(format!("Reloaded {}, but {}", file.display(), warnings.join("; ")));
        }
    }
    true
}
