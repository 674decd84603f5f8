//! The Generate workspace's own panels: the recipe's steps, their parameters and the figures.

mod parameter_controls;
mod part_parameters;
mod pass_and_field_list;
mod world_figures;

pub(super) use parameter_controls::control;
pub(super) use part_parameters::show as part;
pub(super) use pass_and_field_list::show as steps;
pub(super) use world_figures::show as figures;
