//! The fall of one column. Its highest slab drops onto the next and breaks it loose, and so on down. The pile then lands
//! below the lowest of them, and crumbles. Floors with rock between them fall as separate piles.

use super::cracks::Cracking;
use super::dust::{self, SETTLING_SECONDS};
use super::frame::{Daylight, MotionFrame, Position, Slab};
use super::moment::{Moment, depth_of, ease_in_and_out, ease_out, ramp};
use crate::grid::Point;
use crate::map::LayerIndex;

/// Cracks start to run into a column this many seconds before its wave of the cascade.
pub(super) const WARNING_SECONDS: f32 = 0.25;
/// A slab stays in its place for at most this long after its beat begins.
const MAX_DELAY: f32 = 0.3;
/// A slab takes this long to drop onto the next, unless a pile would take longer than [`MAX_DROPS_SECONDS`] for all.
const DROP_SECONDS: f32 = 0.32;
const MAX_DROPS_SECONDS: f32 = 1.0;
const LAST_DROP_SECONDS: f32 = 0.45;
const CRUMBLING_SECONDS: f32 = 0.4;
/// No fall takes longer than this, with all its dust.
pub(super) const MAX_FALL_SECONDS: f32 = MAX_DELAY + MAX_DROPS_SECONDS + LAST_DROP_SECONDS + SETTLING_SECONDS;
/// A pile lands this many layers below its lowest floor.
const PIT_DEPTH: f32 = 0.5;
/// The slabs of a pile lie this many layers apart.
const THICKNESS: f32 = 0.05;
/// A surface that is not breached sinks by this many layers.
const SAG_DEPTH: f32 = 0.1;

pub(super) struct Fall {
    /// The layers that lose their ground, from the top. The surface is among them if it is newly breached.
    pub layers: Vec<LayerIndex>,
    /// The vector to the centre of the column that pulled this one down.
    pub towards_cause: Option<Point>,
    /// Whether the surface sinks without being breached.
    pub sags: bool,
}

impl Fall {
    fn piles(&self) -> impl Iterator<Item = Pile<'_>> {
        let runs = self.layers.chunk_by(|upper, lower| upper.below() == *lower);
        runs.map(|layers| Pile { layers, towards_cause: self.towards_cause })
    }

    /// Gives the time from the beat until the last dust has settled, at most.
    pub fn seconds(&self) -> f32 {
        MAX_DELAY + self.piles().map(Pile::landing).fold(LAST_DROP_SECONDS, f32::max) + SETTLING_SECONDS
    }

    /// Adds the slabs and the daylight, and if the fall `is_detailed`, its cracks, dust and debris.
    pub fn add_to(&self, frame: &mut MotionFrame, moment: Moment, is_detailed: bool) {
        // The columns of one wave start to drop at different times, so that the waves blend into each other.
        let delay = self.towards_cause.map_or(MAX_DELAY, |_| moment.random("delay", 0.02, MAX_DELAY));
        for pile in self.piles() {
            pile.add_slabs(frame, moment, delay);
            if pile.layers[0] == moment.surface {
                pile.add_daylight(frame, moment.after(delay));
            }
            if is_detailed {
                pile.add_cracks(frame, moment, delay);
                pile.add_dust(frame, moment.after(delay));
            }
        }
        if self.sags {
            add_sag(frame, moment, delay, is_detailed);
        }
    }
}

/// The slabs of adjacent layers, which fall together. A pile's times count from when its highest slab starts to drop.
#[derive(Clone, Copy)]
struct Pile<'a> {
    /// The layers of the slabs. There is at least one.
    layers: &'a [LayerIndex],
    towards_cause: Option<Point>,
}

