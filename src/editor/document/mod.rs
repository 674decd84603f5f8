//! An open map with its siege plan, their history and their files.

pub(crate) mod clipping;
pub(crate) mod draft;
pub(crate) mod history;
pub(crate) mod plan_file;
pub(crate) mod recipe_history;

use std::path::PathBuf;
use std::sync::Arc;

use draft::Draft;
use history::{History, HistoryEntry, Revision};
use plan_file::SavedPlan;
use recipe_history::OtherRecipe;

use crate::file::{Fingerprint, KnownFiles};
use crate::grid::{Coord, Grid, HexSet};
use crate::map::{Edit, Map};
use crate::rules::Rules;
use crate::siege::Plan;
use crate::text::Comments;

pub(crate) struct Document {
    map: Map,
    plan: Plan,
    /// Columns, shared by all layers.
    selection: HexSet,
    pub draft: Option<Draft>,
    history: History,
    revision: Revision,
    newest: Revision,
    saved: Option<Revision>,
    /// The file that it was read from or last saved to.
    pub path: Option<PathBuf>,
    /// Whether that file is another program's.
    pub is_imported: bool,
    /// The state of that file when it was read or written.
    pub on_disk: Option<Fingerprint>,
    /// The plan's file and what that holds. A plan without one is the map's scratch plan, which `tab_state` keeps.
    pub plan_file: Option<SavedPlan>,
    /// The files that were read or written for it, which a save or an export may replace without a question.
    pub known_files: KnownFiles,
    /// The scratch plan, while a plan from a file is in use in its place.
    set_aside_plan: Option<Plan>,
    /// The plan as it came with an example. Any other plan of a map without a file is unsaved work.
    given_plan: Plan,
    change_count: u64,
}

impl Document {
    pub fn new(map: Map, plan: Plan) -> Self {
        let (history, revision) = Default::default();
        Self {
            selection: HexSet::new(map.grid()),
            map,
            given_plan: plan.clone(),
            plan,
            set_aside_plan: None,
            change_count: 0,
            draft: None,
            history,
            revision,
            newest: revision,
            saved: Some(revision),
            on_disk: None,
            path: None,
            is_imported: false,
            plan_file: None,
            known_files: KnownFiles::default(),
        }
    }

