//! Reading or writing the file that the user has chosen in a dialog.

use std::path::Path;

use super::{
    balancing, exporting, importing, mods, opening, packing, recipes, ruleset_edits, saving, scripts,
    tickets, writing,
};
use crate::editor::Editor;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::FileWrite;
use crate::editor::tab_id::TabId;
use crate::file::{Fingerprint, Replacement};
use crate::text::pack;

/// `is_confirmed` says that the user has agreed to replace a file of exactly the `chosen` name.
pub(crate) fn use_file(editor: &mut Editor, kind: FileDialogKind, chosen: &Path, is_confirmed: bool) {
    let path = kind.with_extension_added(chosen);
    let is_confirmed = is_confirmed && path == chosen;
    let (tab, write) = match kind {
        FileDialogKind::Mod if pack::is_pack(&path) => return mods::add_mod(editor, &path),
        FileDialogKind::Recipe if pack::is_pack(&path) => return recipes::open_recipe(editor, &path),
        FileDialogKind::Open
        | FileDialogKind::Import
        | FileDialogKind::Trace
        | FileDialogKind::Recipe
        | FileDialogKind::Mod => {
            return opening::open(editor, &path);
        }
        FileDialogKind::EntryPicture => return ruleset_edits::set_picture(editor, &path),
        FileDialogKind::Script => return scripts::open_script(editor, &path),
        FileDialogKind::NamedFile { tab, kind } => return recipes::attach_file(editor, tab, kind, &path),
        FileDialogKind::Relief => return importing::import_picture(editor, &path),
        FileDialogKind::CompareWith => return importing::compare_with(editor, &path),
        FileDialogKind::MergeBase => return importing::read_merge_base(editor, &path),
        FileDialogKind::MergeTheirs => return importing::merge_with(editor, &path),
        FileDialogKind::SaveMap { tab, after } => (tab, FileWrite::Map { path, after }),
        FileDialogKind::SaveRecipe { tab, after } => (tab, FileWrite::Recipe { path, after }),
        FileDialogKind::SavePlan { tab } => (tab, FileWrite::Plan(path)),
        FileDialogKind::Rules { tab } => (tab, FileWrite::Rules(path)),
        FileDialogKind::Sweep { tab } => (tab, FileWrite::Sweep(path)),
        FileDialogKind::Log { tab } => (tab, FileWrite::Log(path)),
        FileDialogKind::Report { tab } => (tab, FileWrite::Report(path)),
        FileDialogKind::Ticket { tab } => (tab, FileWrite::Ticket(path)),
        FileDialogKind::Pack { tab, only_mod: None } => (tab, FileWrite::Pack { path, only_mod: None }),
        FileDialogKind::Pack { tab, only_mod: Some(index) } => {
            let applied = editor.tabs.get(tab).and_then(|tab| tab.document.map().rules().mods.get(index));
            let Some(applied) = applied else { return };
            (tab, FileWrite::Pack { path, only_mod: Some(applied.path.clone()) })
        }
        FileDialogKind::Picture { tab }
        | FileDialogKind::Animation { tab }
        | FileDialogKind::Export { tab, .. } => {
            let Some(exported) = editor.tabs.get(tab) else { return };
            (tab, FileWrite::Export(exporting::export_settings(exported, &path)))
        }
    };
    let path = write.path().to_owned();
    match Fingerprint::of(&path).map(|state| Replacement { path, state, has_changed: false }) {
        Some(file) if !is_confirmed => writing::ask_to_replace(editor, tab, write, vec![file]),
        existing => overwrite(editor, tab, write, existing.as_slice()),
    }
}

/// Carries out `write`. The user has agreed to replace `files`, as they were when the question was put.
pub(crate) fn overwrite(editor: &mut Editor, id: TabId, write: FileWrite, files: &[Replacement]) {
    let Some(tab) = editor.tabs.get(id) else { return };
    for file in files {
        tab.document.known_files.set(&file.path, Some(file.state));
    }
    match write {
        FileWrite::Map { path, after } => saving::save_map(editor, id, path, after),
        FileWrite::Plan(path) => saving::save_plan(editor, id, &path),
        FileWrite::Recipe { path, after } => saving::save_recipe(editor, id, path, after),
        FileWrite::Export(export) => exporting::export(editor, id, export),
        FileWrite::Rules(path) => exporting::export_rules(editor, id, path),
        FileWrite::Sweep(path) => balancing::export_sweep(editor, id, path),
        FileWrite::Log(path) => exporting::export_log(editor, id, path),
        FileWrite::Report(path) => exporting::export_report(editor, id, path),
        FileWrite::Ticket(path) => tickets::save(editor, id, path),
        FileWrite::Pack { path, only_mod } => packing::pack(editor, id, path, only_mod),
        FileWrite::Mapping(_) => exporting::save_mapping(editor, id),
    }
}
