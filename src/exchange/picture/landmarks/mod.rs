//! The names and tokens that are drawn over a map at a size that can be read, however small its hexes are.
//!
//! `ranking` lists what a chunk has, chief things first, and `index` keeps those lists for a view. `placement` gives each a size and
//! a place, or leaves it out, and `lettering` draws a name. The window and exported pictures use the same code, and so look alike.

mod index;
mod lettering;
mod placement;
mod ranking;
#[cfg(test)]
mod tests;

pub(crate) use index::LandmarkIndex;
pub(crate) use lettering::{Lettering, name_and_look};
pub(crate) use placement::{PlacedName, Placer};
pub(crate) use ranking::{Landmark, Landmarks};
