//! Opening and saving. The work runs on a snapshot, and a failure leaves every open map as it was.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fingerprint::Fingerprint;
use super::history::Revision;
use super::job::Job;
use super::purpose::file_name;
use super::transfers::Arrival;
use super::view::Tracing;
use super::{Dialog, Document, Editor, Purpose, TabId, library};
use crate::error::Result;
use crate::exchange::{self, Notes, Opener, Stranger, has_ending, log, report};
use crate::map::Stamp;
use crate::progress::Progress;
use crate::rules::full_path;
use crate::siege::{Plan, PlanFile, Timeline};

/// A map that was read, with its plan if it was the plan that was asked for.
pub(crate) struct Loaded {
    document: Document,
    notes: Notes,
    stranger: Option<Arc<Stranger>>,
}

impl Loaded {
    pub fn read(path: &Path, opener: &Opener) -> Result<Self> {
        let plan_file = has_ending(path, PlanFile::ENDING).then(|| PlanFile::read(path)).transpose()?;
        let map_path = plan_file.as_ref().map_or(path, |file| &file.map).to_owned();
        let on_disk = Fingerprint::of(&map_path);
        let opened = opener.open(&map_path)?;
        let plan = plan_file.map(|file| file.for_map(&opened.map)).transpose()?;
        let mut document = Document::new(opened.map, plan.clone().unwrap_or_default());
        (document.path, document.on_disk) = (Some(full_path(&map_path)), on_disk);
        document.plan_file = plan.map(|plan| (full_path(path), plan));
        document.is_imported = opened.is_imported;
        Ok(Self { document, notes: opened.notes, stranger: opened.stranger })
    }
}

enum Outcome {
    Opened(Box<Loaded>),
    Saved {
        tab: TabId,
        map: Option<(PathBuf, Revision, Option<Fingerprint>)>,
        plan: Option<(PathBuf, Plan)>,
        then_close: bool,
    },
    Exported(PathBuf),
    Exchange(TabId, Box<Arrival>),
    /// `asked` says that the user chose it over changes of their own.
    Reloaded {
        tab: TabId,
        read: Result<Box<Loaded>>,
        asked: bool,
    },
    Restored {
        document: Box<Document>,
        orphan: PathBuf,
    },
    Stamp(Stamp),
    Tracing(TabId, Tracing),
}

pub(crate) struct Task {
    pub label: String,
    purpose: Purpose,
    job: Job<Outcome>,
}

impl Task {
    pub fn can_be_cancelled(&self) -> bool {
        self.purpose.reads()
            || matches!(self.purpose, Purpose::Picture { .. } | Purpose::Film { .. } | Purpose::Report { .. })
    }

    pub fn fraction(&self) -> f32 {
        self.job.fraction()
    }
}

impl Editor {
    pub(super) fn cancel_opening(&mut self) {
        self.tasks.retain(|task| !task.purpose.reads());
    }

    fn start(
        &mut self,
        purpose: Purpose,
        path: &Path,
        work: impl FnOnce(&Progress) -> Result<Outcome> + Send + 'static,
    ) {
        let label = format!("{} {}", if purpose.reads() { "Opening" } else { "Saving" }, file_name(path));
        // Writes take turns, so that an older snapshot never lands on top of a newer one.
        let earlier = (!purpose.reads()).then(|| {
            let (done, next) = std::sync::mpsc::channel::<()>();
            (self.last_write.replace(next), done)
        });
        let job = Job::start(&self.wake, move |progress| {
            let _done = earlier.map(|(earlier, done)| (earlier.map(|write| write.recv()), done));
            work(progress)
        });
        self.tasks.push(Task { label, purpose, job });
    }

    pub(super) fn start_exchange(
        &mut self,
        purpose: Purpose,
        tab: TabId,
        path: &Path,
        work: impl FnOnce(&Progress) -> Result<Arrival> + Send + 'static,
    ) {
        self.start(purpose, path, move |progress| Ok(Outcome::Exchange(tab, Box::new(work(progress)?))));
    }

