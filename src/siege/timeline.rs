//! One run of a plan, which can be wound to any beat.
//!
//! The events are played once and shared between copies. Winding forwards applies only the events in between.
//! Winding backwards starts again from the nearest checkpoint, so that a long run can be played in reverse.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::playing::play;
use super::refusal::Refusal;
use super::siege_state::SiegeState;
use super::{Event, EventKind, Loss, Plan};
use crate::dice::Dice;
use crate::error::Result;
use crate::grid::Coord;
use crate::map::{Class, Map};
use crate::progress::Progress;
use crate::text::counted;

/// A run has at most this many checkpoints, since each holds the chunks that have changed since the one before.
const MAX_CHECKPOINTS: usize = 64;
const MIN_EVENTS_BETWEEN_CHECKPOINTS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Timeline {
    start: Map,
    /// The events stay in their `Vec`, since a shared slice would be a second copy of what may be millions.
    events: Arc<Vec<Event>>,
    /// These are the indices of the events that a log lists.
    log: Arc<[usize]>,
    /// Each column has the indices of the events that damaged it.
    damage: Arc<FxHashMap<Coord, Vec<usize>>>,
    /// These are the map and the losses after each multiple of [`Timeline::checkpoint_spacing`] events, from 1. Each
    /// is filled in when a copy of the timeline is first wound past it.
    checkpoints: Arc<[OnceLock<(Map, Losses)>]>,
    beat: usize,
    losses: Losses,
    /// This is `start` with the events applied up to and including `beat`.
    current: Map,
}

/// What has been lost so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Losses {
    pub fallen: usize,
    pub breaches: usize,
    pub units: usize,
    pub buildings: usize,
    pub connections: usize,
}

impl Losses {
    pub fn of(&self, loss: Loss) -> usize {
        match loss {
            Loss::Columns => self.fallen,
            Loss::Units => self.units,
            Loss::Buildings => self.buildings,
            Loss::Connections => self.connections,
        }
    }

    pub(super) fn count(&mut self, event: &Event) {
        if let EventKind::Fall { .. } = event.kind {
            self.fallen += 1;
        } else if let EventKind::Breach(_) = event.kind {
            self.breaches += 1;
        } else if let EventKind::Lost { object } = &event.kind {
            match object.class {
                Class::Unit => self.units += 1,
                Class::Building => self.buildings += 1,
                Class::Connection => self.connections += 1,
                Class::Start | Class::City | Class::Label | Class::Intended | Class::Conflict => {}
            }
        }
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} fallen", counted(self.fallen, "column", "columns"))?;
        for (count, one, many) in [
            (self.breaches, "breach", "breaches"),
            (self.units, "unit lost", "units lost"),
            (self.buildings, "building lost", "buildings lost"),
            (self.connections, "connection lost", "connections lost"),
        ] {
            if count > 0 {
                write!(out, ", {}", counted(count, one, many))?;
            }
        }
        Ok(())
    }
}

impl Timeline {
    /// Makes a timeline in which nothing happens.
    pub fn empty(map: &Map) -> Self {
        Self::of_events(map, Vec::new())
    }

    /// Plays the plan on a copy of `map`, and stands after `beat`, or after the last if there are fewer. It fails
    /// only when `progress` is cancelled.
    pub fn play_to(map: &Map, plan: &Plan, beat: usize, progress: &Progress) -> Result<Self> {
        let mut events = Vec::new();
        let mut state = SiegeState::new(map, &plan.techs);
        let dice = Dice::new(plan.seed).with(plan.run);
        play(&mut state, &plan.steps, dice, plan.rolls, progress, |event| events.push(event))?;
        let mut timeline = Self::of_events(map, events);
        while timeline.beat < beat.min(timeline.last_beat()) {
            progress.check_cancelled()?;
            // Events are applied in batches, each up to the end of a beat, so that a cancellation is noticed soon.
            const BATCH: usize = 4096;
            let later = timeline.events.get(timeline.past_events().len() + BATCH);
            timeline.seek(later.map_or(beat, |event| event.beat.min(beat)));
        }
        Ok(timeline)
    }

