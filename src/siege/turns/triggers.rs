//! The events phase, in which the scenario's triggers take effect.
//!
//! Triggers fire in rounds. All conditions of a round are read before any effect, and the triggers then fire in the order
//! of a roll. Rounds follow one another until no trigger fires, so one trigger can set off another in the same turn.

use std::sync::Arc;

use super::choices::{Choice, key_of};
use super::queue::layer_of;
use super::run::{Claim, Run};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Object, Order, Paint, Plane, Repeat, Stake, Target, Trigger, TriggerEffect};
use crate::siege::event::EventKind;
use crate::siege::refusal::{MissingRule, Refusal};
use crate::siege::timed_event::{MAX_ARRIVALS, MAX_FIRINGS_IN_TURN, RunError, TimedEvent};
use crate::survey::Spot;

/// If arriving units find no room at their target, places are searched for up to this many hexes farther.
const ARRIVAL_MARGIN: u32 = 3;

impl<'a> Run<'a> {
    pub(super) fn events_phase(&mut self) {
        let triggers = &self.setup.map.metadata().scenario.triggers;
        let firings_before = self.summary.firings.clone();
        let mut firings_in_turn = 0;
        while !self.must_stop() {
            let may_fire = |index: usize| match triggers[index].repeat {
                Repeat::Once => self.summary.firings[index] == 0,
                Repeat::EachTurn => self.summary.firings[index] == firings_before[index],
                Repeat::While => true,
            };
            let mut due: Vec<_> = (0..triggers.len())
                .filter(|index| may_fire(*index) && self.holds(&triggers[*index].when))
                .collect();
            due.sort_by_cached_key(|index| {
                self.dice(Choice::TriggerOrder).with(key_of(&triggers[*index].id)).bits()
            });
            firings_in_turn += due.len();
            if firings_in_turn > MAX_FIRINGS_IN_TURN {
                let busiest =
                    due.iter().max_by_key(|index| self.summary.firings[**index] - firings_before[**index]);
                let trigger = busiest.map(|index| triggers[*index].id.clone()).unwrap_or_default();
                self.summary.error = Some(RunError::EndlessTrigger { trigger, turn: self.now.turn });
                return;
            }
            for &index in &due {
                self.summary.firings[index] += 1;
                self.fire_trigger(&triggers[index]);
            }
            if due.is_empty() || !self.claims.is_empty() {
                return;
            }
        }
    }

    fn fire_trigger(&mut self, trigger: &'a Trigger) {
        self.needs_beat = true;
        self.log_timed(Coord::default(), |_| TimedEvent::Triggered {
            id: trigger.id.clone(),
            title: trigger.title(),
        });
        for effect in &trigger.then {
            if self.must_stop() {
                return;
            }
            self.count_clause_steps(1);
            if let Err(refusal) = self.take_effect(trigger, effect) {
                self.log(Coord::default(), |_| EventKind::Refused { refusal });
            }
        }
        self.needs_beat = true;
    }

    fn take_effect(&mut self, trigger: &Trigger, effect: &'a TriggerEffect) -> Result<(), Refusal> {
        let map = &self.setup.map;
        let put = |plane, id: &Id| Paint::Put(plane, id.clone());
        match effect {
            TriggerEffect::Message { text, to } => {
                self.log_timed(Coord::default(), |_| TimedEvent::Message {
                    text: text.clone(),
                    to: to.clone(),
                });
            }
            TriggerEffect::Arrive { unit, name, kind, count, owner, at, layer, orders } => {
                let layer = layer_of(map, at, layer)?.unwrap_or(map.surface());
                map.rules().units.find(kind.as_str()).ok_or(MissingRule::UnitKind)?;
                let blank =
                    Object::new(Class::Unit, kind.clone(), map.layer(layer).id().clone(), Coord::default());
                let first = Object { id: unit.clone(), name: name.clone(), owner: owner.clone(), ..blank };
                self.arrival_count += *count as usize;
                if self.arrival_count > MAX_ARRIVALS {
                    self.summary.error =
                        Some(RunError::TooManyArrivals { trigger: trigger.id.clone(), turn: self.now.turn });
                    return Ok(());
                }
                let spots: Vec<_> = at.hexes(map)?.iter().map(|at| (layer, *at)).collect();
                self.bring_units(&first, *count, &spots, orders)?;
            }
            TriggerEffect::Orders { unit, orders } => self.give_orders(unit, orders, false),
            TriggerEffect::Tech { player, tech } => self.learn(player, tech),
            TriggerEffect::Reveal { to, at, layer } => {
                let layer = map.require_layer(layer)?;
                self.at_each_hex(at, |run, at| {
                    if !run.map().hex(layer, at).is_rock() && !run.map().is_known_to(to, layer, at) {
                        run.paint((layer, at), put(Plane::Discovered, to));
                    }
                })?;
            }
            TriggerEffect::Collapse { at } => {
                self.at_each_hex(at, |run, at| {
                    run.strike(at, |engine| engine.collapse(at));
                })?;
            }
            TriggerEffect::CaveIn { at } => {
                self.at_each_hex(at, |run, at| {
                    run.strike(at, |engine| engine.cave_in(at));
                })?;
            }
            TriggerEffect::SetState { at, layer, state } => {
                self.paint_all(at, layer, &put(Plane::State, state))?;
            }
            TriggerEffect::SetTerrain { at, layer, terrain } => {
                self.paint_all(at, layer, &put(Plane::Terrain, terrain))?;
            }
            TriggerEffect::AddExtra { at, layer, extra } => {
                self.paint_all(at, layer, &put(Plane::Extras, extra))?;
            }
            TriggerEffect::RemoveExtra { at, layer, extra } => {
                self.paint_all(at, layer, &Paint::Remove(Plane::Extras, extra.clone()))?;
            }
            TriggerEffect::SetOwner { at, layer, owner } => {
                self.paint_all(at, layer, &put(Plane::Owner, owner))?;
            }
            TriggerEffect::HandOver { unit, to } => self.hand_over(unit, to)?,
            TriggerEffect::Give { player, of, amount } => {
                self.stock_mut(player).change(*of, (*amount).into());
            }
            TriggerEffect::Set { variable, to } => {
                self.variables.insert(variable.clone(), *to);
            }
            TriggerEffect::Add { variable, amount } => {
                let value = self.variables.entry(variable.clone()).or_default();
                *value = value.saturating_add(*amount);
            }
            TriggerEffect::Win { player } => {
                self.claims.push(Claim {
                    player: player.clone(),
                    result: Stake::Win,
                    reason: trigger.title(),
                });
            }
            TriggerEffect::Lose { player } => {
                self.claims.push(Claim {
                    player: player.clone(),
                    result: Stake::Lose,
                    reason: trigger.title(),
                });
            }
        }
        Ok(())
    }

