//! What is shown of a map in 3D, and at what height each of its layers lies.

use std::collections::BTreeSet;

use hexx::Vec3;
use serde::{Deserialize, Serialize};

use super::block::Block;
use super::projection::{Angles, Projection};
use crate::grid::{Coord, Hex, Point};
use crate::id::{Id, PlayerId};
use crate::map::{LayerIndex, Map};
use crate::rules::Terrain;

/// How far the first layer above the surface floats over the sea, and each further one over that.
const SKY_SPACING: f32 = 8.0;
const SKY_THICKNESS: f32 = 0.4;
/// The earth that lies under the deepest sea.
const MIN_SEABED: f32 = 0.2;
/// The highest peak of a range is this many times as high as its terrain.
pub(super) const MAX_PEAK_FACTOR: f32 = 2.7;

/// The user's choices of how a map is opened up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cutaway {
    /// The empty space between two layers, in hex radii.
    pub gap: f32,
    /// Whether the layers above the current one are taken off.
    pub peels: bool,
    /// Whether the map is cut along a line.
    pub cuts: bool,
    /// Whether only the caves are shown, without the rock and the land around them.
    pub hides_rock: bool,
}

impl Cutaway {
    pub const MAX_GAP: f32 = 40.0;
}

impl Default for Cutaway {
    fn default() -> Self {
        Self { gap: 5.0, peels: false, cuts: false, hides_rock: false }
    }
}

/// The heights of one layer while the layers are closed up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Level {
    /// The top of the rock. On a layer with no rock, no ground is higher.
    pub top: f32,
    /// The floor of the caves, or sea level.
    pub ground: f32,
    pub bottom: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub map: Map,
    /// If a player is given, the model shows only what that player knows.
    pub viewer: Option<PlayerId>,
    pub block: Block,
    /// The layers that are shown, from the top down. There is always at least one.
    pub layers: Vec<LayerIndex>,
    /// The layer that is being edited or watched. It is one of `layers`.
    pub current: LayerIndex,
    pub gap: f32,
    pub hides_rock: bool,
    levels: Vec<Level>,
}

fn levels(map: &Map) -> Vec<Level> {
    let heights = || map.rules().terrains.iter().map(Terrain::height);
    let highest = heights().fold(0.5, f32::max) * MAX_PEAK_FACTOR;
    let seabed = heights().fold(0.0, f32::min) - MIN_SEABED;
    let mut levels: Vec<Level> = Vec::new();
    for (index, layer) in map.indexed_layers() {
        let rock_below = map.get_layer(index.below()).unwrap_or(layer).kind.roof;
        levels.push(if layer.is_underground() {
            let top = levels.last().map_or(0.0, |above| above.bottom);
            let ground = top - layer.kind.headroom;
            Level { top, ground, bottom: ground - rock_below }
        } else if index == map.surface() {
            Level { top: highest, ground: 0.0, bottom: seabed.min(-rock_below) }
        } else {
            let ground = SKY_SPACING * (map.surface().get() as f32 - index.get() as f32);
            Level { top: ground + highest, ground, bottom: ground - SKY_THICKNESS }
        });
    }
    levels
}

impl Model {
    /// Shows all of `map`, with its layers closed up.
    pub fn whole(map: &Map) -> Self {
        Self {
            map: map.clone(),
            viewer: None,
            block: Block::whole(map.grid()),
            layers: map.layer_indices().collect(),
            current: map.surface(),
            gap: 0.0,
            hides_rock: false,
            levels: levels(map),
        }
    }

    /// Opens `map` up as `cutaway` says, but does not apply the cut. `current` is always shown. A layer above the
    /// surface is shown only if it is `current`, since it would hide the land.
    pub fn new(map: &Map, cutaway: Cutaway, current: LayerIndex, hidden: &BTreeSet<Id>) -> Self {
        let gap = if cutaway.gap.is_finite() { cutaway.gap.clamp(0.0, Cutaway::MAX_GAP) } else { 0.0 };
        let mut model = Self { current, gap, hides_rock: cutaway.hides_rock, ..Self::whole(map) };
        let first = if cutaway.peels { current } else { map.surface() };
        model.layers.retain(|index| {
            let layer = map.layer(*index);
            let is_left_out = hidden.contains(layer.id()) || cutaway.hides_rock && !layer.is_underground();
            *index == current || *index >= first && !is_left_out
        });
        model
    }

    pub fn level(&self, layer: LayerIndex) -> Level {
        self.levels[layer.get()]
    }

    /// How far a layer has been moved up by pulling the layers apart. The surface stays where it is.
    pub fn lift(&self, layer: LayerIndex) -> f32 {
        self.gap * (self.map.surface().get() as f32 - layer.get() as f32)
    }

    /// The height of a layer's ground as it is shown.
    pub fn ground(&self, layer: LayerIndex) -> f32 {
        self.level(layer).ground + self.lift(layer)
    }

    /// The lowest and the highest height of a layer as it is shown.
    pub fn span(&self, layer: LayerIndex) -> [f32; 2] {
        let level = self.level(layer);
        [level.bottom, level.top].map(|height| height + self.lift(layer))
    }

    /// The focus, and the size in hex radii, of a picture that is filled by all that is shown of the rectangle `part`.
    pub fn fitting_view(&self, part: [Point; 2], angles: Angles) -> (Vec3, Point) {
        /// The share of the picture that is filled.
        const FILL: f32 = 0.94;
        let outline = self.block.outline_within(part);
        let top = self.layers.first().map_or(0.0, |layer| self.span(*layer)[1]);
        let bottom = self.layers.last().map_or(0.0, |layer| self.span(*layer)[0]);
        let middle = outline.iter().sum::<Point>() / outline.len() as f32;
        let projection = Projection::new(middle.extend((top + bottom) / 2.0), angles);
        let (mut low, mut high) = (Point::INFINITY, Point::NEG_INFINITY);
        for corner in outline {
            for height in [top, bottom] {
                let position = projection.project(corner.extend(height)).truncate();
                (low, high) = (low.min(position), high.max(position));
            }
        }
        let shift = low.midpoint(high);
        let focus = projection.focus + projection.right * shift.x + projection.down * shift.y;
        (focus, (high - low).max(Point::ONE) / FILL)
    }

    /// The copy of `at`, across any seam, that the model has.
    pub fn hex_of(&self, at: Coord) -> Hex {
        self.map.grid().hex_of_offset(self.block.offset_of(self.map.grid(), at))
    }

    /// Whether a hex is neither cut away nor behind a layer above its own. Holes in that layer are not counted.
    pub fn shows(&self, layer: LayerIndex, at: Coord, projection: &Projection) -> bool {
        let point = self.map.grid().layout().centre(self.hex_of(at));
        let position = projection.project(point.extend(self.ground(layer))).truncate();
        let covers = |above: &LayerIndex| {
            let underside = self.span(*above)[0];
            *above < layer && self.block.contains_point(projection.point_at(position, underside))
        };
        self.map.grid().contains(at)
            && self.block.contains_point(point)
            && (self.hides_rock || !self.layers.iter().any(covers))
    }
}
