//! Writing down what a plan does now as expectations, so that a later change to the map or the rules is noticed.

use std::collections::BTreeSet;

use super::{Estimate, Odds};
use crate::error::{Error, Result};
use crate::id::{Id, PlayerId};
use crate::map::{Condition, Map};
use crate::progress::Progress;
use crate::rules::Effort;
use crate::siege::outcome::Outcome;
use crate::siege::{Ending, Expectation, Loss, Plan, Timeline, TurnRecord};

/// The limit on a pinned outcome. It is half of what a plan's file may hold, so that a pinned plan always opens again.
const MAX_OUTCOME_MIB: usize = 8;

#[derive(Debug, thiserror::Error)]
#[error(
    "this run has too many changes to pin: they would take more than {MAX_OUTCOME_MIB} MiB in the plan's \
     file"
)]
struct OutcomeTooLarge;

/// Finds all that a run has changed, as far as its timeline has come.
pub(super) fn outcome_of(timeline: &Timeline, progress: &Progress) -> Result<Outcome> {
    let mut effort = Effort::default();
    let mut columns = Vec::new();
    for event in timeline.past_events().iter() {
        effort += event.effort(timeline.start().rules()).unwrap_or_default();
        if event.changes_map() {
            columns.push(event.at);
        }
    }
    columns.sort_unstable();
    columns.dedup();
    Outcome::between(timeline.start(), timeline.map(), &columns, effort, progress)
}

/// Pins the turn by which each order ends, and who wins.
fn pin_turns(map: &Map, record: &TurnRecord) -> Vec<Expectation> {
    let mut pins = Vec::new();
    for lane in &record.lanes {
        for (order, result) in (1..).zip(&lane.results) {
            let Some(result) = result else { continue };
            let unit = lane.id.clone();
            let that = if result.is_done {
                Condition::Done { unit, order }
            } else {
                Condition::Refused { unit, order }
            };
            pins.push(Expectation::By { turn: result.moment.turn, that });
        }
    }
    for side in record.summary.ending.winners() {
        let turn = Some(record.summary.last_turn);
        pins.extend(player_of(map, side).map(|player| Expectation::Wins { player, turn }));
    }
    pins
}

/// Makes expectations that hold for the plan's run, and of which one fails if the run ends in any other way.
pub(crate) fn pin_result(map: &Map, plan: &Plan, progress: &Progress) -> Result<Vec<Expectation>> {
    let timeline = Timeline::play(map, plan, progress)?;
    let losses = timeline.losses();
    let mut pins: Vec<_> = Loss::ALL.map(|of| Expectation::Lost { of, count: losses.of(of) }).into();
    if losses.breaches == 0 {
        pins.push(Expectation::NoBreach { at: None });
    }
    for (index, _) in plan.steps.iter().enumerate().filter(|(_, step)| !step.verb.is_attack()) {
        let step = index + 1;
        if timeline.refusal(index).is_some() {
            pins.push(Expectation::Refused { step });
        } else {
            pins.push(Expectation::Done { step });
        }
    }
    if let Some(record) = timeline.turns() {
        pins.extend(pin_turns(map, record));
    }
    let Outcome { effort, changes } = outcome_of(&timeline, progress)?;
    let pin = Expectation::Outcome { effort, changes };
    if pin.text()?.len() > MAX_OUTCOME_MIB << 20 {
        return Err(Error::new(OutcomeTooLarge));
    }
    pins.push(pin);
    Ok(pins)
}

/// Makes bounds that lie four standard errors from each mean and each chance of winning, so that a change of dice stays
/// within them, but a change of rules does not. The bounds are rounded outwards to hundredths.
pub(crate) fn pin_odds(map: &Map, odds: &Odds) -> Vec<Expectation> {
    let bounds = |estimate: Estimate| {
        let hundredths_at = |errors: f64| (estimate.mean() + errors * estimate.standard_error()) * 100.0;
        let over = (hundredths_at(-4.0).ceil() - 1.0) / 100.0;
        let under = (hundredths_at(4.0).floor() + 1.0) / 100.0;
        ((over >= 0.0).then_some(over), under)
    };
    let mut pins = Vec::new();
    for of in Loss::ALL {
        let (over, under) = bounds(odds.histogram(of).mean);
        pins.push(Expectation::Mean { of, over, under: Some(under) });
    }
    let sides: BTreeSet<_> = odds.timed.endings.keys().flat_map(Ending::winners).collect();
    for side in sides {
        let (over, under) = bounds(odds.timed.chance_to_win(side));
        let under = (under <= 1.0).then_some(under);
        pins.extend(
            player_of(map, side)
                .filter(|_| over.or(under).is_some())
                .map(|player| Expectation::ChanceToWin { player, over, under }),
        );
    }
    pins
}

fn player_of(map: &Map, side: &Id) -> Option<PlayerId> {
    Some(map.metadata().players.iter().find(|player| player.side() == side)?.id.clone())
}
