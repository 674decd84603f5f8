//! What can be learnt from sieges: why a hex fell, what is left, the odds, the risk, and what would help.

mod advice;
mod aftermath;
mod cause_chain;
mod defended_area;
mod odds;
mod risk;
mod shots_needed;
mod verdict;

pub(crate) use advice::{Advice, Counsel, Measure, advice};
pub(crate) use aftermath::Aftermath;
pub(crate) use cause_chain::{Link, chain, parents};
pub(crate) use defended_area::Ward;
#[cfg(any(test, feature = "bench"))]
pub(crate) use odds::Runner;
pub(crate) use odds::{Bar, Contrast, Estimate, MAX_RUNS, Odds, Tally};
pub(crate) use risk::{Risk, Weakness, weaknesses};
pub(crate) use shots_needed::{ShotsNeeded, shots_needed};
pub(crate) use verdict::{Verdict, pin_odds, pin_result, verdicts};
