//! Work on files, and opening them. It runs on a snapshot, and a failure leaves every open map as it was.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stamps;
use crate::editor::Editor;
use crate::editor::dialog::{Dialog, WriteRequest};
use crate::editor::document::Document;
use crate::editor::document::history::Revision;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::files::file_dialog_kind::{FileDialogKind, file_name};
use crate::editor::files::recovery::RecoveryCopy;
use crate::editor::focus::TabId;
use crate::editor::jobs::{Job, JobKind};
use crate::editor::tabs::exchanges::{ComparedMap, Export};
use crate::editor::tabs::tab::Tab;
use crate::editor::tabs::view_settings::Tracing;
use crate::error::{Error, Result};
use crate::exchange::{ForeignTiles, Notes, Opener, has_extension};
use crate::file::{Fingerprint, Replacement};
use crate::generate::Recipe;
use crate::map::{Map, Stamp};
use crate::progress::Progress;
use crate::rules::full_path;
use crate::siege::PlanFile;

/// A map that was read, with its plan if it was the plan that was asked for.
pub(crate) struct LoadedMap {
    document: Document,
    notes: Notes,
    stranger: Option<Arc<ForeignTiles>>,
}

impl LoadedMap {
    pub fn read(path: &Path, opener: &Opener) -> Result<Self> {
        let plan_file = has_extension(path, PlanFile::EXTENSION).then(|| PlanFile::read(path)).transpose()?;
        let map_path = plan_file.as_ref().map_or(path, |file| &file.map).to_owned();
        let on_disk = Fingerprint::of(&map_path);
        let opened = opener.open(&map_path)?;
        let plan = plan_file.map(PlanFile::for_editor).transpose()?;
        let mut document = Document::new(opened.map, plan.clone().unwrap_or_default());
        if let Some(stranger) = &opened.foreign_tiles {
            document.known_files.set(&stranger.file, Fingerprint::of(&stranger.file));
        }
        (document.path, document.on_disk) = (Some(full_path(&map_path)), on_disk);
        document.plan_file = plan.map(|plan| SavedPlan::new(path, &map_path, plan));
        document.is_imported = opened.is_imported;
        Ok(Self { document, notes: opened.notes, stranger: opened.foreign_tiles })
    }
}

/// The parts of a tab's work that a save writes.
pub(crate) struct Saved {
    pub tab: TabId,
    pub map: Option<(PathBuf, Revision)>,
    pub plan: Option<SavedPlan>,
    pub recipe: Option<(PathBuf, Recipe)>,
    /// What the files could not carry.
    pub notes: Notes,
    /// Why a plan or a recipe that was to be saved beside the map was left out.
    pub failures: Vec<Error>,
    pub then_close: bool,
}

/// What a task in the background has read or written.
pub(crate) enum Arrival {
    Exported(Export, Notes),
    Relief(crate::exchange::picture::ReliefPicture),
    ComparedMap(ComparedMap),
    Base(Map),
    /// With the map that it was made from, and its number of conflicts.
    Merged([Map; 2], usize),
}

pub(crate) enum FileOutcome {
    Opened(Box<LoadedMap>),
    Saved(Box<Saved>),
    /// A file was written, and this is the message for the user.
    Written(String),
    /// Nothing was written, because the user must first agree to replace the files.
    Unconfirmed {
        tab: TabId,
        request: WriteRequest,
        files: Vec<Replacement>,
    },
    Exchange(TabId, Box<Arrival>),
    /// `asked` says that the user chose it over changes of their own.
    Reloaded {
        tab: TabId,
        read: Result<Box<LoadedMap>>,
        asked: bool,
    },
    Restored {
        document: Box<Document>,
        copy: Box<RecoveryCopy>,
    },
    Stamp(Stamp),
    Tracing(TabId, Tracing),
}

pub(crate) struct Task {
    pub purpose: FileDialogKind,
    job: Job<FileOutcome>,
}

impl Editor {
    pub fn cancel_opening(&mut self) {
        self.tasks.retain(|task| !task.purpose.reads());
    }

    pub fn start(
        &mut self,
        purpose: FileDialogKind,
        path: &Path,
        work: impl FnOnce(&Progress) -> Result<FileOutcome> + Send + 'static,
    ) {
        let label = format!("{} {}", if purpose.reads() { "Opening" } else { "Saving" }, file_name(path));
        // Writes take turns, so that an older snapshot never lands on top of a newer one.
        let earlier = (!purpose.reads()).then(|| {
            let (done, next) = std::sync::mpsc::channel::<()>();
            (self.last_write.replace(next), done)
        });
        let can_be_stopped = purpose.reads()
            || matches!(
                purpose,
                FileDialogKind::Picture { .. }
                    | FileDialogKind::Animation { .. }
                    | FileDialogKind::Report { .. }
            );
        let kind = if can_be_stopped { JobKind::File } else { JobKind::Saving };
        let job = self.jobs.starter(kind).with_label(label).start(move |progress| {
            let _done = earlier.map(|(earlier, done)| (earlier.map(|write| write.recv()), done));
            work(progress)
        });
        self.tasks.push(Task { purpose, job });
    }

