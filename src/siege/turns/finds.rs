//! What a unit gains by entering a hex: loot, whatever a village holds, and the caves under a scout.

use std::sync::Arc;

use super::choices::Choice;
use super::ledger::Body;
use super::run::{ActorIndex, Run};
use crate::id::{Id, PlayerId};
use crate::map::{Class, Object, Order, Paint, Plane, generated_id};
use crate::rules::{Commodity, VillageFind, VillageOutcome};
use crate::siege::actions::{JobType, attempt_job};
use crate::siege::event::EventKind;
use crate::siege::timed_event::MAX_ARRIVALS;
use crate::siege::travel;
use crate::siege::verb::ActionKind;
use crate::survey::{self, Spot};

const BARBARIANS_ORDERS: &[Order] = &[Order::Guard];

impl<'a> Run<'a> {
    pub(super) fn take_finds(&mut self, actor: ActorIndex) {
        let Some(body) = self.body(actor).cloned() else { return };
        self.take_loot(actor, &body);
        if self.kind_of(&body).is_some_and(|kind| kind.discovers) && body.spot.0 == self.map().surface() {
            self.discover_around(actor, &body);
        }
        self.empty_village(actor, &body);
    }

    fn take_loot(&mut self, actor: ActorIndex, body: &Body) {
        let rules = self.rules();
        let (layer, at) = body.spot;
        let hex = self.copy.map.hex(layer, at);
        if !hex.terrain.is_some_and(|terrain| rules.terrains[terrain].loot) || !self.looted.insert(body.spot)
        {
            return;
        }
        let resource = rules.resources.find(hex.content[Plane::Resource].as_str());
        let gold = rules.timed.loot + resource.map_or(0, |resource| resource.loot);
        self.stock_mut(&body.object.owner).change(Commodity::Gold, gold.into());
        self.report_route(actor);
        self.act_as(Some(actor));
        let what = resource.map_or("loot", |resource| &resource.name);
        self.note(body.spot, "loot", |_| {
            format!("{} takes the {what}: {gold} gold", body.object.own_name(rules))
        });
        if resource.is_some() {
            self.paint(body.spot, Paint::Reset(Plane::Resource));
        }
    }

    fn discover_around(&mut self, actor: ActorIndex, body: &Body) {
        let (_, here) = body.spot;
        let job = JobType::Action(ActionKind::Discover);
        for layer in self.map().layer_indices() {
            for at in self.map().grid().neighbours(here).chain([here]) {
                let map = self.map();
                let hex = map.hex(layer, at);
                let is_new = hex.hollow
                    && hex.content[Plane::Origin].is_none()
                    && !map.is_known_to(&body.object.owner, layer, at);
                if is_new
                    && let Ok(effects) = attempt_job(
                        map,
                        &self.copy.techs,
                        &job,
                        &body.object,
                        (layer, at),
                        self.copy.progress,
                    )
                {
                    self.report_route(actor);
                    self.act_as(Some(actor));
                    self.carry_out(effects);
                }
            }
        }
    }

