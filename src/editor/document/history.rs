//! Undo and redo, as far back as a memory budget allows.

use std::collections::VecDeque;

use super::plan_file::SavedPlan;
use super::recipe_history::OtherRecipe;
use crate::grid::HexSet;
use crate::map::Edit;
use crate::siege::Plan;

const BUDGET_BYTES: usize = 512 << 20;

/// Names one state of a document's map. Undoing back to a state gives its revision back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(pub(super) u64);

/// One gesture. The pairs hold what was there before it and after it.
pub(crate) struct HistoryEntry {
    pub edit: Edit,
    pub plans: [Plan; 2],
    pub revisions: [Revision; 2],
    /// Only where the step changed the selection, as a move does.
    pub selections: Option<[HexSet; 2]>,
    /// Only where it opened another plan: the file of the plan that is not now in use.
    pub other_plan_file: Option<Option<SavedPlan>>,
    /// Only where it changed the recipe.
    pub other_recipe: Option<Box<OtherRecipe>>,
}

impl HistoryEntry {
    fn invert(&mut self) {
        self.edit.invert();
        self.plans.reverse();
        self.revisions.reverse();
        self.selections.iter_mut().for_each(|pair| pair.reverse());
    }

    fn bytes(&self) -> usize {
        self.edit.bytes() + self.plans.iter().map(|plan| size_of_val(plan.steps.as_slice())).sum::<usize>()
    }
}

pub(crate) struct History {
    /// Oldest first, each with its size.
    done: VecDeque<(HistoryEntry, usize)>,
    /// Inverted, and the next to redo last.
    undone: Vec<(HistoryEntry, usize)>,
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
            if let Some(Some(other)) = &mut step.other_plan_file
                && other.path == saved.path
            {
                other.clone_from(saved);
            }
        }
    }

    /// The newest step is kept however large it is.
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

    /// Gives the step whose "after" is now the document.
    pub fn undo(&mut self) -> Option<&mut HistoryEntry> {
        let mut entry = self.done.pop_back()?;
        entry.0.invert();
        self.undone.push(entry);
        self.undone.last_mut().map(|(step, _)| step)
    }

    pub fn redo(&mut self) -> Option<&mut HistoryEntry> {
        let mut entry = self.undone.pop()?;
        entry.0.invert();
        self.done.push_back(entry);
        self.done.back_mut().map(|(step, _)| step)
    }

    /// The step that was last undone, or with `was_undone` false the one that was last done or redone.
    pub fn last_travelled(&mut self, was_undone: bool) -> Option<&mut HistoryEntry> {
        let entry = if was_undone { self.undone.last_mut() } else { self.done.back_mut() };
        entry.map(|(step, _)| step)
    }

    /// How many steps are done, and how many there are with those undone.
    pub fn position(&self) -> (usize, usize) {
        (self.done.len(), self.done.len() + self.undone.len())
    }

    /// Counted from the oldest.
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
    use crate::map::{Map, Paint, Plane};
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
                edit: Edit::new(name, before, after),
                plans: Default::default(),
                revisions: Default::default(),
                selections: None,
            }
        };
        for (budget, kept) in [(0, vec!["c"]), (2 * step("").bytes(), vec!["c", "b"])] {
            let mut history = History { budget, ..History::default() };
            ["a", "b", "c"].into_iter().for_each(|name| history.push(step(name)));
            let undone: Vec<_> =
                std::iter::from_fn(|| history.undo().map(|it| it.edit.name.clone())).collect();
            assert_eq!(undone, kept);
        }
    }
}
