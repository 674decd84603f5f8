//! The state of one run of a timed plan, and the few ways in which its phases report and change things.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::actor::Actor;
use super::choices::{Choice, key_of};
use super::ledger::{Body, Ledger};
use super::record::{Activity, Lane, Moment, Summary};
use super::setup::Setup;
use crate::dice::Dice;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Map, Object, Order, Paint, Stake};
use crate::progress::Progress;
use crate::rules::{Rules, Stock, UnitKind};
use crate::siege::actions::{ActionEffects, JobType};
use crate::siege::event::{Event, EventKind, Timing};
use crate::siege::losses::Losses;
use crate::siege::refusal::Refusal;
use crate::siege::run_on_copy::{CollectingEngine, RunOnCopy};
use crate::siege::supposed_techs;
use crate::siege::timed_event::TimedEvent;
use crate::siege::travel::Mover;
use crate::survey::Spot;

/// An actor's place in [`Run::actors`].
pub(super) type ActorIndex = usize;

/// Workers are on one job if they do the same on the same hex for the same player.
pub(super) type JobKey = (PlayerId, JobType, Spot);

/// A job that has been paid for.
pub(super) struct Job {
    pub turns_needed: u32,
    pub turns_done: u32,
    pub first_turn: u32,
    /// The actors that have worked on the job in this turn.
    pub workers: Vec<ActorIndex>,
}

/// A win or a loss for one player's side in this turn, with its reason.
pub(super) struct Claim {
    pub player: PlayerId,
    pub result: Stake,
    pub reason: String,
}

/// Plays runs one after another. What it has learnt of the map in one run makes the next quicker, and changes no result.
pub(in crate::siege) struct Run<'a> {
    pub(super) setup: &'a Setup,
    pub(super) copy: RunOnCopy<'a>,
    pub(super) ledger: Ledger<'a>,
    pub(super) now: Moment,
    pub(super) actors: Vec<Actor<'a>>,
    pub(super) actor_indices: FxHashMap<Id, ActorIndex>,
    /// The players' stocks. A player who has no entry still has the stock that they started with.
    pub(super) stocks: FxHashMap<PlayerId, Stock>,
    pub(super) jobs: FxHashMap<JobKey, Job>,
    /// The players who gain stone in the upkeep, listed once for each job that has quarried it.
    pub(super) quarried_for: Vec<PlayerId>,
    pub(super) looted: FxHashSet<Spot>,
    pub(super) founded_cities: Vec<Id>,
    pub(super) arrival_count: usize,
    /// The work that conditions and effects have taken so far. It is a `Cell`, since testing a condition changes
    /// nothing else.
    pub(super) clause_steps: Cell<usize>,
    pub(super) variables: FxHashMap<Id, i32>,
    pub(super) claims: Vec<Claim>,
    /// The next event starts a beat.
    pub(super) needs_beat: bool,
    pub summary: Summary,
}

impl<'a> Run<'a> {
    pub fn new(setup: &'a Setup, progress: &'a Progress) -> Self {
        Self {
            setup,
            copy: RunOnCopy::new(&setup.map, &setup.plan.techs, Dice::new(0), setup.plan.rolls, progress),
            ledger: Ledger::new(setup),
            now: Moment::default(),
            actors: Vec::new(),
            actor_indices: FxHashMap::default(),
            stocks: FxHashMap::default(),
            jobs: FxHashMap::default(),
            quarried_for: Vec::new(),
            looted: FxHashSet::default(),
            founded_cities: Vec::new(),
            arrival_count: 0,
            clause_steps: Cell::new(0),
            variables: FxHashMap::default(),
            claims: Vec::new(),
            needs_beat: true,
            summary: Summary::default(),
        }
    }

    /// Goes back to the moment before the first turn of one of the seed's runs.
    pub(super) fn reset(&mut self, run: u64) {
        let Setup { map, plan, .. } = self.setup;
        self.copy.restart(map, &plan.techs, Dice::new(plan.seed).with(run));
        self.ledger.reset();
        self.now = Moment::default();
        self.actors.clear();
        self.actor_indices.clear();
        self.stocks.clear();
        self.jobs.clear();
        self.quarried_for.clear();
        self.looted.clear();
        self.founded_cities.clear();
        self.arrival_count = 0;
        self.clause_steps.set(0);
        self.variables.clear();
        self.claims.clear();
        self.summary =
            Summary { firings: vec![0; map.metadata().scenario.triggers.len()], ..Summary::default() };
        for (id, orders) in &plan.orders {
            self.give_orders(id, orders, true);
        }
    }

