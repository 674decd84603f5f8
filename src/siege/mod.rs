//! Sieges: a map and a plan give a list of events, each with its cause, chance and roll. The timeline, the
//! log and the odds are all views of that list.

mod chance;
mod engine;
mod event;
mod odds;
mod plan;
mod site;
#[cfg(test)]
mod tests;
mod timeline;

pub(crate) use chance::HitChance;
pub(crate) use engine::Rolls;
pub(crate) use event::{Cause, Event, Happening};
pub(crate) use odds::{MOST_RUNS, odds};
pub(crate) use plan::{MOST_SHOTS, Plan, PlanFile, Step, Target};
pub(crate) use site::{TechOverrides, hit_chance, supposed_techs};
pub(crate) use timeline::Timeline;
