//! Cues: what one beat sets in motion at one column. They are read from the events once, and give a frame its pieces.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cracks::Cracking;
use super::dust::{self, SETTLING_SECONDS};
use super::fall::{Fall, WARNING_SECONDS};
use super::frame::MotionFrame;
use super::moment::{Moment, depth_of, ease_out, ramp};
use super::shot;
use crate::grid::{Coord, HexSet, Point};
use crate::map::{LayerIndex, Map};
use crate::siege::event::{Event, EventKind, FallCause, Timing};
use crate::survey;

/// The columns that move in one beat have at most this many hexes that could fall, counting the surface.
const MAX_SLABS_IN_BEAT: usize = 400;
/// In one beat, the columns that get cracks, dust and debris have at most this many hexes. The same limit applies to
/// the columns that are only splashed, or that withstand a cascade.
const MAX_DETAILED_HEXES_IN_BEAT: usize = 48;

pub(super) enum CueKind {
    Shot {
        step: usize,
        /// In a timed plan, the vector from the column to the gun.
        gun: Option<Point>,
        hits: bool,
    },
    Splash,
    Crack {
        layers: Vec<LayerIndex>,
    },
    Rubble {
        layer: LayerIndex,
    },
    Fall(Fall),
    /// A cascade tests the column, and stops there.
    Holds {
        layers: Vec<LayerIndex>,
        towards_cause: Point,
    },
}

pub(super) struct Cue {
    pub at: Coord,
    pub kind: CueKind,
    is_detailed: bool,
}

impl Cue {
    /// Gives the longest time that can pass from the start of the beat until everything is at rest again.
    pub fn seconds(&self) -> f32 {
        if let CueKind::Fall(fall) = &self.kind { fall.seconds() } else { SETTLING_SECONDS }
    }

    pub fn add_to(&self, frame: &mut MotionFrame, moment: Moment) {
        // A crack in ground that does not fall closes again. The map's own art then shows the damage.
        let strength = 1.0 - ramp(moment.age, 0.6, SETTLING_SECONDS - 0.6);
        match &self.kind {
            CueKind::Fall(fall) => fall.add_to(frame, moment, self.is_detailed),
            CueKind::Shot { step, gun, hits } => {
                shot::flight(frame, moment, *step, *gun);
                shot::impact(frame, moment, if *hits { 1.0 } else { 0.6 });
            }
            CueKind::Splash => shot::impact(frame, moment.piece("splash", 0), 0.4),
            CueKind::Crack { layers } => {
                let growth = ease_out(ramp(moment.age, 0.0, 0.55));
                Cracking { layer: moment.surface, growth, strength }.star(frame, moment, 4, 1.0);
                for &layer in layers {
                    Cracking { layer, growth, strength }.star(frame, moment, 6, 1.5);
                    let piece = moment.piece("crack", layer.get());
                    dust::rain(frame, piece, depth_of(layer), 3);
                    dust::cloud(frame, piece, depth_of(layer), 3, 0.55);
                }
            }
            CueKind::Rubble { layer } => {
                let piece = moment.piece("rubble", layer.get());
                dust::rain(frame, piece, depth_of(*layer), 14);
                dust::cloud(frame, piece.piece("core", 0), depth_of(*layer), 4, 0.6);
                dust::cloud(frame, piece, depth_of(*layer), 7, 1.1);
            }
            CueKind::Holds { layers, towards_cause } => {
                let growth = ease_out(ramp(moment.age, -WARNING_SECONDS, 0.7));
                for &layer in layers {
                    Cracking { layer, growth, strength: 0.7 * strength }.run_in(
                        frame,
                        moment,
                        *towards_cause,
                        0.8,
                    );
                }
            }
        }
    }
}

/// Reads the beats of a run, in order.
pub(super) struct CueReader {
    /// The map with all events applied but the falls. Each hex that has fallen is thus as it was just before.
    pub ground: Map,
    /// The columns that the run has breached so far.
    breached: HexSet,
    /// The step and the target of the latest shot.
    shot: Option<(usize, Coord)>,
    /// The columns at which the latest shot has rolled.
    rolled_at: FxHashSet<Coord>,
    timing: Option<Arc<Timing>>,
}

impl CueReader {
    pub fn new(start: &Map) -> Self {
        Self {
            ground: start.clone(),
            breached: HexSet::new(start.grid()),
            shot: None,
            rolled_at: FxHashSet::default(),
            timing: None,
        }
    }

