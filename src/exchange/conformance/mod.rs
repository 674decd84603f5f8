//! What a game needs to check its own hits and cascades against Doline's. `docs/conformance.md` describes the files.
//!
//! A [`RunLog`] has every roll of one run and what the run left. `cases` writes small plans with their logs, and
//! `comparison` finds where a game's log first differs from Doline's.

mod cases;
mod comparison;
mod run_log;

pub(crate) use cases::case_files;
pub(crate) use comparison::{Comparison, GameLog};
pub(crate) use run_log::RunLog;
