//! Background work, so that a frame never waits for it.
//!
//! Every job is started through the one [`Jobs`] registry, which knows its progress and can stop it. The part that
//! started a job owns its [`Job`] handle and polls that for the result. Dropping the handle cancels the job and takes
//! it out of the registry, so a stale result can never arrive. [`Derived`] does this for the usual case: a value
//! that is computed again whenever the map changes.
//!
//! Each job has a thread of its own. Cancelling is cooperative: the work stops when it next reports its progress.

mod derived;
mod job;
mod registry;

pub(crate) use derived::Derived;
pub(crate) use job::Job;
pub(crate) use registry::{JobKind, JobProgress, JobStarter, Jobs, Wake};
