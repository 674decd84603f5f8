//! An open map with its siege plan, their history and their files.

use std::path::PathBuf;
use std::sync::Arc;

use super::clipboard::Clipping;
use super::history::{History, Revision, Step};
use super::plan_file::SavedPlan;
use crate::file::{Fingerprint, KnownFiles};
use crate::grid::{Coord, HexSet};
use crate::map::{Edit, Map, Object};
use crate::rules::Rules;
use crate::siege::Plan;

/// The map and the selection as a gesture in progress would leave them.
#[derive(Clone)]
pub(crate) struct Draft {
    pub map: Map,
    pub selection: HexSet,
    /// Some of the hexes that it has drawn on, to be outlined.
    pub touched: Vec<Coord>,
    /// Whether the filter kept it off some hex that it was to draw on.
    pub was_filtered: bool,
    pub taken: Option<Clipping>,
    /// The object that it has moved.
    pub chosen: Option<Object>,
}

pub(crate) struct Document {
    map: Map,
    plan: Plan,
    /// Columns, shared by all layers.
    selection: HexSet,
    pub(super) draft: Option<Draft>,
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
    /// The plan's file and what that holds. A plan without one is scratch work, and closing does not ask.
    pub plan_file: Option<SavedPlan>,
    /// The files that were read or written for it, which a save or an export may replace without a question.
    pub known_files: KnownFiles,
}

impl Document {
    pub fn new(map: Map, plan: Plan) -> Self {
        let (history, revision) = Default::default();
        Self {
            selection: HexSet::new(map.grid()),
            map,
            plan,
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

    /// Selecting is no undo step.
    pub(super) fn select(&mut self, selection: HexSet) {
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
        let own = || self.map.about().name.lines().next().unwrap_or("Untitled").to_owned();
        self.path.as_deref().map_or_else(own, crate::exchange::stem)
    }

    /// The file that Save writes to.
    pub fn own_path(&self) -> Option<&PathBuf> {
        self.path.as_ref().filter(|_| !self.is_imported)
    }

    pub fn is_modified(&self) -> bool {
        self.is_map_modified() || self.outdated_plan_file().is_some()
    }

    pub fn is_map_modified(&self) -> bool {
        Some(self.revision) != self.saved
    }

    /// The plan's file, if the plan has changes that are not in it.
    pub(super) fn outdated_plan_file(&self) -> Option<&SavedPlan> {
        self.plan_file.as_ref().filter(|saved| saved.plan != self.plan)
    }

    /// The maps of its history get theirs when they come back.
    pub(super) fn set_rules(&mut self, rules: &Arc<Rules>) {
        self.map = self.map.with_rules(rules);
    }

    pub(super) fn mark_saved(&mut self, revision: Revision) {
        self.saved = Some(revision);
    }

    pub(super) fn mark_map_saved_as(
        &mut self,
        path: PathBuf,
        revision: Revision,
        on_disk: Option<Fingerprint>,
    ) {
        // A plan's file that still names the map's old file is no longer this plan's.
        self.plan_file.take_if(|saved| saved.map != path);
        (self.path, self.on_disk, self.is_imported) = (Some(path), on_disk, false);
        self.mark_saved(revision);
    }

    pub(super) fn mark_plan_saved(&mut self, mut saved: SavedPlan) {
        saved.on_disk = self.known_files.get(&saved.path);
        self.plan_file = Some(saved);
    }

    /// Records the states in which the files of the map and the plan were read.
    pub(super) fn remember_file_states(&self) {
        if let Some(path) = &self.path {
            self.known_files.set(path, self.on_disk);
        }
        if let Some(saved) = &self.plan_file {
            self.known_files.set(&saved.path, saved.on_disk);
        }
    }

    /// No state of it is now the one in its file.
    pub(super) fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    pub(super) fn as_draft(&self) -> Draft {
        Draft {
            map: self.map.clone(),
            selection: self.selection.clone(),
            touched: Vec::new(),
            was_filtered: false,
            taken: None,
            chosen: None,
        }
    }

    pub(super) fn commit(&mut self, name: &str, draft: Draft) {
        self.record(name, draft.map, self.plan.clone(), draft.selection);
    }

    pub(super) fn edit(&mut self, name: &str, change: impl FnOnce(&mut Map)) {
        let mut map = self.map.clone();
        change(&mut map);
        self.apply(name, map, self.plan.clone());
    }

    pub fn edit_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        let mut plan = self.plan.clone();
        change(&mut plan);
        self.apply(name, self.map.clone(), plan);
    }

    /// Undo brings back the old plan with its own file, so that neither is ever saved over the other's.
    pub(super) fn open_plan(&mut self, plan: Plan, file: Option<SavedPlan>) {
        if let Some(saved) = &file {
            self.known_files.set(&saved.path, saved.on_disk);
        }
        let other_plan_file = Some(std::mem::replace(&mut self.plan_file, file));
        if plan != self.plan {
            self.history.push(Step {
                edit: Edit::new("Open a plan", self.map.clone(), self.map.clone()),
                plans: [std::mem::replace(&mut self.plan, plan.clone()), plan],
                revisions: [self.revision; 2],
                selections: None,
                other_plan_file,
            });
        }
    }

    pub fn amend_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        self.amend(name, |_, plan| change(plan));
    }

    /// A change that joins the last step if that has this name, as typing should.
    pub(super) fn amend(&mut self, name: &str, change: impl FnOnce(&mut Map, &mut Plan)) {
        let (mut map, mut plan) = (self.map.clone(), self.plan.clone());
        change(&mut map, &mut plan);
        let ends_at_save = Some(self.revision) == self.saved && map != self.map;
        if self.history.next_undo() == Some(name) && !ends_at_save {
            self.undo();
        }
        self.apply(name, map, plan);
    }

    pub(super) fn apply(&mut self, name: &str, map: Map, plan: Plan) {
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
        self.history.push(Step {
            edit: Edit::new(name, before, self.map.clone()),
            plans: [std::mem::replace(&mut self.plan, plan.clone()), plan],
            revisions: [revision_before, self.revision],
            selections: Some(selections).filter(|[before, after]| before != after),
            other_plan_file: None,
        });
    }

    /// Gives the edit that it made.
    pub(super) fn undo(&mut self) -> Option<Edit> {
        self.travel(History::undo)
    }

    pub(super) fn redo(&mut self) -> Option<Edit> {
        self.travel(History::redo)
    }

    fn travel(&mut self, step: fn(&mut History) -> Option<&mut Step>) -> Option<Edit> {
        let step = step(&mut self.history)?;
        step.other_plan_file.iter_mut().for_each(|other| std::mem::swap(other, &mut self.plan_file));
        step.selections.iter().for_each(|[_, after]| self.selection = after.clone());
        (self.map, self.plan, self.revision) =
            (step.edit.after.clone(), step.plans[1].clone(), step.revisions[1]);
        Some(step.edit.clone())
    }
}
