//! One list of a ruleset, such as its terrains, with an index by id.
//!
//! No two entries share an id. An entry's position holds until another mod is applied.

use rustc_hash::FxHashMap;

use super::definitions::{Definition, Entry};
use crate::id::Id;
use crate::text::UnknownName;

/// Definitions in the order that mods gave them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue<T> {
    entries: Vec<T>,
    positions: FxHashMap<Box<str>, usize>,
}

/// What a patch did to a catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PatchEffect {
    Added,
    Changed,
    Removed,
}

/// Why a mod's patch cannot be applied to a catalogue.
#[derive(Debug, thiserror::Error)]
pub(super) enum PatchError {
    #[error("each entry needs an `id` of one word")]
    InvalidId,
    #[error(transparent)]
    RemovesUnknownEntry(UnknownName),
}

impl<T: Definition> Catalogue<T> {
    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub fn find(&self, id: &str) -> Option<&T> {
        self.position(id).map(|index| &self.entries[index])
    }

    pub fn entry(&self, id: &str) -> Option<Entry<'_>> {
        self.find(id).map(T::entry)
    }

    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.entries.iter().map(|definition| definition.entry().id)
    }

    /// The definition called `id`, or an error that names the nearest.
    pub fn require(&self, what: &str, id: &str) -> Result<&T, UnknownName> {
        self.find(id).ok_or_else(|| UnknownName::new(what, id, self.ids().map(Id::as_str)))
    }

    pub(super) fn find_mut(&mut self, id: &str) -> Option<&mut T> {
        self.position(id).map(|index| &mut self.entries[index])
    }

    /// Applies a mod's patches in order, and returns the id and effect of each. A patch that cannot be applied
    /// gives its place in the list and the cause.
    pub(super) fn apply(
        &mut self,
        patches: Vec<T::Patch>,
    ) -> Result<Vec<(Id, PatchEffect)>, (usize, PatchError)> {
        let mut changes = Vec::new();
        for (item, patch) in patches.into_iter().enumerate() {
            let id = T::target(&patch);
            if id.members().count() != 1 {
                return Err((item, PatchError::InvalidId));
            }
            if let Some(entry) = self.find_mut(id.as_str()) {
                entry.patch(patch);
                if entry.is_removed() {
                    // The entry itself stays until the end, so that the positions of the others hold.
                    self.positions.remove(id.as_str());
                    changes.push((id, PatchEffect::Removed));
                } else {
                    changes.push((id, PatchEffect::Changed));
                }
                continue;
            }
            let mut entry = T::default();
            entry.patch(patch);
            if entry.is_removed() {
                self.drop_removed();
                let unknown = UnknownName::new("entry", id.as_str(), self.ids().map(Id::as_str));
                return Err((item, PatchError::RemovesUnknownEntry(unknown)));
            }
            self.positions.insert(id.as_str().into(), self.entries.len());
            self.entries.push(entry);
            changes.push((id, PatchEffect::Added));
        }
        if self.positions.len() < self.entries.len() {
            self.drop_removed();
        }
        Ok(changes)
    }

    pub(super) fn sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        self.entries.sort_by_key(key);
        self.rebuild_index();
    }

    fn drop_removed(&mut self) {
        self.entries.retain(|entry| !entry.is_removed());
        self.rebuild_index();
    }

    fn rebuild_index(&mut self) {
        self.positions = self.ids().enumerate().map(|(index, id)| (id.as_str().into(), index)).collect();
    }
}

impl<T> std::ops::Deref for Catalogue<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}
