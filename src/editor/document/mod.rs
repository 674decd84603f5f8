//! An open map with its siege plan, its selection and the edits to its mods, their undo history, and the files that they belong to.
//!
//! The map and the plan are private, and each edit of them becomes a step of the history. A gesture that is under way
//! works on a [`Draft`], which is shown in their place until it is committed or dropped.
//!
//! The selection always has the map's grid, and the selected objects are always on the map. Selecting is no step by itself,
//! and comments are no part of the history.

mod before_and_after;
pub(crate) mod clipping;
pub(crate) mod draft;
pub(crate) mod history;
pub(crate) mod mod_edits;
pub(crate) mod plan_file;
pub(crate) mod recipe_history;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use before_and_after::BeforeAndAfter;
use draft::Draft;
use history::{History, HistoryEntry, OtherPlanFile, Revision};
use mod_edits::{ModEdits, ModStep};
use plan_file::SavedPlan;
use recipe_history::OtherRecipe;

use crate::file::{Fingerprint, KnownFiles};
use crate::grid::{Coord, Grid, HexSet};
use crate::map::{Edit, Map, ObjectSet};
use crate::rules::{ModDraft, ModDrafts, Rules};
use crate::siege::Plan;
use crate::text::Comments;

pub(crate) struct Document {
    map: Map,
    plan: Plan,
    /// The selection is a set of columns, so all layers share it.
    selection: HexSet,
    selected_objects: ObjectSet,
    pub draft: Option<Draft>,
    history: History,
    revision: Revision,
    /// The highest revision so far. No revision is given to two states.
    newest_revision: Revision,
    /// The revision that is in the map's file, if any is.
    saved_revision: Option<Revision>,
    /// The file that the map was read from or last saved to.
    pub path: Option<PathBuf>,
    /// Whether the map's file is in another program's format or in a pack, so that Save must not write to it.
    pub is_imported: bool,
    /// The state of the map's file when it was last read or written.
    pub on_disk: Option<Fingerprint>,
    /// The plan's file and what that holds. A plan without one is the map's scratch plan, which `tab_state` keeps.
    pub plan_file: Option<SavedPlan>,
    /// The files that were read or written for this document. A save or an export may replace them without asking.
    pub known_files: KnownFiles,
    /// The scratch plan, while a plan from a file is in use in its place.
    set_aside_plan: Option<Plan>,
    /// The plan as it came with an example. Any other plan of a map without a file is unsaved work.
    given_plan: Plan,
    mod_edits: ModEdits,
    change_count: u64,
}

