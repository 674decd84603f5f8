//! Saving a tab's work: its map, its plan and its recipe. The message afterwards says where each of them went.

use std::path::{Path, PathBuf};

use super::opening::{FileOutcome, Saved};
use crate::editor::Editor;
use crate::editor::dialog::WriteRequest;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::files::file_dialog_kind::{FileDialogKind, file_name};
use crate::editor::focus::TabId;
use crate::editor::tabs::tab::Tab;
use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions};
use crate::file::Outputs;
use crate::map::Map;
use crate::rules::full_path;
use crate::siege::PlanFile;

/// The file for the copy of a plan that goes with a map which is saved under a new name. `cave-pillars.siege.ron` of
/// the map `cave` becomes `copy-pillars.siege.ron`. It is never the plan of another map.
fn plan_path_beside(new_map: &Path, old: &SavedPlan) -> PathBuf {
    let old_name = file_name(&old.path);
    let old_stem =
        &old_name[..old_name.floor_char_boundary(old_name.len().saturating_sub(PlanFile::EXTENSION.len()))];
    let suffix =
        old_stem.strip_prefix(&exchange::stem(&old.map)).map_or(format!("-{old_stem}"), str::to_owned);
    let stem = exchange::stem(new_map) + &suffix;
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let names_new_map =
        |path: &Path| PlanFile::read(path).is_ok_and(|it| full_path(&it.map) == full_path(new_map));
    std::iter::once(stem.clone())
        .chain(numbered)
        .map(|stem| new_map.with_file_name(stem + PlanFile::EXTENSION))
        .find(|path| !path.exists() || names_new_map(path))
        .unwrap_or_default()
}

impl Saved {
    fn nothing(tab: &Tab, then_close: bool) -> Self {
        Self {
            tab: tab.id,
            map: None,
            plan: None,
            recipe: None,
            notes: Vec::new(),
            failures: Vec::new(),
            then_close,
        }
    }

    /// Adds each part that is to be saved to `outputs`. A failure of the map, or of the file at `wanted`, stops the
    /// whole save. Any other part that fails is left out, and is named in `failures`.
    fn write(
        mut self,
        map: &Map,
        recipe_source: Option<&Path>,
        wanted: &Path,
        outputs: &mut Outputs,
    ) -> Result<Self> {
        if let Some((path, _)) = &self.map {
            self.notes.extend(exchange::write(map, path, ExportOptions::default(), outputs)?);
        }
        if let Some(saved) = self.plan.take() {
            match saved.plan.write(&saved.path, &saved.map, outputs) {
                Ok(loss) => {
                    self.notes.extend(loss);
                    self.plan = Some(saved);
                }
                Err(error) if saved.path == wanted => return Err(error),
                Err(error) => self.failures.push(error),
            }
        }
        if let Some((path, recipe)) = self.recipe.take() {
            match recipe.write(&path, recipe_source, outputs) {
                Ok(loss) => {
                    self.notes.extend(loss);
                    self.recipe = Some((path, recipe));
                }
                Err(error) if path == wanted => return Err(error),
                Err(error) => self.failures.push(error),
            }
        }
        Ok(self)
    }

    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let map = self.map.iter().map(|(path, _)| path);
        map.chain(self.plan.iter().map(|saved| &saved.path)).chain(self.recipe.iter().map(|(path, _)| path))
    }
}

impl Tab {
    fn has_scratch_plan(&self) -> bool {
        let plan = self.document.plan();
        self.document.plan_file.is_none() && !(plan.steps.is_empty() && plan.expect.is_empty())
    }

    /// Whether any of its map, plan and recipe is in no file of the user's.
    pub fn has_work_in_no_file(&self) -> bool {
        self.document.is_modified()
            || self.has_scratch_plan()
            || self.generator.as_ref().is_some_and(|generator| generator.is_unsaved(self.document.map()))
    }
}

impl Editor {
    /// Asks for a name if the map has none that we can write to.
    pub fn save(&mut self, tab: TabId, then_close: bool) {
        let Some(index) = self.index_of(tab) else { return };
        match self.tabs[index].document.own_path().cloned() {
            Some(path) => self.save_map(index, path, then_close),
            None => self.ask_for_file(FileDialogKind::SaveMap { tab, then_close }),
        }
    }

    /// The other tab that has the file at `path` open, if one has.
    fn other_tab_on(&self, path: &Path, tab: TabId) -> Option<&Tab> {
        self.tabs.iter().find(|other| other.id != tab && other.document.path.as_deref() == Some(path))
    }

    /// Saves the map, and with it the plan and the recipe, where they have files and changes.
    pub fn save_map(&mut self, index: usize, path: PathBuf, then_close: bool) {
        let (tab, full) = (&self.tabs[index], full_path(&path));
        if self.other_tab_on(&full, tab.id).is_some_and(Tab::has_work_in_no_file) {
            let cause = "another tab has this file open, with a map, a plan or a recipe that is not saved; save or \
                         close that tab first";
            return self.fail("The map was not saved", Error::message(cause).in_file(&path));
        }
        let document = &tab.document;
        let mut saved = Saved::nothing(tab, then_close);
        if let Some(old) = &document.plan_file {
            if old.map != full {
                saved.plan =
                    Some(SavedPlan::new(&plan_path_beside(&full, old), &full, document.plan().clone()));
            } else if document.outdated_plan_file().is_some() {
                saved.plan = Some(old.holding(document.plan().clone()));
            }
        }
        saved.recipe = tab.generator.as_ref().and_then(|generator| generator.outdated_file());
        saved.map = Some((path.clone(), document.revision()));
        self.start_saving(index, WriteRequest::Map { path, then_close }, saved);
    }

