//! What follows from a city, and what a player knows of the underground.

use super::{Class, FULL_HP, LayerIndex, LayerRange, Map, Object};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::rules::BuildingRule;

impl Map {
    /// The city on a column, if its player's faction builds downwards.
    pub fn delving_city(&self, at: Coord) -> Option<&Object> {
        let delves = |owner| Some(self.rules.factions.find(self.player(owner)?.faction.as_str())?.delves);
        let city =
            self.objects.at(at).iter().find(|it| it.class == Class::City && delves(&it.owner) == Some(true));
        city.map(AsRef::as_ref)
    }

    /// The layers from which a city's own descent leads down: it goes on while the floors are hollow.
    pub fn descent(&self, at: Coord) -> LayerRange {
        let Some(top) = self.delving_city(at).map(|_| self.surface()) else { return LayerRange::default() };
        let hollow_floors = self.floors().take_while(|floor| self.hex(*floor, at).hollow).count();
        top.until(LayerIndex::new(top.get() + hollow_floors))
    }

    /// `None` above ground, and for a state that the ruleset lacks.
    pub fn building_rule(&self, layer: LayerIndex, at: Coord) -> Option<BuildingRule> {
        self.hex(layer, at).state.map(|state| self.rules.states[state].building)
    }

    /// What a building on this hex has when it is unhurt.
    pub fn max_hp(&self, layer: LayerIndex, at: Coord) -> u8 {
        if let Some(BuildingRule::One(percent)) = self.building_rule(layer, at) {
            percent.clamp(1, FULL_HP)
        } else {
            FULL_HP
        }
    }

    /// The tech that `player` would need to build on `layer`, if they lack it.
    pub fn missing_tech(&self, player: &PlayerId, layer: LayerIndex) -> Option<&Id> {
        let (tech, player) = (&self.layers[layer].kind.tech, self.player(player)?);
        (!tech.is_none() && !player.techs.contains(tech)).then_some(tech)
    }

    /// Whether a connection or a city's descent leads down from `layer`.
    pub fn leads_down(&self, layer: LayerIndex, at: Coord) -> bool {
        let objects = self.objects.at(at);
        objects.iter().any(|it| it.class == Class::Connection && it.layer == *self.layers[layer].id())
            || !objects.is_empty() && self.descent(at).contains(layer)
    }
}
