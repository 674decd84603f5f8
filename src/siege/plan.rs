//! A siege plan: its dice, the techs that it assumes, its steps or its orders, and what it expects of them.
//!
//! A plan names hexes, regions, units and players, but holds no map, and may name things that its map lacks.
//! Expectations refer to steps and orders by number, so these are moved and removed only through the methods here.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::verb::StepInput;
use super::{Expectation, Rolls, Step, Target, TechOverrides};
use crate::id::Id;
use crate::map::{Class, ClauseField, Condition, Input, Map, Names, Order, Referent, Visit};
use crate::rules::RuleSettings;
use crate::text::{self, Comments, counted};

pub(crate) const MAX_RUNS: u64 = 100_000_000;
/// A timed plan gives orders to at most this many units and cities.
pub(crate) const MAX_QUEUES: usize = 2000;
pub(crate) const MAX_MILESTONES: usize = 16;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Plan {
    /// The format is set only while a file is being read. A plan in use has none.
    pub format: Option<u32>,
    /// The map's path is set only while a file is being read. A plan in use has none.
    pub map: Option<String>,
    /// These mods apply after the map's own. Their paths are full ones, and are relative only in the plan's file.
    pub mods: Vec<PathBuf>,
    /// The numbers of the ruleset that this siege changes, after all mods. The code that opens a plan gives the plan's
    /// map the changed rules, so the engine never reads this field.
    #[serde(deserialize_with = "text::unique_keys")]
    pub set: RuleSettings,
    pub description: String,
    pub seed: u64,
    /// The number of the run that is played, among all the runs of the seed. The expectations judge that run.
    pub run: u64,
    pub rolls: Rolls,
    /// The number of runs over which the odds are taken.
    pub runs: u64,
    #[serde(deserialize_with = "text::unique_keys")]
    pub techs: TechOverrides,
    pub steps: Vec<Step>,
    /// The most turns that a timed plan runs for. A plan that has this field is timed, and has orders in place of
    /// steps.
    pub turns: Option<u32>,
    /// The queues of orders, by the id of their unit or, if no unit has that id, of their city.
    #[serde(deserialize_with = "text::unique_keys")]
    pub orders: BTreeMap<Id, Vec<Order>>,
    /// Conditions, by name, that the odds keep track of: by which turn each holds, and which holds first.
    #[serde(deserialize_with = "text::unique_keys")]
    pub milestones: BTreeMap<String, Condition>,
    pub expect: Vec<Expectation>,
    /// The comments of the file that the plan was read from.
    #[serde(skip)]
    pub comments: Comments,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            format: None,
            map: None,
            mods: Vec::new(),
            set: RuleSettings::new(),
            description: String::new(),
            seed: 1,
            run: 0,
            rolls: Rolls::Keyed,
            runs: 10_000,
            techs: TechOverrides::new(),
            steps: Vec::new(),
            turns: None,
            orders: BTreeMap::new(),
            milestones: BTreeMap::new(),
            expect: Vec::new(),
            comments: Comments::default(),
        }
    }
}

impl Plan {
    pub fn is_timed(&self) -> bool {
        self.turns.is_some()
    }

    /// Says whether playing the plan can do anything. A timed plan can do something even without orders, since its
    /// turns still pass.
    pub fn has_play(&self) -> bool {
        self.is_timed() || !self.steps.is_empty()
    }

    /// Says whether the plan has anything that a user would miss.
    pub fn holds_work(&self) -> bool {
        !(self.steps.is_empty()
            && self.orders.is_empty()
            && self.set.is_empty()
            && self.milestones.is_empty()
            && self.expect.is_empty())
    }

    /// Copies the plan as a plan of other steps, with no expectations.
    pub fn with_steps(&self, steps: Vec<Step>) -> Self {
        Self {
            steps,
            turns: None,
            orders: BTreeMap::new(),
            milestones: BTreeMap::new(),
            expect: Vec::new(),
            ..self.clone()
        }
    }

