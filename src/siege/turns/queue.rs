//! An actor's queue of orders: beginning the next one, going from leg to leg, and ending it as done or refused.

use std::sync::Arc;

use super::actor::{Assignment, Task, Volley};
use super::ledger::Body;
use super::record::{Activity, OrderResult};
use super::run::{ActorIndex, Run};
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Object, Order, Target};
use crate::siege::Step;
use crate::siege::actions::JobType;
use crate::siege::event::EventKind;
use crate::siege::refusal::{MissingRule, Refusal};
use crate::siege::verb::{ActionKind, StepInput, StrikeKind, VerbKind};

/// Finds the layer that a clause means: the layer that it names, or else the layer of its region. Gives `None` if there
/// is neither.
pub(super) fn layer_of(map: &Map, at: &Target, layer: &Id) -> Result<Option<LayerIndex>, Refusal> {
    let of_region = match at {
        Target::Region(id) => map.region(id).map(|region| &region.layer),
        Target::Hex(_) => None,
    };
    let Some(id) = [Some(layer), of_region].into_iter().flatten().find(|id| !id.is_none()) else {
        return Ok(None);
    };
    Ok(Some(map.require_layer(id)?))
}

/// Makes the assignment for an order that has an equivalent `step`.
fn assignment_of_step<'a>(map: &Map, step: &Step, body: &Body) -> Result<Assignment<'a>, Refusal> {
    step.at.hexes(map)?;
    if !step.actor.is_none() && step.actor != *body.object.owner {
        return Err(Refusal::ForOtherPlayer);
    }
    let task = match step.verb.kind() {
        VerbKind::Strike(StrikeKind::Fire) => Task::Fire(Volley::Shots(step.shots)),
        VerbKind::Strike(StrikeKind::FireUntilFallen) => Task::Fire(Volley::UntilFallen),
        VerbKind::Strike(StrikeKind::Barrage) => Task::Fire(Volley::Rounds(step.shots)),
        VerbKind::Strike(StrikeKind::Collapse) => Task::Collapse,
        VerbKind::Strike(StrikeKind::CaveIn) => Task::CaveIn,
        VerbKind::Strike(StrikeKind::Demolish) => Task::Job(JobType::Demolish),
        VerbKind::Action(ActionKind::March) => Task::March,
        VerbKind::Action(ActionKind::Seize) => Task::Seize,
        VerbKind::Action(action) => Task::Job(JobType::Action(action)),
    };
    let layer =
        if step.verb.takes(StepInput::Layer) { map.require_layer(&step.layer)? } else { map.surface() };
    Ok(Assignment::new(task, layer, step.hexes(map).into_owned()))
}

fn assignment_of<'a>(map: &Map, order: &'a Order, body: &Body) -> Result<Assignment<'a>, Refusal> {
    let (own_layer, _) = body.spot;
    let anywhere = |task| Ok(Assignment::new(task, own_layer, Vec::new()));
    let on_layer = |task, at: &Target, layer: &Id| {
        Ok(Assignment::new(task, layer_of(map, at, layer)?.unwrap_or(own_layer), at.hexes(map)?.to_vec()))
    };
    let on_surface =
        |job, at: &Target| Ok(Assignment::new(Task::Job(job), map.surface(), at.hexes(map)?.to_vec()));
    let improve = |extra: &str, at| on_surface(JobType::Improve(extra.into()), at);
    match order {
        Order::Attack { at, layer } => on_layer(Task::Attack, at, layer),
        Order::Hunt { target } => anywhere(Task::Hunt(target)),
        Order::Guard => anywhere(Task::Guard),
        Order::Patrol { route, layer } => match route.first() {
            Some(first) => on_layer(Task::Patrol(route), first, layer),
            None => anywhere(Task::Guard),
        },
        Order::Wait { turns } => anywhere(Task::Wait(*turns)),
        Order::WaitUntil { that } => anywhere(Task::WaitUntil(that)),
        Order::FromTurn { turn } => anywhere(Task::WaitForTurn(*turn)),
        Order::Build { building, at, layer } => {
            on_layer(Task::Job(JobType::Build(building.clone())), at, layer)
        }
        Order::Irrigate { at } => improve("irrigation", at),
        Order::Mine { at } => improve("mine", at),
        Order::Road { at } => improve("road", at),
        Order::Railroad { at } => improve("railroad", at),
        Order::Farmland { at } => improve("farmland", at),
        Order::Fortress { at } => improve("fortress", at),
        Order::Airbase { at } => improve("airbase", at),
        Order::Improve { extra, at } => improve(extra.as_str(), at),
        Order::Transform { at } => on_surface(JobType::Transform, at),
        Order::March { .. }
        | Order::Fire { .. }
        | Order::FireUntilFallen { .. }
        | Order::Barrage { .. }
        | Order::Collapse { .. }
        | Order::CaveIn { .. }
        | Order::Demolish { .. }
        | Order::Trap { .. }
        | Order::Seal { .. }
        | Order::Excavate { .. }
        | Order::Shore { .. }
        | Order::Clear { .. }
        | Order::Fill { .. }
        | Order::Discover { .. }
        | Order::Claim { .. }
        | Order::Dig { .. }
        | Order::DigDown { .. }
        | Order::Drill { .. }
        | Order::BuildShaft { .. }
        | Order::BuildBridge { .. }
        | Order::Seize { .. }
        | Order::CollapseShaft { .. } => match Step::of_order(order) {
            Some(step) => assignment_of_step(map, &step, body),
            None => anywhere(Task::Wait(0)),
        },
    }
}

