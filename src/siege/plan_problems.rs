//! The parts of a plan that do not fit its map, as when a unit or a region that they name has been deleted.

use super::{Plan, PlanFile};
use crate::error::Result;
use crate::id::PlayerId;
use crate::map::Map;
use crate::text::Key::{Field, Item};

/// Steps and expectations are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlanPart {
    Step(usize),
    Expectation(usize),
    /// The techs that the plan gives this player.
    Techs(PlayerId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlanProblem {
    pub part: PlanPart,
    /// The field of the step or the expectation that is at fault.
    pub field: &'static str,
    pub cause: String,
}

impl Plan {
    pub fn problems(&self, map: &Map) -> Vec<PlanProblem> {
        let mut problems = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            if let Err((field, cause)) = step.check(map) {
                problems.push(PlanProblem { part: PlanPart::Step(index), field, cause });
            }
        }
        for (index, expectation) in self.expect.iter().enumerate() {
            if let Err((field, cause)) = expectation.check(map, self.steps.len()) {
                problems.push(PlanProblem { part: PlanPart::Expectation(index), field, cause });
            }
        }
        for (player, techs) in &self.techs {
            let unknown_player = if player.is_none() { None } else { map.require_player(player).err() };
            let unknown_tech =
                || techs.iter().find_map(|tech| map.rules().techs.require("tech", tech.as_str()).err());
            if let Some(cause) = unknown_player.or_else(unknown_tech) {
                problems.push(PlanProblem {
                    part: PlanPart::Techs(player.clone()),
                    field: "",
                    cause: cause.to_string(),
                });
            }
        }
        problems
    }

    pub fn remove(&mut self, part: &PlanPart) {
        match part {
            PlanPart::Step(index) => self.remove_step(*index),
            PlanPart::Expectation(index) => _ = self.expect.remove(*index),
            PlanPart::Techs(player) => _ = self.techs.remove(player),
        }
    }
}

impl PlanFile {
    /// The plan, if everything that it names exists on `map`.
    pub fn for_map(self, map: &Map) -> Result<Plan> {
        let Some(PlanProblem { part, field, cause }) = self.plan.problems(map).into_iter().next() else {
            return Ok(self.plan);
        };
        Err(match part {
            PlanPart::Step(item) => self.fault(&[Field("steps"), Item(item), Field(field)], cause),
            PlanPart::Expectation(item) => self.fault(&[Field("expect"), Item(item), Field(field)], cause),
            PlanPart::Techs(player) => self.fault(&[Field("techs"), Field(player.as_str())], cause),
        })
    }
}
