//! The squares of hexes in which a model is built, and the choice of those that a picture needs.
//!
//! Patches form a quadtree. Those of level 0 have every face and picture. Each further level is twice as wide, and is a
//! sheet of plain colour with a fixed number of points.

use hexx::Vec3;

use super::model::Model;
use super::projection::Projection;
use crate::grid::{Grid, MAX_MAP_SIDE, Point};
use crate::map::LayerIndex;

/// The side of a patch of level 0, in hexes.
const DETAILED_SIDE: i32 = 16;
/// A patch of this level is as large as any map.
const ROOT_LEVEL: u8 = (MAX_MAP_SIDE / DETAILED_SIDE as u32).ilog2() as u8;
/// A hex whose radius is fewer pixels than this is drawn in plain colour.
const MIN_DETAILED_RADIUS: f32 = 3.0;
/// The points of a coarse patch are at least this many pixels apart, counted in radii.
const MIN_COARSE_SPACING: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Patch {
    pub layer: LayerIndex,
    pub level: u8,
    /// The position in patches of this level. It may lie past a seam.
    position: [i32; 2],
}

impl Patch {
    pub fn side(self) -> i32 {
        DETAILED_SIDE << self.level
    }

    /// The first column and row, and the last.
    pub fn offsets(self) -> [[i32; 2]; 2] {
        let first = self.position.map(|position| position * self.side());
        [first, first.map(|first| first + self.side() - 1)]
    }

    /// The distance in hexes between the points of a coarse patch.
    pub fn step(self) -> i32 {
        1 << self.level.saturating_sub(1)
    }

    /// A rectangle that holds the patch's faces, and the centres of the hexes that shape them.
    pub fn bounds(self, grid: Grid) -> [Point; 2] {
        let [first, last] = self.offsets().map(|[column, row]| Point::new(column as f32, row as f32));
        let margin = 2.0 * self.step() as f32;
        [first - margin, last + margin].map(|corner| corner * grid.layout().spacing())
    }

    pub fn parent(self) -> Self {
        Self { level: self.level + 1, position: self.position.map(|position| position >> 1), ..self }
    }

    /// The four patches of the level below. This must not be called on a patch of level 0.
    pub fn children(self) -> [Self; 4] {
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, down]| Self {
            level: self.level - 1,
            position: [2 * self.position[0] + right, 2 * self.position[1] + down],
            ..self
        })
    }

    /// The patches of one level that cover a layer of the model's block.
    pub fn covering(model: &Model, layer: LayerIndex, level: u8) -> Vec<Self> {
        let [first, last] =
            model.block.offsets.map(|offset| offset.map(|line| line.div_euclid(DETAILED_SIDE << level)));
        let mut patches = Vec::new();
        for row in first[1]..=last[1] {
            patches.extend((first[0]..=last[0]).map(|column| Self { layer, level, position: [column, row] }));
        }
        patches
    }

    /// The patches that a picture shows, from the top layer down. `size` is that of the picture and `radius` that of a
    /// hex, both in pixels. If there would be more than `limit`, they are all made coarser.
    pub fn in_view(
        model: &Model,
        projection: &Projection,
        size: Point,
        radius: f32,
        limit: usize,
    ) -> Vec<Self> {
        let is_fine_enough = |level: u8| match level {
            0 => radius >= MIN_DETAILED_RADIUS,
            _ => radius * (1 << (level - 1)) as f32 >= MIN_COARSE_SPACING,
        };
        let mut finest = (0..ROOT_LEVEL).find(|level| is_fine_enough(*level)).unwrap_or(ROOT_LEVEL);
        loop {
            let patches = Self::at_most_as_fine(model, projection, size / radius, finest, limit);
            if patches.len() <= limit || finest == ROOT_LEVEL {
                return patches;
            }
            finest += 1;
        }
    }

    /// Lists the patches in view, none of them finer than the level `finest`. Stops as soon as it has found more than
    /// `limit`. `size` is the size of the picture, in hex radii.
    fn at_most_as_fine(
        model: &Model,
        projection: &Projection,
        size: Point,
        finest: u8,
        limit: usize,
    ) -> Vec<Self> {
        /// Objects and pictures stand this far above the highest ground.
        const HEADROOM: f32 = 2.0;
        let grid = model.map.grid();
        let along_view = projection.right.truncate().perp();
        // A low view looks along the whole map. Beyond this distance, patches get one level coarser each time that the
        // distance doubles.
        let near_distance = size.max_element() + 2.0 * DETAILED_SIDE as f32;
        let first_level =
            (grid.width().max(grid.height()).div_ceil(DETAILED_SIDE as u32).ilog2() as u8).max(finest);
        // From low down, the block's front face fills much of the picture, however far it is from the focus.
        let front = model.block.exit_towards(projection.focus.truncate(), along_view);
        let mut found = Vec::new();
        for &layer in &model.layers {
            let [bottom, top] = model.span(layer);
            let centre = projection.point_at(Point::ZERO, model.ground(layer));
            let mut waiting = Self::covering(model, layer, first_level);
            while let Some(patch) = waiting.pop() {
                let [low, high] = patch.bounds(grid);
                let corners: [Vec3; 2] = [low.extend(bottom), high.extend(top + model.gap + HEADROOM)];
                let [left_top, right_bottom] = projection.box_in_picture(corners);
                let is_outside = left_top.cmpgt(size / 2.0).any() || right_bottom.cmplt(-size / 2.0).any();
                if is_outside || model.block.misses([low, high]) {
                    continue;
                }
                let distance_from = |point: Point| (point.clamp(low, high) - point).dot(along_view).abs();
                let distance = distance_from(projection.focus.truncate())
                    .min(distance_from(centre))
                    .min(distance_from(front));
                if patch.level > finest && distance < near_distance * (1 << (patch.level - finest - 1)) as f32
                {
                    waiting.extend(patch.children());
                    continue;
                }
                found.push(patch);
                if found.len() > limit && finest < ROOT_LEVEL {
                    return found;
                }
            }
        }
        found
    }
}
