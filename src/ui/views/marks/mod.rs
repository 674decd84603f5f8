//! The marks that the views draw over a map: outlines, arrows and captions.
//!
//! Marks are egui shapes, made again in every frame, so those that could be many have a limit on their count.

mod dust_texture;
pub(super) mod editing_marks;
pub(super) mod field_marks;
pub(super) mod generator_marks;
pub(super) mod lab_marks;
pub(super) mod motion_marks;
pub(super) mod object_marks;
pub(super) mod order_marks;
pub(super) mod region_marks;
pub(super) mod shared_marks;
pub(super) mod siege_marks;
mod slab_shards;