    pub fn losses(&self) -> Losses {
        self.ledger.losses
    }

    /// Gives the map as the last run has left it.
    pub fn map_after(&self) -> Map {
        self.copy.map.clone()
    }

    pub fn fallen(&self) -> &[Coord] {
        &self.ledger.fallen
    }

    pub(super) fn count_clause_steps(&self, steps: usize) {
        self.clause_steps.set(self.clause_steps.get().saturating_add(steps));
    }

    pub(super) fn map(&self) -> &Map {
        &self.copy.map
    }

    pub(super) fn rules(&self) -> &'a Rules {
        self.setup.map.rules()
    }

    pub(super) fn dice(&self, choice: Choice) -> Dice {
        choice.dice(self.copy.dice, self.now.turn)
    }

    pub(super) fn body(&self, actor: ActorIndex) -> Option<&Body> {
        self.ledger.slots[self.actors[actor].slot].body.as_ref()
    }

    pub(super) fn kind_of(&self, body: &Body) -> Option<&'a UnitKind> {
        Some(&self.rules().units[body.kind?])
    }

    pub(super) fn mover<'b>(&'b self, body: &'b Body) -> Option<Mover<'b>> {
        Some(Mover {
            map: &self.copy.map,
            techs: &self.copy.techs,
            kind: body.kind?,
            owner: &body.object.owner,
        })
    }

    /// Finds the unit that has an id, or else the city.
    pub(super) fn find_actor_body(&self, id: &Id) -> Option<Body> {
        self.ledger.find(Class::Unit, id).or_else(|| self.ledger.find(Class::City, id))
    }

    /// Gives a unit or a city `orders` in place of any that it has. A unit that is not on the map waits for its arrival.
    pub(super) fn give_orders(&mut self, id: &Id, orders: &'a [Order], follows_plan: bool) {
        if let Some(actor) = self.actor_indices.get(id) {
            let actor = &mut self.actors[*actor];
            actor.orders = orders;
            actor.follows_plan = follows_plan;
            actor.saved_ticks = 0;
            actor.skip_to(0);
            return;
        }
        let class = self.find_actor_body(id).map_or(Class::Unit, |body| body.object.class);
        let results = vec![None; if follows_plan { orders.len() } else { 0 }];
        let new_lane = || Lane {
            class,
            id: id.clone(),
            name: id.title(),
            owner: PlayerId::NONE,
            spans: Vec::new(),
            begun: vec![None; results.len()],
            results: Vec::new(),
            refusals: BTreeMap::new(),
            trail: Vec::new(),
            deepest_layer: None,
            lost_on: None,
        };
        let lane = self.ledger.events.is_some().then(new_lane);
        self.actor_indices.insert(id.clone(), self.actors.len());
        self.actors.push(Actor {
            key: key_of(id),
            slot: self.ledger.slot_of(class, id),
            orders,
            plan_orders: if follows_plan { orders } else { &[] },
            follows_plan,
            results,
            order: 0,
            assignment: None,
            saved_ticks: 0,
            sightings: Vec::new(),
            unreported_route: Vec::new(),
            has_moved: false,
            has_acted: false,
            spent_on: (Activity::Idle, 0),
            lane,
        });
    }

    /// Lists the actors on the map for which `takes_part` is true, in an order that a roll decides.
    pub(super) fn in_rolled_order(
        &self,
        choice: Choice,
        takes_part: impl Fn(&Actor<'a>) -> bool,
    ) -> Vec<ActorIndex> {
        let dice = self.dice(choice);
        let present = (0..self.actors.len())
            .filter(|index| self.body(*index).is_some() && takes_part(&self.actors[*index]));
        let mut order: Vec<_> =
            present.map(|index| (dice.with(self.actors[index].key).bits(), index)).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, index)| index).collect()
    }

    pub(super) fn stock(&self, player: &PlayerId) -> Stock {
        let own = || self.setup.map.player(player)?.stock;
        self.stocks.get(player).copied().or_else(own).unwrap_or(self.rules().timed.starting_stock)
    }

    pub(super) fn stock_mut(&mut self, player: &PlayerId) -> &mut Stock {
        let stock = self.stock(player);
        self.stocks.entry(player.clone()).or_insert(stock)
    }

    /// Attributes the following events to `actor`, or to nobody if it is `None`.
    pub(super) fn act_as(&mut self, actor: Option<ActorIndex>) {
        if self.ledger.events.is_some() {
            let object = actor.and_then(|actor| self.body(actor)).map(|body| Arc::clone(&body.object));
            self.ledger.timing = Some(Arc::new(Timing { turn: self.now.turn, actor: object }));
            self.copy.step_index = actor.map_or(0, |actor| self.actors[actor].order);
        }
    }

    fn event(&mut self, at: Coord, kind: EventKind) -> Event {
        self.copy.beat += usize::from(std::mem::take(&mut self.needs_beat));
        Event { step: self.copy.step_index, beat: self.copy.beat, at, kind, timing: None }
    }

    pub(super) fn report(&mut self, at: Coord, kind: EventKind) {
        let event = self.event(at, kind);
        self.ledger.apply(&mut self.copy.map, event);
    }

    /// Reports an event that changes nothing. `make` is called only if the run keeps its events, but the event is
    /// counted in every run.
    pub(super) fn log(&mut self, at: Coord, make: impl FnOnce(&Self) -> EventKind) {
        if self.ledger.events.is_some() {
            let kind = make(self);
            self.report(at, kind);
        } else {
            self.copy.beat += usize::from(std::mem::take(&mut self.needs_beat));
            self.ledger.event_count += 1;
        }
    }

    pub(super) fn log_timed(&mut self, at: Coord, make: impl FnOnce(&Self) -> TimedEvent) {
        self.log(at, |run| EventKind::Timed(Arc::new(make(run))));
    }

    pub(super) fn note(&mut self, (layer, at): Spot, kind: &'static str, text: impl FnOnce(&Self) -> String) {
        self.log_timed(at, |run| TimedEvent::Note { layer: Some(layer), kind, text: text(run) });
    }

    /// Applies events, and reports any changes of keeper that they cause. A cancelled run is ended after its phase.
    fn apply(&mut self, events: Vec<Event>) {
        let _cancelled = self.copy.apply(events, &mut |map, event| self.ledger.apply(map, event));
    }

    pub(super) fn paint(&mut self, (layer, at): Spot, paint: Paint) {
        let event = self.event(at, EventKind::Painted { layer, paint });
        self.apply(vec![event]);
    }

    pub(super) fn replace(&mut self, old: &Arc<Object>, new: Object) {
        self.report(old.at, EventKind::Removed { object: Arc::clone(old) });
        self.report(new.at, EventKind::Placed { object: Arc::new(new) });
    }

    /// Leaves a unit with `hp`, and kills it if that is 0.
    pub(super) fn hurt(&mut self, unit: &Arc<Object>, hp: u8) {
        let object = Arc::clone(unit);
        if hp == 0 {
            self.report(unit.at, EventKind::Lost { object });
        } else if hp < unit.hp {
            self.report(unit.at, EventKind::Hurt { object, hp });
        }
    }

    /// Lets the engine strike at a column, in beats of its own.
    pub(super) fn strike(
        &mut self,
        at: Coord,
        strike: impl Fn(&mut CollectingEngine<'_, '_, '_>) -> Result<(), Refusal>,
    ) -> bool {
        let events = self.copy.collect(&mut |engine| engine.attempt(at, &strike));
        let is_done = !events.iter().any(|event| matches!(event.kind, EventKind::Refused { .. }));
        self.apply(events);
        self.needs_beat = true;
        is_done
    }

    pub(super) fn carry_out(&mut self, effects: ActionEffects) {
        let events = effects.events.into_iter().map(|(at, kind)| self.event(at, kind)).collect();
        self.apply(events);
        if let Some((layer, at)) = effects.demolishes {
            let layer = self.setup.map.layer(layer).id();
            self.strike(at, |engine| engine.demolish(at, layer));
        }
    }

    pub(super) fn knows_tech(&self, player: &PlayerId, tech: &Id) -> bool {
        supposed_techs(self.map(), &self.copy.techs, player).contains(tech)
    }

    pub(super) fn learn(&mut self, player: &PlayerId, tech: &Id) {
        if self.knows_tech(player, tech) {
            return;
        }
        let techs =
            [supposed_techs(self.map(), &self.copy.techs, player), std::slice::from_ref(tech)].concat();
        self.copy.techs.to_mut().insert(player.clone(), techs);
        let event = TimedEvent::Learns { player: player.clone(), tech: tech.clone() };
        self.report(Coord::default(), EventKind::Timed(Arc::new(event)));
    }
}
