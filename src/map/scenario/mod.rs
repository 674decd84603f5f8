//! A map's scenario, and the vocabulary that it shares with timed plans: orders, conditions and effects.
//!
//! These are only data. `siege::turns` plays them. Each order, condition and effect is a [`Clause`], which lists its
//! fields by type. Checking, describing, renaming, resizing and the window's forms all work from that list, so a new
//! variant needs one row in its table and one rule in `siege::turns`.
//!
//! Files store the names of the variants and fields, so none is ever renamed.

mod clause;
mod names;
mod target;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use clause::is_default;
pub(crate) use clause::{
    Clause, ClauseField, Condition, Input, MAX_BARRAGE_RADIUS, MAX_ITEMS, MAX_SHOTS, MAX_TURNS, Order,
    Referent, TriggerEffect, Visit,
};
pub(crate) use names::{BadField, ClauseError, Names};
pub(crate) use target::Target;

use crate::id::{Id, PlayerId};

/// What an objective means for its player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Stake {
    #[default]
    Win,
    Lose,
}

/// A way for a player's side to win or to lose. Objectives are checked at the end of each turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Objective {
    pub id: Id,
    /// What the player is told.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    pub player: PlayerId,
    /// "Win" if left out.
    #[serde(default)]
    pub result: Stake,
    pub when: Condition,
}

impl Objective {
    pub fn title(&self) -> String {
        if self.text.trim().is_empty() { self.id.title() } else { self.text.clone() }
    }
}

/// How often a trigger can fire in one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Repeat {
    /// The first time that its condition holds.
    #[default]
    Once,
    /// Once in each turn in which its condition holds.
    EachTurn,
    /// Again and again within a turn, for as long as its condition holds.
    While,
}

/// "When this, do that". Triggers are checked at the start of each turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trigger {
    pub id: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// "Once" if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: Repeat,
    pub when: Condition,
    pub then: Vec<TriggerEffect>,
}

impl Trigger {
    pub fn title(&self) -> String {
        if self.name.trim().is_empty() { self.id.title() } else { self.name.clone() }
    }
}

impl Visit for Objective {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>)) {
        visitor(&mut ClauseField {
            name: "player",
            is_required: true,
            input: Input::player(&mut self.player),
        });
        self.when.visit(visitor);
    }
}

impl Visit for Trigger {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>)) {
        self.when.visit(visitor);
        for effect in &mut self.then {
            effect.visit(visitor);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scenario {
    pub briefing: String,
    pub objectives: Vec<Objective>,
    pub triggers: Vec<Trigger>,
}

impl Scenario {
    pub fn is_empty(&self) -> bool {
        self.briefing.is_empty() && self.objectives.is_empty() && self.triggers.is_empty()
    }

    /// Calls `relocate` on every target. `relocate` may move the target, and says whether it still exists. Each
    /// objective or trigger that has lost a target is dropped, and the result describes those that were dropped.
    pub fn retarget(&mut self, relocate: &dyn Fn(&mut Target) -> bool) -> Vec<String> {
        let mut dropped = Vec::new();
        for objective in self.objectives.extract_if(.., |objective| !objective.retarget(relocate)) {
            dropped.push(format!("the objective “{}”", objective.title()));
        }
        for trigger in self.triggers.extract_if(.., |trigger| !trigger.retarget(relocate)) {
            dropped.push(format!("the trigger “{}”", trigger.title()));
        }
        dropped
    }
}

impl Visit for Scenario {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>)) {
        for objective in &mut self.objectives {
            objective.visit(visitor);
        }
        for trigger in &mut self.triggers {
            trigger.visit(visitor);
        }
    }
}