    /// A map, a plan, a recipe, a mod, a stamp or a picture to trace, by its name.
    pub fn open(&mut self, path: &Path) {
        if Purpose::Recipe.suits(path) {
            return self.open_recipe(path);
        } else if Purpose::Mod.suits(path) {
            return self.add_mod(path);
        }
        let (owned, rules, tab) = (path.to_owned(), Arc::clone(&self.rules), self.tab().id);
        self.start(Purpose::Open, path, move |_| match &owned {
            path if Purpose::Trace.suits(path) => Ok(Outcome::Tracing(tab, Tracing::read(path)?)),
            path if has_ending(path, library::ENDING) => Ok(Outcome::Stamp(library::read(path, &rules)?)),
            path => Ok(Outcome::Opened(Box::new(Loaded::read(path, &Opener::new(&rules))?))),
        });
    }

    pub fn reload(&mut self, tab: TabId, asked: bool) {
        let Some(path) = self.index_of(tab).and_then(|index| self.tabs[index].document.path.clone()) else {
            return;
        };
        let rules = Arc::clone(&self.rules);
        self.start(Purpose::Open, &path.clone(), move |_| {
            Ok(Outcome::Reloaded {
                tab,
                read: Loaded::read(&path, &Opener::new(&rules)).map(Box::new),
                asked,
            })
        });
    }

    /// It is an undo step, so that not even this loses anything.
    fn take_reloaded(&mut self, index: usize, Loaded { document: read, .. }: Loaded, asked: bool) {
        self.end_gesture();
        let tab = &mut self.tabs[index];
        (tab.seen_on_disk, tab.conflicts) = (read.on_disk, !asked && tab.document.is_modified());
        if !tab.conflicts {
            let map = read.map().with_rules(tab.document.map().rules());
            tab.document.apply("Reload from the disk", map, tab.document.plan().clone());
            tab.document.mark_saved(tab.document.revision());
            tab.document.on_disk = read.on_disk;
            self.tell(format!("{} was read again from the disk; Undo goes back", read.name()));
        }
    }

    pub(super) fn restore_orphans(&mut self) {
        for orphan in
            self.orphans().to_vec().into_iter().rev().filter(|_| self.tasks.is_empty()).collect::<Vec<_>>()
        {
            let rules = Arc::clone(&self.rules);
            self.start(Purpose::Open, &PathBuf::from(orphan.name()), move |_| {
                Ok(Outcome::Restored { document: Box::new(orphan.read(&rules)?), orphan: orphan.file })
            });
        }
    }

    /// It takes the place of its file's tab, unless that has changes of its own.
    fn take_restored(&mut self, mut document: Document, orphan: &Path) {
        self.end_gesture();
        self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
        match self.tabs.iter().position(|tab| document.path.is_some() && tab.document.path == document.path) {
            Some(twin) if !self.tabs[twin].document.is_modified() => self.replace_tab(twin, document),
            twin => {
                document.path.take_if(|_| twin.is_some());
                self.add_tab(document);
            }
        }
        self.recovery.iter_mut().for_each(|recovery| recovery.adopt(orphan, &self.tabs[self.current]));
        self.tell("The unsaved work is back. Its file has not been touched");
    }

    pub fn receive(&mut self, file: Result<Loaded>) {
        match file {
            Ok(loaded) => self.adopt(loaded),
            Err(error) => self.fail("The file cannot be opened", error),
        }
    }

    /// A map that is open already is read again, unless that would lose changes.
    fn adopt(&mut self, Loaded { document, notes, stranger }: Loaded) {
        self.end_gesture();
        self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
        if let Some(path) = document.plan_file.as_ref().map(|(path, _)| path).or(document.path.as_ref()) {
            self.change_preferences(|preferences| preferences.remember(path));
        }
        let Some(twin) = self.tabs.iter().position(|tab| tab.document.path == document.path) else {
            self.add_tab(document);
            return self.welcome(notes, stranger);
        };
        self.select_tab(twin);
        let open = &mut self.tabs[twin].document;
        match document.plan_file {
            Some((path, plan)) if open.is_modified() => {
                open.plan_file = Some((path, plan.clone()));
                self.take_plan(plan);
            }
            None if open.is_modified() => {
                self.warn("That map is open already, with changes that are not saved")
            }
            _ => {
                self.replace_tab(twin, document);
                self.welcome(notes, stranger);
            }
        }
    }