    /// A blank map of the usual size, with no plan.
    pub fn blank(rules: &Arc<Rules>) -> Self {
        Self::new(Map::new(Grid::default(), rules), Plan::default())
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map as the user sees it, in the middle of a stroke too.
    pub fn shown(&self) -> &Map {
        self.draft.as_ref().map_or(&self.map, |draft| &draft.map)
    }

    pub fn selection(&self) -> &HexSet {
        &self.selection
    }

    pub fn shown_selection(&self) -> &HexSet {
        self.draft.as_ref().map_or(&self.selection, |draft| &draft.selection)
    }

    pub fn touched(&self) -> &[Coord] {
        self.draft.as_ref().map_or(&[], |draft| &draft.touched)
    }

    /// What the stamp that is being previewed would remove.
    pub fn losses(&self) -> &[String] {
        self.draft.as_ref().map_or(&[], |draft| &draft.losses)
    }

    /// Selecting is no undo step.
    pub fn select(&mut self, selection: HexSet) {
        self.selection = selection;
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Its file's name without the endings, or else the map's own name.
    pub fn name(&self) -> String {
        let own = || self.map.metadata().name.lines().next().unwrap_or("Untitled").to_owned();
        self.path.as_deref().map_or_else(own, crate::exchange::stem)
    }

    /// The file that Save writes to.
    pub fn own_path(&self) -> Option<&PathBuf> {
        self.path.as_ref().filter(|_| !self.is_imported)
    }

    pub fn is_modified(&self) -> bool {
        let holds_anything = !self.plan.steps.is_empty() || !self.plan.expect.is_empty();
        let has_homeless_plan = self.path.is_none() && holds_anything && self.plan != self.given_plan;
        self.is_map_modified() || self.outdated_plan_file().is_some() || has_homeless_plan
    }

    /// The plan that has no file, whether or not it is in use.
    pub fn scratch_plan(&self) -> Option<&Plan> {
        if self.plan_file.is_none() { Some(&self.plan) } else { self.set_aside_plan.as_ref() }
    }

    /// It grows with each change to the map, the plan or the recipe, and with each save.
    pub fn change_count(&self) -> u64 {
        self.change_count
    }

    pub fn count_change(&mut self) {
        self.change_count += 1;
    }

    pub fn is_map_modified(&self) -> bool {
        Some(self.revision) != self.saved
    }

    /// The plan's file, if the plan has changes that are not in it.
    pub fn outdated_plan_file(&self) -> Option<&SavedPlan> {
        self.plan_file.as_ref().filter(|saved| saved.plan != self.plan)
    }

    /// The maps of its history get theirs when they come back.
    pub fn set_rules(&mut self, rules: &Arc<Rules>) {
        self.map = self.map.with_rules(rules);
    }

    pub fn mark_saved(&mut self, revision: Revision) {
        self.saved = Some(revision);
        self.count_change();
    }

    pub fn mark_map_saved_as(&mut self, path: PathBuf, revision: Revision, on_disk: Option<Fingerprint>) {
        // A plan's file that still names the map's old file is no longer this plan's.
        self.plan_file.take_if(|saved| saved.map != path);
        (self.path, self.on_disk, self.is_imported) = (Some(path), on_disk, false);
        self.mark_saved(revision);
    }

    pub fn mark_plan_saved(&mut self, mut saved: SavedPlan) {
        saved.on_disk = self.known_files.get(&saved.path);
        self.history.update_plan_file(&saved);
        if self.plan_file.replace(saved).is_none() {
            self.set_aside_plan = None;
        }
        self.count_change();
    }

    /// Records the states in which the files of the map and the plan were read.
    pub fn remember_file_states(&self) {
        if let Some(path) = &self.path {
            self.known_files.set(path, self.on_disk);
        }
        if let Some(saved) = &self.plan_file {
            self.known_files.set(&saved.path, saved.on_disk);
        }
    }

    /// No state of it is now the one in its file.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
        self.count_change();
    }

    pub fn as_draft(&self) -> Draft {
        Draft {
            map: self.map.clone(),
            selection: self.selection.clone(),
            touched: Vec::new(),
            was_filtered: false,
            taken: None,
            chosen: None,
            losses: Vec::new(),
        }
    }

    pub fn commit(&mut self, name: &str, draft: Draft) {
        self.record(name, draft.map, self.plan.clone(), draft.selection);
    }

    pub fn edit_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        let mut plan = self.plan.clone();
        change(&mut plan);
        self.apply(name, self.map.clone(), plan);
    }

    /// Replaces the plan of a document that has just been opened, with no step of the history.
    pub fn start_with_plan(&mut self, plan: Plan, file: Option<SavedPlan>) {
        (self.plan, self.plan_file) = (plan, file);
        self.remember_file_states();
    }

    /// Undo brings back the old plan with its own file, so that neither is ever saved over the other's.
    pub fn open_plan(&mut self, plan: Plan, file: Option<SavedPlan>) {
        if let Some(saved) = &file {
            self.known_files.set(&saved.path, saved.on_disk);
        }
        match (&self.plan_file, &file) {
            (None, Some(_)) => self.set_aside_plan = Some(self.plan.clone()),
            (_, None) => self.given_plan = plan.clone(),
            (Some(_), Some(_)) => {}
        }
        self.count_change();
        let other_plan_file = Some(std::mem::replace(&mut self.plan_file, file));
        if plan == self.plan {
            self.plan.comments = plan.comments;
        } else {
            self.history.push(HistoryEntry {
                edit: Edit::new("Open a plan", self.map.clone(), self.map.clone()),
                plans: [std::mem::replace(&mut self.plan, plan.clone()), plan],
                revisions: [self.revision; 2],
                selections: None,
                other_plan_file,
                other_recipe: None,
            });
        }
        if let Some(saved) = &self.plan_file {
            self.history.update_plan_file(saved);
        }
    }

