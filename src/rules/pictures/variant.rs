//! A picture is a row of squares, each of which is one variant of the same thing.

use resvg::tiny_skia::Transform;

/// The side of a variant once it is drawn, in pixels.
pub(crate) const PICTURE_SIDE: usize = 128;
/// Variants past this many are not used.
pub(crate) const MAX_VARIANTS: usize = 8;

/// How many variants a picture of this size holds.
pub(super) fn count(width: f32, height: f32) -> usize {
    ((width / height) as usize).max(1)
}

/// The transform that fits one variant of a picture `height` high into a square of `side` pixels.
pub(super) fn transform(height: f32, variant: usize, side: usize) -> Transform {
    let scale = side as f32 / height;
    Transform::from_scale(scale, scale).post_translate(-((variant * side) as f32), 0.0)
}
