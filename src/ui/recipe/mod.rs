//! The Generate workspace's own panels: the recipe's steps, their parameters, the figures and the gallery.

mod figures;
mod gallery;
mod parameters;
mod part;
mod steps;

pub(super) use figures::show as figures;
pub(super) use gallery::GalleryPane;
pub(super) use parameters::control;
pub(super) use part::show as part;
pub(super) use steps::show as steps;