impl Pile<'_> {
    fn last(self) -> usize {
        self.layers.len() - 1
    }

    fn drop_seconds(self) -> f32 {
        DROP_SECONDS.min(MAX_DROPS_SECONDS / self.last().max(1) as f32)
    }

    /// Gives the time at which a slab starts to drop. The highest has the `number` 0.
    fn release(self, number: usize) -> f32 {
        number as f32 * self.drop_seconds()
    }

    fn landing(self) -> f32 {
        self.release(self.last()) + LAST_DROP_SECONDS
    }

    fn depth(self, number: usize, time: f32) -> f32 {
        // Each floor that the pile hits slows it down, and the pile then gathers speed again.
        let speeding_up = |progress: f32| progress * (0.25 + 0.75 * progress);
        let mut depth = depth_of(self.layers[number]);
        for above in number..self.last() {
            depth += (1.0 - THICKNESS) * speeding_up(ramp(time, self.release(above), self.drop_seconds()));
        }
        depth + PIT_DEPTH * speeding_up(ramp(time, self.release(self.last()), LAST_DROP_SECONDS))
    }

    fn add_slabs(self, frame: &mut MotionFrame, moment: Moment, delay: f32) {
        let time = moment.age - delay;
        let crumbled = ramp(time, self.landing(), CRUMBLING_SECONDS);
        if moment.age < 0.0 || crumbled >= 1.0 {
            return;
        }
        let loosened = ramp(moment.age, 0.0, 0.15);
        for (number, &layer) in self.layers.iter().enumerate() {
            let piece = moment.piece("slab", layer.get());
            let depth = self.depth(number, time);
            let tipped = ease_in_and_out(ramp(time, self.release(number), 0.55));
            // A slab tips towards the hole that is already there.
            let downhill = self.towards_cause.map_or(piece.spoke(0, 1), |way| {
                Point::from_angle(piece.random("lean", -0.9, 0.9)).rotate(way.normalize_or_zero())
            });
            let tremor = Point::from_angle(38.0 * moment.age + piece.random("tremor", 0.0, 6.0));
            let tremor = tremor * loosened * (1.0 - tipped);
            let point = moment.centre + downhill * 0.12 * tipped + tremor * 0.015;
            let worn = 0.88_f32.powf(depth - depth_of(layer));
            frame.slabs.push(Slab {
                at: moment.at,
                layer,
                position: Position { point, depth, lift: 0.0 },
                tilt: tremor * 0.025 - downhill * piece.random("tilt", 0.35, 0.7) * tipped,
                scale: (1.0 - 0.02 * loosened) * worn * (1.0 - crumbled * crumbled),
                opacity: 1.0 - crumbled,
            });
        }
    }

    /// Adds the cracks of the slabs. A slab's cracks close as it starts to drop, since cracks are drawn at the layer's
    /// ground and cannot follow the slab.
    fn add_cracks(self, frame: &mut MotionFrame, moment: Moment, delay: f32) {
        for (number, &layer) in self.layers.iter().enumerate() {
            let strength = 1.0 - ramp(moment.age - delay, self.release(number), 0.1);
            if let Some(way) = self.towards_cause {
                let seconds = WARNING_SECONDS + delay + 0.5 * self.release(number);
                let growth = ramp(moment.age, -WARNING_SECONDS, seconds);
                Cracking { layer, growth, strength }.run_in(frame, moment, way, 1.7);
            } else {
                let growth = ease_out(ramp(moment.age, 0.0, delay));
                Cracking { layer, growth, strength }.star(frame, moment, 5, 1.0);
            }
        }
    }

    fn add_dust(self, frame: &mut MotionFrame, moment: Moment) {
        let bottom = depth_of(self.layers[self.last()]) + PIT_DEPTH;
        for (number, &layer) in self.layers.iter().enumerate() {
            let released = moment.piece("dust", layer.get()).after(self.release(number));
            let depth = depth_of(layer);
            // The dust follows the slab, and so does not hide it as it tips.
            dust::cloud(frame, released.after(0.15), depth, 3, 0.85);
            dust::crumbs(frame, released, depth, 5, (bottom - depth).min(1.2));
        }
        let landed = moment.piece("landing", self.layers[0].get()).after(self.landing());
        dust::plume(frame, landed, [depth_of(self.layers[0]), bottom], self.layers.len());
    }

    fn add_daylight(self, frame: &mut MotionFrame, moment: Moment) {
        if moment.progress(self.landing() + SETTLING_SECONDS).is_some() {
            let fading = ease_in_and_out(ramp(moment.age, self.landing(), SETTLING_SECONDS));
            let strength = ease_in_and_out(ramp(moment.age, 0.1, 0.7)) * (1.0 - fading);
            frame.daylight.push(Daylight { at: moment.at, depth: self.depth(0, moment.age), strength });
        }
    }
}

/// Adds the slab of a surface that sinks a little, and gives way to the sunken ground of the map.
fn add_sag(frame: &mut MotionFrame, moment: Moment, delay: f32, is_detailed: bool) {
    let Some(progress) = moment.progress(delay + SETTLING_SECONDS) else { return };
    let sunk = ease_in_and_out(ramp(moment.age, delay, 0.6));
    let ground = depth_of(moment.surface);
    frame.slabs.push(Slab {
        at: moment.at,
        layer: moment.surface,
        position: Position { point: moment.centre, depth: ground + SAG_DEPTH * sunk, lift: 0.0 },
        tilt: moment.piece("sag", 0).spoke(0, 1) * 0.12 * sunk,
        scale: 1.0 - ramp(progress, 0.8, 0.2),
        opacity: 1.0 - ramp(progress, 0.45, 0.35),
    });
    if is_detailed {
        dust::cloud(frame, moment.piece("sag", 0).after(delay), ground, 3, 0.7);
    }
}
