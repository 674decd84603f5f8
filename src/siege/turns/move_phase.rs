//! The move phase. All units march at once: each enters its next hex at the tick at which it has spent the time that
//! the hex takes. Of two units that arrive at the same tick, the one with the lower roll goes first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::actor::{RouteKind, Task};
use super::choices::Choice;
use super::ledger::Body;
use super::record::Activity;
use super::run::{ActorIndex, Run};
use crate::map::{Class, Object};
use crate::rules::Effort;
use crate::siege::actions;
use crate::siege::event::{CompletedAction, EventKind};
use crate::siege::refusal::Refusal;
use crate::siege::timed_event::TimedEvent;
use crate::siege::travel::{self, MoveKind, Place, TICKS_PER_TURN, Ticks};
use crate::survey::Spot;

impl Run<'_> {
    pub(super) fn move_phase(&mut self) {
        let actors = self.in_rolled_order(Choice::MoveOrder, |actor| actor.order < actor.orders.len());
        for &actor in &actors {
            if let Some(patrol) =
                self.assignment(actor).filter(|assignment| matches!(assignment.task, Task::Patrol(_)))
            {
                patrol.count = 0;
            }
        }
        let mut wakings: BinaryHeap<_> = (0..actors.len()).map(|rank| Reverse((0, rank))).collect();
        while let Some(Reverse((now, rank))) = wakings.pop() {
            match self.march(actors[rank], now) {
                Some(next) => wakings.push(Reverse((next, rank))),
                None => self.report_route(actors[rank]),
            }
        }
    }

    /// Moves a unit as far as the time up to `now` allows. Gives the tick at which the unit can enter one more hex, if
    /// that tick is in this turn.
    fn march(&mut self, index: ActorIndex, now: Ticks) -> Option<Ticks> {
        loop {
            let Some((body, to, ticks)) = self.next_move(index) else {
                self.actors[index].saved_ticks = 0;
                return None;
            };
            let turn = self.now.turn;
            let actor = &mut self.actors[index];
            if now < TICKS_PER_TURN {
                actor.spends_turn(Activity::Marching);
                actor.assignment.as_mut()?.marching_since.get_or_insert(turn);
            }
            if ticks > actor.saved_ticks {
                let arrival = now + ticks - actor.saved_ticks;
                actor.saved_ticks += arrival.min(TICKS_PER_TURN) - now;
                return (arrival <= TICKS_PER_TURN).then_some(arrival);
            }
            if travel::blockers(self.map(), &body.object.owner, to).next().is_none() {
                self.actors[index].saved_ticks -= ticks;
                self.step_to(index, &body, to);
            } else if !self.meet_enemy(index, &body, to) {
                return None;
            }
        }
    }

    /// Gives the next hex of a unit whose order has it marching, with the time that entering it takes.
    pub(super) fn next_move(&mut self, actor: ActorIndex) -> Option<(Body, Spot, Ticks)> {
        loop {
            let body = self.settle(actor)?;
            let task = self.actors[actor].task()?;
            let patrol = if let Task::Patrol(route) = task { Some(route.len()) } else { None };
            if *task == Task::Guard || patrol.is_some() && self.enemy_in_reach(actor, &body).is_some() {
                self.stand_guard(actor);
                return None;
            }
            if !self.is_in_position(actor, &body) {
                if let Some((to, ticks)) = self.next_hex(actor, &body) {
                    return Some((body, to, ticks));
                }
                continue;
            }
            let places = patrol?;
            let assignment = self.assignment(actor)?;
            // A patrol goes round at most once in a turn, since its hexes may take no time at all.
            if assignment.count as usize >= places {
                self.stand_guard(actor);
                return None;
            }
            assignment.count += 1;
            assignment.start_leg((assignment.leg + 1) % places);
        }
    }

    fn stand_guard(&mut self, actor: ActorIndex) {
        if !self.actors[actor].has_moved {
            self.actors[actor].spends_turn(Activity::Guarding);
        }
    }

    /// Handles a unit that is about to enter a hex and finds an enemy there. Says whether the unit should look for a
    /// new route.
    fn meet_enemy(&mut self, index: ActorIndex, body: &Body, spot: Spot) -> bool {
        let actor = &mut self.actors[index];
        let Some(assignment) = &mut actor.assignment else { return false };
        if !actor.sightings.contains(&spot) {
            actor.sightings.push(spot);
            if let Some(route) =
                assignment.route.as_mut().filter(|route| matches!(route.kind, RouteKind::NoWayRound(_)))
            {
                route.kind = RouteKind::Direct;
            }
            return true;
        }
        let fights = matches!(assignment.task, Task::Attack | Task::Hunt(_));
        // The enemy may be passing, so the unit tries once more in the next turn.
        if fights || !assignment.is_held_up {
            assignment.is_held_up |= !fights;
            if !actor.has_moved {
                actor.spends_turn(Activity::Waiting);
            }
            return false;
        }
        actor.saved_ticks = 0;
        self.refuse(index, |run| {
            let blocker = travel::blockers(run.map(), &body.object.owner, spot).next();
            let blocker = blocker.map(|blocker| blocker.own_name(run.rules())).unwrap_or_default();
            Refusal::Blocked { blocker, place: Place::of(run.map(), spot) }
        });
        true
    }

    fn step_to(&mut self, index: ActorIndex, body: &Body, to @ (layer, at): Spot) {
        let from = body.spot;
        let between_layers = self.mover(body).filter(|_| from.0 != layer);
        let move_kind = between_layers.and_then(|mover| mover.traveller(from).move_between_layers(from, to));
        let actor = &mut self.actors[index];
        actor.has_moved = true;
        if let Some(lane) = &mut actor.lane {
            lane.come_to(from, self.now.turn);
            lane.come_to(to, self.now.turn);
        }
        if actor.unreported_route.is_empty() {
            actor.unreported_route.push(from);
        }
        actor.unreported_route.push(to);
        if let Some(assignment) = &mut actor.assignment {
            assignment.is_held_up = false;
            if let Some(route) = &mut assignment.route {
                route.path.pop();
            }
            if assignment.task == Task::March || assignment.task == Task::Seize {
                assignment.trail.push(from);
            }
        }
        self.act_as(Some(index));
        let layer = self.map().layer(layer).id().clone();
        self.replace(&body.object, Object { at, layer, ..Object::clone(&body.object) });
        self.enter(index, &move_kind.unwrap_or(MoveKind::Walk));
    }

    /// Plays all that follows from a unit's arrival on the hex where it now stands.
    pub(super) fn enter(&mut self, actor: ActorIndex, move_kind: &MoveKind) {
        let Some(body) = self.body(actor).cloned() else { return };
        let effects = actions::enter(
            self.map(),
            &self.copy.techs,
            &body.object,
            body.spot,
            move_kind,
            self.copy.progress,
        );
        if !effects.events.is_empty() {
            self.report_route(actor);
            self.act_as(Some(actor));
            self.carry_out(effects);
            self.dismiss_captured_cities(body.spot);
        }
        self.take_finds(actor);
    }

    /// A city that has changed hands drops its old owner's orders.
    fn dismiss_captured_cities(&mut self, (_, at): Spot) {
        let cities = self.copy.map.objects.at(at).iter().filter(|object| object.class == Class::City);
        for city in cities {
            let first_owner =
                self.setup.objects.get(&(city.class, city.id.clone())).map(|first| &first.owner);
            if let Some(actor) = self.actor_indices.get(&city.id).filter(|_| first_owner != Some(&city.owner))
            {
                let actor = &mut self.actors[*actor];
                actor.skip_to(actor.orders.len());
            }
        }
    }

    /// Logs the hexes that a unit has passed since its last entry in the log.
    pub(super) fn report_route(&mut self, actor: ActorIndex) {
        let Some(&(_, at)) = self.actors[actor].unreported_route.last() else { return };
        if self.body(actor).is_some() {
            self.act_as(Some(actor));
            self.log_timed(at, |run| TimedEvent::Moved { route: run.actors[actor].unreported_route.clone() });
        }
        self.actors[actor].unreported_route.clear();
    }

    /// Says whether a march has farther to go. If not, it ends the leg.
    pub(super) fn march_goes_on(&mut self, actor: ActorIndex, body: &Body) -> bool {
        let Some(assignment) = &self.actors[actor].assignment else { return false };
        let seizes = assignment.task == Task::Seize;
        if seizes && assignment.spot().is_none_or(|spot| !travel::has_shaft(self.map(), spot)) {
            self.refuse(actor, |_| Refusal::NoShaft);
            return false;
        }
        if !self.is_in_position(actor, body) {
            return true;
        }
        let turn = self.now.turn;
        let Some(assignment) = self.assignment(actor) else { return false };
        let turns = assignment.marching_since.take().map_or(0, |since| turn + 1 - since);
        let mut route = std::mem::take(&mut assignment.trail);
        let has_marched = !route.is_empty();
        route.push(body.spot);
        self.actors[actor].unreported_route.clear();
        self.act_as(Some(actor));
        let (layer, at) = body.spot;
        self.log(at, |run| {
            let text = format!(
                "{} arrives at {at} on {}",
                body.object.own_name(run.rules()),
                run.map().layer(layer).kind.name
            );
            EventKind::Done(Arc::new(CompletedAction {
                text,
                effort: Effort { turns: (turns, turns), ..Effort::default() },
                route,
            }))
        });
        if seizes && !has_marched {
            self.enter(actor, &MoveKind::Walk);
        }
        self.end_leg(actor);
        false
    }
}
