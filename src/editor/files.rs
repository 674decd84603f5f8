//! Opening, saving and closing. The work runs on a snapshot, and a failure leaves every open map as it was.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::history::Revision;
use super::job::Job;
use super::{Dialog, Document, Editor, TabId, Workspace};
use crate::error::{Error, Result};
use crate::exchange::{self, FORMATS, Format, has_ending, picture};
use crate::rules::Rules;
use crate::siege::{Plan, PlanFile};

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    SaveMap { tab: TabId, then_close: bool },
    SavePlan { tab: TabId },
    Picture { tab: TabId },
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a map or a siege plan",
            Self::SaveMap { .. } => "Save the map",
            Self::SavePlan { .. } => "Save the siege plan",
            Self::Picture { .. } => "Export a picture",
        }
    }

    /// How the names of its files may end. A name that ends otherwise is given the first.
    pub fn endings(self) -> Vec<&'static str> {
        let maps = FORMATS.iter().filter(|format| self == Self::Open || format.can_write());
        match self {
            Self::Open | Self::SaveMap { .. } => {
                [".map.ron"].into_iter().chain(maps.flat_map(|format| format.endings).copied()).collect()
            }
            Self::SavePlan { .. } => vec![PlanFile::ENDING],
            Self::Picture { .. } => vec![".png"],
        }
    }

    pub fn suits(self, path: &Path) -> bool {
        self.endings().iter().any(|ending| has_ending(path, ending))
    }

    fn completed(self, path: &Path) -> PathBuf {
        let mut path = path.to_owned();
        if self != Self::Open && !self.suits(&path) {
            if has_ending(&path, ".map") || has_ending(&path, ".siege") {
                path.set_extension("");
            }
            path.as_mut_os_string().push(self.endings()[0]);
        }
        path
    }
}

/// A map that was read, with its plan if it was the plan that was asked for.
pub(crate) struct Loaded {
    document: Document,
    notes: Vec<String>,
}

impl Loaded {
    pub fn read(path: &Path, rules: &Arc<Rules>) -> Result<Self> {
        let plan_file = has_ending(path, PlanFile::ENDING).then(|| PlanFile::read(path)).transpose()?;
        let map_path = plan_file.as_ref().map_or(path, |file| &file.map).to_owned();
        let opened = exchange::open(&map_path, rules)?;
        let plan = plan_file.map(|file| file.for_map(&opened.map)).transpose()?;
        let mut document = Document::new(opened.map, plan.clone().unwrap_or_default());
        document.path = Some(full(&map_path));
        document.plan_file = plan.map(|plan| (full(path), plan));
        Ok(Self { document, notes: opened.notes })
    }
}

