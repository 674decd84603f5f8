//! What is in motion at one time. A frame says where things are, and leaves their look to whoever draws it.

use crate::grid::{Coord, Point};
use crate::map::LayerIndex;

/// A place in the stack of layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Position {
    /// The place in the map's plane, as `Grid::centre` gives it. It may be off the map or past a seam.
    pub point: Point,
    /// The depth in layers. At a layer's ground it is the layer's index, and half way down to the next layer it is 0.5
    /// more.
    pub depth: f32,
    /// The height above `depth`, in hex radii.
    pub lift: f32,
}

/// The ground of one hex, which has broken loose. It falls onto and through the slabs below it, and then crumbles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slab {
    pub at: Coord,
    pub layer: LayerIndex,
    pub position: Position,
    /// How much the slab rises for each hex radius along x and along y.
    pub tilt: Point,
    /// The slab's radius, in hex radii, starts at 1 and ends at 0.
    pub scale: f32,
    /// The opacity, which goes from 1 to 0 while the slab crumbles.
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParticleKind {
    Shot,
    /// The light of an impact, or a spark in a shot's trail.
    Flash,
    Dust,
    Debris,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Particle {
    pub kind: ParticleKind,
    pub position: Position,
    /// The radius, in hex radii.
    pub radius: f32,
    pub opacity: f32,
    /// The particle is turned by this angle, in radians.
    pub angle: f32,
}

/// One straight piece of a crack in a layer's ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crack {
    pub layer: LayerIndex,
    pub ends: [Point; 2],
    /// The width, in hex radii.
    pub width: f32,
}

/// The shaft of daylight in a new breach, which shows for as long as dust hangs in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Daylight {
    pub at: Coord,
    /// The light reaches from the surface down to this depth.
    pub depth: f32,
    /// The strength of the light, from 0 to 1.
    pub strength: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MotionFrame {
    pub slabs: Vec<Slab>,
    pub particles: Vec<Particle>,
    pub cracks: Vec<Crack>,
    pub daylight: Vec<Daylight>,
}

impl MotionFrame {
    pub fn is_empty(&self) -> bool {
        self.slabs.is_empty()
            && self.particles.is_empty()
            && self.cracks.is_empty()
            && self.daylight.is_empty()
    }
}
