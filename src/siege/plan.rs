//! A siege plan: its dice, the techs that it supposes, its steps, and what it expects of them.
//!
//! A plan names hexes, regions, units and players, but holds no map, and may name things that its map lacks.
//! Expectations refer to steps by number, so steps are moved and removed only through the methods here.

use std::path::PathBuf;

use serde::Deserialize;

use super::verb::StepInput;
use super::{Expectation, Rolls, Step, Target, TechOverrides};
use crate::id::Id;
use crate::map::Class;
use crate::rules::Rules;
use crate::text::{self, Comments, counted};

pub(crate) const MAX_RUNS: u64 = 100_000_000;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Plan {
    /// The format is set only while a file is being read. A plan in use has none.
    pub format: Option<u32>,
    /// The map's path is set only while a file is being read. A plan in use has none.
    pub map: Option<String>,
    /// These mods apply after the map's own. Their paths are full ones, and are relative only in the plan's file.
    pub mods: Vec<PathBuf>,
    pub description: String,
    pub seed: u64,
    /// This one of the seed's runs is played, and judged by the expectations.
    pub run: u64,
    pub rolls: Rolls,
    /// The odds are taken over so many runs.
    pub runs: u64,
    #[serde(deserialize_with = "text::unique_keys")]
    pub techs: TechOverrides,
    pub steps: Vec<Step>,
    pub expect: Vec<Expectation>,
    /// These are the comments of the file that the plan was read from.
    #[serde(skip)]
    pub comments: Comments,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            format: None,
            map: None,
            mods: Vec::new(),
            description: String::new(),
            seed: 1,
            run: 0,
            rolls: Rolls::Keyed,
            runs: 10_000,
            techs: TechOverrides::new(),
            steps: Vec::new(),
            expect: Vec::new(),
            comments: Comments::default(),
        }
    }
}

impl Plan {
    /// Copies the plan with other steps and no expectations.
    pub fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self { steps, expect: Vec::new(), ..self.clone() }
    }

    /// Copies the plan without its description, steps and expectations.
    pub fn cleared(&self) -> Self {
        Self { description: String::new(), ..self.with_steps(Vec::new()) }
    }

    pub fn with_dice_of(&self, other: &Self) -> Self {
        Self { seed: other.seed, run: other.run, rolls: other.rolls, ..self.clone() }
    }

    /// Copies only what the odds depend on, so that two such copies are equal if their odds are.
    pub fn for_odds(&self) -> Self {
        Self {
            description: String::new(),
            run: 0,
            rolls: Rolls::Keyed,
            ..self.with_steps(self.steps.clone())
        }
    }

    /// Moves a step to another index. Expectations about steps follow their steps.
    pub fn move_step(&mut self, from: usize, to: usize) {
        let mut order: Vec<_> = (0..self.steps.len()).collect();
        order.remove(from);
        order.insert(to, from);
        self.reorder_steps(&order);
    }

    /// Removes a step, with the expectations that it is done or refused.
    pub fn remove_step(&mut self, index: usize) {
        let mut order: Vec<_> = (0..self.steps.len()).collect();
        order.remove(index);
        self.reorder_steps(&order);
    }

    /// Keeps the steps whose old indices are in `order`, in that order.
    fn reorder_steps(&mut self, order: &[usize]) {
        self.steps = order.iter().map(|old| self.steps[*old].clone()).collect();
        self.expect.retain_mut(|expectation| {
            let (Expectation::Done { step } | Expectation::Refused { step }) = expectation else {
                return true;
            };
            let Some(new_index) = order.iter().position(|old| old + 1 == *step) else { return false };
            *step = new_index + 1;
            true
        });
    }

    /// Makes all that names the unit or the city `old` name `new`.
    pub fn rename_object(&mut self, class: Class, old: &Id, new: &Id) {
        let with_units =
            self.steps.iter_mut().filter(|step| class == Class::Unit && step.verb.takes(StepInput::Unit));
        let expected = self.expect.iter_mut().filter_map(|expectation| expectation.object_mut(class));
        for id in with_units.map(|step| &mut step.actor).chain(expected).filter(|id| *id == old) {
            *id = new.clone();
        }
        for expectation in &mut self.expect {
            let Expectation::Outcome { changes, .. } = expectation else { continue };
            for id in changes.iter_mut().filter_map(|change| change.object_mut()).filter(|id| *id == old) {
                *id = new.clone();
            }
        }
    }

    pub fn rename_region(&mut self, rules: &Rules, old: &Id, new: &Id) {
        self.retarget(rules, |target| {
            if *target == Target::Region(old.clone()) {
                *target = Target::Region(new.clone());
            }
            true
        });
    }

    /// Calls `relocate` on every target, which may move it and says whether it still exists. Whatever has lost its
    /// target is dropped, and the result describes each thing that was.
    pub fn retarget(&mut self, rules: &Rules, relocate: impl Fn(&mut Target) -> bool) -> Vec<String> {
        let mut dropped = Vec::new();
        for index in (0..self.steps.len()).rev() {
            if !relocate(&mut self.steps[index].at) {
                dropped.insert(0, format!("the step “{}”", self.steps[index].describe()));
                self.remove_step(index);
            }
        }
        self.expect.retain_mut(|expectation| {
            let stays = expectation.target_mut().is_none_or(&relocate);
            if !stays {
                dropped.push(format!("the expectation “{}”", expectation.describe(rules)));
            }
            stays
        });
        for expectation in &mut self.expect {
            let Expectation::Outcome { changes, .. } = expectation else { continue };
            let mut lost_hexes = 0;
            for change in changes.iter_mut() {
                let count_before = change.hex_count();
                change.retarget(&relocate);
                lost_hexes += count_before - change.hex_count();
            }
            changes.retain(|change| change.hex_count() > 0);
            if lost_hexes > 0 {
                dropped.push(format!("{} of the pinned result", counted(lost_hexes, "change", "changes")));
            }
        }
        dropped
    }
}
