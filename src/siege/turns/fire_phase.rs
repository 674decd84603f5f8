//! The fire phase. Each gun that has not moved fires one shot, through the engine that plays a plan's steps.

use super::actor::{Attempt, Task, Volley};
use super::choices::Choice;
use super::ledger::Body;
use super::record::Activity;
use super::run::{ActorIndex, Run};
use crate::grid::Coord;
use crate::siege::refusal::Refusal;
use crate::siege::step::splashed_columns;
use crate::siege::{Impact, hit_chance};

fn strikes(task: &Task<'_>) -> bool {
    matches!(task, Task::Fire(_) | Task::Collapse | Task::CaveIn)
}

impl<'a> Run<'a> {
    pub(super) fn fire_phase(&mut self) {
        for actor in self
            .in_rolled_order(Choice::FireOrder, |actor| !actor.has_acted && actor.task().is_some_and(strikes))
        {
            while self.try_to_strike(actor) == Attempt::LegEnded {}
        }
    }

    /// Finds the strike that the actor's order asks for and the column that it is aimed at, if the actor can strike in
    /// this turn.
    fn strike_in_reach(&mut self, index: ActorIndex) -> Option<(Body, Task<'a>, Coord)> {
        let body = self.settle(index)?;
        let is_in_position = self.is_in_position(index, &body);
        let actor = &self.actors[index];
        let task = actor.task().filter(|task| strikes(task) && is_in_position)?.clone();
        let (_, at) = actor.assignment.as_ref()?.spot()?;
        if actor.has_moved && matches!(task, Task::Fire(_)) {
            return None;
        }
        Some((body, task, at))
    }

    fn try_to_strike(&mut self, index: ActorIndex) -> Attempt {
        let Some((body, task, at)) = self.strike_in_reach(index) else { return Attempt::Impossible };
        self.act_as(Some(index));
        let is_done = if task == Task::Collapse {
            self.strike(at, |engine| engine.collapse(at))
        } else if task == Task::CaveIn {
            self.strike(at, |engine| engine.cave_in(at))
        } else {
            let Some(weapon) = self.kind_of(&body).and_then(|kind| self.rules().weapon_of(kind)) else {
                return Attempt::Impossible;
            };
            self.strike(at, |engine| engine.fire_once(at, &weapon.id))
        };
        if !is_done {
            self.record_refusal(index);
            self.fail_leg(index);
            return Attempt::LegEnded;
        }
        self.actors[index].has_acted = true;
        self.actors[index].spends_turn(Activity::Firing);
        let Some(assignment) = self.assignment(index) else { return Attempt::TurnSpent };
        assignment.count += 1;
        assignment.has_fired_in_round = true;
        let shots_fired = assignment.count;
        let goes_on = if let Task::Fire(volley @ (Volley::Shots(_) | Volley::UntilFallen)) = task {
            volley != Volley::Shots(shots_fired) && self.can_harm(&body, volley, at)
        } else {
            false
        };
        if !goes_on {
            self.end_leg(index);
        }
        Attempt::TurnSpent
    }

    /// Says whether a shot at a column can do anything. A volley with a fixed number of shots also goes on if only its splash can.
    fn can_harm(&self, body: &Body, volley: Volley, at: Coord) -> bool {
        let map = self.map();
        let is_undermined = |at: Coord| map.is_undermined(at);
        let weapon = self.kind_of(body).and_then(|kind| self.rules().weapon_of(kind));
        let splashes = |weapon| splashed_columns(map.grid(), at, weapon).into_iter().any(is_undermined);
        is_undermined(at) || matches!(volley, Volley::Shots(_)) && weapon.is_some_and(splashes)
    }

    /// Says whether a gun has a shot to fire at the column of its present leg. If not, it ends the leg.
    pub(super) fn volley_goes_on(&mut self, actor: ActorIndex, body: &Body, volley: Volley) -> bool {
        let Some(assignment) = &self.actors[actor].assignment else { return false };
        let Some((_, at)) = assignment.spot() else { return false };
        let is_first_shot = assignment.count == 0;
        let is_last_chance = assignment.round == 0
            && !assignment.has_fired_in_round
            && assignment.leg + 1 == assignment.hexes.len();
        if self.can_harm(body, volley, at) {
            let terms = || hit_chance(self.map(), &self.copy.techs, at);
            if volley != Volley::UntilFallen
                || !is_first_shot
                || terms().is_none_or(|terms| terms.chance(Impact::PLAIN) > 0.0)
            {
                return true;
            }
            self.refuse(actor, |_| Refusal::Invulnerable);
        } else if !is_first_shot || matches!(volley, Volley::Rounds(_)) && !is_last_chance {
            self.end_leg(actor);
        } else {
            self.refuse(actor, |_| Refusal::NotUndermined);
        }
        false
    }
}