/// One spelling for one file.
fn full(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

enum Outcome {
    Opened(Box<Loaded>),
    Saved { tab: TabId, map: Option<(PathBuf, Revision)>, plan: Option<(PathBuf, Plan)>, then_close: bool },
    Exported(PathBuf),
}

pub(crate) struct Task {
    pub label: String,
    purpose: Purpose,
    job: Job<Outcome>,
}

impl Task {
    /// A write is always left to finish.
    pub fn can_be_cancelled(&self) -> bool {
        self.purpose == Purpose::Open
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Editor {
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    pub fn cancel_opening(&mut self) {
        self.tasks.retain(|task| !task.can_be_cancelled());
    }

    fn start(
        &mut self,
        purpose: Purpose,
        path: &Path,
        work: impl FnOnce() -> Result<Outcome> + Send + 'static,
    ) {
        let label =
            format!("{} {}", if purpose == Purpose::Open { "Opening" } else { "Saving" }, file_name(path));
        // Writes take turns, so that an older snapshot never lands on top of a newer one.
        let earlier = (purpose != Purpose::Open).then(|| {
            let (done, next) = std::sync::mpsc::channel::<()>();
            (self.last_write.replace(next), done)
        });
        let job = Job::start(&self.wake, move |_| {
            let _done = earlier.map(|(earlier, done)| (earlier.map(|write| write.recv()), done));
            work()
        });
        self.tasks.push(Task { label, purpose, job });
    }

    pub fn open(&mut self, path: &Path) {
        let (owned, rules) = (path.to_owned(), Arc::clone(&self.rules));
        self.start(Purpose::Open, path, move || Ok(Outcome::Opened(Box::new(Loaded::read(&owned, &rules)?))));
    }

    pub fn receive(&mut self, file: Result<Loaded>) {
        match file {
            Ok(loaded) => self.adopt(loaded),
            Err(error) => self.fail("The file cannot be opened", error),
        }
    }

    /// A map that is open already is read again, unless that would lose changes.
    fn adopt(&mut self, Loaded { document, notes }: Loaded) {
        self.end_gesture();
        self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
        if let Some(path) = document.plan_file.as_ref().map(|(path, _)| path).or(document.path.as_ref()) {
            self.change_preferences(|preferences| preferences.remember(path));
        }
        let Some(twin) = self.tabs.iter().position(|tab| tab.document.path == document.path) else {
            self.add_tab(document);
            return if !notes.is_empty() {
                self.warn(notes.join(" · "))
            };
        };
        self.select_tab(twin);
        let open = &mut self.tabs[twin].document;
        match document.plan_file {
            Some((path, plan)) if open.is_modified() => {
                open.apply("Open a plan", open.map().clone(), plan.clone());
                open.plan_file = Some((path, plan));
                self.enter(Workspace::Siege);
            }
            None if open.is_modified() => {
                self.warn("That map is open already, with changes that are not saved")
            }
            _ => self.replace_tab(twin, document),
        }
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        let document = &self.tab().document;
        let writable = |path: &&PathBuf| Format::of(path).is_some_and(Format::can_write);
        let own = document.path.iter().find(writable);
        let near =
            own.or_else(|| self.preferences.recent.iter().find(writable)).and_then(|path| path.parent());
        let folder =
            near.filter(|folder| folder.is_dir()).map_or_else(|| full(Path::new(".")), Path::to_owned);
        let name = match (purpose, own) {
            (Purpose::Open, _) => String::new(),
            (Purpose::SaveMap { .. }, Some(path)) => file_name(path),
            _ => document.name().replace(['/', '\\', ':'], "-") + purpose.endings()[0],
        };
        self.dialogs.push(Dialog::ChooseFile { purpose, folder, name });
    }

    pub(super) fn ask_for_plan_file(&mut self) {
        match self.tab().document.path {
            Some(_) => self.ask_for_file(Purpose::SavePlan { tab: self.tab().id }),
            None => self.fail(
                "The plan was not saved",
                Error::new("a plan names its map's file, so save the map first"),
            ),
        }
    }

    /// `confirmed` says that the user has agreed to replace a file of exactly this name.
    pub fn file_chosen(&mut self, purpose: Purpose, chosen: &Path, confirmed: bool) {
        let path = purpose.completed(chosen);
        match purpose {
            Purpose::Open => self.open(&path),
            _ if path.exists() && !(confirmed && path == chosen) => {
                self.dialogs.push(Dialog::Overwrite { purpose, path });
            }
            Purpose::SaveMap { tab, .. } | Purpose::SavePlan { tab } | Purpose::Picture { tab } => {
                self.write(purpose, tab, path);
            }
        }
    }

    /// Asks for a name if the map has none that we can write to.
    pub fn save(&mut self, tab: TabId, then_close: bool) {
        let purpose = Purpose::SaveMap { tab, then_close };
        let path = self.index_of(tab).and_then(|index| self.tabs[index].document.path.clone());
        match path.filter(|path| Format::of(path).is_some_and(Format::can_write)) {
            Some(path) => self.write(purpose, tab, path),
            None => self.ask_for_file(purpose),
        }
    }

    fn write(&mut self, purpose: Purpose, tab: TabId, path: PathBuf) {
        let Some(index) = self.index_of(tab) else { return };
        let (document, layer) = (&self.tabs[index].document, self.tabs[index].layer());
        let (map, plan, revision) = (document.map().clone(), document.plan().clone(), document.revision());
        let map_path = document.path.clone().unwrap_or_default();
        // A plan's file stays with the map that it names, and is rewritten only for a change.
        let plan_file = document.plan_file.clone().filter(|_| full(&path) == map_path);
        self.start(purpose, &path.clone(), move || match purpose {
            Purpose::SaveMap { then_close, .. } => {
                exchange::save(&map, &path)?;
                if let Some((plan_path, _)) = plan_file.as_ref().filter(|(_, saved)| *saved != plan) {
                    plan.save(plan_path, &path)?;
                }
                let plan = plan_file.map(|(plan_path, _)| (plan_path, plan));
                Ok(Outcome::Saved { tab, map: Some((full(&path), revision)), plan, then_close })
            }
            Purpose::SavePlan { .. } => {
                plan.save(&path, &map_path)?;
                Ok(Outcome::Saved { tab, map: None, plan: Some((full(&path), plan)), then_close: false })
            }
            Purpose::Picture { .. } | Purpose::Open => {
                picture::save_png(&map, layer, None, &path).map(|()| Outcome::Exported(path))
            }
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
            Outcome::Exported(path) => self.tell(format!("Exported {}", path.display())),
            Outcome::Saved { tab, map, plan, then_close } => {
                if let Some(path) = map.as_ref().map(|(path, _)| path).or(plan.as_ref().map(|(path, _)| path))
                {
                    self.tell(format!("Saved {}", path.display()));
                    self.change_preferences(|preferences| preferences.remember(path));
                }
                let Some(index) = self.index_of(tab) else { return };
                let document = &mut self.tabs[index].document;
                document.plan_file = plan;
                if let Some((path, revision)) = map {
                    document.path = Some(path);
                    document.mark_saved(revision);
                }
                if then_close {
                    self.close(tab);
                }
            }
        }
    }

    /// Asks first if there is unsaved work.
    pub fn close(&mut self, tab: TabId) {
        self.end_gesture();
        match self.index_of(tab) {
            Some(index) if self.tabs[index].document.is_modified() => {
                self.select_tab(index);
                self.dialogs.push(Dialog::Unsaved(tab));
            }
            _ => self.discard(tab),
        }
    }

    pub fn discard(&mut self, tab: TabId) {
        let Some(index) = self.index_of(tab) else { return };
        if self.tabs.len() == 1 {
            self.replace_tab(0, Self::blank_document(&self.rules));
            return self.dialogs.extend((!self.quitting).then_some(Dialog::Welcome));
        }
        self.tabs.remove(index);
        self.current -= usize::from(self.current > index || self.current == self.tabs.len());
        self.tools.forget_anchor();
    }

    /// Starts asking about each unsaved map in turn.
    pub(super) fn quit(&mut self) {
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Failure { .. }));
        self.cancel_opening();
        self.quitting = true;
        self.go_on_quitting();
    }

    pub(super) fn go_on_quitting(&mut self) {
        if self.quitting
            && self.dialogs.is_empty()
            && self.tasks.is_empty()
            && let Some(unsaved) = self.tabs.iter().find(|tab| tab.document.is_modified())
        {
            self.close(unsaved.id);
        }
    }

    /// Whether the user asked to quit, and nothing is left to ask or to write.
    pub fn is_done(&self) -> bool {
        self.quitting && self.tasks.is_empty() && self.tabs.iter().all(|tab| !tab.document.is_modified())
    }

    /// The user backed out of a dialog, and so out of quitting too.
    pub fn back_out(&mut self) {
        self.quitting = false;
    }
}