    /// Plays the whole plan, and stands after its last beat. It fails only when `progress` is cancelled.
    pub fn play(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self> {
        Self::play_to(map, plan, usize::MAX, progress)
    }

    /// Plays the plan and stands before its first beat.
    #[cfg(test)]
    pub fn at_start(map: &Map, plan: &Plan) -> Self {
        Self::play_to(map, plan, 0, &Progress::default()).unwrap_or_else(|_| Self::empty(map))
    }

    /// Plays the plan and stands after its last beat, for a caller that cannot be cancelled.
    pub fn play_uncancelled(map: &Map, plan: &Plan) -> Self {
        Self::play(map, plan, &Progress::default()).unwrap_or_else(|_| Self::empty(map))
    }

    fn of_events(map: &Map, events: Vec<Event>) -> Self {
        let mut damage = FxHashMap::<_, Vec<_>>::default();
        let log = (0..events.len()).filter(|index| events[*index].is_logged()).collect();
        for (index, event) in events.iter().enumerate().filter(|(_, event)| event.is_damage()) {
            damage.entry(event.at).or_default().push(index);
        }
        Self {
            start: map.clone(),
            checkpoints: (0..events.len() / Self::checkpoint_spacing(&events))
                .map(|_| OnceLock::new())
                .collect(),
            events: events.into(),
            log,
            damage: damage.into(),
            beat: 0,
            losses: Losses::default(),
            current: map.clone(),
        }
    }

    /// Lists the indices of the events that damage a column, both past and to come.
    pub fn damage_at(&self, at: Coord) -> &[usize] {
        self.damage.get(&at).map_or(&[], Vec::as_slice)
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.damage, &other.damage)
    }

    /// Finds the first refusal of the step with this index.
    pub fn refusal(&self, step: usize) -> Option<&Refusal> {
        let from_step = &self.events[self.events.partition_point(|event| event.step < step)..];
        for event in from_step.iter().take_while(|event| event.step == step) {
            if let EventKind::Refused { refusal } = &event.kind {
                return Some(refusal);
            }
        }
        None
    }

    pub fn start(&self) -> &Map {
        &self.start
    }

    /// Gives the map as it is after the current beat.
    pub fn map(&self) -> &Map {
        &self.current
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Lists the indices of the events that a log shows.
    pub fn log(&self) -> &[usize] {
        &self.log
    }

    /// Lists the events up to and including the current beat.
    pub fn past_events(&self) -> &[Event] {
        &self.events[..self.count_through(self.beat)]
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

    /// Lists the events of the current beat.
    pub fn current_events(&self) -> &[Event] {
        &self.events[self.count_through(self.beat.saturating_sub(1))..self.count_through(self.beat)]
    }

    fn checkpoint_spacing(events: &[Event]) -> usize {
        events.len().div_ceil(MAX_CHECKPOINTS).max(MIN_EVENTS_BETWEEN_CHECKPOINTS)
    }

    pub fn seek(&mut self, beat: usize) {
        let spacing = Self::checkpoint_spacing(&self.events);
        let wanted = self.count_through(beat);
        let mut applied = self.count_through(self.beat);
        let filled =
            self.checkpoints[..wanted / spacing].partition_point(|checkpoint| checkpoint.get().is_some());
        if wanted < applied || filled * spacing > applied {
            let nearest = self.checkpoints[..filled].last().and_then(OnceLock::get);
            (self.current, self.losses) =
                nearest.cloned().unwrap_or_else(|| (self.start.clone(), Losses::default()));
            applied = filled * spacing;
        }
        for event in &self.events[applied..wanted] {
            event.apply(&mut self.current);
            self.losses.count(event);
            applied += 1;
            if applied.is_multiple_of(spacing) {
                self.checkpoints[applied / spacing - 1].get_or_init(|| (self.current.clone(), self.losses));
            }
        }
        self.beat = beat.min(self.last_beat());
    }

    pub fn losses(&self) -> Losses {
        self.losses
    }
}

/// Two timelines are equal if they are copies of one run, wound to the same beat.
impl PartialEq for Timeline {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_run(other) && self.beat == other.beat
    }
}
