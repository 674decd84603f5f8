//! One run of a plan, which can be wound to any beat.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::engine::play;
use super::siege_state::SiegeState;
use super::{Event, EventKind, Loss, Plan};
use crate::dice::Dice;
use crate::error::Result;
use crate::grid::Coord;
use crate::map::{Class, Map};
use crate::progress::Progress;
use crate::text::counted;

#[derive(Clone)]
pub(crate) struct Timeline {
    start: Map,
    /// Not a slice, which would be a second copy of what may be millions.
    events: Arc<Vec<Event>>,
    /// The events that a log lists, by their place in `events`.
    log: Arc<[usize]>,
    /// Those that damaged each column.
    damage: Arc<FxHashMap<Coord, Vec<usize>>>,
    beat: usize,
    losses: Losses,
    /// `start`, with the events up to and including `beat`.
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
        [self.fallen, self.units, self.buildings, self.connections][loss as usize]
    }

    pub(super) fn count(&mut self, event: &Event) {
        *match &event.kind {
            EventKind::Fall { .. } => &mut self.fallen,
            EventKind::Breach(_) => &mut self.breaches,
            EventKind::Lost { object } if object.class == Class::Unit => &mut self.units,
            EventKind::Lost { object } if object.class == Class::Building => &mut self.buildings,
            EventKind::Lost { .. } => &mut self.connections,
            _ => return,
        } += 1;
    }
}

impl std::fmt::Display for Losses {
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
    /// A timeline in which nothing happens.
    pub fn empty(map: &Map) -> Self {
        Self::of_events(map, Vec::new())
    }

    /// Plays the plan on a copy of `map`, and stands after `beat`, or after the last if there are fewer. It fails
    /// only when `progress` is cancelled.
    pub fn play_to(map: &Map, plan: &Plan, beat: usize, progress: &Progress) -> Result<Self> {
        let mut events = Vec::new();
        let (mut siege, dice) = (SiegeState::new(map, &plan.techs), Dice::new(plan.seed).with(plan.run));
        play(&mut siege, &plan.steps, dice, plan.rolls, progress, |event| events.push(event))?;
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
    pub fn new(map: &Map, plan: &Plan) -> Self {
        Self::play_to(map, plan, 0, &Progress::default()).unwrap_or_else(|_| Self::empty(map))
    }

    /// Plays the plan and stands after its last beat, for a caller that cannot be cancelled.
    pub fn play_uncancelled(map: &Map, plan: &Plan) -> Self {
        Self::play(map, plan, &Progress::default()).unwrap_or_else(|_| Self::empty(map))
    }

    fn of_events(map: &Map, events: Vec<Event>) -> Self {
        let mut damage = FxHashMap::<_, Vec<_>>::default();
        let log = (0..events.len()).filter(|event| events[*event].is_logged()).collect();
        for (place, event) in events.iter().enumerate().filter(|(_, event)| event.is_damage()) {
            damage.entry(event.at).or_default().push(place);
        }
        let (events, damage) = (events.into(), damage.into());
        Self {
            start: map.clone(),
            events,
            log,
            damage,
            beat: 0,
            losses: Losses::default(),
            current: map.clone(),
        }
    }

    /// The events that damage a column, past and to come, by their place.
    pub fn damage_at(&self, at: Coord) -> &[usize] {
        self.damage.get(&at).map_or(&[], Vec::as_slice)
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.damage, &other.damage)
    }

    /// The first rule that stops a step.
    pub fn refusal(&self, step: usize) -> Option<&str> {
        let events = &self.events[self.events.partition_point(|event| event.step < step)..];
        events.iter().take_while(|event| event.step == step).find_map(|event| match &event.kind {
            EventKind::Refused { rule } => Some(rule.as_ref()),
            _ => None,
        })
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

    pub fn log(&self) -> &[usize] {
        &self.log
    }

    /// The events up to and including the beat that it stands on.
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

    /// The events of the beat that it stands on.
    pub fn current_events(&self) -> &[Event] {
        &self.events[self.count_through(self.beat.saturating_sub(1))..self.count_through(self.beat)]
    }

    pub fn seek(&mut self, beat: usize) {
        if beat < self.beat {
            (self.current, self.beat, self.losses) = (self.start.clone(), 0, Losses::default());
        }
        for event in &self.events[self.count_through(self.beat)..self.count_through(beat)] {
            event.apply(&mut self.current);
            self.losses.count(event);
        }
        self.beat = beat.min(self.last_beat());
    }

    pub fn losses(&self) -> Losses {
        self.losses
    }
}

/// Whether two are copies of one run, wound to the same beat.
impl PartialEq for Timeline {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_run(other) && self.beat == other.beat
    }
}