    /// Adds a step that has changed only the recipe, which the tab's generator holds.
    pub fn record_recipe_step(&mut self, name: &str, before: OtherRecipe) {
        self.count_change();
        self.history.push(HistoryEntry {
            edit: Edit::new(name, self.map.clone(), self.map.clone()),
            plans: [self.plan.clone(), self.plan.clone()],
            revisions: [self.revision; 2],
            selections: None,
            other_plan_file: None,
            other_recipe: Some(Box::new(before)),
        });
    }

    /// The recipe to swap with the one in use, if the step that was just undone or redone changed the recipe.
    pub fn travelled_recipe(&mut self, was_undone: bool) -> Option<&mut OtherRecipe> {
        self.history.last_travelled(was_undone)?.other_recipe.as_deref_mut()
    }

    /// Comments are no part of the history: they are those of the file as it was last read.
    pub fn set_comments(&mut self, comments: Comments) {
        self.map.comments = comments;
    }

    pub fn amend_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        self.amend(name, |_, plan| change(plan));
    }

    /// A change that joins the last step if that has this name, as typing should.
    pub fn amend(&mut self, name: &str, change: impl FnOnce(&mut Map, &mut Plan)) {
        let (mut map, mut plan) = (self.map.clone(), self.plan.clone());
        change(&mut map, &mut plan);
        let ends_at_save = Some(self.revision) == self.saved && map != self.map;
        if self.history.next_undo() == Some(name) && !ends_at_save {
            self.undo();
        }
        self.apply(name, map, plan);
    }

    pub fn apply(&mut self, name: &str, map: Map, plan: Plan) {
        let selection =
            if map.grid() == self.map.grid() { self.selection.clone() } else { HexSet::new(map.grid()) };
        self.record(name, map, plan, selection);
    }

    /// The one door for change. What changes nothing but the selection leaves no step.
    fn record(&mut self, name: &str, map: Map, plan: Plan, selection: HexSet) {
        let (before, revision_before) = (self.map.clone(), self.revision);
        let selections = [std::mem::replace(&mut self.selection, selection.clone()), selection];
        if map != self.map {
            self.newest.0 += 1;
            (self.map, self.revision) = (map, self.newest);
        } else if plan == self.plan {
            return;
        }
        self.history.push(HistoryEntry {
            edit: Edit::new(name, before, self.map.clone()),
            plans: [std::mem::replace(&mut self.plan, plan.clone()), plan],
            revisions: [revision_before, self.revision],
            selections: Some(selections).filter(|[before, after]| before != after),
            other_plan_file: None,
            other_recipe: None,
        });
        self.count_change();
    }

    /// Gives the edit that it made.
    pub fn undo(&mut self) -> Option<Edit> {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Option<Edit> {
        self.travel(History::redo)
    }

    fn travel(&mut self, step: fn(&mut History) -> Option<&mut HistoryEntry>) -> Option<Edit> {
        let step = step(&mut self.history)?;
        step.other_plan_file.iter_mut().for_each(|other| std::mem::swap(other, &mut self.plan_file));
        step.selections.iter().for_each(|[_, after]| self.selection = after.clone());
        let (mut map, mut plan) = (step.edit.after.clone(), step.plans[1].clone());
        map.comments = self.map.comments.clone();
        if step.other_plan_file.is_none() {
            plan.comments = self.plan.comments.clone();
        }
        (self.map, self.plan, self.revision) = (map, plan, step.revisions[1]);
        self.change_count += 1;
        Some(step.edit.clone())
    }
}