impl Document {
    pub fn new(map: Map, plan: Plan) -> Self {
        let revision = Revision::default();
        Self {
            selection: HexSet::new(map.grid()),
            map,
            given_plan: plan.clone(),
            plan,
            set_aside_plan: None,
            mod_edits: ModEdits::default(),
            change_count: 0,
            selected_objects: ObjectSet::default(),
            draft: None,
            history: History::default(),
            revision,
            newest_revision: revision,
            saved_revision: Some(revision),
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

    /// The hexes that the gesture under way wants outlined.
    pub fn touched(&self) -> &[Coord] {
        self.draft.as_ref().map_or(&[], |draft| &draft.touched)
    }

    /// What the stamp that is being previewed would remove.
    pub fn stamp_losses(&self) -> &[String] {
        self.draft.as_ref().map_or(&[], |draft| &draft.losses)
    }

    /// Replaces the selection, which makes no undo step.
    pub fn select(&mut self, selection: HexSet) {
        self.selection = selection;
    }

    pub fn selected_objects(&self) -> &ObjectSet {
        &self.selected_objects
    }

    /// The selected objects as the user sees them, in the middle of a marquee or a move too.
    pub fn shown_objects(&self) -> &ObjectSet {
        self.draft
            .as_ref()
            .and_then(|draft| draft.selected_objects.as_ref())
            .unwrap_or(&self.selected_objects)
    }

    /// Selects those of `objects` that are on the map, which makes no undo step.
    pub fn select_objects(&mut self, objects: &ObjectSet) {
        self.selected_objects = objects.still_on(&self.map);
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

    /// The name of the map's file without its extensions, or else the map's own name.
    pub fn name(&self) -> String {
        let own_name = || self.map.metadata().name.lines().next().unwrap_or("Untitled").to_owned();
        self.path.as_deref().map_or_else(own_name, crate::exchange::stem)
    }

    /// The mods that the map names, and then those that only the plan names.
    pub fn named_mods(&self) -> Vec<PathBuf> {
        let of_map = &self.map.metadata().mods;
        of_map.iter().chain(self.plan.mods.iter().filter(|path| !of_map.contains(path))).cloned().collect()
    }

    /// The file that Save writes to.
    pub fn own_path(&self) -> Option<&PathBuf> {
        self.path.as_ref().filter(|_| !self.is_imported)
    }

    /// Whether the map, the plan or a mod has changes that closing the document would lose.
    pub fn is_modified(&self) -> bool {
        let has_plan = self.plan.holds_work();
        let is_plan_kept_nowhere = self.path.is_none() && has_plan && self.plan != self.given_plan;
        let has_unsaved_mod = !self.unsaved_mods().0.is_empty();
        self.is_map_modified()
            || self.outdated_plan_file().is_some()
            || is_plan_kept_nowhere
            || has_unsaved_mod
    }

    /// The plan that has no file, whether or not it is in use.
    pub fn scratch_plan(&self) -> Option<&Plan> {
        if self.plan_file.is_none() { Some(&self.plan) } else { self.set_aside_plan.as_ref() }
    }

    /// This number grows with each change to the map, the plan or the recipe, and with each save.
    pub fn change_count(&self) -> u64 {
        self.change_count
    }

    pub fn count_change(&mut self) {
        self.change_count += 1;
    }

    pub fn is_map_modified(&self) -> bool {
        Some(self.revision) != self.saved_revision
    }

    /// The plan's file, if the plan has changes that are not in it.
    pub fn outdated_plan_file(&self) -> Option<&SavedPlan> {
        self.plan_file.as_ref().filter(|saved| saved.plan != self.plan)
    }

    /// Puts the map under other rules. The maps in the history keep their old rules until an undo or a redo brings them back.
    pub fn set_rules(&mut self, rules: &Arc<Rules>) {
        self.map = self.map.with_rules(rules);
    }

    pub fn mark_saved(&mut self, revision: Revision) {
        self.saved_revision = Some(revision);
        self.count_change();
    }

    pub fn mark_map_saved_as(&mut self, path: PathBuf, revision: Revision, on_disk: Option<Fingerprint>) {
        // A plan's file that still names the map's old file is no longer this plan's.
        self.plan_file.take_if(|saved| saved.map != path);
        self.path = Some(path);
        self.on_disk = on_disk;
        self.is_imported = false;
        self.mark_saved(revision);
    }

    pub fn mark_plan_saved(&mut self, mut saved: SavedPlan) {
        saved.on_disk = self.known_files.get(&saved.path);
        self.history.update_plan_file(&saved);
        if self.plan_file.is_none() {
            self.set_aside_plan = None;
        }
        self.plan_file = Some(saved);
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

    /// Records that no revision of the map is the one in its file.
    pub fn mark_unsaved(&mut self) {
        self.saved_revision = None;
        self.count_change();
    }

    /// A draft that changes nothing yet.
    pub fn as_draft(&self) -> Draft {
        Draft {
            map: self.map.clone(),
            selection: self.selection.clone(),
            touched: Vec::new(),
            was_filtered: false,
            copied: None,
            selected_objects: None,
            undo_name: None,
            warning: None,
            losses: Vec::new(),
        }
    }

    pub fn commit(&mut self, name: &str, draft: Draft) {
        self.record(name, draft.map, self.plan.clone(), draft.selection, draft.selected_objects);
    }

    /// Makes a step that leaves `selected` selected, all of which must be on `map`. A step that `is_gradual` joins the
    /// last one, if that has the same name and nothing else has been selected since.
    pub fn edit_objects(&mut self, name: &str, map: Map, selected: ObjectSet, is_gradual: bool) {
        let may_join = is_gradual && Some(self.revision) != self.saved_revision;
        if may_join
            && let Some(step) = self.history.last_moved(false)
            && step.edit.name == name
            && step
                .selected_objects
                .as_ref()
                .is_some_and(|left| left.after.is_copy_of(&self.selected_objects))
        {
            self.undo();
        }
        self.record(name, map, self.plan.clone(), self.selection.clone(), Some(selected));
    }

    pub fn edit_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        let mut plan = self.plan.clone();
        change(&mut plan);
        self.apply(name, self.map.clone(), plan);
    }

    /// Replaces the plan of a document that has just been opened, with no step of the history.
    pub fn start_with_plan(&mut self, plan: Plan, file: Option<SavedPlan>) {
        self.plan = plan;
        self.plan_file = file;
        self.remember_file_states();
    }

    /// Replaces the plan with another, as one step. Undo brings back the old plan with its own file, so that neither plan
    /// is ever saved over the other's file.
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
        let other_plan_file = Some(OtherPlanFile(std::mem::replace(&mut self.plan_file, file)));
        if plan == self.plan {
            self.plan.comments = plan.comments;
        } else {
            let mut step = HistoryEntry::unchanged("Open a plan", &self.map, &self.plan, self.revision);
            step.plan.after = plan.clone();
            step.other_plan_file = other_plan_file;
            self.plan = plan;
            self.history.push(step);
        }
        if let Some(saved) = &self.plan_file {
            self.history.update_plan_file(saved);
        }
    }

    pub fn mod_edits(&self) -> &ModEdits {
        &self.mod_edits
    }

    /// The mods that have changes which are not in their files.
    pub fn unsaved_mods(&self) -> ModDrafts {
        self.mod_edits.unsaved(&self.map.metadata().mods)
    }

    /// Restores the edits that a recovery copy holds, without adding an undo step.
    pub fn start_with_mod_edits(&mut self, edits: ModEdits) {
        self.mod_edits = edits;
    }

    /// Notes what the file of a mod without unsaved changes holds now. If that is not how the history left the mod,
    /// reading it becomes a step, so that no undo passes over the other program's change unseen.
    pub fn note_mod_file(&mut self, path: &Path, text: &Arc<str>) {
        if self.mod_edits.note_file(path, text) {
            self.edit_mod("Read the mod again", path, Arc::new(ModDraft::of_text(text)), false);
        }
    }

    /// Makes one step that adds a new mod to the map, and takes the settings out of the plan.
    pub fn replace_settings_by_mod(&mut self, path: &Path, draft: Arc<ModDraft>) {
        let mod_step =
            ModStep { path: path.to_owned(), draft: BeforeAndAfter { before: None, after: Some(draft) } };
        self.mod_edits.take_step(&mod_step);
        let mut map = self.map.clone();
        map.metadata_mut().mods.push(path.to_owned());
        let mut plan = self.plan.clone();
        plan.set.clear();
        self.apply("Keep the numbers as a mod", map, plan);
        self.history.set_last_mod_step(mod_step);
    }

    /// Makes a step that changes a mod, and adds the mod to the map if that lacks it. With `joins_last_step`, the change
    /// joins the last step if that has the same name, as the letters of a typed word should.
    pub fn edit_mod(&mut self, name: &str, path: &Path, draft: Arc<ModDraft>, joins_last_step: bool) {
        let before = self.mod_edits.current(path).cloned();
        let mut mod_step =
            ModStep { path: path.to_owned(), draft: BeforeAndAfter { before, after: Some(draft) } };
        self.mod_edits.take_step(&mod_step);
        self.count_change();
        if !self.map.metadata().mods.contains(&mod_step.path) {
            let mut map = self.map.clone();
            map.metadata_mut().mods.push(path.to_owned());
            self.apply(name, map, self.plan.clone());
        } else if joins_last_step
            && self.history.next_undo() == Some(name)
            && self.history.next_redo().is_none()
            && let Some(last) = self.history.last_moved(false).and_then(|step| step.mod_step.as_mut())
            && last.path == path
        {
            mod_step.draft.before = last.draft.before.take();
        } else {
            self.history.push(HistoryEntry::unchanged(name, &self.map, &self.plan, self.revision));
        }
        self.history.set_last_mod_step(mod_step);
    }

    /// Gives a mod that has no file yet another path, in the history too. This is no step.
    pub fn move_new_mod(&mut self, from: &Path, to: &Path) {
        self.mod_edits.move_mod(from, to);
        self.mod_edits.follow_moves(&mut self.map);
        self.count_change();
    }

    pub fn mark_mod_saved(&mut self, path: &Path, draft: &ModDraft) {
        self.mod_edits.note_file(path, &draft.text);
        self.count_change();
    }

    /// Adds a step that has changed only the recipe, which the tab's generator holds.
    pub fn record_recipe_step(&mut self, name: &str, before: OtherRecipe) {
        self.count_change();
        let mut step = HistoryEntry::unchanged(name, &self.map, &self.plan, self.revision);
        step.other_recipe = Some(Box::new(before));
        self.history.push(step);
    }

    /// Makes the change of a recipe a part of the step that has just been made.
    pub fn add_recipe_to_last_step(&mut self, before: OtherRecipe) {
        if let Some(step) = self.history.last_moved(false) {
            step.other_recipe = Some(Box::new(before));
        }
    }

    /// The recipe to swap with the one in use, if the step that was just undone or redone changed the recipe.
    pub fn recipe_of_last_move(&mut self, was_undone: bool) -> Option<&mut OtherRecipe> {
        self.history.last_moved(was_undone)?.other_recipe.as_deref_mut()
    }

    /// Sets the map's comments, with no step of the history. They are always those of the file as it was last read.
    pub fn set_comments(&mut self, comments: Comments) {
        self.map.comments = comments;
    }

    pub fn amend_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        self.amend(name, |_, plan| change(plan));
    }

    /// Makes a change that joins the last step if that step has the same name, as the letters of a typed word should.
    pub fn amend(&mut self, name: &str, change: impl FnOnce(&mut Map, &mut Plan)) {
        let mut map = self.map.clone();
        let mut plan = self.plan.clone();
        change(&mut map, &mut plan);
        let would_rewrite_saved_step = Some(self.revision) == self.saved_revision && map != self.map;
        if self.history.next_undo() == Some(name) && !would_rewrite_saved_step {
            self.undo();
        }
        self.apply(name, map, plan);
    }

    /// Makes a step that replaces the map and the plan. A map of another size or layout clears the selection.
    pub fn apply(&mut self, name: &str, map: Map, plan: Plan) {
        let selection =
            if map.grid() == self.map.grid() { self.selection.clone() } else { HexSet::new(map.grid()) };
        self.record(name, map, plan, selection, None);
    }

    /// Every edit of the map or the plan ends here. A change to nothing but the selection leaves no step.
    ///
    /// Unless `objects` are given, the selected objects that the edit has left alone stay selected.
    fn record(&mut self, name: &str, map: Map, plan: Plan, selection: HexSet, objects: Option<ObjectSet>) {
        let objects = objects.unwrap_or_else(|| self.selected_objects.after_edit(&self.map, &map));
        let old_objects = std::mem::replace(&mut self.selected_objects, objects.clone());
        let old_selection = std::mem::replace(&mut self.selection, selection.clone());
        let is_map_changed = map != self.map;
        if !is_map_changed && plan == self.plan {
            return;
        }
        let old_map = self.map.clone();
        let old_revision = self.revision;
        if is_map_changed {
            self.newest_revision.0 += 1;
            self.revision = self.newest_revision;
            self.map = map;
        }
        let old_plan = std::mem::replace(&mut self.plan, plan.clone());
        let is_selection_changed = old_selection != selection;
        self.history.push(HistoryEntry {
            edit: Edit::new(name, old_map, self.map.clone()),
            plan: BeforeAndAfter { before: old_plan, after: plan },
            revision: BeforeAndAfter { before: old_revision, after: self.revision },
            selection: is_selection_changed
                .then_some(BeforeAndAfter { before: old_selection, after: selection }),
            selected_objects: (!objects.is_copy_of(&old_objects))
                .then_some(BeforeAndAfter { before: old_objects, after: objects }),
            other_plan_file: None,
            other_recipe: None,
            mod_step: None,
        });
        self.count_change();
    }

    /// Returns the edit that undoing made to the map, or `None` if there was nothing to undo.
    pub fn undo(&mut self) -> Option<Edit> {
        self.move_in_history(History::undo)
    }

    /// Returns the edit that redoing made to the map, or `None` if there was nothing to redo.
    pub fn redo(&mut self) -> Option<Edit> {
        self.move_in_history(History::redo)
    }

    fn move_in_history(
        &mut self,
        undo_or_redo: fn(&mut History) -> Option<&mut HistoryEntry>,
    ) -> Option<Edit> {
        let step = undo_or_redo(&mut self.history)?;
        if let Some(selection) = &step.selection {
            self.selection = selection.after.clone();
        }
        self.selected_objects = match &step.selected_objects {
            Some(objects) => objects.after.clone(),
            None => self.selected_objects.after_edit(&self.map, &step.edit.after),
        };
        let mut map = step.edit.after.clone();
        map.comments = self.map.comments.clone();
        self.mod_edits.follow_moves(&mut map);
        self.map = map;
        if let Some(mod_step) = &step.mod_step {
            self.mod_edits.take_step(mod_step);
        }

        // Comments belong to a file, so they change only when the plan's file does.
        let mut plan = step.plan.after.clone();
        if let Some(OtherPlanFile(other)) = &mut step.other_plan_file {
            std::mem::swap(other, &mut self.plan_file);
        } else {
            plan.comments = self.plan.comments.clone();
        }
        self.plan = plan;

        self.revision = step.revision.after;
        self.change_count += 1;
        Some(step.edit.clone())
    }
}
