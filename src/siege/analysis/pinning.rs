//! Writing down what a plan does now as expectations, so that a later change to the map or the rules is noticed.

use super::Odds;
use crate::error::{Error, Result};
use crate::map::Map;
use crate::progress::Progress;
use crate::rules::Effort;
use crate::siege::outcome::Outcome;
use crate::siege::{Expectation, Loss, Plan, Timeline};

/// This is half of what a plan's file may hold, so that a pinned plan always opens again.
const MAX_OUTCOME_MIB: usize = 8;

#[derive(Debug, thiserror::Error)]
#[error("the changes of this run would take more than {MAX_OUTCOME_MIB} MiB of the plan")]
struct OutcomeTooLarge;

/// Finds all that a run has changed, as far as its timeline has come.
pub(super) fn outcome_of(timeline: &Timeline, progress: &Progress) -> Result<Outcome> {
    let mut effort = Effort::default();
    let mut columns = Vec::new();
    for event in timeline.past_events() {
        effort += event.effort(timeline.start().rules()).unwrap_or_default();
        if event.changes_map() {
            columns.push(event.at);
        }
    }
    columns.sort_unstable();
    columns.dedup();
    Outcome::between(timeline.start(), timeline.map(), &columns, effort, progress)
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
    let Outcome { effort, changes } = outcome_of(&timeline, progress)?;
    let pin = Expectation::Outcome { effort, changes };
    if pin.text()?.len() > MAX_OUTCOME_MIB << 20 {
        return Err(Error::new(OutcomeTooLarge));
    }
    pins.push(pin);
    Ok(pins)
}

/// Makes bounds that lie four standard errors from each mean, so that other dice keep to them and other rules do not.
/// The bounds are rounded outwards to hundredths.
pub(crate) fn pin_odds(odds: &Odds) -> Vec<Expectation> {
    let pin = |of| {
        let estimate = odds.histogram(of).mean;
        let hundredths_at = |errors: f64| (estimate.mean() + errors * estimate.standard_error()) * 100.0;
        let over = (hundredths_at(-4.0).ceil() - 1.0) / 100.0;
        let under = (hundredths_at(4.0).floor() + 1.0) / 100.0;
        Expectation::Mean { of, over: (over >= 0.0).then_some(over), under: Some(under) }
    };
    Loss::ALL.map(pin).into()
}
