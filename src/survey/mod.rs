//! Facts that are read off a map: counts, networks, yields and breaches.

mod census;
mod column;
mod networks;
mod worth;

pub(crate) use census::{counts, unknown_ids};
pub(crate) use column::{Breach, breach, breach_of, end_problem, is_sunk};
pub(crate) use networks::{flood, networks};
pub(crate) use worth::Worth;