    pub fn start_exchange(
        &mut self,
        purpose: FileDialogKind,
        tab: TabId,
        path: &Path,
        work: impl FnOnce(&Progress) -> Result<Arrival> + Send + 'static,
    ) {
        self.start(purpose, path, move |progress| Ok(FileOutcome::Exchange(tab, Box::new(work(progress)?))));
    }

    /// A map, a plan, a recipe, a mod, a stamp or a picture to trace, by its name.
    pub fn open(&mut self, path: &Path) {
        if FileDialogKind::Recipe.suits(path) {
            return self.open_recipe(path);
        } else if FileDialogKind::Mod.suits(path) {
            return self.add_mod(path);
        }
        let (owned, rules, tab) = (path.to_owned(), Arc::clone(&self.rules), self.tab().id);
        let home = self.home.clone();
        self.start(FileDialogKind::Open, path, move |_| match &owned {
            path if FileDialogKind::Trace.suits(path) => {
                Ok(FileOutcome::Tracing(tab, Tracing::read(path, home.as_deref())?))
            }
            path if has_extension(path, stamps::EXTENSION) => {
                Ok(FileOutcome::Stamp(stamps::read(path, &rules)?))
            }
            path => Ok(FileOutcome::Opened(Box::new(LoadedMap::read(path, &Opener::new(&rules))?))),
        });
    }

    pub fn reload(&mut self, tab: TabId, asked: bool) {
        let Some(path) = self.index_of(tab).and_then(|index| self.tabs[index].document.path.clone()) else {
            return;
        };
        let rules = Arc::clone(&self.rules);
        let known = self.index_of(tab).and_then(|index| self.tabs[index].exchanges.foreign_tiles.clone());
        self.start(FileDialogKind::Open, &path.clone(), move |_| {
            let mapping =
                known.as_ref().map(|(stranger, _)| stranger.file.clone()).filter(|file| file.is_file());
            let read = LoadedMap::read(&path, &Opener { rules, mapping });
            Ok(FileOutcome::Reloaded { tab, read: read.map(Box::new), asked })
        });
    }

    /// It is an undo step, so that not even this loses anything.
    fn take_reloaded(
        &mut self,
        index: usize,
        LoadedMap { document: read, stranger, .. }: LoadedMap,
        asked: bool,
    ) {
        self.end_gesture();
        let tab = &mut self.tabs[index];
        (tab.seen_on_disk, tab.conflicts) = (read.on_disk, !asked && tab.document.is_modified());
        if !tab.conflicts {
            // So that meanings are next changed on the tiles as they now lie.
            tab.exchanges.foreign_tiles = stranger.map(|it| (Arc::clone(&it), it.mapping.clone()));
            let (mut map, old) = (read.map().clone(), tab.document.map());
            if map.metadata().mods == old.metadata().mods {
                map = map.with_rules(old.rules());
            }
            tab.document.apply("Reload from the disk", map, tab.document.plan().clone());
            tab.document.set_comments(read.map().comments.clone());
            tab.document.mark_saved(tab.document.revision());
            tab.document.on_disk = read.on_disk;
            if let Some(path) = &read.path {
                tab.document.known_files.set(path, read.on_disk);
            }
            self.tell(format!("{} was read again from the disk; Undo goes back", read.name()));
        }
    }

    pub fn restore_recovery_copies(&mut self) {
        for copy in self
            .recovery_copies()
            .to_vec()
            .into_iter()
            .rev()
            .filter(|_| self.tasks.is_empty())
            .collect::<Vec<_>>()
        {
            let rules = Arc::clone(&self.rules);
            self.start(FileDialogKind::Open, &PathBuf::from(copy.name()), move |_| {
                Ok(FileOutcome::Restored { document: Box::new(copy.read(&rules)?), copy: Box::new(copy) })
            });
        }
    }

    /// It takes the place of its file's tab, unless that has changes of its own.
    fn take_restored(&mut self, mut document: Document, copy: &RecoveryCopy) {
        self.end_gesture();
        self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
        let has_own_changes = |tab: &Tab| {
            tab.document.is_modified()
                || tab.document.history().next_undo().is_some() && tab.has_work_in_no_file()
        };
        match self.tabs.iter().position(|tab| document.path.is_some() && tab.document.path == document.path) {
            Some(twin) if !has_own_changes(&self.tabs[twin]) => self.replace_tab(twin, document),
            twin => {
                if twin.is_some() {
                    (document.path, document.plan_file) = (None, None);
                    document.mark_unsaved();
                }
                self.add_tab(document);
            }
        }
        self.restore_kept_state(copy.state());
        self.recovery.iter_mut().for_each(|recovery| recovery.adopt(copy, &self.tabs[self.current]));
        self.tell("The unsaved work is back. Its file has not been touched");
    }

