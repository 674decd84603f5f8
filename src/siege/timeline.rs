//! One run of a plan, which can be wound to any beat.
//!
//! The events are played once and shared between copies. Winding forwards applies only the events in between.
//! Winding backwards starts again from the nearest checkpoint, so that a long run can be played in reverse.

use std::sync::{Arc, OnceLock};

use super::event_list::{EventList, Events};
use super::losses::Losses;
use super::playing::play;
use super::refusal::Refusal;
use super::siege_state::SiegeState;
use super::timed_event::RunError;
use super::turns::{Run, Setup, TurnRecord};
use super::witnesses::{Witnesses, witnesses};
use super::{Event, EventKind, Plan};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::{Map, Names};
use crate::progress::Progress;

/// A run has at most this many checkpoints, since each holds the chunks that have changed since the one before.
const MAX_CHECKPOINTS: usize = 64;
const MIN_EVENTS_BETWEEN_CHECKPOINTS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Timeline {
    start: Map,
    /// The names for describing events. For a plan of steps, they are made without an index of units.
    names: Arc<Names>,
    turns: Option<Arc<TurnRecord>>,
    /// For each event of a timed plan, the players who know of it. Every player knows all the events of a plan of
    /// steps.
    witnesses: Arc<[Witnesses]>,
    events: Arc<EventList>,
    /// The indices of the events that a log lists. They stay in their `Vec`, since a shared slice would be a second
    /// copy of what may be millions.
    log: Arc<Vec<usize>>,
    /// For each event that damages a column, that column and the event's index. The list is sorted.
    damage: Arc<Vec<(Coord, u32)>>,
    /// The map and the losses after each multiple of [`Timeline::checkpoint_spacing`] events, from 1. Each is filled in
    /// when a copy of the timeline is first wound past it.
    checkpoints: Arc<[OnceLock<(Map, Losses)>]>,
    beat: usize,
    losses: Losses,
    /// This is `start` with the events applied up to and including `beat`.
    current: Map,
}

impl Timeline {
    /// Makes a timeline in which nothing happens.
    pub fn empty(map: &Map) -> Self {
        Self::of_events(map, EventList::default())
    }

    /// Plays the plan on a copy of `map`, and winds the timeline to just after `beat`, or to the end if there are fewer
    /// beats. It fails only when `progress` is cancelled.
    pub fn play_to(map: &Map, plan: &Plan, beat: usize, progress: &Progress) -> Result<Self> {
        let mut timeline = Self::of_plan(map, plan, progress)?;
        while timeline.beat < beat.min(timeline.last_beat()) {
            progress.check_cancelled()?;
            // Events are applied in batches, each up to the end of a beat, so that a cancellation is noticed soon.
            const BATCH: usize = 4096;
            let later = timeline.events().get(timeline.past_events().len() + BATCH);
            timeline.seek(later.map_or(beat, |event| event.beat.min(beat)));
        }
        Ok(timeline)
    }

    fn of_plan(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self> {
        if plan.is_timed() {
            let (events, record) =
                Run::new(&Setup::new(map, plan, progress)?, progress).play_for_timeline()?;
            return Ok(Self {
                names: Arc::new(Names::of(map)),
                witnesses: witnesses(map, events.all(), progress)?.into(),
                turns: Some(Arc::new(record)),
                ..Self::of_events(map, events)
            });
        }
        let mut events = EventList::default();
        let mut state = SiegeState::new(map, &plan.techs);
        let dice = Dice::new(plan.seed).with(plan.run);
        play(&mut state, &plan.steps, dice, plan.rolls, progress, |event| events.push(event))?;
        drop(state);
        Ok(Self::of_events(map, events))
    }

    /// Plays the whole plan, and winds the timeline to the end. It fails only when `progress` is cancelled.
    pub fn play(map: &Map, plan: &Plan, progress: &Progress) -> Result<Self> {
        Self::play_to(map, plan, usize::MAX, progress)
    }

    /// Plays the plan, and leaves the timeline before its first beat.
    #[cfg(test)]
    pub fn at_start(map: &Map, plan: &Plan) -> Self {
        Self::play_to(map, plan, 0, &Progress::default()).unwrap_or_else(|_| Self::empty(map))
    }

    /// Plays the plan and winds the timeline to the end, for a caller that cannot be cancelled.
    pub fn play_uncancelled(map: &Map, plan: &Plan) -> Self {
        Self::play(map, plan, &Progress::default()).unwrap_or_else(|_| Self::empty(map))
    }

    fn of_events(map: &Map, events: EventList) -> Self {
        let mut log = Vec::new();
        let mut damage = Vec::new();
        for (index, event) in events.all().iter().enumerate() {
            if event.is_logged() {
                log.push(index);
            }
            if event.is_damage() {
                damage.push((event.at, index as u32));
            }
        }
        damage.sort_unstable();
        Self {
            start: map.clone(),
            names: Arc::new(Names::without_index(map)),
            turns: None,
            witnesses: Arc::default(),
            checkpoints: (0..events.all().len() / Self::checkpoint_spacing(events.all()))
                .map(|_| OnceLock::new())
                .collect(),
            events: events.into(),
            log: log.into(),
            damage: damage.into(),
            beat: 0,
            losses: Losses::default(),
            current: map.clone(),
        }
    }

    /// Lists the indices of the events that damage a column, both past and to come.
    pub fn damage_at(&self, at: Coord) -> impl DoubleEndedIterator<Item = usize> {
        let later = &self.damage[self.damage.partition_point(|(column, _)| *column < at)..];
        later[..later.partition_point(|(column, _)| *column == at)].iter().map(|(_, index)| *index as usize)
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.damage, &other.damage)
    }

