//! The parts of a plan that do not fit its map, as when a unit or a region that they name has been deleted.

use super::Plan;
use super::plan_error::{FieldError, PlanError};
use crate::id::{Id, PlayerId};
use crate::map::Map;

/// A part of a plan that can be removed on its own. Steps and expectations are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlanPart {
    Step(usize),
    Expectation(usize),
    /// This part is the techs that the plan gives to one player.
    Techs(PlayerId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlanProblem {
    pub part: PlanPart,
    /// This field of the step or the expectation is wrong. It is empty for a player's techs.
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
        for (index, expectation) in self.expect.iter().enumerate() {
            if let Err(FieldError { field, error }) = expectation.check(map, self.steps.len()) {
                problems.push(PlanProblem { part: PlanPart::Expectation(index), field, cause: error });
            }
        }
        for (player, techs) in &self.techs {
            if let Err(cause) = check_techs(map, player, techs) {
                problems.push(PlanProblem { part: PlanPart::Techs(player.clone()), field: "", cause });
            }
        }
        problems
    }

    pub fn remove(&mut self, part: &PlanPart) {
        match part {
            PlanPart::Step(index) => self.remove_step(*index),
            PlanPart::Expectation(index) => {
                self.expect.remove(*index);
            }
            PlanPart::Techs(player) => {
                self.techs.remove(player);
            }
        }
    }
}
