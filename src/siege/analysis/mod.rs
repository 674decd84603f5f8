//! What can be learnt from sieges: why a hex fell, what is left, the odds, the risk, the ways in, and what would help.
//!
//! Every result here is the same on any number of threads.

mod advice;
mod aftermath;
mod attack;
mod cascade_graph;
mod cause_chain;
mod changed_cascades;
mod city_costs;
mod defended_area;
mod many_runs;
mod odds;
mod pinning;
mod reinforcement;
mod risk;
mod shots_needed;
mod statistics;
mod timed_odds;
mod timed_verdict;
mod verdict;
mod ways_in;

pub(crate) use advice::{Advice, AdviceReport, Countermeasure, advice};
pub(crate) use aftermath::Aftermath;
pub(crate) use attack::{Attack, AttackGoal, AttackQuery, AttackScope, MAX_ATTACK_SHOTS};
pub(crate) use cause_chain::{CauseLink, cascade_path, cause_chain};
pub(crate) use city_costs::CostOdds;
pub(crate) use defended_area::DefendedArea;
#[cfg(any(test, feature = "bench"))]
pub(crate) use many_runs::Runner;
pub(crate) use odds::{Odds, OddsComparison};
pub(crate) use pinning::{pin_odds, pin_result};
#[cfg(test)]
pub(crate) use reinforcement::Reinforcement;
pub(crate) use risk::{Risk, Weakness, weaknesses};
pub(crate) use shots_needed::{ShotsNeeded, shots_needed};
pub(crate) use statistics::{Estimate, Histogram, HistogramBar};
pub(crate) use timed_odds::TimedOdds;
pub(crate) use verdict::{Verdict, verdicts};
pub(crate) use ways_in::{WayIn, ways_in};
