//! Requests that edit the siege plan. Each is one undo step, but typing or dragging in one field joins into one.

use super::Timing;
use crate::editor::Editor;
use crate::editor::document::Document;
use crate::id::{Id, PlayerId};
use crate::siege::{Expectation, PlanPart, Rolls, Step, Target, supposed_techs};

pub(crate) enum PlanEdit {
    SetRolls(Rolls),
    SetSeed(u64),
    /// Sets how many runs the odds count.
    SetRuns(u64),
    BackToFirstRun,
    SetDescription(String),
    ReplaceStep {
        index: usize,
        step: Step,
    },
    MoveStep {
        from: usize,
        to: usize,
    },
    RemoveStep(usize),
    /// Gives a tech to players for this siege only, or takes it away.
    SetTech {
        players: Vec<PlayerId>,
        tech: Id,
        is_known: bool,
    },
    /// Expects a target to fall in less than this share of the runs.
    ExpectChanceUnder {
        at: Target,
        share: f64,
    },
    RemoveExpectation(Expectation),
    /// Removes a part of the plan that names something which the map lacks.
    RemoveUnfitPart(PlanPart),
}

impl PlanEdit {
    /// A plan is no part of a gesture's draft, so a gesture can go on while it changes.
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        Timing::InOrder
    }

    pub(super) fn run(self, editor: &mut Editor) {
        let document = &mut editor.tab_mut().document;
        let step_count = document.plan().steps.len();
        match self {
            Self::SetRolls(rolls) => document.edit_plan("Change the rolls", |plan| plan.rolls = rolls),
            Self::SetSeed(seed) => document.amend_plan("Change the seed", |plan| {
                plan.seed = seed;
                plan.run = 0;
            }),
            Self::SetRuns(runs) => document.edit_plan("Change the runs", |plan| plan.runs = runs),
            Self::BackToFirstRun => document.edit_plan("Back to the first run", |plan| plan.run = 0),
            Self::SetDescription(text) => {
                document.amend_plan("Describe the plan", |plan| plan.description = text);
            }
            Self::ReplaceStep { index, step } if index < step_count => {
                document.amend_plan(&format!("Edit step {}", index + 1), |plan| plan.steps[index] = step);
            }
            Self::MoveStep { from, to } if from.max(to) < step_count => {
                document.edit_plan("Move a step", |plan| plan.move_step(from, to));
            }
            Self::RemoveStep(index) if index < step_count => {
                document.edit_plan("Remove a step", |plan| plan.remove_step(index));
            }
            // The step has gone since the request was sent.
            Self::ReplaceStep { .. } | Self::MoveStep { .. } | Self::RemoveStep(_) => {}
            Self::SetTech { players, tech, is_known } => set_tech(document, &players, &tech, is_known),
            Self::ExpectChanceUnder { at, share } => document.edit_plan("Expect a chance", |plan| {
                plan.expect.push(Expectation::Chance { at, over: None, under: Some(share) });
            }),
            Self::RemoveExpectation(expectation) => document.edit_plan("Remove an expectation", |plan| {
                plan.expect.retain(|other| *other != expectation);
            }),
            Self::RemoveUnfitPart(part) => {
                if document.plan().problems(document.map()).iter().any(|problem| problem.part == part) {
                    document.edit_plan("Remove what the map lacks from the plan", |plan| plan.remove(&part));
                }
            }
        }
    }
}

/// The plan keeps a player's techs only where they differ from those in the map.
fn set_tech(document: &mut Document, players: &[PlayerId], tech: &Id, is_known: bool) {
    let map = document.map().clone();
    document.edit_plan(&format!("Switch {}", tech.title()), |plan| {
        for player in players {
            let mut techs = supposed_techs(&map, &plan.techs, player).to_vec();
            techs.retain(|other| other != tech);
            if is_known {
                techs.push(tech.clone());
            }
            plan.techs.remove(player);
            let in_map = supposed_techs(&map, &plan.techs, player);
            if in_map.len() != techs.len() || !in_map.iter().all(|tech| techs.contains(tech)) {
                plan.techs.insert(player.clone(), techs);
            }
        }
    });
}
