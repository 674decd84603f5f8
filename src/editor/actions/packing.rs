//! Packing the map, or one of its mods, in the background.

use std::path::PathBuf;

use super::{file_dialogs, writing};
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::FileWrite;
use crate::editor::files::outcome::FileOutcome;
use crate::editor::tab_id::TabId;
use crate::exchange::pack::{self, PackSource};
use crate::text::counted;

pub(crate) fn ask_to_pack_map(editor: &mut Editor) {
    file_dialogs::ask_for_file(editor, FileDialogKind::Pack { tab: editor.tab().id, only_mod: None });
}

/// Asks for the pack's name if it is clear which mod is meant. Otherwise the Mods dialog lets the user choose.
pub(crate) fn ask_to_pack_mod(editor: &mut Editor) {
    let mods = &editor.tab().document.map().rules().mods;
    let listed: Vec<_> = (0..mods.len()).filter(|index| mods[*index].is_listed).collect();
    if let [index] = listed[..] {
        file_dialogs::ask_for_file(
            editor,
            FileDialogKind::Pack { tab: editor.tab().id, only_mod: Some(index) },
        );
    } else {
        editor.dialogs.push(Dialog::Mods);
    }
}

pub(crate) fn no_mod_in_use(editor: &Editor) -> Option<&'static str> {
    editor
        .tab()
        .document
        .map()
        .rules()
        .mods
        .is_empty()
        .then_some("Only a mod that the map uses can be packed. Add one from the Map menu")
}

/// Packs `only_mod` if it is given, and otherwise the map and the plan as they are now, saved or not.
pub(crate) fn pack(editor: &mut Editor, id: TabId, path: PathBuf, only_mod: Option<PathBuf>) {
    let Some(tab) = editor.tabs.get(id) else { return };
    let map = tab.document.map().clone();
    let name = tab.document.name();
    let has_plan = tab.document.plan_file.is_some() || tab.has_scratch_plan();
    let plan = has_plan.then(|| tab.document.plan().clone());
    let write = FileWrite::Pack { path: path.clone(), only_mod: only_mod.clone() };
    writing::start_writing(editor, id, write, move |_, outputs| {
        let source = match &only_mod {
            Some(file) => PackSource::EditedMod(file, &map.rules().drafts),
            None => PackSource::Map { map: &map, plan: plan.as_ref(), name: &name },
        };
        let files = counted(pack::write(source, &path, outputs)?.len(), "file", "files");
        Ok(FileOutcome::Written(format!("Packed {files} into {}", path.display())))
    });
}
