//! A siege in time: shots that fly, cracks that spread, and floors that drop one through another.
//!
//! A [`Motion`] gives each beat of a run its time, and a [`MotionFrame`] for any time. A frame depends on the events and
//! the time alone: its dice are keyed on the beat and the column, and nothing is kept from one frame to the next.
//!
//! The map changes at the instant when a beat starts. A shot flies before that, and slabs stand in for the fallen hexes
//! after it. The pieces of a beat outlast the start of the next, so that a cascade falls as one wave.
//!
//! `cue` limits the pieces of each beat, and beats are at least a quarter of a second apart. So a frame has a bounded
//! cost, however large the collapse.

mod cracks;
mod cue;
mod dust;
mod fall;
mod frame;
mod moment;
mod shot;

use std::ops::{Range, RangeInclusive};

use cue::{Cue, CueKind, CueReader};
use fall::{MAX_FALL_SECONDS, WARNING_SECONDS};
pub(crate) use frame::{Crack, Daylight, MotionFrame, Particle, ParticleKind, Position, Slab};
use moment::{Moment, ramp};
use shot::FLIGHT_SECONDS;

use super::event::{Event, EventKind};
use super::timed_event::TimedEvent;
use super::timeline::Timeline;
use crate::dice::Dice;
use crate::map::Map;

/// The seconds to the next beat from a shot that does no harm, or from the start of a turn in which nobody moves.
const MISS_SECONDS: f32 = 0.25;
/// The seconds to the next wave of a cascade, and from one refusal to another.
const WAVE_SECONDS: f32 = 0.28;
/// The seconds from any other beat to the next.
const BEAT_SECONDS: f32 = 0.8;

/// When a beat happens. All times are seconds from the start of the run.
struct Beat {
    /// The time at which the beat first shows anything, such as a shot in flight.
    first_sign: f32,
    start: f32,
    /// The next beat starts at this time.
    end: f32,
    /// The time after which the beat shows nothing. It is never before `end`.
    rest: f32,
    cues: Range<usize>,
}

pub(crate) struct Motion {
    /// Beat 0 is the map before the siege, and starts at time 0.
    beats: Vec<Beat>,
    cues: Vec<Cue>,
    duration: f32,
    ground: Map,
}

impl Motion {
    /// Works out the motion of a whole run, wherever the timeline stands.
    pub fn of(timeline: &Timeline) -> Self {
        let mut reader = CueReader::new(timeline.start());
        let mut motion = Self::before_first_beat(timeline);
        let mut time = 0.0;
        let mut beats = events_by_beat(timeline).peekable();
        while let Some(events) = beats.next() {
            let first_cue = motion.cues.len();
            reader.read_beat(&events, &mut motion.cues);
            let has_shot =
                motion.cues[first_cue..].iter().any(|cue| matches!(cue.kind, CueKind::Shot { .. }));
            let lead = if has_shot { FLIGHT_SECONDS } else { WARNING_SECONDS };
            let next = beats.peek().map(Vec::as_slice).unwrap_or_default();
            let is_run_together = is_wave(next) || is_refusal(&events) && is_refusal(next);
            let length = if is_run_together { WAVE_SECONDS } else { beat_seconds(&events) };
            motion.add_beat(&mut time, lead, length, first_cue);
        }
        motion.ground = reader.ground;
        motion
    }

    /// Gives the times of a run that is shown one beat after another, with nothing in motion.
    pub fn stepped(timeline: &Timeline) -> Self {
        let mut motion = Self::before_first_beat(timeline);
        let mut time = 0.0;
        for events in events_by_beat(timeline) {
            motion.add_beat(&mut time, 0.05, beat_seconds(&events), 0);
        }
        motion
    }

    fn before_first_beat(timeline: &Timeline) -> Self {
        let beat = Beat { first_sign: 0.0, start: 0.0, end: 0.0, rest: 0.0, cues: 0..0 };
        Self { beats: vec![beat], cues: Vec::new(), duration: 0.0, ground: timeline.start().clone() }
    }

    /// Adds a beat at `time`, and advances `time` by `length`. The beat shows for `lead` seconds before it starts.
    fn add_beat(&mut self, time: &mut f64, lead: f32, length: f32, first_cue: usize) {
        if let [before_siege] = self.beats.as_mut_slice() {
            *time = f64::from(lead);
            before_siege.end = lead;
            before_siege.rest = lead;
        }
        let start = *time as f32;
        *time += f64::from(length);
        let end = *time as f32;
        let rest = self.cues[first_cue..].iter().map(|cue| start + cue.seconds()).fold(end, f32::max);
        let first_sign = (start - lead).max(0.0);
        self.beats.push(Beat { first_sign, start, end, rest, cues: first_cue..self.cues.len() });
        self.duration = self.duration.max(rest);
    }

