//! All that the user can set about the tools.

use std::sync::Arc;

use super::ink::{Ink, PlacementOptions};
use crate::generate::NetworkShape;
use crate::grid::{Coord, HexTransform, Symmetry};
use crate::id::{Id, PlayerId};
use crate::map::{LayerIndex, LayerRange, Map, Plane, Stamp};
use crate::rules::Job;

pub(crate) const MAX_RADIUS: u32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EraseTarget {
    #[default]
    Everything,
    Objects,
    Plane(Plane),
}

impl EraseTarget {
    pub const CHOICES: [(Self, &str); 8] = [
        (Self::Everything, "Everything"),
        (Self::Objects, "Objects"),
        (Self::Plane(Plane::Terrain), "Terrain"),
        (Self::Plane(Plane::Resource), "Ore, loot and specials"),
        (Self::Plane(Plane::Extras), "Extras"),
        (Self::Plane(Plane::Biome), "Biome"),
        (Self::Plane(Plane::Owner), "Territory"),
        (Self::Plane(Plane::Discovered), "Discoveries"),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    #[default]
    Hexagon,
    Ring,
    Rectangle,
}

/// Keeps the tools to hexes that have an ink, or off them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Filter {
    pub only_on: bool,
    pub ink: Ink,
}

impl Filter {
    pub fn mode(only_on: bool) -> &'static str {
        if only_on { "Only on" } else { "Except on" }
    }

    pub fn words(&self, map: &Map) -> String {
        format!("{} {}", Self::mode(self.only_on), self.ink.name(map))
    }
}

/// Equal only to itself, which is quick to tell.
#[derive(Clone, Debug)]
pub(crate) struct HeldStamp(pub Arc<Stamp>);

impl PartialEq for HeldStamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub radius: u32,
    pub erases: EraseTarget,
    pub placing: PlacementOptions,
    pub figure: ShapeKind,
    /// The share of hexes that the scatter tool paints.
    pub density: f32,
    /// Whether a fill takes alike hexes everywhere, joined or not.
    pub replaces_all: bool,
    /// Which column of the terrain table the transform tool follows. `Other` is transformation proper.
    pub job: Job,
    pub filter: Option<Filter>,
    pub symmetry: Symmetry,
    pub network: NetworkShape,
    pub winding: f32,
    pub bridges: bool,
    pub shaft_kind: Id,
    /// The layer where a shaft ends, if that is not the next one down.
    pub shaft_end: Id,
    /// The seed of the random tools.
    pub roll: u64,
    /// Whether a selection is copied, moved and cleared through all layers.
    pub through_all: bool,
    pub rock_is_transparent: bool,
    pub stamp: Option<HeldStamp>,
    pub turn: HexTransform,
    /// Who gets all that has an owner in the stamp.
    pub stamp_owner: Option<PlayerId>,
}

impl Settings {
    pub fn filter_admits(&self, map: &Map, layer: LayerIndex, at: Coord) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter.ink.is_on(map, layer, at) == filter.only_on)
    }

    /// The layers that a selection takes while `current` is being edited.
    pub fn selected_layers(&self, map: &Map, current: LayerIndex) -> LayerRange {
        if self.through_all { map.layer_indices() } else { current.through(current) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            radius: 0,
            erases: EraseTarget::default(),
            placing: PlacementOptions::default(),
            figure: ShapeKind::default(),
            density: 0.25,
            replaces_all: false,
            job: Job::Other,
            filter: None,
            symmetry: Symmetry::Off,
            network: NetworkShape { size: 4, branching: 0.5 },
            winding: 0.6,
            bridges: true,
            shaft_kind: Id::NONE,
            shaft_end: Id::NONE,
            roll: 1,
            through_all: false,
            rock_is_transparent: false,
            stamp: None,
            turn: HexTransform::default(),
            stamp_owner: None,
        }
    }
}
