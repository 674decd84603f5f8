//! Plays a plan, step by step, on the engine.
//!
//! A plan of strikes alone never copies the map. A plan with any other action is slower: an action reads the whole map,
//! so the events of each one are applied to a copy before the next.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Step;
use super::engine::{Engine, Rolls};
use super::event::{Event, EventKind};
use super::keeper_change::KeeperChange;
use super::siege_state::{Column, SiegeState, TechOverrides};
use super::verb::{ActionKind, VerbKind};
use crate::dice::Dice;
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::map::{Map, Paint, Plane};
use crate::progress::Progress;

/// Plays one run with the given `dice`. Once `progress` is cancelled it fails, with only some events reported.
pub(super) fn play(
    state: &mut SiegeState<'_>,
    steps: &[Step],
    dice: Dice,
    rolls: Rolls,
    progress: &Progress,
    sink: impl FnMut(Event),
) -> Result<(), Cancelled> {
    state.reset();
    if !steps.iter().all(|step| step.verb.is_structural()) {
        let mut run = RunOnCopy {
            map: state.map.clone(),
            techs: state.techs,
            shots_taken: FxHashMap::default(),
            sink,
            dice,
            rolls,
            progress,
            step_index: 0,
            beat: 0,
            splashes: 0,
        };
        return run.play(steps, state.map);
    }
    let mut engine = Engine { state, sink, dice, rolls, progress, step_index: 0, beat: 0, splashes: 0 };
    for step in steps {
        if let VerbKind::Strike(kind) = step.verb.kind() {
            engine.strike(kind, step);
        }
        progress.check_cancelled()?;
        engine.step_index += 1;
    }
    Ok(())
}

/// A run of a plan that has actions in it. It keeps its own copy of the map up to date.
struct RunOnCopy<'a, Sink> {
    map: Map,
    techs: &'a TechOverrides,
    shots_taken: FxHashMap<Coord, u64>,
    sink: Sink,
    dice: Dice,
    rolls: Rolls,
    progress: &'a Progress,
    step_index: usize,
    beat: usize,
    splashes: usize,
}

/// An engine whose sink collects the events of one strike or action.
type CollectingEngine<'a, 'map, 'sink> = Engine<'a, 'map, &'sink mut dyn FnMut(Event)>;

impl<Sink: FnMut(Event)> RunOnCopy<'_, Sink> {
    fn play(&mut self, steps: &[Step], start: &Map) -> Result<(), Cancelled> {
        for step in steps {
            match step.verb.kind() {
                VerbKind::Strike(kind) => self.run_and_apply(|engine| engine.strike(kind, step))?,
                VerbKind::Action(kind) => self.play_action(kind, step, start)?,
            }
            self.step_index += 1;
        }
        Ok(())
    }

    fn play_action(&mut self, kind: ActionKind, step: &Step, start: &Map) -> Result<(), Cancelled> {
        // A unit marches once, to the nearest hex of a region. Any other action is done at each hex.
        let max_hexes = if kind == ActionKind::March { 1 } else { usize::MAX };
        for &at in step.hexes(start).iter().take(max_hexes) {
            if let Some((layer, at)) = self.run_and_apply(|engine| engine.act(kind, step, at))? {
                let layer = start.layer(layer).id();
                self.run_and_apply(|engine| engine.attempt(at, |engine| engine.demolish(at, layer)))?;
            }
        }
        Ok(())
    }

    /// Lets `run` drive an engine on the map as it now is. Then applies its events to the map and reports them, followed
    /// by any changes of keeper that they caused.
    fn run_and_apply<T>(
        &mut self,
        run: impl FnOnce(&mut CollectingEngine<'_, '_, '_>) -> T,
    ) -> Result<T, Cancelled> {
        let mut state = SiegeState::new(&self.map, self.techs);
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
        let result = run(&mut engine);
        self.beat = engine.beat;
        self.splashes = engine.splashes;
        let repainted = repainted_columns(&mut state, &events);
        self.shots_taken = state.shots_taken;

        for event in events {
            self.progress.check_cancelled()?;
            event.apply(&mut self.map);
            (self.sink)(event);
        }
        let mut state = SiegeState::new(&self.map, self.techs);
        for (at, before) in repainted {
            let after = state.column_on_map(at);
            if let Some(change) = KeeperChange::between(&state, &before, &after) {
                let kind = EventKind::KeeperChanged(change.into());
                (self.sink)(Event { step: self.step_index, beat: self.beat, at, kind });
            }
        }
        self.progress.check_cancelled()?;
        Ok(result)
    }
}

/// Reads the columns in which `events` will paint a state or an owner, as they are beforehand.
fn repainted_columns(state: &mut SiegeState<'_>, events: &[Event]) -> BTreeMap<Coord, Column> {
    let mut columns = BTreeMap::new();
    for event in events {
        if let EventKind::Painted { paint: Paint::Put(Plane::State | Plane::Owner, _), .. } = event.kind {
            columns.entry(event.at).or_insert_with(|| state.column_on_map(event.at));
        }
    }
    columns
}
