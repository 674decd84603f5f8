//! When the editor stores each tab's state, and how it gives a map that is opened its state back.

use super::opening::FileOutcome;
use crate::editor::Editor;
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::files::tab_state::KeptState;
use crate::editor::files::tab_state::record::TabState;
use crate::editor::jobs::JobKind;
use crate::editor::tabs::view_settings::Tracing;

impl Editor {
    /// Gives the tab in front, whose map has just been opened, the state that it was left with.
    pub fn bring_back_state(&mut self) {
        let (Some(store), Some(path)) = (&self.state_store, &self.tab().document.path) else { return };
        let stored = store.read(path).unwrap_or_else(|error| {
            self.warn(format!("The map’s scratch plan, locks and view were not read: {error}"));
            None
        });
        if let Some(state) = &stored {
            // A plan that is opened by name plays, wherever the user was looking.
            let is_opened_by_plan = self.tab().document.plan_file.is_some();
            state.restore_plan(self.tab_mut());
            self.restore_setup(state);
            if !is_opened_by_plan {
                state.restore_viewpoint(self.tab_mut());
            }
        }
        if let (Some(kept), Some(store)) = (KeptState::of(&self.tabs[self.current]), &mut self.state_store) {
            if !kept.has_plan_of(&stored.unwrap_or_default()) {
                kept.put_in(store);
            }
            self.kept_states.push(kept);
        }
    }

    /// Gives the tab in front, which has just been recovered, the state that it had. Its plan came with its map.
    pub fn restore_kept_state(&mut self, state: Option<&TabState>) {
        if let Some(state) = state {
            self.restore_setup(state);
            state.restore_viewpoint(self.tab_mut());
        }
        // Until the map is saved, the store keeps the plan that fits its file.
        let stored = self.state_store.as_ref().zip(self.tab().document.path.as_ref());
        let stored = stored.and_then(|(store, path)| store.read(path).ok()?).unwrap_or_default();
        self.kept_states
            .extend(KeptState::of(&self.tabs[self.current]).map(|kept| kept.with_plan_of(stored)));
    }

    fn restore_setup(&mut self, state: &TabState) {
        let tracing = state.restore_setup(self.tab_mut());
        self.tools.settings.symmetry = self.tab().view.symmetry;
        if let Some(place) = tracing {
            let (tab, file) = (self.tab().id, place.file.clone());
            self.tab_mut().view.awaited_tracing = Some(place.clone());
            self.start(FileDialogKind::Open, &file, move |_| {
                Ok(FileOutcome::Tracing(tab, Tracing::read_again(place)?))
            });
        }
    }

    /// Hands each state that has changed to the store.
    pub fn store_tab_states(&mut self) {
        self.tabs[self.current].view.symmetry = self.tools.settings.symmetry;
        let Some(store) = &mut self.state_store else { return };
        self.kept_states.retain(|kept| self.tabs.iter().any(|tab| kept.is_for(tab)));
        for tab in &self.tabs {
            match self.kept_states.iter_mut().find(|kept| kept.tab == tab.id) {
                Some(kept) => {
                    if kept.update(tab) {
                        kept.put_in(store);
                    }
                }
                // The map has just been given its file.
                None => {
                    if let Some(kept) = KeptState::of(tab) {
                        kept.put_in(store);
                        self.kept_states.push(kept);
                    }
                }
            }
        }
    }

    /// Keeps the tab states and the copies of unsaved work in step, in the background.
    pub fn keep_work_safe(&mut self) {
        self.store_tab_states();
        let stored = self
            .state_store
            .as_mut()
            .map_or(Ok(()), |store| store.follow(&self.jobs.starter(JobKind::Housekeeping)));
        if let Err(error) = stored {
            self.warn(format!("The map’s scratch plan, locks and view are not being kept: {error}"));
        }
        let copied = self.recovery.as_mut().map_or(Ok(()), |recovery| {
            recovery.follow(&self.tabs, &self.jobs.starter(JobKind::Housekeeping))
        });
        if let Err(error) = copied {
            self.warn(format!("Unsaved work is not being kept safe: {error}"));
        }
    }

    /// The window is going, in good order or not. All that is not saved is on the disk when this returns, to be
    /// offered at the next start.
    pub fn shut_down(&mut self) -> crate::error::Result<()> {
        self.store_tab_states();
        let stored = self.state_store.as_mut().map_or(Ok(()), |store| store.flush());
        let has_unsaved_work = self.has_unsaved_work();
        if let Some(recovery) = &mut self.recovery {
            if has_unsaved_work {
                recovery.flush(&self.tabs, &self.jobs.starter(JobKind::Housekeeping))?;
            } else {
                recovery.clear();
            }
        }
        stored
    }
}
