//! Turns orders into the document's draft: small ones at once, and others off the frame, the newest winning.

use crate::editor::document::{Document, Draft};
use crate::editor::jobs::{Job, JobKind, Jobs};
use crate::editor::tools::common::operation::Operation;

pub(crate) struct DraftWorker {
    jobs: Jobs,
    /// What the draft should show, and what it does.
    wanted: Option<Operation>,
    shown: Option<Operation>,
    running: Option<(Operation, Job<Draft>)>,
    /// Whether the gesture is over, and waits only for its result.
    commits: bool,
}

impl DraftWorker {
    pub fn new(jobs: Jobs) -> Self {
        Self { jobs, wanted: None, shown: None, running: None, commits: false }
    }

    pub fn is_committing(&self) -> bool {
        self.commits
    }

    pub fn want(&mut self, order: Operation, commits: bool) {
        (self.wanted, self.commits) = (Some(order), commits);
    }

    pub fn abandon(&mut self, document: &mut Document) {
        (self.wanted, self.shown, self.running, self.commits) = (None, None, None, false);
        document.draft = None;
    }

    /// Gives an order with its result once that is to be committed. With `waits`, it does not return sooner.
    pub fn pump(&mut self, document: &mut Document, waits: bool) -> Option<(Operation, Draft)> {
        loop {
            if let Some((order, job)) = self.running.take() {
                let result = if waits {
                    job.wait()
                } else if let Some(result) = job.poll() {
                    result
                } else {
                    self.running = Some((order, job));
                    return None;
                };
                let Ok(draft) = result else {
                    self.abandon(document);
                    return None;
                };
                (document.draft, self.shown) = (Some(draft), Some(order));
            }
            let order = self.wanted.clone()?;
            if self.shown.as_ref() == Some(&order) {
                let draft = self.commits.then(|| document.draft.take())??;
                self.abandon(document);
                return Some((order, draft));
            }
            // A stroke goes on from what it has drawn, even if its radius has changed since.
            let goes_on = |shown: &&Operation| order.accumulates() && order.points.starts_with(&shown.points);
            let so_far = document
                .draft
                .clone()
                .zip(self.shown.as_ref().filter(goes_on).map(|shown| shown.points.len()));
            let base = document.as_draft();
            if order.is_light(so_far.as_ref().map_or(0, |(_, done)| *done)) {
                (document.draft, self.shown) = (Some(order.carry_out(&base, so_far)), Some(order));
            } else {
                self.running = Some((
                    order.clone(),
                    self.jobs.starter(JobKind::Minor).start(move |_| Ok(order.carry_out(&base, so_far))),
                ));
            }
        }
    }
}