    /// Gives the seconds until all is at rest, at normal speed.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Gives the beat of the map under the frame at `time`. A hex is gone from that map while its slab is in the air.
    pub fn beat_at(&self, time: f32) -> usize {
        self.beats.partition_point(|beat| beat.start <= time).saturating_sub(1)
    }

    /// Does the same as [`Motion::beat_at`], but plays only `beats`: earlier beats are at rest, and later ones do not
    /// start.
    pub fn beat_among(&self, beats: &RangeInclusive<usize>, time: f32) -> usize {
        self.beat_at(time).max(beats.start().saturating_sub(1)).min(*beats.end())
    }

    fn beat(&self, beat: usize) -> &Beat {
        &self.beats[beat.min(self.beats.len() - 1)]
    }

    /// Gives the times from the start of a beat to that of the next.
    pub fn span_of(&self, beat: usize) -> Range<f32> {
        self.beat(beat).start..self.beat(beat).end
    }

    /// Gives the times in which anything of a beat shows, from the flight of its shot to the last of its dust.
    pub fn extent_of(&self, beat: usize) -> Range<f32> {
        self.beat(beat).first_sign..self.beat(beat).rest
    }

    /// Gives the map that slabs take their look from. It has each fallen hex as it was just before its fall.
    pub fn ground(&self) -> &Map {
        &self.ground
    }

    pub fn frame(&self, time: f32) -> MotionFrame {
        self.frame_of(0..=usize::MAX, time)
    }

    /// Gives what some of the beats have in motion at `time`.
    pub fn frame_of(&self, beats: RangeInclusive<usize>, time: f32) -> MotionFrame {
        let mut frame = MotionFrame::default();
        for (number, beat) in self.under_way(beats, time) {
            for cue in &self.cues[beat.cues.clone()] {
                let moment = Moment {
                    at: cue.at,
                    centre: self.ground.grid().centre(cue.at),
                    surface: self.ground.surface(),
                    age: time - beat.start,
                    dice: Dice::new(number as u64).with(cue.at.key()),
                };
                cue.add_to(&mut frame, moment);
            }
        }
        frame
    }

    /// Gives 1 while columns of these beats are falling, and 0 while none is. It changes smoothly between the two.
    pub fn upheaval(&self, beats: RangeInclusive<usize>, time: f32) -> f32 {
        let mut upheaval = 0.0_f32;
        for (_, beat) in self.under_way(beats, time) {
            if self.cues[beat.cues.clone()].iter().any(|cue| matches!(cue.kind, CueKind::Fall(_))) {
                let begun = ramp(time, beat.start - WARNING_SECONDS, WARNING_SECONDS);
                upheaval = upheaval.max(begun.min(ramp(beat.rest - time, 0.0, 0.6)));
            }
        }
        upheaval
    }

    /// Lists those of the `beats` of which anything shows at `time`, each with its number.
    fn under_way(&self, beats: RangeInclusive<usize>, time: f32) -> impl Iterator<Item = (usize, &Beat)> {
        let first = self.beat_at(time - MAX_FALL_SECONDS).max(*beats.start());
        let last = self.beat_at(time + FLIGHT_SECONDS).min(*beats.end());
        let near = (first..=last).map(|number| (number, &self.beats[number]));
        near.filter(move |(_, beat)| beat.first_sign < time && time < beat.rest)
    }
}

/// Lists the events of each beat from the first. A beat may have none.
fn events_by_beat(timeline: &Timeline) -> impl Iterator<Item = Vec<Event>> {
    let mut rest = timeline.events();
    (1..=timeline.last_beat()).map(move |beat| {
        let count = rest.count_through(beat);
        let events = rest.slice(..count).iter().collect();
        rest = rest.slice(count..);
        events
    })
}

fn is_wave(events: &[Event]) -> bool {
    events.first().is_some_and(|event| matches!(event.kind, EventKind::CascadeTest { .. }))
}

fn is_refusal(events: &[Event]) -> bool {
    matches!(events, [Event { kind: EventKind::Refused { .. }, .. }])
}

fn beat_seconds(events: &[Event]) -> f32 {
    let is_slight = |event: &Event| {
        matches!(event.kind, EventKind::Shot { .. }) || event.timed() == Some(&TimedEvent::TurnBegins)
    };
    if events.iter().all(is_slight) { MISS_SECONDS } else { BEAT_SECONDS }
}
