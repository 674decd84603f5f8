//! Sieges: a map and a plan give a list of events, each with its cause, chance and roll. The timeline, the log and the
//! odds are all views of that list.
//!
//! A siege never changes the map that it is given. Every roll is a hash of its key, so a seed replays exactly on any
//! machine and any number of threads.
//!
//! A [`Plan`] is a list of [`Step`]s. `playing` goes through them: `engine` resolves those that bring floors down, and
//! `actions` all the others. A step that cannot be done gives a `Refusal`. `travel` finds routes, `analysis` draws
//! conclusions from runs, and `motion` shows a run in time.
//!
//! A timed plan has orders in place of steps. `turns` plays it phase by phase, with the same engine and actions.

mod actions;
mod analysis;
mod attack_vector;
mod attacker;
mod chance;
mod engine;
mod event;
mod event_list;
mod expectation;
mod keeper_change;
mod losses;
mod motion;
mod outcome;
mod plan;
mod plan_error;
mod plan_file;
mod plan_problems;
mod plan_warnings;
mod playing;
mod refusal;
mod run_on_copy;
mod scenario_problems;
mod siege_state;
mod step;
mod step_syntax;
mod suggestion;
#[cfg(test)]
mod tests;
mod timed_event;
mod timeline;
mod travel;
mod turns;
mod verb;
mod witnesses;

pub(crate) use analysis::*;
pub(crate) use attack_vector::AttackVector;
pub(crate) use attacker::attacking_player;
pub(crate) use chance::{ChanceTerm, Impact};
pub(crate) use engine::{RollKind, Rolls};
pub(crate) use event::{Event, EventKind, FallCause, Roll};
pub(crate) use expectation::{Bounds, Expectation, Loss};
pub(crate) use motion::{Crack, Daylight, Motion, MotionFrame, Particle, ParticleKind, Position, Slab};
pub(crate) use plan::{MAX_MILESTONES, MAX_QUEUES, MAX_RUNS, Plan};
pub(crate) use plan_error::PlanError;
pub(crate) use plan_file::PlanFile;
pub(crate) use plan_problems::{PlanPart, PlanProblem};
pub(crate) use scenario_problems::scenario_problems;
pub(crate) use siege_state::{TechOverrides, hit_chance, supposed_techs};
pub(crate) use step::Step;
pub(crate) use suggestion::{aimed_order, is_aimed, possible_orders, suggested_order};
pub(crate) use timed_event::{Ending, RunError, TimedEvent};
pub(crate) use timeline::Timeline;
pub(crate) use travel::{Reach, Route, Traveller};
pub(crate) use turns::{Activity, Lane, TurnRecord};
pub(crate) use verb::{StepInput, Verb};

pub(crate) use crate::map::{MAX_BARRAGE_RADIUS, MAX_SHOTS, MAX_TURNS, Target};
