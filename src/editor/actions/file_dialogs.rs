//! Asking the user for a file, and doing what it was chosen for.

use std::path::Path;

use crate::editor::Editor;
use crate::editor::dialog::{Dialog, WriteRequest};
use crate::editor::files::file_dialog_kind::{FileDialogKind, file_name};
use crate::editor::focus::TabId;
use crate::file::{Fingerprint, Replacement};
use crate::rules::full_path;

impl Editor {
    pub fn ask_for_file(&mut self, purpose: FileDialogKind) {
        let document = &self.tab().document;
        let own = document.own_path();
        let recipe = self
            .tab()
            .generator
            .as_ref()
            .and_then(|it| it.file())
            .filter(|file| purpose.suits(file) && purpose != FileDialogKind::Open);
        let near = recipe
            .or(own)
            .or_else(|| {
                self.preferences.recent.iter().find(|path| {
                    FileDialogKind::SaveMap { tab: self.tab().id, then_close: false }.suits(path)
                })
            })
            .and_then(|path| path.parent());
        let folder =
            near.filter(|folder| folder.is_dir()).map_or_else(|| full_path(Path::new(".")), Path::to_owned);
        let name = match (purpose, own) {
            _ if purpose.reads() => String::new(),
            (FileDialogKind::SaveRecipe { .. }, _) if let Some(file) = recipe => file_name(file),
            (FileDialogKind::SaveMap { .. }, Some(path)) => file_name(path),
            _ => document.name().replace(['/', '\\', ':'], "-") + purpose.extensions()[0],
        };
        self.dialogs.push(Dialog::ChooseFile { purpose, folder, name });
    }

    /// A plan names its map's file, so a map that no file holds is saved first.
    pub fn ask_for_plan_file(&mut self) {
        let (tab, document) = (self.tab().id, &self.tab().document);
        let is_in_a_file = document.path.is_some() && !document.is_map_modified();
        if is_in_a_file || document.own_path().is_some() {
            self.ask_for_file(FileDialogKind::SavePlan { tab });
        } else {
            self.plan_awaits = Some(tab);
            self.tell("A plan names its map’s file, so the map is saved first");
            self.ask_for_file(FileDialogKind::SaveMap { tab, then_close: false });
        }
    }

    /// `confirmed` says that the user has agreed to replace a file of exactly this name.
    pub fn file_chosen(&mut self, purpose: FileDialogKind, chosen: &Path, confirmed: bool) {
        let path = purpose.completed(chosen);
        let is_confirmed = confirmed && path == chosen;
        let (tab, request) = match purpose {
            FileDialogKind::Open
            | FileDialogKind::Import
            | FileDialogKind::Trace
            | FileDialogKind::Recipe
            | FileDialogKind::Mod => {
                return self.open(&path);
            }
            FileDialogKind::Relief
            | FileDialogKind::CompareWith
            | FileDialogKind::MergeBase
            | FileDialogKind::MergeTheirs => {
                return self.read_for(purpose, &path);
            }
            FileDialogKind::SaveMap { tab, then_close } => (tab, WriteRequest::Map { path, then_close }),
            FileDialogKind::SaveRecipe { tab, then_close } => {
                (tab, WriteRequest::Recipe { path, then_close })
            }
            FileDialogKind::SavePlan { tab } => (tab, WriteRequest::Plan(path)),
            FileDialogKind::Log { tab } => (tab, WriteRequest::Log(path)),
            FileDialogKind::Report { tab } => (tab, WriteRequest::Report(path)),
            FileDialogKind::Picture { tab }
            | FileDialogKind::Animation { tab }
            | FileDialogKind::Export { tab, .. } => {
                let Some(index) = self.index_of(tab) else { return };
                (tab, WriteRequest::Export(self.export_to(index, &path)))
            }
        };
        let path = request.path().to_owned();
        let existing = Fingerprint::of(&path).map(|state| Replacement { path, state, has_changed: false });
        match existing {
            Some(file) if !is_confirmed => self.ask_to_replace(tab, request, vec![file]),
            _ => self.write_over(tab, request, existing.as_slice()),
        }
    }

    /// Carries out `request`. The user has agreed to replace `files`, as they were when the question was put.
    pub fn write_over(&mut self, tab: TabId, request: WriteRequest, files: &[Replacement]) {
        let Some(index) = self.index_of(tab) else { return };
        for file in files {
            self.tabs[index].document.known_files.set(&file.path, Some(file.state));
        }
        match request {
            WriteRequest::Map { path, then_close } => self.save_map(index, path, then_close),
            WriteRequest::Plan(path) => self.save_plan(index, path),
            WriteRequest::Recipe { path, then_close } => self.save_recipe(index, path, then_close),
            WriteRequest::Export(export) => self.export(index, export),
            WriteRequest::Log(path) => self.export_log(index, path),
            WriteRequest::Report(path) => self.export_report(index, path),
            WriteRequest::Mapping(_) => self.save_mapping(index),
        }
    }
}