    /// Finds the first refusal of the step with this index.
    pub fn refusal(&self, step: usize) -> Option<&Refusal> {
        let events = self.events();
        let first = events.partition_point(|event| event.step < step);
        for index in first..events.partition_point(|event| event.step <= step) {
            if let EventKind::Refused { refusal } = events.kind_outside_cascade(index) {
                return Some(refusal);
            }
        }
        None
    }

    /// Gives the beat of the first event of the step with this index, or of any later step.
    pub fn first_beat_from_step(&self, step: usize) -> Option<usize> {
        self.events().iter().find(|event| event.step >= step).map(|event| event.beat)
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Gives the record of a timed plan's turns. A plan of steps has none.
    pub fn turns(&self) -> Option<&TurnRecord> {
        self.turns.as_deref()
    }

    /// Says why the run of a timed plan was stopped short, if it was.
    pub fn error(&self) -> Option<&RunError> {
        self.turns()?.summary.error.as_ref()
    }

    /// Fails with the [`RunError`] of a run that was stopped short.
    pub fn check_finished(&self) -> Result<()> {
        self.error().map_or(Ok(()), |error| Err(Error::new(error.clone())))
    }

    /// Gives the turn of the current beat. It is 0 before the first beat, and in a plan of steps.
    pub fn turn(&self) -> u32 {
        self.past_events().last().and_then(|event| event.turn()).unwrap_or(0)
    }

    pub fn last_beat_of_turn(&self, turn: u32) -> usize {
        let count = self.events().partition_point(|event| event.turn().is_some_and(|own| own <= turn));
        self.events().slice(..count).last().map_or(0, |event| event.beat)
    }

    pub fn start(&self) -> &Map {
        &self.start
    }

    /// Gives the map as it is after the current beat.
    pub fn map(&self) -> &Map {
        &self.current
    }

    pub fn events(&self) -> Events<'_> {
        self.events.all()
    }

    /// Lists the indices of the events that a log shows.
    pub fn log(&self) -> &[usize] {
        &self.log
    }

    /// Lists the events up to and including the current beat.
    pub fn past_events(&self) -> Events<'_> {
        self.events().slice(..self.count_through(self.beat))
    }

    pub fn beat(&self) -> usize {
        self.beat
    }

    pub fn last_beat(&self) -> usize {
        self.events().last().map_or(0, |event| event.beat)
    }

    fn count_through(&self, beat: usize) -> usize {
        self.events().count_through(beat)
    }

    /// Lists the events of the current beat.
    pub fn current_events(&self) -> Events<'_> {
        self.events().slice(self.count_through(self.beat.saturating_sub(1))..self.count_through(self.beat))
    }

    /// Says whether `viewer` knows of the event with this index. With no viewer, all is known.
    pub fn is_known_to(&self, viewer: Option<&PlayerId>, index: usize) -> bool {
        viewer
            .zip(self.witnesses.get(index))
            .is_none_or(|(viewer, witnesses)| witnesses.includes(&self.start, viewer))
    }

    /// Lists the events of the current beat that `viewer` knows of.
    pub fn known_current_events(
        &self,
        viewer: Option<&PlayerId>,
    ) -> impl DoubleEndedIterator<Item = Event> + Clone {
        let indices = self.count_through(self.beat.saturating_sub(1))..self.count_through(self.beat);
        indices.filter(move |index| self.is_known_to(viewer, *index)).map(|index| self.events().at(index))
    }

    fn checkpoint_spacing(events: Events<'_>) -> usize {
        events.len().div_ceil(MAX_CHECKPOINTS).max(MIN_EVENTS_BETWEEN_CHECKPOINTS)
    }

    pub fn seek(&mut self, beat: usize) {
        let spacing = Self::checkpoint_spacing(self.events());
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
        for event in self.events.all().slice(applied..wanted).iter() {
            event.apply(&mut self.current);
            self.losses.count(&event);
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
