//! The work phase. Each worker adds to its job, and the jobs that are then complete end in their actions.
//!
//! A job is tried on every turn as if it were to end then, without effect. So whatever would refuse the action, such as
//! an enemy beside a dig, cancels the job in the turn in which it arises.

use std::sync::Arc;

use super::actor::{Attempt, Task};
use super::choices::{Choice, key_of};
use super::ledger::Body;
use super::record::Activity;
use super::run::{ActorIndex, Job, JobKey, Run};
use crate::rules::Effort;
use crate::siege::actions::{ActionEffects, JobType, attempt_job};
use crate::siege::event::EventKind;
use crate::siege::refusal::Refusal;
use crate::siege::timed_event::TimedEvent;
use crate::siege::verb::ActionKind;

fn activity_of(job: &JobType) -> Activity {
    use ActionKind::{Dig, DigDown, Drill, Excavate};
    if matches!(job, JobType::Action(Dig | DigDown | Drill | Excavate)) {
        Activity::Digging
    } else {
        Activity::Working
    }
}

impl Run<'_> {
    pub(super) fn work_phase(&mut self) {
        let mut worked_on = Vec::new();
        for actor in self.in_rolled_order(Choice::WorkOrder, |actor| {
            !actor.has_acted && matches!(actor.task(), Some(Task::Job(_)))
        }) {
            while self.try_to_work(actor, &mut worked_on) == Attempt::LegEnded {}
        }
        // A job that nobody has worked on in this turn was interrupted, and starts again.
        self.jobs.retain(|_, job| !job.workers.is_empty());
        for key in worked_on {
            let Some(job) = self.jobs.get_mut(&key) else { continue };
            let workers = std::mem::take(&mut job.workers);
            if job.turns_done >= job.turns_needed {
                let turns = self.now.turn + 1 - job.first_turn;
                self.jobs.remove(&key);
                self.finish_job(&key, &workers, turns);
            }
        }
    }

    fn attempt(&self, (_, job, spot): &JobKey, body: &Body) -> Result<ActionEffects, Refusal> {
        attempt_job(self.map(), &self.copy.techs, job, &body.object, *spot, self.copy.progress)
    }

    /// Finds the job that the actor has to do, if it stands where it can do it.
    fn job_in_reach(&mut self, actor: ActorIndex) -> Option<(Body, JobKey)> {
        let body = self.settle(actor)?;
        let is_in_position = self.is_in_position(actor, &body);
        let assignment = self.actors[actor].assignment.as_ref().filter(|_| is_in_position)?;
        let Task::Job(job) = &assignment.task else { return None };
        let key = (body.object.owner.clone(), job.clone(), assignment.spot()?);
        Some((body, key))
    }

    /// Has the actor work on its job. The first worker of a job in this turn adds that job to `worked_on`.
    fn try_to_work(&mut self, actor: ActorIndex, worked_on: &mut Vec<JobKey>) -> Attempt {
        let Some((body, key)) = self.job_in_reach(actor) else { return Attempt::Impossible };
        let (_, job, _) = &key;
        let has_marched =
            self.assignment(actor).is_some_and(|assignment| assignment.marching_since.is_some());
        let activity = activity_of(job);
        let digs_down = *job == JobType::Action(ActionKind::DigDown);
        let effects = match self.attempt(&key, &body) {
            Ok(effects) => effects,
            // The scout has already discovered the cave by coming near it on its march, so the leg is done.
            Err(Refusal::AlreadyDiscovered) if has_marched => {
                self.end_leg(actor);
                return Attempt::LegEnded;
            }
            Err(refusal) => {
                self.refuse(actor, |_| refusal);
                return Attempt::LegEnded;
            }
        };
        if !self.jobs.contains_key(&key) {
            let Some(turns_needed) = self.start_job(actor, &body, &key, &effects) else {
                return Attempt::TurnSpent;
            };
            if turns_needed == 0 {
                self.finish_job(&key, &[actor], 0);
                return Attempt::LegEnded;
            }
            self.jobs.insert(
                key.clone(),
                Job { turns_needed, turns_done: 0, first_turn: self.now.turn, workers: Vec::new() },
            );
        }
        let is_on_surface = body.spot.0 == self.map().surface();
        let turns = self.kind_of(&body).filter(|_| is_on_surface).map_or(1, |kind| kind.surface_work);
        let Some(job) = self.jobs.get_mut(&key) else { return Attempt::Impossible };
        job.turns_done = job.turns_done.saturating_add(turns);
        job.workers.push(actor);
        if job.workers.len() == 1 {
            worked_on.push(key);
        }
        self.actors[actor].has_acted = true;
        self.actors[actor].spends_turn(activity);
        if let Some(lane) = self.actors[actor].lane.as_mut().filter(|_| digs_down) {
            lane.deepest_layer = lane.deepest_layer.max(Some(body.spot.0.below()));
        }
        Attempt::TurnSpent
    }

    /// Pays for a job and rolls the turns that it takes. The worker waits if its player cannot pay.
    fn start_job(
        &mut self,
        actor: ActorIndex,
        body: &Body,
        key: &JobKey,
        effects: &ActionEffects,
    ) -> Option<u32> {
        let (player, job, (layer, at)) = key;
        let cost = job.cost(&body.object, effects, self.rules());
        if self.stock_mut(player).pay(cost) {
            let (fewest, most) = effects.effort.turns;
            let layer = key_of(self.map().layer(*layer).id());
            let dice = self.dice(Choice::JobLength).with(key_of(player)).with(layer).with(at.key());
            return Some(fewest + dice.below(most.saturating_sub(fewest) as usize + 1) as u32);
        }
        self.actors[actor].spends_turn(Activity::Waiting);
        let assignment = self.assignment(actor)?;
        if !assignment.is_held_up {
            assignment.is_held_up = true;
            self.act_as(Some(actor));
            self.log_timed(*at, |run| {
                let name = body.object.own_name(run.rules());
                let text =
                    format!("{name} waits for {cost} to pay for the work; in stock: {}", run.stock(player));
                TimedEvent::Note { layer: None, kind: "wait", text }
            });
        }
        None
    }

    /// Ends a job that has taken `turns` turns. The map may have changed since the job's workers tried it in this
    /// phase.
    fn finish_job(&mut self, key: &JobKey, workers: &[ActorIndex], turns: u32) {
        let living: Vec<_> =
            workers.iter().filter_map(|actor| Some((*actor, self.body(*actor)?.clone()))).collect();
        let Some((first, body)) = living.first() else { return };
        match self.attempt(key, body) {
            Ok(mut effects) => {
                for (_, kind) in &mut effects.events {
                    if let EventKind::Done(action) = kind
                        && action.effort != Effort::default()
                    {
                        Arc::make_mut(action).effort.turns = (turns, turns);
                    }
                }
                self.act_as(Some(*first));
                self.carry_out(effects);
                let (player, job, _) = key;
                if job.gives_stone() {
                    self.quarried_for.push(player.clone());
                }
                for (actor, _) in living {
                    self.end_leg(actor);
                }
            }
            Err(refusal) => {
                for (actor, _) in living {
                    self.refuse(actor, |_| refusal.clone());
                }
            }
        }
    }
}
