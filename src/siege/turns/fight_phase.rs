//! The fight phase. Each attacker in turn fights the best defender of one hex, round by round, until one of them is dead.

use std::sync::Arc;

use super::actor::Task;
use super::choices::{Choice, key_of};
use super::ledger::Body;
use super::record::Activity;
use super::run::{ActorIndex, Run};
use crate::id::Id;
use crate::map::{Class, Map, Object};
use crate::siege::refusal::Refusal;
use crate::siege::timed_event::TimedEvent;
use crate::siege::travel::{MoveKind, Place, blockers};
use crate::survey::{HexValue, Spot};

/// Gives a unit's strength when it is attacked on `spot`: that of its kind, times what its ground and its side's buildings add.
fn defence(map: &Map, unit: &Object, (layer, at): Spot) -> f64 {
    let rules = map.rules();
    let strength = rules.units.find(unit.kind.as_str()).map_or(1, |kind| kind.defence);
    // A hex with no terrain has no value, and leaves the strength as it is.
    let ground = HexValue::at(map, layer, at).defence_percent.max(100);
    let mut defence = f64::from(strength) * f64::from(ground) / 100.0;
    for object in map
        .objects
        .at(at)
        .iter()
        .filter(|object| object.class == Class::Building && map.touches(object, layer))
    {
        if let Some(building) = rules
            .buildings
            .find(object.kind.as_str())
            .filter(|_| !map.are_hostile(&object.owner, &unit.owner))
        {
            defence *= 1.0 + f64::from(building.defence_bonus) / 100.0;
        }
    }
    defence
}

/// The unit that answers an attack on one hex.
struct Defender {
    unit: Arc<Object>,
    strength: f64,
    /// The best defender has the most strength times HP. A roll decides among equals.
    rank: (f64, u64),
}