impl Task<'_> {
    /// Checks that a unit or a city is of a sort that can do the task, wherever it is.
    fn check_actor(&self, map: &Map, body: &Body) -> Result<(), Refusal> {
        let rules = map.rules();
        let kind = body.kind.map(|kind| &rules.units[kind]);
        if body.object.class == Class::Unit && kind.is_none() {
            return Err(MissingRule::UnitKind.into());
        }
        let unit = || kind.ok_or(Refusal::NeedsUnit);
        match self {
            Self::March | Self::Seize | Self::Guard | Self::Patrol(_) => unit().map(drop),
            Self::Attack | Self::Hunt(_) if unit()?.attack == 0 => Err(Refusal::CannotAttack),
            Self::Fire(_) if rules.weapon_of(unit()?).is_none() => Err(Refusal::Unarmed),
            Self::Fire(Volley::Shots(0) | Volley::Rounds(0)) => Err(Refusal::NoShots),
            Self::Job(job) => job.check_worker(kind, rules),
            Self::Attack
            | Self::Hunt(_)
            | Self::Fire(_)
            | Self::Wait(_)
            | Self::WaitUntil(_)
            | Self::WaitForTurn(_)
            | Self::Collapse
            | Self::CaveIn => Ok(()),
        }
    }
}

/// Says whether a unit or a city is of a sort that can carry out `order`, whatever the order's target.
pub(in crate::siege) fn can_be_given(map: &Map, object: &Arc<Object>, order: &Order) -> bool {
    let Some(body) = Body::of(map, object) else { return false };
    assignment_of(map, order, &body).is_ok_and(|assignment| assignment.task.check_actor(map, &body).is_ok())
}

