//! How a hex looks. A [`Scene`] turns a hex and its neighbours into a short [`Stack`] of tinted tiles; the
//! canvas's shader and the [`painter`] only composite stacks, and know no terrain.

mod appearance;
mod contours;
mod line_links;
mod lines;
mod painter;
mod pictures;
mod raster;
mod samples;
mod scene;
mod stack;
#[cfg(test)]
mod tests;
mod tile_cache;

pub(crate) use line_links::{LINK_REACH, line_links};
pub(crate) use painter::{paint, seamless_tile, swatch};
pub(crate) use pictures::logo;
pub(crate) use raster::{TILE_RADIUS, TILE_SIDE};
pub(crate) use samples::{Motif, motif_stack, sample_hex_stack};
pub(crate) use scene::{Scene, ShowThrough, ViewOptions};
pub(crate) use stack::Stack;
pub(crate) use tile_cache::{MIP_LEVELS, TileCache, halved};

/// Between these hex radii, in pixels, plain colour gives way to detail.
pub(crate) const DETAIL_FADE: [f32; 2] = [2.6, 4.0];
