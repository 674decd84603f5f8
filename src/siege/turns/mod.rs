//! Plays a timed plan: every unit and city follows its own queue of orders, turn by turn and phase by phase.
//!
//! A [`Setup`] is read once from a map and a plan, and a [`Run`] then plays any number of runs from it. Each phase has a
//! file, which adds its methods to `Run`. Shots go through the same engine as a plan's steps, jobs end in the same
//! actions, and routes follow the same rules.
//!
//! Nothing depends on the order in which a file lists units, players or triggers. Whatever could clash goes in the order
//! of a roll from `choices`. Every change to the map is an event, which the `ledger` applies and keeps count of.

mod actor;
mod choices;
mod conditions;
mod fight_phase;
mod finds;
mod fire_phase;
mod ledger;
mod move_phase;
mod phases;
mod queue;
mod record;
mod routing;
mod run;
mod setup;
mod triggers;
mod upkeep_phase;
mod verdict_phase;
mod work_phase;

pub(super) use queue::can_be_given;
pub(crate) use record::{Activity, Lane, Moment, Summary, TurnRecord};
pub(super) use run::Run;
pub(super) use setup::{Probe, Setup};