impl<'a> Run<'a> {
    pub(super) fn assignment(&mut self, actor: ActorIndex) -> Option<&mut Assignment<'a>> {
        self.actors[actor].assignment.as_mut()
    }

    /// Goes through an actor's queue until it comes to a leg that takes time. Gives the actor's body if there is such a
    /// leg.
    pub(super) fn settle(&mut self, actor: ActorIndex) -> Option<Body> {
        while !self.must_stop() {
            let body = self.body(actor)?.clone();
            if self.actors[actor].assignment.is_none() {
                let order = self.actors[actor].orders.get(self.actors[actor].order)?;
                self.begin_order(actor, order, &body);
            } else if self.takes_time(actor, &body) {
                return Some(body);
            }
        }
        None
    }

    fn begin_order(&mut self, index: ActorIndex, order: &'a Order, body: &Body) {
        let map = &self.setup.map;
        let actor = &mut self.actors[index];
        if let Some(lane) = actor.lane.as_mut().filter(|_| actor.follows_plan) {
            lane.begun[actor.order] = Some(self.now.turn);
        }
        let checked = assignment_of(map, order, body).and_then(|assignment| {
            assignment.task.check_actor(map, body)?;
            Ok(assignment)
        });
        match checked {
            Ok(assignment) => actor.assignment = Some(assignment),
            Err(refusal) => {
                self.log_refusal(index, |_| refusal);
                self.end_order(index, false);
            }
        }
    }

    /// Says whether the present leg still takes time. If not, it ends the leg or the order.
    fn takes_time(&mut self, actor: ActorIndex, body: &Body) -> bool {
        let Some(assignment) = &self.actors[actor].assignment else { return false };
        let is_over = match assignment.task {
            Task::Guard | Task::Patrol(_) => return true,
            Task::Wait(turns) => assignment.count >= turns,
            Task::WaitUntil(condition) => self.holds(condition),
            Task::WaitForTurn(turn) => self.now.turn >= turn,
            Task::Hunt(target) => return self.hunt_goes_on(actor, body, target),
            Task::March | Task::Seize => return self.march_goes_on(actor, body),
            _ if assignment.hexes.is_empty() => true,
            Task::Attack => return self.attack_goes_on(actor, body),
            Task::Fire(volley) => return self.volley_goes_on(actor, body, volley),
            Task::Collapse | Task::CaveIn | Task::Job(_) => return true,
        };
        if is_over {
            self.end_order(actor, true);
        } else if self.actors[actor].spent_on.0 == Activity::Idle {
            self.actors[actor].spends_turn(Activity::Waiting);
        }
        !is_over
    }

    pub(super) fn end_order(&mut self, actor: ActorIndex, is_done: bool) {
        self.report_route(actor);
        let actor = &mut self.actors[actor];
        let is_done = is_done && actor.assignment.as_ref().is_none_or(|assignment| !assignment.was_refused);
        if actor.follows_plan {
            actor.results[actor.order] = Some(OrderResult { is_done, moment: self.now });
        }
        actor.skip_to(actor.order + 1);
    }

    /// Goes on to the next hex of the order, and ends the order if there is none.
    pub(super) fn end_leg(&mut self, actor: ActorIndex) {
        let Some(assignment) = self.assignment(actor) else { return };
        assignment.start_leg(assignment.leg + 1);
        assignment.count = 0;
        let has_one_leg = matches!(assignment.task, Task::March | Task::Hunt(_) | Task::Patrol(_));
        if assignment.leg < assignment.hexes.len() && !has_one_leg {
            return;
        }
        let has_more_rounds =
            matches!(assignment.task, Task::Fire(Volley::Rounds(rounds)) if assignment.round + 1 < rounds);
        if has_more_rounds && std::mem::take(&mut assignment.has_fired_in_round) {
            assignment.round += 1;
            assignment.start_leg(0);
        } else {
            self.end_order(actor, true);
        }
    }

    fn log_refusal(&mut self, actor: ActorIndex, refusal: impl FnOnce(&Self) -> Refusal) {
        self.report_route(actor);
        let target = self.actors[actor].assignment.as_ref().and_then(Assignment::spot);
        let (_, at) = target.or(self.body(actor).map(|body| body.spot)).unwrap_or_default();
        self.act_as(Some(actor));
        self.log(at, |run| EventKind::Refused { refusal: refusal(run) });
        self.record_refusal(actor);
    }

    /// Keeps the reason of the refusal that has just been reported, in a run that keeps lanes.
    pub(super) fn record_refusal(&mut self, actor: ActorIndex) {
        let actor = &mut self.actors[actor];
        if let Some(EventKind::Refused { refusal }) =
            self.ledger.events.as_ref().and_then(|events| Some(events.all().last()?.kind))
            && let Some(lane) = actor.lane.as_mut().filter(|_| actor.follows_plan)
        {
            lane.refusals.entry(actor.order).or_insert_with(|| refusal.to_string());
        }
    }

    /// Ends a leg whose refusal has been reported.
    pub(super) fn fail_leg(&mut self, actor: ActorIndex) {
        if let Some(assignment) = self.assignment(actor) {
            assignment.was_refused = true;
        }
        self.end_leg(actor);
    }

    /// Refuses the present leg. The refusal is worked out only if the run keeps its events.
    pub(super) fn refuse(&mut self, actor: ActorIndex, refusal: impl FnOnce(&Self) -> Refusal) {
        self.log_refusal(actor, refusal);
        self.fail_leg(actor);
    }
}