    /// Tells the tab that was just opened what came with its map.
    fn welcome(&mut self, notes: Notes, stranger: Option<Arc<Stranger>>) {
        let tab = &mut self.tabs[self.current];
        tab.exchanges.last_export =
            tab.document.path.as_ref().and_then(|path| self.preferences.exports.get(path)).cloned();
        tab.exchanges.report =
            (!notes.is_empty()).then(|| (format!("Opened {}", tab.document.name()), notes));
        tab.exchanges.stranger = stranger.clone().map(|it| (Arc::clone(&it), it.mapping.clone()));
        if stranger.is_some_and(|it| it.is_guessed) {
            self.ask_about_tiles();
        }
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        let document = &self.tab().document;
        let own = document.own_path();
        let recipe = self
            .tab()
            .generator
            .as_ref()
            .and_then(|it| it.file())
            .filter(|file| purpose.suits(file) && purpose != Purpose::Open);
        let near = recipe
            .or(own)
            .or_else(|| {
                self.preferences
                    .recent
                    .iter()
                    .find(|path| Purpose::SaveMap { tab: self.tab().id, then_close: false }.suits(path))
            })
            .and_then(|path| path.parent());
        let folder =
            near.filter(|folder| folder.is_dir()).map_or_else(|| full_path(Path::new(".")), Path::to_owned);
        let name = match (purpose, own) {
            _ if purpose.reads() => String::new(),
            (Purpose::SaveRecipe { .. }, _) if let Some(file) = recipe => file_name(file),
            (Purpose::SaveMap { .. }, Some(path)) => file_name(path),
            _ => document.name().replace(['/', '\\', ':'], "-") + purpose.endings()[0],
        };
        self.dialogs.push(Dialog::ChooseFile { purpose, folder, name });
    }

    pub(super) fn ask_for_plan_file(&mut self) {
        match self.tab().document.path {
            Some(_) => self.ask_for_file(Purpose::SavePlan { tab: self.tab().id }),
            None => {
                self.plan_awaits = Some(self.tab().id);
                self.tell("A plan names its map’s file, so the map is saved first");
                self.ask_for_file(Purpose::SaveMap { tab: self.tab().id, then_close: false });
            }
        }
    }

    /// `confirmed` says that the user has agreed to replace a file of exactly this name.
    pub fn file_chosen(&mut self, purpose: Purpose, chosen: &Path, confirmed: bool) {
        let path = purpose.completed(chosen);
        match purpose {
            Purpose::Open | Purpose::Import | Purpose::Trace | Purpose::Recipe | Purpose::Mod => {
                self.open(&path)
            }
            Purpose::Relief | Purpose::Rival | Purpose::MergeBase | Purpose::MergeTheirs => {
                self.read_for(purpose, &path)
            }
            _ if path.exists() && !(confirmed && path == chosen) => {
                self.dialogs.push(Dialog::Overwrite { purpose, path, changed: false });
            }
            Purpose::SaveRecipe { tab } => self.save_recipe(tab, &path),
            Purpose::Picture { tab } | Purpose::Film { tab } | Purpose::Export { tab, .. } => {
                self.export_to(tab, path)
            }
            Purpose::SaveMap { tab, .. }
            | Purpose::SavePlan { tab }
            | Purpose::Log { tab }
            | Purpose::Report { tab } => {
                self.write(purpose, tab, path);
            }
        }
    }

    /// Asks for a name if the map has none that we can write to.
    pub fn save(&mut self, tab: TabId, then_close: bool) {
        let purpose = Purpose::SaveMap { tab, then_close };
        let Some(document) = self.index_of(tab).map(|index| &self.tabs[index].document) else { return };
        // While a write of our own is under way, it is that which has changed the file.
        let is_writing = self
            .tasks
            .iter()
            .any(|task| matches!(task.purpose, Purpose::SaveMap { tab: other, .. } if other == tab));
        let has_changed = |path: &Path| {
            !is_writing && Fingerprint::of(path).is_some_and(|now| Some(now) != document.on_disk)
        };
        match document.own_path().cloned() {
            Some(path) if has_changed(&path) => {
                self.dialogs.push(Dialog::Overwrite { purpose, path, changed: true })
            }
            Some(path) => self.write(purpose, tab, path),
            None => self.ask_for_file(purpose),
        }
    }

