//! Choosing a file, and saving to it with a question before anything is lost.

use std::path::{Path, PathBuf};

use super::files::{Outcome, Saved};
use super::fingerprint::Fingerprint;
use super::plan_file::SavedPlan;
use super::purpose::file_name;
use super::{Dialog, Editor, Purpose, TabId};
use crate::exchange::{self, log, report};
use crate::rules::full_path;
use crate::siege::Timeline;

impl Editor {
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

    /// Its file was changed by something else, or stays with the map's old name.
    fn ask_about_plan(&mut self, index: usize) {
        self.select_tab(index);
        let purpose = Purpose::SavePlan { tab: self.tab().id };
        match self.tab().document.plan_file.as_ref().map(|saved| saved.path.clone()) {
            Some(path) => self.dialogs.push(Dialog::Overwrite { purpose, path, changed: true }),
            None => self.ask_for_file(purpose),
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
            Purpose::SaveRecipe { tab, then_close } => self.save_recipe(tab, &path, then_close),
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
        let plan_path =
            document.plan_file.clone().filter(|_| !document.is_modified()).map(|saved| saved.path);
        // A plan's file stays with the map that it names, and is rewritten only for a change.
        let mut plan_file = document.plan_file.clone().filter(|saved| full_path(&path) == saved.map);
        let mut is_plan_left = document.outdated_plan_file().is_some();
        self.start(purpose, &path.clone(), move |progress| match purpose {
            Purpose::SaveMap { then_close, .. } => {
                exchange::save(&map, &path)?;
                if let Some(saved) =
                    plan_file.as_mut().filter(|saved| is_plan_left && !saved.was_changed_outside())
                {
                    plan.save(&saved.path, &path)?;
                    (*saved, is_plan_left) = (SavedPlan::new(&saved.path, &path, plan), false);
                }
                Ok(Outcome::Saved(Box::new(Saved {
                    tab,
                    map: Some((full_path(&path), revision, Fingerprint::of(&path))),
                    plan: plan_file,
                    is_plan_left,
                    then_close,
                })))
            }
            Purpose::SavePlan { .. } => {
                plan.save(&path, &map_path)?;
                let plan = Some(SavedPlan::new(&path, &map_path, plan));
                Ok(Outcome::Saved(Box::new(Saved {
                    tab,
                    map: None,
                    plan,
                    is_plan_left: false,
                    then_close: false,
                })))
            }
            Purpose::Log { .. } => {
                log::save(&Timeline::new(&map, &plan), &plan, &path).map(|()| Outcome::Exported(path))
            }
            _ => report::save(&map, &plan, plan_path.as_deref(), &path, progress)
                .map(|()| Outcome::Exported(path)),
        });
    }

    pub(super) fn take_saved(&mut self, Saved { tab, map, plan, is_plan_left, then_close }: Saved) {
        if let Some(path) = map.as_ref().map(|(path, ..)| path).or(plan.as_ref().map(|saved| &saved.path)) {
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
        if is_plan_left {
            self.ask_about_plan(index);
        } else if then_close {
            self.close(tab);
        } else if self.plan_awaits.take() == Some(tab) && self.tab().id == tab {
            self.ask_for_plan_file();
        }
    }
}
