//! Facts that are read off a map: counts, networks, yields, fairness and problems.

mod census;
mod column;
mod fairness;
mod figures;
mod heat;
mod networks;
mod overlay;
mod problems;
mod travel;
mod worth;

pub(crate) use census::{counts, unknown_ids};
pub(crate) use column::{
    Breach, breach, breach_of, end_problem, is_filled, is_sunk, standing_extras, standing_objects,
};
pub(crate) use fairness::{MEASURES, REACH_TURNS, Standing, fairness};
pub(crate) use figures::{Figures, LAYER_FIGURES, WORLD_FIGURES};
pub(crate) use heat::{Heat, Scale};
pub(crate) use networks::{NetworkNumbers, areas, flood, groups, networks};
pub(crate) use overlay::{Gauge, Overlay, Readings, scale_colour};
pub(crate) use problems::{Problem, Severity, UNREACHABLE, problems};
pub(crate) use travel::{Spot, Ways};
pub(crate) use worth::Worth;
