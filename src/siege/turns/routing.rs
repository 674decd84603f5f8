//! Where a unit must go for its order, and the route that it takes there.
//!
//! A player knows the ground and the connections as a plan of steps does, but sees an enemy below ground only in a cave
//! that they know, or once the unit has run into it. A route is kept until something happens that could change it.

use super::actor::{RouteInUse, RouteKind, Task};
use super::ledger::Body;
use super::run::{ActorIndex, Run};
use crate::map::Class;
use crate::siege::refusal::Refusal;
use crate::siege::travel::{Mover, NoRoute, Search, Ticks, blockers};
use crate::survey::Spot;

impl Run<'_> {
    /// Lists the spots on which a unit can carry out the present leg of its order. A task with no place has none.
    fn find_goals(&self, actor: ActorIndex, body: &Body) -> Option<Vec<Spot>> {
        let map = self.map();
        let assignment = self.actors[actor].assignment.as_ref()?;
        let on_layer = |hexes: &[_]| hexes.iter().map(|at| (assignment.layer, *at)).collect();
        let mut goals: Vec<_> = match &assignment.task {
            Task::March => on_layer(&assignment.hexes),
            Task::Seize | Task::Attack => vec![assignment.spot()?],
            Task::Hunt(target) => vec![self.ledger.find(Class::Unit, target)?.spot],
            Task::Patrol(route) => on_layer(route[assignment.leg].hexes(map).unwrap_or_default()),
            Task::Fire(_) => {
                let range = self.rules().weapon_of(self.kind_of(body)?)?.range;
                let (_, at) = assignment.spot()?;
                let in_range = map.grid().hex(at).range(range).filter_map(|hex| map.grid().coord(hex));
                in_range.map(|at| (map.surface(), at)).collect()
            }
            Task::Job(job) if body.kind.is_some() => job.workplaces(map, &body.object, assignment.spot()?),
            Task::Job(_)
            | Task::Guard
            | Task::Wait(_)
            | Task::WaitUntil(_)
            | Task::WaitForTurn(_)
            | Task::Collapse
            | Task::CaveIn => {
                return None;
            }
        };
        goals.sort_unstable();
        Some(goals)
    }

    /// Says whether an actor stands where it must for the present leg of its order.
    pub(super) fn is_in_position(&mut self, actor: ActorIndex, body: &Body) -> bool {
        if self.assignment(actor).is_some_and(|assignment| assignment.goals.is_none()) {
            let goals = self.find_goals(actor, body);
            if let Some(assignment) = self.assignment(actor) {
                assignment.goals = goals;
            }
        }
        let goals = self.assignment(actor).and_then(|assignment| assignment.goals.as_ref());
        goals.is_none_or(|goals| goals.binary_search(&body.spot).is_ok())
    }

    /// Gives the next hex of a unit that is not in position, with the time that entering it takes. An enemy may stand on
    /// that hex, if there is no way round. If there is no route at all, it refuses the leg.
    pub(super) fn next_hex(&mut self, actor: ActorIndex, body: &Body) -> Option<(Spot, Ticks)> {
        let found = self.update_route(actor, body)?;
        match found {
            Ok(next) => return Some(next),
            Err(Search::TooFar) => self.refuse(actor, |_| Refusal::GoalTooFar),
            Err(Search::NoRoute | Search::Found(_)) => {
                self.refuse(actor, |run| run.why_no_route(actor, body));
            }
        }
        None
    }

    fn update_route(&mut self, actor: ActorIndex, body: &Body) -> Option<Result<(Spot, Ticks), Search>> {
        let map = &self.copy.map;
        let owner = &body.object.owner;
        let mover = Mover { map, techs: &self.copy.techs, kind: body.kind?, owner };
        let actor = &mut self.actors[actor];
        let assignment = actor.assignment.as_mut()?;
        let goals = assignment.goals.as_deref()?;
        // An attacker's route ends on the hex that the enemy holds.
        let attacks = matches!(assignment.task, Task::Attack | Task::Hunt(_));
        let is_blocked = |spot @ (layer, at): Spot| {
            blockers(map, owner, spot).next().is_some()
                && !(attacks && goals == [spot])
                && (map.is_known_to(owner, layer, at) || actor.sightings.contains(&spot))
        };
        let found_after = self.ledger.rerouted_columns.len();
        let all_blocked = |spots: &[Spot]| spots.iter().all(|spot| is_blocked(*spot));
        let is_free = |route: &RouteInUse| !route.path.iter().any(|(spot, _)| is_blocked(*spot));
        let kept = assignment.route.take().filter(|route| match &route.kind {
            _ if route.found_after != found_after || route.path.is_empty() => false,
            RouteKind::Detour(obstacles) => all_blocked(obstacles) && is_free(route),
            RouteKind::Direct | RouteKind::NoWayRound(_) => true,
        });
        let router = &mut self.ledger.router;
        let mut route = match kept {
            Some(route) => route,
            None => match router.search(mover, body.spot, goals, None) {
                Search::Found(path) => RouteInUse { path, found_after, kind: RouteKind::Direct },
                failure @ (Search::NoRoute | Search::TooFar) => return Some(Err(failure)),
            },
        };
        let may_have_detour = match &route.kind {
            RouteKind::Direct => true,
            RouteKind::Detour(_) => false,
            RouteKind::NoWayRound(obstacles) => !all_blocked(obstacles),
        };
        if may_have_detour && !is_free(&route) {
            let detour = router.search(mover, body.spot, goals, Some(&is_blocked));
            let obstacles = std::mem::take(&mut router.obstacles);
            if let Search::Found(path) = detour {
                route = RouteInUse { path, found_after, kind: RouteKind::Detour(obstacles) };
            } else {
                route.kind = RouteKind::NoWayRound(obstacles);
            }
        }
        let next = route.path.last().copied();
        assignment.route = Some(route);
        Some(next.ok_or(Search::NoRoute))
    }

    fn why_no_route(&self, actor: ActorIndex, body: &Body) -> Refusal {
        let goals = self.actors[actor].assignment.as_ref().and_then(|assignment| assignment.goals.as_deref());
        let Some((mover, goals)) = self.mover(body).zip(goals) else { return NoRoute::NoGoals.into() };
        let traveller = mover.traveller(body.spot).ignoring_enemies();
        traveller.why_no_route(goals, self.copy.progress).map_or_else(Refusal::from, Refusal::from)
    }
}
