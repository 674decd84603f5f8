//! The parts of a plan that do not fit its map, as when a unit or a region that they name has been deleted.

use std::sync::Arc;

use super::Plan;
use super::plan_error::{FieldError, PlanError};
use crate::id::{Id, PlayerId};
use crate::map::{BadField, Map, Names, Referent};
use crate::rules::SettingError;

/// A part of a plan that can be removed on its own. Steps, orders and expectations are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlanPart {
    Step(usize),
    /// This part is all the orders of one unit or city.
    Queue(Id),
    Order(Id, usize),
    Milestone(String),
    Expectation(usize),
    /// This part is the techs that the plan gives to one player.
    Techs(PlayerId),
    /// This part sets the number of the ruleset that has this key.
    Setting(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlanProblem {
    pub part: PlanPart,
    /// The field of the step or the expectation that is wrong. The name is empty for a player's techs.
    pub field: &'static str,
    pub cause: PlanError,
}

fn check_techs(map: &Map, player: &PlayerId, techs: &[Id]) -> Result<(), PlanError> {
    if !player.is_none() {
        map.require_player(player)?;
    }
    for tech in techs {
        map.rules().techs.require("tech", tech.as_str())?;
    }
    Ok(())
}

impl Plan {
    /// Lists the first problem of each part that does not fit `map`.
    pub fn problems(&self, map: &Map) -> Vec<PlanProblem> {
        let mut problems = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            if let Err(FieldError { field, error }) = step.check(map) {
                problems.push(PlanProblem { part: PlanPart::Step(index), field, cause: error });
            }
        }
        let names = if self.is_timed() { Names::of(map) } else { Names::without_index(map) };
        let mut add = |part, result: Result<(), BadField>| {
            if let Err(BadField { field, error }) = result {
                problems.push(PlanProblem { part, field, cause: error.into() });
            }
        };
        for (id, orders) in &self.orders {
            add(
                PlanPart::Queue(id.clone()),
                names.require(Referent::Actor, id).map_err(|error| BadField { field: "", error }),
            );
            for (index, order) in orders.iter().enumerate() {
                add(PlanPart::Order(id.clone(), index), names.check(order));
            }
        }
        for (name, condition) in &self.milestones {
            add(PlanPart::Milestone(name.clone()), names.check(condition));
        }
        for (index, expectation) in self.expect.iter().enumerate() {
            if let Err(FieldError { field, error }) = expectation.check(&names, self.steps.len(), self.turns)
            {
                problems.push(PlanProblem { part: PlanPart::Expectation(index), field, cause: error });
            }
        }
        for (player, techs) in &self.techs {
            if let Err(cause) = check_techs(map, player, techs) {
                problems.push(PlanProblem { part: PlanPart::Techs(player.clone()), field: "", cause });
            }
        }
        for (key, error) in map.rules().refused_settings(&self.set) {
            problems.push(PlanProblem {
                part: PlanPart::Setting(key),
                field: "",
                cause: PlanError::Setting(error),
            });
        }
        problems
    }

    /// Applies the plan's changes to the ruleset's numbers to `map`, in place of any such changes that the map has.
    pub fn apply_settings(&self, map: &mut Map) -> Result<(), SettingError> {
        let rules = map.rules().with_settings(&self.set)?;
        if !Arc::ptr_eq(&rules, map.rules()) {
            *map = map.with_rules(&rules);
        }
        Ok(())
    }

    pub fn remove(&mut self, part: &PlanPart) {
        match part {
            PlanPart::Step(index) => self.remove_step(*index),
            PlanPart::Queue(id) => self.reorder_queue(id, &[]),
            PlanPart::Order(id, index) => self.remove_order(id, *index),
            PlanPart::Milestone(name) => {
                self.milestones.remove(name);
            }
            PlanPart::Expectation(index) => {
                self.expect.remove(*index);
            }
            PlanPart::Setting(key) => {
                self.set.remove(key);
            }
            PlanPart::Techs(player) => {
                self.techs.remove(player);
            }
        }
    }
}
