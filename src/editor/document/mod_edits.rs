//! The mods that have been edited in a document: what each holds now, and what its file holds.
//!
//! A mod whose text is that of its file has no unsaved changes, and the ruleset reads the file. A new mod has a path
//! before it has a file. Saving may move it, and the history, which knows it by its old path, follows that move.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::before_and_after::BeforeAndAfter;
use crate::map::Map;
use crate::rules::{ModDraft, ModDrafts};

/// What a step of the history did to a mod. A side on which the mod had yet to be made is `None`.
pub(crate) struct ModStep {
    pub path: PathBuf,
    pub draft: BeforeAndAfter<Option<Arc<ModDraft>>>,
}

impl ModStep {
    /// The memory that the step adds to the history. It shares its other side, and its old pictures, with other steps.
    pub fn bytes(&self) -> usize {
        let Some(after) = &self.draft.after else { return 0 };
        let is_old =
            |name| self.draft.before.as_ref().is_some_and(|before| before.pictures.contains_key(name));
        let new_pictures = after.pictures.iter().filter(|(name, _)| !is_old(*name));
        after.text.len() + new_pictures.map(|(_, bytes)| bytes.0.len()).sum::<usize>()
    }
}

/// Recovery copies store these fields.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct ModEdits {
    /// Each mod as the history has left it.
    drafts: BTreeMap<PathBuf, Arc<ModDraft>>,
    /// The text of each mod's file, as it was last read or written.
    file_texts: BTreeMap<PathBuf, Arc<str>>,
    /// The old and the new path of each move, oldest first.
    #[serde(skip)]
    moves: Vec<(PathBuf, PathBuf)>,
}

impl ModEdits {
    pub fn current(&self, path: &Path) -> Option<&Arc<ModDraft>> {
        self.drafts.get(path)
    }

    /// Whether the mod has been read from a file, or written to one.
    pub fn has_file(&self, path: &Path) -> bool {
        self.file_texts.contains_key(path)
    }

    /// Whether some step of the history may know a mod by this path.
    pub fn knows(&self, path: &Path) -> bool {
        self.drafts.contains_key(path) || self.moves.iter().any(|(from, _)| from == path)
    }

    /// The drafts that differ from their files. A new mod counts only while it is among those that the map has `named`.
    pub(super) fn unsaved(&self, named: &[PathBuf]) -> ModDrafts {
        let mut unsaved = self.all_unsaved();
        unsaved.0.retain(|path, _| self.has_file(path) || named.contains(path));
        unsaved
    }

    /// The drafts that differ from their files, or that have none.
    pub fn all_unsaved(&self) -> ModDrafts {
        let mut unsaved = self.drafts.clone();
        unsaved.retain(|path, draft| self.file_texts.get(path) != Some(&draft.text));
        ModDrafts(unsaved)
    }

    /// The same edits, less any whose path is not Unicode, which JSON cannot hold.
    pub fn storable(&self) -> Self {
        let mut edits = self.clone();
        edits.drafts.retain(|path, _| path.to_str().is_some());
        edits.file_texts.retain(|path, _| path.to_str().is_some());
        edits
    }

    /// Records the text of a mod's file, and returns whether the mod's draft has another.
    pub(super) fn note_file(&mut self, path: &Path, text: &Arc<str>) -> bool {
        self.file_texts.insert(path.to_owned(), Arc::clone(text));
        self.drafts.entry(path.to_owned()).or_insert_with(|| Arc::new(ModDraft::of_text(text))).text != *text
    }

    /// Goes to the `after` side of a step.
    pub(super) fn take_step(&mut self, step: &ModStep) {
        let path = self.present_path(&step.path).to_owned();
        match &step.draft.after {
            Some(draft) => self.drafts.insert(path, Arc::clone(draft)),
            None => self.drafts.remove(&path),
        };
    }

    pub(super) fn move_mod(&mut self, from: &Path, to: &Path) {
        if let Some(draft) = self.drafts.remove(from) {
            self.drafts.insert(to.to_owned(), draft);
            self.moves.push((from.to_owned(), to.to_owned()));
        }
    }

    /// Makes a map name each mod that has moved by its present path.
    pub(super) fn follow_moves(&self, map: &mut Map) {
        let mods: Vec<_> =
            map.metadata().mods.iter().map(|path| self.present_path(path).to_owned()).collect();
        if mods != map.metadata().mods {
            map.metadata_mut().mods = mods;
        }
    }

    fn present_path<'a>(&'a self, path: &'a Path) -> &'a Path {
        self.moves.iter().fold(path, |path, (from, to)| if from == path { to } else { path })
    }
}
