//! Maps that come from other programs and go to them, and comparing and merging with a file.

mod sketch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub(crate) use sketch::{Shared, Sketch, Sketched};

use super::derived::Derived;
use super::disk::Fingerprint;
use super::files::file_name;
use super::job::Wake;
use super::{Dialog, DockTab, Document, Editor, Purpose, TabId};
use crate::error::Result;
use crate::exchange::picture::{Poster, Relief, ReliefKind, film, read_image};
use crate::exchange::{self, Notes, Opener, Stranger, has_ending};
use crate::map::{Change, Difference, Map, merge};
use crate::rules::full_path;
use crate::siege::Plan;
use crate::survey::{Heat, Overlay};
use crate::text::counted;

/// One that can be made again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Export {
    pub path: PathBuf,
    /// For a picture. A GIF takes its first layer.
    pub poster: Poster,
    pub on_every_save: bool,
}

impl Export {
    fn write(&self, map: &Map, plan: &Plan, rival: Option<&Rival>) -> Result<Notes> {
        if has_ending(&self.path, film::ENDING) {
            let layer =
                self.poster.layers.first().and_then(|id| map.layer_index(id)).unwrap_or(map.surface());
            film::save(map, plan, layer, film::USUAL_SIDE, &self.path).map(|()| Notes::new())
        } else if has_ending(&self.path, ".png") {
            self.poster
                .save(map, Rival::heat_for(&self.poster, rival, map).as_ref(), &self.path)
                .map(|()| Notes::new())
        } else {
            exchange::save(map, &self.path)
        }
    }
}

/// A file that the map is compared with.
pub(crate) struct Rival {
    pub name: String,
    map: Map,
}

impl Rival {
    fn heat(&self, difference: Difference, map: &Map) -> Heat {
        Heat::of_difference(format!("Since {}", self.name), difference, map)
    }

    fn heat_for(poster: &Poster, rival: Option<&Self>, map: &Map) -> Option<Heat> {
        rival
            .filter(|_| poster.overlay == Some(Overlay::Changes))
            .map(|rival| rival.heat(Difference::new(&rival.map, map), map))
    }
}

pub(crate) struct Changes {
    pub heat: Arc<Heat>,
    /// The first few thousand.
    pub listed: Vec<Change>,
    pub is_whole: bool,
}

impl Changes {
    fn of(map: &Map, rival: &Rival) -> Self {
        const MOST_LISTED: usize = 5000;
        let difference = Difference::new(&rival.map, map);
        let listed: Vec<_> =
            difference.others().iter().cloned().chain(difference.planes()).take(MOST_LISTED).collect();
        Self { is_whole: listed.len() < MOST_LISTED, listed, heat: Arc::new(rival.heat(difference, map)) }
    }
}

/// What a tab knows of other files.
#[derive(Default)]
pub(crate) struct Exchanges {
    /// What was last imported or exported, and what that changed, until the user puts it away.
    pub report: Option<(String, Notes)>,
    pub last_export: Option<Export>,
    /// How the next picture is drawn.
    pub poster: Poster,
    pub stranger: Option<(Arc<Stranger>, exchange::Mapping)>,
    pub rival: Option<Shared<Rival>>,
    pub changes: Derived<Changes, Shared<Rival>>,
    pub sketched: Derived<Sketched, Sketch>,
    /// That of a merge whose other side is being chosen.
    base: Option<Map>,
}

impl Exchanges {
    pub(super) fn follow(
        &mut self,
        document: &Document,
        shows_changes: bool,
        dialogs: &[Dialog],
        wake: &Wake,
    ) {
        let rival = self.rival.clone().filter(|_| shows_changes).map(|rival| (document.shown(), rival));
        self.changes.follow_if(rival, wake, |map, rival, _| Ok(Changes::of(map, &rival.0)));
        let sketch = dialogs.iter().find_map(|dialog| {
            if let Dialog::Sketch(sketch) = dialog { Some((document.map(), sketch.clone())) } else { None }
        });
        self.sketched.follow_if(sketch, wake, |map, sketch, _| sketch.drawn(map));
    }
}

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
        let on_every_save = own.exchanges.last_export.as_ref().is_some_and(|last| last.on_every_save);
        self.export(tab, Export { path: full_path(&path), poster, on_every_save });
    }

    pub(super) fn export(&mut self, tab: TabId, export: Export) {
        let Some(own) = self.index_of(tab).map(|index| &self.tabs[index]) else { return };
        let (map, plan, rival) =
            (own.document.map().clone(), own.document.plan().clone(), own.exchanges.rival.clone());
        self.start_exchange(Purpose::Picture { tab }, tab, &export.path.clone(), move || {
            let (notes, on_disk) =
                (export.write(&map, &plan, rival.as_ref().map(|it| &*it.0))?, Fingerprint::of(&export.path));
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
        self.start_exchange(Purpose::Open, tab, path, move || {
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
                tab.exchanges.last_export = Some(export);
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
