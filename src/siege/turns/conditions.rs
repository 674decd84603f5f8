//! Whether a condition holds in the present state of a run. A condition that names something which the map lacks does
//! not hold.

use super::queue::layer_of;
use super::run::Run;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Condition, LayerIndex, Plane, Target};
use crate::siege::timed_event::MAX_CLAUSE_STEPS;
use crate::survey;

impl Run<'_> {
    fn hexes_of<'b>(&'b self, target: &'b Target) -> &'b [Coord] {
        match target {
            Target::Hex(at) if self.map().grid().contains(*at) => std::slice::from_ref(at),
            Target::Hex(_) => &[],
            Target::Region(id) => self.map().region(id).map_or(&[], |region| &region.hexes),
        }
    }

    /// Says whether `holds` is true of `count` hexes of a target, or of all if `count` is 0.
    fn at_enough_hexes(&self, target: &Target, count: u32, holds: impl Fn(Coord) -> bool) -> bool {
        let hexes = self.hexes_of(target);
        let holds = |at| {
            self.count_clause_steps(1);
            holds(at)
        };
        if count == 0 {
            return !hexes.is_empty() && hexes.iter().all(|at| holds(*at));
        }
        hexes.iter().filter(|at| holds(**at)).nth(count as usize - 1).is_some()
    }

    fn at_enough_on_layer(
        &self,
        target: &Target,
        layer: &Id,
        count: u32,
        holds: impl Fn(LayerIndex, Coord) -> bool,
    ) -> bool {
        self.map()
            .layer_index(layer)
            .is_some_and(|layer| self.at_enough_hexes(target, count, |at| holds(layer, at)))
    }

    fn order_has_ended(&self, unit: &Id, order: u32, is_done: bool) -> bool {
        let result =
            || *self.actors[*self.actor_indices.get(unit)?].results.get((order as usize).checked_sub(1)?)?;
        result().is_some_and(|result| result.is_done == is_done)
    }

    pub(super) fn holds(&self, condition: &Condition) -> bool {
        self.count_clause_steps(1);
        // The run is stopped after this phase, so no further condition need be read.
        if self.clause_steps.get() > MAX_CLAUSE_STEPS {
            return false;
        }
        let map = self.map();
        match condition {
            Condition::Turn { at_least } => self.now.turn >= *at_least,
            Condition::All { of } => of.iter().all(|condition| self.holds(condition)),
            Condition::Any { of } => of.iter().any(|condition| self.holds(condition)),
            Condition::Not { that } => !self.holds(that),
            Condition::Lives { unit } => self.ledger.find(Class::Unit, unit).is_some(),
            Condition::Dies { unit } => self.ledger.is_lost(unit),
            Condition::Defeated { player } => {
                self.ledger.unit_counts.get(player).is_none_or(|count| *count == 0)
            }
            Condition::UnitAt { unit, at, layer } => {
                let (Some(body), Ok(layer)) = (self.ledger.find(Class::Unit, unit), layer_of(map, at, layer))
                else {
                    return false;
                };
                self.count_clause_steps(self.hexes_of(at).len());
                layer.is_none_or(|layer| layer == body.spot.0) && self.hexes_of(at).contains(&body.object.at)
            }
            Condition::PlayerAt { player, at, layer } => {
                let Ok(layer) = layer_of(map, at, layer) else { return false };
                self.count_clause_steps(self.hexes_of(at).len());
                self.hexes_of(at).iter().flat_map(|at| map.objects.at(*at)).any(|object| {
                    object.class == Class::Unit
                        && object.owner == *player
                        && layer.is_none_or(|layer| map.touches(object, layer))
                })
            }
            Condition::Falls { at, count } => {
                self.at_enough_hexes(at, *count, |at| self.ledger.has_fallen.contains(&at))
            }
            Condition::Stands { at } => {
                self.at_enough_hexes(at, 0, |at| !self.ledger.has_fallen.contains(&at))
            }
            Condition::Breach { at, count } => {
                self.at_enough_hexes(at, *count, |at| survey::breach(map, at).is_some())
            }
            Condition::State { at, layer, is, count } => {
                self.at_enough_on_layer(at, layer, *count, |layer, at| {
                    map.hex(layer, at).content[Plane::State] == *is
                })
            }
            Condition::Captured { city, by } => {
                let first_owner =
                    self.setup.objects.get(&(Class::City, city.clone())).map(|city| &city.owner);
                self.ledger.find(Class::City, city).is_some_and(|city| {
                    let owner = &city.object.owner;
                    first_owner != Some(owner) && (by.is_none() || by == owner)
                })
            }
            Condition::Owns { player, at, layer, count } => {
                self.at_enough_on_layer(at, layer, *count, |layer, at| map.hex(layer, at).owner == *player)
            }
            Condition::Discovered { by, at, layer, count } => {
                self.at_enough_on_layer(at, layer, *count, |layer, at| map.is_known_to(by, layer, at))
            }
            Condition::Stock { player, of, at_least } => self.stock(player).amount(*of) >= *at_least,
            Condition::Variable { name, at_least } => {
                self.variables.get(name).copied().unwrap_or(0) >= *at_least
            }
            Condition::Fired { trigger } => {
                let index = map.metadata().scenario.triggers.iter().position(|other| other.id == *trigger);
                index.is_some_and(|index| self.summary.firings[index] > 0)
            }
            Condition::Done { unit, order } => self.order_has_ended(unit, *order, true),
            Condition::Refused { unit, order } => self.order_has_ended(unit, *order, false),
        }
    }
}
