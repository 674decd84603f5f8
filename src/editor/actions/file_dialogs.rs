//! Asking the user for a file, with a folder and a name to begin from.

use std::path::{Path, PathBuf};

use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::file_name::file_name;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::AfterSaving;
use crate::rules::full_path;
use crate::text::pack;

pub(crate) fn ask_for_file(editor: &mut Editor, kind: FileDialogKind) {
    let tab = editor.tab();
    let is_for_recipe = matches!(kind, FileDialogKind::NamedFile { .. });
    let recipe_file =
        tab.recipe_file().filter(|file| is_for_recipe || (kind.suits(file) && kind != FileDialogKind::Open));
    let map_file = tab.document.own_path();
    let save_map = FileDialogKind::SaveMap { tab: tab.id, after: AfterSaving::KeepOpen };
    let recent_map = editor.preferences().recent.iter().find(|path| save_map.suits(path));
    let opened_pack = tab.document.path.as_deref().and_then(pack::containing);
    let nearest_file =
        recipe_file.or(map_file).map(PathBuf::as_path).or(opened_pack).or(recent_map.map(PathBuf::as_path));
    let folder = match nearest_file.and_then(Path::parent) {
        Some(folder) if folder.is_dir() => folder.to_owned(),
        Some(_) | None => full_path(Path::new(".")),
    };
    let name = if kind.reads() {
        String::new()
    } else if let (FileDialogKind::SaveRecipe { .. }, Some(file)) = (kind, recipe_file) {
        file_name(file)
    } else if let (FileDialogKind::SaveMap { .. }, Some(file)) = (kind, map_file) {
        file_name(file)
    } else if let FileDialogKind::Pack { only_mod: Some(index), .. } = kind
        && let Some(applied) = tab.document.map().rules().mods.get(index)
    {
        file_name(&applied.file).split('.').next().unwrap_or_default().to_owned() + pack::EXTENSION
    } else {
        let is_ticket = matches!(kind, FileDialogKind::Ticket { .. });
        let beat = tab.siege.preview.beat_in_view(&tab.document).filter(|_| is_ticket);
        let suffix = beat.map(|beat| format!("-beat-{beat}")).unwrap_or_default();
        tab.document.name().replace(['/', '\\', ':'], "-") + &suffix + kind.extensions()[0]
    };
    editor.dialogs.push(Dialog::ChooseFile { purpose: kind, folder, name });
}

/// A plan names its map's file, so a map that no file holds is saved first.
pub(crate) fn ask_for_plan_file(editor: &mut Editor) {
    let tab = editor.tab().id;
    let document = &editor.tab().document;
    let is_in_a_file = document.path.is_some() && !document.is_map_modified();
    if is_in_a_file || document.own_path().is_some() {
        ask_for_file(editor, FileDialogKind::SavePlan { tab });
    } else {
        editor.files.plan_awaiting_map = Some(tab);
        editor.tell("Save the map first: a siege plan refers to its map by file name");
        ask_for_file(editor, FileDialogKind::SaveMap { tab, after: AfterSaving::KeepOpen });
    }
}
