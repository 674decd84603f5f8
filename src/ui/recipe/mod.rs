//! The Generate workspace's own panels: the recipe's steps, their parameters and the figures.

mod figures;
mod parameters;
mod part;
mod steps;

pub(super) use figures::show as figures;
pub(super) use parameters::control;
pub(super) use part::show as part;
pub(super) use steps::show as steps;