    /// Saves the plan, and with it the map if that has changes, so that the two files agree.
    pub fn save_plan(&mut self, index: usize, path: PathBuf) {
        let document = &self.tabs[index].document;
        let mut saved = Saved::nothing(&self.tabs[index], false);
        let map_path = document.path.clone().unwrap_or_default();
        let plan = SavedPlan::new(&path, &map_path, document.plan().clone());
        let request = WriteRequest::Plan(plan.path.clone());
        saved.plan = Some(plan);
        if document.is_map_modified() {
            saved.map = document.own_path().map(|path| (path.clone(), document.revision()));
        }
        self.start_saving(index, request, saved);
    }

    pub fn save_recipe(&mut self, index: usize, path: PathBuf, then_close: bool) {
        let mut saved = Saved::nothing(&self.tabs[index], then_close);
        saved.recipe = self.tabs[index].generator.as_ref().map(|it| (path.clone(), it.recipe_with_pins()));
        self.start_saving(index, WriteRequest::Recipe { path, then_close }, saved);
    }

    fn start_saving(&mut self, index: usize, request: WriteRequest, saved: Saved) {
        let (map, wanted) = (self.tabs[index].document.map().clone(), request.path().to_owned());
        let recipe_source = self.tabs[index].generator.as_ref().and_then(|it| it.file().cloned());
        self.start_writing(index, request, move |_, outputs| {
            Ok(FileOutcome::Saved(Box::new(saved.write(&map, recipe_source.as_deref(), &wanted, outputs)?)))
        });
    }

    pub fn take_saved(&mut self, saved: Saved) {
        let names = saved
            .paths()
            .enumerate()
            .map(|(number, path)| if number == 0 { path.display().to_string() } else { file_name(path) });
        let message = format!("Saved {}", Vec::from_iter(names).join(" and "));
        self.tell(message.clone());
        let Saved { tab, map, plan, recipe, notes, failures, then_close } = saved;
        let map = map.map(|(path, revision)| (full_path(&path), revision));
        if let Some(path) = map.as_ref().map(|(path, _)| path).or(plan.as_ref().map(|saved| &saved.path)) {
            self.change_preferences(|preferences| preferences.remember(path));
        }
        // The map that another tab shows is no longer in that file.
        if let Some(other) = map.as_ref().and_then(|(path, _)| self.other_tab_on(path, tab)).map(|it| it.id) {
            self.give_up_file(other);
        }
        let Some(index) = self.index_of(tab) else { return };
        let own = &mut self.tabs[index];
        let known_files = own.document.known_files.clone();
        if let Some(plan) = plan {
            own.document.mark_plan_saved(plan);
        }
        if let Some(((path, recipe), generator)) = recipe.zip(own.generator.as_mut()) {
            let path = full_path(&path);
            generator.mark_saved(recipe, path.clone(), known_files.get(&path));
            own.document.count_change();
        }
        if let Some((path, revision)) = map {
            let on_disk = known_files.get(&path);
            own.document.mark_map_saved_as(path, revision, on_disk);
            (own.seen_on_disk, own.conflicts) = (on_disk, false);
            self.tell(message.clone() + &self.whereabouts_of_the_rest(&self.tabs[index]));
            self.remember_export(index);
            if let Some(export) = self.tabs[index].exchanges.last_export.clone().filter(|it| it.on_every_save)
            {
                self.export(index, export);
            }
        }
        // Each later save would give the same notes again.
        if !notes.is_empty() && notes != self.tabs[index].exchanges.notes_of_last_save {
            self.tabs[index].exchanges.notes_of_last_save.clone_from(&notes);
            if then_close {
                // The tab's own report would close with it, unread.
                self.fail("Not everything was saved", Error::message(notes.join("\n")));
            }
            self.tabs[index].exchanges.report = Some((message.clone(), notes));
        }
        if !failures.is_empty() {
            let causes = Vec::from_iter(failures.iter().map(Error::to_string)).join("\n");
            let text = format!(
                "{message}, but not:\n{causes}\nSave that under another name, or mend the cause and save again."
            );
            self.warn(format!("{message}, but not all that goes with it"));
            self.fail("Not everything was saved", Error::message(text));
        } else if then_close {
            self.close(tab);
        } else if self.plan_awaits.take() == Some(tab) && self.tab().id == tab {
            self.ask_for_plan_file();
        }
    }

    /// The sentence that follows "Saved" where the tab has a plan or a recipe that is in no file of the user's.
    fn whereabouts_of_the_rest(&self, tab: &Tab) -> String {
        let (document, has_plan) = (&tab.document, tab.has_scratch_plan());
        let has_recipe =
            tab.generator.as_ref().is_some_and(|it| it.file().is_none() && it.is_unsaved(document.map()));
        let subject = match (has_plan, has_recipe) {
            (false, false) => return String::new(),
            (true, false) => "Its plan has no file, and is",
            (false, true) => "Its recipe has no file, and is",
            (true, true) => "Its plan and its recipe have no files, and are",
        };
        format!(
            ". {subject} {}",
            if self.keeps_state_of(tab) { "kept for it in Doline’s folder" } else { "not saved" }
        )
    }

    /// Closes a tab whose file has been replaced. If it has gained changes meanwhile, it stays, without a file.
    fn give_up_file(&mut self, tab: TabId) {
        let Some(index) = self.index_of(tab) else { return };
        let stays = self.tabs[index].has_work_in_no_file();
        let document = &mut self.tabs[index].document;
        (document.path, document.plan_file) = (None, None);
        if !stays {
            self.discard(tab);
        }
    }
}
