//! One run of a plan: its events, and the map that it leaves.

use std::fmt;

use super::map::{Map, Object};
use crate::id::Id;
use crate::siege::{self, EventKind, Timeline};

/// What happened when a plan was played once.
#[derive(Clone)]
pub struct Run {
    timeline: Timeline,
    map: Map,
}

impl Run {
    pub(super) fn of(timeline: Timeline, before: &Map) -> Self {
        Self { map: before.changed_to(timeline.map().clone()), timeline }
    }

    /// The events in the order in which they happened. They are those of `doline siege --json`.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.timeline.log().iter().map(|index| Event { index: *index, run: self })
    }

    /// The map after the run.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The number of columns that fell.
    pub fn fallen(&self) -> usize {
        self.timeline.losses().fallen
    }

    /// The sides that won a timed plan. A side is a team, or a player who has none.
    pub fn winners(&self) -> impl Iterator<Item = &str> {
        self.timeline.turns().into_iter().flat_map(|record| record.summary.ending.winners()).map(Id::as_str)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Run").field("fallen", &self.fallen()).finish_non_exhaustive()
    }
}

/// The roll of a shot, a critical or a cascade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Roll {
    /// The chance of success, from 0 to 1.
    pub chance: f64,
    /// What was rolled, from 0 to just under 1, or `None` if the plan forces its rolls.
    pub value: Option<f64>,
    /// Whether the roll succeeded.
    pub success: bool,
}

/// One thing that happened in a run. It prints as a sentence, whose wording may change.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    index: usize,
    run: &'a Run,
}

impl<'a> Event<'a> {
    fn inner(self) -> siege::Event {
        self.run.timeline.events().at(self.index)
    }

    /// What happened: `shot`, `critical`, `crack`, `partial_collapse`, `full_collapse`, `cascade`, `demolition`,
    /// `breach`, `hurt`, `lost`, `keeper`, `done` or `refused`. A timed plan has more kinds, and so may a later release.
    pub fn kind(self) -> &'a str {
        self.inner().kind_name()
    }

    /// The column in which it happened. Some events of a timed plan, such as a message, have none.
    pub fn at(self) -> Option<(u32, u32)> {
        self.inner().place().map(Into::into)
    }

    /// The beat, from 1. The events of one beat happen together, as those of a shot or of one wave of a cascade do.
    pub fn beat(self) -> usize {
        self.inner().beat
    }

    /// The turn of a timed plan, from 1.
    pub fn turn(self) -> Option<u32> {
        self.inner().turn()
    }

    /// The roll of a `shot`, a `critical` or a `cascade`.
    pub fn roll(self) -> Option<Roll> {
        self.inner().roll().map(|roll| Roll { chance: roll.chance, value: roll.value, success: roll.success })
    }

    /// The fallen column that tests this one in a `cascade`.
    pub fn tested_by(self) -> Option<(u32, u32)> {
        if let EventKind::CascadeTest { from, .. } = self.inner().kind { Some(from.into()) } else { None }
    }

    /// The layer that a `partial_collapse` or a `demolition` turns to rubble.
    pub fn layer(self) -> Option<&'a str> {
        let (EventKind::PartialCollapse { layer } | EventKind::Demolition { layer }) = self.inner().kind
        else {
            return None;
        };
        Some(self.run.timeline.start().layer(layer).id().as_str())
    }

    /// The object that is `hurt` or `lost`, as it was just before.
    pub fn object(self) -> Option<Object<'a>> {
        let (EventKind::Hurt { object, .. } | EventKind::Lost { object }) =
            self.run.timeline.events().kind_outside_cascade(self.index)
        else {
            return None;
        };
        Some(Object(object, &self.run.map))
    }

    /// The hit points that a `hurt` object has left.
    pub fn hit_points(self) -> Option<u32> {
        if let EventKind::Hurt { hp, .. } = self.inner().kind { Some(hp.into()) } else { None }
    }
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.inner().describe(self.run.timeline.start()))
    }
}

impl fmt::Debug for Event<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Event").field("kind", &self.kind()).field("at", &self.at()).finish_non_exhaustive()
    }
}
