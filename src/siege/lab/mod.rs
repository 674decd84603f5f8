//! What can be learnt from sieges: why a hex fell, what is left, the odds, the risk, and what would help.

mod advice;
mod aftermath;
mod chain;
mod odds;
mod risk;
mod shots;
mod verdict;
mod ward;

pub(crate) use advice::{Advice, Counsel, Measure, advice};
pub(crate) use aftermath::Aftermath;
pub(crate) use chain::{Link, chain, parents};
#[cfg(any(test, feature = "bench"))]
pub(crate) use odds::Runner;
pub(crate) use odds::{Bar, Contrast, Estimate, MAX_RUNS, Odds, Tally};
pub(crate) use risk::{Risk, Weakness, weaknesses};
pub(crate) use shots::{ShotsNeeded, shots_needed};
pub(crate) use verdict::{Verdict, pin_odds, pin_result, verdicts};
pub(crate) use ward::Ward;
