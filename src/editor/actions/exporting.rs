//! Exporting, and reading a picture or another copy of the map, in the background.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::opening::{Arrival, FileOutcome};
use crate::editor::Editor;
use crate::editor::dialog::{Dialog, WriteRequest};
use crate::editor::files::file_dialog_kind::{FileDialogKind, file_name};
use crate::editor::focus::DockTab;
use crate::editor::shared::Shared;
use crate::editor::tabs::exchanges::{ComparedMap, Export};
use crate::editor::tabs::import_export_setup::ImportExportSetup;
use crate::exchange::picture::{Poster, Relief, ReliefKind, ReliefPicture, siege_animation};
use crate::exchange::siege_report::{self, PlanSource};
use crate::exchange::{Opener, has_extension, mods, siege_log};
use crate::map::{Map, checked_merge};
use crate::rules::full_path;
use crate::siege::Timeline;
use crate::survey::Overlay;
use crate::text::counted;

impl Editor {
    pub fn ask_for_picture(&mut self) {
        let tab = self.tab();
        let mut poster = Poster { overlay: tab.view.overlay, ..tab.exchanges.poster.clone() };
        poster.layers = ImportExportSetup::layers_for(poster.arrangement, tab.layer_id());
        self.dialogs.push(Dialog::ImportExport(ImportExportSetup::Picture(
            poster,
            tab.exchanges.compared_map.clone(),
        )));
    }

    /// The export that a tab's settings give for the file at `path`.
    pub fn export_to(&self, index: usize, path: &Path) -> Export {
        let tab = &self.tabs[index];
        let mut poster = tab.exchanges.poster.clone();
        if has_extension(path, siege_animation::EXTENSION) {
            poster.layers = vec![tab.previewed_layer().clone()];
        }
        let path = full_path(path);
        let on_every_save =
            tab.exchanges.last_export.as_ref().is_some_and(|last| last.on_every_save && last.path == path);
        Export { path, poster, on_every_save }
    }

    pub fn export(&mut self, index: usize, export: Export) {
        let tab = &self.tabs[index];
        let (id, map, plan) = (tab.id, tab.document.map().clone(), tab.document.plan().clone());
        let (rival, options) = (tab.exchanges.compared_map.clone(), self.preferences.export_options);
        self.start_writing(index, WriteRequest::Export(export.clone()), move |progress, outputs| {
            let notes =
                export.write(&map, &plan, rival.as_ref().map(|it| &*it.0), options, progress, outputs)?;
            Ok(FileOutcome::Exchange(id, Box::new(Arrival::Exported(export, notes))))
        });
    }

    pub fn export_log(&mut self, index: usize, path: PathBuf) {
        let document = &self.tabs[index].document;
        let (map, plan) = (document.map().clone(), document.plan().clone());
        self.start_writing(index, WriteRequest::Log(path.clone()), move |progress, outputs| {
            siege_log::save(&Timeline::play_to(&map, &plan, 0, progress)?, &plan, &path, outputs)?;
            Ok(FileOutcome::Written(format!("Exported {}", path.display())))
        });
    }

    pub fn export_report(&mut self, index: usize, path: PathBuf) {
        let document = &self.tabs[index].document;
        let (map, plan) = (document.map().clone(), document.plan().clone());
        let source = match &document.plan_file {
            _ if document.path.is_none() || document.is_map_modified() => PlanSource::UnsavedMap,
            Some(saved) if saved.plan == plan => PlanSource::File(saved.path.clone()),
            _ => PlanSource::UnsavedPlan,
        };
        self.start_writing(index, WriteRequest::Report(path.clone()), move |progress, outputs| {
            siege_report::save(&map, &plan, &source, &path, progress, outputs)?;
            let caution = source.caution().map(|caution| format!(". {caution}")).unwrap_or_default();
            Ok(FileOutcome::Written(format!("Exported {}{caution}", path.display())))
        });
    }

    /// So that Export again still works after the map has been closed.
    pub fn remember_export(&mut self, index: usize) {
        if let Some((path, export)) =
            self.tabs[index].document.path.clone().zip(self.tabs[index].exchanges.last_export.clone())
        {
            let known_files = self.tabs[index].document.known_files.clone();
            self.change_preferences(|preferences| preferences.remember_export(path, export, &known_files));
        }
    }

