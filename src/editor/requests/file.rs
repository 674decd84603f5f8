//! Requests that open, save or close something, and the answers to the questions that those raise.

use std::path::PathBuf;

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{
    chosen_files, closing, exporting, file_dialogs, importing, opening, saving, saving_stamps, switching_tabs,
};
use crate::editor::examples::Example;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::file_write::{AfterSaving, FileWrite};
use crate::editor::files::loaded_map::LoadedMap;
use crate::editor::files::outcome::NOT_OPENED;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::import_export_setup::ImportExportSetup;
use crate::error::Result;
use crate::file::Replacement;
use crate::grid::Grid;
use crate::map::Map;

pub(crate) enum FileRequest {
    /// Opens a map, a plan, a recipe, a mod, a pack, a stamp or a picture to trace, as the file's name says.
    Open(PathBuf),
    /// Shows the file that was named on the command line, which has been read already.
    ShowLoaded(Box<Result<LoadedMap>>),
    /// Starts a blank map, and closes the welcome dialog.
    NewMap(Grid),
    /// Opens an example with its first plan.
    OpenExample(Example),
    /// `is_confirmed` says that the user has agreed to replace a file of exactly this name.
    FileChosen {
        kind: FileDialogKind,
        path: PathBuf,
        is_confirmed: bool,
    },
    /// The user has agreed to replace `files`, as they were when the question was put.
    Overwrite {
        tab: TabId,
        write: FileWrite,
        files: Vec<Replacement>,
    },
    /// Closes a tab, after asking about any unsaved work.
    Close(TabId),
    SaveMapAndClose(TabId),
    CloseWithoutSaving(TabId),
    SaveRecipeAndClose(TabId),
    /// Discards the tab's unsaved recipe, and goes on closing the tab.
    DropRecipeAndClose(TabId),
    /// Carries out an import or an export that has been set up. `result` is the map of its preview.
    ApplySetup {
        setup: Box<ImportExportSetup>,
        result: Box<Map>,
    },
    /// Saves the meanings of an imported map's tiles beside that map.
    SaveMapping,
    /// Asks for the name of a pack for the mod at this index in the map's ruleset.
    PackMod(usize),
    DeleteStamp(PathBuf),
    DiscardRecoveryCopies,
    /// Keeps the open map, although its file has changed. The next save still asks before it replaces the file.
    KeepOwnVersion,
    /// Gives each open map the newest rules of the mods that it names.
    UseNewestRules,
}

impl FileRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        if matches!(self, Self::KeepOwnVersion) { Timing::InOrder } else { Timing::AfterGesture }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        match self {
            Self::Open(path) => opening::open(editor, &path),
            Self::ShowLoaded(loaded) => match *loaded {
                Ok(loaded) => opening::show_loaded(editor, loaded),
                Err(error) => editor.fail(NOT_OPENED, error),
            },
            Self::NewMap(grid) => switching_tabs::new_map(editor, grid),
            Self::OpenExample(example) => {
                let plan = example.plans().into_iter().next().map(|(_, plan)| plan);
                opening::open_example(editor, example, plan.unwrap_or_default());
            }
            Self::FileChosen { kind, path, is_confirmed } => {
                chosen_files::use_file(editor, kind, &path, is_confirmed);
            }
            Self::Overwrite { tab, write, files } => chosen_files::overwrite(editor, tab, write, &files),
            Self::Close(tab) => closing::close(editor, tab),
            Self::SaveMapAndClose(tab) => saving::save(editor, tab, AfterSaving::Close),
            Self::CloseWithoutSaving(tab) => closing::close_without_saving(editor, tab),
            Self::SaveRecipeAndClose(tab) => saving::save_recipe_and_close(editor, tab),
            Self::DropRecipeAndClose(tab) => closing::drop_recipe_and_close(editor, tab),
            Self::ApplySetup { setup, result } => importing::apply_setup(editor, *setup, *result),
            Self::SaveMapping => exporting::save_mapping(editor, editor.tab().id),
            Self::PackMod(index) => {
                let kind = FileDialogKind::Pack { tab: editor.tab().id, only_mod: Some(index) };
                file_dialogs::ask_for_file(editor, kind);
            }
            Self::DeleteStamp(path) => saving_stamps::delete_stamp(editor, &path),
            Self::DiscardRecoveryCopies => {
                if let Some(recovery) = &mut editor.files.recovery {
                    recovery.discard_recovery_copies();
                }
            }
            Self::KeepOwnVersion => editor.tab_mut().conflicts_with_file = false,
            Self::UseNewestRules => editor.files.rulesets.apply_to(&mut editor.tabs),
        }
    }
}
