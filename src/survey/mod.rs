//! Facts that are read off a map: counts, networks, yields, fairness and problems.

mod census;
mod column;
mod fairness;
mod networks;
mod overlay;
mod problems;
mod travel;
mod worth;

pub(crate) use census::{counts, unknown_ids};
pub(crate) use column::{Breach, breach, breach_of, end_problem, is_sunk};
pub(crate) use fairness::{MEASURES, Standing, fairness};
pub(crate) use networks::{NetworkNumbers, areas, flood, networks};
pub(crate) use overlay::{Overlay, Readings};
pub(crate) use problems::{Problem, Severity, problems};
pub(crate) use worth::Worth;
