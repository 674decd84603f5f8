//! One run of a plan, which can be wound to any beat.

use super::engine::{Rolls, play};
use super::site::Site;
use super::{Event, Happening, Plan};
use crate::map::{Class, Map};
use crate::text::counted;

pub(crate) struct Timeline {
    start: Map,
    events: Vec<Event>,
    beat: usize,
    /// `start`, with the events up to and including `beat`.
    current: Map,
}

/// What has been lost so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Toll {
    pub fallen: usize,
    pub breaches: usize,
    pub units: usize,
    pub buildings: usize,
    pub connections: usize,
}

impl std::fmt::Display for Toll {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} fallen", counted(self.fallen, "column", "columns"))?;
        [
            (self.breaches, "breach", "breaches"),
            (self.units, "unit lost", "units lost"),
            (self.buildings, "building lost", "buildings lost"),
            (self.connections, "connection lost", "connections lost"),
        ]
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .try_for_each(|(count, one, many)| write!(out, ", {}", counted(count, one, many)))
    }
}

impl Timeline {
    /// Plays the plan on a copy of `map`, and stands before its first beat.
    pub fn new(map: &Map, plan: &Plan, rolls: Rolls) -> Self {
        let mut events = Vec::new();
        play(&mut Site::new(map, &plan.techs), plan, 0, rolls, |event| events.push(event));
        Self { start: map.clone(), events, beat: 0, current: map.clone() }
    }

    pub fn start(&self) -> &Map {
        &self.start
    }

    pub fn map(&self) -> &Map {
        &self.current
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn beat(&self) -> usize {
        self.beat
    }

    pub fn last_beat(&self) -> usize {
        self.events.last().map_or(0, |event| event.beat)
    }

    fn count_through(&self, beat: usize) -> usize {
        self.events.partition_point(|event| event.beat <= beat)
    }

    /// The events of the beat that it stands on.
    pub fn present(&self) -> &[Event] {
        &self.events[self.count_through(self.beat.saturating_sub(1))..self.count_through(self.beat)]
    }

    pub fn seek(&mut self, beat: usize) {
        if beat < self.beat {
            (self.current, self.beat) = (self.start.clone(), 0);
        }
        for event in &self.events[self.count_through(self.beat)..self.count_through(beat)] {
            event.apply(&mut self.current);
        }
        self.beat = beat.min(self.last_beat());
    }

    pub fn toll(&self) -> Toll {
        let mut toll = Toll::default();
        for event in &self.events[..self.count_through(self.beat)] {
            *match &event.happening {
                Happening::Fall { .. } => &mut toll.fallen,
                Happening::Breach(_) => &mut toll.breaches,
                Happening::Lost { object } if object.class == Class::Unit => &mut toll.units,
                Happening::Lost { object } if object.class == Class::Building => &mut toll.buildings,
                Happening::Lost { .. } => &mut toll.connections,
                _ => continue,
            } += 1;
        }
        toll
    }
}