    /// Adds the cues of one beat's `events` to `cues`. If there are too many, only an even sample of them is added.
    pub fn read_beat(&mut self, events: &[Event], cues: &mut Vec<Cue>) {
        let mut falls = Vec::new();
        let mut damage = Vec::new();
        let mut tremors = Vec::new();
        let mut rest = events;
        // Each shot of a timed plan has a `Timing` of its own, so a new timing means a new shot.
        if let Some(timing) = events.first().and_then(|event| event.timing.as_ref())
            && self.timing.as_ref().is_none_or(|last| !Arc::ptr_eq(last, timing))
        {
            self.timing = Some(Arc::clone(timing));
            self.shot = None;
        }
        while let Some((event, later)) = rest.split_first() {
            rest = later;
            match event.kind {
                EventKind::Fall { cause } => {
                    let count = later.iter().take_while(|next| next.at == event.at).count();
                    let (effects, after_fall) = later.split_at(count);
                    falls.push((event.at, CueKind::Fall(self.fall(event.at, cause, effects))));
                    rest = after_fall;
                }
                EventKind::Shot { aimed_at, roll, .. } => {
                    if self.is_new_shot(event, aimed_at) {
                        let gun = event.actor().map(|gun| self.way(aimed_at, gun.at));
                        let kind = CueKind::Shot { step: event.step, gun, hits: roll.success };
                        cues.push(Cue { at: aimed_at, kind, is_detailed: true });
                    }
                    if aimed_at != event.at {
                        tremors.push((event.at, CueKind::Splash));
                    }
                }
                EventKind::Crack => {
                    let layers = self.hollow_floors(event.at).collect();
                    damage.push((event.at, CueKind::Crack { layers }));
                }
                EventKind::PartialCollapse { layer } | EventKind::Demolition { layer } => {
                    damage.push((event.at, CueKind::Rubble { layer }));
                }
                EventKind::CascadeTest { from, roll, .. } if !roll.success => {
                    let is_shared = |floor: &LayerIndex| self.ground.hex(*floor, from).undermined;
                    let layers = self.hollow_floors(event.at).filter(is_shared).collect();
                    tremors
                        .push((event.at, CueKind::Holds { layers, towards_cause: self.way(event.at, from) }));
                }
                EventKind::CascadeTest { .. }
                | EventKind::Critical { .. }
                | EventKind::Breach(_)
                | EventKind::Refused { .. }
                | EventKind::Done(_)
                | EventKind::KeeperChanged(_)
                | EventKind::Timed(_)
                | EventKind::Sunk { .. } => {}
                EventKind::Hurt { .. }
                | EventKind::Lost { .. }
                | EventKind::FloorChanged { .. }
                | EventKind::Painted { .. }
                | EventKind::Placed { .. }
                | EventKind::Removed { .. } => event.apply(&mut self.ground),
            }
        }

        let hexes_in_column = self.ground.floors().count() + 1;
        let max_detailed = (MAX_DETAILED_HEXES_IN_BEAT / hexes_in_column).max(1);
        let falls = sample(falls, (MAX_SLABS_IN_BEAT / hexes_in_column).max(1));
        let stride = falls.len().div_ceil(max_detailed);
        for (index, (at, kind)) in falls.into_iter().enumerate() {
            cues.push(Cue { at, kind, is_detailed: index % stride == 0 });
        }
        for (at, kind) in sample(damage, max_detailed).into_iter().chain(sample(tremors, max_detailed)) {
            cues.push(Cue { at, kind, is_detailed: true });
        }
    }

    /// Says whether a roll is the first of its shot. The events do not record this: a shot whose own column is gone has
    /// only its splash, and a cascade can split one splash over several beats. But no shot rolls twice at one column,
    /// so a second roll at a column begins a new shot.
    fn is_new_shot(&mut self, roll: &Event, aimed_at: Coord) -> bool {
        let shot = Some((roll.step, aimed_at));
        let is_new = self.shot != shot || self.rolled_at.contains(&roll.at);
        if is_new {
            self.shot = shot;
            self.rolled_at.clear();
        }
        self.rolled_at.insert(roll.at);
        is_new
    }

    fn hollow_floors(&self, at: Coord) -> impl Iterator<Item = LayerIndex> {
        self.ground.floors().filter(move |floor| self.ground.hex(*floor, at).hollow)
    }

    /// Gives the vector from one column's centre to another's, across any seam.
    fn way(&self, from: Coord, to: Coord) -> Point {
        let grid = self.ground.grid();
        grid.nearest_point(grid.centre(to), grid.centre(from)) - grid.centre(from)
    }

    /// Reads the fall of one column. `effects` are the events that follow from the fall in that same column.
    fn fall(&mut self, at: Coord, cause: FallCause, effects: &[Event]) -> Fall {
        let was_open = self.breached.contains(at) || survey::breach(&self.ground, at).is_some();
        let breaches = !was_open && effects.iter().any(|event| matches!(event.kind, EventKind::Breach(_)));
        let mut layers = Vec::new();
        if breaches {
            self.breached.insert(at);
            layers.push(self.ground.surface());
        }
        for event in effects {
            if let EventKind::FloorChanged { layer, .. } = event.kind {
                layers.push(layer);
            }
        }
        let towards_cause =
            if let FallCause::Cascade { from, .. } = cause { Some(self.way(at, from)) } else { None };
        Fall { layers, towards_cause, sags: !was_open && !breaches }
    }
}

/// Keeps at most `limit` of the `items`, evenly spread over them.
fn sample<T>(items: Vec<T>, limit: usize) -> Vec<T> {
    let stride = items.len().div_ceil(limit).max(1);
    items.into_iter().step_by(stride).collect()
}
