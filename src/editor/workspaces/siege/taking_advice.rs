//! Carrying out a piece of advice on a copy of the map. That plays siege steps, so it is a job.

use crate::editor::document::Document;
use crate::editor::jobs::{Job, JobStarter};
use crate::id::PlayerId;
use crate::map::Map;
use crate::siege::{Countermeasure, Plan};

pub(crate) struct AppliedAdvice {
    /// The name of the undo step.
    pub name: String,
    /// The map and the plan that the advice was applied to.
    pub before: (Map, Plan),
    /// `None` if the rules refuse the advice.
    pub after: Option<(Map, Plan)>,
}

pub(crate) fn start_applying(
    measure: Countermeasure,
    owner: PlayerId,
    document: &Document,
    jobs: &JobStarter<'_>,
) -> Job<AppliedAdvice> {
    let map = document.map().clone();
    let plan = document.plan().clone();
    jobs.start(move |_| {
        let after = measure.applied_to(&map, &plan, &owner);
        Ok(AppliedAdvice { name: measure.describe(), before: (map, plan), after })
    })
}