    fn write(&mut self, purpose: Purpose, tab: TabId, path: PathBuf) {
        let Some(index) = self.index_of(tab) else { return };
        let document = &self.tabs[index].document;
        let (map, plan, revision) = (document.map().clone(), document.plan().clone(), document.revision());
        let map_path = document.path.clone().unwrap_or_default();
        // A report offers a command only if the files hold what it shows.
        let plan_path = document.plan_file.clone().filter(|_| !document.is_modified()).map(|(path, _)| path);
        // A plan's file stays with the map that it names, and is rewritten only for a change.
        let plan_file = document.plan_file.clone().filter(|_| full_path(&path) == map_path);
        self.start(purpose, &path.clone(), move |progress| match purpose {
            Purpose::SaveMap { then_close, .. } => {
                exchange::save(&map, &path)?;
                if let Some((plan_path, _)) = plan_file.as_ref().filter(|(_, saved)| *saved != plan) {
                    plan.save(plan_path, &path)?;
                }
                let plan = plan_file.map(|(plan_path, _)| (plan_path, plan));
                Ok(Outcome::Saved {
                    tab,
                    map: Some((full_path(&path), revision, Fingerprint::of(&path))),
                    plan,
                    then_close,
                })
            }
            Purpose::SavePlan { .. } => {
                plan.save(&path, &map_path)?;
                Ok(Outcome::Saved { tab, map: None, plan: Some((full_path(&path), plan)), then_close: false })
            }
            Purpose::Log { .. } => {
                log::save(&Timeline::new(&map, &plan), &plan, &path).map(|()| Outcome::Exported(path))
            }
            _ => report::save(&map, &plan, plan_path.as_deref(), &path, progress)
                .map(|()| Outcome::Exported(path)),
        });
    }

    pub(super) fn collect_tasks(&mut self) {
        while let Some((index, result)) =
            self.tasks.iter().enumerate().find_map(|(index, task)| Some((index, task.job.finish()?)))
        {
            match (self.tasks.remove(index).purpose, result) {
                (_, Ok(outcome)) => self.conclude(outcome),
                (Purpose::Open, Err(error)) => self.receive(Err(error)),
                (_, Err(error)) => self.fail("The file was not saved", error),
            }
        }
    }

    fn conclude(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Opened(loaded) => self.adopt(*loaded),
            Outcome::Restored { document, orphan } => self.take_restored(*document, &orphan),
            Outcome::Stamp(stamp) => self.take_up(Arc::new(stamp)),
            Outcome::Tracing(tab, tracing) => {
                if let Some(index) = self.index_of(tab) {
                    self.tabs[index].view.tracing = Some(tracing);
                }
            }
            Outcome::Reloaded { tab, read, asked } => match (self.index_of(tab), read) {
                (Some(index), Ok(loaded)) => self.take_reloaded(index, *loaded, asked),
                (_, Err(error)) if asked => self.receive(Err(error)),
                (_, Err(error)) => self.warn(format!("The file has changed, but cannot be read: {error}")),
                (None, _) => {}
            },
            Outcome::Exchange(tab, arrival) => self
                .index_of(tab)
                .into_iter()
                .zip([arrival])
                .for_each(|(index, arrival)| self.arrive(index, *arrival)),
            Outcome::Exported(path) => self.tell(format!("Exported {}", path.display())),
            Outcome::Saved { tab, map, plan, then_close } => {
                if let Some(path) =
                    map.as_ref().map(|(path, ..)| path).or(plan.as_ref().map(|(path, _)| path))
                {
                    self.tell(format!("Saved {}", path.display()));
                    self.change_preferences(|preferences| preferences.remember(path));
                }
                let Some(index) = self.index_of(tab) else { return };
                let document = &mut self.tabs[index].document;
                document.plan_file = plan;
                if let Some((path, revision, on_disk)) = map {
                    (document.path, document.on_disk, document.is_imported) = (Some(path), on_disk, false);
                    document.mark_saved(revision);
                    (self.tabs[index].seen_on_disk, self.tabs[index].conflicts) = (on_disk, false);
                    self.remember_export(index);
                    let export = self.tabs[index].exchanges.last_export.clone().filter(|it| it.on_every_save);
                    export.into_iter().for_each(|export| self.export(tab, export));
                }
                if then_close {
                    self.close(tab);
                } else if self.plan_awaits.take() == Some(tab) && self.tab().id == tab {
                    self.ask_for_plan_file();
                }
            }
        }
    }
}
