//! What follows from a city, and what a player knows of the underground.

use super::{Class, FULL_HP, HexKind, LayerIndex, LayerRange, Map, Object, Plane};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::rules::{BuildingRule, Users};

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

    /// Whether a hex is void, with nothing but void floors between it and the sky.
    pub fn is_breached(&self, layer: LayerIndex, at: Coord) -> bool {
        self.hex(layer, at).void
            && self.open_floors(|floor| self.hex(floor, at).void).any(|floor| floor == layer)
    }

    /// The floors of a breach, in a column that is void where `is_void` says so. It starts at the ruleset's top
    /// floor, so a floor that the map lacks is rock in its way.
    pub fn open_floors(&self, is_void: impl Fn(LayerIndex) -> bool) -> impl Iterator<Item = LayerIndex> {
        let floors = self.rules.floors().zip(self.floors());
        floors
            .take_while(move |(kind, layer)| is_void(*layer) && kind.id == *self.layers[*layer].id())
            .map(|(_, layer)| layer)
    }

    /// Below ground a player knows what they own or have discovered, and every breach.
    pub fn is_known_to(&self, player: &PlayerId, layer: LayerIndex, at: Coord) -> bool {
        let hex = self.hex(layer, at);
        !self.layers[layer].is_underground()
            || !player.is_none() && hex.owner == *player
            || hex.content[Plane::Discovered].members().any(|finder| *player == finder)
            || self.is_breached(layer, at)
    }

    /// A secret extra, such as a trap, shows to its hex's owner alone.
    pub fn hides_extra_from(&self, viewer: Option<&PlayerId>, hex: &HexKind, extra: &str) -> bool {
        viewer.is_some_and(|viewer| *viewer != hex.owner)
            && self.rules.extras.find(extra).is_some_and(|extra| extra.secret)
    }

    pub fn is_natural_entrance(&self, object: &Object) -> bool {
        object.class == Class::Connection
            && self
                .rules
                .connections
                .find(object.kind.as_str())
                .is_some_and(|it| it.users == Users::Discoverers)
    }

    /// A natural entrance is hidden until the cave that it leads to has been found.
    pub fn shows_object_to(&self, player: &PlayerId, object: &Object, layer: LayerIndex) -> bool {
        let hides_below =
            layer == self.surface() && self.has_layer(layer.below()) && self.is_natural_entrance(object);
        let deciding_layer = if hides_below { layer.below() } else { layer };
        object.owner == *player || self.is_known_to(player, deciding_layer, object.at)
    }
}