    /// Lists the plan's steps. For a timed plan, lists the orders that have an equivalent step, as if they came one
    /// after another, with the strikes first. Each shot then has its gun's weapon, and no step names a unit.
    pub fn as_steps(&self, map: &Map) -> Cow<'_, [Step]> {
        if self.orders.is_empty() {
            return Cow::Borrowed(&self.steps);
        }
        let rules = map.rules();
        let mut weapons = BTreeMap::new();
        for unit in map
            .objects
            .iter()
            .filter(|object| object.class == Class::Unit && self.orders.contains_key(&object.id))
        {
            if let Some(weapon) = rules.units.find(unit.kind.as_str()).and_then(|kind| rules.weapon_of(kind))
            {
                weapons.insert(&unit.id, &weapon.id);
            }
        }
        let mut steps = Vec::new();
        for (id, orders) in &self.orders {
            for mut step in orders.iter().filter_map(Step::of_order) {
                if step.verb.takes(StepInput::Weapon) {
                    let Some(weapon) = weapons.get(id) else { continue };
                    step.weapon = Id::clone(weapon);
                }
                steps.push(step);
            }
        }
        steps.sort_by_key(|step| !step.verb.is_structural());
        Cow::Owned(steps)
    }

    /// Copies the plan without its description, steps, orders and expectations.
    pub fn cleared(&self) -> Self {
        Self { description: String::new(), turns: self.turns, ..self.with_steps(Vec::new()) }
    }

    /// Gives all that decides the rolls of the plan's one run.
    pub fn dice(&self) -> (Rolls, u64, u64) {
        (self.rolls, self.seed, self.run)
    }

    pub fn with_dice_of(&self, other: &Self) -> Self {
        Self { seed: other.seed, run: other.run, rolls: other.rolls, ..self.clone() }
    }

    /// Copies only what the odds depend on, so that two such copies are equal if their odds are.
    pub fn for_odds(&self) -> Self {
        Self { description: String::new(), run: 0, rolls: Rolls::Keyed, expect: Vec::new(), ..self.clone() }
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

    /// Removes one order from a queue, and the queue if it is then empty.
    pub fn remove_order(&mut self, actor: &Id, index: usize) {
        let count = self.orders.get(actor).map_or(0, Vec::len);
        self.reorder_queue(actor, &(0..count).filter(|other| *other != index).collect::<Vec<_>>());
    }

    /// Keeps the orders of a queue whose old indices are in `kept`, in that order. The plan's conditions about orders
    /// follow them. An expectation or a milestone about an order that is removed goes with it.
    pub fn reorder_queue(&mut self, actor: &Id, kept: &[usize]) {
        let Some(old) = self.orders.remove(actor) else { return };
        let orders: Vec<_> = kept.iter().filter_map(|index| old.get(*index).cloned()).collect();
        if !orders.is_empty() {
            self.orders.insert(actor.clone(), orders);
        }
        self.expect.retain_mut(|expectation| follow_orders(expectation, actor, kept));
        self.milestones.retain(|_, condition| follow_orders(condition, actor, kept));
        for order in self.orders.values_mut().flatten() {
            follow_orders(order, actor, kept);
        }
    }

    /// Replaces the id `old` of a unit or a city by `new` throughout the plan.
    pub fn rename_object(&mut self, class: Class, old: &Id, new: &Id) {
        if class.has_id() {
            if let Some(orders) = self.orders.remove(old) {
                self.orders.insert(new.clone(), orders);
            }
            self.rename(if class == Class::Unit { Referent::Unit } else { Referent::City }, old, new);
        }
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

    pub fn rename_region(&mut self, names: &Names, old: &Id, new: &Id) {
        self.retarget(names, &|target| {
            if *target == Target::Region(old.clone()) {
                *target = Target::Region(new.clone());
            }
            true
        });
    }

    /// Calls `relocate` on every target. `relocate` may move the target, and says whether it still exists. Each part of
    /// the plan that has lost its target is dropped, and the result describes those parts.
    pub fn retarget(&mut self, names: &Names, relocate: &dyn Fn(&mut Target) -> bool) -> Vec<String> {
        let mut dropped = Vec::new();
        for index in (0..self.steps.len()).rev() {
            if !relocate(&mut self.steps[index].at) {
                dropped.insert(0, format!("the step “{}”", self.steps[index].describe()));
                self.remove_step(index);
            }
        }
        for id in self.orders.keys().cloned().collect::<Vec<_>>() {
            for index in (0..self.orders.get(&id).map_or(0, Vec::len)).rev() {
                let Some(order) = self.orders.get_mut(&id).map(|orders| &mut orders[index]) else { break };
                let description = names.describe(order);
                if !order.retarget(relocate) {
                    dropped.push(format!("the order “{description}”"));
                    self.remove_order(&id, index);
                }
            }
        }
        for (name, _) in self.milestones.extract_if(.., |_, condition| !condition.retarget(relocate)) {
            dropped.push(format!("the milestone “{name}”"));
        }
        self.expect.retain_mut(|expectation| {
            let stays = expectation.target_mut().is_none_or(relocate) && expectation.retarget(relocate);
            if !stays {
                dropped.push(format!("the expectation “{}”", expectation.describe(names)));
            }
            stays
        });
        for expectation in &mut self.expect {
            let Expectation::Outcome { changes, .. } = expectation else { continue };
            let mut lost_hexes = 0;
            for change in changes.iter_mut() {
                let count_before = change.hex_count();
                change.retarget(relocate);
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

/// Renumbers the references in `clauses` to the orders of `actor`, after all orders but those in `kept` have been
/// removed. Says whether every order that the clauses refer to still exists.
fn follow_orders(clauses: &mut impl Visit, actor: &Id, kept: &[usize]) -> bool {
    let mut all_remain = true;
    // A field for the number of an order comes right after the field for its actor.
    let mut is_about_actor = false;
    clauses.visit(&mut |field| {
        if let Input::Number(number, _) = &mut field.input
            && is_about_actor
            && field.name == "order"
        {
            match kept.iter().position(|old| old + 1 == **number as usize) {
                Some(index) => **number = index as u32 + 1,
                None => all_remain = false,
            }
        }
        is_about_actor = matches!(&field.input, Input::Reference(Referent::Actor, id) if **id == *actor);
    });
    all_remain
}

/// Visits the clauses of a timed plan: its orders, its milestones, and the conditions that it expects.
impl Visit for Plan {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>)) {
        for order in self.orders.values_mut().flatten() {
            order.visit(visitor);
        }
        for condition in self.milestones.values_mut() {
            condition.visit(visitor);
        }
        for expectation in &mut self.expect {
            expectation.visit(visitor);
        }
    }
}
