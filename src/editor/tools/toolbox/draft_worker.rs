//! Keeps the document's draft in step with the newest operation.
//!
//! A quick operation is computed at once, and any other in a job. One job runs at a time, and the operations that
//! were asked for meanwhile are skipped, except the newest.

use super::apply_operation::PartialResult;
use crate::editor::document::Document;
use crate::editor::document::draft::Draft;
use crate::editor::jobs::{Job, JobKind, Jobs};
use crate::editor::tools::common::operation::Operation;

pub(crate) struct DraftWorker {
    jobs: Jobs,
    /// The operation that the draft should show.
    wanted: Option<Operation>,
    /// The operation that the draft does show.
    shown: Option<Operation>,
    running: Option<(Operation, Job<Draft>)>,
    is_committing: bool,
}

impl DraftWorker {
    pub fn new(jobs: Jobs) -> Self {
        Self { jobs, wanted: None, shown: None, running: None, is_committing: false }
    }

    /// Whether a gesture is over, and waits only for its result.
    pub fn is_committing(&self) -> bool {
        self.is_committing
    }

    pub fn preview(&mut self, operation: Operation) {
        self.wanted = Some(operation);
        self.is_committing = false;
    }

    pub fn commit(&mut self, operation: Operation) {
        self.wanted = Some(operation);
        self.is_committing = true;
    }

    /// Drops the draft, and any work on it.
    pub fn discard(&mut self, document: &mut Document) {
        self.wanted = None;
        self.shown = None;
        self.running = None;
        self.is_committing = false;
        document.draft = None;
    }

    /// Goes on with the work, without waiting. Returns the operation and its result once they are to be committed.
    pub fn poll(&mut self, document: &mut Document) -> Option<(Operation, Draft)> {
        if let Some((_, job)) = &self.running {
            let Ok(draft) = job.poll()? else {
                self.discard(document);
                return None;
            };
            document.draft = Some(draft);
            self.shown = self.running.take().map(|(operation, _)| operation);
        }
        if self.shown != self.wanted {
            self.start(self.wanted.clone()?, document);
        }
        if !self.is_committing || self.running.is_some() {
            return None;
        }
        let finished = self.wanted.take().zip(document.draft.take());
        self.discard(document);
        finished
    }

    fn start(&mut self, operation: Operation, document: &mut Document) {
        let base = document.as_draft();
        // A stroke goes on from what it has drawn, even if its radius has changed since.
        let so_far = match (&self.shown, &document.draft) {
            (Some(shown), Some(draft))
                if operation.is_incremental() && operation.points.starts_with(&shown.points) =>
            {
                Some(PartialResult { draft: draft.clone(), points: shown.points.len() })
            }
            _ => None,
        };
        if operation.is_quick(&base, so_far.as_ref().map_or(0, |so_far| so_far.points)) {
            document.draft = Some(operation.apply_to(&base, so_far));
            self.shown = Some(operation);
        } else {
            let copy = operation.clone();
            let job = self.jobs.starter(JobKind::Minor).start(move |_| Ok(copy.apply_to(&base, so_far)));
            self.running = Some((operation, job));
        }
    }
}
