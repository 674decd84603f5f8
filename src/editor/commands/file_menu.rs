//! The functions of the File menu's commands.

use super::command_info::{CommandInfo, command};
use super::{menu_groups as group, preview_menu};
use crate::editor::Editor;
use crate::editor::actions::{exporting, file_dialogs};
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::AfterSaving;

/// One extension of each format that the Export menu offers, with the command's label and help.
const EXPORTS: [(&str, &str, &str); 5] = [
    (
        ".tmx",
        "Export to Tiled…",
        "Write a map and a tileset for the Tiled editor. Doline can import them again without loss.",
    ),
    (".sav", "Export to Freeciv…", "Write the surface as a Freeciv scenario."),
    (".json", "Export as JSON…", "Write the whole map for a game or a script to read."),
    (".csv", "Export as CSV…", "Write CSV files: a grid of ids for each plane, and a table of the objects."),
    (
        ".glb",
        "Export as glTF…",
        "Write the map as a 3D model, with a node for each layer, for Blender or a game engine.",
    ),
];

pub(super) fn export_extensions() -> impl Iterator<Item = &'static str> {
    EXPORTS.into_iter().map(|(extension, ..)| extension)
}

pub(super) fn export(extension: &'static str) -> CommandInfo {
    let (_, label, help) = EXPORTS.into_iter().find(|(other, ..)| *other == extension).unwrap_or_default();
    let run = move |editor: &mut Editor| {
        file_dialogs::ask_for_file(editor, FileDialogKind::Export { tab: editor.tab().id, extension });
    };
    command(group::EXPORT, label, run).help(help)
}

pub(super) fn save_as(editor: &mut Editor) {
    file_dialogs::ask_for_file(
        editor,
        FileDialogKind::SaveMap { tab: editor.tab().id, after: AfterSaving::KeepOpen },
    );
}

pub(super) fn export_rules(editor: &mut Editor) {
    file_dialogs::ask_for_file(editor, FileDialogKind::Rules { tab: editor.tab().id });
}

pub(super) fn export_animation(editor: &mut Editor) {
    file_dialogs::ask_for_file(editor, FileDialogKind::Animation { tab: editor.tab().id });
}

pub(super) fn export_log(editor: &mut Editor) {
    file_dialogs::ask_for_file(editor, FileDialogKind::Log { tab: editor.tab().id });
}

pub(super) fn export_report(editor: &mut Editor) {
    file_dialogs::ask_for_file(editor, FileDialogKind::Report { tab: editor.tab().id });
}

pub(super) fn export_again(editor: &mut Editor) {
    if let Some(export) = editor.tab().import_export.last_export.clone() {
        exporting::export(editor, editor.tab().id, export);
    }
}

pub(super) fn toggle_export_on_save(editor: &mut Editor) {
    if let Some(export) = &mut editor.tab_mut().import_export.last_export {
        export.on_every_save ^= true;
    }
    exporting::remember_export(editor, editor.tab().id);
}

pub(super) fn exports_on_save(editor: &Editor) -> bool {
    editor.tab().import_export.last_export.as_ref().is_some_and(|export| export.on_every_save)
}

pub(super) fn toggle_defaults(editor: &mut Editor) {
    editor.preferences.change(|preferences| preferences.export_options.defaults ^= true);
}

pub(super) fn toggle_engine_names(editor: &mut Editor) {
    editor.preferences.change(|preferences| preferences.export_options.engine_names ^= true);
}

pub(super) fn no_plan_to_save(editor: &Editor) -> Option<&'static str> {
    if editor.tab().document.plan().expect.is_empty() { preview_menu::plan_is_empty(editor) } else { None }
}

pub(super) fn no_foreign_tiles(editor: &Editor) -> Option<&'static str> {
    editor
        .tab()
        .import_export
        .foreign_tiles
        .is_none()
        .then_some("This works only on a map that was imported from Tiled with its own tileset")
}

pub(super) fn never_exported(editor: &Editor) -> Option<&'static str> {
    editor.tab().import_export.last_export.is_none().then_some("The map has not been exported yet")
}

pub(super) fn no_file(editor: &Editor) -> Option<&'static str> {
    editor.tab().document.path.is_none().then_some("The map has not been saved to a file yet")
}

pub(super) fn nothing_to_restore(editor: &Editor) -> Option<&'static str> {
    editor.recovery_copies().is_empty().then_some("There is no unsaved work to restore")
}
