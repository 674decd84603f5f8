//! The state of each workspace.

pub(crate) mod generate;
pub(crate) mod paint;
pub(crate) mod siege;
