//! A run that keeps its own copy of the map up to date, as any run with actions must: an action reads the whole map.
//!
//! Plans of steps and timed plans both run the engine through this, so that the rolls of their shots have the same
//! keys.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::engine::{Engine, Rolls};
use super::event::{Event, EventKind};
use super::keeper_change::KeeperChange;
use super::siege_state::{SiegeState, TechOverrides};
use crate::dice::Dice;
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::map::{Map, Paint, Plane};
use crate::progress::Progress;

/// An engine whose sink collects the events of one strike or action.
pub(super) type CollectingEngine<'a, 'map, 'sink> = Engine<'a, 'map, &'sink mut dyn FnMut(Event)>;

pub(super) struct RunOnCopy<'a> {
    pub map: Map,
    /// The techs that replace the players' own. When a player learns a tech during the run, their whole list of techs
    /// is put here.
    pub techs: Cow<'a, TechOverrides>,
    pub shots_taken: FxHashMap<Coord, u64>,
    pub dice: Dice,
    pub rolls: Rolls,
    pub progress: &'a Progress,
    pub step_index: usize,
    pub beat: usize,
    pub splashes: usize,
}

impl<'a> RunOnCopy<'a> {
    pub fn new(
        map: &Map,
        techs: &'a TechOverrides,
        dice: Dice,
        rolls: Rolls,
        progress: &'a Progress,
    ) -> Self {
        Self {
            map: map.clone(),
            techs: Cow::Borrowed(techs),
            shots_taken: FxHashMap::default(),
            dice,
            rolls,
            progress,
            step_index: 0,
            beat: 0,
            splashes: 0,
        }
    }

    /// Goes back to the start, for a run with other dice. `map` and `techs` are those that the copy was made from.
    pub fn restart(&mut self, map: &Map, techs: &'a TechOverrides, dice: Dice) {
        self.map.revert_to(map);
        self.techs = Cow::Borrowed(techs);
        self.shots_taken.clear();
        self.dice = dice;
        self.step_index = 0;
        self.beat = 0;
        self.splashes = 0;
    }

    /// Lets `drive` use an engine on the map as it now is, and gives the events, which are not yet applied.
    pub fn collect(&mut self, drive: &mut dyn FnMut(&mut CollectingEngine<'_, '_, '_>)) -> Vec<Event> {
        let mut state = SiegeState::new(&self.map, &self.techs);
        state.shots_taken = std::mem::take(&mut self.shots_taken);
        let mut events = Vec::new();
        let mut engine: CollectingEngine<'_, '_, '_> = Engine {
            state: &mut state,
            sink: &mut |event| events.push(event),
            dice: self.dice,
            rolls: self.rolls,
            progress: self.progress,
            step_index: self.step_index,
            beat: self.beat,
            splashes: self.splashes,
        };
        drive(&mut engine);
        self.beat = engine.beat;
        self.splashes = engine.splashes;
        self.shots_taken = state.shots_taken;
        events
    }

    /// Passes each event to `apply`, which must apply it to the map. Then does the same with the changes of keeper that
    /// the events cause.
    pub fn apply(
        &mut self,
        events: Vec<Event>,
        apply: &mut dyn FnMut(&mut Map, Event),
    ) -> Result<(), Cancelled> {
        let mut repainted = BTreeMap::new();
        for event in &events {
            if let EventKind::Painted { paint: Paint::Put(Plane::State | Plane::Owner, _), .. } = event.kind {
                let column_before = || SiegeState::new(&self.map, &self.techs).column_on_map(event.at);
                repainted.entry(event.at).or_insert_with(column_before);
            }
        }
        for event in events {
            self.progress.check_cancelled()?;
            apply(&mut self.map, event);
        }
        for (at, before) in repainted {
            let mut state = SiegeState::new(&self.map, &self.techs);
            let after = state.column_on_map(at);
            if let Some(change) = KeeperChange::between(&state, &before, &after) {
                let kind = EventKind::KeeperChanged(change.into());
                apply(
                    &mut self.map,
                    Event { step: self.step_index, beat: self.beat, at, kind, timing: None },
                );
            }
        }
        self.progress.check_cancelled()
    }
}
