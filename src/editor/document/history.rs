//! The undo history of a document: a list of steps, with a position in it.
//!
//! A step holds the map and the plan both before and after it. Maps share their unchanged chunks, so a step costs only
//! what it changed. An undone step is stored inverted, so that undo and redo both go to a step's `after` side.
//!
//! A new step drops the undone ones. Past a memory budget the oldest steps are dropped, but never the newest.

use std::collections::VecDeque;

use super::before_and_after::BeforeAndAfter;
use super::mod_edits::ModStep;
use super::plan_file::SavedPlan;
use super::recipe_history::OtherRecipe;
use crate::grid::HexSet;
use crate::map::{Edit, Map, Object, ObjectSet};
use crate::siege::Plan;

const BUDGET_BYTES: usize = 512 << 20;

/// A revision names one state of a document's map. Undoing back to a state gives its revision back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(pub(super) u64);

/// The file of the plan on the other side of a step. It holds `None` if that plan has no file.
pub(crate) struct OtherPlanFile(pub Option<SavedPlan>);

/// One step of the history, such as a stroke or a command.
pub(crate) struct HistoryEntry {
    pub edit: Edit,
    pub plan: BeforeAndAfter<Plan>,
    pub revision: BeforeAndAfter<Revision>,
    /// Only a step that changed the selection has this, as a move does.
    pub selection: Option<BeforeAndAfter<HexSet>>,
    /// Only a step that changed the selected objects has this.
    pub selected_objects: Option<BeforeAndAfter<ObjectSet>>,
    /// Only a step that opened another plan has this. Undo and redo swap it with the file in use.
    pub other_plan_file: Option<OtherPlanFile>,
    /// Only a step that changed the recipe has this.
    pub other_recipe: Option<Box<OtherRecipe>>,
    /// Only a step that changed a mod has this.
    pub mod_step: Option<ModStep>,
}

impl HistoryEntry {
    /// A step that changes nothing, for the caller to fill in.
    pub fn unchanged(name: &str, map: &Map, plan: &Plan, revision: Revision) -> Self {
        Self {
            edit: Edit::new(name, map.clone(), map.clone()),
            plan: BeforeAndAfter::unchanged(plan.clone()),
            revision: BeforeAndAfter::unchanged(revision),
            selection: None,
            selected_objects: None,
            other_plan_file: None,
            other_recipe: None,
            mod_step: None,
        }
    }

    fn invert(&mut self) {
        self.edit.invert();
        self.plan.invert();
        self.revision.invert();
        if let Some(selection) = &mut self.selection {
            selection.invert();
        }
        if let Some(objects) = &mut self.selected_objects {
            objects.invert();
        }
        if let Some(mod_step) = &mut self.mod_step {
            mod_step.draft.invert();
        }
    }

    fn bytes(&self) -> usize {
        let bytes_of = |plan: &Plan| {
            size_of_val(plan.steps.as_slice())
                + plan.orders.values().map(|orders| size_of_val(orders.as_slice())).sum::<usize>()
        };
        let objects = self.selected_objects.as_ref().map_or(0, |objects| objects.before.len());
        self.edit.bytes()
            + bytes_of(&self.plan.before)
            + bytes_of(&self.plan.after)
            + objects * size_of::<Object>()
            + self.mod_step.as_ref().map_or(0, ModStep::bytes)
    }
}

pub(crate) struct History {
    /// The steps that can be undone, oldest first, each with its size in bytes.
    done: VecDeque<(HistoryEntry, usize)>,
    /// The steps that can be redone, each inverted. The next to redo is the last.
    undone: Vec<(HistoryEntry, usize)>,
    /// The size of all the steps together.
    bytes: usize,
    budget: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), bytes: 0, budget: BUDGET_BYTES }
    }
}

impl History {
    /// Tells each step that would bring back a plan's file what that file now holds.
    pub fn update_plan_file(&mut self, saved: &SavedPlan) {
        for (step, _) in self.done.iter_mut().chain(&mut self.undone) {
            if let Some(OtherPlanFile(Some(other))) = &mut step.other_plan_file
                && other.path == saved.path
            {
                other.clone_from(saved);
            }
        }
    }

    /// Adds a step, and drops the undone ones. The new step is kept however large it is.
    pub fn push(&mut self, step: HistoryEntry) {
        self.bytes -= self.undone.drain(..).map(|(_, bytes)| bytes).sum::<usize>();
        let bytes = step.bytes();
        self.bytes += bytes;
        while self.bytes > self.budget
            && let Some((_, freed)) = self.done.pop_front()
        {
            self.bytes -= freed;
        }
        self.done.push_back((step, bytes));
    }

    /// Makes the change of a mod a part of the step that has just been made.
    pub fn set_last_mod_step(&mut self, mod_step: ModStep) {
        if let Some((mut step, bytes)) = self.done.pop_back() {
            self.bytes -= bytes;
            step.mod_step = Some(mod_step);
            self.push(step);
        }
    }

    /// Returns the inverted step, whose `after` side the document must now take.
    pub fn undo(&mut self) -> Option<&mut HistoryEntry> {
        let (mut step, bytes) = self.done.pop_back()?;
        step.invert();
        self.undone.push((step, bytes));
        self.undone.last_mut().map(|(step, _)| step)
    }

    /// Returns the step whose `after` side the document must now take.
    pub fn redo(&mut self) -> Option<&mut HistoryEntry> {
        let (mut step, bytes) = self.undone.pop()?;
        step.invert();
        self.done.push_back((step, bytes));
        self.done.back_mut().map(|(step, _)| step)
    }

    /// The step that was last undone, or with `was_undone` false the one that was last done or redone.
    pub fn last_moved(&mut self, was_undone: bool) -> Option<&mut HistoryEntry> {
        let entry = if was_undone { self.undone.last_mut() } else { self.done.back_mut() };
        entry.map(|(step, _)| step)
    }

    /// The number of steps that are done, and the number of all steps, done and undone.
    pub fn position(&self) -> (usize, usize) {
        (self.done.len(), self.done.len() + self.undone.len())
    }

    /// The name of a step. Steps are counted from the oldest, and on through the undone ones.
    pub fn name(&self, step: usize) -> Option<&str> {
        let undone = || self.undone.iter().rev().nth(step - self.done.len());
        self.done.get(step).or_else(undone).map(|(step, _)| step.edit.name.as_str())
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.done.back().map(|(step, _)| step.edit.name.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|(step, _)| step.edit.name.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Coord, Grid};
    use crate::map::standard_layers::TOP;
    use crate::map::{Paint, Plane};
    use crate::rules::Rules;

    #[test]
    fn past_the_budget_the_oldest_steps_go_and_the_newest_stays() {
        let step = |name: &str| {
            let before = Map::new(Grid::default(), &Rules::built_in());
            let mut after = before.clone();
            after.paint(TOP, [Coord::default()], &Paint::put(Plane::Terrain, "hills"));
            HistoryEntry {
                other_plan_file: None,
                other_recipe: None,
                mod_step: None,
                edit: Edit::new(name, before, after),
                plan: BeforeAndAfter::default(),
                revision: BeforeAndAfter::default(),
                selection: None,
                selected_objects: None,
            }
        };
        for (budget, kept) in [(0, vec!["c"]), (2 * step("").bytes(), vec!["c", "b"])] {
            let mut history = History { budget, ..History::default() };
            for name in ["a", "b", "c"] {
                history.push(step(name));
            }
            let undone: Vec<_> =
                std::iter::from_fn(|| history.undo().map(|step| step.edit.name.clone())).collect();
            assert_eq!(undone, kept);
        }
    }
}
