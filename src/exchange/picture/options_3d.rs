//! From where a picture in 3D is seen, and how the map is opened up in it. The preferences store these options, under these
//! field names.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::grid::{Coord, Point};
use crate::id::{Id, PlayerId};
use crate::map::Map;
use crate::siege::Plan;
use crate::solid::{Angles, Cutaway};

/// What fills the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum PictureView {
    #[default]
    Whole,
    /// The rectangle of the map between two corners, through all layers.
    Part([[f32; 2]; 2]),
    /// What a pane showed: the point in its middle with its height above the current layer, and its size in hex radii.
    Place { focus: [f32; 3], span: [f32; 2] },
}

impl PictureView {
    /// This view, or the whole map if a stored one has numbers that no camera gives.
    pub(super) fn checked(self) -> Self {
        const MAX_DISTANCE: f32 = 1e6;
        let is_near = |numbers: &[f32]| numbers.iter().all(|number| number.abs() < MAX_DISTANCE);
        let is_sound = match &self {
            Self::Whole => true,
            Self::Part(corners) => is_near(corners.as_flattened()),
            Self::Place { focus, span } => {
                is_near(focus) && span.iter().all(|side| (0.01..MAX_DISTANCE).contains(side))
            }
        };
        if is_sound { self } else { Self::Whole }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Picture3d {
    pub angles: Angles,
    pub cutaway: Cutaway,
    /// Two points on the line along which the map is cut, if it is.
    pub cut: Option<[[f32; 2]; 2]>,
    pub hidden: BTreeSet<Id>,
    pub viewer: Option<PlayerId>,
    pub view: PictureView,
    /// The picture's height in pixels. By default it follows from the width and the view.
    pub height: Option<u32>,
    /// If this is given, the picture is of the siege, this many seconds after its start.
    pub siege_time: Option<f32>,
    /// The beats whose motion shows at that time, if not all do. Earlier ones are at rest, and later ones do not start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub siege_beats: Option<RangeInclusive<usize>>,
}

/// Two points on a line from west to east, which runs through the targets of the plan's first step, or else through
/// the middle of the map.
pub(crate) fn cut_through_targets(map: &Map, plan: &Plan) -> [Point; 2] {
    /// The most targets that are looked at. Further ones say nothing more about where the step aims.
    const MAX_TARGETS: usize = 256;
    let grid = map.grid();
    let steps = plan.as_steps(map);
    let targets = steps.first().and_then(|step| step.at.hexes(map).ok()).unwrap_or_default();
    let rows = || targets.iter().take(MAX_TARGETS).map(|at| at.row);
    // The cut keeps the southern of two middle rows.
    let middle_row =
        rows().min().zip(rows().max()).map(|(first, last)| first.midpoint(last.saturating_add(1)));
    let row = middle_row.unwrap_or(grid.height() / 2).min(grid.height() - 1);
    let start = grid.centre(Coord::new(0, row)).max(grid.centre(Coord::new(1, row))).with_x(0.0);
    [start, start + Point::X]
}

/// The part of the map that a siege damages, with its surroundings.
pub(crate) fn view_of_damage(map: &Map, damaged: impl Iterator<Item = Coord>) -> PictureView {
    const MARGIN: Point = Point::new(7.0, 2.0);
    let (mut low, mut high) = (Point::INFINITY, Point::NEG_INFINITY);
    for point in damaged.map(|at| map.grid().centre(at)) {
        (low, high) = (low.min(point - MARGIN), high.max(point + MARGIN));
    }
    if low.is_finite() { PictureView::Part([low.into(), high.into()]) } else { PictureView::Whole }
}
