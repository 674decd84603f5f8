//! The rules that follow from a city: its descent through the floors, and what may be built in them.

use super::{Class, FULL_HP, LayerIndex, LayerRange, Map, Object};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::rules::BuildingRule;

impl Map {
    /// The city on a column, if its player's faction builds downwards.
    pub fn delving_city(&self, at: Coord) -> Option<&Object> {
        let delves = |owner| {
            let faction =
                self.player(owner).and_then(|player| self.rules.factions.find(player.faction.as_str()));
            faction.is_some_and(|faction| faction.delves)
        };
        let city =
            self.objects.at(at).iter().find(|object| object.class == Class::City && delves(&object.owner));
        city.map(AsRef::as_ref)
    }

    /// The layers from which a city's own descent leads down. The descent goes on for as long as the floors are
    /// hollow.
    pub fn descent(&self, at: Coord) -> LayerRange {
        if self.delving_city(at).is_none() {
            return LayerRange::default();
        }
        let top = self.surface();
        let hollow_floors = self.floors().take_while(|floor| self.hex(*floor, at).hollow).count();
        top.until(LayerIndex::new(top.get() + hollow_floors))
    }

    /// What the state of a hex allows to be built there. The result is `None` above ground, and for a state that the
    /// ruleset lacks.
    pub fn building_rule(&self, layer: LayerIndex, at: Coord) -> Option<BuildingRule> {
        self.hex(layer, at).state.map(|state| self.rules.states[state].building)
    }

    /// The HP of an undamaged building on this hex.
    pub fn max_hp(&self, layer: LayerIndex, at: Coord) -> u8 {
        if let Some(BuildingRule::One(percent)) = self.building_rule(layer, at) {
            percent.clamp(1, FULL_HP)
        } else {
            FULL_HP
        }
    }

    /// The tech that `player` would need to build on `layer`, if they lack it.
    pub fn missing_tech(&self, player: &PlayerId, layer: LayerIndex) -> Option<&Id> {
        let tech = &self.layers[layer].kind.tech;
        let player = self.player(player)?;
        (!tech.is_none() && !player.techs.contains(tech)).then_some(tech)
    }

    /// Whether a connection or a city's descent leads down from `layer`.
    pub fn leads_down(&self, layer: LayerIndex, at: Coord) -> bool {
        let objects = self.objects.at(at);
        objects
            .iter()
            .any(|object| object.class == Class::Connection && object.layer == *self.layers[layer].id())
            || !objects.is_empty() && self.descent(at).contains(layer)
    }
}