impl Run<'_> {
    pub(super) fn fight_phase(&mut self) {
        let may_fight =
            |task: &Task<'_>| matches!(task, Task::Attack | Task::Hunt(_) | Task::Guard | Task::Patrol(_));
        for actor in self.in_rolled_order(Choice::FightOrder, |actor| actor.task().is_some_and(may_fight)) {
            if let Some((body, spot)) = self.spot_to_attack(actor) {
                self.attack(actor, &body, spot);
            }
        }
    }

    fn spot_to_attack(&mut self, actor: ActorIndex) -> Option<(Body, Spot)> {
        let body = self.settle(actor)?;
        if matches!(self.actors[actor].task()?, Task::Guard | Task::Patrol(_)) {
            let spot = self.enemy_in_reach(actor, &body)?;
            return Some((body, spot));
        }
        let is_attacking =
            |run: &Self| matches!(run.actors[actor].task(), Some(Task::Attack | Task::Hunt(_)));
        if !is_attacking(self) {
            return None;
        }
        let spot = if self.is_in_position(actor, &body) { body.spot } else { self.next_hex(actor, &body)?.0 };
        blockers(self.map(), &body.object.owner, spot).next()?;
        Some((body, spot))
    }

    fn best_defender(&self, actor: ActorIndex, body: &Body, spot: Spot) -> Option<Defender> {
        let units =
            blockers(self.map(), &body.object.owner, spot).filter(|object| object.class == Class::Unit);
        let defenders = units.map(|unit| {
            let strength = defence(self.map(), unit, spot);
            let roll = self.dice(Choice::Opponent).with(self.actors[actor].key).with(key_of(&unit.id)).bits();
            Defender { unit: Arc::clone(unit), strength, rank: (strength * f64::from(unit.hp), roll) }
        });
        defenders.max_by(Defender::compare)
    }

    /// Finds the most weakly held hex that a guard can attack: a neighbour, or one through a connection that it may use.
    pub(super) fn enemy_in_reach(&self, actor: ActorIndex, body: &Body) -> Option<Spot> {
        self.kind_of(body).filter(|kind| kind.attack > 0)?;
        let map = self.map();
        let (layer, at) = body.spot;
        let level = map.grid().neighbours(at).map(|next| (layer, next));
        let vertical = layer.above().into_iter().chain(map.layer_below(layer)).map(|other| (other, at));
        let held =
            level.chain(vertical).filter_map(|spot| Some((spot, self.best_defender(actor, body, spot)?)));
        let can_reach = |spot: Spot| {
            let way = || self.mover(body)?.traveller(body.spot).move_between_layers(body.spot, spot);
            spot.0 == layer || way().is_some()
        };
        let weakest =
            held.filter(|(spot, _)| can_reach(*spot)).min_by(|(_, one), (_, other)| one.compare(other));
        weakest.map(|(spot, _)| spot)
    }

    fn attack(&mut self, index: ActorIndex, body: &Body, spot: Spot) {
        let actor = &mut self.actors[index];
        actor.has_acted = true;
        actor.saved_ticks = 0;
        actor.spends_turn(Activity::Fighting);
        if let Some(assignment) =
            actor.assignment.as_mut().filter(|assignment| assignment.task == Task::Attack)
        {
            assignment.count += u32::from(assignment.spot() == Some(spot));
        }
        self.needs_beat = true;
        self.act_as(Some(index));
        match self.best_defender(index, body, spot) {
            Some(defender) => self.fight(index, body, &defender),
            None => self.storm_walls(body, spot),
        }
        // An order that this fight has finished is done in this phase.
        if let Some(body) = self.body(index).cloned() {
            if let Some(&Task::Hunt(target)) = self.actors[index].task() {
                self.hunt_goes_on(index, &body, target);
            } else if self.actors[index].task() == Some(&Task::Attack) {
                self.attack_goes_on(index, &body);
            }
        }
    }

    fn fight(&mut self, actor: ActorIndex, body: &Body, defender: &Defender) {
        let attack = f64::from(self.kind_of(body).map_or(0, |kind| kind.attack));
        let chance = attack / (attack + defender.strength);
        let dice = self.dice(Choice::Round).with(self.actors[actor].key).with(key_of(&defender.unit.id));
        let damage = self.rules().timed.round_damage;
        let mut own_hp = body.object.hp;
        let mut enemy_hp = defender.unit.hp;
        let mut rounds = [0, 0];
        while own_hp > 0 && enemy_hp > 0 {
            let [won, lost] = &mut rounds;
            if self.copy.rolls.roll(dice.with(u64::from(*won + *lost)), chance).success {
                *won += 1;
                enemy_hp = enemy_hp.saturating_sub(damage);
            } else {
                *lost += 1;
                own_hp = own_hp.saturating_sub(damage);
            }
        }
        let unit = Arc::clone(&defender.unit);
        self.log_timed(unit.at, |_| TimedEvent::Fight {
            defender: unit,
            from: body.spot,
            chance,
            rounds,
            is_won: own_hp > 0,
        });
        self.hurt(&defender.unit, enemy_hp);
        self.hurt(&body.object, own_hp);
    }

    /// A wall that nobody defends is taken in one attack.
    fn storm_walls(&mut self, body: &Body, spot: Spot) {
        let rules = self.rules();
        let walls: Vec<_> = blockers(self.map(), &body.object.owner, spot).cloned().collect();
        for wall in walls {
            self.note(spot, "capture", |_| {
                format!("{} storms the {}", body.object.own_name(rules), wall.title(rules))
            });
            self.replace(&wall, Object { owner: body.object.owner.clone(), ..Object::clone(&wall) });
        }
    }

    /// Says whether an attack on a hex has more to do. If it has not, ends the leg.
    pub(super) fn attack_goes_on(&mut self, actor: ActorIndex, body: &Body) -> bool {
        let Some(assignment) = &self.actors[actor].assignment else { return false };
        let Some(spot @ (layer, at)) = assignment.spot() else { return false };
        let map = self.map();
        let owner = &body.object.owner;
        let is_hostile_city = |object: &Arc<Object>| {
            object.class == Class::City && map.touches(object, layer) && map.are_hostile(&object.owner, owner)
        };
        let has_city = map.objects.at(at).iter().any(is_hostile_city);
        if blockers(map, owner, spot).next().is_some() || has_city && body.spot != spot {
            return true;
        }
        let is_near = map.grid().distance(body.spot.1, at) + u32::from(body.spot.0 != layer) <= 1;
        if assignment.count > 0 || assignment.hexes.len() > 1 || body.spot == spot {
            if has_city {
                self.enter(actor, &MoveKind::Walk);
            }
            self.end_leg(actor);
        } else if is_near {
            self.refuse(actor, |run| Refusal::NothingToAttack(Place::of(run.map(), spot)));
        } else {
            // An enemy may yet come to the hex.
            return true;
        }
        false
    }

    /// Says whether the unit that a hunter is after still lives. If not, it ends the order.
    pub(super) fn hunt_goes_on(&mut self, actor: ActorIndex, body: &Body, target: &Id) -> bool {
        match self.ledger.find(Class::Unit, target) {
            Some(prey) if self.map().are_hostile(&prey.object.owner, &body.object.owner) => {
                let has_moved = |goals: &Vec<Spot>| *goals != [prey.spot];
                if let Some(assignment) = self
                    .assignment(actor)
                    .filter(|assignment| assignment.goals.as_ref().is_some_and(has_moved))
                {
                    assignment.start_leg(0);
                }
                return true;
            }
            Some(friend) => {
                self.refuse(actor, |run| Refusal::TargetIsFriend {
                    target: friend.object.own_name(run.rules()),
                });
            }
            None if self.ledger.is_lost(target) => self.end_order(actor, true),
            None => self.refuse(actor, |_| Refusal::UnitMissing { unit: target.clone() }),
        }
        false
    }
}

impl Defender {
    fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.rank.0.total_cmp(&other.rank.0).then(self.rank.1.cmp(&other.rank.1))
    }
}
