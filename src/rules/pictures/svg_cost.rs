//! Estimates the work of drawing a parsed SVG, before any of its pixels are allocated.
//!
//! The walk follows resvg's own: a group with an effect gets a layer, and each use of a pattern gets a tile. Work is
//! counted in pixels touched. A layer counts its bytes, so the limit bounds memory as well as time.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::filter::Filter;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{self, ClipPath, Group, Mask, Node, Paint};

use super::error::{MAX_PIXELS, PictureError};

const BYTES_PER_PIXEL: f64 = 4.0;
/// Setting up one edge of an outline takes about as long as this many pixels.
const EDGE_COST: f64 = 32.0;
/// A pixel that is painted with a pattern reads this many pixels of its tile.
const BICUBIC_SAMPLES: usize = 16;

/// Refuses a picture that is too much work to draw on a canvas of this size under each of the `transforms` in turn.
/// Otherwise returns the work.
pub(super) fn check(
    tree: &usvg::Tree,
    [width, height]: [f32; 2],
    transforms: impl Iterator<Item = Transform>,
) -> Result<u64, PictureError> {
    let mut cost = Cost(0.0);
    // resvg lets a filter reach two sides beyond the picture.
    let reach = Rect::from_xywh(-2.0 * width, -2.0 * height, 5.0 * width, 5.0 * height);
    if let Some((bounds, filter_bounds)) = Rect::from_xywh(0.0, 0.0, width, height).zip(reach) {
        for transform in transforms {
            cost.children(tree.root(), Canvas { bounds, filter_bounds, transform })?;
        }
    }
    Ok(cost.0 as u64)
}

/// The surface that is being drawn on.
#[derive(Clone, Copy)]
struct Canvas {
    bounds: Rect,
    /// How large the layer of a filter may be.
    filter_bounds: Rect,
    transform: Transform,
}

impl Canvas {
    fn transformed(self, transform: Transform) -> Self {
        Self { transform: self.transform.pre_concat(transform), ..self }
    }

    /// The layer that resvg makes for a group with an effect, or `None` if the group is out of sight.
    fn layer_for(mut self, group: &Group) -> Option<Self> {
        if group.filters().is_empty() {
            let bounds = group.layer_bounding_box()?.transform(self.transform)?.to_rect().outset(3.0, 3.0)?;
            return self.cropped(bounds.intersect(&self.bounds)?);
        }
        // A filter is drawn upright and then turned or skewed, so its bounds undergo the opposite.
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        let (x_scale, y_scale) = (sx.hypot(ky), kx.hypot(sy));
        let upright =
            Transform::from_row(sx / x_scale, ky / x_scale, kx / y_scale, sy / y_scale, 0.0, 0.0).invert()?;
        self.transform = upright.pre_concat(self.transform);
        self.filter_bounds = self.filter_bounds.transform(upright)?;
        let bounds = group.layer_bounding_box()?.transform(self.transform)?.to_rect().outset(1.0, 1.0)?;
        self.cropped(bounds.intersect(&self.filter_bounds)?)
    }

    /// The part of the canvas within `bounds`, with its origin at their corner.
    fn cropped(self, bounds: Rect) -> Option<Self> {
        let shift = Transform::from_translate(-bounds.x(), -bounds.y());
        Some(Self {
            bounds: bounds.transform(shift)?,
            filter_bounds: self.filter_bounds.transform(shift)?,
            transform: self.transform.post_concat(shift),
        })
    }
}

fn area(rect: Rect) -> f64 {
    f64::from(rect.width()).ceil() * f64::from(rect.height()).ceil()
}

/// The pixels counted so far.
struct Cost(f64);

impl Cost {
    fn add(&mut self, pixels: f64, feature: &'static str) -> Result<(), PictureError> {
        self.0 += pixels;
        if self.0 <= MAX_PIXELS as f64 {
            return Ok(());
        }
        Err(PictureError::TooMuchWork { feature })
    }

