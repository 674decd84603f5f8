//! Sieges: a map and a plan give a list of events, each with its cause, chance and roll. The timeline, the
//! log and the odds are all views of that list.

mod actions;
mod analysis;
mod chance;
mod engine;
mod event;
mod expectation;
mod keeper_change;
mod outcome;
mod plan;
mod plan_problems;
mod siege_state;
mod step;
#[cfg(test)]
mod tests;
mod timeline;
mod travel;

pub(crate) use analysis::*;
pub(crate) use chance::ChanceTerm;
pub(crate) use engine::Rolls;
pub(crate) use event::{Event, EventKind, FallCause, Roll};
pub(crate) use expectation::{Bounds, Expectation, Loss};
pub(crate) use plan::{Plan, PlanFile};
pub(crate) use plan_problems::{PlanPart, PlanProblem};
pub(crate) use siege_state::{TechOverrides, hit_chance, supposed_techs};
pub(crate) use step::{MAX_BARRAGE_RADIUS, MAX_SHOTS, Step, StepInput, Target, Verb};
pub(crate) use timeline::Timeline;
pub(crate) use travel::{AttackVector, MAX_TURNS, Route, Traveller, WayIn, attacking_player, ways_in};
