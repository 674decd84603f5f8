//! Taking a tab's state, giving it back to a tab, and noticing when it has changed.

use std::path::PathBuf;

use super::record::{FORMAT, PlanState, RecipeState, Setup, TabState, Viewpoint};
use super::store::StateStore;
use crate::editor::document::plan_file::SavedPlan;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::tab::Tab;
use crate::editor::tabs::traced_picture::TracingPlace;
use crate::rules::full_path;
use crate::siege::{Plan, PlanFile};

/// The state that the store has of one tab, with what it was made from.
pub(crate) struct KeptState {
    pub tab: TabId,
    path: PathBuf,
    change_count: u64,
    state: TabState,
}

impl TabState {
    pub fn of(tab: &Tab) -> Self {
        let mut state = Self {
            format: FORMAT,
            map_path: tab.document.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default(),
            plan: PlanState::of(&tab.document),
            recipe: RecipeState::of(tab),
            ..Self::default()
        };
        state.update_view(tab);
        state
    }

    /// Updates the parts that change without a step of the history. Says whether any had changed.
    fn update_view(&mut self, tab: &Tab) -> bool {
        let setup = Setup::of(tab);
        let viewpoint = Viewpoint::of(tab);
        let has_changed = setup != self.setup || viewpoint != self.viewpoint;
        self.setup = setup;
        self.viewpoint = viewpoint;
        has_changed
    }

    /// Whether the tab's locks, symmetry and traced picture are still those of this state.
    pub fn has_setup_of(&self, tab: &Tab) -> bool {
        self.setup == Setup::of(tab)
    }

    /// Gives a tab that has just been opened the plan that it was left with. A plan that was opened by name stays in
    /// use, and Undo then goes back to the scratch plan.
    pub fn restore_plan(&self, tab: &mut Tab) {
        let document = &mut tab.document;
        let read_file = || {
            let path = self.plan.file.as_ref()?;
            let file =
                PlanFile::read(path).ok().filter(|file| Some(full_path(&file.map)) == document.path)?;
            Some(SavedPlan::new(path, &file.map.clone(), file.for_editor().ok()?))
        };
        let plan_file = document.plan_file.clone().or_else(read_file);
        let scratch = self.plan.scratch.as_deref().and_then(|text| Plan::parse(text).ok());
        match (scratch, plan_file) {
            (None, None) => {}
            (None, Some(saved)) => document.start_with_plan(saved.plan.clone(), Some(saved)),
            (Some(scratch), plan_file) => {
                document.start_with_plan(scratch, None);
                if let Some(saved) = plan_file {
                    document.open_plan(saved.plan.clone(), Some(saved));
                }
            }
        }
    }

    /// Restores the recipe, the locks and the symmetry. Gives the picture to trace, which has yet to be read.
    pub fn restore_setup(&self, tab: &mut Tab) -> Option<TracingPlace> {
        if let Some(recipe) = &self.recipe {
            recipe.restore(tab);
        }
        self.setup.restore(tab);
        self.setup.tracing.clone().filter(|place| place.file.is_file())
    }

    pub fn restore_viewpoint(&self, tab: &mut Tab) {
        self.viewpoint.restore(tab);
    }
}

impl KeptState {
    /// Returns `None` for a map without a file.
    pub fn of(tab: &Tab) -> Option<Self> {
        let path = tab.document.path.clone()?;
        let change_count = tab.document.change_count();
        Some(Self { tab: tab.id, path, change_count, state: TabState::of(tab) })
    }

    /// Replaces the kept plan with that of another state, until the tab next changes.
    pub fn with_plan_of(mut self, other: TabState) -> Self {
        self.state.plan = other.plan;
        self
    }

    /// Whether this is the state of the tab's present file.
    pub fn is_for(&self, tab: &Tab) -> bool {
        self.tab == tab.id && tab.document.path.as_ref() == Some(&self.path)
    }

    pub fn has_plan_of(&self, other: &TabState) -> bool {
        self.state.plan == other.plan
    }

    pub fn put_in(&self, store: &mut StateStore) {
        store.put(&self.path, self.state.clone());
    }

    /// Catches up with the tab, and says whether anything had changed.
    pub fn update(&mut self, tab: &Tab) -> bool {
        let mut has_changed = self.state.update_view(tab);
        if self.change_count != tab.document.change_count() {
            self.change_count = tab.document.change_count();
            let recipe = RecipeState::of(tab);
            has_changed |= recipe != self.state.recipe;
            self.state.recipe = recipe;
            if !tab.document.is_map_modified() {
                let plan = PlanState::of(&tab.document);
                has_changed |= plan != self.state.plan;
                self.state.plan = plan;
            }
        }
        has_changed
    }
}
