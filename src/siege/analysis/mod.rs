//! What can be learnt from sieges: why a hex fell, what is left, the odds, the risk, and what would help.

mod advice;
mod aftermath;
mod cause_chain;
mod defended_area;
mod odds;
mod risk;
mod shots_needed;
mod verdict;

pub(crate) use advice::{Advice, AdviceReport, Countermeasure, advice};
pub(crate) use aftermath::Aftermath;
pub(crate) use cause_chain::{CauseLink, cascade_path, cause_chain};
pub(crate) use defended_area::DefendedArea;
#[cfg(any(test, feature = "bench"))]
pub(crate) use odds::Runner;
pub(crate) use odds::{Estimate, Histogram, HistogramBar, MAX_RUNS, Odds, OddsComparison};
pub(crate) use risk::{Risk, Weakness, weaknesses};
pub(crate) use shots_needed::{ShotsNeeded, shots_needed};
pub(crate) use verdict::{Verdict, pin_odds, pin_result, verdicts};
