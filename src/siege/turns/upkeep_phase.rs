//! The upkeep phase: heat, each player's yields, and the hexes that cities claim by culture.

use super::actor::Task;
use super::choices::{Choice, key_of};
use super::ledger::Body;
use super::run::Run;
use crate::grid::Coord;
use crate::map::{Class, LayerIndex, Paint, Plane};
use crate::rules::Commodity;
use crate::siege::actions::check_claimable;
use crate::siege::travel;

impl Run<'_> {
    pub(super) fn upkeep_phase(&mut self) {
        self.count_waiting_turns();
        self.act_as(None);
        self.apply_heat();
        self.gain_yields();
        if self.now.turn.is_multiple_of(self.rules().timed.culture_turns) {
            self.spread_culture();
        }
    }

    /// A turn counts as waited only if the actor has done nothing else in it.
    fn count_waiting_turns(&mut self) {
        for index in 0..self.actors.len() {
            let actor = &mut self.actors[index];
            if let Some(assignment) =
                actor.assignment.as_mut().filter(|_| !actor.has_moved && !actor.has_acted)
                && let Task::Wait(turns) = assignment.task
            {
                assignment.count += 1;
                if assignment.count >= turns && self.body(index).is_some() {
                    self.end_order(index, true);
                }
            }
        }
    }

    fn apply_heat(&mut self) {
        let rules = self.rules();
        for spot @ (layer, at) in std::mem::take(&mut self.ledger.hot_spots) {
            let map = self.map();
            let units = map
                .objects
                .at(at)
                .iter()
                .filter(|object| object.class == Class::Unit && map.touches(object, layer));
            let heat_on = |kind: &str| rules.units.find(kind).map_or(0, |kind| travel::heat(map, kind, spot));
            let burnt: Vec<_> = units
                .map(|unit| (unit.clone(), heat_on(unit.kind.as_str())))
                .filter(|(_, heat)| *heat > 0)
                .collect();
            // Hurting a unit that survives makes the ledger list its spot as hot again, for the next turn.
            for (unit, heat) in burnt {
                self.note(spot, "heat", |_| format!("The heat burns {}", unit.own_name(rules)));
                self.hurt(&unit, unit.hp.saturating_sub(heat.try_into().unwrap_or(u8::MAX)));
            }
        }
    }

    fn gain_yields(&mut self) {
        let incomes: Vec<_> = self
            .ledger
            .incomes(&self.copy.map)
            .iter()
            .map(|(player, yields)| (player.clone(), *yields))
            .collect();
        for (player, yields) in incomes {
            let stock = self.stock_mut(&player);
            for (commodity, amount) in yields.by_commodity() {
                stock.change(commodity, amount.into());
            }
        }
        let stone = self.rules().timed.stone_yield;
        for player in std::mem::take(&mut self.quarried_for) {
            self.stock_mut(&player).change(Commodity::Stone, stone.into());
        }
    }

    fn spread_culture(&mut self) {
        let ids = self.setup.cities.iter().chain(&self.founded_cities);
        let mut cities: Vec<_> = ids.filter_map(|id| self.ledger.find(Class::City, id)).collect();
        cities
            .sort_by_cached_key(|city| self.dice(Choice::CultureOrder).with(key_of(&city.object.id)).bits());
        for city in cities {
            for layer in self.map().layer_indices() {
                if self.must_stop() {
                    return;
                }
                let Some(at) = self.nearest_claimable(&city, layer) else { continue };
                self.note((layer, at), "claim", |run| {
                    let layer = &run.map().layer(layer).kind.name;
                    format!(
                        "The borders of {} grow to include this hex on {layer}",
                        city.object.own_name(run.rules())
                    )
                });
                self.paint((layer, at), Paint::Put(Plane::Owner, city.object.owner.to_id()));
            }
        }
    }

    fn nearest_claimable(&self, city: &Body, layer: LayerIndex) -> Option<Coord> {
        let map = self.map();
        let owner = &city.object.owner;
        let at_start = self.setup.frontiers.get(&(owner.clone(), layer)).into_iter().flatten().copied();
        let changed = self.ledger.owner_changes.iter().filter(|(changed_layer, _)| *changed_layer == layer);
        let candidates = at_start.chain(changed.flat_map(|(_, at)| map.grid().neighbours(*at).chain([*at])));
        let dice =
            self.dice(Choice::CultureHex).with(key_of(&city.object.id)).with(key_of(map.layer(layer).id()));
        let mut best = None;
        for at in candidates {
            let rank = (map.grid().distance(city.object.at, at), dice.with(at.key()).bits(), at);
            if best.is_none_or(|best| rank < best) && check_claimable(map, owner, (layer, at), true).is_ok() {
                best = Some(rank);
            }
        }
        best.map(|(_, _, at)| at)
    }
}