    pub fn read_for(&mut self, purpose: FileDialogKind, path: &Path) {
        let own = self.tab_mut();
        let (tab, ours, file, base) =
            (own.id, own.document.map().clone(), path.to_owned(), own.exchanges.merge_base.take());
        let (own_file, rules) = (own.document.path.clone(), Arc::clone(&self.rules));
        self.start_exchange(FileDialogKind::Open, tab, path, move |_| {
            let open = || {
                let mut other = Opener::new(&rules).open(&file)?.map;
                if let Some(own_file) = &own_file {
                    mods::unify_paths(&mut other, &file, &ours, own_file);
                }
                Ok::<_, crate::error::Error>(other)
            };
            Ok(match (purpose, base) {
                (FileDialogKind::Relief, _) => Arrival::Relief(ReliefPicture::read(&file)?),
                (FileDialogKind::CompareWith, _) => {
                    Arrival::ComparedMap(ComparedMap { name: file_name(&file), map: open()? })
                }
                (FileDialogKind::MergeTheirs, Some(base)) => {
                    let (merged, conflicts) = checked_merge([&base, &ours, &open()?])?;
                    Arrival::Merged([ours, merged], conflicts.len())
                }
                _ => Arrival::Base(open()?),
            })
        });
    }

    pub fn arrive(&mut self, index: usize, arrival: Arrival) {
        if !matches!(arrival, Arrival::Exported(..)) {
            self.select_tab(index);
        }
        let tab = &mut self.tabs[index];
        match arrival {
            Arrival::Exported(export, notes) => {
                // It is no news that we have written to the file that the map came from.
                if tab.document.path.as_ref() == Some(&export.path) {
                    let on_disk = tab.document.known_files.get(&export.path);
                    (tab.document.on_disk, tab.seen_on_disk) = (on_disk, on_disk);
                }
                let (text, is_new) = (
                    format!("Exported {}", export.path.display()),
                    tab.exchanges.last_export.as_ref() != Some(&export),
                );
                tab.exchanges.report = (is_new && !notes.is_empty())
                    .then(|| (format!("Exported {}", file_name(&export.path)), notes));
                // One that follows every save is not put out by a picture made in passing.
                let standing = tab
                    .exchanges
                    .last_export
                    .take()
                    .filter(|last| last.on_every_save && last.path != export.path);
                tab.exchanges.last_export = standing.or(Some(export));
                self.remember_export(index);
                self.tell(text);
            }
            Arrival::Relief(picture) => {
                let kind = if tab.document.map().layer(tab.layer()).is_underground() {
                    ReliefKind::Caves
                } else {
                    ReliefKind::Heights
                };
                self.dialogs.push(Dialog::ImportExport(ImportExportSetup::Relief(
                    Shared(Arc::new(picture)),
                    Relief::new(kind),
                    tab.layer(),
                )));
            }
            Arrival::ComparedMap(rival) => {
                (tab.exchanges.compared_map, tab.view.overlay) =
                    (Some(Shared(Arc::new(rival))), Some(Overlay::Changes));
                self.show_dock(Some(DockTab::Changes));
            }
            Arrival::Base(base) => {
                tab.exchanges.merge_base = Some(base);
                self.ask_for_file(FileDialogKind::MergeTheirs);
            }
            Arrival::Merged([ours, _], _) if !ours.is_copy_of(tab.document.map()) => {
                self.warn("The map changed during the merge, so nothing was merged")
            }
            Arrival::Merged([_, merged], conflicts) => {
                let comments = merged.comments.clone();
                if !self.edit("Merge", |map| *map = merged) {
                    return;
                }
                self.tab_mut().document.set_comments(comments);
                self.tell(format!(
                    "Merged, with {}; Undo takes it back",
                    counted(conflicts, "conflict", "conflicts")
                ));
                (conflicts > 0).then(|| self.show_dock(Some(DockTab::Problems)));
            }
        }
    }

    /// The map must be that of the sketch as it is now.
    pub fn take_sketch(&mut self, sketch: &ImportExportSetup, map: Map) {
        match sketch {
            ImportExportSetup::Picture(poster, _) => {
                self.tab_mut().exchanges.poster = poster.clone();
                self.ask_for_file(FileDialogKind::Picture { tab: self.tab().id });
            }
            ImportExportSetup::Relief(..) => {
                self.edit("Import a picture", |old| *old = map);
            }
            ImportExportSetup::Tiles(stranger, mapping) => {
                if self.edit("Change the tiles’ meanings", |old| *old = map) {
                    self.tab_mut().exchanges.foreign_tiles = Some((Arc::clone(&stranger.0), mapping.clone()));
                }
            }
        }
    }

    pub fn ask_about_tiles(&mut self) {
        let sketch = self
            .tab()
            .exchanges
            .foreign_tiles
            .clone()
            .map(|(stranger, mapping)| ImportExportSetup::Tiles(Shared(stranger), mapping));
        self.dialogs.extend(sketch.map(Dialog::ImportExport));
    }

    pub fn keep_mapping(&mut self) {
        self.save_mapping(self.current);
    }

    pub fn save_mapping(&mut self, index: usize) {
        let Some((stranger, mapping)) = self.tabs[index].exchanges.foreign_tiles.clone() else { return };
        self.start_writing(index, WriteRequest::Mapping(stranger.file.clone()), move |_, outputs| {
            stranger.save(&mapping, &stranger.file, outputs)?;
            Ok(FileOutcome::Written(format!("Kept in {}, for the next time", stranger.file.display())))
        });
    }
}
