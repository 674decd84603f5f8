//! Plays a run from its first turn to its last, through the phases of each.

use std::collections::BTreeSet;

use super::record::{Activity, Lane, Moment, Phase, TurnRecord};
use super::run::Run;
use super::setup::Probe;
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::map::{Condition, MAX_TURNS, Order};
use crate::siege::event_list::EventList;
use crate::siege::refusal::MAX_BEATS;
use crate::siege::timed_event::{
    MAX_CLAUSE_STEPS, MAX_COPIED_BYTES, MAX_EVENTS, MAX_HEXES_SEARCHED_IN_RUN, RunError, TimedEvent,
};

impl Run<'_> {
    /// Plays one of the seed's runs, and leaves its result in `summary`. It fails only when it is cancelled.
    pub fn play(&mut self, run: u64, probes: &[Probe]) -> Result<(), Cancelled> {
        self.play_and_watch(run, probes, &mut |_| {})
    }

    /// Plays the plan's own run, and gives all its events.
    pub fn play_for_timeline(mut self) -> Result<(EventList, TurnRecord), Cancelled> {
        self.ledger.events = Some(EventList::default());
        let mut stocks = Vec::new();
        let mut players = BTreeSet::new();
        self.play_and_watch(self.setup.plan.run, &[], &mut |run| {
            run.record_lanes();
            players.extend(run.actors.iter().filter_map(|actor| Some(actor.lane.as_ref()?.owner.clone())));
            stocks.push(
                players
                    .iter()
                    .filter(|player| !player.is_none())
                    .map(|player| (player.clone(), run.stock(player)))
                    .collect(),
            );
        })?;
        let mut lanes = Vec::new();
        for actor in self.actors {
            lanes.extend(actor.lane.map(|lane| Lane { results: actor.results, ..lane }));
        }
        lanes.sort_by(|one, other| {
            (&one.owner, &one.name, &one.id).cmp(&(&other.owner, &other.name, &other.id))
        });
        Ok((self.ledger.events.unwrap_or_default(), TurnRecord { summary: self.summary, lanes, stocks }))
    }

    /// Says whether a condition holds on the map as it is before the first turn's events.
    pub fn holds_at_start(&mut self, condition: &Condition) -> bool {
        self.reset(0);
        self.now.turn = 1;
        self.holds(condition)
    }

    /// Plays one run, and calls `watch` before the first turn and after each turn.
    fn play_and_watch(
        &mut self,
        run: u64,
        probes: &[Probe],
        watch: &mut dyn FnMut(&mut Self),
    ) -> Result<(), Cancelled> {
        self.reset(run);
        self.summary.probes = vec![None; probes.len()];
        watch(self);
        let turns = self.setup.plan.turns.unwrap_or(0).min(MAX_TURNS);
        for turn in 1..=turns {
            self.summary.last_turn = turn;
            self.play_turn(turn, probes)?;
            let is_last = turn == turns || !self.claims.is_empty() || self.summary.error.is_some();
            self.ask(probes, |asked_after| asked_after == turn || is_last);
            watch(self);
            if is_last {
                self.end_run();
                break;
            }
        }
        Ok(())
    }

    fn play_turn(&mut self, turn: u32, probes: &[Probe]) -> Result<(), Cancelled> {
        for phase in [Phase::Events, Phase::Move, Phase::Fight, Phase::Fire, Phase::Work, Phase::Upkeep] {
            self.now = Moment { turn, phase };
            self.act_as(None);
            // The marches of a turn share the beat that begins it, unless a trigger has come between.
            self.needs_beat |= phase != Phase::Move;
            match phase {
                Phase::Events => {
                    self.log_timed(Coord::default(), |_| TimedEvent::TurnBegins);
                    self.events_phase();
                    self.prepare_actors();
                }
                Phase::Move => self.move_phase(),
                Phase::Fight => self.fight_phase(),
                Phase::Fire => self.fire_phase(),
                Phase::Work => self.work_phase(),
                Phase::Upkeep => self.upkeep_phase(),
            }
            self.copy.progress.check_cancelled()?;
            self.ask(probes, |_| false);
            self.check_limits();
            if self.summary.error.is_some() || !self.claims.is_empty() {
                return Ok(());
            }
        }
        self.check_objectives();
        Ok(())
    }

    fn prepare_actors(&mut self) {
        let turn = self.now.turn;
        for actor in &mut self.actors {
            actor.has_moved = false;
            actor.has_acted = false;
            let starts_now = |order: &Order| matches!(order, Order::FromTurn { turn: from } if *from == turn);
            if let Some(index) = actor.plan_orders.iter().rposition(starts_now)
                && (!actor.follows_plan || index >= actor.order)
            {
                actor.orders = actor.plan_orders;
                actor.follows_plan = true;
                actor.saved_ticks = 0;
                actor.skip_to(index);
            }
            actor.spends_turn(Activity::Idle);
        }
    }

    /// Tests each probe that has not held yet. A probe that waits for the end of a turn is tested only if `is_due` is
    /// true of that turn.
    fn ask(&mut self, probes: &[Probe], is_due: impl Fn(u32) -> bool) {
        for (index, probe) in probes.iter().enumerate() {
            let holds = self.summary.probes[index].is_none()
                && match probe {
                    Probe::Holds(condition) => self.holds(condition),
                    Probe::HoldsAfter(turn, condition) => {
                        *turn >= self.now.turn && is_due(*turn) && self.holds(condition)
                    }
                    Probe::AnyFall => self.ledger.losses.fallen > 0,
                    Probe::AnyBreach => self.ledger.losses.breaches > 0,
                };
            if holds {
                self.summary.probes[index] = Some(self.now);
            }
        }
    }

    fn passed_limit(&self) -> Option<RunError> {
        let counts = [
            (self.copy.beat + self.copy.splashes, MAX_BEATS, "shots, waves and actions"),
            (self.ledger.event_count, MAX_EVENTS, "events"),
            (self.ledger.copied_bytes, MAX_COPIED_BYTES, "bytes of messages, names and properties"),
            (self.clause_steps.get(), MAX_CLAUSE_STEPS, "steps for conditions and effects"),
            (self.ledger.router.hexes_searched, MAX_HEXES_SEARCHED_IN_RUN, "hexes searched for routes"),
        ];
        let (_, max, what) = counts.into_iter().find(|(count, max, _)| count > max)?;
        Some(RunError::TooLong { turn: self.now.turn, max, what })
    }

    fn check_limits(&mut self) {
        self.summary.error = self.summary.error.take().or_else(|| self.passed_limit());
    }

    /// Says whether the run must stop early. Every loop of a phase that could be long checks this.
    pub(super) fn must_stop(&self) -> bool {
        self.summary.error.is_some()
            || self.passed_limit().is_some()
            || self.copy.progress.check_cancelled().is_err()
    }

    fn record_lanes(&mut self) {
        let turn = self.now.turn;
        let rules = self.rules();
        for actor in &mut self.actors {
            let Some(lane) = &mut actor.lane else { continue };
            let slot = &self.ledger.slots[actor.slot];
            if let Some(body) = slot.body.as_ref().filter(|_| lane.spans.is_empty()) {
                lane.name = body.object.own_name(rules);
                lane.owner = body.object.owner.clone();
            }
            if let Some(body) = &slot.body {
                lane.come_to(body.spot, turn);
            }
            let (activity, order) = actor.spent_on;
            if activity != Activity::Idle {
                lane.add_turn(turn, activity, actor.follows_plan.then_some(order));
            }
            if slot.is_lost {
                lane.lost_on.get_or_insert(turn);
            }
        }
    }
}
