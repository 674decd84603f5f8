//! Plays a plan, step by step, on the engine.
//!
//! A plan of strikes alone never copies the map. A plan with any other action is slower: an action reads the whole map,
//! so the events of each one are applied to a copy before the next.

use super::Step;
use super::engine::{Engine, Rolls};
use super::event::Event;
use super::run_on_copy::{CollectingEngine, RunOnCopy};
use super::siege_state::SiegeState;
use super::verb::{ActionKind, VerbKind};
use crate::dice::Dice;
use crate::error::Cancelled;
use crate::map::Map;
use crate::progress::Progress;

/// Plays one run with the given `dice`. Once `progress` is cancelled it fails, with only some events reported.
pub(super) fn play(
    state: &mut SiegeState<'_>,
    steps: &[Step],
    dice: Dice,
    rolls: Rolls,
    progress: &Progress,
    mut sink: impl FnMut(Event),
) -> Result<(), Cancelled> {
    state.reset();
    if !steps.iter().all(|step| step.verb.is_structural()) {
        let mut copy = RunOnCopy::new(state.map, state.techs, dice, rolls, progress);
        return play_on_copy(&mut copy, steps, state.map, &mut sink);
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

/// Plays a plan that has actions in it.
fn play_on_copy(
    copy: &mut RunOnCopy<'_>,
    steps: &[Step],
    start: &Map,
    sink: &mut dyn FnMut(Event),
) -> Result<(), Cancelled> {
    for (index, step) in steps.iter().enumerate() {
        copy.step_index = index;
        let mut run = |action: &mut dyn FnMut(&mut CollectingEngine<'_, '_, '_>)| {
            let events = copy.collect(action);
            copy.apply(events, &mut |map, event| {
                event.apply(map);
                sink(event);
            })
        };
        match step.verb.kind() {
            VerbKind::Strike(kind) => run(&mut |engine| engine.strike(kind, step))?,
            VerbKind::Action(kind) => {
                // A unit marches once, to the nearest hex of a region. Any other action is done at each hex.
                let max_hexes = if kind == ActionKind::March { 1 } else { usize::MAX };
                for &at in step.hexes(start).iter().take(max_hexes) {
                    let mut demolished = None;
                    run(&mut |engine| demolished = engine.act(kind, step, at))?;
                    if let Some((layer, at)) = demolished {
                        let layer = start.layer(layer).id();
                        run(&mut |engine| engine.attempt(at, |engine| engine.demolish(at, layer)))?;
                    }
                }
            }
        }
    }
    Ok(())
}
