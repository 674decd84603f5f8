//! An open map with its siege plan, their history and their files.

use std::path::{Path, PathBuf};

use super::history::{History, Revision, Step};
use crate::map::{Edit, Map};
use crate::siege::Plan;

pub(crate) struct Document {
    map: Map,
    plan: Plan,
    /// The map as a gesture in progress would leave it.
    draft: Option<Map>,
    history: History,
    revision: Revision,
    newest: Revision,
    saved: Revision,
    /// The file that it was read from or last saved to, which may be of a format that we cannot write.
    pub path: Option<PathBuf>,
    /// The plan's file and what that holds. A plan without one is scratch work, and closing does not ask.
    pub plan_file: Option<(PathBuf, Plan)>,
}

impl Document {
    pub fn new(map: Map, plan: Plan) -> Self {
        let (history, revision) = Default::default();
        Self {
            map,
            plan,
            draft: None,
            history,
            revision,
            newest: revision,
            saved: revision,
            path: None,
            plan_file: None,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map as the user sees it, in the middle of a stroke too.
    pub fn shown(&self) -> &Map {
        self.draft.as_ref().unwrap_or(&self.map)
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
        let Some(file) = self.path.as_deref().and_then(Path::file_name) else {
            let name = self.map.about().name.lines().next().unwrap_or("Untitled");
            return name.to_owned();
        };
        let mut name = file.to_string_lossy().into_owned();
        for ending in [".gz", ".ron", ".json", ".sav", ".map"] {
            let start = name.len().saturating_sub(ending.len());
            if start > 0 && name.get(start..).is_some_and(|end| end.eq_ignore_ascii_case(ending)) {
                name.truncate(start);
            }
        }
        name
    }

    pub fn is_modified(&self) -> bool {
        self.revision != self.saved || self.plan_file.as_ref().is_some_and(|(_, saved)| *saved != self.plan)
    }

    pub(super) fn mark_saved(&mut self, revision: Revision) {
        self.saved = revision;
    }

    /// The gesture's working copy, which starts as the map.
    pub(super) fn draft(&mut self) -> &mut Map {
        self.draft.get_or_insert_with(|| self.map.clone())
    }

    pub(super) fn discard_draft(&mut self) {
        self.draft = None;
    }

    pub(super) fn commit_draft(&mut self, name: &str) {
        if let Some(draft) = self.draft.take() {
            self.apply(name, draft, self.plan.clone());
        }
    }

    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Map)) {
        change(self.draft());
        self.commit_draft(name);
    }

    pub fn edit_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        let mut plan = self.plan.clone();
        change(&mut plan);
        self.apply(name, self.map.clone(), plan);
    }

    /// As [`Self::edit_plan`], but joined to the last step if that has this name, as typing should be.
    pub fn amend_plan(&mut self, name: &str, change: impl FnOnce(&mut Plan)) {
        let mut plan = self.plan.clone();
        change(&mut plan);
        if self.history.next_undo() == Some(name) {
            self.undo();
        }
        self.apply(name, self.map.clone(), plan);
    }

    /// The one door for change. What changes nothing leaves no step.
    pub fn apply(&mut self, name: &str, map: Map, plan: Plan) {
        let (before, revision_before) = (self.map.clone(), self.revision);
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
        });
    }

    /// Gives the edit that it made.
    pub fn undo(&mut self) -> Option<Edit> {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Option<Edit> {
        self.travel(History::redo)
    }

    fn travel(&mut self, step: fn(&mut History) -> Option<&Step>) -> Option<Edit> {
        let step = step(&mut self.history)?;
        self.draft = None;
        (self.map, self.plan, self.revision) =
            (step.edit.after.clone(), step.plans[1].clone(), step.revisions[1]);
        Some(step.edit.clone())
    }
}