    pub fn receive(&mut self, file: Result<LoadedMap>) {
        match file {
            Ok(loaded) => self.adopt(loaded),
            Err(error) => self.fail("The file cannot be opened", error),
        }
    }

    /// A map that is open already keeps its tab, and is read again only if its file has changed and nothing is lost.
    fn adopt(&mut self, LoadedMap { document, notes, stranger }: LoadedMap) {
        self.end_gesture();
        self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
        if let Some(path) = document.plan_file.as_ref().map(|saved| &saved.path).or(document.path.as_ref()) {
            self.change_preferences(|preferences| preferences.remember(path));
        }
        let Some(twin) = self.tabs.iter().position(|tab| tab.document.path == document.path) else {
            self.add_tab(document);
            return self.welcome(notes, stranger);
        };
        self.select_tab(twin);
        let open = &self.tabs[twin].document;
        // An import also depends on its mapping and tilesets.
        let is_current = open.on_disk == document.on_disk && !open.is_imported;
        match document.plan_file {
            Some(saved) if open.is_modified() || is_current => {
                self.take_plan(saved.plan.clone(), Some(saved))
            }
            None if open.is_modified() => {
                self.warn("That map is open already, with changes that are not saved")
            }
            None if is_current => {}
            _ => {
                self.replace_tab(twin, document);
                self.welcome(notes, stranger);
            }
        }
    }

    /// Tells the tab that was just opened what came with its map.
    fn welcome(&mut self, notes: Notes, stranger: Option<Arc<ForeignTiles>>) {
        self.bring_back_state();
        let tab = &mut self.tabs[self.current];
        if let Some(map) = &tab.document.path {
            tab.exchanges.last_export = self.preferences.exports.get(map).cloned();
            for (path, state) in self.preferences.known_files.get(map).into_iter().flatten() {
                if tab.document.known_files.get(path).is_none() {
                    tab.document.known_files.set(path, Some(*state));
                }
            }
        }
        tab.exchanges.report =
            (!notes.is_empty()).then(|| (format!("Opened {}", tab.document.name()), notes));
        tab.exchanges.foreign_tiles = stranger.clone().map(|it| (Arc::clone(&it), it.mapping.clone()));
        if stranger.is_some_and(|it| it.is_guessed) {
            self.ask_about_tiles();
        }
    }

    pub fn collect_tasks(&mut self) {
        self.tasks.retain(|task| !task.job.is_stopped());
        while let Some((index, result)) =
            self.tasks.iter().enumerate().find_map(|(index, task)| Some((index, task.job.poll()?)))
        {
            match (self.tasks.remove(index).purpose, result) {
                (_, Ok(outcome)) => self.conclude(outcome),
                (FileDialogKind::Open, Err(error)) => self.receive(Err(error)),
                (_, Err(error)) => self.fail("The file was not saved", error),
            }
        }
    }

    fn conclude(&mut self, outcome: FileOutcome) {
        match outcome {
            FileOutcome::Opened(loaded) => self.adopt(*loaded),
            FileOutcome::Restored { document, copy } => self.take_restored(*document, &copy),
            FileOutcome::Stamp(stamp) => self.take_up(Arc::new(stamp)),
            FileOutcome::Tracing(tab, tracing) => {
                if let Some(index) = self.index_of(tab) {
                    let view = &mut self.tabs[index].view;
                    (view.tracing, view.awaited_tracing) = (Some(tracing), None);
                }
            }
            FileOutcome::Reloaded { tab, read, asked } => match (self.index_of(tab), read) {
                (Some(index), Ok(loaded)) => self.take_reloaded(index, *loaded, asked),
                (_, Err(error)) if asked => self.receive(Err(error)),
                (_, Err(error)) => self.warn(format!("The file has changed, but cannot be read: {error}")),
                (None, _) => {}
            },
            FileOutcome::Exchange(tab, arrival) => self
                .index_of(tab)
                .into_iter()
                .zip([arrival])
                .for_each(|(index, arrival)| self.arrive(index, *arrival)),
            FileOutcome::Written(message) => self.tell(message),
            FileOutcome::Unconfirmed { tab, request, files } => self.ask_to_replace(tab, request, files),
            FileOutcome::Saved(saved) => self.take_saved(*saved),
        }
    }
}
