//! Exporting, and reading a picture or another copy of the map, in the background.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exchanging::{Export, Rival, Shared, Sketch};
use super::fingerprint::Fingerprint;
use super::purpose::file_name;
use super::{Dialog, DockTab, Editor, Purpose, TabId};
use crate::exchange::picture::{Poster, Relief, ReliefKind, film, read_image};
use crate::exchange::{Notes, Opener, has_ending};
use crate::map::{Map, merge};
use crate::rules::full_path;
use crate::survey::Overlay;
use crate::text::counted;

/// What a task in the background has read or written.
pub(super) enum Arrival {
    Exported(Export, Notes, Option<Fingerprint>),
    Relief(image::RgbaImage),
    Rival(Rival),
    Base(Map),
    /// With the map that it was made from, and its number of conflicts.
    Merged([Map; 2], usize),
}

impl Editor {
    pub(super) fn ask_for_picture(&mut self) {
        let tab = self.tab();
        let mut poster = Poster { overlay: tab.view.overlay, ..tab.exchanges.poster.clone() };
        poster.layers = Sketch::layers_for(poster.arrangement, tab.layer_id());
        self.dialogs.push(Dialog::Sketch(Sketch::Picture(poster, tab.exchanges.rival.clone())));
    }

    pub(super) fn export_to(&mut self, tab: TabId, path: PathBuf) {
        let Some(own) = self.index_of(tab).map(|index| &self.tabs[index]) else { return };
        let mut poster = own.exchanges.poster.clone();
        if has_ending(&path, film::ENDING) {
            poster.layers = vec![own.previewed_layer().clone()];
        }
        let path = full_path(&path);
        let on_every_save =
            own.exchanges.last_export.as_ref().is_some_and(|last| last.on_every_save && last.path == path);
        self.export(tab, Export { path, poster, on_every_save });
    }

    pub(super) fn export(&mut self, tab: TabId, export: Export) {
        let Some(own) = self.index_of(tab).map(|index| &self.tabs[index]) else { return };
        let (map, plan, rival) =
            (own.document.map().clone(), own.document.plan().clone(), own.exchanges.rival.clone());
        let pictures = [Purpose::Picture { tab }, Purpose::Film { tab }];
        let purpose = pictures
            .into_iter()
            .find(|it| it.suits(&export.path))
            .unwrap_or(Purpose::Export { tab, ending: "" });
        self.start_exchange(purpose, tab, &export.path.clone(), move |progress| {
            let (notes, on_disk) = (
                export.write(&map, &plan, rival.as_ref().map(|it| &*it.0), progress)?,
                Fingerprint::of(&export.path),
            );
            Ok(Arrival::Exported(export, notes, on_disk))
        });
    }

    /// So that Export again still works after the map has been closed.
    pub(super) fn remember_export(&mut self, index: usize) {
        if let Some((path, export)) =
            self.tabs[index].document.path.clone().zip(self.tabs[index].exchanges.last_export.clone())
        {
            self.change_preferences(|preferences| preferences.remember_export(path, export));
        }
    }

    pub(super) fn read_for(&mut self, purpose: Purpose, path: &Path) {
        let own = self.tab_mut();
        let (tab, ours, file, base) =
            (own.id, own.document.map().clone(), path.to_owned(), own.exchanges.base.take());
        self.start_exchange(Purpose::Open, tab, path, move |_| {
            let open = || Opener::new(ours.rules()).open(&file).map(|opened| opened.map);
            Ok(match (purpose, base) {
                (Purpose::Relief, _) => Arrival::Relief(read_image(&file)?),
                (Purpose::Rival, _) => Arrival::Rival(Rival { name: file_name(&file), map: open()? }),
                (Purpose::MergeTheirs, Some(base)) => {
                    let (merged, conflicts) = merge([&base, &ours, &open()?]);
                    Arrival::Merged([ours, merged], conflicts.len())
                }
                _ => Arrival::Base(open()?),
            })
        });
    }

    pub(super) fn arrive(&mut self, index: usize, arrival: Arrival) {
        if !matches!(arrival, Arrival::Exported(..)) {
            self.select_tab(index);
        }
        let tab = &mut self.tabs[index];
        match arrival {
            Arrival::Exported(export, notes, on_disk) => {
                // It is no news that we have written to the file that the map came from.
                if tab.document.path.as_ref() == Some(&export.path) {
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
                let kind = if tab.document.map().layers()[tab.layer()].is_underground() {
                    ReliefKind::Caves
                } else {
                    ReliefKind::Heights
                };
                self.dialogs.push(Dialog::Sketch(Sketch::Relief(
                    Shared(Arc::new(picture)),
                    Relief::new(kind),
                    tab.layer(),
                )));
            }
            Arrival::Rival(rival) => {
                (tab.exchanges.rival, tab.view.overlay) =
                    (Some(Shared(Arc::new(rival))), Some(Overlay::Changes));
                self.show_dock(Some(DockTab::Changes));
            }
            Arrival::Base(base) => {
                tab.exchanges.base = Some(base);
                self.ask_for_file(Purpose::MergeTheirs);
            }
            Arrival::Merged([ours, _], _) if !ours.is_copy_of(tab.document.map()) => {
                self.warn("The map changed during the merge, so nothing was merged")
            }
            Arrival::Merged([_, merged], conflicts) => {
                self.edit("Merge", |map| *map = merged);
                self.tell(format!(
                    "Merged, with {}; Undo takes it back",
                    counted(conflicts, "conflict", "conflicts")
                ));
                (conflicts > 0).then(|| self.show_dock(Some(DockTab::Problems)));
            }
        }
    }

    /// The map must be that of the sketch as it is now.
    pub fn take_sketch(&mut self, sketch: &Sketch, map: Map) {
        match sketch {
            Sketch::Picture(poster, _) => {
                self.tab_mut().exchanges.poster = poster.clone();
                self.ask_for_file(Purpose::Picture { tab: self.tab().id });
            }
            Sketch::Relief(..) => self.edit("Import a picture", |old| *old = map),
            Sketch::Tiles(stranger, mapping) => {
                self.edit("Change the tiles’ meanings", |old| *old = map);
                self.tab_mut().exchanges.stranger = Some((Arc::clone(&stranger.0), mapping.clone()));
            }
        }
    }

    pub(super) fn ask_about_tiles(&mut self) {
        let sketch = self
            .tab()
            .exchanges
            .stranger
            .clone()
            .map(|(stranger, mapping)| Sketch::Tiles(Shared(stranger), mapping));
        self.dialogs.extend(sketch.map(Dialog::Sketch));
    }

    pub fn keep_mapping(&mut self) {
        let Some((stranger, mapping)) = &self.tab().exchanges.stranger else { return };
        match stranger.save(mapping, &stranger.file) {
            Ok(()) => self.tell(format!("Kept in {}, for the next time", stranger.file.display())),
            Err(error) => self.fail("The mapping was not saved", error),
        }
    }
}