    fn children(&mut self, group: &Group, canvas: Canvas) -> Result<(), PictureError> {
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group, canvas.transformed(group.transform()))?,
                Node::Path(path) => self.path(path, canvas)?,
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &Group, canvas: Canvas) -> Result<(), PictureError> {
        if !group.should_isolate() {
            return self.children(group, canvas);
        }
        let Some(layer) = canvas.layer_for(group) else { return Ok(()) };
        let feature = if group.filters().is_empty() { "groups" } else { "filters" };
        self.add(BYTES_PER_PIXEL * area(layer.bounds), feature)?;
        self.children(group, layer)?;
        for filter in group.filters() {
            self.filter(filter, layer)?;
        }
        if let Some(clip) = group.clip_path() {
            self.clip(clip, layer)?;
        }
        if let Some(mask) = group.mask() {
            self.mask(mask, layer)?;
        }
        Ok(())
    }

    fn clip(&mut self, clip: &ClipPath, layer: Canvas) -> Result<(), PictureError> {
        self.add(BYTES_PER_PIXEL * area(layer.bounds), "clip paths")?;
        self.clip_children(clip.root(), layer.transformed(clip.transform()))?;
        clip.clip_path().map_or(Ok(()), |outer| self.clip(outer, layer))
    }

    /// Inside a clip path, a clipped group gets a layer as large as the whole canvas, even if it is out of sight.
    fn clip_children(&mut self, group: &Group, layer: Canvas) -> Result<(), PictureError> {
        for node in group.children() {
            if let Node::Path(path) = node {
                self.path(path, layer)?;
            } else if let Node::Group(group) = node {
                let layer = layer.transformed(group.transform());
                self.clip_children(group, layer)?;
                if let Some(clip) = group.clip_path() {
                    self.add(BYTES_PER_PIXEL * area(layer.bounds), "clip paths")?;
                    self.clip(clip, layer)?;
                }
            }
        }
        Ok(())
    }

    fn mask(&mut self, mask: &Mask, layer: Canvas) -> Result<(), PictureError> {
        self.add(2.0 * BYTES_PER_PIXEL * area(layer.bounds), "masks")?;
        self.children(mask.root(), layer)?;
        mask.mask().map_or(Ok(()), |outer| self.mask(outer, layer))
    }

    fn filter(&mut self, filter: &Filter, layer: Canvas) -> Result<(), PictureError> {
        /// The renderer leaves out any further octaves of noise.
        const MAX_OCTAVES: i32 = 24;
        for (node, subregion) in filter.nodes().iter().zip(filter.subregions()) {
            #[expect(clippy::wildcard_enum_match_arm, reason = "the enum belongs to the renderer")]
            let passes = match &node.primitive {
                Primitive::ConvolveMatrix(matrix) => matrix.kernel.len().max(1),
                Primitive::Turbulence(noise) => noise.num_octaves.clamp(1, MAX_OCTAVES) as usize,
                _ => 1 + node.inputs.len(),
            };
            self.add(BYTES_PER_PIXEL * area(layer.bounds) * passes as f64, "filters")?;
            if let Primitive::Image(root) = &node.primitive {
                let canvas = Canvas { filter_bounds: layer.bounds, ..layer };
                self.children(root, canvas.transformed(Transform::from_translate(subregion.x, subregion.y)))?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &usvg::Path, canvas: Canvas) -> Result<(), PictureError> {
        let segments = path.data().len() as f64;
        if let Some(fill) = path.fill() {
            self.paint(fill.paint(), path.bounding_box(), segments, canvas)?;
        }
        if let Some(stroke) = path.stroke() {
            let dashes = stroke.dasharray().map_or(0.0, |lengths| count_dashes(path, lengths));
            // Dashes are cut and outlined even where they are out of sight.
            self.add(EDGE_COST * 4.0 * dashes, "dashes")?;
            self.paint(stroke.paint(), path.stroke_bounding_box(), 2.0 * (segments + dashes), canvas)?;
        }
        Ok(())
    }

    /// Counts the filling of an outline that has this many `edges` within these `bounds`.
    fn paint(
        &mut self,
        paint: &Paint,
        bounds: Option<Rect>,
        edges: f64,
        canvas: Canvas,
    ) -> Result<(), PictureError> {
        let covered = bounds.and_then(|bounds| bounds.transform(canvas.transform)?.intersect(&canvas.bounds));
        // The edges are kept in order from row to row, which is slow if they all cross one another.
        let sorting = if covered.is_some() { edges * edges / 64.0 } else { 0.0 };
        let rows = covered.map_or(0.0, |covered| f64::from(covered.height()));
        self.add(edges * (EDGE_COST + rows) + sorting, "paths")?;
        let stops = match paint {
            Paint::Color(_) => 0,
            Paint::LinearGradient(gradient) => gradient.stops().len(),
            Paint::RadialGradient(gradient) => gradient.stops().len(),
            Paint::Pattern(pattern) => {
                self.pattern(pattern, canvas)?;
                BICUBIC_SAMPLES
            }
        };
        self.add((1.0 + covered.map_or(0.0, area)) * (1 + stops) as f64, "paths")
    }

    fn pattern(&mut self, pattern: &usvg::Pattern, canvas: Canvas) -> Result<(), PictureError> {
        let (x_scale, y_scale) = canvas.transform.pre_concat(pattern.transform()).get_scale();
        let (width, height) =
            ((pattern.rect().width() * x_scale).round(), (pattern.rect().height() * y_scale).round());
        self.add(BYTES_PER_PIXEL * f64::from(width) * f64::from(height), "patterns")?;
        let Some(bounds) = Rect::from_xywh(0.0, 0.0, width, height) else { return Ok(()) };
        let transform =
            Transform::from_scale(width / pattern.rect().width(), height / pattern.rect().height());
        self.children(pattern.root(), Canvas { bounds, transform, ..canvas })
    }
}

/// The number of dashes along a path, taking each curve to be as long as the lines between its control points.
fn count_dashes(path: &usvg::Path, lengths: &[f32]) -> f64 {
    let points = path.data().points();
    let open_length: f64 = points.windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))).sum();
    let period: f64 = lengths.iter().copied().map(f64::from).sum();
    // The line that closes a path is no longer than the rest of it.
    let length = 2.0 * open_length;
    (length / period).ceil() * (lengths.len() / 2) as f64
}
