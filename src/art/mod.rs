//! How a hex looks.
//!
//! A [`Scene`] turns a hex and its neighbours into a short [`Stack`] of tinted tiles, and a [`TileCache`] draws each tile
//! when it is first needed. The canvas's shader and [`cpu_painter`] only composite stacks, and know nothing of terrains,
//! so the screen and an exported picture look alike. From far away, a hex is one flat colour.

mod appearance;
mod bridge_tiles;
mod contour_tiles;
mod cpu_painter;
mod lighting;
mod line_links;
mod line_tiles;
mod pictures;
mod region_outlines;
mod relief;
mod rhombus;
mod river_tiles;
mod sample_stacks;
mod scatter;
mod scene;
mod scene_stacks;
mod shading;
mod solid_look;
mod stack_builder;
#[cfg(test)]
mod tests;
mod tile_cache;
mod tile_geometry;
mod tile_stack;
mod wall_tiles;

pub(crate) use cpu_painter::{paint, paint_part, seamless_tiles, swatch};
pub(crate) use line_links::line_links;
pub(crate) use pictures::logo;
pub(crate) use region_outlines::{BorderHex, OutlinedRegion, RegionOutlines};
pub(crate) use relief::DEEPEST_LAKE;
pub(crate) use sample_stacks::{Motif, motif_stack, sample_hex_stack};
pub(crate) use scene::{Scene, ShowThrough, ViewOptions};
pub(crate) use solid_look::{FacePicture, SolidLook, TintedTile};
pub(crate) use tile_cache::{DrawnTile, MIP_LEVELS, TileCache, TileList, halved};
pub(crate) use tile_geometry::{TILE_RADIUS, TILE_SIDE, sample as sample_tile};
pub(crate) use tile_stack::{BANK_SLOTS, Stack};

/// Between these two radii of a hex, in pixels, flat colour fades into tiles.
pub(crate) const DETAIL_FADE: [f32; 2] = [2.6, 4.0];