    fn paint_all(&mut self, target: &Target, layer: &Id, paint: &Paint) -> Result<(), Refusal> {
        let map = &self.setup.map;
        let layer = map.require_layer(layer)?;
        if matches!(paint, Paint::Put(Plane::State, _)) && !map.layer(layer).is_underground() {
            return Err(Refusal::StateAboveGround { layer: map.layer(layer).kind.name.clone() });
        }
        self.at_each_hex(target, |run, at| run.paint((layer, at), paint.clone()))
    }

    /// Acts on each hex of a target, until the run must stop.
    fn at_each_hex(&mut self, target: &Target, act: impl Fn(&mut Self, Coord)) -> Result<(), Refusal> {
        let map = &self.setup.map;
        for &at in target.hexes(map)? {
            if self.must_stop() {
                break;
            }
            self.count_clause_steps(1);
            act(self, at);
        }
        Ok(())
    }

    fn hand_over(&mut self, id: &Id, to: &PlayerId) -> Result<(), Refusal> {
        let body = self.find_actor_body(id).ok_or_else(|| Refusal::UnitMissing { unit: id.clone() })?;
        self.note(body.spot, "capture", |run| {
            format!("{} goes over to {}", body.object.own_name(run.rules()), run.map().owner_title(to))
        });
        self.replace(&body.object, Object { owner: to.clone(), ..Object::clone(&body.object) });
        self.give_orders(id, &[], false);
        Ok(())
    }

    /// Lists those of the `spots` that have room for a unit of `owner`, or else the nearest others that have.
    fn places_to_arrive(&self, owner: &PlayerId, spots: &[Spot], count: usize) -> Vec<Spot> {
        let grid = self.map().grid();
        for distance in 0..=ARRIVAL_MARGIN {
            let ring = |&(layer, at): &Spot| {
                grid.hex(at).ring(distance).filter_map(move |hex| Some((layer, grid.coord(hex)?)))
            };
            let free: Vec<_> =
                spots.iter().flat_map(ring).filter(|spot| self.has_room(owner, *spot)).take(count).collect();
            if !free.is_empty() {
                return free;
            }
        }
        Vec::new()
    }

    /// Puts `count` units like `first` on the map. If the plan has orders for a new unit's id, the unit follows those
    /// instead of the trigger's. If the plan's orders begin with `FromTurn`, they take over on that turn.
    fn bring_units(
        &mut self,
        first: &Object,
        count: u32,
        spots: &[Spot],
        orders: &'a [Order],
    ) -> Result<(), Refusal> {
        let places = self.places_to_arrive(&first.owner, spots, count as usize);
        if places.is_empty() {
            return Err(Refusal::NoRoom);
        }
        let mut number = 0;
        for spot @ (_, at) in places.iter().copied().cycle().take(count as usize) {
            let id = loop {
                number += 1;
                let id = TriggerEffect::arrival_id(&first.id, number);
                if !self.ledger.is_taken(&id) {
                    break id;
                }
            };
            let name = if number == 1 || first.name.is_empty() {
                first.name.clone()
            } else {
                format!("{} {number}", first.name)
            };
            let unit = Arc::new(Object { id: id.clone(), name, at, ..first.clone() });
            self.note(spot, "arrival", |run| format!("Arrival: {}", unit.own_name(run.rules())));
            self.report(at, EventKind::Placed { object: unit });
            let planned = self.setup.plan.orders.get(&id).and_then(|orders| orders.first());
            if planned.is_none_or(|first| matches!(first, Order::FromTurn { turn } if *turn > self.now.turn))
            {
                self.give_orders(&id, orders, false);
            }
        }
        Ok(())
    }
}
