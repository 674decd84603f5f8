//! Bringing a map back as it was left.
//!
//! A map's file holds only the map. Its scratch plan, its tuned recipe, its locks, symmetry and traced picture, and
//! the view of it are its tab state, which is kept in Doline's own folder whenever it changes.
//!
//! The stored plan is always one that fits the saved map. While the map has unsaved changes, its plan is kept in the
//! recovery copy with them.

pub(crate) mod record;
pub(crate) mod restoring;
pub(crate) mod store;

use std::path::Path;

use record::TabState;
use restoring::KeptState;
use store::StateStore;

use crate::editor::tabs::tab::Tab;

/// Hands the state of each tab whose map has a file to the store, whenever that state changes.
pub(crate) struct TabStates {
    pub store: StateStore,
    kept: Vec<KeptState>,
}

impl TabStates {
    pub fn new(home: &Path) -> Self {
        Self { store: StateStore::new(home), kept: Vec::new() }
    }

    /// Begins to keep the state of a tab that has just been opened, and for which the store had `stored`.
    pub fn keep_opened(&mut self, tab: &Tab, stored: &TabState) {
        let Some(kept) = KeptState::of(tab) else { return };
        if !kept.has_plan_of(stored) {
            kept.put_in(&mut self.store);
        }
        self.kept.push(kept);
    }

    /// Begins to keep the state of a tab that has just been recovered. Until its map is saved, the store keeps the
    /// plan that fits the map's file.
    pub fn keep_recovered(&mut self, tab: &Tab) {
        let (Some(path), Some(kept)) = (&tab.document.path, KeptState::of(tab)) else { return };
        let stored = self.store.read(path).ok().flatten().unwrap_or_default();
        self.kept.push(kept.with_plan_of(stored));
    }

    pub fn store_changes(&mut self, tabs: &[Tab]) {
        self.kept.retain(|kept| tabs.iter().any(|tab| kept.is_for(tab)));
        for tab in tabs {
            if let Some(kept) = self.kept.iter_mut().find(|kept| kept.tab == tab.id) {
                if kept.update(tab) {
                    kept.put_in(&mut self.store);
                }
            } else if let Some(kept) = KeptState::of(tab) {
                // The map has just been given its file.
                kept.put_in(&mut self.store);
                self.kept.push(kept);
            }
        }
    }
}