    fn roll_village(&self, actor: ActorIndex, (_, at): Spot) -> Option<&'a VillageOutcome> {
        let table = &self.rules().timed.villages;
        let total: usize = table.iter().map(|row| row.weight as usize).sum();
        let mut roll = self.dice(Choice::Village).with(self.actors[actor].key).with(at.key()).below(total);
        for row in table {
            let Some(rest) = roll.checked_sub(row.weight as usize) else { return Some(row) };
            roll = rest;
        }
        None
    }

    fn empty_village(&mut self, actor: ActorIndex, body: &Body) {
        let rules = self.rules();
        let spot @ (layer, at) = body.spot;
        let mut extras =
            self.map().hex(layer, at).content[Plane::Extras].members().filter_map(|id| rules.extras.find(id));
        let Some(village) = extras.find(|extra| extra.village) else { return };
        drop(extras);
        if survey::breach(self.map(), at).is_some() {
            return;
        }
        self.report_route(actor);
        self.act_as(Some(actor));
        self.paint(spot, Paint::Remove(Plane::Extras, village.id.clone()));
        let owner = &body.object.owner;
        let tell = |run: &mut Self, result: &str| {
            run.note(spot, "village", |_| {
                format!("{} enters the {}: {result}", body.object.own_name(rules), village.name)
            });
        };
        let Some(row) = self.roll_village(actor, spot) else { return tell(self, "nothing is found") };
        let kind = rules.units.find(row.unit.as_str()).filter(|_| self.arrival_count < MAX_ARRIVALS);
        let unknown_techs: Vec<_> = rules.techs.ids().filter(|tech| !self.knows_tech(owner, tech)).collect();
        match (row.find, kind) {
            (VillageFind::Gold, _) => {
                tell(self, &format!("its people give {} gold", row.amount));
                self.stock_mut(owner).change(Commodity::Gold, row.amount.into());
            }
            (VillageFind::Tech, _) if !unknown_techs.is_empty() => {
                tell(self, "its people teach a tech");
                let choice = self.dice(Choice::Village).with(at.key()).below(unknown_techs.len());
                self.learn(owner, unknown_techs[choice]);
            }
            (VillageFind::Units, Some(kind)) => {
                tell(self, &format!("its people send {} × {}", row.amount, kind.name));
                for _ in 0..row.amount {
                    self.add_object(Class::Unit, &kind.id, owner, spot);
                }
            }
            (VillageFind::Barbarians, Some(kind)) => {
                tell(self, "barbarians come out");
                let around = self.map().grid().neighbours(at).map(|next| (layer, next));
                let free: Vec<_> = around
                    .filter(|next| self.has_room(&PlayerId::NONE, *next))
                    .take(row.amount as usize)
                    .collect();
                for next in free {
                    let id = self.add_object(Class::Unit, &kind.id, &PlayerId::NONE, next);
                    self.give_orders(&id, BARBARIANS_ORDERS, false);
                }
            }
            (VillageFind::City, _) if self.has_room_for_city(spot) => {
                tell(self, "the place becomes a city");
                let id = self.add_object(Class::City, &Id::NONE, owner, spot);
                self.founded_cities.push(id);
                self.paint(spot, Paint::Put(Plane::Owner, owner.to_id()));
            }
            (VillageFind::Ambush, _) => {
                tell(self, "the unit walks into an ambush");
                self.hurt(&body.object, 0);
            }
            (VillageFind::Tech | VillageFind::Units | VillageFind::Barbarians | VillageFind::City, _) => {
                tell(self, "nothing is found");
            }
        }
    }

    /// Says whether a unit of `owner` can be put on a spot.
    pub(super) fn has_room(&self, owner: &PlayerId, spot @ (layer, at): Spot) -> bool {
        self.map().hex(layer, at).passable && travel::blockers(self.map(), owner, spot).next().is_none()
    }

    fn has_room_for_city(&self, (layer, at): Spot) -> bool {
        let map = self.map();
        map.hex(layer, at).terrain.is_some_and(|terrain| !self.rules().terrains[terrain].no_cities)
            && map.objects.at(at).iter().all(|object| object.class != Class::City)
    }

    fn add_object(&mut self, class: Class, kind: &Id, owner: &PlayerId, (layer, at): Spot) -> Id {
        let layer = self.map().layer(layer).id().clone();
        let object = Object { owner: owner.clone(), ..Object::new(class, kind.clone(), layer, at) };
        let id = (0..)
            .map(|attempt| generated_id(&object, attempt))
            .find(|id| !self.ledger.is_taken(id))
            .unwrap_or_default();
        self.arrival_count += 1;
        self.report(at, EventKind::Placed { object: Arc::new(Object { id: id.clone(), ..object }) });
        id
    }
}
